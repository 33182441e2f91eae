#pragma once

#include <algorithm>
#include <cstddef>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/graph/error.hpp>
#include <opgate/report/detail/escape.hpp>
#include <opgate/rules/micro/kernels.hpp>

#include "render/comparison.hpp"

namespace opgate::detail::reporting {

struct Kernels {
  bool npu = false;
  std::set<std::string_view> methods{};
  std::set<std::string> refusals{};
};

inline std::string describe_refusal(const Report& report, const FirmwareFault& fault) {
  const OpView& op = report.node(fault.at).op;
  if (micro::kernel_for(op).empty()) {
    return fmt::format("TensorFlow Lite Micro has no kernel for {}, so the model will not load", display_type(op));
  }
  return fmt::format("TensorFlow Lite Micro will {} {}, since {}",
                     is_hazard(fault.reason.rule().kind) ? "miscompute" : "refuse", display_type(op),
                     as_clause(doc(fault.reason.rule())));
}

inline void add_kernels(const Report& report, Kernels& kernels) {
  for (const FirmwareFault& fault : report.firmware) kernels.refusals.insert(describe_refusal(report, fault));
  const bool on_npu = is_npu(report.target());
  for_each_operator(report, [&](NodeRef at) {
    const Placement placement = placement_at(report, at);
    const OpView& op = report.node(at).op;
    const std::string_view kernel = placement == Placement::cpu || !on_npu ? micro::kernel_for(op) : "";
    if (placement == Placement::npu && on_npu) kernels.npu = true;
    if (!kernel.empty()) kernels.methods.insert(kernel);
    if (on_npu) return;
    for (const Violation& violation : report.verdict(at).violations) {
      kernels.refusals.insert(describe_refusal(report, {at, violation.reason}));
    }
  });
}

/// A line never ends with a name, since a backslash there would take the next line into the comment.
inline std::string comment(std::string_view sentence) { return fmt::format("// {}.\n", escape_terminal(sentence)); }

inline std::string resolver(std::span<const Report> reports, const RenderOptions& options) {
  if (reports.empty()) return {};
  if (std::ranges::any_of(reports, [](const Report& report) { return report.target().graph.all_or_nothing; })) {
    throw Error(ErrorCode::invalid, "a resolver is for TensorFlow Lite Micro, which does not run TOSA");
  }
  if (!one_target(reports) || (!is_npu(reports[0].target()) && reports[0].target().name != "tflite-micro")) {
    throw Error(ErrorCode::invalid, "a resolver is for one target, which is an Ethos-U or tflite-micro");
  }
  Kernels kernels;
  std::string code;
  for (const UnreadableModel& file : options.unreadable) {
    code += comment(fmt::format("Not for {}, which could not be read", file.model));
  }
  for (const Report& report : reports) {
    add_kernels(report, kernels);
    code += comment("For " + describe_case(report));
    if (is_at_fault(report))
      code += comment(fmt::format("It {}: see the report of opgate check", describe_outlook(report)));
  }
  const std::size_t count = kernels.methods.size() + (kernels.npu ? 1 : 0);
  code += fmt::format("static tflite::MicroMutableOpResolver<{}> resolver;\n", std::max<std::size_t>(count, 1));
  if (kernels.npu) code += "resolver.AddEthosU();\n";
  for (const std::string_view method : kernels.methods) code += fmt::format("resolver.Add{}();\n", method);
  for (const std::string& refusal : kernels.refusals) code += comment(refusal);
  return code;
}

}  // namespace opgate::detail::reporting
