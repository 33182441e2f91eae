#pragma once

#include <string_view>

#include <opgate/analysis/cause.hpp>

/// To the owner of an NNAPI model, Keras and the TFLite converter's settings mean nothing.
namespace opgate::detail::reporting {

/// Empty where the usual fix serves.
constexpr std::string_view nnapi_fix(CauseKind kind) {
  switch (kind) {
    case CauseKind::float_model:
    case CauseKind::float16_model:
    case CauseKind::dynamic_range:
    case CauseKind::partly_quantized:
    case CauseKind::float_island:
      return "Give the tensors of these operations a quantised type, such as TENSOR_QUANT8_ASYMM_SIGNED.";
    case CauseKind::float_io:
      return "Take these conversions out of the model, and apply the scales in the application.";
    default: return {};
  }
}

}  // namespace opgate::detail::reporting
