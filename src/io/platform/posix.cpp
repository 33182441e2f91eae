#include <cerrno>
#include <csignal>
#include <system_error>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/platform.hpp"

namespace opgate::io::platform {
namespace {

void (*clean_up_on_signal)() noexcept = nullptr;

void end_on_signal(int number) {
  clean_up_on_signal();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

Input abandon(int descriptor, int cause) {
  ::close(descriptor);
  errno = cause;
  return {};
}

}  // namespace

std::filesystem::path native(const std::string& path) { return path; }

std::string text_of(const std::filesystem::path& path) { return path.native(); }

Input open_to_read(const std::string& path) {
  const int descriptor = path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return {};
  struct stat status {};
  if (::fstat(descriptor, &status) != 0) return abandon(descriptor, errno);
  if (S_ISDIR(status.st_mode)) return abandon(descriptor, EISDIR);
  Input input{.file{::fdopen(descriptor, "rb"), {}}};
  if (!input.file) return abandon(descriptor, errno);
  if (S_ISREG(status.st_mode)) {
    input.size = status.st_size;
    input.start = ::lseek(descriptor, 0, SEEK_CUR);
  }
  return input;
}

std::FILE* open_to_write(const std::string& path) { return std::fopen(path.c_str(), "wb"); }

void remove_file(const char* path) noexcept { ::unlink(path); }

bool is_stream(const std::string& path) {
  std::error_code unknown;
  return std::filesystem::is_other(path, unknown);
}

const std::byte* map(const Input& input) {
  const auto size = static_cast<std::size_t>(input.size);
  const void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, ::fileno(input.file.get()), 0);
  return address == MAP_FAILED ? nullptr : static_cast<const std::byte*>(address);
}

void unmap(std::span<const std::byte> mapping) noexcept {
  ::munmap(const_cast<std::byte*>(mapping.data()), mapping.size());
}

/// A fault maps the pages around it too, but those are dropped with the next part.
void drop_pages(std::span<const std::byte> part) noexcept {
  const std::size_t lead = reinterpret_cast<std::uintptr_t>(part.data()) % static_cast<std::size_t>(::getpagesize());
  ::madvise(const_cast<std::byte*>(part.data() - lead), lead + part.size(), MADV_DONTNEED);
}

std::int64_t process_id() { return ::getpid(); }

void prepare_process(void (*clean_up)() noexcept) {
  clean_up_on_signal = clean_up;
  for (const int number : {SIGPIPE, SIGXFSZ}) std::signal(number, SIG_IGN);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU}) {
    // One that is ignored, as under nohup, stays so.
    if (std::signal(number, end_on_signal) == SIG_IGN) std::signal(number, SIG_IGN);
  }
}

bool write(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

bool is_terminal(std::FILE* stream) { return ::isatty(::fileno(stream)) != 0; }

bool enable_colour(std::FILE* stream) { return is_terminal(stream); }

}  // namespace opgate::io::platform
