#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/ethos_u/quantization.hpp>
#include <opgate/rules/python_core/windows.hpp>

/// What Vela's Python core accepts, and then compiles to a program that computes something else.
namespace opgate::rules::python_core {

struct Miscompiles {
  static constexpr Kind kind = Kind::miscompiles;
};

struct DilatedWithZeros : Miscompiles {
  static constexpr std::string_view
      id = "legacy.dilated-zero-point",
      doc = "With a dilation above {max}, the weights' zero point must be 0.",
      why = "Vela spreads the kernel out, and fills the gaps with a stored 0 where it should put the zero point.",
      remedy = "Quantise the model to int8, or move to Vela 4.5.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    const Extent size = op.kernel_size(), dilation = op.kernel.dilation;
    const bool has_gaps = (dilation.h > max && size.h > 1) || (dilation.w > max && size.w > 1);
    if (!has_gaps || !is_unsigned(op.data().type)) return pass();
    const auto zero_point = detail::zero_point_outside(op.weights(), {0, 0});
    return zero_point ? fail("the dilation is {}x{} and the zero point is {}", dilation.h, dilation.w, *zero_point)
                      : pass();
  }
};

struct AverageWithinStride : Miscompiles {
  static constexpr std::string_view
      id = "legacy.average-stride",
      doc =
          "An average of several channels must have a stride of at most {max} across, unless it covers the whole input "
          "in one step.",
      why = "Vela turns it into a convolution of all channels, and gives that the weights of one.",
      remedy = "Pool in two steps, or move to Vela 5.";
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.kernel.stride.w <= max || op.data().channels() == 1 || detail::is_global_pool(op)) return pass();
    return fail("it has {} channels and stride {}x{}", op.data().channels(), op.kernel.stride.h, op.kernel.stride.w);
  }
};

/// It takes the place of SymmetricWeights when Vela is given --force-symmetric-int-weights.
struct NoZeroPointToForce : Miscompiles {
  static constexpr std::string_view
      id = "legacy.forced-zero-point",
      doc = "With a signed input, the weights' zero points must be 0 already.",
      why =
          "--force-symmetric-int-weights sets them to 0 and leaves the stored weights alone, which shifts every "
          "weight.",
      remedy = "Quantise the weights symmetrically, or move to Vela 5, which subtracts the zero point.";
  constexpr Result operator()(const OpView& op) const {
    if (!types::signed_integers.contains(op.data().type)) return pass();
    const auto zero_point = detail::zero_point_outside(op.weights(), {0, 0});
    return zero_point ? fail("one is {}", *zero_point) : pass();
  }
};

}  // namespace opgate::rules::python_core
