#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include <opgate/view/tensor_view.hpp>

#include "ethos_u/run/tensor_values.hpp"

namespace opgate::detail::verifying {

using running::Bytes;
using running::ByteSpan;

/// One input to compare on: the user's, or one of a seeded sequence.
struct Stimulus {
  std::uint64_t seed = 0;
  std::int64_t index = 0;  ///< Among the given inputs, or among the generated ones.
  std::optional<running::Inputs> given{};

  /// Such as "generated input 3 (all lowest)".
  std::string describe() const;

  /// Differs for each `use`.
  std::uint64_t seed_for(std::uint64_t use) const;

  /// Values for a tensor that nothing gives values to. Throws Error past the limit on a tensor's size.
  Bytes generate(const TensorView& tensor, std::uint64_t use) const;
};

}  // namespace opgate::detail::verifying
