#include <string>

#include <nlohmann/json.hpp>

#include <opgate/prebuilt.hpp>
#include <opgate/report/detail/escape.hpp>
#include <opgate/report/report.hpp>

#include "analysis/network.hpp"
#include "support/checks.hpp"

namespace opgate::test::escape_test {

using detail::escape_html;
using detail::escape_markdown;
using detail::escape_terminal;

using namespace std::string_literals;

TEST_CASE("A terminal gets printable text only") {
  CHECK(escape_terminal(R"(dense/"b"\c)") == R"(dense/"b"\c)");
  CHECK(escape_terminal("caf\xc3\xa9 \"\\") == "caf\xc3\xa9 \"\\");
  CHECK(escape_terminal("\x1b[2J\r\n\0\x7f"s) == R"(\x1b[2J\r\n\x00\x7f)");
  CHECK(escape_terminal("\xc2\x9b") == R"(\x9b)");
  CHECK(escape_terminal(std::string{'\xe2', '\x80', '\xae'}) == R"(\u202e)");
  CHECK(escape_terminal("\xff-\xc3") == R"(\xff-\xc3)");
  CHECK(escape_terminal("\xf0\x9f").find('\xf0') == std::string::npos);
  CHECK(escape_terminal("\xc3\x1b[m").find('\x1b') == std::string::npos);
}

TEST_CASE("Markdown gets no markup, link or mention") {
  CHECK(escape_markdown("CONV_2D _a_ *b* `c` [d](e) |") == R"(CONV_2D \_a\_ \*b\* \`c\` \[d\](e) \|)");
  CHECK(escape_markdown("<img> &lt; @team #12") == "&lt;img> &amp;lt; @&#8288;team `#12`");
  CHECK(escape_markdown("http://a www.b :x:") == R"(http\://a www\.b \:x:)");
}

TEST_CASE("A hostile name stays text in every format") {
  const std::string name = "</script><b>|*\x1b[2J\n\xff\"\\";
  const Graph graph = alternating(1, custom_op(name), name);
  const Report report = make_report(graph, require_target("ethos-u55"), {.model = name});
  const std::vector<Report> two{report, report};

  for (const std::span<const Report> reports : {std::span{&report, 1}, std::span{two}}) {
    const std::string markdown = render_markdown(reports, {.verbose = true}), html = render_html(reports),
                      code = render_resolver(reports);
    for (const std::string& text :
         {render_text(reports, {.verbose = true}), markdown, html, code, render_json(reports)}) {
      CHECK(contains(text, "[2J"));
      CHECK(text.find_first_of("\x1b\xff") == std::string::npos);
      CHECK_FALSE(contains(text, "[2J\n"));
    }
    CHECK_FALSE(contains(markdown, "<b>"));
    CHECK_FALSE(contains(markdown, ">|"));
    CHECK_FALSE(contains(html, "<b>"));
    CHECK_FALSE(contains(code, "\\\n"));
    CHECK(nlohmann::json::parse(render_json(reports))["reports"][0]["operators"][1]["name"] ==
          "</script><b>|*\x1b[2J\n\uFFFD\"\\");
  }
}

}  // namespace opgate::test::escape_test
