#pragma once

#include <cstddef>
#include <cstring>
#include <initializer_list>
#include <span>
#include <vector>

#include <opgate/graph/tensor.hpp>

namespace opgate::detail {

/// The tensor views that an Operator hands out. They are kept with it so that an OpView, which only points at them,
/// is valid for as long as the operator is unchanged. Several threads may ask at once.
class ViewStore {
 public:
  ViewStore() = default;
  ViewStore(const ViewStore& /*other*/) {}  // The copy's tensors lie elsewhere.
  ViewStore(ViewStore&&) = default;
  ViewStore& operator=(const ViewStore& /*other*/) { return *this; }
  ViewStore& operator=(ViewStore&&) = default;
  ~ViewStore() = default;

  /// Views of all the tensors, in order. Nothing is written unless a tensor has changed, so earlier readers are safe.
  std::span<const TensorView> views_of(std::initializer_list<std::span<const Tensor>> lists) const {
    const Lock lock{busy_};
    std::size_t count = 0;
    for (const std::span<const Tensor> tensors : lists) count += tensors.size();
    if (views_.size() != count) views_.resize(count);
    TensorView* kept = views_.data();
    for (const std::span<const Tensor> tensors : lists) {
      for (const Tensor& tensor : tensors) refresh(*kept++, tensor);
    }
    return views_;
  }

 private:
  /// A spin lock, since <mutex> takes longer to compile than all the rest of a host's includes.
  struct Lock {
    explicit Lock(bool& flag) : busy(flag) {
      while (__atomic_test_and_set(&busy, __ATOMIC_ACQUIRE)) {
      }
    }
    Lock(const Lock&) = delete;
    Lock& operator=(const Lock&) = delete;
    ~Lock() { __atomic_clear(&busy, __ATOMIC_RELEASE); }
    bool& busy;
  };

  template <class T>
  static bool same_place(std::span<const T> a, std::span<const T> b) {
    return a.data() == b.data() && a.size() == b.size();
  }

  static bool same_storage(const TensorView& a, const TensorView& b) {
    const Quantization &p = a.quantization, &q = b.quantization;
    return a.type == b.type && same_place(a.shape.stored(), b.shape.stored()) && same_place(p.scales(), q.scales()) &&
           same_place(p.zero_points(), q.zero_points()) && p.scale_count() == q.scale_count() && p.axis() == q.axis() &&
           same_place(a.values.bytes(), b.values.bytes()) && a.constant() == b.constant() &&
           a.values.known() == b.values.known();
  }

  /// The layout and the flags are copied and compared as bytes, so that a new flag cannot be forgotten here.
  static void refresh(TensorView& kept, const Tensor& tensor) {
    constexpr std::size_t first_flag = offsetof(TensorView, layout);
    const auto wanted = std::as_bytes(std::span{&tensor.traits, 1}).subspan(first_flag);
    const auto flags = std::as_writable_bytes(std::span{&kept, 1}).subspan(first_flag);
    const TensorView view = tensor.view();
    if (same_storage(kept, view) && std::memcmp(flags.data(), wanted.data(), flags.size()) == 0) return;
    kept = view;
    std::memcpy(flags.data(), wanted.data(), flags.size());
  }

  mutable std::vector<TensorView> views_;
  mutable bool busy_ = false;
};

}  // namespace opgate::detail
