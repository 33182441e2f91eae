#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <opgate/rules/acl/types.hpp>
#include <opgate/rules/common/coverage.hpp>
#include <opgate/shape/detail/lstm_operands.hpp>

namespace opgate::detail::acl {

/// The types that the 8-bit LSTM takes.
constexpr rules::acl::Elements quantized_lstm_types(LstmPart part) {
  switch (part) {
    case LstmPart::input:
    case LstmPart::output_state: return {Element::qasymm8_signed};
    case LstmPart::weights: return {Element::qasymm8_signed, Element::qsymm8};
    case LstmPart::bias:
    case LstmPart::projection_bias: return {Element::s32};
    default: return {Element::qsymm16};
  }
}

}  // namespace opgate::detail::acl

/// Compute Library's rules for the functions that are small networks: an LSTM's step, and the decoding of detections.
namespace opgate::rules::acl {

struct FullLstm : OperatorModelled {
  constexpr Result operator()(const OpView& op) const {
    return op.inputs.size() != opgate::detail::basic_lstm_inputs ? pass() : fail("the basic LSTM is not modelled");
  }
};

struct LstmTypes {
  static constexpr std::string_view
      id = "acl.lstm-types",
      doc =
          "An LSTM must be of one floating-point type throughout, or else have 8-bit signed data and weights, S32 "
          "biases, and a QSYMM16 cell state, peepholes and normalisation weights.",
      why = "The library has a function for each, and none for float data with quantised weights.",
      remedy = "Quantise the whole model, or none of it.";
  constexpr Result operator()(const OpView& op) const {
    if (op.inputs.size() == opgate::detail::basic_lstm_inputs) return pass();
    if (op.inputs.size() <= opgate::detail::lstm_cell_state) return fail("there are {} inputs", op.inputs.size());
    const bool floats = lib::is(op.input(), elements::fp);
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      if (!op.input(i).present()) continue;
      const Result result =
          floats ? lib::follows_input(op, Operand::input(i))
                 : lib::has_type(op, Operand::input(i), lib::quantized_lstm_types(opgate::detail::lstm_part(i)));
      if (!result) return result;
      if (opgate::detail::lstm_part(i) == opgate::detail::LstmPart::weights &&
          lib::element(op.input(i)) != lib::element(op.input(2))) {
        return fail("the weights are {} and {}", lib::type_name(op.input(2)), lib::type_name(op.input(i)));
      }
    }
    return pass();
  }
};

struct LstmCellScale {
  static constexpr std::string_view id = "acl.lstm-cell-scale",
                                    doc = "A quantised cell state must have a scale of at most 2^-{shift}.",
                                    why = "The function keeps the state in fixed point, with few integer bits.",
                                    remedy = "Clip the cell state, and quantise the model again.";
  int shift = no_default;
  constexpr auto limits() const { return std::array{Limit{"shift", shift}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& state = op.input(opgate::detail::lstm_cell_state);
    if (lib::element(state) != Element::qsymm16) return pass();
    const float scale = state.quantization.scale();
    return scale * static_cast<float>(1 << shift) <= 1 ? pass() : fail("the scale is {}", scale);
  }
};

template <Elements Encodings>
struct DetectionTypes {
  static constexpr std::string_view
      id = "acl.detection-types",
      doc =
          "The boxes must be {types} and the anchors of their type. The scores must be quantised if the boxes are, "
          "and all four outputs F32.",
      why = "The function decodes and dequantises no other types.",
      remedy = "Dequantise the boxes, scores and anchors first.";
  constexpr auto limits() const { return std::array{Limit{"types", lib::spelt<Encodings>.c_str()}}; }
  constexpr Result operator()(const OpView& op) const {
    constexpr std::size_t outputs = 4;
    if (op.custom_code != detection_post_process) return pass();
    if (Result boxes = lib::has_type(op, Operand::input(), Encodings); !boxes) return boxes;
    if (Result anchors = lib::follows_input(op, Operand::input(2)); !anchors) return anchors;
    if (lib::is(op.input(), elements::q8) && !lib::is(op.input(1), elements::quantized - Elements{Element::qasymm16}))
      return lib::follows_input(op, Operand::input(1));
    for (std::size_t i = 0; i < outputs; ++i) {
      if (Result result = lib::has_type(op, Operand::output(i), {Element::f32}); !result) return result;
    }
    return pass();
  }
};

struct DetectionShapes {
  static constexpr std::string_view
      id = "acl.detection-shapes",
      doc = "There must be one image, with {coordinates} coordinates, a row of scores and an anchor for each box.",
      why = "The function decodes neither batches nor keypoints.",
      remedy = "Post-process one image at a time, and slice the keypoints off.";
  std::int64_t coordinates = no_default;
  constexpr auto limits() const { return std::array{Limit{"coordinates", coordinates}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.custom_code != detection_post_process || lib::has_dynamic_axis(op)) return pass();
    const Shape& boxes = op.input().shape;
    const std::int64_t count = boxes.from_end(1);
    const bool fit = lib::dimensions(boxes) <= 2 && boxes.from_end(0) == coordinates &&
                     op.input(1).shape.from_end(1) == count && op.input(2).shape.from_end(1) == count;
    return fit ? pass()
               : fail("the boxes are {}, the scores {} and the anchors {}", boxes, op.input(1).shape,
                      op.input(2).shape);
  }
};

}  // namespace opgate::rules::acl
