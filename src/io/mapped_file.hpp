#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <system_error>
#include <tuple>

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/view/values.hpp>

namespace opgate::detail {

/// The bytes of a file, which stay where they are when this is moved.
///
/// An ordinary file is mapped, so the pages that nobody reads cost nothing; it must not shrink while
/// it is. A pipe is read to its end. The path "-" is standard input.
class MappedFile {
 public:
  /// Throws Error with the cause, to which the caller adds the path.
  explicit MappedFile(const std::string& path) {
    const Descriptor file{path};
    struct stat status {};
    if (::fstat(file.number(), &status) != 0) fail();
    if (S_ISDIR(status.st_mode)) {
      throw Error(ErrorCode::unreadable,
                  "this is a folder; name a .tflite file in it, or convert a SavedModel with tf.lite.TFLiteConverter");
    }
    const bool whole_file = S_ISREG(status.st_mode) && status.st_size > 0 && ::lseek(file.number(), 0, SEEK_CUR) == 0;
    if (whole_file) {
      map(file.number(), static_cast<std::size_t>(status.st_size));
    } else {
      read_to_end(file.number());
    }
  }

  std::span<const std::byte> bytes() const {
    if (mapping_) return {static_cast<const std::byte*>(mapping_.get()), mapping_.get_deleter().size};
    return {piped_.get(), piped_size_};
  }

  /// For Values that point into this file, if it is large enough for its pages to matter.
  Values::Evict evictor() const {
    constexpr std::size_t worth_evicting = std::size_t{32} << 20U;
    return mapping_ && bytes().size() >= worth_evicting ? drop_pages : nullptr;
  }

 private:
  /// The mapping is never written, so a dropped page is simply read again. A fault maps the pages
  /// round it too, but those are dropped with the next part.
  static void drop_pages(std::span<const std::byte> part) noexcept {
    const std::size_t lead = reinterpret_cast<std::uintptr_t>(part.data()) % static_cast<std::size_t>(::getpagesize());
    ::madvise(const_cast<std::byte*>(part.data() - lead), lead + part.size(), MADV_DONTNEED);
  }

  class Descriptor {
   public:
    explicit Descriptor(const std::string& path) {
      if (path.find('\0') != std::string::npos) throw Error(ErrorCode::invalid, "the path has a null character in it");
      number_ = path == "-" ? ::dup(STDIN_FILENO) : ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
      if (number_ < 0) fail();
    }
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    Descriptor(Descriptor&&) = delete;
    Descriptor& operator=(Descriptor&&) = delete;
    ~Descriptor() { ::close(number_); }

    int number() const { return number_; }

   private:
    int number_ = -1;
  };

  struct Unmap {
    std::size_t size;
    void operator()(void* address) const { ::munmap(address, size); }
  };

  [[noreturn]] static void fail() { throw Error(ErrorCode::unreadable, std::generic_category().message(errno)); }

  void map(int file, std::size_t size) {
    void* address = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (address == MAP_FAILED) fail();
    mapping_ = {address, Unmap{size}};
  }

  struct Free {
    void operator()(std::byte* address) const { std::free(address); }
  };

  void read_to_end(int file) {
    constexpr std::size_t block = std::size_t{1} << 16U;
    for (std::size_t capacity = 0; piped_size_ <= input_limits::piped_bytes;) {
      if (piped_size_ == capacity) {
        capacity = std::clamp<std::size_t>(2 * capacity, block, input_limits::piped_bytes + 1);
        grow(capacity);
      }
      const ssize_t count = ::read(file, piped_.get() + piped_size_, std::min(capacity - piped_size_, block));
      if (count == 0) return;
      if (count < 0 && errno != EINTR) fail();
      if (count > 0) piped_size_ += static_cast<std::size_t>(count);
    }
    throw Error(ErrorCode::over_limit,
                "more than " + std::to_string(input_limits::piped_bytes >> 30U) +
                    " GiB came through a pipe, which is the limit; save the model and give its path");
  }

  /// A vector would hold two copies as it grew, where realloc moves the pages.
  void grow(std::size_t capacity) {
    void* larger = std::realloc(piped_.get(), capacity);
    if (larger == nullptr) fail();
    std::ignore = piped_.release();
    piped_.reset(static_cast<std::byte*>(larger));
  }

  std::unique_ptr<void, Unmap> mapping_{nullptr, Unmap{0}};
  std::unique_ptr<std::byte, Free> piped_;
  std::size_t piped_size_ = 0;
};

}  // namespace opgate::detail
