#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/graph/graph.hpp>

/// From a Program to a file that an Ethos-U55 or U65 runs. docs/compile.md describes the stages.
namespace opgate::detail::backend {

using BufferId = std::int32_t;

/// Of every buffer, stream of weights and transfer.
inline constexpr std::int64_t alignment = 16;

constexpr std::int64_t aligned(std::int64_t bytes) { return ceil_div(bytes, alignment) * alignment; }

struct Buffer {
  std::int64_t bytes = 0;       ///< 0 for what the runtime places, which only orders the tasks that use it.
  TensorId tensor = no_tensor;  ///< Set if it is seen outside one segment.
  bool from_start = false;      ///< An input of the subgraph, or a variable.
  bool to_end = false;          ///< An output, or a variable.
};

struct Task {
  enum class Kind : std::uint8_t {
    cpu,
    entry,  ///< The start of a segment, when all its inputs must be there. Its primitives follow it.
    npu,
  };

  Kind kind = Kind::npu;
  std::size_t segment = 0;  ///< In Program::segments.
  Primitive primitive{};    ///< Its feature maps name the flow's buffers. Every task has the `source`.
  // Of a task that is no primitive.
  std::vector<BufferId> reads{};
  std::vector<BufferId> writes{};

  bool on_npu() const { return kind == Kind::npu; }
};

/// All that one subgraph does, on the CPU and on the NPU, in order.
struct Flow {
  std::size_t subgraph = 0;
  std::vector<Buffer> buffers{};
  std::vector<Task> tasks{};
};

Flow flow_of(const Graph& graph, const Program& program, std::size_t subgraph);

/// Calls `visit(map)` for each input of a primitive, which may lie in the constants.
template <class P, class Visit>
void for_each_input(P& primitive, Visit visit) {
  visit(primitive.input);
  if (is_binary(primitive.type)) visit(primitive.input2);
}

template <class Visit>
void for_each_read(const Task& task, Visit visit) {
  for (const BufferId buffer : task.reads) visit(buffer);
  if (!task.on_npu()) return;
  for_each_input(task.primitive, [&visit](const FeatureMap& map) {
    if (map.buffer != constant_buffer) visit(map.buffer);
  });
}

template <class Visit>
void for_each_write(const Task& task, Visit visit) {
  for (const BufferId buffer : task.writes) visit(buffer);
  if (task.on_npu()) visit(task.primitive.output.buffer);
}

/// From one position in a list of tasks or moves to another, both included.
struct Lifetime {
  std::int64_t first = saturated;
  std::int64_t last = -1;

  bool empty() const { return first > last; }
  void include(std::int64_t time) { *this = {std::min(first, time), std::max(last, time)}; }
};

/// The tasks that use a buffer, each once and in order.
struct Uses {
  std::vector<std::size_t> writers{};
  std::vector<std::size_t> readers{};
  Lifetime life{};  ///< It starts at -1 if the buffer is there before the first task.
  /// No byte is written twice, so whatever a task reads stays as it is.
  bool written_once = false;
};

std::vector<Uses> uses_in(const Flow& flow);

/// The bytes that must be held during each task, if every buffer is whole and has memory of its own.
std::vector<std::int64_t> live_bytes(const Flow& flow, const std::vector<Uses>& uses);

// Facts about feature maps and primitives that several stages ask for.

constexpr std::int64_t pixel_bytes(const FeatureMap& map) { return map.depth * element_size(map.type); }
constexpr std::int64_t bytes_of(const FeatureMap& map) { return elements_of(map) * element_size(map.type); }
constexpr bool has_dense_rows(const FeatureMap& map) { return map.width == 1 || map.column_stride == pixel_bytes(map); }
constexpr bool is_dense(const FeatureMap& map) {
  return has_dense_rows(map) && (map.height == 1 || map.row_stride == map.width * pixel_bytes(map));
}

/// The bytes from a map's offset to the end of its last element, if no stride is negative.
constexpr std::int64_t reach_of(const FeatureMap& map) {
  return (map.height - 1) * map.row_stride + (map.width - 1) * map.column_stride + pixel_bytes(map);
}

/// Whether each element of the output comes from those in the same place alone.
constexpr bool maps_elements(const Primitive& primitive) {
  const Kernel& kernel = primitive.kernel;
  return is_elementwise(primitive.type) || (primitive.type == PrimitiveType::average_pool && kernel.size == Extent{} &&
                                            kernel.stride == Extent{} && kernel.border.empty());
}

/// Whether it hands its input's stored values to its clamp or its table.
constexpr bool passes_values(const Primitive& primitive) {
  const auto [multiplier, shift] = primitive.scale;
  return primitive.type == PrimitiveType::average_pool && maps_elements(primitive) &&
         multiplier == std::uint64_t{1} << shift && primitive.input.type == primitive.output.type &&
         primitive.input.zero_point == primitive.output.zero_point;
}

constexpr bool leaves_results_alone(const Primitive& primitive) {
  return primitive.function == OutputFunction::clamp && primitive.clamp == range_of(primitive.output.type);
}

constexpr bool is_copy(const Primitive& primitive) {
  return passes_values(primitive) && leaves_results_alone(primitive);
}

}  // namespace opgate::detail::backend
