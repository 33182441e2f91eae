#include "ethos_u/run/tensor_values.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <opgate/graph/error.hpp>

#include "ethos_u/format/ports.hpp"
#include "io/tensor_file.hpp"

namespace opgate::detail::running {

bool TensorValues::has(TensorId id) const {
  if (id == no_tensor) return false;
  const TensorView& tensor = view(id);
  const bool stored = tensor.values.known() && !tensor.sparse && !tensor.values.shorter_than(tensor.byte_size());
  return slots_[id].own || tensor.variable || stored;
}

ByteSpan TensorValues::operator[](TensorId id) {
  if (!has(id)) {
    throw Error(ErrorCode::damaged,
                fmt::format("tensor {} ({}) is neither an input nor computed", id, subgraph_->tensor(id).name));
  }
  const TensorView& tensor = view(id);
  const Slot& slot = slots_[id];
  if (!slot.own && !tensor.variable) return tensor.values.bytes().first(tensor.byte_size());
  if (slot.place) return *slot.place;
  if (!slot.own) {
    require_room_for(id);
    set(id, at_zero_point(port_of(*subgraph_, id)));
  }
  return *slot.own;
}

void TensorValues::set(TensorId id, Bytes values) {
  if (std::ssize(values) != view(id).byte_size()) {
    throw Error(ErrorCode::damaged,
                fmt::format("tensor {} ({}) is stored as {}, but comes to {} bytes", id, subgraph_->tensor(id).name,
                            io::type_and_shape(port_of(*subgraph_, id)), values.size()));
  }
  Slot& slot = slots_[id];
  forget(slot);
  if (slot.place) {
    std::ranges::copy(values, slot.place->begin());
    slot.own.emplace();
  } else {
    require_room_for(id);
    held_ += std::ssize(slot.own.emplace(std::move(values)));
  }
}

void TensorValues::release(TensorId id) {
  if (!view(id).variable) forget(slots_[id]);
}

void TensorValues::clear() {
  for (TensorId id = 0; id < std::ssize(slots_); ++id) release(id);
}

void TensorValues::reset() {
  for (Slot& slot : slots_) forget(slot);
}

void TensorValues::require_room_for(TensorId id) const {
  if (view(id).byte_size() <= program_limits::evaluator_bytes - held_) return;
  throw Error(ErrorCode::over_limit, fmt::format("the tensors take more than {} bytes, which is the evaluator's limit",
                                                 program_limits::evaluator_bytes));
}

void TensorValues::forget(Slot& slot) {
  if (slot.own) held_ -= std::ssize(*slot.own);
  slot.own.reset();
}

}  // namespace opgate::detail::running
