#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include <opgate/rules/acl/vocabulary.hpp>

/// A kernel library's view of an operator. Shapes and axes here are x first, as in Compute Library:
/// dimension 0 is the innermost.
namespace opgate::kernel {

using rules::acl::Element;
using rules::acl::label;

using TensorShape = std::vector<std::int32_t>;

/// A tensor before it has memory.
struct TensorInfo {
  TensorShape shape{};  ///< Empty for an output that is to be filled in.
  Element type = Element::unknown;
  Layout layout = Layout::nchw;
  std::vector<float> scales{};  ///< Only QSYMM8_PER_CHANNEL has use for more than one.
  std::int32_t offset = 0;
  std::uint8_t fixed_point_position = 0;
  std::uint8_t channels = 1;  ///< Values in one element; nothing to do with an image's channels.
  bool constant = true;       ///< Matters for weights alone.
  bool resizable = true;      ///< Not yet allocated, so its padding can grow.
  Border padding{};           ///< Spare elements round the x-y plane.

  bool empty() const { return shape.empty() || std::find(shape.begin(), shape.end(), 0) != shape.end(); }

  /// A dimension that the shape lacks has size 1.
  std::int64_t operator[](std::size_t dimension) const { return dimension < shape.size() ? shape[dimension] : 1; }

  friend bool operator==(const TensorInfo&, const TensorInfo&) = default;
};

/// What a slice takes from one dimension. In a SLICE the stride is 1, and a negative `end` is the dimension's own.
struct Interval {
  std::int32_t start = 0;
  std::int32_t end = 0;
  std::int32_t stride = 1;
};

/// A function or kernel of the library, with its tensors and options.
struct Call {
  OpType type = OpType::unknown;
  std::vector<TensorInfo> inputs{};  ///< The data, then any weights and bias.
  TensorInfo output{};               ///< Not used if `options.in_place`.
  Kernel kernel{};                   ///< For COL2IM, `size` is that of the output image.
  LibraryOptions options{};
  Attributes attributes{};  ///< All but `axis`. Bit 0 of a mask is dimension 0, and `count` is a shuffle's groups.
  /// The one axis that the function works along (by default 0), the axes to reduce, or a permutation.
  std::vector<std::int32_t> axes{};
  std::vector<std::array<std::int32_t, 2>> paddings{};  ///< Before and after, for each padded or cropped dimension.
  bool global = false;                                  ///< A pool's window is its whole input.
  std::optional<TensorInfo> indices{};                  ///< Where each maximum of a pool lay.
  std::vector<Interval> intervals{};                    ///< For the first dimensions of a slice; the rest are whole.
  std::vector<std::int32_t> multiples{};                ///< A tile's; or the width and height of a block of the batch.
  std::vector<TensorInfo> more_outputs{};               ///< Those after `output`, of a split or of detections.
};

}  // namespace opgate::kernel
