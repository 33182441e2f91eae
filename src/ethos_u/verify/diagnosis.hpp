#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <opgate/compiler/verify.hpp>

#include "ethos_u/run/interpreter.hpp"
#include "ethos_u/verify/trace.hpp"

namespace opgate::detail::verifying {

/// Where a difference comes from, as positions of the source's nodes in the model's order.
struct Diagnosis {
  Verification::Cause cause = Verification::Cause::wrong_result;
  std::vector<std::size_t> first{};     ///< It starts at one of these.
  std::vector<std::size_t> suspects{};  ///< All between the last tensors that are right and the wrong one.
};

/// Computes the source again up to `wrong`, and looks for each result in the trace. `values` holds just what both
/// models were fed, and `actual` is what the NPU gave. Throws Error if the source cannot be computed.
Diagnosis diagnose(running::Interpreter& source, running::TensorValues& values, Trace& trace, TensorId wrong,
                   ByteSpan actual);

}  // namespace opgate::detail::verifying
