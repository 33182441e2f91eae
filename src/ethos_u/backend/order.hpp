#pragma once

#include "ethos_u/backend/flow.hpp"

namespace opgate::detail::backend {

/// Puts tasks off until their results are wanted, if less memory is then held at once. Each segment stays in one piece.
void reorder(Flow& flow);

}  // namespace opgate::detail::backend
