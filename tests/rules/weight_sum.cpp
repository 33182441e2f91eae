#include <cstdlib>
#include <random>

#include <opgate/rules/common/weights.hpp>

#include "support/checks.hpp"

namespace opgate::test::weight_sum_test {

TEST_CASE("the blocked sum is the plain one, for any length, step, signedness and zero point") {
  std::mt19937 random{5};
  for (int round = 0; round < 200; ++round) {
    std::vector<std::byte> bytes(random() % 3000);
    for (std::byte& byte : bytes) byte = static_cast<std::byte>(random());
    const std::size_t step = round % 4 == 0 ? 3 : 1;
    const bool is_signed = random() % 2 == 0;
    const auto zero_point = static_cast<std::int64_t>(random() % 800) - 400;

    std::int64_t expected = 0;
    for (std::size_t i = 0; i < bytes.size(); i += step) {
      const int weight = is_signed ? std::to_integer<std::int8_t>(bytes[i]) : std::to_integer<int>(bytes[i]);
      expected += std::abs(weight - zero_point);
    }
    CHECK(rules::detail::magnitude_sum(bytes, step, is_signed, zero_point) == expected);
  }
}

std::size_t evicted = 0;

TEST_CASE("the sum gives back every byte that it has scanned") {
  const Tensor matrix = Tensor{DataType::int8, {3, 100}}.filled(1);
  std::array inputs{matrix.view(), matrix.view()};
  inputs[1].values = Values{matrix.data, [](std::span<const std::byte> part) noexcept { evicted += part.size(); }};
  CHECK(rules::WeightSum{100}({OpType::fully_connected, inputs}).valid);
  CHECK(evicted == 300);
}

}  // namespace opgate::test::weight_sum_test
