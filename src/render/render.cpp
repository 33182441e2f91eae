#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/graph/error.hpp>
#include <opgate/report/report.hpp>

#include "render/html.hpp"
#include "render/json.hpp"
#include "render/markdown.hpp"
#include "render/resolver.hpp"
#include "render/text.hpp"

namespace opgate {
namespace {

struct Format {
  std::string_view name;
  std::string (*render)(std::span<const Report>, const RenderOptions&);
};

/// A new format is a header beside this file and a row here, from which the command, C and Python all get it. One
/// for people lays out what summary.hpp, entries.hpp and comparison.hpp say, and escapes it.
constexpr std::array formats{
    Format{"text", render_text}, Format{"json", render_json},         Format{"markdown", render_markdown},
    Format{"html", render_html}, Format{"resolver", render_resolver},
};

}  // namespace

std::vector<std::string> report_formats() {
  std::vector<std::string> names;
  names.reserve(formats.size());
  for (const Format& format : formats) names.emplace_back(format.name);
  return names;
}

std::string render(std::string_view format, std::span<const Report> reports, const RenderOptions& options) {
  const auto found = std::ranges::find(formats, format, &Format::name);
  if (found != formats.end()) return found->render(reports, options);
  throw Error(ErrorCode::unknown_name, fmt::format("unknown format '{}'; the formats are {}", format,
                                                   detail::join_words(report_formats(), "and")));
}

std::string render_text(std::span<const Report> reports, const RenderOptions& options) {
  return detail::reporting::TextWriter{options}.write(reports);
}

std::string render_markdown(std::span<const Report> reports, const RenderOptions& options) {
  return detail::reporting::markdown(reports, options);
}

std::string render_html(std::span<const Report> reports, const RenderOptions& options) {
  return detail::reporting::html(reports, options);
}

std::string render_json(std::span<const Report> reports, const RenderOptions& options) {
  return detail::reporting::json_text(reports, options);
}

std::string render_resolver(std::span<const Report> reports, const RenderOptions& options) {
  return detail::reporting::resolver(reports, options);
}

}  // namespace opgate
