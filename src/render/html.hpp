#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/report/detail/escape.hpp>

#include "render/comparison.hpp"
#include "render/entries.hpp"
#include "render/json_writer.hpp"
#include "render/page/files.hpp"

/// One page that needs nothing else. The summary and the causes are markup; a script draws the graph from data.
namespace opgate::detail::reporting {

inline std::string_view class_of(Tone tone) {
  switch (tone) {
    case Tone::good: return "good";
    case Tone::warning: return "warning";
    case Tone::bad: return "bad";
    default: return "plain";
  }
}

/// The operators in the order in which they run, so that each segment is one stretch of rows.
class GraphData {
 public:
  GraphData(const Report& report, std::span<const Entry> entries) : report_(report), causes_(report.subgraphs.size()) {
    for (std::size_t s = 0; s < causes_.size(); ++s) causes_[s].resize(report.subgraphs[s].nodes.size());
    for (std::size_t number = 0; number < entries.size(); ++number) {
      for (const NodeRef at : entries[number].operators) causes_[at.subgraph][at.index].push_back(number);
    }
  }

  /// For the inside of a script element, which any "<" might end.
  std::string text() && {
    json_.array([&] {
      for (std::size_t s = 0; s < causes_.size(); ++s) write_subgraph(s);
    });
    std::string safe;
    for (const char c : std::move(json_).finish()) c == '<' ? safe += "\\u003c" : safe += c;
    return safe;
  }

 private:
  void write_subgraph(std::size_t s) {
    const Dependencies dependencies{report_.subgraphs[s]};
    const Partition& partition = report_.partitions[s];
    row_of_.assign(report_.subgraphs[s].nodes.size(), no_node);
    const auto write = [&](std::size_t node, std::string_view band) { write_row({s, node}, band, dependencies); };
    const std::string where = s > 0 ? fmt::format("Subgraph {}: ", s) : "";
    const bool npu = is_npu(report_.target());
    const char* elsewhere = report_.lists_backends ? "Other backends" : npu ? "CPU" : "Not supported";

    for (const Step& step : partition.steps) {
      if (step.placement == Placement::cpu) {
        write(step.index, where + elsewhere);
        continue;
      }
      ++segments_;
      const std::string band =
          where + (npu ? fmt::format("NPU segment {}", segments_) : std::string{report_.target().name});
      for (const std::size_t node : partition.segments[step.index].nodes) write(node, band);
    }
    for (const std::size_t node : dependencies.order()) {
      if (row_of_[node] == no_node) write(node, where + "Unused");
    }
  }

  void write_row(NodeRef at, std::string_view band, const Dependencies& dependencies) {
    const Node& node = report_.node(at);
    const Entry entry = operator_entry(report_, at);
    json_.break_line();
    json_.object([&] {
      json_.key("id").value(describe(at));
      json_.key("type").value(escape_terminal(display_type(node.op)));
      json_.key("name").value(escape_terminal(report_.subgraphs[at.subgraph].name_of(node)));
      json_.key("shapes").value(signature(node.op));
      json_.key("outcome").value(outcome(report_, at));
      json_.key("tone").value(class_of(entry.tone));
      if (placement_at(report_, at) == Placement::dropped) json_.key("unused").value(true);
      json_.key("band").value(band);
      json_.key("causes").array_of(causes_[at.subgraph][at.index]);
      json_.key("after").array_of(dependencies.before(at.index), [&](std::size_t earlier) {
        if (row_of_[earlier] != no_node) json_.value(row_of_[earlier]);
      });
      json_.key("lines").array_of(entry.lines, [&](const Line& line) {
        json_.array_of(std::vector{line.label, escape_terminal(line.text), std::string{class_of(line.tone)}});
      });
    });
    row_of_[at.index] = rows_++;
  }

  const Report& report_;
  JsonWriter json_;
  std::vector<std::vector<std::vector<std::size_t>>> causes_;
  std::vector<std::size_t> row_of_;
  std::size_t rows_ = 0, segments_ = 0;
};

inline void append_html(std::string& page, const std::vector<Line>& lines) {
  page += "<dl>";
  for (const Line& line : lines) {
    page += fmt::format("<dt class={}>{}</dt><dd>{}</dd>\n", class_of(line.tone), escape_html(line.label),
                        escape_html(line.text));
  }
  page += "</dl>";
}

inline void append_html(std::string& page, const Table& table) {
  page += fmt::format("<h1>{}</h1><div class=table><table>\n", escape_html(table.title));
  for (const std::vector<std::string>& row : table.rows) {
    const char* tag = &row == &table.rows.front() ? "th" : "td";
    page += "<tr>";
    for (std::size_t i = 0; i < row.size(); ++i) {
      page += fmt::format("<{0}{1}>{2}</{0}>", tag, table.numeric[i] ? " class=number" : "", escape_html(row[i]));
    }
    page += "</tr>\n";
  }
  page += "</table></div>\n";
}

inline void append_html_causes(std::string& page, std::span<const Entry> entries) {
  constexpr std::size_t open_causes = 3;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const Entry& entry = entries[i];
    page += fmt::format("<details class='cause {}'{}><summary>{}</summary>", class_of(entry.tone),
                        i < open_causes ? " open" : "", escape_html(entry.title));
    if (!entry.subject.empty()) page += fmt::format("<p class=subject>{}</p>", escape_html(entry.subject));
    append_html(page, entry.lines);
    if (!entry.operators.empty()) page += "<button class=find>Find in the graph</button>";
    page += "</details>\n";
  }
}

inline void append_html(std::string& page, const Report& report, bool open) {
  page += fmt::format("<details class=report{}><summary><h1{}>{}</h1></summary>\n<div class=summary>",
                      open ? " open" : "", will_fail(report) ? " class=bad" : "", escape_html(heading(report)));
  append_html(page, summary(report));
  if (const auto& fit = report.fit; fit && fit->footprint && !fit->footprint->timeline.empty()) {
    page += "<figure class=memory>" + memory_plot(*fit->footprint, fit->sram_limit);
    append_html(page, peak_lines(*fit->footprint));
    page += "</figure>";
  }
  page += "</div><div class=columns><div class=causes>";
  const std::vector<Entry> entries = entries_of(report);
  append_html_causes(page, entries);
  page += fmt::format("</div>{}</div>\n<script type=application/json>{}</script></details>\n", html_viewer,
                      GraphData{report, entries}.text());
}

inline std::string html(std::span<const Report> reports, const RenderOptions& options) {
  std::string page = fmt::format(
      "<!doctype html>\n<html lang=en><meta charset=utf-8>\n"
      "<meta name=viewport content='width=device-width, initial-scale=1'>\n"
      "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'; "
      "script-src 'unsafe-inline'\">\n<title>opgate: {}</title>\n<style>{}</style>\n<body>\n",
      reports.size() == 1 ? escape_html(heading(reports[0])) : "comparison", html_style);
  if (!options.unreadable.empty()) append_html(page, unreadable_lines(options));
  for (const Table& table : tables(reports)) append_html(page, table);
  for (const Report& report : reports) append_html(page, report, reports.size() == 1);
  return page += fmt::format("<script>{}</script>\n</body></html>\n", html_script);
}

}  // namespace opgate::detail::reporting
