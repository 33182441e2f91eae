#include <array>
#include <random>
#include <string>

#include <nlohmann/json.hpp>

#include <opgate/compiler/run.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/inspection.hpp>
#include <opgate/report/report.hpp>

#include "support/checks.hpp"
#include "support/tosa_operators.hpp"
#include "support/tosa_writer.hpp"

namespace opgate::test::tosa_test {

using namespace tosa;
using enum OpType;
using Bytes = std::vector<std::byte>;

template <class Read>
std::string refusal_by(Read read) {
  try {
    read();
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

std::string refusal_of(const Bytes& file) {
  return refusal_by([&file] { load_model(file); });
}

Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

/// A depthwise convolution with its RESCALE and CLAMP, and then a pool.
Graph network(std::int32_t stride, std::string_view location = {}) {
  const Operator layer = convolution(tosa_depthwise_conv2d, i8({1, 13, 13, 2}), {1, 1, 2, 1}, window({stride, stride}));
  const Operator narrow = rescale(layer.outputs[0], DataType::int8);
  return chain({layer, narrow, clamp(narrow.outputs[0], -3, 100), average(narrow.outputs[0], {2, 2})}, location);
}

std::string text_of(const Graph& graph, std::string_view target = "ethos-u55-128") {
  const std::array reports{make_report(graph, require_target(target))};
  return render_text(reports);
}

TEST_CASE("a file gives its operators with their attributes, and its constants as tensors") {
  Operator volume =
      convolution(tosa_conv3d, i16({1, 9, 9, 9, 1}), {1, 1, 1, 1, 1}, window({2, 4}, {1, 2, 3, 4}, {5, 6}));
  volume.tosa.depth = {.stride = 7, .dilation = 8, .front = 9, .back = 10};
  volume.inputs[2] = number(DataType::int48, -(std::int64_t{1} << 40));
  const Bytes file =
      write_tosa(chain({volume, clamp(i16({1}), 0, 0), permute(i8({1, 2, 3}), {2, 0, 1}), extend(i8({1}), {3, 4})}));
  const Graph graph = load_model(file);
  const std::vector<Node>& nodes = graph.subgraphs()[0].nodes;
  REQUIRE(nodes.size() == 4);
  const OpView& read = nodes[0].op;
  CHECK(read.type == tosa_conv3d);
  CHECK(read.kernel.stride == Extent{2, 4});
  CHECK(read.kernel.dilation == Extent{5, 6});
  CHECK(read.kernel.border == Border{1, 2, 3, 4});
  CHECK(std::array{read.tosa.depth.stride, read.tosa.depth.dilation, read.tosa.depth.front, read.tosa.depth.back} ==
        std::array{7, 8, 9, 10});
  CHECK(read.tosa.acc_type == DataType::int48);
  CHECK(read.bias().integer() == -(std::int64_t{1} << 40));
  CHECK(nodes[2].op.tosa.perms[0] == 2);
  CHECK(nodes[3].op.input(1).integer(1) == 4);

  const Bytes layers = write_tosa(network(1));
  CHECK(load_model(layers).subgraphs()[0].nodes[2].op.tosa.min_val == -3);
}

TEST_CASE("a file that cannot be read is refused with the cause") {
  CHECK(contains(refusal_of(TosaWriter{}.write(network(1), 0, 80)), "this is TOSA 0.80"));

  const auto edited = [](auto edit) {
    GraphBuilder builder;
    const TensorId a = builder.add_tensor(i32({1}), "a"), b = builder.add_tensor(i32({1}), "b");
    builder.add_node({.type = tosa_abs}, {{a}, {b}});
    builder.set_inputs({a});
    builder.set_outputs({b});
    edit(builder.current());
    return refusal_of(write_tosa(std::move(builder).finish()));
  };
  CHECK(edited([](Subgraph& /*block*/) {}).empty());
  CHECK(contains(edited([](Subgraph& block) { block.tensors[1].name = "a"; }), "two tensors called 'a'"));
  CHECK(contains(edited([](Subgraph& block) { block.inputs.clear(); }), "reads 'a', which nothing writes"));
  CHECK(contains(edited([](Subgraph& block) { block.nodes.push_back(block.nodes[0]); }), "writes 'b' twice"));
  CHECK(contains(edited([](Subgraph& block) { block.nodes[0].op.type = static_cast<OpType>(363); }), "code 76"));
}

TEST_CASE("a file that lists one block very many times is refused") {
  SlotWriter out;
  std::vector<SlotWriter::Place> tensors(2000);
  for (int i = 0; i < 2000; ++i) tensors[i] = out.table({out.text(std::to_string(i))});
  const auto block = out.table({out.text("main"), out.tables({}), out.tables(tensors)});
  const auto region = out.table({out.text("main"), out.tables(std::vector(2000, block))});
  CHECK(contains(refusal_of(out.finish(out.table({out.table({1}), out.tables({region})}), "TOSA")), "limit"));
}

TEST_CASE("a damaged file gets an error or a report") {
  const Bytes whole = write_tosa(network(4, R"({"torch_info": {"stack_trace": ["File \"a\", line 1"]}})"));
  for (std::size_t size = 8; size + 8 < whole.size(); size += 37) {
    CHECK_FALSE(refusal_of({whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)}).empty());
  }
  std::mt19937 random{18};
  int reported = 0;
  for (int round = 0; round < 3000; ++round) {
    Bytes file = whole;
    for (int i = 0; i < 2; ++i) file[random() % file.size()] = static_cast<std::byte>(random());
    reported +=
        refusal_by([&] { text_of(load_model(file), round % 2 == 0 ? "tosa-1.0" : "ethos-u55"); }).empty() ? 1 : 0;
  }
  CHECK(reported > 300);
}

TEST_CASE("one operator that the NPU cannot run fails the model, whatever the policy") {
  const Graph fits = network(3), strided = network(4);
  const Report passed = make_report(fits, require_target("ethos-u65-512"));
  CHECK(passed.breaches.empty());
  CHECK(passed.cost.npu_operators == 2);
  CHECK(passed.target().name == "ethos-u65-512");

  const Report failed =
      make_report(strided, require_target("ethos-u55-128"), {.policy = {.allowed_types = {tosa_depthwise_conv2d}}});
  CHECK(failed.breaches.refused == std::vector{NodeRef{0, 0}});
  CHECK(failed.outlook == Outlook::aborts);
  const std::string text = text_of(strided);
  for (const char* part :
       {"will not compile", "1 of 2 layers", "stops Vela 5.2", "nn.AvgPool2d", "ethos-u85 runs it"}) {
    INFO(text);
    CHECK(contains(text, part));
  }
  CHECK(make_report(strided, require_target("ethos-u85", "5.0")).breaches.empty());
  CHECK(contains(refusal_by([&] { make_report(fits, require_target("ethos-u55", "4.5")); }), "Vela 5.0 and later"));
}

TEST_CASE("a report gives the layer and the user's line that an operator came from") {
  const nlohmann::json torch{
      {"stack_trace",
       {R"(File "net.py", line 7, in forward)", "    return self.stem(x)",
        R"(  File "lib/torch/nn/modules/conv.py", line 565, in forward)", "    return f()"}},
      {"node_trace", {{{"name", "convolution"}}}},
      {"nn_module_stack", {{"b", {"", "__main__.Net"}}, {"a", {"stem.0\x1b", "torch.nn.Conv2d"}}}}};
  const Graph graph = network(4, nlohmann::json{{"torch_info", torch}}.dump());
  CHECK(contains(text_of(graph), R"(stem.0\x1b (Conv2d) at net.py:7: return self.stem(x))"));
  const std::array reports{make_report(graph, require_target("ethos-u55"))};
  CHECK(nlohmann::json::parse(render_json(reports))["reports"][0]["operators"][0]["origin"]["node"] == "convolution");
  CHECK(contains(text_of(network(4, "model.mlir:3:4")), "model.mlir:3:4"));
  CHECK(contains(text_of(network(4, R"({"torch_info": {"nn_module_stack": 3, "stack_trace": "File"}})")),
                 "tosa-npu.stride"));
}

TEST_CASE("an operator in JSON takes TOSA's attributes, and may have blanks") {
  const auto verdict = [](const std::string& size, const std::string& attributes) {
    const Graph graph = load_model(bytes_of(
        R"({"format": 1, "operator": "TOSA_MAX_POOL2D", "inputs": [{"type": "int8", "shape": [1, 7, 7, )" + size +
        R"(]}], "outputs": [{"type": "int8", "shape": [1, 2, 2, 3]}], "attributes": {)" + attributes + "}}"));
    return check_model(graph, require_target("ethos-u55")).subgraphs[0][0];
  };
  const std::string plain = R"("kernel": 3, "stride": 4)", padded = R"("kernel": 5, "stride": 4, "pad": [1, 1, 1, 1])";
  CHECK(verdict("3", plain).supported());
  CHECK(verdict(R"("?")", plain).undecided());
  CHECK(verdict(R"("?")", padded).violations.at(0).rule().id == "tosa-npu.stride");
  CHECK(contains(refusal_by([&] { verdict("3", R"("pad": [1])"); }), "[top, bottom, left, right]"));
  CHECK(contains(refusal_by([&] { verdict("3", R"("padding": "SAME")"); }), "it has kernel, stride, pad, nan_mode"));
}

TEST_CASE("inspect reads the delegates of an ExecuTorch program") {
  const std::string path = OPGATE_SOURCE_DIR "/examples/models/compiled/strided_net.pte";
  const Inspection found = inspect(load_compiled_model(path), {});
  CHECK(found.container == "pte");
  CHECK(found.target == "ethos-u55-128");
  CHECK(found.segments.size() == 2);
  CHECK(load_runner(path, 1).outputs().size() == 1);
  CHECK(contains(refusal_by([&path] { load_runner(path); }), "several delegates"));

  SlotWriter out;
  const auto program = [&out](const char* backend, const Bytes& data) {
    const auto delegate = out.table({out.text(backend), out.table({})});
    std::vector<SlotWriter::Value> method(7, SlotWriter::Place{});
    method.emplace_back(out.tables({delegate}));
    const Bytes file = out.finish(out.table({0, out.tables({out.table(method)}), SlotWriter::Place{},
                                             out.tables({out.table({out.bytes(data)})})}),
                                  "ET12");
    out = {};
    return refusal_by([&file] { load_compiled_model(file); });
  };
  CHECK(contains(program("XnnpackBackend", Bytes(1)), "no Ethos-U delegate"));
  CHECK(contains(program("EthosUBackend", Bytes(40)), "cut off"));
}

}  // namespace opgate::test::tosa_test
