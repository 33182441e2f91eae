// A compiler with its own IR partitions its graph. The views point into that IR, so nothing is copied.
// This file needs only Boost's headers, and builds without exceptions or RTTI.
#include <array>
#include <cstdint>
#include <cstdio>
#include <span>
#include <vector>

#include <opgate/core/decide.hpp>
#include <opgate/targets/ethos_u55.hpp>

namespace toy {

struct Value {
  std::vector<std::int32_t> dims;
  float scale = 0.05F;
  std::int64_t zero_point = 0;
  bool is_parameter = false;  // Its values are not trained yet.
};

struct Instruction {
  enum Opcode { conv, max_pool, sine } opcode;
  std::vector<const Value*> operands;
  const Value* result;
  std::int32_t stride = 1;
};

opgate::TensorView view_of(const Value& value) {
  return {.type = opgate::DataType::int8,
          .shape = value.dims,
          .quantization = {{&value.scale, 1}, {&value.zero_point, 1}},
          .values = value.is_parameter ? opgate::Values::unknown() : opgate::Values{}};
}

bool runs_on_npu(const Instruction& instruction) {
  constexpr std::array types{opgate::OpType::conv_2d, opgate::OpType::max_pool_2d, opgate::OpType::sin};
  std::array<opgate::TensorView, 2> inputs;
  for (std::size_t i = 0; i < instruction.operands.size(); ++i) inputs[i] = view_of(*instruction.operands[i]);
  const opgate::TensorView output = view_of(*instruction.result);

  const opgate::OpView op{
      .type = types[instruction.opcode],
      .inputs = std::span{inputs}.first(instruction.operands.size()),
      .outputs = {&output, 1},
      .kernel = {.size = {2, 2}, .stride = {instruction.stride, instruction.stride}, .padding = opgate::Padding::same}};

  // Weights that are not trained yet could still break a rule, which check() would not tell.
  if (has_blanks(op)) return decide(opgate::target<opgate::EthosU55>, op).answer == opgate::Answer::yes;

  const auto [valid, reason] = check(opgate::target<opgate::EthosU55>, op);
  if (!valid) std::printf("  breaks %s\n", reason.rule().id.data());
  return valid;
}

}  // namespace toy

int main() {
  using toy::Instruction;
  const toy::Value image{{1, 32, 32, 3}}, weights{.dims = {8, 3, 3, 3}, .is_parameter = true};
  const toy::Value features{{1, 32, 32, 8}}, waves{{1, 32, 32, 8}}, pooled{{1, 16, 16, 8}};
  const std::array program{Instruction{Instruction::conv, {&image, &weights}, &features},
                           Instruction{Instruction::sine, {&features}, &waves},
                           Instruction{Instruction::max_pool, {&waves}, &pooled, 2}};

  int regions = 0;
  bool in_region = false;
  for (const Instruction& instruction : program) {
    const bool on_npu = runs_on_npu(instruction);
    if (on_npu && !in_region) ++regions;
    in_region = on_npu;
    std::printf("instruction %td: %s\n", &instruction - program.data(), on_npu ? "NPU" : "CPU");
  }
  std::printf("%d NPU regions\n", regions);
  return regions == 2 ? 0 : 1;
}
