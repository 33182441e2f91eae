#include <utility>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/compiler/compiled_model.hpp>
#include <opgate/frontend/load.hpp>

#include "ethos_u/compiled/container.hpp"

namespace opgate {

bool is_compiled_model(const Graph& graph) { return detail::is_compiled(graph); }

CompiledModel::CompiledModel(Graph graph)
    : graph_(std::make_shared<const Graph>(std::move(graph))),
      container_(std::make_shared<const detail::Container>(detail::read_container(*graph_))) {}

std::string_view CompiledModel::target() const { return container_->hardware->name; }

CompiledModel load_compiled_model(const std::string& path) {
  Graph graph = load_model(path);
  try {
    return CompiledModel{std::move(graph)};
  } catch (const Error& error) {
    throw error.in_file(path == "-" ? "standard input" : path);
  }
}

}  // namespace opgate
