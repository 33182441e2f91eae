#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <opgate/core/backends.hpp>
#include <opgate/frontend/detail/nnapi/converter.hpp>
#include <opgate/frontend/nnapi/model.hpp>

/// Converts NNAPI models as a driver does. See docs/nnapi.md; nnapi/json.hpp reads them from a file.
///
/// A faulty operation gets its own failure and does not stop the others. Only a model whose list of
/// inputs or outputs names an operand that it lacks throws Error. No result points into the model.
namespace opgate::nnapi {

struct Violation {
  Reason reason{};
  /// Whose rule it is: a position in the list of backends, or none for the converter's own.
  std::optional<std::size_t> backend{};
};

/// One entry of what a driver's getSupportedOperations() gives, with the reasons.
struct OperationVerdict {
  /// It was converted, and each of its layers has a backend.
  bool supported = false;
  /// Those of every backend that was asked, so a supported operation can have some.
  std::vector<Violation> violations{};
};

struct Placement {
  std::size_t operation = 0;  ///< The one that the layer comes from.
  const char* role = "";      ///< As in Layer.
  std::optional<std::size_t> backend{};
};

struct Conversion {
  std::vector<OperationVerdict> operations{};
  /// One subgraph, whose nodes are the layers. Operand i is its tensor i, with its shape inferred.
  Graph graph{};
  std::vector<Placement> layers{};  ///< One for each node.
};

/// Makes layers of each operation, and gives each layer to the first backend that accepts it.
inline Conversion convert(const Model& model, std::span<const Target> backends) {
  detail::Converter converter{model};
  Conversion conversion;
  for (const Operation& operation : model.operations) {
    const detail::Converted converted = converter.convert(operation);
    OperationVerdict verdict{.supported = !converted.fault};
    if (converted.fault) verdict.violations.push_back({*converted.fault});
    for (const detail::Step& layer : converted.layers) {
      const auto note = [&](std::size_t backend, Reason reason) {
        if (*layer.role != '\0') reason.set_step(layer.role);
        verdict.violations.push_back({reason, backend});
      };
      const std::optional<std::size_t> backend = choose_backend(backends, converter.add_node(layer).op, note);
      conversion.layers.push_back({conversion.operations.size(), layer.role, backend});
      verdict.supported = verdict.supported && backend;
    }
    conversion.operations.push_back(std::move(verdict));
  }
  conversion.graph = std::move(converter).finish();
  return conversion;
}

/// The model with one node for each operation, for check_model() and the reports. Each node carries
/// its layers or its fault, so the verdicts are those of convert(), except that one which hangs on
/// a constant with no value is undecided here, where convert() gives it the benefit of the doubt.
inline Graph to_graph(const Model& model) {
  detail::Converter converter{model};
  for (const Operation& operation : model.operations) {
    const detail::Converted converted = converter.convert(operation);
    std::vector<Layer> layers;
    layers.reserve(converted.layers.size());
    for (const detail::Step& layer : converted.layers) layers.push_back({converter.view_of(layer), layer.role});
    Node& node = converter.add_node(converted.whole);
    node.layers = converter.keep<Layer>(layers);
    if (converted.fault) node.faults = converter.keep<Reason>({&*converted.fault, 1});
  }
  return std::move(converter).finish();
}

}  // namespace opgate::nnapi
