#pragma once

#include <filesystem>
#include <random>
#include <string>
#include <system_error>

#include "io/platform.hpp"

namespace opgate::test {

/// A new temporary folder, which goes with all that is in it.
class Folder {
 public:
  Folder() {
    do {
      path_ = std::filesystem::temp_directory_path() / ("opgate-" + std::to_string(std::random_device{}()));
    } while (!std::filesystem::create_directory(path_));
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  std::string path() const { return io::platform::text_of(path_); }
  std::string operator/(const std::string& name) const { return path() + "/" + name; }

 private:
  std::filesystem::path path_;
};

}  // namespace opgate::test
