#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>

#include "ethos_u/stream/stream.hpp"

/// Exactly which bytes a step reads and writes.
namespace opgate::detail::stream {

/// Runs of bytes of one length, at the points of a grid.
class Lattice {
 public:
  struct Axis {
    std::int64_t count = 1;
    std::int64_t stride = 0;
  };

  constexpr Lattice(ByteRange run) : run_(run) {}

  /// Runs that touch or overlap along an axis become one.
  constexpr Lattice(ByteRange run, std::array<Axis, 3> axes) : run_(run), axes_(axes) {
    for (Axis& axis : axes_) {
      if (axis.stride < 0) run_.offset += (axis.count - 1) * axis.stride;
      axis.stride = axis.count == 1 ? 0 : std::max(axis.stride, -axis.stride);
    }
    std::ranges::sort(axes_, {}, &Axis::stride);
    for (Axis& axis : axes_) {
      if (axis.stride > run_.size) break;
      run_.size += (axis.count - 1) * axis.stride;
      axis = {};
    }
  }

  /// From its first byte to its last.
  constexpr ByteRange hull() const {
    ByteRange all = run_;
    for (const Axis& axis : axes_) all.size += (axis.count - 1) * axis.stride;
    return all;
  }

  constexpr std::int64_t runs() const { return axes_[0].count * axes_[1].count * axes_[2].count; }
  constexpr std::int64_t run_bytes() const { return run_.size; }

  /// Calls `test(run)` for each run until it holds, and says whether it did.
  template <class Test>
  constexpr bool any_run(Test test) const {
    const auto [inner, middle, outer] = axes_;
    for (std::int64_t i = 0; i < outer.count; ++i) {
      for (std::int64_t j = 0; j < middle.count; ++j) {
        ByteRange run{run_.region, run_.offset + i * outer.stride + j * middle.stride, run_.size};
        for (std::int64_t k = 0; k < inner.count; ++k, run.offset += inner.stride) {
          if (test(run)) return true;
        }
      }
    }
    return false;
  }

 private:
  ByteRange run_;
  std::array<Axis, 3> axes_{};
};

/// From `first` up to `end`, which is not included.
struct Interval {
  std::int64_t first = 0;
  std::int64_t end = 0;

  constexpr std::int64_t size() const { return std::max<std::int64_t>(end - first, 0); }
  constexpr Interval within(std::int64_t from, std::int64_t until) const {
    return {std::max(first, from), std::min(end, until)};
  }
};

/// A box of elements. Whatever of it lies outside a feature map does not count.
struct Part {
  Interval rows{}, columns{}, channels{};

  static constexpr Part all_of(const FeatureMap& map) { return {{0, map.height}, {0, map.width}, {0, map.depth}}; }
};

/// Calls `visit(lattice)` for the part's share of each tile, and again for each brick that it does not fill.
template <class Visit>
constexpr void for_each_lattice(const FeatureMap& map, const Placement& placement, const Part& part, Visit visit) {
  const std::int64_t group = evaluator::group_depth(map, placement);
  const std::int64_t bytes = element_size(map.type);
  const Interval channels = part.channels.within(0, map.depth);
  const auto side = [](Interval wanted, bool second, std::int32_t split, std::int32_t size) {
    return second ? wanted.within(split, size) : wanted.within(0, std::min(split, size));
  };
  for (int tile = 0; tile < 4; ++tile) {
    const Interval columns = side(part.columns, tile % 2 == 1, placement.left_width, map.width);
    const Interval rows = side(part.rows, tile >= 2, placement.top_heights[tile % 2], map.height);
    if (columns.size() == 0 || rows.size() == 0) continue;
    const std::int64_t corner = placement.pixel(map, rows.first, columns.first);
    for (std::int64_t c = channels.first; c < channels.end;) {
      const std::int64_t contiguous = std::min(group - c % group, channels.end - c);
      const std::int64_t groups = contiguous == group ? (channels.end - c) / group : 1;
      visit(Lattice{
          {map.buffer, corner + c / group * placement.brick_stride + c % group * bytes, contiguous * bytes},
          {{{columns.size(), map.column_stride}, {rows.size(), map.row_stride}, {groups, placement.brick_stride}}}});
      c += groups * contiguous;
    }
  }
}

/// One operand's bytes, or a part of them.
struct Access {
  enum class Role : std::uint8_t { input, input2, weights, scales, table, source, output, destination, working_memory };

  Role role;
  Lattice bytes;

  constexpr bool writes() const { return role >= Role::output; }

  /// As in "its second input".
  constexpr const char* name() const {
    constexpr std::array names{"input",  "second input", "weights",     "scales",        "table",
                               "source", "output",       "destination", "working memory"};
    return names[static_cast<std::size_t>(role)];
  }
};

constexpr ByteRange table_of(const Operation& operation) {
  return {shared_buffer, operation.primitive.table, table_bytes(operation.primitive.output.type)};
}

/// Calls `visit(access)` for what a step reads, and then for what it writes.
template <class Visit>
constexpr void for_each_access(const Step& step, Visit visit) {
  using Role = Access::Role;
  const auto range = [&visit](Role role, ByteRange bytes) {
    if (bytes.size > 0) visit(Access{role, bytes});
  };
  const auto map = [&visit](Role role, const FeatureMap& elements, const Placement& placement) {
    for_each_lattice(elements, placement, Part::all_of(elements), [&](const Lattice& bytes) {
      visit(Access{role, bytes});
    });
  };
  if (const Transfer* transfer = step.transfer()) {
    range(Role::source, transfer->source);
    range(Role::destination, transfer->destination);
  } else if (const Operation* operation = step.operation()) {
    map(Role::input, operation->primitive.input, operation->input);
    if (operation->reads_input2()) map(Role::input2, operation->primitive.input2, operation->input2);
    for (const CoreConstants& core : operation->cores) {
      range(Role::weights, core.weights);
      range(Role::scales, core.scales);
    }
    if (operation->uses_table()) range(Role::table, table_of(*operation));
    map(Role::output, operation->primitive.output, operation->output);
  }
}

}  // namespace opgate::detail::stream
