#include <fstream>
#include <iterator>
#include <string>

#include <opgate.h>

#include "support/checks.hpp"

namespace opgate::test::c_inspect_test {

TEST_CASE("the C API inspects a compiled model, and its answer outlives the bytes") {
  std::ifstream file{OPGATE_SOURCE_DIR "/examples/models/compiled/keyword_spotter_vela.tflite", std::ios::binary};
  std::string bytes{std::istreambuf_iterator<char>{file}, {}};
  opgate_inspection *usual = nullptr, *slow = nullptr, *refused = nullptr;
  opgate_error error;
  const opgate_inspect_options options{sizeof options, "net", "Ethos_U55_Deep_Embedded", nullptr, 1};
  REQUIRE(opgate_inspect(bytes.data(), bytes.size(), nullptr, &usual, &error) == OPGATE_OK);
  REQUIRE(opgate_inspect(bytes.data(), bytes.size(), &options, &slow, &error) == OPGATE_OK);
  CHECK(opgate_inspect(bytes.data(), 100, nullptr, &refused, &error) == OPGATE_BAD_INPUT);
  CHECK(refused == nullptr);
  CHECK(contains(error.message, "cut off"));
  bytes.assign(bytes.size(), '\0');

  CHECK(std::string{usual->target} == "ethos-u55-128");
  CHECK(usual->arena_bytes == 10080);
  CHECK(usual->segment_count == 1);
  CHECK(opgate_inspection_violation(usual, 0) == nullptr);
  CHECK(slow->estimated_seconds > 2 * usual->estimated_seconds);
  CHECK(contains(slow->text, "net is compiled for"));
  CHECK(contains(slow->json, "\"commands\""));
  CHECK_FALSE(contains(usual->json, "\"commands\""));
  for (opgate_inspection* each : {usual, slow, refused}) opgate_inspection_free(each);
}

}  // namespace opgate::test::c_inspect_test
