#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "io/platform.hpp"

namespace opgate::io::platform {
namespace {

/// What is not UTF-8 becomes U+FFFD, where std::filesystem would throw.
std::wstring widened(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

/// Sets errno from a failed call to Windows. Its own messages would be in the local language and code page.
std::nullptr_t failure(DWORD code = GetLastError()) {
  const std::error_condition cause = std::system_category().default_error_condition(static_cast<int>(code));
  errno = cause.category() == std::generic_category() ? cause.value() : EIO;
  return nullptr;
}

HANDLE handle_of(std::FILE* file) { return reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(file))); }

/// Takes the descriptor over.
std::FILE* stream_on(int descriptor, const char* mode) {
  if (descriptor < 0) return nullptr;
  std::FILE* file = _fdopen(descriptor, mode);
  if (file == nullptr) _close(descriptor);
  return file;
}

/// _wfopen would let nobody remove the file until it is closed.
std::FILE* open_shared(const std::string& path, DWORD access, DWORD creation, const char* mode) {
  constexpr DWORD sharing = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  const std::wstring name = widened(path);
  HANDLE handle = CreateFileW(name.c_str(), access, sharing, nullptr, creation, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (handle == INVALID_HANDLE_VALUE) {
    failure();
    if (std::error_code unknown; errno == EACCES)
      errno = std::filesystem::is_directory(name, unknown) ? EISDIR : EACCES;
    return nullptr;
  }
  const int descriptor = _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_BINARY);
  if (descriptor < 0) CloseHandle(handle);
  return stream_on(descriptor, mode);
}

std::FILE* open_standard_input() {
  const int descriptor = _dup(_fileno(stdin));
  if (descriptor >= 0) _setmode(descriptor, _O_BINARY);
  return stream_on(descriptor, "rb");
}

void (*clean_up_on_interrupt)() noexcept = nullptr;

/// Leaves the event unhandled, so that Windows goes on to end the process.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
  clean_up_on_interrupt();
  return FALSE;
}

}  // namespace

std::filesystem::path native(const std::string& path) { return widened(path); }

std::string text_of(const std::filesystem::path& path) {
  const std::wstring& wide = path.native();
  std::string text(3 * wide.size(), '\0');
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), text.data(),
                                  static_cast<int>(text.size()), nullptr, nullptr));
  return text;
}

Input open_to_read(const std::string& path) {
  Input input;
  input.file.reset(path == "-" ? open_standard_input() : open_shared(path, GENERIC_READ, OPEN_EXISTING, "rb"));
  if (!input.file) return input;
  HANDLE handle = handle_of(input.file.get());
  if (LARGE_INTEGER size{}; GetFileType(handle) == FILE_TYPE_DISK && GetFileSizeEx(handle, &size)) {
    input.size = size.QuadPart;
    input.start = _telli64(_fileno(input.file.get()));
  }
  return input;
}

std::FILE* open_to_write(const std::string& path) {
  return open_shared(path, GENERIC_WRITE, is_stream(path) ? OPEN_EXISTING : CREATE_ALWAYS, "wb");
}

void remove_file(const char* path) noexcept { DeleteFileW(widened(path).c_str()); }

/// The full name of a device or a pipe begins so, as in \\.\NUL.
bool is_stream(const std::string& path) {
  std::array<wchar_t, MAX_PATH> full{};
  GetFullPathNameW(widened(path).c_str(), MAX_PATH, full.data(), nullptr);
  return std::wstring_view{full.data()}.starts_with(LR"(\\.\)");
}

const std::byte* map(const Input& input) {
  HANDLE mapping = CreateFileMappingW(handle_of(input.file.get()), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (mapping == nullptr) return failure();
  const void* address = MapViewOfFile(mapping, FILE_MAP_READ, 0, 0, static_cast<SIZE_T>(input.size));
  if (address == nullptr) failure();
  CloseHandle(mapping);
  return static_cast<const std::byte*>(address);
}

void unmap(std::span<const std::byte> mapping) noexcept { UnmapViewOfFile(mapping.data()); }

/// Unlocking pages that are not locked takes them out of the working set.
void drop_pages(std::span<const std::byte> part) noexcept {
  VirtualUnlock(const_cast<std::byte*>(part.data()), part.size());
}

std::int64_t process_id() { return GetCurrentProcessId(); }

void prepare_process(void (*clean_up)() noexcept) {
  clean_up_on_interrupt = clean_up;
  SetConsoleCtrlHandler(on_interrupt, TRUE);
  for (std::FILE* stream : {stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
}

/// A console is given UTF-16, so that its code page, which outlives the process, need not change.
bool write(std::FILE* stream, std::string_view text) {
  HANDLE handle = handle_of(stream);
  DWORD written = 0;
  if (is_terminal(stream)) {
    const std::wstring wide = widened(text);
    if (WriteConsoleW(handle, wide.data(), static_cast<DWORD>(wide.size()), &written, nullptr)) return true;
    failure();
    return false;
  }
  if (std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0) return true;
  // The C library calls a closed pipe an invalid argument, or a bad descriptor.
  if (GetFileType(handle) == FILE_TYPE_PIPE) errno = EPIPE;
  return false;
}

/// _isatty would take NUL for one.
bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(stream), &mode) != 0;
}

bool enable_colour(std::FILE* stream) {
  HANDLE console = handle_of(stream);
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) && SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

}  // namespace opgate::io::platform
