#include <nlohmann/json.hpp>

#include "cli/command.hpp"
#include "fix/models.hpp"
#include "io/tflite/layouts.hpp"
#include "io/tflite/table_writer.hpp"
#include "io/tflite/writer.hpp"

namespace opgate::test::fixing::files_test {

/// An ADD of an input and a 2x4 constant, which is stored as two rows of 1x2 blocks.
Bytes with_sparse_constant(std::int32_t last_block) {
  using io::Fields;
  namespace layout = io::layout;
  io::TableWriter out{0};
  const auto ids = [&out](const std::vector<std::int32_t>& values) { return out.numbers(values); };
  const auto dense = [&out](int size) { return out.table(Fields{}.set(layout::sparse_axis::size, size)); };
  Fields blocks, node, model;
  blocks.set(0, true).set(2, true).set(3, out.table(Fields{}.set(0, ids({0, 1, 2}))));
  blocks.set(4, true).set(5, out.table(Fields{}.set(0, ids({1, last_block}))));
  const io::Written axes = out.tables({dense(2), out.table(blocks), dense(2)});
  const io::Written sparsity = out.table(Fields{}.set(0, ids({0, 1, 2})).set(1, ids({1})).set(2, axes));
  const io::Written scale =
      out.table(Fields{}.set(2, out.numbers(std::vector{0.5F})).set(3, out.numbers(std::vector<std::int64_t>{0})));
  std::vector<io::Written> tensors;
  for (const int id : {0, 1, 2}) {
    Fields tensor;
    tensor.set(layout::tensor::shape, ids({2, 4})).set(layout::tensor::type, writer::code_of(DataType::int8));
    if (id == 1) tensor.set(layout::tensor::buffer, 1).set(layout::tensor::sparsity, sparsity);
    tensors.push_back(out.table(tensor.set(layout::tensor::quantization, scale)));
  }
  node.set(layout::op::inputs, ids({0, 1})).set(layout::op::outputs, ids({2}));
  const io::Written nodes = out.tables({out.table(node)});
  const io::Written subgraph =
      out.table(Fields{}.set(0, out.tables(tensors)).set(1, ids({0})).set(2, ids({2})).set(3, nodes));
  const io::Written values = out.table(Fields{}.set(0, out.numbers(std::vector<std::int8_t>{1, 2, 3, 4})));
  model.set(layout::model::kinds, out.tables({out.table({})})).set(layout::model::subgraphs, out.tables({subgraph}));
  out.builder().Finish(out.table(model.set(layout::model::buffers, out.tables({out.table({}), values}))), "TFL3");
  const auto bytes = std::as_bytes(std::span{out.builder().GetBufferPointer(), out.builder().GetSize()});
  return {bytes.begin(), bytes.end()};
}

TEST_CASE("Sparse constants are stored in full, unless their indices are wrong") {
  const FixedModel model = fix_model(with_sparse_constant(0), u55());
  REQUIRE(uses(model, "sparse-weights"));
  const Graph graph = load_model(model.file);
  CHECK(std::ranges::equal(graph.subgraphs()[0].nodes[0].op.input(1).values.bytes(),
                           map({8}).with_values({0, 0, 1, 2, 3, 4, 0, 0}).data));
  CHECK(fix_model(with_sparse_constant(2), u55()).changes.empty());
}

TEST_CASE("A memory plan goes if it is a hazard or has become wrong, and other metadata stays") {
  const auto with_plan = [](const Graph& graph) {
    const Bytes plain = write_tflite(graph);
    const Graph read = load_model(plain);
    io::ModelEdit edit{read};
    edit.subgraphs[0].arena_offsets[0] = 0;
    edit.metadata.push_back({"notes", plain});
    return io::write_edited_tflite(plain, read, edit);
  };
  const Bytes sound = with_plan(graph_of({relu, {map({4})}, {map({4})}}));
  CHECK(uses(fix_model(sound, u55()), "memory-plan"));
  CHECK(fix_model(sound, require_target("tflite-micro")).changes.empty());

  const FixedModel model = fix_model(with_plan(in_float(square, map({4}))), u55("4.2"));
  CHECK(uses(model, "memory-plan"));
  const Graph graph = load_model(model.file);
  CHECK((graph.metadata("notes") && !graph.metadata(io::memory_plan_entry)));
}

TEST_CASE("The command writes a new file and reports each change", "[posix]") {
  const Sandbox box;
  Network net;
  const TensorId x = net.quantize(net.input(floats({4}), "in\x1b"));
  save(box / "net.tflite", write_tflite(net.finish({net.quantize(net.map({square}, {net.dequantize(x)}, "sq\x1b"))})));

  const Outcome kept = box.run("opgate fix net.tflite -o a.tflite");
  CHECK(kept.status == 0);
  CHECK(contains(kept.out, "1. SQUARE #2 sq\\x1b"));
  CHECK(contains(kept.out, "float-io would mend it, with --change-ports."));
  CHECK(contains(box.run("opgate check net.tflite").out,
                 "should leave 1 operator on the CPU; with --change-ports, no operator"));

  const auto report = nlohmann::json::parse(box.run("opgate fix - -o b.tflite --change-ports -f json <net.tflite").out);
  CHECK(report["after"]["cpu_operators"] == 0);
  CHECK(report["ports"][0]["after"] ==
        R"({"name":"in\u001b","type":"int8","shape":[4],"scale":0.5,"zero_point":0})"_json);
  CHECK(
      box.run("opgate check b.tflite --fail-on cpu,hazard && opgate fix b.tflite -o c.tflite && cmp b.tflite c.tflite")
          .status == 0);
}

TEST_CASE("The command writes nothing when it cannot do the job", "[posix]") {
  const Sandbox box;
  const auto refuses = [&box](const std::string& arguments, std::string_view cause) {
    const Outcome outcome = box.run("opgate fix " + arguments);
    return outcome.status == 2 && contains(outcome.err, cause) && !std::filesystem::exists(box / "out.tflite");
  };
  box.run("cp models/segmenter.tflite net.tflite; ln -s net.tflite link.tflite; head -c 900 net.tflite >cut.tflite");
  CHECK(refuses("net.tflite -o link.tflite", "never changes"));
  CHECK(refuses("cut.tflite -o out.tflite", "cut off"));
  CHECK(refuses("models/mixed.nnapi.json -o out.tflite", "only a .tflite file"));
  CHECK(refuses("models/compiled/keyword_spotter_vela.tflite -o out.tflite", "already compiled"));
  CHECK(refuses("net.tflite -o nowhere/out.tflite", "nowhere/out.tflite"));
  CHECK(box.run("cmp net.tflite models/segmenter.tflite").status == 0);
}

TEST_CASE("rules and explain show the rewrites", "[posix]") {
  const Sandbox box;
  CHECK(contains(box.run("opgate explain pixel-shuffle").out, "DEPTH_TO_SPACE and SPACE_TO_DEPTH"));
  CHECK(contains(box.run("opgate explain vela.sum-axes").out, "opgate fix tries reduce-axes."));
  const auto listed = nlohmann::json::parse(box.run("opgate rules -t ethos-u55 --op TRANSPOSE_CONV -f json").out);
  CHECK(listed["rewrites"][0]["id"] == "transpose-conv");
  for (const std::string target : {"ethos-u-stream", "tosa-1.0"})
    CHECK(nlohmann::json::parse(box.run("opgate rules -f json -t " + target).out).at("rewrites").empty());
}

}  // namespace opgate::test::fixing::files_test
