#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <opgate/core/check.hpp>

/// The targets that opgate ships, compiled once into the library opgate::prebuilt. This header is
/// cheap to include: it needs neither Boost nor fmt.
namespace opgate {

struct Prebuilt {
  Target target{};
  /// The Vela release that it speaks for, such as "5.1"; empty if it does not depend on one.
  std::string_view vela{};
  /// The sizes in which the chip is made, such as "ethos-u55-128". Each is a target with these rules and its own
  /// `hardware`.
  std::span<const std::string_view> configurations{};
  /// Another view of a chip or a library that has an entry of its own, so a comparison of them all leaves it out.
  bool variant = false;
};

/// What the command and the Python module check for, unless they are told.
inline constexpr std::string_view default_target = "ethos-u55-128";

/// Vela's option of this name changes what its releases up to 4.5 accept for an Ethos-U55 or U65. It may follow a
/// release's number wherever one is asked for, as in "4.2 --force-symmetric-int-weights".
inline constexpr std::string_view force_symmetric_int_weights = "--force-symmetric-int-weights";

/// Every target once for each release. Of one target, the newest release comes first.
std::span<const Prebuilt> prebuilt_targets();

/// The target with this family or configuration name, as the Vela release sees it; by default the
/// newest. "5.1" and "5.1.0" are the same release. The result goes by the name that was asked for.
std::optional<Target> find_target(std::string_view name, std::string_view vela = {});

/// As find_target(), but throws an Error that names what there is instead.
Target require_target(std::string_view name, std::string_view vela = {});

/// What a user of Vela could move to, the easiest first: the newest release, another NPU, or both.
std::vector<Target> upgrades_from(const Target& target);

/// As parse_op_type(), but throws an Error that names the nearest spelling.
OpType require_op_type(std::string_view word);

}  // namespace opgate
