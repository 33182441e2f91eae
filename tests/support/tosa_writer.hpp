#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include <flatbuffers/flatbuffers.h>

#include <opgate/graph/builder.hpp>

#include "io/tosa/schema.hpp"

namespace opgate::test {

/// Writes FlatBuffers tables whose fields are given in order: numbers, and the places of what is already written.
class SlotWriter {
 public:
  using Place = flatbuffers::Offset<void>;

  struct Value {
    Value(Place written) : place(written) {}
    template <std::integral T>
    Value(T given) : number(static_cast<std::uint64_t>(given)), size(sizeof(T)) {}
    Place place{};
    std::uint64_t number = 0;
    std::size_t size = 0;
  };

  Place table(const std::vector<Value>& values) {
    const auto start = file_.StartTable();
    flatbuffers::voffset_t field = 4;
    for (const Value& value : values) {
      if (value.size == 0) file_.AddOffset(field, value.place);
      if (value.size == 1) file_.AddElement(field, static_cast<std::uint8_t>(value.number));
      if (value.size == 4) file_.AddElement(field, static_cast<std::uint32_t>(value.number));
      if (value.size == 8) file_.AddElement(field, value.number);
      field += 2;
    }
    return file_.EndTable(start);
  }

  Place text(std::string_view words) { return file_.CreateString(words.data(), words.size()).o; }
  Place tables(const std::vector<Place>& members) { return file_.CreateVector(members).o; }
  Place numbers(const std::vector<std::int32_t>& members) { return file_.CreateVector(members).o; }
  Place bytes(std::span<const std::byte> data) {
    file_.ForceVectorAlignment(data.size(), 1, 8);
    return file_.CreateVector(reinterpret_cast<const std::uint8_t*>(data.data()), data.size()).o;
  }

  std::vector<std::byte> finish(Place root, const char* mark) {
    file_.Finish(root, mark);
    const auto written = std::as_bytes(std::span{file_.GetBufferPointer(), file_.GetSize()});
    return {written.begin(), written.end()};
  }

 private:
  flatbuffers::FlatBufferBuilder file_;
};

/// Writes a graph of TOSA operators, whose tensors and blocks have names, as Vela and the reference model read it.
class TosaWriter : SlotWriter {
 public:
  std::vector<std::byte> write(const Graph& graph, std::int32_t major = 1, std::int32_t minor = 0) && {
    std::vector<Place> blocks;
    for (const Subgraph& block : graph.subgraphs()) blocks.push_back(write_block(graph, block));
    const Place region = table({text("main"), tables(blocks)});
    return finish(table({table({major, minor, 0, false}), tables({region})}), "TOSA");
  }

 private:
  using Field = io::tosa::Field;

  static std::uint32_t code_of(DataType type) {
    return static_cast<std::uint32_t>(std::ranges::find(io::tosa::data_types, type) - io::tosa::data_types.begin());
  }

  Place names(const Subgraph& block, std::span<const TensorId> ids) {
    std::vector<Place> written;
    for (const TensorId id : ids) written.push_back(text(block.tensor(id).name));
    return tables(written);
  }

  Place write_block(const Graph& graph, const Subgraph& block) {
    std::vector<Place> tensors, shapes, operators;
    for (TensorId id = 0; id < std::ssize(block.tensors); ++id) {
      const auto& [name, view] = block.tensor(id);
      const bool is_shape = view.type == DataType::int64;
      const std::span<const std::int32_t> sizes = view.shape.stored();
      if (is_shape) shapes.push_back(table({text(name), sizes[0], bytes(view.values.bytes())}));
      if (!is_shape)
        tensors.push_back(
            table({text(name), numbers({sizes.begin(), sizes.end()}), code_of(view.type), bytes(view.values.bytes())}));
      if (!view.constant()) continue;
      operators.push_back(write_operator(
          graph, block, {.op = {is_shape ? OpType::tosa_const_shape : OpType::tosa_const}, .outputs = {&id, 1}}));
    }
    for (const Node& node : block.nodes) operators.push_back(write_operator(graph, block, node));
    return table({text(block.name.empty() ? "main" : block.name), tables(operators), tables(tensors),
                  names(block, block.inputs), names(block, block.outputs), tables(shapes)});
  }

  Place write_operator(const Graph& graph, const Subgraph& block, const Node& node) {
    std::vector<Value> values;
    for (const Field field : io::tosa::fields_of(node.op.type)) {
      values.push_back(field == Field::block ? text(graph.subgraphs()[node.callees[values.size()]].name)
                                             : value_of(field, node.op));
    }
    const std::uint32_t code = io::tosa::code_of(node.op.type);
    return table({code, static_cast<std::uint8_t>(code), table(values), names(block, node.inputs),
                  names(block, node.outputs), table({text(node.location)})});
  }

  Value value_of(Field field, const OpView& op) {
    const TosaOptions& options = op.tosa;
    const auto per_axis = [&](std::vector<std::int32_t> all) {
      if (op.type != OpType::tosa_conv3d) all.erase(all.begin(), all.begin() + std::ssize(all) / 3);
      if (options.misshapen) all.pop_back();
      return numbers(all);
    };
    const auto bound = [&](float value) {
      const bool real = op.input().type == DataType::float32;
      return bytes(Tensor{op.input().type}
                       .with_values({real ? std::bit_cast<std::int32_t>(value) : static_cast<std::int32_t>(value)})
                       .data);
    };
    const auto side = [](std::int64_t size) { return static_cast<std::int32_t>(size); };
    const auto& [size, stride, dilation, padding, border] = op.kernel;
    switch (field) {
      case Field::kernel: return per_axis({1, size.h, size.w});
      case Field::stride: return per_axis({options.depth.stride, stride.h, stride.w});
      case Field::dilation: return per_axis({options.depth.dilation, dilation.h, dilation.w});
      case Field::pad:
        return per_axis({options.depth.front, options.depth.back, side(border.top), side(border.bottom),
                         side(border.left), side(border.right)});
      case Field::perms: return numbers({options.perms.axes.begin(), options.perms.axes.begin() + options.perms.size});
      case Field::min_val: return bound(options.min_val);
      case Field::max_val: return bound(options.max_val);
      case Field::acc_type: return code_of(options.acc_type);
      case Field::axis: return op.attributes.axis;
      case Field::mode: return static_cast<std::uint32_t>(options.mode);
      case Field::nan_mode: return static_cast<std::uint32_t>(options.nan_mode);
      case Field::rounding_mode: return static_cast<std::uint32_t>(options.rounding_mode);
      case Field::operator_name: return text(op.custom_code);
      case Field::local_bound: return options.local_bound;
      case Field::round: return options.round;
      case Field::inverse: return options.inverse;
      case Field::scale32: return options.scale32;
      case Field::per_channel: return options.per_channel;
      case Field::input_unsigned: return options.input_unsigned;
      case Field::output_unsigned: return options.output_unsigned;
      default: return Place{};
    }
  }
};

inline std::vector<std::byte> write_tosa(const Graph& graph) { return TosaWriter{}.write(graph); }

}  // namespace opgate::test
