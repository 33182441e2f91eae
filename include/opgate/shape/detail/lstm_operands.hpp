#pragma once

#include <cstddef>
#include <cstdint>

namespace opgate::detail {

/// What an input of LSTM or UNIDIRECTIONAL_SEQUENCE_LSTM is for.
enum class LstmPart : std::uint8_t {
  input,
  weights,
  peephole,
  bias,
  projection_bias,
  output_state,
  cell_state,
  normalization
};

/// LSTM also has a basic form, whose gates share one matrix.
inline constexpr std::size_t basic_lstm_inputs = 5;
inline constexpr std::size_t lstm_cell_state = 19;

constexpr LstmPart lstm_part(std::size_t input) {
  if (input == 0) return LstmPart::input;
  if (input <= 8 || input == 16) return LstmPart::weights;
  if (input <= 11) return LstmPart::peephole;
  if (input <= 15) return LstmPart::bias;
  if (input == 17) return LstmPart::projection_bias;
  if (input < lstm_cell_state) return LstmPart::output_state;
  return input == lstm_cell_state ? LstmPart::cell_state : LstmPart::normalization;
}

}  // namespace opgate::detail
