#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include <opgate/analysis/detail/rewrites/images.hpp>
#include <opgate/analysis/rewrites/chain.hpp>

/// Other ways to stride over an image. All take NHWC.
namespace opgate::detail::rewrites {

/// The converter writes a 1-D layer as a 2-D one on a single row, but Keras takes only 1-D layers next to it.
inline bool is_one_dimensional(const OpView& op) {
  return op.data().height() == 1 && op.kernel_size().h == 1 && op.kernel.stride.h == 1;
}

inline std::string describe(Extent extent) { return fmt::format("{}x{}", extent.h, extent.w); }

inline std::string note_on_rows(const OpView& op) {
  return is_one_dimensional(op) ? "For a 1-D Keras layer, leave out the height." : "";
}

/// The operator with its padding made a PAD of its own, which is then the first of the chain.
inline Operator pad_apart(const OpView& op, Chain& chain) {
  const Border border = op.border();
  const TensorView& data = op.data();
  if (!border.empty()) {
    const Tensor amounts = int32_list({0, 0, border.top, border.bottom, border.left, border.right, 0, 0});
    chain.then(OpType::pad,
               image_sizes(data, data.height() + border.top + border.bottom, data.width() + border.left + border.right),
               {amounts.with_shape({4, 2})});
  }
  return Operator::copy_of(op).with([](Operator& valid) { valid.kernel.padding = Padding::valid; });
}

inline std::string describe_padding(const OpView& op) {
  const Border border = op.border();
  if (border.empty()) return "Use";
  return fmt::format("PAD the input by [[0,0],[{},{}],[{},{}],[0,0]], and use VALID padding", border.top, border.bottom,
                     border.left, border.right);
}

inline std::string padding_in_keras(const OpView& op) {
  const Border border = op.border();
  if (border.empty()) return note_on_rows(op);
  if (is_one_dimensional(op)) {
    return fmt::format("For a 1-D Keras layer, leave out the height: the PAD is ZeroPadding1D(({}, {})).", border.left,
                       border.right);
  }
  return fmt::format("In Keras the PAD is ZeroPadding2D((({}, {}), ({}, {}))).", border.top, border.bottom, border.left,
                     border.right);
}

inline void propose_explicit_padding(const OpView& op, Proposals& proposals) {
  if (op.border().empty()) return;
  Chain chain{op};
  Operator valid = pad_apart(op, chain);
  proposals.push_back(
      chain.apply(std::move(valid), sizes_of(op.output())).advise(describe_padding(op) + ".", padding_in_keras(op)));
}

/// A smaller stride, and then a pool that only drops pixels.
inline void propose_split_stride(const OpView& op, Proposals& proposals) {
  const Extent stride = op.kernel.stride;
  if (stride.h <= 0 || stride.w <= 0) return;
  for (const std::int32_t most : {3, 2, 1}) {
    const auto part = [most](std::int32_t whole) { return whole <= most ? whole : whole % most == 0 ? most : 1; };
    const Extent first{part(stride.h), part(stride.w)}, second{stride.h / first.h, stride.w / first.w};
    if (first == stride || (most > 1 && first == Extent{})) continue;
    Chain chain{op};
    Operator dense = pad_apart(op, chain);
    dense.kernel.stride = first;
    const TensorView padded = chain.current().view();
    const Sizes output =
        image_sizes(op.output(), (padded.height() - dilated(op.kernel_size().h, op.kernel.dilation.h)) / first.h + 1,
                    (padded.width() - dilated(op.kernel_size().w, op.kernel.dilation.w)) / first.w + 1);
    proposals.push_back(
        chain.apply(std::move(dense), output)
            .then(OpType::max_pool_2d, sizes_of(op.output()), {}, {.stride = second})
            .advise(fmt::format("{}{} stride {}, then a 1x1 MAX_POOL_2D with stride {}.", describe_padding(op),
                                op.border().empty() ? "" : " and", describe(first), describe(second)),
                    padding_in_keras(op)));
  }
}

/// Stride 1 with the same padding, and then every so many pixels.
inline void propose_slicing(const OpView& op, Proposals& proposals) {
  const Extent stride = op.kernel.stride;
  if (op.kernel.padding != Padding::same || stride == Extent{}) return;
  Operator dense = Operator::copy_of(op).with([](Operator& copy) { copy.kernel.stride = {}; });
  const Border border = dense.view().border();
  const std::int64_t top = border.top - op.border().top, left = border.left - op.border().left;
  const Sizes whole = image_sizes(op.output(), op.data().height(), op.data().width());
  proposals.push_back(
      Chain{op}
          .apply(std::move(dense), whole)
          .then(OpType::strided_slice, sizes_of(op.output()),
                {int32_list({0, top, left, 0}), int32_list(whole), int32_list({1, stride.h, stride.w, 1})})
          .advise(fmt::format("Use stride 1x1, then take x[:, {}::{}, {}::{}, :].", top, stride.h, left, stride.w),
                  note_on_rows(op)));
}

inline void propose_for_window(const OpView& op, Proposals& proposals) {
  // Zeros would change what a padded pool computes.
  const bool pads_with_zeros = !ops::pools.contains(op.type) || op.border().empty();
  if (pads_with_zeros) {
    propose_explicit_padding(op, proposals);
    propose_split_stride(op, proposals);
  }
  propose_slicing(op, proposals);
}

/// How far from an input pixel the taps of a transposed convolution reach, in input pixels.
inline std::int64_t transposed_reach(std::int64_t taps, std::int64_t stride) {
  const std::int64_t cropped = std::max<std::int64_t>(taps - stride, 0) / 2;
  return std::max(stride - 1 + cropped, taps - 1 - cropped) / stride;
}

/// A plain convolution works out each block of output pixels as channels, which are then spread out.
inline void propose_for_transposed(const OpView& op, Proposals& proposals) {
  const TensorView &from = op.data(), &to = op.output();
  const Extent stride = op.kernel.stride;
  if (from.rank() != 4 || to.rank() != 4 || op.weights().rank() != 4 || std::max(stride.h, stride.w) <= 2) return;
  if (to.height() != std::int64_t{stride.h} * from.height() || to.width() != std::int64_t{stride.w} * from.width())
    return;
  const std::int64_t run = std::int64_t{stride.w} * to.channels(), channels = stride.h * run;
  const Extent size{static_cast<std::int32_t>(2 * transposed_reach(op.kernel_size().h, stride.h) + 1),
                    static_cast<std::int32_t>(2 * transposed_reach(op.kernel_size().w, stride.w) + 1)};
  Tensor weights = passed_on(Tensor::copy_of(op.weights()), {channels, size.h, size.w, from.channels()});
  if (!weights.scales.empty()) weights = weights.quantized(weights.scales[0]);
  Operator plain{OpType::conv_2d,
                 {{}, weights.constant_somehow(), {}},
                 {Tensor::copy_of(to)},
                 {.padding = Padding::same},
                 op.activation};

  Chain chain{op};
  chain.apply(std::move(plain), {from.batch(), from.height(), from.width(), channels});
  std::string spread = "reshape to " + describe(sizes_of(to));
  if (stride.h > 1) {
    const Sizes split{std::int64_t{from.batch()} * from.height(), from.width(), stride.h, run};
    chain.reshape(split).transpose({0, 2, 1, 3});
    spread = fmt::format("reshape to {}, transpose by [0,2,1,3] and {}", describe(split), spread);
  }
  proposals.push_back(
      chain.reshape(sizes_of(to))
          .advise(fmt::format("Use a convolution of size {} to {} channels, with stride 1 and SAME padding, then {}. "
                              "Rearrange the weights to match, or retrain.",
                              describe(size), channels, spread),
                  note_on_rows(op)));
}

}  // namespace opgate::detail::rewrites
