#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <opgate/frontend/tflite.hpp>

#include "support/checks.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test {

namespace schema = opgate::detail::tflite;

/// A model put together table by table, for files that no Graph gives: damaged, shared or unusual ones.
struct RawModel {
  template <class Table>
  using Tables = std::vector<flatbuffers::Offset<Table>>;
  using Ints = std::vector<std::int32_t>;

  flatbuffers::FlatBufferBuilder file{};
  Tables<schema::OperatorKind> kinds{};
  Tables<schema::Buffer> buffers{schema::CreateBuffer(file)};
  Tables<schema::Tensor> tensors{};
  Tables<schema::Operator> operators{};
  Tables<schema::Subgraph> subgraphs{};

  std::uint32_t kind(OpType type) {
    kinds.push_back(schema::CreateOperatorKind(file, 0, 0, 1, static_cast<std::int32_t>(type)));
    return static_cast<std::uint32_t>(kinds.size() - 1);
  }

  std::uint32_t buffer(const std::vector<std::uint8_t>& bytes) {
    buffers.push_back(schema::CreateBufferDirect(file, &bytes));
    return static_cast<std::uint32_t>(buffers.size() - 1);
  }

  void tensor(const Ints& shape, std::uint32_t buffer_index = 0, const std::string& name = "t",
              flatbuffers::Offset<schema::Quantization> quantization = 0) {
    const std::uint8_t int8 = writer::code_of(DataType::int8);
    tensors.push_back(schema::CreateTensorDirect(file, &shape, int8, buffer_index, name.c_str(), quantization));
  }

  void op(std::uint32_t kind_index, const Ints& inputs, const Ints& outputs, writer::WrittenOptions options = {}) {
    operators.push_back(schema::CreateOperatorDirect(file, kind_index, &inputs, &outputs, options.tag, options.table));
  }

  void end_subgraph(const Ints& inputs = {}, const Ints& outputs = {}) {
    subgraphs.push_back(schema::CreateSubgraphDirect(file, &tensors, &inputs, &outputs, &operators));
    tensors.clear();
    operators.clear();
  }

  Bytes finish() {
    if (subgraphs.empty()) end_subgraph();
    return writer::finish(file, schema::CreateModelDirect(file, 3, &kinds, &subgraphs, nullptr, &buffers));
  }
};

/// A graph together with the bytes that it borrows.
struct Loaded {
  Bytes bytes;
  Graph graph = read_tflite(bytes);

  const Node& node(std::size_t index = 0) const { return graph.subgraphs()[0].nodes.at(index); }
  const OpView& op(std::size_t index = 0) const { return node(index).op; }
  const TensorView& tensor(std::size_t index = 0) const { return graph.subgraphs()[0].tensors.at(index).view; }
};

inline std::string refusal(const Bytes& bytes) {
  return error_of([&bytes] { read_tflite(bytes); });
}

inline Bytes bytes_of(std::string_view text) {
  const auto bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

}  // namespace opgate::test
