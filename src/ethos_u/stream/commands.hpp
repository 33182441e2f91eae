#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include <opgate/graph/error.hpp>

/// How a command stream is cut into commands. Every Ethos-U shares this framing.
namespace opgate::detail::stream {

/// docs/command-streams.md states the same figures.
namespace limits {

inline constexpr std::int64_t command_bytes = std::int64_t{1} << 24;  ///< The driver's own limit.
inline constexpr std::int64_t steps = 1'000'000;
inline constexpr std::int64_t weights_of_operation = std::int64_t{1} << 28;
inline constexpr std::int64_t checked_region_bytes = std::int64_t{1} << 31;
inline constexpr std::int64_t checking_work = std::int64_t{1} << 31;

}  // namespace limits

/// A command is one word, or two if it has data. The two kinds number their opcodes separately.
struct Command {
  static constexpr std::uint16_t first_register = 0x100;
  static constexpr std::uint32_t data_flag = 0x4000;

  std::size_t position = 0;  ///< In bytes from the first command.
  bool has_data = false;
  std::uint16_t opcode = 0;
  std::uint16_t parameter = 0;
  std::uint32_t data = 0;

  /// Every other command sets a register.
  constexpr bool is_action() const { return !has_data && opcode < first_register; }
};

[[noreturn]] inline void damaged(std::size_t position, const std::string& cause) {
  throw Error(ErrorCode::damaged, "the command stream is damaged at byte " + std::to_string(position) + ": " + cause);
}

/// Calls `visit(command)` for each command until it returns false. Throws Error if the bytes are not whole commands.
template <class Visit>
void for_each_command(std::span<const std::byte> bytes, Visit visit) {
  if (std::ssize(bytes) > limits::command_bytes) {
    throw Error(ErrorCode::over_limit, "the command stream has more than " + std::to_string(limits::command_bytes) +
                                           " bytes, which is the driver's limit");
  }
  for (std::size_t next = 0; next < bytes.size();) {
    Command command{.position = next};
    const auto take_word = [&] {
      std::uint32_t word = 0;
      if (bytes.size() - next < sizeof word) damaged(command.position, "it ends within a command");
      std::memcpy(&word, &bytes[next], sizeof word);
      next += sizeof word;
      return word;
    };
    const std::uint32_t word = take_word();
    if ((word & 0xBC00) != 0) damaged(command.position, "the word there is no command");
    command.has_data = (word & Command::data_flag) != 0;
    command.opcode = word & 0x3FF;
    command.parameter = static_cast<std::uint16_t>(word >> 16);
    if (command.has_data) command.data = take_word();
    if (!visit(command)) return;
  }
}

}  // namespace opgate::detail::stream
