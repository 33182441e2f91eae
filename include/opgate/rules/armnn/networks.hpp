#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include <opgate/rules/armnn/types.hpp>
#include <opgate/rules/common/coverage.hpp>
#include <opgate/shape/detail/lstm_operands.hpp>

/// Arm NN's LSTM layers, and those that it makes of custom operators.
namespace opgate::rules::armnn {

struct LstmWeights {
  static constexpr std::string_view
      id = "armnn.lstm-weights",
      doc = "An LSTM must have weights and a bias for each gate, and they must be constant.",
      why = "They are stored in the layer when the network is built.",
      remedy = "Convert the LSTM in its full form, and fold whatever computes its weights into constants.";
  constexpr Result operator()(const OpView& op) const {
    using enum opgate::detail::LstmPart;
    if (op.inputs.size() <= opgate::detail::lstm_cell_state) return fail("there are {} inputs", op.inputs.size());
    for (std::size_t i = 0; i < op.inputs.size(); ++i) {
      const auto part = opgate::detail::lstm_part(i);
      if (part == input || part == output_state || part == cell_state) continue;
      if (op.input(i).present() && !op.input(i).constant())
        return fail("{} is computed at run time", Operand::input(i));
    }
    return pass();
  }
};

struct StepLstmTypes {
  static constexpr std::string_view
      id = "armnn.lstm-step-types",
      doc = "An LSTM must have one type throughout, {types}, unless it is NNAPI's QUANTIZED_LSTM.",
      why = "Only that operation becomes the layer for 8-bit data, which its symmetric weights tell.",
      remedy = "Keep the LSTM in float32, or convert it as UNIDIRECTIONAL_SEQUENCE_LSTM.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    if (op.input().type == DataType::int8 && op.input(2).symmetric) return pass();
    if (const Result input = InputType{types}(op); !input) return input;
    if (const Result inputs = InputsAlike{}(op); !inputs) return inputs;
    return KeepsType{}(op);
  }
};

struct SequenceLstmTypes {
  static constexpr std::string_view
      id = "armnn.lstm-types",
      doc =
          "Weights of every kind must be {weights}, the gates' biases {biases}, and a projection's bias of the "
          "input's type. None may be symmetric int8.",
      why = "The backend checks peepholes and normalisation weights as it does the gates' weights.",
      remedy = "Use float32, or an LSTM without peepholes, normalisation and a projection's bias.";
  TypeSet weights = no_default;
  TypeSet biases = no_default;
  constexpr auto limits() const { return std::array{Limit{"weights", weights}, Limit{"biases", biases}}; }
  constexpr Result operator()(const OpView& op) const {
    using opgate::detail::LstmPart;
    for (std::size_t i = 1; i < op.inputs.size(); ++i) {
      const TensorView& tensor = op.input(i);
      const LstmPart part = opgate::detail::lstm_part(i);
      if (!tensor.present() || part == LstmPart::output_state || part == LstmPart::cell_state) continue;
      TypeSet allowed = part == LstmPart::bias ? biases : weights;
      if (part == LstmPart::projection_bias) allowed = {op.input().type};
      if (!allowed.contains(tensor.type) || detail::is_symmetric_int8(tensor))
        return fail("{} is {}", Operand::input(i), detail::type_name(tensor));
    }
    return pass();
  }
};

inline constexpr std::array<std::string_view, 2> volume_pools{"AveragePool3D", "MaxPool3D"};
inline constexpr std::array custom_operators{detection_post_process, volume_pools[0], volume_pools[1]};

struct DetectionInputs {
  static constexpr std::string_view id = "armnn.detection-types",
                                    doc =
                                        "The boxes and scores to post-process must be {types}, and not symmetric int8.",
                                    why = "The backend decodes no other type.", remedy = "Dequantise them first.";
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    for (std::size_t i = 0; i < 2 && op.custom_code == detection_post_process; ++i) {
      if (!types.contains(op.input(i).type) || detail::is_symmetric_int8(op.input(i)))
        return fail("{} is {}", Operand::input(i), detail::type_name(op.input(i)));
    }
    return pass();
  }
};

struct VolumePoolTypes {
  static constexpr std::string_view
      id = "armnn.pool3d-types",
      doc = "A 3-D pool's input must be {types}, and not symmetric int8, and its output of the same type.",
      why = InputType::why, remedy = InputType::remedy;
  TypeSet types = no_default;
  constexpr auto limits() const { return std::array{Limit{"types", types}}; }
  constexpr Result operator()(const OpView& op) const {
    if (!CustomListed<volume_pools>{}(op)) return pass();
    if (!types.contains(op.input().type) || detail::is_symmetric_int8(op.input()))
      return fail("{} is {}", Operand::input(), detail::type_name(op.input()));
    return KeepsType{}(op);
  }
};

}  // namespace opgate::rules::armnn
