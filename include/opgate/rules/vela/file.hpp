#pragma once

#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/ethos_u/shapes.hpp>
#include <opgate/rules/vela/stages.hpp>

/// Ways of storing a model that TFLite understands and Vela does not.
namespace opgate::rules::vela {

struct KnownTypes : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.tensor-type",
      doc = "Every tensor must have a type that Vela knows, even if only the CPU uses it.",
      why = "Vela stops at a type that TFLite gained after bfloat16.",
      remedy = "Quantise the model to 8 bits, or cut this part out of the model that goes to Vela.";
  constexpr Result operator()(const OpView& op) const {
    const auto novel = find_tensor(op, [](const TensorView& tensor) { return !known.contains(tensor.type); });
    return novel ? fail("{} is {}", *novel, op[*novel].type) : pass();
  }

  static constexpr TypeSet known = [] {
    using enum DataType;
    return TypeSet{float16, bfloat16, float32, float64, int4,   int8,      int16,      int32,    int64,  uint8,
                   uint16,  uint32,   uint64,  boolean, string, complex64, complex128, resource, variant};
  }();
};

struct FilledBuffers : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.empty-constant",
      doc = "A constant must have at least one element.",
      why = "Vela rejects a model with an empty buffer, which is how the converter stores the shape of a scalar.",
      remedy = "Reshape to [1] instead of to a scalar, and remove any reduction over no axes.";
  constexpr Result operator()(const OpView& op) const {
    if (op.outputs.empty() && op.type == OpType::unknown) return pass();  // Vela does not mind if nothing reads it.
    const auto empty = find_input(op, [](const TensorView& tensor) { return tensor.empty_buffer; });
    return empty ? fail("{} is {} and has no values", *empty, op[*empty].shape) : pass();
  }
};

struct OptionsToCheck : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.missing-options",
      doc = "The file must hold the operator's table of options, even if they all have their default values.",
      why = "TFLite takes a missing table for the defaults. Vela stops or crashes when it looks for one.",
      remedy = "Mend the tool that wrote this operator, or convert the model with TensorFlow's converter.";
  constexpr Result operator()(const OpView& op) const { return op.options_omitted ? fail("it has none") : pass(); }
};

/// Vela looks for these options only once the operator has passed the limits that all have in common.
struct OptionsToPlaceWith : OptionsToCheck {
  static constexpr Stage stage = Stage::preparing;
  constexpr Result operator()(const OpView& op) const {
    if (!op.options_omitted || op.ignored() || !StaticShape{}(op).valid) return pass();
    const auto unquantized = [](const TensorView& tensor) { return !tensor.quantization.present(); };
    return find_feature_map(op, unquantized) ? pass() : OptionsToCheck{}(op);
  }
};

struct DenseConstants : Miscompiles {
  static constexpr std::string_view
      id = "vela.sparse-constant",
      doc = "No constant may be stored in a sparse format.",
      why = "Vela ignores the format, and takes the packed values for the whole tensor.",
      remedy = "Convert the model without Optimize.EXPERIMENTAL_SPARSITY. The NPU compresses zeros by itself.";
  constexpr Result operator()(const OpView& op) const {
    const auto sparse = find_input(op, [](const TensorView& tensor) { return tensor.sparse; });
    return sparse ? fail("{} is sparse", *sparse) : pass();
  }
};

struct InternalConstants : Miscompiles {
  static constexpr Stage stage = Stage::preparing;
  static constexpr std::string_view
      id = "vela.external-constant",
      doc = "Every constant must be stored in the model's own file.",
      why = "Vela does not know of external buffers, and takes the constant for a tensor that is written at run time.",
      remedy = "Export the model with its weights inside it.";
  constexpr Result operator()(const OpView& op) const {
    const auto external = find_input(op, [](const TensorView& tensor) { return tensor.external; });
    return external ? fail("{} is in another file", *external) : pass();
  }
};

struct NoMemoryPlan : Miscompiles {
  static constexpr Stage stage = Stage::reading;
  static constexpr std::string_view
      id = "vela.memory-plan",
      doc = "The model must not have a memory plan of its own.",
      why =
          "Vela keeps an OfflineMemoryAllocation entry that it finds and does not write its own, so the CPU and the "
          "NPU look for each tensor in different places.",
      remedy = "Give Vela the model as it was before its memory was planned, or remove that metadata entry.";
  constexpr Result operator()(const OpView& op) const {
    const bool planned = op.model() != nullptr && has_foreign_plan(*op.model());
    return planned ? fail("it has the metadata entry OfflineMemoryAllocation") : pass();
  }

 private:
  static bool has_foreign_plan(const Graph& model) {
    if (!model.metadata("OfflineMemoryAllocation")) return false;
    for (const Subgraph& subgraph : model.subgraphs()) {
      for (const Node& node : subgraph.nodes) {
        if (node.op.custom_code == "ethos-u") return false;  // The plan is Vela's own.
      }
    }
    return true;
  }
};

}  // namespace opgate::rules::vela
