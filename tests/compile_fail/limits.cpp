#include "sheet.hpp"

namespace opgate::test::limiting {

/// These three give their limit no default, so it is 0 if it is left out.
struct Multiple {
  static constexpr std::string_view id = "small.multiple", doc = "Sizes must be multiples of {n}.", remedy = "Pad it.";
  std::int64_t n;
  constexpr auto limits() const { return std::array{Limit{"n", n}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.input().elements() % n == 0 ? pass() : fail("it is not");
  }
};

struct MaxRank : Multiple {
  static constexpr std::string_view doc = "The rank must be at most {n}.";
  constexpr Result operator()(const OpView& op) const { return op.input().rank() <= n ? pass() : fail("it is more"); }
};

struct AtRunTime : MaxRank {
  Result operator()(const OpView& op) const { return MaxRank::operator()(op); }
};

struct Sums {
  static constexpr OpSet ops{ops::sum};
#if defined(DIVIDES_BY_ZERO)  // error: a limit of this rule was left out
  static constexpr auto rules = make_rules(Multiple{});
#elif defined(ALL_LEFT_OUT)  // error: a limit of this rule was left out
  static constexpr auto rules = make_rules(Elements{});
#elif defined(ONE_LEFT_OUT)  // error: a limit of this rule was left out
  static constexpr auto rules = make_rules(Elements{.type = DataType::int8});
#else
  static constexpr auto rules = make_rules(Multiple{4}, Elements{DataType::int8, 0}, MaxRank{{0}}, AtRunTime{{{0}}});
#endif
};

struct Mine : Extends<Small> {
  static constexpr std::string_view name = "mine";
  using sets = Sets<Sums>;
};

static_assert(target<Mine>.name == "mine");

}  // namespace opgate::test::limiting
