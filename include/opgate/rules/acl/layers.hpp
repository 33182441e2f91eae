#pragma once

#include <cstdint>
#include <string_view>

#include <opgate/rules/acl/detail/plans.hpp>

/// Compute Library's rules for the convolutions and the fully connected layer.
namespace opgate::rules::acl {

struct ConstantWeights {
  static constexpr std::string_view id = "acl.constant-weights", doc = "A convolution's weights must be constant.",
                                    why = "The library rearranges them once, before the first run.",
                                    remedy =
                                        "Fold whatever computes the weights, such as a DEQUANTIZE, into a constant.";
  constexpr Result operator()(const OpView& op) const {
    return op.weights().constant() ? pass() : fail("{} is computed at run time", OpView::weights_operand());
  }
};

struct ConstantBias {
  static constexpr std::string_view id = "acl.constant-bias", doc = "A quantised convolution's bias must be constant.",
                                    why = "The library folds it into the output stage once, before the first run.",
                                    remedy = "Fold whatever computes the bias into a constant, or add it afterwards.";
  constexpr Result operator()(const OpView& op) const {
    if (!op.bias().present() || op.bias().constant() || !lib::is(op.data(), elements::quantized)) return pass();
    return fail("{} is computed at run time", op.bias_operand());
  }
};

struct TransposedOutputSize {
  static constexpr std::string_view
      id = "acl.transposed-size",
      doc =
          "Along each axis, the output may be no larger than the span that the kernel covers, and smaller by at most "
          "twice one less than the kernel.",
      why =
          "The function spreads the input out and convolves it, and can neither extend the result nor crop the input.",
      remedy = "Make the kernel at least as large as the stride, or pad the result in an operator of its own.";
  constexpr Result operator()(const OpView& op) const {
    const auto fits = [](std::int64_t input, std::int64_t kernel, std::int64_t stride, std::int64_t output) {
      return Range{0, 2 * (kernel - 1)}.contains((input - 1) * stride + kernel - output);
    };
    const TensorView& image = op.data();
    const auto [h, w] = op.kernel_size();
    if (op.output().elements() == 0 || lib::has_dynamic_axis(op)) return pass();
    if (!fits(image.height(), h, op.kernel.stride.h, op.output().height())) {
      return fail("{} rows give {}, with a kernel of {} and a stride of {}", image.height(), op.output().height(), h,
                  op.kernel.stride.h);
    }
    if (fits(image.width(), w, op.kernel.stride.w, op.output().width())) return pass();
    return fail("{} columns give {}, with a kernel of {} and a stride of {}", image.width(), op.output().width(), w,
                op.kernel.stride.w);
  }
};

struct VolumeConvolution {
  static constexpr std::string_view
      id = "acl.conv3d",
      doc = "A 3-D convolution must have its channels innermost, no dilation, and filters that span all the channels.",
      why = "The library has one direct kernel for it.", remedy = "Dilate the filters themselves, with zeros.";
  constexpr Result operator()(const OpView& op) const {
    const auto [h, w] = op.kernel.dilation;
    if (op.input().layout != Layout::nhwc) return fail("the channels are not innermost");
    if (h != 1 || w != 1) return fail("the dilation is {} high and {} wide", h, w);
    const std::int64_t spanned = op.weights().shape.from_end(1);
    return spanned == op.input().channels()
               ? pass()
               : fail("the filters have {} channels and the input {}", spanned, op.input().channels());
  }
};

struct SingleGroup {
  static constexpr std::string_view id = "acl.groups", doc = "Each filter must span all of the input's channels.",
                                    why = "The CPU kernels have no grouped convolution.",
                                    remedy = "Split the channels, convolve each group, and concatenate.";
  constexpr Result operator()(const OpView& op) const {
    if (op.library.groups != 1) return fail("there are {} groups", op.library.groups);
    if (op.type != OpType::conv_2d || op.weights().channels() == op.input().channels()) return pass();
    return fail("the filters have {} channels and the input {}", op.weights().channels(), op.input().channels());
  }
};

struct MethodApplies {
  static constexpr std::string_view
      id = "acl.convolution-method",
      doc =
          "A method that is asked for must apply. Only GEMM dilates. GEMM_CONV2D needs NHWC. DIRECT needs floating "
          "point "
          "and a square kernel; WINOGRAD, floating point, no stride and a transform for the kernel.",
      why = "The library makes no second attempt.", remedy = "Let the library choose the method.";
  constexpr Result operator()(const OpView& op) const {
    return op.library.method == ConvMethod::automatic ? pass() : lib::accepts(op.library.method, op);
  }
};

struct ConvolutionOutputType {
  static constexpr std::string_view id = "acl.convolution-output-type",
                                    doc =
                                        "The output must have the input's type, except that BFLOAT16 gives F32, as "
                                        "QASYMM8_SIGNED may by GEMM_CONV2D.",
                                    why = "The kernels convert in no other way.",
                                    remedy = "Convert in an operator of its own.";
  static constexpr Stage stage = Stage::lowering;
  constexpr Result operator()(const OpView& op) const {
    if (lib::element(op.output()) == lib::output_type(op)) return pass();
    if (lib::convolution_method(op) == ConvMethod::gemm_conv2d) return pass();
    return fail("the input is {} and the output {}", lib::type_name(op.input()), lib::type_name(op.output()));
  }
};

struct DepthMultiplier {
  static constexpr std::string_view id = "acl.depth-multiplier",
                                    doc =
                                        "The weights must have the input's channels times the depth multiplier and, if "
                                        "quantised per channel, as many scales.",
                                    why = "Each input channel has that many filters.",
                                    remedy = "Correct the depth multiplier.";
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t filters = op.weights().channels();
    const std::int32_t multiplier = op.attributes.depth_multiplier;
    if (filters != op.input().channels() * multiplier) {
      return fail("the weights have {} channels, for {} input channels times {}", filters, op.input().channels(),
                  multiplier);
    }
    const auto scales = static_cast<std::int64_t>(op.weights().quantization.scale_count());
    if (lib::element(op.weights()) != Element::qsymm8_per_channel || scales == filters) return pass();
    return fail("the weights have {} channels and {} scales", filters, scales);
  }
};

// `Kernels::get()` is the target that checks the stages. A function, since that target is usually
// the one that these rules are part of.

template <class Kernels>
struct ConvolutionStages {
  static constexpr std::string_view id = "acl.convolution-stages",
                                    doc =
                                        "By the GEMM method, each stage must meet its own rules: WEIGHTS_RESHAPE, "
                                        "IM2COL, GEMM or GEMM_LOWP, and COL2IM.",
                                    why = "The convolution is composed of those kernels.",
                                    remedy = "Follow the rule that the stage reports.";
  static constexpr Stage stage = Stage::lowering;
  constexpr Result operator()(const OpView& op) const {
    return check_composed(Kernels::get(), op, lib::ConvolutionPlan{});
  }
};

template <class Kernels>
struct FullyConnectedStages {
  static constexpr std::string_view id = "acl.fully-connected-stages",
                                    doc =
                                        "Each stage must meet its own rules: TRANSPOSE of the weights, RESHAPE of "
                                        "images into rows, and GEMM or GEMM_LOWP.",
                                    why = "The layer is composed of those kernels.",
                                    remedy = "Follow the rule that the stage reports.";
  static constexpr Stage stage = Stage::lowering;
  constexpr Result operator()(const OpView& op) const {
    return check_composed(Kernels::get(), op, lib::FullyConnectedPlan{});
  }
};

}  // namespace opgate::rules::acl
