#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>
#include <string_view>

#include <opgate/graph/error.hpp>
#include <opgate/report/wording.hpp>

#include "io/platform.hpp"

namespace opgate::cli {

/// The reader has seen enough, as `head` has, and wants no complaint.
struct ClosedPipe : std::exception {};

/// Writes to standard output. A closed pipe or a full disk throws, and is never a false success.
inline void print(std::string_view text) {
  if (!io::platform::write(stdout, text)) {
    if (errno == EPIPE) throw ClosedPipe{};
    throw Error(ErrorCode::unwritable, std::string{"cannot write the output: "} + std::strerror(errno));
  }
}

/// One line on standard error.
inline void complain(std::string_view message) { io::platform::write(stderr, "opgate: " + printable(message) + "\n"); }

inline bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view{terminal} != "dumb") && io::platform::enable_colour(stdout);
}

}  // namespace opgate::cli
