#pragma once

#include <cstdint>

namespace opgate {

/// A function applied to an operator's result. The values are TFLite's.
enum class Activation : std::uint8_t { none, relu, relu_n1_to_1, relu6, tanh, sign_bit, unknown };

/// Static, for use in a reason.
constexpr const char* name(Activation activation) {
  switch (activation) {
    case Activation::none: return "NONE";
    case Activation::relu: return "RELU";
    case Activation::relu_n1_to_1: return "RELU_N1_TO_1";
    case Activation::relu6: return "RELU6";
    case Activation::tanh: return "TANH";
    case Activation::sign_bit: return "SIGN_BIT";
    default: return "UNKNOWN";
  }
}

/// An operator's options, under TFLite's names. Each operator reads only its own.
/// The list is closed: TOSA's further options are in OpView::tosa, and a host's own go behind OpView::dialect.
struct Attributes {
  std::int32_t axis = 0;              ///< CONCATENATION, PACK, UNPACK, GATHER, other toolchains' softmaxes, TOSA
  std::int32_t batch_dims = 0;        ///< GATHER
  std::int32_t count = 0;             ///< num_splits, PACK's values_count, UNPACK's num, CHANNEL_SHUFFLE's groups
  std::int32_t depth_multiplier = 1;  ///< DEPTHWISE_CONV_2D
  std::int32_t block_size = 0;        ///< DEPTH_TO_SPACE, SPACE_TO_DEPTH
  std::int32_t begin_mask = 0;        ///< STRIDED_SLICE, as are the next four
  std::int32_t end_mask = 0;
  std::int32_t ellipsis_mask = 0;
  std::int32_t new_axis_mask = 0;
  std::int32_t shrink_axis_mask = 0;
  float alpha = 0;                  ///< LEAKY_RELU, ELU
  float beta = 1;                   ///< SOFTMAX
  float cell_clip = 0;              ///< The LSTMs
  float proj_clip = 0;              ///< The LSTMs
  bool keep_dims = false;           ///< The reductions; FULLY_CONNECTED's keep_num_dims
  bool align_corners = false;       ///< The resizes
  bool half_pixel_centers = false;  ///< The resizes
  bool adj_x = false;               ///< BATCH_MATMUL
  bool adj_y = false;               ///< BATCH_MATMUL
  bool offset = false;              ///< STRIDED_SLICE: `end` counts from `begin`
  bool reflect = true;              ///< MIRROR_PAD: REFLECT, or else SYMMETRIC
  bool time_major = false;          ///< The sequence LSTMs
  bool diagonal_recurrent = false;  ///< UNIDIRECTIONAL_SEQUENCE_LSTM
  bool pot_scale_int16 = false;     ///< ADD, SUB
  bool shuffled_weights = false;    ///< FULLY_CONNECTED
  bool approximate = false;         ///< GELU: the form with tanh
};

}  // namespace opgate
