#include "io/tensor_file.hpp"

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/graph/error.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/view/tensor_view.hpp>

#include "io/real_numbers.hpp"

namespace opgate::io {
namespace {

using Bytes = std::vector<std::byte>;
using Sizes = std::vector<std::int64_t>;

/// Axes of size 1 do not change where an element lies.
template <class Range>
Sizes squeezed(const Range& shape) {
  Sizes sizes(shape.begin(), shape.end());
  std::erase(sizes, 1);
  return sizes;
}

std::optional<Batch> batch_in(const Sizes& shape, const Port& port) {
  const bool own_axis = shape.size() > port.shape.size();
  if (squeezed(shape) == squeezed(port.shape)) return Batch{1, own_axis};
  if (shape.empty() || squeezed(std::span{shape}.subspan(1)) != squeezed(port.shape)) return std::nullopt;
  return Batch{shape.front(), own_axis};
}

/// From Fortran's order, in which the first axis varies fastest, to C's.
Bytes reordered(const Bytes& stored, const Sizes& shape, std::size_t size) {
  Bytes dense(stored.size());
  Sizes strides(shape.size(), 1), index(shape.size());
  for (std::size_t axis = 1; axis < shape.size(); ++axis) strides[axis] = strides[axis - 1] * shape[axis - 1];
  std::int64_t from = 0;
  for (std::size_t to = 0; to < dense.size(); to += size) {
    std::copy_n(&stored[from * size], size, &dense[to]);
    for (std::size_t axis = shape.size(); axis-- > 0;) {
      from += strides[axis];
      if (++index[axis] < shape[axis]) break;
      from -= std::exchange(index[axis], 0) * strides[axis];
    }
  }
  return dense;
}

bool holds(DataType type, std::int64_t value) {
  const int bits = bit_width(type) - (is_unsigned(type) ? 0 : 1);
  if (value < 0 && is_unsigned(type)) return false;
  return bits >= 63 || (value >> bits) == 0 || (value >> bits) == -1;
}

std::string names_of(std::span<const Port> ports) {
  constexpr std::size_t most = 8;
  std::vector<std::string> names;
  for (const Port& port : ports.first(std::min(ports.size(), most))) {
    names.push_back(port.name + " " + type_and_shape(port));
  }
  return fmt::format("{}{}", fmt::join(names, ", "), ports.size() > most ? " and more" : "");
}

/// The port that a word names, and where its path starts. Keras's name `x` becomes "serving_default_x:0" in a model.
std::optional<std::pair<std::size_t, std::size_t>> named_port(const std::string& word, std::span<const Port> ports) {
  for (std::size_t end = word.find('=', 1); end != std::string::npos; end = word.find('=', end + 1)) {
    for (const std::string& name : {word.substr(0, end), "serving_default_" + word.substr(0, end) + ":0"}) {
      const auto port = std::ranges::find(ports, name, &Port::name);
      if (port != ports.end()) return std::pair{static_cast<std::size_t>(port - ports.begin()), end + 1};
    }
  }
  return std::nullopt;
}

}  // namespace

std::string type_and_shape(const Port& port) { return std::string{name(port.type)} + to_string(Shape{port.shape}); }

Sizes Batch::shape_for(const Port& port) const {
  Sizes shape(port.shape.begin(), port.shape.end());
  if (count == 1 && !own_axis) return shape;
  if (own_axis || shape.empty() || shape.front() != 1) shape.insert(shape.begin(), 1);
  shape.front() = count;
  return shape;
}

TensorReader::TensorReader(std::string path, Port port, Options options)
    : path_(std::move(path)), port_(std::move(port)), value_bytes_(port_.byte_size()) {
  try {
    const std::optional<std::int64_t> size = open();
    if (value_bytes_ > detail::program_limits::buffer_bytes) {
      refuse("it is too large", fmt::format("a tensor may take {} bytes", detail::program_limits::buffer_bytes));
    }
    if (value_bytes_ < 0) refuse("no file can fit");
    fill(npy::preamble_bytes);
    const bool is_npy = npy::has_mark(ahead_) && (size != value_bytes_ || path_.ends_with(".npy"));
    is_npy ? accept_npy(size, options.quantize) : accept_raw(size, options.raw_batch);
  } catch (const Error& error) {
    throw error.within("cannot read " + path_);
  }
}

Bytes TensorReader::next() {
  try {
    Bytes stored = take(value_bytes_);
    if (std::ssize(stored) < value_bytes_) {
      refuse(header_ ? "it is cut off" : "it has " + counted(stored.size(), "byte"));
    }
    if (++given_ == batch_.count && !take(1).empty()) {
      refuse(header_ ? "more follows its array" : "it has more than " + counted(value_bytes_ * given_, "byte"));
    }
    return header_ ? converted(std::move(stored)) : stored;
  } catch (const Error& error) {
    throw error.within("cannot read " + path_);
  }
}

/// Gives the number of bytes to come, if that is known.
std::optional<std::int64_t> TensorReader::open() {
  platform::Input input = platform::open_to_read(path_);
  if (!input.file) {
    throw Error(ErrorCode::unreadable, errno == EISDIR ? "it is a folder" : std::generic_category().message(errno));
  }
  file_ = std::move(input.file);
  return input.size > 0 ? std::optional{input.size - input.start} : std::nullopt;
}

void TensorReader::accept_raw(std::optional<std::int64_t> size, bool as_batch) {
  if (as_batch && !size)
    throw Error(ErrorCode::invalid, "the length of a batch in a pipe is not known; give a file, or a .npy array");
  if (!size || size == value_bytes_) return;
  const bool whole_values = value_bytes_ > 0 && *size > 0 && *size % value_bytes_ == 0;
  if (whole_values && as_batch) {
    batch_.count = *size / value_bytes_;
    return;
  }
  std::string advice = whole_values ? fmt::format("if it holds {} inputs, add --batch", *size / value_bytes_) : "";
  if (path_.ends_with(".npz")) advice = "save one array with numpy.save";
  refuse("it has " + counted(*size, "byte"), advice);
}

void TensorReader::accept_npy(std::optional<std::int64_t> size, bool quantize) {
  const std::size_t header_bytes = npy::header_bytes(ahead_);
  const npy::Header& header = header_.emplace(npy::read_header(take(header_bytes)));
  const DataType type = header.type();
  const std::string found = fmt::format("it holds {}[{}]", type == DataType::unknown ? header.descr : name(type),
                                        fmt::join(header.shape, ","));
  const bool is_real = type == DataType::float32 || type == DataType::float64;
  // Between int8 and uint8, values that happen to fit would still mean something else.
  const bool may_fit = is_integer(type) && is_integer(port_.type) && bit_width(type) != bit_width(port_.type);
  if (is_real && is_quantized(port_) && !quantize) refuse(found, "if those are real numbers, add --quantize");
  if (type != port_.type && !may_fit && !(is_real && (is_quantized(port_) || port_.type == DataType::float32))) {
    refuse(found);
  }
  const std::optional<Batch> batch = batch_in(header.shape, port_);
  if (!batch || batch->count == 0 || (batch->count > 1 && value_bytes_ == 0)) refuse(found);
  batch_ = *batch;
  value_bytes_ = Shape{port_.shape}.elements() * (bit_width(type) / 8);
  const std::int64_t total = saturating_mul(value_bytes_, batch_.count);
  if (size && *size - static_cast<std::int64_t>(header_bytes) != total) {
    throw Error(ErrorCode::damaged, fmt::format("{}, which take {} bytes, but {} follow its header", found, total,
                                                *size - static_cast<std::int64_t>(header_bytes)));
  }
  if (!header.fortran_order) return;
  if (total > detail::program_limits::buffer_bytes) {
    throw Error(ErrorCode::over_limit, "it is too large to reorder; save it through numpy.ascontiguousarray");
  }
  const Bytes stored = take(total);
  if (std::ssize(stored) < total) refuse("it is cut off");
  ahead_ = reordered(stored, header.shape, bit_width(type) / 8);
  taken_ = 0;
}

/// Reads until `count` bytes are ahead, or the file ends.
void TensorReader::fill(std::size_t count) {
  if (ahead_.size() - taken_ >= count) return;
  ahead_.erase(ahead_.begin(), ahead_.begin() + static_cast<std::ptrdiff_t>(std::exchange(taken_, 0)));
  const std::size_t held = ahead_.size();
  ahead_.resize(count);
  ahead_.resize(held + std::fread(&ahead_[held], 1, count - held, file_.get()));
  if (std::ferror(file_.get()) != 0) throw Error(ErrorCode::unreadable, std::generic_category().message(errno));
}

Bytes TensorReader::take(std::size_t count) {
  fill(count);
  if (taken_ == 0 && ahead_.size() <= count) return std::exchange(ahead_, {});
  const auto part = std::span{ahead_}.subspan(taken_, std::min(count, ahead_.size() - taken_));
  taken_ += part.size();
  return {part.begin(), part.end()};
}

Bytes TensorReader::converted(Bytes stored) const {
  const DataType type = header_->type();
  const std::size_t size = bit_width(type) / 8, count = stored.size() / size;
  for (std::size_t i = 0; i < count && header_->big_endian(); ++i)
    std::ranges::reverse(std::span{&stored[i * size], size});
  if (type == port_.type) return stored;

  const TensorView given{.type = type, .values = Values{stored}};
  if (is_float(type)) {
    std::vector<float> reals(count);
    for (std::size_t i = 0; i < count; ++i) {
      reals[i] =
          type == DataType::float32 ? given.values.load<float>(i) : static_cast<float>(given.values.load<double>(i));
    }
    const auto bytes = std::as_bytes(std::span{reals});
    return is_quantized(port_) ? quantize(port_, bytes) : Bytes{bytes.begin(), bytes.end()};
  }
  Bytes values(port_.byte_size());
  for (std::size_t i = 0; i < count; ++i) {
    const std::int64_t value = given.integer(i);
    if (!holds(port_.type, value) || (type == DataType::uint64 && value < 0))
      refuse(fmt::format("it holds the value {}", value));
    store_integer(values, port_.type, i, value);
  }
  return values;
}

void TensorReader::refuse(const std::string& found, const std::string& advice) const {
  throw Error(ErrorCode::invalid,
              fmt::format("{}, but the input {} is {}{}{}{}", found, port_.name, type_and_shape(port_),
                          header_ ? "" : ", which takes " + counted(port_.byte_size(), "byte"),
                          advice.empty() ? "" : "; ", advice));
}

std::vector<std::optional<std::string>> paths_by_port(std::span<const std::string> words, std::span<const Port> ports,
                                                      const std::string& option) {
  const std::string role = option.substr(2);
  std::vector<std::optional<std::string>> paths(ports.size());
  std::vector<std::string> unnamed;
  for (const std::string& word : words) {
    std::error_code unknown;
    const bool exists = std::filesystem::exists(platform::native(word), unknown);
    if (const auto named = exists ? std::nullopt : named_port(word, ports)) {
      const auto [port, start] = *named;
      if (paths[port]) throw Error(ErrorCode::invalid, fmt::format("{} names {} twice", option, ports[port].name));
      paths[port] = word.substr(start);
    } else if (role == "input" && !exists && word.find('=') != std::string::npos) {
      throw Error(ErrorCode::unknown_name,
                  fmt::format("{} is no file, and names no input; the inputs are {}", word, names_of(ports)));
    } else {
      unnamed.push_back(word);
    }
  }
  // Results that are asked for by name may be just some of them.
  const bool chosen = role == "output" && !words.empty() && unnamed.empty();
  if (words.size() != ports.size() && !chosen) {
    throw Error(ErrorCode::invalid,
                fmt::format("{} names {}, but there {} {}{}{}", option, counted(words.size(), "file"),
                            ports.size() == 1 ? "is" : "are", counted(ports.size(), role), ports.empty() ? "" : ": ",
                            names_of(ports)));
  }
  auto next = unnamed.begin();
  for (std::optional<std::string>& path : paths) {
    if (!path && next != unnamed.end()) path = *next++;
  }
  return paths;
}

InputFiles::InputFiles(std::span<const std::string> words, std::span<const Port> ports, TensorReader::Options options) {
  const std::vector<std::optional<std::string>> paths = paths_by_port(words, ports, "--input");
  if (std::ranges::count(paths, "-") > 1)
    throw Error(ErrorCode::invalid, "only one input can come from standard input");
  for (std::size_t i = 0; i < ports.size(); ++i) {
    const std::int64_t count = readers_.emplace_back(*paths[i], ports[i], options).batch().count;
    if (count == batch().count) continue;
    throw Error(ErrorCode::invalid, fmt::format("{} holds {}, but {} holds {}", *paths[0],
                                                counted(batch().count, "input"), *paths[i], count));
  }
}

InputFiles::Values InputFiles::next() {
  Values values;
  for (TensorReader& reader : readers_) values.push_back(reader.next());
  return values;
}

}  // namespace opgate::io
