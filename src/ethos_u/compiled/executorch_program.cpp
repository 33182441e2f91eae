#include "ethos_u/compiled/executorch_program.hpp"

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/frontend/detail/signatures.hpp>

#include "ethos_u/compiled/bare_segments.hpp"
#include "ethos_u/compiled/byte_cursor.hpp"
#include "io/stored_table.hpp"

namespace opgate::detail {
namespace {

// The fields that are of use here, by their numbers in the program's FlatBuffers tables.
// clang-format off
struct ProgramSlot   { enum : std::uint8_t { methods = 1, inline_data = 3, segments = 4 }; };
struct MethodSlot    { enum : std::uint8_t { delegates = 7 }; };
struct DelegateSlot  { enum : std::uint8_t { backend, data, settings }; };
struct ReferenceSlot { enum : std::uint8_t { in_segment, index }; };
struct SegmentSlot   { enum : std::uint8_t { offset, size }; };
struct SettingSlot   { enum : std::uint8_t { key, value }; };
// clang-format on

class PteReader {
 public:
  explicit PteReader(std::span<const std::byte> file)
      : file_(file), root_(io::StoredTable::root(file)), allowance_(file.size()) {}

  Graph read() && {
    std::uint64_t found = 0;
    for (const io::StoredTable& method : root_.tables(ProgramSlot::methods)) {
      allowance_.add_entries(method.count(MethodSlot::delegates));
      for (const io::StoredTable& delegate : method.tables(MethodSlot::delegates)) {
        if (delegate.text(DelegateSlot::backend) != "EthosUBackend") continue;
        require_at_most(++found, container_limits::segments, "Ethos-U delegates");
        BareSegment segment = read_blocks(data_of(delegate));
        segment.staging_bytes = dedicated_sram(delegate);
        wrapper_.add(segment);
      }
    }
    if (found == 0) {
      throw Error(ErrorCode::unknown_format,
                  "this ExecuTorch program has no Ethos-U delegate, so nothing of it runs on the NPU; lower it with an "
                  "EthosUPartitioner");
    }
    return std::move(wrapper_).finish(executorch_description);
  }

 private:
  [[noreturn]] static void refuse(const std::string& cause) {
    throw Error(ErrorCode::damaged, "this ExecuTorch program is damaged: " + cause);
  }

  std::span<const std::byte> data_of(const io::StoredTable& delegate) const {
    const std::optional<io::StoredTable> reference = delegate.table(DelegateSlot::data);
    if (!reference) refuse("a delegate has no data");
    const auto index = reference->scalar<std::uint32_t>(ReferenceSlot::index);
    if (reference->scalar<std::uint8_t>(ReferenceSlot::in_segment) == 0)
      return root_.table(ProgramSlot::inline_data, index).list(0, 1);

    // A header after the file's mark says where the segments start.
    ByteCursor header{file_, "this ExecuTorch program"};
    header.take(8);
    if (as_text(header.take(4)) != "eh00") refuse("it has segments, and no header that says where");
    header.take(12);  // The lengths of the header and of the program.
    ByteCursor segments{file_, "this ExecuTorch program"};
    segments.take(header.read<std::uint64_t>());
    const io::StoredTable segment = root_.table(ProgramSlot::segments, index);
    segments.take(segment.scalar<std::uint64_t>(SegmentSlot::offset));
    return segments.take(segment.scalar<std::uint64_t>(SegmentSlot::size));
  }

  /// Each block has a name, a size and a flag in 32 bytes, and then its contents, padded to 16.
  BareSegment read_blocks(std::span<const std::byte> data) {
    BareSegment segment;
    for (ByteCursor blocks{data, "the data of an Ethos-U delegate"};;) {
      allowance_.add_entries(1);
      ByteCursor header = blocks.part(32);
      std::string_view name = as_text(header.take(16));
      name = name.substr(0, name.find('\0'));
      const std::uint64_t size = header.word();
      ByteCursor contents = blocks.part(size);
      blocks.take((16 - size % 16) % 16);
      if (header.read<std::uint8_t>() != 0) {
        throw Error(ErrorCode::not_modelled,
                    "this ExecuTorch program keeps a delegate's commands or weights in another file; export it without "
                    "external_block_placements");
      }
      if (name == "persistent_size") {
        throw Error(ErrorCode::not_modelled,
                    "a delegate of this ExecuTorch program owns mutable buffers, which opgate does not model");
      }
      if (name == "cmd_data") segment.payload = contents.rest();
      if (name == "weight_data") segment.constants = contents.rest();
      if (name == "scratch_size") segment.arena_bytes = read_size(contents);
      if (name == "inputs") segment.inputs = read_ports(contents);
      if (name == "outputs") segment.outputs = read_ports(contents);
      if (name == "vela_end_stream") return segment;
    }
  }

  static std::int32_t read_size(ByteCursor& cursor) {
    const auto size = cursor.read<std::int32_t>();
    if (size < 0) refuse("a size or an offset is negative");
    return size;
  }

  /// Each has its shape, the size of an element, an offset and a region. Releases differ in the rank of the shapes.
  std::vector<BareSegment::Port> read_ports(ByteCursor list) {
    const auto count = static_cast<std::size_t>(read_size(list));
    const std::size_t words = count == 0 ? 0 : list.rest().size() / sizeof(std::int32_t) / count;
    if (count > 0 && (words < 3 || words > 3 + max_rank)) refuse("a delegate's list of tensors has the wrong size");
    allowance_.add_tensors(count);
    std::vector<BareSegment::Port> ports(count);
    for (BareSegment::Port& port : ports) {
      while (port.shape.size() + 3 < words) port.shape.push_back(read_size(list));
      port.element_bytes = read_size(list);
      port.offset = read_size(list);
      list.word();  // The payload's header tells the region too.
    }
    return ports;
  }

  /// The file does not say how much of that SRAM a delegate uses, only how much Vela was offered.
  std::optional<std::int32_t> dedicated_sram(const io::StoredTable& delegate) {
    allowance_.add_entries(delegate.count(DelegateSlot::settings));
    for (const io::StoredTable& setting : delegate.tables(DelegateSlot::settings)) {
      if (setting.text(SettingSlot::key) != "compile_flags") continue;
      const std::string_view flags = setting.text(SettingSlot::value);
      allowance_.use_text(flags);
      if (flags.find("--memory-mode=Dedicated_Sram") == std::string_view::npos) return std::nullopt;
      constexpr std::int32_t usual_kib = 384;
      const std::int32_t bytes = number_after(flags, "--arena-cache-size"),
                         kib = number_after(flags, "=Dedicated_Sram");
      return bytes > 0 ? bytes : (kib > 0 && kib < 1 << 21 ? kib : usual_kib) * 1024;
    }
    return std::nullopt;
  }

  /// The number that follows a word and one more character, or 0.
  static std::int32_t number_after(std::string_view text, std::string_view word) {
    const std::size_t at = text.find(word);
    std::int32_t number = 0;
    if (at != std::string_view::npos && at + word.size() < text.size()) {
      text.remove_prefix(at + word.size() + 1);
      std::from_chars(text.data(), text.data() + text.size(), number);
    }
    return number;
  }

  std::span<const std::byte> file_;
  io::StoredTable root_;
  Allowance allowance_;
  SegmentWrapper wrapper_;
};

}  // namespace

bool is_executorch_program(std::span<const std::byte> file) {
  return file.size() >= 8 && as_text(file).substr(4, 3) == "ET1";
}

Graph read_executorch_program(std::span<const std::byte> file) { return PteReader{file}.read(); }

}  // namespace opgate::detail
