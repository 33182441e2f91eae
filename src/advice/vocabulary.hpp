#pragma once

#include <string_view>

#include <opgate/report/report.hpp>

/// The sentences of advice that depend on where a model came from.
namespace opgate::detail::reporting {

/// The defaults speak only of the model itself, and so suit any framework.
struct Vocabulary {
  std::string_view quantise =
      "Quantise every layer, weights and activations both, to int8. That takes sample inputs to calibrate on.";
  std::string_view leave_out_float16 = "Export it without float16 weights.";
  /// For an operator that was left in float though it has an integer form.
  std::string_view quantise_the_rest = "Have the quantiser take it in.";
  std::string_view fix_batch = "Export the model with a fixed batch size.";
  std::string_view fix_shape = "Export the model with every dimension of its inputs fixed.";
  std::string_view constant_sizes = "Write sizes as constants, and avoid shapes that depend on the data.";
  std::string_view unroll = "Unroll the loop";
  std::string_view dilate = "Write that as one convolution with a dilation";
  /// The owner runs tf.lite.TFLiteConverter, so its settings and its habits are of use.
  bool tflite_converter = false;
};

constexpr Vocabulary vocabulary_of(Framework framework) {
  Vocabulary words;
  switch (framework) {
    case Framework::keras:
      words = vocabulary_of(Framework::tensorflow);
      words.fix_batch = "Convert with a fixed batch size, as with keras.Input(shape, batch_size=1).";
      words.fix_shape = "Convert with every dimension fixed, as with keras.Input(shape, batch_size=1).";
      words.unroll = "Unroll the loop, as with unroll=True on a Keras recurrent layer";
      words.dilate = "Write that as one layer with dilation_rate";
      break;
    case Framework::tensorflow:
      words.quantise =
          "Convert it with full-integer quantisation: optimizations=[tf.lite.Optimize.DEFAULT], a "
          "representative_dataset, target_spec.supported_ops=[tf.lite.OpsSet.TFLITE_BUILTINS_INT8], and "
          "inference_input_type and inference_output_type both tf.int8.";
      words.leave_out_float16 = "Leave out target_spec.supported_types=[tf.float16].";
      words.quantise_the_rest = "Try a current converter with only TFLITE_BUILTINS_INT8 in target_spec.supported_ops.";
      words.constant_sizes =
          "Write sizes as constants, with x.shape in place of tf.shape(x), and avoid shapes that depend on the data.";
      words.tflite_converter = true;
      break;
    case Framework::pytorch:
      words.quantise =
          "Quantise every layer to int8 before you export it from PyTorch. It must be static quantisation, which "
          "covers the activations too and takes sample inputs to calibrate on.";
      break;
    case Framework::nnapi:
      words.quantise = words.quantise_the_rest =
          "Give the tensors of these operations a quantised type, such as TENSOR_QUANT8_ASYMM_SIGNED.";
      words.leave_out_float16 = "Store no weights as TENSOR_FLOAT16.";
      words.fix_batch = words.fix_shape = "Give every dimension of the model's inputs.";
      break;
    case Framework::unknown: break;
  }
  return words;
}

}  // namespace opgate::detail::reporting
