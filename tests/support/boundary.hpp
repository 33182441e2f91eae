#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/graph/graph.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>

namespace opgate::test {

/// Two operators on either side of one rule's limit, or two models if the rule looks beyond one operator.
template <class Subject>
struct BoundaryOf {
  Target target;
  std::string rule;
  Subject at_limit;
  Subject past_limit;
  std::string where;
};
using Boundary = BoundaryOf<Operator>;
using ModelBoundary = BoundaryOf<Graph>;

/// Collects the boundaries of one file of tests:
///
///     const Boundaries strides{[](Cases& add) { add(u55, "conv.stride", conv(3), conv(4)); }};
///
/// tests/rules/catalogue.cpp runs them all, and fails if any rule of any prebuilt target has none.
struct Cases {
  std::vector<Boundary> all;
  std::vector<ModelBoundary> models;

  void operator()(const Target& target, std::string_view rule, Graph at_limit, Graph past_limit,
                  const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    models.push_back({target, std::string{rule}, std::move(at_limit), std::move(past_limit),
                      std::string{file} + ":" + std::to_string(line)});
  }

  void operator()(const Target& target, std::string_view rule, Operator at_limit, Operator past_limit,
                  const char* file = __builtin_FILE(), int line = __builtin_LINE()) {
    all.push_back({target, std::string{rule}, std::move(at_limit), std::move(past_limit),
                   std::string{file} + ":" + std::to_string(line)});
  }
};

class Boundaries {
 public:
  explicit Boundaries(void (*declare)(Cases&)) noexcept { declarations().push_back(declare); }

  static const std::vector<Boundary>& all() { return declared().all; }
  static const std::vector<ModelBoundary>& models() { return declared().models; }

 private:
  static const Cases& declared() {
    static const Cases cases = [] {
      Cases collected;
      for (const auto declare : declarations()) declare(collected);
      return collected;
    }();
    return cases;
  }

  static std::vector<void (*)(Cases&)>& declarations() {
    static std::vector<void (*)(Cases&)> functions;
    return functions;
  }
};

}  // namespace opgate::test
