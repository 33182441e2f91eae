#include <fstream>
#include <iterator>
#include <string>

#include <opgate.h>

#include "support/checks.hpp"

namespace opgate::test::c_fix_test {

TEST_CASE("the C API fixes a model, and its answer outlives the bytes and the target") {
  std::ifstream file{OPGATE_SOURCE_DIR "/examples/models/segmenter.tflite", std::ios::binary};
  std::string bytes{std::istreambuf_iterator<char>{file}, {}};
  opgate_target* target = nullptr;
  opgate_fixed_model *fixed = nullptr, *again = nullptr, *refused = nullptr;
  opgate_error error;
  REQUIRE(opgate_target_open("ethos-u55-128", nullptr, &target, &error) == OPGATE_OK);
  const opgate_fix_options options{sizeof options, "net", 0, 1};
  REQUIRE(opgate_fix(target, bytes.data(), bytes.size(), &options, &fixed, &error) == OPGATE_OK);
  CHECK(opgate_fix(target, bytes.data(), 100, nullptr, &refused, &error) == OPGATE_BAD_INPUT);
  CHECK(opgate_fix(nullptr, bytes.data(), bytes.size(), nullptr, &refused, &error) == OPGATE_BAD_INPUT);
  CHECK(refused == nullptr);
  bytes.assign(bytes.size(), '\0');
  REQUIRE(opgate_fix(target, fixed->bytes, fixed->size, nullptr, &again, &error) == OPGATE_OK);
  opgate_target_free(target);

  CHECK(fixed->change_count > 0);
  CHECK(again->change_count == 0);
  CHECK(again->cpu_operator_count == fixed->cpu_operator_count);
  CHECK(contains(fixed->text, "net on ethos-u55-128"));
  CHECK(contains(fixed->json, "\"changes\""));
  for (opgate_fixed_model* each : {fixed, again, refused}) opgate_fixed_model_free(each);
}

}  // namespace opgate::test::c_fix_test
