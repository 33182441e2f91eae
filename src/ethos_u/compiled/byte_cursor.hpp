#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>

#include <fmt/format.h>

#include <opgate/graph/error.hpp>

namespace opgate::detail {

/// Takes bytes from the front, and never more than there are.
class ByteCursor {
 public:
  /// `what` is static text that names the bytes in an error, such as "its payload".
  ByteCursor(std::span<const std::byte> bytes, std::string_view what) : rest_(bytes), what_(what) {}

  std::span<const std::byte> rest() const { return rest_; }

  std::span<const std::byte> take(std::uint64_t size) {
    if (size > rest_.size()) {
      throw Error(ErrorCode::damaged,
                  fmt::format("{} is cut off: a part of {} bytes has only {}", what_, size, rest_.size()));
    }
    const std::span<const std::byte> taken = rest_.first(size);
    rest_ = rest_.subspan(size);
    return taken;
  }

  ByteCursor part(std::uint64_t size) { return {take(size), what_}; }

  template <class Number>
  Number read() {
    Number value = 0;
    std::memcpy(&value, take(sizeof value).data(), sizeof value);
    return value;
  }

  std::uint32_t word() { return read<std::uint32_t>(); }

 private:
  std::span<const std::byte> rest_;
  std::string_view what_;
};

}  // namespace opgate::detail
