#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include <opgate/graph/error.hpp>

namespace opgate::io {

/// TFLite's metadata tools pack files such as labels into a ZIP archive after the model. This appends the source's
/// archive, if it has one, to `file`. An archive counts its offsets from the start of the file, so they are moved.
inline void append_packed_files(std::span<const std::byte> source, std::vector<std::byte>& file) {
  constexpr std::size_t end_size = 22, entry_size = 46, longest_comment = 0xFFFF;
  constexpr std::uint32_t end_mark = 0x06054B50, entry_mark = 0x02014B50;
  const auto refuse = [] { throw Error(ErrorCode::damaged, "the ZIP archive that follows the model cannot be read"); };
  const auto number = [&](std::size_t place, std::size_t size) {
    if (place > source.size() || size > source.size() - place) refuse();
    std::uint32_t value = 0;
    std::memcpy(&value, &source[place], size);
    return std::size_t{value};
  };

  std::size_t end = 0;
  for (std::size_t comment = 0; end == 0 && comment <= longest_comment && comment + end_size < source.size();
       ++comment) {
    const std::size_t place = source.size() - end_size - comment;
    if (number(place, 4) == end_mark && number(place + 20, 2) == comment) end = place;
  }
  if (end == 0) return;

  // An archive that was joined on as it stood counts from its own start instead.
  const std::size_t directory = end - number(end + 12, 4), base = directory - number(end + 16, 4);
  if (directory > end || base > directory) refuse();
  std::vector<std::size_t> offsets{end + 16};
  for (std::size_t entry = directory; entry < end;) {
    if (number(entry, 4) != entry_mark) refuse();
    offsets.push_back(entry + 42);
    entry += entry_size + number(entry + 28, 2) + number(entry + 30, 2) + number(entry + 32, 2);
  }
  std::size_t start = directory;
  for (const std::size_t place : offsets) start = std::min(start, base + number(place, 4));

  const std::size_t new_start = file.size();
  file.insert(file.end(), source.begin() + static_cast<std::ptrdiff_t>(start), source.end());
  for (const std::size_t place : offsets) {
    const auto moved = static_cast<std::uint32_t>(base + number(place, 4) - start + new_start);
    std::memcpy(&file[place - start + new_start], &moved, sizeof moved);
  }
}

}  // namespace opgate::io
