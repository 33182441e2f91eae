#include <set>

#include <nlohmann/json.hpp>

#include <opgate/prebuilt.hpp>
#include <opgate/prebuilt_docs.hpp>
#include <opgate/report/detail/catalogue.hpp>

#include "support/checks.hpp"

namespace opgate::test::documents_test {

using Words = std::vector<std::string>;

TEST_CASE("a page for every release of one target says which releases a row holds for") {
  const Words targets{"ethos-u55-128"};
  const std::string page = document_rules({targets, "all"}, DocFormat::markdown);
  CHECK(contains(page, "| [ADD](#add) | yes |"));
  CHECK(contains(page, "| [GELU](#gelu) | Vela 5.2 |"));
}

TEST_CASE("a run of releases is given by its ends") {
  std::vector<Target> targets;
  for (const char* release : {"X 6", "X 5", "X 4", "X 3", "X 2", "X 1"}) targets.push_back({"npu", release});
  CHECK(detail::describe_targets(targets, {0, 1, 3, 4, 5}) == "X 1 to 3, 5 and 6");
  targets.push_back({"cpu"});
  CHECK(detail::describe_targets(targets, {2, 6}) == "npu (X 4) and cpu");
}

TEST_CASE("the list of hazards has no other rules, in any format") {
  for (const DocFormat format : {DocFormat::text, DocFormat::markdown, DocFormat::json}) {
    const std::string list = document_rules({.hazards = true}, format);
    CHECK(contains(list, "vela.dropped-bias"));
    CHECK(contains(list, "vela.finite-scales"));
    CHECK_FALSE(contains(list, "argmax.depth"));
  }
}

TEST_CASE("the JSON has each id once, with its limits as data") {
  const Words targets{"ethos-u55-128"};
  const Words ops{"arg_max"};
  const auto document = nlohmann::json::parse(document_rules({targets, "5.1", ops}, DocFormat::json));
  CHECK(document["format"] == 1);
  std::set<std::string> ids;
  for (const auto& rule : document["rules"]) {
    CHECK(ids.insert(rule["id"].get<std::string>()).second);
    CHECK(rule["operators"] == nlohmann::json::array({"ARG_MAX"}));
    if (rule["id"] == "argmax.depth") CHECK(rule["variants"][0]["limits"].front() == 127);
  }
  CHECK(ids.contains("argmax.depth"));
  CHECK_FALSE(ids.contains("window.stride"));
}

TEST_CASE("every id that a report can cite is explained") {
  for (const Prebuilt& entry : prebuilt_targets()) {
    CHECK(contains(document_targets(), entry.target.name));
    CHECK(contains(explain_rule(entry.target.rules.back().id), "fix"));
  }
  CHECK(contains(explain_rule("op.ignored"), "--ignore-ops"));
  CHECK(contains(explain_rule("nnapi.operand-count"), "NNAPI"));
  CHECK(contains(explain_rule("kernel.padding"), "padding"));
  CHECK(contains(explain_rule("argmax.depth"), "at most 127"));
}

TEST_CASE("a name that is nearly right gets the nearest") {
  CHECK(contains(error_of([] { explain_rule("argmax.dept"); }), "did you mean argmax.depth?"));
  CHECK(contains(error_of([] { explain_rule("padded-size"); }), "did you mean window.padded-size?"));
  CHECK(contains(error_of([] { explain_rule("ARGMAX.DEPTH"); }), "did you mean argmax.depth?"));
  CHECK(contains(error_of([] { explain_rule("CONV_2D"); }), "--op CONV_2D"));
  CHECK_FALSE(contains(error_of([] { explain_rule("float-io"); }), "did you mean"));
  CHECK(contains(error_of([] { require_op_type("conv2d"); }), "did you mean CONV_2D?"));
  CHECK(contains(error_of([] { require_target("ethos-u56"); }), "ethos-u55-128"));
}

TEST_CASE("a release is found however it is spelt, and one that is not modelled gets the nearest") {
  CHECK(require_target("Ethos-U55-64", "5.1.0").release == "Vela 5.1");
  CHECK(require_target("Ethos-U55-64").name == "ethos-u55-64");
  CHECK(require_target("ethos-u65").release == "Vela 5.2");
  CHECK(require_target("ethos-u65-256", "3.10.0").release == "Vela 3.10");
  CHECK(require_target("ethos-u85", "4.4.1").release == "Vela 4.4");
  CHECK(contains(error_of([] { require_target("ethos-u55", "3.1"); }), "the nearest is 3.9"));
  CHECK(contains(error_of([] { require_target("ethos-u55", "4.6"); }), "4.5 was followed by 5.0"));
  CHECK(contains(error_of([] { require_target("ethos-u55", "6"); }), "the nearest is 5.2"));
  CHECK(contains(error_of([] { require_target("ethos-u85", "3.12"); }), "needs 4.0 or later"));
  CHECK(contains(error_of([] { require_target("ethos-u55", "latest"); }), "not a Vela release"));
}

TEST_CASE("the changes between two releases read the same way in both directions") {
  const Words targets{"ethos-u55"};
  const auto changes = [&targets](std::string_view from, std::string_view to) {
    return nlohmann::json::parse(document_changes({targets, from}, to, DocFormat::json))["changes"][0];
  };
  const auto up = changes("4.0", "4.3"), down = changes("4.3", "4.0");
  CHECK(up["operators_gained"] == nlohmann::json::array({"RELU_0_TO_1"}));
  CHECK(contains(up["limits_lifted"].dump(), "legacy.pad-axes"));
  CHECK(contains(up["limits_added"].dump(), "shape.area"));
  CHECK(contains(up["hazards_mended"].dump(), "legacy.mirror-rank"));
  CHECK(up["operators_gained"] == down["operators_lost"]);
  CHECK(up["limits_lifted"].size() == down["limits_added"].size());
  CHECK(contains(document_changes({.vela = "4.2.0"}, "4.2", DocFormat::text), "Nothing that opgate models changes"));
  CHECK_FALSE(contains(document_changes({.vela = "3.9"}, "5.2", DocFormat::text), "ethos-u85"));
  CHECK(contains(error_of([] { document_changes({Words{"acl-neon"}}, "5.2", DocFormat::text); }), "no releases"));
}

}  // namespace opgate::test::documents_test
