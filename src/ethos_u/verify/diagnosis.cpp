#include "ethos_u/verify/diagnosis.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "ethos_u/verify/distance.hpp"

namespace opgate::detail::verifying {
namespace {

using Cause = Verification::Cause;

/// Vela may make these a part of their reader's addressing, or write their results in no order that a trace follows.
constexpr OpSet scattered =
    ops::reshapes | ops::pads | ops::resizes |
    OpSet{ops::slice,     ops::strided_slice, ops::split,         ops::split_v,           ops::unpack,
          ops::pack,      ops::concatenation, ops::tile,          ops::space_to_batch_nd, ops::batch_to_space_nd,
          ops::transpose, ops::reverse_v2,    ops::transpose_conv};

/// Vela may make these a part of the operation before them, whose own result then never exists.
constexpr OpSet fusing =
    ops::relus | OpSet{ops::logistic, ops::tanh,    ops::hard_swish, ops::leaky_relu, ops::prelu,
                       ops::elu,      ops::gelu,    ops::exp,        ops::log,        ops::rsqrt,
                       ops::quantize, ops::maximum, ops::transpose,  ops::reverse_v2, ops::batch_to_space_nd};

/// The suspects up to the first whose result the trace would surely have shown, had it been right.
std::vector<std::size_t> first_of(const running::Interpreter& source, const std::vector<std::size_t>& suspects) {
  const Subgraph& subgraph = source.subgraph();
  std::set<std::size_t> fused_away;
  for (std::size_t left = suspects.size(); left > 0; --left) {
    const std::size_t node = suspects[left - 1];
    const OpType type = subgraph.nodes[node].op.type;
    if (!fusing.contains(type) && !(ops::reshapes.contains(type) && fused_away.contains(node))) continue;
    for (const TensorId id : source.reads(node)) {
      if (const auto producer = source.producer(id)) fused_away.insert(*producer);
    }
  }
  std::vector<std::size_t> first;
  for (const std::size_t node : suspects) {
    const OpType type = subgraph.nodes[node].op.type;
    // A reshape moves nothing, so it is named only if there is no other.
    if (!ops::reshapes.contains(type) || (first.empty() && node == suspects.back())) first.push_back(node);
    if (!scattered.contains(type) && !fused_away.contains(node)) break;
  }
  return first;
}

/// Values that are all the same may be in a trace by chance.
bool is_telling(const TensorView& tensor, ByteSpan values) {
  const auto size = static_cast<std::size_t>(element_size(tensor.type));
  return values.size() >= 4 * size && !std::ranges::equal(values.subspan(size), values.first(values.size() - size));
}

}  // namespace

Diagnosis diagnose(running::Interpreter& source, running::TensorValues& values, Trace& trace, TensorId wrong,
                   ByteSpan actual) {
  const Subgraph& subgraph = source.subgraph();
  std::set<TensorId> unconfirmed{wrong};
  std::optional<std::size_t> first_rounded;
  for (const std::size_t node : source.nodes_for({wrong}, [&values](TensorId id) { return values.has(id); })) {
    source.run(node, values);
    for (const TensorId id : subgraph.nodes[node].outputs) {
      const TensorView& tensor = subgraph.tensor(id).view;
      if (id == wrong || trace.find(tensor, values[id], 0)) continue;
      std::optional<Bytes> near = tensor.quantization.present() ? trace.find(tensor, values[id], 1) : std::nullopt;
      if (!near) {
        unconfirmed.insert(id);
        continue;
      }
      // Later operators are judged on what the NPU gave them.
      values.set(id, std::move(*near));
      if (!first_rounded) first_rounded = node;
    }
  }
  if (!trace.complete()) return {};

  Diagnosis found{.suspects =
                      source.nodes_for({wrong}, [&unconfirmed](TensorId id) { return !unconfirmed.contains(id); })};
  found.first = first_of(source, found.suspects);
  const TensorView& tensor = subgraph.tensor(wrong).view;
  const auto has_other_weights = [&](std::size_t node) { return trace.has_other_weights_for(subgraph.nodes[node].op); };
  if (distance(tensor.type, values[wrong], actual, tensor.quantization.present() ? 1 : 0).beyond == 0) {
    found.cause = Cause::rounding;
    if (first_rounded) found.first = {*first_rounded};
  } else if (const auto other = std::ranges::find_if(found.first, has_other_weights); other != found.first.end()) {
    found.cause = Cause::other_weights;
    found.first = {*other};
  } else if (!found.suspects.empty() && is_telling(tensor, values[wrong]) && trace.find(tensor, values[wrong], 0)) {
    found.cause = Cause::misplaced;
    found.first = {found.suspects.back()};
  }
  return found;
}

}  // namespace opgate::detail::verifying
