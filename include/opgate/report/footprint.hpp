#pragma once

#include <string>
#include <string_view>

#include <opgate/compiler/footprint.hpp>

/// What `opgate compile` prints. Compiled into opgate::prebuilt.
namespace opgate {

/// `file` is what to call the compiled model, such as its path.
std::string footprint_text(const Footprint& footprint, std::string_view file = {});
std::string footprint_json(const Footprint& footprint);

}  // namespace opgate
