#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <utility>
#include <vector>

#include <opgate/frontend/detail/nnapi/complete.hpp>

namespace opgate::nnapi::detail {

/// An operator that is ready to become a node.
struct Step {
  OpView options{};
  std::vector<Use> inputs{};
  std::vector<Use> outputs{};
  const char* role = "";  ///< As in Layer.
};

/// Makes the layers of one operation, in order of execution.
class LayerMaker {
 public:
  explicit LayerMaker(Tensors& tensors) : tensors_(tensors) {}

  std::vector<Step> make(const Draft& draft) && {
    Step main{options_of(draft.type, draft.parameters), draft.inputs, draft.outputs};
    if (opgate::detail::shapes::groups::broadcasters.contains(draft.type)) equalise_ranks(main);
    if (draft.type == OpType::fully_connected) flatten(main);

    const FusedActivation activation = *activation_of(draft.parameters.activation);
    if (activation.fused == Activation::none) {
      add_main(std::move(main));
    } else {
      const Use result = draft.outputs[0];
      const Use unclamped = main.outputs[0] = tensors_.add_like(result, Dims{result.view.shape});
      add_main(std::move(main));
      steps_.push_back({{.type = activation.layer}, {unclamped}, {result}, "fused activation"});
    }
    return std::move(steps_);
  }

 private:
  void add_main(Step main) {
    if (main.options.type == OpType::conv_2d && main.options.attributes.count > 1) return add_groups(main);
    steps_.push_back(std::move(main));
  }

  Use reshaped(const Use& input, const Dims& dims, const char* role) {
    const Use output = tensors_.add_like(input, dims);
    steps_.push_back({{.type = OpType::reshape}, {input, tensors_.add_list(dims, "shape")}, {output}, role});
    return output;
  }

  /// The input of lower rank gets leading axes of size 1.
  void equalise_ranks(Step& main) {
    const int difference = main.inputs[0].view.rank() - main.inputs[1].view.rank();
    if (difference == 0) return;
    Use& lower = main.inputs[difference < 0 ? 0 : 1];
    Dims dims;
    for (int axis = -std::abs(difference); axis < lower.view.rank(); ++axis) dims.push_back(lower.view.shape[axis]);
    lower = reshaped(lower, dims, "broadcast reshape");
  }

  void flatten(Step& main) {
    if (main.inputs[0].view.rank() <= 2) return;
    const Dims rows{main.outputs[0].view.shape[0], main.inputs[1].view.shape[1]};
    main.inputs[0] = reshaped(main.inputs[0], rows, "flattening reshape");
  }

  /// A split along the channels, a convolution for each group, and a concatenation.
  void add_groups(const Step& whole) {
    const std::int32_t groups = whole.options.attributes.count;
    const int axis = whole.inputs[0].view.layout == Layout::nchw ? 1 : 3;
    const Use axis_operand = tensors_.add_constant(int32_scalar(axis), "axis");
    Step split{{.type = OpType::split, .attributes = {.count = groups}}, {axis_operand, whole.inputs[0]}, {}, "split"};
    Step join{{.type = OpType::concatenation, .attributes = {.axis = axis}}, {}, whole.outputs, "concatenation"};
    for (std::int32_t group = 0; group < groups; ++group) {
      split.outputs.push_back(tensors_.add_like(whole.inputs[0], share(whole.inputs[0], axis, groups)));
      join.inputs.push_back(tensors_.add_like(whole.outputs[0], share(whole.outputs[0], axis, groups)));
    }

    steps_.push_back(split);
    OpView options = whole.options;
    options.attributes.count = 1;
    for (std::size_t group = 0; group < join.inputs.size(); ++group) {
      const Use filter = rows_of(whole.inputs[1], group, groups);
      const Use bias = rows_of(whole.inputs[2], group, groups);
      steps_.push_back({options, {split.outputs[group], filter, bias}, {join.inputs[group]}});
    }
    steps_.push_back(std::move(join));
  }

  static Dims share(const Use& whole, int axis, std::int32_t groups) {
    return opgate::detail::shapes::with_size(whole.view.shape, axis, whole.view.shape[axis] / groups);
  }

  /// One group's output channels of a filter or a bias.
  Use rows_of(const Use& whole, std::size_t group, std::int32_t groups) {
    const auto part = [group, groups](auto elements) {
      const std::size_t size = elements.size() / static_cast<std::size_t>(groups);
      return elements.subspan(group * size, size);
    };
    TensorView view = whole.view;
    view.shape = tensors_.keep(share(whole, 0, groups).shape().stored());
    if (view.values.known()) view.values = Values{part(view.values.bytes())};
    if (view.quantization.per_axis()) {
      view.quantization = {part(view.quantization.scales()), part(view.quantization.zero_points())};
    }
    return tensors_.add(view, tensors_.name_of(whole.id));
  }

  Tensors& tensors_;
  std::vector<Step> steps_;
};

}  // namespace opgate::nnapi::detail
