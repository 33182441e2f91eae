#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <optional>
#include <utility>

#include "ethos_u/stream/weights.hpp"

/// The inverse of weights.cpp. Weights are cut into sections, each with a codebook, and sections into slices, each with
/// the codes that suit its numbers.
namespace opgate::detail::stream {
namespace {

constexpr std::int64_t section_weights = 1 << 16;
constexpr std::size_t stretch = 64;  // A slice is a whole number of these, but for a section's last.
constexpr std::size_t longest_slice = (1 << slice::count_bits) - stretch;
constexpr int largest_quotient = 31;
constexpr std::int64_t impossible = std::int64_t{1} << 40;

/// A slice's header, and on average half of each kind of round.
constexpr std::int64_t bits_for_slice = slice::run_mode_bits + slice::count_bits + slice::index_mode_bits + 2 + 8;

/// Puts bits at the low end of each byte. It is a view, so that a copy can stay in registers.
class BitWriter {
 public:
  /// The memory must reach 8 bytes past the last bit.
  explicit BitWriter(std::byte* memory) : next_(memory) {}

  /// At most 56 bits.
  void put(std::uint64_t value, int bits) {
    pending_ |= value << count_;
    count_ += bits;
    std::memcpy(next_, &pending_, sizeof pending_);
    next_ += count_ / 8;
    pending_ >>= count_ / 8 * 8;
    count_ %= 8;
  }

  std::int64_t bits_since(const std::byte* start) const { return 8 * (next_ - start) + count_; }

 private:
  std::byte* next_;
  std::uint64_t pending_ = 0;
  unsigned count_ = 0;
};

/// Twice the magnitude, and one more if it is negative. Signs are random, so there is no branch.
constexpr int code_of(int weight) {
  const int minus = weight >> 31;
  return 2 * ((weight ^ minus) - minus) - minus;
}

using Histogram = std::array<std::int64_t, slice::codes>;

/// How a slice writes its indices.
struct IndexMode {
  int remainder_bits = 0;
  bool truncated = false;
  bool raw = false;

  /// Of numbers whose quotients add up to `quotients`, and of which `twos` have the quotient 2.
  constexpr std::int64_t bits(std::int64_t count, std::int64_t quotients, std::int64_t twos, int largest) const {
    if (largest >> remainder_bits > (truncated ? 2 : largest_quotient)) return impossible;
    return count * (1 + remainder_bits) + quotients - (truncated ? twos : 0);
  }
};

constexpr int remainder_widths = slice::widest_index_remainder + 1;
constexpr int index_modes = 2 * remainder_widths + 1;
constexpr int run_modes = slice::widest_run_remainder + 1;
using IndexCosts = std::array<std::int64_t, index_modes>;

/// The last is raw.
constexpr IndexMode index_mode(int number, int raw_bits) {
  if (number == index_modes - 1) return {raw_bits, false, true};
  return {number % remainder_widths, number >= remainder_widths};
}

/// The index of each code: its place in the palette, or else its distance from the least code, after the palette.
class Dictionary {
 public:
  Dictionary(const Histogram& counts, bool with_palette) {
    std::vector<int> codes;
    for (int code = 0; code < slice::codes; ++code) {
      if (counts[code] > 0) codes.push_back(code);
    }
    const int largest = codes.back();
    if (with_palette) {
      std::ranges::stable_sort(codes, {}, [&counts](int code) { return -counts[code]; });
      // No index may be larger than the largest code.
      const int room = std::ssize(codes) <= capacity ? capacity : std::min(capacity, slice::codes - 1 - largest);
      const auto rest = codes.begin() + std::min<std::ptrdiff_t>(room < 2 ? 0 : room, std::ssize(codes));
      palette_.assign(codes.begin(), rest);
      codes.erase(codes.begin(), rest);
      if (palette_.size() == 1) palette_.push_back(0);
    }
    offset_ = codes.empty() ? 0 : std::min(std::ranges::min(codes), (1 << slice::offset_bits) - 1);
    const int widest = palette_.empty() ? largest - offset_ : std::ranges::max(palette_);
    entry_bits_ = std::max(width_of(widest), slice::narrowest_entry);
    const int size = static_cast<int>(palette_.size());
    for (const int code : codes) indices_[code] = static_cast<std::int16_t>(size + code - offset_);
    for (int i = size; i-- > 0;) indices_[palette_[i]] = static_cast<std::int16_t>(i);
    if (codes.empty() || palette_.empty()) raw_bits_ = palette_.empty() ? entry_bits_ : width_of(size - 1);
  }

  std::int16_t index(int code) const { return indices_[code]; }

  /// None if some index would not fit them.
  std::optional<int> raw_bits() const { return raw_bits_; }

  /// If one mode served for all.
  std::int64_t bits_for(const Histogram& counts) const {
    const std::int64_t count = std::accumulate(counts.begin(), counts.end(), std::int64_t{0});
    std::int64_t least = raw_bits_ ? count * *raw_bits_ : impossible;
    for (int bits = 0; bits < remainder_widths; ++bits) {
      std::int64_t sum = count * (1 + bits);
      for (int code = 0; code < slice::codes; ++code) sum += counts[code] * (indices_[code] >> bits);
      least = std::min(least, sum);
    }
    return least + std::ssize(palette_) * entry_bits_;
  }

  void write(BitWriter& bits) const {
    bits.put(offset_, slice::offset_bits);
    bits.put(palette_.empty() ? 0 : palette_.size() - 1, slice::palette_size_bits);
    bits.put(entry_bits_ - slice::narrowest_entry, slice::entry_width_bits);
    for (const int code : palette_) bits.put(code, entry_bits_);
  }

 private:
  static constexpr int capacity = 1 << slice::palette_size_bits;
  static int width_of(int value) { return static_cast<int>(std::bit_width(static_cast<unsigned>(value))); }

  std::vector<int> palette_;
  std::array<std::int16_t, slice::codes> indices_{};
  int offset_ = 0, entry_bits_ = 0;
  std::optional<int> raw_bits_;
};

/// Gives out the quotients of a slice's numbers in steps of at most `Most`, and their remainders a round later. A
/// smaller step finishes a quotient. After the last number come quotients of 0.
template <class Number, int Most>
class Quotients {
 public:
  /// If `truncated`, each quotient is one step.
  Quotients(std::span<const Number> numbers, int remainder_bits, bool truncated)
      : numbers_(numbers), bits_(remainder_bits), truncated_(truncated) {
    const int whole_step = remainder_bits + (truncated ? 2 : Most - 1);  // A shift that counts such steps.
    std::size_t count = numbers.size();
    for (const Number number : numbers) count += number >> whole_step;
    steps_.assign(count + slice::round, Most);
    std::uint8_t* next = steps_.data();
    for (const Number number : numbers) {
      next += number >> whole_step;
      *next++ = static_cast<std::uint8_t>((number & ((1 << whole_step) - 1)) >> remainder_bits);
    }
    std::fill_n(next, slice::round, 0);
  }

  std::int64_t finished() const { return finished_; }
  bool has_more() const { return finished_ < std::ssize(numbers_); }

  std::span<const std::uint8_t> take(int count) {
    const auto taken = std::span{steps_}.subspan(std::exchange(position_, position_ + count), count);
    finished_ += truncated_ ? count : count - std::ranges::count(taken, Most);
    return taken;
  }

  void write_remainders(BitWriter& bits, std::int64_t until) {
    for (until = std::min<std::int64_t>(until, std::ssize(numbers_)); whole_ < until;) {
      std::uint64_t packed = 0;
      int filled = 0;
      for (const std::int64_t end = std::min(until, whole_ + at_once); whole_ < end; ++whole_, filled += bits_)
        packed |= (static_cast<std::uint64_t>(numbers_[whole_]) & ((1U << bits_) - 1)) << filled;
      bits.put(packed, filled);
    }
  }

 private:
  static constexpr int at_once = 6;

  std::span<const Number> numbers_;
  int bits_;
  bool truncated_;
  std::vector<std::uint8_t> steps_;
  std::int64_t position_ = 0, finished_ = 0, whole_ = 0;
};

BitWriter write_rounds(BitWriter bits, std::span<const std::int16_t> own_indices, IndexMode mode,
                       std::span<const std::int32_t> own_runs, int run_mode) {
  Quotients<std::int16_t, 2> indices{own_indices, mode.remainder_bits, mode.truncated || mode.raw};
  Quotients<std::int32_t, 1> runs{own_runs, run_mode, false};
  for (bool more = true; more;) {
    const std::int64_t earlier_indices = indices.finished(), earlier_runs = runs.finished();
    const std::int64_t lead = earlier_indices - earlier_runs;
    const bool takes_indices = indices.has_more() && (own_runs.empty() || lead < slice::longest_lead);
    const bool takes_runs = runs.has_more() && lead >= 0;
    unsigned extras = 0;
    int flagged = 0;
    if (takes_indices && mode.raw) indices.take(slice::indices_in_round(mode.remainder_bits));
    if (takes_indices && !mode.raw) {
      const std::span<const std::uint8_t> steps = indices.take(slice::round);
      unsigned flags = 0;
      for (int i = 0; i < slice::round; ++i) {
        const unsigned flag = (steps[i] + 1U) / 2;
        flags |= flag << i;
        extras |= steps[i] / 2U << flagged;
        flagged += static_cast<int>(flag);
      }
      bits.put(flags, slice::round);
    }
    if (takes_runs) {
      for (const std::uint8_t step : runs.take(slice::run_steps_in_round(run_mode))) bits.put(step, 1);
    }
    bits.put(extras, flagged);
    indices.write_remainders(bits, earlier_indices);
    runs.write_remainders(bits, earlier_runs);
    more = takes_indices || takes_runs;
  }
  return bits;
}

/// Weights as indices, and perhaps the runs of zeros before, between and after them.
class Section {
 public:
  Section(std::span<const std::int16_t> weights, const Dictionary& dictionary, bool with_runs)
      : dictionary_(dictionary) {
    if (!with_runs) {
      indices_.resize(weights.size());
      std::ranges::transform(weights, indices_.begin(), [&](int weight) { return dictionary.index(code_of(weight)); });
    } else {
      indices_.resize(weights.size() + 1);
      runs_.resize(weights.size() + 1);
      std::size_t count = 0;
      for (const std::int16_t weight : weights) {
        const int is_zero = weight == 0 ? 1 : 0;
        indices_[count] = dictionary.index(code_of(weight));
        runs_[count] += is_zero;
        count += 1 - is_zero;
      }
      // A slice cannot be empty, so if all are zero the first is spelt out.
      if (count == 0) runs_[++count] = std::exchange(runs_[0], 0) - 1;
      indices_.resize(count);
      runs_.resize(count + 1);
    }
    choose_modes();
  }

  std::int64_t bits() const { return bits_; }

  void write(BitWriter& bits) const {
    for (std::size_t first = 0, end = 0; first < indices_.size(); first = end) {
      const std::uint8_t state = states_[first / stretch];
      while (end < indices_.size() && states_[end / stretch] == state && end - first < longest_slice) end += stretch;
      end = std::min(end, indices_.size());
      const IndexMode mode = index_mode(state % index_modes, dictionary_.raw_bits().value_or(0));
      const int run_mode = runs_.empty() ? slice::no_runs : state / index_modes;
      bits.put(run_mode, slice::run_mode_bits);
      bits.put(end - first - 1, slice::count_bits);
      bits.put(mode.raw ? slice::raw_indices : mode.remainder_bits, slice::index_mode_bits);
      bits.put(mode.truncated ? 1 : 0, 1);
      bits.put(first == 0 ? 1 : 0, 1);
      if (first == 0) dictionary_.write(bits);
      bits = write_rounds(bits, std::span{indices_}.subspan(first, end - first), mode, runs_of(first, end), run_mode);
    }
  }

 private:
  /// Those after these indices. The first slice also has the one before them.
  std::span<const std::int32_t> runs_of(std::size_t first, std::size_t end) const {
    const std::size_t from = first == 0 ? 0 : first + 1;
    return runs_.empty() ? std::span{runs_} : std::span{runs_}.subspan(from, end + 1 - from);
  }

  IndexCosts costs_of(std::span<const std::int16_t> indices) const {
    IndexCosts costs{};
    std::int16_t largest = 0;
    for (const std::int16_t index : indices) largest = std::max(largest, index);
    for (int bits = 0; bits < remainder_widths; ++bits) {
      std::int16_t quotients = 0, twos = 0;
      for (const std::int16_t index : indices) {
        const auto quotient = static_cast<std::int16_t>(index >> bits);
        quotients = static_cast<std::int16_t>(quotients + quotient);
        twos = static_cast<std::int16_t>(twos + (quotient == 2 ? 1 : 0));
      }
      for (const int mode : {bits, bits + remainder_widths})
        costs[mode] = index_mode(mode, 0).bits(std::ssize(indices), quotients, twos, largest);
    }
    costs.back() = dictionary_.raw_bits() ? std::ssize(indices) * *dictionary_.raw_bits() : impossible;
    return costs;
  }

  /// The cheapest path through the stretches, where a state is a mode for indices and one for runs.
  void choose_modes() {
    const int states = index_modes * (runs_.empty() ? 1 : run_modes);
    const std::int64_t toll = bits_for_slice + (runs_.empty() ? 0 : slice::round);
    const std::size_t stretches = (indices_.size() + stretch - 1) / stretch;
    std::vector<std::int64_t> total(states);
    std::vector<std::uint64_t> switched(stretches);  // For each state, whether its path starts a slice here.
    states_.resize(stretches);
    for (std::size_t at = 0; at < stretches; ++at) {
      const std::size_t first = at * stretch, end = std::min(first + stretch, indices_.size());
      const IndexCosts costs = costs_of(std::span{indices_}.subspan(first, end - first));
      const std::int64_t fresh = at == 0 ? 0 : total[states_[at - 1]] + toll;
      for (int run_mode = 0; run_mode * index_modes < states; ++run_mode) {
        std::int64_t for_runs = 0;
        for (const std::int32_t run : runs_of(first, end)) for_runs += (run >> run_mode) + 1 + run_mode;
        for (int mode = 0, state = run_mode * index_modes; mode < index_modes; ++mode, ++state) {
          switched[at] |= std::uint64_t{fresh < total[state] ? 1U : 0U} << state;
          total[state] = std::min(total[state], fresh) + costs[mode] + for_runs;
        }
      }
      states_[at] = static_cast<std::uint8_t>(std::ranges::min_element(total) - total.begin());
    }
    bits_ = total[states_.back()];
    for (std::size_t at = stretches - 1; at > 0; --at) {
      if ((switched[at] >> states_[at] & 1) == 0) states_[at - 1] = states_[at];
    }
  }

  Dictionary dictionary_;
  std::vector<std::int16_t> indices_;
  std::vector<std::int32_t> runs_;
  std::vector<std::uint8_t> states_;  ///< For each stretch.
  std::int64_t bits_ = 0;
};

Dictionary dictionary_for(const Histogram& counts) {
  const Dictionary plain{counts, false}, sorted{counts, true};
  return sorted.bits_for(counts) < plain.bits_for(counts) ? sorted : plain;
}

void write_section(BitWriter& bits, std::span<const std::int16_t> weights) {
  Histogram counts{};
  for (const std::int16_t weight : weights) ++counts[code_of(weight)];
  const Section plain{weights, dictionary_for(counts), false};
  // Runs add a bit to every other weight, which a few zeros cannot repay.
  if (counts[0] < std::ssize(weights) / 10) return plain.write(bits);
  counts[0] = counts[0] == std::ssize(weights) ? 1 : 0;
  const Section sparse{weights, dictionary_for(counts), true};
  (sparse.bits() < plain.bits() ? sparse : plain).write(bits);
}

}  // namespace

std::vector<std::byte> compress_weights(std::span<const std::int16_t> weights) {
  // Five remainder bits can write any index in 21 bits, and the path that is chosen is no dearer but for its headers.
  constexpr std::size_t spare_bytes = 128;
  std::vector<std::byte> bytes(3 * weights.size() + spare_bytes);
  BitWriter bits{bytes.data()};
  for (std::int64_t sections = ceil_div(std::ssize(weights), section_weights); sections > 0; --sections) {
    const std::int64_t count = ceil_div(std::ssize(weights), sections);
    write_section(bits, weights.first(count));
    weights = weights.subspan(count);
  }
  // Ones stand for slices that are only padding.
  bits.put(slice::padding, slice::run_mode_bits);
  while (bits.bits_since(bytes.data()) % 128 != 0) bits.put(1, 1);
  bytes.resize(bits.bits_since(bytes.data()) / 8);
  return bytes;
}

std::vector<std::byte> write_weights(const evaluator::Filter& filter, const WeightOrder& order) {
  std::vector<std::int16_t> weights(order.size());
  order.for_each_run(
      [&](const WeightOrder::Run& run) { filter.get_weights(run.first, run.count, &weights[run.position]); });
  return compress_weights(weights);
}

std::vector<std::byte> write_scales(const evaluator::Filter& filter, const WeightOrder& order) {
  std::vector<std::byte> records(order.channels() * ChannelRecord::bytes);
  for (std::int64_t own = 0; own < order.channels(); ++own) {
    const std::int64_t channel = order.channel(own);
    ChannelRecord{filter.bias(channel), filter.rescaler(channel).scale()}.write(&records[own * ChannelRecord::bytes]);
  }
  return records;
}

}  // namespace opgate::detail::stream
