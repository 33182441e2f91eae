#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <string>
#include <vector>

#include <opgate/frontend/attribute_value.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "registry/families.hpp"

namespace opgate {
namespace {

/// A release as one number that keeps releases in order. Its patch level does not count.
std::optional<int> release_number(std::string_view text) {
  constexpr int radix = 100;
  int parts[3] = {};
  const char* next = text.data();
  const char* const end = next + text.size();
  for (int& part : parts) {
    const auto [stop, error] = std::from_chars(next, end, part);
    if (error != std::errc{} || part < 0 || part >= radix) break;
    if (stop == end) return parts[0] * radix + parts[1];
    if (*stop != '.') break;
    next = stop + 1;
  }
  return std::nullopt;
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

}  // namespace

std::span<const Prebuilt> prebuilt_targets() {
  static const std::vector<Prebuilt> all = [] {
    std::vector<Prebuilt> entries;
    for (const auto family : detail::families) {
      const std::span<const Prebuilt> members = family();
      entries.insert(entries.end(), members.begin(), members.end());
    }
    return entries;
  }();
  return all;
}

std::optional<Target> find_target(std::string_view name, std::string_view vela) {
  for (const Prebuilt& entry : prebuilt_targets()) {
    const auto spelling = known_as(entry, name);
    if (!spelling || !(vela.empty() || entry.vela.empty() || release_number(vela) == release_number(entry.vela)))
      continue;
    Target found = entry.target;
    found.name = *spelling;
    return found;
  }
  return std::nullopt;
}

Target require_target(std::string_view name, std::string_view vela) {
  if (const auto found = find_target(name, vela)) return *found;

  std::vector<std::string> releases;
  for (const Prebuilt& entry : prebuilt_targets()) {
    if (known_as(entry, name)) releases.emplace_back(entry.vela);
  }
  if (releases.empty()) throw Error(fmt::format("unknown target '{}'; the targets are {}", name, known_names()));

  const std::string modelled = detail::join_words(releases, "and");
  const auto wanted = release_number(vela);
  if (!wanted) throw Error(fmt::format("'{}' is not a Vela release; opgate models {} for {}", vela, modelled, name));

  // Vela changed its compiler core in 4.0, so a release on the same side of that is always nearer.
  const auto distance = [&wanted](const std::string& release) {
    const int number = release_number(release).value_or(0);
    const int new_core = release_number("4.0").value_or(0);
    return std::pair{(number < new_core) != (*wanted < new_core), std::abs(number - *wanted)};
  };
  throw Error(fmt::format("Vela {} is not modelled for {}; the nearest is {} (there are {})", vela, name,
                          *std::ranges::min_element(releases, {}, distance), modelled));
}

}  // namespace opgate
