#pragma once

#include <string>
#include <string_view>

#include <opgate/compiler/verify.hpp>

/// What `opgate verify` prints. Compiled into opgate::prebuilt.
namespace opgate {

/// As in the JSON. The text is static and ends in a null.
std::string_view name(Verification::Outcome outcome);
std::string_view name(Verification::Cause cause);

std::string verification_text(const Verification& verification, bool colour = false);
std::string verification_json(const Verification& verification);

}  // namespace opgate
