#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>

#include <opgate.h>

#include "verify/models.hpp"

namespace opgate::test {
namespace {

TEST_CASE("A runner copies its model, describes its ports and keeps its last results") {
  opgate_runner* opened = nullptr;
  {
    const Bytes file = write_tflite(compiled_around(vendor_op));
    opgate_error error{};
    CHECK(opgate_runner_open(file.data(), file.size(), OPGATE_WHOLE_MODEL, &opened, &error) == OPGATE_BAD_INPUT);
    CHECK(contains(error.message, "VENDOR"));
    REQUIRE(opgate_runner_open(file.data(), file.size(), 1, &opened, nullptr) == OPGATE_OK);
  }
  const std::unique_ptr<opgate_runner, decltype(&opgate_runner_free)> runner{opened, opgate_runner_free};
  const opgate_port* input = opgate_runner_input(opened, 0);
  CHECK(std::string_view{input->name} == "after");
  CHECK(std::string_view{input->type} == "int8");
  CHECK(opgate_runner_output(opened, 0)->size == row_bytes);
  CHECK(opgate_runner_input(opened, 1) == nullptr);

  const Bytes values = counting_from(0);
  const void* given = values.data();
  REQUIRE(opgate_runner_run(opened, &given, &input->size, 1, nullptr) == OPGATE_OK);
  given = opgate_runner_result(opened, 0);
  REQUIRE(opgate_runner_run(opened, &given, &input->size, 1, nullptr) == OPGATE_OK);
  CHECK(std::memcmp(opgate_runner_result(opened, 0), counting_from(14).data(), row_bytes) == 0);
  CHECK(opgate_runner_reset(opened, nullptr) == OPGATE_OK);

  CHECK(opgate_runner_run(opened, nullptr, nullptr, 1, nullptr) == OPGATE_BAD_INPUT);
  CHECK(opgate_runner_result(opened, 0) == nullptr);
}

TEST_CASE("opgate_verify gives the outcome, the text and the JSON") {
  const Bytes source = write_tflite(three_steps()), compiled = write_tflite(compiled_three_steps(3, 5, 8));
  const auto verify = [&](const opgate_verify_options* options) {
    opgate_verification* found = nullptr;
    REQUIRE(opgate_verify(source.data(), source.size(), compiled.data(), compiled.size(), options, &found, nullptr) ==
            OPGATE_OK);
    return std::unique_ptr<opgate_verification, decltype(&opgate_verification_free)>{found, opgate_verification_free};
  };
  CHECK(verify(nullptr)->outcome == OPGATE_AGREE);

  const std::int64_t exact = 0;
  const Bytes values = counting_from(0);
  const void* given = values.data();
  const std::size_t size = values.size();
  const opgate_verify_options options{sizeof options, &exact, &given, &size, 1, 0, 0};
  const auto found = verify(&options);
  CHECK(found->outcome == OPGATE_DIFFER);
  CHECK(contains(found->text, "16 of 16 beyond the tolerance of 0 steps"));
  CHECK(contains(found->json, R"("given_inputs":1)"));
}

}  // namespace
}  // namespace opgate::test
