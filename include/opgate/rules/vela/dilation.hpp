#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <unordered_map>

#include <opgate/core/rule_info.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/rules/common/operands.hpp>
#include <opgate/rules/vela/stages.hpp>

namespace opgate::rules::vela {

/// For the convolution that SPACE_TO_BATCH_ND, a convolution and BATCH_TO_SPACE_ND amount to.
struct DilationMisread {
  static constexpr Kind kind = Kind::miscompiles;
  static constexpr std::string_view
      id = "vela.dilation-pattern",
      doc =
          "Between SPACE_TO_BATCH_ND and BATCH_TO_SPACE_ND, a convolution must have stride 1, no dilation of its "
          "own and centred padding. With a 1-D block it must run along the width.",
      why =
          "Vela merges the three into a dilated convolution from their shapes alone. It reads neither the paddings "
          "nor the crops, and dilates both axes by a 1-D block.",
      remedy = "Export one convolution with a dilation, after a PAD if its padding is not centred.";

  constexpr Result operator()(const OpView& op) const {
    const OpView* split = op.absorbed(OpType::space_to_batch_nd);
    if (split == nullptr) return pass();
    const TensorView &image = split->input(0), &block = split->input(1);
    const Extent size = op.kernel_size(), stride = op.kernel.stride, dilation = op.kernel.dilation;
    if (stride != Extent{1, 1}) return fail("the stride is {}x{}", stride.h, stride.w);
    if (size.h > 1 && image.height() != op.data().height()) {
      return fail("Vela takes the rows of {} for columns", image.shape);
    }

    const std::int64_t rows = block.integer(0), columns = block.integer(block.elements() > 1 ? 1 : 0);
    if ((size.h > 1 && dilation.h != rows) || (size.w > 1 && dilation.w != columns)) {
      return fail("Vela dilates by {}x{}, not {}x{}", rows, columns, dilation.h, dilation.w);
    }
    const Border border = op.border();
    const std::int64_t top = centred(border.top, border.bottom), left = centred(border.left, border.right);
    if (top == border.top && left == border.left) return pass();
    return fail("Vela pads the top by {} and the left by {}, not {} and {}", top, left, border.top, border.left);
  }

  static constexpr std::int64_t centred(std::int64_t before, std::int64_t after) {
    return std::max<std::int64_t>(saturating_add(before, after), 0) / 2;
  }
};

struct ConstantBlock : AbortsOnReading {
  static constexpr std::string_view
      id = "vela.run-time-block",
      doc = "Around a convolution, the blocks of a SPACE_TO_BATCH_ND and a BATCH_TO_SPACE_ND must be constant.",
      why = "Vela takes them for the convolution's dilation, and crashes when one has no values.",
      remedy = "Make the dilation a constant before converting.";
  constexpr Result operator()(const OpView& op) const {
    const bool found = op.model() != nullptr && std::ranges::any_of(op.model()->subgraphs(), has_run_time_dilation);
    return found ? fail("one is computed at run time") : pass();
  }

 private:
  static bool has_run_time_dilation(const Subgraph& subgraph) {
    // For each tensor on the way through the three, whether the first block is computed at run time.
    std::unordered_map<TensorId, bool> split, convolved;
    for (const Node& node : subgraph.nodes) {
      if (node.inputs.empty() || node.outputs.empty()) continue;
      const OpView& op = node.op;
      const bool merges =
          OpSet{ops::conv_2d, ops::depthwise_conv_2d}.contains(op.type) && op.activation == Activation::none;
      if (op.type == OpType::space_to_batch_nd) split[node.outputs[0]] = is_run_time(op.input(1));
      if (merges && split.contains(node.inputs[0])) convolved[node.outputs[0]] = split[node.inputs[0]];
      if (op.type != OpType::batch_to_space_nd || !convolved.contains(node.inputs[0])) continue;
      if (convolved[node.inputs[0]] || is_run_time(op.input(1))) return true;
    }
    return false;
  }
};

struct OwnDilatedWeights {
  static constexpr Kind kind = Kind::miscompiles;
  static constexpr std::string_view
      id = "vela.shared-dilated-weights",
      doc = "With a dilation above {max}, a convolution must not share its weights with another operator.",
      why = "Vela spreads the taps out within the shared tensor, and the other operator reads that by the old shape.",
      remedy = "Give each convolution a copy of the weights.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent size = op.kernel_size(), dilation = op.kernel.dilation;
    const bool spread = (size.h > 1 && dilation.h > max) || (size.w > 1 && dilation.w > max);
    const std::size_t readers = op.flow(OpView::weights_operand()).readers.size();
    if (!spread || readers <= 1 || op.data().channels() > op.weights().channels()) return pass();  // Groups get copies.
    return fail("{} operators read them", readers);
  }
};

}  // namespace opgate::rules::vela
