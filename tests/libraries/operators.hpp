#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <numeric>
#include <random>
#include <utility>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/rules/acl/arithmetic.hpp>
#include <opgate/rules/common/custom_codes.hpp>
#include <opgate/shape/detail/lstm_operands.hpp>
#include <opgate/shape/infer.hpp>

namespace opgate::test::libraries {

/// Draws operators whose shapes make sense. Their types, quantisation, layouts, ranks and options vary, and are mostly
/// such as belong together, so that both verdicts are common.
class Operators {
 public:
  /// `pools_3d` lets a CUSTOM operator be one of Arm NN's pools.
  Operators(std::uint32_t seed, bool pools_3d) : random_(seed), pools_3d_(pools_3d) {}

  Operator draw(OpType type) {
    usual_ = any_element();
    layout_ = Layout::nhwc;
    op_ = {type};
    op_.attributes.axis = -1;
    add_inputs();
    if (op_.outputs.empty()) add_outputs(1);
    constexpr OpSet fusing =
        ops::weighted | ops::pools |
        OpSet{Op::conv_3d, Op::add, Op::sub, Op::mul, Op::div, Op::concatenation, Op::l2_normalization};
    if (fusing.contains(type) && one_in(3)) op_.activation = static_cast<Activation>(between(1, 4));
    return op_;
  }

 private:
  using Op = OpType;
  using Sizes = std::vector<std::int32_t>;
  using List = std::vector<std::int64_t>;
  enum class Scales : std::uint8_t { none, one, symmetric, per_channel };
  struct Element {
    DataType type = DataType::float32;
    Scales scales = Scales::none;
  };

  // The standard distributions differ between libraries, and the counts in the docs should not. For the same reason
  // no two arguments of a function draw numbers, unless they are in braces.
  std::int32_t between(std::int32_t low, std::int32_t high) {
    return low + static_cast<std::int32_t>(random_() % static_cast<std::uint32_t>(high - low + 1));
  }
  bool one_in(std::int32_t times) { return between(1, times) == 1; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[between(0, static_cast<std::int32_t>(choices.size()) - 1)];
  }

  // Types

  Element any_element() {
    using enum DataType;
    if (one_in(2)) return pick<Element>({{float32}, {int8, Scales::one}, {uint8, Scales::one}});
    if (!one_in(3)) return pick<Element>({{float16}, {int16, Scales::one}, {int32}, {boolean}});
    return pick<Element>({{bfloat16},
                          {int64},
                          {uint8},
                          {int8},
                          {int16},
                          {uint16},
                          {uint32},
                          {float64},
                          {int8, Scales::symmetric},
                          {int8, Scales::per_channel}});
  }
  Element mostly(Element element) { return one_in(12) ? any_element() : element; }

  Tensor tensor(Element element, Sizes shape, int channel_axis = 0) {
    Tensor made = Tensor{element.type, std::move(shape)}.with_layout(layout_);
    made.traits.symmetric = element.scales == Scales::symmetric;
    if (element.scales == Scales::none) return made;
    if (element.scales == Scales::per_channel && !made.shape.empty()) {
      const auto count = static_cast<std::size_t>(made.shape[static_cast<std::size_t>(channel_axis)]);
      return made.per_axis(std::vector(count, 0.25F), List(count), channel_axis);
    }
    if (!one_in(8)) return made.quantized(0.5F);
    const float scale = pick({0.003F, 0.1F, 2.0F});
    return made.quantized(scale, element.type == DataType::int16 || made.traits.symmetric ? 0 : between(0, 100));
  }

  /// An input that is data, now and then a constant.
  Tensor data(Sizes shape) {
    const Tensor made = tensor(mostly(usual_), std::move(shape));
    return one_in(8) ? made.constant_somehow() : made;
  }
  Tensor mostly_constant(const Tensor& made) { return one_in(12) ? made : made.constant_somehow(); }

  Element result() {
    if (ops::comparisons.contains(op_.type)) return mostly({DataType::boolean});
    if (OpSet{Op::arg_max, Op::arg_min, Op::rank, Op::shape}.contains(op_.type)) return mostly({DataType::int32});
    if (op_.type == Op::dequantize) return mostly({DataType::float32});
    return op_.type == Op::quantize || op_.type == Op::cast ? any_element() : mostly(usual_);
  }

  void add_outputs(std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) {
      const Dims dims = infer_shape(op_.view(), i).dims;
      add_output({dims.shape().stored().begin(), dims.shape().stored().end()});
    }
  }

  void add_output(Sizes shape) {
    Tensor output = tensor(result(), std::move(shape));
    const auto fixed = detail::acl::fixed_output(op_.type, detail::acl::element(output.view()));
    op_.outputs.push_back(fixed && !one_in(4) ? output.quantized(fixed->scale(), fixed->offset) : output);
  }

  // Shapes

  Sizes shape_of_rank(std::int32_t rank) {
    Sizes sizes;
    for (std::int32_t axis = 0; axis < rank; ++axis) sizes.push_back(axis == 0 && one_in(2) ? 1 : between(1, 5));
    return sizes;
  }
  Sizes any_shape() { return shape_of_rank(one_in(6) ? between(5, 6) : between(1, 4)); }

  Sizes image(std::int32_t batch, std::int32_t height, std::int32_t width, std::int32_t channels) const {
    return layout_ == Layout::nhwc ? Sizes{batch, height, width, channels} : Sizes{batch, channels, height, width};
  }
  /// Each size but the channels is a multiple of `block`.
  Sizes any_image(std::int32_t channels, std::int32_t block = 1) {
    if (one_in(4)) layout_ = Layout::nchw;
    const Sizes sizes{between(1, 2), between(1, 12), between(1, 12)};
    return image(sizes[0] * block * block, sizes[1] * block, sizes[2] * block, channels);
  }

  Sizes broadcast_partner(const Sizes& shape) {
    if (one_in(2)) return shape;
    Sizes sizes{shape.begin() + between(0, static_cast<std::int32_t>(shape.size())), shape.end()};
    for (std::int32_t& size : sizes) size = one_in(3) ? 1 : size;
    return sizes;
  }

  /// Counted from either end.
  std::int32_t any_axis(std::size_t rank) {
    return between(-static_cast<std::int32_t>(rank), static_cast<std::int32_t>(rank) - 1);
  }
  static std::int32_t& along(Sizes& shape, std::int32_t axis) {
    return *((axis < 0 ? shape.end() : shape.begin()) + axis);
  }

  List shuffled_axes(std::size_t rank) {
    List axes(rank);
    std::iota(axes.begin(), axes.end(), 0);
    for (std::size_t i = 1; i < rank; ++i)
      std::swap(axes[i], axes[static_cast<std::size_t>(between(0, static_cast<std::int32_t>(i)))]);
    return axes;
  }
  Tensor some_axes(std::size_t rank) {
    List axes = shuffled_axes(rank);
    axes.resize(one_in(2) ? 1 : static_cast<std::size_t>(between(1, static_cast<std::int32_t>(rank))));
    return int32_list(axes);
  }

  /// Half of the entries are `usual`.
  Tensor numbers(std::size_t count, std::int32_t usual, std::int32_t most) {
    List values;
    for (std::size_t i = 0; i < count; ++i) values.push_back(one_in(2) ? usual : between(usual, most));
    return int32_list(values);
  }

  // Operators

  void add_inputs() {
    const Op type = op_.type;
    if (ops::convolutions.contains(type)) return add_convolution();
    if (ops::pools.contains(type) || ops::resizes.contains(type) || type == Op::instance_normalization)
      return add_image();
    if (detail::shapes::groups::broadcasters.contains(type)) {
      if (type == Op::logical_and || type == Op::logical_or) usual_ = mostly({DataType::boolean});
      const Sizes shape = any_shape();
      op_.inputs = {data(shape), data(broadcast_partner(shape))};
      if (one_in(3)) std::swap(op_.inputs[0], op_.inputs[1]);
      return;
    }
    switch (type) {
      case Op::fully_connected: return add_fully_connected();
      case Op::conv_3d: return add_volume_convolution();
      case Op::batch_matmul: return add_product();
      case Op::rnn: return add_rnn();
      case Op::lstm:
      case Op::unidirectional_sequence_lstm: return add_lstm();
      case Op::custom: return add_custom();
      case Op::concatenation:
      case Op::pack: return add_join();
      case Op::split:
      case Op::split_v:
      case Op::unpack: return add_split();
      case Op::slice:
      case Op::strided_slice: return add_slice();
      case Op::select:
      case Op::select_v2: return add_select();
      case Op::space_to_depth:
      case Op::depth_to_space:
      case Op::space_to_batch_nd:
      case Op::batch_to_space_nd: return add_blocks();
      case Op::gather:
      case Op::gather_nd: return add_gather();
      case Op::fill: op_.inputs = {numbers(any_shape().size(), 1, 4), Tensor{usual_.type}.filled(0)}; return;
      case Op::range:
        usual_.scales = Scales::none;
        op_.inputs.assign(3, Tensor{usual_.type}.filled(1));
        return add_output({between(1, 100)});
      default: return add_parameters();
    }
  }

  void add_parameters() {
    const Sizes shape = op_.type == Op::channel_shuffle && !one_in(4) ? Sizes{2, 6, 4, 8} : any_shape();
    const std::size_t rank = shape.size();
    if (op_.type == Op::logical_not) usual_ = mostly({DataType::boolean});
    std::vector<Tensor>& inputs = op_.inputs = {data(shape)};
    if (ops::reductions.contains(op_.type)) {
      op_.attributes.keep_dims = one_in(2);
      inputs.push_back(some_axes(rank));
    }
    if (ops::pads.contains(op_.type)) {
      op_.attributes.reflect = one_in(2);
      inputs.push_back(numbers(2 * rank, 0, 1).with_shape({static_cast<std::int32_t>(rank), 2}));
    }
    switch (op_.type) {
      case Op::arg_max:
      case Op::arg_min: inputs.push_back(int32_scalar(any_axis(rank))); break;
      case Op::expand_dims: inputs.push_back(int32_scalar(any_axis(rank + 1))); break;
      case Op::reshape: inputs.push_back(int32_list(one_in(2) ? List{-1} : List{shape[0], 1, -1})); break;
      case Op::transpose: inputs.push_back(int32_list(shuffled_axes(rank))); break;
      case Op::reverse_v2: inputs.push_back(some_axes(rank)); break;
      case Op::tile: inputs.push_back(numbers(rank, 1, 3)); break;
      case Op::channel_shuffle: op_.attributes = {.axis = any_axis(rank), .count = between(1, 4)}; break;
      default: break;
    }
  }

  void add_window() {
    op_.kernel = {.size = {between(1, 5), between(1, 5)}, .stride = {between(1, 3), between(1, 3)}};
    if (one_in(2)) op_.kernel = {.size = {op_.kernel.size.h, op_.kernel.size.h}};
    op_.kernel.padding = pick({Padding::same, Padding::same, Padding::valid, Padding::given});
    if (op_.kernel.padding == Padding::given)
      op_.kernel.border = {between(0, 2), between(0, 2), between(0, 2), between(0, 2)};
  }

  void add_image() {
    op_.inputs = {data(any_image(between(1, 8)))};
    if (ops::pools.contains(op_.type)) add_window();
    if (!ops::resizes.contains(op_.type)) return;
    op_.inputs.push_back(int32_list({between(1, 20), between(1, 20)}));
    op_.attributes.align_corners = one_in(3);
    op_.attributes.half_pixel_centers = one_in(3);
  }

  void add_weights(Sizes shape, int channel_axis) {
    const std::int32_t filters = shape[static_cast<std::size_t>(channel_axis)];
    const bool quantized = usual_.scales != Scales::none;
    const Element weights = quantized && one_in(3) ? Element{DataType::int8, Scales::per_channel} : usual_;
    op_.inputs.push_back(mostly_constant(tensor(mostly(weights), std::move(shape), channel_axis)));
    if (one_in(4)) return;
    op_.inputs.push_back(mostly_constant(tensor(mostly(quantized ? Element{DataType::int32} : usual_), {filters})));
  }

  void add_convolution() {
    const std::int32_t channels = pick({1, 3, 8, 16, 32});
    op_.inputs = {data(any_image(channels))};
    add_window();
    const auto [h, w] = op_.kernel.size;
    if (op_.type != Op::transpose_conv && one_in(4)) op_.kernel.dilation = {between(1, 3), between(1, 3)};
    if (op_.type == Op::depthwise_conv_2d) {
      op_.attributes.depth_multiplier = pick({1, 1, 2, 3});
      return add_weights(image(1, h, w, channels * op_.attributes.depth_multiplier), layout_ == Layout::nhwc ? 3 : 1);
    }
    const bool grouped = op_.type == Op::conv_2d && channels >= 8 && one_in(10);
    add_weights(image(2 * between(1, 8), h, w, grouped ? channels / 2 : channels), 0);
    if (op_.type != Op::transpose_conv) return;
    std::swap(op_.inputs[0], op_.inputs[1]);
    op_.inputs.insert(op_.inputs.begin(), Tensor{});
  }

  void add_volume_convolution() {
    const std::int32_t channels = between(1, 4);
    const std::int32_t filters = between(1, 4);
    const std::int32_t dilation = one_in(5) ? 2 : 1;
    op_.kernel.dilation = {dilation, dilation};
    op_.inputs = {data({between(1, 2), 4, 6, 6, channels})};
    add_weights({2, 2, 2, channels, filters}, 4);
    add_output({op_.inputs[0].shape[0], 3, 6 - dilation, 6 - dilation, filters});
  }

  void add_fully_connected() {
    const Sizes shape = shape_of_rank(between(1, 4));
    op_.inputs = {data(shape)};
    op_.attributes.keep_dims = one_in(3);
    const bool flattens = !op_.attributes.keep_dims && one_in(2);
    const std::int64_t depth = flattens ? Shape{shape}.elements() / shape[0] : shape.back();
    add_weights({between(1, 6), static_cast<std::int32_t>(depth)}, 0);
  }

  void add_product() {
    Sizes a = shape_of_rank(between(0, 3));
    Sizes b = broadcast_partner(a);
    const Sizes sides{between(1, 5), between(1, 5), between(1, 5)};
    op_.attributes = {.adj_x = one_in(3), .adj_y = one_in(3)};
    a.insert(a.end(), {sides[op_.attributes.adj_x ? 1 : 0], sides[op_.attributes.adj_x ? 0 : 1]});
    b.insert(b.end(), {sides[op_.attributes.adj_y ? 2 : 1], sides[op_.attributes.adj_y ? 1 : 2]});
    op_.inputs = {data(a), data(b)};
  }

  void add_rnn() {
    const std::int32_t batch = between(1, 3);
    op_.inputs = {data({batch, 3}), data({4, 3}), data({4, 4}), data({4}), data({batch, 4})};
    add_output({batch, 4});
  }

  Element lstm_element(detail::LstmPart part, bool hybrid, bool symmetric) const {
    using enum detail::LstmPart;
    if (part == weights && (hybrid || usual_.type == DataType::int8))
      return {DataType::int8, symmetric ? Scales::symmetric : Scales::one};
    if (usual_.type != DataType::int8 || part == input || part == weights || part == output_state) return usual_;
    return part == bias || part == projection_bias ? Element{DataType::int32} : Element{DataType::int16, Scales::one};
  }

  void add_lstm() {
    usual_ = mostly(pick<Element>({{DataType::float32}, {DataType::int8, Scales::one}}));
    const std::int32_t batch = between(1, 3);
    const std::array has{!one_in(3), one_in(4), one_in(4), one_in(4), one_in(2), one_in(8), one_in(3)};
    const auto [input_gate, peepholes, projection, normalization, projection_bias, hybrid, symmetric] = has;
    const std::int32_t units = 4;
    const std::int32_t results = projection ? 2 : units;
    const bool sequence = op_.type != Op::lstm;
    std::vector<Sizes> shapes(24, {units});
    std::fill_n(shapes.begin() + 1, 4, Sizes{units, 3});
    std::fill_n(shapes.begin() + 5, 4, Sizes{units, results});
    op_.attributes.time_major = sequence && one_in(2);
    shapes[0] = {batch, 3};
    if (sequence) shapes[0].insert(shapes[0].begin() + (op_.attributes.time_major ? 0 : 1), between(2, 5));
    std::ranges::copy(std::vector<Sizes>{{results, units}, {results}, {batch, results}, {batch, units}},
                      shapes.begin() + 16);

    const auto odd_one = static_cast<std::size_t>(between(0, 150));
    for (std::size_t i = 0; i < shapes.size(); ++i) {
      using enum detail::LstmPart;
      const detail::LstmPart part = detail::lstm_part(i);
      const Tensor made = tensor(i == odd_one ? any_element() : lstm_element(part, hybrid, symmetric), shapes[i]);
      op_.inputs.push_back(part == input || part == output_state || part == cell_state ? made
                                                                                       : made.constant_somehow());
    }
    Tensor& cell = op_.inputs[detail::lstm_cell_state];
    if (!cell.scales.empty()) cell = cell.quantized(1.0F / static_cast<float>(1 << between(8, 12)));
    const auto omit_unless = [this](bool wanted, std::initializer_list<std::size_t> positions) {
      for (const std::size_t i : positions) op_.inputs[i] = wanted ? op_.inputs[i] : Tensor{};
    };
    omit_unless(input_gate, {1, 5, 9, 12, 20});
    omit_unless(peepholes, {9, 10, 11});
    omit_unless(projection, {16, 17});
    omit_unless(projection_bias, {17});
    omit_unless(normalization, {20, 21, 22, 23});
    shapes[0].back() = results;
    add_output(shapes[0]);
  }

  void add_custom() {
    if (pools_3d_ && one_in(3)) {
      op_.custom_code = pick({"AveragePool3D", "MaxPool3D"});
      op_.inputs = {data(shape_of_rank(5))};
      return add_output(op_.inputs[0].shape);
    }
    op_.custom_code = rules::detection_post_process;
    const std::int32_t batch = one_in(8) ? 2 : 1;
    op_.inputs = {data({batch, 6, one_in(8) ? 6 : 4}), data({batch, 6, 3}), data({6, 4}).constant_somehow()};
    for (const Sizes& shape : {Sizes{1, 3, 4}, {1, 3}, {1, 3}, {1}}) op_.outputs.push_back({DataType::float32, shape});
  }

  void add_join() {
    Sizes shape = op_.type == Op::pack && one_in(8) ? Sizes{} : any_shape();
    op_.attributes.axis = any_axis(shape.size() + (op_.type == Op::pack ? 1 : 0));
    op_.attributes.count = pick({1, 2, 2, 2, 3, 3});
    for (std::int32_t i = 0; i < op_.attributes.count; ++i) {
      if (op_.type != Op::pack) along(shape, op_.attributes.axis) = between(1, 3);
      op_.inputs.push_back(data(shape));
    }
  }

  void add_split() {
    Sizes shape = any_shape();
    const std::int32_t axis = op_.attributes.axis = any_axis(shape.size());
    const std::int32_t count = op_.attributes.count = pick({1, 2, 2, 2, 3, 3});
    const std::int32_t size = op_.type == Op::unpack ? 1 : between(1, 3);
    List sizes(static_cast<std::size_t>(count), size);
    sizes.back() += op_.type == Op::split_v ? 1 : 0;
    along(shape, axis) = std::accumulate(sizes.begin(), sizes.end(), 0, [](std::int32_t sum, std::int64_t part) {
      return sum + static_cast<std::int32_t>(part);
    });
    op_.inputs = {data(shape)};
    if (op_.type == Op::split) op_.inputs.insert(op_.inputs.begin(), int32_scalar(axis));
    if (op_.type == Op::split_v) op_.inputs.insert(op_.inputs.end(), {int32_list(sizes), int32_scalar(axis)});
    add_outputs(sizes.size());
  }

  void add_slice() {
    const Sizes shape = any_shape();
    List begin, end, strides;
    for (const std::int32_t size : shape) {
      const auto bit = 1 << begin.size();
      const std::int32_t first = between(0, size - 1);
      const std::int32_t length = between(1, size - first);
      const bool shrinks = op_.type != Op::slice && one_in(6);
      strides.push_back(shrinks ? 1 : pick({1, 1, 1, 2, -1}));
      if (op_.type == Op::slice) {
        begin.push_back(first);
        end.push_back(one_in(4) ? -1 : length);
        continue;
      }
      begin.push_back(strides.back() > 0 ? first : first + length - 1);
      end.push_back(strides.back() > 0 ? first + (shrinks ? 1 : length) : first - 1 - size);
      op_.attributes.shrink_axis_mask |= shrinks ? bit : 0;
      op_.attributes.begin_mask |= !shrinks && one_in(4) ? bit : 0;
      op_.attributes.end_mask |= !shrinks && one_in(4) ? bit : 0;
    }
    op_.inputs = {data(shape), int32_list(begin), int32_list(end)};
    if (op_.type != Op::slice) op_.inputs.push_back(int32_list(strides));
  }

  void add_select() {
    const Sizes shape = any_shape();
    const bool broadcasts = op_.type == Op::select_v2 && one_in(3);
    const Sizes by_row = op_.type == Op::select && one_in(3) ? Sizes{shape[0]} : shape;
    const Sizes condition = broadcasts ? broadcast_partner(shape) : by_row;
    op_.inputs = {tensor(mostly({DataType::boolean}), condition), data(shape),
                  data(broadcasts ? broadcast_partner(shape) : shape)};
  }

  void add_blocks() {
    const std::int32_t block = op_.attributes.block_size = pick({1, 2, 2, 3});
    if (op_.type == Op::space_to_depth || op_.type == Op::depth_to_space) {
      op_.inputs = {data(any_image(block * block * between(1, 2), block))};
      return;
    }
    const bool sequence = one_in(4);
    const Sizes shape = sequence ? Sizes{block * 2, block * 4, 3} : any_image(between(1, 3), block);
    const std::size_t count = sequence ? 1 : 2;
    const std::int32_t margin = op_.type == Op::space_to_batch_nd ? block : block / 2;
    op_.inputs = {data(shape), int32_list(List(count, block)),
                  int32_list(List(2 * count, one_in(2) ? 0 : margin)).with_shape({sequence ? 1 : 2, 2})};
  }

  void add_gather() {
    const Sizes shape = any_shape();
    Sizes indices = shape_of_rank(between(0, 2));
    op_.attributes.axis = any_axis(shape.size());
    const std::int32_t depth = between(1, static_cast<std::int32_t>(shape.size()));
    Sizes gathered = indices;
    gathered.insert(gathered.end(), shape.begin() + depth, shape.end());
    if (op_.type == Op::gather_nd) indices.push_back(depth);
    op_.inputs = {data(shape), Tensor{one_in(6) ? DataType::int64 : DataType::int32, indices}};
    if (op_.type == Op::gather_nd) add_output(gathered);
  }

  std::mt19937 random_;
  bool pools_3d_;
  Operator op_;
  Element usual_;
  Layout layout_ = Layout::nhwc;
};

}  // namespace opgate::test::libraries
