#pragma once

#include <string>

#include <opgate/rewrite/fix.hpp>

/// What `opgate fix` prints. Compiled into opgate::prebuilt.
namespace opgate {

std::string fix_text(const FixedModel& fixed, bool colour = false);
std::string fix_json(const FixedModel& fixed);

}  // namespace opgate
