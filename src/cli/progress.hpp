#pragma once

#include <algorithm>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <string>

#include <fmt/format.h>

#include "io/platform.hpp"

namespace opgate::cli {

/// A bar on standard error, if that is a terminal and the work is long enough to notice. It leaves no trace.
class Progress {
 public:
  explicit Progress(std::int64_t total) : total_(total) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() {
    if (width_ > 0) io::platform::write(stderr, "\r" + std::string(width_, ' ') + "\r");
  }

  void advance() {
    constexpr std::int64_t cells = 30;
    const Clock::time_point now = Clock::now();
    if (++done_ == total_ || !visible_ || now - drawn_ < std::chrono::milliseconds{100}) return;
    drawn_ = now;
    const auto left = std::chrono::ceil<std::chrono::seconds>((now - start_) / done_ * (total_ - done_)).count();
    const std::string line = fmt::format("[{:<{}}] {} of {}, {}:{:02} left", std::string(cells * done_ / total_, '#'),
                                         cells, done_, total_, left / 60, left % 60);
    width_ = std::max(width_, line.size());
    io::platform::write(stderr, fmt::format("\r{:<{}}", line, width_));
  }

 private:
  using Clock = std::chrono::steady_clock;

  std::int64_t total_;
  std::int64_t done_ = 0;
  bool visible_ = io::platform::is_terminal(stderr);
  std::size_t width_ = 0;
  Clock::time_point start_ = Clock::now();
  Clock::time_point drawn_ = start_;
};

}  // namespace opgate::cli
