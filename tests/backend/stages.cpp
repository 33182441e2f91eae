#include <algorithm>
#include <cstdint>
#include <vector>

#include "ethos_u/backend/blocks.hpp"
#include "ethos_u/backend/cascade.hpp"
#include "ethos_u/backend/fuse.hpp"
#include "ethos_u/backend/order.hpp"
#include "network.hpp"

namespace opgate::test::stages_test {

namespace backend = detail::backend;
using backend::Claim;
using backend::Flow;
using Image = Network::Image;

Flow fused(const Bytes& model, backend::Parts parts = backend::Parts::shared) {
  const Graph graph = load_model(model);
  const Program program = lower(graph, u55());
  Flow flow = backend::flow_of(graph, program, 0);
  backend::fuse(flow, program.constants, chips::ethos_u55_128, parts);
  return flow;
}

std::int64_t primitives_in(const Flow& flow) { return std::ranges::count_if(flow.tasks, &backend::Task::on_npu); }

TEST_CASE("a convolution takes over the padding before it, and the table or the clamp after it") {
  for (const OpType follower : {OpType::hard_swish, OpType::relu}) {
    Network net;
    const Bytes model = net.finish(net.unary(follower, net.conv(net.pad(net.input(6, 5, 4)), 8, 3, 1, Padding::valid)));
    const Flow flow = fused(model);
    REQUIRE(primitives_in(flow) == 1);
    const Primitive& conv = flow.tasks.back().primitive;
    CHECK(conv.kernel.border == Border{1, 1, 1, 1});
    CHECK((follower == OpType::relu ? conv.clamp.min == -3 : conv.function == OutputFunction::table));
    CHECK(is_exact(model, compile(model)));
  }
}

TEST_CASE("a table stays apart from a result that something else reads too") {
  Network net;
  const Image x = net.conv(net.input(6, 5, 4), 8);
  const Bytes model = net.finish(net.sum(x, net.unary(OpType::hard_swish, x)));
  CHECK(primitives_in(fused(model)) == 3);
  CHECK(is_exact(model, compile(model)));
}

TEST_CASE("slices and concatenations need no copies, unless those are asked for") {
  Network net;
  const Image x = net.input(6, 5, 8);
  const Bytes model = net.finish(net.join(net.conv(net.channels(x, 0, 3), 4), net.conv(net.channels(x, 3, 5), 0, 3)));
  CHECK(primitives_in(fused(model)) == 2);
  CHECK(primitives_in(fused(model, backend::Parts::copied)) == 6);
  CHECK(is_exact(model, compile(model)));
}

TEST_CASE("a branch is finished before the next is begun, if that holds less") {
  Network net;
  const Image x = net.input(8, 8, 1), a = net.conv(x, 64), b = net.conv(x, 64, 3);
  const Image narrow = net.conv(a, 1);
  Flow flow = fused(net.finish(net.sum(narrow, net.conv(b, 1))));
  const auto peak = [&flow] { return std::ranges::max(backend::live_bytes(flow, backend::uses_in(flow))); };
  CHECK(peak() == 2 * 4096 + 64);
  backend::reorder(flow);
  CHECK(peak() == 4096 + 2 * 64);
}

TEST_CASE("a ring holds only the rows under a window, and the output may follow the input down") {
  Network net;
  const Flow flow = fused(net.finish(net.conv(net.conv(net.conv(net.input(20, 4, 4), 16), 0, 3), 4)));
  const auto uses = backend::uses_in(flow);
  for (const int rows : {1, 4}) {
    const backend::Cascade cascade = backend::cascade_of(flow, uses, 1, 4, rows).value();
    REQUIRE(cascade.rings.size() == 2);
    CHECK(cascade.rings[0].rows == rows + 2);
    CHECK(cascade.rings[1].rows == rows);
    CHECK(cascade.overlap.value().bytes == 20 * 16);
  }
  // Alone, the first layer's rows are four times as long as those that it frees.
  CHECK(backend::cascade_of(flow, uses, 1, 2, 1).value().overlap.value().bytes == 19 * 16);
}

TEST_CASE("claims that are alive together share no byte") {
  for_seeds(20, [](Dice& dice) {
    std::vector<Claim> claims(dice.between(1, 25));
    for (Claim& claim : claims) {
      const int first = dice.between(0, 20);
      claim = {std::int64_t{16} * dice.between(1, 40), {first, first + dice.between(0, 4)}};
    }
    const std::int64_t peak = std::ranges::max(backend::claimed_bytes(claims, {}, 25));
    const auto [offsets, bytes] = backend::allocate(claims, {}, peak);
    CHECK(bytes <= peak + peak / 10);
    for (std::size_t a = 0; a < claims.size(); ++a) {
      if (offsets[a] < 0 || offsets[a] + claims[a].bytes > bytes) FAIL(a);
      for (std::size_t b = 0; b < a; ++b) {
        const bool together =
            claims[a].life.first <= claims[b].life.last && claims[b].life.first <= claims[a].life.last;
        if (together && offsets[a] < offsets[b] + claims[b].bytes && offsets[b] < offsets[a] + claims[a].bytes) FAIL(b);
      }
    }
  });
}

TEST_CASE("an overlap is used only with the claims in its order") {
  const std::vector<Claim> claims{{320, {0, 1}}, {160, {1, 2}}};
  const auto [offsets, bytes] = backend::allocate(claims, std::vector<backend::Overlap>{{1, 0, 128}}, 352);
  CHECK(offsets == Numbers{32, 0});
  CHECK(bytes == 352);
}

TEST_CASE("some block fits every window on every chip") {
  for_seeds(60, [](Dice& dice) {
    const Hardware& chip = *chips::all.at(dice.between(0, 5));
    const FeatureMap map{1, 0, dice.narrow_type(), 0, dice.between(1, 99), dice.between(1, 99), dice.between(1, 300)};
    const Primitive primitive{
        .type = dice.one_of({PrimitiveType::conv, PrimitiveType::depthwise, PrimitiveType::max_pool}),
        .input = map,
        .output = map,
        .kernel = {{dice.between(1, 20), dice.between(1, 20)}, {dice.between(1, 3), dice.between(1, 3)}},
        .function = dice.coin() ? OutputFunction::table : OutputFunction::clamp};
    detail::stream::Operation operation = backend::operation_of(primitive, {}, chip);
    backend::choose_block(operation, chip, detail::timing::memory_system(chip, "", ""));
    CHECK(operation.block.depth > 0);
    CHECK(backend::set_block(operation, operation.block, chip));
  });
}

}  // namespace opgate::test::stages_test
