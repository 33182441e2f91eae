#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include <boost/hana/at.hpp>
#include <boost/hana/length.hpp>

#include <opgate/bind/binding.hpp>
#include <opgate/bind/detail/sheet.hpp>
#include <opgate/core/check.hpp>

namespace opgate {

/// Every target has this rule, bound to the operators that it does not list.
struct OperatorListed {
  static constexpr std::string_view id = "op.unsupported", doc = "The operator must be one that the target implements.",
                                    why = "The target has no way to compute any other.",
                                    remedy = "Express it with operators that the target has, or run it elsewhere.";
  constexpr Result operator()(const OpView& op) const {
    if (op.type == OpType::unknown) return fail("the operator is one that this release of opgate does not know");
    return fail("the target has no {}", op.type);
  }
};

/// Takes the place of OperatorListed for the operators that a sheet calls `unmodelled`.
struct OperatorModelled {
  static constexpr std::string_view id = "op.not-modelled",
                                    doc = "The operator must be one that opgate has this target's rules for.",
                                    why = "The target may be able to run it, but opgate cannot tell.",
                                    remedy = "Try it on the target itself, and allow this rule if it runs.";
  constexpr Result operator()(const OpView& op) const { return fail("{} is not modelled for the target", op.type); }
};

namespace detail {

/// One rule value as plain functions and static data. Targets that bind equal values share it.
template <auto rule>
struct Erased {
  using R = std::remove_const_t<decltype(rule)>;
  static_assert(sizeof(MustBeRule<R>) > 0);

  static constexpr R value = rule;
  static constexpr auto stored_limits = limits_of(value);
  static constexpr std::span<const Limit> limits = stored_limits;
  static constexpr RuleObject object{&type_tag<R>, &value};

  static constexpr Result test(const OpView& op) { return value(op); }
  // check() never asks about hazards, and as cold code they compile in half the time.
  [[gnu::cold]] static constexpr Result test_rarely(const OpView& op) { return value(op); }

  static constexpr auto entry_point() {
    if constexpr (is_hazard(kind_of<R>())) {
      return &test_rarely;
    } else {
      return &test;
    }
  }

  static constexpr RuleInfo bound_to(const OpSet& ops) {
    // In a function, since clang gives up on a class whose assertion fails, and then complains of each use.
    constexpr bool worded = wording_matches_limits(R::doc, why_of<R>(), R::remedy, limits),
                   given = !any_left_out(limits), defined = !UndefinedAtZero<Erased>;
    static_assert(worded, "the {placeholders} in a rule's wording must match its limits()");
    static_assert(given, "a limit of this rule was left out");
    static_assert(defined, "a limit of this rule was left out or is 0, which its test cannot work with");
    return {R::id, kind_of<R>(),  stage_of<R>(),         R::doc, why_of<R>(), R::remedy, limits,
            ops,   entry_point(), remedy_fitter_of<R>(), &object};
  }
};

template <class Rules>
constexpr std::size_t length_of(Rules /*copy*/) {
  return decltype(hana::length(std::declval<Rules>()))::value;
}

template <class Sheet, class Set>
concept ConstantRules = requires { typename std::index_sequence<length_of(Binding<Sheet, Set>::rules)>; };

/// None for a binding that failed to compile, so that its error is not followed by one for each of its rules.
template <class Sheet, class Set>
inline constexpr std::size_t rule_count =
    ConstantRules<Sheet, Set> ? decltype(hana::length(Binding<Sheet, Set>::rules))::value : 0;

template <class Sheet, class... Set>
constexpr bool all_constant(Sets<Set...> /*sets*/) {
  return (ConstantRules<Sheet, Set> && ...);
}

/// A rule list under construction.
template <std::size_t Capacity>
struct RuleList {
  std::array<RuleInfo, Capacity> rules{};
  std::size_t size = 0;

  constexpr void add(const RuleInfo& rule) {
    if (!rule.ops.empty()) rules[size++] = rule;
  }

  template <class Sheet, class Set, std::size_t... I>
  constexpr void add_binding(std::index_sequence<I...> /*positions*/) {
    (add(Erased<hana::at_c<I>(Binding<Sheet, Set>::rules)>::bound_to(Set::ops)), ...);
  }
};

/// Every rule of the sheet, sorted by stage. An operator that the target does not list is spared
/// its limits, which would only be noise.
template <class Sheet, class... Set>
constexpr auto collect_rules(Sets<Set...> /*sets*/) {
  constexpr std::size_t capacity = (2 + ... + rule_count<Sheet, Set>);
  const OpSet listed = ops_of<Sheet>();
  RuleList<capacity> declared;
  (declared.template add_binding<Sheet, Set>(std::make_index_sequence<rule_count<Sheet, Set>>{}), ...);

  RuleList<capacity> sorted;
  for (const Stage stage :
       {Stage::structure, Stage::semantics, Stage::reading, Stage::preparing, Stage::limits, Stage::lowering}) {
    if (stage == Stage::limits) {
      const OpSet unmodelled = unmodelled_of<Sheet>() - listed;
      sorted.add(Erased<OperatorListed{}>::bound_to(OpSet::all() - listed - unmodelled));
      sorted.add(Erased<OperatorModelled{}>::bound_to(unmodelled));
    }
    for (std::size_t i = 0; i < declared.size; ++i) {
      if (declared.rules[i].stage != stage) continue;
      RuleInfo rule = declared.rules[i];
      if (stage >= Stage::limits) rule.ops = rule.ops & listed;
      sorted.add(rule);
    }
  }
  return sorted;
}

constexpr auto slice_by_operator(std::span<const RuleInfo> rules) {
  std::array<RuleSlice, op_type_capacity> slices{};
  for (const RuleInfo& rule : rules) {
    for (const OpType type : rule.ops) {
      RuleSlice& counts = slices[static_cast<std::size_t>(type)];
      ++counts.last;
      if (rule.stage < Stage::limits) ++counts.first_limit;
    }
  }
  std::uint16_t first = 0;
  for (RuleSlice& slice : slices) {
    slice = {first, static_cast<std::uint16_t>(first + slice.first_limit),
             static_cast<std::uint16_t>(first + slice.last)};
    first = slice.last;
  }
  return slices;
}

template <class Sheet>
struct Table {
  static_assert(!subclasses_a_sheet<Sheet>(),
                "a plain subclass of a sheet loses its rules: write `struct Mine : Extends<Sheet>`");
  static_assert(all_constant<Sheet>(sets_of<Sheet>()), "the `rules` of every binding must be constexpr");

  static constexpr auto list = collect_rules<Sheet>(sets_of<Sheet>());
  static constexpr std::span<const RuleInfo> rules{list.rules.data(), list.size};
  static constexpr auto slices = slice_by_operator(rules);

  static constexpr std::size_t entries = [] {
    std::size_t count = 0;
    for (const RuleInfo& rule : rules) count += rule.ops.size();
    return count;
  }();
  static_assert(entries <= std::numeric_limits<std::uint16_t>::max(), "too many rules for too many operators");

  static constexpr auto order = [] {
    std::array<const RuleInfo*, entries> pointers{};
    auto next = slices;
    for (const RuleInfo& rule : rules) {
      for (const OpType type : rule.ops) pointers[next[static_cast<std::size_t>(type)].first++] = &rule;
    }
    return pointers;
  }();
};

/// False too for an unusual operator. That is asked anew for each rule, since the optimiser forgets it at a call.
template <class Sheet, OpType Type, std::size_t Entry>
bool passes(const OpView& op) {
  constexpr const RuleInfo& rule = *Table<Sheet>::order[Entry];
  if constexpr (constexpr auto test = rule.test; !is_hazard(rule.kind)) {
    return op.type == Type && !op.inputs.empty() && op.outputs.size() == 1 && test(op).valid;
  }
  return true;
}

/// The walk over one operator type's rules, done at compile time. With the rules inlined, and the type and the usual
/// operands known, the optimiser shares their loads and drops their loops and their reasons.
template <class Sheet, OpType Type>
[[gnu::flatten]] std::size_t count_passed(const OpView& op) {
  constexpr RuleSlice slice = Table<Sheet>::slices[static_cast<std::size_t>(Type)];
  std::size_t count = 0;
  [&]<std::size_t... N>(std::index_sequence<N...>) {
    (void)((passes<Sheet, Type, slice.first + N>(op) && ++count > 0) && ...);
  }(std::make_index_sequence<slice.last - slice.first>{});
  return count;
}

template <class Sheet, OpType... Types>
inline constexpr std::array<FusedCheck, sizeof...(Types)> fused_checks{
    FusedCheck{Types, count_passed<Sheet, Types>}...};

template <class Sheet>
constexpr std::span<const FusedCheck> fused_checks_of() {
  if constexpr (requires { Sheet::fused; }) return fused_checks<Sheet, Sheet::fused>;
  return {};
}

}  // namespace detail

/// The target that a data sheet describes, built at compile time. A sheet has a `name`, its `ops`
/// and its `sets`, and may have `unmodelled` operators, a `release`, a `summary`, `graph` traits, a pointer to its
/// `hardware` and one `fused` operator type (see fused.hpp). One that Extends another needs only a name: its `sets` add
/// to the base's, its `lifts` are sets of the base's that it binds nothing to, and the rest override.
template <class Sheet>
inline constexpr Target target{
    .name = Sheet::name,
    .release = detail::release_of<Sheet>(),
    .summary = detail::summary_of<Sheet>(),
    .ops = detail::ops_of<Sheet>(),
    .graph = detail::graph_traits_of<Sheet>(),
    .rules = detail::Table<Sheet>::rules,
    .index = {detail::Table<Sheet>::order, detail::Table<Sheet>::slices, detail::fused_checks_of<Sheet>()},
    .hardware = detail::hardware_of<Sheet>(),
};

}  // namespace opgate
