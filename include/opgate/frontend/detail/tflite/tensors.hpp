#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <optional>
#include <span>
#include <string>

#include <opgate/frontend/detail/limits.hpp>
#include <opgate/frontend/detail/tflite/fields.hpp>
#include <opgate/graph/detail/arena.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>

namespace opgate::detail::tflite {

template <class T>
bool is_aligned_for(const void* address) {
  return reinterpret_cast<std::uintptr_t>(address) % alignof(T) == 0;
}

/// None if they lie past the end of the file.
inline std::optional<std::span<const std::byte>> bytes_of(const Buffer& buffer, std::span<const std::byte> file) {
  if (buffer.offset() <= 1) return std::as_bytes(elements_of(buffer.bytes()));
  if (buffer.offset() > file.size() || buffer.size() > file.size() - buffer.offset()) return std::nullopt;
  return file.subspan(buffer.offset(), buffer.size());
}

/// Makes views of a verified model's tensors. They point into the file.
class TensorReader {
 public:
  TensorReader(std::span<const std::byte> file, const Model& model, Arena& arena, Allowance& allowance,
               Values::Evict evict)
      : file_(file), model_(&model), arena_(&arena), allowance_(&allowance), evict_(evict) {}

  TensorView read(const Tensor& tensor, const Subgraph& subgraph) const {
    require_at_most(size_of(tensor.shape()), input_limits::rank, "axes in a tensor");
    return {
        .type = tensor.type() < data_types.size() ? data_types[tensor.type()] : DataType::unknown,
        .shape = elements_of(tensor.shape()),
        .quantization = quantization_of(tensor.quantization(), subgraph),
        .values = values_of(tensor),
        .dynamic_axes = dynamic_axes_of(elements_of(tensor.signature())),
        .variable = tensor.variable(),
        .sparse = tensor.sparsity() != nullptr,
        .shape_omitted = tensor.shape() == nullptr,
        .stale_signature = contradicts(elements_of(tensor.signature()), elements_of(tensor.shape())),
        .external = tensor.external_buffer() != 0,
        .empty_buffer = tensor.buffer() != 0,  // Reader clears this if the tensor has values from anywhere.
    };
  }

 private:
  static std::uint32_t dynamic_axes_of(std::span<const std::int32_t> signature) {
    std::uint32_t axes = 0;
    for (std::size_t axis = 0; axis < signature.size() && axis < max_rank; ++axis) {
      if (signature[axis] < 0) axes |= 1U << axis;
    }
    return axes;
  }

  static bool contradicts(std::span<const std::int32_t> signature, std::span<const std::int32_t> shape) {
    const auto allows = [](std::int32_t declared, std::int32_t size) { return declared < 0 || declared == size; };
    return !signature.empty() && !std::ranges::equal(signature, shape, allows);
  }

  /// Scales that are kept in other tensors are not quantisation along one axis, so they are checked but not shown to
  /// rules.
  opgate::Quantization quantization_of(const Quantization* stored, const Subgraph& subgraph) const {
    if (stored == nullptr) return {};
    const auto check_tensors = [&subgraph](const auto* scheme) {
      if (scheme == nullptr) return;
      entry_of(subgraph.tensors(), scheme->scales(), "tensor");
      if (scheme->zero_points() != no_tensor) entry_of(subgraph.tensors(), scheme->zero_points(), "tensor");
    };
    check_tensors(stored->scheme_as_Blockwise());
    check_tensors(stored->scheme_as_MultiAxis());
    return {elements_of(stored->scales()), zero_points_of(stored->zero_points()), stored->axis()};
  }

  /// Some converters align these to four bytes only.
  std::span<const std::int64_t> zero_points_of(const flatbuffers::Vector<std::int64_t>* stored) const {
    if (size_of(stored) == 0) return {};
    if (is_aligned_for<std::int64_t>(stored->Data())) return {stored->data(), stored->size()};
    allowance_->add_entries(stored->size());
    const std::span<std::int64_t> copy = arena_->allocate<std::int64_t>(stored->size());
    std::memcpy(copy.data(), stored->Data(), copy.size_bytes());
    return copy;
  }

  Values values_of(const Tensor& tensor) const {
    if (tensor.external_buffer() != 0) return Values::unknown();
    if (tensor.buffer() == 0) return {};
    const auto bytes = bytes_of(entry_of(model_->buffers(), tensor.buffer(), "buffer"), file_);
    if (!bytes) {
      throw Error(ErrorCode::damaged,
                  "the file ends at byte " + std::to_string(file_.size()) +
                      ", before its weights do, so it is cut off or damaged; download or export it again");
    }
    return bytes->empty() ? Values{} : Values{*bytes, evict_};
  }

  std::span<const std::byte> file_;
  const Model* model_;
  Arena* arena_;
  Allowance* allowance_;
  Values::Evict evict_;
};

}  // namespace opgate::detail::tflite
