#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

#include <opgate/core/graph_traits.hpp>
#include <opgate/core/rule_info.hpp>
#include <opgate/core/version.hpp>

namespace opgate {

struct Hardware;

namespace detail {

/// Where one operator type's rules lie in RuleIndex::order.
struct RuleSlice {
  std::uint16_t first = 0;
  std::uint16_t first_limit = 0;  // the first of Stage::limits or later
  std::uint16_t last = 0;
};

/// All of one operator type's rules as one function. It gives a number of leading rules that are hazards or that hold.
struct FusedCheck {
  OpType type = OpType::unknown;
  std::size_t (*count_passed)(const OpView&) = nullptr;
};

struct RuleIndex {
  std::span<const RuleInfo* const> order{};
  std::span<const RuleSlice> slices{};
  std::span<const FusedCheck> fused{};

  /// A value that is no enumerator gets the rules of `unknown`, so that it fails closed.
  constexpr const RuleSlice& slice(OpType type) const {
    return slices[static_cast<std::size_t>(is_defined(type) ? type : OpType::unknown)];
  }
};

}  // namespace detail

/// A target with its rules, as a plain value that a host can choose at run time. Get one from
/// `target<Sheet>` (bind/target.hpp) or from prebuilt.hpp.
struct Target {
  std::string_view name{};
  std::string_view release{};  ///< The compiler release that it speaks for, such as "Vela 5.1"; may be empty.
  std::string_view summary{};
  OpSet ops{};  ///< The operators that it runs at all.
  GraphTraits graph{};
  std::span<const RuleInfo> rules{};  ///< In order of evaluation.
  detail::RuleIndex index{};
  /// The chip (targets/hardware.hpp), or null if the target is none. A whole family has its usual size here.
  const Hardware* hardware = nullptr;
  /// The target that answers in this one's place about TOSA's operators, if there is one.
  const Target* tosa = nullptr;

  /// The number with which `release` ends, or 0.0.
  constexpr Version version() const {
    return parse_version(release.substr(release.rfind(' ') + 1)).value_or(Version{});
  }

  /// The target whose rules and `ops` decide about operators of this type: this one, or `tosa`.
  constexpr const Target& answering(OpType type) const {
    return dialect_of(type) == Dialect::tosa && tosa != nullptr ? *tosa : *this;
  }

  /// The rules that apply to one operator type, in order of evaluation.
  constexpr std::span<const RuleInfo* const> rules_for(OpType type) const {
    const detail::RuleIndex& rules_of = answering(type).index;
    const detail::RuleSlice& slice = rules_of.slice(type);
    return rules_of.order.subspan(slice.first, static_cast<std::size_t>(slice.last - slice.first));
  }

  /// The tail of rules_for() that starts at Stage::limits.
  constexpr std::span<const RuleInfo* const> limits_for(OpType type) const {
    const detail::RuleIndex& rules_of = answering(type).index;
    const detail::RuleSlice& slice = rules_of.slice(type);
    return rules_of.order.subspan(slice.first_limit, static_cast<std::size_t>(slice.last - slice.first_limit));
  }
};

}  // namespace opgate
