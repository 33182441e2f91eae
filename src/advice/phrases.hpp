#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/report/detail/nearest_name.hpp>
#include <opgate/report/report.hpp>
#include <opgate/report/wording.hpp>

/// Numbers, tensors and operators as reports spell them. Nothing here is escaped yet.
namespace opgate::detail::reporting {

/// Arm NN and Compute Library refuse an operator; an NPU's compiler leaves it to the CPU.
inline bool is_npu(const Target& target) { return target.graph.npu; }

inline std::string_view device(const Target& target) { return is_npu(target) ? "the NPU" : target.name; }

inline bool knows_hazards(const Target& target) {
  return std::ranges::any_of(target.rules, [](const RuleInfo& rule) { return is_hazard(rule.kind); });
}

/// The compiler that a hazard is a hazard of.
inline std::string_view compiler(const Target& target) { return target.release.empty() ? target.name : target.release; }

inline std::string capitalised(std::string text) {
  if (text.starts_with("the ")) text[0] = 'T';
  return text;
}

/// A sentence as the second half of another.
inline std::string as_clause(std::string sentence) {
  if (sentence.ends_with('.')) sentence.pop_back();
  const bool plain_word = sentence.size() > 1 && ((sentence[1] >= 'a' && sentence[1] <= 'z') || sentence[1] == ' ');
  if (plain_word && !sentence.starts_with("Vela")) sentence.replace(0, 1, lower_case(sentence.substr(0, 1)));
  return sentence;
}

inline std::string scaled(std::int64_t amount, double step, const std::array<const char*, 5>& units) {
  auto value = static_cast<double>(amount);
  std::size_t unit = 0;
  for (; value >= step && unit + 1 < units.size(); ++unit) value /= step;
  return fmt::format("{:.{}f}{}", value, unit > 0 && value < 100 ? 1 : 0, units[unit]);
}

inline std::string describe_bytes(std::int64_t bytes) {
  return scaled(bytes, 1024, {" B", " KiB", " MiB", " GiB", " TiB"});
}
inline std::string describe_count(std::int64_t count) { return scaled(count, 1000, {"", " k", " M", " G", " T"}); }

/// `part` as a share of `part + rest`. It is 100% or 0% only if that is exact.
inline std::string percent(std::int64_t part, std::int64_t rest) {
  if (rest == 0) return "100%";
  if (part == 0) return "0%";
  const double share = 100 * static_cast<double>(part) / (static_cast<double>(part) + static_cast<double>(rest));
  if (share < 0.1) return "<0.1%";
  return share > 99.9 ? ">99.9%" : fmt::format("{:.1f}%", share);
}

/// "#3", or "#1:3" in subgraph 1.
inline std::string describe(NodeRef at) {
  return at.subgraph == 0 ? fmt::format("#{}", at.index) : fmt::format("#{}:{}", at.subgraph, at.index);
}

/// A converter joins the names of fused layers with semicolons, and the telling part of a path is its end.
inline std::string shortened(std::string_view name, std::size_t most = 40) {
  if (name.size() > most) name = name.substr(0, name.find(';', 1));
  if (name.size() <= most) return std::string{name};
  name.remove_prefix(name.size() - most + 3);
  while (!name.empty() && (static_cast<unsigned char>(name.front()) & 0xC0U) == 0x80U) name.remove_prefix(1);
  return fmt::format("...{}", name);
}

/// "int8[?,49,10]"
inline std::string describe(const TensorView& tensor) {
  std::string text{name(tensor.type)};
  text += '[';
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    const std::int32_t size = tensor.shape.stored()[static_cast<std::size_t>(axis)];
    if (axis > 0) text += ',';
    text += tensor.is_dynamic(axis) || size == unknown_dim ? "?" : fmt::format_int{size}.c_str();
  }
  return text += ']';
}

inline std::string describe(const GraphTensor& tensor) {
  return tensor.name.empty() ? describe(tensor.view)
                             : fmt::format("{} {}", shortened(tensor.name), describe(tensor.view));
}

/// The first two that are not constants.
inline std::string describe_operands(std::span<const TensorView> tensors) {
  std::string text;
  std::size_t count = 0;
  for (const TensorView& tensor : tensors) {
    if (!tensor.present() || tensor.constant()) continue;
    if (++count > 2) return text += ", ...";
    text += (count > 1 ? ", " : "") + describe(tensor);
  }
  return count == 0 && !tensors.empty() && tensors[0].present() ? describe(tensors[0]) : text;
}

/// "int8[1,2304,17] -> int32[1,17]"
inline std::string signature(const OpView& op) {
  std::string inputs = describe_operands(op.inputs), outputs = describe_operands(op.outputs);
  if (outputs.empty()) return inputs;
  return fmt::format("{}{}-> {}", inputs, inputs.empty() ? "" : " ", outputs);
}

/// What the rule saw, with the name of each tensor that it speaks of.
inline std::string describe_reason(const Report& report, NodeRef at, const Reason& reason) {
  const Node& node = report.node(at);
  return to_string(reason, [&](Operand operand) {
    std::span<const TensorId> ids = operand.role == Operand::Role::input ? node.inputs : node.outputs;
    if (operand.role == Operand::Role::intermediate) ids = node.intermediates;
    // A stage's operands are its own, and not the node's.
    const bool named = reason.step().empty() && operand.index < ids.size();
    const std::string_view tensor = named ? report.subgraphs[at.subgraph].tensor(ids[operand.index]).name : "";
    return tensor.empty() ? to_string(operand) : fmt::format("{} ({})", to_string(operand), shortened(tensor));
  });
}

/// What a violation is about, if not an operator.
inline std::string_view describe_owner(const ModelViolation& violation) {
  return violation.tensor == no_tensor ? "the model itself" : "a tensor that no operator uses";
}

inline std::string describe_reason(const Report& report, const ModelViolation& violation) {
  return to_string(violation.reason, [&](Operand /*the tensor*/) {
    const std::string_view name = report.subgraphs[violation.subgraph].tensor(violation.tensor).name;
    std::string text = fmt::format("tensor {}", violation.tensor);
    if (violation.subgraph > 0) text += fmt::format(" of subgraph {}", violation.subgraph);
    return name.empty() ? text : fmt::format("{} ({})", text, shortened(name));
  });
}

/// The operators' types with their counts, the commonest first.
inline std::vector<std::pair<std::string_view, std::size_t>> tally(const Report& report,
                                                                   std::span<const NodeRef> nodes) {
  std::map<std::string_view, std::size_t> counts;
  for (const NodeRef at : nodes) ++counts[display_type(report.node(at).op)];
  std::vector<std::pair<std::string_view, std::size_t>> types{counts.begin(), counts.end()};
  std::stable_sort(types.begin(), types.end(), [](const auto& a, const auto& b) { return a.second > b.second; });
  return types;
}

/// "GATHER #16", or "26 GATHER operators".
inline std::string describe_subject(const Report& report, std::span<const NodeRef> nodes) {
  const auto counts = tally(report, nodes);
  if (nodes.size() == 1) return fmt::format("{} {}", shortened(counts[0].first), describe(nodes[0]));
  return fmt::format("{} {}operators", nodes.size(), counts.size() == 1 ? shortened(counts[0].first) + " " : "");
}

/// The first `most` of `count` words, and how many more there are.
template <class Word>
std::string some_of(std::size_t count, std::size_t most, Word word) {
  const std::size_t shown = count <= most + 1 ? count : most;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < shown; ++i) words.push_back(word(i));
  if (shown < count) words.push_back(fmt::format("{} more", count - shown));
  return join_words(words, "and");
}

/// "QUANTIZE #0 and DEQUANTIZE #11", or "21 CONV_2D, 17 RELU and 3 more types".
inline std::string describe_members(const Report& report, std::span<const NodeRef> nodes) {
  constexpr std::size_t most = 4;
  if (nodes.size() <= most) {
    return some_of(nodes.size(), most, [&](std::size_t i) {
      return fmt::format("{} {}", shortened(display_type(report.node(nodes[i]).op)), describe(nodes[i]));
    });
  }
  const auto types = tally(report, nodes);
  const auto word = [&types](std::size_t i) {
    return fmt::format("{} {}", types[i].second, shortened(types[i].first));
  };
  if (types.size() == 1) return word(0) + " operators";
  return some_of(types.size(), most, word) + (types.size() > most + 1 ? " types" : "");
}

/// Calls `visit(at)` for every operator, in the model's order.
template <class Visit>
void for_each_operator(const Report& report, Visit visit) {
  for (std::size_t s = 0; s < report.subgraphs.size(); ++s) {
    for (std::size_t i = 0; i < report.subgraphs[s].nodes.size(); ++i) visit(NodeRef{s, i});
  }
}

template <class Test>
std::vector<NodeRef> operators_where(const Report& report, Test test) {
  std::vector<NodeRef> found;
  for_each_operator(report, [&](NodeRef at) {
    if (test(report.verdict(at))) found.push_back(at);
  });
  return found;
}

inline std::vector<NodeRef> operators_with(const Report& report, Kind kind) {
  return operators_where(report, [kind](const Verdict& verdict) {
    return std::ranges::any_of(verdict.violations, [kind](const Violation& v) { return v.rule().kind == kind; });
  });
}

inline Placement placement_at(const Report& report, NodeRef at) {
  return where_it_runs(report.node(at).op, report.verdict(at), report.as_compiled);
}

inline std::vector<NodeRef> fallbacks(const Report& report) {
  std::vector<NodeRef> found;
  for_each_operator(report, [&](NodeRef at) {
    if (placement_at(report, at) == Placement::cpu) found.push_back(at);
  });
  return found;
}

inline const Finding* finding_of(const Report& report, CauseKind kind) {
  const auto found = std::ranges::find_if(report.findings, [kind](const Finding& f) { return f.cause.kind == kind; });
  return found == report.findings.end() ? nullptr : &*found;
}

/// For a model that is already compiled.
inline const char* compiler_of(const Report& report) {
  return report.compiled && report.compiled->by_opgate ? "opgate" : "Vela";
}

}  // namespace opgate::detail::reporting
