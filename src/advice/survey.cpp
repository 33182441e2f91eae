#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/frontend/nnapi/codes.hpp>
#include <opgate/frontend/nnapi/faults.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/detail/nearest_name.hpp>
#include <opgate/report/survey.hpp>
#include <opgate/rules/micro/kernels.hpp>

#include "advice/compiled.hpp"
#include "advice/gates.hpp"
#include "advice/operator_names.hpp"
#include "advice/steps.hpp"

namespace opgate {
namespace {

bool is_rule_id(std::string_view word) {
  const auto among = [word](std::span<const RuleInfo> rules) {
    return std::ranges::find(rules, word, &RuleInfo::id) != rules.end();
  };
  return word == detail::ignored_rule.id || word == advice::driver_npu_rule.id || among(nnapi::rules()) ||
         std::ranges::any_of(prebuilt_targets(), [&among](const Prebuilt& entry) { return among(entry.target.rules); });
}

/// A custom operator that TensorFlow Lite Micro has, or an NNAPI operation.
bool is_known_name(std::string_view word) {
  return !detail::micro::kernel_for({.type = OpType::custom, .custom_code = word}).empty() ||
         std::ranges::count(nnapi::detail::operation_names, word) > 0;
}

/// Whether it is spelt as custom operators are, and is not nearly a built-in one, as Conv2D is.
bool looks_custom(std::string_view word) {
  const auto has = [word](char first, char last) {
    return std::ranges::any_of(word, [=](char c) { return c >= first && c <= last; });
  };
  constexpr std::size_t letters_per_slip = 5;
  const bool near_miss = detail::edit_distance(word, detail::nearest_op_name(word)) * letters_per_slip <= word.size();
  return word.starts_with("Flex") || (!near_miss && ((has('a', 'z') && has('A', 'Z')) || has('-', '-')));
}

/// The code in a name such as UNKNOWN_230, which a build may still allow once opgate has learnt the operator.
std::optional<int> code_in(std::string_view word) {
  constexpr std::string_view prefix = "UNKNOWN_";
  if (!word.starts_with(prefix)) return std::nullopt;
  int code = 0;
  const char* const end = word.data() + word.size();
  const auto [stop, error] = std::from_chars(word.data() + prefix.size(), end, code);
  return error == std::errc{} && stop == end ? std::optional{code} : std::nullopt;
}

/// Reads the words of a request, some of which mean something only for these models.
class Vetter {
 public:
  Vetter(std::span<const NamedModel> models, bool all_read, std::vector<std::string>& notes)
      : models_(models), all_read_(all_read), notes_(notes) {}

  std::vector<std::string> ignored(std::span<const std::string> lists) const {
    std::vector<std::string> words = split_lists(lists);
    for (const std::string& word : words) {
      if (!may_name_an_operator(word)) require_op_type(word);
    }
    return words;
  }

  Policy policy(const SurveyRequest& request) {
    Policy chosen{.allowed_names = split_lists(request.allow)};
    for (const std::string& gate : split_lists(request.fail_on)) {
      if (std::ranges::find(gate_names, gate) == gate_names.end()) {
        const std::string known = detail::join_words({gate_names.begin(), gate_names.end()}, "and");
        throw Error(ErrorCode::unknown_name, fmt::format("--fail-on takes {}, not '{}'", known, gate));
      }
      if (gate == "cpu") chosen.fail_on_cpu = true;
      if (gate == "hazard") chosen.fail_on_hazard = true;
      if (gate == "firmware") chosen.fail_on_firmware = true;
    }
    for (const std::string& word : chosen.allowed_names) {
      if (const auto type = parse_op_type(word)) {
        chosen.allowed_types.insert(*type);
      } else if (const auto code = code_in(word)) {
        if (op_type_from_builtin(*code) != OpType::unknown) chosen.allowed_types.insert(op_type_from_builtin(*code));
      } else if (!is_rule_id(word) && !is_known_name(word) && !is_named_in_models(word)) {
        query_allowance(word);
      }
    }
    return chosen;
  }

 private:
  /// Whether a custom operator or an NNAPI operation goes by the name.
  bool is_named_in_models(std::string_view word) const {
    return std::ranges::any_of(models_,
                               [word](const NamedModel& m) { return detail::has_operator_named(m.graph, word); });
  }

  bool may_name_an_operator(std::string_view word) const { return !all_read_ || is_named_in_models(word); }

  /// For an allowed word that names nothing. A misspelt one is an error, but a model may have been rid of a custom
  /// operator since its name was allowed.
  void query_allowance(const std::string& word) {
    if (word.find('.') != std::string::npos) {
      throw Error(ErrorCode::unknown_name, fmt::format("--allow: there is no rule '{}' (see opgate rules)", word));
    }
    if (!all_read_) return;
    if (!looks_custom(word)) require_op_type(word);
    notes_.push_back(fmt::format(
        "--allow {} has no effect: it names no operator type, rule or custom operator of these models", word));
  }

  std::span<const NamedModel> models_;
  bool all_read_;
  std::vector<std::string>& notes_;
};

Fit fit_wanted(const SurveyRequest& request) {
  Fit fit{.gates = std::ranges::count(split_lists(request.fail_on), "memory") > 0};
  if (!request.sram.empty()) fit.sram_limit = parse_size(request.sram);
  if (!request.flash.empty()) fit.flash_limit = parse_size(request.flash);
  if (fit.gates && !fit.sram_limit && !fit.flash_limit)
    throw Error(ErrorCode::invalid, "--fail-on memory needs a size: give --sram, --flash or both");
  return fit;
}

std::vector<std::string> types_in(const OpSet& types) {
  std::vector<std::string> names;
  for (const OpType type : types) names.emplace_back(name(type));
  return names;
}

}  // namespace

std::vector<std::string> split_lists(std::span<const std::string> lists) {
  constexpr std::string_view blanks = " \t\r\n";
  std::vector<std::string> words;
  for (const std::string_view list : lists) {
    const std::size_t before = words.size();
    for (std::size_t start = 0; start < list.size();) {
      const std::size_t comma = std::min(list.find(',', start), list.size());
      std::string_view word = list.substr(start, comma - start);
      word = word.substr(0, word.find_last_not_of(blanks) + 1);
      if (!word.empty()) words.emplace_back(word.substr(word.find_first_not_of(blanks)));
      start = comma + 1;
    }
    if (words.size() == before) words.emplace_back();
  }
  return words;
}

std::vector<Target> choose_targets(std::span<const std::string> names, std::string_view vela) {
  std::vector<Target> targets;
  const auto add = [&targets](const Target& target) {
    if (std::ranges::find(targets, target.name, &Target::name) == targets.end()) targets.push_back(target);
  };
  for (const std::string& name : split_lists(names)) {
    if (name != "all") {
      add(require_target(name, vela));
      continue;
    }
    require_target(default_target, vela);  // So that an unknown release is an error, and not an empty table.
    for (const Prebuilt& entry : prebuilt_targets()) {
      if (const auto target = find_target(entry.target.name, vela); target && !entry.variant) add(*target);
    }
  }
  if (targets.empty()) add(require_target(default_target, vela));
  return targets;
}

Survey survey(std::span<const NamedModel> models, const SurveyRequest& request,
              std::span<const UnreadableModel> unreadable) {
  const bool as_backends = !request.backends.empty();
  if (as_backends && !request.targets.empty()) throw Error(ErrorCode::invalid, "give a target or backends, not both");
  const std::vector<Target> targets = choose_targets(as_backends ? request.backends : request.targets, request.vela);

  Survey result;
  Vetter vetter{models, unreadable.empty(), result.notes};
  const std::vector<std::string> ignored = vetter.ignored(request.ignore_ops);
  const Policy policy = vetter.policy(request);
  if (policy.fail_on_hazard && std::ranges::none_of(targets, detail::reporting::knows_hazards) &&
      std::ranges::none_of(models, [](const NamedModel& model) { return is_compiled_model(model.graph); })) {
    result.notes.emplace_back("--fail-on hazard has no effect: opgate knows of no hazards for the chosen targets");
  }
  if (policy.fail_on_firmware && (as_backends || std::ranges::none_of(targets, detail::reporting::is_npu))) {
    result.notes.emplace_back("--fail-on firmware has no effect: it is about the CPU beside an Ethos-U target");
  }

  const Fit wanted = fit_wanted(request);
  const bool compiles = request.asks_about_memory() && !as_backends;
  if (request.asks_about_memory() && (as_backends || std::ranges::none_of(targets, detail::reporting::is_npu)))
    result.notes.emplace_back("the options about memory have no effect: they are for an Ethos-U target");

  for (const auto& [name, graph, file] : models) {
    const std::size_t first_report = result.reports.size();
    const ReportOptions options{
        .model = name, .check = {.ignored = detail::types_named(ignored, graph)}, .policy = policy};
    if (as_backends) {
      result.reports.push_back(make_report(graph, targets, options));
    } else if (const auto compiled = request.targets.empty() ? compiled_for(graph) : std::nullopt) {
      result.reports.push_back(make_report(graph, advice::own_target(*compiled, request.vela), options));
    } else {
      for (const Target& target : targets) result.reports.push_back(make_report(graph, target, options));
    }
    for (Report& report : std::span{result.reports}.subspan(first_report)) {
      if (!compiles || !detail::reporting::is_npu(report.target())) continue;
      detail::reporting::add_fit(report, file,
                                 {.system_config = request.system_config,
                                  .memory_mode = request.memory_mode,
                                  .ignore_ops = types_in(options.check.ignored)},
                                 wanted);
    }
  }
  for (const Report& report : result.reports) {
    for (auto& failed : detail::reporting::failed_gates(report)) result.failures.push_back(std::move(failed.message));
  }
  return result;
}

}  // namespace opgate
