#include "io/npy.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <system_error>
#include <utility>

#include <opgate/graph/error.hpp>

namespace opgate::io::npy {
namespace {

constexpr std::size_t longest_header = 1 << 16;

constexpr auto codes = std::to_array<std::pair<DataType, std::string_view>>({
    // clang-format off
    {DataType::int8, "i1"}, {DataType::int16, "i2"}, {DataType::int32, "i4"}, {DataType::int64, "i8"},
    {DataType::uint8, "u1"}, {DataType::uint16, "u2"}, {DataType::uint32, "u4"}, {DataType::uint64, "u8"},
    {DataType::float16, "f2"}, {DataType::float32, "f4"}, {DataType::float64, "f8"}, {DataType::boolean, "b1"},
    // clang-format on
});

[[noreturn]] void damaged(const std::string& cause) {
  throw Error(ErrorCode::damaged, "its .npy header is damaged: " + cause);
}

std::string_view text_of(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

void skip(std::string_view& text, std::string_view characters) {
  text.remove_prefix(std::min(text.find_first_not_of(characters), text.size()));
}

/// The header is a Python dictionary. This is its text from one key's value on.
std::string_view value_of(std::string_view dictionary, const std::string& key) {
  const std::size_t found = dictionary.find(key);
  if (found == std::string_view::npos) damaged("it has no " + key);
  dictionary.remove_prefix(found + key.size() + 1);
  skip(dictionary, ": ");
  return dictionary;
}

std::string read_descr(std::string_view text) {
  if (text.starts_with('[')) return "records";
  const std::size_t end = text.empty() ? std::string_view::npos : text.find(text.front(), 1);
  if (end == std::string_view::npos) damaged("its descr is no string");
  return std::string{text.substr(1, end - 1)};
}

std::vector<std::int64_t> read_shape(std::string_view text) {
  if (!text.starts_with('(')) damaged("its shape is no tuple");
  std::vector<std::int64_t> shape;
  for (skip(text, "( "); !text.starts_with(')'); skip(text, "L, ")) {
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), shape.emplace_back());
    if (error != std::errc{} || shape.back() < 0) damaged("its shape is not made of sizes");
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  }
  return shape;
}

}  // namespace

DataType Header::type() const {
  std::string_view code = descr;
  skip(code, "<>|=");
  const auto found = std::ranges::find(codes, code, &decltype(codes)::value_type::second);
  return found == codes.end() ? DataType::unknown : found->first;
}

bool has_mark(std::span<const std::byte> file) { return text_of(file).starts_with(mark); }

std::size_t header_bytes(std::span<const std::byte> preamble) {
  if (!has_mark(preamble) || preamble.size() < preamble_bytes) damaged("it is cut off");
  const auto version = std::to_integer<int>(preamble[mark.size()]);
  if (version < 1 || version > 3) damaged("NumPy has no format " + std::to_string(version));
  const std::size_t field = mark.size() + 2, width = version == 1 ? 2 : 4;
  std::size_t length = 0;
  for (std::size_t i = 0; i < width; ++i) length |= std::to_integer<std::size_t>(preamble[field + i]) << (8 * i);
  if (length < preamble_bytes || length > longest_header) damaged("it claims " + std::to_string(length) + " bytes");
  return field + width + length;
}

Header read_header(std::span<const std::byte> file) {
  const std::size_t bytes = header_bytes(file);
  if (file.size() < bytes) damaged("it is cut off");
  const std::string_view dictionary = text_of(file.first(bytes));
  if (!dictionary.ends_with('\n')) damaged("it does not end where it says");
  return {read_descr(value_of(dictionary, "descr")), value_of(dictionary, "fortran_order").starts_with("True"),
          read_shape(value_of(dictionary, "shape")), bytes};
}

std::string write_header(DataType type, std::span<const std::int64_t> shape) {
  constexpr std::size_t alignment = 64, lead = mark.size() + 4;
  const auto found = std::ranges::find(codes, type, &decltype(codes)::value_type::first);
  if (found == codes.end()) throw Error(ErrorCode::not_modelled, "a .npy file cannot hold " + std::string{name(type)});
  std::string text = std::string{"{'descr': '"} + (bit_width(type) > 8 ? '<' : '|');
  text.append(found->second).append("', 'fortran_order': False, 'shape': (");
  for (const std::int64_t size : shape) text.append(std::to_string(size)).append(", ");
  text.append("), }");
  text.append(alignment - 1 - (lead + text.size()) % alignment, ' ').push_back('\n');
  const std::array<char, 4> version_and_length{1, 0, static_cast<char>(text.size()),
                                               static_cast<char>(text.size() >> 8)};
  return std::string{mark}.append(version_and_length.data(), version_and_length.size()).append(text);
}

}  // namespace opgate::io::npy
