#pragma once

#include <opgate/core/rule_info.hpp>

/// What a hazard of Vela's does, and which operators can meet it.
namespace opgate::rules::vela {

/// Any operator in the file.
struct AbortsOnReading {
  static constexpr Kind kind = Kind::aborts;
  static constexpr Stage stage = Stage::reading;
};

/// An operator that reaches an output, wherever it is placed.
struct AbortsIfUsed {
  static constexpr Kind kind = Kind::aborts;
  static constexpr Stage stage = Stage::preparing;
};

/// An operator on the NPU.
struct AbortsOnLowering {
  static constexpr Kind kind = Kind::aborts;
};

/// An operator on the NPU.
struct Miscompiles {
  static constexpr Kind kind = Kind::miscompiles;
};

}  // namespace opgate::rules::vela
