#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/ranges.h>

#include "advice/origin.hpp"
#include "render/summary.hpp"

/// What a report says about each cause, warning and operator, as every format for people has it.
namespace opgate::detail::reporting {

struct Entry {
  std::string title{};
  Tone tone = Tone::plain;
  std::string subject{};  ///< The operator that the lines are about, if they are about one.
  std::vector<Line> lines{};
  std::vector<NodeRef> operators{};  ///< All that it is about.
};

/// What becomes of the operator: "runs on the CPU".
inline std::string outcome(const Report& report, NodeRef at) {
  const Verdict& verdict = report.verdict(at);
  const auto first = [&verdict](Kind kind) -> const Violation* {
    const auto found = std::ranges::find(verdict.violations, kind, [](const Violation& v) { return v.rule().kind; });
    return found == verdict.violations.end() ? nullptr : &*found;
  };
  if (first(Kind::malformed) != nullptr) return "is malformed";
  if (const Violation* abort = first(Kind::aborts)) {
    return report.as_compiled ? "will not run"
                              : fmt::format("stops {}", compiler(report.verdicts.targets[abort->target]));
  }
  if (first(Kind::miscompiles) != nullptr) return "computes wrongly";
  if (const auto faults = firmware_faults_at(report, at); !faults.empty()) {
    return only_miscomputes(faults) ? "runs on the CPU, wrongly under Micro"
                                    : "is left to the CPU, where Micro refuses it";
  }
  if (report.as_compiled) return placement_at(report, at) == Placement::npu ? "runs on the NPU" : "runs on the CPU";
  if (verdict.unused) return "is unused";
  if (verdict.undecided()) return "is undecided";
  if (verdict.merged_into) return "is merged into " + describe(NodeRef{at.subgraph, *verdict.merged_into});
  const auto unmodelled = [](const Violation& v) { return v.rule().id == not_modelled_id; };
  if (!verdict.backend && std::ranges::any_of(verdict.violations, unmodelled)) return "is not modelled";
  if (report.lists_backends) {
    return fmt::format("runs on {}", verdict.backend ? report.verdicts.targets[*verdict.backend].name : "no backend");
  }
  if (!is_npu(report.target())) return verdict.supported() ? "is supported" : "is not supported";
  if (verdict.supported()) return "runs on the NPU";
  return report.target().graph.all_or_nothing ? fmt::format("stops {}", compiler(report.target())) : "runs on the CPU";
}

inline Tone tone_of(const Report& report, NodeRef at) {
  const auto grave = [](const Violation& v) { return v.rule().kind != Kind::unsupported; };
  if (std::ranges::any_of(report.verdict(at).violations, grave) || !firmware_faults_at(report, at).empty())
    return Tone::bad;
  const Placement placement = placement_at(report, at);
  if (placement == Placement::dropped) return Tone::plain;
  return placement == Placement::npu ? Tone::good : Tone::warning;
}

inline std::string operator_line(const Report& report, NodeRef at, bool whole_name) {
  const Node& node = report.node(at);
  const std::string_view name = report.subgraphs[at.subgraph].name_of(node);
  std::string line{whole_name ? std::string{display_type(node.op)} : shortened(display_type(node.op))};
  for (const std::string& part :
       {describe(at), whole_name ? std::string{name} : shortened(name), signature(node.op), outcome(report, at)}) {
    if (!part.empty()) line += "  " + part;
  }
  return line;
}

/// What was seen, and then the limit.
inline Line violation_line(const Report& report, NodeRef at, const Violation& violation) {
  const RuleInfo& rule = violation.rule();
  std::string text;
  if (report.lists_backends) text = fmt::format("{}: ", report.verdicts.targets[violation.target].name);
  text += describe_reason(report, at, violation.reason);
  if (rule.id != "op.unsupported" && rule.id != not_modelled_id) text += "; " + as_clause(doc(rule));
  if (is_hazard(rule.kind)) text += fmt::format(" ({})", name(rule.kind));
  return {std::string{rule.id}, std::move(text), rule.kind == Kind::unsupported ? Tone::plain : Tone::bad};
}

inline Line firmware_line(const Report& report, const FirmwareFault& fault) {
  const RuleInfo& rule = fault.reason.rule();
  if (rule.id == "op.unsupported") return {"firmware", "Micro has no kernel for it", Tone::bad};
  return {std::string{rule.id},
          fmt::format("{}; {}", describe_reason(report, fault.at, fault.reason), as_clause(doc(rule))), Tone::bad};
}

inline void add_needs(const Verdict& verdict, std::vector<Line>& lines) {
  const auto word = [&verdict](std::size_t i) {
    return fmt::format("the {} of {}", name(verdict.needs[i].fact), to_string(verdict.needs[i].operand));
  };
  if (verdict.undecided()) lines.push_back({"needs", some_of(verdict.needs.size(), 8, word)});
}

inline void add_origin(const Report& report, NodeRef at, std::vector<Line>& lines) {
  if (const auto origin = origin_in(report.node(at).location)) lines.push_back({"layer", describe(*origin)});
}

inline Entry operator_entry(const Report& report, NodeRef at) {
  Entry entry{.tone = tone_of(report, at), .subject = operator_line(report, at, true)};
  add_origin(report, at, entry.lines);
  for (const Violation& violation : report.verdict(at).violations) {
    entry.lines.push_back(violation_line(report, at, violation));
  }
  for (const FirmwareFault& fault : firmware_faults_at(report, at)) entry.lines.push_back(firmware_line(report, fault));
  add_needs(report.verdict(at), entry.lines);
  if (const auto rewrite = report.rewrites.find(at); rewrite != report.rewrites.end()) {
    entry.lines.push_back({"fix", rewrite->second, Tone::good});
  }
  return entry;
}

inline std::string describe_gain(const Report& report, const Cause& cause) {
  const Gain& gain = cause.gain;
  if (gain.operators == 0) {
    return fmt::format("none by itself, since another cause also keeps {} on the CPU",
                       cause.operators.size() == 1 ? "it" : "them");
  }
  const bool all = gain.operators == cause.operators.size();
  std::vector<std::string> parts{all ? counted(gain.operators, "operator")
                                     : fmt::format("{} of these {} operators", gain.operators, cause.operators.size())};
  if (gain.macs > 0) parts[0] += fmt::format(" with {} multiply-accumulates", describe_count(gain.macs));
  parts[0] += all ? " off the CPU" : " off the CPU (the rest have another cause too)";
  if (const std::size_t after = gain.segments_after.value_or(report.cost.segments); after < report.cost.segments) {
    parts.push_back(
        fmt::format("as few as {} in place of {} or more", counted(after, "segment"), report.cost.segments));
  }
  if (gain.crossing_bytes_saved > 0) parts.push_back(describe_bytes(gain.crossing_bytes_saved) + " less crossing");
  if (gain.crossing_bytes_saved < 0) {
    parts.push_back(
        fmt::format("but {} more crossing until the neighbours move too", describe_bytes(-gain.crossing_bytes_saved)));
  }
  return fmt::to_string(fmt::join(parts, ", "));
}

/// Whether the cause lies in each operator's own numbers, so that one of them shows it best.
inline bool shown_by_example(const Report& report, const Cause& cause) {
  switch (cause.kind) {
    case CauseKind::already_compiled: return false;
    case CauseKind::malformed:
    case CauseKind::aborts:
    case CauseKind::miscompiles:
    case CauseKind::no_backend:
    case CauseKind::index_arithmetic:
    case CauseKind::missing_operator:
    case CauseKind::not_modelled:
    case CauseKind::limits:
    case CauseKind::undecided: return true;
    default: return report.cost.npu_operators + report.cost.cpu_operators == 1;
  }
}

/// The operators besides the example.
inline void add_others(const Report& report, std::span<const NodeRef> operators, NodeRef example, Entry& entry) {
  std::vector<NodeRef> others{operators.begin(), operators.end()};
  std::erase(others, example);
  if (others.empty()) return;
  const auto place = [&others](std::size_t i) { return describe(others[i]); };
  const bool alike = tally(report, operators).size() == 1;
  entry.lines.push_back({"also", alike ? some_of(others.size(), 8, place) : describe_members(report, others)});
}

/// Names by which to find the operators in the model's source.
inline std::string describe_layers(const Report& report, std::span<const NodeRef> layers) {
  constexpr std::size_t most_layers = 3, most_letters = 72;
  return some_of(layers.size(), most_layers, [&](std::size_t i) {
    const Node& node = report.node(layers[i]);
    const std::string_view name = report.subgraphs[layers[i].subgraph].name_of(node);
    return fmt::format("{} ({} {})", shortened(name.substr(0, name.find(';', 1)), most_letters),
                       shortened(display_type(node.op)), describe(layers[i]));
  });
}

inline void add_example(const Report& report, const Cause& cause, Entry& entry) {
  entry.subject = operator_line(report, cause.example, false);
  add_origin(report, cause.example, entry.lines);
  for (const Violation& violation : report.verdict(cause.example).violations) {
    const bool its_own = std::ranges::find(cause.rules, violation.rule().id) != cause.rules.end();
    const bool its_target = is_hazard(cause.kind) || (violation.target > 0) == (cause.kind == CauseKind::no_backend);
    if (its_own && its_target) entry.lines.push_back(violation_line(report, cause.example, violation));
  }
  if (cause.kind == CauseKind::undecided) add_needs(report.verdict(cause.example), entry.lines);
  add_others(report, cause.operators, cause.example, entry);
}

inline Entry cause_entry(const Report& report, const Finding& finding) {
  const Cause& cause = finding.cause;
  Entry entry{.title = finding.title, .tone = tone_of(cause.kind), .operators = cause.operators};
  if (shown_by_example(report, cause)) {
    add_example(report, cause, entry);
  } else if (cause.kind != CauseKind::already_compiled && cause.operators.size() != report.cost.cpu_operators) {
    // Otherwise the summary has just given them.
    entry.lines.push_back({"operators", describe_members(report, cause.operators)});
  }
  if (!finding.layers.empty()) entry.lines.push_back({"layers", describe_layers(report, finding.layers)});
  const bool waits_its_turn = cause.kind == CauseKind::limits || cause.kind == CauseKind::missing_operator;
  const bool has_cpu = is_npu(report.target()) && !report.target().graph.all_or_nothing;
  if (has_cpu && (cause.gain.operators > 0 || waits_its_turn)) {
    entry.lines.push_back({"gain", describe_gain(report, cause)});
  }
  entry.lines.push_back({"fix", finding.fix, Tone::good});

  std::vector<std::string> others;
  others.reserve(finding.alternatives.size());
  for (const Alternative& alternative : finding.alternatives) others.push_back(describe(report, cause, alternative));
  if (!others.empty()) entry.lines.push_back({"or", fmt::format("{}.", fmt::join(others, "; ")), Tone::good});
  return entry;
}

inline Entry model_entry(const Report& report, const ModelViolation& violation) {
  const RuleInfo& rule = violation.rule();
  const std::string_view who = compiler(report.target()), owner = describe_owner(violation);
  Entry entry{.tone = Tone::bad};
  if (rule.kind == Kind::miscompiles) {
    entry.title = fmt::format("{} emits a wrong program because of {}", who, owner);
  } else {
    entry.title = report.as_compiled ? "The driver will refuse the model" : fmt::format("{} aborts on {}", who, owner);
  }
  const std::string text =
      fmt::format("{}; {} ({})", describe_reason(report, violation), as_clause(doc(rule)), name(rule.kind));
  const std::string fix =
      violation.tensor == no_tensor ? remedy(rule) : "Take the tensor out of the file, as opgate fix does.";
  entry.lines = {{std::string{rule.id}, text, Tone::bad}, {"fix", fix, Tone::good}};
  return entry;
}

inline Entry warning_entry(const Report& report, const Warning& warning) {
  Entry entry{warning.title,
              Tone::warning,
              operator_line(report, warning.example, false),
              {{"why", warning.reason}},
              warning.operators};
  add_others(report, warning.operators, warning.example, entry);
  entry.lines.push_back({"fix", warning.fix, Tone::good});
  return entry;
}

/// One entry for each type of operator and the first rule that it breaks.
inline void add_firmware_entries(const Report& report, std::vector<Entry>& entries) {
  std::map<std::pair<std::string_view, std::string_view>, std::vector<NodeRef>> groups;
  for (const NodeRef at : failing_in_firmware(report)) {
    groups[{display_type(report.node(at).op), firmware_faults_at(report, at).front().reason.rule().id}].push_back(at);
  }
  for (const auto& [kind, operators] : groups) {
    const std::span<const FirmwareFault> faults = firmware_faults_at(report, operators[0]);
    Entry entry{fmt::format("TensorFlow Lite Micro {} {}", only_miscomputes(faults) ? "miscomputes" : "refuses",
                            describe_subject(report, operators)),
                Tone::bad,
                operator_line(report, operators[0], false),
                {},
                operators};

    for (const FirmwareFault& fault : faults) entry.lines.push_back(firmware_line(report, fault));
    add_others(report, operators, operators[0], entry);
    entry.lines.push_back({"fix", faults.front().fix, Tone::good});
    entries.push_back(std::move(entry));
  }
}

/// The numbered part of a report: the model's own violations, the causes, what the firmware refuses, and the warnings.
inline std::vector<Entry> entries_of(const Report& report) {
  std::vector<Entry> entries;
  entries.reserve(report.verdicts.violations.size() + report.findings.size() + report.warnings.size());
  for (const ModelViolation& violation : report.verdicts.violations) entries.push_back(model_entry(report, violation));
  for (const Finding& finding : report.findings) entries.push_back(cause_entry(report, finding));
  add_firmware_entries(report, entries);
  for (const Warning& warning : report.warnings) entries.push_back(warning_entry(report, warning));
  return entries;
}

}  // namespace opgate::detail::reporting
