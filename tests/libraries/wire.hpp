#pragma once

#include <cstddef>
#include <exception>
#include <fstream>
#include <iostream>
#include <string>
#include <type_traits>
#include <vector>

#include <opgate/graph/operator.hpp>
#include <opgate/kernel/call.hpp>

/// How questions reach a peer, which is a program for AArch64 that asks a real library. Both ends are built from the
/// same headers for 64-bit little-endian machines, so plain structs go as they are.
namespace opgate::test::libraries {

/// Writes to an output stream, or reads from an input stream.
template <class Stream>
class Wire {
 public:
  explicit Wire(Stream& stream) : stream_(stream) {}

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

 private:
  template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
  void transfer(Plain& value) {
    // NOLINTNEXTLINE(cppcoreguidelines-pro-type-reinterpret-cast)
    char* const bytes = reinterpret_cast<char*>(&value);
    if constexpr (std::is_base_of_v<std::ostream, Stream>) {
      stream_.write(bytes, sizeof value);
    } else {
      stream_.read(bytes, sizeof value);
    }
  }

  template <class List>
    requires requires(List list) { list.resize(0); }
  void transfer(List& list) {
    std::size_t size = list.size();
    transfer(size);
    list.resize(size);
    for (auto& element : list) transfer(element);
  }

  void transfer(Tensor& t) {
    (*this)(t.type, t.shape, t.scales, t.zero_points, t.quantized_axis, t.contents, t.data, t.traits.layout,
            t.traits.symmetric);
  }
  void transfer(Operator& op) {
    (*this)(op.type, op.inputs, op.outputs, op.kernel, op.activation, op.attributes, op.custom_code);
  }
  void transfer(kernel::TensorInfo& t) { (*this)(t.shape, t.type, t.layout, t.scales, t.offset, t.constant); }
  void transfer(kernel::Call& call) {
    (*this)(call.type, call.inputs, call.output, call.kernel, call.options, call.attributes, call.axes, call.paddings,
            call.intervals, call.multiples, call.more_outputs);
  }

  Stream& stream_;
};

/// A peer's main loop. It prints one line for each question in the file, from the `first` on: "yes", or else "no" and
/// what `objection` gives or throws.
template <class Question, class Objection>
void answer(const char* path, std::size_t first, Objection objection) {
  std::ifstream file{path, std::ios::binary};
  std::vector<Question> questions;
  Wire{file}(questions);
  for (std::size_t i = first; i < questions.size(); ++i) {
    std::string reason;
    try {
      reason = objection(questions[i]);
    } catch (const std::exception& error) {
      reason = std::string{"throws "} + error.what();
    }
    std::erase(reason, '\n');
    // A library may crash on the next question.
    std::cout << (reason.empty() ? "yes" : "no " + reason) << '\n' << std::flush;
  }
}

}  // namespace opgate::test::libraries
