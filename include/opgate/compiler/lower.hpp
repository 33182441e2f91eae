#pragma once

#include <string>
#include <string_view>

#include <opgate/compiler/program.hpp>
#include <opgate/core/target.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

/// Compiled into opgate::prebuilt.
namespace opgate {

/// The model was read, but cannot be lowered. The message names the operator and the cause.
class Declined : public Error {
 public:
  /// `rule` must be static text.
  Declined(const std::string& message, std::string_view rule) : Error(ErrorCode::not_modelled, message), rule_(rule) {}

  /// The id of the rule that forbids it. Empty if the cause is a limit of the compiler's own.
  std::string_view rule() const { return rule_; }

 private:
  std::string_view rule_;
};

/// Lowers the operators that `target` accepts to primitives that ethos-u55-native accepts.
/// Throws Declined, or Error if the target is not one of the U55/U65 kind.
Program lower(const Graph& graph, const Target& target);

/// For other hardware with the same primitives: a sheet that Extends EthosU55Native. Work is split
/// to fit its limits, and every primitive is checked against its rules.
Program lower(const Graph& graph, const Target& target, const Target& hardware);

}  // namespace opgate
