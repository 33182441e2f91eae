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

#include "advice/micro_kernels.hpp"
#include "render/comparison.hpp"

namespace opgate::detail::reporting {

struct Kernels {
  bool npu = false;
  std::set<std::string_view> methods{};
  std::set<std::string_view> missing{};  ///< Operator types.
};

inline void add_kernels(const Report& report, Kernels& kernels) {
  for_each_operator(report, [&](NodeRef at) {
    const Placement placement = placement_at(report, at);
    const std::string_view kernel = placement == Placement::cpu ? micro::kernel_for(report.node(at).op) : "";
    if (placement == Placement::npu) kernels.npu = true;
    if (!kernel.empty()) kernels.methods.insert(kernel);
  });
  kernels.missing.merge(types_without_kernel(report));
}

/// A line never ends with a name, since a backslash there would take the next line into the comment.
inline std::string comment(std::string_view sentence) { return fmt::format("// {}.\n", escape_terminal(sentence)); }

inline std::string resolver(std::span<const Report> reports, const RenderOptions& options) {
  if (reports.empty()) return {};
  if (!one_target(reports) || !is_npu(reports[0].target())) {
    throw Error(ErrorCode::invalid, "a resolver is for one Ethos-U target, as in --target ethos-u55-128");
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
  for (const std::string_view type : kernels.missing) {
    code += comment(fmt::format("TensorFlow Lite Micro has no kernel for {}, so the model will not load", type));
  }
  return code;
}

}  // namespace opgate::detail::reporting
