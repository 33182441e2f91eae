#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <opgate/analysis/alternatives.hpp>
#include <opgate/analysis/cause.hpp>

/// All that `opgate check` says about a model. The functions are compiled into opgate::prebuilt, so
/// this header needs neither fmt nor JSON.
namespace opgate {

/// A cause, in words, with the ways out of it.
struct Finding {
  Cause cause{};
  std::string title{};
  std::string fix{};
  std::vector<Alternative> alternatives{};
};

/// It views the graph that it was made from, which may be moved but must outlive it.
struct Report {
  std::string model{};
  std::span<const Subgraph> subgraphs{};
  ModelVerdicts verdicts{};
  bool lists_backends = false;
  bool as_compiled = false;  ///< The model is Vela's output and the target an NPU, so the placement is settled.
  std::vector<Partition> partitions{};  ///< One for each subgraph.
  Cost cost{};
  std::vector<std::vector<std::int64_t>> macs{};  ///< Each operator's multiply-accumulates, by subgraph.
  std::vector<Finding> findings{};                ///< The most pressing first.
  /// For each operator that has one, a rewrite that the first target was asked about and accepts.
  std::map<NodeRef, std::string> rewrites{};

  const Target& target() const { return verdicts.targets.front(); }
  const Node& node(NodeRef at) const { return subgraphs[at.subgraph].nodes[at.index]; }
  const Verdict& verdict(NodeRef at) const { return verdicts.subgraphs[at.subgraph][at.index]; }
};

struct ReportOptions {
  std::string model{};  ///< What to call the model, such as its path.
  CheckOptions check{};
};

Report make_report(const Graph& graph, const Target& target, const ReportOptions& options = {});

/// For a list of backends, of which the first that runs an operator gets it. An empty list throws Error.
Report make_report(const Graph& graph, std::span<const Target> backends, const ReportOptions& options = {});

struct UnreadableModel {
  std::string model{};
  std::string error{};
};

struct RenderOptions {
  bool verbose = false;  ///< In text and Markdown, every cause in full, and every operator.
  bool colour = false;   ///< In text, for a terminal.
  /// Every format names these, so that no reader takes the reports for all that was asked.
  std::vector<UnreadableModel> unreadable{};
};

// Several reports are set side by side.
std::string render_text(std::span<const Report> reports, const RenderOptions& options = {});
std::string render_markdown(std::span<const Report> reports, const RenderOptions& options = {});
std::string render_html(std::span<const Report> reports, const RenderOptions& options = {});
std::string render_json(std::span<const Report> reports, const RenderOptions& options = {});

/// One TensorFlow Lite Micro resolver for all the models. Throws Error unless they are for one NPU.
std::string render_resolver(std::span<const Report> reports, const RenderOptions& options = {});

}  // namespace opgate
