#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/compiler/program.hpp>
#include <opgate/graph/graph.hpp>

/// The tensors that go in and out of whatever is run, and the words for them and for operators.
namespace opgate::detail {

/// A key that sorts a segment's tensors: the model's own ports first, in the model's order.
class PortOrder {
 public:
  explicit PortOrder(std::span<const TensorId> ports = {}) {
    for (const TensorId id : ports) ranks_.emplace(id, ranks_.size());
  }

  std::size_t operator()(TensorId id) const { return ranks_.contains(id) ? ranks_.at(id) : ranks_.size(); }

 private:
  std::map<TensorId, std::size_t> ranks_;
};

Port port_of(const Subgraph& subgraph, TensorId id);
std::vector<Port> ports_of(const Subgraph& subgraph, std::span<const TensorId> ids);
SourceOperator label(const Subgraph& subgraph, std::size_t subgraph_index, std::size_t node);

/// Such as "CONV_2D #3 (stem/conv)".
std::string describe(const SourceOperator& op);

/// `owner` is the subject of the message, such as "the model".
void require_fitting(const std::vector<Port>& ports, std::span<const std::span<const std::byte>> inputs,
                     std::string_view owner);

/// No values could fill a tensor with a negative size.
void require_sized(const std::vector<Port>& ports);

/// Each output is handed over as a copy of its own, though a model may list one tensor many times.
void require_room_for(const std::vector<Port>& outputs);

void require_segment(std::size_t index, std::size_t count);
void require_no_cpu_operators(const Program& program);

/// What a variable holds before the first run.
std::vector<std::byte> at_zero_point(const Port& port);

}  // namespace opgate::detail
