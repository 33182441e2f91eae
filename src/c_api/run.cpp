#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/compiler/run.hpp>
#include <opgate/compiler/verify.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/report/verification.hpp>

#include "boundary.hpp"
#include "op_reader.hpp"

namespace opgate::c {
namespace {

using Outcome = Verification::Outcome;
static_assert(static_cast<int>(Outcome::agree) == OPGATE_AGREE && static_cast<int>(Outcome::differ) == OPGATE_DIFFER &&
              static_cast<int>(Outcome::faulty) == OPGATE_FAULTY &&
              static_cast<int>(Outcome::incomplete) == OPGATE_INCOMPLETE);

std::span<const std::byte> bytes_at(const void* first, std::size_t size, const char* name) {
  return array_of(static_cast<const std::byte*>(first), size, name);
}

std::vector<opgate_port> described(const std::vector<Port>& ports) {
  std::vector<opgate_port> list;
  list.reserve(ports.size());
  for (const Port& port : ports) {
    list.push_back({port.name.c_str(), name(port.type).data(), port.shape.data(), port.shape.size(), port.scale,
                    port.zero_point, static_cast<std::size_t>(port.byte_size())});
  }
  return list;
}

std::vector<std::span<const std::byte>> inputs_at(const void* const* inputs, const size_t* sizes, std::size_t count) {
  const auto firsts = array_of(inputs, count, "inputs");
  const auto lengths = array_of(sizes, count, "input_sizes");
  std::vector<std::span<const std::byte>> spans;
  spans.reserve(count);
  for (std::size_t i = 0; i < count; ++i) spans.push_back(bytes_at(firsts[i], lengths[i], "an input"));
  return spans;
}

/// What lies behind the opgate_verification that a caller sees.
struct FullVerification : opgate_verification {
  Strings strings{};
};

}  // namespace
}  // namespace opgate::c

struct opgate_runner {
  opgate::Runner runner;
  std::vector<opgate_port> inputs = opgate::c::described(runner.inputs());
  std::vector<opgate_port> outputs = opgate::c::described(runner.outputs());
  std::vector<opgate::Runner::Bytes> results{};
};

using opgate::c::bytes_at;
using opgate::c::element_at;
using opgate::c::guarded;
using opgate::c::required;

opgate_status opgate_runner_open(const void* bytes, size_t size, int64_t segment, opgate_runner** runner,
                                 opgate_error* error) {
  return guarded(error, [&] {
    *required(runner, "runner") = nullptr;
    const std::span<const std::byte> given = bytes_at(bytes, size, "bytes");
    const auto copy = std::make_shared<const std::vector<std::byte>>(given.begin(), given.end());
    opgate::Graph graph = opgate::load_model(*copy);
    graph.keep_alive(copy);
    const auto chosen = segment < 0 ? std::nullopt : std::optional{static_cast<std::size_t>(segment)};
    *runner = new opgate_runner{opgate::Runner{std::move(graph), chosen}};
  });
}

const opgate_port* opgate_runner_input(const opgate_runner* runner, size_t index) {
  return runner == nullptr ? nullptr : element_at(runner->inputs, index);
}

const opgate_port* opgate_runner_output(const opgate_runner* runner, size_t index) {
  return runner == nullptr ? nullptr : element_at(runner->outputs, index);
}

opgate_status opgate_runner_run(opgate_runner* runner, const void* const* inputs, const size_t* input_sizes,
                                size_t input_count, opgate_error* error) {
  return guarded(error, [&] {
    // An input may be one of the last results.
    const auto last = std::exchange(required(runner, "runner")->results, {});
    runner->results = runner->runner.run(opgate::c::inputs_at(inputs, input_sizes, input_count));
  });
}

const void* opgate_runner_result(const opgate_runner* runner, size_t index) {
  const opgate::Runner::Bytes* result = runner == nullptr ? nullptr : element_at(runner->results, index);
  return result == nullptr ? nullptr : result->data();
}

opgate_status opgate_runner_reset(opgate_runner* runner, opgate_error* error) {
  return guarded(error, [&] { required(runner, "runner")->runner.reset(); });
}

void opgate_runner_free(opgate_runner* runner) { delete runner; }

opgate_status opgate_verify(const void* source, size_t source_size, const void* compiled, size_t compiled_size,
                            const opgate_verify_options* options, opgate_verification** verification,
                            opgate_error* error) {
  return guarded(error, [&] {
    *required(verification, "verification") = nullptr;
    const opgate_verify_options asked =
        options == nullptr ? opgate_verify_options{} : opgate::c::read_sized<opgate_verify_options>(options, "options");
    opgate::Verifier verifier{
        opgate::load_model(bytes_at(source, source_size, "source")),
        opgate::CompiledModel{opgate::load_model(bytes_at(compiled, compiled_size, "compiled"))},
        {asked.tolerance == nullptr ? std::nullopt : std::optional{*asked.tolerance}, asked.seed}};
    if (asked.input_count > 0) {
      verifier.compare(opgate::c::inputs_at(asked.inputs, asked.input_sizes, asked.input_count));
    } else {
      verifier.compare_generated(asked.count > 0 ? asked.count : verifier.usual_count());
    }
    const opgate::Verification found = verifier.result();
    auto made = std::make_unique<opgate::c::FullVerification>();
    made->outcome = static_cast<opgate_outcome>(found.outcome);
    made->text = made->strings.keep(verification_text(found));
    made->json = made->strings.keep(verification_json(found));
    *verification = made.release();
  });
}

void opgate_verification_free(opgate_verification* verification) {
  delete static_cast<opgate::c::FullVerification*>(verification);
}
