#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <opgate/compiler/compile.hpp>
#include <opgate/compiler/verify.hpp>
#include <opgate/frontend/load.hpp>

#include "compiler/harness.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test {

/// Builds int8 networks of images, layer by layer. The tensors are named t0, t1 and so on.
class Network {
 public:
  struct Image {
    TensorId id;
    Sizes shape;
  };

  Image input(int height, int width, int depth) {
    Image image = add({1, height, width, depth});
    inputs_.push_back(image.id);
    return image;
  }

  Image apply(const OpView& op, const std::vector<TensorId>& inputs, const Sizes& shape) {
    Image result = add(shape);
    builder_.add_node(op, {inputs, {result.id}});
    return result;
  }

  Image unary(OpType type, const Image& x) { return apply({.type = type}, {x.id}, x.shape); }
  Image on_cpu(const Image& x) { return apply({.type = OpType::custom, .custom_code = "VENDOR"}, {x.id}, x.shape); }
  Image sum(const Image& a, const Image& b) { return apply({.type = OpType::add}, {a.id, b.id}, a.shape); }

  /// A `depth` of 0 makes it depthwise.
  Image conv(const Image& x, int depth, int size = 1, int stride = 1, Padding padding = Padding::same) {
    const int channels = depth == 0 ? x.shape[3] : depth;
    const Tensor form{DataType::int8, {depth == 0 ? 1 : depth, size, size, x.shape[3]}};
    const float scale = 0.02F / std::sqrt(static_cast<float>(count_of(form.shape)) / static_cast<float>(channels));
    const TensorId weights =
        constant(form.quantized(scale).with_values(dice_.numbers(count_of(form.shape), {-90, 90})));
    const TensorId bias = constant(
        Tensor{DataType::int32, {channels}}.quantized(unit * scale).with_values(dice_.numbers(channels, {-999, 999})));
    const auto side = [&](int inputs) { return (inputs - (padding == Padding::same ? 1 : size)) / stride + 1; };
    OpView op{.type = depth == 0 ? OpType::depthwise_conv_2d : OpType::conv_2d,
              .kernel = {.stride = {stride, stride}, .padding = padding}};
    op.attributes.depth_multiplier = 1;
    return apply(op, {x.id, weights, bias}, {1, side(x.shape[1]), side(x.shape[2]), channels});
  }

  Image pad(const Image& x) {
    const TensorId border = constant(Tensor{DataType::int32, {4, 2}}.with_values({0, 0, 1, 1, 1, 1, 0, 0}));
    return apply({.type = OpType::pad}, {x.id, border}, {1, x.shape[1] + 2, x.shape[2] + 2, x.shape[3]});
  }

  Image channels(const Image& x, int first, int count) {
    const Sizes shape{1, x.shape[1], x.shape[2], count};
    return apply({.type = OpType::slice},
                 {x.id, constant(int32_list({0, 0, 0, first})), constant(int32_list({shape.begin(), shape.end()}))},
                 shape);
  }

  Image join(const Image& a, const Image& b) {
    OpView op{.type = OpType::concatenation};
    op.attributes.axis = 3;
    return apply(op, {a.id, b.id}, {1, a.shape[1], a.shape[2], a.shape[3] + b.shape[3]});
  }

  GraphBuilder& builder() { return builder_; }

  Bytes finish(const Image& output) {
    builder_.set_inputs(inputs_);
    builder_.set_outputs({output.id});
    return write_tflite(std::move(builder_).finish());
  }

 private:
  static constexpr float unit = 0.05F;

  TensorId constant(const Tensor& tensor) { return builder_.add_tensor(tensor); }

  Image add(const Sizes& shape) {
    return {builder_.add_tensor(Tensor{DataType::int8, shape}.quantized(unit, -3), "t" + std::to_string(named_++)),
            shape};
  }

  GraphBuilder builder_;
  Dice dice_{1};
  std::vector<TensorId> inputs_;
  int named_ = 0;
};

/// Inverted residual blocks, whose widest tensor has 24 x 24 x 48 = 27,648 bytes.
inline Bytes bottlenecks() {
  Network net;
  const Network::Image stem = net.conv(net.input(48, 48, 3), 8, 3, 2);
  const Network::Image block = net.sum(stem, net.conv(net.conv(net.conv(stem, 48), 0, 3), 8));
  const Network::Image small =
      net.conv(net.pad(net.unary(OpType::hard_swish, net.conv(block, 32))), 0, 3, 2, Padding::valid);
  return net.finish(net.conv(net.conv(small, 16, 3, 2), 200, 3));
}

inline bool is_exact(const Bytes& source, const Compilation& compiled) {
  Verifier verifier{load_model(source), load_compiled_model(compiled.file), {.tolerance = 0}};
  verifier.compare_generated(1);
  return verifier.result().outcome == Verification::Outcome::agree;
}

}  // namespace opgate::test
