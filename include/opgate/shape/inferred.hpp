#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include <opgate/view/dims.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate {

/// What an operator's inputs say about the shape of an output.
struct Inferred {
  enum class State : std::uint8_t {
    untold,        ///< It depends on values that are not known, or opgate has no formula for the operator.
    known,         ///< It is `dims`, in the layout of the operator's data input.
    inconsistent,  ///< The inputs contradict each other: see `fault` and `culprit`.
  };

  Dims dims{};
  State state = State::untold;
  bool has_own_rule = false;  ///< The fault is one, such as a bad axis, that a rule of its own reports.
  Operand culprit{};          ///< The input that does not fit.
  const char* fault = "";     ///< Static text, such as "the shapes do not broadcast".

  constexpr Inferred() = default;
  constexpr Inferred(const Dims& shape) : dims(shape), state(State::known) {}

  constexpr bool known() const { return state == State::known; }
  constexpr bool inconsistent() const { return state == State::inconsistent; }
};

namespace detail::shapes {

constexpr Inferred untold() { return {}; }

[[gnu::cold]] constexpr Inferred inconsistent(std::size_t input, const char* fault) {
  Inferred result;
  result.state = Inferred::State::inconsistent;
  result.culprit = Operand::input(input);
  result.fault = fault;
  return result;
}

/// For a fault that has a rule of its own.
[[gnu::cold]] constexpr Inferred named_fault(std::size_t input, const char* fault) {
  Inferred result = inconsistent(input, fault);
  result.has_own_rule = true;
  return result;
}

/// An operand that holds axes, sizes or offsets.
class IndexList {
 public:
  constexpr explicit IndexList(const TensorView& tensor) : tensor_(&tensor), size_(tensor.elements()) {}

  constexpr std::int64_t size() const { return size_; }

  /// Whether every entry can be read. An empty list needs no values.
  constexpr bool known() const {
    return is_integer(tensor_->type) && (size_ == 0 || static_cast<std::int64_t>(tensor_->value_count()) == size_);
  }

  /// Clamped far outside any real size, so that entries can be added and negated freely.
  constexpr std::int64_t operator[](std::int64_t index) const {
    constexpr std::int64_t bound = std::int64_t{1} << 40;
    const std::int64_t value = tensor_->integer(static_cast<std::size_t>(index));
    if (value > bound) return bound;
    return value < -bound ? -bound : value;
  }

 private:
  const TensorView* tensor_;
  std::int64_t size_;
};

/// An axis in [-rank, rank), counted from the front.
constexpr std::optional<int> resolve_axis(std::int64_t axis, int rank) {
  if (axis < -std::int64_t{rank} || axis >= rank) return std::nullopt;
  return static_cast<int>(axis < 0 ? axis + rank : axis);
}

/// Appends the axes [first, last) of a shape.
constexpr void append_axes(Dims& dims, const Shape& shape, int first, int last) {
  for (int axis = first; axis < last; ++axis) dims.push_back(shape[axis]);
}

constexpr Dims with_size(const Shape& shape, int axis, std::int64_t size) {
  Dims dims{shape};
  dims.set(axis, size);
  return dims;
}

/// The batch axes and layout of `image`, with another height, width and depth.
constexpr Dims image_like(const TensorView& image, std::int64_t height, std::int64_t width, std::int64_t channels) {
  if (image.rank() == 4 && image.layout == Layout::nhwc) return {image.shape[0], height, width, channels};
  Dims dims;
  append_axes(dims, image.shape, 0, image.rank() - 3);
  if (image.layout == Layout::nchw) dims.push_back(channels);
  dims.push_back(height);
  dims.push_back(width);
  if (image.layout == Layout::nhwc) dims.push_back(channels);
  return dims;
}

/// The shape that an input spells out.
constexpr Inferred spelt_by(const OpView& op, std::size_t input) {
  const IndexList sizes{op.input(input)};
  if (!sizes.known() || sizes.size() > max_rank) return untold();
  Dims dims;
  for (std::int64_t axis = 0; axis < sizes.size(); ++axis) {
    if (sizes[axis] < 0) return inconsistent(input, "a size is negative");
    dims.push_back(sizes[axis]);
  }
  return dims;
}

}  // namespace detail::shapes
}  // namespace opgate
