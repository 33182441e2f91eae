#include <opgate/compiler/compile.hpp>
#include <opgate/compiler/compiled_model.hpp>
#include <opgate/compiler/run.hpp>
#include <opgate/targets/hardware.hpp>

#include "harness.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test {

std::vector<Numbers> compiled_outputs(const Graph& graph, const std::vector<Numbers>& inputs, std::size_t variety) {
  constexpr std::size_t configurations = 6;
  const CompileOptions options{std::string{chips::all.at(variety % 7 % configurations)->name},
                               variety % 5 < 2 ? Optimise::size : Optimise::speed};
  const Compilation compiled = compile(write_tflite(graph), options);
  Runner runner{load_compiled_model(compiled.file)};
  std::vector<Runner::Bytes> held;
  held.reserve(inputs.size());
  for (const Numbers& values : inputs)
    held.push_back(Tensor{runner.inputs().at(held.size()).type}.with_values(values).data);
  std::vector<Numbers> outputs;
  for (const Runner::Bytes& result : runner.run(std::vector<std::span<const std::byte>>{held.begin(), held.end()})) {
    const Port& port = runner.outputs()[outputs.size()];
    outputs.push_back(numbers_in(Tensor{port.type, port.shape}.with_bytes(result)));
  }
  return outputs;
}

}  // namespace opgate::test
