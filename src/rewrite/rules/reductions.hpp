#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

#include <fmt/format.h>

#include "rewrite/steps.hpp"

namespace opgate::detail::rewriting::reductions {

/// The data as [1, before, reduced, after]. Kept axes that lie between reduced ones, or with `to_back` all that follow
/// one, are first moved to the front.
inline TensorId gathered(Steps& steps, bool to_back = false) {
  const std::vector<bool> reduced = reduced_axes(steps.op);
  Sizes groups, front, middle, back;
  for (std::size_t axis = 0; axis < reduced.size(); ++axis) {
    const std::int64_t size = steps.op.input().shape[static_cast<int>(axis)];
    if (size == 1) continue;
    Sizes& kind = reduced[axis] ? middle : front;
    if (kind.empty() || kind.back() + 1 != std::ssize(groups)) {
      kind.push_back(std::ssize(groups));
      groups.push_back(1);
    }
    groups.back() *= size;
  }
  if (!to_back && !front.empty() && !middle.empty() && front.back() > middle.back()) {
    back.push_back(front.back());
    front.pop_back();
  }
  Sizes order{0}, image{1};
  for (const Sizes* kind : {&front, &middle, &back}) {
    image.push_back(1);
    for (const std::int64_t group : *kind) {
      order.push_back(group + 1);
      image.back() *= groups[group];
    }
  }
  groups.insert(groups.begin(), 1);
  const bool is_in_order = std::ranges::is_sorted(order);
  return steps.reshape(is_in_order ? steps.data : steps.transpose(steps.reshape(steps.data, groups), order), image);
}

inline std::string reduce_axes(RewriteSite& site) {
  Steps steps{site};
  if (is_float(steps.op.input().type)) return {};
  TensorId image = gathered(steps);
  Sizes sizes = steps.sizes(image), axes{2};
  if (site.form == 1) {  // A long axis as the rows and the columns of an image.
    std::int64_t rows = 1;
    for (std::int64_t tried = 2; tried * tried <= sizes[2]; ++tried) rows = sizes[2] % tried == 0 ? tried : rows;
    if (steps.op.type != OpType::mean || sizes[1] != 1 || rows <= 1) return {};
    image = steps.reshape(image, sizes = {1, rows, sizes[2] / rows, sizes[3]});
    axes = {1, 2};
  }
  steps.finish(steps.add({.type = steps.op.type, .attributes = {.keep_dims = true}}, {image, steps.list(axes)},
                         Format::of(steps.op.output())));
  return fmt::format("Bring the data to {}, take the {} over {} and RESHAPE to {}.", spell(sizes), name(steps.op.type),
                     axes.size() == 1 ? "axis 2" : "axes 1 and 2", spell(sizes_of(steps.op.output())));
}

/// The values in the reverse order. Each becomes the sum of its type's ends less itself, which takes no rounding.
inline TensorId negated(Steps& steps, TensorId x) {
  const Format from = steps.format(x);
  const Format to{from.type, from.scale, (from.type == DataType::uint8 ? 255 : -1) - from.zero_point};
  expect(bit_width(from.type) == 8);
  return steps.add({.type = OpType::mul}, {x, steps.number(-1, from.type)}, to);
}

inline std::string extreme_as_pool(RewriteSite& site) {
  Steps steps{site};
  if (!is_quantized(steps.op.input()) || Format::of(steps.op.input()) != Format::of(steps.op.output())) return {};
  const bool is_least = steps.op.type == OpType::reduce_min;
  const TensorId image = gathered(steps);
  const Extent window{1, static_cast<std::int32_t>(steps.view(image).width())};
  const TensorId largest =
      steps.add({.type = OpType::max_pool_2d, .kernel = {.size = window}}, {is_least ? negated(steps, image) : image});
  steps.finish(is_least ? negated(steps, largest) : largest);
  return fmt::format("Bring the data to {} and use a {} MAX_POOL_2D{}.", spell(steps.sizes(image)), spell(window),
                     is_least ? " between two MULs by -1" : "");
}

inline std::string sum_as_convolution(RewriteSite& site) {
  Steps steps{site};
  if (!is_quantized(steps.op.input()) || !is_quantized(steps.op.output())) return {};
  const TensorId image = gathered(steps);
  const Sizes sizes = steps.sizes(image);
  const bool along_depth = sizes[3] == 1;
  Filter ones = along_depth ? Filter::whole(OpType::conv_2d, {1, 1, 1, sizes[2]}, steps.format(image))
                            : Filter::whole(OpType::depthwise_conv_2d, {1, 1, sizes[2], sizes[3]}, steps.format(image));
  std::ranges::fill(ones.weights, 1);
  const TensorId input = along_depth ? steps.reshape(image, {1, sizes[1], 1, sizes[2]}) : image;
  steps.finish(steps.convolve(input, ones, Format::of(steps.op.output())));
  return fmt::format("Bring the data to {} and add it up with a {} of ones.", spell(steps.sizes(input)),
                     name(ones.type));
}

inline std::string arg_max_last(RewriteSite& site) {
  Steps steps{site};
  if (!is_quantized(steps.op.input())) return {};
  const bool is_least = steps.op.type == OpType::arg_min;
  const TensorId rows = gathered(steps, true);
  const Sizes image = steps.sizes(rows);
  // The first form needs no RESHAPE of the positions.
  Sizes sizes = site.form == 0 ? sizes_of(steps.op.output()) : Sizes{1, image[1], 1};
  sizes.push_back(image[2]);
  const TensorId x = steps.reshape(is_least ? negated(steps, rows) : rows, sizes);
  const TensorId axis = steps.constant(int32_scalar(std::ssize(sizes) - 1));
  steps.finish(steps.add({.type = OpType::arg_max}, {x, axis}, Format::of(steps.op.output())));
  return fmt::format("{} the data to {}, and take ARG_MAX over the last axis.", is_least ? "MUL by -1, bring" : "Bring",
                     spell(sizes));
}

}  // namespace opgate::detail::rewriting::reductions
