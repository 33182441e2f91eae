#include <memory>
#include <string>
#include <vector>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/core/decide.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/report/wording.hpp>

#include "advice/compiled.hpp"
#include "boundary.hpp"
#include "graph_reader.hpp"

namespace opgate::c {

static_assert(static_cast<int>(Answer::no) == OPGATE_NO && static_cast<int>(Answer::yes) == OPGATE_YES &&
              static_cast<int>(Answer::undecided) == OPGATE_UNDECIDED);

/// What lies behind the opgate_verdict that a caller sees.
struct FullVerdict : opgate_verdict {
  std::vector<opgate_violation> violations{};
  std::vector<opgate_need> needs{};
};

}  // namespace opgate::c

struct opgate_report {
  std::vector<opgate::c::FullVerdict> verdicts;
  std::vector<opgate_violation> violations;
  opgate::c::Strings strings;

  opgate_violation worded(const opgate::RuleInfo& rule, const std::string& reason) {
    return {strings.keep(rule.id), static_cast<opgate_kind>(rule.kind), strings.keep(doc(rule)), strings.keep(reason),
            strings.keep(remedy(rule))};
  }

  void add(const opgate_verdict& head, const opgate::Decision& decision) {
    opgate::c::FullVerdict verdict{head};
    verdict.answer = static_cast<opgate_answer>(decision.answer);
    for (const opgate::Reason& reason : decision.violations) {
      verdict.violations.push_back(worded(reason.rule(), to_string(reason)));
    }
    for (const opgate::Need& need : decision.needs) {
      verdict.needs.push_back({strings.keep(to_string(need.operand)), strings.keep(name(need.fact))});
    }
    verdicts.push_back(std::move(verdict));
  }
};

namespace opgate::c {
namespace {

Decision decision_of(const Verdict& verdict) {
  Decision decision{verdict.supported() ? Answer::yes : Answer::no, {}, verdict.needs};
  if (!verdict.needs.empty()) decision.answer = Answer::undecided;
  for (const Violation& violation : verdict.violations) decision.violations.push_back(violation.reason);
  return decision;
}

std::unique_ptr<opgate_report> report_on(const Graph& graph, const Target& target) {
  ModelVerdicts model = check_model(graph, target);
  advice::ask_driver(graph, model);
  auto report = std::make_unique<opgate_report>();
  for (std::size_t s = 0; s < model.subgraphs.size(); ++s) {
    const Subgraph& subgraph = graph.subgraphs()[s];
    for (std::size_t i = 0; i < subgraph.nodes.size(); ++i) {
      const Node& node = subgraph.nodes[i];
      const Verdict& verdict = model.subgraphs[s][i];
      report->add({s, i, report->strings.keep(display_type(node.op)), report->strings.keep(subgraph.name_of(node)),
                   OPGATE_NO, verdict.unused ? 1 : 0},
                  decision_of(verdict));
    }
  }
  for (const ModelViolation& violation : model.violations) {
    const auto tensor = [&violation](Operand /*the tensor*/) { return fmt::format("tensor {}", violation.tensor); };
    report->violations.push_back(report->worded(violation.rule(), to_string(violation.reason, tensor)));
  }
  return report;
}

}  // namespace
}  // namespace opgate::c

using opgate::c::element_at;
using opgate::c::FullVerdict;
using opgate::c::guarded;
using opgate::c::required;

opgate_status opgate_check_op(const opgate_target* target, const opgate_op* op, opgate_answer* answer,
                              opgate_report** report, opgate_error* error) {
  if (report != nullptr) *report = nullptr;
  return guarded(error, [&] {
    *required(answer, "answer") = OPGATE_NO;
    const opgate::Target& rules = required(target, "target")->target;
    opgate::c::Zeros zeros;
    const auto view = opgate::c::view_of(op, zeros);
    if (report == nullptr && !has_blanks(view)) {
      *answer = check(rules, view).valid ? OPGATE_YES : OPGATE_NO;
      return;
    }
    const opgate::Decision decision = decide(rules, view);
    if (report != nullptr) {
      auto made = std::make_unique<opgate_report>();
      made->add({0, 0, name(view.type).data(), "", OPGATE_NO, 0}, decision);
      *report = made.release();
    }
    *answer = static_cast<opgate_answer>(decision.answer);
  });
}

opgate_status opgate_check_model(const opgate_target* target, const void* bytes, size_t size, opgate_report** report,
                                 opgate_error* error) {
  return guarded(error, [&] {
    *required(report, "report") = nullptr;
    const opgate::Graph graph =
        opgate::load_model(opgate::c::array_of(static_cast<const std::byte*>(bytes), size, "bytes"));
    *report = opgate::c::report_on(graph, required(target, "target")->target).release();
  });
}

opgate_status opgate_check_graph(const opgate_target* target, const opgate_graph* graph, opgate_report** report,
                                 opgate_error* error) {
  return guarded(error, [&] {
    *required(report, "report") = nullptr;
    opgate::c::Zeros zeros;
    *report = opgate::c::report_on(opgate::c::graph_from(graph, zeros), required(target, "target")->target).release();
  });
}

const opgate_verdict* opgate_report_verdict(const opgate_report* report, size_t index) {
  return report == nullptr ? nullptr : element_at(report->verdicts, index);
}

const opgate_violation* opgate_verdict_violation(const opgate_verdict* verdict, size_t index) {
  return verdict == nullptr ? nullptr : element_at(static_cast<const FullVerdict*>(verdict)->violations, index);
}

const opgate_need* opgate_verdict_need(const opgate_verdict* verdict, size_t index) {
  return verdict == nullptr ? nullptr : element_at(static_cast<const FullVerdict*>(verdict)->needs, index);
}

const opgate_violation* opgate_report_violation(const opgate_report* report, size_t index) {
  return report == nullptr ? nullptr : element_at(report->violations, index);
}

void opgate_report_free(opgate_report* report) { delete report; }
