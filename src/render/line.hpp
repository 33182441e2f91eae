#pragma once

#include <cstdint>
#include <string>

namespace opgate::detail::reporting {

enum class Tone : std::uint8_t { plain, good, warning, bad };

struct Line {
  std::string label{};
  std::string text{};
  Tone tone = Tone::plain;
};

}  // namespace opgate::detail::reporting
