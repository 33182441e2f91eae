#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <opgate/analysis/cause.hpp>
#include <opgate/graph/operator.hpp>

/// The causes that show in the graph and its tensors, whatever a target's rules are called.
namespace opgate::detail::causes {

inline constexpr std::string_view detection_operator = "TFLite_Detection_PostProcess";

inline constexpr OpSet conversions{OpType::quantize, OpType::dequantize};
/// TensorFlow puts one on each side of a convolution to dilate it.
inline constexpr OpSet dilation_ops{OpType::space_to_batch_nd, OpType::batch_to_space_nd};
inline constexpr OpSet state_ops{OpType::var_handle, OpType::read_variable, OpType::assign_variable, OpType::call_once};
inline constexpr OpSet control_ops{OpType::while_op, OpType::if_op, OpType::stablehlo_while, OpType::stablehlo_case};
inline constexpr OpSet spectral_ops{OpType::rfft2d, OpType::complex_abs, OpType::real, OpType::imag};
inline constexpr OpSet selection_ops{OpType::non_max_suppression_v4, OpType::non_max_suppression_v5, OpType::topk_v2,
                                     OpType::where, OpType::unique};

constexpr bool is_real(const TensorView& tensor) {
  return is_float(tensor.type) || tensor.type == DataType::complex64 || tensor.type == DataType::complex128;
}

template <class Test>
bool any_operand(const OpView& op, Test test) {
  return std::ranges::any_of(op.inputs, test) || std::ranges::any_of(op.outputs, test);
}

inline bool computes_in_float(const OpView& op) { return any_operand(op, is_real); }

constexpr bool is_plain_integer(const TensorView& tensor) {
  return tensor.type == DataType::boolean ||
         (is_integer(tensor.type) && bit_width(tensor.type) >= 32 && !tensor.quantization.present());
}

inline bool runs_floats(const Target& target) {
  const Tensor image{DataType::float32, {1, 2, 2, 1}};
  return check(target, Operator{OpType::add, {image, image}, {image}}.view()).valid;
}

/// How the model as a whole falls short of integer quantisation; nothing if some of it is quantised.
inline std::optional<CauseKind> unquantized_kind(std::span<const PlacedSubgraph> model) {
  CauseKind kind = CauseKind::float_model;
  const auto quantized = [](const TensorView& t) { return is_integer(t.type) && t.quantization.present(); };
  const auto narrow = [](const TensorView& t) { return bit_width(t.type) <= 16; };
  for (const PlacedSubgraph& placed : model) {
    for (const Node& node : placed.graph.nodes) {
      const bool has_scales = dialect_of(node.op.type) != Dialect::tosa;
      const auto integer_data = [&](const TensorView& t) {
        return (has_scales ? quantized(t) : is_integer(t.type)) && narrow(t) && !t.constant();
      };
      if (any_operand(node.op, integer_data)) return {};
      if (!has_scales) continue;
      for (const TensorView& input : node.op.inputs) {
        if (!input.constant()) continue;
        const bool weights = layer_ops.contains(node.op.type) || quantized(input);
        if (weights && is_integer(input.type) && narrow(input)) kind = CauseKind::dynamic_range;
        if (input.type == DataType::float16 && kind == CauseKind::float_model) kind = CauseKind::float16_model;
      }
    }
  }
  return kind;
}

/// Where each node of a subgraph stands in the network.
class Structure {
 public:
  explicit Structure(const PlacedSubgraph& placed)
      : placed_(placed), nodes_(placed.graph.nodes.size()), tensors_(placed.graph.tensors.size()) {
    trace_forwards();
    trace_backwards();
    find_float_regions();
  }

  /// It only works out shapes, and would fold away if they were fixed.
  bool shape_arithmetic(std::size_t node) const { return nodes_[node].shape_arithmetic; }
  bool from_shapes(TensorId id) const { return id != no_tensor && tensors_[id].from_shapes; }
  /// Weights that are stored in another type and widened at run time.
  bool widened_constant(TensorId id) const { return id != no_tensor && tensors_[id].widened_constant; }

  /// It decodes the network's results, and nothing after it runs on the NPU.
  bool in_tail(std::size_t node) const { return nodes_[node].decodes && !nodes_[node].core_after; }

  /// Why a float operator of a quantised model is in float.
  CauseKind float_kind(std::size_t node) const {
    const Region& region = regions_[nodes_[node].region];
    const bool holds_layers = !(region.types & layer_ops).empty();
    const bool spectral = !(region.types & spectral_ops).empty();
    if ((region.types - conversions).empty() && region.at_port) return CauseKind::float_io;
    if (spectral && !region.core_before) return CauseKind::pre_processing;
    if (holds_layers) return CauseKind::partly_quantized;
    if (!(region.types & state_ops).empty()) return CauseKind::state_variables;
    if ((conversions - region.types).empty()) return CauseKind::float_island;
    if (!region.core_after && !region.types.contains(OpType::quantize)) return CauseKind::post_processing;
    return region.core_before ? CauseKind::float_island : CauseKind::pre_processing;
  }

  /// The types of the layers that float tensors join this node to.
  OpSet float_layers(std::size_t node) const { return regions_[nodes_[node].region].types & layer_ops; }

 private:
  // The core is the integer network: what the NPU runs, and any other integer layer.
  struct NodeFacts {
    bool core = false, core_before = false, core_after = false;
    bool shape_arithmetic = false;
    bool decodes = false;
    std::size_t region = 0;
  };
  struct TensorFacts {
    bool from_shapes = false, widened_constant = false;
  };
  /// Operators joined by float tensors.
  struct Region {
    OpSet types{};
    bool at_port = false, core_before = false, core_after = false;
  };

  bool works_on_shapes(const Node& node) const {
    if (node.op.type == OpType::shape || node.op.type == OpType::rank) return true;
    const auto settled = [this](TensorId id) {
      return id == no_tensor || from_shapes(id) || placed_.graph.tensor(id).view.constant();
    };
    return std::ranges::all_of(node.inputs, settled) &&
           std::ranges::any_of(node.inputs, [this](TensorId id) { return from_shapes(id); });
  }

  void trace_forwards() {
    for (const std::size_t index : placed_.dependencies.order()) {
      const Node& node = placed_.graph.nodes[index];
      const OpType type = node.op.type;
      NodeFacts& facts = nodes_[index];
      facts.shape_arithmetic = works_on_shapes(node);
      facts.core = !facts.shape_arithmetic && (placed_.placements[index] == Placement::npu ||
                                               (layer_ops.contains(type) && !computes_in_float(node.op)));
      for (const std::size_t earlier : placed_.dependencies.before(index)) {
        facts.core_before = facts.core_before || nodes_[earlier].core || nodes_[earlier].core_before;
      }
      facts.decodes =
          node.op.custom_code == detection_operator ||
          (facts.core_before && !is_compiled(node.op) && (type == OpType::custom || selection_ops.contains(type)));

      const bool widens = (type == OpType::dequantize || type == OpType::densify) &&
                          (node.op.input().constant() || (!node.inputs.empty() && widened_constant(node.inputs[0])));
      for_each_tensor(node.outputs, [&](std::size_t id) { tensors_[id] = {facts.shape_arithmetic, widens}; });
    }
  }

  void trace_backwards() {
    const std::span<const std::size_t> order = placed_.dependencies.order();
    for (std::size_t i = order.size(); i-- > 0;) {
      if (!nodes_[order[i]].core && !nodes_[order[i]].core_after) continue;
      for (const std::size_t earlier : placed_.dependencies.before(order[i])) nodes_[earlier].core_after = true;
    }
    for (const std::size_t node : order) {
      for (const std::size_t earlier : placed_.dependencies.before(node)) {
        nodes_[node].decodes = nodes_[node].decodes || in_tail(earlier);
      }
    }
  }

  /// A union-find forest over the nodes.
  std::vector<std::size_t> join_by_float_tensors() const {
    std::vector<std::size_t> parent(nodes_.size());
    std::iota(parent.begin(), parent.end(), std::size_t{0});
    const auto root = [&parent](std::size_t node) {
      while (parent[node] != node) node = parent[node] = parent[parent[node]];
      return node;
    };
    std::vector<std::size_t> first_user(tensors_.size(), no_node);
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const auto join = [&](std::size_t id) {
        const TensorView& tensor = placed_.graph.tensors[id].view;
        if (!is_real(tensor) || tensor.constant()) return;
        if (first_user[id] == no_node) first_user[id] = node;
        const std::size_t other = root(first_user[id]);
        parent[root(node)] = other;
      };
      if (placed_.placements[node] == Placement::dropped) continue;
      for_each_tensor(placed_.graph.nodes[node].inputs, join);
      for_each_tensor(placed_.graph.nodes[node].outputs, join);
    }
    for (std::size_t node = 0; node < nodes_.size(); ++node) parent[node] = root(node);
    return parent;
  }

  void find_float_regions() {
    const std::vector<std::size_t> root = join_by_float_tensors();
    regions_.resize(nodes_.size());
    for (std::size_t node = 0; node < nodes_.size(); ++node) {
      const OpView& op = placed_.graph.nodes[node].op;
      Region& region = regions_[nodes_[node].region = root[node]];
      region.types.insert(op.type);
      region.core_before = region.core_before || nodes_[node].core_before;
      region.core_after = region.core_after || nodes_[node].core_after;
      region.at_port = region.at_port || any_operand(op, [](const TensorView& tensor) {
                         return is_real(tensor) && (tensor.graph_input || tensor.graph_output);
                       });
    }
  }

  const PlacedSubgraph& placed_;
  std::vector<NodeFacts> nodes_;
  std::vector<TensorFacts> tensors_;
  std::vector<Region> regions_;
};

}  // namespace opgate::detail::causes
