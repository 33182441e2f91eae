#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include <opgate/rewrite/fix.hpp>

#include "rewrite/draft.hpp"

namespace opgate::detail::rewriting {

struct Measurement {
  Change::Proof proof = Change::Proof::sampled;
  std::int64_t values = 0;
  double error = 0;  ///< In steps. Any difference in a tensor that has no steps is infinite.
};

/// The operators that a change has taken out and those that it has put in, as two functions of the same tensors.
class Replacement {
 public:
  /// It points into both.
  Replacement(const Draft& before, const Draft& after);

  /// Whether the new operators can take larger inputs wherever the old ones could.
  bool keeps_sizes_open() const;

  /// Runs both, and where sizes are open also at larger ones. It gives up, with the cause, if it cannot.
  Measurement measure() const;

 private:
  struct Functions {
    std::vector<Node> before{}, after{};
    std::map<TensorId, TensorView> inputs{};
    std::shared_ptr<Arena> storage{};
  };

  void compare(const Functions& functions, Measurement& measurement) const;
  bool is_function_of_one_value() const;

  Functions stored_;
  std::optional<Functions> enlarged_;
  bool closes_sizes_ = false;
  std::map<TensorId, bool> outputs_;  ///< Whether each has steps.
};

}  // namespace opgate::detail::rewriting
