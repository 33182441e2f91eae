#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <limits>
#include <new>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include <CLI/CLI.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <opgate/report/inspection.hpp>
#include <opgate/report/survey.hpp>

#include "commands.hpp"
#include "console.hpp"
#include "io/platform.hpp"
#include "io/staged_file.hpp"

namespace opgate::cli {
namespace {

constexpr std::string_view no_command =
    "begin with a command: check, fix, rules, explain, targets, inspect, lower, compile, run or verify, as in opgate "
    "check net.tflite (see opgate --help)";

constexpr const char* out_of_memory = "opgate: out of memory\n";

/// The arguments of every command, and the one to run once they are parsed.
struct Invocation {
  CheckArguments check;
  FixArguments fix;
  RulesArguments rules;
  InspectArguments inspect;
  LowerArguments lower;
  CompileArguments compile;
  RunArguments run;
  VerifyArguments verify;
  std::string rule_id;
  std::function<int()> command;
};

/// An option that may be repeated or take a list with commas, and that leaves the next word alone.
CLI::Option* add_list(CLI::App& app, const std::string& flag, std::vector<std::string>& values, const std::string& type,
                      const std::string& help) {
  const auto take = [&values](const std::vector<std::string>& lists) { values = split_lists(lists); };
  return app.add_option_function<std::vector<std::string>>(flag, take, help)->type_name(type)->allow_extra_args(false);
}

void add_vela(CLI::App& app, std::string& vela) {
  app.add_option("--vela", vela, "The Vela release to speak for (default: the newest; see opgate targets)")
      ->type_name("VERSION");
  // Callbacks run in the order of declaration, so the release is there already.
  const std::string flag{force_symmetric_int_weights};
  app.add_flag_callback(
      flag, [&vela, flag] { vela += " " + flag; }, "Speak for Vela as it behaves with this option");
}

void add_format(CLI::App& app, std::string& format, const std::vector<std::string>& formats, const std::string& help) {
  app.add_option("-f,--format", format, help)->type_name("FORMAT")->check(CLI::IsMember(formats));
}

void add_memory_system(CLI::App& app, std::string& system_config, std::string& memory_mode) {
  app.add_option("--system-config", system_config, "The clock and memories to assume, by Vela's name (default: Vela's)")
      ->type_name("NAME");
  app.add_option("--memory-mode", memory_mode, "What lies in which memory, by Vela's name (default: Vela's)")
      ->type_name("NAME");
}

/// An empty size would pass for none, and let any model through.
void add_size(CLI::App& app, const std::string& flag, std::string& size, const std::string& help) {
  app.add_option(flag, size, help)->type_name("SIZE")->check([](const std::string& text) {
    return text.empty() ? "give a size" : "";
  });
}

/// For the end of a command's help.
std::string memory_system_names() {
  return fmt::format("\n\nNames for --system-config: {}\nNames for --memory-mode: {}",
                     fmt::join(system_config_names(), " "), fmt::join(memory_mode_names(), " "));
}

void add_check(CLI::App& root, Invocation& call) {
  CheckArguments& arguments = call.check;
  CLI::App& app = *root.add_subcommand("check", "Say which operators of a model a target runs, and why not the rest");
  app.add_option("model", arguments.models, "A .tflite, .tosa or JSON file, or - for standard input")
      ->type_name("FILE")
      ->required();
  auto* targets = add_list(app, "-t,--target,--accelerator-config", arguments.targets, "TARGET",
                           "A target, or several to compare, or all (default: " + std::string{default_target} +
                               ", or a compiled model's own)");
  add_list(app, "--backends", arguments.backends, "TARGET", "Give each operator to the first target that runs it")
      ->excludes(targets);
  add_vela(app, arguments.vela);
  add_format(app, arguments.format, report_formats(), "The form of the report");
  app.add_flag("-v,--verbose", arguments.verbose, "Give every cause in full, and list every operator");
  add_list(app, "--fail-on", arguments.fail_on, fmt::format("WHAT:{{{}}}", fmt::join(gate_names, ",")),
           "Exit with 1 if an operator is left on the CPU, if Vela would abort on the model or miscompile it, if "
           "TFLite Micro would refuse it, or if it does not fit --sram and --flash");
  add_list(app, "--allow", arguments.allow, "TYPE|RULE",
           "Operator types, custom operators and rule ids that do not trip --fail-on");
  add_list(app, "--ignore-ops", arguments.ignore_ops, "TYPE", "Operator types to keep on the CPU, as in Vela");
  add_size(app, "--sram", arguments.sram,
           "Say whether opgate compile can fit the model in this much SRAM, such as 256K");
  add_size(app, "--flash", arguments.flash, "And whether the compiled file fits this much flash");
  add_memory_system(app, arguments.system_config, arguments.memory_mode);
  app.footer(R"(Examples:
  opgate check net.tflite
  opgate check net.tflite --target ethos-u65-256 --vela 3.12
  opgate check net.tflite --target all
  opgate check net.tflite --backends ethos-u65-256,acl-neon,armnn-cpuref
  opgate check net.tflite --format html > net.html
  opgate check models/*.tflite --fail-on cpu --allow QUANTIZE,DEQUANTIZE
  opgate check net.tflite --sram 256K --flash 1M --fail-on memory)" +
             memory_system_names());
  app.callback([&call] { call.command = [&call] { return check_command(call.check); }; });
}

void add_fix(CLI::App& root, Invocation& call) {
  FixArguments& arguments = call.fix;
  CLI::App& app = *root.add_subcommand("fix", "Rewrite what a target refuses or gets wrong, and prove each change");
  app.add_option("model", arguments.model, "A .tflite file, or - for standard input")->type_name("FILE")->required();
  app.add_option("-o,--output", arguments.output, "Where to write the fixed model")->type_name("FILE")->required();
  app.add_option("-t,--target,--accelerator-config", arguments.target,
                 "The target to fix it for (default: " + std::string{default_target} + ")")
      ->type_name("TARGET");
  add_vela(app, arguments.vela);
  app.add_flag("--exact", arguments.exact, "Make only changes that leave every value as it was");
  app.add_flag("--change-ports", arguments.change_ports,
               "Let float inputs and outputs become integer, an open batch be fixed, and state become ports");
  add_format(app, arguments.format, {"text", "json"}, "The form of the report");
  app.footer(R"(Examples:
  opgate fix net.tflite --output fixed.tflite
  opgate fix net.tflite --target ethos-u55-128 --vela 4.2 --change-ports --output fixed.tflite

Exit status: 0, the file was written, even if nothing could be improved; 2, it was not.)");
  app.callback([&call] { call.command = [&call] { return fix_command(call.fix); }; });
}

void add_catalogue(CLI::App& root, Invocation& call) {
  CLI::App& rules = *root.add_subcommand("rules", "List the rules of a target, with no model");
  add_list(rules, "-t,--target,--accelerator-config", call.rules.targets, "TARGET",
           "Only these targets (default: all)");
  add_list(rules, "--op", call.rules.ops, "TYPE", "Only the rules for these operator types");
  rules.add_flag("--hazards", call.rules.hazards, "Only what makes the compiler stop or emit a wrong program");
  add_vela(rules, call.rules.vela);
  rules.add_option("--against", call.rules.against, "List only what changes from the --vela release to this one")
      ->type_name("VERSION");
  add_format(rules, call.rules.format, {"text", "markdown", "json"}, "The form of the list");
  rules.footer(
      "Examples:\n  opgate rules --target ethos-u55 --op CONV_2D\n  opgate rules --target ethos-u55 --vela all "
      "--hazards\n  opgate rules --vela 4.2 --against 5.2");
  rules.callback([&call] { call.command = [&call] { return rules_command(call.rules); }; });

  CLI::App& explain = *root.add_subcommand("explain", "Say what one rule asks, why, and what to do about it");
  explain.add_option("rule", call.rule_id, "A rule id, as reports print it")->type_name("ID")->required();
  explain.footer("Example:\n  opgate explain op.unsupported");
  explain.callback([&call] { call.command = [&call] { return explain_command(call.rule_id); }; });

  root.add_subcommand("targets", "List the targets and releases")->callback([&call] {
    call.command = targets_command;
  });
}

void add_inspect(CLI::App& root, Invocation& call) {
  InspectArguments& arguments = call.inspect;
  CLI::App& app = *root.add_subcommand("inspect", "Say what a model that Vela compiled is for, needs and costs");
  app.add_option("compiled", arguments.model,
                 "The .tflite or .npz file that Vela wrote, a .pte file, or - for standard input")
      ->type_name("FILE")
      ->required();
  app.add_flag("--commands", arguments.commands, "Disassemble the NPU's commands, one line for each operation");
  add_memory_system(app, arguments.system_config, arguments.memory_mode);
  add_format(app, arguments.format, {"text", "json"}, "The form of the report");
  app.footer(R"(Examples:
  opgate inspect net_vela.tflite
  opgate inspect net_vela.tflite --commands
  opgate inspect net_vela.tflite --system-config Ethos_U55_Deep_Embedded --memory-mode Sram_Only)" +
             memory_system_names());
  app.callback([&call] { call.command = [&call] { return inspect_command(call.inspect); }; });
}

void add_lower(CLI::App& root, Invocation& call) {
  CLI::App& lower = *root.add_subcommand("lower", "Lower the accepted operators to Ethos-U55/U65 primitives");
  lower.add_option("model", call.lower.model, "A .tflite or JSON file, or - for standard input")
      ->type_name("FILE")
      ->required();
  lower
      .add_option("-t,--target,--accelerator-config", call.lower.target,
                  "An Ethos-U55 or U65 (default: " + std::string{default_target} + ")")
      ->type_name("TARGET");
  add_vela(lower, call.lower.vela);
  lower.add_option("-o,--output", call.lower.output, "The folder to write the program to")->type_name("DIR");
  add_format(lower, call.lower.format, {"text"}, "Print a listing of the program");
  lower.footer("Examples:\n  opgate lower net.tflite --output net.program\n  opgate lower net.tflite --format text");
  lower.callback([&call] { call.command = [&call] { return lower_command(call.lower); }; });
}

void add_compile(CLI::App& root, Invocation& call) {
  CompileArguments& arguments = call.compile;
  CLI::App& app = *root.add_subcommand("compile", "Compile a model for an Ethos-U55 or U65 (not yet run on silicon)");
  app.add_option("model", arguments.model, "A .tflite file, or - for standard input")->type_name("FILE")->required();
  app.add_option("-t,--target,--accelerator-config", arguments.target,
                 "An Ethos-U55 or U65, with its size (default: " + std::string{default_target} + ")")
      ->type_name("TARGET");
  app.add_option("-o,--output", arguments.output, "The .tflite file to write")->type_name("FILE")->required();
  app.add_option("--optimise", arguments.optimise, "The fewest cycles (the default), or the smallest arena")
      ->type_name("GOAL")
      ->check(CLI::IsMember({"speed", "size"}));
  add_size(app, "--sram", arguments.sram, "The SRAM that the model may take, in bytes or as in 256K");
  add_list(app, "--ignore-ops", arguments.ignore_ops, "TYPE", "Operator types to keep on the CPU");
  add_memory_system(app, arguments.system_config, arguments.memory_mode);
  add_format(app, arguments.format, {"text", "json"}, "The form of the report");
  app.footer(R"(Examples:
  opgate compile net.tflite --target ethos-u55-128 --output net_npu.tflite
  opgate compile net.tflite --target ethos-u55-256 --output net_npu.tflite --sram 256K

Exit status: 0, the file was written; 1, an operator cannot be compiled, or no plan fits --sram.)" +
             memory_system_names());
  app.callback([&call] { call.command = [&call] { return compile_command(call.compile); }; });
}

CLI::Validator at_least(int least) { return CLI::Range(least, std::numeric_limits<int>::max()).description(""); }

CLI::Option* add_inputs(CLI::App& app, InputArguments& inputs) {
  auto* files = app.add_option("-i,--input", inputs.words,
                               "A .npy or raw file for each input: in the model's order, or as NAME=FILE")
                    ->type_name("FILE");
  app.add_flag("--batch", inputs.batch,
               "Each raw file holds many inputs, one after another (a .npy file says so itself)")
      ->needs(files);
  app.add_flag("--quantize", inputs.quantize, "Quantise a .npy file of floats with its input's scale and zero point")
      ->needs(files);
  return files;
}

void add_run(CLI::App& root, Invocation& call) {
  RunArguments& arguments = call.run;
  CLI::App& app = *root.add_subcommand("run", "Run a model, or what Vela compiled, in the NPU's integer arithmetic");
  app.add_option("model", arguments.program, "A .tflite file, compiled or not, or a folder that opgate lower wrote")
      ->type_name("FILE|DIR")
      ->required();
  add_inputs(app, arguments.inputs);
  app.add_option("-o,--output", arguments.outputs,
                 "Where to write the results, likewise; a name that ends in .npy gives an array")
      ->type_name("FILE");
  app.add_flag("--dequantize", arguments.dequantize,
               "Write quantised results as the float32 numbers that they stand for");
  app.add_option("--segment", arguments.segment, "Run only this NPU segment, with its own inputs and outputs")
      ->type_name("N")
      ->check(at_least(0));
  app.add_flag("--keep-state", arguments.keep_state,
               "Run a batch as a sequence, keeping the variables from one input to the next");
  app.add_option("--threads", arguments.threads, "How many threads share a batch (default: one for each core)")
      ->type_name("N")
      ->check(CLI::Range(1, 1024).description(""));
  app.footer(R"(Examples:
  opgate run net_vela.tflite --input image.bin --output scores.bin
  opgate run net.tflite --input left=a.npy --input right=b.npy --output depth.npy
  opgate run net_vela.tflite --input test_set.npy --quantize --output scores.npy --dequantize)");
  app.callback([&call] { call.command = [&call] { return run_command(call.run); }; });
}

void add_verify(CLI::App& root, Invocation& call) {
  VerifyArguments& arguments = call.verify;
  CLI::App& app = *root.add_subcommand("verify", "Say whether what Vela compiled computes what its source does");
  app.add_option("model", arguments.model, "The .tflite file that Vela was given")->type_name("FILE")->required();
  app.add_option("compiled", arguments.compiled, "The one that it wrote, for an Ethos-U55 or U65")
      ->type_name("FILE")
      ->required();
  auto* files = add_inputs(app, arguments.inputs);
  app.add_option("--count", arguments.count,
                 "With no --input, how many random and extreme inputs to generate (default: 8 to 64)")
      ->type_name("N")
      ->check(at_least(1))
      ->excludes(files);
  app.add_option("--seed", arguments.seed, "What to generate them from (default: 0)")
      ->type_name("N")
      ->check(at_least(0));
  app.add_option("--tolerance", arguments.tolerance,
                 "How far a stored value may be off (default: 1, or 0 for a tensor with no scale)")
      ->type_name("STEPS")
      ->check(at_least(0));
  add_format(app, arguments.format, {"text", "json"}, "The form of the report");
  app.footer(R"(Examples:
  opgate verify net.tflite net_vela.tflite
  opgate verify net.tflite net_vela.tflite --input images.npy --tolerance 0

Exit status: 0, they agree; 1, they differ, or a command stream is faulty; 2, they cannot be
compared in full, or are not the same model.)");
  app.callback([&call] { call.command = [&call] { return verify_command(call.verify); }; });
}

int parse_and_run(int argc, char** argv) {
  // Declaring options takes as long as checking a small model does, so only those that may be needed are declared.
  const std::vector<std::string> words(argv + std::min(argc, 1), argv + argc);
  const bool checks = !words.empty() && words.front() == "check";
  const auto is_option = [](const std::string& word) { return word.starts_with('-'); };
  if (checks && words.size() > 1 && std::ranges::none_of(words, is_option)) {
    CheckArguments arguments;
    arguments.models.assign(words.begin() + 1, words.end());
    return check_command(arguments);
  }

  CLI::App app{"Says whether a neural-network target can run an operator and, if not, why and what to change.",
               "opgate"};
  app.set_version_flag("--version", "opgate " OPGATE_VERSION);
  app.require_subcommand(0, 1);
  app.allow_windows_style_options(false);
  app.footer(R"(Examples:
  opgate check net.tflite --target ethos-u55-128
  opgate rules --target ethos-u85 --op RESIZE_BILINEAR
  opgate check --help

Exit status: 0, the job was done; 1, the model has a malformed operator, trips --fail-on, cannot
be lowered or compiled, or fails verify; 2, wrong arguments, an unreadable file or output that could not be written.)");
  Invocation call;
  add_check(app, call);
  if (!checks) {
    add_fix(app, call);
    add_catalogue(app, call);
    add_inspect(app, call);
    add_lower(app, call);
    add_compile(app, call);
    add_run(app, call);
    add_verify(app, call);
  }

  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print(text.str());
    return exit_done;
  } catch (const CLI::ParseError& error) {
    const std::string command = app.get_subcommands().empty() ? "" : app.get_subcommands().front()->get_name();
    if (command.empty() || command != argv[1]) throw Error(ErrorCode::invalid, std::string{no_command});
    throw Error(ErrorCode::invalid, std::string{error.what()} + " (see opgate " + command + " --help)");
  }
  if (!call.command) throw Error(ErrorCode::invalid, std::string{no_command});
  return call.command();
}

/// A JSON tree allocates as it is destroyed, so running out of memory can end in std::terminate.
[[noreturn]] void end_abruptly() {
  try {
    if (const auto thrown = std::current_exception()) std::rethrow_exception(thrown);
  } catch (const std::bad_alloc&) {
    std::fputs(out_of_memory, stderr);
    std::_Exit(exit_bad_input);
  } catch (const std::exception& error) {
    complain(error.what());
  }
  std::abort();
}

int start(int argc, char** argv) {
  io::platform::prepare_process(io::remove_staged_files);
  std::set_terminate(end_abruptly);
  try {
    return parse_and_run(argc, argv);
  } catch (const ClosedPipe&) {
    return exit_bad_input;
  } catch (const std::bad_alloc&) {
    std::fputs(out_of_memory, stderr);
  } catch (const std::exception& error) {
    complain(error.what());
  }
  return exit_bad_input;
}

}  // namespace
}  // namespace opgate::cli

#ifdef _WIN32
/// The arguments of main would be in the local code page, which cannot name every file.
int wmain(int argc, wchar_t** wide) {
  std::vector<std::string> words(argc);
  std::vector<char*> argv(argc + 1);
  for (int i = 0; i < argc; ++i) argv[i] = (words[i] = opgate::io::platform::text_of(wide[i])).data();
  return opgate::cli::start(argc, argv.data());
}
#else
int main(int argc, char** argv) { return opgate::cli::start(argc, argv); }
#endif
