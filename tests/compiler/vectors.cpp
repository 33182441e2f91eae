#include "ethos_u/evaluator/segment.hpp"
#include "harness.hpp"

namespace opgate::test::vectors_test {

namespace evaluator = opgate::detail::evaluator;
using evaluator::Vectors;

/// Runs the operator on noise with every set of instructions that this machine has.
void check_same_everywhere(Dice& dice, const Operator& op) {
  const Program program = lower(graph_of(op), u55());
  REQUIRE(program.segments.size() == 1);
  const ProgramSegment& segment = program.segments[0];
  evaluator::Memory start{program.constants, std::vector<Evaluator::Bytes>(segment.buffers.size())};
  for (const Port& port : segment.inputs) {
    const Tensor tensor{port.type, port.shape};
    start.buffers[port.buffer] = tensor.with_values(dice.numbers(tensor)).data;
  }
  const auto result_with = [&](Vectors vectors) {
    evaluator::Memory memory = start;
    evaluator::run_primitives(memory, segment, evaluator::last_uses(segment), vectors);
    return memory.buffers[segment.outputs[0].buffer];
  };
  const Evaluator::Bytes plain = result_with(Vectors::plain);
  for (const Vectors vectors : {Vectors::baseline, Vectors::avx2, Vectors::avx512}) {
    INFO("instructions " << static_cast<int>(vectors));
    if (vectors <= evaluator::widest_vectors()) CHECK((result_with(vectors) == plain));
  }
}

/// With channels enough to fill several of the widest vectors, and leave any remainder.
Tensor image(Dice& dice) {
  return dice.tensor(dice.narrow_type(), {1, dice.between(1, 7), dice.between(1, 9), dice.between(1, 80)});
}

TEST_CASE("a convolution gives the same with every set of vector instructions") {
  for_seeds(60, [](Dice& dice) {
    const Tensor input = image(dice);
    const bool depthwise = dice.coin();
    const std::int32_t taps = dice.between(1, 3);
    const std::int32_t depth = input.shape[3];
    const std::int32_t channels = depthwise ? depth : dice.between(1, 80);
    Tensor weights = dice.tensor(input.type == DataType::uint8 ? DataType::uint8 : DataType::int8,
                                 {depthwise ? 1 : channels, taps, taps, depth}, 1);
    if (input.type != DataType::uint8) weights.zero_points = {0};
    const Tensor bias{input.type == DataType::int16 ? DataType::int64 : DataType::int32, {channels}};
    // From outputs that mostly saturate to ones that are mostly zero.
    const float reach = std::exp2(dice.real(-6, 10));
    check_same_everywhere(dice, {depthwise ? ops::depthwise_conv_2d : ops::conv_2d,
                                 {input, weights.with_values(dice.numbers(weights)),
                                  bias.with_values(dice.numbers(channels, {-90000, 90000}))},
                                 {dice.tensor(input.type, {1, input.shape[1], input.shape[2], channels}, reach)},
                                 {.padding = Padding::same},
                                 dice.one_of({Activation::none, Activation::relu6}),
                                 {.depth_multiplier = 1}});
  });
}

TEST_CASE("elementwise operators and pools give the same with every set of vector instructions") {
  for_seeds(60, [](Dice& dice) {
    const Tensor input = image(dice);
    const Tensor other = dice.tensor(input.type, dice.coin() ? input.shape : Sizes{1, 1, 1, input.shape[3]});
    const Tensor output = dice.tensor(input.type, input.shape, dice.real(1, 20));
    check_same_everywhere(dice, {dice.one_of({OpType::add, OpType::sub, OpType::mul}), {input, other}, {output}});
    check_same_everywhere(dice, {dice.one_of({OpType::average_pool_2d, OpType::max_pool_2d}),
                                 {input},
                                 {input},
                                 {.size = {3, 2}, .padding = Padding::same}});
  });
}

}  // namespace opgate::test::vectors_test
