#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include <opgate/report/wording.hpp>

#include "rules/library_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::armnn_cpuref_test {

using enum DataType;
using library_operators::detection_of;
using library_operators::lstm_of;
using Op = OpType;

Target cpuref() { return require_target("armnn-cpuref"); }

Tensor of(DataType type, std::vector<std::int32_t> shape = {1, 2, 2, 4}) { return {type, std::move(shape)}; }

Tensor symmetric(Tensor tensor) {
  tensor.traits.symmetric = true;
  return tensor;
}

/// An operator that keeps its shape, from one type to another.
Operator between(Op type, DataType from, DataType to) {
  Operator op{type, {of(from)}, {of(to)}};
  const OpSet binary =
      ops::binary_arithmetic | ops::comparisons | OpSet{Op::logical_and, Op::logical_or, Op::floor_div};
  if (binary.contains(type)) op.inputs.push_back(of(from));
  if (ops::reductions.contains(type) || type == Op::arg_max) op.inputs.push_back(int32_list({0}));
  if (ops::resizes.contains(type)) op.inputs.push_back(int32_list({2, 2}));
  switch (type) {
    case Op::reshape: op.inputs.push_back(int32_list({1, 2, 2, 4})); break;
    case Op::transpose: op.inputs.push_back(int32_list({0, 2, 1, 3})); break;
    case Op::reverse_v2: op.inputs.push_back(int32_list({1})); break;
    case Op::tile: op.inputs.push_back(int32_list({1, 1, 1, 1})); break;
    case Op::slice: op.inputs = {of(from), int32_list({0, 0, 0, 0}), int32_list({1, 2, 2, 4})}; break;
    case Op::batch_matmul: op.inputs.push_back(of(from, {4, 4})); break;
    case Op::gather_nd: op.inputs.push_back(of(int32, {1, 1})); break;
    case Op::fill: op.inputs = {of(from, {4}).with_values({1, 2, 2, 4}), of(to, {}).filled(0)}; break;
    case Op::pack: op.inputs = {of(from, {2, 2, 4})}; break;
    case Op::unpack: op.outputs = {of(to, {2, 2, 4})}; break;
    case Op::rank: op.outputs = {of(to, {})}; break;
    case Op::shape: op.outputs = {of(to, {4})}; break;
    case Op::constant: op.inputs = {}; break;
    default: break;
  }
  op.attributes.count = 1;
  op.attributes.keep_dims = true;
  if (type == Op::arg_max) op.outputs = {of(to, {2, 2, 4})};
  return op;
}

Operator on(Op type, DataType element) { return between(type, element, element); }

Operator conv(DataType data, DataType weights, DataType bias) {
  return {Op::conv_2d, {of(data), of(weights, {4, 1, 1, 4}), of(bias, {4})}, {of(data)}};
}

Operator dense(const Tensor& weights, const Tensor& bias) {
  return {Op::fully_connected, {of(int8, {1, 4}), weights, bias}, {of(int8, {1, 2})}};
}

const Boundaries input_types{[](Cases& add) {
  const auto limit = [&add](Op type, DataType taken, DataType refused) {
    add(cpuref(), "armnn.input-type", on(type, taken), on(type, refused));
  };
  limit(Op::relu, int16, int32);
  limit(Op::pow, int32, int64);
  limit(Op::equal, boolean, int64);
  limit(Op::logical_not, boolean, uint8);
  limit(Op::cast, int64, boolean);
  limit(Op::floor, float16, int8);
  limit(Op::transpose, bfloat16, int32);
  limit(Op::dequantize, float16, float32);
  limit(Op::slice, float32, float16);
  limit(Op::reshape, boolean, int64);
  limit(Op::reverse_v2, int32, boolean);
  limit(Op::fill, int32, int64);
}};

const Boundaries output_types{[](Cases& add) {
  const auto limit = [&add](Op type, DataType from, DataType taken, DataType refused) {
    add(cpuref(), "armnn.output-type", between(type, from, taken), between(type, from, refused));
  };
  limit(Op::constant, none, int32, boolean);
  limit(Op::less, float32, boolean, uint8);
  limit(Op::arg_max, float32, int64, int16);
  limit(Op::dequantize, int8, float16, bfloat16);
  limit(Op::local_response_normalization, float32, int16, int32);
  limit(Op::quantize, float32, int16, int32);
  limit(Op::cast, float32, int64, boolean);
  limit(Op::fill, int32, int32, int8);
  limit(Op::rank, float32, int32, int64);
}};

const Boundaries agreement{[](Cases& add) {
  const Tensor bytes = of(int8).quantized(1);
  const Tensor per_axis = bytes.per_axis({1, 1}, {0, 0}, 1);
  const Op lrn = Op::local_response_normalization;
  add(cpuref(), "armnn.symmetric-input", {Op::relu, {bytes}, {bytes}}, {Op::relu, {per_axis}, {per_axis}});
  add(cpuref(), "armnn.symmetric-output", {lrn, {bytes}, {bytes}}, {lrn, {bytes}, {symmetric(bytes)}});
  add(cpuref(), "armnn.mixed-inputs", {Op::add, {bytes, bytes}, {bytes}},
      {Op::add, {bytes, symmetric(bytes)}, {bytes}});
  add(cpuref(), "armnn.type-change", on(Op::softmax, int8), between(Op::softmax, int8, int16));
  add(cpuref(), "armnn.per-axis-input", {Op::dequantize, {symmetric(bytes)}, {of(float32)}},
      {Op::dequantize, {per_axis}, {of(float32)}});
  add(cpuref(), "armnn.index-type", {Op::gather, {bytes, of(int32, {1})}, {bytes}},
      {Op::gather, {bytes, of(int64, {1})}, {bytes}});
}};

const Boundaries weights{[](Cases& add) {
  const Tensor matrix = of(int8, {2, 4});
  add(cpuref(), "armnn.conv-weights", conv(uint8, int8, int32), conv(int16, int8, int32));
  add(cpuref(), "armnn.conv-bias", conv(int16, int16, int32), conv(int16, int16, int64));
  add(cpuref(), "armnn.fc-weights", dense(matrix, {}), dense(matrix.per_axis({1, 1}, {0, 0}), {}));
  add(cpuref(), "armnn.fc-bias", dense(matrix, of(int32, {2})), dense(matrix, of(float32, {2})));
  add(cpuref(), "armnn.fc-bias", dense(matrix, of(int32, {2})), dense(matrix, of(int32, {1, 2})));
}};

const Boundaries layers{[](Cases& add) {
  const Tensor five = of(float32, {2, 2, 2, 2, 2});
  const Tensor six = of(float32, {2, 2, 2, 2, 2, 2});
  add(cpuref(), "armnn.rank", {Op::relu, {five}, {five}}, {Op::relu, {six}, {six}});

  const auto fusing = [](DataType type, Activation activation) {
    return on(Op::add, type).with([activation](Operator& op) { op.activation = activation; });
  };
  add(cpuref(), "armnn.fused-activation", fusing(int32, Activation::none), fusing(int32, Activation::relu));
  add(cpuref(), "armnn.fused-activation", fusing(int16, Activation::tanh), fusing(int16, Activation::sign_bit));

  const auto against_constant = [](DataType type) {
    return Operator{Op::equal, {of(type), of(type).filled(1)}, {of(boolean)}};
  };
  add(cpuref(), "armnn.constant-type", against_constant(int32), against_constant(boolean));
  add(cpuref(), "armnn.constant-parameter", on(Op::transpose, float32),
      {Op::transpose, {of(float32), of(int32, {4})}, {of(float32)}});
}};

Target cpuacc() { return require_target("armnn-cpuacc"); }

Operator with_input(Operator op, std::size_t index, const Tensor& tensor) {
  op.inputs[index] = tensor;
  return op;
}

Operator pool3d(DataType type) {
  return {.type = Op::custom,
          .inputs = {of(type, {1, 2, 2, 2, 4})},
          .outputs = {of(type, {1, 1, 1, 1, 4})},
          .custom_code = "MaxPool3D"};
}

const Boundaries networks{[](Cases& add) {
  const Operator step = lstm_of(Op::lstm, float32);
  const Operator bytes = lstm_of(Op::lstm, int8);
  const Operator sequence = lstm_of(Op::unidirectional_sequence_lstm, int8);
  add(cpuref(), "armnn.lstm-weights", step, with_input(step, 2, of(float32, {2, 2})));
  add(cpuref(), "armnn.lstm-step-types", with_input(bytes, 2, symmetric(bytes.inputs[2])), bytes);
  add(cpuacc(), "armnn.lstm-step-types", step, with_input(step, 2, bytes.inputs[2]));
  add(cpuref(), "armnn.lstm-types", sequence, with_input(sequence, 10, of(int16, {2}).filled(0)));
  add(cpuref(), "armnn.input-type", sequence, with_input(sequence, 0, of(int16, {1, 3, 2})));
  add(cpuref(), "armnn.output-type", sequence, sequence.with([](Operator& op) { op.outputs[0].type = int16; }));
  add(cpuacc(), "armnn.neon-sequence", sequence.with([](Operator& op) { op.attributes.time_major = true; }), sequence);

  add(cpuref(), "armnn.detection-types", detection_of(of(int16)), detection_of(of(int32)));
  add(cpuref(), "armnn.pool3d-types", pool3d(int16), pool3d(int32));
  add(cpuacc(), "armnn.pool3d-types", pool3d(int8), pool3d(int16));
  add(cpuacc(), "op.unsupported", pool3d(int8), detection_of(of(float32)));
  add(cpuref(), "armnn.input-type", on(Op::floor_div, int32), on(Op::floor_div, int8));
}};

const Boundaries neon_layers{[](Cases& add) {
  const auto shaped = [](Op type, std::vector<std::int32_t> shape) {
    const Tensor tensor = of(float32, std::move(shape));
    return Operator{.type = type, .inputs = {tensor}, .outputs = {tensor}, .attributes = {.axis = -1, .count = 2}};
  };
  const auto halves = [](std::int32_t axis, const Tensor& part) {
    Tensor whole = part.scales.empty() ? part : part.quantized(1);
    whole.shape[axis] *= 2;
    return Operator{
        .type = Op::split, .inputs = {int32_scalar(axis), whole}, .outputs = {part, part}, .attributes = {.count = 2}};
  };
  const Tensor five = of(float32, {1, 1, 2, 2, 2});
  const Operator biased = conv(float32, float32, float32);
  add(cpuacc(), "armnn.neon-function", on(Op::relu, int8), on(Op::relu, int32));
  add(cpuacc(), "armnn.neon-rank", shaped(Op::softmax, {1, 2, 2, 2}), shaped(Op::softmax, {1, 1, 2, 2, 2}));
  add(cpuacc(), "armnn.neon-rank", shaped(Op::channel_shuffle, {1, 2, 2, 4}), shaped(Op::channel_shuffle, {2, 2, 4}));
  const auto stacked = [](const std::vector<std::int32_t>& part, const std::vector<std::int32_t>& whole) {
    return Operator{.type = Op::pack,
                    .inputs = {of(int32, part), of(int32, part)},
                    .outputs = {of(int32, whole)},
                    .attributes = {.count = 2}};
  };
  add(cpuacc(), "armnn.neon-rank", stacked({1}, {2, 1}), stacked({}, {2}));
  add(cpuacc(), "armnn.neon-split", halves(3, five), halves(4, five));
  add(cpuacc(), "armnn.shared-quantization", halves(3, of(int8).quantized(2)), halves(2, of(int8).quantized(2)));
  add(cpuacc(), "armnn.constant-bias", with_input(biased, 2, of(float32, {4}).filled(0)), biased);
  add(cpuacc(), "armnn.tensor-type", on(Op::reshape, int64), on(Op::reshape, uint16));
  add(cpuacc(), "armnn.constant-type", with_input(on(Op::reshape, bfloat16), 0, of(bfloat16).filled(0)),
      with_input(on(Op::reshape, int64), 0, of(int64).filled(0)));
  add(cpuacc(), "armnn.output-type", on(Op::constant, bfloat16), on(Op::constant, boolean));
  add(cpuacc(), "armnn.input-type", on(Op::floor, float32), on(Op::floor, float16));
  add(cpuacc(), "armnn.input-type", on(Op::floor_div, int32), on(Op::floor_div, float16));
}};

TEST_CASE("CpuAcc rearranges what Compute Library would refuse as it stands") {
  const std::vector<Operator> rearranged{
      {.type = Op::sum, .inputs = {of(float32), int32_list({1, 2})}, .outputs = {of(float32, {1, 4})}},
      {Op::fully_connected, {of(float32, {3, 2, 4}), of(float32, {5, 4})}, {of(float32, {6, 5})}},
      {Op::space_to_batch_nd,
       {of(float32, {1, 2, 3}), int32_list({2}), int32_list({0, 0}).with_shape({1, 2})},
       {of(float32, {2, 1, 3})}},
      on(Op::square, int32),
      on(Op::relu, int8)};
  for (const Operator& op : rearranged) {
    INFO(name(op.type));
    CHECK_FALSE(broken(require_target("acl-neon"), op).empty());
    CHECK(broken(cpuacc(), op).empty());
  }
}

TEST_CASE("CpuAcc passes on Compute Library's own rule") {
  const auto [valid, reason] = check(cpuacc(), on(Op::pow, int32).view());
  REQUIRE_FALSE(valid);
  CHECK(reason.rule().id == "acl.input-type");
  CHECK(to_string(reason) == "Compute Library: input 0 is int32, the library's S32");
}

TEST_CASE("Arm NN 23.08 lacks what later releases added") {
  const Operator resize =
      on(Op::resize_bilinear, int8).with([](Operator& op) { op.inputs[0] = op.outputs[0] = symmetric(of(int8)); });
  const Operator broadcast{Op::broadcast_to, {of(int64, {4}), int32_list({1, 2, 2, 4})}, {of(int64)}};
  for (const Operator& op : {on(Op::gelu, float32), on(Op::cast, int64), resize, broadcast}) {
    INFO(name(op.type));
    CHECK(broken(cpuref(), op).empty());
    CHECK_FALSE(broken(require_target("armnn-cpuref-23.08"), op).empty());
  }
}

TEST_CASE("layers take the types that Arm NN's source lists") {
  const TypeSet standard{float32, float16, int8, uint8, int16};
  const std::vector<std::pair<OpSet, TypeSet>> expected{
      {{Op::pow, Op::squared_difference, Op::sum, Op::reduce_max, Op::reduce_min, Op::reduce_prod, Op::log, Op::sin,
        Op::ceil, Op::tile, Op::pack, Op::gather_nd},
       standard | TypeSet{int32}},
      {{Op::gelu, Op::channel_shuffle, Op::batch_matmul, Op::unpack}, standard},
      {{Op::logical_and, Op::logical_or, Op::logical_not}, {boolean}},
      {{Op::cast}, standard | TypeSet{int32, int64}},
      {{Op::transpose, Op::resize_bilinear}, standard | TypeSet{bfloat16}},
      {{Op::reshape}, standard | TypeSet{int32, boolean, bfloat16}},
      {{Op::slice}, {float32, int8, uint8, int16, int32}},
      {{Op::reverse_v2}, standard | TypeSet{int32, bfloat16}},
      {{Op::shape}, {int32}},
      {{Op::reduce_all, Op::reduce_any}, {}},
  };
  for (const auto& [operators, taken] : expected) {
    for (const Op type : operators) {
      for (const DataType element : TypeSet::all()) {
        INFO(name(type) << " on " << name(element));
        CHECK(check(cpuref(), on(type, element).view()).valid == taken.contains(element));
      }
    }
  }
}

TEST_CASE("a reason tells Arm NN's two int8 types apart") {
  const Operator op{Op::add, {of(int8), symmetric(of(int8))}, {of(int8)}};
  CHECK(to_string(check(cpuref(), op.view()).reason) == "input 0 is int8 but input 1 is symmetric int8");
}

}  // namespace opgate::test::armnn_cpuref_test
