#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include <opgate/report/detail/escape.hpp>

#include "render/figures.hpp"
#include "render/line.hpp"

/// Whether a model fits a board's memories.
namespace opgate::detail::reporting {

inline Line size_line(std::string label, std::string text, std::int64_t bytes, std::optional<std::int64_t> limit) {
  if (!limit) return {std::move(label), std::move(text)};
  if (bytes <= *limit)
    return {std::move(label), fmt::format("{}; it fits {}", text, describe_bytes(*limit)), Tone::good};
  return {std::move(label),
          fmt::format("{}; that is {} more than {}", text, describe_bytes(bytes - *limit), describe_bytes(*limit)),
          Tone::bad};
}

inline std::string describe_occupant(const Footprint::Occupant& occupant) {
  return fmt::format("{}{}", occupant.kind == "tensor" ? "" : occupant.kind + " of ",
                     occupant.name.empty() ? "a tensor with no name" : shortened(occupant.name));
}

inline std::vector<Line> fit_lines(const Fit& fit, bool as_compiled) {
  constexpr std::size_t most_named = 3;
  if (!fit.footprint) return {{"fit", "not known: " + fit.obstacle, Tone::warning}};
  const Footprint& needs = *fit.footprint;
  const bool crowded = !fit.fits_sram() && !as_compiled;
  const std::string use = needs.staging_bytes ? fmt::format("of dedicated SRAM, and {} of arena in other memory",
                                                            describe_bytes(needs.arena_bytes))
                          : crowded           ? "of arena, with the smallest plan"
                                              : "of arena";
  std::vector<Line> lines{size_line("SRAM", fmt::format("{} {}", exact_bytes(needs.sram_bytes()), use),
                                    needs.sram_bytes(), fit.sram_limit)};
  if (crowded) {
    std::vector<std::string> largest;
    for (const Footprint::Occupant& occupant : std::span{needs.peak}.first(std::min(needs.peak.size(), most_named)))
      largest.push_back(fmt::format("{} ({})", describe_occupant(occupant), describe_bytes(occupant.bytes)));
    lines.push_back({"at the peak", join_words(largest, "and")});
  }
  lines.push_back(
      size_line("flash", exact_bytes(needs.file_bytes) + " for the compiled file", needs.file_bytes, fit.flash_limit));
  if (needs.estimated_cycles > 0) {
    lines.push_back({"time", fmt::format("{}, with {} and {}", npu_time(needs.estimated_cycles, needs.clock_hz),
                                         needs.system_config, needs.memory_mode)});
  }
  if (!as_compiled)
    lines.push_back(
        {"figures", "those of opgate compile; for Vela's, run opgate inspect on the file that Vela writes"});
  return lines;
}

/// A bar for each operator, or for the fullest of several if there are many. The dashed line is the limit.
inline std::string memory_plot(const Footprint& needs, std::optional<std::int64_t> sram_limit) {
  constexpr std::size_t most_bars = 400;
  constexpr double height = 100;
  const auto& moments = needs.timeline;
  const std::size_t bars = std::min(moments.size(), most_bars);
  const std::int64_t peak = std::ranges::max(moments, {}, &Footprint::Moment::bytes).bytes;
  const std::int64_t limit = needs.staging_bytes ? 0 : sram_limit.value_or(0);
  const bool shows_limit = limit > 0 && limit / 4 <= peak;
  const std::int64_t top = std::max<std::int64_t>({peak, shows_limit ? limit : 0, 1});
  const auto level = [top](std::int64_t bytes) {
    return height * (1 - static_cast<double>(bytes) / static_cast<double>(top));
  };

  std::string svg =
      fmt::format("<svg viewBox='0 -2 {} {}' preserveAspectRatio=none role=img aria-label='The arena over the run'>",
                  bars, height + 2);
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const std::size_t first = bar * moments.size() / bars, end = (bar + 1) * moments.size() / bars;
    const auto& [subgraph, index, type, bytes] =
        *std::ranges::max_element(std::span{moments}.subspan(first, end - first), {}, &Footprint::Moment::bytes);
    svg += fmt::format("<rect class={} x={} y={:.1f} width=0.9 height={:.1f}><title>{} {}: {}</title></rect>\n",
                       limit > 0 && bytes > limit ? "bad"
                       : bytes == peak            ? "warning"
                                                  : "plain",
                       bar, level(bytes), height - level(bytes), escape_html(type), describe(NodeRef{subgraph, index}),
                       describe_bytes(bytes));
  }
  if (shows_limit) svg += fmt::format("<path d='M0 {:.1f}H{}'></path>", level(limit), bars);
  return fmt::format(
      "{}</svg><figcaption>The arena while each operator runs, from first to last{}. At its peak of {} it "
      "holds these, of which one may be taking the place of another:</figcaption>",
      svg, shows_limit ? fmt::format(", with a line at {}", describe_bytes(limit)) : "", describe_bytes(peak));
}

inline std::vector<Line> peak_lines(const Footprint& needs) {
  std::vector<Line> lines;
  lines.reserve(needs.peak.size());
  for (const Footprint::Occupant& occupant : needs.peak)
    lines.push_back({describe_bytes(occupant.bytes), describe_occupant(occupant)});
  return lines;
}

}  // namespace opgate::detail::reporting
