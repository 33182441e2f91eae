#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <string_view>
#include <vector>

#include <fmt/format.h>

#include "rules/ethos_operators.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"
#include "support/tflite_writer.hpp"

/// Writes the models that `tools/campaign/run --confirm` compiles. It is not run with the other tests.
namespace opgate::test::ethos_export_test {

using namespace ethos;
using Op = OpType;

/// Two models that compute different things. If Vela gives both one program, it is wrong for one.
struct Twins {
  const char* rule;
  Graph first;
  Graph second;
};

template <class Maker, class Value>
Twins twins(const char* rule, Maker make_one, Value first, Value second) {
  return {rule, graph_of(make_one(first)), graph_of(make_one(second))};
}

void add_layer_twins(std::vector<Twins>& all) {
  const auto biased = [](std::int64_t bias) {
    return with_input(run_time(dense(), 1), 2, bias_for(image(), 2).filled(bias));
  };
  const auto broadcast = [](std::int32_t outer) {
    return make(Op::batch_matmul, {map({outer, 3 - outer, 2, 2}), map({3 - outer, outer, 2, 2})});
  };
  const auto clipped = [](float clip) { return lstm().with([clip](Operator& op) { op.attributes.cell_clip = clip; }); };
  const auto activated = [](Activation activation) { return fused(lstm(), activation); };
  all.push_back(twins("vela.dropped-bias", biased, 100, 0));
  all.push_back(twins("vela.truncated-bias", wide_bias, 1LL << 39, -(1LL << 39)));
  all.push_back(twins("vela.truncated-bias", wide_bias, 1LL << 47, -(1LL << 47)));
  all.push_back(twins("vela.broadcast-batch", broadcast, 1, 2));
  all.push_back(twins("vela.lstm-clip", clipped, 1.5F, 1.0F));
  all.push_back(twins("vela.lstm-activation", activated, Activation::relu, Activation::tanh));
  const auto halved = [](bool centred) {
    return resize(Op::resize_nearest_neighbor, {8, 8}, {4, 4}, {.half_pixel_centers = centred});
  };
  const auto packed = [](bool sparse) {
    return dense().with([sparse](Operator& op) { op.inputs[1].traits.sparse = sparse; });
  };
  const Operator elsewhere = dense().with([](Operator& op) { op.inputs[1].traits.external = true; });
  all.push_back(twins("vela.nearest-centers", halved, false, true));
  all.push_back(twins("vela.sparse-constant", packed, true, false));
  all.push_back({"vela.external-constant", graph_of(elsewhere), graph_of(run_time(dense(), 1))});
  all.push_back({"vela.dilation-pattern", chain(dilation_pattern({4, 0, 2, 2})), chain(dilation_pattern())});

  const Operator across = conv(map({1, 1, 8, 2}), ones({2, 3, 1, 2}), {.dilation = {2, 2}, .padding = Padding::same});
  all.push_back({"vela.dilation-pattern", chain(dilation_pattern_1d(false)), graph_of(across)});
}

void add_axis_twins(std::vector<Twins>& all) {
  const auto sum = [](std::int64_t axis) { return make(Op::sum, {map({1, 4, 4, 4}), int32_list({1, axis})}); };
  const auto mirror = [](std::int64_t before) {
    return make(Op::mirror_pad, {image(), paddings({0, 0, 0, 0, 0, 0, before, 1 - before})});
  };
  const auto sliced = [](std::int32_t mask) {
    return slice(map({4, 4}), {0, 1}, {4, 3}, {1, 1}, {.new_axis_mask = mask});
  };
  all.push_back(twins("vela.sum-axes", sum, 2, 3));
  all.push_back(twins("vela.mirror-axes", mirror, 1, 0));
  all.push_back(twins("vela.slice-region", sliced, 1, 0));
  for (const Operator& op :
       {unary(Op::neg, image()), pool(Op::max_pool_2d, {3, 3}), pool(Op::average_pool_2d, {3, 3}, Padding::same)}) {
    const auto scaled = [&op](float scale) { return giving(op, image().quantized(scale)); };
    all.push_back(twins("vela.missing-rescale", scaled, 0.25F, 0.5F));
  }
}

/// Whether a file can say what the operator does, and Vela compiles it in seconds.
bool is_exportable(const Operator& op) {
  const auto is_small = [](const Tensor& tensor) { return tensor.view().elements() < 1 << 20; };
  const bool many_columns = op.type == Op::batch_matmul && op.outputs[0].shape.back() > 1000;
  return !many_columns && std::ranges::all_of(op.inputs, is_small);
}

TEST_CASE("write the Ethos-U boundaries and reproducers to OPGATE_EXPORT", "[.export]") {
  const char* folder = std::getenv("OPGATE_EXPORT");
  REQUIRE(folder != nullptr);
  int number = 0;
  const auto write = [&](std::string_view rule, const char* side, const Graph& graph, std::string_view group = ".") {
    const std::filesystem::path place = std::filesystem::path{folder} / group;
    std::filesystem::create_directories(place);
    save(place / fmt::format("{}_{}_{}.tflite", rule, number, side), write_tflite(graph));
  };
  // Empty for another target's boundary.
  const auto group_of = [](const auto& boundary) -> std::string_view {
    if (contains(boundary.where, "ethos_") && boundary.target.release.starts_with("Vela 5")) return ".";
    return boundary.target.release.starts_with("Vela") ? "older" : "";
  };

  for (const Boundary& boundary : Boundaries::all()) {
    const std::string_view group = group_of(boundary);
    if (group.empty()) continue;
    ++number;
    if (is_exportable(boundary.at_limit)) write(boundary.rule, "within", graph_of(boundary.at_limit), group);
    if (is_exportable(boundary.past_limit)) write(boundary.rule, "past", graph_of(boundary.past_limit), group);
  }
  for (const ModelBoundary& boundary : Boundaries::models()) {
    const std::string_view group = group_of(boundary);
    if (group.empty()) continue;
    ++number;
    write(boundary.rule, "within", boundary.at_limit, group);
    write(boundary.rule, "past", boundary.past_limit, group);
  }

  std::vector<Twins> all;
  add_layer_twins(all);
  add_axis_twins(all);
  for (const Twins& pair : all) {
    ++number;
    write(pair.rule, "first", pair.first);
    write(pair.rule, "second", pair.second);
  }
}

}  // namespace opgate::test::ethos_export_test
