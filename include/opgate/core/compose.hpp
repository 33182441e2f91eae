#pragma once

#include <array>
#include <concepts>
#include <cstddef>

#include <opgate/core/check.hpp>
#include <opgate/view/dims.hpp>

/// Operators that a target builds out of simpler ones. A plan is a function `plan(op, visit)` that
/// calls `visit(step)` for each ComposedStep in turn, so one plan serves to check the operator and to list
/// its intermediate tensors.
namespace opgate {

/// One step of a composed operator. It cannot be copied, since its view points into it.
class ComposedStep {
 public:
  using Inputs = std::array<TensorView, 3>;

  /// A step that writes a given tensor. `op` brings its type and options; `name` is static text.
  constexpr ComposedStep(const char* name, const OpView& op, const Inputs& inputs, const TensorView& output)
      : name_(name), op_(op), inputs_(inputs), output_(output) {
    op_.inputs = inputs_;
    op_.outputs = {&output_, 1};
  }

  /// A step that writes an intermediate tensor: `like`, but with the shape that `infer` gives the step.
  template <std::invocable<const OpView&> Infer>
  constexpr ComposedStep(const char* name, const OpView& op, const Inputs& inputs, const TensorView& like, Infer infer)
      : ComposedStep(name, op, inputs, like) {
    dims_ = infer(op_);
    output_.shape = dims_.shape();
    output_.values = {};
  }

  ComposedStep(const ComposedStep&) = delete;
  ComposedStep& operator=(const ComposedStep&) = delete;

  constexpr const char* name() const { return name_; }
  constexpr const OpView& op() const { return op_; }
  constexpr const TensorView& output() const { return output_; }

 private:
  const char* name_;
  OpView op_;
  Inputs inputs_;
  TensorView output_;
  Dims dims_{};
};

/// Checks each step against the limits of `kernels`. The reason is that of the first step to fail:
/// it keeps that step's own rule and operands, and names the step.
template <class Plan>
[[gnu::noinline]] constexpr Result check_composed(const Target& kernels, const OpView& op, Plan plan) {
  Result result;
  plan(op, [&](const ComposedStep& step) {
    if (!result) return;
    result = check_limits(kernels, step.op());
    if (!result) result.reason.set_step(step.name());
  });
  return result;
}

}  // namespace opgate
