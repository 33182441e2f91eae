#pragma once

#include <cstdint>
#include <optional>

#include <opgate/frontend/detail/nnapi/slots.hpp>
#include <opgate/view/op_view.hpp>

/// NNAPI's scalars as the options of an OpView.
namespace opgate::nnapi::detail {

struct FusedActivation {
  Activation fused = Activation::none;
  OpType layer = OpType::unknown;
};

/// NNAPI stops at 3. Arm NN's driver also takes the two codes that follow in Android's own sources.
constexpr std::optional<FusedActivation> activation_of(std::int64_t code) {
  switch (code) {
    case 0: return FusedActivation{};
    case 1: return FusedActivation{Activation::relu, OpType::relu};
    case 2: return FusedActivation{Activation::relu_n1_to_1, OpType::relu_n1_to_1};
    case 3: return FusedActivation{Activation::relu6, OpType::relu6};
    case 4: return FusedActivation{Activation::tanh, OpType::tanh};
    case 6: return FusedActivation{Activation::unknown, OpType::logistic};
    default: return std::nullopt;
  }
}

constexpr Kernel kernel_of(const Parameters& given) {
  Kernel kernel{.size = {given.height, given.width},
                .stride = {given.stride_h, given.stride_w},
                .dilation = {given.dilation_h, given.dilation_w},
                .border = {given.top, given.bottom, given.left, given.right}};
  if (given.scheme == Parameters::same_padding) kernel.padding = Padding::same;
  if (!kernel.border.empty()) kernel.padding = Padding::given;
  return kernel;
}

/// An operator with no tensors yet, and without its fused activation.
constexpr OpView options_of(OpType type, const Parameters& given) {
  const bool has_window = ops::convolutions.contains(type) || ops::pools.contains(type);
  return {.type = type,
          .kernel = has_window ? kernel_of(given) : Kernel{},
          .attributes = {.axis = given.axis,
                         .count = given.count,
                         .depth_multiplier = given.multiplier,
                         .block_size = given.block,
                         .begin_mask = given.begin_mask,
                         .end_mask = given.end_mask,
                         .shrink_axis_mask = given.shrink_mask,
                         .alpha = given.alpha,
                         .beta = given.beta,
                         .cell_clip = given.cell_clip,
                         .proj_clip = given.proj_clip,
                         .keep_dims = given.keep_dims > 0,
                         .align_corners = given.align_corners != 0,
                         .half_pixel_centers = given.half_pixel != 0,
                         .adj_x = given.adj_x != 0,
                         .adj_y = given.adj_y != 0,
                         .time_major = given.time_major != 0}};
}

}  // namespace opgate::nnapi::detail
