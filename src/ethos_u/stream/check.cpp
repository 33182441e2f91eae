#include "ethos_u/stream/check.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <tuple>
#include <type_traits>
#include <utility>

#include <opgate/prebuilt.hpp>

#include "ethos_u/format/hardware_check.hpp"
#include "ethos_u/stream/rules/sheet.hpp"

namespace opgate::detail::stream {
namespace {

template <class Rule>
constexpr auto limits_of_rule = [] {
  if constexpr (requires { &Rule::limits; }) {
    return std::get<Rule>(rules::sheet).limits();
  } else {  // NOLINT(readability-misleading-indentation): a false alarm on a discarded branch
    return std::array<Limit, 0>{};
  }
}();

template <class Rule>
constexpr RuleInfo described() {
  RuleInfo info{.id = Rule::id,
                .kind = Kind::miscompiles,
                .stage = Stage::lowering,
                .doc = Rule::doc,
                .why = Rule::why,
                .remedy = Rule::remedy,
                .limits = limits_of_rule<Rule>,
                .ops = {OpType::custom}};
  if constexpr (requires { Rule::kind; }) info.kind = Rule::kind;
  return info;
}

constexpr auto descriptions =
    std::apply([]<class... Rule>(Rule...) { return std::array{described<Rule>()...}; }, rules::sheet);

/// Calls `note(verdict)` for each rule that takes these arguments.
template <class Note, class... Argument>
void apply_rules(Note note, Argument&... arguments) {
  const RuleInfo* description = descriptions.data();
  const auto apply_one = [&]<class Rule>(const Rule& rule) {
    if constexpr (std::invocable<Rule, Argument&...>) {
      rules::Verdict verdict = rule(arguments...);
      verdict.result.reason.attribute_to(*description);
      note(verdict);
    }
    ++description;
  };
  std::apply([&](const auto&... rule) { (apply_one(rule), ...); }, rules::sheet);
}

class Checker {
 public:
  Checker(const Stream& stream, const MemoryMap& memory, Budget& budget)
      : stream_(stream), trace_(stream.hardware, memory, budget) {}

  std::vector<Finding> run() && {
    for (const Step& step : stream_.steps) {
      Trace::Event event = trace_.prepare(step);
      if (const Operation* operation = step.operation()) {
        check_natively(operation->primitive);
        judge(*operation, stream_.hardware);
      }
      judge(step, stream_.hardware);
      judge(std::as_const(event), trace_);
      trace_.record(std::move(event));
      ++step_;
    }
    judge(rules::Stop{}, trace_);
    return std::move(findings_);
  }

 private:
  void check_natively(Primitive primitive) {
    // The sheet asks this of an operator, since the unit cannot rescale. It does take each zero point by itself.
    if (primitive.type == PrimitiveType::min || primitive.type == PrimitiveType::max) {
      primitive.input2.zero_point = primitive.output.zero_point = primitive.input.zero_point;
    }
    const Result result = check_primitive(native_, primitive, Values::unknown(), Values::unknown());
    note(result, !result && has_weights(primitive.type) && result.reason.rule().id == "window.size");
  }

  template <class Subject, class Context>
  void judge(const Subject& subject, Context& context) {
    apply_rules([this](const rules::Verdict& verdict) { note(verdict); }, subject, context);
  }

  void note(const rules::Verdict& verdict, bool advisory = false) {
    if (verdict.result) return;
    const Reason& reason = verdict.result.reason;
    const auto known = std::ranges::find_if(findings_, [&](const Finding& finding) {
      return finding.reason.rule().id == reason.rule().id && finding.advisory == advisory;
    });
    if (known != findings_.end()) {
      ++known->count;
      return;
    }
    const std::size_t position = step_ < stream_.steps.size() ? stream_.steps[step_].position : stream_.stop_position;
    findings_.push_back({reason, step_, position, 1, verdict.tensor != nullptr ? verdict.tensor->name : "", advisory});
  }

  const Stream& stream_;
  const Target native_ = require_target("ethos-u55-native");
  Trace trace_;
  std::size_t step_ = 0;
  std::vector<Finding> findings_;
};

}  // namespace

void Budget::spend(std::int64_t work) {
  if (work > left_)
    throw Error(ErrorCode::over_limit, "the commands touch more memory than the rules can follow within their limit");
  left_ -= work;
}

Result check_precedent(const Operation& operation) {
  Result first = pass();
  const auto keep_first = [&first](const rules::Verdict& verdict) {
    if (first && !verdict.result) first = verdict.result;
  };
  apply_rules(keep_first, operation);
  return first;
}

Target rule_sheet() {
  return {.name = "ethos-u-stream",
          .summary = "The command streams of an Ethos-U55 or U65",
          .ops = {OpType::custom},
          .rules = descriptions};
}

std::vector<Finding> check(const Stream& stream, const MemoryMap& memory, Budget& budget) {
  return Checker{stream, memory, budget}.run();
}

}  // namespace opgate::detail::stream
