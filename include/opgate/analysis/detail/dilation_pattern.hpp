#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <opgate/analysis/detail/neighbours.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/view/dims.hpp>

namespace opgate::detail {

/// SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND: how TensorFlow spells a dilation.
struct DilationPattern {
  /// Positions in Subgraph::nodes.
  std::size_t space_to_batch = 0;
  std::size_t convolution = 0;
  std::size_t batch_to_space = 0;
  /// A 1-D pattern has one on each side of the convolution, which adds or removes an axis of size 1.
  std::vector<std::size_t> reshapes{};
};

inline bool only_moves_unit_axes(const OpView& op) {
  const auto squeezed = [](const Shape& shape) {
    Dims sizes;
    for (const std::int64_t size : shape) {
      if (size != 1) sizes.push_back(size);
    }
    return sizes;
  };
  return ops::reshapes.contains(op.type) && squeezed(op.input().shape) == squeezed(op.output().shape);
}

inline std::optional<DilationPattern> pattern_round(const Subgraph& subgraph, const Neighbours& neighbours,
                                                    std::size_t convolution) {
  DilationPattern pattern{.convolution = convolution};
  const auto reach = [&](auto step, OpType wanted, std::size_t& found) {
    std::optional<std::size_t> node = (neighbours.*step)(convolution);
    if (node && only_moves_unit_axes(subgraph.nodes[*node].op)) {
      pattern.reshapes.push_back(*node);
      node = (neighbours.*step)(*node);
    }
    found = node.value_or(0);
    return node && subgraph.nodes[*node].op.type == wanted;
  };
  const bool matches = reach(&Neighbours::previous_in_chain, OpType::space_to_batch_nd, pattern.space_to_batch) &&
                       reach(&Neighbours::next_in_chain, OpType::batch_to_space_nd, pattern.batch_to_space) &&
                       subgraph.nodes[pattern.space_to_batch].op.input(1).values.known();
  return matches ? std::optional{std::move(pattern)} : std::nullopt;
}

/// Every pattern that Vela would recognise among the live nodes. A fused activation defeats it.
inline std::vector<DilationPattern> find_dilation_patterns(const Subgraph& subgraph) {
  std::vector<DilationPattern> patterns;
  const auto starts_one = [](const Node& node) { return node.op.type == OpType::space_to_batch_nd; };
  if (std::ranges::none_of(subgraph.nodes, starts_one)) return patterns;

  const Neighbours neighbours{subgraph};
  for (std::size_t node = 0; node < subgraph.nodes.size(); ++node) {
    const OpView& op = subgraph.nodes[node].op;
    const bool convolves = op.type == OpType::conv_2d || op.type == OpType::depthwise_conv_2d;
    if (!convolves || op.activation != Activation::none) continue;
    if (auto pattern = pattern_round(subgraph, neighbours, node)) patterns.push_back(std::move(*pattern));
  }
  return patterns;
}

/// The one convolution that a pattern of well-formed operators amounts to, if its stride is 1: from
/// the SPACE_TO_BATCH_ND's input to the BATCH_TO_SPACE_ND's output, with the dilation and the border
/// that they imply. Its intermediates are the data and the block shape of the SPACE_TO_BATCH_ND.
class DilatedConvolution {
 public:
  DilatedConvolution(const Subgraph& subgraph, const DilationPattern& pattern)
      : split_(subgraph.nodes[pattern.space_to_batch].op),
        inner_(subgraph.nodes[pattern.convolution].op),
        join_(subgraph.nodes[pattern.batch_to_space].op),
        along_width_(split_.input().rank() == 3 && inner_.data().height() == 1),
        input_shape_(as_image(split_.input().shape)),
        output_shape_(as_image(join_.output().shape)) {}

  /// Valid while this object and the graph live.
  HeldOpView view() const& {
    std::vector<TensorView> inputs{inner_.inputs.begin(), inner_.inputs.end()};
    inputs.at(0) = reshaped(inner_.data(), input_shape_, split_.input());
    OpView op = inner_;
    op.kernel = kernel();
    return {op,
            std::move(inputs),
            {reshaped(inner_.output(), output_shape_, join_.output())},
            {split_.input(0), split_.input(1)}};
  }
  HeldOpView view() && = delete;

 private:
  struct Axis {
    std::int32_t dilation = 1;
    std::int64_t before = 0;
    std::int64_t after = 0;
  };

  Dims as_image(const Shape& shape) const {
    if (shape.rank() != 3) return Dims{shape};
    return along_width_ ? Dims{shape[0], 1, shape[1], shape[2]} : Dims{shape[0], shape[1], 1, shape[2]};
  }

  static TensorView reshaped(TensorView tensor, const Dims& shape, const TensorView& outer) {
    tensor.shape = shape.shape();
    tensor.dynamic_axes = outer.dynamic_axes;
    return tensor;
  }

  /// `axis` is 1 for the height and 2 for the width.
  Axis image_axis(int axis, std::int32_t taps, std::int32_t own_dilation, std::int64_t own_padding) const {
    const auto narrowed = [](std::int64_t value) {
      return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, 0, INT32_MAX));
    };
    // The entry of the block shape for this axis. One that it lacks reads as 0.
    const std::size_t entry = along_width_ ? 2 - axis : axis - 1;
    const std::int64_t block = std::max(narrowed(split_.input(1).integer(entry)), 1);
    const std::int32_t dilation = narrowed(block * own_dilation);
    const std::int64_t total = output_shape_[axis] + dilated(taps, dilation) - 1 - input_shape_[axis];

    const TensorView &paddings = split_.input(2), &crops = join_.input(2);
    if (!paddings.values.known() || !crops.values.known()) return {dilation, total / 2, total - total / 2};
    const std::int64_t before =
        narrowed(own_padding) * block + narrowed(paddings.integer(2 * entry)) - narrowed(crops.integer(2 * entry));
    return {dilation, before, total - before};
  }

  Kernel kernel() const {
    const Axis rows = image_axis(1, inner_.kernel_size().h, inner_.kernel.dilation.h, inner_.border().top);
    const Axis columns = image_axis(2, inner_.kernel_size().w, inner_.kernel.dilation.w, inner_.border().left);
    return {.stride = inner_.kernel.stride,
            .dilation = {rows.dilation, columns.dilation},
            .padding = Padding::given,
            .border = {rows.before, rows.after, columns.before, columns.after}};
  }

  OpView split_, inner_, join_;
  bool along_width_;
  Dims input_shape_, output_shape_;
};

}  // namespace opgate::detail
