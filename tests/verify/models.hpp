#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/compiler/compiled_model.hpp>
#include <opgate/graph/builder.hpp>

#include "support/checks.hpp"
#include "support/compiled_writer.hpp"
#include "support/tflite_writer.hpp"

/// Sources that add constants to 16 bytes, and compiled forms of them that a test can make wrong.
namespace opgate::test {

inline constexpr std::int32_t row_bytes = 16;

inline Tensor row(float scale = 1) { return Tensor{DataType::int8, {1, 1, 1, row_bytes}}.quantized(scale); }

inline Bytes counting_from(int first, std::size_t count = row_bytes) {
  Bytes bytes(count);
  for (std::byte& byte : bytes) byte = static_cast<std::byte>(first++);
  return bytes;
}

inline std::vector<std::span<const std::byte>> spans(const std::vector<Bytes>& inputs) {
  return {inputs.begin(), inputs.end()};
}

class Source {
 public:
  TensorId tensor(const std::string& name, const Tensor& form = row()) { return builder_.add_tensor(form, name); }

  TensorId apply(const OpView& op, const std::vector<TensorId>& inputs, const std::string& name,
                 const Tensor& form = row()) {
    const TensorId output = tensor(name, form);
    builder_.add_node(op, {inputs, {output}});
    return output;
  }

  TensorId with_constant(OpType type, TensorId input, int constant, const std::string& name) {
    return apply({.type = type}, {input, tensor("", row().with_shape({1}).filled(constant))}, name);
  }

  Graph finish(std::vector<TensorId> inputs, std::vector<TensorId> outputs) {
    builder_.set_inputs(std::move(inputs));
    builder_.set_outputs(std::move(outputs));
    return std::move(builder_).finish();
  }

 private:
  GraphBuilder builder_;
};

/// An operator that opgate has no kernel for.
inline constexpr OpView vendor_op{.type = OpType::custom, .custom_code = "VENDOR"};

/// One elementwise operation on a row in the arena and a scalar.
struct RowOperation {
  enum Mode : std::uint16_t { mul, add };

  Mode mode = add;
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  int scalar = 0;
  std::uint16_t count = row_bytes;
};

inline Bytes commands_of(const std::vector<RowOperation>& operations) {
  std::vector<std::uint32_t> words;
  const auto set = [&words](std::uint32_t opcode, int value) {
    words.push_back(opcode | static_cast<std::uint32_t>(value) << 16);
  };
  const auto set_data = [&words](std::uint32_t opcode, std::uint32_t data) {
    words.insert(words.end(), {opcode | 0x4000, data});
  };
  for (const RowOperation& operation : operations) {
    for (const std::uint32_t zero :
         {0x107, 0x109, 0x10A, 0x10B, 0x10C, 0x111, 0x112, 0x118, 0x11A, 0x11B, 0x11C, 0x124, 0x125, 0x12F, 0x189})
      set(zero, 0);
    for (const std::uint32_t one : {0x105, 0x10F, 0x11F, 0x185, 0x115, 0x116}) set(one, 1);
    for (const std::uint32_t depth : {0x104, 0x113}) set(depth, operation.count - 1);
    for (const auto& [opcode, value] : std::vector<std::pair<std::uint32_t, int>>{{0x114, 0x101},
                                                                                  {0x117, 15},
                                                                                  {0x126, -128},
                                                                                  {0x127, 127},
                                                                                  {0x10D, 22},
                                                                                  {0x12D, 22},
                                                                                  {0x18D, 12},
                                                                                  {0x180, 0x87},
                                                                                  {0x181, operation.scalar}}) {
      set(opcode, value);
    }
    for (const std::uint32_t stride : {0x04, 0x05, 0x14, 0x15}) set_data(stride, row_bytes);
    for (const std::uint32_t unit : {0x06, 0x16, 0x24, 0x25, 0x26}) set_data(unit, 1);
    set_data(0x00, operation.from);
    set_data(0x10, operation.to);
    set(0x06, operation.mode);
    set(0x12, 0);
  }
  set(0x00, 0xFFFF);
  const auto bytes = std::as_bytes(std::span{words});
  return {bytes.begin(), bytes.end()};
}

/// One segment from "x" at offset 0 to "y" at offset 64.
inline Graph compiled_chain(const std::vector<RowOperation>& operations, const Hardware& chip = chips::ethos_u55_128) {
  CompiledWriter writer{chip, 128};
  const TensorId x = writer.place(row(), "x", 0), y = writer.place(row(), "y", 64);
  writer.segment(commands_of(operations), {x}, {y});
  return std::move(writer).finish({x}, {y});
}

/// y = (x + 3) * 5 + 7, by way of "first" and "second".
inline Graph three_steps() {
  Source source;
  const TensorId x = source.tensor("x");
  const TensorId second =
      source.with_constant(OpType::mul, source.with_constant(OpType::add, x, 3, "first"), 5, "second");
  return source.finish({x}, {source.with_constant(OpType::add, second, 7, "y")});
}

inline Graph compiled_three_steps(int first = 3, int second = 5, int third = 7) {
  return compiled_chain(
      {{RowOperation::add, 0, 16, first}, {RowOperation::mul, 16, 32, second}, {RowOperation::add, 32, 64, third}});
}

/// y = middle(x + 3) + 7
inline Graph around(const OpView& middle) {
  Source source;
  const TensorId x = source.tensor("x");
  const TensorId after = source.apply(middle, {source.with_constant(OpType::add, x, 3, "before")}, "after");
  return source.finish({x}, {source.with_constant(OpType::add, after, 7, "y")});
}

/// With `middle` on the CPU. Vela may rename what it reads.
inline Graph compiled_around(const OpView& middle, int first = 3, int last = 7) {
  CompiledWriter writer{chips::ethos_u55_128, 64};
  const TensorId x = writer.place(row(), "x", 0), before = writer.place(row(), "before_cpu", 16);
  const TensorId after = writer.place(row(), "after", 32), y = writer.place(row(), "y", 0);
  writer.segment(commands_of({{RowOperation::add, 0, 16, first}}), {x}, {before});
  writer.cpu_operator(middle, {before}, {after});
  writer.segment(commands_of({{RowOperation::add, 32, 0, last}}), {after}, {y});
  return std::move(writer).finish({x}, {y});
}

/// three_steps() in two segments, which pass a tensor that the file does not list. The first ends with a copy to
/// `offset`.
inline Graph compiled_in_two(std::uint32_t offset = 16) {
  CompiledWriter writer{chips::ethos_u55_128, 64};
  const TensorId x = writer.place(row(), "x", 0), y = writer.place(row(), "y", 48);
  writer.segment(commands_of({{RowOperation::add, 0, 16, 3}, {RowOperation::add, 16, offset, 0}}), {x}, {});
  writer.segment(commands_of({{RowOperation::mul, 16, 32, 5}, {RowOperation::add, 32, 48, 7}}), {}, {y});
  return std::move(writer).finish({x}, {y});
}

/// b - a, whose operator reads the model's inputs in the other order.
inline Graph difference_of_two() {
  Source source;
  const TensorId a = source.tensor("serving_default_a:0"), b = source.tensor("b");
  return source.finish({a, b}, {source.apply({.type = OpType::sub}, {b, a}, "difference")});
}

}  // namespace opgate::test
