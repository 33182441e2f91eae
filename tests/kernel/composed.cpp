#include <string>
#include <vector>

#include "calls.hpp"

namespace opgate::test::composed_test {

using namespace calls;
using Lines = std::vector<std::string>;

constexpr Layout nhwc = Layout::nhwc;

Lines stages(Call call) {
  Lines lines;
  for (const StageOutput& step : configure(neon(), call).stages) {
    lines.push_back(fmt::format("{} {} {}", step.stage, label(step.type), to_string(Shape{step.shape})));
  }
  return lines;
}

Call convolution() { return {OpType::conv_2d, {f32({10, 12, 2, 5}), f32({3, 3, 2, 4}), f32({4})}}; }

/// A square layer with no bias.
Call layer(Layout layout, std::int32_t side, std::int32_t taps, std::int32_t inputs, std::int32_t outputs = 8,
           Element type = Element::f32) {
  const auto image = [=](std::int32_t size, std::int32_t count) {
    return TensorInfo{layout == nhwc ? TensorShape{inputs, size, size, count} : TensorShape{size, size, inputs, count},
                      type, layout};
  };
  return {OpType::conv_2d, {image(side, 1), image(taps, outputs)}};
}

TEST_CASE("a convolution's intermediate tensors are inferred") {
  CHECK(stages(convolution()) == Lines{"weights reshape F32 [4,18]", "im2col F32 [18,80,1,5]",
                                       "matrix multiply F32 [4,80,1,5]", "col2im F32 [8,10,4,5]"});
}

TEST_CASE("NHWC needs no col2im, and a pointwise kernel no im2col") {
  CHECK(stages(layer(nhwc, 6, 3, 2)) ==
        Lines{"weights reshape F32 [8,18]", "im2col F32 [18,16]", "matrix multiply F32 [8,4,4]"});
  CHECK(stages(layer(nhwc, 6, 1, 2)) == Lines{"weights reshape F32 [8,2]", "matrix multiply F32 [8,6,6]"});
}

TEST_CASE("the stages follow the convolution's types") {
  CHECK(stages(layer(Layout::nchw, 3, 3, 2, 8, Element::bfloat16)).back() == "col2im F32 [1,1,8]");

  Call call = layer(Layout::nchw, 3, 3, 2, 8, Element::qasymm8);
  call.inputs[1].type = Element::qsymm8_per_channel;
  call.output.scales = {0.25F};
  CHECK(stages(call) == Lines{"weights reshape QSYMM8_PER_CHANNEL [8,18]", "im2col QASYMM8 [18]",
                              "matrix multiply QASYMM8 [8]", "col2im QASYMM8 [1,1,8]"});
}

TEST_CASE("a reason names the stage that failed, and keeps that stage's rule") {
  Call call = convolution();
  call.output = f32({8, 9, 4, 5});
  CHECK(refusal(call) == "col2im: the output is [8,9,4,5], not [8,10,4,5]");

  call.inputs[1].type = Element::f16;
  CHECK(refusal(call) == "matrix multiply: input 0 is F32 but input 1 is F16");

  call.inputs[1] = f32({11, 3, 2, 4});
  const auto [valid, reason] = validate(neon(), call);
  REQUIRE_FALSE(valid);
  CHECK(reason.step() == "im2col");
  CHECK(reason.rule().id == "acl.kernel-fits");
}

TEST_CASE("an intermediate tensor can be too large where no operand is") {
  CHECK(validate(neon(), layer(Layout::nchw, 8192, 3, 8)).reason.step() == "im2col");
}

TEST_CASE("the method is chosen as the library chooses it") {
  using enum ConvMethod;
  CHECK(convolution_method(layer(nhwc, 18, 3, 15)) == gemm);
  CHECK(convolution_method(layer(nhwc, 18, 3, 16)) == winograd);
  CHECK(convolution_method(layer(nhwc, 18, 1, 16)) == gemm);
  CHECK(convolution_method(layer(nhwc, 18, 4, 16)) == gemm_conv2d);
  CHECK(convolution_method(layer(Layout::nchw, 18, 4, 16)) == gemm);
  CHECK(convolution_method(layer(nhwc, 18, 3, 16, 8, Element::qasymm8)) == gemm_conv2d);

  CHECK(convolution_method(layer(Layout::nchw, 1581, 9, 1)) == gemm);
  CHECK(convolution_method(layer(Layout::nchw, 1582, 9, 1)) == direct);
  CHECK(convolution_method(layer(nhwc, 1582, 9, 1)) == gemm_conv2d);

  Call known = layer(Layout::nchw, 27, 5, 48, 128);
  CHECK(convolution_method(known) == winograd);
  known.kernel.border = {2, 2, 2, 2};
  CHECK(convolution_method(known) == gemm);

  Call half = layer(Layout::nchw, 56, 3, 16, 64, Element::f16);
  CHECK(convolution_method(half) == gemm);
  half.options.fast_math = true;
  CHECK(convolution_method(half) == winograd);
  half.kernel.border = {1, 1, 1, 1};
  CHECK(convolution_method(half) == gemm);

  Call dequantizing = layer(nhwc, 8, 1, 2, 8, Element::qasymm8_signed);
  dequantizing.output.type = Element::f32;
  dequantizing.inputs.push_back(f32({8}));
  CHECK(configure(neon(), dequantizing).method == gemm_conv2d);
}

TEST_CASE("only the GEMM method has stages") {
  Call call = layer(nhwc, 18, 3, 16);
  const Configuration done = configure(neon(), call);
  CHECK(done.method == ConvMethod::winograd);
  CHECK(done.stages.empty());
  CHECK(call.output.shape == TensorShape{8, 16, 16});
}

TEST_CASE("a fully connected layer is composed too") {
  Call call{OpType::fully_connected, {f32({9, 5, 7, 3}), f32({315, 271}), f32({271})}};
  CHECK(stages(call) == Lines{"transpose F32 [271,315]", "flatten F32 [315,3]", "matrix multiply F32 [271,3]"});

  call.options.transposed_weights = true;
  call.inputs[1] = f32({271, 314});
  call.output = f32({271, 3});
  CHECK(refusal(call) == "matrix multiply: A has 315 columns but B has 314 rows");

  call.inputs[0] = f32({314, 3});
  CHECK(stages(call) == Lines{"matrix multiply F32 [271,3]"});
}

}  // namespace opgate::test::composed_test
