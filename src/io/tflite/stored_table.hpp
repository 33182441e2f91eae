#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <vector>

#include <opgate/graph/error.hpp>

namespace opgate::io {

/// A FlatBuffers table, read by slot number. Every access is checked, since the reader's schema, and so its verifier,
/// covers only a part of the format.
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
    const std::size_t start = follow(place_of(slot)).at_;
    return part(start + 4, load<std::uint32_t>(start) * std::uint64_t{element_size});
  }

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
    for (std::size_t i = 0; i < offsets.size(); i += 4) {
      found.push_back(follow(static_cast<std::size_t>(offsets.data() - file_.data()) + i));
    }
    return found;
  }

  /// Any bytes of the file.
  std::span<const std::byte> part(std::uint64_t start, std::uint64_t size) const {
    if (start > file_.size() || size > file_.size() - start) {
      throw Error(ErrorCode::damaged, "a table of this TFLite model points outside the file; export it again");
    }
    return file_.subspan(start, size);
  }

 private:
  StoredTable(std::span<const std::byte> file, std::size_t at) : file_(file), at_(at) {}

  template <class T>
  T load(std::size_t place) const {
    T value{};
    std::memcpy(&value, part(place, sizeof(T)).data(), sizeof(T));
    return value;
  }

  StoredTable follow(std::size_t place) const { return {file_, place + load<std::uint32_t>(place)}; }
  std::size_t directory() const { return at_ - static_cast<std::size_t>(load<std::int32_t>(at_)); }
  std::size_t place_of(std::size_t slot) const {
    return slot < slots() ? at_ + load<std::uint16_t>(directory() + 4 + 2 * slot) : at_;
  }

  std::span<const std::byte> file_;
  std::size_t at_;
};

}  // namespace opgate::io
