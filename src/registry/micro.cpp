#include <array>
#include <span>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/tflite_micro.hpp>

namespace opgate::detail {

std::span<const Prebuilt> micro_targets() {
  static constexpr std::array targets{Prebuilt{target<TfliteMicro>}};
  return targets;
}

}  // namespace opgate::detail
