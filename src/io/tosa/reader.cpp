#include "io/tosa/reader.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/frontend/detail/signatures.hpp>
#include <opgate/graph/builder.hpp>

#include "io/stored_table.hpp"
#include "io/tosa/schema.hpp"

namespace opgate::io::tosa {
namespace {

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorCode::damaged, "this TOSA graph " + cause + "; export it again");
}

std::string quoted(std::string_view name) {
  constexpr std::size_t longest = 80;
  return "'" + std::string{name.substr(0, std::min(name.find('\0'), longest))} + (name.size() > longest ? "...'" : "'");
}

void require_version(const StoredTable& root) {
  const std::optional<StoredTable> version = root.table(FileSlot::version);
  if (!version) refuse("states no version");
  const auto number = [&version](std::size_t slot) {
    return version->has(slot) ? version->scalar<std::int32_t>(slot) : -1;
  };
  if (number(VersionSlot::major_number) == 1) return;
  throw Error(ErrorCode::not_modelled,
              "this is TOSA " + std::to_string(number(VersionSlot::major_number)) + "." +
                  std::to_string(number(VersionSlot::minor_number)) +
                  ", and opgate reads only TOSA 1.0, as Vela 5 does; export the model for TOSA 1.0");
}

DataType type_of(std::uint32_t code) { return code < data_types.size() ? data_types[code] : DataType::unknown; }

float from_half(std::uint16_t bits) {
  const int exponent = bits >> 10U & 31U, fraction = bits & 1023;
  float size = std::ldexp(static_cast<float>(exponent == 0 ? fraction : fraction + 1024), std::max(exponent, 1) - 25);
  if (exponent == 31)
    size = fraction == 0 ? std::numeric_limits<float>::infinity() : std::numeric_limits<float>::quiet_NaN();
  return (bits & 0x8000U) != 0 ? -size : size;
}

/// Fills in an operator's options from its table of attributes.
class AttributeReader {
 public:
  AttributeReader(const StoredTable& table, OpView& op, DataType data) : table_(table), op_(op), data_(data) {}

  void read(Field field, std::size_t slot) {
    TosaOptions& options = op_.tosa;
    switch (field) {
      case Field::kernel: return read_extent(slot, op_.kernel.size, options.depth.stride);
      case Field::stride: return read_extent(slot, op_.kernel.stride, options.depth.stride);
      case Field::dilation: return read_extent(slot, op_.kernel.dilation, options.depth.dilation);
      case Field::pad: return read_padding(slot);
      case Field::perms: return read_permutation(slot);
      case Field::min_val: return read_bound(slot, options.min_val);
      case Field::max_val: return read_bound(slot, options.max_val);
      case Field::mode: return read_choice(slot, options.mode, TosaOptions::Resize::bilinear);
      case Field::nan_mode: return read_choice(slot, options.nan_mode, TosaOptions::NanMode::ignore);
      case Field::rounding_mode: return read_choice(slot, options.rounding_mode, TosaOptions::Rounding::double_round);
      case Field::acc_type: options.acc_type = type_of(table_.scalar<std::uint32_t>(slot)); break;
      case Field::axis: op_.attributes.axis = table_.scalar<std::int32_t>(slot); break;
      case Field::operator_name: op_.custom_code = table_.text(slot); break;
      case Field::local_bound: options.local_bound = flag(slot); break;
      case Field::round: options.round = flag(slot); break;
      case Field::inverse: options.inverse = flag(slot); break;
      case Field::scale32: options.scale32 = flag(slot); break;
      case Field::per_channel: options.per_channel = flag(slot); break;
      case Field::input_unsigned: options.input_unsigned = flag(slot); break;
      case Field::output_unsigned: options.output_unsigned = flag(slot); break;
      default: break;
    }
  }

 private:
  bool flag(std::size_t slot) const { return table_.scalar<std::uint8_t>(slot) != 0; }

  template <class Choice>
  void read_choice(std::size_t slot, Choice& choice, Choice last) const {
    const auto code = table_.scalar<std::uint32_t>(slot);
    choice = code <= static_cast<std::uint32_t>(last) ? static_cast<Choice>(code) : Choice::unknown;
  }

  /// Reads the numbers for the depth, the height and the width. Only CONV3D stores those of the depth.
  template <std::size_t Count>
  void read_per_axis(std::size_t slot, std::array<std::int32_t, Count>& numbers) {
    const std::span<std::int32_t> stored = std::span{numbers}.subspan(op_.type == OpType::tosa_conv3d ? 0 : Count / 3);
    const std::span<const std::byte> bytes = table_.list(slot, sizeof(std::int32_t));
    if (bytes.size() == stored.size_bytes()) {
      std::memcpy(stored.data(), bytes.data(), bytes.size());
    } else {
      op_.tosa.misshapen = true;
    }
  }

  void read_extent(std::size_t slot, Extent& extent, std::int32_t& depth) {
    std::array numbers{depth, extent.h, extent.w};
    read_per_axis(slot, numbers);
    depth = numbers[0];
    extent = {numbers[1], numbers[2]};
  }

  void read_padding(std::size_t slot) {
    std::array<std::int32_t, 6> sides{};
    read_per_axis(slot, sides);
    op_.tosa.depth.front = sides[0];
    op_.tosa.depth.back = sides[1];
    op_.kernel.padding = Padding::given;
    op_.kernel.border = {sides[2], sides[3], sides[4], sides[5]};
  }

  void read_permutation(std::size_t slot) {
    const Values axes{table_.list(slot, sizeof(std::int32_t))};
    const std::size_t count = std::min(axes.bytes().size() / sizeof(std::int32_t), op_.tosa.perms.axes.size());
    for (std::size_t i = 0; i < count; ++i) op_.tosa.perms.push_back(axes.load<std::int32_t>(i));
  }

  /// It is stored as one element of the input's type.
  void read_bound(std::size_t slot, float& bound) {
    const TensorView stored{.type = data_, .values = Values{table_.list(slot, 1)}};
    if (stored.value_count() == 0) op_.tosa.misshapen = true;
    const auto half = stored.values.load<std::uint16_t>(0);
    switch (data_) {
      case DataType::float32: bound = stored.values.load<float>(0); break;
      case DataType::float16: bound = from_half(half); break;
      case DataType::bfloat16: bound = std::bit_cast<float>(std::uint32_t{half} << 16U); break;
      default: bound = static_cast<float>(stored.integer());
    }
  }

  const StoredTable& table_;
  OpView& op_;
  DataType data_;
};

/// Turns one file into one graph.
class GraphReader {
 public:
  GraphReader(std::span<const std::byte> file, Values::Evict evict)
      : root_(StoredTable::root(file)), allowance_(file.size()), evict_(evict) {}

  Graph read() && {
    require_version(root_);
    const std::vector<StoredTable> blocks = list_blocks();
    if (blocks.empty()) refuse("has no basic block");
    for (const StoredTable& block : blocks) read_block(block);
    builder_.set_description("TOSA");
    return std::move(builder_).finish();
  }

 private:
  using Names = std::unordered_map<std::string_view, std::int32_t>;

  /// Control flow calls a block by its own name, or by that of the region which it starts.
  std::vector<StoredTable> list_blocks() {
    std::vector<StoredTable> blocks;
    const auto name_next = [&](std::string_view name) {
      allowance_.use_text(name);
      block_names_.emplace(name, static_cast<std::int32_t>(blocks.size()));
    };
    for (const StoredTable& region : root_.tables(FileSlot::regions)) {
      allowance_.add_subgraphs(region.count(RegionSlot::blocks));
      name_next(region.text(RegionSlot::name));
      for (const StoredTable& block : region.tables(RegionSlot::blocks)) {
        allowance_.add_tensors(block.count(BlockSlot::tensors) + block.count(BlockSlot::shapes));
        allowance_.add_operators(block.count(BlockSlot::operators));
        name_next(block.text(BlockSlot::name));
        blocks.push_back(block);
      }
    }
    return blocks;
  }

  void read_block(const StoredTable& block) {
    builder_.begin_subgraph(block.text(BlockSlot::name));
    const std::size_t tensors = block.count(BlockSlot::tensors) + block.count(BlockSlot::shapes);
    builder_.current().tensors.reserve(tensors);
    tensor_names_ = Names(tensors);
    for (const StoredTable& tensor : block.tables(BlockSlot::tensors))
      add(tensor.text(TensorSlot::name), view_of_tensor(tensor));
    for (const StoredTable& shape : block.tables(BlockSlot::shapes))
      add(shape.text(ShapeSlot::name), view_of_shape(shape));

    read_operands(block, BlockSlot::inputs, links_.inputs);
    read_operands(block, BlockSlot::outputs, links_.outputs);
    builder_.set_inputs(links_.inputs);
    builder_.set_outputs(links_.outputs);
    for (const StoredTable& stored : block.tables(BlockSlot::operators)) read_operator(stored);
    require_one_source_each(builder_.current());
  }

  void add(std::string_view name, const TensorView& view) {
    allowance_.use_text(name);
    if (!tensor_names_.emplace(name, builder_.borrow_tensor(view, name)).second)
      refuse("has two tensors called " + quoted(name));
  }

  TensorView view_of_tensor(const StoredTable& tensor) {
    if (tensor.scalar<std::uint8_t>(TensorSlot::unranked) != 0)
      refuse("gives no rank for " + quoted(tensor.text(TensorSlot::name)));
    const std::size_t rank = tensor.count(TensorSlot::shape);
    opgate::detail::require_at_most(rank, opgate::detail::input_limits::rank, "axes in a tensor");
    allowance_.add_entries(rank);
    const std::span<std::int32_t> shape = builder_.arena().allocate<std::int32_t>(rank);
    std::ranges::copy(tensor.list(TensorSlot::shape, sizeof(std::int32_t)), std::as_writable_bytes(shape).begin());
    // That size would pass for one that is not known yet.
    std::ranges::replace(shape, unknown_dim, -1);

    // A file of more than 2 GiB keeps its data after its tables.
    const auto offset = tensor.scalar<std::uint64_t>(TensorSlot::offset);
    const std::span<const std::byte> data = offset > 1
                                                ? tensor.part(offset, tensor.scalar<std::uint64_t>(TensorSlot::size))
                                                : tensor.list(TensorSlot::data, 1);
    const bool variable = tensor.scalar<std::uint8_t>(TensorSlot::variable) != 0;
    return {.type = type_of(tensor.scalar<std::uint32_t>(TensorSlot::type)),
            .shape = shape,
            .values = data.empty() || variable ? Values{} : Values{data, evict_},
            .variable = variable};
  }

  TensorView view_of_shape(const StoredTable& shape) {
    const auto rank = shape.scalar<std::uint32_t>(ShapeSlot::rank);
    opgate::detail::require_at_most(rank, opgate::detail::input_limits::rank, "entries in a shape");
    const std::array size{static_cast<std::int32_t>(rank)};
    const std::span<const std::byte> data = shape.list(ShapeSlot::data, 1);
    return {.type = DataType::int64,
            .shape = builder_.arena().copy(std::span<const std::int32_t>{size}),
            .values = data.empty() && rank > 0 ? Values{} : Values{data}};
  }

  void read_operands(const StoredTable& owner, std::size_t slot, std::vector<TensorId>& ids) {
    const std::size_t count = owner.count(slot);
    allowance_.add_operands(count);
    ids.clear();
    for (std::size_t i = 0; i < count; ++i) {
      const auto found = tensor_names_.find(owner.text(slot, i));
      if (found == tensor_names_.end()) refuse("has no tensor called " + quoted(owner.text(slot, i)));
      allowance_.use_tensor(builder_.current().tensor(found->second));
      ids.push_back(found->second);
    }
  }

  void read_operator(const StoredTable& stored) {
    const auto code = stored.scalar<std::uint32_t>(OperatorSlot::code);
    if (code == 0 || code > code_of(OpType::tosa_const_shape)) {
      throw Error(ErrorCode::not_modelled, "this graph has an operator with the code " + std::to_string(code) +
                                               ", which TOSA 1.0 lacks; export the model for TOSA 1.0");
    }
    OpView op{.type = static_cast<OpType>(static_cast<std::uint32_t>(OpType::tosa_argmax) + code - 1)};
    read_operands(stored, OperatorSlot::inputs, links_.inputs);
    read_operands(stored, OperatorSlot::outputs, links_.outputs);
    if (tosa_ops::constants.contains(op.type) && only_declares_a_constant()) return;

    read_attributes(stored, op);
    const auto location = stored.table(OperatorSlot::location);
    builder_.add_node(op, links_);
    Node& node = builder_.current().nodes.back();
    node.location = location ? location->text(0) : "";
    declare_reading(node);
  }

  bool only_declares_a_constant() {
    if (!links_.inputs.empty() || links_.outputs.size() != 1) return false;
    const TensorView& tensor = builder_.current().tensor(links_.outputs[0]).view;
    return tensor.constant() && !tensor.graph_output;
  }

  void read_attributes(const StoredTable& stored, OpView& op) {
    links_.callees.clear();
    const std::array fields = fields_of(op.type);
    if (fields[0] == Field::none) return;
    const std::optional<StoredTable> table = stored.table(OperatorSlot::attributes);
    if (!table || stored.scalar<std::uint8_t>(OperatorSlot::attribute_tag) != code_of(op.type)) {
      op.options_omitted = fields[0] != Field::nan_mode;  // That one has a default.
      return;
    }
    AttributeReader reader{*table, op,
                           builder_.current().tensor(links_.inputs.empty() ? no_tensor : links_.inputs[0]).view.type};
    for (std::size_t slot = 0; slot < fields.size(); ++slot) {
      if (fields[slot] == Field::block) links_.callees.push_back(block_called(table->text(slot)));
      reader.read(fields[slot], slot);
    }
    allowance_.use_text(op.custom_code);
  }

  std::int32_t block_called(std::string_view name) {
    allowance_.use_text(name);
    const auto found = block_names_.find(name);
    if (found == block_names_.end()) refuse("has no block called " + quoted(name));
    return found->second;
  }

  /// What an operator costs beyond the use of its tensors.
  void declare_reading(const Node& node) {
    const Subgraph& block = builder_.current();
    allowance_.use_text(block.name_of(node));
    allowance_.use_text(node.location);
    if (node.op.type != OpType::tosa_rescale) return;
    for (std::size_t i = 1; i < node.inputs.size(); ++i)
      allowance_.use_list(block.tensor(node.inputs[i]).view.value_count());
  }

  static void require_one_source_each(const Subgraph& block) {
    std::vector<bool> written(block.tensors.size());
    for (const Node& node : block.nodes) {
      for (const TensorId id : node.outputs) {
        const GraphTensor& tensor = block.tensor(id);
        if (written[static_cast<std::size_t>(id)] && !tensor.view.variable)
          refuse("writes " + quoted(tensor.name) + " twice");
        written[static_cast<std::size_t>(id)] = true;
      }
    }
    const auto require_sources = [&](std::span<const TensorId> ids) {
      for (const TensorId id : ids) {
        const auto& [name, view] = block.tensor(id);
        if (written[static_cast<std::size_t>(id)] || view.graph_input || view.constant() || view.variable) continue;
        refuse("reads " + quoted(name) + ", which nothing writes");
      }
    };
    for (const Node& node : block.nodes) require_sources(node.inputs);
    require_sources(block.outputs);
  }

  StoredTable root_;
  opgate::detail::Allowance allowance_;
  Values::Evict evict_;
  GraphBuilder builder_;
  Names block_names_, tensor_names_;
  Links links_;  // Reused, to spare each operator its allocations.
};

}  // namespace

bool has_mark(std::span<const std::byte> file) {
  return file.size() >= 8 && opgate::detail::as_text(file).substr(4, 4) == "TOSA";
}

Graph read(std::span<const std::byte> file, Values::Evict evict) { return GraphReader{file, evict}.read(); }

}  // namespace opgate::io::tosa
