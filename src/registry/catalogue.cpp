#include <algorithm>
#include <array>
#include <ranges>
#include <string>
#include <vector>

#include <opgate/frontend/attribute_value.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/targets/hardware.hpp>

#include "registry/families.hpp"
#include "registry/tosa.hpp"

namespace opgate {
namespace {

/// One NPU in all its sizes and under all the releases of Vela.
class Npu {
 public:
  using Line = std::span<const Target> (*)();

  Npu(const Hardware& usual_size, std::string_view summary, std::array<Line, 2> newest_first)
      : usual_size_(&usual_size), summary_(summary), lines_(newest_first) {
    for (const Hardware* chip : chips::all) {
      if (chip->family == usual_size.family) sizes_.push_back(chip->name);
    }
  }

  /// Newest first, until `wanted` is true.
  template <class Wanted>
  bool any_release(Wanted wanted) const {
    for (const Line line : lines_) {
      for (Target release : line() | std::views::reverse) {
        release.name = name(usual_size_->family);
        release.summary = summary_;
        release.hardware = usual_size_;
        release.tosa = detail::tosa_target_of(release);
        if (wanted(Prebuilt{release, release.release.substr(release.release.rfind(' ') + 1), sizes_})) return true;
      }
    }
    return false;
  }

 private:
  const Hardware* usual_size_;
  std::string_view summary_;
  std::array<Line, 2> lines_;
  std::vector<std::string_view> sizes_;
};

const std::array<Npu, 3>& npus() {
  using namespace detail;
  static const std::array all{
      Npu{chips::ethos_u55_128,
          "Arm Ethos-U55, as Vela compiles for it",
          {u55_regor_releases, u55_python_core_releases}},
      Npu{chips::ethos_u65_256,
          "Arm Ethos-U65, as Vela compiles for it",
          {u55_regor_releases, u55_python_core_releases}},
      Npu{chips::ethos_u85_256, "Arm Ethos-U85, as Vela compiles for it", {u85_regor_releases, u85_early_releases}}};
  return all;
}

/// Goes through the catalogue only as far as it must, since a check usually wants the first entry.
template <class Wanted>
bool any_prebuilt(Wanted wanted) {
  using namespace detail;
  const auto in_npu = [&wanted](const Npu& npu) { return npu.any_release(wanted); };
  const auto in_list = [&wanted](auto list) { return std::ranges::any_of(list(), wanted); };
  return std::ranges::any_of(npus(), in_npu) ||
         std::ranges::any_of(std::array{native_targets, armnn_targets, acl_targets, tosa_targets, micro_targets},
                             in_list);
}

/// The entry's own copy of the name, if it answers to it.
std::optional<std::string_view> known_as(const Prebuilt& entry, std::string_view name) {
  const auto same = [name](std::string_view known) { return detail::same_word(known, name); };
  if (same(entry.target.name)) return entry.target.name;
  const auto found = std::ranges::find_if(entry.configurations, same);
  return found == entry.configurations.end() ? std::nullopt : std::optional{*found};
}

std::string known_names() {
  std::vector<std::string> names;
  const auto add = [&names](std::string_view name) {
    if (std::ranges::find(names, name) == names.end()) names.emplace_back(name);
  };
  for (const Prebuilt& entry : prebuilt_targets()) {
    add(entry.target.name);
    std::ranges::for_each(entry.configurations, add);
  }
  return detail::join_words(names, "and");
}

/// A release of Vela as a user names it: a number, perhaps followed by the one option that changes its verdicts.
struct Compiler {
  explicit Compiler(std::string_view text)
      : forces_symmetry(text.ends_with(force_symmetric_int_weights)), number(text) {
    if (forces_symmetry) number.remove_suffix(force_symmetric_int_weights.size());
    while (number.ends_with(' ')) number.remove_suffix(1);
  }

  bool forces_symmetry;
  std::string_view number;  ///< Empty for the newest.
};

/// Why none of a target's releases, which are given newest first, is the one that was asked for.
std::string no_such_release(std::string_view name, std::string_view number, const std::vector<std::string>& releases) {
  const std::optional<Version> wanted = parse_version(number);
  const std::string &newest = releases.front(), &oldest = releases.back();
  if (!wanted) {
    return fmt::format("'{}' is not a Vela release; give what vela --version prints, from {} to {}", number, oldest,
                       newest);
  }
  if (wanted > parse_version(newest)) {
    return fmt::format(
        "Vela {} is newer than any that this opgate models; the nearest is {}, whose limits and faults it may have "
        "lifted",
        number, newest);
  }
  const auto before =
      std::ranges::find_if(releases, [&wanted](const std::string& known) { return parse_version(known) < wanted; });
  if (before != releases.end())
    return fmt::format("there is no Vela {}: {} was followed by {}", number, *before, *(before - 1));
  if (require_target(name).hardware->family == Hardware::Family::ethos_u85) {
    return fmt::format("Vela {} cannot compile for {}, which needs {} or later", number, name, oldest);
  }
  return fmt::format("Vela {} is older than any that opgate models; the nearest is {}, which accepts more than it does",
                     number, oldest);
}

}  // namespace

std::span<const Prebuilt> prebuilt_targets() {
  static const std::vector<Prebuilt> all = [] {
    std::vector<Prebuilt> entries;
    any_prebuilt([&entries](const Prebuilt& entry) {
      entries.push_back(entry);
      return false;
    });
    return entries;
  }();
  return all;
}

std::optional<Target> find_target(std::string_view name, std::string_view vela) {
  const Compiler compiler{vela};
  const std::optional<Version> wanted = parse_version(compiler.number);
  std::optional<Target> found;
  any_prebuilt([&](const Prebuilt& entry) {
    if (!compiler.number.empty() && !entry.vela.empty() && entry.target.version() != wanted) return false;
    const auto spelling = known_as(entry, name);
    if (!spelling) return false;
    found = compiler.forces_symmetry ? detail::forcing_symmetric_weights(entry.target) : entry.target;
    found->name = *spelling;
    if (const Hardware* chip = find_hardware(*spelling)) found->hardware = chip;
    return true;
  });
  return found;
}

Target require_target(std::string_view name, std::string_view vela) {
  if (const auto found = find_target(name, vela)) return *found;

  std::vector<std::string> releases;  // Newest first.
  for (const Prebuilt& entry : prebuilt_targets()) {
    if (known_as(entry, name)) releases.emplace_back(entry.vela);
  }
  if (releases.empty()) {
    throw Error(ErrorCode::unknown_name, fmt::format("unknown target '{}'; the targets are {}", name, known_names()));
  }
  throw Error(ErrorCode::unknown_name, no_such_release(name, Compiler{vela}.number, releases));
}

std::vector<Target> upgrades_from(const Target& target) {
  if (!target.release.starts_with("Vela ")) return {};
  std::vector<Target> upgrades;
  const auto offer = [&](std::string_view name, std::string_view vela) {
    const std::optional<Target> found = find_target(name, vela);
    if (found && (!vela.empty() || found->version() > target.version())) upgrades.push_back(*found);
  };
  offer(target.name, {});
  for (const std::string_view vela : {target.release.substr(target.release.rfind(' ') + 1), std::string_view{}}) {
    for (const Hardware::Family family :
         {Hardware::Family::ethos_u55, Hardware::Family::ethos_u65, Hardware::Family::ethos_u85}) {
      if (!target.name.starts_with(name(family))) offer(name(family), vela);
    }
  }
  return upgrades;
}

}  // namespace opgate
