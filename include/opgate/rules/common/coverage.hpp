#pragma once

#include <algorithm>

#include <opgate/bind/target.hpp>
#include <opgate/rules/common/custom_codes.hpp>

namespace opgate::rules {

/// For a sheet that lists CUSTOM: the target lacks those that are not in the array `Names`.
template <const auto& Names>
struct CustomListed : OperatorListed {
  constexpr Result operator()(const OpView& op) const {
    return std::ranges::find(Names, op.custom_code) != Names.end() ? pass()
                                                                   : fail("the target has no such custom operator");
  }
};

}  // namespace opgate::rules
