#include <algorithm>
#include <map>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include <opgate/compiler/verify.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/report/verification.hpp>

#include "verify/models.hpp"

namespace opgate::test {
namespace {

using Cause = Verification::Cause;
using Result = Verification::Outcome;

Verification verified(Graph source, Graph compiled, const VerifyOptions& options = {}) {
  Verifier verifier{std::move(source), CompiledModel{std::move(compiled)}, options};
  verifier.compare_generated(8);
  return verifier.result();
}

std::vector<std::string> blamed(const Verification::Tensor& tensor) {
  REQUIRE(tensor.difference);
  std::vector<std::string> names;
  for (const SourceOperator& op : tensor.difference->operators) names.push_back(op.name);
  return names;
}

TEST_CASE("A right compilation agrees, and says what was compared") {
  const Verification found = verified(three_steps(), compiled_three_steps());
  INFO(verification_text(found));
  CHECK(found.outcome == Result::agree);
  REQUIRE(found.tensors.size() == 1);
  CHECK(found.tensors[0].inputs_compared == 8);
  CHECK(found.tensors[0].largest_difference == 0);
  CHECK(found.tensors[0].varied);
}

TEST_CASE("The first operator that goes wrong is named") {
  CHECK(blamed(verified(three_steps(), compiled_three_steps(9, 5, 7)).tensors[0]) == Ids{"first"});
  CHECK(blamed(verified(three_steps(), compiled_three_steps(3, 4, 7)).tensors[0]) == Ids{"second"});
  CHECK(blamed(verified(three_steps(), compiled_three_steps(3, 5, 0)).tensors[0]) == Ids{"y"});
}

TEST_CASE("A difference has its count, its size and its place") {
  Verifier verifier{three_steps(), CompiledModel{compiled_three_steps(3, 6, 7)}};
  verifier.compare(spans({counting_from(-3)}));
  const Verification found = verifier.result();
  CHECK(found.outcome == Result::differ);
  const Verification::Tensor& y = found.tensors.at(0);
  REQUIRE(y.difference);
  CHECK(y.largest_difference == 15);
  CHECK(y.difference->values == 14);
  CHECK(y.difference->element == 15);
  CHECK(y.difference->expected == 82);
  CHECK(y.difference->actual == 97);
  CHECK(contains(verification_text(found), "[0,0,0,15] is 97 and should be 82"));
}

TEST_CASE("One step is tolerated unless that is turned off, and is called rounding when it grows") {
  CHECK(verified(three_steps(), compiled_three_steps(3, 5, 8)).outcome == Result::agree);
  CHECK(verified(three_steps(), compiled_three_steps(3, 5, 8), {.tolerance = 0}).outcome == Result::differ);

  const Verification grown = verified(three_steps(), compiled_three_steps(4, 5, 7));
  CHECK(grown.outcome == Result::differ);
  CHECK(blamed(grown.tensors[0]) == Ids{"first"});
  CHECK(grown.tensors[0].difference->cause == Cause::rounding);
  CHECK(verified(three_steps(), compiled_three_steps(4, 5, 7), {.tolerance = 5}).outcome == Result::agree);
}

TEST_CASE("A result that is computed in parts is still recognised") {
  const Verification found = verified(three_steps(), compiled_chain({{RowOperation::add, 0, 16, 3, 8},
                                                                     {RowOperation::add, 8, 24, 3, 8},
                                                                     {RowOperation::mul, 16, 32, 4, 8},
                                                                     {RowOperation::mul, 24, 40, 4, 8},
                                                                     {RowOperation::add, 32, 64, 7}}));
  CHECK(blamed(found.tensors[0]) == Ids{"second"});
}

TEST_CASE("Right values in the wrong place are told from wrong ones") {
  const Verification found = verified(
      three_steps(),
      compiled_chain({{RowOperation::add, 0, 16, 3}, {RowOperation::mul, 16, 32, 5}, {RowOperation::add, 32, 96, 7}}));
  REQUIRE(found.tensors[0].difference);
  CHECK(found.tensors[0].difference->cause == Cause::misplaced);
  CHECK(!found.violations.empty());
}

TEST_CASE("An operator on the CPU needs no kernel, and a fault stays within its segment") {
  const Verification right = verified(around(vendor_op), compiled_around(vendor_op));
  CHECK(right.outcome == Result::agree);
  REQUIRE(right.cpu_operators.size() == 1);
  CHECK(contains(verification_text(right), "not compared  1 operator on the CPU: VENDOR #1"));

  const Verification wrong = verified(around(vendor_op), compiled_around(vendor_op, 30, 7));
  REQUIRE(wrong.tensors.size() == 2);
  CHECK(blamed(wrong.tensors[0]) == Ids{"before"});
  CHECK(wrong.tensors[0].reader->type == "VENDOR");
  CHECK(!wrong.tensors[1].difference);
  CHECK(wrong.tensors[1].segment == 1U);
}

TEST_CASE("Given inputs go through the CPU's operators where they can, and a note says where not") {
  const auto notes_for = [](const OpView& middle) {
    Verifier verifier{around(middle), CompiledModel{compiled_around(middle)}};
    verifier.compare(spans({counting_from(0)}));
    CHECK(verifier.result().outcome == Result::agree);
    CHECK(contains(error_of([&] { verifier.compare(spans({counting_from(0, 3)})); }), "has 3 bytes"));
    return verifier.result().notes;
  };
  CHECK(notes_for({.type = OpType::relu}).empty());
  CHECK(contains(notes_for(vendor_op).at(0), "Random values stood in"));
}

TEST_CASE("A tensor between two segments needs no counterpart in the source") {
  CHECK(verified(three_steps(), compiled_in_two()).outcome == Result::agree);

  const Verification after_a_failure = verified(three_steps(), compiled_in_two(4096));
  CHECK(after_a_failure.outcome == Result::faulty);
  CHECK(after_a_failure.tensors.at(0).obstacle == "segment 0 cannot be executed");
}

TEST_CASE("Nothing is said to agree that was not compared") {
  CHECK(Verifier{three_steps(), CompiledModel{compiled_three_steps()}}.result().outcome == Result::incomplete);

  Source source;
  Tensor sparse = row().filled(1);
  sparse.traits.sparse = true;
  const TensorId x = source.tensor("x");
  const TensorId y = source.apply({.type = OpType::add}, {x, source.tensor("", sparse)}, "y");
  const Verification found = verified(source.finish({x}, {y}), compiled_chain({{RowOperation::add, 0, 64, 1}}));
  CHECK(found.outcome == Result::incomplete);
  CHECK(contains(found.tensors.at(0).obstacle, "sparse"));
  CHECK(contains(verification_text(found), "cannot be compared"));
}

TEST_CASE("Nothing is computed on the way to an operator that cannot be") {
  // Computing the sum would stop at its overflow, and give that as the cause.
  const Tensor wide{DataType::int32, {1, 4, 1, row_bytes}};
  Source source;
  const TensorId x = source.tensor("x"), large = source.tensor("", wide.filled(2'000'000'000));
  const TensorId sum = source.apply({.type = OpType::add}, {large, large}, "sum", wide);
  const TensorId y = source.apply({.type = OpType::sin}, {sum}, "y");
  const Verification found = verified(source.finish({x}, {y}), compiled_chain({{RowOperation::add, 0, 64, 1}}));
  INFO(found.tensors.at(0).obstacle);
  CHECK(contains(found.tensors.at(0).obstacle, "no kernel"));
}

TEST_CASE("A stream that breaks a rule is faulty even if its results are right") {
  const Verification found = verified(three_steps(), compiled_chain({{RowOperation::add, 96, 112, 0},
                                                                     {RowOperation::add, 0, 16, 3},
                                                                     {RowOperation::mul, 16, 32, 5},
                                                                     {RowOperation::add, 32, 64, 7}}));
  CHECK(found.outcome == Result::faulty);
  CHECK(found.tensors.at(0).largest_difference == 0);
  CHECK(found.violations.at(0).rule != nullptr);
}

TEST_CASE("A stream that leaves its region cannot be executed") {
  const Verification found = verified(three_steps(), compiled_chain({{RowOperation::add, 0, 4096, 3}}));
  CHECK(found.outcome == Result::faulty);
  CHECK(std::ranges::count(found.violations, nullptr, &Verification::Violation::rule) == 1);
  CHECK(found.tensors.at(0).inputs_compared == 0);
}

TEST_CASE("A hazard that explains a difference is cited") {
  Source source;
  const TensorId x = source.tensor("x", row().with_shape({1, 2, 2, 4}));
  const TensorId axes = source.tensor("axes", Tensor{DataType::int32, {2}}.with_values({1, 2}));
  const TensorId y = source.apply({.type = OpType::sum}, {x, axes}, "y", row().with_shape({1, 4}));
  CompiledWriter writer{chips::ethos_u55_128, 32};
  const TensorId from = writer.place(row(), "x", 0), to = writer.place(row().with_shape({1, 4}), "y", 16);
  writer.segment(commands_of({{RowOperation::add, 0, 16, 0, 4}}), {from}, {to});

  const Verification found = verified(source.finish({x}, {y}), std::move(writer).finish({from}, {to}));
  CHECK(blamed(found.tensors.at(0)) == Ids{"y"});
  CHECK(found.tensors[0].difference->hazards.at(0).rule->id == "vela.sum-axes");
}

TEST_CASE("An output whose true size is not the compiled one differs") {
  Source source;
  Tensor open = row();
  open.traits.dynamic_axes = 1;
  const TensorId x = source.tensor("x");
  const TensorId y = source.apply({.type = OpType::concatenation}, {x, x}, "y", open);
  const Verification found = verified(source.finish({x}, {y}), compiled_chain({{RowOperation::add, 0, 64, 0}}));
  CHECK(found.outcome == Result::differ);
  CHECK(found.tensors.at(0).difference->cause == Cause::other_size);
  CHECK(found.tensors[0].port.shape == std::vector{2, 1, 1, 16});
}

TEST_CASE("Two files that are not the same model are said to be so") {
  const auto refusal = [](Graph source, Graph compiled) {
    return error_of([&] { verified(std::move(source), std::move(compiled)); });
  };
  CHECK(contains(refusal(difference_of_two(), compiled_three_steps()), "not the same model: the source has 2 inputs"));
  CHECK(
      contains(refusal(three_steps(), compiled_around(vendor_op)), "not the same model: the compiled one has VENDOR"));
  Source rescaled;
  const TensorId x = rescaled.tensor("x", row(0.5F));
  CHECK(
      contains(refusal(rescaled.finish({x}, {rescaled.with_constant(OpType::add, x, 1, "y")}), compiled_three_steps()),
               "not the same model: the source's input x is int8[1,1,1,16] with scale 0.5"));
  CHECK(contains(refusal(three_steps(), compiled_chain({}, chips::ethos_u85_256)),
                 "only the command streams of the Ethos-U55"));
}

TEST_CASE("What Vela made of the example agrees with it, and not with other weights") {
  const std::string folder = OPGATE_SOURCE_DIR "/examples/models/";
  const auto against_vela = [&folder](const Bytes& source) {
    return verified(load_model(source), load_model(folder + "compiled/keyword_spotter_vela.tflite"));
  };
  Bytes file = write_tflite(load_model(folder + "keyword_spotter.tflite"));
  CHECK(against_vela(file).outcome == Result::agree);

  const Graph graph = load_model(file);
  const auto& nodes = graph.subgraphs()[0].nodes;
  const auto last = std::ranges::find(nodes, OpType::fully_connected, [](const Node& node) { return node.op.type; });
  REQUIRE(last != nodes.end());
  const std::span<const std::byte> weights = last->op.weights().values.bytes();
  for (std::byte& weight : std::span{file}.subspan(weights.data() - file.data(), weights.size()))
    weight ^= std::byte{0x55};
  const Verification retrained = against_vela(file);
  REQUIRE(retrained.tensors.at(0).difference);
  CHECK(retrained.tensors[0].difference->cause == Cause::other_weights);
  CHECK(retrained.tensors[0].difference->operators.at(0).type == "FULLY_CONNECTED");
}

TEST_CASE("Damage to either file gives a verdict or an error") {
  const std::vector<Bytes> whole{write_tflite(around(vendor_op)), write_tflite(compiled_around(vendor_op))};
  std::mt19937 random{1};
  std::map<std::string, int> endings;
  for (int round = 0; round < 600; ++round) {
    std::vector<Bytes> files = whole;
    Bytes& file = files[round % 2];
    file[random() % file.size()] ^= static_cast<std::byte>(1U << random() % 4);
    try {
      Verifier verifier{load_model(files[0]), CompiledModel{load_model(files[1])}};
      // A damaged size may be sound, and merely slow.
      if (verifier.usual_count() > 8) verifier.compare_generated(1);
      ++endings[std::string{name(verifier.result().outcome)}];
      verification_text(verifier.result());
    } catch (const Error&) {
      ++endings["error"];
    }
  }
  for (const char* ending : {"agree", "differ", "error"}) CHECK(endings[ending] > 0);
}

TEST_CASE("Generated inputs depend on the seed alone") {
  const auto json_for = [](std::uint64_t seed) {
    Verification found = verified(three_steps(), compiled_three_steps(3, 4, 7), {.seed = seed});
    found.seed = 0;
    return verification_json(found);
  };
  CHECK(json_for(1) == json_for(1));
  CHECK(json_for(1) != json_for(2));
}

}  // namespace
}  // namespace opgate::test
