#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/bind/target.hpp>

/// A sheet small enough to compile in a moment, for the cases to misuse.
namespace opgate::test {

struct Elements {
  static constexpr std::string_view id = "small.elements", doc = "An input of {type} may have {max} elements.",
                                    remedy = "Split it.";
  DataType type = no_default;
  std::int64_t max = no_default;
  constexpr auto limits() const { return std::array{Limit{"type", type}, Limit{"max", max}}; }
  constexpr Result operator()(const OpView& op) const {
    return op.input().type != type || op.input().elements() <= max ? pass() : fail("it has more");
  }
};

struct Means {
  static constexpr OpSet ops{ops::mean};
};

struct Small {
  static constexpr std::string_view name = "small";
  static constexpr OpSet ops{ops::mean, ops::sum};
  using sets = Sets<Means>;
};

/// Whether the sheet's target runs an operator on a vector of that size.
template <class Sheet>
constexpr bool runs(OpType type, DataType element, std::int32_t size) {
  const std::array sizes{size};
  const std::array tensors{TensorView{element, sizes}};
  return check(target<Sheet>, {type, tensors, tensors}).valid;
}

}  // namespace opgate::test

template <>
struct opgate::Binding<opgate::test::Small, opgate::test::Means> {
  static constexpr auto rules = make_rules(test::Elements{DataType::int8, 100}, test::Elements{DataType::int16, 10});
};
