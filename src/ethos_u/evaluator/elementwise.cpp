#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <numeric>
#include <string>

#include "ethos_u/evaluator/pixels.hpp"
#include "ethos_u/evaluator/vectorised.hpp"

/// Every primitive whose output pixel comes from the input pixel in the same place.
namespace opgate::detail::evaluator {
namespace {

void apply_unary(Vectors vectors, const Job& job, Wide values) {
  const auto each = [values](auto function) { std::ranges::transform(values, values.begin(), function); };
  const Rescaler rescaler = job.rescaler(job.primitive.scale);
  switch (job.primitive.type) {
    case PrimitiveType::clz:
      return each([](std::int64_t a) { return std::countl_zero(static_cast<std::uint32_t>(a)); });
    case PrimitiveType::abs: return each([rescaler](std::int64_t a) { return rescaler(std::abs(a)); });
    case PrimitiveType::lrelu: return each([rescaler](std::int64_t a) { return a < 0 ? rescaler(a) : a; });
    default: return apply_scale(vectors, job, values);
  }
}

/// Reads input2 as if it had the output's shape.
void read_broadcast(Vectors vectors, const Job& job, std::int64_t first, std::int64_t count, Wide values) {
  const FeatureMap& output = job.primitive.output;
  FeatureMap map = job.primitive.input2;
  Placed placed = job.input2;
  if (map.height == 1) {
    map.row_stride = 0;
    placed.placement.top_heights = {Placement::unsplit, Placement::unsplit};
  }
  if (map.width == 1) {
    map.column_stride = 0;
    placed.placement.left_width = Placement::unsplit;
  }
  map.height = output.height;
  map.width = output.width;
  read_pixels(vectors, map, placed, first, count, values.data());
  if (map.depth == output.depth) return;
  for (std::int64_t p = count - 1; p >= 0; --p) {
    std::ranges::fill(values.subspan(p * output.depth, output.depth), std::int64_t{values[p]});
  }
}

/// With an InputScale, one input takes it and the other a half, both with extra fraction bits.
void scale_inputs(Vectors vectors, const Job& job, Wide first, Wide second) {
  const auto multiply = [vectors](Wide values, std::int32_t factor) {
    if (factor == 1) return;
    vectorised(vectors, [values, factor] {
      for (std::int64_t& value : values) value *= factor;
    });
  };
  if (!job.primitive.input_scale) {
    multiply(first, job.modes.input_factors[0]);
    multiply(second, job.modes.input_factors[1]);
    return;
  }
  const int bits = input_scale_bits(job.primitive.input.type);
  const auto [input, scale] = *job.primitive.input_scale;
  rescale_each(vectors, {scale, job.modes.input_rounding, bits}, input == 0 ? first : second);
  multiply(input == 0 ? second : first, 1 << (bits - 1));
}

int shift_amount(std::int64_t amount, int most) {
  if (amount < 0 || amount > most) {
    throw UnknownResult("it shifts by " + std::to_string(amount) + ", which has no known result");
  }
  return static_cast<int>(amount);
}

void combine(const Job& job, Wide results, Wide left, Wide right) {
  const auto each = [&](auto function) { std::ranges::transform(left, right, results.begin(), function); };
  using Value = std::int64_t;
  switch (job.primitive.type) {
    case PrimitiveType::add: return each([](Value a, Value b) { return a + b; });
    case PrimitiveType::sub: return each([](Value a, Value b) { return a - b; });
    case PrimitiveType::mul:
      return each([](Value a, Value b) { return clamp_to({-saturated / 2, saturated / 2}, saturating_mul(a, b)); });
    case PrimitiveType::min: return each([](Value a, Value b) { return std::min(a, b); });
    case PrimitiveType::max: return each([](Value a, Value b) { return std::max(a, b); });
    case PrimitiveType::shl:
      return each([](Value a, Value b) { return rescale(a, {1U << shift_amount(b, 31), 0}, Rounding::natural); });
    default: return each([&job](Value a, Value b) { return job.rescaler({1, shift_amount(b, Scale::max_shift)})(a); });
  }
}

}  // namespace

void run_elementwise(const Job& job, Workspace& workspace) {
  const Primitive& primitive = job.primitive;
  const Vectors vectors = workspace.vectors;
  const std::int64_t depth = primitive.input.depth;
  for_each_batch(job, batch_of(depth), workspace, [&](std::int64_t first, std::int64_t count, Wide values) {
    if (primitive.type == PrimitiveType::reduce_sum) {
      const Wide channels = room(workspace.values2, count * depth);
      read_pixels(vectors, primitive.input, job.input, first, count, channels.data());
      for (std::int64_t p = 0; p < count; ++p) {
        const Wide pixel = channels.subspan(p * depth, depth);
        values[p] = std::accumulate(pixel.begin(), pixel.end(), std::int64_t{0});
      }
      require_bits(values, 32, "the accumulator");
      return apply_scale(vectors, job, values);
    }
    read_pixels(vectors, primitive.input, job.input, first, count, values.data());
    if (!is_binary(primitive.type)) return apply_unary(vectors, job, values);
    const Wide second = room(workspace.values2, std::ssize(values));
    read_broadcast(vectors, job, first, count, second);
    scale_inputs(vectors, job, values, second);
    combine(job, values, primitive.reversed ? second : values, primitive.reversed ? values : second);
    apply_scale(vectors, job, values);
  });
}

}  // namespace opgate::detail::evaluator
