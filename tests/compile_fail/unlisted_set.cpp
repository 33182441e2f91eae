#include "sheet.hpp"

namespace opgate::test::listing {

struct Sums {
  static constexpr OpSet ops{ops::sum};
};

struct Mine : Extends<Small> {
  static constexpr std::string_view name = "mine";
#ifndef MISUSE
  using sets = Sets<Sums>;
#endif
};

/// It has no name, so it is no target, and leaves the listing to its heirs.
struct Part : Extends<Small> {};
struct Heir : Extends<Part> {
  static constexpr std::string_view name = "heir";
  using sets = Sets<Sums>;
};

/// It binds every set at once.
struct Lenient : Extends<Small> {
  static constexpr std::string_view name = "lenient";
};

}  // namespace opgate::test::listing

namespace opgate {

#if defined(UNLISTED) || !defined(MISUSE)  // error: add its set to the sheet's `sets`
template <>
struct Binding<test::listing::Mine, test::listing::Sums> {
  static constexpr auto rules = make_rules(test::Elements{DataType::int8, 4});
};
#endif

template <>
struct Binding<test::listing::Part, test::listing::Sums> {
  static constexpr auto rules = make_rules(test::Elements{DataType::int8, 4});
};

template <class Set>
struct Binding<test::listing::Lenient, Set> {
  static constexpr auto rules = make_rules();
};

}  // namespace opgate

namespace opgate::test::listing {

static_assert(runs<Mine>(ops::sum, DataType::int8, 4));
static_assert(!runs<Heir>(ops::sum, DataType::int8, 5));

// Reading a binding is no misuse, whether or not its set is listed.
static_assert(hana::length(Binding<Small, Sums>::rules).value == 0);
static_assert(hana::length(Binding<Lenient, Sums>::rules).value == 0);

}  // namespace opgate::test::listing
