#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/report/verification.hpp>
#include <opgate/report/wording.hpp>

#include "advice/phrases.hpp"
#include "ethos_u/format/ports.hpp"
#include "io/tensor_file.hpp"
#include "render/terminal.hpp"

namespace opgate {
namespace detail::reporting {
namespace {

using Compared = Verification::Tensor;

/// The JSON has all of every list.
constexpr std::size_t most_listed = 12;

std::string some_of(const std::vector<SourceOperator>& operators, std::string_view conjunction) {
  constexpr std::size_t most = 4;
  std::vector<std::string> words;
  for (std::size_t i = 0; i < std::min(operators.size(), most); ++i) words.push_back(detail::describe(operators[i]));
  if (operators.size() > most) words.push_back(fmt::format("{} more", operators.size() - most));
  return join_words(words, conjunction);
}

std::string title_of(const Verification& found) {
  const std::string source = found.source.empty() ? "its source" : found.source;
  const std::string compiled = found.compiled.empty() ? "The compiled model" : found.compiled;
  switch (found.outcome) {
    case Verification::Outcome::agree: return fmt::format("{} agrees with {} on the inputs tried", compiled, source);
    case Verification::Outcome::differ: return fmt::format("{} differs from {}", compiled, source);
    case Verification::Outcome::faulty: return fmt::format("{} has a faulty command stream", compiled);
    default: return fmt::format("{} cannot be compared in full with {}", compiled, source);
  }
}

std::string inputs_of(const Verification& found) {
  std::vector<std::string> kinds;
  if (found.given_inputs > 0) kinds.push_back(fmt::format("{} given", found.given_inputs));
  if (found.generated_inputs > 0)
    kinds.push_back(fmt::format("{} generated from seed {}", found.generated_inputs, found.seed));
  return kinds.empty() ? "none" : join_words(kinds, "and");
}

std::string subject_of(const Compared& tensor) {
  return fmt::format("{} {}", shortened(tensor.port.name), io::type_and_shape(tensor.port));
}

std::string position_of(std::int64_t element, const std::vector<std::int32_t>& shape) {
  std::vector<std::int64_t> index(shape.size());
  for (std::size_t axis = shape.size(); axis-- > 0;) {
    index[axis] = element % std::max(shape[axis], 1);
    element /= std::max(shape[axis], 1);
  }
  return fmt::format("[{}]", fmt::join(index, ","));
}

std::string origin_of(const Compared& tensor) {
  const Verification::Difference& difference = *tensor.difference;
  const std::string operators = some_of(difference.operators, "or");
  if (operators.empty())
    return tensor.segment ? "which operator goes wrong first cannot be told" : "no NPU segment writes it";
  switch (difference.cause) {
    case Verification::Cause::rounding:
      return fmt::format(
          "rounding, from {} on: each result that can be seen is within one step, given the NPU's own "
          "inputs to it",
          operators);
    case Verification::Cause::other_weights:
      return fmt::format("the compiled file has other weights for {}, so the two are probably not the same model",
                         operators);
    case Verification::Cause::misplaced:
      return fmt::format("the NPU has the right values for {}, but they are not in the tensor's place when it is read",
                         operators);
    default: return fmt::format("the first result that goes wrong is that of {}", operators);
  }
}

class VerificationText : public Terminal {
 public:
  using Terminal::Terminal;

  void write(const Verification& found) {
    write_summary(found);
    write_each(
        found.tensors, [](const Compared& tensor) { return tensor.difference.has_value(); },
        [this](const Compared& tensor) { write_difference(tensor); });
    write_each(
        found.violations, [](const Verification::Violation&) { return true; },
        [this](const Verification::Violation& violation) { write_violation(violation); });
    write_each(
        found.tensors, [](const Compared& tensor) { return !tensor.obstacle.empty(); },
        [this](const Compared& tensor) { write_obstacle(tensor); });
    write_each(
        found.hazards, [this](const Verification::Hazard& hazard) { return !was_cited(hazard); },
        [this](const Verification::Hazard& hazard) {
          write_heading("opgate check foresees a wrong program");
          write_lines(lines_of(hazard), 2);
        });
    write_tensors(found.tensors);
  }

 private:
  template <class Record, class Wanted, class Write>
  void write_each(const std::vector<Record>& records, Wanted wanted, Write write_one) {
    std::size_t count = 0;
    for (const Record& record : records) {
      if (wanted(record) && ++count <= most_listed) write_one(record);
    }
    if (count > most_listed) write_heading(fmt::format("{} more of these are in the JSON", count - most_listed));
  }

  void write_summary(const Verification& found) {
    std::vector<Line> lines{{"target", fmt::format("{}, in {}", found.target, counted(found.segments, "NPU segment"))},
                            {"inputs", inputs_of(found)}};
    if (found.violations.empty()) lines.push_back({"commands", "break no rule"});
    if (!found.cpu_operators.empty()) {
      lines.push_back({"not compared",
                       fmt::format("{} on the CPU: {}", counted(found.cpu_operators.size(), "operator"),
                                   some_of(found.cpu_operators, "and")),
                       Tone::warning});
    }
    for (const std::string& note : found.notes) lines.push_back({"note", note});
    lines.push_back({"basis", "opgate's model of the NPU, inferred from Vela's output; it is not Arm's simulator"});
    write_heading(title_of(found));
    write_lines(lines, 2);
  }

  void write_difference(const Compared& tensor) {
    const Verification::Difference& difference = *tensor.difference;
    write_heading(tensor.reader ? fmt::format("{}, which {} #{} reads, differs", subject_of(tensor),
                                              tensor.reader->type, tensor.reader->index)
                                : subject_of(tensor) + " differs");
    std::vector<Line> lines;
    if (difference.cause == Verification::Cause::other_size) {
      lines.push_back(
          {"size", "the compiled model takes it to be " + to_string(Shape{tensor.compiled_shape}), Tone::bad});
    } else {
      lines.push_back(
          {"values",
           fmt::format("{} of {} beyond the tolerance of {}, on {}", difference.values,
                       Shape{tensor.port.shape}.elements(), counted(tensor.tolerance, "step"), difference.input),
           Tone::bad});
      lines.push_back({"furthest", fmt::format("{} is {} and should be {}, which is {} off",
                                               position_of(difference.element, tensor.port.shape), difference.actual,
                                               difference.expected, counted(tensor.largest_difference, "step"))});
      lines.push_back({"cause", origin_of(tensor)});
    }
    for (std::size_t i = 0; i < std::min(difference.hazards.size(), most_listed); ++i) {
      for (Line& line : lines_of(cited_.emplace_back(difference.hazards[i]))) lines.push_back(std::move(line));
    }
    write_lines(lines, 2);
  }

  void write_violation(const Verification::Violation& violation) {
    std::string where = violation.position ? fmt::format(", at byte {} of its commands", *violation.position) : "";
    if (violation.count > 1) where += fmt::format(" and in {} after", counted(violation.count - 1, "command"));
    write_heading(fmt::format("Segment {} {}{}", violation.segment,
                              violation.rule != nullptr ? "breaks a rule" : "cannot be executed", where));
    std::vector<Line> lines{
        {violation.rule != nullptr ? std::string{violation.rule->id} : "cause", violation.reason, Tone::bad}};
    if (!violation.tensor.empty()) lines.push_back({"tensor", violation.tensor});
    if (violation.rule != nullptr) lines.push_back({"rule", doc(*violation.rule)});
    write_lines(lines, 2);
  }

  void write_obstacle(const Compared& tensor) {
    write_heading(subject_of(tensor) +
                  (tensor.inputs_compared > 0 ? " was not compared on every input" : " cannot be compared"));
    write_lines({{"cause", tensor.obstacle, Tone::warning}}, 2);
  }

  void write_tensors(const std::vector<Compared>& tensors) {
    Table table{.title = "Compared",
                .rows = {{"segment", "tensor", "inputs", "largest difference", ""}},
                .numeric = {true, false, true, true, false}};
    std::size_t count = 0;
    bool remarks = false;
    for (const Compared& tensor : tensors) {
      if (tensor.inputs_compared == 0 || ++count > most_listed) continue;
      const bool idle = tensor.inputs_compared > 1 && !tensor.varied;
      remarks = remarks || idle;
      table.rows.push_back({tensor.segment ? fmt::to_string(*tensor.segment) : "", subject_of(tensor),
                            fmt::to_string(tensor.inputs_compared), fmt::to_string(tensor.largest_difference),
                            idle ? "the same for every input, so this says little" : ""});
    }
    if (!remarks) {
      for (std::vector<std::string>& row : table.rows) row.pop_back();
    }
    if (count > most_listed) table.title += fmt::format(" (the first {} of {})", most_listed, count);
    if (count > 0) write_table(std::move(table));
  }

  static std::vector<Line> lines_of(const Verification::Hazard& hazard) {
    const std::string subject = hazard.op ? fmt::format("{} #{}: ", hazard.op->type, hazard.op->index) : "";
    return {{std::string{hazard.rule->id},
             fmt::format("{}{} ({}). {}", subject, hazard.reason, hazard.release, why(*hazard.rule)), Tone::bad},
            {"fix", remedy(*hazard.rule), Tone::good}};
  }

  bool was_cited(const Verification::Hazard& hazard) const {
    return std::ranges::any_of(cited_, [&hazard](const Verification::Hazard& cited) {
      const bool same_place =
          !hazard.op || (cited.op && cited.op->subgraph == hazard.op->subgraph && cited.op->index == hazard.op->index);
      return cited.rule == hazard.rule && same_place;
    });
  }

  std::vector<Verification::Hazard> cited_;
};

}  // namespace
}  // namespace detail::reporting

std::string verification_text(const Verification& verification, bool colour) {
  detail::reporting::VerificationText text{colour};
  text.write(verification);
  return std::move(text).finish();
}

}  // namespace opgate
