#pragma once

#include <string_view>

namespace opgate::rules {

inline constexpr std::string_view detection_post_process = "TFLite_Detection_PostProcess";

}  // namespace opgate::rules
