#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/graph.hpp>
#include <opgate/targets/hardware.hpp>

#include "ethos_u/compiled/payload.hpp"

/// What surrounds the command streams in a compiled model: which bytes are commands, and where every tensor lies.
namespace opgate::detail {

/// Every address in a stream is an offset into one of these.
namespace regions {

inline constexpr int constants = 0;
inline constexpr int arena = 1;
inline constexpr int staging = 2;  ///< Dedicated SRAM, which the driver supplies.
inline constexpr int inputs = 3;   ///< With Payload::separate_io, the inputs and the variables,
inline constexpr int outputs = 4;  ///< and the outputs.
inline constexpr int count = 8;

}  // namespace regions

/// docs/inspect.md states the same figures.
namespace container_limits {

inline constexpr std::int64_t memory_bytes = std::int64_t{1} << 31;   ///< Where a region or a tensor may end.
inline constexpr std::int64_t command_bytes = std::int64_t{1} << 25;  ///< Over all segments, which may share them.
inline constexpr std::int64_t segments = 10'000;
inline constexpr std::int64_t name_bytes = std::int64_t{1} << 26;  ///< Of the segments' tensors, for each use.

}  // namespace container_limits

/// The metadata that gives each tensor's offset in the arena.
inline constexpr std::string_view memory_plan_name = "OfflineMemoryAllocation";

/// What a file that opgate compiled says of its maker.
inline constexpr std::string_view opgate_description = "Compiled by opgate";

/// The operands that an `ethos-u` operator has ahead of the model's own tensors.
enum NpuOperand : std::uint8_t { npu_payload, npu_constants, npu_arena, npu_staging, npu_first_tensor };

/// A dense tensor that a segment reads or writes. Its name, type and shape are in the segment's subgraph.
struct PlacedTensor {
  TensorId tensor = no_tensor;
  int region = regions::arena;
  std::optional<std::int64_t> offset{};  ///< None if the plan leaves it to the runtime, where no stream can find it.
  std::int64_t bytes = 0;
};

/// One `ethos-u` operator.
struct NpuSegment {
  std::size_t subgraph = 0;
  std::size_t node = 0;
  Payload payload{};
  std::span<const std::byte> constants{};
  /// 0 for a region that the segment is not given. A placed tensor may lie beyond its region in a faulty file.
  std::array<std::int64_t, regions::count> region_bytes{};
  /// The subgraph's own ports come first, in its order. A variable is among the inputs, and often several times among
  /// the outputs.
  std::vector<PlacedTensor> inputs{};
  std::vector<PlacedTensor> outputs{};
  std::int64_t command_bytes = 0;  ///< With the driver's header.
};

/// Vela is two compilers. The C++ one has always served the U85, and from 5.0 serves the U55 and U65 too.
enum class VelaCore : std::uint8_t { unknown, python, cxx };

/// It points into the graph that it was read from.
struct Container {
  const Hardware* hardware = nullptr;  ///< Never null: every segment is for this chip.
  std::string release{};               ///< Vela's, such as "3.11.0". Only its Python core states one, from 3.9 or so.
  VelaCore core = VelaCore::unknown;
  bool product_omitted = false;  ///< It is for an Ethos-U65, but its configuration word does not say so.
  bool by_vela = false;
  bool by_opgate = false;
  bool raw = false;  ///< The graph was made from Vela's raw output.
  /// Covers the scratch tensors and every planned tensor.
  std::int64_t arena_bytes = 0;
  std::optional<std::int64_t> staging_bytes{};  ///< None unless it was compiled for a dedicated SRAM.
  std::int64_t constant_bytes = 0;              ///< Of the NPU alone, counting what segments share once.
  std::int64_t command_bytes = 0;               ///< With the driver's headers.
  std::vector<NpuSegment> segments{};           ///< By subgraph, then in the order in which they run. Never empty.
  /// The offset of each tensor of each subgraph, or -1. Empty if the file has no plan that fits its tensors.
  std::vector<std::vector<std::int32_t>> plan{};

  /// The scratch tensors, by subgraph. Early releases of Vela list them among the model's inputs.
  std::set<std::pair<std::size_t, TensorId>> working_memories{};

  std::optional<std::int64_t> offset_of(std::size_t subgraph, TensorId tensor) const {
    if (plan.empty() || tensor == no_tensor) return std::nullopt;
    const std::int32_t offset = plan[subgraph][static_cast<std::size_t>(tensor)];
    return offset < 0 ? std::nullopt : std::optional<std::int64_t>{offset};
  }
};

/// Throws Error with the cause.
Container read_container(const Graph& graph);

}  // namespace opgate::detail
