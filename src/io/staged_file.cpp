#include "io/staged_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include <unistd.h>

#include <opgate/graph/error.hpp>

namespace opgate::io {
namespace {

namespace fs = std::filesystem;

/// The staged files, in a list that a signal handler can walk: it takes no lock, and entries are reused, not freed.
struct Entry {
  std::atomic<const char*> path;
  Entry* next;
};
std::atomic<Entry*> staged_files;
std::atomic<bool> ending;

std::atomic<const char*>& list(const char* path) {
  for (Entry* entry = staged_files; entry != nullptr; entry = entry->next) {
    if (const char* vacant = nullptr; entry->path.compare_exchange_strong(vacant, path)) return entry->path;
  }
  auto* added = new Entry{path, staged_files};
  while (!staged_files.compare_exchange_weak(added->next, added)) continue;
  return added->path;
}

void unlist(std::atomic<const char*>& path) {
  path = nullptr;
  // A handler on another thread may be reading the text, and is about to end the process.
  while (ending) std::this_thread::yield();
}

/// The ordinary file that writing to `path` would replace or make; empty if there is none.
std::string place_of(const std::string& path) {
  std::error_code unknown;
  const fs::file_status own = fs::symlink_status(path, unknown);
  if (!fs::exists(own) || fs::is_regular_file(own)) return path;
  // A name such as /dev/fd/3 stands for a file that is already open.
  const bool is_descriptor = path.starts_with("/dev/") || path.starts_with("/proc/");
  return !is_descriptor && fs::is_regular_file(path, unknown) ? fs::canonical(path, unknown).string() : "";
}

}  // namespace

StagedFile::StagedFile(std::string path) : path_(std::move(path)), place_(place_of(path_)) {
  if (!place_.empty()) {
    static std::atomic<unsigned> count;
    staged_ = place_ + "." + std::to_string(::getpid()) + "-" + std::to_string(count++) + ".part";
    listed_ = &list(staged_.c_str());
  }
  file_ = std::fopen((staged_.empty() ? path_ : staged_).c_str(), "wb");
  if (file_ == nullptr) fail();
}

StagedFile::StagedFile(std::string path, std::span<const std::byte> bytes) : StagedFile(std::move(path)) {
  append(bytes);
  close();
}

void StagedFile::append(std::span<const std::byte> bytes) {
  if (!bytes.empty() && std::fwrite(bytes.data(), 1, bytes.size(), file_) != bytes.size()) fail();
}

void StagedFile::close() {
  if (file_ != nullptr && std::fclose(std::exchange(file_, nullptr)) != 0) fail();
}

void StagedFile::commit() {
  close();
  if (listed_ == nullptr) return;
  if (std::rename(staged_.c_str(), place_.c_str()) != 0) fail();
  unlist(*std::exchange(listed_, nullptr));
}

void StagedFile::discard() noexcept {
  if (file_ != nullptr) std::fclose(std::exchange(file_, nullptr));
  if (listed_ == nullptr) return;
  std::remove(staged_.c_str());
  unlist(*std::exchange(listed_, nullptr));
}

void StagedFile::fail() {
  const std::string cause = std::generic_category().message(errno);
  discard();
  throw Error(ErrorCode::unwritable, "cannot write " + path_ + ": " + cause);
}

void remove_staged_files() noexcept {
  ending = true;
  for (const Entry* entry = staged_files; entry != nullptr; entry = entry->next) {
    if (const char* path = entry->path) ::unlink(path);
  }
}

}  // namespace opgate::io
