#include "ethos_u/compiled/payload.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include <opgate/graph/error.hpp>

#include "ethos_u/compiled/byte_cursor.hpp"

namespace opgate::detail {
namespace {

constexpr std::size_t word_bytes = 4;

constexpr std::uint32_t mark(const char (&letters)[5]) {  // NOLINT(*-avoid-c-arrays): a literal of four letters
  return letters[0] | letters[1] << 8 | letters[2] << 16 | letters[3] << 24;
}

/// COP1 is a list of these. The low byte of each one's first word says which it is.
enum class DriverAction : std::uint8_t {
  configuration = 1,
  commands = 2,
  read_registers = 3,
  dump_ram = 4,
  nothing = 5
};

Payload read_cop1(ByteCursor cursor) {
  using enum DriverAction;
  Payload payload{.framing = 1};
  bool configured = false;
  while (!cursor.rest().empty()) {
    const std::uint32_t word = cursor.word();
    switch (static_cast<DriverAction>(word & 0xFFU)) {
      case configuration:
        payload.configuration = cursor.word();
        payload.architecture = cursor.word();
        configured = true;
        break;
      case commands:
        if (!payload.commands.empty())
          throw Error(ErrorCode::not_modelled, "its payload has a second command stream, which is not modelled");
        payload.commands = cursor.take(word_bytes * ((word & 0xFF00U) << 8 | word >> 16));
        break;
      case read_registers:
      case dump_ram:
      case nothing: break;
      default:
        throw Error(ErrorCode::damaged,
                    fmt::format("its payload is damaged: the driver has no action {}", word & 0xFFU));
    }
  }
  if (!configured) throw Error(ErrorCode::damaged, "its payload does not say which NPU it is for");
  return payload;
}

/// Parts within parts, each with its size: the body, its one entry, and that entry's metadata.
Payload read_cop2(ByteCursor cursor) {
  constexpr std::uint32_t command_entry = 1;
  constexpr std::uint32_t whole_arena = 1;
  constexpr std::uint32_t separate_regions = 2;
  if (const std::uint32_t major = cursor.word() & 0xFFFFU; major != 1) {
    throw Error(ErrorCode::not_modelled,
                fmt::format("its payload is in version {} of COP2, and only version 1 is modelled", major));
  }
  ByteCursor body = cursor.part(cursor.read<std::uint64_t>());
  if (body.word() != command_entry)
    throw Error(ErrorCode::damaged, "its payload is damaged: the first entry is no command stream");
  ByteCursor entry = body.part(body.word());
  if (!body.rest().empty())
    throw Error(ErrorCode::not_modelled, "its payload has a second entry, which is not modelled");

  ByteCursor metadata = entry.part(entry.word());
  if (metadata.word() != mark("VEUM")) throw Error(ErrorCode::damaged, "its payload does not say which NPU it is for");
  metadata.word();  // A version. The size that follows lets a later one add fields.
  ByteCursor fields = metadata.part(metadata.word());
  Payload payload{.framing = 2, .commands = entry.rest()};
  payload.configuration = fields.word();
  payload.architecture = fields.word();
  const std::uint32_t addressing = fields.word();
  if (addressing != whole_arena && addressing != separate_regions) {
    throw Error(ErrorCode::not_modelled,
                fmt::format("its payload asks for addressing mode {}, which is not modelled", addressing));
  }
  payload.separate_io = addressing == separate_regions;
  return payload;
}

}  // namespace

Payload read_payload(std::span<const std::byte> bytes) {
  ByteCursor cursor{bytes, "its payload"};
  const std::uint32_t first = bytes.size() < word_bytes ? 0 : cursor.word();
  if (first != mark("COP1") && first != mark("COP2")) {
    throw Error(ErrorCode::damaged, "its first input is no payload for the driver, which starts with COP1 or COP2");
  }
  const Payload payload = first == mark("COP1") ? read_cop1(cursor) : read_cop2(cursor);
  if (payload.commands.empty()) throw Error(ErrorCode::damaged, "its payload has no commands");
  if (payload.commands.size() % word_bytes != 0)
    throw Error(ErrorCode::damaged, "its payload is damaged: it ends within a command");
  return payload;
}

std::vector<std::byte> write_payload(std::uint32_t configuration_word, std::span<const std::byte> stream) {
  using enum DriverAction;
  constexpr std::uint32_t configuration_version = 0x00100000, architecture_1_0_6 = 0x10066001;
  const auto action = [](DriverAction code, std::uint32_t rest = 0) { return static_cast<std::uint32_t>(code) | rest; };
  const auto words = static_cast<std::uint32_t>(stream.size() / word_bytes);
  const std::array header{mark("COP1"),       action(configuration, configuration_version),
                          configuration_word, architecture_1_0_6,
                          action(nothing),    action(nothing),
                          action(nothing),    action(commands, words >> 16 << 8 | words << 16)};
  std::vector<std::byte> payload(sizeof header + stream.size());
  std::ranges::copy(stream, std::ranges::copy(std::as_bytes(std::span{header}), payload.begin()).out);
  return payload;
}

}  // namespace opgate::detail
