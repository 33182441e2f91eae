#pragma once

#include <optional>
#include <string_view>

#include <opgate/analysis/verdict.hpp>
#include <opgate/compiler/compiled_model.hpp>
#include <opgate/core/target.hpp>

/// What checking does differently for a model that is already compiled.
namespace opgate::advice {

inline constexpr RuleInfo driver_npu_rule{
    .id = "driver.npu",
    .kind = Kind::aborts,
    .stage = Stage::reading,
    .doc = "A compiled model must be for the target's NPU, and for its size.",
    .why =
        "The commands are made for one NPU's blocks and buffers. The driver compares the configuration that they "
        "state with its chip's, and refuses any other.",
    .remedy = "Compile the source model again, with this NPU as Vela's --accelerator-config.",
    .ops = OpSet::all(),
};

/// The NPU that the model is for. Unless `vela` names a release, it is the nearest that opgate models to the file's.
Target own_target(const CompiledFor& compiled, std::string_view vela);

/// If the first target is to run the model as it is compiled, puts the driver's verdict on the whole model in the
/// place of the compiler's, and returns what it is compiled for.
std::optional<CompiledFor> ask_driver(const Graph& graph, ModelVerdicts& verdicts);

}  // namespace opgate::advice
