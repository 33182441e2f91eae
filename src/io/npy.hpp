#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/view/data_type.hpp>

/// NumPy's file of one array: a header, and then the elements.
namespace opgate::io::npy {

inline constexpr std::string_view mark = "\x93NUMPY";
/// So many bytes tell how long the header is. No header is shorter.
inline constexpr std::size_t preamble_bytes = 12;

struct Header {
  std::string descr{};  ///< NumPy's code for the elements, such as "<i2" or "|S328".
  bool fortran_order = false;
  std::vector<std::int64_t> shape{};
  std::size_t bytes = 0;  ///< The elements start here.

  /// `unknown` unless they are plain numbers or booleans.
  DataType type() const;
  bool big_endian() const { return descr.starts_with('>'); }
};

bool has_mark(std::span<const std::byte> file);

// Each of these two takes the start of a file, and throws Error if it is damaged or too short.
std::size_t header_bytes(std::span<const std::byte> preamble);
Header read_header(std::span<const std::byte> file);

/// The header of a dense, little-endian array. Throws Error if NumPy has no such type.
std::string write_header(DataType type, std::span<const std::int64_t> shape);

}  // namespace opgate::io::npy
