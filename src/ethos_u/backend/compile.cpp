#include <algorithm>
#include <charconv>
#include <cmath>
#include <string>
#include <utility>

#include <fmt/format.h>

#include <opgate/compiler/compile.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/inspection.hpp>
#include <opgate/report/survey.hpp>
#include <opgate/report/wording.hpp>

#include "advice/operator_names.hpp"
#include "ethos_u/backend/commands.hpp"
#include "ethos_u/backend/fuse.hpp"
#include "ethos_u/backend/model_file.hpp"
#include "ethos_u/backend/occupancy.hpp"
#include "ethos_u/backend/order.hpp"
#include "ethos_u/backend/preconditions.hpp"
#include "ethos_u/format/ports.hpp"
#include "ethos_u/lowering/lower.hpp"
#include "io/mapped_file.hpp"

namespace opgate::detail::backend {
namespace {

Target target_for(const CompileOptions& options) {
  const Target target = require_target(options.target.empty() ? default_target : options.target);
  if (target.hardware == nullptr || target.hardware->family == Hardware::Family::ethos_u85) {
    throw Error(ErrorCode::not_modelled, fmt::format("compile handles the Ethos-U55 and U65, and not {}", target.name));
  }
  return target;
}

void require_tflite(std::span<const std::byte> model) {
  constexpr std::string_view mark = "TFL3";
  if (model.size() >= 2 * mark.size() &&
      std::ranges::equal(model.subspan(mark.size(), mark.size()), std::as_bytes(std::span{mark})))
    return;
  throw Error(ErrorCode::unknown_format,
              "compile takes a .tflite file, since it writes the CPU's operators as they were");
}

class Compiler {
 public:
  Compiler(std::span<const std::byte> model, const CompileOptions& options)
      : model_(model),
        options_(options),
        target_(target_for(options)),
        system_(timing::memory_system(*target_.hardware, options.system_config, options.memory_mode)),
        graph_(load_model(model)) {
    require_tflite(model);
    if (options.sram_bytes.value_or(0) < 0) throw Error(ErrorCode::invalid, "the size of the SRAM is negative");
    if (system_.has_dedicated_sram() && options.sram_bytes.value_or(alignment) < alignment)
      throw Error(ErrorCode::invalid, fmt::format("a dedicated SRAM must have at least {} bytes", alignment));
    const std::vector<std::string> words = split_lists(options.ignore_ops);
    for (const std::string& word : words) {
      if (!has_operator_named(graph_, word)) require_op_type(word);
    }
    ignored_ = types_named(words, graph_);
  }

  Compilation run() {
    const std::int64_t limit = system_.has_dedicated_sram() ? saturated : options_.sram_bytes.value_or(saturated);
    const std::int64_t goal = options_.optimise == Optimise::size ? 0 : limit;
    Compilation best = attempt(Turn::earliest, goal);
    // A branch that waits for a later segment holds its input meanwhile, which may be smaller than its result.
    if (best.footprint.arena_bytes > goal && program_.segments.size() > 1) {
      Compilation other = attempt(Turn::latest, goal);
      if (other.footprint.arena_bytes < best.footprint.arena_bytes) best = std::move(other);
    }
    if (best.footprint.arena_bytes > limit) throw DoesNotFit(why_not_within(limit, best.footprint), best.footprint);
    return best;
  }

 private:
  Compilation attempt(Turn turn, std::int64_t goal) {
    program_ = lowering::lower_all_but(ignored_, graph_, target_, require_target("ethos-u55-native"), turn);
    require_one_source_each(graph_, program_);
    require_true_sizes(graph_, program_);
    const bool dedicated = system_.has_dedicated_sram();
    Setting setting{*target_.hardware, system_, dedicated ? options_.sram_bytes.value_or(system_.staging_bytes) : 0,
                    program_.constants};
    const std::vector<Plan> plans = plan_all(setting, goal);
    Compilation result{write(plans, setting), {.target = std::string{target_.hardware->name}}};
    Footprint& footprint = result.footprint;
    footprint.system_config = system_.system_config;
    footprint.memory_mode = system_.memory_mode;
    footprint.clock_hz = system_.clock_hz;
    footprint.file_bytes = std::ssize(result.file);
    footprint.arena_bytes = bases_of(plans).back();
    footprint.cpu_operators = program_.cpu_operators.size();
    for (const ProgramSegment& segment : program_.segments) footprint.npu_operators += segment.operators.size();
    describe_occupancy(graph_, plans, footprint);
    if (dedicated) footprint.staging_bytes = 0;
    if (!program_.segments.empty()) read_back(result.file, footprint);
    return result;
  }

  Flow prepared(std::size_t subgraph, Parts parts) const {
    Flow flow = flow_of(graph_, program_, subgraph);
    fuse(flow, program_.constants, *target_.hardware, parts);
    reorder(flow);
    return flow;
  }

  Plan plan_one(std::size_t subgraph, Setting& setting, std::int64_t bytes) const {
    Plan plan = plan_within(prepared(subgraph, Parts::shared), setting, bytes);
    if (plan.arena.bytes <= bytes) return plan;
    const Flow with_copies = prepared(subgraph, Parts::copied);
    if (with_copies.tasks.size() == plan.flow.tasks.size()) return plan;
    Plan other = plan_within(with_copies, setting, bytes);
    return std::move(other.arena.bytes < plan.arena.bytes ? other : plan);
  }

  /// If the fastest plans are too large together, the first subgraph gets what the others can spare.
  std::vector<Plan> plan_all(Setting& setting, std::int64_t bytes) const {
    std::vector<Plan> plans(graph_.subgraphs().size());
    if (bytes > 0) {
      for (std::size_t i = 0; i < plans.size(); ++i) plans[i] = fastest_plan(prepared(i, Parts::shared), setting);
      if (bases_of(plans).back() <= bytes) return plans;
    }
    for (std::size_t i = plans.size(); i-- > 0;) {
      plans[i] = plan_one(i, setting, i == 0 ? bytes : 0);
      bytes -= plans[i].arena.bytes;
    }
    return plans;
  }

  std::vector<std::byte> write(std::span<const Plan> plans, Setting& setting) const {
    try {
      return write_model(model_, graph_, program_, plans, setting);
    } catch (const Unprecedented& fault) {
      const SourceOperator op = label(graph_.subgraphs()[fault.subgraph], fault.subgraph, fault.node);
      const RuleInfo& rule = fault.reason.rule();
      throw Declined(
          fmt::format("cannot compile {}: {}: {}. {}", describe(op), rule.id, to_string(fault.reason), doc(rule)),
          rule.id);
    }
  }

  /// Every segment names all the weights, and a reader limits how often a file may do that.
  CompiledModel reload(std::span<const std::byte> file) const {
    try {
      return load_compiled_model(file);
    } catch (const Error& error) {
      if (error.code() != ErrorCode::over_limit) throw;
      throw Error(
          ErrorCode::over_limit,
          fmt::format("a file of {} NPU segments is past the limits for reading it back; opgate fix may join them",
                      program_.segments.size()));
    }
  }

  /// Judges the file as it would anyone's, and takes the figures from that.
  void read_back(std::span<const std::byte> file, Footprint& footprint) const {
    const Inspection found =
        inspect(reload(file), {.system_config = footprint.system_config, .memory_mode = footprint.memory_mode});
    if (!found.violations.empty()) {
      const Inspection::Violation& fault = found.violations.front();
      throw Declined(
          fmt::format("the compiled model fails its own check, which is a fault of opgate's: {}: {} (segment {}, "
                      "byte {})",
                      fault.rule->id, fault.reason, fault.segment, fault.position),
          fault.rule->id);
    }
    if (!std::ranges::all_of(found.segments, &Inspection::Segment::checked))
      throw Error(ErrorCode::over_limit, "the compiled model touches more memory than its check can follow");
    footprint.segments = found.segments.size();
    footprint.arena_bytes = found.arena_bytes;
    footprint.estimated_cycles = found.estimate.value().cycles;
    if (footprint.staging_bytes) footprint.staging_bytes = found.staging_bytes.value_or(alignment);
  }

  static std::string why_not_within(std::int64_t limit, const Footprint& smallest) {
    constexpr std::size_t most_named = 3, longest_name = 80;
    std::vector<std::string> largest;
    std::int64_t sum = 0;
    for (const auto& [name, kind, bytes] : std::span{smallest.peak}.first(std::min(smallest.peak.size(), most_named))) {
      sum += bytes;
      const std::string shown = name.empty() ? "a tensor with no name" : name.substr(0, longest_name);
      largest.push_back(fmt::format("{}{} ({} bytes)", kind == "tensor" ? "" : kind + " of ", shown, bytes));
    }
    return fmt::format("it does not fit {} bytes of SRAM: the smallest plan takes {}{}{}{}", limit,
                       smallest.arena_bytes, largest.empty() ? "" : ", and at its peak holds ",
                       join_words(largest, "and"),
                       sum > smallest.arena_bytes ? ", one of which takes the place of another row by row" : "");
  }

  std::span<const std::byte> model_;
  const CompileOptions& options_;
  Target target_;
  timing::MemorySystem system_;
  Graph graph_;
  OpSet ignored_;
  Program program_;
};

}  // namespace
}  // namespace opgate::detail::backend

namespace opgate {

Compilation compile(std::span<const std::byte> model, const CompileOptions& options) {
  return detail::backend::Compiler{model, options}.run();
}

Compilation compile(const std::string& path, const CompileOptions& options) {
  const Target target = detail::backend::target_for(options);
  detail::timing::memory_system(*target.hardware, options.system_config, options.memory_mode);
  try {
    return compile(detail::MappedFile{path}.bytes(), options);
  } catch (const Declined&) {
    throw;
  } catch (const Error& error) {
    throw error.in_file(path == "-" ? "standard input" : path);
  }
}

std::int64_t parse_size(std::string_view text) {
  constexpr std::size_t most_digits = 12, most_decimals = 6;
  const std::size_t unit_at = std::min(text.find_first_not_of("0123456789."), text.size());
  std::string digits{text.substr(0, unit_at)};
  std::int64_t divisor = 1;
  const std::size_t point = digits.find('.');
  if (point != std::string::npos && digits.size() - point <= most_decimals + 1) {
    for (std::size_t i = digits.erase(point, 1).size(); i > point; --i) divisor *= 10;
  }
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error == std::errc{} && end == digits.data() + digits.size() && digits.size() <= most_digits) {
    const std::string_view unit = text.substr(unit_at);
    if (divisor == 1 && (unit.empty() || unit == "B")) return number;
    const std::size_t power = unit.empty() ? unit.npos : std::string_view{"KkMmGg"}.find(unit.front());
    if (power != unit.npos && (unit.size() == 1 || unit.substr(1) == "B" || unit.substr(1) == "iB"))
      return saturating_mul(number, std::int64_t{1} << 10 * (power / 2 + 1)) / divisor;
  }
  throw Error(ErrorCode::invalid,
              fmt::format("'{}' is no size; give bytes, or a number with K, M or G, as in 256K", text));
}

}  // namespace opgate
