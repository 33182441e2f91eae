#pragma once

#include <array>
#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/report/report.hpp>

/// All that `opgate check` decides, from its options as people write them. It is compiled into opgate::prebuilt.
namespace opgate {

/// What `fail_on` takes.
inline constexpr auto gate_names = std::to_array<std::string_view>({"cpu", "hazard", "firmware", "memory"});

/// Each member is the option of the same name in docs/check.md. An entry of a list may itself be a list with commas.
struct SurveyRequest {
  std::vector<std::string> targets{};  ///< With neither these nor backends, a compiled model's own NPU, or the default.
  std::vector<std::string> backends{};
  std::string vela{};
  std::vector<std::string> ignore_ops{};
  std::vector<std::string> fail_on{};
  std::vector<std::string> allow{};
  std::string sram{};
  std::string flash{};
  std::string system_config{};
  std::string memory_mode{};

  /// If so, each model is compiled, which needs its NamedModel::file.
  bool asks_about_memory() const { return !(sram + flash + system_config + memory_mode).empty(); }
};

struct NamedModel {
  std::string name;
  const Graph& graph;                 ///< It must outlive the survey.
  std::span<const std::byte> file{};  ///< What it was read from.
};

struct Survey {
  /// One for each model and target, or for each model if there are backends.
  std::vector<Report> reports{};
  /// One line for each gate that a model fails. A malformed operator always fails.
  std::vector<std::string> failures{};
  /// One line for each part of the request that has no effect.
  std::vector<std::string> notes{};

  bool passed() const { return failures.empty(); }
};

/// Throws Error for a word that names nothing. If some models of the set were `unreadable`, a word may have been
/// the name of a custom operator in one of those, and is let pass.
Survey survey(std::span<const NamedModel> models, const SurveyRequest& request,
              std::span<const UnreadableModel> unreadable = {});

/// Each target once. "all" stands for every chip and library that the Vela release has, and no name for the default.
std::vector<Target> choose_targets(std::span<const std::string> names, std::string_view vela = {});

/// The words of lists such as "A, B" and "C". An entry that has no word gives an empty one, which names nothing.
std::vector<std::string> split_lists(std::span<const std::string> lists);

}  // namespace opgate
