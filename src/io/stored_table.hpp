#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <opgate/graph/error.hpp>

namespace opgate::io {

/// A FlatBuffers table, read by slot number. Every access is checked, so it needs no verifier, and the file no
/// alignment.
class StoredTable {
 public:
  static StoredTable root(std::span<const std::byte> file) { return StoredTable{file, 0}.follow(0); }

  std::size_t slots() const { return std::max<std::size_t>(load<std::uint16_t>(directory()) / 2, 2) - 2; }
  bool has(std::size_t slot) const { return place_of(slot) != at_; }

  template <class T>
  T scalar(std::size_t slot) const {
    return has(slot) ? load<T>(place_of(slot)) : T{};
  }

  std::optional<StoredTable> table(std::size_t slot) const {
    return has(slot) ? std::optional{follow(place_of(slot))} : std::nullopt;
  }

  /// The contents of a list or a string. One that is missing is empty.
  std::span<const std::byte> list(std::size_t slot, std::size_t element_size) const {
    if (!has(slot)) return {};
    const std::uint64_t start = follow(place_of(slot)).at_;
    return part(start + 4, load<std::uint32_t>(start) * std::uint64_t{element_size});
  }

  std::string_view text(std::size_t slot) const { return has(slot) ? follow(place_of(slot)).as_string() : ""; }

  /// The length of a list of tables, strings or 32-bit numbers.
  std::size_t count(std::size_t slot) const { return list(slot, 4).size() / 4; }

  /// One member of a list of tables, or of strings.
  StoredTable table(std::size_t slot, std::size_t index) const {
    const std::span<const std::byte> offsets = list(slot, 4);
    if (index >= offsets.size() / 4) refuse();
    return follow(static_cast<std::size_t>(offsets.data() - file_.data()) + index * 4);
  }
  std::string_view text(std::size_t slot, std::size_t index) const { return table(slot, index).as_string(); }

  template <class T>
  std::vector<T> numbers(std::size_t slot) const {
    const std::span<const std::byte> bytes = list(slot, sizeof(T));
    std::vector<T> copy(bytes.size() / sizeof(T));
    if (!bytes.empty()) std::memcpy(copy.data(), bytes.data(), bytes.size());
    return copy;
  }

  std::vector<StoredTable> tables(std::size_t slot) const {
    const std::span<const std::byte> offsets = list(slot, 4);
    std::vector<StoredTable> found;
    found.reserve(offsets.size() / 4);
    for (std::size_t i = 0; i < offsets.size(); i += 4) {
      found.push_back(follow(static_cast<std::size_t>(offsets.data() - file_.data()) + i));
    }
    return found;
  }

  /// Any bytes of the file.
  std::span<const std::byte> part(std::uint64_t start, std::uint64_t size) const {
    if (start > file_.size() || size > file_.size() - start) refuse();
    return file_.subspan(start, size);
  }

 private:
  StoredTable(std::span<const std::byte> file, std::uint64_t at) : file_(file), at_(at) {}

  [[noreturn]] static void refuse() {
    throw Error(ErrorCode::damaged,
                "a table of this model points outside the file, which is cut off or damaged; export it again");
  }

  std::string_view as_string() const {
    const std::span<const std::byte> bytes = part(at_ + 4, load<std::uint32_t>(at_));
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  }

  template <class T>
  T load(std::uint64_t place) const {
    T value{};
    std::memcpy(&value, part(place, sizeof(T)).data(), sizeof(T));
    return value;
  }

  StoredTable follow(std::uint64_t place) const { return {file_, place + load<std::uint32_t>(place)}; }
  std::uint64_t directory() const { return at_ - static_cast<std::uint64_t>(load<std::int32_t>(at_)); }
  std::uint64_t place_of(std::size_t slot) const {
    return slot < slots() ? at_ + load<std::uint16_t>(directory() + 4 + 2 * slot) : at_;
  }

  std::span<const std::byte> file_;
  std::uint64_t at_;  ///< Wide enough that adding an offset from the file never wraps.
};

}  // namespace opgate::io
