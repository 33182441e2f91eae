#pragma once

#include <span>
#include <vector>

#include <opgate/compiler/compile.hpp>
#include <opgate/report/report.hpp>

/// The steps that fill in a report once it has its verdicts and its cost. Each has a source file of its own.
namespace opgate::detail::reporting {

/// Words the causes. It draws on Report::fix.
std::vector<Finding> advise(const Report& report, std::vector<Cause> causes);

std::vector<Warning> find_warnings(const Report& report);

/// Asks TensorFlow Lite Micro's rules about each operator that an NPU leaves to the CPU.
void add_firmware_faults(Report& report, const Policy& policy);

/// Compiles the model's file for the report's target, and completes `fit` with what that takes.
void add_fit(Report& report, std::span<const std::byte> file, CompileOptions options, Fit fit);

}  // namespace opgate::detail::reporting
