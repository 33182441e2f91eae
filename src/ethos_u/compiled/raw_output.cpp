#include "ethos_u/compiled/raw_output.hpp"

#include <algorithm>
#include <cstdint>
#include <iterator>
#include <limits>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/graph/builder.hpp>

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

class RawReader {
 public:
  explicit RawReader(std::span<const std::byte> file) : archive_(file) {}

  Graph read() && {
    Links links{{add_constant("cmd_data"), add_constant("weight_data"), add_memory("scratch")}};
    const bool dedicated = archive_.number("scratch_fast_region") == regions::staging;
    links.inputs.push_back(dedicated ? add_memory("scratch_fast") : links.inputs.back());
    const std::vector<TensorId> inputs = add_tensors("input");
    links.inputs.insert(links.inputs.end(), inputs.begin(), inputs.end());
    if (archive_.has("variable_offset")) std::ranges::copy(add_tensors("variable"), std::back_inserter(links.inputs));
    links.outputs = add_tensors("output");

    builder_.add_node({.type = OpType::custom, .custom_code = compiled_operator}, links);
    builder_.set_inputs(inputs);
    builder_.set_outputs(links.outputs);
    builder_.set_description(raw_output_description);
    offsets_.insert(offsets_.begin(), {0, 1, static_cast<std::int32_t>(offsets_.size())});
    builder_.borrow_metadata({memory_plan_name, builder_.arena().copy(std::as_bytes(std::span{offsets_}))});
    return std::move(builder_).finish();
  }

 private:
  TensorId add(const std::string& name, TensorView view, std::span<const std::int32_t> shape, std::int32_t offset) {
    view.shape = builder_.arena().copy(shape);
    offsets_.push_back(offset);
    return builder_.borrow_tensor(view, builder_.arena().copy(name));
  }

  TensorId add_constant(const std::string& name) {
    const std::span<const std::byte> bytes = archive_.bytes(name);
    const auto size =
        static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), std::numeric_limits<std::int32_t>::max()));
    return add(name, {.type = DataType::uint8, .values = Values{bytes}}, {&size, 1}, -1);
  }

  TensorId add_memory(const std::string& name) {
    const std::int32_t size = archive_.number(name + "_shape");
    return add(name, {.type = DataType::uint8}, {&size, 1}, 0);
  }

  /// Each array has a row for each tensor, and the shapes are padded with leading ones to one rank.
  std::vector<TensorId> add_tensors(const std::string& role) {
    const std::vector<std::int32_t> offsets = archive_.numbers(role + "_offset");
    const std::vector<std::int32_t> sizes = archive_.numbers(role + "_elem_size");
    const std::vector<std::int32_t> shapes = archive_.numbers(role + "_shape");
    const std::size_t rank = offsets.empty() ? 0 : shapes.size() / offsets.size();
    if (sizes.size() != offsets.size() || shapes.size() != rank * offsets.size() || rank > max_rank) {
      damaged(fmt::format("its lists of each {}'s offset, element size and shape do not match", role));
    }
    std::vector<TensorId> ids;
    for (std::size_t i = 0; i < offsets.size(); ++i) {
      ids.push_back(add(fmt::format("{}{}", role, i), {.type = signed_type(sizes[i]), .variable = role == "variable"},
                        std::span{shapes}.subspan(i * rank, rank), offsets[i]));
    }
    return ids;
  }

  static DataType signed_type(std::int32_t bytes) {
    for (const DataType type : {DataType::int8, DataType::int16, DataType::int32, DataType::int64}) {
      if (bit_width(type) / 8 == bytes) return type;
    }
    damaged(fmt::format("it has elements of {} bytes", bytes));
  }

  Archive archive_;
  GraphBuilder builder_;
  std::vector<std::int32_t> offsets_;
};

}  // namespace

bool is_raw_output(std::span<const std::byte> file) {
  const std::string_view text = as_text(file);
  return text.starts_with(member_mark) && text.size() > member_name_at &&
         text.substr(member_name_at).starts_with("cmd_data.npy");
}

Graph read_raw_output(std::span<const std::byte> file) { return RawReader{file}.read(); }

}  // namespace opgate::detail
