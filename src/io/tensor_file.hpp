#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/program.hpp>

#include "io/npy.hpp"
#include "io/platform.hpp"

/// The files that hold values for a port: NumPy's .npy, or raw ones, which are dense and little-endian.
namespace opgate::io {

/// Such as "int8[1,96,96,1]".
std::string type_and_shape(const Port& port);

/// How many values a file has for its port.
struct Batch {
  std::int64_t count = 1;
  bool own_axis = false;  ///< They lie along an axis ahead of the port's, and not along its first, of size 1.

  /// The shape of an array that holds as many values for another port.
  std::vector<std::int64_t> shape_for(const Port& port) const;
};

/// Reads one value after another, so that a batch need not fit in memory. Every failure throws Error with the path.
class TensorReader {
 public:
  struct Options {
    bool raw_batch = false;  ///< A raw file may hold several values.
    bool quantize = false;   ///< A .npy file of floats holds the real numbers that a quantised port stands for.
  };

  /// The path "-" is standard input. It refuses a file that does not fit the port before reading its elements.
  TensorReader(std::string path, Port port, Options options);

  const Batch& batch() const { return batch_; }

  /// The next value, in the port's type.
  std::vector<std::byte> next();

 private:
  std::optional<std::int64_t> open();
  void accept_raw(std::optional<std::int64_t> size, bool as_batch);
  void accept_npy(std::optional<std::int64_t> size, bool quantize);
  void fill(std::size_t count);
  std::vector<std::byte> take(std::size_t count);
  std::vector<std::byte> converted(std::vector<std::byte> stored) const;
  [[noreturn]] void refuse(const std::string& found, const std::string& advice = {}) const;

  std::string path_;
  Port port_;
  std::unique_ptr<std::FILE, platform::Close> file_;
  std::vector<std::byte> ahead_;  ///< Read from the file, and not yet taken from `taken_` on.
  std::size_t taken_ = 0;
  std::optional<npy::Header> header_;
  std::int64_t value_bytes_ = 0;  ///< As the file stores one.
  Batch batch_;
  std::int64_t given_ = 0;
};

/// The ports that the words of an option stand for. A word is a path, or a port's name, "=" and a path. Paths without
/// a name go to the remaining ports in order. The result has a path, or none, for each port.
/// `option` is such as "--input". Throws Error if a name is unknown or repeated, or if there are too many paths.
std::vector<std::optional<std::string>> paths_by_port(std::span<const std::string> words, std::span<const Port> ports,
                                                      const std::string& option);

/// One reader for each port, all with the same count of values.
class InputFiles {
 public:
  using Values = std::vector<std::vector<std::byte>>;

  /// `words` are those of --input. Throws Error.
  InputFiles(std::span<const std::string> words, std::span<const Port> ports, TensorReader::Options options);

  Batch batch() const { return readers_.empty() ? Batch{} : readers_.front().batch(); }
  Values next();

 private:
  std::vector<TensorReader> readers_;
};

}  // namespace opgate::io
