#include "exercise.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <string>

#include <opgate/compiler/evaluate.hpp>
#include <opgate/compiler/lower.hpp>
#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/report.hpp>

#include "ethos_u/format/read_json.hpp"
#include "ethos_u/format/write_json.hpp"

namespace opgate::fuzz {
namespace {

// The product's own limits allow minutes of work, which a fuzzer would take for a hang.
constexpr std::int64_t largest_tensor = 1 << 16;
constexpr std::int64_t most_steps = 1 << 20;

bool is_small(const Graph& graph) {
  return std::ranges::all_of(graph.subgraphs(), [](const Subgraph& subgraph) {
    return std::ranges::all_of(subgraph.tensors,
                               [](const GraphTensor& tensor) { return tensor.view.elements() <= largest_tensor; });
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

Evaluator::Bytes filled(const Port& port, std::span<const std::byte> noise) {
  Evaluator::Bytes bytes(static_cast<std::size_t>(port.byte_size()));
  for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = noise[i % noise.size()];
  return bytes;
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
  if (!nlohmann::json::accept(render_json(reports))) throw std::logic_error("the JSON report is not JSON");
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
