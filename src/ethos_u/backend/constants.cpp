#include "ethos_u/backend/constants.hpp"

#include <algorithm>
#include <bit>

#include "ethos_u/backend/flow.hpp"
#include "ethos_u/stream/weights.hpp"

namespace opgate::detail::backend {
namespace {

/// In sixteenths, and by whole numbers alone, so that every machine makes the same plan.
std::int64_t logarithm(std::int64_t value) {
  const int whole = static_cast<int>(std::bit_width(static_cast<std::uint64_t>(value))) - 1;
  return 16 * whole + (value << 4 >> whole) - 16;
}

}  // namespace

Filters::Identity Filters::identity_of(const Primitive& primitive) {
  const Weights& weights = primitive.weights;
  const Kernel& kernel = primitive.kernel;
  const auto numbers = [](auto... each) { return Identity{static_cast<std::int64_t>(each)...}; };
  return numbers(weights.values, weights.type, weights.zero_point, primitive.type, primitive.input.type,
                 primitive.input.depth, primitive.output.depth, kernel.size.h, kernel.size.w, kernel.dilation.h,
                 kernel.dilation.w);
}

EncodedFilter Filters::encode(const stream::Operation& operation) {
  const Primitive& primitive = operation.primitive;
  const Weights& stored = primitive.weights;
  Streams& scales = scales_[{stored.biases, stored.multipliers, stored.shifts, primitive.output.depth}];
  Streams& weights = weights_[{identity_of(primitive), operation.block.depth}];
  if (!scales.bytes.empty() && !weights.bytes.empty()) return {&scales, &weights};
  const evaluator::Filter filter{primitive, constants_};
  for (const auto& [streams, write] : {std::pair{&scales, &stream::write_scales}, {&weights, &stream::write_weights}}) {
    if (!streams->bytes.empty()) continue;
    for (int core = 0; core < std::min(operation.core_count, primitive.output.depth); ++core) {
      const std::vector<std::byte> bytes = write(filter, {operation, core, *chip_});
      streams->cores[core] = {0, std::ssize(streams->bytes), aligned(std::ssize(bytes))};
      streams->bytes.insert(streams->bytes.end(), bytes.begin(), bytes.end());
      streams->bytes.resize(streams->cores[core].end());
    }
  }
  return {&scales, &weights};
}

std::int64_t Filters::estimate(const Primitive& primitive) {
  const auto [entry, fresh] = estimates_.try_emplace(identity_of(primitive));
  if (!fresh) return entry->second;
  const std::int64_t channels = primitive.output.depth, count = taps_of(primitive) * channels;
  std::array<std::int64_t, 256> histogram{};
  for (const std::byte weight : constants_.subspan(primitive.weights.values, count))
    ++histogram[std::to_integer<std::size_t>(weight)];
  std::int64_t entropy = 0;
  for (const std::int64_t times : histogram) entropy += times > 0 ? times * (logarithm(count) - logarithm(times)) : 0;
  constexpr std::int64_t sixteenths_in_byte = 120;  // The code falls a little short of the entropy.
  return entry->second = aligned(entropy / sixteenths_in_byte + channels * stream::ChannelRecord::bytes) +
                         4 * alignment * chip_->cores;
}

std::int64_t ConstantRegion::add(std::span<const std::byte> bytes) {
  const auto [known, fresh] = by_address_.try_emplace({bytes.data(), bytes.size()});
  if (!fresh) return known->second;
  const std::string_view content{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
  const auto [stored, first] = by_content_.try_emplace(content, std::ssize(bytes_));
  if (first) {
    bytes_.insert(bytes_.end(), bytes.begin(), bytes.end());
    bytes_.resize(aligned(std::ssize(bytes_)));
  }
  return known->second = stored->second;
}

}  // namespace opgate::detail::backend
