#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/frontend/detail/tflite/fields.hpp>
#include <opgate/frontend/detail/tflite/options.hpp>
#include <opgate/frontend/detail/tflite/provisional.hpp>
#include <opgate/frontend/detail/tflite/tensors.hpp>
#include <opgate/graph/builder.hpp>
#include <opgate/graph/error.hpp>

namespace opgate::detail::tflite {

/// Whether the bytes claim to be a TFLite model.
inline bool has_mark(std::span<const std::byte> file) {
  constexpr std::size_t header_size = 8;
  return file.size() >= header_size && ModelBufferHasIdentifier(file.data());
}

/// Checks every offset that our schema can follow. The file is aligned to eight bytes.
inline const Model& verified(std::span<const std::byte> file) {
  // The tables of a larger file lie within this reach; only weights lie beyond it.
  const std::size_t reach = std::min<std::size_t>(file.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  // Shared tables are verified once for each reference, so their number is tied to the file's size.
  constexpr std::size_t most_tables = input_limits::tflite_tables;
  constexpr flatbuffers::uoffset_t deepest = 8;
  flatbuffers::Verifier verifier{reinterpret_cast<const std::uint8_t*>(file.data()), reach, deepest,
                                 static_cast<flatbuffers::uoffset_t>(std::min(reach, most_tables))};
  if (VerifyModelBuffer(verifier)) return *GetModel(file.data());
  if (!verifier.VerifyComplexity()) {  // It stopped because it had run out of tables.
    if (reach < most_tables) refuse_reuse();
    throw Error(ErrorCode::over_limit, "more than " + std::to_string(most_tables) +
                                           " operators, tensors and other tables, which is the limit");
  }
  throw Error(ErrorCode::damaged, "this TFLite model is cut off or damaged (it has " + std::to_string(file.size()) +
                                      " bytes); download or export it again");
}

/// FlatBuffers reads numbers in place, so a file at an odd address has to be copied.
inline std::span<const std::byte> aligned(std::span<const std::byte> file, Arena& arena) {
  if (is_aligned_for<std::uint64_t>(file.data())) return file;
  const std::span<std::uint64_t> copy = arena.allocate<std::uint64_t>(file.size() / sizeof(std::uint64_t) + 1);
  std::memcpy(copy.data(), file.data(), file.size());
  return std::as_bytes(copy).first(file.size());
}

/// Turns one file into one graph.
class Reader {
 public:
  /// `evict` is for a MappedFile's evictor().
  explicit Reader(std::span<const std::byte> file, Values::Evict evict = nullptr)
      : file_(aligned(file, builder_.arena())),
        model_(&verified(file_)),
        allowance_(file.size()),
        evict_(file_.data() == file.data() ? evict : nullptr) {}

  Graph read() && {
    const auto* subgraphs = model_->subgraphs();
    if (size_of(subgraphs) == 0) throw Error(ErrorCode::damaged, "this TFLite model has no subgraph; export it again");
    allowance_.add_subgraphs(subgraphs->size());
    for (const Subgraph* subgraph : *subgraphs) {
      allowance_.add_tensors(size_of(subgraph->tensors()));
      allowance_.add_operators(size_of(subgraph->operators()));
    }
    for (std::uint32_t i = 0; i < subgraphs->size(); ++i) read_subgraph(*subgraphs->Get(i), i == 0);
    builder_.set_description(text_of(model_->description()));
    for (std::uint32_t i = 0; i < size_of(model_->metadata()); ++i) read_metadata(*model_->metadata()->Get(i));
    return std::move(builder_).finish();
  }

 private:
  /// A model runs without its metadata, so an entry whose bytes are missing is left out.
  void read_metadata(const Metadata& entry) {
    if (entry.buffer() >= size_of(model_->buffers())) return;
    const auto bytes = bytes_of(*model_->buffers()->Get(entry.buffer()), file_);
    if (bytes) builder_.borrow_metadata({text_of(entry.name()), *bytes});
  }

  void read_subgraph(const Subgraph& subgraph, bool is_main) {
    allowance_.use_text(text_of(subgraph.name()));
    builder_.begin_subgraph(text_of(subgraph.name()));
    read_tensors(subgraph);
    builder_.set_inputs(ports(subgraph.inputs()));
    builder_.set_outputs(ports(subgraph.outputs()));
    for (const auto* ids : {&builder_.current().inputs, &builder_.current().outputs}) {
      for (const TensorId id : *ids) allowance_.use_text(builder_.current().tensor(id).name);
    }
    builder_.current().nodes.reserve(size_of(subgraph.operators()));
    for (std::uint32_t i = 0; i < size_of(subgraph.operators()); ++i) read_operator(*subgraph.operators()->Get(i));
    mark_empty_constants(builder_.current());
    mark_provisional_shapes(builder_.current(), is_main);
  }

  void read_tensors(const Subgraph& subgraph) {
    const TensorReader reader{file_, *model_, builder_.arena(), allowance_, evict_};
    builder_.current().tensors.reserve(size_of(subgraph.tensors()));
    for (std::uint32_t i = 0; i < size_of(subgraph.tensors()); ++i) {
      const Tensor& tensor = *subgraph.tensors()->Get(i);
      builder_.borrow_tensor(reader.read(tensor, subgraph), text_of(tensor.name()));
      if (!builder_.current().tensors.back().view.stale_signature) continue;
      builder_.current().stale_signatures.resize(i + 1);
      builder_.current().stale_signatures[i] = elements_of(tensor.signature());
    }
  }

  void read_operator(const Operator& stored) {
    const OperatorKind& kind = entry_of(model_->kinds(), stored.kind(), "operator code");
    const std::int32_t code = std::max<std::int32_t>(kind.narrow_code(), kind.code());
    OpView op{.type = op_type_from_builtin(code)};
    if (op.type == OpType::custom) op.custom_code = text_of(kind.custom_name());
    allowance_.use_text(op.custom_code);
    // The number is what a user can look up in TFLite's schema.
    const std::string numbered = op.type == OpType::unknown ? "UNKNOWN_" + std::to_string(code) : "";
    if (!numbered.empty()) op.custom_code = numbered;
    read_options(stored, op);
    if (op.type == OpType::custom) op.options_omitted = stored.custom_options() == nullptr;

    read_ids(stored.inputs(), links_.inputs);
    read_ids(stored.outputs(), links_.outputs);
    read_ids(stored.intermediates(), links_.intermediates);
    links_.callees = callees_of(stored);
    allowance_.add_operands(links_.callees.size());
    builder_.add_node(op, links_);
    declare_reading(builder_.current().nodes.back());
  }

  /// What an operator costs beyond the use of its tensors.
  void declare_reading(const Node& node) {
    const opgate::Subgraph& subgraph = builder_.current();
    allowance_.use_text(subgraph.name_of(node));
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      const TensorView& input = subgraph.tensor(node.inputs[i]).view;
      if (is_read_as_list(node.op, i, input.type)) allowance_.use_list(input.value_count());
    }
  }

  std::vector<TensorId> ports(const flatbuffers::Vector<std::int32_t>* stored) {
    std::vector<TensorId> ids;
    read_ids(stored, ids);
    return ids;
  }

  /// An id that is out of range is left for the builder to refuse.
  void read_ids(const flatbuffers::Vector<std::int32_t>* stored, std::vector<TensorId>& ids) {
    const std::span<const TensorId> given = elements_of(stored);
    allowance_.add_operands(given.size());
    ids.assign(given.begin(), given.end());
    const std::vector<GraphTensor>& tensors = builder_.current().tensors;
    for (const TensorId id : given) {
      if (id >= 0 && id < std::ssize(tensors)) allowance_.use_tensor(tensors[static_cast<std::size_t>(id)]);
    }
  }

  /// A constant with no elements, such as an empty list of axes, is stored just as a run-time tensor is.
  /// What tells it apart is that nothing writes it.
  static void mark_empty_constants(opgate::Subgraph& subgraph) {
    std::vector<bool> written(subgraph.tensors.size());
    for (const Node& node : subgraph.nodes) {
      for (const std::span<const TensorId> ids : {node.outputs, node.intermediates}) {
        for (const TensorId id : ids) {
          if (id != no_tensor) written[static_cast<std::size_t>(id)] = true;
        }
      }
    }
    for (std::size_t id = 0; id < written.size(); ++id) {
      TensorView& tensor = subgraph.tensors[id].view;
      const bool has_source = written[id] || tensor.graph_input || tensor.variable || tensor.constant();
      if (has_source) tensor.empty_buffer = false;
      if (!has_source && tensor.elements() == 0) tensor.values = Values{std::span<const std::byte>{}};
    }
  }

  GraphBuilder builder_;
  std::span<const std::byte> file_;
  const Model* model_;
  Allowance allowance_;
  Values::Evict evict_;  // never for a copy, whose pages could not be read again
  Links links_;          ///< Reused, to spare each operator three allocations.
};

}  // namespace opgate::detail::tflite
