#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/targets/hardware.hpp>

#include "advice/phrases.hpp"
#include "render/fit.hpp"
#include "render/line.hpp"

/// The head of a report, as every format for people has it.
namespace opgate::detail::reporting {

inline Tone tone_of(CauseKind kind) {
  return kind == CauseKind::malformed || kind == CauseKind::no_backend || is_hazard(kind) ? Tone::bad : Tone::warning;
}

/// "ethos-u55-128 (Vela 5.1)", or each of the backends.
inline std::string describe_target_list(const Report& report) {
  std::string text;
  for (const Target& target : report.verdicts.targets) {
    text += fmt::format("{}{}", text.empty() ? "" : ", then ", target.name);
    if (!target.release.empty()) text += fmt::format(" ({})", target.release);
  }
  return text;
}

/// "net.tflite on ethos-u55-128 (Vela 5.1)"
inline std::string describe_case(const Report& report) {
  return fmt::format("{} on {}", report.model.empty() ? "The model" : report.model, describe_target_list(report));
}

inline bool is_at_fault(const Report& report) { return report.outlook != Outlook::no_known_fault; }

inline bool will_fail(const Report& report) { return is_at_fault(report) || !report.firmware.empty(); }

inline bool only_miscomputes(std::span<const FirmwareFault> faults) {
  return std::ranges::all_of(faults, [](const FirmwareFault& fault) { return is_hazard(fault.reason.rule().kind); });
}

inline std::vector<NodeRef> failing_in_firmware(const Report& report) {
  std::vector<NodeRef> nodes;
  for (const FirmwareFault& fault : report.firmware) {
    if (nodes.empty() || nodes.back() != fault.at) nodes.push_back(fault.at);
  }
  return nodes;
}

inline std::span<const FirmwareFault> firmware_faults_at(const Report& report, NodeRef at) {
  const auto [first, last] = std::ranges::equal_range(report.firmware, at, {}, &FirmwareFault::at);
  return {first, last};
}

/// The first of the report's targets that has such a hazard on one of these operators, or on the model itself.
inline const Target& endangered(const Report& report, Kind kind, std::span<const NodeRef> nodes) {
  if (nodes.empty()) return report.target();
  const auto& violations = report.verdict(nodes[0]).violations;
  const auto first = std::ranges::find(violations, kind, [](const Violation& v) { return v.rule().kind; });
  return report.verdicts.targets[first->target];
}

/// "will not compile". Empty if no fault is known.
inline std::string_view describe_outlook(const Report& report) {
  switch (report.outlook) {
    case Outlook::malformed: return "is malformed";
    case Outlook::miscompiles: return "will compute wrongly";
    case Outlook::aborts: {
      const Target& target = endangered(report, Kind::aborts, operators_with(report, Kind::aborts));
      return is_npu(target) && !report.as_compiled ? "will not compile" : "will not run";
    }
    default:
      if (report.firmware.empty()) return "";
      return only_miscomputes(report.firmware) ? "will compute wrongly under TFLite Micro"
                                               : "will not run under TFLite Micro";
  }
}

/// The first line of a report, which says at once if the model will fail.
inline std::string heading(const Report& report) {
  return will_fail(report) ? fmt::format("{} {}", describe_case(report), describe_outlook(report))
                           : describe_case(report);
}

inline std::vector<Line> unreadable_lines(const RenderOptions& options) {
  std::vector<Line> lines;
  lines.reserve(options.unreadable.size());
  for (const auto& [model, error] : options.unreadable) {
    lines.push_back({"not checked", fmt::format("{}: {}", model, error), Tone::bad});
  }
  return lines;
}

/// "ethos-u85 runs it as it is"
inline std::string describe(const Report& report, const Cause& cause, const Alternative& alternative) {
  const Target& other = alternative.target;
  std::string who{other.name == report.target().name ? other.release : other.name};
  if (other.name != report.target().name && other.release != report.target().release) {
    who += fmt::format(" with {}", other.release);
  }
  const char* verb = other.name == report.target().name ? "takes" : "runs";
  if (cause.operators.size() == 1) return fmt::format("{} {} it as it is", who, verb);
  if (alternative.operators == cause.operators.size()) return fmt::format("{} {} them all as they are", who, verb);
  return fmt::format("{} {} {} of these {} operators", who, verb, alternative.operators, cause.operators.size());
}

/// The leading cause that keeps operators off the target, or null.
inline const Finding* main_obstacle(const Report& report) {
  const auto found = std::ranges::find_if(report.findings, [](const Finding& f) {
    return !is_hazard(f.cause.kind) && f.cause.kind != CauseKind::no_backend;
  });
  return found == report.findings.end() ? nullptr : &*found;
}

/// Once the CPU has work too, the compiler chooses the order, and may cut the network more often than it must.
inline std::string_view segment_bound(const Report& report) {
  return report.cost.cpu_operators > 0 && !report.as_compiled ? "at least " : "";
}

inline std::string describe_obstacle(const Report& report, const Finding& finding) {
  const Cause& cause = finding.cause;
  std::string text = finding.title;
  const std::size_t after = cause.gain.segments_after.value_or(report.cost.segments);
  if (after < report.cost.segments && is_npu(report.target()) && !report.target().graph.all_or_nothing) {
    text +=
        fmt::format(". That cuts the network into at least {} segments where {} could do", report.cost.segments, after);
  }
  if (!finding.alternatives.empty() && finding.alternatives.back().operators == cause.operators.size()) {
    text += "; " + describe(report, cause, finding.alternatives.back());
  }
  return text + ".";
}

inline std::string describe_operator_share(const Cost& cost) {
  const auto npu = static_cast<std::int64_t>(cost.npu_operators), cpu = static_cast<std::int64_t>(cost.cpu_operators);
  return fmt::format("{} of {} ({})", npu, counted(cost.npu_operators + cost.cpu_operators, "operator"),
                     percent(npu, cpu));
}

inline Line share_line(const Report& report) {
  const Cost& cost = report.cost;
  const bool npu = is_npu(report.target());
  Line line{npu && !report.lists_backends ? "on the NPU" : fmt::format("on {}", report.target().name),
            describe_operator_share(cost), cost.cpu_operators == 0 ? Tone::good : Tone::warning};
  if (is_at_fault(report)) line.tone = Tone::plain;
  if (report.as_compiled) {
    line.text = fmt::format("{} that {} has compiled, with {} left on the CPU", counted(cost.npu_operators, "segment"),
                            compiler_of(report), counted(cost.cpu_operators, "operator"));
    return line;
  }
  if (const std::int64_t macs = saturating_add(cost.npu_macs, cost.cpu_macs); macs > 0) {
    line.text += fmt::format(" and {} of the {} multiply-accumulates", percent(cost.npu_macs, cost.cpu_macs),
                             describe_count(macs));
  }
  if (npu && cost.segments > 0)
    line.text += fmt::format(", in {}{}", segment_bound(report), counted(cost.segments, "segment"));
  if (report.outlook == Outlook::aborts) line.text.insert(0, npu ? "once it compiles, " : "once it runs, ");
  return line;
}

inline void add_backend_lines(const Report& report, std::vector<Line>& lines) {
  if (report.as_compiled) {
    if (report.cost.cpu_operators > 0) lines.push_back({"on the CPU", describe_members(report, fallbacks(report))});
    return;
  }
  const auto add = [&](std::string label, std::optional<std::size_t> backend, Tone tone) {
    const auto nodes =
        operators_where(report, [&](const Verdict& v) { return !v.unused && !v.undecided() && v.backend == backend; });
    if (nodes.empty() && !backend) return;
    lines.push_back({std::move(label), nodes.empty() ? "nothing" : describe_members(report, nodes), tone});
  };
  for (std::size_t i = 1; i < report.verdicts.targets.size(); ++i) {
    add(fmt::format("on {}", report.verdicts.targets[i].name), i, Tone::plain);
  }
  if (report.lists_backends) return add("on no backend", std::nullopt, Tone::bad);
  add(is_npu(report.target()) ? "on the CPU" : "not supported", std::nullopt, Tone::plain);
}

inline std::vector<Line> hazard_lines(const Report& report) {
  std::vector<Line> lines;
  if (!is_at_fault(report)) return lines;
  for (const Kind kind : {Kind::aborts, Kind::miscompiles}) {
    std::vector<std::string> culprits;
    for (const ModelViolation& violation : report.verdicts.violations) {
      const std::string_view owner = describe_owner(violation);
      if (violation.rule().kind == kind && std::ranges::count(culprits, owner) == 0) culprits.emplace_back(owner);
    }
    const std::vector<NodeRef> nodes = operators_with(report, kind);
    if (!nodes.empty()) culprits.push_back(describe_members(report, nodes));
    if (culprits.empty()) continue;
    const Target& target = endangered(report, kind, nodes);
    const char* stops = is_npu(target) ? "will not compile the model, because of" : "will stop on";
    const char* errs = is_npu(target) ? "will emit a wrong program for" : "will compute wrong results in";
    std::string event = fmt::format("{} {}", compiler(target), kind == Kind::aborts ? stops : errs);
    if (report.as_compiled && kind == Kind::aborts) event = "The model will not run, because of";
    if (report.compiled && kind == Kind::aborts && !report.verdicts.violations.empty()) {
      lines.push_back({"hazard", "The model will not run, because it is compiled for another NPU.", Tone::bad});
      continue;
    }
    lines.push_back({"hazard", fmt::format("{} {}.", event, join_words(culprits, "and")), Tone::bad});
  }
  return lines;
}

inline void add_obstacle_line(const Report& report, bool after_hazard, std::vector<Line>& lines) {
  if (const Finding* obstacle = main_obstacle(report)) {
    const bool second = after_hazard && obstacle != &report.findings.front();
    lines.push_back({second ? "next obstacle" : "main obstacle", describe_obstacle(report, *obstacle),
                     tone_of(obstacle->cause.kind)});
  } else if (!after_hazard && report.warnings.empty()) {
    lines.push_back({"main obstacle",
                     fmt::format("None that opgate knows of: every operator runs on {}.", device(report.target())),
                     Tone::good});
  }
  for (const Warning& warning : report.warnings) lines.push_back({"warning", warning.title + ".", Tone::warning});
}

/// Accepting an operator on the CPU is no way out if the firmware cannot run it.
inline Line firmware_line(const Report& report) {
  return {"firmware",
          fmt::format("TensorFlow Lite Micro will {}, because of {}.",
                      only_miscomputes(report.firmware) ? "compute wrong results" : "not run the model",
                      describe_members(report, failing_in_firmware(report))),
          Tone::bad};
}

/// "no hazard, and 2 operators on the CPU"
inline std::string describe_left(const Report& report, const FixForecast::Left& left) {
  const auto some = [](std::size_t count, const char* noun) {
    return count == 0 ? fmt::format("no {}", noun) : counted(count, noun);
  };
  const std::string operators =
      some(left.cpu_operators, "operator") + (is_npu(report.target()) ? " on the CPU" : " unsupported");
  return report.fix.now.hazards > 0 ? fmt::format("{} and {}", some(left.hazards, "hazard"), operators) : operators;
}

inline void add_fix_line(const Report& report, std::vector<Line>& lines) {
  const FixForecast& fix = report.fix;
  std::vector<std::string> ways;
  if (fix.fixed != fix.now) ways.push_back("should leave " + describe_left(report, fix.fixed));
  if (fix.with_changed_ports != fix.fixed) {
    ways.push_back(fmt::format("with --change-ports, {}{}", ways.empty() ? "should leave " : "",
                               describe_left(report, fix.with_changed_ports)));
  }
  if (!ways.empty()) lines.push_back({"opgate fix", fmt::to_string(fmt::join(ways, "; ")), Tone::good});
}

inline Line compiled_line(const std::optional<CompiledFor>& compiled) {
  if (!compiled) return {"compiled", "for an NPU that cannot be told; opgate inspect says why", Tone::warning};
  return {"compiled", fmt::format("for {} by {}; it needs an arena of {}{}", compiled->hardware->name,
                                  compiled->by_opgate         ? "opgate"
                                  : compiled->release.empty() ? "a release that it does not state"
                                                              : "Vela " + compiled->release,
                                  describe_bytes(compiled->arena_bytes),
                                  compiled->staging_bytes ? fmt::format(" and {} of dedicated SRAM",
                                                                        describe_bytes(*compiled->staging_bytes))
                                                          : "")};
}

inline void add_memory_lines(const Report& report, std::vector<Line>& lines) {
  const auto& largest = report.cost.largest_tensor;
  if (!largest || !is_npu(report.target()) || report.as_compiled) return;
  if (report.cost.crossing_bytes > 0) {
    lines.push_back({"crossing", describe_bytes(report.cost.crossing_bytes) + " passes between the CPU and the NPU"});
  }
  if (report.fit && report.fit->footprint) return;
  lines.push_back({"memory", fmt::format("at least {}, for one {} alone; the compiled model may need many times that",
                                         describe_bytes(largest->bytes),
                                         describe(report.subgraphs[largest->subgraph].tensor(largest->id).view))});
}

/// For a target with no CPU beside it, which runs the whole model or none of it.
inline std::vector<Line> all_or_nothing_summary(const Report& report) {
  const Cost& cost = report.cost;
  const std::vector<NodeRef>& refused = report.breaches.refused;
  const bool npu = is_npu(report.target());
  std::vector<Line> lines;
  if (!refused.empty()) {
    lines.push_back({"refused",
                     describe_members(report, refused) +
                         (npu ? ". TOSA has no CPU fall-back, so that stops the whole compile." : ""),
                     Tone::bad});
  }
  const auto stops_anyway = [&report](NodeRef at) { return placement_at(report, at) == Placement::npu; };
  const std::size_t fitting =
      cost.npu_operators - std::min<std::size_t>(std::ranges::count_if(refused, stops_anyway), cost.npu_operators);
  Line share{npu ? "fit the NPU" : "conform",
             fmt::format("{} of {}", fitting, counted(cost.npu_operators + cost.cpu_operators, "layer")),
             is_at_fault(report) ? Tone::plain : Tone::good};
  if (const std::int64_t macs = saturating_add(cost.npu_macs, cost.cpu_macs);
      macs > 0 && fitting == cost.npu_operators) {
    share.text += fmt::format(" and {} of the {} multiply-accumulates", percent(cost.npu_macs, cost.cpu_macs),
                              describe_count(macs));
  }
  lines.push_back(std::move(share));
  if (!report.findings.empty()) {
    lines.push_back({"main obstacle", describe_obstacle(report, report.findings.front()), Tone::bad});
  } else {
    lines.push_back({"main obstacle",
                     npu ? "None that opgate knows of: every layer runs on the NPU." : "None that opgate knows of.",
                     Tone::good});
  }
  if (npu && !refused.empty() && report.framework == Framework::pytorch) {
    lines.push_back({"way out", "opgate.executorch.partitioner() exports the model with just those layers on the CPU.",
                     Tone::good});
  }
  if (const auto unused = operators_where(report, [](const Verdict& v) { return v.unused; }); !unused.empty()) {
    lines.push_back({"unused", describe_members(report, unused) + ": dropped by the compiler, and not counted above"});
  }
  return lines;
}

inline std::vector<Line> summary(const Report& report) {
  if (report.target().graph.all_or_nothing && !report.lists_backends) return all_or_nothing_summary(report);
  std::vector<Line> lines = hazard_lines(report);
  const bool has_hazard = !lines.empty();
  if (!report.firmware.empty()) lines.push_back(firmware_line(report));
  if (report.as_compiled) lines.push_back(compiled_line(report.compiled));
  lines.push_back(share_line(report));
  add_obstacle_line(report, has_hazard, lines);
  add_backend_lines(report, lines);
  add_fix_line(report, lines);
  if (const Finding* undecided = finding_of(report, CauseKind::undecided)) {
    lines.push_back({"undecided", describe_members(report, undecided->cause.operators)});
  } else {
    add_memory_lines(report, lines);
  }
  if (report.fit) std::ranges::move(fit_lines(*report.fit, report.as_compiled), std::back_inserter(lines));
  if (report.as_compiled) return lines;
  if (const auto unused = operators_where(report, [](const Verdict& v) { return v.unused; }); !unused.empty()) {
    lines.push_back({"unused", describe_members(report, unused) + ": dropped by the compiler, and not counted above"});
  }
  if (const Target& target = report.target(); is_npu(target) && !target.release.empty() && !knows_hazards(target)) {
    lines.push_back({"not modelled", fmt::format("where {} aborts or emits a wrong program", target.release)});
  }
  return lines;
}

}  // namespace opgate::detail::reporting
