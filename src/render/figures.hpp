#pragma once

#include <cstdint>
#include <string>

#include <fmt/format.h>

#include <opgate/report/wording.hpp>

#include "advice/phrases.hpp"

/// Sizes and times as people read them.
namespace opgate::detail::reporting {

/// "1,234,567"
inline std::string grouped(std::int64_t number) {
  return fmt::to_string(fmt::group_digits(static_cast<std::uint64_t>(number)));
}

inline std::string exact_bytes(std::int64_t bytes) {
  return bytes < 1024 ? counted(bytes, "byte") : fmt::format("{} bytes ({})", grouped(bytes), describe_bytes(bytes));
}

inline std::string duration(double seconds) {
  if (seconds >= 1) return fmt::format("{:.2f} s", seconds);
  return seconds >= 1e-4 ? fmt::format("{:.2f} ms", seconds * 1e3) : fmt::format("{:.1f} us", seconds * 1e6);
}

inline std::string npu_time(std::int64_t cycles, double clock_hz) {
  return fmt::format("{} cycles, or {} at {} MHz, for the NPU alone", grouped(cycles),
                     duration(static_cast<double>(cycles) / clock_hz), clock_hz / 1e6);
}

}  // namespace opgate::detail::reporting
