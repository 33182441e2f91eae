#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <tuple>
#include <vector>

#include <opgate/core/rule_info.hpp>

#include "ethos_u/stream/trace.hpp"

/// Which bytes a stream may read and write.
namespace opgate::detail::stream::rules {

/// A result that may concern one of the host's tensors.
struct Verdict {
  Verdict(Result outcome, const HostTensor* concerned = nullptr) : result(outcome), tensor(concerned) {}

  Result result;
  const HostTensor* tensor;
};

/// What a rule is shown when the stream has ended.
struct Stop {};

struct WithinRegion {
  static constexpr std::string_view
      id = "stream.region",
      doc =
          "A step must stay within the regions that the file gives the stream. In the shared buffer, only the tables "
          "may be addressed.",
      why = "The NPU checks no bounds, so it would read or damage whatever lies beyond.",
      remedy = "Compile the model with another release of Vela, or keep the operator on the CPU.";
  Result operator()(const Trace::Event& event, Trace& trace) const {
    if (event.strays.empty()) return pass();
    const ByteRange hull = event.strays.front().bytes.hull();
    const ByteRange bounds = trace.bounds(hull.region);
    const char* operand = event.strays.front().name();
    if (bounds.size == 0) return fail("it has its {} in {}, which it is not given", operand, region_name(hull.region));
    return fail("it has its {} at bytes {} to {} of {}, and may use only {} to {}", operand, hull.offset,
                hull.end() - 1, region_name(hull.region), bounds.offset, bounds.end() - 1);
  }
};

struct ConstantsKept {
  static constexpr std::string_view id = "stream.constant-write", doc = "A step must not write to the constants.",
                                    why = "They often lie in flash, and every later run needs them.",
                                    remedy = "Put the result in the arena.";
  Result operator()(const Trace::Event& event, Trace& trace) const {
    for (const Access& access : event.accesses) {
      const ByteRange hull = access.bytes.hull();
      if (!access.writes() || !trace.is_constant(hull.region)) continue;
      return fail("it has its {} at byte {} of {}", access.name(), hull.offset, region_name(hull.region));
    }
    return pass();
  }
};

struct LiveTensorsKept {
  static constexpr std::string_view id = "stream.live-tensor",
                                    doc =
                                        "A step must not write over a tensor that is read after the stream has ended.",
                                    why = "A later operator, or the application, would get the wrong values.",
                                    remedy = WithinRegion::remedy;
  Verdict operator()(const Trace::Event& event, Trace& trace) const {
    for (const Access& access : event.accesses) {
      const auto byte = access.writes() ? trace.find_live(access.bytes) : std::nullopt;
      if (!byte) continue;
      const int region = access.bytes.hull().region;
      const Result result = fail("it writes byte {} of {}, which holds such a tensor", *byte, region_name(region));
      return {result, trace.live_tensor_at({region, *byte, 1})};
    }
    return pass();
  }
};

struct InputKept {
  static constexpr std::string_view
      id = "stream.in-place",
      doc =
          "An operation may write over its own input only if it replaces each element by the result for that element.",
      why = "It writes its first blocks before it has read the input of its last.", remedy = WithinRegion::remedy;
  Result operator()(const Trace::Event& event, Trace& trace) const {
    const Operation* operation = event.step->operation();
    for (const Access& write : event.accesses) {
      if (write.role != Access::Role::output) continue;
      for (const Access& read : event.accesses) {
        if (read.writes() || replaces_in_place(*operation, read.role)) continue;
        if (const auto byte = trace.find_shared(read.bytes, write.bytes)) {
          return fail("its output and its {} share byte {} of {}", read.name(), *byte,
                      region_name(read.bytes.hull().region));
        }
      }
    }
    return pass();
  }

  static bool replaces_in_place(const Operation& operation, Access::Role role) {
    const auto addresses = [](const FeatureMap& map, const Placement& placement) {
      const bool in_groups = map.depth > evaluator::group_depth(map, placement);
      return std::tuple{element_size(map.type),
                        map.height,
                        map.width,
                        map.depth,
                        map.offset,
                        map.height > 1 ? map.row_stride : 0,
                        map.width > 1 ? map.column_stride : 0,
                        in_groups ? placement.brick_stride : evaluator::brick_depth * element_size(map.type),
                        placement.left_width,
                        placement.top_heights,
                        placement.later_tiles};
    };
    const Primitive& primitive = operation.primitive;
    // One pixel of one block is read before any of it is written, as when Vela widens a single position to int64.
    const FeatureMap& written = primitive.output;
    const bool one_pixel = written.height == 1 && written.width == 1 && written.depth <= operation.block.depth;
    if (one_pixel && is_elementwise(primitive.type)) return true;
    const auto output = addresses(primitive.output, operation.output);
    if (role == Access::Role::input2) return addresses(primitive.input2, operation.input2) == output;
    const bool reads_one_element = !mixes_channels(primitive.type) || primitive.input.depth == 1;
    return role == Access::Role::input && reads_one_element && evaluator::is_pointwise(primitive, operation.modes) &&
           addresses(primitive.input, operation.input) == output;
  }
};

struct WrittenBeforeRead {
  static constexpr std::string_view
      id = "stream.unwritten-read",
      doc = "An operation must read only constants, the stream's inputs, and what an earlier step has written.",
      why = "Other memory holds whatever was there before, so the result changes from one run to the next.",
      remedy = WithinRegion::remedy;
  Result operator()(const Trace::Event& event, Trace& trace) const {
    for (const Access& access : event.accesses) {
      if (access.role >= Access::Role::table) continue;
      if (const auto byte = trace.find_unwritten(access.bytes)) {
        return fail("it reads byte {} of {} for its {}, and nothing has written it", *byte,
                    region_name(access.bytes.hull().region), access.name());
      }
    }
    return pass();
  }
};

struct TableLoaded {
  static constexpr std::string_view
      id = "stream.table",
      doc = "An operation's table must have been transferred to the shared buffer, and still be there.",
      why =
          "No table lasts from one stream to the next. An Ethos-U55-32 or -64 also loses them all to any operation "
          "that has none.",
      remedy = "Transfer the table before the operation.";
  Result operator()(const Trace::Event& event, Trace& trace) const {
    for (const Access& access : event.accesses) {
      const auto byte = access.role == Access::Role::table ? trace.find_unwritten(access.bytes) : std::nullopt;
      if (!byte) continue;
      const std::int64_t slot = (*byte - trace.bounds(shared_buffer).offset) / Hardware::SharedBuffer::table_slot_bytes;
      return fail("slot {} holds no table", slot);
    }
    return pass();
  }
};

struct OutputsWritten {
  static constexpr std::string_view id = "stream.unwritten-output",
                                    doc = "A stream must write all of each of its outputs.",
                                    why = "The rest would hold whatever was there before.",
                                    remedy = WithinRegion::remedy;
  Verdict operator()(Stop /*stop*/, Trace& trace) const {
    for (const HostTensor& output : trace.memory().outputs) {
      if (const auto byte = trace.find_unwritten(trace.clipped(output.bytes))) {
        return {fail("nothing writes byte {} of its {}", *byte - output.bytes.offset, output.bytes.size), &output};
      }
    }
    return pass();
  }
};

struct OutputsApart {
  static constexpr std::string_view
      id = "stream.output-overlap",
      doc = "Each output must lie within its region, and must not share a part of its bytes with another.",
      why = "The memory plan has left it too little room, so that writing it damages its neighbour.",
      remedy = WithinRegion::remedy;
  Verdict operator()(Stop /*stop*/, Trace& trace) const {
    std::vector<const HostTensor*> outputs;
    for (const HostTensor& output : trace.memory().outputs) {
      if (output.bytes.size > 0) outputs.push_back(&output);
    }
    std::ranges::stable_sort(outputs, {}, [](const HostTensor* tensor) { return tensor->bytes; });
    ByteRange previous;
    for (const HostTensor* output : outputs) {
      const ByteRange bytes = output->bytes;
      if (const std::int64_t outside = bytes.size - trace.clipped(bytes).size; outside > 0) {
        return {fail("{} of its {} bytes lie outside {}", outside, bytes.size, region_name(bytes.region)), output};
      }
      // Two names for the same bytes are a tensor and its reshape.
      if (const std::int64_t shared = intersection(bytes, previous).size; shared > 0 && bytes != previous) {
        return {fail("{} of its {} bytes are also another output's", shared, bytes.size), output};
      }
      previous = bytes;
    }
    return pass();
  }
};

}  // namespace opgate::detail::stream::rules
