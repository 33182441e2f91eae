#include "ethos_u/compiled/raw_output.hpp"

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/frontend/detail/signatures.hpp>

#include "ethos_u/compiled/bare_segments.hpp"
#include "ethos_u/compiled/byte_cursor.hpp"
#include "ethos_u/compiled/container.hpp"
#include "io/npy.hpp"

namespace opgate::detail {
namespace {

constexpr std::string_view member_mark = "PK\x03\x04";
constexpr std::size_t member_name_at = 30;
constexpr std::int64_t most_numbers = 1 << 16;

[[noreturn]] void damaged(const std::string& cause) {
  throw Error(ErrorCode::damaged, "this raw output of Vela's is damaged: " + cause);
}

/// The arrays of an .npz file, which is a zip archive that Vela does not compress.
class Archive {
 public:
  explicit Archive(std::span<const std::byte> file) {
    ByteCursor cursor{file, "this raw output of Vela's"};
    while (as_text(cursor.rest()).starts_with(member_mark) && std::ssize(members_) < most_numbers) read_member(cursor);
  }

  bool has(const std::string& name) const { return members_.contains(name + ".npy"); }

  /// The C++ core saves bytes as one string, and the Python core as uint8, or as None if there are none.
  std::span<const std::byte> bytes(const std::string& name) const {
    const auto [header, elements] = array(name);
    if (header.descr == "|O") return {};
    if (header.type() != DataType::uint8 && !header.descr.starts_with("|S")) damaged(name + " does not hold bytes");
    return elements;
  }

  /// All that the array holds, row after row.
  std::vector<std::int32_t> numbers(const std::string& name) const {
    const auto [header, elements] = array(name);
    if (elements.empty()) return {};
    const bool wide = header.descr == "<i8";
    if ((!wide && header.descr != "<i4") || header.fortran_order) damaged(name + " does not hold whole numbers");
    std::vector<std::int32_t> values;
    for (ByteCursor cursor{elements, "a list in this raw output of Vela's"}; !cursor.rest().empty();) {
      const std::int64_t value = wide ? cursor.read<std::int64_t>() : cursor.read<std::int32_t>();
      if (value < 0 || value > std::numeric_limits<std::int32_t>::max() || std::ssize(values) == most_numbers) {
        damaged(name + " holds a number that is out of range, or too many");
      }
      values.push_back(static_cast<std::int32_t>(value));
    }
    return values;
  }

  std::int32_t number(const std::string& name) const {
    const std::vector<std::int32_t> values = numbers(name);
    if (values.size() != 1) damaged(name + " is not one number");
    return values[0];
  }

 private:
  void read_member(ByteCursor& cursor) {
    ByteCursor header = cursor.part(member_name_at);
    header.take(8);  // The mark, a version and flags.
    if (header.read<std::uint16_t>() != 0) {
      throw Error(ErrorCode::not_modelled,
                  "this raw output of Vela's has been compressed; give the file that Vela wrote");
    }
    header.take(12);  // A time, a checksum and the compressed size.
    std::uint64_t size = header.word();
    const std::string_view name = as_text(cursor.take(header.read<std::uint16_t>()));
    ByteCursor extra = cursor.part(header.read<std::uint16_t>());
    if (size == std::numeric_limits<std::uint32_t>::max()) {
      extra.word();  // The heading of the Zip64 record, which has the true size.
      size = extra.read<std::uint64_t>();
    }
    members_.emplace(name, cursor.take(size));
  }

  std::pair<io::npy::Header, std::span<const std::byte>> array(const std::string& name) const {
    const auto found = members_.find(name + ".npy");
    if (found == members_.end()) damaged("it has no " + name);
    try {
      io::npy::Header header = io::npy::read_header(found->second);
      const std::span<const std::byte> elements = found->second.subspan(header.bytes);
      return {std::move(header), elements};
    } catch (const Error& error) {
      damaged(error.within(name).what());
    }
  }

  std::map<std::string_view, std::span<const std::byte>> members_;
};

/// Each array has a row for each tensor, and the shapes are padded with leading ones to one rank.
std::vector<BareSegment::Port> ports_in(const Archive& archive, const std::string& role) {
  const std::vector<std::int32_t> offsets = archive.numbers(role + "_offset");
  const std::vector<std::int32_t> sizes = archive.numbers(role + "_elem_size");
  const std::vector<std::int32_t> shapes = archive.numbers(role + "_shape");
  const std::size_t rank = offsets.empty() ? 0 : shapes.size() / offsets.size();
  if (sizes.size() != offsets.size() || shapes.size() != rank * offsets.size() || rank > max_rank) {
    damaged(fmt::format("its lists of each {}'s offset, element size and shape do not match", role));
  }
  std::vector<BareSegment::Port> ports;
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    const std::span<const std::int32_t> shape = std::span{shapes}.subspan(i * rank, rank);
    ports.push_back({{shape.begin(), shape.end()}, sizes[i], offsets[i]});
  }
  return ports;
}

}  // namespace

bool is_raw_output(std::span<const std::byte> file) {
  const std::string_view text = as_text(file);
  return text.starts_with(member_mark) && text.size() > member_name_at &&
         text.substr(member_name_at).starts_with("cmd_data.npy");
}

Graph read_raw_output(std::span<const std::byte> file) {
  const Archive archive{file};
  BareSegment segment{archive.bytes("cmd_data"), archive.bytes("weight_data"), archive.number("scratch_shape")};
  if (archive.number("scratch_fast_region") == regions::staging)
    segment.staging_bytes = archive.number("scratch_fast_shape");
  segment.inputs = ports_in(archive, "input");
  if (archive.has("variable_offset")) segment.variables = ports_in(archive, "variable");
  segment.outputs = ports_in(archive, "output");

  SegmentWrapper wrapper;
  wrapper.add(segment);
  return std::move(wrapper).finish(raw_output_description);
}

}  // namespace opgate::detail
