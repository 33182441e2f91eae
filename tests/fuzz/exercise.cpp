#include "exercise.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <opgate/compiler/compile.hpp>
#include <opgate/compiler/evaluate.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/compiler/run.hpp>
#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/fix.hpp>
#include <opgate/report/footprint.hpp>
#include <opgate/report/inspection.hpp>
#include <opgate/report/report.hpp>
#include <opgate/report/verification.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/evaluator/primitive.hpp"
#include "ethos_u/format/read_json.hpp"
#include "ethos_u/format/write_json.hpp"
#include "ethos_u/run/interpreter.hpp"

namespace opgate::fuzz {
namespace {

// The product's own limits allow minutes of work, which a fuzzer would take for a hang.
constexpr std::int64_t largest_tensor = 1 << 16;
constexpr std::int64_t largest_proven = 1 << 12;
constexpr std::int64_t most_steps = 1 << 20;

/// Both as the file stores its shapes, and as they follow from its inputs.
bool is_small(const Graph& graph, std::int64_t largest = largest_tensor) {
  const auto has_small_tensors = [largest](const Subgraph& subgraph) {
    return std::ranges::all_of(subgraph.tensors,
                               [largest](const GraphTensor& tensor) { return tensor.view.elements() <= largest; });
  };
  return std::ranges::all_of(graph.subgraphs(), [&](const Subgraph& subgraph) {
    return has_small_tensors(subgraph) && has_small_tensors(detail::running::Interpreter{subgraph}.subgraph());
  });
}

bool is_small(const ProgramSegment& segment) {
  std::int64_t steps = 0;
  for (const std::int64_t bytes : segment.buffers) steps = saturating_add(steps, bytes);
  for (const Primitive& primitive : segment.primitives) {
    const FeatureMap& output = primitive.output;
    const Extent& window = primitive.kernel.size;
    const bool sums_depth = primitive.type == PrimitiveType::conv || primitive.type == PrimitiveType::reduce_sum;
    const std::array factors{output.height, output.width, output.depth,
                             window.h,      window.w,     sums_depth ? primitive.input.depth : 1};
    steps = saturating_add(steps, Shape{factors}.elements());
  }
  return steps <= most_steps;
}

bool is_small(const CompiledModel& model) {
  const detail::Container& container = model.container();
  return is_small(model.graph()) && container.arena_bytes <= most_steps &&
         std::ranges::all_of(container.segments, [&container](const detail::NpuSegment& segment) {
           const auto stream =
               unless_refused([&] { return detail::stream::decode(segment.payload.commands, *container.hardware); });
           return std::ranges::max(segment.region_bytes) <= most_steps && (!stream || is_quick(*stream));
         });
}

Evaluator::Bytes filled(const Port& port, std::span<const std::byte> noise) {
  Evaluator::Bytes bytes(static_cast<std::size_t>(port.byte_size()));
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = noise[i % noise.size()];
  return bytes;
}

void require_json(const std::string& text) {
  if (!nlohmann::json::accept(text)) throw std::logic_error("the JSON report is not JSON");
}

}  // namespace

void report(const Graph& graph, std::size_t choice) {
  const std::span<const Prebuilt> all = prebuilt_targets();
  std::array chosen{all[choice % all.size()].target, all[choice / all.size() % all.size()].target};
  // Most releases of Vela have no answer for TOSA.
  if (is_tosa(graph) && chosen[0].tosa == nullptr && !chosen[0].graph.all_or_nothing)
    chosen[0] = require_target(default_target);
  const std::array reports{make_report(graph, chosen[0]), make_report(graph, chosen)};
  const std::span alone = std::span{reports}.first(1);
  render_text(alone, {.verbose = true, .colour = true});
  render_text(reports);
  render_markdown(reports, {.verbose = true});
  render_html(reports);
  unless_refused([alone] { return render_resolver(alone); });
  require_json(render_json(reports));
}

std::optional<Program> lowered(const Graph& graph) {
  if (!is_small(graph)) return std::nullopt;
  return unless_refused([&graph] { return lower(graph, require_target("ethos-u55-128")); });
}

void run(const Program& program, std::span<const std::byte> noise) {
  Evaluator evaluator{program};
  for (std::size_t index = 0; index < program.segments.size(); ++index) {
    if (!is_small(program.segments[index])) continue;
    std::vector<Evaluator::Bytes> inputs;
    for (const Port& port : program.segments[index].inputs) inputs.push_back(filled(port, noise));
    const std::vector<std::span<const std::byte>> views(inputs.begin(), inputs.end());
    unless_refused([&] { return evaluator.run_segment(index, views); });
  }
}

std::optional<std::vector<std::byte>> fixed(const Graph& graph, std::span<const std::byte> file, std::size_t choice) {
  if (!is_small(graph, largest_proven)) return std::nullopt;
  const std::span<const Prebuilt> all = prebuilt_targets();
  const Target& target = all[choice % 2 == 0 ? 0 : choice / 4 % all.size()].target;
  const auto result = unless_refused([&] { return fix_model(file, target, {.change_ports = choice % 4 >= 2}); });
  if (!result) return std::nullopt;
  fix_text(*result, true);
  require_json(fix_json(*result));
  load_model(result->file);
  return result->file;
}

std::optional<std::vector<std::byte>> compiled(std::span<const std::byte> file, std::size_t choice) {
  if (!is_small(load_model(file), largest_proven)) return std::nullopt;
  constexpr std::array chips{"ethos-u55-32", "ethos-u55-128", "ethos-u65-512"};
  const CompileOptions options{chips[choice / 2 % chips.size()], choice % 2 == 0 ? Optimise::speed : Optimise::size};
  const auto result = unless_refused([&] { return compile(file, options); });
  if (!result) return std::nullopt;
  footprint_text(result->footprint);
  require_json(footprint_json(result->footprint));
  if (!is_compiled_model(load_model(result->file))) return std::nullopt;
  return result->file;
}

bool is_quick(const detail::stream::Stream& stream) {
  std::int64_t steps = 0;
  for (const detail::stream::Step& step : stream.steps) {
    if (const auto* operation = step.operation())
      steps = saturating_add(steps, detail::evaluator::steps_of(operation->primitive));
  }
  return steps < 4 * most_steps;
}

void inspect_and_run(const CompiledModel& model, std::span<const std::byte> noise) {
  if (const auto found = unless_refused([&model] { return inspect(model, {.commands = true}); })) {
    inspection_text(*found);
    require_json(inspection_json(*found));
  }
  if (!is_small(model)) return;
  unless_refused([&] {
    Runner runner{model};
    std::vector<Runner::Bytes> inputs;
    for (const Port& port : runner.inputs()) inputs.push_back(filled(port, noise));
    return runner.run(std::vector<std::span<const std::byte>>(inputs.begin(), inputs.end()));
  });
}

std::optional<Verification> verified(std::span<const std::byte> source, const CompiledModel& model) {
  auto graph = unless_refused([source] { return load_model(source); });
  if (!graph || !is_small(*graph, largest_proven) || !is_small(model)) return std::nullopt;
  auto result = unless_refused([&] {
    Verifier verifier{std::move(*graph), model};
    verifier.compare_generated(1);
    return verifier.result();
  });
  if (!result) return std::nullopt;
  verification_text(*result, true);
  require_json(verification_json(*result));
  return result;
}

std::vector<std::byte> pack(const Program& program) {
  const std::string text = detail::program_json::text_of(program) + '\0';
  const auto bytes = std::as_bytes(std::span{text});
  std::vector<std::byte> packed(bytes.begin(), bytes.end());
  packed.insert(packed.end(), program.constants.begin(), program.constants.end());
  return packed;
}

Program unpack(std::span<const std::byte> packed) {
  const std::string_view whole = detail::as_text(packed);
  const std::string_view text = whole.substr(0, whole.find('\0'));
  return detail::program_json::read_program(text, packed.subspan(std::min(text.size() + 1, packed.size())));
}

}  // namespace opgate::fuzz
