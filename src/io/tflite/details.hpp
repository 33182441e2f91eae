#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <opgate/graph/graph.hpp>

/// What a TFLite file holds and a Graph leaves out. Each throws Error if the file is damaged there.
namespace opgate::io {

/// For each tensor that a VAR_HANDLE writes, the variable's container and name.
std::map<TensorId, std::string> variable_names(std::span<const std::byte> file, std::size_t subgraph);

/// All the elements of a sparse constant whose elements are whole bytes.
std::vector<std::byte> dense_values(std::span<const std::byte> file, std::size_t subgraph, TensorId id,
                                    const TensorView& tensor);

}  // namespace opgate::io
