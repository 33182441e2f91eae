#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include <fmt/ranges.h>

#include <opgate/report/fix.hpp>

#include "render/json_writer.hpp"
#include "render/terminal.hpp"

namespace opgate {
namespace {

using detail::reporting::describe_bytes;
using detail::reporting::describe_count;
using detail::reporting::Line;
using detail::reporting::Tone;

class FixText : detail::reporting::Terminal {
 public:
  using Terminal::Terminal;

  std::string write(const FixedModel& fixed) && {
    const Target& target = fixed.target;
    write_heading(fmt::format("{} on {}{}: {}", fixed.model.empty() ? "The model" : fixed.model, target.name,
                              target.release.empty() ? "" : fmt::format(" ({})", target.release),
                              fixed.changes.empty() ? "no changes" : counted(fixed.changes.size(), "change")));
    for (std::size_t i = 0; i < fixed.changes.size(); ++i) write_change(i + 1, fixed.changes[i]);
    write_ports(fixed.ports);
    write_standing(fixed);
    write_left(fixed.left);
    if (std::ranges::any_of(fixed.changes, [](const Change& change) { return change.error > 0; })) {
      leave_gap();
      put_wrapped(
          "Each error is at the rewritten operator's own output, and later layers can enlarge it. Test the "
          "model's accuracy, or use --exact.",
          0);
    }
    return std::move(text_);
  }

 private:
  static std::string subject(const std::optional<SourceOperator>& source) {
    if (!source) return "The model";
    return fmt::format("{} {}{}{}", source->type, detail::reporting::describe(NodeRef{source->subgraph, source->index}),
                       source->name.empty() ? "" : " ", detail::reporting::shortened(source->name, 60));
  }

  static std::string evidence(const Change& change) {
    if (change.proof == Change::Proof::unneeded) return "none: the arithmetic is as it was";
    const std::string error = change.error == 0 ? "none" : "at most " + counted(change.error, "step");
    if (change.proof == Change::Proof::every_input) return error + ", on every input";
    return fmt::format("{}, in {} values from seeded and extreme inputs", error,
                       describe_count(change.values_compared));
  }

  static std::string cost(const Change& change) {
    std::vector<std::string> parts;
    const auto add = [&](std::int64_t Work::*amount, std::string (*describe)(std::int64_t), const char* what) {
      if (change.before.*amount == change.after.*amount) return;
      parts.push_back(
          fmt::format("{} {} to {}", what, describe(change.before.*amount), describe(change.after.*amount)));
    };
    add(&Work::macs, describe_count, "multiply-accumulates");
    add(&Work::bytes_moved, describe_bytes, "data moved");
    add(&Work::constant_bytes, describe_bytes, "constants");
    return parts.empty() ? "as before" : fmt::to_string(fmt::join(parts, "; "));
  }

  void write_change(std::size_t number, const Change& change) {
    write_heading(fmt::format("{}. {}", number, subject(change.source)));
    std::vector<Line> lines;
    if (!change.rules.empty()) lines.push_back({"broke", fmt::to_string(fmt::join(change.rules, ", ")), Tone::warning});
    lines.push_back(
        {"rewrite", fmt::format("{}: {}", fmt::join(change.rewrites, ", then "), change.description), Tone::good});
    lines.push_back({"error", evidence(change), change.error > 0 ? Tone::warning : Tone::plain});
    if (change.source) lines.push_back({"cost", cost(change)});
    write_lines(lines, 3);
  }

  static std::string describe(const Port& port) {
    std::vector<std::string> sizes;
    sizes.reserve(port.shape.size());
    for (const std::int32_t size : port.shape) sizes.push_back(size < 0 ? "?" : std::to_string(size));
    std::string text = fmt::format("{}[{}]", name(port.type), fmt::join(sizes, ","));
    if (port.scale == 0) return text;
    return fmt::format("{} with scale {} and zero point {}", text, static_cast<float>(port.scale), port.zero_point);
  }

  void write_ports(const std::vector<PortChange>& ports) {
    if (ports.empty()) return;
    write_heading("Ports that have changed");
    std::vector<Line> lines;
    lines.reserve(ports.size());
    for (const auto& [is_input, subgraph, position, before, after, note] : ports) {
      lines.push_back({fmt::format("{} {}{}", is_input ? "input" : "output", position,
                                   subgraph > 0 ? fmt::format(" of subgraph {}", subgraph) : ""),
                       fmt::format("{} {}: {}.{}{}", detail::reporting::shortened(after.name),
                                   before ? fmt::format("was {}, and is now", describe(*before)) : "is new",
                                   describe(after), note.empty() ? "" : " ", note),
                       Tone::warning});
    }
    write_lines(lines, 2);
  }

  void write_standing(const FixedModel& fixed) {
    const bool npu = fixed.target.graph.npu;
    detail::reporting::Table table{.title = "Before and after"};
    table.numeric = {false, true, true};
    const auto add = [&](const char* label, std::size_t Standing::*count) {
      table.rows.push_back({label, std::to_string(fixed.before.*count), std::to_string(fixed.after.*count)});
    };
    add("operators", &Standing::operators);
    add(npu ? "on the CPU" : "not supported", &Standing::cpu_operators);
    add("hazards", &Standing::hazards);
    if (npu) add("NPU segments", &Standing::segments);
    add("bytes in the file", &Standing::file_bytes);
    write_table(std::move(table));
  }

  /// Operators of one type that are left for one reason go together.
  void write_left(const std::vector<Leftover>& left) {
    if (left.empty()) return;
    write_heading("Left as it was");
    std::vector<std::pair<const Leftover*, std::size_t>> groups;
    std::map<std::string, std::size_t> places;
    for (const Leftover& each : left) {
      const std::string key =
          fmt::format("{} {} {}", each.source ? each.source->type : "", fmt::join(each.rules, " "), each.why);
      const auto [place, is_new] = places.try_emplace(key, groups.size());
      if (is_new) groups.emplace_back(&each, 0);
      ++groups[place->second].second;
    }
    for (const auto& [first, count] : groups) {
      text_ += "  ";
      put_wrapped(subject(first->source) + (count > 1 ? fmt::format(", and {} more like it", count - 1) : ""), 4);
      std::vector<Line> lines{{"why", first->why}};
      if (!first->rules.empty())
        lines.insert(lines.begin(), {"breaks", fmt::to_string(fmt::join(first->rules, ", ")), Tone::warning});
      write_lines(lines, 4);
    }
  }
};

/// docs/fix.md describes each field.
class FixJson {
 public:
  std::string write(const FixedModel& fixed) && {
    json_.object([&] {
      field("format", 1);
      field("model", fixed.model);
      field("target", fixed.target.name);
      field("release", fixed.target.release.empty() ? std::nullopt : std::optional{fixed.target.release});
      list("changes", fixed.changes);
      list("ports", fixed.ports);
      object("before", fixed.before);
      object("after", fixed.after);
      list("left", fixed.left);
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

  void members(const Work& work) {
    field("macs", work.macs);
    field("bytes_moved", work.bytes_moved);
    field("constant_bytes", work.constant_bytes);
  }

  void members(const Change& change) {
    constexpr std::array proofs{"unneeded", "sampled", "every-input"};
    object("operator", change.source);
    json_.key("rules").array_of(change.rules);
    json_.key("rewrites").array_of(change.rewrites);
    field("description", change.description);
    field("proof", proofs.at(static_cast<std::size_t>(change.proof)));
    field("values_compared", change.values_compared);
    field("error", change.error);
    object("before", change.before);
    object("after", change.after);
  }

  void members(const Port& port) {
    field("name", port.name);
    field("type", name(port.type));
    json_.key("shape").array_of(port.shape);
    field("scale", std::isnormal(port.scale) ? std::optional{port.scale} : std::nullopt);
    field("zero_point", port.zero_point);
  }

  void members(const PortChange& port) {
    field("direction", port.is_input ? "input" : "output");
    field("subgraph", port.subgraph);
    field("position", port.position);
    object("before", port.before);
    object("after", port.after);
    field("note", port.note);
  }

  void members(const Standing& standing) {
    field("operators", standing.operators);
    field("cpu_operators", standing.cpu_operators);
    field("hazards", standing.hazards);
    field("segments", standing.segments);
    field("file_bytes", standing.file_bytes);
  }

  void members(const Leftover& left) {
    object("operator", left.source);
    json_.key("rules").array_of(left.rules);
    field("why", left.why);
  }

  template <class T>
  void field(std::string_view key, const T& value) {
    json_.key(key).value(value);
  }

  template <class T>
  void object(std::string_view key, const T& value) {
    json_.key(key).object([&] { members(value); });
  }

  template <class T>
  void object(std::string_view key, const std::optional<T>& value) {
    value ? object(key, *value) : field(key, nullptr);
  }

  template <class T>
  void list(std::string_view key, const std::vector<T>& values) {
    json_.key(key).array_of(values, [this](const T& value) {
      json_.break_line();
      json_.object([&] { members(value); });
    });
  }

  detail::reporting::JsonWriter json_;
};

}  // namespace

std::string fix_text(const FixedModel& fixed, bool colour) { return FixText{colour}.write(fixed); }
std::string fix_json(const FixedModel& fixed) { return FixJson{}.write(fixed); }

}  // namespace opgate
