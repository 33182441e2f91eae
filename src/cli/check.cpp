#include <algorithm>
#include <charconv>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/analysis/policy.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/frontend/nnapi/codes.hpp>
#include <opgate/frontend/nnapi/faults.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/detail/nearest_name.hpp>
#include <opgate/report/report.hpp>

#include "advice/micro_kernels.hpp"
#include "advice/named_types.hpp"
#include "advice/phrases.hpp"
#include "commands.hpp"
#include "console.hpp"

namespace opgate::cli {
namespace checking {
namespace {

struct Model {
  std::string name;
  Graph graph;
};

struct Files {
  std::vector<Model> models;
  std::vector<UnreadableModel> unread;
};

/// Each target once, with "all" standing for every chip and library that the Vela release has.
std::vector<Target> choose_targets(const std::vector<std::string>& names, const std::string& vela) {
  std::vector<Target> targets;
  const auto add = [&targets](const Target& target) {
    if (std::ranges::find(targets, target.name, &Target::name) == targets.end()) targets.push_back(target);
  };
  for (const std::string& name : names) {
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

/// Each file that cannot be read gets a line on standard error.
Files load_models(const std::vector<std::string>& paths) {
  Files files;
  for (const std::string& path : paths) {
    const std::string name = path == "-" ? "standard input" : path;
    try {
      Graph graph = load_model(path);
      files.models.push_back({name, std::move(graph)});
    } catch (const Error& error) {
      complain(error.what());
      std::string cause = error.what();
      if (cause.starts_with(name + ": ")) cause.erase(0, name.size() + 2);
      files.unread.push_back({name, std::move(cause)});
    }
  }
  return files;
}

bool is_rule_id(std::string_view word) {
  const auto among = [word](std::span<const RuleInfo> rules) {
    return std::ranges::find(rules, word, &RuleInfo::id) != rules.end();
  };
  return word == detail::ignored_rule.id || among(nnapi::rules()) ||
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

/// Whether a custom operator or an NNAPI operation goes by the name.
bool is_named_in(const std::vector<Model>& models, std::string_view word) {
  return std::ranges::any_of(models, [word](const Model& m) { return detail::has_operator_named(m.graph, word); });
}

/// For a word of --allow that names nothing. A misspelt one is an error, but a model may have been rid of a custom
/// operator since its name was allowed.
void query_allowance(const std::string& word, const Files& files) {
  if (word.find('.') != std::string::npos) {
    throw Error(fmt::format("--allow: there is no rule '{}' (see opgate rules)", word));
  }
  if (!files.unread.empty()) return;  // One of those might have had the name.
  if (!looks_custom(word)) require_op_type(word);
  complain(fmt::format("--allow {} has no effect: it names no operator type, rule or custom operator of these models",
                       word));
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

Policy choose_policy(const CheckArguments& arguments, const Files& files) {
  Policy policy{.fail_on_cpu = std::ranges::count(arguments.fail_on, "cpu") > 0,
                .fail_on_hazard = std::ranges::count(arguments.fail_on, "hazard") > 0,
                .allowed_names = arguments.allow};
  for (const std::string& word : arguments.allow) {
    if (const auto type = parse_op_type(word)) {
      policy.allowed_types.insert(*type);
    } else if (const auto code = code_in(word)) {
      if (op_type_from_builtin(*code) != OpType::unknown) policy.allowed_types.insert(op_type_from_builtin(*code));
    } else if (!is_rule_id(word) && !is_known_name(word) && !is_named_in(files.models, word)) {
      query_allowance(word, files);
    }
  }
  return policy;
}

std::string render(const CheckArguments& arguments, const std::vector<Report>& reports, const Files& files) {
  const RenderOptions options{.verbose = arguments.verbose, .colour = wants_colour(), .unreadable = files.unread};
  if (arguments.format == "json") return render_json(reports, options);
  if (arguments.format == "markdown") return render_markdown(reports, options);
  if (arguments.format == "html") return render_html(reports, options);
  if (arguments.format == "resolver") return render_resolver(reports, options);
  return render_text(reports, options);
}

/// Why the status is 1, for a log that does not show the report.
std::vector<std::string> complaints(const Report& report, const Breaches& breaches) {
  std::vector<std::string> lines;
  for (const auto& [what, nodes] :
       {std::pair{"malformed", &breaches.malformed}, std::pair{"--fail-on cpu", &breaches.on_cpu},
        std::pair{"--fail-on hazard", &breaches.hazards}}) {
    if (nodes->empty()) continue;
    lines.push_back(fmt::format("{} on {}: {}: {}", report.model, report.target().name, what,
                                detail::reporting::describe_members(report, *nodes)));
  }
  return lines;
}

bool knows_hazards(const Target& target) {
  return std::ranges::any_of(target.rules, [](const RuleInfo& rule) { return is_hazard(rule.kind); });
}

int run(const CheckArguments& arguments) {
  const bool as_backends = !arguments.backends.empty();
  const std::vector<Target> targets =
      choose_targets(as_backends ? arguments.backends : arguments.targets, arguments.vela);
  const Files files = load_models(arguments.models);
  if (files.models.empty()) return exit_bad_input;
  for (const std::string& word : arguments.ignore_ops) {
    if (files.unread.empty() && !is_named_in(files.models, word)) require_op_type(word);
  }
  const Policy policy = choose_policy(arguments, files);
  if (policy.fail_on_hazard && std::ranges::none_of(targets, knows_hazards)) {
    complain("--fail-on hazard has no effect: opgate knows of no hazards for the chosen targets");
  }

  std::vector<Report> reports;
  std::vector<std::string> failures;
  for (const Model& model : files.models) {
    const CheckOptions options{.ignored = detail::types_named(arguments.ignore_ops, model.graph)};
    const auto keep = [&](Report report) {
      const auto lines = complaints(report, find_breaches(model.graph, report.verdicts, policy));
      failures.insert(failures.end(), lines.begin(), lines.end());
      reports.push_back(std::move(report));
    };
    if (as_backends) {
      keep(make_report(model.graph, targets, {model.name, options}));
    } else {
      for (const Target& target : targets) keep(make_report(model.graph, target, {model.name, options}));
    }
  }
  print(render(arguments, reports, files));
  std::ranges::for_each(failures, complain);
  if (!files.unread.empty()) return exit_bad_input;
  return failures.empty() ? exit_done : exit_model_at_fault;
}

}  // namespace
}  // namespace checking

int check_command(const CheckArguments& arguments) { return checking::run(arguments); }

}  // namespace opgate::cli
