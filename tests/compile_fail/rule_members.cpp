#include "sheet.hpp"

namespace opgate::test::members {

struct Scalar {
#if defined(NO_ID)            // error: std::string_view id`
#elif defined(ID_NOT_STATIC)  // error: std::string_view id`
  const char* id = "small.scalar";
#else
  static constexpr std::string_view id = "small.scalar";
#endif

#if defined(NO_DOC)               // error: std::string_view doc`
#elif defined(STRAY_PLACEHOLDER)  // error: must match its limits()
  static constexpr std::string_view doc = "The input must have {rank} axes.";
#else
  static constexpr std::string_view doc = "The input must be a scalar.";
#endif

#if defined(NO_REMEDY) || defined(NO_REMEDY_IN_ON)  // error: std::string_view remedy`
#else
  static constexpr std::string_view remedy = "Reduce it first.";
#endif

#if defined(TEST_GIVES_BOOL)  // error: Result operator()(const OpView&) const
  constexpr bool operator()(const OpView& op) const { return op.input().rank() == 0; }
#else
  constexpr Result operator()(const OpView& op) const { return op.input().rank() == 0 ? pass() : fail("it is not"); }
#endif
};

#ifdef NO_REMEDY_IN_ON
using Sums = On<OpSet{ops::sum}, Scalar{}>;
#else
struct Sums {
  static constexpr OpSet ops{ops::sum};
  static constexpr auto rules = make_rules(Scalar{});
};
#endif

struct Mine : Extends<Small> {
  static constexpr std::string_view name = "mine";
  using sets = Sets<Sums>;
};

static_assert(target<Mine>.name == "mine");
#ifndef MISUSE
static_assert(!runs<Mine>(ops::sum, DataType::int8, 1));
#endif

}  // namespace opgate::test::members
