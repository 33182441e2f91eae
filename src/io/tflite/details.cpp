#include "io/tflite/details.hpp"

#include <algorithm>
#include <cstdint>

#include "io/stored_table.hpp"
#include "io/tflite/layouts.hpp"

namespace opgate::io {
namespace {

StoredTable stored_subgraph(std::span<const std::byte> file, std::size_t index) {
  return StoredTable::root(file).tables(layout::model::subgraphs).at(index);
}

void require_sound_sparsity(bool sound) {
  if (!sound) throw Error(ErrorCode::damaged, "the indices of a sparse tensor do not fit its shape");
}

/// One level of the tree in which a sparse tensor is stored: an axis, or an axis of its blocks.
struct SparseLevel {
  bool compressed = false;
  std::int64_t size = 0;
  std::int64_t step = 0;  ///< In the dense tensor's elements.
  std::vector<std::int64_t> segments{}, indices{};
};

std::vector<std::int64_t> sparse_indices(const StoredTable& axis, std::size_t slot) {
  const auto widened = [](const auto& list) { return std::vector<std::int64_t>(list.begin(), list.end()); };
  const std::optional<StoredTable> holder = axis.table(slot);
  if (!holder) return {};
  switch (axis.scalar<std::uint8_t>(slot - 1)) {
    case 1: return widened(holder->numbers<std::int32_t>(0));
    case 2: return widened(holder->numbers<std::uint16_t>(0));
    default: return widened(holder->numbers<std::uint8_t>(0));
  }
}

std::vector<SparseLevel> sparse_levels(const StoredTable& sparsity, const Shape& shape) {
  namespace slot = layout::sparse_axis;
  const auto order = sparsity.numbers<std::int32_t>(layout::sparsity::order);
  const auto blocked = sparsity.numbers<std::int32_t>(layout::sparsity::block_map);
  const std::vector<StoredTable> axes = sparsity.tables(layout::sparsity::axes);
  const int rank = shape.rank();
  require_sound_sparsity(rank > 0 && std::ssize(blocked) <= rank && order.size() == axes.size() &&
                         std::ssize(order) == rank + std::ssize(blocked));

  std::vector<SparseLevel> levels(order.size());
  std::vector<std::int64_t> block(rank, 1);
  for (std::size_t i = levels.size(); i-- > 0;) {  // The blocks' own axes come last.
    const bool in_block = static_cast<int>(i) >= rank;
    require_sound_sparsity(order[i] >= 0 && order[i] < std::ssize(order) && (order[i] >= rank) == in_block);
    const int axis = in_block ? blocked[order[i] - rank] : order[i];
    require_sound_sparsity(axis >= 0 && axis < rank);
    const std::int64_t size = in_block ? axes[i].scalar<std::int32_t>(slot::size) : shape[axis] / block[axis];
    require_sound_sparsity(size > 0 && size * block[axis] <= shape[axis]);
    levels[i] = {axes[i].scalar<std::uint8_t>(slot::compressed) != 0, size, shape.product(axis + 1, rank) * block[axis],
                 sparse_indices(axes[i], slot::segments), sparse_indices(axes[i], slot::indices)};
    block[axis] *= size;
  }
  return levels;
}

}  // namespace

std::map<TensorId, std::string> variable_names(std::span<const std::byte> file, std::size_t subgraph) {
  constexpr std::uint8_t handle_options = 111;
  std::map<TensorId, std::string> names;
  for (const StoredTable& op : stored_subgraph(file, subgraph).tables(layout::subgraph::operators)) {
    const std::vector<TensorId> outputs = op.numbers<TensorId>(layout::op::outputs);
    const std::optional<StoredTable> options = op.table(layout::op::options);
    if (op.scalar<std::uint8_t>(layout::op::options_tag) != handle_options || !options || outputs.empty()) continue;
    std::string& name = names[outputs[0]];
    for (const std::size_t slot : {0, 1}) {
      const std::span<const std::byte> part = options->list(slot, 1);
      name.append(name.empty() ? "" : "/").append(reinterpret_cast<const char*>(part.data()), part.size());
    }
  }
  return names;
}

std::vector<std::byte> dense_values(std::span<const std::byte> file, std::size_t subgraph, TensorId id,
                                    const TensorView& tensor) {
  const auto stored = stored_subgraph(file, subgraph).tables(layout::subgraph::tensors).at(id);
  const std::optional<StoredTable> sparsity = stored.table(layout::tensor::sparsity);
  require_sound_sparsity(sparsity.has_value());

  // Where each entry of a level begins in the dense tensor.
  std::vector<std::int64_t> places{0};
  for (const SparseLevel& level : sparse_levels(*sparsity, tensor.shape)) {
    std::vector<std::int64_t> next;
    require_sound_sparsity(!level.compressed || level.segments.size() > places.size());
    for (std::size_t i = 0; i < places.size(); ++i) {
      const std::int64_t first = level.compressed ? level.segments[i] : 0;
      const std::int64_t end = level.compressed ? level.segments[i + 1] : level.size;
      require_sound_sparsity(!level.compressed || (first >= 0 && first <= end && end <= std::ssize(level.indices)));
      require_sound_sparsity(end - first <= level.size &&
                             std::ssize(next) < tensor.elements() + (first == end ? 1 : 0));
      for (std::int64_t entry = first; entry < end; ++entry) {
        const std::int64_t index = level.compressed ? level.indices[entry] : entry;
        require_sound_sparsity(index >= 0 && index < level.size);
        next.push_back(places[i] + index * level.step);
      }
    }
    places = std::move(next);
  }

  const std::span<const std::byte> packed = tensor.values.bytes();
  const auto width = static_cast<std::size_t>(bit_width(tensor.type) / 8);
  require_sound_sparsity(width > 0 && places.size() * width <= packed.size());
  std::vector<std::byte> dense(tensor.byte_size());
  for (std::size_t i = 0; i < places.size(); ++i) {
    require_sound_sparsity(places[i] < tensor.elements());
    std::copy_n(&packed[i * width], width, &dense[places[i] * width]);
  }
  return dense;
}

}  // namespace opgate::io
