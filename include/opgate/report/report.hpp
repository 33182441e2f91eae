#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/analysis/alternatives.hpp>
#include <opgate/analysis/cause.hpp>
#include <opgate/analysis/policy.hpp>
#include <opgate/compiler/compiled_model.hpp>
#include <opgate/compiler/footprint.hpp>
#include <opgate/rewrite/forecast.hpp>

/// All that `opgate check` says about a model. The functions are compiled into opgate::prebuilt, so
/// this header needs neither fmt nor JSON.
namespace opgate {

/// A cause, in words, with the ways out of it.
struct Finding {
  Cause cause{};
  std::string title{};
  std::string fix{};
  std::vector<Alternative> alternatives{};
  /// If the cause lies in a few stretches of the network, the operators whose names say which layers those are.
  std::vector<NodeRef> layers{};
};

enum class WarningKind : std::uint8_t { wide_dilation, large_stride };

constexpr std::string_view name(WarningKind kind) {
  return kind == WarningKind::wide_dilation ? "wide-dilation" : "large-stride";
}

/// Operators that the target runs, but at a cost that the model does not suggest. It changes no verdict and no gate.
struct Warning {
  WarningKind kind = WarningKind::wide_dilation;
  std::vector<NodeRef> operators{};  ///< In the model's order; never empty.
  NodeRef example{};                 ///< The costliest, whose numbers the sentences use.
  std::string title{};
  std::string reason{};
  std::string fix{};
};

/// A rule of the target `tflite-micro` that is broken by an operator which an NPU leaves to the CPU.
struct FirmwareFault {
  NodeRef at{};
  Reason reason{};
  std::string fix{};
};

/// What a model seems to have been written in. It picks the wording of advice, and nothing else.
enum class Framework : std::uint8_t { unknown, tensorflow, keras, pytorch, nnapi };

constexpr std::string_view name(Framework framework) {
  switch (framework) {
    case Framework::tensorflow: return "tensorflow";
    case Framework::keras: return "keras";
    case Framework::pytorch: return "pytorch";
    case Framework::nnapi: return "nnapi";
    default: return "unknown";
  }
}

/// The gravest thing that is known of a model. Operators that fall back to the CPU are no fault.
enum class Outlook : std::uint8_t { no_known_fault, miscompiles, aborts, malformed };

constexpr std::string_view name(Outlook outlook) {
  switch (outlook) {
    case Outlook::miscompiles: return "miscompiles";
    case Outlook::aborts: return "aborts";
    case Outlook::malformed: return "malformed";
    default: return "no-known-fault";
  }
}

/// Whether a model fits a board's memories. The figures are those of compile(), unless the model is already compiled.
struct Fit {
  std::optional<std::int64_t> sram_limit{};
  std::optional<std::int64_t> flash_limit{};
  bool gates = false;                    ///< The model fails unless it is known to fit.
  std::optional<Footprint> footprint{};  ///< Of the fastest plan that fits the SRAM, or else of the smallest.
  std::string obstacle{};                ///< Why there is none.

  bool fits_sram() const { return footprint && footprint->sram_bytes() <= sram_limit.value_or(saturated); }
  bool fits_flash() const { return footprint && footprint->file_bytes <= flash_limit.value_or(saturated); }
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
  Outlook outlook = Outlook::no_known_fault;
  Framework framework = Framework::unknown;
  std::vector<Warning> warnings{};
  Breaches breaches{};                    ///< Of ReportOptions::policy.
  std::optional<CompiledFor> compiled{};  ///< With `as_compiled`, unless the file is damaged.
  std::vector<FirmwareFault> firmware{};  ///< In the model's order.
  FixForecast fix{};                      ///< How far fix_model() would get.
  std::optional<Fit> fit{};               ///< Only from survey(), if its request names a size or a memory system.

  const Target& target() const { return verdicts.targets.front(); }
  const Node& node(NodeRef at) const { return subgraphs[at.subgraph].nodes[at.index]; }
  const Verdict& verdict(NodeRef at) const { return verdicts.subgraphs[at.subgraph][at.index]; }
};

struct ReportOptions {
  std::string model{};  ///< What to call the model, such as its path.
  CheckOptions check{};
  Policy policy{};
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

/// The names of the formats above, from "text" to "resolver".
std::vector<std::string> report_formats();

/// In the format of that name. Throws Error if there is none.
std::string render(std::string_view format, std::span<const Report> reports, const RenderOptions& options = {});

}  // namespace opgate
