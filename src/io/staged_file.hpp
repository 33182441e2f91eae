#pragma once

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <system_error>
#include <utility>

#include <unistd.h>

#include <opgate/graph/error.hpp>

namespace opgate::detail {

/// A file that is written whole beside its place, and takes that place only on commit(). Something
/// that is not an ordinary file, such as a pipe or a link, is written through at once.
class StagedFile {
 public:
  StagedFile(std::string path, std::span<const std::byte> bytes) : path_(std::move(path)) {
    std::error_code unknown;
    const auto status = std::filesystem::symlink_status(path_, unknown);
    if (!std::filesystem::exists(status) || std::filesystem::is_regular_file(status)) {
      static std::atomic<unsigned> count;
      staged_ = path_ + "." + std::to_string(::getpid()) + "-" + std::to_string(count++) + ".part";
    }
    std::FILE* file = std::fopen((staged_.empty() ? path_ : staged_).c_str(), "wb");
    if (file == nullptr) fail();
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file) == bytes.size();
    if (std::fclose(file) != 0 || !written) fail();
  }
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  StagedFile(StagedFile&&) = delete;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile() { discard(); }

  void commit() {
    if (!staged_.empty() && std::rename(staged_.c_str(), path_.c_str()) != 0) fail();
    staged_.clear();
  }

 private:
  void discard() {
    if (!staged_.empty()) std::remove(std::exchange(staged_, {}).c_str());
  }

  [[noreturn]] void fail() {
    const std::string cause = std::generic_category().message(errno);
    discard();
    throw Error(ErrorCode::unwritable, "cannot write " + path_ + ": " + cause);
  }

  std::string path_;
  std::string staged_;
};

}  // namespace opgate::detail
