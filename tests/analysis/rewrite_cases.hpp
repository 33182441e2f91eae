#pragma once

#include <string_view>
#include <vector>

#include "analysis/network.hpp"

namespace opgate::test::rewrite_cases {

using enum OpType;

/// An operator that an Ethos-U55 refuses or mistreats, and the advice that it should get.
struct Case {
  Operator op;
  std::string_view advice;
  std::string_view in_keras{};  ///< Checked only if it is given.
};

inline Operator resize(OpType type, Extent from, Extent to, const Attributes& attributes = {}) {
  return {type,      {int8s({1, from.h, from.w, 2}), int32_list({to.h, to.w})}, {int8s({1, to.h, to.w, 2})}, {}, {},
          attributes};
}

inline std::vector<Case> images() {
  const Tensor image = int8s({1, 24, 24, 2}), bias = Tensor{DataType::int32, {2}}.quantized(0.005F).filled(9);
  const auto weights = [](std::int32_t count) {
    return Tensor{DataType::int8, {count, 7, 7, 2}}.quantized(0.01F).filled(3);
  };
  const Kernel by_4{.size = {7, 7}, .stride = {4, 4}, .padding = Padding::same};
  return {
      {resize(resize_bilinear, {3, 3}, {33, 33}, {.align_corners = true}), "Resize by 4 twice: 3x3 to 9x9 to 33x33."},
      {resize(resize_nearest_neighbor, {2, 3}, {64, 96}), "Resize by 8, then by 4: 2x3 to 16x24 to 64x96."},
      {resize(resize_bilinear, {2, 3}, {8, 12}, {.half_pixel_centers = true}),
       "MIRROR_PAD by 1 (SYMMETRIC), and make each 4x4 block of output pixels as 32 channels of a 3x3 CONV_2D, whose "
       "taps along each axis are (3,5,0), (1,7,0), (0,7,1) and (0,5,3), over 8. Then reshape to [2,3,4,8], transpose "
       "by [0,2,1,3] and reshape to [1,8,12,2]."},
      {resize(resize_nearest_neighbor, {4, 5}, {12, 25}),
       "Repeat the pixels instead: reshape to [4,1,5,2], TILE by [1,3,1,5] and reshape to [1,12,25,2]."},
      {resize(resize_bilinear, {9, 8}, {3, 4}), "Use a 1x1 MAX_POOL_2D with stride 3x2, which keeps the same pixels."},
      {resize(resize_bilinear, {8, 8}, {4, 4}, {.half_pixel_centers = true}),
       "Use a 2x2 AVERAGE_POOL_2D with stride 2x2, which takes the same means."},
      // The padding alone would do for each operator by itself, but Vela folds it back in and stops.
      {{conv_2d, {image, weights(2), bias}, {int8s({1, 6, 6, 2})}, by_4},
       "PAD the input by [[0,0],[1,2],[1,2],[0,0]], and use VALID padding and stride 2x2, then a 1x1 MAX_POOL_2D "
       "with stride 2x2."},
      {{depthwise_conv_2d, {image, weights(1), bias}, {int8s({1, 3, 3, 2})}, {.stride = {6, 6}}},
       "Use stride 3x3, then a 1x1 MAX_POOL_2D with stride 2x2."},
      {{depthwise_conv_2d, {image, weights(1), bias}, {int8s({1, 6, 6, 2})}, by_4},
       "PAD the input by [[0,0],[1,2],[1,2],[0,0]], and use VALID padding and stride 2x2, then a 1x1 MAX_POOL_2D "
       "with stride 2x2."},
      {{max_pool_2d, {image}, {int8s({1, 6, 6, 2})}, by_4}, "Use stride 1x1, then take x[:, 2::4, 2::4, :]."},
      {{conv_2d,
        {int8s({1, 1, 64, 2}), weights(2).with_shape({2, 1, 9, 2}).filled(3), bias},
        {int8s({1, 1, 16, 2})},
        {.stride = {1, 4}, .padding = Padding::same}},
       "PAD the input by [[0,0],[0,0],[2,3],[0,0]], and use VALID padding and stride 1x2, then a 1x1 MAX_POOL_2D with "
       "stride 1x2.",
       "For a 1-D Keras layer, leave out the height: the PAD is ZeroPadding1D((2, 3))."},
      {{max_pool_2d,
        {int8s({1, 1, 64, 2})},
        {int8s({1, 1, 16, 2})},
        {.size = {1, 7}, .stride = {1, 4}, .padding = Padding::same}},
       "Use stride 1x1, then take x[:, 0::1, 2::4, :].",
       "For a 1-D Keras layer, leave out the height."},
      {resize(resize_bilinear, {17, 17}, {33, 33}, {.half_pixel_centers = true}),
       "Resize with align_corners, and without half_pixel_centers. That samples at other points and changes the "
       "results, so retrain."},
      {{transpose_conv,
        {int32_list({1, 72, 72, 2}), weights(2), image},
        {int8s({1, 72, 72, 2})},
        {.stride = {3, 3}, .padding = Padding::same}},
       "Use a convolution of size 3x3 to 18 channels, with stride 1 and SAME padding, then reshape to [24,24,3,6], "
       "transpose by [0,2,1,3] and reshape to [1,72,72,2]. Rearrange the weights to match, or retrain."},
      {{transpose_conv,
        {int32_list({1, 1, 27, 2}), weights(2).with_shape({2, 1, 3, 2}).filled(3), int8s({1, 1, 9, 2})},
        {int8s({1, 1, 27, 2})},
        {.stride = {1, 3}}},
       "Use a convolution of size 1x1 to 6 channels, with stride 1 and SAME padding, then reshape to [1,1,27,2]. "
       "Rearrange the weights to match, or retrain."},
      {{depth_to_space, {int8s({1, 3, 5, 8})}, {int8s({1, 6, 10, 2})}, {}, {}, {.block_size = 2}},
       "Reshape to [3,5,2,4], transpose by [0,2,1,3] and reshape to [1,6,10,2]."},
      {{space_to_depth, {int8s({1, 6, 10, 2})}, {int8s({1, 3, 5, 8})}, {}, {}, {.block_size = 2}},
       "Reshape to [3,2,5,4], transpose by [0,2,1,3] and reshape to [1,3,5,8]."},
  };
}

inline std::vector<Case> tensors() {
  const Tensor x = int8s({1, 6, 5, 4}), indices{DataType::int32, {1, 5, 4}};
  const auto int16s = [](std::vector<std::int32_t> shape) {
    return int8s(std::move(shape)).with_type(DataType::int16);
  };
  return {
      {{arg_max, {x, int32_scalar(1)}, {indices}},
       "First transpose by [0,2,3,1], then take ARG_MAX over the last axis."},
      {{arg_min, {x, int32_scalar(-1)}, {indices.with_shape({1, 6, 5})}},
       "First multiply by -1, then take ARG_MAX over the last axis."},
      {{mean, {x, int32_list({3})}, {int8s({1, 6, 5})}},
       "Reshape to [1,30,4,1], take the MEAN over axis 2 and reshape to [1,6,5]."},
      {{mean, {int8s({1, 5000, 4}), int32_list({1})}, {int8s({1, 4})}},
       "Reshape to [1,50,100,4], take the MEAN over axes 1 and 2 and reshape to [1,4]."},
      {{mean, {x, int32_list({-1})}, {int8s({1, 6, 5, 1})}, {}, {}, {.keep_dims = true}},
       "Reshape to [1,30,4,1], take the MEAN over axis 2 and reshape to [1,6,5,1].",
       "If it is part of a "
       "LayerNormalization, put Reshape((30, 4)) before that layer and Reshape((6, 5, 4)) after."},
      {{mean, {int8s({1, 6, 5, 8, 1}), int32_list({1, 2, 4})}, {int8s({1, 8})}},
       "Reshape to [1,1,30,8], take the MEAN over axis 2 with keepdims, and reshape to [1,8]."},
      {{mean, {int8s({1, 6, 5, 2, 4}), int32_list({1, 2, 4})}, {int8s({1, 2})}},
       "Reshape to [1,30,2,4], take the MEAN over axis 1 and then axis 3 with keepdims, and reshape to [1,2]."},
      {{sum, {x, int32_list({1, 2})}, {int8s({1, 4})}}, "Reduce one axis at a time: 2, then 1."},
      {{gather, {x, int32_scalar(2)}, {int8s({1, 5, 4})}, {}, {}, {.axis = 1}},
       "The indices are constant, so slice instead: x[:, 2:3], reshaped to [1,5,4]."},
      {{gather, {x, int32_list({1, 2})}, {int8s({1, 6, 5, 2})}, {}, {}, {.axis = -1}},
       "The indices are constant, so slice instead: x[:, :, :, 1:3]."},
      {{batch_matmul, {int16s({2, 6, 4}), int8s({4, 3}).filled(1)}, {int16s({2, 6, 3})}},
       "The second matrix is constant, so make it the weights of a FULLY_CONNECTED, transposed.",
       "In Keras that is Dense(3, use_bias=False)."},
      {{maximum, {x.quantized(0.25F), x}, {x}}, "QUANTIZE the inputs to the output's scale, 0.5, and zero point, 0."},
      {{add_n, {x, x, x}, {x}}, "Add the 3 tensors in pairs, with + in place of add_n."},
      {{broadcast_to, {int8s({5, 1}), int32_list({1, 6, 5, 4})}, {x}},
       "Reshape to [1,1,5,1] and use TILE by [1,6,1,4]."},
      {{square, {x}, {x}}, "Write x * x, which becomes MUL."},
      {{div, {x, int8s({4}).filled(2)}, {x}}, "The divisor is constant, so multiply by its reciprocal."},
      {{gelu, {x}, {x}}, "Write x * sigmoid(1.702 * x), which is within 0.021 of GELU."},
  };
}

}  // namespace opgate::test::rewrite_cases
