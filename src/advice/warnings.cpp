#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/targets/hardware.hpp>

#include "advice/phrases.hpp"
#include "advice/steps.hpp"
#include "advice/strides.hpp"

/// What Vela gives to the NPU although the hardware cannot do it as it stands. Its way around is what costs.
namespace opgate::detail::reporting {
namespace {

/// An operator that Vela works around.
struct Costly {
  NodeRef at{};
  std::int64_t weight = 0;  ///< Only to choose the example.
  std::string reason{}, fix{};
};

Warning warn(const Report& report, WarningKind kind, std::vector<Costly> found, std::string_view trouble) {
  Costly& worst = *std::ranges::max_element(found, {}, &Costly::weight);
  Warning warning{.kind = kind, .example = worst.at, .reason = std::move(worst.reason), .fix = std::move(worst.fix)};
  for (const Costly& each : found) warning.operators.push_back(each.at);
  warning.title = fmt::format("{} {} on the NPU, but {}", describe_subject(report, warning.operators),
                              found.size() == 1 ? "runs" : "run", trouble);
  return warning;
}

/// The dilation of each convolution that was stored between a SPACE_TO_BATCH_ND and a BATCH_TO_SPACE_ND.
std::map<NodeRef, Extent> merged_dilations(const Report& report) {
  std::map<NodeRef, Extent> dilations;
  for_each_operator(report, [&](NodeRef at) {
    const OpView& op = report.node(at).op;
    const auto& convolution = report.verdict(at).merged_into;
    if (op.type != OpType::space_to_batch_nd || !convolution) return;
    const TensorView& block = op.input(1);
    dilations[{at.subgraph, *convolution}] = {
        static_cast<std::int32_t>(block.integer(0)),
        static_cast<std::int32_t>(block.integer(block.value_count() > 1 ? 1 : 0))};
  });
  return dilations;
}

/// Past the hardware's dilation, every release of Vela writes the gaps into the kernel as zeros. The hardware still
/// supplies its own dilation along an axis where that divides the model's.
std::optional<Costly> wide_dilation(const Report& report, NodeRef at, Extent dilation, std::int64_t most) {
  if (dilation.h <= most && dilation.w <= most) return std::nullopt;
  const Extent size = report.node(at).op.kernel_size();
  const auto stuffed = [most](std::int64_t taps, std::int64_t gap) {
    return (taps - 1) * (gap % most == 0 ? gap / most : gap) + 1;
  };
  const std::int64_t height = stuffed(size.h, dilation.h), width = stuffed(size.w, dilation.w);
  const std::int64_t taps = std::max<std::int64_t>(std::int64_t{size.h} * size.w, 1);
  const std::int64_t factor = saturating_mul(height, width) / taps;
  const std::int64_t macs = saturating_mul(report.macs[at.subgraph][at.index], factor);

  // Less than this is not worth a change to the model.
  constexpr std::int64_t least_factor = 4, least_share = 4;
  if (factor < least_factor || macs < report.cost.npu_macs / least_share) return std::nullopt;
  return Costly{
      at, macs,
      fmt::format("The NPU dilates by at most {}. For a dilation of {}x{}, Vela fills the {}x{} kernel out to {}x{} "
                  "with zeros, which makes {} times the multiply-accumulates, and a larger file.",
                  most, dilation.h, dilation.w, size.h, size.w, height, width, factor),
      fmt::format("Train with a smaller dilation, on a pooled image if the layer must see as far. A multiple of {} "
                  "costs less than the dilations next to it.",
                  most)};
}

std::optional<Costly> large_stride(NodeRef at, const OpView& op, const Target& target) {
  const std::int64_t pixels = unrolled_pixels(op, target), most = target.hardware->limits.stride;
  if (pixels == 0) return std::nullopt;
  const Extent stride = op.kernel.stride;
  const bool convolves = op.type == OpType::conv_2d;
  return Costly{
      at, pixels,
      fmt::format("The NPU steps at most {}. For a stride of {}x{}, Vela makes an operation for each of the "
                  "{} output pixels, which is slow and lengthens the command stream.",
                  most, stride.h, stride.w, pixels),
      convolves
          ? fmt::format("Move each {}x{} block of pixels into the channels, with RESHAPE, TRANSPOSE and "
                        "RESHAPE. Then use stride 1, with the weights regrouped to match. opgate fix does that where "
                        "it saves much.",
                        stride.h, stride.w)
          : fmt::format(
                "Train with a stride of at most {}. If the stride is a product of such numbers, pool in several steps.",
                most)};
}

}  // namespace

std::vector<Warning> find_warnings(const Report& report) {
  const Target& target = report.target();
  if (target.hardware == nullptr || target.release.empty() || report.as_compiled) return {};
  const Hardware::Limits& limits = target.hardware->limits;
  const std::map<NodeRef, Extent> merged = merged_dilations(report);

  constexpr OpSet dilating{OpType::conv_2d, OpType::depthwise_conv_2d};
  std::vector<Costly> dilated, strided;
  for_each_operator(report, [&](NodeRef at) {
    const OpView& op = report.node(at).op;
    const Kernel& kernel = op.kernel;
    const bool plain = kernel.stride.h <= limits.stride && kernel.stride.w <= limits.stride &&
                       kernel.dilation.h <= limits.dilation && kernel.dilation.w <= limits.dilation;
    if ((plain && merged.empty()) || placement_at(report, at) != Placement::npu || has_blanks(op)) return;
    if (dilating.contains(op.type)) {
      const auto given = merged.find(at);
      const Extent dilation = given == merged.end() ? op.kernel.dilation : given->second;
      if (auto found = wide_dilation(report, at, dilation, limits.dilation)) dilated.push_back(std::move(*found));
    }
    if (auto found = large_stride(at, op, target)) strided.push_back(std::move(*found));
  });

  std::vector<Warning> warnings;
  if (!dilated.empty()) {
    warnings.push_back(warn(report, WarningKind::wide_dilation, std::move(dilated), "so wide a dilation is costly"));
  }
  if (!strided.empty()) {
    warnings.push_back(warn(report, WarningKind::large_stride, std::move(strided), "so large a stride is costly"));
  }
  return warnings;
}

}  // namespace opgate::detail::reporting
