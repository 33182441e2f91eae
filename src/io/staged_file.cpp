#include "io/staged_file.hpp"

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include <opgate/graph/error.hpp>

#include "io/platform.hpp"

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
  if (platform::is_stream(path)) return "";
  std::error_code unknown;
  const fs::path given = platform::native(path);
  const fs::file_status own = fs::symlink_status(given, unknown);
  if (!fs::exists(own) || fs::is_regular_file(own)) return path;
  // A name such as /dev/fd/3 stands for a file that is already open.
  const bool is_descriptor = path.starts_with("/dev/") || path.starts_with("/proc/");
  return !is_descriptor && fs::is_regular_file(given, unknown) ? platform::text_of(fs::canonical(given, unknown)) : "";
}

}  // namespace

StagedFile::StagedFile(std::string path) : path_(std::move(path)), place_(place_of(path_)) {
  if (!place_.empty()) {
    static std::atomic<unsigned> count;
    staged_ = place_ + "." + std::to_string(platform::process_id()) + "-" + std::to_string(count++) + ".part";
    listed_ = &list(staged_.c_str());
  }
  file_ = platform::open_to_write(staged_.empty() ? path_ : staged_);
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
  std::error_code error;
  fs::rename(platform::native(staged_), platform::native(place_), error);
  if (error) fail(error);
  unlist(*std::exchange(listed_, nullptr));
}

void StagedFile::discard() noexcept {
  if (file_ != nullptr) std::fclose(std::exchange(file_, nullptr));
  if (listed_ == nullptr) return;
  platform::remove_file(staged_.c_str());
  unlist(*std::exchange(listed_, nullptr));
}

void StagedFile::fail(std::error_code cause) {
  discard();
  throw Error(ErrorCode::unwritable, "cannot write " + path_ + ": " + cause.default_error_condition().message());
}

bool would_replace(const std::string& output, const std::string& input) {
  std::error_code unknown;
  return fs::equivalent(platform::native(output), platform::native(input), unknown);
}

void remove_staged_files() noexcept {
  ending = true;
  for (const Entry* entry = staged_files; entry != nullptr; entry = entry->next) {
    if (const char* path = entry->path) platform::remove_file(path);
  }
}

}  // namespace opgate::io
