#include "ethos_u/evaluator/vectors.hpp"

#include "ethos_u/evaluator/vectorised.hpp"

namespace opgate::detail::evaluator {

Vectors widest_vectors() {
  static const Vectors widest = detect_vectors();
  return widest;
}

}  // namespace opgate::detail::evaluator
