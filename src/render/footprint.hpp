#pragma once

#include <opgate/compiler/footprint.hpp>

namespace opgate::detail::reporting {

class JsonWriter;

void write_footprint(JsonWriter& json, const Footprint& footprint);

}  // namespace opgate::detail::reporting
