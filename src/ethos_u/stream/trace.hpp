#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "ethos_u/stream/byte_set.hpp"
#include "ethos_u/stream/check.hpp"
#include "ethos_u/stream/footprint.hpp"

namespace opgate::detail::stream {

/// What the steps so far have done to memory, and which of them may not have finished. It knows no values.
/// Any call throws Error once the budget is spent.
class Trace {
 public:
  /// A step with the bytes that it touches.
  struct Event {
    const Step* step = nullptr;
    std::vector<Access> accesses{};  ///< Those that lie within their regions.
    std::vector<Access> strays{};    ///< The others.
  };

  Trace(const Hardware& chip, const MemoryMap& memory, Budget& budget);

  const Hardware& chip() const { return chip_; }
  const MemoryMap& memory() const { return memory_; }

  /// The bytes of a region that a step may address. Of the shared buffer, those are the tables'.
  ByteRange bounds(int region) const;
  bool is_constant(int region) const { return region != shared_buffer && memory_.constant[region]; }

  Event prepare(const Step& step) const;
  void record(Event event);

  // Those that may still be running, oldest first.
  const std::deque<Event>& operations() const { return operations_; }
  const std::deque<Event>& transfers() const { return transfers_; }

  // Each gives the offset of such a byte, if there is one. The bytes must lie within their region.
  std::optional<std::int64_t> find_unwritten(const Lattice& bytes);
  std::optional<std::int64_t> find_live(const Lattice& bytes);
  std::optional<std::int64_t> find_shared(const Lattice& a, const Lattice& b);

  const HostTensor* live_tensor_at(ByteRange bytes);

  /// The part of a host's tensor that lies within its region.
  ByteRange clipped(ByteRange bytes) const;

 private:
  Lattice paid(const Lattice& bytes);
  void copy_state(const Transfer& transfer);

  const Hardware& chip_;
  const MemoryMap& memory_;
  Budget& budget_;
  ByteSet written_, live_, scratch_;
  std::deque<Event> operations_, transfers_;
};

}  // namespace opgate::detail::stream
