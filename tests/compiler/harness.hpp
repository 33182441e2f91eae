#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <random>
#include <span>
#include <vector>

#include <opgate/compiler/evaluate.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/graph/builder.hpp>
#include <opgate/prebuilt.hpp>

#include "support/checks.hpp"

/// Runs one operator through the compiler and the evaluator. What the tests expect of it is stated
/// here and in them, and shares no code with the recipes.
namespace opgate::test {

using Numbers = std::vector<std::int64_t>;
using Sizes = std::vector<std::int32_t>;

inline Target u55() { return require_target("ethos-u55-128", "5.2"); }

/// Hardware with tiny limits, so that small tensors take every path that splits work.
const Target& cramped_hardware();

inline Range limits_of(DataType type) {
  if (type == DataType::uint8) return {0, 255};
  const std::int64_t half = std::int64_t{1} << (std::min(bit_width(type), 32) - 1);
  return {-half, half - 1};
}

inline std::int64_t count_of(const Sizes& shape) { return Shape{shape}.elements(); }
inline float scale_of(const Tensor& tensor, std::size_t channel = 0) {
  return tensor.view().quantization.scale(channel);
}
inline std::int64_t zero_of(const Tensor& tensor) { return tensor.view().quantization.zero_point(); }

inline Numbers numbers_in(const Tensor& tensor) {
  const TensorView view = tensor.view();
  Numbers numbers(view.value_count());
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = view.integer(i);
  return numbers;
}

/// The same choices from a seed on every platform.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : random_(seed) {}

  std::int32_t between(std::int64_t least, std::int64_t most) {
    return static_cast<std::int32_t>(
        least + static_cast<std::int64_t>(random_() % static_cast<std::uint64_t>(most - least + 1)));
  }
  bool coin() { return between(0, 1) == 1; }
  float real(float least, float most) { return least + (most - least) * static_cast<float>(between(0, 9999)) / 9999; }

  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, std::ssize(choices) - 1)];
  }

  DataType narrow_type() { return one_of({DataType::int8, DataType::uint8, DataType::int16}); }

  Sizes shape(int least_rank, int most_rank, int longest = 5) {
    Sizes sizes(between(least_rank, most_rank));
    for (std::int32_t& size : sizes) size = between(1, longest);
    if (coin()) sizes[between(0, std::ssize(sizes) - 1)] = between(13, 17);
    return sizes;
  }

  /// Quantised to cover about `reach` on each side of zero.
  Tensor tensor(DataType type, const Sizes& shape, float reach = 4) {
    const Range range = limits_of(type);
    const float scale = real(0.8F, 1.25F) * 2 * reach / static_cast<float>(range.max - range.min);
    return Tensor{type, shape}.quantized(scale, type == DataType::int16 ? 0 : range.min + between(100, 156));
  }

  Numbers numbers(std::int64_t count, Range range) {
    Numbers values(count);
    for (std::int64_t& value : values) value = between(range.min, range.max);
    return values;
  }
  Numbers numbers(const Tensor& tensor) { return numbers(count_of(tensor.shape), limits_of(tensor.type)); }

 private:
  std::mt19937_64 random_;
};

/// One run, with values for the ports in order.
inline std::vector<Numbers> evaluate(Evaluator& evaluator, const std::vector<Numbers>& inputs) {
  const Program& program = evaluator.program();
  std::vector<Tensor> held;
  std::vector<std::span<const std::byte>> bytes;
  held.reserve(inputs.size());
  bytes.reserve(inputs.size());
  for (const Numbers& values : inputs) {
    bytes.emplace_back(held.emplace_back(Tensor{program.inputs.at(held.size()).type}.with_values(values)).data);
  }
  std::vector<Numbers> outputs;
  for (const Evaluator::Bytes& result : evaluator.run(bytes)) {
    const Port& port = program.outputs[outputs.size()];
    outputs.push_back(numbers_in(Tensor{port.type, port.shape}.with_bytes(result)));
  }
  return outputs;
}

/// From the commands that compile() writes, for a chip and a goal that `variety` picks.
std::vector<Numbers> compiled_outputs(const Graph& graph, const std::vector<Numbers>& inputs, std::size_t variety);

/// The operator's outputs on the real hardware, which cramped hardware and the compiled model must agree with.
inline std::vector<Numbers> outputs_of(const Operator& op, const std::vector<Numbers>& inputs) {
  const Graph graph = graph_of(op);
  Evaluator roomy{lower(graph, u55())};
  Evaluator cramped{lower(graph, u55(), cramped_hardware())};
  std::vector<Numbers> outputs = evaluate(roomy, inputs);
  CHECK(evaluate(cramped, inputs) == outputs);
  CHECK(compiled_outputs(graph, inputs, outputs.at(0).size()) == outputs);
  return outputs;
}

inline Numbers output_of(const Operator& op, const std::vector<Numbers>& inputs) {
  return outputs_of(op, inputs).at(0);
}

/// Runs `trial(dice)` with seeds 0 to count - 1.
template <class Trial>
void for_seeds(int count, Trial trial) {
  for (int seed = 0; seed < count; ++seed) {
    INFO("seed " << seed);
    Dice dice{static_cast<std::uint64_t>(seed)};
    trial(dice);
  }
}

/// The coordinates of an element.
inline Sizes place_of(std::int64_t flat, const Sizes& shape) {
  Sizes place(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0; flat /= shape[axis])
    place[axis] = static_cast<std::int32_t>(flat % shape[axis]);
  return place;
}

/// The element at these coordinates, with broadcasting.
inline std::int64_t at(const Numbers& values, const Sizes& shape, const Sizes& place) {
  std::int64_t flat = 0;
  for (std::size_t axis = 0; axis < shape.size(); ++axis) {
    flat = flat * shape[axis] + (shape[axis] == 1 ? 0 : place.at(place.size() - shape.size() + axis));
  }
  return values.at(flat);
}

/// `value(place)` for each element of a shape.
template <class Value>
Numbers tabulated(const Sizes& shape, Value value) {
  Numbers values(count_of(shape));
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = value(place_of(static_cast<std::int64_t>(i), shape));
  return values;
}

/// TFLite's rescale in its two steps: a rounding high multiply, and then a rounding shift.
inline std::int64_t times(std::int64_t value, double factor) {
  int exponent = 0;
  const std::int64_t multiplier = std::llround(std::frexp(factor, &exponent) * 0x1p31);
  const std::int64_t product = value * (std::int64_t{1} << std::max(exponent, 0)) * multiplier;
  const std::int64_t high = (product + (product >= 0 ? 1 << 30 : 1 - (1 << 30))) / (std::int64_t{1} << 31);
  return std::llround(std::ldexp(static_cast<double>(high), std::min(exponent, 0)));
}

/// Adds the zero point, and saturates.
inline std::int64_t stored_in(const Tensor& tensor, std::int64_t value) {
  return std::clamp(value + zero_of(tensor), limits_of(tensor.type).min, limits_of(tensor.type).max);
}

inline double real_of(const Tensor& tensor, std::int64_t stored) {
  return double{scale_of(tensor)} * static_cast<double>(stored - zero_of(tensor));
}
inline std::int64_t nearest_in(const Tensor& tensor, double real) {
  return stored_in(tensor, std::llround(std::clamp(real / scale_of(tensor), -1e9, 1e9)));
}

inline std::int64_t largest_difference(const Numbers& a, const Numbers& b) {
  REQUIRE(a.size() == b.size());
  std::int64_t largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = std::max(largest, std::abs(a[i] - b[i]));
  return largest;
}

}  // namespace opgate::test
