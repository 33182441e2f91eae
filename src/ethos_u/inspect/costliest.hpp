#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/report/inspection.hpp>

#include "ethos_u/disassembly/disassembly.hpp"
#include "ethos_u/timing/timeline.hpp"

namespace opgate::detail::inspecting {

/// Adds up the time of like steps, since a compiler cuts one layer into stripes and slices of the same shape.
class Costliest {
 public:
  void add(std::size_t segment, const stream::Step& step, const timing::StepTime& time) {
    if (step.wait() != nullptr) return;
    Group& group = groups_[{disassembly::name_of(step), disassembly::summary_of(step)}];
    ++group.work.count;
    group.work.cycles += time.cycles;
    if (time.cycles <= group.longest) return;
    group.longest = time.cycles;
    group.work.limited_by = time.limit;
    group.work.segment = segment;
    group.work.position = step.position;
  }

  std::vector<Inspection::Work> first(std::size_t most) const {
    std::vector<Inspection::Work> ranked;
    for (const auto& [key, group] : groups_) {
      if (group.work.cycles == 0) continue;
      Inspection::Work& work = ranked.emplace_back(group.work);
      work.name = key.first;
      work.operands = key.second;
    }
    std::ranges::stable_sort(ranked, std::ranges::greater{}, &Inspection::Work::cycles);
    ranked.resize(std::min(ranked.size(), most));
    return ranked;
  }

 private:
  struct Group {
    Inspection::Work work{};
    std::int64_t longest = 0;
  };

  std::map<std::pair<std::string_view, std::string>, Group> groups_;
};

}  // namespace opgate::detail::inspecting
