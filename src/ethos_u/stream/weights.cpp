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

  /// At most 57 bits.
  std::uint64_t take_word(int bits) {
    std::uint64_t word = 0;
    if (const std::size_t byte = position_ / 8; byte + sizeof word <= bytes_.size()) [[likely]] {
      std::memcpy(&word, bytes_.data() + byte, sizeof word);
    } else {
      word = last_bytes(bytes_, position_, bits);
    }
    word >>= position_ % 8;
    position_ += bits;
    return word & ((std::uint64_t{1} << bits) - 1);
  }

  int take(int bits) { return static_cast<int>(take_word(bits)); }

  void skip_to_byte() { position_ = (position_ + 7) / 8 * 8; }
  bool has(int bits) const { return position_ + bits <= bytes_.size() * 8; }

 private:
  static std::uint64_t last_bytes(std::span<const std::byte> bytes, std::size_t position, int bits) {
    if (position + bits > bytes.size() * 8) bad_weights("they end within a slice");
    std::uint64_t word = 0;
    std::ranges::copy(bytes.subspan(position / 8), std::as_writable_bytes(std::span{&word, 1}).begin());
    return word;
  }

  std::span<const std::byte> bytes_;
  std::size_t position_ = 0;
};

/// A code is a magnitude above a sign bit.
constexpr auto weight_of_code = [] {
  std::array<std::int16_t, slice::codes> weights{};
  for (int code = 0; code < slice::codes; ++code)
    weights[code] = static_cast<std::int16_t>(code % 2 == 0 ? code / 2 : -(code / 2));
  return weights;
}();

/// What an index stands for: an entry of the palette or, past its end, a code counted from an offset.
class Codebook {
 public:
  static constexpr int capacity = (1 << slice::palette_size_bits) + slice::codes;

  void read(BitReader& bits) {
    const int offset = bits.take(slice::offset_bits);
    const int stated = bits.take(slice::palette_size_bits);
    palette_size_ = stated == 0 ? 0 : stated + 1;
    entry_bits_ = bits.take(slice::entry_width_bits) + slice::narrowest_entry;
    for (int i = 0; i < palette_size_; ++i) weights_[i] = weight_of_code[bits.take(entry_bits_)];
    std::ranges::copy(std::span{weight_of_code}.subspan(offset), &weights_[palette_size_]);
    size_ = palette_size_ + slice::codes - offset;
  }

  int raw_index_bits() const {
    return palette_size_ > 0 ? static_cast<int>(std::bit_width(static_cast<unsigned>(palette_size_ - 1))) : entry_bits_;
  }

  /// By index.
  std::span<const std::int16_t> weights() const { return std::span{weights_}.first(size_); }

 private:
  std::array<std::int16_t, capacity> weights_{};
  int size_ = 0, palette_size_ = 0, entry_bits_ = 0;
};

/// What four steps of a round do to the indices' quotients.
struct Steps {
  static constexpr int count = 4;

  std::array<std::uint16_t, count> quotients{};  ///< Those that they finish.
  std::uint8_t finished = 0;
  std::uint8_t unfinished = 0;  ///< What they add to the next.
  std::uint8_t extras = 0;      ///< How many extra bits they take.
};

/// By the next four extra bits, and below them the four flags.
using StepTable = std::array<Steps, 1 << 2 * Steps::count>;

constexpr StepTable step_table(bool truncated) {
  StepTable table{};
  for (unsigned bits = 0; bits < table.size(); ++bits) {
    Steps& steps = table[bits];
    for (int i = 0; i < Steps::count; ++i) {
      const unsigned flag = bits >> i & 1;
      const unsigned extra = bits >> (Steps::count + steps.extras) & flag;
      steps.extras = static_cast<std::uint8_t>(steps.extras + flag);
      steps.unfinished = static_cast<std::uint8_t>(steps.unfinished + flag + extra);
      if (extra == 0 || truncated) steps.quotients[steps.finished++] = std::exchange(steps.unfinished, 0);
    }
  }
  return table;
}

constexpr std::array step_tables{step_table(false), step_table(true)};

/// The indices of one slice. Each comes as a quotient, and a round later as a remainder. Their number in a round is
/// unpredictable, so a whole round's worth is always written, and the next overwrites any that were too many.
class Indices {
 public:
  Indices(std::vector<std::uint16_t>& store, int count, int remainder_bits, bool truncated)
      : quotients_(evaluator::room(store, 2 * (count + spare)).data()),
        remainders_(quotients_ + count + spare),
        table_(&step_tables[truncated ? 1 : 0]),
        count_(count),
        remainder_bits_(remainder_bits) {}

  int quotients() const { return finished_; }
  bool wants_more() const { return finished_ < count_; }
  int operator[](int position) const { return quotients_[position] << remainder_bits_ | remainders_[position]; }

  void add_raw_round() {
    std::fill_n(quotients_ + finished_, slice::round, 0);
    finished_ += slice::indices_in_round(remainder_bits_);
  }

  void read_round(BitReader& bits, int flags) {
    constexpr int mask = (1 << Steps::count) - 1;
    int flagged = 0;
    for (int i = 0; i < slice::round; i += Steps::count) flagged += (*table_)[flags >> i & mask].extras;
    int extras = bits.take(flagged);
    for (int i = 0; i < slice::round; i += Steps::count) {
      const Steps& steps = (*table_)[(extras & mask) << Steps::count | (flags >> i & mask)];
      extras >>= steps.extras;
      std::memcpy(quotients_ + finished_, steps.quotients.data(), sizeof steps.quotients);
      quotients_[finished_] = static_cast<std::uint16_t>(steps.quotients[0] + unfinished_);
      finished_ += steps.finished;
      unfinished_ = steps.unfinished + (steps.finished == 0 ? unfinished_ : 0);
    }
    unfinished_ = std::min(unfinished_, Codebook::capacity);  // Any more is as far out of range.
  }

  /// For the first `quotients`, as far as they have none yet.
  void read_remainders(BitReader& bits, int quotients) {
    constexpr int at_once = slice::round / 2;
    for (int half = 0; half < 2; ++half) {
      const int count = std::min(std::min(quotients, count_) - whole_, at_once);
      std::uint64_t word = bits.take_word(count * remainder_bits_);
      for (int i = 0; i < at_once; ++i, word >>= remainder_bits_)
        remainders_[whole_ + i] = static_cast<std::uint16_t>(word & ((1U << remainder_bits_) - 1));
      whole_ += count;
    }
  }

 private:
  static constexpr int spare = slice::round;

  std::uint16_t* quotients_;
  std::uint16_t* remainders_;
  const StepTable* table_;
  int count_, remainder_bits_;
  int finished_ = 0, whole_ = 0, unfinished_ = 0;
};

/// The lengths of the runs of zeros of one slice, which come as its indices do.
class Runs {
 public:
  Runs(std::vector<std::int64_t>& store, int count, int remainder_bits)
      : values_(evaluator::room(store, count + slice::round).data()), count_(count), remainder_bits_(remainder_bits) {}

  int quotients() const { return finished_; }
  bool wants_more() const { return finished_ < count_; }
  std::int64_t operator[](int position) const { return values_[position]; }

  void read_round(BitReader& bits) {
    const int steps = slice::run_steps_in_round(remainder_bits_);
    const int ones = bits.take(steps);
    for (int i = 0; i < steps; ++i) {
      const int one = ones >> i & 1;
      values_[finished_] = unfinished_ += one;
      finished_ += 1 - one;
      unfinished_ *= one;
    }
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
  int finished_ = 0, whole_ = 0;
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
    Indices indices{index_store_, header.count, index_bits, header.truncated};
    Runs runs{run_store_, header.runs(), header.run_mode};
    BitReader bits = bits_;  // A copy can stay in registers.
    for (bool more = true; more;) {
      const int earlier_indices = indices.quotients();
      const int earlier_runs = runs.quotients();
      const int lead = earlier_indices - earlier_runs;
      const bool takes_indices = indices.wants_more() && (!header.has_runs() || lead < slice::longest_lead);
      const bool takes_runs = runs.wants_more() && lead >= 0;

      const int flags = takes_indices && !header.is_raw() ? bits.take(slice::round) : 0;
      if (takes_runs) runs.read_round(bits);
      if (takes_indices) header.is_raw() ? indices.add_raw_round() : indices.read_round(bits, flags);
      indices.read_remainders(bits, earlier_indices);
      runs.read_remainders(bits, earlier_runs);
      more = takes_indices || takes_runs;
    }
    bits_ = bits;
    expand(header, indices, runs);
  }

  void expand(const SliceHeader& header, const Indices& indices, const Runs& runs) {
    std::int64_t total = header.count;
    for (int i = 0; i < header.runs(); ++i) total += runs[i];
    if (total > std::ssize(weights_) - next_) {
      bad_weights("there are more than the " + std::to_string(weights_.size()) + " that the operation takes");
    }
    const std::span<const std::int16_t> codebook = codebook_.weights();
    const bool has_runs = header.has_runs();
    int run = 0;
    std::int64_t at = next_ + (has_runs && header.restarts ? runs[run++] : 0);
    for (int i = 0; i < header.count; ++i) {
      const int index = indices[i];
      if (index >= std::ssize(codebook)) bad_weights("one is out of range");
      weights_[at++] = codebook[index];
      if (has_runs) at += runs[run++];
    }
    next_ += total;
  }

  BitReader bits_;
  Codebook codebook_;
  std::vector<std::uint16_t> index_store_;
  std::vector<std::int64_t> run_store_;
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
      filter.set_weights(run.first, run.count, from + run.position);
    });
    for (std::int64_t own = 0; own < order.channels(); ++own) {
      const auto [bias, scale] = ChannelRecord::read(&cores[core].scales[own * ChannelRecord::bytes]);
      filter.set_channel(order.channel(own), bias, operation.modes.rescaler(scale, operation.primitive.rounding));
    }
  }
  return filter;
}

}  // namespace opgate::detail::stream
