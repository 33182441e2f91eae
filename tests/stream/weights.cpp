#include "ethos_u/stream/weights.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/checks.hpp"
#include "support/stream_writer.hpp"

namespace opgate::test::weights_test {

using List = std::vector<std::int16_t>;
using stream::decompress_weights;

std::vector<std::byte> from_hex(std::string_view text) {
  std::vector<std::byte> bytes;
  for (std::size_t i = 0; i < text.size(); i += 2)
    bytes.push_back(static_cast<std::byte>(std::stoi(std::string{text.substr(i, 2)}, nullptr, 16)));
  return bytes;
}

/// Mostly small, and at most `reach` from zero.
List sample(int count, int percent_zero, int reach) {
  std::int64_t state = 1;
  const auto next = [&state] { return (state = (state * 1103515245 + 12345) % (std::int64_t{1} << 31)) >> 16; };
  List weights;
  while (std::ssize(weights) < count) {
    const std::int64_t a = next(), b = next();
    const std::int64_t magnitude = a % 100 < percent_zero ? 0 : b % (reach + 1) * ((b >> 7) % 9) / 8;
    weights.push_back(static_cast<std::int16_t>((a & 128) != 0 ? -magnitude : magnitude));
  }
  return weights;
}

struct Encoded {
  int count, percent_zero, reach;
  const char* hex;
};

// What Vela 5.2's mlw_codec.encode gives for each sample. Between them they have palettes and indices beyond those,
// truncated quotients, and runs with one, two and three remainder bits.
// clang-format off
const std::vector<Encoded> by_vela{
    {40, 0, 255, "3e014cf00fc0d1101db61f2beca7cf5eb971d97ac58245488f1c3867ac1cc16123058a101c365ca8609bd1a1f65e36a0d24ff37820e2cd779291ebd7f5dabc5b18001521b5f7ffffffffffffffffffff"},
    {60, 0, 2, "4a006021a231683811ad80a870ffffff"},
    {80, 0, 12, "7e024830078421acb4335054b952099f4b3b550616c24f1497760e4314698a27242d3e3288b60c603c328c0b4196dd995c0cd00470c10222ffffffffffffffff"},
    {90, 0, 60, "ce0250f00b404c541d8d4391281078b6554a94912c0ede2e366a14fe7c395aac3520ce20f5295a18611056130ae7950f6d61cbb018a316cf8dbd60639152525e04d360500630ec01064c242e0108ea04c0be4f183d52b3021004c480d09e7fcdffffffffffffffffffffffffffffffff"},
    {100, 70, 3, "33004041229fd39774ba0514c7630000000006e0ffffffffffffffffffffffff"},
    {160, 85, 100, "a2006c418d72d99808a7d5941464d3b25222c2915121815020f00753ef38f5045c5d714778892e227fb0941a7c40d20400645a01002c000880f8ffffffffffff"},
    {300, 96, 1, "030040001000fefef1ffffb3ffffffff"},
    {120, 60, 30, "11014c91990ca5621402edaea618761b6655d3e3300b72106af348250da05d79157923b9769914309c76d8c3ec37286280045418d2cf3026c5433fffffffffff"},
    {64, 100, 1, "030040001000fe00f0ffffffffffffff"},
};
// clang-format on

TEST_CASE("what Vela's encoder wrote gives back its weights") {
  for (const auto [count, percent_zero, reach, hex] : by_vela) {
    CHECK(decompress_weights(from_hex(hex), count) == sample(count, percent_zero, reach));
  }
}

TEST_CASE("raw indices are read across many slices") {
  const List weights = sample(70'000, 10, 255);
  CHECK(decompress_weights(plain_weights(weights), std::ssize(weights)) == weights);
}

TEST_CASE("compressed weights come back, and take no more room than Vela's") {
  for (const auto [count, percent_zero, reach, hex] : by_vela) {
    const List weights = sample(count, percent_zero, reach);
    const std::vector<std::byte> bytes = stream::compress_weights(weights);
    CHECK(decompress_weights(bytes, count) == weights);
    CHECK(bytes.size() <= from_hex(hex).size());
  }
}

TEST_CASE("weights that change their nature come back across slices and sections") {
  List weights;
  for (const int percent_zero : {0, 100, 60, 99}) {
    for (const int reach : {1, 255, 9, 40}) {
      const List part = sample(percent_zero == 0 && reach == 255 ? 40'000 : 3001, percent_zero, reach);
      weights.insert(weights.end(), part.begin(), part.end());
      CHECK(decompress_weights(stream::compress_weights(part), std::ssize(part)) == part);
    }
  }
  const std::vector<std::byte> bytes = stream::compress_weights(weights);
  CHECK(bytes.size() % 16 == 0);
  CHECK(decompress_weights(bytes, std::ssize(weights)) == weights);
  for (const std::int16_t only : List{-255, 0, 1, 255})
    CHECK(decompress_weights(stream::compress_weights(List(99, only)), 99) == List(99, only));
}

TEST_CASE("a stream must hold exactly the weights that are wanted") {
  const auto error = [](const std::vector<std::byte>& bytes, std::int64_t count) {
    return error_of([&] { decompress_weights(bytes, count); });
  };
  const std::vector<std::byte> forty = plain_weights(sample(40, 0, 9));
  CHECK(error(forty, 41) == "its weights are damaged: there are 40, and the operation takes 41");
  CHECK(contains(error(forty, 39), "more than the 39"));
  CHECK(contains(error({forty.begin(), forty.begin() + 16}, 40), "end within a slice"));
  CHECK(contains(error(forty, std::int64_t{1} << 40), "64 bytes cannot hold"));
  CHECK(contains(error(from_hex("04004000ffffffff"), 1), "unknown mode"));
  CHECK(contains(error(from_hex("06001c00ffffffff"), 1), "lacks its palette"));
  CHECK(contains(error(from_hex("0600dc0ffeffffff"), 1), "out of range"));
}

TEST_CASE("no flipped bit gives anything but an error or weights in range") {
  int refused = 0;
  for (const Encoded& encoded : by_vela) {
    const std::vector<std::byte> whole = from_hex(encoded.hex);
    for (std::size_t bit = 0; bit < whole.size() * 8; ++bit) {
      std::vector<std::byte> bytes = whole;
      bytes[bit / 8] ^= static_cast<std::byte>(1 << bit % 8);
      List weights;
      refused += error_of([&] { weights = decompress_weights(bytes, encoded.count); }).empty() ? 0 : 1;
      if (!std::ranges::all_of(weights, [](int weight) { return weight >= -255 && weight <= 255; })) FAIL(bit);
    }
  }
  CHECK(refused > 100);
}

}  // namespace opgate::test::weights_test
