#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace opgate::detail::reporting {

/// Where an operator came from in the user's program. A part that the file does not give is empty.
struct Origin {
  std::string layer{};   ///< The path of a PyTorch module, such as "features.3".
  std::string type{};    ///< That module's class, such as "Conv2d".
  std::string source{};  ///< Such as "model.py:13".
  std::string code{};    ///< The line there.
  std::string node{};    ///< The node of the exported program.
};

/// Reads a Node::location. ExecuTorch writes JSON there; any other text is taken for the source.
std::optional<Origin> origin_in(std::string_view location);

/// "features.3 (Conv2d) at model.py:13: x = self.features(x)"
std::string describe(const Origin& origin);

}  // namespace opgate::detail::reporting
