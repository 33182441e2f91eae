// The heart of an NNAPI driver: convert a model, and find a backend for each of its layers.

#include <array>
#include <cstddef>
#include <string>

#include <fmt/format.h>

#include <opgate/frontend/nnapi.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

namespace {

namespace nnapi = opgate::nnapi;

// relu6(product(base ^ exponent, axis -1) + offset)
nnapi::Model make_model() {
  using nnapi::Lifetime;
  using nnapi::OperationType;
  constexpr auto floats = nnapi::OperandType::tensor_float32;

  nnapi::Model model;
  const auto base = model.add({.type = floats, .dimensions = {2, 4, 3}, .lifetime = Lifetime::subgraph_input});
  const auto exponent = model.add(nnapi::constant<float>(floats, {3}, {1, 2, 3}));
  const auto powers = model.add({.type = floats, .dimensions = {2, 4, 3}});
  model.operations.push_back({OperationType::pow, {base, exponent}, {powers}});

  const auto axes = model.add(nnapi::list({-1}));
  const auto keep_dims = model.add(nnapi::scalar(false));
  const auto product = model.add({.type = floats});  // No dimensions: they will be inferred.
  model.operations.push_back({OperationType::reduce_prod, {powers, axes, keep_dims}, {product}});

  const auto offset = model.add({.type = floats, .dimensions = {2, 4}, .lifetime = Lifetime::subgraph_input});
  const auto relu6 = model.add(nnapi::scalar(3));
  const auto result = model.add({.type = floats, .lifetime = Lifetime::subgraph_output});
  model.operations.push_back({OperationType::add, {product, offset, relu6}, {result}});
  return model;
}

}  // namespace

int main() {
  const nnapi::Model model = make_model();
  const std::array backends{opgate::require_target("ethos-u55-128"), opgate::require_target("armnn-cpuref")};
  const nnapi::Conversion conversion = nnapi::convert(model, backends);

  bool all_supported = true;
  for (std::size_t i = 0; i < model.operations.size(); ++i) {
    const auto& [supported, violations] = conversion.operations[i];
    fmt::print("{} is {}\n", name(model.operations[i].type), supported ? "supported" : "not supported");
    for (const auto& [reason, backend] : violations) {
      fmt::print("  {}: {}\n", backend ? backends[*backend].name : "converter", to_string(reason));
    }
    all_supported = all_supported && supported;
  }

  fmt::print("\nLayers\n");
  for (std::size_t i = 0; i < conversion.layers.size(); ++i) {
    const opgate::OpView& layer = conversion.graph.subgraphs()[0].nodes[i].op;
    const auto& [operation, role, backend] = conversion.layers[i];
    fmt::print("  #{} {:<12} {:<8} {:<13} {}\n", operation, name(layer.type), to_string(layer.output().shape),
               backend ? backends[*backend].name : "none", role);
  }
  return all_supported ? 0 : 1;
}
