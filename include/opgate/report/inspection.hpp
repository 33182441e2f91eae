#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/compiler/compiled_model.hpp>
#include <opgate/core/rule_info.hpp>
#include <opgate/view/data_type.hpp>

/// All that `opgate inspect` says about a compiled model. The functions are compiled into opgate::prebuilt.
namespace opgate {

/// It owns everything, so it outlives the model. docs/inspect.md explains each member under its name in the JSON.
struct Inspection {
  struct PlacedTensor {
    std::string name{};
    DataType type = DataType::none;
    std::vector<std::int32_t> shape{};
    std::string region{};                  ///< "arena", or else "inputs" or "outputs".
    std::optional<std::int64_t> offset{};  ///< None if the file leaves it to the runtime.
  };

  /// One thing that the NPU is told to do.
  struct Command {
    std::size_t position = 0;  ///< In bytes from the segment's first command.
    std::string name{};        ///< Such as "conv", "dma" or "wait".
    std::string operands{};
    std::optional<std::int64_t> estimated_cycles{};  ///< What it adds to the time of the commands before it.
  };

  /// One `ethos-u` operator.
  struct Segment {
    std::size_t subgraph = 0;
    std::size_t index = 0;  ///< Among the subgraph's operators.
    std::vector<PlacedTensor> inputs{};
    std::vector<PlacedTensor> outputs{};
    std::int64_t command_bytes = 0;
    std::int64_t operations = 0;
    std::int64_t transfers = 0;
    std::optional<std::int64_t> estimated_cycles{};
    bool checked = false;             ///< By the rules for command streams.
    std::vector<Command> commands{};  ///< Only with InspectOptions::commands.
  };

  struct CpuOperator {
    std::size_t subgraph = 0;
    std::size_t index = 0;
    std::string type{};
    std::string name{};
  };

  /// Commands that do the same work on the same shapes, taken together.
  struct Work {
    std::string name{};
    std::string operands{};
    std::int64_t count = 0;
    std::int64_t cycles = 0;
    std::string limited_by{};  ///< "MACs", "output unit", "latency" or the name of a memory.
    /// Where the costliest of them is.
    std::size_t segment = 0;
    std::size_t position = 0;
  };

  struct Memory {
    std::string name{};
    double bytes_per_cycle = 0;
  };

  /// The NPU's time for one pass through every segment, in a system that the file does not record.
  struct Estimate {
    std::int64_t cycles = 0;
    std::string system_config{};
    std::string memory_mode{};
    double clock_hz = 0;
    Memory constants{};
    Memory arena{};
    std::vector<Work> costliest{};  ///< At most ten, the costliest first.

    double seconds() const { return static_cast<double>(cycles) / clock_hz; }
  };

  /// A rule that a segment's commands break.
  struct Violation {
    const RuleInfo* rule = nullptr;  ///< Static, and never null.
    std::string reason{};
    std::size_t segment = 0;
    std::size_t position = 0;  ///< Of the first command that breaks it.
    std::size_t count = 0;     ///< How many do.
    std::string tensor{};      ///< The name of the one that is concerned, if one is.
    bool advisory = false;     ///< Vela breaks the rule on purpose, and that is not known to be a fault.
  };

  std::string model{};
  std::string target{};          ///< Such as "ethos-u55-128".
  std::string compiler{};        ///< Such as "Vela 3.11.0", or "Vela" if it states no release. Empty if unknown.
  std::string compiler_core{};   ///< Which of Vela's two compilers it was: "Python" or "C++". Empty if unknown.
  std::string container{};       ///< "tflite", or "raw" for Vela's .npz.
  std::string payload{};         ///< The header that the driver reads: "COP1" or "COP2".
  std::int64_t arena_bytes = 0;  ///< For tensors; the runtime needs a little more for itself.
  std::optional<std::int64_t> staging_bytes{};  ///< None unless it was compiled for a dedicated SRAM.
  std::int64_t constant_bytes = 0;
  std::int64_t command_bytes = 0;
  std::vector<PlacedTensor> inputs{};
  std::vector<PlacedTensor> outputs{};
  std::vector<Segment> segments{};
  std::vector<CpuOperator> cpu_operators{};
  std::optional<Estimate> estimate{};  ///< None for an Ethos-U85.
  std::vector<Violation> violations{};
  std::vector<std::string> notes{};  ///< Sentences on what is odd about the file, or could not be told.
};

struct InspectOptions {
  std::string model{};  ///< What to call the model, such as its path.
  /// Names from Vela's Arm/vela.ini, such as "Ethos_U55_Deep_Embedded" and "Sram_Only". Empty for Vela's default.
  std::string system_config{};
  std::string memory_mode{};
  bool commands = false;  ///< Whether to disassemble.
};

std::vector<std::string_view> system_config_names();
std::vector<std::string_view> memory_mode_names();

/// Throws Error if a command stream is damaged or past a limit, or an option names nothing.
///
///     const Inspection found = inspect(load_compiled_model("net_vela.tflite"));
Inspection inspect(const CompiledModel& model, const InspectOptions& options = {});

std::string inspection_text(const Inspection& inspection);
std::string inspection_json(const Inspection& inspection);

}  // namespace opgate
