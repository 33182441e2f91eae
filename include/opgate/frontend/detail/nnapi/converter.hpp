#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/frontend/detail/nnapi/layers.hpp>

namespace opgate::nnapi::detail {

/// One operation, and either its layers or the reason that it has none.
struct Converted {
  Step whole{};
  std::vector<Step> layers{};
  std::optional<Reason> fault{};
};

/// Converts a model's operations one after another. That depends on no backend.
class Converter {
 public:
  /// A number in the model asks for a layer for each group, so their total has a limit.
  static constexpr std::int32_t max_groups = 65536;

  explicit Converter(const Model& model) : tensors_(model, builder_) {}
  Converter(const Converter&) = delete;
  Converter& operator=(const Converter&) = delete;

  Converted convert(const Operation& operation) {
    const Signature* signature = find_signature(operation.type);
    const Step untouched = substitute(operation, signature);
    Converted converted;
    try {
      if (operation.type == OperationType::quantized_16bit_lstm) {
        refuse(demands::known_operation, "Arm NN has a layer for it, which is not modelled");
      }
      if (signature == nullptr) {
        refuse(demands::known_operation, "there are no layers for operation code {}", static_cast<int>(operation.type));
      }
      converted = convert(operation, *signature);
    } catch (Fault& fault) {
      fault.reason.set_step(name(operation.type));
      converted = {.whole = untouched, .fault = fault.reason};
      // Later operations are judged as if this one had run.
      for (const Use& output : untouched.outputs) tensors_.define(static_cast<OperandIndex>(output.id));
    }
    converted.whole.options.custom_code = name(operation.type);
    return converted;
  }

  /// The step's operator, with views that live as long as the graph.
  OpView view_of(const Step& step) {
    OpView op = step.options;
    op.inputs = keep<TensorView>(views_of(step.inputs));
    op.outputs = keep<TensorView>(views_of(step.outputs));
    return op;
  }

  /// Valid until the next is added.
  Node& add_node(const Step& step) {
    builder_.add_node(step.options, {ids_of(step.inputs), ids_of(step.outputs)});
    Node& node = builder_.current().nodes.back();
    node.op = view_of(step);
    return node;
  }

  template <class T>
  std::span<const T> keep(std::span<const T> elements) {
    return tensors_.keep(elements);
  }

  Graph finish() && { return std::move(builder_).finish(); }

 private:
  Converted convert(const Operation& operation, const Signature& signature) {
    Draft draft = OperationReader{operation, signature, tensors_}.read();
    complete_inputs(draft, tensors_);
    complete_outputs(draft, tensors_);
    if (operation.type == OperationType::grouped_conv_2d) count_groups(draft.parameters.count);

    Step whole{options_of(draft.type, draft.parameters), draft.inputs, draft.outputs};
    whole.options.activation = activation_of(draft.parameters.activation)->fused;
    return {std::move(whole), LayerMaker{tensors_}.make(draft)};
  }

  void count_groups(std::int32_t groups) {
    if (groups > max_groups - groups_) {
      refuse(demands::converter_limit, "its {} groups take the model past {} in all", groups, max_groups);
    }
    groups_ += groups;
  }

  /// Keeps a failed operation's place in the graph: the tensors that it can read, and those that it can write.
  Step substitute(const Operation& operation, const Signature* signature) const {
    Step step{{.type = signature == nullptr ? OpType::unknown : signature->layer}};
    for (const OperandIndex index : operation.inputs) {
      const Operand* operand = tensors_.find(index);
      if (operand == nullptr || !storage_of(operand->type).tensor || !tensors_.defined(index)) continue;
      step.inputs.push_back(tensors_.use(index));
    }
    for (const OperandIndex index : operation.outputs) {
      if (tensors_.find(index) != nullptr && !tensors_.defined(index)) step.outputs.push_back(tensors_.use(index));
    }
    return step;
  }

  static std::vector<TensorId> ids_of(std::span<const Use> uses) {
    std::vector<TensorId> ids;
    ids.reserve(uses.size());
    for (const Use& use : uses) ids.push_back(use.id);
    return ids;
  }

  GraphBuilder builder_;
  Tensors tensors_;
  std::int32_t groups_ = 0;
};

}  // namespace opgate::nnapi::detail
