#include "ethos_u/backend/fuse.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>
#include <optional>
#include <utility>

#include "ethos_u/evaluator/placement.hpp"

namespace opgate::detail::backend {
namespace {

/// `from` fills a buffer, and `to` has the same shape. Gives the view of `to` that has the elements which `view` has
/// of `from`, if there is one that runs forwards.
std::optional<FeatureMap> rebased(FeatureMap view, const FeatureMap& from, const FeatureMap& to) {
  view.buffer = to.buffer;
  if (is_dense(to)) {
    view.offset += to.offset;
  } else {
    const std::int64_t pixel = pixel_bytes(from), row = from.width * pixel;
    const std::int64_t column_stride = from.width > 1 ? to.column_stride : to.row_stride;
    // The furthest byte of a pixel, and the furthest column, that the view reaches.
    std::int64_t byte = view.offset % pixel + pixel_bytes(view) - 1, column = view.offset % row / pixel;
    view.offset = to.offset + view.offset / row * to.row_stride + column * column_stride + view.offset % pixel;
    for (const auto& [stride, size] : {std::pair{&view.row_stride, view.height}, {&view.column_stride, view.width}}) {
      if (*stride < 0) return std::nullopt;
      if (*stride % row == 0) {
        *stride = *stride / row * to.row_stride;
      } else if (*stride % pixel == 0) {
        column += *stride / pixel * (size - 1);
        *stride = *stride / pixel * column_stride;
      } else {
        byte += *stride * (size - 1);
      }
      if (*stride < 0) return std::nullopt;
    }
    const bool rows_follow_on = to.row_stride == from.width * column_stride;
    if (byte >= pixel || (column >= from.width && !rows_follow_on)) return std::nullopt;
  }
  const std::int64_t size = element_size(view.type);
  if (view.offset % size != 0 || view.row_stride % size != 0 || view.column_stride % size != 0) return std::nullopt;
  return view;
}

/// Ends `producer` with the clamp or the table of `follower`, if it has room for that.
bool take_function(Primitive& producer, const Primitive& follower) {
  if (leaves_results_alone(follower)) return true;
  if (producer.output.type != follower.input.type || producer.function != OutputFunction::clamp) return false;
  if (follower.function == OutputFunction::clamp) {
    producer.clamp = {clamp_to(follower.clamp, producer.clamp.min), clamp_to(follower.clamp, producer.clamp.max)};
    return true;
  }
  if (follower.function != OutputFunction::table || !leaves_results_alone(producer)) return false;
  producer.function = OutputFunction::table;
  producer.table = follower.table;
  return true;
}

class Fuser {
 public:
  Fuser(Flow& flow, std::span<const std::byte> constants, const Hardware& chip, Parts parts)
      : flow_(flow), constants_(constants), chip_(chip), parts_(parts) {}

  void run() {
    for (const auto rewrite : {&Fuser::absorb_padding, &Fuser::read_through, &Fuser::write_through}) {
      uses_ = uses_in(flow_);
      gone_.assign(flow_.tasks.size(), false);
      for (std::size_t task = 0; task < flow_.tasks.size(); ++task) {
        if (flow_.tasks[task].on_npu()) (this->*rewrite)(task);
      }
      drop_needless();
    }
  }

 private:
  Primitive& at(std::size_t task) { return flow_.tasks[task].primitive; }

  bool is_private(BufferId buffer) const {
    return buffer != constant_buffer && flow_.buffers[buffer].tensor == no_tensor && uses_[buffer].written_once;
  }

  bool fills_private_buffer(const FeatureMap& map) const {
    return is_private(map.buffer) && is_dense(map) && bytes_of(map) == flow_.buffers[map.buffer].bytes;
  }

  bool is_settled_before(BufferId buffer, std::size_t task) const {
    return buffer != constant_buffer && (uses_[buffer].writers.empty() || uses_[buffer].writers.back() < task);
  }

  /// Whether a copy writes only what a convolution takes for padding.
  bool writes_padding(const Primitive& copy, const FeatureMap& padded) const {
    const FeatureMap& source = copy.input;
    if (!is_copy(copy) || source.type != padded.type) return false;
    if (source.buffer != constant_buffer) return source.buffer == padded.buffer;
    const std::int64_t size = element_size(source.type);
    if (!range_of(source.type).contains(padded.zero_point)) return false;
    for (std::int64_t byte = source.offset; byte < source.offset + reach_of(source); byte += size) {
      if (std::memcmp(&constants_[byte], &padded.zero_point, size) != 0) return false;
    }
    return true;
  }

  /// A padded tensor gets its border first, and then its interior by one copy.
  void absorb_padding(std::size_t task) {
    constexpr std::size_t most_writers = 256;
    Primitive& convolution = at(task);
    const FeatureMap padded = convolution.input;
    if (!has_weights(convolution.type) || !is_private(padded.buffer) || !has_dense_rows(padded)) return;
    const std::span<const std::size_t> writers = uses_[padded.buffer].writers;
    if (writers.size() < 2 || writers.size() > most_writers) return;
    const Primitive& copy = at(writers.back());
    const FeatureMap& interior = copy.output;
    const auto is_border = [&](std::size_t writer) { return writes_padding(at(writer), padded); };
    if (!is_copy(copy) || !is_settled_before(copy.input.buffer, writers.back()) || interior.type != padded.type ||
        interior.depth != padded.depth || !has_dense_rows(interior) ||
        !std::ranges::all_of(writers.first(writers.size() - 1), is_border)) {
      return;
    }

    const std::int64_t pixel = pixel_bytes(padded);
    const std::int64_t row = padded.height > 1     ? padded.row_stride
                             : interior.height > 1 ? interior.row_stride
                                                   : flow_.buffers[padded.buffer].bytes;
    const auto lies_in_rows = [&](const FeatureMap& map) {
      return (map.height == 1 || map.row_stride == row) && map.offset % pixel == 0 &&
             map.offset % row + map.width * pixel <= row;
    };
    if (row <= 0 || row % pixel != 0 || !lies_in_rows(padded) || !lies_in_rows(interior)) return;
    // Where the interior starts in the convolution's input, which need not take all of it.
    const std::int64_t y = interior.offset / row - padded.offset / row;
    const std::int64_t x = (interior.offset % row - padded.offset % row) / pixel;
    const auto positive = [](std::int64_t value) { return std::max<std::int64_t>(value, 0); };
    const Border more{positive(y), positive(padded.height - y - interior.height), positive(x),
                      positive(padded.width - x - interior.width)};
    const Kernel& kernel = convolution.kernel;
    const Border border{kernel.border.top + more.top, kernel.border.bottom + more.bottom,
                        kernel.border.left + more.left, kernel.border.right + more.right};
    FeatureMap input = copy.input;
    input.zero_point = padded.zero_point;
    input.offset += positive(-y) * input.row_stride + positive(-x) * input.column_stride;
    input.height = static_cast<std::int32_t>(padded.height - more.top - more.bottom);
    input.width = static_cast<std::int32_t>(padded.width - more.left - more.right);
    const std::int64_t widest = std::max(border.left, border.right);
    if (input.height < 1 || input.width < 1 || widest > chip_.limits.padding_before ||
        widest >= dilated(kernel.size.w, kernel.dilation.w) ||
        std::max(border.top, border.bottom) >= dilated(kernel.size.h, kernel.dilation.h)) {
      return;
    }
    convolution.input = input;
    convolution.kernel.border = border;
  }

  /// The readers of a copy read its source.
  void read_through(std::size_t task) {
    const Primitive& copy = at(task);
    if (!is_copy(copy) || !fills_private_buffer(copy.output) || !is_settled_before(copy.input.buffer, task)) return;
    const bool is_part = bytes_of(copy.input) < flow_.buffers[copy.input.buffer].bytes;
    if (is_part && parts_ == Parts::copied) return;
    move_buffer(task, copy.output, copy.input);
  }

  /// The writers of a copy's source write its result, and take over its clamp or its table.
  void write_through(std::size_t task) {
    const Primitive& copy = at(task);
    if (!passes_values(copy) || !fills_private_buffer(copy.input) || !uses_[copy.output.buffer].written_once) return;
    const bool is_part = bytes_of(copy.output) < flow_.buffers[copy.output.buffer].bytes;
    if (is_part && parts_ == Parts::copied) return;
    if (is_copy(copy) || uses_[copy.input.buffer].readers.size() == 1) move_buffer(task, copy.input, copy.output);
  }

  /// Does away with a copy by having every other user of `from` use `to`, if all of them can.
  void move_buffer(std::size_t copy, const FeatureMap& from, const FeatureMap& to) {
    Uses &old_uses = uses_[from.buffer], &new_uses = uses_[to.buffer];
    std::vector<std::size_t> users;
    std::ranges::set_union(old_uses.readers, old_uses.writers, std::back_inserter(users));
    std::erase_if(users, [&](std::size_t user) { return user == copy || gone_[user]; });
    std::vector<Primitive> moved;
    for (const std::size_t user : users) {
      Primitive& primitive = moved.emplace_back(at(user));
      bool possible = primitive.output.buffer != from.buffer || take_function(primitive, at(copy));
      const auto rebase = [&](FeatureMap& map) {
        const std::optional<FeatureMap> result = map.buffer == from.buffer ? rebased(map, from, to) : map;
        possible = possible && result;
        map = result.value_or(map);
      };
      for_each_input(primitive, rebase);
      rebase(primitive.output);
      if (!possible) return;
    }
    for (std::size_t i = 0; i < users.size(); ++i) at(users[i]) = moved[i];
    gone_[copy] = true;
    for (const auto list : {&Uses::readers, &Uses::writers}) {
      std::vector<std::size_t>& tasks = new_uses.*list;
      for (const std::size_t user : old_uses.*list) {
        const auto place = std::ranges::lower_bound(tasks, user);
        if (!gone_[user] && (place == tasks.end() || *place != user)) tasks.insert(place, user);
      }
      const auto own = std::ranges::equal_range(tasks, copy);
      tasks.erase(own.begin(), own.end());
    }
  }

  void drop_needless() {
    std::vector<bool> needed(flow_.buffers.size());
    std::vector<Task> kept;
    for (std::size_t index = flow_.tasks.size(); index-- > 0;) {
      Task& task = flow_.tasks[index];
      const BufferId output = task.primitive.output.buffer;
      if (gone_[index] || (task.on_npu() && !needed[output] && flow_.buffers[output].tensor == no_tensor)) continue;
      for_each_read(task, [&needed](BufferId buffer) { needed[buffer] = true; });
      kept.push_back(std::move(task));
    }
    std::ranges::reverse(kept);
    flow_.tasks = std::move(kept);
  }

  Flow& flow_;
  std::span<const std::byte> constants_;
  const Hardware& chip_;
  Parts parts_;
  std::vector<Uses> uses_;
  std::vector<bool> gone_;
};

/// The NPU works on whole bricks of channels. Where a row is a plain list of elements, any depth that divides it will
/// do.
void deepen_rows(Primitive& primitive, const Hardware& chip) {
  const FeatureMap shape = primitive.output;
  constexpr std::int64_t worth_commands = 256;
  if (!maps_elements(primitive) || shape.depth % evaluator::brick_depth == 0 || elements_of(shape) < worth_commands)
    return;
  std::vector<FeatureMap*> maps{&primitive.output};
  for_each_input(primitive, [&maps](FeatureMap& map) {
    if (map.width > 1 || map.depth > 1) maps.push_back(&map);
  });
  const auto is_list = [&shape](const FeatureMap* map) {
    return has_dense_rows(*map) && map->width == shape.width && map->depth == shape.depth;
  };
  if (!std::ranges::all_of(maps, is_list)) return;

  const std::int64_t elements = std::int64_t{shape.width} * shape.depth;
  const auto padded = [&](std::int64_t depth) {
    return evaluator::round_up(elements / depth, chip.micro_block.width) *
           evaluator::round_up(depth, evaluator::brick_depth);
  };
  std::int32_t best = shape.depth;
  for (std::int32_t depth = chip.max_block.depth; depth > 1; --depth) {
    if (elements % depth == 0 && elements / depth <= chip.limits.axis && padded(depth) < padded(best)) best = depth;
  }
  for (FeatureMap* map : maps) {
    map->depth = best;
    map->width = static_cast<std::int32_t>(elements / best);
    map->column_stride = map->width > 1 ? pixel_bytes(*map) : 0;
  }
}

}  // namespace

void fuse(Flow& flow, std::span<const std::byte> constants, const Hardware& chip, Parts parts) {
  Fuser{flow, constants, chip, parts}.run();
  for (Task& task : flow.tasks) {
    if (task.on_npu()) deepen_rows(task.primitive, chip);
  }
}

}  // namespace opgate::detail::backend
