#include <cmath>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/lower.hpp>
#include <opgate/compiler/run.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/program_listing.hpp>

#include "verify/models.hpp"

namespace opgate::test {
namespace {

Bytes result_of(Runner runner, const std::vector<Bytes>& inputs) { return runner.run(spans(inputs)).at(0); }

Program lowered(const Graph& model) { return lower(model, require_target(default_target)); }

template <class Element>
Bytes bytes_of_all(const std::vector<Element>& elements) {
  const auto bytes = std::as_bytes(std::span{elements});
  return {bytes.begin(), bytes.end()};
}

TEST_CASE("A source, its program and its compiled form give the same result") {
  Bytes expected;
  for (int x = -8; x < 8; ++x) expected.push_back(static_cast<std::byte>((x + 3) * 5 + 7));
  CHECK(result_of(Runner{three_steps()}, {counting_from(-8)}) == expected);
  CHECK(result_of(Runner{lowered(three_steps())}, {counting_from(-8)}) == expected);
  CHECK(result_of(Runner{compiled_three_steps()}, {counting_from(-8)}) == expected);
  CHECK(result_of(Runner{compiled_three_steps()}.fork(), {counting_from(-8)}) == expected);
}

TEST_CASE("A compiled model runs whole if its CPU operators have kernels, and otherwise by segment") {
  CHECK(result_of(Runner{compiled_around({.type = OpType::relu})}, {counting_from(0)}) == counting_from(10));
  CHECK(
      contains(error_of([] { return Runner{compiled_around(vendor_op)}; }), "cannot run VENDOR #1 (after) on the CPU"));
  CHECK(result_of(Runner{compiled_around(vendor_op), 1}, {counting_from(0)}) == counting_from(7));
  CHECK(result_of(Runner{around(vendor_op), 1}, {counting_from(0)}) == counting_from(7));
  CHECK(contains(error_of([] { return Runner{compiled_around(vendor_op), 2}; }), "there is no segment 2"));
  CHECK(contains(error_of([] { return Runner{compiled_chain({}, chips::ethos_u85_256)}; }),
                 "compiled for ethos-u85-256"));
}

TEST_CASE("A segment that reads what another leaves in the arena runs only with it") {
  CHECK(result_of(Runner{compiled_in_two()}, {counting_from(0)}) ==
        result_of(Runner{three_steps()}, {counting_from(0)}));
  CHECK(contains(error_of([] { return Runner{compiled_in_two(), 1}; }), "segment 1 cannot be run on its own"));
}

TEST_CASE("The listing, a whole run and a segment's run take the inputs in the model's order") {
  const std::string listing = program_listing(lowered(difference_of_two()));
  CHECK(listing.find("serving_default_a:0\n") < listing.find(" b\n"));
  const std::vector<Bytes> inputs{counting_from(0), counting_from(9)};
  CHECK(result_of(Runner{lowered(difference_of_two())}, inputs) == Bytes(row_bytes, std::byte{9}));
  CHECK(result_of(Runner{lowered(difference_of_two()), 0}, inputs) == Bytes(row_bytes, std::byte{9}));
}

TEST_CASE("A model with float inputs and outputs runs from end to end") {
  Source source;
  const Tensor reals{DataType::float32, {3}}, stored = Tensor{DataType::int8, {3}}.quantized(0.5F, -1);
  const TensorId x = source.tensor("x", reals);
  const TensorId quantized = source.apply({.type = OpType::quantize}, {x}, "q", stored);
  const TensorId y = source.apply({.type = OpType::dequantize},
                                  {source.apply({.type = OpType::relu}, {quantized}, "r", stored)}, "y", reals);
  CHECK(result_of(Runner{source.finish({x}, {y})}, {bytes_of_all<float>({-2, 1.25F, 1000})}) ==
        bytes_of_all<float>({0, 1.5F, 64}));
}

TEST_CASE("Weights that come at run time are used as they come") {
  const Tensor pixel = Tensor{DataType::int8, {1, 1, 1, 2}}.quantized(1), sum = pixel.with_shape({1, 1, 1, 1});
  const Operator convolution{OpType::conv_2d, {pixel, pixel, Tensor{DataType::int32, {1}}.filled(1)}, {sum}};
  Runner runner{graph_of(convolution)};
  CHECK(runner.run(spans({counting_from(2, 2), counting_from(4, 2)})).at(0) == counting_from(24, 1));
  CHECK(runner.run(spans({counting_from(2, 2), counting_from(0, 2)})).at(0) == counting_from(4, 1));
}

TEST_CASE("An operator is refused if its recipe would ignore what keeps it off the NPU") {
  const Tensor image{DataType::int8, {1, 2, 2, 4}}, axes = Tensor{DataType::int32, {2}}.with_values({1, 2});
  const Operator unquantised{OpType::mean, {image, axes}, {image.with_shape({1, 4})}};
  CHECK(contains(error_of([&] { return Runner{graph_of(unquantised)}; }),
                 "no kernel for this form of it (quantization.present"));

  const Tensor batch = image.with_shape({2, 2, 2, 2}).quantized(1);
  const Operator batched{OpType::mean, {batch, axes}, {batch.with_shape({2, 2})}};
  CHECK(result_of(Runner{graph_of(batched)}, {counting_from(0)}) ==
        Bytes{std::byte{3}, std::byte{4}, std::byte{11}, std::byte{12}});
}

TEST_CASE("A port with a negative size is refused") {
  GraphBuilder builder;
  const TensorId port = builder.add_tensor({DataType::int8, {1, -4}}, "x");
  builder.set_inputs({port});
  builder.set_outputs({port});
  CHECK(contains(error_of([&] { return Runner{std::move(builder).finish()}; }), "(x) has a negative size"));
}

TEST_CASE("A mean over many long columns has small constants") {
  const Tensor input = Tensor{DataType::int8, {1, 1, 4096, 600}}.quantized(1);
  const Operator mean{OpType::mean, {input, Tensor{DataType::int32, {1}}.filled(2)}, {input.with_shape({1, 1, 600})}};
  const Program program = lowered(graph_of(mean));
  CHECK(program.constants.size() < 1'500'000);
  const Bytes column = counting_from(0, 600);
  Bytes image;
  for (int i = 0; i < 4096; ++i) image.insert(image.end(), column.begin(), column.end());
  CHECK(result_of(Runner{program}, {image}) == column);
}

TEST_CASE("A softmax of 4096 equal values does not overflow") {
  const Tensor input = Tensor{DataType::int8, {1, 4096}}.quantized(0.1F);
  const Operator softmax{OpType::softmax, {input}, {input.quantized(1.0F / 256, -128)}};
  Bytes logits(4096, std::byte{0x80}), shares = logits;
  CHECK(result_of(Runner{graph_of(softmax)}, {logits}) == shares);
  logits.back() = shares.back() = std::byte{127};
  CHECK(result_of(Runner{graph_of(softmax)}, {logits}) == shares);
}

TEST_CASE("The multiplier of an int16 MUL is worked out in double") {
  const Tensor words{DataType::int16, {4}};
  const Operator product{OpType::mul, {words.quantized(0.1F), words.quantized(0.3F)}, {words.quantized(0.7F)}};
  const Scale scale = lowered(graph_of(product)).segments.at(0).primitives.at(0).scale;
  CHECK(scale.multiplier == std::llround(std::ldexp(double{0.1F} * 0.3F / 0.7F, scale.shift)));
}

}  // namespace
}  // namespace opgate::test
