#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/kernel/detail/fill.hpp>
#include <opgate/kernel/library.hpp>
#include <opgate/rules/acl/detail/plans.hpp>

namespace opgate::kernel {

/// The part of the output that holds results once the kernel has run.
struct ValidRegion {
  TensorShape anchor{};
  TensorShape shape{};
};

/// One stage of a composed function, and what it writes.
struct StageOutput {
  std::string_view stage{};
  TensorShape shape{};
  Element type = Element::unknown;
};

/// What configure() found. On a failure only `valid` and `reason` are set.
struct [[nodiscard]] Configuration {
  bool valid = true;
  Reason reason{};
  Window window{};
  ValidRegion valid_region{};
  std::vector<Border> input_padding{};  ///< What each input needs, whether or not it had that already.
  Border output_padding{};
  ConvMethod method = ConvMethod::automatic;  ///< For a convolution, the one that was chosen.
  std::vector<StageOutput> stages{};

  explicit operator bool() const { return valid; }
};

}  // namespace opgate::kernel

namespace opgate::detail::acl {

inline Result lay_out(const kernel::Schedule& schedule, kernel::Call& call, kernel::Configuration& found) {
  found.window = schedule.window;
  found.input_padding.resize(call.inputs.size());
  for (std::size_t i = 0; i < std::min(schedule.inputs.size(), call.inputs.size()); ++i) {
    found.input_padding[i] = schedule.inputs[i].padding_needed(schedule.window, call.inputs[i]);
    if (Result result = provide_padding(call.inputs[i], found.input_padding[i], Operand::input(i)); !result)
      return result;
  }
  kernel::TensorInfo& output = call.options.in_place ? call.inputs.front() : call.output;
  found.valid_region = {kernel::TensorShape(output.shape.size(), 0), output.shape};
  if (!schedule.output) return pass();
  found.output_padding = schedule.output->padding_needed(schedule.window, output);
  return provide_padding(output, found.output_padding, Operand::output());
}

inline void describe_stages(const OpView& op, kernel::Configuration& found) {
  const auto record = [&found](const ComposedStep& step) {
    found.stages.push_back({step.name(), x_first(step.output().shape), element(step.output())});
  };
  if (op.type == OpType::fully_connected) FullyConnectedPlan{}(op, record);
  if (op.type != OpType::conv_2d) return;
  found.method = convolution_method(op);
  ConvolutionPlan{}(op, record);
}

/// All of validate() and configure(). It may leave the call half changed, so both give it a copy.
inline Result prepare(const kernel::Library& library, kernel::Call& call, kernel::Configuration& found) {
  if (!library.target.ops.contains(call.type)) return check_limits(library.target, {.type = call.type});
  if (Result result = check_operands(call); !result) return result;

  // Nothing tells a reshape's shape, and the library lets it wait.
  const bool waits = ops::reshapes.contains(call.type) && call.output.empty();
  const kernel::TensorInfo given = call.output;
  if (waits) call.output = call.inputs.front();
  fill_outputs(call);

  const Operator op = to_operator(call);
  const auto view = op.view();
  if (Result result = check_limits(library.target, view); !result) return x_first(result);
  describe_stages(view, found);
  const kernel::Schedule schedule = library.schedule(call);
  if (waits) call.output = given;
  return lay_out(schedule, call, found);
}

}  // namespace opgate::detail::acl

namespace opgate::kernel {

/// Whether configure() would succeed and, if not, the reason that it would give. Changes nothing.
inline Result validate(const Library& library, const Call& call) {
  Call trial = call;
  Configuration unused;
  return detail::acl::prepare(library, trial, unused);
}

/// Fills in an empty output and grows the padding of resizable tensors. A failure changes nothing.
inline Configuration configure(const Library& library, Call& call) {
  Call trial = call;
  Configuration found;
  if (const Result result = detail::acl::prepare(library, trial, found); !result) return {false, result.reason};
  call = std::move(trial);
  return found;
}

/// The method that the library would pick for a convolution, valid or not. `automatic` for any other call.
inline ConvMethod convolution_method(Call call) {
  if (call.type != OpType::conv_2d || !detail::acl::check_operands(call)) return ConvMethod::automatic;
  detail::acl::fill_outputs(call);
  return detail::acl::convolution_method(detail::acl::to_operator(call).view());
}

}  // namespace opgate::kernel
