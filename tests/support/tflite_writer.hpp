#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/builder.hpp>

#include "io/tflite/write_options.hpp"

/// Writes models for tests, which Vela and TFLite's interpreter also load:
///
///     save("conv.tflite", write_tflite(conv));
namespace opgate::test {

using Bytes = std::vector<std::byte>;

namespace writer {

namespace schema = io::schema;
using io::code_of;
using io::tagged;
using io::WrittenOptions;

/// opgate's schema leaves these options out, but Vela needs the variable's name, which is their second field.
inline WrittenOptions write_variable_name(flatbuffers::FlatBufferBuilder& file, const Node& node) {
  constexpr auto tag = static_cast<schema::Options>(111);
  const auto name = file.CreateString("variable" + std::to_string(node.outputs.empty() ? 0 : node.outputs[0]));
  const auto start = file.StartTable();
  file.AddOffset(flatbuffers::FieldIndexToOffset(1), name);
  return {tag, file.EndTable(start)};
}

inline WrittenOptions options_of(flatbuffers::FlatBufferBuilder& file, const Node& node) {
  return node.op.type == OpType::var_handle ? write_variable_name(file, node) : io::write_options(file, node);
}

inline Bytes finish(flatbuffers::FlatBufferBuilder& file, flatbuffers::Offset<schema::Model> model) {
  schema::FinishModelBuffer(file, model);
  const auto bytes = std::as_bytes(std::span{file.GetBufferPointer(), file.GetSize()});
  return {bytes.begin(), bytes.end()};
}

class ModelWriter {
 public:
  Bytes write(const Graph& graph) && {
    constexpr std::uint32_t schema_version = 3;
    buffers_.push_back(schema::CreateBuffer(file_));
    const auto subgraphs = write_each<schema::Subgraph>(graph.subgraphs());
    const auto description = text(graph.description());
    const auto metadata = graph.metadata().empty() ? 0 : write_each<schema::Metadata>(graph.metadata());
    const auto kinds = file_.CreateVector(kinds_);
    const auto buffers = file_.CreateVector(buffers_);
    return finish(file_, schema::CreateModel(file_, schema_version, kinds, subgraphs, description, buffers, metadata));
  }

 private:
  template <class Table>
  using Offset = flatbuffers::Offset<Table>;

  Offset<schema::Subgraph> write_one(const Subgraph& subgraph) {
    const auto tensors = write_each<schema::Tensor>(subgraph.tensors);
    const auto operators = write_each<schema::Operator>(subgraph.nodes);
    const auto inputs = file_.CreateVector(subgraph.inputs);
    const auto outputs = file_.CreateVector(subgraph.outputs);
    return schema::CreateSubgraph(file_, tensors, inputs, outputs, operators, text(subgraph.name));
  }

  Offset<schema::Metadata> write_one(const Metadata& entry) {
    const auto buffer = buffer_of(Values{entry.bytes});
    return schema::CreateMetadata(file_, text(entry.name), buffer);
  }

  Offset<schema::Tensor> write_one(const GraphTensor& tensor) {
    const TensorView& view = tensor.view;
    const auto shape = view.shape_omitted ? 0 : list(view.shape.stored());
    const bool has_buffer = !view.external && (view.elements() != 0 || view.empty_buffer);
    const auto buffer = has_buffer ? buffer_of(view.values) : 0;
    const auto name = text(tensor.name);
    const auto quantization = write_quantization(view.quantization);
    const auto sparsity = view.sparse ? schema::CreateSparsity(file_) : 0;
    const auto signature = write_signature(view);
    return schema::CreateTensor(file_, shape, code_of(view.type), buffer, name, quantization, view.variable, sparsity,
                                signature, !view.shape_omitted, view.external ? 1 : 0);
  }

  Offset<schema::Operator> write_one(const Node& node) {
    const auto kind = kind_of(node.op);
    const auto inputs = list(node.inputs);
    const auto outputs = list(node.outputs);
    const auto intermediates = node.intermediates.empty() ? 0 : list(node.intermediates);
    const WrittenOptions options = node.op.options_omitted ? WrittenOptions{} : options_of(file_, node);
    const bool is_custom = node.op.type == OpType::custom && !node.op.options_omitted;
    const auto custom = is_custom ? file_.CreateVector(std::vector<std::uint8_t>{}) : 0;
    return schema::CreateOperator(file_, kind, inputs, outputs, options.tag, options.table, custom, intermediates);
  }

  template <class Table, class Parts>
  Offset<flatbuffers::Vector<Offset<Table>>> write_each(const Parts& parts) {
    std::vector<Offset<Table>> written;
    written.reserve(parts.size());
    for (const auto& part : parts) written.push_back(write_one(part));
    return file_.CreateVector(written);
  }

  Offset<schema::Quantization> write_quantization(const Quantization& quantization) {
    if (!quantization.known()) throw Error("TFLite has no unknown scales");
    if (quantization.scales().empty() && quantization.zero_points().empty()) return schema::CreateQuantization(file_);
    const auto scales = list(quantization.scales());
    const auto zero_points = list(quantization.zero_points());
    return schema::CreateQuantization(file_, scales, zero_points, schema::Scheme::NONE, 0, quantization.axis());
  }

  Offset<flatbuffers::Vector<std::int32_t>> write_signature(const TensorView& view) {
    if (view.dynamic_axes == 0 && !view.stale_signature) return 0;
    std::vector<std::int32_t> signature(view.shape.stored().begin(), view.shape.stored().end());
    if (view.stale_signature && view.rank() > 1) --signature[1];
    for (int axis = 0; axis < view.rank(); ++axis) {
      if (view.is_dynamic(axis)) signature[axis] = -1;
    }
    return file_.CreateVector(signature);
  }

  /// Tensors that view the same bytes share a buffer.
  std::uint32_t buffer_of(const Values& values) {
    if (!values.constant()) return 0;
    if (!values.known()) throw Error("TFLite has no constants with unknown values");
    const std::span bytes{reinterpret_cast<const std::uint8_t*>(values.bytes().data()), values.bytes().size()};
    const auto [entry, is_new] = buffer_index_.try_emplace({bytes.data(), bytes.size()}, buffers_.size());
    if (is_new) {
      constexpr std::size_t alignment = 16;
      file_.ForceVectorAlignment(bytes.size(), 1, alignment);
      buffers_.push_back(schema::CreateBuffer(file_, list(bytes)));
    }
    return entry->second;
  }

  std::uint32_t kind_of(const OpView& op) {
    const auto [entry, is_new] = kind_index_.try_emplace({op.type, op.custom_code}, kinds_.size());
    if (is_new) {
      const auto code = static_cast<std::int32_t>(op.type);
      const int oldest_version = op.type == OpType::broadcast_to ? 2 : 1;
      const auto name = op.type == OpType::custom ? text(op.custom_code) : 0;
      const auto narrow_code = static_cast<std::int8_t>(std::min(code, 127));
      kinds_.push_back(schema::CreateOperatorKind(file_, narrow_code, name, oldest_version, code));
    }
    return entry->second;
  }

  template <class T>
  Offset<flatbuffers::Vector<T>> list(std::span<const T> elements) {
    return file_.CreateVector(std::vector<T>(elements.begin(), elements.end()));
  }

  Offset<flatbuffers::String> text(std::string_view words) {
    return words.empty() ? 0 : file_.CreateString(words.data(), words.size());
  }

  flatbuffers::FlatBufferBuilder file_;
  std::vector<Offset<schema::Buffer>> buffers_;
  std::vector<Offset<schema::OperatorKind>> kinds_;
  std::map<std::pair<const std::uint8_t*, std::size_t>, std::uint32_t> buffer_index_;
  std::map<std::pair<OpType, std::string_view>, std::uint32_t> kind_index_;
};

}  // namespace writer

/// An operator or a type that TFLite lacks is written with a code that is newer than any it has.
inline Bytes write_tflite(const Graph& graph) { return writer::ModelWriter{}.write(graph); }

inline Bytes write_tflite(const Operator& op) { return write_tflite(graph_of(op)); }

inline void save(const std::filesystem::path& path, std::span<const std::byte> bytes) {
  std::ofstream file{path, std::ios::binary};
  file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  if (!file.flush()) throw Error("cannot write " + path.string());
}

}  // namespace opgate::test
