#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>

#include "ethos_u/evaluator/segment.hpp"
#include "harness.hpp"

namespace opgate::test::limits_test {

namespace limits = opgate::detail::program_limits;

const Tensor pixel = Tensor{DataType::int8, {1, 1, 1, 1}}.quantized(0.5F);

std::string refusal(const Graph& graph) {
  return error_of([&graph] { lower(graph, u55()); });
}

/// Its mebibyte of weights is read by one primitive for each image.
Graph convolution_of(std::int32_t images) {
  const Tensor batch = pixel.with_shape({images, 1, 1, 1024});
  return graph_of({ops::conv_2d, {batch, pixel.with_shape({1024, 1, 1, 1024}).filled(1), {}}, {batch}});
}

TEST_CASE("weights count at each primitive that reads them") {
  constexpr std::int32_t too_many = limits::weight_bytes >> 20;
  CHECK(contains(refusal(convolution_of(too_many)), "bytes of weights, counted at each primitive, which is the limit"));

  Program program = lower(convolution_of(2), u55());
  std::vector<Primitive>& primitives = program.segments.at(0).primitives;
  primitives.resize(too_many, Primitive{primitives.at(0)});
  CHECK(contains(error_of([&program] { Evaluator{program}; }), "bytes of weights between them, which is the limit"));
}

TEST_CASE("a name counts at each segment that has a port for it") {
  const std::string name(std::size_t{1} << 20U, 'x');
  GraphBuilder builder;
  const TensorId shared = builder.add_tensor(pixel, name);
  TensorId last = shared;
  for (std::int64_t bytes = 0; bytes <= limits::port_name_bytes; bytes += std::ssize(name)) {
    const TensorId sum = builder.add_tensor(pixel);
    builder.add_node({ops::add}, {{last, shared}, {sum}});
    last = builder.add_tensor(pixel);
    builder.add_node({.type = ops::custom, .custom_code = "Mine"}, {{sum}, {last}});
  }
  builder.set_inputs({shared});
  builder.set_outputs({last});
  const Graph graph = std::move(builder).finish();
  CHECK(contains(refusal(graph), "bytes for the names of ports, which is the limit"));
}

TEST_CASE("a refusal shortens a long name") {
  const Tensor vast = pixel.with_shape({1, 60000, 60000, 8});
  GraphBuilder builder;
  builder.add_node({ops::relu}, {{builder.add_tensor(vast)}, {builder.add_tensor(vast, std::string(5000, 'x'))}});
  builder.set_outputs({1});
  const std::string message = refusal(std::move(builder).finish());
  CHECK(message.starts_with("cannot lower RELU #0 (...xxx"));
  CHECK(message.size() < 200);
}

TEST_CASE("a window over one channel costs as much for each tap as a pool does") {
  Primitive primitive{.input = {.height = 127, .width = 127}, .output = {.height = 64, .width = 64}};
  primitive.kernel.size = {64, 64};
  const std::int64_t pooling = opgate::detail::evaluator::steps_of(primitive);
  for (const PrimitiveType type : {PrimitiveType::conv, PrimitiveType::depthwise}) {
    primitive.type = type;
    CHECK(opgate::detail::evaluator::steps_of(primitive) >= pooling);
  }
}

TEST_CASE("a model's outputs are held to the evaluator's memory before it runs") {
  const auto error_with_outputs = [](std::size_t count, std::int32_t size) {
    Program program = lower(graph_of({ops::abs, {pixel}, {pixel}}), u55());
    program.outputs.at(0).shape = {size};
    program.outputs.resize(count, Port{program.outputs[0]});
    Evaluator evaluator{std::move(program)};
    return error_of([&evaluator] { evaluate(evaluator, {{1}}); });
  };
  CHECK(error_with_outputs(3, 1).empty());
  CHECK(contains(error_with_outputs(3, 1 << 30), "the outputs take more than 2147483648 bytes"));
  CHECK(contains(error_with_outputs(1, 0), "has ports of different sizes"));
}

TEST_CASE("A product that is wider than 64 bits is rescaled exactly") {
  using opgate::detail::rescale;
  constexpr std::int64_t one = 1, wide = (one << 47) + 3;
  constexpr std::uint32_t half = 1U << 31U;
  CHECK(rescale(wide, {half, 31}, Rounding::natural) == wide);
  CHECK(rescale(-wide, {half, 31}, Rounding::natural) == -wide);
  CHECK(rescale(wide, {half, 32}, Rounding::natural) == (one << 46) + 2);
  CHECK(rescale(-wide, {half, 32}, Rounding::natural) == -(one << 46) - 1);
  CHECK(rescale(wide, {half, 0}, Rounding::natural) == one << 62);
  CHECK(rescale(-wide, {half, 0}, Rounding::natural) == -(one << 62));
}

}  // namespace opgate::test::limits_test
