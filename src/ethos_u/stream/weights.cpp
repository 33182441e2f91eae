#include "ethos_u/stream/weights.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <utility>

#include <opgate/graph/error.hpp>

#include "ethos_u/evaluator/primitive.hpp"
#include "ethos_u/stream/commands.hpp"

namespace opgate::detail::stream {
namespace {

[[noreturn]] void bad_weights(const std::string& cause) {
  throw Error(ErrorCode::damaged, "its weights are damaged: " + cause);
}

/// Takes bits from the low end of each byte.
class BitReader {
 public:
  explicit BitReader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  /// At most 25 bits.
  int take(int bits) {
    std::uint32_t word = 0;
    if (const std::size_t byte = position_ / 8; byte + sizeof word <= bytes_.size()) [[likely]] {
      std::memcpy(&word, bytes_.data() + byte, sizeof word);
    } else {
      word = last_bytes(bytes_, position_, bits);
    }
    word >>= position_ % 8;
    position_ += bits;
    return static_cast<int>(word & ((1U << bits) - 1));
  }

  void skip_to_byte() { position_ = (position_ + 7) / 8 * 8; }
  bool has(int bits) const { return position_ + bits <= bytes_.size() * 8; }

 private:
  static std::uint32_t last_bytes(std::span<const std::byte> bytes, std::size_t position, int bits) {
    if (position + bits > bytes.size() * 8) bad_weights("they end within a slice");
    std::uint32_t word = 0;
    std::ranges::copy(bytes.subspan(position / 8), std::as_writable_bytes(std::span{&word, 1}).begin());
    return word;
  }

  std::span<const std::byte> bytes_;
  std::size_t position_ = 0;
};

/// What an index stands for: an entry of the palette or, past its end, a code counted from an offset.
class Codebook {
 public:
  void read(BitReader& bits) {
    offset_ = bits.take(slice::offset_bits);
    const int stated = bits.take(slice::palette_size_bits);
    size_ = stated == 0 ? 0 : stated + 1;
    entry_bits_ = bits.take(slice::entry_width_bits) + slice::narrowest_entry;
    for (int i = 0; i < size_; ++i) palette_[i] = bits.take(entry_bits_);
  }

  int raw_index_bits() const {
    return size_ > 0 ? static_cast<int>(std::bit_width(static_cast<unsigned>(size_ - 1))) : entry_bits_;
  }

  std::int16_t weight(std::int64_t index) const {
    const std::int64_t entry = palette_[index % palette_capacity];
    const std::int64_t code = index < size_ ? entry : index - size_ + offset_;
    if (code >= slice::codes) bad_weights("one is out of range");
    const std::int64_t negative = code & 1;
    return static_cast<std::int16_t>(((code >> 1) ^ -negative) + negative);
  }

 private:
  static constexpr int palette_capacity = 1 << slice::palette_size_bits;

  std::array<int, palette_capacity> palette_{};
  int size_ = 0, offset_ = 0, entry_bits_ = 0;
};

/// The indices, or the lengths of the runs of zeros, of one slice. Each comes as a quotient, and a round later as a
/// remainder. A round may finish more quotients than the slice has numbers.
class Numbers {
 public:
  Numbers(std::vector<std::int64_t>& store, int count, int remainder_bits)
      : values_(evaluator::room(store, count + slice::round).data()), count_(count), remainder_bits_(remainder_bits) {}

  int quotients() const { return quotients_; }
  bool wants_more() const { return quotients_ < count_; }
  std::int64_t operator[](int position) const { return values_[position]; }

  void add_step(int step, bool finishes) {
    values_[quotients_] = unfinished_ += step;
    quotients_ += finishes ? 1 : 0;
    unfinished_ = finishes ? 0 : unfinished_;
  }

  /// For the first `quotients`, as far as they have none yet.
  void read_remainders(BitReader& bits, int quotients) {
    for (; whole_ < std::min(quotients, count_); ++whole_) {
      values_[whole_] = values_[whole_] << remainder_bits_ | bits.take(remainder_bits_);
    }
  }

 private:
  std::int64_t* values_;
  int count_, remainder_bits_;
  int quotients_ = 0, whole_ = 0;
  std::int64_t unfinished_ = 0;
};

struct SliceHeader {
  int run_mode = slice::padding;
  int count = 0;
  int index_mode = 0;
  bool truncated = false;  ///< An index's quotient is at most 2, and needs no terminator.
  bool restarts = false;   ///< It has a codebook of its own, and any runs start with one before the first weight.

  bool has_runs() const { return run_mode <= slice::widest_run_remainder; }
  bool is_raw() const { return index_mode == slice::raw_indices; }
  int runs() const { return has_runs() ? count + (restarts ? 1 : 0) : 0; }
};

class Decompressor {
 public:
  Decompressor(std::span<const std::byte> compressed, std::int64_t count) : bits_(compressed), weights_(count) {}

  std::vector<std::int16_t> run() {
    SliceHeader header;
    while (bits_.has(slice::run_mode_bits)) {
      header = read_header(header);
      if (header.run_mode == slice::padding) {
        bits_.skip_to_byte();
      } else {
        read_slice(header);
      }
    }
    if (next_ < std::ssize(weights_)) {
      bad_weights("there are " + std::to_string(next_) + ", and the operation takes " +
                  std::to_string(weights_.size()));
    }
    return std::move(weights_);
  }

 private:
  SliceHeader read_header(const SliceHeader& previous) {
    SliceHeader header{bits_.take(slice::run_mode_bits)};
    if (header.run_mode == slice::padding) return header;
    header.count = bits_.take(slice::count_bits) + 1;
    header.index_mode = bits_.take(slice::index_mode_bits);
    header.truncated = bits_.take(1) != 0;
    header.restarts = bits_.take(1) != 0;
    if ((!header.has_runs() && header.run_mode != slice::no_runs) ||
        (!header.is_raw() && header.index_mode > slice::widest_index_remainder)) {
      bad_weights("a slice has an unknown mode");
    }
    if (header.restarts) {
      codebook_.read(bits_);
    } else if (previous.run_mode == slice::padding || previous.has_runs() != header.has_runs()) {
      bad_weights("a slice lacks its palette");
    }
    return header;
  }

  void read_slice(const SliceHeader header) {
    const int index_bits = header.is_raw() ? codebook_.raw_index_bits() : header.index_mode;
    const int indices_in_round = slice::indices_in_round(index_bits);
    const int run_flags = slice::run_steps_in_round(header.run_mode);
    Numbers indices{index_store_, header.count, index_bits};
    Numbers runs{run_store_, header.runs(), header.run_mode};
    BitReader bits = bits_;  // A copy can stay in registers.
    for (bool more = true; more;) {
      const int earlier_indices = indices.quotients();
      const int earlier_runs = runs.quotients();
      const int lead = earlier_indices - earlier_runs;
      const bool takes_indices = indices.wants_more() && (!header.has_runs() || lead < slice::longest_lead);
      const bool takes_runs = runs.wants_more() && lead >= 0;

      const int flags = takes_indices && !header.is_raw() ? bits.take(slice::round) : 0;
      if (takes_runs) {
        const int ones = bits.take(run_flags);
        for (int i = 0; i < run_flags; ++i) runs.add_step(ones >> i & 1, (ones >> i & 1) == 0);
      }
      if (takes_indices) {
        int extras = bits.take(std::popcount(static_cast<unsigned>(flags)));
        for (int i = 0; i < indices_in_round; ++i) {
          const int flag = flags >> i & 1;
          const int extra = extras & flag;
          extras >>= flag;
          indices.add_step(flag + extra, extra == 0 || header.truncated);
        }
      }
      indices.read_remainders(bits, earlier_indices);
      runs.read_remainders(bits, earlier_runs);
      more = takes_indices || takes_runs;
    }
    bits_ = bits;
    expand(header, indices, runs);
  }

  void expand(const SliceHeader& header, const Numbers& indices, const Numbers& runs) {
    std::int64_t total = header.count;
    for (int i = 0; i < header.runs(); ++i) total += runs[i];
    if (total > std::ssize(weights_) - next_) {
      bad_weights("there are more than the " + std::to_string(weights_.size()) + " that the operation takes");
    }
    const bool has_runs = header.has_runs();
    int run = 0;
    std::int64_t at = next_ + (has_runs && header.restarts ? runs[run++] : 0);
    for (int i = 0; i < header.count; ++i) {
      weights_[at++] = codebook_.weight(indices[i]);
      if (has_runs) at += runs[run++];
    }
    next_ += total;
  }

  BitReader bits_;
  Codebook codebook_;
  std::vector<std::int64_t> index_store_, run_store_;
  std::vector<std::int16_t> weights_;  // They start as zeros, so a run is only skipped.
  std::int64_t next_ = 0;
};

}  // namespace

std::vector<std::int16_t> decompress_weights(std::span<const std::byte> compressed, std::int64_t count) {
  // No bit stands for more zeros than one step of the widest run, so a few bytes cannot claim much memory.
  constexpr std::int64_t most_in_a_byte = 8 << slice::widest_run_remainder;
  if (count > std::ssize(compressed) * most_in_a_byte) {
    bad_weights(std::to_string(compressed.size()) + " bytes cannot hold the " + std::to_string(count) +
                " that the operation takes");
  }
  return Decompressor{compressed, count}.run();
}

evaluator::Filter read_filter(const Operation& operation, const std::array<CoreBytes, 2>& cores,
                              const Hardware& hardware) {
  std::array<std::vector<std::int16_t>, 2> weights;
  for (int core = 0; core < operation.core_count; ++core) {
    const WeightOrder order{operation, core, hardware};
    if (order.size() > limits::weights_of_operation / operation.core_count) {
      throw Error(ErrorCode::over_limit,
                  "it has more than " + std::to_string(limits::weights_of_operation) + " weights, which is the limit");
    }
    if (std::ssize(cores[core].scales) < order.channels() * ChannelRecord::bytes) {
      throw Error(ErrorCode::damaged, std::to_string(cores[core].scales.size()) +
                                          " bytes cannot hold the biases and scales of its " +
                                          std::to_string(order.channels()) + " channels");
    }
    weights[core] = decompress_weights(cores[core].weights, order.size());
  }

  evaluator::Filter filter{operation.primitive};
  for (int core = 0; core < operation.core_count; ++core) {
    const WeightOrder order{operation, core, hardware};
    order.for_each_run([&filter, from = weights[core].data()](const WeightOrder::Run& run) {
      std::copy_n(from + run.position, run.count,
                  &filter.weights[filter.index(run.output_channel, run.tap, run.input_channel)]);
    });
    for (std::int64_t own = 0; own < order.channels(); ++own) {
      const auto [bias, scale] = ChannelRecord::read(&cores[core].scales[own * ChannelRecord::bytes]);
      filter.biases[order.channel(own)] = bias;
      filter.rescalers[order.channel(own)] = operation.modes.rescaler(scale, operation.primitive.rounding);
    }
  }
  return filter;
}

}  // namespace opgate::detail::stream
