#include <cstdint>
#include <string>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>

#include <opgate/core/decide.hpp>
#include <opgate/frontend/attributes.hpp>
#include <opgate/graph/builder.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "module.hpp"

/// Tensors, operators and graphs that a Python program describes.
namespace opgate::python {
namespace {

Tensor make_tensor(std::string_view type_name, const std::vector<std::optional<std::int32_t>>& shape,
                   std::vector<float> scales, std::vector<std::int64_t> zero_points, std::uint32_t unknown_scales,
                   int axis, const std::variant<bool, nb::bytes>& constant, bool variable, bool nchw) {
  const auto type = parse_data_type(type_name);
  if (!type) throw Error(ErrorCode::unknown_name, fmt::format("unknown tensor type '{}'", type_name));
  Tensor tensor{*type, {}, std::move(scales), std::move(zero_points), axis, unknown_scales};
  tensor.traits.variable = variable;
  tensor.traits.layout = nchw ? Layout::nchw : Layout::nhwc;
  for (const auto& size : shape) {
    const bool dynamic = size == -1 && std::ssize(tensor.shape) < max_rank;
    if (dynamic) tensor.traits.dynamic_axes |= 1U << tensor.shape.size();
    tensor.shape.push_back(dynamic ? 1 : size.value_or(unknown_dim));
  }
  if (const auto* bytes = std::get_if<nb::bytes>(&constant)) return tensor.with_bytes(span_of(*bytes));
  return std::get<bool>(constant) ? tensor.constant_somehow() : tensor;
}

using GivenValue = std::variant<bool, std::int64_t, double, std::string, std::vector<std::int64_t>>;
using GivenAttributes = std::vector<std::tuple<std::string, GivenValue>>;

void set_attributes(Operator& op, const GivenAttributes& attributes) {
  set_implied_attributes(op);
  for (const auto& attribute : attributes) {
    const auto set = [&](const auto& value) { set_attribute(op, std::get<0>(attribute), AttributeValue{value}); };
    std::visit(set, std::get<1>(attribute));
  }
}

using ViolationRow = std::tuple<std::string_view, std::string_view, std::string, std::string, std::string>;
using NeedRow = std::tuple<std::string, std::string_view>;

auto decide_op(std::string_view target, std::string_view vela, std::string_view type, std::vector<Tensor> inputs,
               std::vector<Tensor> outputs, std::vector<Tensor> intermediates, const GivenAttributes& attributes) {
  Operator op{require_op_type(type), std::move(inputs), std::move(outputs)};
  op.intermediates = std::move(intermediates);
  set_attributes(op, attributes);

  const Decision decision = decide(require_target(target, vela), op.view());
  std::vector<ViolationRow> violations;
  violations.reserve(decision.violations.size());
  for (const Reason& reason : decision.violations) {
    const RuleInfo& rule = reason.rule();
    violations.emplace_back(rule.id, name(rule.kind), doc(rule), to_string(reason), remedy(rule));
  }
  std::vector<NeedRow> needs;
  needs.reserve(decision.needs.size());
  for (const Need& need : decision.needs) needs.emplace_back(to_string(need.operand), name(need.fact));
  return std::tuple{name(decision.answer), violations, needs};
}

void require_options(std::string_view type, const GivenAttributes& attributes) {
  Operator op{require_op_type(type)};
  set_attributes(op, attributes);
}

using Ids = std::vector<TensorId>;
using GivenNode = std::tuple<std::string, std::string, Ids, Ids, Ids, GivenAttributes>;

Graph make_graph(const std::vector<std::tuple<const Tensor*, std::string>>& tensors,
                 const std::vector<GivenNode>& nodes, Ids inputs, Ids outputs) {
  GraphBuilder builder;
  for (const auto& [tensor, name] : tensors) builder.add_tensor(*tensor, name);
  for (const auto& [type, custom_code, read, written, intermediates, attributes] : nodes) {
    // Only the numbers of operands matter here; the builder fills in their views.
    Operator op{require_op_type(type), std::vector<Tensor>(read.size()), std::vector<Tensor>(written.size())};
    op.custom_code = custom_code;
    set_attributes(op, attributes);
    builder.add_node(op.view(), {read, written, intermediates});
  }
  builder.set_inputs(std::move(inputs));
  builder.set_outputs(std::move(outputs));
  return std::move(builder).finish();
}

}  // namespace

void bind_graphs(nb::module_& module) {
  const nb::class_<Tensor> tensor(module, "Tensor");
  module.def("make_tensor", make_tensor);
  module.def("decide", decide_op, WithoutGil{});
  module.def("require_options", require_options);
  module.def("make_graph", make_graph);
}

}  // namespace opgate::python
