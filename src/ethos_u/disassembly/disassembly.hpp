#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "ethos_u/stream/stream.hpp"

/// Command streams in words: one line for each thing that the NPU is told to do. docs/inspect.md explains the notation.
namespace opgate::detail::disassembly {

// A step of an Ethos-U55's or U65's stream.

/// Static text, such as "conv".
std::string_view name_of(const stream::Step& step);
/// What it works on, such as "int8[8,8,4] -> int8[4,4,16]  kernel 3x3 stride 2x2".
std::string summary_of(const stream::Step& step);
/// The same with addresses, layouts and arithmetic.
std::string operands_of(const stream::Step& step);

struct Line {
  enum class Kind : std::uint8_t { operation, transfer, control };

  std::size_t position = 0;  ///< Of the command that starts it, in bytes from the first command.
  Kind kind = Kind::control;
  std::string_view name{};
  std::string operands{};
};

/// Calls `visit` for each line of an Ethos-U85's stream, with its STOP. Throws Error if it is damaged.
void describe_u85(std::span<const std::byte> commands, const std::function<void(Line)>& visit);

/// Such as "arena".
std::string_view region_name(int region);

}  // namespace opgate::detail::disassembly
