#include <algorithm>
#include <random>
#include <vector>

#include <opgate/graph/editor.hpp>
#include <opgate/passes/settle_dynamic_sizes.hpp>

#include "analysis/network.hpp"
#include "support/catch.hpp"

namespace opgate::test::editor_test {

using Ids = std::vector<NodeId>;

Ids sorted(std::span<const NodeId> ids) {
  Ids copy{ids.begin(), ids.end()};
  std::sort(copy.begin(), copy.end());
  return copy;
}

/// input -> ABS -> NEG -> output, as tensors 0, 1 and 2.
Graph two_steps() {
  Network net;
  return net.finish({net.map({OpType::neg}, {net.map({OpType::abs}, {net.input(int8s({4}))})})});
}

TEST_CASE("An editor that has only been asked copies nothing") {
  const Graph graph = two_steps();
  GraphEditor editor{graph.subgraphs()[0]};
  CHECK(sorted(editor.readers(1)) == Ids{1});
  CHECK(sorted(editor.writers(1)) == Ids{0});
  passes::settle_dynamic_sizes(editor);
  CHECK(&editor.result() == graph.subgraphs().data());
}

TEST_CASE("Added nodes run in order, and keep their origin through a second edit") {
  const Graph graph = two_steps();
  GraphEditor editor{graph.subgraphs()[0]};
  const TensorId between = editor.add_tensor(int8s({4}), "between");
  const NodeId last = editor.add_node({OpType::relu}, {{between}, {1}}, 0);
  editor.add_node({OpType::tanh}, {{0}, {between}}, last);
  editor.erase(0);

  const Subgraph& edited = editor.result();
  REQUIRE(edited.nodes.size() == 3);
  CHECK(edited.nodes[0].op.type == OpType::tanh);
  CHECK(edited.nodes[1].op.type == OpType::relu);
  CHECK(edited.nodes[1].op.input().elements() == 4);
  CHECK(edited.nodes[1].origin == 0U);
  CHECK(graph.subgraphs()[0].nodes[0].op.type == OpType::abs);

  GraphEditor again{edited};
  again.erase(0);
  CHECK(again.result().nodes.back().origin == 1U);
}

TEST_CASE("Every user of a tensor sees its new shape") {
  const Graph graph = two_steps();
  GraphEditor editor{graph.subgraphs()[0]};
  editor.set_shape(1, Dims{2, 2}.shape());
  CHECK(Dims{2, 2} == editor.node(0).op.output().shape);
  CHECK(Dims{2, 2} == editor.result().nodes[1].op.input().shape);
  CHECK(Dims{4} == graph.subgraphs()[0].nodes[1].op.input().shape);
}

TEST_CASE("An id that is out of range is refused") {
  const Graph graph = two_steps();
  GraphEditor editor{graph.subgraphs()[0]};
  CHECK_THROWS_AS(editor.erase(2), Error);
  CHECK_THROWS_AS(editor.set_input(0, 1, 0), Error);
  CHECK_THROWS_AS(editor.set_input(0, 0, 3), Error);
  CHECK_THROWS_AS(editor.add_node({OpType::abs}, {{3}, {0}}, 0), Error);
  CHECK(editor.node_count() == 2);
}

TEST_CASE("The use lists follow any series of edits") {
  const Graph graph = two_steps();
  std::mt19937 random{GENERATE(range(0U, 20U))};
  GraphEditor editor{graph.subgraphs()[0]};
  const auto any_node = [&] { return random() % editor.node_count(); };
  const auto any_tensor = [&] { return static_cast<TensorId>(random() % editor.tensor_count()); };
  for (int step = 0; step < 60; ++step) {
    switch (random() % 6) {
      case 0: editor.add_tensor(int8s({4})); break;
      case 1: editor.add_node({OpType::add}, {{any_tensor(), any_tensor()}, {any_tensor()}}, any_node()); break;
      case 2: editor.set_input(any_node(), 0, any_tensor()); break;
      case 3: editor.set_output(any_node(), 0, any_tensor()); break;
      case 4: editor.detach_input(any_node(), 0); break;
      default: editor.erase(any_node());
    }
    if (random() % 4 != 0) continue;
    const TensorId tensor = any_tensor();
    Ids readers, writers;
    for (const NodeId id : editor.find(OpSet::all())) {
      readers.insert(readers.end(), static_cast<std::size_t>(std::ranges::count(editor.node(id).inputs, tensor)), id);
      if (editor.node(id).outputs[0] == tensor) writers.push_back(id);
    }
    CHECK(sorted(editor.readers(tensor)) == readers);
    CHECK(sorted(editor.writers(tensor)) == writers);
  }
}

}  // namespace opgate::test::editor_test
