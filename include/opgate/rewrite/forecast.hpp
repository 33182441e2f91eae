#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>

#include <opgate/analysis/cost.hpp>

namespace opgate {

/// How far fix_model() would get, from the rewrites whose results the target accepts. None is proven, so it may get
/// less far.
struct FixForecast {
  struct Mend {
    std::string_view rewrite{};
    std::string description{};
    bool changes_ports = false;
  };
  struct Left {
    std::size_t cpu_operators = 0;
    std::size_t hazards = 0;
    friend bool operator==(const Left&, const Left&) = default;
  };

  std::map<NodeRef, Mend> operators{};  ///< Those that would go, or break no rule any more.
  Left now{}, fixed{}, with_changed_ports{};
};

namespace detail {

/// For the first target of the verdicts. It does a bounded amount of work, and counts what it does not reach as left.
FixForecast forecast_fix(const Graph& graph, const ModelVerdicts& verdicts, const CheckOptions& options);

}  // namespace detail
}  // namespace opgate
