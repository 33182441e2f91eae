#include <fstream>
#include <iterator>
#include <string>

#include <opgate.h>

#include "support/checks.hpp"

namespace opgate::test::c_compile_test {

TEST_CASE("the C API compiles a model, and says when it does not fit") {
  std::ifstream file{OPGATE_SOURCE_DIR "/examples/models/keyword_spotter.tflite", std::ios::binary};
  const std::string bytes{std::istreambuf_iterator<char>{file}, {}};
  opgate_compilation *fast = nullptr, *small = nullptr, *refused = nullptr;
  opgate_error error;
  opgate_compile_options options{sizeof options, "ethos-u55-32", 1, 0, nullptr, nullptr, nullptr};
  REQUIRE(opgate_compile(bytes.data(), bytes.size(), nullptr, &fast, &error) == OPGATE_OK);
  REQUIRE(opgate_compile(bytes.data(), bytes.size(), &options, &small, &error) == OPGATE_OK);
  CHECK(small->arena_bytes < fast->arena_bytes);
  CHECK(contains(small->text, "ethos-u55-32"));

  opgate_verification* verified = nullptr;
  const opgate_verify_options once{sizeof once, nullptr, nullptr, nullptr, 0, 1, 0};
  REQUIRE(opgate_verify(bytes.data(), bytes.size(), small->file, small->file_size, &once, &verified, &error) ==
          OPGATE_OK);
  CHECK(verified->outcome == OPGATE_AGREE);

  options.sram_bytes = 100;
  CHECK(opgate_compile(bytes.data(), bytes.size(), &options, &refused, &error) == OPGATE_BAD_INPUT);
  CHECK(refused == nullptr);
  CHECK(contains(error.message, "the smallest plan takes " + std::to_string(small->arena_bytes)));

  opgate_request request{};
  request.struct_size = sizeof request;
  request.sram = "100";
  request.fail_on = "memory";
  opgate_survey* survey = nullptr;
  REQUIRE(opgate_survey_model(&request, bytes.data(), bytes.size(), &survey, &error) == OPGATE_OK);
  CHECK(survey->failure_count == 1);

  opgate_survey_free(survey);
  opgate_verification_free(verified);
  for (opgate_compilation* each : {fast, small, refused}) opgate_compilation_free(each);
}

}  // namespace opgate::test::c_compile_test
