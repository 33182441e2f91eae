#include <opgate/report/report.hpp>

#include "render/html.hpp"
#include "render/json.hpp"
#include "render/markdown.hpp"
#include "render/resolver.hpp"
#include "render/text.hpp"

namespace opgate {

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
