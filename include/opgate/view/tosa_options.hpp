#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <opgate/view/data_type.hpp>

namespace opgate {

/// The attributes of a TOSA operator for which TFLite has no word. Its window is in OpView::kernel, with
/// Padding::given, and its axis in Attributes::axis. The enumerators have the values that a file stores.
struct TosaOptions {
  enum class Resize : std::uint8_t { unknown, nearest, bilinear };
  enum class Rounding : std::uint8_t { unknown, single_round, inexact_round, double_round };
  enum class NanMode : std::uint8_t { unknown, propagate, ignore };

  /// How CONV3D slides along its third axis.
  struct Depth {
    std::int32_t stride = 1;
    std::int32_t dilation = 1;
    std::int32_t front = 0;
    std::int32_t back = 0;
  };

  /// For each axis of TRANSPOSE's output, the axis of the input. It has room for more axes than TOSA allows.
  struct Permutation {
    std::array<std::int8_t, 8> axes{};
    std::uint8_t size = 0;

    /// An axis that does not fit becomes -1, which is as wrong.
    constexpr void push_back(std::int64_t axis) {
      if (size < axes.size()) axes[size++] = static_cast<std::int8_t>(axis >= -128 && axis < 128 ? axis : -1);
    }
    constexpr int operator[](int position) const {
      return position >= 0 && position < size ? axes[static_cast<std::size_t>(position)] : -1;
    }
  };

  Depth depth{};
  float min_val = 0;  ///< CLAMP
  float max_val = 0;  ///< CLAMP
  Permutation perms{};
  DataType acc_type = DataType::none;  ///< The convolutions and AVG_POOL2D; none for whichever suits the tensors.
  Resize mode = Resize::nearest;
  NanMode nan_mode = NanMode::propagate;
  Rounding rounding_mode = Rounding::single_round;  ///< RESCALE, as are the next four
  bool scale32 = true;
  bool per_channel = false;
  bool input_unsigned = false;
  bool output_unsigned = false;
  bool round = false;        ///< ARITHMETIC_RIGHT_SHIFT
  bool inverse = false;      ///< FFT2D
  bool local_bound = false;  ///< The convolutions and the FFTs
  bool misshapen = false;    ///< The file gives a list, such as the strides, with too few or too many numbers.
};

}  // namespace opgate
