#pragma once

#include <atomic>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <span>
#include <string>
#include <system_error>

namespace opgate::io {

/// A file that is written whole beside its place, and takes that place only on commit(). Something that is not an
/// ordinary file, such as a pipe, is written through at once. Every failure throws Error with the path and the cause.
class StagedFile {
 public:
  explicit StagedFile(std::string path);
  /// Writes all of it, and closes it.
  StagedFile(std::string path, std::span<const std::byte> bytes);
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;
  StagedFile(StagedFile&&) = delete;
  StagedFile& operator=(StagedFile&&) = delete;
  ~StagedFile() { discard(); }

  void append(std::span<const std::byte> bytes);
  /// A full disk may show only now, so close every file of a set before committing any.
  void close();
  void commit();

 private:
  void discard() noexcept;
  [[noreturn]] void fail(std::error_code cause = {errno, std::generic_category()});

  std::string path_;
  std::string place_;   ///< Where the path leads, if it is a link.
  std::string staged_;  ///< Empty if it is written through.
  std::atomic<const char*>* listed_ = nullptr;
  std::FILE* file_ = nullptr;
};

/// Whether writing to `output` would write over the file `input`, by whatever name.
bool would_replace(const std::string& output, const std::string& input);

/// Removes every file that is staged and not committed. It is for a signal handler that then ends the process.
void remove_staged_files() noexcept;

}  // namespace opgate::io
