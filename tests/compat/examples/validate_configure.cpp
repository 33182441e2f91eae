// Asks whether a convolution would work, configures it, and then meets a kernel that needs padding.

#include <fmt/format.h>

#include <opgate/kernel/configure.hpp>
#include <opgate/report/wording.hpp>

using namespace opgate;
using namespace opgate::kernel;

namespace {

bool convolve() {
  // Shapes are x first: width, height, channels. The output is left empty.
  Call conv{.type = OpType::conv_2d,
            .inputs = {{{27, 13, 2}, Element::f32}, {{3, 3, 2, 4}, Element::f16}, {{4}, Element::f32}}};
  if (const auto [valid, reason] = validate(neon(), conv); !valid) fmt::print("refused: {}\n", to_string(reason));

  conv.inputs[1].type = Element::f32;
  const Configuration done = configure(neon(), conv);
  fmt::print("{} gives {}\n", label(done.method), to_string(Shape{conv.output.shape}));
  for (const StageOutput& step : done.stages) fmt::print("  {} writes {}\n", step.stage, to_string(Shape{step.shape}));

  return done && conv.output.shape == TensorShape{25, 11, 4};
}

bool multiply() {
  Call product{.type = OpType::matrix_multiply,
               .inputs = {{{12, 5}, Element::qs16}, {{10, 12}, Element::qs16}},
               .output = {.shape = {10, 5}, .type = Element::qs16, .resizable = false}};
  const auto [valid, reason] = validate(neon_fixed_point(), product);
  fmt::print("refused: {}\n", to_string(reason));

  product.output.resizable = true;
  const Configuration done = configure(neon_fixed_point(), product);
  fmt::print("x runs to {} in steps of {}, so the output gained {} on the right\n", done.window[0].end,
             done.window[0].step, product.output.padding.right);

  return !valid && done;
}

}  // namespace

int main() { return convolve() && multiply() ? 0 : 1; }
