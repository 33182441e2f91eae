#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

/// All that opgate asks of the operating system beyond standard C++. The build takes one source of platform/.
/// A path is any bytes on POSIX, and UTF-8 on Windows. A call that fails leaves the cause in errno.
namespace opgate::io::platform {

/// Give std::filesystem only these, since it may read a plain string in the local code page.
std::filesystem::path native(const std::string& path);
std::string text_of(const std::filesystem::path& path);

struct Close {
  void operator()(std::FILE* file) const { std::fclose(file); }
};

struct Input {
  std::unique_ptr<std::FILE, Close> file;  ///< Null if it could not be opened.
  std::int64_t size = 0;                   ///< Zero if it is not an ordinary file.
  std::int64_t start = 0;                  ///< Standard input may have been read in part.
};

/// The path "-" is standard input. A folder fails with EISDIR.
Input open_to_read(const std::string& path);

/// Makes or empties a file, which can be removed while it is open.
std::FILE* open_to_write(const std::string& path);

/// A signal handler may call it.
void remove_file(const char* path) noexcept;

/// Whether the path names a pipe or a device, such as /dev/null or NUL.
bool is_stream(const std::string& path);

/// All of an ordinary file, to read even after it is closed. Null if that fails.
const std::byte* map(const Input& input);
void unmap(std::span<const std::byte> mapping) noexcept;

/// Gives back the memory behind a part of a mapping, which is simply read again when it is next needed.
void drop_pages(std::span<const std::byte> part) noexcept;

std::int64_t process_id();

/// For the command's start. From then on the standard streams carry bytes unchanged, a closed pipe or a limit on
/// file size fails the write, and an interrupt calls `clean_up` before it ends the process: in a signal handler, or on
/// another thread.
void prepare_process(void (*clean_up)() noexcept);

/// Writes and flushes UTF-8, or any bytes if the stream is not a terminal. A closed pipe fails with EPIPE.
bool write(std::FILE* stream, std::string_view text);

bool is_terminal(std::FILE* stream);

/// Whether the stream is a terminal that obeys ANSI colour codes, once it has been asked to.
bool enable_colour(std::FILE* stream);

}  // namespace opgate::io::platform
