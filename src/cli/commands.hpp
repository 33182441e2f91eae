#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <opgate/prebuilt.hpp>

/// The commands, apart from the parsing of their arguments. Each returns its exit status, and
/// throws opgate::Error for status 2.
namespace opgate::cli {

inline constexpr int exit_done = 0;
inline constexpr int exit_model_at_fault = 1;
inline constexpr int exit_bad_input = 2;

struct CheckArguments {
  std::vector<std::string> models;
  std::vector<std::string> targets;
  std::vector<std::string> backends;
  std::string vela;
  std::string format = "text";
  std::vector<std::string> fail_on;
  std::vector<std::string> allow;
  std::vector<std::string> ignore_ops;
  std::string sram;
  std::string flash;
  std::string system_config;
  std::string memory_mode;
  bool verbose = false;
};

struct FixArguments {
  std::string model;
  std::string target{default_target};
  std::string vela;
  std::string output;
  std::string format = "text";
  bool exact = false;
  bool change_ports = false;
};

struct RulesArguments {
  std::vector<std::string> targets;
  std::vector<std::string> ops;
  std::string vela;
  std::string against;
  std::string format = "text";
  bool hazards = false;
};

struct LowerArguments {
  std::string model;
  std::string target{default_target};
  std::string vela;
  std::string output;
  std::string format;
};

struct CompileArguments {
  std::string model;
  std::string target;
  std::string output;
  std::string optimise = "speed";
  std::string sram;
  std::vector<std::string> ignore_ops;
  std::string system_config;
  std::string memory_mode;
  std::string format = "text";
};

/// What `run` and `verify` share.
struct InputArguments {
  std::vector<std::string> words;
  bool batch = false;
  bool quantize = false;
};

struct VerifyArguments {
  std::string model;
  std::string compiled;
  InputArguments inputs;
  std::optional<std::int64_t> tolerance;
  std::optional<std::int64_t> count;
  std::uint64_t seed = 0;
  std::string format = "text";
};

struct RunArguments {
  std::string program;
  InputArguments inputs;
  std::vector<std::string> outputs;
  std::optional<std::size_t> segment;
  bool dequantize = false;
  bool keep_state = false;
  unsigned threads = 0;
};

struct InspectArguments {
  std::string model;
  std::string system_config;
  std::string memory_mode;
  std::string format = "text";
  bool commands = false;
};

int check_command(const CheckArguments& arguments);
int fix_command(const FixArguments& arguments);
int rules_command(const RulesArguments& arguments);
int explain_command(const std::string& id);
int targets_command();
int inspect_command(const InspectArguments& arguments);
int lower_command(const LowerArguments& arguments);
int compile_command(const CompileArguments& arguments);
int run_command(const RunArguments& arguments);
int verify_command(const VerifyArguments& arguments);

}  // namespace opgate::cli
