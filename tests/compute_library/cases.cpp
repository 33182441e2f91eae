#include <exception>
#include <fstream>
#include <string>

#include <opgate/kernel/configure.hpp>
#include <opgate/report/wording.hpp>

#include "case_format.hpp"
#include "support/checks.hpp"

namespace opgate::test::cases_test {

using case_format::Json;

/// How opgate differs from the row, or "" if it agrees.
std::string disagreement(const Json& row) try {
  kernel::Call call = case_format::read_call(row);
  if (const Json wanted = row.value("expected_method", Json{}); wanted.is_string()) {
    const std::string chosen = kernel::label(kernel::convolution_method(call));
    return wanted == chosen ? "" : "the method is " + chosen;
  }
  const bool wanted = row.value("valid_today", Json{}).is_boolean() ? row.at("valid_today") : row.at("valid");
  const auto [valid, reason] = validate(kernel::neon(), call);
  if (valid != wanted) return valid ? "it is accepted" : "it is refused: " + to_string(reason);
  return configure(kernel::neon(), call).valid == valid ? "" : "configure differs from validate";
} catch (const std::exception& error) {
  return std::string{"it cannot be read: "} + error.what();
}

TEST_CASE("the verdicts of Compute Library's own tests", "[.corpus]") {
  const std::string path = corpus() + "/compute-library/cases.json";
  std::ifstream file{path};
  INFO(path);
  REQUIRE(file.is_open());
  const Json rows = Json::parse(file);

  std::size_t agreed = 0;
  for (const Json& row : rows) {
    const std::string difference = disagreement(row);
    if (difference.empty()) ++agreed;
    if (!difference.empty()) fmt::print("{}: {}\n", row.value("source", row.dump()), difference);
  }
  fmt::print("compute-library cases: {} of {} agree\n", agreed, rows.size());
  CHECK(agreed == rows.size());
  CHECK(agreed > 0);
}

TEST_CASE("a row that differs, or that cannot be read whole, does not agree") {
  Json row =
      Json::parse(R"({"operator": "Power", "inputs": [{"shape": [4], "type": "F32"}, {"shape": [4], "type": "F32"}],
                             "output": {"shape": [4], "type": "F32"}, "attributes": {}, "valid": true})");
  CHECK(disagreement(row).empty());
  row["valid_today"] = false;
  CHECK(disagreement(row) == "it is accepted");
  row["attributes"]["colour"] = 1;
  CHECK(disagreement(row) == "it cannot be read: unknown name 'colour'");
}

}  // namespace opgate::test::cases_test
