#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "ethos_u/stream/stream.hpp"

namespace opgate::detail::backend {

/// One stream for each core, side by side.
struct Streams {
  std::vector<std::byte> bytes{};
  std::array<stream::ByteRange, 2> cores{};  ///< Within `bytes`.
};

/// The two are stored apart, since an unrolled loop often has the same weights with other scales.
struct EncodedFilter {
  const Streams* scales = nullptr;
  const Streams* weights = nullptr;

  std::int64_t bytes() const { return std::ssize(scales->bytes) + std::ssize(weights->bytes); }
};

/// Encodes each of a program's filters once for each order in which it is needed.
class Filters {
 public:
  /// All that two filters must share for their weights to be encoded alike, given the same block depth.
  using Identity = std::array<std::int64_t, 11>;
  static Identity identity_of(const Primitive& primitive);

  Filters(std::span<const std::byte> constants, const Hardware& chip) : constants_(constants), chip_(&chip) {}

  /// The operation must have its block. The result lasts as long as this does.
  EncodedFilter encode(const stream::Operation& operation);

  /// Near the size that encode() would give, and much quicker.
  std::int64_t estimate(const Primitive& primitive);

 private:
  std::span<const std::byte> constants_;
  const Hardware* chip_;
  std::map<std::array<std::int64_t, 4>, Streams> scales_;
  std::map<std::pair<Identity, int>, Streams> weights_;
  std::map<Identity, std::int64_t> estimates_;
};

/// The constants that the commands refer to. Equal ones are stored once.
class ConstantRegion {
 public:
  /// Returns their offset. The bytes must outlive this.
  std::int64_t add(std::span<const std::byte> bytes);

  std::span<const std::byte> bytes() const { return bytes_; }

 private:
  std::vector<std::byte> bytes_;
  std::map<std::pair<const std::byte*, std::size_t>, std::int64_t> by_address_;
  std::unordered_map<std::string_view, std::int64_t> by_content_;
};

}  // namespace opgate::detail::backend
