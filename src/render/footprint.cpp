#include "render/footprint.hpp"

#include <string>
#include <utility>
#include <vector>

#include <opgate/report/footprint.hpp>

#include "advice/phrases.hpp"
#include "render/figures.hpp"
#include "render/json_writer.hpp"
#include "render/terminal.hpp"

namespace opgate {
namespace detail::reporting {

void write_footprint(JsonWriter& json, const Footprint& footprint) {
  const auto field = [&json](std::string_view key, const auto& value) { json.key(key).value(value); };
  field("target", footprint.target);
  field("system_config", footprint.system_config);
  field("memory_mode", footprint.memory_mode);
  field("arena_bytes", footprint.arena_bytes);
  field("staging_bytes", footprint.staging_bytes);
  field("sram_bytes", footprint.sram_bytes());
  field("file_bytes", footprint.file_bytes);
  field("estimated_cycles", footprint.estimated_cycles);
  field("estimated_seconds", footprint.estimated_seconds());
  field("clock_hz", footprint.clock_hz);
  field("segments", footprint.segments);
  field("npu_operators", footprint.npu_operators);
  field("cpu_operators", footprint.cpu_operators);
  json.key("peak").array_of(footprint.peak, [&](const Footprint::Occupant& occupant) {
    json.break_line();
    json.object([&] {
      field("name", occupant.name);
      field("kind", occupant.kind);
      field("bytes", occupant.bytes);
    });
  });
  json.key("timeline").array_of(footprint.timeline, [&](const Footprint::Moment& moment) {
    json.break_line();
    json.object([&] {
      field("subgraph", moment.subgraph);
      field("index", moment.index);
      field("type", moment.type);
      field("bytes", moment.bytes);
    });
  });
}

}  // namespace detail::reporting

std::string footprint_text(const Footprint& footprint, std::string_view file) {
  using namespace detail::reporting;
  std::vector<Line> lines{{"arena", exact_bytes(footprint.arena_bytes)}};
  if (footprint.staging_bytes)
    lines.push_back({"staging", exact_bytes(*footprint.staging_bytes) + " of dedicated SRAM"});
  lines.push_back({"file", exact_bytes(footprint.file_bytes)});
  if (footprint.segments == 0) {
    lines.push_back({"operators", "all are on the CPU; opgate check says why"});
  } else {
    lines.push_back({"operators", fmt::format("{} on the NPU, in {}, and {} on the CPU", footprint.npu_operators,
                                              counted(footprint.segments, "segment"), footprint.cpu_operators)});
    lines.push_back({"estimate", npu_time(footprint.estimated_cycles, footprint.clock_hz)});
    lines.push_back({"assuming", fmt::format("{} and {}", footprint.system_config, footprint.memory_mode)});
    lines.push_back(
        {"checked", "the commands were decoded again and break no rule; opgate verify compares their results"});
    lines.push_back({"caution", "files from opgate compile have not been run on silicon; test this one on your board"});
  }
  Terminal page;
  page.write_heading(fmt::format("{} is compiled for {}", file.empty() ? "The model" : file, footprint.target));
  page.write_lines(lines, 2);
  return std::move(page).finish();
}

std::string footprint_json(const Footprint& footprint) {
  detail::reporting::JsonWriter json;
  json.object([&] {
    json.key("format").value(1);
    json.key("run_on_silicon").value(false);
    write_footprint(json, footprint);
  });
  return std::move(json).finish() + "\n";
}

}  // namespace opgate
