#pragma once

#include <cstddef>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/operands.hpp>

/// The variants of UNIDIRECTIONAL_SEQUENCE_LSTM, which show in the inputs that it has.
namespace opgate::rules {

namespace detail {

inline constexpr InputSpan lstm_gate_weights{1, 9};
inline constexpr InputSpan lstm_peepholes{9, 12};
inline constexpr InputSpan lstm_projection{16, 18};
inline constexpr InputSpan lstm_normalization{20, 24};

constexpr Result lacks(const OpView& op, InputSpan inputs) {
  const auto given =
      find_in(op.inputs, inputs, Operand::Role::input, [](const TensorView& /*tensor*/) { return true; });
  return given ? fail("{} is given", *given) : pass();
}

inline constexpr std::string_view plain_lstm_only = "The compiler unrolls only the plain LSTM cell.";

}  // namespace detail

struct LstmInputGate {
  static constexpr std::string_view id = "lstm.input-gate", doc = "All four gates must have weights of their own.",
                                    why = detail::plain_lstm_only,
                                    remedy = "Train the layer without coupling its input and forget gates.";
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = detail::lstm_gate_weights.first; i < detail::lstm_gate_weights.last; ++i) {
      if (!op.input(i).present()) return fail("{} is omitted", Operand::input(i));
    }
    return pass();
  }
};

struct LstmNoPeepholes {
  static constexpr std::string_view id = "lstm.peephole", doc = "There must be no peephole weights.",
                                    why = detail::plain_lstm_only, remedy = "Train the layer without peepholes.";
  constexpr Result operator()(const OpView& op) const { return detail::lacks(op, detail::lstm_peepholes); }
};

struct LstmNoProjection {
  static constexpr std::string_view id = "lstm.projection", doc = "There must be no projection weights or bias.",
                                    why = detail::plain_lstm_only,
                                    remedy = "Train the layer without a projection, and follow it with a dense layer.";
  constexpr Result operator()(const OpView& op) const { return detail::lacks(op, detail::lstm_projection); }
};

struct LstmNoNormalization {
  static constexpr std::string_view id = "lstm.normalization", doc = "There must be no layer-normalisation weights.",
                                    why = detail::plain_lstm_only,
                                    remedy = "Train the layer without layer normalisation.";
  constexpr Result operator()(const OpView& op) const { return detail::lacks(op, detail::lstm_normalization); }
};

}  // namespace opgate::rules
