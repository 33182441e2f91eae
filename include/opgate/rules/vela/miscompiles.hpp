#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/core/rule_info.hpp>
#include <opgate/rules/common/weights.hpp>
#include <opgate/rules/ethos_u/reduction.hpp>
#include <opgate/rules/ethos_u/resize.hpp>
#include <opgate/rules/vela/detail/parts.hpp>
#include <opgate/rules/vela/stages.hpp>

/// What Vela 5 compiles without complaint into a program that computes something else.
namespace opgate::rules::vela {

struct SumOverOneAxis : Miscompiles {
  static constexpr std::string_view id = "vela.sum-axes", doc = "A SUM must reduce one axis.",
                                    why = "Vela reduces only the first axis in the list.",
                                    remedy = "Use one SUM for each axis, or merge the axes with a RESHAPE.";
  constexpr Result operator()(const OpView& op) const {
    if (op.input(1).elements() <= 1) return pass();
    const Dims sizes = rules::detail::reduced_sizes(op);
    const int first = rules::detail::listed_axis(op);
    for (int axis = 0; axis < sizes.rank(); ++axis) {
      if (axis != first && sizes[axis] > 1) return fail("axis {} is summed, but axis {} is not", first, axis);
    }
    return pass();
  }
};

struct NoBiasToDrop : Miscompiles {
  static constexpr std::string_view id = "vela.dropped-bias",
                                    doc = "With run-time weights, there must be no bias other than zeros.",
                                    why = "Vela turns the operator into a matrix product, and leaves the bias out.",
                                    remedy = "Add the bias with an ADD afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& bias = op.bias();
    const std::size_t count = op.weights().constant() ? 0 : bias.value_count();
    for (std::size_t channel = 0; channel < count; ++channel) {
      if (bias.integer(channel) != 0) return fail("the bias of channel {} is {}", channel, bias.integer(channel));
    }
    return pass();
  }
};

struct BiasSurvives : Miscompiles {
  static constexpr std::string_view id = "vela.truncated-bias", doc = "An int64 bias must fit in {bits} signed bits.",
                                    why = "Vela accepts values beyond that, and keeps only their low {bits} bits.",
                                    remedy = BiasRange::remedy;
  int bits = 1;
  constexpr auto limits() const { return std::array{Limit{"bits", bits}}; }
  constexpr Result operator()(const OpView& op) const {
    const std::int64_t half = std::int64_t{1} << (bits - 1);
    return rules::detail::bias_within(op, {-half, half - 1});
  }
};

struct MirrorsImageAxes : Miscompiles {
  static constexpr std::string_view id = "vela.mirror-axes", doc = "Only height and width may be padded.",
                                    why = "Vela never writes the border of any other axis.",
                                    remedy = "Move the axis to the last but one with a RESHAPE or a TRANSPOSE.";
  constexpr Result operator()(const OpView& op) const {
    const TensorView& paddings = op.input(1);
    const int rank = std::min(op.data().rank(), max_rank);
    for (int axis = 0; axis < rank; ++axis) {
      if (axis == rank - 2 || axis == rank - 3) continue;
      const auto row = static_cast<std::size_t>(axis) * 2;
      if (paddings.integer(row) != 0 || paddings.integer(row + 1) != 0) return fail("axis {} is padded", axis);
    }
    return pass();
  }
};

struct NoBroadcastBatch : Miscompiles {
  static constexpr std::string_view id = "vela.broadcast-batch", doc = "Both inputs must have the same batch axes.",
                                    why = "Vela reads the smaller input as if it had the full batch, past its end.",
                                    remedy = "TILE the smaller input first, or use Vela 5.2.";
  constexpr Result operator()(const OpView& op) const {
    const Shape &left = op.input(0).shape, &right = op.input(1).shape;
    for (int distance = 2; distance < std::max(left.rank(), right.rank()); ++distance) {
      if (left.from_end(distance) != right.from_end(distance)) return fail("they are {} and {}", left, right);
    }
    return pass();
  }
};

struct NothingToRescale : Miscompiles {
  static constexpr std::string_view
      id = "vela.missing-rescale",
      doc = "The output must have the input's scale, unless the operator is an unpadded average.",
      why = "Vela passes the stored values on without rescaling them.",
      remedy = "Keep the scale, and change it with a QUANTIZE afterwards.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization &input = op.data().quantization, &output = op.output().quantization;
    if (op.type == OpType::average_pool_2d && op.border().empty()) return pass();
    if (!input.present() || !output.present() || !input.known() || !output.known()) return pass();
    const double ratio = output.scale() == 0 ? 1 : double{input.scale()} / output.scale();
    if (std::max(ratio - 1, 1 - ratio) * reach(op.data()) < rounds_to_two_steps) return pass();
    return fail("the input's scale is {} and the output's is {}", input.scale(), output.scale());
  }

 private:
  /// A difference of one step counts as rounding, as it does for `opgate verify`.
  static constexpr double rounds_to_two_steps = 1.5;

  /// How many steps a value can lie from its zero point.
  static constexpr double reach(const TensorView& tensor) {
    const auto half = static_cast<double>(std::int64_t{1} << std::clamp(bit_width(tensor.type) - 1, 0, 31));
    const double off_centre =
        static_cast<double>(tensor.quantization.zero_point()) - (is_unsigned(tensor.type) ? half : 0);
    return half + std::max(off_centre, -off_centre);
  }
};

struct ScalesToConvertWith : Miscompiles {
  static constexpr std::string_view id = "vela.unscaled-quantize",
                                    doc = "A QUANTIZE between integers must have a scale on both sides.",
                                    why = "If one is missing, Vela ignores the other as well.",
                                    remedy = "Give the tensor a scale and a zero point.";
  constexpr Result operator()(const OpView& op) const {
    const bool input = op.data().quantization.present(), output = op.output().quantization.present();
    return input == output ? pass() : fail("{} has none", input ? Operand::output() : Operand::input());
  }
};

struct NothingToOffset : Miscompiles {
  static constexpr std::string_view id = "vela.moved-zero-point",
                                    doc = "An operator that only moves values must keep its input's zero point.",
                                    why = "TFLite copies the stored values. Vela adds the difference to each.",
                                    remedy = "Give the input and the output the same quantisation.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization &input = op.data().quantization, &output = op.output().quantization;
    if (!input.known() || !output.known() || input.zero_point() == output.zero_point()) return pass();
    if (!input.present() && detail::only_reshapes(op)) return pass();
    return fail("{} becomes {}", input.zero_point(), output.zero_point());
  }
};

struct ExpFitsTable : Miscompiles {
  static constexpr std::string_view
      id = "vela.exp-overflow",
      doc = "For an 8-bit EXP, the largest input must give fewer than 2^31 steps of the output's scale.",
      why = "Vela's table overflows there on x86, and holds the lowest value where it should hold the highest.",
      remedy = "Clamp the input with a MINIMUM, or subtract its maximum first, so that its range ends lower.";
  constexpr Result operator()(const OpView& op) const {
    const Quantization &input = op.data().quantization, &output = op.output().quantization;
    if (bit_width(op.data().type) != 8 || !input.known() || !output.known() || !(output.scale() > 0)) return pass();
    constexpr OpSet clamps{ops::minimum, ops::relu6, ops::relu_0_to_1, ops::relu_n1_to_1};
    if (const OpView* producer = op.producer()) {
      const bool fused_clamp = producer->activation != Activation::none && producer->activation != Activation::relu;
      if (fused_clamp || clamps.contains(producer->type)) return pass();
    }
    const double top = op.data().type == DataType::int8 ? 127 : 255;
    const double largest = (top - static_cast<double>(input.zero_point())) * input.scale();
    if (largest <= logarithm(output.scale() * 0x1p31)) return pass();
    return fail("the input reaches {} and the output's scale is {}", largest, output.scale());
  }

  /// std::log is not constexpr. This is within 0.001 of it for a positive number.
  static constexpr double logarithm(double value) {
    constexpr double ln2 = 0.6931471805599453;
    const auto bits = std::bit_cast<std::uint64_t>(value);
    const double fraction = static_cast<double>(bits & ((std::uint64_t{1} << 52) - 1)) * 0x1p-52;
    const double z = fraction / (fraction + 2);
    return (static_cast<double>(bits >> 52) - 1023) * ln2 + 2 * z * (1 + z * z / 3 + z * z * z * z / 5);
  }
};

struct WholeCellClip : Miscompiles {
  static constexpr std::string_view id = "vela.lstm-clip", doc = "cell_clip must be a whole number.",
                                    why = "Vela drops its fraction, so a clip below 1 is no clip at all.",
                                    remedy = "Train with a whole cell_clip, or with none.";
  constexpr Result operator()(const OpView& op) const {
    constexpr float always_whole = 1 << 23;
    const float clip = op.attributes.cell_clip;
    const bool has_fraction = clip > 0 && clip < always_whole && static_cast<float>(static_cast<int>(clip)) != clip;
    return has_fraction ? fail("it is {}", clip) : pass();
  }
};

struct TanhCell : Miscompiles {
  static constexpr std::string_view id = "vela.lstm-activation", doc = "The cell's activation must be TANH.",
                                    why = "Vela uses TANH whatever the model says.",
                                    remedy = "Train the layer with the tanh activation.";
  constexpr Result operator()(const OpView& op) const {
    return op.activation == Activation::tanh ? pass() : fail("it is {}", name(op.activation));
  }
};

struct CentredNearest : Miscompiles {
  static constexpr std::string_view
      id = "vela.nearest-centers",
      doc = "With neither align_corners nor half_pixel_centers, the image must grow by whole factors.",
      why = "Vela turns half_pixel_centers on, which at any other factor picks other pixels.",
      remedy = "Train and export with half_pixel_centers, or keep this operator on the CPU with Vela's --ignore-ops.";
  constexpr Result operator()(const OpView& op) const {
    if (op.attributes.align_corners || op.attributes.half_pixel_centers) return pass();
    const rules::detail::Resizing resizing{op};
    const auto is_whole = [](const rules::detail::ResizedAxis& axis) { return axis.has_factor(axis.factor()); };
    return is_whole(resizing.rows) && is_whole(resizing.columns) ? pass() : resizing.refuse();
  }
};

struct DefinedResize : Miscompiles {
  static constexpr std::string_view id = "vela.resize-flags", doc = OneResizeFlag::doc,
                                    why = "Both together have no defined result, yet Vela compiles them.",
                                    remedy = OneResizeFlag::remedy;
  constexpr Result operator()(const OpView& op) const {
    return rules::detail::Resizing{op}.trivial() ? pass() : OneResizeFlag{}(op);
  }
};

}  // namespace opgate::rules::vela
