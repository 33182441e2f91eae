#pragma once

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <exception>
#include <string>
#include <string_view>

#include <unistd.h>

#include <opgate/graph/error.hpp>
#include <opgate/report/wording.hpp>

namespace opgate::cli {

/// The reader has seen enough, as `head` has, and wants no complaint.
struct ClosedPipe : std::exception {};

/// Writes to standard output. A closed pipe or a full disk throws, and is never a false success.
inline void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    if (errno == EPIPE) throw ClosedPipe{};
    throw Error(ErrorCode::unwritable, std::string{"cannot write the output: "} + std::strerror(errno));
  }
}

/// One line on standard error.
inline void complain(std::string_view message) { std::fprintf(stderr, "opgate: %s\n", printable(message).c_str()); }

inline bool wants_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0') &&
         (terminal == nullptr || std::string_view{terminal} != "dumb");
}

}  // namespace opgate::cli
