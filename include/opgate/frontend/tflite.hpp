#pragma once

#include <cstddef>
#include <span>
#include <string>

#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/frontend/detail/tflite/reader.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate {

/// Reads a TFLite model from bytes that need not be trusted, or throws Error with the cause.
///
/// The graph points into the bytes, which must outlive it. They are copied only if their address is
/// not a multiple of eight.
inline Graph read_tflite(std::span<const std::byte> file) {
  if (detail::tflite::has_mark(file)) return detail::tflite::Reader{file}.read();
  throw Error(ErrorCode::unknown_format,
              std::string{detail::recognise(file).value_or("this is not a TFLite model: it lacks the mark TFL3")});
}

}  // namespace opgate
