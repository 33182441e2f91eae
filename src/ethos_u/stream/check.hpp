#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <opgate/core/target.hpp>

#include "ethos_u/stream/commands.hpp"
#include "ethos_u/stream/stream.hpp"

/// Judges a stream by the rules, without running it.
namespace opgate::detail::stream {

/// A tensor that the runtime, and not the stream, has placed.
struct HostTensor {
  std::string name{};
  ByteRange bytes{};
};

/// What a stream finds in memory, and what it must leave there.
struct MemoryMap {
  std::array<std::int64_t, region_count> region_bytes{};  ///< 0 for a region that the stream is not given.
  std::array<bool, region_count> constant{true};          ///< Such a region is all written, and may only be read.
  std::vector<HostTensor> inputs{};                       ///< Written before it starts: its inputs and variables.
  std::vector<HostTensor> outputs{};                      ///< It must write all of each.
  /// Written before it starts and read after it ends, so it must leave them alone. Variables are not among them.
  std::vector<HostTensor> live{};
};

/// A rule that the stream breaks.
struct Finding {
  Reason reason{};           ///< With its rule. It describes the first step that breaks it.
  std::size_t step = 0;      ///< That step's index, or the number of steps for what is wrong at the STOP.
  std::size_t position = 0;  ///< Of that step's command.
  std::size_t count = 1;     ///< How many steps break the rule.
  std::string tensor{};      ///< The name of the HostTensor that is concerned, if one is.
  /// A convolution's window is past the limit that Vela once enforced. Vela now writes such operations on purpose, and
  /// they give the right result here, so they are worth a warning and are not known to be faults.
  bool advisory = false;
};

/// The work that checking may still do. The streams of one file should share it.
class Budget {
 public:
  /// Throws Error if there is not so much left.
  void spend(std::int64_t work);

 private:
  std::int64_t left_ = limits::checking_work;
};

/// One finding for each rule that is broken, in the order of their first steps. Throws Error past the limits.
std::vector<Finding> check(const Stream& stream, const MemoryMap& memory, Budget& budget);

inline std::vector<Finding> check(const Stream& stream, const MemoryMap& memory) {
  Budget budget;
  return check(stream, memory, budget);
}

/// The first rule that the operation breaks, of those that keep opgate's own streams to what Vela's do.
Result check_precedent(const Operation& operation);

/// The rules of streams, for the catalogue. It cannot be asked about an operator.
Target rule_sheet();

}  // namespace opgate::detail::stream
