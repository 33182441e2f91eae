#include "ethos_u/backend/cascade.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <utility>

#include "ethos_u/stream/footprint.hpp"

namespace opgate::detail::backend {
namespace {

using stream::Interval;

/// The rows of the input that these rows of the output need. Those outside the input are padding.
Interval rows_under(const Kernel& kernel, std::int64_t first, std::int64_t rows) {
  const std::int64_t top = first * kernel.stride.h - kernel.border.top;
  return {top, top + (rows - 1) * kernel.stride.h + dilated(kernel.size.h, kernel.dilation.h)};
}

/// An input of one row is all that there is to read, be it padded or broadcast.
Interval rows_read(const FeatureMap& input, const Kernel& kernel, std::int64_t first, std::int64_t rows) {
  return input.height == 1 ? Interval{0, 1} : rows_under(kernel, first, rows).within(0, input.height);
}

/// Makes rows only when they are asked for, and notes how many each buffer must hold.
class Rehearsal {
 public:
  Rehearsal(const Flow& flow, const std::vector<Uses>& uses, std::size_t first, std::size_t end, std::int32_t rows)
      : flow_(flow), uses_(uses), first_(first), most_rows_(rows), stages_(end - first) {}

  std::optional<Cascade> run() && {
    if (!link()) return std::nullopt;
    choose_overlap();
    for (auto& stage : std::views::reverse(stages_)) {
      if (!is_ring(stage.output->buffer)) advance(stage, stage.primitive->output.height);
    }
    for (const auto& [buffer, traffic] : traffic_) {
      if (is_ring(buffer)) result_.rings.push_back({buffer, traffic.rows_held, traffic.row_bytes});
    }
    if (spent_ != nullptr) {
      const BufferId output = stages_.back().output->buffer;
      const std::int64_t bytes = std::min(size_of(output) - aligned(lead_), size_of(spent_->buffer));
      if (bytes > 0) result_.overlap = {output, spent_->buffer, bytes};
    }
    return std::move(result_);
  }

 private:
  struct Stage;

  struct Reading {
    const Stage* stage;
    const FeatureMap* map;
  };

  /// What the stages do with one buffer.
  struct Traffic {
    BufferId buffer = 0;
    std::vector<Stage*> writers{};
    std::vector<Reading> readings{};
    std::int64_t row_bytes = 0;  ///< Set if it is both written and read.
    std::int64_t rows_written = 0;
    std::int64_t rows_held = 0;

    std::int64_t row_of(const FeatureMap& map) const { return map.offset / row_bytes; }
  };

  struct Stage {
    const Primitive* primitive = nullptr;
    Traffic* output = nullptr;
    std::vector<std::pair<Traffic*, const FeatureMap*>> inputs{};
    std::int64_t done = 0;  ///< Rows of its output.

    bool finished() const { return done == primitive->output.height; }
    std::int64_t next_row_of(const FeatureMap& map) const { return rows_read(map, primitive->kernel, done, 1).first; }
  };

  std::int64_t size_of(BufferId buffer) const { return aligned(flow_.buffers[buffer].bytes); }
  bool is_during(std::int64_t time) const { return static_cast<std::size_t>(time) - first_ < stages_.size(); }

  bool is_ring(BufferId buffer) const {
    const Lifetime life = uses_[buffer].life;
    return flow_.buffers[buffer].tensor == no_tensor && is_during(life.first) && is_during(life.last) &&
           traffic_.at(buffer).row_bytes > 0;
  }

  bool link() {
    const auto traffic_of = [this](BufferId buffer) {
      return &traffic_.try_emplace(buffer, Traffic{buffer}).first->second;
    };
    for (std::size_t i = 0; i < stages_.size(); ++i) {
      Stage& stage = stages_[i];
      stage.primitive = &flow_.tasks[first_ + i].primitive;
      for_each_input(*stage.primitive, [&](const FeatureMap& map) {
        if (map.buffer != constant_buffer)
          stage.inputs.emplace_back(traffic_of(map.buffer), &map).first->readings.push_back({&stage, &map});
      });
      stage.output = traffic_of(stage.primitive->output.buffer);
      if (!stage.output->readings.empty() || !uses_[stage.output->buffer].written_once) return false;
      stage.output->writers.push_back(&stage);
    }
    return std::ranges::all_of(traffic_, [this](auto& entry) { return agree_on_rows(entry.second); });
  }

  bool agree_on_rows(Traffic& traffic) const {
    if (traffic.writers.empty()) return true;
    if (traffic.readings.empty()) return &traffic == stages_.back().output;
    const std::int64_t row = traffic.row_bytes = traffic.writers.front()->primitive->output.row_stride;
    const auto lies_in_rows = [row](const FeatureMap& map) {
      const std::int64_t along_row = reach_of(map) - (map.height - 1) * map.row_stride;
      return (map.height == 1 || map.row_stride == row) && map.offset % row + along_row <= row;
    };
    return std::ranges::all_of(traffic.writers, [&](const Stage* by) { return lies_in_rows(by->primitive->output); }) &&
           std::ranges::all_of(traffic.readings, [&](const Reading& reading) { return lies_in_rows(*reading.map); });
  }

  /// The largest buffer that the cascade is the last to read.
  void choose_overlap() {
    const Traffic& output = *stages_.back().output;
    if (!is_during(uses_[output.buffer].life.first) || is_ring(output.buffer)) return;
    for (const auto& [buffer, traffic] : traffic_) {
      if (!traffic.writers.empty() || !is_during(uses_[buffer].life.last)) continue;
      if (spent_ == nullptr || size_of(buffer) > size_of(spent_->buffer)) spent_ = &traffic;
    }
  }

  void advance(Stage& stage, std::int64_t until) {
    const Primitive& primitive = *stage.primitive;
    until = std::min<std::int64_t>(until, primitive.output.height);
    while (stage.done < until) {
      const std::int64_t rows = std::min<std::int64_t>(most_rows_, until - stage.done);
      for (const auto& [traffic, map] : stage.inputs) {
        const std::int64_t end = rows_read(*map, primitive.kernel, stage.done, rows).end;
        for (Stage* writer : traffic->writers)
          advance(*writer, traffic->row_of(*map) + end - traffic->row_of(writer->primitive->output));
      }
      note_write(stage, rows);
      result_.stripes.push_back({first_ + static_cast<std::size_t>(&stage - stages_.data()),
                                 static_cast<std::int32_t>(stage.done), static_cast<std::int32_t>(rows)});
      stage.done += rows;
    }
  }

  void note_write(const Stage& stage, std::int64_t rows) {
    const FeatureMap& map = stage.primitive->output;
    Traffic& traffic = *stage.output;
    if (traffic.row_bytes > 0) {
      std::int64_t oldest = traffic.row_of(map) + stage.done;
      traffic.rows_written = std::max(traffic.rows_written, oldest + rows);
      for (const auto& [reader, read] : traffic.readings) {
        if (!reader->finished()) oldest = std::min(oldest, traffic.row_of(*read) + reader->next_row_of(*read));
      }
      traffic.rows_held = std::max(traffic.rows_held, traffic.rows_written - oldest);
    }
    if (spent_ == nullptr || &traffic != stages_.back().output) return;
    const std::int64_t end = map.offset + reach_of(map) - (map.height - stage.done - rows) * map.row_stride;
    for (const auto& [reader, read] : spent_->readings) {
      if (!reader->finished())
        lead_ = std::max(lead_, end - read->offset - reader->next_row_of(*read) * read->row_stride);
    }
  }

  const Flow& flow_;
  const std::vector<Uses>& uses_;
  std::size_t first_;
  std::int32_t most_rows_;
  std::vector<Stage> stages_;
  std::map<BufferId, Traffic> traffic_;
  const Traffic* spent_ = nullptr;
  std::int64_t lead_ = 0;  ///< How far the output must start before that buffer, never to catch up with its readers.
  Cascade result_;
};

}  // namespace

bool can_be_striped(const Task& task) {
  const Primitive& primitive = task.primitive;
  const Border& border = primitive.kernel.border;
  // An average divides by itself only if it has padding, which a stripe in the middle has only at its sides.
  const bool would_change =
      primitive.type == PrimitiveType::average_pool && !border.empty() && border.left + border.right == 0;
  return task.on_npu() && primitive.output.row_stride > 0 && primitive.output.column_stride >= 0 && !would_change &&
         std::max(border.top, border.bottom) < dilated(primitive.kernel.size.h, primitive.kernel.dilation.h);
}

Primitive stripe_of(Primitive primitive, std::int32_t first, std::int32_t rows) {
  if (rows == primitive.output.height) return primitive;
  const auto crop = [](FeatureMap& map, Interval part) {
    map.offset += part.first * map.row_stride;
    map.height = static_cast<std::int32_t>(part.size());
  };
  const Kernel kernel = primitive.kernel;
  const Interval under = rows_under(kernel, first, rows);
  primitive.kernel.border.top = std::max<std::int64_t>(-under.first, 0);
  primitive.kernel.border.bottom = std::max<std::int64_t>(under.end - primitive.input.height, 0);
  for_each_input(primitive, [&](FeatureMap& map) { crop(map, rows_read(map, kernel, first, rows)); });
  crop(primitive.output, {first, first + rows});
  return primitive;
}

std::optional<Cascade> cascade_of(const Flow& flow, const std::vector<Uses>& uses, std::size_t first, std::size_t end,
                                  std::int32_t rows) {
  return Rehearsal{flow, uses, first, end, rows}.run();
}

}  // namespace opgate::detail::backend
