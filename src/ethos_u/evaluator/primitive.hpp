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

/// Room that one primitive after another reuses, since most are too small to be worth an allocation.
struct Workspace {
  std::vector<std::int64_t> values;
  std::vector<std::int64_t> values2;
  std::vector<std::int16_t> narrow;
  std::vector<std::byte> results;
};

/// The first `size` elements of a vector that only ever grows. They hold what they held.
template <class T>
std::span<T> room(std::vector<T>& store, std::int64_t size) {
  if (std::ssize(store) < size) store = std::vector<T>(size);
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
