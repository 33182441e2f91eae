#include "ethos_u/verify/trace.hpp"

#include <algorithm>
#include <utility>

#include <opgate/compiler/detail/arithmetic.hpp>

#include "ethos_u/verify/distance.hpp"

namespace opgate::detail::verifying {
namespace {

/// Summed over a channel, it depends neither on the weights' order nor on zeros among them, which Vela changes.
std::uint64_t digest_of(std::int64_t weight) {
  const std::uint64_t mixed = static_cast<std::uint64_t>(weight) * 0x9E3779B97F4A7C15;
  return (mixed ^ (mixed >> 29)) * 0xBF58476D1CE4E5B9;
}

}  // namespace

/// Fills a tensor from pieces that match it, in the order in which Vela works: stripe by stripe, and within a stripe
/// from the first channels to the last.
class Trace::Assembly {
 public:
  Assembly(const TensorView& tensor, ByteSpan expected, std::int64_t slack)
      : type_(tensor.type),
        pixel_bytes_(tensor.shape.from_end(0) * element_size(tensor.type)),
        expected_(expected),
        slack_(slack),
        values_(expected.size()) {}

  bool done() const { return filled_ == std::ssize(expected_); }
  void restart() { filled_ = channel_ = 0; }
  Bytes finish() && { return std::move(values_); }

  bool add(const Piece& piece) {
    const std::int64_t size = std::ssize(piece.bytes);
    if (channel_ == 0 && copy_if_matching(piece, size, size)) {
      filled_ += size;
      return true;
    }
    const bool is_slice = piece.pixel_bytes < pixel_bytes_ && channel_ + piece.pixel_bytes <= pixel_bytes_;
    if (!is_slice || filled_ % pixel_bytes_ != 0 || (channel_ > 0 && size / piece.pixel_bytes != pixels_) ||
        !copy_if_matching(piece, piece.pixel_bytes, pixel_bytes_)) {
      return false;
    }
    pixels_ = size / piece.pixel_bytes;
    channel_ = (channel_ + piece.pixel_bytes) % pixel_bytes_;
    if (channel_ == 0) filled_ += pixels_ * pixel_bytes_;
    return true;
  }

 private:
  /// The piece as runs of `length` bytes, which lie `stride` apart in the tensor.
  bool copy_if_matching(const Piece& piece, std::int64_t length, std::int64_t stride) {
    const std::int64_t runs = std::ssize(piece.bytes) / length;
    if (filled_ + runs * stride > std::ssize(expected_)) return false;
    for (std::int64_t run = 0; run < runs; ++run) {
      const std::int64_t at = filled_ + channel_ + run * stride;
      const ByteSpan part = ByteSpan{piece.bytes}.subspan(run * length, length);
      if (distance(type_, expected_.subspan(at, length), part, slack_, 1).beyond > 0) return false;
      std::ranges::copy(part, values_.begin() + at);
    }
    return true;
  }

  DataType type_;
  std::int64_t pixel_bytes_;
  ByteSpan expected_;
  std::int64_t slack_;
  Bytes values_;
  std::int64_t filled_ = 0;   ///< The bytes before the stripe in hand.
  std::int64_t channel_ = 0;  ///< The bytes that each of its pixels has so far,
  std::int64_t pixels_ = 0;   ///< and how many those are.
};

void Trace::record_inputs(const running::Npu::Moment& moment) {
  const Primitive& primitive = moment.operation.primitive;
  record(moment, primitive.input, false, stream::read_input);
  if (moment.operation.reads_input2()) record(moment, primitive.input2, false, stream::read_input2);
  if (has_weights(primitive.type)) record_weights(moment);
}

void Trace::record_output(const running::Npu::Moment& moment) {
  record(moment, moment.operation.primitive.output, true, stream::read_output);
}

std::optional<Bytes> Trace::find(const TensorView& tensor, ByteSpan expected, std::int64_t slack) {
  if (expected.empty()) return Bytes{};
  Assembly assembly{tensor, expected, slack};
  // A small piece may match by chance, so those that could be the whole tensor come first.
  for (const bool whole : {true, false}) {
    for (auto first = pieces_.begin(); first != pieces_.end() && --effort_ > 0; ++first) {
      if (first->element_bytes != element_size(tensor.type) || whole != (first->bytes.size() == expected.size()))
        continue;
      assembly.restart();
      if (!assembly.add(*first)) continue;
      for (auto next = first + 1; !assembly.done() && next != pieces_.end() && --effort_ > 0; ++next) {
        const bool akin = next->operation == first->operation && next->written == first->written;
        if (akin && next->element_bytes == first->element_bytes) assembly.add(*next);
      }
      if (assembly.done()) return std::move(assembly).finish();
    }
  }
  return std::nullopt;
}

bool Trace::has_other_weights_for(const OpView& op) const {
  const TensorView& weights = op.weights();
  if (!ops::weighted.contains(op.type) || weights.sparse || weights.value_count() == 0) return false;
  const bool depthwise = op.type == OpType::depthwise_conv_2d;
  const std::int64_t channels = depthwise ? weights.channels() : weights.shape[0];
  const std::int64_t taps = weights.elements() / channels;
  if (!filter_sizes_.contains(taps)) return false;
  std::int64_t missing = 0;
  for (std::int64_t channel = 0; channel < channels; ++channel) {
    std::uint64_t digest = 0;
    for (std::int64_t tap = 0; tap < taps; ++tap) {
      const std::int64_t stored = weights.integer(depthwise ? tap * channels + channel : channel * taps + tap);
      digest += digest_of(
          saturating_add(stored, -clamp_to(range_of(DataType::int32), weights.quantization.zero_point(channel))));
    }
    if (!channel_digests_.contains(digest)) ++missing;
  }
  return 2 * missing > channels;
}

void Trace::record(const running::Npu::Moment& moment, const FeatureMap& map, bool written,
                   Bytes (*read)(const stream::Operation&, const stream::Regions&)) {
  const std::int64_t size = element_size(map.type);
  if (room_ > 0) room_ -= elements_of(map) * size + std::int64_t{sizeof(Piece)};
  if (room_ <= 0 || elements_of(map) <= 0) return;
  pieces_.push_back(
      {moment.operation.primitive.type, written, size, map.depth * size, read(moment.operation, moment.regions)});
}

void Trace::record_weights(const running::Npu::Moment& moment) {
  const Primitive& primitive = moment.operation.primitive;
  if (room_ > 0) room_ -= weight_bytes_of(primitive);
  if (room_ <= 0) return;
  const evaluator::Filter& filter = moment.executor.filter();
  const std::int64_t positions = std::int64_t{primitive.kernel.size.h} * primitive.kernel.size.w;
  const std::int64_t depth = taps_of(primitive) / positions;
  filter_sizes_.insert(taps_of(primitive));
  for (std::int64_t channel = 0; channel < primitive.output.depth; ++channel) {
    std::uint64_t digest = 0;
    for (std::int64_t position = 0; position < positions; ++position) {
      for (std::int64_t i = 0; i < depth; ++i) digest += digest_of(filter.weight({channel, position, i}));
    }
    channel_digests_.insert(digest);
  }
}

}  // namespace opgate::detail::verifying
