#include <functional>
#include <random>

#include "raw_model.hpp"

namespace opgate::test::damaged_test {

namespace limits = opgate::detail::input_limits;

/// Why a model with one tensor is refused after `change`; empty if it is not.
std::string refusal_after(const std::function<void(RawModel&)>& change) {
  RawModel raw;
  raw.kind(OpType::relu);
  raw.tensor({1});
  change(raw);
  return refusal(raw.finish());
}

template <class Table>
void repeat_last(std::vector<Table>& tables, std::size_t count) {
  tables.resize(count, Table{tables.back()});
}

TEST_CASE("every index in a TFLite file is checked") {
  CHECK(refusal_after([](RawModel& raw) { raw.op(0, {0, no_tensor}, {0}); }).empty());
  CHECK(contains(refusal_after([](RawModel& raw) { raw.op(1, {0}, {0}); }), "operator code 1 but has only 1"));
  CHECK(contains(refusal_after([](RawModel& raw) { raw.op(0, {1}, {0}); }), "tensor 1 but has only 1"));
  CHECK(contains(refusal_after([](RawModel& raw) { raw.op(0, {0}, {-2}); }), "tensor -2"));
  CHECK(contains(refusal_after([](RawModel& raw) { raw.end_subgraph({3}, {0}); }), "tensor 3"));
  CHECK(contains(refusal_after([](RawModel& raw) { raw.end_subgraph({0}, {4}); }), "tensor 4"));
  CHECK(contains(refusal_after([](RawModel& raw) { raw.tensor({1}, 1); }), "buffer 1 but has only 1"));
  const auto call_missing = [](RawModel& raw) {
    raw.op(raw.kind(OpType::call_once), {}, {}, writer::tagged(schema::CreateCallOnce(raw.file, 1)));
  };
  CHECK(contains(refusal_after(call_missing), "subgraph 1 but has only 1"));
}

TEST_CASE("a buffer stored by offset must lie in the file") {
  for (const auto& [offset, size] : {std::pair{16ULL, 4096ULL}, {4096, 1}, {16, ~0ULL}, {~0ULL, 32}}) {
    RawModel raw;
    raw.buffers.push_back(schema::CreateBuffer(raw.file, 0, offset, size));
    raw.tensor({1}, 1);
    CHECK(contains(refusal(raw.finish()), "before its weights do"));
  }
}

TEST_CASE("a model needs a subgraph") {
  flatbuffers::FlatBufferBuilder file;
  CHECK(contains(refusal(writer::finish(file, schema::CreateModel(file))), "no subgraph"));
}

Bytes small_model() {
  const Tensor tensor = Tensor{DataType::int8, {2, 2}}.quantized(1);
  return write_tflite(Operator{OpType::fully_connected, {tensor, tensor.filled(1)}, {tensor}});
}

TEST_CASE("a download that is cut off anywhere is called that") {
  const Bytes whole = small_model();
  for (std::size_t size = 8; size + 4 < whole.size(); ++size) {
    CHECK(contains(refusal({whole.begin(), whole.begin() + std::ptrdiff_t(size)}), "cut off"));
  }
}

TEST_CASE("random damage gives a graph or an Error") {
  const Bytes whole = small_model();
  std::mt19937 random{1};
  int refused = 0;
  constexpr int trials = 5000;
  for (int trial = 0; trial < trials; ++trial) {
    Bytes damaged = whole;
    for (int i = 0; i < 2; ++i) damaged[random() % damaged.size()] = static_cast<std::byte>(random());
    refused += refusal(damaged).empty() ? 0 : 1;
  }
  CHECK(refused > 0);
  CHECK(refused < trials);
}

TEST_CASE("a model past a limit is refused") {
  CHECK(refusal_after([](RawModel& raw) { raw.tensor(RawModel::Ints(limits::rank, 1)); }).empty());
  CHECK(contains(refusal_after([](RawModel& raw) { raw.tensor(RawModel::Ints(limits::rank + 1, 1)); }), "64 axes"));

  const auto subgraphs = [](RawModel& raw) {
    raw.subgraphs.resize(limits::subgraphs + 1, schema::CreateSubgraph(raw.file));
  };
  const auto operators = [](RawModel& raw) {
    raw.operators.resize(limits::operators + 1, schema::CreateOperator(raw.file));
  };
  CHECK(contains(refusal_after(subgraphs), "more than 100000 subgraphs"));
  CHECK(contains(refusal_after(operators), "more than 1000000 operators"));
}

TEST_CASE("the limits count over the whole model") {
  using opgate::detail::Allowance;
  for (const auto& [add, limit] : {std::pair{&Allowance::add_subgraphs, limits::subgraphs},
                                   {&Allowance::add_operators, limits::operators},
                                   {&Allowance::add_tensors, limits::tensors},
                                   {&Allowance::add_operands, limits::operands}}) {
    Allowance allowance{std::uint64_t{1} << 30U};
    (allowance.*add)(limit - 1);
    CHECK_NOTHROW((allowance.*add)(1));
    CHECK_THROWS_AS((allowance.*add)(1), Error);
  }
}

/// Whether so many operators may all read the last tensor.
bool may_share(std::size_t readers, const std::function<void(RawModel&)>& add_tensor) {
  const std::string cause = refusal_after([&](RawModel& raw) {
    add_tensor(raw);
    raw.op(0, {1}, {0});
    repeat_last(raw.operators, readers);
  });
  CHECK((cause.empty() || contains(cause, "reuses the same data")));
  return cause.empty();
}

TEST_CASE("sharing cannot make a small file cost much") {
  constexpr int large = 1 << 18;
  const std::function<void(RawModel&)> costly_tensors[]{
      [](RawModel& raw) { raw.tensor({large}, raw.buffer(std::vector<std::uint8_t>(large))); },
      [](RawModel& raw) { raw.tensor({1}, 0, std::string(large, 'x')); },
      [](RawModel& raw) {
        const std::vector<float> scales(large / 4, 1);
        raw.tensor({large / 4}, 0, "t", schema::CreateQuantizationDirect(raw.file, &scales));
      },
  };
  for (const auto& add_tensor : costly_tensors) {
    CHECK(may_share(100, add_tensor));
    CHECK_FALSE(may_share(10'000, add_tensor));
  }

  const auto shared_operands = [](RawModel& raw) {
    raw.op(0, RawModel::Ints(1000, no_tensor), {0});
    repeat_last(raw.operators, 1000);
  };
  const auto shared_custom_name = [](RawModel& raw) {
    raw.kinds.push_back(schema::CreateOperatorKindDirect(raw.file, 32, std::string(large, 'x').c_str()));
    raw.op(1, {}, {});
    repeat_last(raw.operators, 1000);
  };
  const auto shared_subgraph = [](RawModel& raw) {
    repeat_last(raw.tensors, 10'000);
    raw.end_subgraph();
    repeat_last(raw.subgraphs, 10'000);
  };
  CHECK(contains(refusal_after(shared_operands), "reuses the same data"));
  CHECK(contains(refusal_after(shared_custom_name), "reuses the same data"));
  CHECK(contains(refusal_after(shared_subgraph), "reuses the same data"));
}

TEST_CASE("what is printed or read entry by entry may be shared less than weights") {
  constexpr int large = 1 << 16;
  const auto refusal_of = [](OpType type, const RawModel::Ints& inputs, const RawModel::Ints& outputs) {
    return refusal_after([&](RawModel& raw) {
      raw.tensor({large}, raw.buffer(std::vector<std::uint8_t>(large)));
      raw.tensor({1}, 0, std::string(large, 'x'));
      raw.op(raw.kind(type), inputs, outputs);
      repeat_last(raw.operators, 100);
    });
  };
  CHECK(refusal_of(OpType::gather, {1, 2}, {0}).empty());
  CHECK(refusal_of(OpType::prelu, {0, 1}, {0}).empty());
  CHECK(contains(refusal_of(OpType::scatter_nd, {1, 0}, {0}), "reuses the same data"));
  CHECK(contains(refusal_of(OpType::gather, {0, 1}, {0}), "reuses the same data"));
  CHECK(contains(refusal_of(OpType::gather, {0, 0}, {2}), "reuses the same data"));

  const auto repeated_port = [](RawModel& raw) {
    raw.tensor({1}, 0, std::string(large, 'x'));
    raw.end_subgraph({}, RawModel::Ints(100, 1));
  };
  CHECK(contains(refusal_after(repeated_port), "reuses the same data"));
}

TEST_CASE("an unrolled network may use its weights a thousand times") {
  CHECK(may_share(1000, [](RawModel& raw) { raw.tensor({1 << 22}, raw.buffer(std::vector<std::uint8_t>(1 << 22))); }));
}

}  // namespace opgate::test::damaged_test
