#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <opgate/compiler/compiled_model.hpp>
#include <opgate/compiler/program.hpp>
#include <opgate/core/rule_info.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

/// Whether what Vela compiled computes what its source does. Compiled into opgate::prebuilt.
namespace opgate {

namespace detail::verifying {
class ModelComparison;
}  // namespace detail::verifying

/// All that `opgate verify` says. It outlives the models. docs/verify.md explains each member under its name in the
/// JSON.
struct Verification {
  enum class Outcome : std::uint8_t {
    agree,       ///< All that the NPU hands over was compared, and is within the tolerance.
    differ,      ///< Something is beyond it.
    faulty,      ///< Nothing is, but a command stream breaks a rule or cannot be executed.
    incomplete,  ///< Nothing was found wrong, but something was not compared.
  };

  /// A miscompilation that `opgate check` foresees in the source.
  struct Hazard {
    const RuleInfo* rule = nullptr;  ///< Static, and never null.
    std::string reason{};
    std::string release{};               ///< The newest that has it, of those that may have written the file.
    std::optional<SourceOperator> op{};  ///< None if it belongs to the model as a whole.
  };

  enum class Cause : std::uint8_t {
    wrong_result,   ///< An operator's result is wrong.
    rounding,       ///< Each operator is within one step, given the inputs that the NPU has for it.
    other_weights,  ///< An operator's weights are not in the compiled file, which is probably of another model.
    misplaced,      ///< The right values are computed, but are not in the tensor's place when it is read.
    other_size,     ///< The tensor has another number of elements.
  };

  /// The figures are for the input on which the tensor was furthest off.
  struct Difference {
    std::string input{};
    std::int64_t values = 0;   ///< How many are beyond the tolerance.
    std::int64_t element = 0;  ///< The first of those that are furthest off, counted in storage order.
    std::int64_t expected = 0;
    std::int64_t actual = 0;
    Cause cause = Cause::wrong_result;
    /// It starts at one of these, which cannot be told apart. Empty if not even that can be told.
    std::vector<SourceOperator> operators{};
    std::vector<Hazard> hazards{};  ///< Those that would explain it.
  };

  /// A tensor that the NPU hands to an operator on the CPU, or to the model's caller.
  struct Tensor {
    Port port{};  ///< As the source has it.
    std::vector<std::int32_t> compiled_shape{};
    std::optional<std::size_t> segment{};    ///< The one that writes it. None if Vela worked it out or passed it on.
    std::optional<SourceOperator> reader{};  ///< None for an output of the model or of a subgraph.
    std::int64_t tolerance = 0;
    std::int64_t inputs_compared = 0;
    std::int64_t largest_difference = 0;
    bool varied = false;     ///< Whether the source gave it different values for different inputs.
    std::string obstacle{};  ///< Why it was not compared on some input; empty if it was on all.
    std::optional<Difference> difference{};
  };

  /// A command stream breaks a rule, or cannot be executed.
  struct Violation {
    const RuleInfo* rule = nullptr;  ///< Static. Null if it cannot be executed.
    std::string reason{};
    std::size_t segment = 0;
    std::optional<std::size_t> position{};  ///< Of the first command at fault, in bytes from the segment's first.
    std::size_t count = 1;                  ///< How many commands are.
    std::string tensor{};                   ///< The name of the one that is concerned, if one is.
  };

  std::string source{};  ///< What to call the two files. They are the caller's to fill in.
  std::string compiled{};
  std::string target{};
  Outcome outcome = Outcome::incomplete;
  std::size_t segments = 0;
  std::int64_t given_inputs = 0;
  std::int64_t generated_inputs = 0;
  std::uint64_t seed = 0;
  std::vector<Tensor> tensors{};
  std::vector<Violation> violations{};
  std::vector<Hazard> hazards{};
  std::vector<SourceOperator> cpu_operators{};  ///< They are not compared.
  std::vector<std::string> notes{};             ///< Sentences on what else limits the comparison.
};

struct VerifyOptions {
  /// In steps of a tensor's stored values. By default it is 1, or 0 for a tensor with no scale, such as an index.
  std::optional<std::int64_t> tolerance{};
  std::uint64_t seed = 0;
};

/// Runs a model and what Vela made of it on the same inputs, and compares what each NPU segment hands over.
///
///     Verifier verifier{load_model("net.tflite"), load_compiled_model("net_vela.tflite")};
///     verifier.compare_generated();
///     const bool right = verifier.result().outcome == Verification::Outcome::agree;
class Verifier {
 public:
  using Inputs = std::span<const std::span<const std::byte>>;

  /// Throws Error if the two are not the same model, or the streams are damaged or for an Ethos-U85.
  Verifier(Graph source, CompiledModel compiled, const VerifyOptions& options = {});
  Verifier(Verifier&&) noexcept;
  Verifier& operator=(Verifier&&) noexcept;
  ~Verifier();

  /// The source's.
  const std::vector<Port>& inputs() const;

  /// Compares on one value for each of inputs(), dense and little-endian. Throws Error if one has the wrong size.
  void compare(Inputs inputs);

  /// Compares on the next `count` of a sequence of random and extreme inputs, which is the same on every machine.
  void compare_generated(std::int64_t count);
  void compare_generated() { compare_generated(usual_count()); }

  /// From 8 for a large model to 64 for a small one, in whose few values a fault has fewer chances to show.
  std::int64_t usual_count() const;

  /// Of all that has been compared so far.
  Verification result() const;

 private:
  std::unique_ptr<detail::verifying::ModelComparison> comparison_;
};

}  // namespace opgate
