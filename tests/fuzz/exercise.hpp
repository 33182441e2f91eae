#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <opgate/compiler/program.hpp>
#include <opgate/compiler/verify.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

#include "ethos_u/stream/executor.hpp"

/// What the fuzzers do with an input. A refusal is an Error; any other exception, and an Error from
/// a step that has no reason to refuse, escapes and counts as a crash.
namespace opgate::fuzz {

template <class Step>
auto unless_refused(Step step) -> std::optional<decltype(step())> {
  try {
    return step();
  } catch (const Error&) {
    return std::nullopt;
  }
}

/// Reports on a graph for one target in every format. `choice` picks the target.
void report(const Graph& graph, std::size_t choice);

/// Nothing if the graph is declined, or too large to lower many times a second.
std::optional<Program> lowered(const Graph& graph);

/// Evaluates each segment that is small enough, on inputs made from `noise`.
void run(const Program& program, std::span<const std::byte> noise);

/// The file that `fix` makes, which must load. Nothing if it is refused or too large.
std::optional<std::vector<std::byte>> fixed(const Graph& graph, std::span<const std::byte> file, std::size_t choice);

/// The same for `compile`. `choice` picks the chip and the goal.
std::optional<std::vector<std::byte>> compiled(std::span<const std::byte> file, std::size_t choice);

/// Whether it runs many times a second.
bool is_quick(const detail::stream::Stream& stream);

/// Inspects a compiled model in both formats, and runs it if that is quick.
void inspect_and_run(const CompiledModel& model, std::span<const std::byte> noise);

/// On one generated input. Nothing if the pair is refused or too large.
std::optional<Verification> verified(std::span<const std::byte> source, const CompiledModel& model);

/// A program's two files as one input: its JSON, a null byte, and its constants.
std::vector<std::byte> pack(const Program& program);
Program unpack(std::span<const std::byte> packed);

}  // namespace opgate::fuzz
