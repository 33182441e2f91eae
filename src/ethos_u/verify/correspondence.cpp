#include "ethos_u/verify/correspondence.hpp"

#include <algorithm>
#include <deque>
#include <functional>
#include <map>
#include <ranges>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/format/ports.hpp"
#include "io/tensor_file.hpp"

namespace opgate::detail::verifying {
namespace {

using Pairs = std::vector<Correspondence::Pair>;

[[noreturn]] void not_the_same(const std::string& evidence) {
  throw Error(ErrorCode::invalid, "the two files are not the same model: " + evidence);
}

std::string describe_port(const Port& port) {
  const std::string scale =
      port.scale > 0 ? fmt::format(" with scale {:.7g} and zero point {}", port.scale, port.zero_point) : "";
  return io::type_and_shape(port) + scale;
}

/// A model may list one tensor twice, and Vela may then list it once.
std::vector<TensorId> distinct(const Subgraph& subgraph, std::span<const TensorId> ids) {
  std::vector<bool> seen(subgraph.tensors.size());
  std::vector<TensorId> kept;
  for (const TensorId id : ids) {
    if (!seen[id]) kept.push_back(id);
    seen[id] = true;
  }
  return kept;
}

/// Empty unless each of the compiled ports has the name of just one of the source's.
Pairs pair_by_name(const Subgraph& source, std::span<const TensorId> source_ports, const Subgraph& compiled,
                   std::span<const TensorId> compiled_ports) {
  std::map<std::string_view, TensorId> named;
  for (const TensorId id : source_ports) {
    if (!named.emplace(source.tensor(id).name, id).second) return {};
  }
  Pairs pairs;
  for (const TensorId id : compiled_ports) {
    const auto found = named.extract(compiled.tensor(id).name);
    if (!found) return {};
    pairs.push_back({id, found.mapped()});
  }
  return pairs;
}

class PortMatcher {
 public:
  PortMatcher(const Subgraph& source, const Subgraph& compiled) : source_(&source), compiled_(&compiled) {}

  bool reordered() const { return reordered_; }

  Pairs match(std::span<const TensorId> listed_in_source, std::span<const TensorId> listed_in_compiled, bool inputs) {
    const std::vector<TensorId> ours = distinct(*source_, listed_in_source);
    const std::vector<TensorId> theirs = distinct(*compiled_, listed_in_compiled);
    const char* role = inputs ? "input" : "output";
    Pairs pairs = pair_by_name(*source_, ours, *compiled_, theirs);
    // Vela may drop an input that nothing reads.
    const bool by_name = pairs.size() == theirs.size() && (inputs || ours.size() == theirs.size());
    if (by_name) {
      const auto order = pairs | std::views::transform(&Correspondence::Pair::source);
      reordered_ = reordered_ || (ours.size() == theirs.size() && !std::ranges::equal(order, ours));
    } else if (listed_in_source.size() == listed_in_compiled.size()) {
      pairs = pair_in_order(listed_in_source, listed_in_compiled);
    } else if (ours.size() == theirs.size()) {
      pairs = pair_in_order(ours, theirs);
    } else {
      not_the_same(
          fmt::format("the source has {}, and the compiled one has {}", counted(ours.size(), role), theirs.size()));
    }
    for (const auto [compiled, source] : pairs) {
      const Port a = port_of(*source_, source), b = port_of(*compiled_, compiled);
      // An output of another size, if it has its name, is a difference to report.
      const bool fits = a.byte_size() == b.byte_size() || (by_name && !inputs);
      const bool scaled_alike = a.scale == 0 || b.scale == 0 || (a.scale == b.scale && a.zero_point == b.zero_point);
      if (a.type == b.type && fits && scaled_alike) continue;
      not_the_same(fmt::format("the source's {} {} is {}, and the compiled one's{} is {}", role, a.name,
                               describe_port(a), a.name == b.name ? "" : ", " + b.name + ",", describe_port(b)));
    }
    return pairs;
  }

 private:
  static Pairs pair_in_order(std::span<const TensorId> source, std::span<const TensorId> compiled) {
    Pairs pairs;
    for (std::size_t i = 0; i < source.size(); ++i) pairs.push_back({compiled[i], source[i]});
    return pairs;
  }

  const Subgraph* source_;
  const Subgraph* compiled_;
  bool reordered_ = false;
};

/// Keys by which to know an operator again. A name may be long and shared by many, so only its hash is kept.
std::string type_key(const Subgraph& /*subgraph*/, const Node& node) {
  return fmt::format("{} {}", std::hash<std::string_view>{}(display_type(node.op)), node.outputs.size());
}

std::string operands_key(const Subgraph& subgraph, const Node& node) {
  std::string key = type_key(subgraph, node);
  for (const std::span<const TensorId> ids : {node.inputs, node.outputs}) {
    for (const TensorId id : ids) {
      const TensorView& tensor = subgraph.tensor(id).view;
      if (tensor.present())
        key += fmt::format(" {}:{}:{}", name(tensor.type), tensor.elements(), tensor.quantization.scale());
    }
  }
  return key;
}

/// An operator with no output, such as ASSIGN_VARIABLE, goes by what it reads.
std::string names_key(const Subgraph& subgraph, const Node& node) {
  std::string key = type_key(subgraph, node);
  for (const TensorId id : node.outputs.empty() ? node.inputs : node.outputs.first(1)) {
    key += fmt::format(" {}", std::hash<std::string_view>{}(subgraph.tensor(id).name));
  }
  return key;
}

std::string full_key(const Subgraph& subgraph, const Node& node) {
  return names_key(subgraph, node) + operands_key(subgraph, node);
}

/// Pairs what is left by ever weaker keys. The last ones pair operators that share a key in their order.
void match_nodes(const Subgraph& source, const Subgraph& compiled, Correspondence& result) {
  struct Round {
    std::string (*key)(const Subgraph&, const Node&);
    bool may_guess;
  };
  result.nodes.resize(compiled.nodes.size());
  std::vector<bool> taken(source.nodes.size());
  for (const Round round : {Round{full_key, false},
                            {names_key, false},
                            {operands_key, false},
                            {full_key, true},
                            {operands_key, true},
                            {type_key, true}}) {
    std::map<std::string, std::deque<std::size_t>> candidates;
    for (std::size_t node = 0; node < source.nodes.size(); ++node) {
      if (!taken[node]) candidates[round.key(source, source.nodes[node])].push_back(node);
    }
    bool all_paired = true;
    for (std::size_t node = 0; node < compiled.nodes.size(); ++node) {
      if (result.nodes[node] || is_compiled(compiled.nodes[node].op)) continue;
      std::deque<std::size_t>& alike = candidates[round.key(compiled, compiled.nodes[node])];
      if (alike.empty() || (alike.size() > 1 && !round.may_guess)) {
        all_paired = false;
        continue;
      }
      result.guessed = result.guessed || alike.size() > 1;
      result.nodes[node] = alike.front();
      taken[alike.front()] = true;
      alike.pop_front();
    }
    if (all_paired) return;
  }
  for (std::size_t node = 0; node < compiled.nodes.size(); ++node) {
    if (result.nodes[node] || is_compiled(compiled.nodes[node].op)) continue;
    not_the_same(fmt::format("the compiled one has {}, and the source has no such operator",
                             describe(label(compiled, 0, node))));
  }
}

}  // namespace

Correspondence correspond(const Subgraph& source, const Subgraph& compiled, std::span<const TensorId> compiled_inputs) {
  PortMatcher ports{source, compiled};
  Correspondence result{ports.match(source.inputs, compiled_inputs, true),
                        ports.match(source.outputs, compiled.outputs, false)};
  result.reordered = ports.reordered();
  match_nodes(source, compiled, result);
  return result;
}

std::size_t source_subgraph(const Graph& source, const Graph& compiled, std::size_t index) {
  const std::span<const Subgraph> all = source.subgraphs();
  const std::string_view wanted = compiled.subgraphs()[index].name;
  if (index > 0 && std::ranges::count(all, wanted, &Subgraph::name) == 1) {
    return static_cast<std::size_t>(std::ranges::find(all, wanted, &Subgraph::name) - all.begin());
  }
  if (index < all.size()) return index;
  not_the_same(fmt::format("the source has {}, and the compiled one has {}", counted(all.size(), "subgraph"),
                           compiled.subgraphs().size()));
}

}  // namespace opgate::detail::verifying
