#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <opgate/graph/graph.hpp>

/// An ExecuTorch program, or .pte file, which holds what Vela made of each partition as the data of a delegate.
namespace opgate::detail {

inline constexpr std::string_view executorch_description = "Vela output in an ExecuTorch program";

bool is_executorch_program(std::span<const std::byte> file);

/// A subgraph for each Ethos-U delegate, and nothing of the rest of the program. It points into the bytes. Throws Error
/// with the cause.
Graph read_executorch_program(std::span<const std::byte> file);

}  // namespace opgate::detail
