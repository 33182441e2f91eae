#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/graph/error.hpp>

#include "ethos_u/evaluator/filter.hpp"
#include "ethos_u/evaluator/placement.hpp"
#include "ethos_u/evaluator/products.hpp"
#include "ethos_u/evaluator/vectors.hpp"

/// The arithmetic of one primitive. A program's primitives and a command stream's operations both run here.
namespace opgate::detail::evaluator {

/// The memory that a feature map's offsets count from.
template <class Byte>
struct Placed {
  Byte* memory = nullptr;
  Placement placement{};
};

/// A primitive with everything that it refers to looked up. All of it must lie within its memory.
struct Job {
  const Primitive& primitive;
  Placed<const std::byte> input{};
  Placed<const std::byte> input2{};
  Placed<std::byte> output{};
  const Filter* filter = nullptr;
  const std::byte* table = nullptr;
  Modes modes{};

  Rescaler rescaler(Scale scale) const { return modes.rescaler(scale, primitive.rounding); }
};

/// What a convolution works on.
template <class Value>
struct Unpacked {
  Aligned<Value> image{};
  std::vector<const Value*> taps{};
  Aligned<Sum<Value>> sums{};
};

/// Room that one primitive after another reuses, since most are too small to be worth an allocation.
struct Workspace {
  Vectors vectors = widest_vectors();
  Aligned<std::int64_t> values{};
  Aligned<std::int64_t> values2{};
  Aligned<std::int32_t> narrow_values{};
  Aligned<std::byte> results{};
  Unpacked<std::int16_t> unpacked{};
};

/// The first `size` elements of a vector that only ever grows. They hold what they held.
template <class T, class Allocator>
std::span<T> room(std::vector<T, Allocator>& store, std::int64_t size) {
  if (std::ssize(store) < size) store = std::vector<T, Allocator>(size);
  return std::span{store}.first(size);
}

/// A value for which it is not known whether the hardware wraps or saturates, so neither is guessed.
class UnknownResult : public Error {
 public:
  explicit UnknownResult(const std::string& message) : Error(ErrorCode::not_modelled, message) {}
};

/// Throws UnknownResult.
void run(const Job& job, Workspace& workspace);

// The parts of run(), each in the file of its name.
void run_convolution(const Job& job, Workspace& workspace);
void run_pooling(const Job& job, Workspace& workspace);
void run_elementwise(const Job& job, Workspace& workspace);

/// The work that a primitive takes.
std::int64_t steps_of(const Primitive& primitive);

/// What a primitive holds besides its operands.
std::int64_t working_bytes(const Primitive& primitive);

/// Throws Error if a segment that needs this much is past program_limits.
void require_within_limits(std::int64_t peak_bytes, std::int64_t steps);

}  // namespace opgate::detail::evaluator
