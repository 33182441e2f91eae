#pragma once

#include <cstddef>
#include <cstdint>

#include <opgate/view/arithmetic.hpp>
#include <opgate/view/data_type.hpp>
#include <opgate/view/quantization.hpp>
#include <opgate/view/shape.hpp>
#include <opgate/view/values.hpp>

namespace opgate {

/// Which axis of an image is which. Convolution weights follow it: OHWI with nhwc, OIHW with nchw.
enum class Layout : std::uint8_t { nhwc, nchw };

/// What a rule may know about a tensor. It owns nothing, and no accessor reads out of bounds.
struct TensorView {
  DataType type = DataType::none;
  Shape shape{};
  Quantization quantization{};
  Values values{};
  Layout layout = Layout::nhwc;
  /// Bit i is set if axis i may change at run time. `shape` then holds its size as stored.
  std::uint32_t dynamic_axes = 0;
  bool variable = false;       ///< Keeps its contents between invocations.
  bool graph_input = false;    ///< An input of its subgraph.
  bool graph_output = false;   ///< An output of its subgraph.
  bool sparse = false;         ///< `values` are compressed, so they need not fill the shape.
  bool shape_omitted = false;  ///< The file stores no shape for it at all, which reads as rank 0.
  bool provisional = false;    ///< The runtime recomputes the shape, and the stored one could not be confirmed.
  bool symmetric = false;      ///< Declared as a symmetric type, where a toolchain has those apart.
  std::uint8_t fixed_point_position = 0;  ///< Fraction bits of qs8 and qs16.
  std::uint8_t lanes = 1;                 ///< Values in one element: 2 for a complex number held as a pair.
  bool stale_signature = false;           ///< The file's shape_signature fixes a rank or a size that `shape` lacks.
  bool external = false;                  ///< A constant whose values are in another file.
  bool empty_buffer = false;              ///< Nothing writes it, and the buffer that the file names for it is empty.

  constexpr bool present() const { return type != DataType::none; }
  constexpr bool constant() const { return values.constant(); }
  constexpr int rank() const { return shape.rank(); }
  constexpr std::int64_t elements() const { return shape.elements(); }
  constexpr bool is_dynamic(int axis) const {
    return axis >= 0 && axis < max_rank && ((dynamic_axes >> axis) & 1U) != 0;
  }

  /// The image axes are the last four; any that are missing have size 1.
  constexpr std::int64_t batch() const { return shape.from_end(3); }
  constexpr std::int64_t height() const { return shape.from_end(layout == Layout::nhwc ? 2 : 1); }
  constexpr std::int64_t width() const { return shape.from_end(layout == Layout::nhwc ? 1 : 0); }
  constexpr std::int64_t channels() const { return shape.from_end(layout == Layout::nhwc ? 0 : 2); }

  /// The bytes that the tensor takes when dense, saturating; 0 if its elements have no fixed width.
  constexpr std::int64_t byte_size() const {
    const std::int64_t bits = saturating_mul(elements(), bit_width(type));
    return bits > 0 ? ceil_div(bits, 8) : 0;
  }

  /// How many elements can be read: the shape's, or fewer if the values are short or not known.
  /// Loop to this and not to elements(), which a file can make huge.
  [[gnu::noinline]] constexpr std::size_t value_count() const {
    if (bit_width(type) == 0 || !values.known()) return 0;
    const auto stored = static_cast<std::int64_t>(values.bytes().size()) * 8 / bit_width(type);
    const std::int64_t wanted = elements();
    if (wanted <= 0) return 0;
    return static_cast<std::size_t>(wanted < stored ? wanted : stored);
  }

  /// An element of an integer or bool constant; 0 past the end and for other types.
  [[gnu::noinline]] constexpr std::int64_t integer(std::size_t index = 0) const {
    switch (type) {
      case DataType::int2: return (((values.load<std::uint8_t>(index / 4) >> (index % 4 * 2)) & 3) ^ 2) - 2;
      case DataType::uint4: return (values.load<std::uint8_t>(index / 2) >> (index % 2 * 4)) & 0xF;
      case DataType::int4: return (((values.load<std::uint8_t>(index / 2) >> (index % 2 * 4)) & 0xF) ^ 8) - 8;
      case DataType::int8: return values.load<std::int8_t>(index);
      case DataType::int16: return values.load<std::int16_t>(index);
      case DataType::int32: return values.load<std::int32_t>(index);
      case DataType::int48:
        return values.load<std::int16_t>(index * 3 + 2) * (std::int64_t{1} << 32) +
               values.load<std::uint16_t>(index * 3 + 1) * (std::int64_t{1} << 16) +
               values.load<std::uint16_t>(index * 3);
      case DataType::int64:
      case DataType::uint64: return values.load<std::int64_t>(index);
      case DataType::boolean:
      case DataType::uint8: return values.load<std::uint8_t>(index);
      case DataType::uint16: return values.load<std::uint16_t>(index);
      case DataType::uint32: return values.load<std::uint32_t>(index);
      default: return 0;
    }
  }
};

/// What an operator gives for an operand that it does not have.
inline constexpr TensorView absent_tensor{};

}  // namespace opgate
