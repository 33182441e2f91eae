#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/mapped_file.hpp"

namespace opgate::io {

/// The path "-" is standard input. Throws Error with the cause, which does not name the file.
inline std::vector<std::byte> read_file(const std::string& path) {
  const detail::MappedFile file{path};
  return {file.bytes().begin(), file.bytes().end()};
}

}  // namespace opgate::io
