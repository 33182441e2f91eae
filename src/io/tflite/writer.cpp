#include "io/tflite/writer.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <tuple>
#include <utility>

#include "io/tflite/layouts.hpp"
#include "io/tflite/packed_files.hpp"
#include "io/tflite/table_writer.hpp"
#include "io/tflite/write_options.hpp"

namespace opgate::io {
namespace {

constexpr std::size_t buffer_alignment = 16;

/// Metadata that names tensors, operators or buffers by their positions.
constexpr std::array<std::string_view, 3> positional_metadata{memory_plan_entry, "model_control_dependencies",
                                                              "COMPRESSION_METADATA"};

bool same_bytes(std::span<const std::byte> a, std::span<const std::byte> b) {
  return a.data() == b.data() && a.size() == b.size();
}

/// Whether the two would be written with the same table of options.
bool same_options(const Node& a, const Node& b) {
  if (a.op.type != b.op.type || a.op.custom_code != b.op.custom_code) return false;
  if (a.op.options_omitted != b.op.options_omitted) return false;
  const auto written = [](const Node& node) {
    constexpr std::size_t enough = 128;
    flatbuffers::FlatBufferBuilder scratch{enough};
    write_options(scratch, node);
    if (scratch.GetSize() == 0) return std::string{};
    return std::string{reinterpret_cast<const char*>(scratch.GetCurrentBufferPointer()), scratch.GetSize()};
  };
  return written(a) == written(b);
}

/// The slots in which a tensor's quantisation names other tensors, with their ids.
std::vector<std::pair<std::size_t, TensorId>> scale_tensors(const StoredTable& tensor) {
  namespace slot = layout::quantization;
  const std::optional<StoredTable> stored = tensor.table(layout::tensor::quantization);
  if (!stored || !stored->has(slot::scheme)) return {};
  const auto tag = static_cast<schema::Scheme>(stored->scalar<std::uint8_t>(slot::scheme_tag));
  if (tag != schema::Scheme::Blockwise && tag != schema::Scheme::MultiAxis) return {};
  const StoredTable scheme = *stored->table(slot::scheme);
  return {{0, scheme.scalar<TensorId>(0)}, {1, scheme.scalar<TensorId>(1)}};
}

/// Where each tensor of an edited subgraph goes in the file.
class Numbering {
 public:
  Numbering(const Subgraph& graph, std::span<const StoredTable> stored) : places_(graph.tensors.size(), no_tensor) {
    std::vector<TensorId> used;
    const auto use = [&used](std::span<const TensorId> ids) { used.insert(used.end(), ids.begin(), ids.end()); };
    use(graph.inputs);
    use(graph.outputs);
    for (const Node& node : graph.nodes) {
      for (const std::span<const TensorId> ids : {node.inputs, node.outputs, node.intermediates}) use(ids);
    }
    while (!used.empty()) {
      const TensorId id = used.back();
      used.pop_back();
      if (id == no_tensor || std::exchange(places_.at(static_cast<std::size_t>(id)), 0) == 0) continue;
      if (id >= std::ssize(stored)) continue;
      for (const auto& [slot, other] : scale_tensors(stored[static_cast<std::size_t>(id)])) used.push_back(other);
    }
    for (std::size_t id = 0; id < places_.size(); ++id) {
      if (places_[id] == no_tensor) continue;
      places_[id] = static_cast<TensorId>(kept_.size());
      kept_.push_back(static_cast<TensorId>(id));
    }
  }

  std::span<const TensorId> kept() const { return kept_; }
  TensorId operator()(TensorId id) const {
    return id >= 0 && id < std::ssize(places_) ? places_[static_cast<std::size_t>(id)] : no_tensor;
  }
  std::vector<TensorId> operator()(std::span<const TensorId> ids) const {
    std::vector<TensorId> moved(ids.size());
    std::ranges::transform(ids, moved.begin(), [this](TensorId id) { return (*this)(id); });
    return moved;
  }

 private:
  std::vector<TensorId> places_, kept_;
};

class EditedFile {
 public:
  EditedFile(std::span<const std::byte> source, const Graph& read, const ModelEdit& edit)
      : source_(source),
        read_(&read),
        edit_(&edit),
        model_(StoredTable::root(source)),
        stored_buffers_(model_.tables(layout::model::buffers)),
        stored_kinds_(model_.tables(layout::model::kinds)),
        out_(source.size()) {}

  std::vector<std::byte> write() && {
    namespace slot = layout::model;
    buffers_.push_back(out_.table({}));
    const std::vector<StoredTable> stored = model_.tables(slot::subgraphs);
    std::vector<Written> subgraphs;
    for (std::size_t i = 0; i < edit_->subgraphs.size(); ++i) subgraphs.push_back(write_subgraph(i, stored.at(i)));

    Fields fields;
    fields.set(slot::subgraphs, out_.tables(subgraphs));
    fields.set(slot::metadata, write_metadata());
    fields.set(slot::metadata_buffers, write_unnamed_metadata());
    fields.set(slot::signatures, write_signatures());
    fields.set(slot::kinds, out_.tables(kinds_));
    fields.set(slot::buffers, out_.tables(buffers_));
    fields.set(slot::external_groups, out_.copy_each(model_, slot::external_groups, layout::external_group, "a file"));
    fields.set(slot::external_buffers,
               out_.copy_each(model_, slot::external_buffers, layout::external_buffer, "an external buffer"));
    if (edit_->description != read_->description()) fields.set(slot::description, out_.text(edit_->description));
    out_.builder().Finish(out_.copy(model_, slot::slots, "the model", fields), schema::ModelIdentifier());

    const auto bytes = std::as_bytes(std::span{out_.builder().GetBufferPointer(), out_.builder().GetSize()});
    std::vector<std::byte> file(bytes.begin(), bytes.end());
    append_packed_files(source_, file);
    return file;
  }

 private:
  Written write_subgraph(std::size_t index, const StoredTable& stored) {
    namespace slot = layout::subgraph;
    const SubgraphEdit& edit = edit_->subgraphs[index];
    const Subgraph &now = edit.graph, &old = read_->subgraphs()[index];
    const std::vector<StoredTable> old_tensors = stored.tables(slot::tensors),
                                   old_nodes = stored.tables(slot::operators);
    const Numbering& number = numberings_.emplace_back(now, old_tensors);
    moved_ = moved_ || number.kept().size() != old.tensors.size() || now.tensors.size() != old.tensors.size() ||
             now.nodes.size() != old.nodes.size();

    std::vector<Written> tensors, nodes;
    for (const TensorId id : number.kept()) {
      tensors.push_back(id < std::ssize(old_tensors)
                            ? carry_tensor(now.tensor(id), old.tensor(id), old_tensors[static_cast<std::size_t>(id)])
                            : out_.table(describe(now.tensor(id), nullptr)));
    }
    for (NodeId id = 0; id < now.nodes.size(); ++id) {
      const Node& node = now.nodes[id];
      Fields fields;
      fields.set(layout::op::inputs, out_.numbers(number(node.inputs)));
      fields.set(layout::op::outputs, out_.numbers(number(node.outputs)));
      fields.set(layout::op::intermediates,
                 node.intermediates.empty() ? Written{} : out_.numbers(number(node.intermediates)));
      const auto custom = edit.custom_options.find(id);
      const bool has_custom = custom != edit.custom_options.end();
      if (has_custom) fields.set(layout::op::custom_options, out_.list(custom->second, 1, buffer_alignment));
      const bool carried = !has_custom && node.origin && same_options(node, old.nodes.at(*node.origin));
      nodes.push_back(carried ? carry_operator(old_nodes[*node.origin], fields) : new_operator(node, fields));
      moved_ = moved_ || !carried || node.origin != id;
    }

    Fields fields;
    fields.set(slot::tensors, out_.tables(tensors)).set(slot::operators, out_.tables(nodes));
    fields.set(slot::inputs, out_.numbers(number(now.inputs))).set(slot::outputs, out_.numbers(number(now.outputs)));
    if (now.name != old.name) fields.set(slot::name, out_.text(now.name));
    return out_.copy(stored, slot::slots, "a subgraph", fields);
  }

  // Tensors

  /// The fields in which a tensor differs from what it was; all of them if it is new.
  Fields describe(const GraphTensor& tensor, const GraphTensor* old) {
    namespace slot = layout::tensor;
    const TensorView& view = tensor.view;
    const TensorView* was = old != nullptr ? &old->view : nullptr;
    Fields fields;
    if (!was || tensor.name != old->name) fields.set(slot::name, out_.text(tensor.name));
    if (!was || view.type != was->type) fields.set(slot::type, code_of(view.type));
    if (view.variable != (was && was->variable)) fields.set(slot::variable, view.variable);
    if (!view.sparse) fields.omit(slot::sparsity);
    if (!was || view.shape != was->shape || view.dynamic_axes != was->dynamic_axes ||
        view.stale_signature != was->stale_signature || view.shape_omitted != was->shape_omitted) {
      fields.set(slot::shape, out_.numbers(view.shape.stored())).set(slot::ranked, true);
      fields.set(slot::signature, write_shape_signature(view));
      moved_ = true;
    }
    if (!was || !same_quantization(view.quantization, was->quantization) ||
        view.quantization.axis() != was->quantization.axis()) {
      fields.set(slot::quantization, write_quantization(view.quantization));
    }
    if (!was || !same_bytes(view.values.bytes(), was->values.bytes())) {
      fields.set(slot::buffer, view.values.bytes().empty() ? 0U : add_buffer(view.values.bytes()));
    }
    return fields;
  }

  Written carry_tensor(const GraphTensor& tensor, const GraphTensor& old, const StoredTable& stored) {
    namespace slot = layout::tensor;
    Fields fields = describe(tensor, &old);
    if (!fields.settled(slot::buffer)) {
      const auto buffer = stored.scalar<std::uint32_t>(slot::buffer);
      fields.set(slot::buffer, buffer == 0 ? 0U : carry_buffer(buffer));
    }
    if (!fields.settled(slot::quantization)) fields.set(slot::quantization, carry_quantization(stored));
    if (!fields.settled(slot::sparsity)) fields.set(slot::sparsity, carry_sparsity(stored));
    fields.set(slot::variants, out_.copy_each(stored, slot::variants, layout::variant, "a variant tensor"));
    return out_.copy(stored, slot::slots, "a tensor", fields);
  }

  Written write_shape_signature(const TensorView& view) {
    if (view.dynamic_axes == 0) return {};
    std::vector<std::int32_t> sizes;
    sizes.reserve(view.rank());
    for (int axis = 0; axis < view.rank(); ++axis) {
      sizes.push_back(view.is_dynamic(axis) ? -1 : static_cast<std::int32_t>(view.shape[axis]));
    }
    return out_.numbers(sizes);
  }

  /// Every tensor gets the table, as from the converter: some Vela releases count on it.
  Written write_quantization(const Quantization& quantization) {
    namespace slot = layout::quantization;
    Fields fields;
    if (quantization.scale_count() > 0) fields.set(slot::scales, out_.numbers(quantization.scales()));
    if (quantization.zero_point_count() > 0) fields.set(slot::zero_points, out_.numbers(quantization.zero_points()));
    if (quantization.axis() != 0) fields.set(slot::axis, std::int32_t{quantization.axis()});
    return out_.table(fields);
  }

  Written carry_quantization(const StoredTable& tensor) {
    namespace slot = layout::quantization;
    const std::optional<StoredTable> stored = tensor.table(layout::tensor::quantization);
    if (!stored) return {};
    Fields moved;
    for (const auto& [place, id] : scale_tensors(tensor)) moved.set(place, numberings_.back()(id));
    const char* what = "a tensor's quantisation";
    const Written scheme = out_.copy_union(*stored, slot::scheme, slot::schemes, what, moved);
    return out_.copy(*stored, slot::slots, what, Fields{}.set(slot::scheme, scheme));
  }

  Written carry_sparsity(const StoredTable& tensor) {
    namespace slot = layout::sparse_axis;
    const std::optional<StoredTable> stored = tensor.table(layout::tensor::sparsity);
    if (!stored) return {};
    const char* what = "a sparse tensor";
    std::vector<Written> axes;
    for (const StoredTable& axis : stored->tables(layout::sparsity::axes)) {
      Fields fields;
      fields.set(slot::segments, out_.copy_union(axis, slot::segments, slot::lists, what));
      fields.set(slot::indices, out_.copy_union(axis, slot::indices, slot::lists, what));
      axes.push_back(out_.copy(axis, slot::slots, what, fields));
    }
    return out_.copy(*stored, layout::sparsity::slots, what, Fields{}.set(layout::sparsity::axes, out_.tables(axes)));
  }

  // Buffers

  std::uint32_t add_buffer(std::span<const std::byte> bytes) {
    buffers_.push_back(out_.table(Fields{}.set(layout::buffer::bytes, out_.list(bytes, 1, buffer_alignment))));
    return static_cast<std::uint32_t>(buffers_.size() - 1);
  }

  /// Values that lay after the tables come to lie among them.
  std::uint32_t carry_buffer(std::uint32_t index) {
    namespace slot = layout::buffer;
    if (index >= stored_buffers_.size()) throw Error(ErrorCode::damaged, "the model refers to a buffer that it lacks");
    const auto [entry, is_new] = buffer_places_.try_emplace(index, static_cast<std::uint32_t>(buffers_.size()));
    if (is_new) {
      const StoredTable& stored = stored_buffers_[index];
      Fields fields;
      bring_in(stored, slot::bytes, slot::offset, fields);
      buffers_.push_back(out_.copy(stored, slot::slots, "a buffer", fields));
    }
    return entry->second;
  }

  /// For bytes that a table may give by their place in the file, in two slots from `offset_slot`.
  void bring_in(const StoredTable& stored, std::size_t slot, std::size_t offset_slot, Fields& fields) {
    const auto offset = stored.scalar<std::uint64_t>(offset_slot), size = stored.scalar<std::uint64_t>(offset_slot + 1);
    if (offset > 1) fields.set(slot, out_.list(out_.charged(stored.part(offset, size)), 1, buffer_alignment));
    fields.omit(offset_slot).omit(offset_slot + 1);
  }

  // Operators

  Written carry_operator(const StoredTable& stored, Fields fields) {
    namespace slot = layout::op;
    const auto kind = stored.scalar<std::uint32_t>(slot::kind);
    const auto [entry, is_new] = kind_places_.try_emplace(kind, static_cast<std::uint32_t>(kinds_.size()));
    if (is_new) kinds_.push_back(out_.copy(stored_kinds_.at(kind), layout::kind::slots, "an operator code"));
    fields.set(slot::kind, entry->second);
    const char* what = "a table of options";
    fields.set(slot::options, out_.copy_union(stored, slot::options, slot::option_tables, what));
    fields.set(slot::hlo_options, out_.copy_union(stored, slot::hlo_options, slot::hlo_option_tables, what));
    bring_in(stored, slot::custom_options, slot::custom_offset, fields);
    return out_.copy(stored, slot::slots, "an operator", fields);
  }

  Written new_operator(const Node& node, Fields fields) {
    namespace slot = layout::op;
    const WrittenOptions options = write_options(out_.builder(), node);
    if (!options.table.IsNull()) fields.set(slot::options_tag, static_cast<std::uint8_t>(options.tag));
    return out_.table(fields.set(slot::options, options.table).set(slot::kind, new_kind(node.op)));
  }

  std::uint32_t new_kind(const OpView& op) {
    namespace slot = layout::kind;
    if (op.type >= OpType::unknown) {
      throw Error(ErrorCode::not_modelled, "TFLite has no operator " + std::string{display_type(op)});
    }
    const auto [entry, is_new] =
        new_kind_places_.try_emplace({op.type, op.custom_code}, static_cast<std::uint32_t>(kinds_.size()));
    if (is_new) {
      const auto code = static_cast<std::int32_t>(op.type);
      Fields fields;
      fields.set(slot::code, code).set(slot::narrow_code, static_cast<std::int8_t>(std::min(code, 127)));
      if (op.type == OpType::broadcast_to) fields.set(slot::version, std::int32_t{2});  // It has no version 1.
      if (op.type == OpType::custom) fields.set(slot::custom_name, out_.text(op.custom_code));
      kinds_.push_back(out_.table(fields));
    }
    return entry->second;
  }

  // What the model says of itself

  Written named(std::string_view name, std::uint32_t index) {
    return out_.table(Fields{}.set(layout::named::name, out_.text(name)).set(layout::named::index, index));
  }

  /// A version, the numbers of subgraphs and of tensors, and then an offset or -1 for each tensor.
  std::optional<std::vector<std::int32_t>> memory_plan() const {
    const auto unplanned = [](const SubgraphEdit& each) { return each.arena_offsets.empty(); };
    if (std::ranges::all_of(edit_->subgraphs, unplanned)) return std::nullopt;
    std::vector<std::int32_t> plan{0, static_cast<std::int32_t>(numberings_.size()), 0};
    for (std::size_t i = 0; i < numberings_.size(); ++i) {
      const auto& offsets = edit_->subgraphs[i].arena_offsets;
      for (const TensorId id : numberings_[i].kept()) plan.push_back(offsets.contains(id) ? offsets.at(id) : -1);
    }
    plan[2] = static_cast<std::int32_t>(plan.size() - 3);
    return plan;
  }

  Written write_metadata() {
    const std::optional<std::vector<std::int32_t>> plan = memory_plan();
    std::vector<Written> entries;
    for (const Metadata& entry : edit_->metadata) {
      if (plan && entry.name == memory_plan_entry) continue;
      const auto stored = read_->metadata(entry.name);
      const bool is_carried = stored && same_bytes(*stored, entry.bytes);
      if (is_carried && moved_ && std::ranges::count(positional_metadata, entry.name) != 0) {
        throw Error(ErrorCode::not_modelled, "the metadata entry " + std::string{entry.name} +
                                                 " describes the model's tensors and operators as they were, and "
                                                 "would be wrong for the new ones");
      }
      entries.push_back(named(entry.name, add_buffer(is_carried ? out_.charged(entry.bytes) : entry.bytes)));
    }
    if (plan) entries.push_back(named(memory_plan_entry, add_buffer(std::as_bytes(std::span{*plan}))));
    return entries.empty() ? Written{} : out_.tables(entries);
  }

  Written write_unnamed_metadata() {
    std::vector<std::uint32_t> buffers = model_.numbers<std::uint32_t>(layout::model::metadata_buffers);
    for (std::uint32_t& index : buffers) index = carry_buffer(index);
    return buffers.empty() ? Written{} : out_.numbers(buffers);
  }

  Written write_signatures() {
    namespace slot = layout::signature;
    std::vector<Written> signatures;
    for (const StoredTable& stored : model_.tables(layout::model::signatures)) {
      const auto index = stored.scalar<std::uint32_t>(slot::subgraph);
      if (index >= numberings_.size())
        throw Error(ErrorCode::damaged, "a signature names a subgraph that is not there");
      Fields fields;
      fields.set(slot::inputs, write_ports(stored.tables(slot::inputs), index, &Subgraph::inputs));
      fields.set(slot::outputs, write_ports(stored.tables(slot::outputs), index, &Subgraph::outputs));
      signatures.push_back(out_.copy(stored, slot::slots, "a signature", fields));
    }
    return signatures.empty() ? Written{} : out_.tables(signatures);
  }

  Written write_ports(std::span<const StoredTable> stored, std::size_t index, std::vector<TensorId> Subgraph::*ports) {
    namespace slot = layout::named;
    const Subgraph& graph = edit_->subgraphs[index].graph;
    const std::vector<TensorId>&old = read_->subgraphs()[index].*ports, &now = graph.*ports;
    const auto place_of = [&](TensorId id) {
      const TensorId place = numberings_[index](id);
      if (place == no_tensor) throw Error(ErrorCode::not_modelled, "a signature names a tensor that nothing uses");
      return static_cast<std::uint32_t>(place);
    };
    std::map<TensorId, TensorId> successors;
    for (std::size_t i = 0; i < old.size() && i < now.size(); ++i) successors.try_emplace(old[i], now[i]);

    std::vector<Written> written;
    for (const StoredTable& port : stored) {
      const auto id = port.scalar<TensorId>(slot::index);
      const std::uint32_t place = place_of(successors.contains(id) ? successors[id] : id);
      written.push_back(out_.copy(port, slot::slots, "a signature", Fields{}.set(slot::index, place)));
    }
    for (std::size_t i = old.size(); i < now.size(); ++i) {
      written.push_back(named(graph.tensor(now[i]).name, place_of(now[i])));
    }
    return out_.tables(written);
  }

  std::span<const std::byte> source_;
  const Graph* read_;
  const ModelEdit* edit_;
  StoredTable model_;
  std::vector<StoredTable> stored_buffers_, stored_kinds_;

  TableWriter out_;
  std::vector<Numbering> numberings_;
  std::vector<Written> buffers_, kinds_;
  std::map<std::uint32_t, std::uint32_t> buffer_places_, kind_places_;
  std::map<std::pair<OpType, std::string_view>, std::uint32_t> new_kind_places_;
  bool moved_ = false;  ///< Some tensor or operator is not where or what it was.
};

}  // namespace

ModelEdit::ModelEdit(const Graph& source)
    : subgraphs(source.subgraphs().size()),
      metadata(source.metadata().begin(), source.metadata().end()),
      description(source.description()) {
  for (std::size_t i = 0; i < subgraphs.size(); ++i) set(i, source.subgraphs()[i]);
}

void ModelEdit::set(std::size_t index, const Subgraph& edited) {
  std::vector<Node>& nodes = (subgraphs.at(index).graph = edited).nodes;
  if (std::ranges::any_of(nodes, [](const Node& node) { return node.origin.has_value(); })) return;
  for (NodeId id = 0; id < nodes.size(); ++id) nodes[id].origin = id;
}

std::vector<std::byte> write_edited_tflite(std::span<const std::byte> source, const Graph& read,
                                           const ModelEdit& edit) {
  return EditedFile{source, read, edit}.write();
}

}  // namespace opgate::io
