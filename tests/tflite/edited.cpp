#include <filesystem>

#include <opgate/frontend/load.hpp>
#include <opgate/graph/editor.hpp>

#include "io/mapped_file.hpp"
#include "io/tflite/layouts.hpp"
#include "io/tflite/table_writer.hpp"
#include "io/tflite/writer.hpp"
#include "support/checks.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test::edited_test {

using io::Fields;
using io::StoredTable;
namespace layout = io::layout;

template <class Change>
Bytes edited(std::span<const std::byte> file, Change change) {
  const Graph graph = load_model(file);
  GraphEditor editor{graph.subgraphs()[0]};
  io::ModelEdit edit{graph};
  change(editor, edit);
  edit.set(0, editor.result());
  return io::write_edited_tflite(file, graph, edit);
}

Bytes rewritten(std::span<const std::byte> file) {
  return edited(file, [](GraphEditor&, io::ModelEdit&) {});
}

/// An unused tensor, then x -> LOCAL_RESPONSE_NORMALIZATION -> y, with a signature. The reader knows neither table.
Bytes unfamiliar(std::size_t radius_slot = 0, std::string_view metadata = "notes") {
  io::TableWriter out{0};
  const auto ids = [&out](const std::vector<std::int32_t>& values) { return out.numbers(values); };
  const auto named = [&out](std::string_view name, std::uint32_t index) {
    return out.tables({out.table(Fields{}.set(0, out.text(name)).set(1, index))});
  };
  std::vector<io::Written> tensors;
  for (const char* name : {"unused", "x", "y"}) {
    tensors.push_back(out.table(Fields{}.set(0, ids({1, 2, 2, 4})).set(layout::tensor::name, out.text(name))));
  }
  Fields node, subgraph, model;
  node.set(layout::op::inputs, ids({1})).set(layout::op::outputs, ids({2}));
  node.set(layout::op::options_tag, std::uint8_t{13}).set(layout::op::options, out.table(Fields{}.set(radius_slot, 7)));
  subgraph.set(0, out.tables(tensors)).set(1, ids({1})).set(2, ids({2})).set(3, out.tables({out.table(node)}));
  model.set(layout::model::version, 3).set(layout::model::subgraphs, out.tables({out.table(subgraph)}));
  model.set(layout::model::kinds, out.tables({out.table(Fields{}.set(layout::kind::code, 13))}));
  const io::Written notes = out.table(Fields{}.set(0, out.text("hello")));
  model.set(layout::model::buffers, out.tables({out.table({}), notes}))
      .set(layout::model::metadata, named(metadata, 1));
  const io::Written signature = out.table(Fields{}.set(0, named("in", 1)).set(1, named("out", 2)));
  model.set(layout::model::signatures, out.tables({signature}));
  out.builder().Finish(out.table(model), "TFL3");
  const auto bytes = std::as_bytes(std::span{out.builder().GetBufferPointer(), out.builder().GetSize()});
  return {bytes.begin(), bytes.end()};
}

void require_same_model(std::span<const std::byte> file) {
  const Bytes copy = rewritten(file);
  const Graph before = load_model(file), after = load_model(copy);
  REQUIRE(after.subgraphs().size() == before.subgraphs().size());
  CHECK(after.metadata().size() == before.metadata().size());
  const Subgraph &old = before.subgraphs()[0], &now = after.subgraphs()[0];
  REQUIRE(now.nodes.size() == old.nodes.size());
  for (NodeId id = 0; id < old.nodes.size(); ++id) {
    const OpView &a = old.nodes[id].op, &b = now.nodes[id].op;
    REQUIRE((a.type == b.type && a.kernel.stride == b.kernel.stride && a.inputs.size() == b.inputs.size()));
    for (std::size_t i = 0; i < a.inputs.size(); ++i) {
      const auto values = b.input(i).values.bytes();
      REQUIRE((a.input(i).shape == b.input(i).shape && std::ranges::equal(a.input(i).values.bytes(), values)));
      REQUIRE(same_quantization(a.input(i).quantization, b.input(i).quantization));
      REQUIRE((values.empty() || (values.data() - copy.data()) % 16 == 0));
    }
  }
  CHECK((rewritten(copy) == copy));
}

TEST_CASE("a model that is written unedited is the same model, with its buffers aligned") {
  require_same_model(detail::MappedFile{OPGATE_SOURCE_DIR "/examples/models/segmenter.tflite"}.bytes());
}

TEST_CASE("every published model can be written", "[.corpus]") {
  for (const auto& entry : std::filesystem::directory_iterator{corpus() + "/real"}) {
    INFO(entry.path());
    if (entry.path().extension() == ".tflite") require_same_model(detail::MappedFile{entry.path().string()}.bytes());
  }
}

TEST_CASE("options and signatures that the reader steps over are carried, and unused tensors are dropped") {
  const Bytes file = rewritten(unfamiliar());
  const StoredTable model = StoredTable::root(file), subgraph = model.tables(layout::model::subgraphs)[0];
  CHECK(subgraph.tables(layout::subgraph::tensors).size() == 2);
  CHECK(subgraph.tables(layout::subgraph::operators)[0].table(layout::op::options)->scalar<int>(0) == 7);
  const StoredTable output = model.tables(layout::model::signatures)[0].tables(layout::signature::outputs)[0];
  CHECK(io::TableWriter::as_text(output.list(layout::named::name, 1)) == "out");
  CHECK(output.scalar<int>(layout::named::index) == 1);
  CHECK(io::TableWriter::as_text(*load_model(file).metadata("notes")) == "hello");
}

TEST_CASE("what cannot be carried is refused") {
  CHECK(contains(error_of([] { rewritten(unfamiliar(9)); }), "newer than this opgate"));
  CHECK(contains(error_of([] { rewritten(unfamiliar(0, io::memory_plan_entry)); }), "OfflineMemoryAllocation"));
}

TEST_CASE("a custom operator and a memory plan can be added") {
  const Bytes file = edited(unfamiliar(), [](GraphEditor& editor, io::ModelEdit& edit) {
    const TensorId commands = editor.add_tensor(int32_list({5, 6}), "commands");
    editor.add_node({.type = OpType::custom, .custom_code = "mine"}, {{commands, 1}, {2}}, 0);
    editor.erase(0);
    edit.subgraphs[0].custom_options[0] = {std::byte{1}};
    edit.subgraphs[0].arena_offsets[2] = 64;
  });
  const Graph graph = load_model(file);
  const OpView& op = graph.subgraphs()[0].nodes.at(0).op;
  CHECK((op.custom_code == "mine" && !op.options_omitted && op.input().integer(1) == 6));
  const Tensor plan = int32_list({0, 1, 3, -1, 64, -1});
  CHECK(std::ranges::equal(*graph.metadata(io::memory_plan_entry), plan.data));
}

TEST_CASE("files that are packed after a model stay readable") {
  Bytes source = unfamiliar();
  const auto put = [&source](std::size_t value, int size) {
    for (int i = 0; i < size; ++i) source.push_back(static_cast<std::byte>(i < 4 ? value >> (8 * i) : 0));
  };
  const std::size_t start = source.size();
  put(0x04034B50, 30);
  put(0x02014B50, 42);
  put(start, 4);
  put(0x06054B50, 12);
  put(46, 4);
  put(start + 30, 6);
  const Bytes file = rewritten(source);
  const auto number = [&file](std::size_t place) {
    return Values{std::span{file}.subspan(place)}.load<std::uint32_t>(0);
  };
  const std::size_t directory = number(file.size() - 6);
  CHECK(number(directory) == 0x02014B50);
  CHECK(number(number(directory + 42)) == 0x04034B50);
}

}  // namespace opgate::test::edited_test
