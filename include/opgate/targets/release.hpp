#pragma once

#include <string_view>

#include <opgate/bind/target.hpp>

namespace opgate {

/// Starts the sheet of a compiler's next release. It keeps the name and all the rules of the one before, states its
/// `release`, and then says only what changed: more `ops`, the `sets` that it adds, and those that it `lifts`.
template <class Before>
struct Follows : Extends<Before> {
  static constexpr std::string_view name = Before::name, summary = Before::summary;
  static constexpr OpSet ops = Before::ops;
};

}  // namespace opgate
