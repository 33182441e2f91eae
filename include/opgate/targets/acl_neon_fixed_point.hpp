#pragma once

#include <string_view>

#include <opgate/targets/acl_neon.hpp>

namespace opgate {

/// Two kernels as they were in 2017, when the library still had fixed-point types.
struct AclNeonFixedPoint : Extends<AclNeon> {
  static constexpr std::string_view name = "acl-neon-fixed-point",
                                    summary = "Arm Compute Library's matrix multiply and weights reshape of 2017";
  static constexpr OpSet ops{OpType::matrix_multiply, OpType::weights_reshape};
  static constexpr OpSet unmodelled = AclNeon::ops | AclNeon::unmodelled;
  static constexpr rules::acl::InputType<rules::acl::elements::fp | rules::acl::elements::fixed_point> types{};
};

template <>
struct Binding<AclNeonFixedPoint, acl_neon::MatrixMultiply> {
  static constexpr auto rules =
      make_rules(AclNeonFixedPoint::types, rules::acl::SameFixedPoint{}, rules::acl::VectorProductShape{});
};

template <>
struct Binding<AclNeonFixedPoint, acl_neon::WeightsReshape> {
  static constexpr auto rules =
      make_rules(AclNeonFixedPoint::types, rules::acl::SameFixedPoint{}, rules::acl::AppendedBiasShape{});
};

}  // namespace opgate
