#include <algorithm>
#include <deque>
#include <set>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include <opgate/compiler/verify.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/compiled/memory_maps.hpp"
#include "ethos_u/format/ports.hpp"
#include "ethos_u/stream/check.hpp"
#include "ethos_u/verify/comparison.hpp"
#include "ethos_u/verify/hazards.hpp"

namespace opgate {
namespace detail::verifying {

/// A Comparison for the main subgraph and for each other that has a segment, and what needs no input.
class ModelComparison {
 public:
  ModelComparison(Graph source, CompiledModel compiled, const VerifyOptions& options)
      : source_(std::move(source)), npu_(std::move(compiled)) {
    if (is_compiled_model(source_)) throw Error(ErrorCode::invalid, "the source is itself a compiled model");
    if (options.tolerance.value_or(0) < 0) throw Error(ErrorCode::invalid, "the tolerance must not be negative");
    const Container& container = npu_.model().container();
    std::set<std::size_t> indices{0};
    for (const NpuSegment& segment : container.segments) indices.insert(segment.subgraph);
    for (const std::size_t index : indices) subgraphs_.emplace_back(source_, npu_, index, options.tolerance);
    inputs_ = ports_of(subgraphs_.front().source(), subgraphs_.front().source().inputs);
    so_far_ = {
        .target = std::string{npu_.model().target()}, .segments = container.segments.size(), .seed = options.seed};
    so_far_.hazards = foreseen_hazards(source_, npu_.model());
    check_streams();
  }

  const std::vector<Port>& inputs() const { return inputs_; }

  std::int64_t usual_count() const {
    constexpr std::int64_t budget = std::int64_t{1} << 25, per_step = 1 << 13;
    std::int64_t steps = per_step + npu_.work() + npu_.model().container().arena_bytes;
    for (std::size_t segment = 0; segment < so_far_.segments; ++segment)
      steps += per_step * std::ssize(npu_.stream(segment).steps);
    return std::clamp<std::int64_t>(budget / steps, 8, 64);
  }

  /// Only the main subgraph takes the given values.
  void compare(std::optional<running::Inputs> given) {
    if (given) require_fitting(inputs_, *given, "the model");
    std::int64_t& count = given ? so_far_.given_inputs : so_far_.generated_inputs;
    for (Comparison& subgraph : subgraphs_) subgraph.compare({so_far_.seed, count, std::exchange(given, std::nullopt)});
    ++count;
  }

  Verification result() const {
    Verification result = so_far_;
    for (const Comparison& subgraph : subgraphs_) subgraph.report(result);
    if (subgraphs_.size() > 1 && result.given_inputs > 0) {
      result.notes.emplace_back("The subgraphs after the first were compared on generated inputs.");
    }
    std::set<std::string> said;
    std::erase_if(result.notes, [&said](const std::string& note) { return !said.insert(note).second; });
    result.outcome = outcome_of(result);
    return result;
  }

 private:
  void check_streams() {
    const std::vector<stream::MemoryMap> maps = memory_maps(npu_.model().graph(), npu_.model().container());
    stream::Budget budget;
    std::set<std::string_view> advised;
    for (std::size_t segment = 0; segment < maps.size(); ++segment) {
      for (const stream::Finding& found : stream::check(npu_.stream(segment), maps[segment], budget)) {
        const RuleInfo& rule = found.reason.rule();
        if (!found.advisory) {
          so_far_.violations.push_back(
              {&rule, to_string(found.reason), segment, found.position, found.count, found.tensor});
        } else if (advised.insert(rule.id).second) {
          so_far_.notes.push_back(fmt::format("Segment {} is past a limit that is not known to matter ({}: {}).",
                                              segment, rule.id, to_string(found.reason)));
        }
      }
    }
  }

  static Verification::Outcome outcome_of(const Verification& result) {
    using enum Verification::Outcome;
    const auto differs = [](const Verification::Tensor& tensor) { return tensor.difference.has_value(); };
    if (std::ranges::any_of(result.tensors, differs)) return differ;
    if (!result.violations.empty()) return faulty;
    // A generated input may be one that the model has no result for, but a given one was asked about.
    const auto was_compared = [&result](const Verification::Tensor& tensor) {
      return tensor.inputs_compared >= std::max<std::int64_t>(result.given_inputs, 1);
    };
    return !result.tensors.empty() && std::ranges::all_of(result.tensors, was_compared) ? agree : incomplete;
  }

  Graph source_;
  running::Npu npu_;
  std::deque<Comparison> subgraphs_;
  std::vector<Port> inputs_;
  Verification so_far_;
};

}  // namespace detail::verifying

Verifier::Verifier(Graph source, CompiledModel compiled, const VerifyOptions& options)
    : comparison_(
          std::make_unique<detail::verifying::ModelComparison>(std::move(source), std::move(compiled), options)) {}
Verifier::Verifier(Verifier&&) noexcept = default;
Verifier& Verifier::operator=(Verifier&&) noexcept = default;
Verifier::~Verifier() = default;

const std::vector<Port>& Verifier::inputs() const { return comparison_->inputs(); }

void Verifier::compare(Inputs inputs) { comparison_->compare(inputs); }

void Verifier::compare_generated(std::int64_t count) {
  for (std::int64_t i = 0; i < count; ++i) comparison_->compare(std::nullopt);
}

std::int64_t Verifier::usual_count() const { return comparison_->usual_count(); }

Verification Verifier::result() const { return comparison_->result(); }

}  // namespace opgate
