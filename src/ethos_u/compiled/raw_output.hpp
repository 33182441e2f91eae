#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include <opgate/graph/graph.hpp>

/// What Vela writes with `--output-format raw`: a NumPy archive of one segment's payload, constants and addresses.
namespace opgate::detail {

inline constexpr std::string_view raw_output_description = "Vela raw output";

bool is_raw_output(std::span<const std::byte> file);

/// The model that Vela would have written around the same segment. It points into the bytes. Throws Error with the
/// cause.
Graph read_raw_output(std::span<const std::byte> file);

}  // namespace opgate::detail
