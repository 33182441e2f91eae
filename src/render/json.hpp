#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/targets/hardware.hpp>

#include "advice/gates.hpp"
#include "advice/origin.hpp"
#include "advice/phrases.hpp"
#include "render/footprint.hpp"
#include "render/json_writer.hpp"

namespace opgate::detail::reporting {

/// One report in the form of docs/report-json.md.
class JsonReport {
 public:
  JsonReport(JsonWriter& json, const Report& report) : json_(json), report_(report) {}

  void write() {
    json_.break_line();
    json_.object([&] {
      json_.key("model").value(report_.model);
      write_target(report_.target());
      json_.key("outlook").value(name(report_.outlook));
      json_.key("framework").value(name(report_.framework));
      if (report_.lists_backends) {
        json_.key("backends").array_of(report_.verdicts.targets, [&](const Target& target) {
          json_.object([&] { write_target(target); });
        });
      }
      section("failures").array_of(failed_gates(report_), [&](const FailedGate& gate) {
        row([&] { write_failure(gate); });
      });
      section("violations").array_of(report_.verdicts.violations, [&](const ModelViolation& violation) {
        row([&] { write_violation(violation); });
      });
      section("firmware").array_of(report_.firmware, [&](const FirmwareFault& fault) {
        row([&] {
          write_place(fault.at);
          write_broken(fault.reason.rule(), describe_reason(report_, fault.at, fault.reason));
        });
      });
      section("summary").object([&] { write_summary(); });
      section("cost").object([&] { write_cost(report_.cost); });
      section("compiled");
      report_.compiled ? json_.object([&] { write_compiled(*report_.compiled); }) : json_.value(nullptr);
      section("fix").object([&] {
        write_left(report_.fix.fixed);
        json_.key("with_change_ports").object([&] { write_left(report_.fix.with_changed_ports); });
      });
      section("fit");
      report_.fit ? json_.object([&] { write_fit(*report_.fit); }) : json_.value(nullptr);
      section("causes").array_of(report_.findings, [&](const Finding& finding) { row([&] { write_cause(finding); }); });
      section("warnings").array_of(report_.warnings, [&](const Warning& warning) {
        row([&] { write_warning(warning); });
      });
      section("segments").array([&] { write_segments(); });
      section("operators").array([&] {
        for_each_operator(report_, [&](NodeRef at) { row([&] { write_operator(at); }); });
      });
    });
  }

 private:
  JsonWriter& section(std::string_view name) {
    json_.break_line();
    return json_.key(name);
  }

  template <class Members>
  void row(Members members) {
    json_.break_line();
    json_.object(members);
  }

  void write_left(const FixForecast::Left& left) {
    json_.key("cpu_operators").value(left.cpu_operators);
    json_.key("hazards").value(left.hazards);
  }

  void write_target(const Target& target) {
    json_.key("target").value(target.name);
    json_.key("release").value(target.release.empty() ? std::nullopt : std::optional{target.release});
  }

  void write_place(NodeRef at) {
    json_.key("subgraph").value(at.subgraph);
    json_.key("index").value(at.index);
  }

  void write_places(std::string_view key, std::span<const NodeRef> nodes) {
    json_.key(key).array_of(nodes, [&](NodeRef at) { json_.object([&] { write_place(at); }); });
  }

  void write_failure(const FailedGate& failed) {
    json_.key("gate").value(failed.gate);
    json_.key("message").value(failed.message);
    write_places("operators", failed.operators);
  }

  void write_summary() {
    const auto count = [this](auto test) { return operators_where(report_, test).size(); };
    json_.key("operators").value(count([](const Verdict& /*any*/) { return true; }));
    json_.key("supported").value(count([](const Verdict& verdict) { return verdict.supported(); }));
    json_.key("segments").value(report_.cost.segments);
    json_.key("unused").value(count([](const Verdict& verdict) { return verdict.unused; }));
    json_.key("undecided").value(count([](const Verdict& verdict) { return verdict.undecided(); }));
    for (const Kind kind : {Kind::malformed, Kind::aborts, Kind::miscompiles}) {
      json_.key(name(kind)).value(operators_with(report_, kind).size());
    }
  }

  void write_fit(const Fit& fit) {
    json_.key("sram_limit").value(fit.sram_limit);
    json_.key("flash_limit").value(fit.flash_limit);
    json_.key("fits").value(fit.footprint ? std::optional{fit.fits_sram() && fit.fits_flash()} : std::nullopt);
    json_.key("obstacle").value(fit.footprint ? std::nullopt : std::optional{fit.obstacle});
    json_.key("footprint");
    fit.footprint ? json_.object([&] { write_footprint(json_, *fit.footprint); }) : json_.value(nullptr);
  }

  void write_compiled(const CompiledFor& compiled) {
    json_.key("target").value(compiled.hardware->name);
    json_.key("release").value(compiled.release.empty() ? std::nullopt : std::optional{"Vela " + compiled.release});
    json_.key("arena_bytes").value(compiled.arena_bytes);
    json_.key("staging_bytes").value(compiled.staging_bytes);
  }

  void write_cost(const Cost& cost) {
    json_.key("npu_operators").value(cost.npu_operators);
    json_.key("cpu_operators").value(cost.cpu_operators);
    json_.key("npu_macs").value(cost.npu_macs);
    json_.key("cpu_macs").value(cost.cpu_macs);
    json_.key("crossing_bytes").value(cost.crossing_bytes);
    json_.key("at_least").object([&] {
      json_.key("segments").value(cost.segments);
      json_.key("memory_bytes").value(cost.largest_tensor ? cost.largest_tensor->bytes : 0);
    });
    json_.key("largest_tensor");
    if (!cost.largest_tensor) return json_.value(nullptr);
    const LargestTensor& largest = *cost.largest_tensor;
    json_.object([&] {
      write_place({largest.subgraph, static_cast<std::size_t>(largest.id)});
      json_.key("name").value(report_.subgraphs[largest.subgraph].tensor(largest.id).name);
      json_.key("bytes").value(largest.bytes);
    });
  }

  void write_cause(const Finding& finding) {
    const Cause& cause = finding.cause;
    json_.key("kind").value(name(cause.kind));
    json_.key("title").value(finding.title);
    json_.key("fix").value(finding.fix);
    json_.key("rules").array_of(cause.rules);
    json_.key("gain").object([&] {
      json_.key("operators").value(cause.gain.operators);
      json_.key("macs").value(cause.gain.macs);
      json_.key("crossing_bytes_saved").value(cause.gain.crossing_bytes_saved);
      json_.key("segments_after").value(cause.gain.segments_after);
    });
    json_.key("alternatives").array_of(finding.alternatives, [&](const Alternative& alternative) {
      json_.object([&] {
        write_target(alternative.target);
        json_.key("supported").value(alternative.operators);
      });
    });
    json_.key("example").object([&] { write_place(cause.example); });
    write_places("operators", cause.operators);
    json_.key("layers").array_of(finding.layers, [&](NodeRef at) {
      json_.object([&] {
        write_place(at);
        json_.key("name").value(report_.subgraphs[at.subgraph].name_of(report_.node(at)));
      });
    });
  }

  void write_warning(const Warning& warning) {
    json_.key("kind").value(name(warning.kind));
    json_.key("title").value(warning.title);
    json_.key("reason").value(warning.reason);
    json_.key("fix").value(warning.fix);
    json_.key("example").object([&] { write_place(warning.example); });
    write_places("operators", warning.operators);
  }

  void write_segments() {
    for (std::size_t s = 0; s < report_.partitions.size(); ++s) {
      for (const Segment& segment : report_.partitions[s].segments) {
        row([&] {
          json_.key("subgraph").value(s);
          json_.key("operators").array_of(segment.nodes);
          json_.key("inputs").array_of(segment.inputs);
          json_.key("outputs").array_of(segment.outputs);
        });
      }
    }
  }

  void write_broken(const RuleInfo& rule, const std::string& reason) {
    const auto [words, is_new] = wording_.try_emplace(&rule);
    if (is_new) words->second = {doc(rule), remedy(rule)};
    json_.key("rule").value(rule.id);
    json_.key("kind").value(name(rule.kind));
    json_.key("constraint").value(words->second.first);
    json_.key("reason").value(reason);
    json_.key("remedy").value(words->second.second);
  }

  void write_violation(NodeRef at, const Violation& violation) {
    write_broken(violation.rule(), describe_reason(report_, at, violation.reason));
    if (report_.lists_backends) json_.key("target").value(report_.verdicts.targets[violation.target].name);
  }

  void write_violation(const ModelViolation& violation) {
    write_broken(violation.rule(), describe_reason(report_, violation));
    json_.key("subgraph").value(violation.subgraph);
    json_.key("tensor").value(violation.tensor == no_tensor ? std::nullopt : std::optional{violation.tensor});
  }

  void write_origin(const std::optional<Origin>& origin) {
    json_.key("origin");
    if (!origin) return json_.value(nullptr);
    json_.object([&] {
      json_.key("layer").value(origin->layer);
      json_.key("type").value(origin->type);
      json_.key("source").value(origin->source);
      json_.key("code").value(origin->code);
      json_.key("node").value(origin->node);
    });
  }

  void write_operator(NodeRef at) {
    const Node& node = report_.node(at);
    const Verdict& verdict = report_.verdict(at);
    write_place(at);
    json_.key("type").value(display_type(node.op));
    json_.key("name").value(report_.subgraphs[at.subgraph].name_of(node));
    write_origin(origin_in(node.location));
    json_.key("placement").value(name(placement_at(report_, at)));
    json_.key("supported").value(verdict.supported());
    json_.key("unused").value(verdict.unused);
    json_.key("answer").value(name(verdict.supported()   ? Answer::yes
                                   : verdict.undecided() ? Answer::undecided
                                                         : Answer::no));
    json_.key("needs").array_of(verdict.needs, [&](const Need& need) {
      json_.object([&] {
        json_.key("operand").value(to_string(need.operand));
        json_.key("fact").value(name(need.fact));
      });
    });
    json_.key("merged_into").value(verdict.merged_into);
    if (report_.lists_backends) {
      json_.key("backend").value(verdict.backend ? std::optional{report_.verdicts.targets[*verdict.backend].name}
                                                 : std::nullopt);
    }
    json_.key("macs").value(report_.macs[at.subgraph][at.index]);
    const auto rewrite = report_.rewrites.find(at);
    json_.key("rewrite").value(rewrite == report_.rewrites.end() ? std::nullopt : std::optional{rewrite->second});
    json_.key("violations").array_of(verdict.violations, [&](const Violation& violation) {
      json_.object([&] { write_violation(at, violation); });
    });
  }

  JsonWriter& json_;
  const Report& report_;
  std::map<const RuleInfo*, std::pair<std::string, std::string>> wording_;
};

inline std::string json_text(std::span<const Report> reports, const RenderOptions& options) {
  JsonWriter json;
  json.object([&] {
    json.key("format").value(1);
    json.key("unreadable").array_of(options.unreadable, [&json](const UnreadableModel& file) {
      json.object([&] {
        json.key("model").value(file.model);
        json.key("error").value(file.error);
      });
    });
    json.key("reports").array_of(reports, [&json](const Report& report) { JsonReport{json, report}.write(); });
  });
  return std::move(json).finish() + '\n';
}

}  // namespace opgate::detail::reporting
