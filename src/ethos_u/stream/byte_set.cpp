#include "ethos_u/stream/byte_set.hpp"

#include <algorithm>
#include <bit>

namespace opgate::detail::stream {
namespace {

/// Whether `test(word, mask)` holds for any word that has bits of the run.
template <class Test>
bool any_word(ByteRange run, Test test) {
  constexpr std::uint64_t all = ~std::uint64_t{0};
  const auto first = static_cast<std::uint64_t>(run.offset);
  const auto last = static_cast<std::uint64_t>(run.end() - 1);
  for (std::uint64_t word = first / 64; run.size > 0 && word <= last / 64; ++word) {
    const std::uint64_t from = word == first / 64 ? all << first % 64 : all;
    const std::uint64_t until = word == last / 64 ? all >> (63 - last % 64) : all;
    if (test(word, from & until)) return true;
  }
  return false;
}

}  // namespace

void ByteSet::assign(const Lattice& bytes, bool present) {
  const ByteRange hull = bytes.hull();
  auto& pages = pages_[hull.region];
  pages.resize(std::max(std::ssize(pages), static_cast<std::ptrdiff_t>(ceil_div(hull.end(), page_words * word_bits))));
  bytes.any_run([&](ByteRange run) {
    return any_word(run, [&](std::uint64_t word, std::uint64_t mask) {
      std::unique_ptr<Page>& page = pages[word / page_words];
      if (!page) page = std::make_unique<Page>();
      std::uint64_t& bits = (*page)[word % page_words];
      bits = present ? bits | mask : bits & ~mask;
      return false;
    });
  });
}

std::optional<std::int64_t> ByteSet::find(const Lattice& bytes, bool present) const {
  const auto& pages = pages_[bytes.hull().region];
  std::optional<std::int64_t> found;
  bytes.any_run([&](ByteRange run) {
    return any_word(run, [&](std::uint64_t word, std::uint64_t mask) {
      const Page* page = word / page_words < pages.size() ? pages[word / page_words].get() : nullptr;
      const std::uint64_t bits = page != nullptr ? (*page)[word % page_words] : 0;
      const std::uint64_t matches = (present ? bits : ~bits) & mask;
      if (matches != 0) found = static_cast<std::int64_t>(word) * word_bits + std::countr_zero(matches);
      return matches != 0;
    });
  });
  return found;
}

}  // namespace opgate::detail::stream
