#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <opgate/graph/error.hpp>
#include <opgate/view/dims.hpp>
#include <opgate/view/op_view.hpp>

/// What rewrites and their proofs both need to know of an operator.
namespace opgate::detail::rewriting {

using Sizes = std::vector<std::int64_t>;

/// The most elements in a tensor that is rewritten, and in a constant that a rewrite makes. docs/fix.md states both.
inline constexpr std::int64_t most_elements = std::int64_t{1} << 25;
inline constexpr std::int64_t most_weights = std::int64_t{1} << 23;

inline constexpr TypeSet narrow_types{DataType::int8, DataType::uint8, DataType::int16};

/// Throws the Error by which a definition or a helper gives up. That takes as long as checking a small model, so a
/// rewrite's own function returns no description instead.
[[noreturn]] void give_up(const std::string& why = "it does not apply");
inline void expect(bool condition, const char* why = "it does not apply") {
  if (!condition) give_up(why);
}

Sizes sizes_of(const TensorView& tensor);
std::int64_t product(std::span<const std::int64_t> sizes);
/// `count` numbers from `first`.
Sizes counting(std::int64_t count, std::int64_t first = 0, std::int64_t step = 1);
/// The values of a constant; it gives up on any other tensor.
Sizes integers_of(const TensorView& tensor);

/// 8 or 16 bits that stand for real numbers, by one scale.
bool is_quantized(const TensorView& tensor);
inline bool is_quantized_byte(const TensorView& tensor) { return is_quantized(tensor) && bit_width(tensor.type) == 8; }

/// The shape of an output of `op`, which is `stored` with other inputs. None if opgate cannot tell.
std::optional<Dims> true_shape(const OpView& stored, const OpView& op, std::size_t output);

/// Whether its tensors are known, dense and of modest size, with the shapes that they must have. Nothing else is
/// rewritten or run.
bool is_ordinary(const OpView& op);

/// Whether each output element depends only on the input elements at its place.
bool is_elementwise(OpType type);

/// Which axes input 1 of a reduction names.
std::vector<bool> reduced_axes(const OpView& op);

/// For an operator that only picks elements, along each axis by itself: which it picks, from each axis of its data.
/// The output holds these in order, though its shape may differ.
using Picks = std::vector<Sizes>;
std::optional<Picks> picks_of(const OpView& op, std::size_t output = 0);

/// Where TFLite's RESIZE_BILINEAR samples for each output along axis 1 or 2, in input pixels.
std::vector<double> sample_points(const OpView& resize, int axis);

/// How many elementwise operators one table may take the place of.
inline constexpr std::size_t longest_chain = 32;

}  // namespace opgate::detail::rewriting
