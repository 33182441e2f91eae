#include <cstdint>
#include <utility>

#include <opgate/core/decide.hpp>
#include <opgate/frontend/attributes.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/survey.hpp>
#include <opgate/report/wording.hpp>

#include "module.hpp"

namespace opgate::python {
namespace {

using Words = std::vector<std::string>;

using GivenModels = std::vector<std::tuple<const Graph*, std::string>>;

Survey survey_models(const GivenModels& given, Words targets, Words backends, std::string vela, Words ignore_ops,
                     Words fail_on, Words allow) {
  std::vector<NamedModel> models;
  models.reserve(given.size());
  for (const auto& [graph, name] : given) models.push_back({name, *graph});
  return survey(models, {.targets = std::move(targets),
                         .backends = std::move(backends),
                         .vela = std::move(vela),
                         .ignore_ops = std::move(ignore_ops),
                         .fail_on = std::move(fail_on),
                         .allow = std::move(allow)});
}

/// All its reports, or the one at `index`.
std::string render_survey(const Survey& result, std::optional<std::size_t> index, std::string_view format,
                          bool verbose) {
  const std::span<const Report> reports = index ? std::span{&result.reports.at(*index), 1} : std::span{result.reports};
  return render(format, reports, {.verbose = verbose});
}

void bind_models(nb::module_& module) {
  const nb::class_<Graph> graph(module, "Graph");
  module.def("load_file", [](const nb::bytes& path) {
    const std::string name{path.c_str(), path.size()};
    const nb::gil_scoped_release unlocked;
    return load_model(name);
  });
  module.def(
      "load_bytes",
      [](const nb::bytes& bytes) {
        const auto contents = span_of(bytes);
        const nb::gil_scoped_release unlocked;
        return load_model(contents);
      },
      nb::keep_alive<0, 1>());

  nb::class_<Survey>(module, "Survey")
      .def_ro("notes", &Survey::notes)
      .def("render", render_survey, nb::arg().none(), nb::arg(), nb::arg(), WithoutGil{});
  module.def("split_lists", [](const Words& lists) { return split_lists(lists); });
  module.def("survey", survey_models, nb::keep_alive<0, 1>(), WithoutGil{});
}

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
using ViolationRow = std::tuple<std::string_view, std::string_view, std::string, std::string, std::string>;
using NeedRow = std::tuple<std::string, std::string_view>;

auto decide_op(std::string_view target, std::string_view vela, std::string_view type, std::vector<Tensor> inputs,
               std::vector<Tensor> outputs, std::vector<Tensor> intermediates,
               const std::vector<std::tuple<std::string, GivenValue>>& attributes) {
  Operator op{require_op_type(type), std::move(inputs), std::move(outputs)};
  op.intermediates = std::move(intermediates);
  set_implied_attributes(op);
  for (const auto& attribute : attributes) {
    const auto set = [&](const auto& value) { set_attribute(op, std::get<0>(attribute), AttributeValue{value}); };
    std::visit(set, std::get<1>(attribute));
  }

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

}  // namespace

void bind_checking(nb::module_& module) {
  bind_models(module);
  const nb::class_<Tensor> tensor(module, "Tensor");
  module.def("make_tensor", make_tensor);
  module.def("decide", decide_op, WithoutGil{});
}

}  // namespace opgate::python
