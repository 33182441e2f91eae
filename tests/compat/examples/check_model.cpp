// Lists the operators of a model that Ethos-U55 does not run, with the prebuilt targets.
#include <fmt/format.h>

#include <opgate/analysis/verdicts.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

int main(int argc, char** argv) try {
  const std::string path = argc > 1 ? argv[1] : "examples/models/segmenter.tflite";

  const opgate::Graph graph = opgate::load_model(path);
  const opgate::ModelVerdicts verdicts = check_model(graph, opgate::require_target("ethos-u55-128"));

  for (std::size_t s = 0; s < graph.subgraphs().size(); ++s) {
    for (std::size_t i = 0; i < verdicts.subgraphs[s].size(); ++i) {
      const opgate::OpView& op = graph.subgraphs()[s].nodes[i].op;
      for (const opgate::Violation& violation : verdicts.subgraphs[s][i].violations) {
        fmt::print("#{} {}: {}\n", i, name(op.type), to_string(violation.reason));
      }
    }
  }
} catch (const opgate::Error& error) {
  fmt::print(stderr, "{}\n", error.what());
  return 1;
}
