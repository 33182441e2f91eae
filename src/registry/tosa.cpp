#include "registry/tosa.hpp"

#include <array>
#include <span>

#include <opgate/targets/ethos_u_tosa.hpp>

namespace opgate::detail {
namespace {

constexpr Prebuilt tosa_entry(Target target, std::string_view release) {
  target.release = release;
  return {.target = target, .vela = release.substr(release.rfind(' ') + 1), .variant = true};
}

}  // namespace

std::span<const Prebuilt> tosa_targets() {
  static constexpr std::array targets{
      tosa_entry(target<EthosU55Tosa>, "Vela 5.2"),       tosa_entry(target<EthosU55Tosa>, "Vela 5.1"),
      tosa_entry(target<EthosU55TosaVela50>, "Vela 5.0"), tosa_entry(target<EthosU85Tosa>, "Vela 5.2"),
      tosa_entry(target<EthosU85Tosa>, "Vela 5.1"),       tosa_entry(target<EthosU85Tosa>, "Vela 5.0"),
      Prebuilt{.target = target<Tosa10>, .variant = true}};
  return targets;
}

const Target* tosa_target_of(const Target& npu) {
  const bool u85 = npu.hardware->family == Hardware::Family::ethos_u85;
  for (const Prebuilt& entry : tosa_targets()) {
    if (entry.target.name == (u85 ? EthosU85Tosa::name : EthosU55Tosa::name) && entry.target.release == npu.release)
      return &entry.target;
  }
  return nullptr;
}

}  // namespace opgate::detail
