#include <optional>
#include <string>

#include <opgate/report/wording.hpp>
#include <opgate/shape/infer.hpp>

#include "harness.hpp"
#include "support/arbitrary.hpp"

namespace opgate::test::invariant_test {

std::optional<Declined> declining(const Graph& graph, const Target& target = u55()) {
  try {
    lower(graph, target);
  } catch (const Declined& declined) {
    return declined;
  }
  return std::nullopt;
}

/// Runs each small segment on zeros. An overflow is a fair answer; a crash is not.
void run_somehow(const Program& program) {
  Evaluator evaluator{program};
  for (std::size_t index = 0; index < program.segments.size(); ++index) {
    const ProgramSegment& segment = program.segments[index];
    if (std::ranges::any_of(segment.buffers, [](std::int64_t bytes) { return bytes > 4096; })) continue;
    const Evaluator::Bytes zeros(4096);
    std::vector<std::span<const std::byte>> inputs;
    inputs.reserve(segment.inputs.size());
    for (const Port& port : segment.inputs) inputs.push_back(std::span{zeros}.first(port.byte_size()));
    const std::string error = error_of([&] { evaluator.run_segment(index, inputs); });
    CHECK((error.empty() || contains(error, "overflows")));
  }
}

/// Dense, static and fully known, with quantisation that stands for real numbers.
bool is_ordinary(const Tensor& tensor) {
  const auto is_positive = [](float scale) { return std::isnormal(scale) && scale > 0; };
  const auto is_held = [&tensor](std::int64_t zero) {
    return is_integer(tensor.type) && limits_of(tensor.type).contains(zero);
  };
  return !tensor.traits.sparse && !tensor.traits.provisional && tensor.traits.dynamic_axes == 0 &&
         tensor.traits.layout == Layout::nhwc && tensor.unknown_scales == 0 &&
         tensor.contents != Tensor::Contents::unknown_constant && std::ranges::all_of(tensor.scales, is_positive) &&
         std::ranges::all_of(tensor.zero_points, is_held) && std::ranges::count(tensor.shape, unknown_dim) == 0;
}

/// As a TFLite converter could have written it.
bool is_ordinary(const Operator& op) {
  const auto ordinary = [](const Tensor& tensor) { return is_ordinary(tensor); };
  if (op.type == ops::shape && bit_width(op.outputs[0].type) < 32) return false;
  const auto view = op.view();
  if (ops::reshapes.contains(op.type) && view.input().type != view.output().type) return false;
  const bool spreads = view.output().height() >= view.data().height() && view.output().width() >= view.data().width();
  if (op.type == ops::transpose_conv && (view.output().rank() != 4 || !spreads)) return false;
  if (op.type == ops::strided_slice && !infer_shape(op.view()).known()) return false;
  return std::ranges::all_of(op.inputs, ordinary) && std::ranges::all_of(op.outputs, ordinary) &&
         op.kernel.padding <= Padding::same && op.attributes.beta >= 0 && std::isfinite(op.attributes.alpha);
}

TEST_CASE("what the rules accept lowers, unless a rule or a stated limit forbids it, and nothing crashes") {
  const Target target = GENERATE(u55(), require_target("ethos-u55", "3.12"), require_target("ethos-u55-native"));
  Arbitrary arbitrary{4};
  int lowered = 0;
  for (int trial = 0; trial < 8000; ++trial) {
    const Operator op = arbitrary.op(arbitrary.op_type(target.ops));
    if (!check(target, op.view())) continue;
    const Graph graph = graph_of(op);
    if (const auto declined = declining(graph, target)) {
      std::string shapes;
      for (const auto* tensors : {&op.inputs, &op.outputs}) {
        for (const Tensor& tensor : *tensors)
          shapes += fmt::format(" {}{}", name(tensor.type), to_string(Shape{tensor.shape}));
      }
      INFO(target.name << " " << target.release << ": " << declined->what() << shapes);
      CHECK((!declined->rule().empty() || contains(declined->what(), "which is the limit") || !is_ordinary(op)));
    } else {
      run_somehow(lower(graph, target));
      ++lowered;
    }
  }
  CHECK(lowered > 500);
}

TEST_CASE("every U55 and U65 target has a recipe for each operator, and no other target is handled") {
  const Graph empty = GraphBuilder{}.finish();
  for (const Prebuilt& entry : prebuilt_targets()) {
    const std::string_view name = entry.target.name;
    INFO(name << " " << entry.vela);
    const std::string error = error_of([&] { lower(empty, entry.target); });
    const bool handled = (name.starts_with("ethos-u55") || name.starts_with("ethos-u65")) && !name.ends_with("-tosa");
    CHECK((handled ? error.empty() : contains(error, "does not handle")));
  }
}

const Tensor pixel = Tensor{DataType::int16, {1, 1, 1, 1}}.quantized(0.5F);
const Tensor weight = pixel.with_type(DataType::int8);

TEST_CASE("what the hardware cannot do is declined with the rule that forbids it") {
  const auto with_bias = [](std::int64_t bias) {
    return graph_of({ops::conv_2d, {pixel, weight.filled(1), Tensor{DataType::int64, {1}}.filled(bias)}, {pixel}});
  };
  CHECK_FALSE(declining(with_bias((std::int64_t{1} << 39) - 1)));
  const auto declined = declining(with_bias(std::int64_t{1} << 39));
  REQUIRE(declined);
  CHECK(declined->rule() == "bias.range");
  CHECK(contains(declined->what(),
                 "cannot lower CONV_2D #0 (output0): bias.range: the bias of channel 0 is 549755813888"));

  CHECK(declining(graph_of({ops::conv_2d, {pixel, weight, int32_list({0})}, {pixel}})).value().rule() ==
        "weights.constant");
  const Operator malformed{ops::add, {pixel.with_shape({3}), pixel.with_shape({4})}, {pixel.with_shape({4})}};
  CHECK(declining(graph_of(malformed)).value().rule() == broken(u55(), malformed).at(0));
}

TEST_CASE("a small model cannot ask for unbounded work") {
  const auto refusal = [](const Operator& op) { return std::string{declining(graph_of(op)).value().what()}; };
  const Tensor vast = pixel.with_shape({1, 60000, 60000, 8});
  CHECK(contains(refusal({ops::relu, {vast}, {vast}}), "bytes for one tensor, which is the limit"));
  const Operator pixel_by_pixel{ops::max_pool_2d,
                                {pixel.with_shape({1, 4000, 4000, 1})},
                                {pixel.with_shape({1, 1000, 1000, 1})},
                                {{4, 4}, {4, 4}}};
  CHECK(contains(refusal(pixel_by_pixel), "250000 primitives, which is the limit"));

  const Operator slow{
      ops::max_pool_2d, {weight.with_shape({1, 2000, 2000, 1})}, {weight.with_shape({1, 1745, 1745, 1})}, {{256, 256}}};
  Evaluator evaluator{lower(graph_of(slow), u55())};
  const Evaluator::Bytes image(2000 * 2000);
  CHECK(contains(error_of([&] { evaluator.run({{image}}); }), "steps, which is the evaluator's limit"));
}

TEST_CASE("an int32 overflow is reported, not guessed") {
  const Tensor wide{DataType::int32, {1}};
  Evaluator evaluator{lower(graph_of({ops::add, {wide, wide}, {wide}}), u55())};
  CHECK(evaluate(evaluator, {{2147483646}, {1}})[0] == Numbers{2147483647});
  CHECK(error_of([&] {
          evaluate(evaluator, {{2147483647}, {1}});
        }) == "primitive 0 (add, from operator 0): the value 2147483648 overflows int32");
  CHECK(error_of([&] { evaluate(evaluator, {{1}}); }) == "the model takes 2 inputs, not 1");
  CHECK(error_of([&] { evaluate(evaluator, {{1}, {1, 2}}); }) == "input 1 (input1) has 8 bytes, but int32[1] takes 4");
}

TEST_CASE("a model with a CPU operator runs one segment at a time") {
  const Tensor tensor = Tensor{DataType::int8, {2}}.quantized(1);
  GraphBuilder builder;
  for (int i = 0; i < 4; ++i) builder.add_tensor(tensor);
  builder.add_node({ops::abs}, {{0}, {1}});
  builder.add_node({.type = ops::custom, .custom_code = "Mine"}, {{1}, {2}});
  builder.add_node({ops::sub}, {{2, 1}, {3}});
  builder.set_inputs({0});
  builder.set_outputs({3});
  Evaluator evaluator{lower(std::move(builder).finish(), u55())};

  const Program& program = evaluator.program();
  REQUIRE(program.segments.size() == 2);
  REQUIRE(program.cpu_operators.size() == 1);
  CHECK(program.cpu_operators[0].source.type == "Mine");
  CHECK(program.cpu_operators[0].before_segment == 1);
  CHECK(program.segments[1].primitives.at(0).source == 2);
  CHECK(program.segments[1].inputs.at(0).tensor == 2);

  const auto bytes = [&tensor](const Numbers& values) { return tensor.with_values(values).data; };
  CHECK(evaluator.run_segment(0, {{bytes({-3, 4})}})[0] == bytes({3, 4}));
  CHECK(evaluator.run_segment(1, {{bytes({10, 20}), bytes({3, 4})}})[0] == bytes({7, 16}));
  CHECK(contains(error_of([&] { evaluator.run({{bytes({0, 0})}}); }), "one segment at a time"));
  CHECK(contains(error_of([&] { evaluator.run_segment(2, {}); }), "there is no segment 2"));
}

}  // namespace opgate::test::invariant_test
