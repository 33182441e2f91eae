#include <span>
#include <vector>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/ethos_u55_vela312.hpp>

#include "registry/families.hpp"

namespace opgate::detail {

/// The NPUs that Vela 5.1 has under these rules, by the same names.
std::span<const Prebuilt> vela312_targets() {
  static const std::vector<Prebuilt> targets = [] {
    std::vector<Prebuilt> entries;
    for (const Prebuilt& newer : vela5_u55_targets()) {
      if (newer.target.release != EthosU55Vela51::release) continue;
      Prebuilt& entry = entries.emplace_back(Prebuilt{target<EthosU55Vela312>, "3.12", newer.configurations});
      entry.target.name = newer.target.name;
      entry.target.summary = newer.target.summary;
    }
    return entries;
  }();
  return targets;
}

}  // namespace opgate::detail
