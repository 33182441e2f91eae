#pragma once

#include <cstddef>
#include <cstdint>
#include <unordered_map>

#include <opgate/graph/graph.hpp>

#include "ethos_u/lowering/emitter.hpp"

namespace opgate::detail::lowering {

/// Where each tensor of the model lies, within one segment. Every array here is dense.
class Tensors {
 public:
  Tensors(Emitter& emitter, const Subgraph& subgraph) : emitter_(&emitter), subgraph_(&subgraph) {}

  bool has(TensorId id) const { return arrays_.contains(id); }

  void allocate(TensorId id, const Sizes& shape) { place(id, emitter_->temporary(view(id).type, shape)); }

  /// Makes the tensor another name for these bytes.
  void place(TensorId id, const Array& array) {
    const Quantization& quantization = view(id).quantization;
    arrays_.insert_or_assign(id, array.quantized(quantization.scale(), quantization.zero_point()));
  }

  /// A constant joins the program when it is first asked for.
  const Array& operator[](TensorId id) {
    if (!has(id)) {
      const TensorView& tensor = view(id);
      const std::int64_t offset = emitter_->store(bytes_of(tensor));
      place(id, Array::dense(constant_buffer, offset, tensor.type, sizes_of(tensor.shape)));
    }
    return arrays_.at(id);
  }

  static std::span<const std::byte> bytes_of(const TensorView& tensor) {
    require(!tensor.sparse, "a constant is stored in a sparse form");
    require(tensor.values.known() && std::ssize(tensor.values.bytes()) >= tensor.byte_size(), "an input has no values");
    return tensor.values.bytes().first(tensor.byte_size());
  }

 private:
  const TensorView& view(TensorId id) const { return subgraph_->tensor(id).view; }

  Emitter* emitter_;
  const Subgraph* subgraph_;
  std::unordered_map<TensorId, Array> arrays_;
};

}  // namespace opgate::detail::lowering
