#include <cstdint>
#include <utility>
#include <vector>

#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::micro_test {

using enum DataType;
using Op = OpType;

Tensor of(DataType type, std::vector<std::int32_t> shape = {1, 2, 2, 4}) { return {type, std::move(shape)}; }

Tensor scaled(DataType type, float scale, std::int64_t zero_point) { return of(type).quantized(scale, zero_point); }

Tensor of_rank(int rank, DataType type = float32) { return of(type, std::vector<std::int32_t>(rank, 1)); }

Operator unary(Op type, const Tensor& input, const Tensor& output) { return {type, {input}, {output}}; }

/// An operator that keeps its shape, from one type to another.
Operator between(Op type, DataType from, DataType to) {
  Operator op = unary(type, of(from), of(to));
  if ((ops::binary_arithmetic | ops::comparisons).contains(type)) op.inputs.push_back(of(from));
  if (type == Op::reverse_v2) op.inputs.push_back(int32_list({1}));
  if (type == Op::slice) op.inputs = {of(from), int32_list({0, 0, 0, 0}), int32_list({1, 2, 2, 4})};
  if (type == Op::embedding_lookup) op.inputs = {int32_list({0}), of(from)};
  if (type == Op::shape) op.outputs = {of(to, {4})};
  if (ops::pools.contains(type)) op.kernel.size = {1, 1};
  return op;
}

Operator on(Op type, DataType element) {
  return between(type, element, ops::comparisons.contains(type) ? boolean : element);
}

Operator conv(DataType data, DataType weights) {
  return {Op::conv_2d, {of(data), of(weights, {4, 1, 1, 4})}, {of(data)}};
}

Operator transposed(DataType data, DataType weights, DataType bias) {
  return {
      Op::transpose_conv, {int32_list({1, 2, 2, 4}), of(weights, {4, 1, 1, 4}), of(data), of(bias, {4})}, {of(data)}};
}

Operator product(DataType right) { return {Op::batch_matmul, {of(int16), of(right, {4, 4})}, {of(int16)}}; }

Operator strided(int rank = 2) {
  const auto all = [rank](int value) { return of(int32, {rank}).filled(value); };
  return {Op::strided_slice, {of_rank(rank), all(0), all(1), all(1)}, {of_rank(rank)}};
}

Operator joined(int count) { return {Op::concatenation, std::vector(count, of(float32, {1})), {of(float32, {count})}}; }

template <class Change>
Operator changed(Operator op, Change change) {
  change(op);
  return op;
}

const Boundaries element_types{[](Cases& add) {
  const Target micro = require_target("tflite-micro");
  struct Row {
    Op type;
    DataType taken, refused;
  };
  for (const auto& [type, taken, refused] :
       {Row{Op::exp, float32, int8}, Row{Op::hard_swish, int8, int16}, Row{Op::relu, int16, uint8},
        Row{Op::add, int32, int64}, Row{Op::maximum, int64, uint8}, Row{Op::concatenation, boolean, uint8},
        Row{Op::slice, boolean, int64}, Row{Op::div, int32, int16}, Row{Op::less, int64, int16},
        Row{Op::equal, boolean, int16}, Row{Op::reverse_v2, uint8, float16}, Row{Op::logical_not, boolean, int8},
        Row{Op::cast, uint32, int64}, Row{Op::dequantize, uint8, float16}, Row{Op::quantize, int32, int64}}) {
    add(micro, "micro.input-type", on(type, taken), on(type, refused));
  }
  add(micro, "micro.output-type", between(Op::cast, int32, int8), between(Op::cast, int32, int64));
  add(micro, "micro.output-type", between(Op::dequantize, int8, float32), between(Op::dequantize, int8, float16));
  add(micro, "micro.output-type", between(Op::shape, int8, int32), between(Op::shape, int8, int64));

  const auto convert = [&](Op type, DataType from, DataType taken, DataType refused) {
    add(micro, "micro.conversion", between(type, from, taken), between(type, from, refused));
  };
  convert(Op::quantize, float32, int16, uint8);
  convert(Op::quantize, int8, uint8, int64);
  convert(Op::quantize, uint8, int8, uint8);
  convert(Op::quantize, int16, int32, uint8);
  convert(Op::quantize, int32, int16, int32);
  convert(Op::softmax, float32, float32, int8);
  convert(Op::softmax, int8, int16, uint8);
  convert(Op::softmax, int16, int16, int8);
  convert(Op::embedding_lookup, int8, float32, int16);
  add(micro, "micro.one-type", on(Op::mul, int16), between(Op::mul, int16, int32));

  add(micro, "micro.weight-type", conv(float32, float32), conv(float32, int8));
  add(micro, "micro.weight-type", conv(int8, int4), conv(int8, uint8));
  add(micro, "micro.weight-type", conv(int16, int8), conv(int16, int16));
  add(micro, "micro.weight-type", product(int16), product(int8));
  add(micro, "micro.weight-type", transposed(int8, int8, int32), transposed(int8, int4, int32));

  const auto look_up = [](DataType indices) {
    return Operator{Op::embedding_lookup, {of(indices, {1}), of(int8)}, {of(int8)}};
  };
  const auto gather = [](DataType indices) { return Operator{Op::gather, {of(int8), of(indices, {1})}, {of(int8)}}; };
  add(micro, "micro.index-type", look_up(int32), look_up(int64));
  add(micro, "micro.index-type", gather(int32), gather(int64));
}};

const Boundaries scales{[](Cases& add) {
  const Target micro = require_target("tflite-micro");
  const auto rescaling = [&](const char* rule, Op type, DataType element) {
    const auto to = [&](float scale) {
      return changed(on(type, element), [&](Operator& op) {
        op.inputs[0] = scaled(element, 0.5F, 0);
        op.outputs[0] = scaled(element, scale, 0);
      });
    };
    add(micro, rule, to(0.5F), to(0.25F));
  };
  rescaling("micro.same-quantization", Op::max_pool_2d, int16);
  rescaling("micro.same-quantization", Op::concatenation, int8);
  rescaling("micro.relu6-rescale", Op::relu6, int8);

  const auto giving = [](Op type, const Tensor& output) { return unary(type, scaled(output.type, 0.5F, 0), output); };
  add(micro, "micro.int16-zero-point", giving(Op::abs, scaled(int16, 1, 0)), giving(Op::abs, scaled(int16, 1, 1)));
  add(micro, "micro.output-quantization", giving(Op::softmax, scaled(int8, 0x1p-8F, -128)),
      giving(Op::softmax, scaled(int8, 0x1p-8F, -127)));
  add(micro, "micro.output-quantization", giving(Op::tanh, scaled(int16, 0x1p-15F, 0)),
      giving(Op::tanh, scaled(int16, 0x1p-14F, 0)));
  add(micro, "micro.output-quantization", giving(Op::log_softmax, scaled(int8, 0x1p-4F, 127)),
      giving(Op::log_softmax, scaled(int8, 0x1p-5F, 127)));
  add(micro, "micro.quantized-int32", on(Op::add, int32),
      changed(on(Op::add, int32), [](Operator& op) { op.inputs[1] = scaled(int32, 1, 0); }));
  const auto table = [](std::int64_t zero_point) {
    return Operator{Op::embedding_lookup, {int32_list({0}), scaled(int8, 1, zero_point)}, {of(float32)}};
  };
  add(micro, "micro.table-zero-point", table(0), table(1));
}};

const Boundaries operands{[](Cases& add) {
  const Target micro = require_target("tflite-micro");
  const auto unless = [&](const char* rule, const Operator& op, auto change) {
    add(micro, rule, op, changed(op, change));
  };

  for (const std::size_t input : {1, 2, 3}) {
    unless("micro.constant", strided(), [input](Operator& op) { op.inputs[input] = of(int32, {2}); });
  }
  unless("micro.constant", {Op::fill, {int32_list({1, 2, 2, 4}), of(int8, {})}, {of(int8)}},
         [](Operator& op) { op.inputs[0] = of(int32, {4}); });
  unless("micro.plain-slice", strided(), [](Operator& op) { op.attributes.offset = true; });
  unless("micro.plain-slice", strided(), [](Operator& op) { op.attributes.ellipsis_mask = 1; });
  unless("micro.plain-slice", strided(1), [](Operator& op) { op.inputs[0] = op.outputs[0] = of_rank(2); });
  add(micro, "micro.rank", strided(4), strided(5));
  const auto padded = [](int rank) {
    return Operator{Op::pad, {of_rank(rank), of(int32, {rank, 2}).filled(0)}, {of_rank(rank)}};
  };
  add(micro, "micro.rank", padded(5), padded(6));
  const auto prelu = [](DataType type) {
    return Operator{Op::prelu, {of_rank(5, type), of_rank(1, type)}, {of_rank(5, type)}};
  };
  add(micro, "micro.float-rank", prelu(int8), prelu(float32));
  unless("micro.empty-output", on(Op::relu, int8), [](Operator& op) {
    op.inputs[0] = op.outputs[0] = of(int8, {2, 0});
  });
  unless("micro.stored-constant", conv(int8, int8), [](Operator& op) { op.inputs[1].traits.sparse = true; });

  add(micro, "micro.input-count", joined(10), joined(11));
  unless("micro.activation", joined(2), [](Operator& op) { op.activation = Activation::relu; });
  unless("micro.int32-activation", on(Op::add, int32), [](Operator& op) { op.activation = Activation::relu; });
  unless("micro.omitted-bias", {Op::depthwise_conv_2d, {of(int8), of(int8, {1, 1, 1, 4})}, {of(int8)}},
         [](Operator& op) { op.inputs.emplace_back(); });
  add(micro, "micro.int32-bias", transposed(int16, int8, int64), transposed(int16, int8, int32));

  Operator resize{Op::resize_bilinear, {of(int8), int32_list({2, 2})}, {of(int8)}};
  resize.attributes.align_corners = true;
  unless("micro.resize-flags", resize, [](Operator& op) { op.attributes.half_pixel_centers = true; });

  const auto batches = [](int border) {
    return Operator{Op::space_to_batch_nd,
                    {of(int8), int32_list({1, 1}), int32_list({border, 0, 0, 0}).with_shape({2, 2})},
                    {of(int8, {1, 2 + border, 2, 4})}};
  };
  add(micro, "micro.batch-padding", batches(0), batches(1));

  Operator lstm{Op::unidirectional_sequence_lstm, std::vector<Tensor>(24), {of(float32, {1, 1, 2})}};
  lstm.inputs[0] = lstm.outputs[0];
  for (const std::size_t weights : {1, 2, 3, 4, 5, 6, 7, 8}) lstm.inputs[weights] = of(float32, {2, 2});
  for (const std::size_t bias : {12, 13, 14, 15}) lstm.inputs[bias] = of(float32, {2});
  lstm.inputs[18] = lstm.inputs[19] = of(float32, {1, 2});
  unless("micro.lstm", lstm, [](Operator& op) { op.inputs[10] = of(float32, {2}); });

  Operator decode = on(Op::custom, int8);
  decode.custom_code = "TFLM_DECODE";
  unless("micro.custom", decode, [](Operator& op) { op.custom_code = "Mine"; });
}};

}  // namespace opgate::test::micro_test
