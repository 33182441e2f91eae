#include "ethos_u/verify/comparison.hpp"

#include <algorithm>
#include <iterator>
#include <string_view>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include <opgate/report/wording.hpp>

#include "ethos_u/format/ports.hpp"
#include "ethos_u/verify/distance.hpp"

namespace opgate::detail::verifying {
namespace {

using Cause = Verification::Cause;

std::vector<TensorId> real_inputs(const running::Npu& npu, std::size_t index) {
  std::vector<TensorId> inputs = npu.model().graph().subgraphs()[index].inputs;
  std::erase_if(inputs, [&](TensorId id) { return npu.is_working_memory(index, id); });
  return inputs;
}

Bytes copy_of(ByteSpan values) { return {values.begin(), values.end()}; }

}  // namespace

Comparison::Comparison(const Graph& source, running::Npu& npu, std::size_t index, std::optional<std::int64_t> tolerance)
    : npu_(&npu),
      index_(index),
      source_index_(source_subgraph(source, npu.model().graph(), index)),
      compiled_(&npu.model().graph().subgraphs()[index]),
      tolerance_(tolerance),
      interpreter_(source.subgraphs()[source_index_]),
      matched_(correspond(source.subgraphs()[source_index_], *compiled_, real_inputs(npu, index))),
      reference_(interpreter_.subgraph()),
      actual_(npu.values_for(index)) {
  place_checkpoints();
}

void Comparison::place_checkpoints() {
  std::map<TensorId, std::size_t> writer;  // The latest segment that writes a compiled tensor,
  std::map<TensorId, TensorId> fed_as;     // or the source's tensor that is fed to it.
  std::set<std::pair<TensorId, TensorId>> placed;
  const auto on_read = [&](Pair tensor, std::size_t before) {
    const TensorView& view = compiled_->tensor(tensor.compiled).view;
    if (!view.present() || view.variable || tensor.source == no_tensor ||
        !placed.emplace(tensor.compiled, tensor.source).second)
      return;
    if (writer.contains(tensor.compiled)) return add_checkpoint(tensor, before, writer[tensor.compiled]);
    // Vela may also have worked a tensor out itself, or found it equal to another.
    const bool passed_on = fed_as.contains(tensor.compiled) && fed_as[tensor.compiled] == tensor.source;
    const bool comparable =
        view.byte_size() > 0 && view.type == source().tensor(tensor.source).view.type && same_size(tensor);
    if (!passed_on && comparable) add_checkpoint(tensor, before, std::nullopt);
  };

  for (const Pair input : matched_.inputs) fed_as[input.compiled] = input.source;
  for (std::size_t node = 0; node < compiled_->nodes.size(); ++node) {
    if (const auto segment = npu_->segment_at(index_, node)) {
      for (const TensorId id : npu_->inputs(*segment)) {
        const auto fed = fed_as.find(id);
        const bool first_use = observed_.insert(id).second;
        if (first_use && fed != fed_as.end() && !same_size({id, fed->second}))
          add_checkpoint({id, fed->second}, node, std::nullopt);
      }
      for (const TensorId id : npu_->outputs(*segment)) writer[id] = *segment;
      continue;
    }
    const Node &theirs = compiled_->nodes[node], &ours = source().nodes[*matched_.nodes[node]];
    for (std::size_t i = 0; i < std::min(theirs.inputs.size(), ours.inputs.size()); ++i) {
      on_read({theirs.inputs[i], ours.inputs[i]}, node);
    }
    for (std::size_t i = 0; i < theirs.outputs.size(); ++i) fed_as[theirs.outputs[i]] = ours.outputs[i];
  }
  placed.clear();  // An output must also last to the end.
  for (const Pair output : matched_.outputs) on_read(output, compiled_->nodes.size());
}

void Comparison::add_checkpoint(Pair tensor, std::size_t before, std::optional<std::size_t> segment) {
  Verification::Tensor result{port_of(source(), tensor.source), port_of(*compiled_, tensor.compiled).shape, segment};
  result.tolerance = tolerance_.value_or(result.port.scale > 0 ? 1 : 0);
  if (before < compiled_->nodes.size() && matched_.nodes[before])
    result.reader = label(source(), source_index_, *matched_.nodes[before]);
  checkpoints_.push_back({tensor, before, std::move(result)});
  observed_.insert(tensor.compiled);
}

bool Comparison::same_size(Pair tensor) const {
  return compiled_->tensor(tensor.compiled).view.byte_size() == source().tensor(tensor.source).view.byte_size();
}

void Comparison::compare(const Stimulus& stimulus) {
  play(stimulus, nullptr, [&](Checkpoint& checkpoint) {
    checkpoint.worse = false;
    try {
      measure(checkpoint, stimulus);
    } catch (const Error& error) {
      if (checkpoint.result.obstacle.empty()) checkpoint.result.obstacle = error.what();
    }
  });
  diagnose_latest(stimulus);
}

void Comparison::play(const Stimulus& stimulus, Trace* trace, const Visit& visit) {
  // Noise shows up a result that depends on memory which nothing wrote.
  npu_->reset(stimulus.seed_for(source().tensors.size()));
  reference_.reset();
  actual_.reset();
  fed_.clear();
  spoiled_.clear();
  arena_spoiled_.clear();
  for (std::size_t i = 0; i < source().inputs.size(); ++i) {
    const TensorId id = source().inputs[i];
    feed({no_tensor, id},
         stimulus.given ? copy_of((*stimulus.given)[i]) : stimulus.generate(source().tensor(id).view, id));
  }
  for (const Pair input : matched_.inputs) feed(input, copy_of(reference_[input.source]));

  auto next = checkpoints_.begin();
  for (std::size_t node = 0; node <= compiled_->nodes.size(); ++node) {
    for (; next != checkpoints_.end() && next->before == node; ++next) visit(*next);
    if (node == compiled_->nodes.size()) break;
    const auto segment = npu_->segment_at(index_, node);
    segment ? run_segment(*segment, trace) : stand_in_for(node, stimulus);
  }
}

void Comparison::feed(Pair tensor, Bytes values) {
  if (tensor.compiled != no_tensor && same_size(tensor)) {
    actual_.set(tensor.compiled, values);
  } else if (tensor.compiled != no_tensor) {
    spoiled_[tensor.compiled] =
        fmt::format("it depends on {}, which has another size", source().tensor(tensor.source).name);
  }
  reference_.set(tensor.source, std::move(values));
  fed_.insert(tensor.source);
}

/// Generated values serve as well as the operator's own, and cover more. With given inputs its own are tried first.
void Comparison::stand_in_for(std::size_t node, const Stimulus& stimulus) {
  const std::size_t source_node = *matched_.nodes[node];
  for (std::size_t i = 0; i < compiled_->nodes[node].outputs.size(); ++i) {
    const Pair tensor{compiled_->nodes[node].outputs[i], source().nodes[source_node].outputs[i]};
    if (!observed_.contains(tensor.compiled) || tensor.source == no_tensor) continue;
    const TensorView& view = source().tensor(tensor.source).view;
    std::optional<Bytes> computed;
    try {
      if (stimulus.given || view.constant()) computed = copy_of(expected(tensor.source));
    } catch (const Error&) {
      imitated_.insert(source_node);
    }
    feed(tensor, computed ? std::move(*computed) : stimulus.generate(view, tensor.source));
  }
}

void Comparison::run_segment(std::size_t segment, Trace* trace) {
  const auto spoil = [&](const std::string& cause) {
    arena_spoiled_ = cause;
    for (const TensorId id : npu_->outputs(segment)) spoiled_[id] = cause;
  };
  const auto fail = [&](const Error& error, std::optional<std::size_t> position) {
    failures_.try_emplace(segment, Verification::Violation{nullptr, error.what(), segment, position});
    spoil(fmt::format("segment {} cannot be executed", segment));
  };
  for (const TensorId id : npu_->inputs(segment)) {
    if (spoiled_.contains(id)) return spoil(std::string{spoiled_[id]});
  }
  if (!arena_spoiled_.empty() && !npu_->stands_alone(segment)) return spoil(std::string{arena_spoiled_});
  running::Npu::Observer after, before;
  if (trace != nullptr) {
    after = std::bind_front(&Trace::record_output, trace);
    before = std::bind_front(&Trace::record_inputs, trace);
  }
  try {
    npu_->run(segment, actual_, after, before);
  } catch (const Error& error) {
    const auto* at_step = dynamic_cast<const stream::StepError*>(&error);
    const bool beyond_us = error.code() == ErrorCode::over_limit || error.code() == ErrorCode::not_modelled;
    if (beyond_us || (at_step != nullptr && at_step->overflowed))
      return spoil(fmt::format("segment {}: {}", segment, error.what()));
    fail(error, at_step != nullptr ? std::optional{npu_->stream(segment).steps[at_step->step].position} : std::nullopt);
  }
}

ByteSpan Comparison::expected(TensorId id) {
  std::vector<std::size_t> nodes =
      interpreter_.nodes_for({id}, [this](TensorId known) { return reference_.has(known); });
  // Those before one that is sure to fail could take minutes, to no purpose.
  const auto blocked =
      std::ranges::find_if(nodes, [this](std::size_t node) { return !interpreter_.obstacle(node).empty(); });
  if (blocked != nodes.end()) nodes = {*blocked};
  for (const std::size_t node : nodes) {
    try {
      interpreter_.run(node, reference_);
    } catch (const Error& error) {
      throw error.within(
          fmt::format("the source's {} cannot be computed", describe(label(source(), source_index_, node))));
    }
  }
  return reference_[id];
}

/// Throws Error with the reason why it cannot be compared on this input.
void Comparison::measure(Checkpoint& checkpoint, const Stimulus& stimulus) {
  Verification::Tensor& result = checkpoint.result;
  const auto require_sure_of_pairs = [this] {
    if (!matched_.guessed) return;
    throw Error(ErrorCode::not_modelled,
                "it seems to differ, but some operators on the CPU have no names to tell them apart by");
  };
  if (!same_size(checkpoint.tensor)) {
    require_sure_of_pairs();
    result.difference = Verification::Difference{.cause = Cause::other_size};
    return;
  }
  const ByteSpan wanted = expected(checkpoint.tensor.source);
  if (const auto spoiled = spoiled_.find(checkpoint.tensor.compiled); spoiled != spoiled_.end()) {
    throw Error(ErrorCode::not_modelled, spoiled->second);
  }
  const Distance found = distance(result.port.type, wanted, actual_[checkpoint.tensor.compiled], result.tolerance);
  if (found.beyond > 0) require_sure_of_pairs();

  const std::size_t digest =
      std::hash<std::string_view>{}({reinterpret_cast<const char*>(wanted.data()), wanted.size()});
  result.varied = result.varied || digest != checkpoint.digest.value_or(digest);
  checkpoint.digest = digest;
  ++result.inputs_compared;
  if (found.largest <= result.largest_difference) return;
  result.largest_difference = found.largest;
  checkpoint.worse = found.beyond > 0;
  if (checkpoint.worse)
    result.difference = {stimulus.describe(), found.beyond, found.element, found.expected, found.actual};
}

/// Plays the input again with a trace, which would slow down every run that agrees. A cause is looked for once, unless
/// it was rounding: a larger difference may have another.
void Comparison::diagnose_latest(const Stimulus& stimulus) {
  const auto is_open = [this](const Checkpoint& checkpoint) {
    return checkpoint.worse && diagnoses_left_ > 0 &&
           (!checkpoint.diagnosis || checkpoint.diagnosis->cause == Cause::rounding);
  };
  for (Checkpoint& checkpoint : checkpoints_) {
    if (checkpoint.worse && diagnoses_left_ == 0 && checkpoint.diagnosis &&
        checkpoint.diagnosis->cause == Cause::rounding) {
      checkpoint.diagnosis.reset();
    }
  }
  if (std::ranges::none_of(checkpoints_, is_open)) return;
  Trace trace;
  play(stimulus, &trace, [&](Checkpoint& checkpoint) {
    if (!is_open(checkpoint)) return;
    --diagnoses_left_;
    running::TensorValues values{source()};
    for (const TensorId id : fed_) values.set(id, copy_of(reference_[id]));
    try {
      checkpoint.diagnosis =
          diagnose(interpreter_, values, trace, checkpoint.tensor.source, actual_[checkpoint.tensor.compiled]);
    } catch (const Error&) {
      checkpoint.diagnosis.emplace();  // The NPU's own values took the source where it has no known result.
    }
  });
}

void Comparison::explain(const Diagnosis& diagnosis, const std::vector<Verification::Hazard>& hazards,
                         Verification::Difference& difference) const {
  const auto is_among = [this](const Verification::Hazard& hazard, const std::vector<std::size_t>& nodes) {
    return hazard.op && hazard.op->subgraph == source_index_ && std::ranges::binary_search(nodes, hazard.op->index);
  };
  difference.cause = diagnosis.cause;
  for (const std::size_t node : diagnosis.first) difference.operators.push_back(label(source(), source_index_, node));
  if (diagnosis.cause == Cause::rounding) return;

  // The nearest hazards explain it best: those of the first operators, of any suspect, or of the model as a whole.
  const auto take = [&](const auto& wanted) {
    if (difference.hazards.empty()) std::ranges::copy_if(hazards, std::back_inserter(difference.hazards), wanted);
  };
  take([&](const Verification::Hazard& hazard) { return is_among(hazard, diagnosis.first); });
  if (!difference.hazards.empty()) difference.operators = {*difference.hazards.front().op};
  take([&](const Verification::Hazard& hazard) { return is_among(hazard, diagnosis.suspects); });
  take([](const Verification::Hazard& hazard) { return !hazard.op; });
  if (!difference.hazards.empty() && diagnosis.cause == Cause::other_weights) difference.cause = Cause::wrong_result;
}

void Comparison::report(Verification& result) const {
  std::set<std::tuple<TensorId, TensorId, std::int64_t, std::int64_t>> reported;
  for (const Checkpoint& checkpoint : checkpoints_) {
    Verification::Tensor tensor = checkpoint.result;
    // An output that an operator on the CPU also reads is compared twice, and mostly with the same result.
    if (!reported
             .emplace(checkpoint.tensor.compiled, checkpoint.tensor.source, tensor.inputs_compared,
                      tensor.largest_difference)
             .second)
      continue;
    if (tensor.difference && tensor.difference->cause == Cause::other_size) {
      const auto is_given = [](TensorId /*id*/) { return false; };
      explain({Cause::other_size, {}, interpreter_.nodes_for({checkpoint.tensor.source}, is_given)}, result.hazards,
              *tensor.difference);
    } else if (tensor.difference) {
      explain(checkpoint.diagnosis.value_or(Diagnosis{}), result.hazards, *tensor.difference);
    }
    // What no segment writes is of interest only if it is wrong, or is an output that Vela worked out.
    const bool folded_output = !tensor.reader && !source().tensor(checkpoint.tensor.source).view.values.known();
    if (tensor.segment || tensor.difference || folded_output) result.tensors.push_back(std::move(tensor));
  }
  for (const auto& [segment, failure] : failures_) result.violations.push_back(failure);
  for (const std::optional<std::size_t>& node : matched_.nodes) {
    if (node) result.cpu_operators.push_back(label(source(), source_index_, *node));
  }
  if (!imitated_.empty()) {
    result.notes.push_back(fmt::format(
        "Random values stood in for the results of {} on the CPU that opgate cannot compute, starting with {}.",
        counted(imitated_.size(), "operator"), describe(label(source(), source_index_, *imitated_.begin()))));
  }
  if (matched_.reordered) {
    result.notes.emplace_back(
        "The compiled model lists its inputs or outputs in another order than the source. They were paired by name.");
  }
  if (std::ranges::any_of(source().tensors, [](const GraphTensor& tensor) { return tensor.view.variable; })) {
    result.notes.emplace_back(
        "The variables started afresh for each input, so the state that one run leaves for the next was not compared.");
  }
}

}  // namespace opgate::detail::verifying
