#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <optional>
#include <string_view>

namespace opgate {

/// A compiler's release. Its patches do not count.
struct Version {
  int major = 0;
  int minor = 0;

  friend constexpr auto operator<=>(const Version&, const Version&) = default;
};

/// Reads "5", "5.1" or "5.1.0".
constexpr std::optional<Version> parse_version(std::string_view text) {
  constexpr int most_digits = 4;
  std::array<int, 3> parts{};
  std::size_t part = 0;
  int digits = 0;
  for (const char next : text) {
    if (next == '.' && digits > 0 && part + 1 < parts.size()) {
      ++part;
      digits = 0;
    } else if (next >= '0' && next <= '9' && digits < most_digits) {
      parts[part] = parts[part] * 10 + (next - '0');
      ++digits;
    } else {
      return std::nullopt;
    }
  }
  return digits > 0 ? std::optional{Version{parts[0], parts[1]}} : std::nullopt;
}

}  // namespace opgate
