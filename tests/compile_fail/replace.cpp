#include "sheet.hpp"

namespace opgate::test::replacing {

struct Tight : Extends<Small> {
  static constexpr std::string_view name = "tight";
};

struct Other : Elements {
  static constexpr std::string_view id = "small.other";
};

constexpr auto inherited = Binding<Small, Means>::rules;
constexpr Elements old_limit{DataType::int8, 100}, new_limit{DataType::int8, 50};

}  // namespace opgate::test::replacing

template <>
struct opgate::Binding<opgate::test::replacing::Tight, opgate::test::Means> {
#if defined(SHARED_ID)  // error: several rules of this binding have that id
  static constexpr auto rules = replace(test::replacing::inherited, test::replacing::new_limit);
#elif defined(UNKNOWN_ID)      // error: no rule with the replacement's id
  static constexpr auto rules = replace(test::replacing::inherited, test::replacing::Other{{ DataType::int8, 50 }});
#elif defined(UNKNOWN_LIMITS)  // error: no_rule_of_this_binding_has_the_old_limits
  static constexpr auto rules =
      replace(test::replacing::inherited, test::replacing::new_limit, test::replacing::old_limit);
#elif defined(UNKNOWN_DROP)    // error: no such rule to drop
  static constexpr auto rules = drop<test::replacing::Other>(test::replacing::inherited);
#elif defined(NOT_CONSTEXPR)   // error: must be constexpr
  static inline auto rules = test::replacing::inherited;
#else
  static constexpr auto rules =
      replace(test::replacing::inherited, test::replacing::old_limit, test::replacing::new_limit);
#endif
};

namespace opgate::test::replacing {

[[maybe_unused]] constexpr const Target& tight = target<Tight>;

#ifndef MISUSE
static_assert(runs<Tight>(ops::mean, DataType::int8, 50) && !runs<Tight>(ops::mean, DataType::int8, 51));
static_assert(runs<Tight>(ops::mean, DataType::int16, 10) && !runs<Tight>(ops::mean, DataType::int16, 11));

// The only rule of its type may give way to one of another.
static_assert(hana::at_c<0>(replace(make_rules(old_limit), old_limit, Other{new_limit})).id == "small.other");
#endif

}  // namespace opgate::test::replacing
