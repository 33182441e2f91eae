#include "sheet.hpp"

namespace opgate::test::subclassing {

struct Mixin {};

/// It has no bindings of its own, so a subclass has none to lose.
struct Renamed : Extends<Small> {
  static constexpr std::string_view name = "renamed";
};

struct WithSums : Extends<Small> {
  static constexpr std::string_view name = "with-sums";
  using sets = Sets<On<OpSet{ops::sum}, Elements{DataType::int8, 4}>>;
};

struct Nameless : Extends<Small> {};

}  // namespace opgate::test::subclassing

template <>
struct opgate::Binding<opgate::test::subclassing::Nameless, opgate::test::Means> {
  static constexpr auto rules = make_rules(test::Elements{DataType::int8, 4});
};

namespace opgate::test::subclassing {

#if defined(LOSES_BINDING)  // error: a plain subclass of a sheet
struct Mine : Small {};
static_assert(target<Mine>.name == "small");
#elif defined(SECOND_BASE)  // error: a plain subclass of a sheet
struct Mine : Mixin, Small {};
static_assert(target<Mine>.name == "small");
#elif defined(HIDES_SETS)   // error: a plain subclass of a sheet
struct Mine : WithSums {
  using sets = Sets<>;
};
static_assert(target<Mine>.name == "with-sums");
#elif defined(OF_NAMELESS)  // error: a plain subclass of a sheet
struct Mine : Nameless {
  static constexpr std::string_view name = "mine";
};
static_assert(target<Mine>.name == "mine");
#elif defined(IN_A_BASE)    // error: a plain subclass of a sheet
struct Between : Small {};
struct Mine : Extends<Between> {
  static constexpr std::string_view name = "mine";
};
static_assert(target<Mine>.name == "mine");
#else
struct Mine : Mixin, Renamed {};
static_assert(!runs<Mine>(ops::mean, DataType::int8, 101));
#endif

}  // namespace opgate::test::subclassing
