#include <algorithm>
#include <array>
#include <initializer_list>
#include <string>
#include <vector>

#include <opgate/frontend/attribute_value.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>
#include <opgate/targets/hardware.hpp>

#include "registry/families.hpp"

namespace opgate {
namespace {

/// One NPU in all its sizes and under all the releases of Vela.
class Npu {
 public:
  Npu(const Hardware& usual_size, std::string_view summary, std::initializer_list<std::span<const Target>> lines) {
    for (const Hardware* chip : chips::all) {
      if (chip->family == usual_size.family) sizes_.push_back(chip->name);
    }
    for (const std::span<const Target> line : lines) releases_.insert(releases_.end(), line.begin(), line.end());
    std::ranges::reverse(releases_);
    for (Target& release : releases_) {
      release.name = name(usual_size.family);
      release.summary = summary;
      release.hardware = &usual_size;
    }
  }

  void list_in(std::vector<Prebuilt>& entries) const {
    for (const Target& target : releases_) {
      entries.push_back({target, target.release.substr(target.release.rfind(' ') + 1), sizes_});
    }
  }

 private:
  std::vector<std::string_view> sizes_;
  std::vector<Target> releases_;
};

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

}  // namespace

std::span<const Prebuilt> prebuilt_targets() {
  static const std::array npus{
      Npu{chips::ethos_u55_128,
          "Arm Ethos-U55, as Vela compiles for it",
          {detail::u55_python_core_releases(), detail::u55_regor_releases()}},
      Npu{chips::ethos_u65_256,
          "Arm Ethos-U65, as Vela compiles for it",
          {detail::u55_python_core_releases(), detail::u55_regor_releases()}},
      Npu{chips::ethos_u85_256, "Arm Ethos-U85, as Vela compiles for it", {detail::u85_regor_releases()}}};
  static const std::vector<Prebuilt> all = [] {
    std::vector<Prebuilt> entries;
    for (const Npu& npu : npus) npu.list_in(entries);
    for (const std::span<const Prebuilt> others :
         {detail::native_targets(), detail::armnn_targets(), detail::acl_targets()}) {
      entries.insert(entries.end(), others.begin(), others.end());
    }
    return entries;
  }();
  return all;
}

std::optional<Target> find_target(std::string_view name, std::string_view vela) {
  const std::optional<Version> wanted = parse_version(vela);
  for (const Prebuilt& entry : prebuilt_targets()) {
    if (!vela.empty() && !entry.vela.empty() && entry.target.version() != wanted) continue;
    const auto spelling = known_as(entry, name);
    if (!spelling) continue;
    Target found = entry.target;
    found.name = *spelling;
    if (const Hardware* chip = find_hardware(*spelling)) found.hardware = chip;
    return found;
  }
  return std::nullopt;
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

  const std::string modelled = detail::join_words(releases, "and");
  const std::optional<Version> wanted = parse_version(vela);
  if (!wanted) {
    throw Error(ErrorCode::unknown_name,
                fmt::format("'{}' is not a Vela release; opgate models {} for {}", vela, modelled, name));
  }
  const auto before =
      std::ranges::find_if(releases, [&wanted](const std::string& known) { return parse_version(known) < wanted; });
  throw Error(ErrorCode::unknown_name,
              fmt::format("Vela {} is not modelled for {}; the nearest is {} (there are {})", vela, name,
                          before == releases.end() ? releases.back() : *before, modelled));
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
