#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/report/verification.hpp>
#include <opgate/report/wording.hpp>

#include "render/json_writer.hpp"

namespace opgate {
namespace {

/// docs/verify.md describes each field.
class VerificationJson {
 public:
  std::string write(const Verification& found) && {
    json_.object([&] {
      field("format", 1);
      field("source", found.source);
      field("compiled", found.compiled);
      field("target", found.target);
      field("outcome", name(found.outcome));
      field("segments", found.segments);
      field("given_inputs", found.given_inputs);
      field("generated_inputs", found.generated_inputs);
      field("seed", found.seed);
      list("tensors", found.tensors);
      list("violations", found.violations);
      list("hazards", found.hazards);
      list("cpu_operators", found.cpu_operators);
      json_.key("notes").array_of(found.notes);
    });
    return std::move(json_).finish() + '\n';
  }

 private:
  void members(const SourceOperator& op) {
    field("subgraph", op.subgraph);
    field("index", op.index);
    field("type", op.type);
    field("name", op.name);
  }

  void members(const Verification::Hazard& hazard) {
    members(hazard.rule, hazard.reason);
    field("release", hazard.release);
    object_or_null("operator", hazard.op);
  }

  void members(const Verification::Difference& difference) {
    field("cause", name(difference.cause));
    if (difference.cause != Verification::Cause::other_size) {
      field("input", difference.input);
      field("values", difference.values);
      field("element", difference.element);
      field("expected", difference.expected);
      field("actual", difference.actual);
    }
    list("operators", difference.operators);
    list("hazards", difference.hazards);
  }

  void members(const Verification::Tensor& tensor) {
    field("name", tensor.port.name);
    field("type", name(tensor.port.type));
    json_.key("shape").array_of(tensor.port.shape);
    json_.key("compiled_shape").array_of(tensor.compiled_shape);
    field("segment", tensor.segment);
    object_or_null("reader", tensor.reader);
    field("tolerance", tensor.tolerance);
    field("inputs_compared", tensor.inputs_compared);
    field("largest_difference", tensor.largest_difference);
    field("varied", tensor.varied);
    text_or_null("obstacle", tensor.obstacle);
    object_or_null("difference", tensor.difference);
  }

  void members(const Verification::Violation& violation) {
    members(violation.rule, violation.reason);
    field("segment", violation.segment);
    field("position", violation.position);
    field("count", violation.count);
    text_or_null("tensor", violation.tensor);
  }

  void members(const RuleInfo* rule, const std::string& reason) {
    text_or_null("rule", rule != nullptr ? rule->id : "");
    text_or_null("kind", rule != nullptr ? name(rule->kind) : "");
    text_or_null("constraint", rule != nullptr ? doc(*rule) : "");
    field("reason", reason);
    text_or_null("remedy", rule != nullptr ? remedy(*rule) : "");
  }

  template <class Value>
  void field(std::string_view key, const Value& value) {
    json_.key(key).value(value);
  }

  void text_or_null(std::string_view key, std::string_view text) {
    text.empty() ? field(key, nullptr) : field(key, text);
  }

  template <class Record>
  void object_or_null(std::string_view key, const std::optional<Record>& record) {
    record ? json_.key(key).object([&] { this->members(*record); }) : field(key, nullptr);
  }

  template <class Record>
  void list(std::string_view key, const std::vector<Record>& records) {
    json_.key(key).array_of(records, [this](const Record& record) {
      json_.break_line();
      json_.object([&] { this->members(record); });
    });
  }

  detail::reporting::JsonWriter json_;
};

}  // namespace

std::string_view name(Verification::Outcome outcome) {
  switch (outcome) {
    case Verification::Outcome::agree: return "agree";
    case Verification::Outcome::differ: return "differ";
    case Verification::Outcome::faulty: return "faulty";
    default: return "incomplete";
  }
}

std::string_view name(Verification::Cause cause) {
  switch (cause) {
    case Verification::Cause::rounding: return "rounding";
    case Verification::Cause::other_weights: return "other_weights";
    case Verification::Cause::misplaced: return "misplaced";
    case Verification::Cause::other_size: return "other_size";
    default: return "wrong_result";
  }
}

std::string verification_json(const Verification& verification) { return VerificationJson{}.write(verification); }

}  // namespace opgate
