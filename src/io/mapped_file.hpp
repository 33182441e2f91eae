#pragma once

#include <algorithm>
#include <cerrno>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <span>
#include <string>
#include <system_error>
#include <tuple>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/view/values.hpp>

#include "io/platform.hpp"

namespace opgate::detail {

/// The bytes of a file, which stay where they are when this is moved.
///
/// An ordinary file is mapped, so the pages that nobody reads cost nothing; it must not shrink while
/// it is. A pipe is read to its end. The path "-" is standard input.
class MappedFile {
 public:
  /// Throws Error with the cause, to which the caller adds the path.
  explicit MappedFile(const std::string& path) {
    if (path.find('\0') != std::string::npos) throw Error(ErrorCode::invalid, "the path has a null character in it");
    const io::platform::Input input = io::platform::open_to_read(path);
    if (!input.file && errno == EISDIR) {
      throw Error(ErrorCode::unreadable,
                  "this is a folder; name a .tflite file in it, or convert a SavedModel with tf.lite.TFLiteConverter");
    }
    if (!input.file) fail();
    input.size > 0 && input.start == 0 ? map(input) : read_to_end(input.file.get());
  }

  std::span<const std::byte> bytes() const {
    if (mapping_) return {mapping_.get(), mapping_.get_deleter().size};
    return {piped_.get(), piped_size_};
  }

  /// For Values that point into this file, if it is large enough for its pages to matter.
  Values::Evict evictor() const {
    constexpr std::size_t worth_evicting = std::size_t{32} << 20U;
    return mapping_ && bytes().size() >= worth_evicting ? io::platform::drop_pages : nullptr;
  }

 private:
  struct Unmap {
    std::size_t size;
    void operator()(const std::byte* address) const { io::platform::unmap({address, size}); }
  };

  [[noreturn]] static void fail() { throw Error(ErrorCode::unreadable, std::generic_category().message(errno)); }

  void map(const io::platform::Input& input) {
    mapping_ = {io::platform::map(input), Unmap{static_cast<std::size_t>(input.size)}};
    if (!mapping_) fail();
  }

  struct Free {
    void operator()(std::byte* address) const { std::free(address); }
  };

  void read_to_end(std::FILE* file) {
    constexpr std::size_t block = std::size_t{1} << 16U;
    for (std::size_t capacity = 0; piped_size_ <= input_limits::piped_bytes;) {
      if (piped_size_ == capacity) {
        capacity = std::clamp<std::size_t>(2 * capacity, block, input_limits::piped_bytes + 1);
        grow(capacity);
      }
      piped_size_ += std::fread(piped_.get() + piped_size_, 1, capacity - piped_size_, file);
      if (std::feof(file) != 0) return;
      if (std::ferror(file) != 0 && errno != EINTR) fail();
      std::clearerr(file);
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

  std::unique_ptr<const std::byte, Unmap> mapping_{nullptr, Unmap{0}};
  std::unique_ptr<std::byte, Free> piped_;
  std::size_t piped_size_ = 0;
};

}  // namespace opgate::detail
