#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/graph/builder.hpp>

#include "ethos_u/compiled/container.hpp"

namespace opgate::detail {

/// An NPU segment as it is stored outside a model: its tensors have a place and a size of element, and no more.
struct BareSegment {
  struct Port {
    std::vector<std::int32_t> shape{};
    std::int32_t element_bytes = 0;
    std::int32_t offset = 0;
  };

  std::span<const std::byte> payload{}, constants{};
  std::int32_t arena_bytes = 0;
  std::optional<std::int32_t> staging_bytes{};
  std::vector<Port> inputs{}, variables{}, outputs{};
};

/// Builds the model that Vela would have written around such segments, with a subgraph for each.
class SegmentWrapper {
 public:
  void add(const BareSegment& segment) {
    builder_.begin_subgraph();
    ++segments_;
    Links links{{add_constant("cmd_data", segment.payload), add_constant("weight_data", segment.constants),
                 add_memory("scratch", segment.arena_bytes)}};
    links.inputs.push_back(segment.staging_bytes ? add_memory("scratch_fast", *segment.staging_bytes)
                                                 : links.inputs.back());
    const std::vector<TensorId> inputs = add_ports("input", segment.inputs),
                                variables = add_ports("variable", segment.variables);
    links.inputs.insert(links.inputs.end(), inputs.begin(), inputs.end());
    links.inputs.insert(links.inputs.end(), variables.begin(), variables.end());
    links.outputs = add_ports("output", segment.outputs);

    builder_.add_node({.type = OpType::custom, .custom_code = compiled_operator}, links);
    builder_.set_inputs(inputs);
    builder_.set_outputs(links.outputs);
  }

  Graph finish(std::string_view description) && {
    builder_.set_description(description);
    offsets_.insert(offsets_.begin(), {0, segments_, static_cast<std::int32_t>(offsets_.size())});
    builder_.borrow_metadata({memory_plan_name, builder_.arena().copy(std::as_bytes(std::span{offsets_}))});
    return std::move(builder_).finish();
  }

 private:
  TensorId add_tensor(std::string_view name, TensorView view, std::span<const std::int32_t> shape,
                      std::int32_t offset) {
    view.shape = builder_.arena().copy(shape);
    offsets_.push_back(offset);
    return builder_.borrow_tensor(view, builder_.arena().copy(name));
  }

  TensorId add_constant(std::string_view name, std::span<const std::byte> bytes) {
    const auto size =
        static_cast<std::int32_t>(std::min<std::size_t>(bytes.size(), std::numeric_limits<std::int32_t>::max()));
    return add_tensor(name, {.type = DataType::uint8, .values = Values{bytes}}, {&size, 1}, -1);
  }

  TensorId add_memory(std::string_view name, std::int32_t size) {
    return add_tensor(name, {.type = DataType::uint8}, {&size, 1}, 0);
  }

  std::vector<TensorId> add_ports(std::string_view role, std::span<const BareSegment::Port> ports) {
    std::vector<TensorId> ids;
    for (const BareSegment::Port& port : ports) {
      const TensorView view{.type = signed_type(port.element_bytes), .variable = role == "variable"};
      ids.push_back(add_tensor(fmt::format("{}{}", role, ids.size()), view, port.shape, port.offset));
    }
    return ids;
  }

  static DataType signed_type(std::int32_t bytes) {
    for (const DataType type : {DataType::int8, DataType::int16, DataType::int32, DataType::int64}) {
      if (bit_width(type) / 8 == bytes) return type;
    }
    throw Error(ErrorCode::damaged,
                fmt::format("this output of Vela's is damaged: it has elements of {} bytes", bytes));
  }

  GraphBuilder builder_;
  std::int32_t segments_ = 0;
  std::vector<std::int32_t> offsets_;
};

}  // namespace opgate::detail
