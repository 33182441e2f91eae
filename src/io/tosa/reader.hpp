#pragma once

#include <cstddef>
#include <span>

#include <opgate/graph/graph.hpp>

namespace opgate::io::tosa {

/// Whether the bytes claim to be a TOSA graph.
bool has_mark(std::span<const std::byte> file);

/// A subgraph for each basic block. A constant is a tensor with values, as in every other format, so a CONST or
/// CONST_SHAPE is a node only if it is faulty or its block's output. The graph points into the bytes. Throws Error with
/// the cause.
Graph read(std::span<const std::byte> file, Values::Evict evict = nullptr);

}  // namespace opgate::io::tosa
