#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "ethos_u/stream/footprint.hpp"

namespace opgate::detail::stream {

/// A set of addresses in the regions and the shared buffer. It takes a bit for each, in the pages that it has used.
/// No offset may be negative.
class ByteSet {
 public:
  void insert(const Lattice& bytes) { assign(bytes, true); }
  void erase(const Lattice& bytes) { assign(bytes, false); }

  // The offset of one of these bytes that is, or is not, in the set. Of a single run, it is the first.
  std::optional<std::int64_t> find_present(const Lattice& bytes) const { return find(bytes, true); }
  std::optional<std::int64_t> find_absent(const Lattice& bytes) const { return find(bytes, false); }

  /// What one call costs, roughly in words touched.
  static std::int64_t work_for(const Lattice& bytes) {
    return saturating_mul(bytes.runs(), 4 + bytes.run_bytes() / word_bits);
  }

 private:
  static constexpr std::int64_t word_bits = 64, page_words = 512;
  using Page = std::array<std::uint64_t, page_words>;

  void assign(const Lattice& bytes, bool present);
  std::optional<std::int64_t> find(const Lattice& bytes, bool present) const;

  std::array<std::vector<std::unique_ptr<Page>>, region_count + 1> pages_;
};

}  // namespace opgate::detail::stream
