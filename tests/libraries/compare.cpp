// Compares opgate's verdicts with those of the real Compute Library and Arm NN. Run it through tools/libraries/compare.

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <filesystem>
#include <fstream>
#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <opgate/frontend/load.hpp>
#include <opgate/kernel/configure.hpp>
#include <opgate/report/wording.hpp>

#include "libraries/calls.hpp"
#include "libraries/operators.hpp"
#include "libraries/wire.hpp"

namespace opgate::test::libraries {
namespace {

namespace fs = std::filesystem;

constexpr double least_agreement = 99.5;

constexpr TypeSet half_floats{DataType::float16, DataType::bfloat16};
constexpr TypeSet armnn_types{DataType::none,  DataType::float32, DataType::int8,  DataType::uint8,
                              DataType::int16, DataType::int32,   DataType::int64, DataType::boolean};

struct Pairing {
  std::string_view target;   ///< The one for the library's own release.
  std::string_view backend;  ///< Arm NN's; none for Compute Library.
  std::string_view later;    ///< The target for a later release, if there is one.
  TypeSet types;  ///< Those that it can be asked about. `armnn-cpuacc` assumes 16-bit floats, which this build lacks.
};

constexpr std::array<Pairing, 3> pairings{{{"acl-neon-armv8.0-24.11", "", "acl-neon-armv8.0", TypeSet::all()},
                                           {"armnn-cpuref-23.08", "CpuRef", "armnn-cpuref", armnn_types | half_floats},
                                           {"armnn-cpuacc", "CpuAcc", "", armnn_types}}};

/// Operators that are no model's, and functions that have no `validate`.
constexpr OpSet never_asked{OpType::input,     OpType::output,          OpType::constant,        OpType::gemm,
                            OpType::gemm_lowp, OpType::matrix_multiply, OpType::weights_reshape, OpType::im2col,
                            OpType::col2im};
constexpr OpSet without_validate{OpType::fill, OpType::zeros_like, OpType::bitwise_xor};

struct Options {
  fs::path folder;
  std::uint32_t seed = 1;
  std::size_t count = 10'000;
  bool verbose = false;
  std::vector<std::string> targets{};
  std::vector<std::string> models{};
};

Options read_options(std::span<char*> arguments) {
  Options options{fs::absolute(arguments.front())};
  const std::vector<std::string> words{arguments.begin() + 1, arguments.end()};
  for (std::size_t i = 0; i < words.size(); ++i) {
    if (words[i] == "--seed") {
      options.seed = static_cast<std::uint32_t>(std::stoul(words.at(++i)));
    } else if (words[i] == "--count") {
      options.count = std::stoul(words.at(++i));
    } else if (words[i] == "--verbose") {
      options.verbose = true;
    } else {
      const bool is_target = std::ranges::find(pairings, words[i], &Pairing::target) != pairings.end();
      (is_target ? options.targets : options.models).push_back(words[i]);
    }
  }
  return options;
}

/// Runs the command with its output going to a file, and returns its wait status.
int run(std::vector<std::string> command, const fs::path& output) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  int status = 0;
  if (error != 0 || waitpid(child, &status, 0) < 0) throw std::runtime_error("cannot run " + command[0]);
  return status;
}

/// One answer for each question. A peer that crashes is started again at the next one.
template <class Question>
std::vector<std::string> ask_peer(const fs::path& folder, std::string_view backend, std::vector<Question>& questions) {
  const fs::path system = folder / "arm64";
  {
    std::ofstream file{folder / "questions", std::ios::binary};
    Wire{file}(questions);
  }
  std::vector<std::string> answers;
  while (answers.size() < questions.size()) {
    const int status =
        run({"qemu-aarch64", "-cpu", "cortex-a53", "-L", system,
             folder / (backend.empty() ? "compute_library" : "armnn"), folder / "questions",
             std::to_string(answers.size()), std::string{backend}, system / "usr/lib/aarch64-linux-gnu/armnn33"},
            folder / "answers");
    if (WIFEXITED(status) && status != 0)
      throw std::runtime_error("the peer did not start: see " + (folder / "answers").string());
    std::ifstream file{folder / "answers"};
    for (std::string line; std::getline(file, line);) {
      if (line == "yes" || line.starts_with("no ")) answers.push_back(line);
    }
    if (WIFSIGNALED(status)) answers.emplace_back("no, it crashes");
  }
  return answers;
}

std::string describe(const OpView& op) {
  std::string text = fmt::format("{} axis {} fusing {}:", name(op.type), op.attributes.axis, name(op.activation));
  for (const auto tensors : {op.inputs, op.outputs}) {
    for (const TensorView& tensor : tensors) {
      text += fmt::format(" {}{}{}{}", tensor.constant() ? "const " : "", tensor.layout == Layout::nchw ? "NCHW " : "",
                          tensor.type == DataType::boolean ? "bool" : detail::acl::type_name(tensor),
                          to_string(tensor.shape));
      if (tensor.quantization.present()) text += fmt::format("@{}", tensor.quantization.scale());
      for (std::size_t i = 0; i < std::min<std::size_t>(tensor.value_count(), 12); ++i) {
        text += fmt::format("{}{}", i == 0 ? '=' : ',', tensor.integer(i));
      }
    }
    text += tensors.data() == op.inputs.data() ? " ->" : "";
  }
  return text;
}

/// Counts verdicts, and sorts those that differ by operator and by the rule or message behind them.
class Tally {
 public:
  void add(const OpView& op, const Result& ours, const std::string& theirs) {
    ++total_;
    accepted_ += theirs == "yes" ? 1 : 0;
    if (ours.valid == (theirs == "yes")) return;
    ++differing_;
    const std::string kind =
        ours ? "only opgate accepts" : fmt::format("only the library accepts ({})", ours.reason.rule().id);
    examples_[fmt::format("{}: {}", name(op.type), kind)].push_back(
        fmt::format("{}\n            {}", describe(op), ours ? theirs : to_string(ours.reason)));
  }

  double agreement() const { return 100.0 * static_cast<double>(total_ - differing_) / static_cast<double>(total_); }

  void summarise(std::string_view label) const {
    fmt::print("{}: {} of {} agree ({:.2f}%); the library accepts {}\n", label, total_ - differing_, total_,
               agreement(), accepted_);
  }

  void list(bool verbose) const {
    for (const auto& [kind, examples] : examples_) {
      fmt::print("  {:5}  {}\n", examples.size(), kind);
      for (std::size_t i = 0; verbose && i < std::min<std::size_t>(examples.size(), 3); ++i)
        fmt::print("          {}\n", examples[i]);
    }
  }

 private:
  int total_ = 0, accepted_ = 0, differing_ = 0;
  std::map<std::string, std::vector<std::string>> examples_;
};

class Comparison {
 public:
  Comparison(const Pairing& pairing, const Options& options)
      : pairing_(pairing), options_(options), target_(require_target(pairing.target)) {}

  bool run() {
    if (options_.models.empty()) draw();
    for (const std::string& path : options_.models) read(path);
    const auto answers = pairing_.backend.empty() ? ask_peer(options_.folder, "", calls_)
                                                  : ask_peer(options_.folder, pairing_.backend, operators_);
    const Tally own = tally(target_, answers);
    own.summarise(target_.name);
    own.list(options_.verbose);
    if (!pairing_.later.empty()) tally(require_target(pairing_.later), answers).summarise(pairing_.later);
    return (calls_.empty() || compare_calls(answers)) && own.agreement() >= least_agreement;
  }

 private:
  OpSet asked() const { return target_.ops - never_asked - (pairing_.backend.empty() ? without_validate : OpSet{}); }

  void draw() {
    Operators generator{options_.seed, !pairing_.backend.empty()};
    while (operators_.size() < options_.count) {
      for (const OpType type : asked()) {
        if (operators_.size() < options_.count) consider(generator.draw(type));
      }
    }
  }

  void read(const std::string& path) {
    const Graph graph = load_model(path);
    for (const Subgraph& subgraph : graph.subgraphs()) {
      for (const Node& node : subgraph.nodes) {
        // A library is asked about the sizes at run time, and not about those that stand in for them.
        const bool settled = !detail::acl::has_dynamic_axis(node.op) && node.op.type != OpType::custom;
        if (!settled || !asked().contains(node.op.type)) continue;
        Operator op = Operator::copy_of(node.op);
        // No peer reads weights.
        for (Tensor& input : op.inputs) input = input.data.size() > 256 ? input.constant_somehow() : input;
        consider(op);
      }
    }
  }

  /// Keeps a well-formed operator that the library can be asked about.
  void consider(const Operator& op) {
    const auto view = op.view();
    bool askable = std::ranges::none_of(view.outputs, [](const TensorView& output) { return output.elements() == 0; });
    for_each_violation(target_, view, [&askable](const Reason& reason) {
      constexpr std::array frontend_rules{"op.unsupported", "op.not-modelled", "armnn.constant-parameter",
                                          "armnn.rank"};
      askable = askable && reason.rule().kind != Kind::malformed &&
                std::ranges::find(frontend_rules, reason.rule().id) == frontend_rules.end();
    });
    const auto untyped = [this](const Tensor& tensor) { return !pairing_.types.contains(tensor.type); };
    if (!askable || std::ranges::any_of(op.inputs, untyped) || std::ranges::any_of(op.outputs, untyped)) return;
    if (pairing_.backend.empty()) {
      const auto calls = CallWriter{view}.write();
      if (!calls) return;
      calls_.push_back(*calls);
    }
    operators_.push_back(op);
  }

  Tally tally(const Target& target, const std::vector<std::string>& answers) const {
    Tally found;
    for (std::size_t i = 0; i < operators_.size(); ++i) {
      const auto view = operators_[i].view();
      found.add(view, check(target, view), answers[i]);
    }
    return found;
  }

  /// kernel::validate() drops every outer dimension of size 1, so a call that keeps one is left out.
  bool compare_calls(const std::vector<std::string>& answers) const {
    const auto keeps_one = [](const kernel::TensorInfo& info) {
      return info.shape.size() > 1 && info.shape.back() == 1;
    };
    Tally found;
    for (std::size_t i = 0; i < calls_.size(); ++i) {
      if (std::ranges::any_of(calls_[i].front().inputs, keeps_one)) continue;
      Result ours;
      for (const kernel::Call& call : calls_[i]) ours = ours ? kernel::validate({target_}, call) : ours;
      found.add(operators_[i].view(), ours, answers[i]);
    }
    found.summarise("kernel::validate");
    found.list(options_.verbose);
    return found.agreement() >= least_agreement;
  }

  const Pairing& pairing_;
  const Options& options_;
  Target target_;
  std::vector<Operator> operators_;
  std::vector<std::vector<kernel::Call>> calls_;
};

}  // namespace
}  // namespace opgate::test::libraries

int main(int count, char** arguments) try {
  using namespace opgate::test::libraries;
  if (count < 2) throw std::invalid_argument("run it through tools/libraries/compare");
  const Options options = read_options({arguments + 1, arguments + count});
  bool passed = true;
  for (const Pairing& pairing : pairings) {
    if (!options.targets.empty() && std::ranges::count(options.targets, pairing.target) == 0) continue;
    passed = Comparison{pairing, options}.run() && passed;
  }
  return passed ? 0 : 1;
} catch (const std::exception& error) {
  static_cast<void>(std::fprintf(stderr, "compare_libraries: %s\n", error.what()));
  return 2;
}
