#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include <opgate/analysis/cost.hpp>

namespace opgate {

enum class CauseKind : std::uint8_t {
  malformed,
  already_compiled,  ///< The model is Vela's output.
  float_model,       ///< Nothing is quantised.
  float16_model,     ///< Weights are stored as float16, and it computes in float.
  dynamic_range,     ///< Weights are stored as integers, and it computes in float.
  aborts,
  miscompiles,
  no_backend,        ///< None of several backends runs the operator.
  partly_quantized,  ///< Some layers with weights were left in float.
  float_io,          ///< Float inputs and outputs round an integer network.
  float_island,      ///< Float operators between integer ones.
  pre_processing,
  post_processing,
  dynamic_shape,     ///< With the shape arithmetic that it leaves.
  index_arithmetic,  ///< On wide integers that stand for no real number.
  state_variables,
  control_flow,
  custom_operator,
  ignored,           ///< Kept off the target on request.
  missing_operator,  ///< The target has no operator of this type.
  limits,            ///< It has, but not with these tensors or options.
  undecided,         ///< The operator is not fully known.
  not_modelled,      ///< The target may run the operator, but opgate has no rules for it.
};

constexpr std::string_view name(CauseKind kind) {
  // clang-format off
  constexpr std::array<std::string_view, static_cast<std::size_t>(CauseKind::not_modelled) + 1> names{
    "malformed", "already-compiled", "float-model", "float16-model", "dynamic-range", "aborts", "miscompiles",
    "no-backend", "partly-quantized", "float-io", "float-island", "pre-processing", "post-processing", "dynamic-shape",
    "index-arithmetic", "state-variables", "control-flow", "custom-operator", "ignored", "missing-operator", "limits",
    "undecided", "not-modelled",
  };
  // clang-format on
  return names[static_cast<std::size_t>(kind)];
}

constexpr bool is_hazard(CauseKind kind) { return kind == CauseKind::aborts || kind == CauseKind::miscompiles; }

/// What would change if a cause was fixed, and the operators that have no other moved to the NPU.
struct Gain {
  std::size_t operators = 0;
  std::int64_t macs = 0;
  /// Negative if more would cross.
  std::int64_t crossing_bytes_saved = 0;
  /// Each takes a pass over the model, so only the leading causes have it.
  std::optional<std::size_t> segments_after{};
};

/// Violations that one change would remove.
struct Cause {
  CauseKind kind = CauseKind::limits;
  std::vector<NodeRef> operators{};       ///< In the model's order; never empty.
  NodeRef example{};                      ///< The one that computes most.
  std::vector<std::string_view> rules{};  ///< The ids of the broken rules that it accounts for.
  Gain gain{};
};

}  // namespace opgate
