#include <utility>

#include <opgate/analysis/detail/compiled.hpp>
#include <opgate/compiler/compiled_model.hpp>
#include <opgate/frontend/load.hpp>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/compiled/executorch_program.hpp"
#include "ethos_u/compiled/raw_output.hpp"
#include "io/mapped_file.hpp"

namespace opgate {
namespace {

Graph read_graph(std::span<const std::byte> bytes) {
  if (detail::is_executorch_program(bytes)) return detail::read_executorch_program(bytes);
  return detail::is_raw_output(bytes) ? detail::read_raw_output(bytes) : load_model(bytes);
}

}  // namespace

bool is_compiled_model(const Graph& graph) { return detail::is_compiled(graph); }

std::optional<CompiledFor> compiled_for(const Graph& graph) {
  if (!is_compiled_model(graph)) return std::nullopt;
  try {
    const detail::Container container = detail::read_container(graph);
    return CompiledFor{container.hardware,    container.release,       container.core == detail::VelaCore::python,
                       container.arena_bytes, container.staging_bytes, container.by_opgate};
  } catch (const Error&) {
    return std::nullopt;
  }
}

CompiledModel::CompiledModel(Graph graph)
    : graph_(std::make_shared<const Graph>(std::move(graph))),
      container_(std::make_shared<const detail::Container>(detail::read_container(*graph_))) {}

std::string_view CompiledModel::target() const { return container_->hardware->name; }

CompiledModel load_compiled_model(std::span<const std::byte> bytes) { return CompiledModel{read_graph(bytes)}; }

CompiledModel load_compiled_model(const std::string& path) {
  try {
    const auto file = std::make_shared<const detail::MappedFile>(path);
    Graph graph = read_graph(file->bytes());
    graph.keep_alive(file);
    return CompiledModel{std::move(graph)};
  } catch (const Error& error) {
    throw error.in_file(path == "-" ? "standard input" : path);
  }
}

}  // namespace opgate
