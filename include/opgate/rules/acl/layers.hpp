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
