#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include <opgate/report/detail/escape.hpp>
#include <opgate/report/inspection.hpp>
#include <opgate/report/wording.hpp>

#include "advice/phrases.hpp"
#include "render/figures.hpp"
#include "render/terminal.hpp"

namespace opgate::detail::reporting {
namespace {

constexpr std::size_t most_ports = 8;
constexpr std::size_t most_segments = 12;
constexpr std::size_t most_costliest = 5;
constexpr std::size_t most_violations = 10;

std::string speed(const Inspection::Memory& memory) {
  return fmt::format("{} at {} byte{} a cycle", memory.name, memory.bytes_per_cycle,
                     memory.bytes_per_cycle == 1 ? "" : "s");
}

std::string placed(const Inspection::PlacedTensor& tensor) {
  return fmt::format("{}  {}{}  {}", shortened(tensor.name), name(tensor.type), to_string(Shape{tensor.shape}),
                     tensor.offset ? fmt::format("{}+{}", tensor.region, *tensor.offset) : "placed by the runtime");
}

/// "#3", or "#1:3" in another subgraph than the first.
std::string operator_number(std::size_t subgraph, std::size_t index) {
  return subgraph == 0 ? fmt::format("#{}", index) : fmt::format("#{}:{}", subgraph, index);
}

class InspectionText {
 public:
  explicit InspectionText(const Inspection& found) : found_(found) {}

  std::string write() && {
    page_.write_heading(
        fmt::format("{} is compiled for {}", found_.model.empty() ? "The model" : found_.model, found_.target));
    page_.write_lines(summary(), 2);
    write_violations();
    if (found_.segments.size() > 1) write_segments();
    if (found_.estimate && !found_.estimate->costliest.empty()) write_costliest(*found_.estimate);
    std::string text = std::move(page_).finish();
    for (std::size_t number = 0; number < found_.segments.size(); ++number) list_commands(number, text);
    return text;
  }

 private:
  std::string compiler() const {
    if (found_.compiler.empty()) return "not stated";
    if (found_.compiler != "Vela") return found_.compiler;
    if (found_.compiler_core.empty()) return "Vela, which does not state its release";
    return fmt::format("Vela's {} core, which does not state its release", found_.compiler_core);
  }

  std::vector<Line> summary() const {
    std::vector<Line> lines{{"compiler", compiler()}, {"arena", exact_bytes(found_.arena_bytes)}};
    if (found_.staging_bytes) lines.push_back({"staging", exact_bytes(*found_.staging_bytes) + " of dedicated SRAM"});
    lines.push_back({"constants", exact_bytes(found_.constant_bytes)});
    lines.push_back({"commands", fmt::format("{}, as {}", exact_bytes(found_.command_bytes), found_.payload)});
    add_ports("input", found_.inputs, lines);
    add_ports("output", found_.outputs, lines);
    lines.push_back({"on the NPU", on_npu()});
    lines.push_back({"on the CPU", on_cpu()});
    if (const auto& estimate = found_.estimate) {
      lines.push_back({"estimate", npu_time(estimate->cycles, estimate->clock_hz)});
      lines.push_back(
          {"assuming", fmt::format("{} and {}: constants in {}, arena in {}", estimate->system_config,
                                   estimate->memory_mode, speed(estimate->constants), speed(estimate->arena))});
    }
    if (!found_.violations.empty()) {
      const bool only_warnings = std::ranges::all_of(found_.violations, &Inspection::Violation::advisory);
      lines.push_back(
          {"rules", counted(found_.violations.size(), only_warnings ? "warning" : "violation") + ", listed below"});
    } else if (std::ranges::all_of(found_.segments, &Inspection::Segment::checked)) {
      lines.push_back(
          {"rules", "the commands break none; opgate verify compares their results with the source model's"});
    }
    for (const std::string& note : found_.notes) lines.push_back({"note", note});
    return lines;
  }

  static void add_ports(const std::string& label, const std::vector<Inspection::PlacedTensor>& ports,
                        std::vector<Line>& lines) {
    for (std::size_t i = 0; i < std::min(ports.size(), most_ports); ++i) lines.push_back({label, placed(ports[i])});
    if (ports.size() > most_ports) lines.push_back({label, and_more(ports.size() - most_ports)});
  }

  static std::string and_more(std::size_t count) {
    return fmt::format("and {} more, which --format json lists", count);
  }

  std::string on_npu() const {
    std::int64_t operations = 0, transfers = 0;
    for (const Inspection::Segment& segment : found_.segments) {
      operations += segment.operations;
      transfers += segment.transfers;
    }
    return fmt::format("{}, with {} and {}", counted(found_.segments.size(), "segment"),
                       counted(operations, "operation"), counted(transfers, "DMA transfer"));
  }

  /// By type, the commonest first.
  std::string on_cpu() const {
    if (found_.cpu_operators.empty()) return found_.container == "pte" ? "not shown" : "nothing";
    std::map<std::string_view, std::vector<const Inspection::CpuOperator*>> by_type;
    for (const Inspection::CpuOperator& op : found_.cpu_operators) by_type[op.type].push_back(&op);
    std::vector<std::vector<const Inspection::CpuOperator*>> groups;
    groups.reserve(by_type.size());
    for (auto& entry : by_type) groups.push_back(std::move(entry.second));
    std::ranges::sort(groups, {}, [](const auto& group) { return std::pair{-std::ssize(group), group.front()}; });
    std::vector<std::string> words;
    words.reserve(groups.size());
    for (const auto& group : groups) {
      const Inspection::CpuOperator& first = *group.front();
      words.push_back(group.size() == 1 ? fmt::format("{} {}", first.type, operator_number(first.subgraph, first.index))
                                        : fmt::format("{} {}", group.size(), first.type));
    }
    return join_words(words, "and");
  }

  void write_violations() {
    for (std::size_t i = 0; i < std::min(found_.violations.size(), most_violations); ++i) {
      const Inspection::Violation& violation = found_.violations[i];
      page_.write_heading(fmt::format("{} is broken in segment {} at byte {}{}", violation.rule->id, violation.segment,
                                      violation.position,
                                      violation.count > 1 ? ", and " + counted(violation.count - 1, "more time") : ""));
      std::vector<Line> lines{{"seen", violation.reason}};
      if (!violation.tensor.empty()) lines.push_back({"tensor", violation.tensor});
      lines.push_back({"rule", doc(*violation.rule)});
      lines.push_back(
          violation.advisory
              ? Line{"note", "Only a warning: Vela does this on purpose, and it is not known to be a fault."}
              : Line{"fix", remedy(*violation.rule)});
      page_.write_lines(lines, 2);
    }
    if (found_.violations.size() > most_violations)
      page_.write_heading(and_more(found_.violations.size() - most_violations));
  }

  void write_segments() {
    const std::size_t count = found_.segments.size(), shown = std::min(count, most_segments);
    Table table{
        shown == count ? "Segments" : fmt::format("The first {} segments; --format json lists all {}", shown, count),
        {{"segment", "operator", "operations", "transfers", "command bytes", "cycles"}},
        std::vector<bool>(6, true)};
    for (std::size_t number = 0; number < shown; ++number) {
      const Inspection::Segment& segment = found_.segments[number];
      table.rows.push_back({fmt::to_string(number), operator_number(segment.subgraph, segment.index),
                            grouped(segment.operations), grouped(segment.transfers), grouped(segment.command_bytes),
                            segment.estimated_cycles ? grouped(*segment.estimated_cycles) : "-"});
    }
    page_.write_table(std::move(table));
  }

  void write_costliest(const Inspection::Estimate& estimate) {
    Table table{"Costliest operations",
                {{"cycles", "share", "count", "limited by", "at", "operation"}},
                {true, true, true, false, false, false}};
    for (std::size_t i = 0; i < std::min(estimate.costliest.size(), most_costliest); ++i) {
      const Inspection::Work& work = estimate.costliest[i];
      table.rows.push_back({grouped(work.cycles), percent(work.cycles, estimate.cycles - work.cycles),
                            grouped(work.count), work.limited_by, fmt::format("{}:{}", work.segment, work.position),
                            fmt::format("{} {}", work.name, work.operands)});
    }
    page_.write_table(std::move(table));
  }

  /// Never wrapped, so that grep and diff see one operation on each line.
  void list_commands(std::size_t number, std::string& text) const {
    const Inspection::Segment& segment = found_.segments[number];
    if (segment.commands.empty()) return;
    text += fmt::format("\nSegment {}, operator {}\n", number, operator_number(segment.subgraph, segment.index));
    for (const auto& tensor : segment.inputs) text += fmt::format("  input   {}\n", escape_terminal(placed(tensor)));
    for (const auto& tensor : segment.outputs) text += fmt::format("  output  {}\n", escape_terminal(placed(tensor)));
    const auto add_row = [&](const auto& position, std::string_view cycles, std::string_view what,
                             std::string_view operands) {
      text += fmt::format("  {:>8}  ", position);
      if (found_.estimate) text += fmt::format("{:>9}  ", cycles);
      text += operands.empty() ? fmt::format("{}\n", what) : fmt::format("{:<12}  {}\n", what, operands);
    };
    add_row("byte", "cycles", "command", "");
    for (const Inspection::Command& command : segment.commands) {
      add_row(command.position, command.estimated_cycles ? grouped(*command.estimated_cycles) : "", command.name,
              command.operands);
    }
  }

  const Inspection& found_;
  Terminal page_;
};

}  // namespace
}  // namespace opgate::detail::reporting

namespace opgate {

std::string inspection_text(const Inspection& inspection) {
  return detail::reporting::InspectionText{inspection}.write();
}

}  // namespace opgate
