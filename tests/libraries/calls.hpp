#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <opgate/kernel/call.hpp>

/// An operator as a user of Compute Library would call it.
namespace opgate::test::libraries {

class CallWriter {
 public:
  explicit CallWriter(const OpView& op)
      : op_(op), call_{.type = op.type, .kernel = op.kernel, .attributes = op.attributes} {}

  /// The function, and then any fused activation in place. Nothing if the library has no words for the operator.
  std::optional<std::vector<kernel::Call>> write() && {
    if (!add_options()) return std::nullopt;
    add_tensors();
    std::vector calls{call_};
    if (op_.activation != Activation::none && op_.type != OpType::lstm) {
      constexpr std::array fused{OpType::unknown, OpType::relu, OpType::relu_n1_to_1, OpType::relu6, OpType::tanh};
      calls.push_back({.type = fused.at(static_cast<std::size_t>(op_.activation)),
                       .inputs = {call_.output},
                       .options = {.in_place = true}});
    }
    return describable_ ? std::optional{calls} : std::nullopt;
  }

 private:
  /// Outer axes of size 1 are dropped down to `rank`.
  kernel::TensorInfo describe(const TensorView& tensor, int rank = 1) {
    if (!tensor.present()) return {};
    kernel::TensorInfo info{
        .type = detail::acl::element(tensor), .layout = tensor.layout, .constant = tensor.constant()};
    for (int d = 0; d < std::max(detail::acl::dimensions(tensor.shape), rank); ++d) {
      info.shape.push_back(static_cast<std::int32_t>(tensor.shape.from_end(d)));
    }
    if (rules::acl::elements::quantized.contains(info.type)) {
      info.scales.assign(tensor.quantization.scales().begin(), tensor.quantization.scales().end());
      info.offset = static_cast<std::int32_t>(tensor.quantization.zero_point());
    }
    if (info.type == kernel::Element::unknown || std::ssize(info.shape) > detail::acl::max_dimensions)
      describable_ = false;
    return info;
  }

  void add_tensors() {
    const auto [first, last] = detail::acl::tensor_inputs(op_);
    for (std::size_t i = first; i < last; ++i) {
      const bool named = op_.type == OpType::pack || Operand::input(i) == detail::acl::data_operand(op_);
      call_.inputs.push_back(describe(op_.input(i), named ? named_rank_ : 1));
    }
    if (op_.type == OpType::transpose_conv) std::swap(call_.inputs[0], call_.inputs[1]);
    if (op_.type != OpType::lstm && !call_.inputs.empty() && call_.inputs.back().empty()) call_.inputs.pop_back();
    call_.output = describe(op_.output());
    for (std::size_t i = 1; i < op_.outputs.size(); ++i) call_.more_outputs.push_back(describe(op_.output(i)));

    if (op_.type == OpType::batch_matmul) call_.inputs[0].constant = call_.inputs[1].constant = false;
    if (op_.type == OpType::channel_shuffle) {
      call_.inputs[0].layout = call_.output.layout = dimension(op_.attributes.axis) == 0 ? Layout::nhwc : Layout::nchw;
    }
    if (op_.type == OpType::rnn || op_.type == OpType::lstm) {
      for (std::size_t i = 0; i < last; ++i) {
        call_.inputs[i] = describe(op_.input(i), op_.input(i).rank());
        call_.inputs[i].layout = Layout::nchw;  // A matrix's width is then its columns.
      }
    }
  }

  std::int32_t dimension(std::int64_t axis) const {
    return static_cast<std::int32_t>(
        detail::acl::dimension_of(axis, op_.data().rank() + (op_.type == OpType::pack ? 1 : 0)));
  }

  /// The data keeps an outer axis of size 1 that an option names.
  void name_axis(std::int64_t axis) {
    call_.axes.push_back(dimension(axis));
    named_rank_ = std::max(named_rank_, call_.axes.back() + (op_.type == OpType::pack ? 0 : 1));
  }

  /// Entry `part` of `parts` that an input has for a dimension.
  std::int32_t entry(std::size_t input, int d, int parts = 1, int part = 0) const {
    const TensorView& list = op_.input(input);
    return static_cast<std::int32_t>(list.integer(static_cast<std::size_t>(list.elements() - (d + 1) * parts + part)));
  }

  /// The dimensions up to the outermost that the operator does not leave as it is.
  template <class Changes>
  int reach(Changes changes) const {
    int count = op_.data().rank();
    while (count > 1 && !changes(count - 1)) --count;
    return count;
  }

  bool add_options() {
    const auto [first, last] = detail::acl::tensor_inputs(op_);
    const bool by_output = ops::reshapes.contains(op_.type) || op_.type == OpType::transpose_conv;
    for (std::size_t i = 0; i < op_.inputs.size() && !by_output; ++i) {
      if ((i < first || i >= last) && op_.input(i).present() && !op_.input(i).values.known()) return false;
    }
    if (ops::reductions.contains(op_.type) || op_.type == OpType::arg_max || op_.type == OpType::arg_min) {
      for (std::size_t i = 0; i < op_.input(1).value_count(); ++i) name_axis(op_.input(1).integer(i));
      return op_.type == OpType::mean || call_.axes.size() == 1;
    }
    if (ops::pads.contains(op_.type)) {
      const int count = reach([this](int d) { return entry(1, d, 2, 0) != 0 || entry(1, d, 2, 1) != 0; });
      for (int d = 0; d < count; ++d) call_.paddings.push_back({entry(1, d, 2, 0), entry(1, d, 2, 1)});
    }
    if (ops::convolutions.contains(op_.type) || ops::pools.contains(op_.type)) return add_border();
    switch (op_.type) {
      case OpType::concatenation:
      case OpType::pack: name_axis(op_.attributes.axis); return true;
      case OpType::unpack:
        named_rank_ = std::min(op_.input().rank(), 2);
        name_axis(op_.attributes.axis);
        return true;
      case OpType::select:
        named_rank_ = op_.input().rank() < op_.input(1).rank() ? op_.input(1).rank() : 1;
        return true;
      case OpType::gather: name_axis(op_.attributes.axis); return op_.attributes.batch_dims == 0;
      case OpType::split: name_axis(op_.input(0).integer()); return true;
      case OpType::split_v: name_axis(op_.input(2).integer()); return true;
      case OpType::channel_shuffle: return dimension(op_.attributes.axis) == 0 || dimension(op_.attributes.axis) == 2;
      case OpType::transpose: return add_permutation();
      case OpType::tile:
        for (int d = 0; d < reach([this](int outer) { return entry(1, outer) != 1; }); ++d)
          call_.multiples.push_back(entry(1, d));
        return true;
      case OpType::slice:
      case OpType::strided_slice: return add_intervals();
      case OpType::space_to_batch_nd:
      case OpType::batch_to_space_nd:
        if (op_.input().rank() != 4) return false;
        call_.multiples = {entry(1, 0), entry(1, 1)};
        call_.paddings = {{entry(2, 0, 2, 0), entry(2, 0, 2, 1)}, {entry(2, 1, 2, 0), entry(2, 1, 2, 1)}};
        return true;
      default: return true;
    }
  }

  bool add_border() {
    call_.kernel.padding = Padding::given;
    call_.kernel.border = op_.border();
    if (op_.type != OpType::transpose_conv) return true;
    const auto excess = [](std::int64_t input, std::int64_t size, std::int64_t stride, std::int64_t output) {
      return std::max<std::int64_t>((input - 1) * stride + size - output, 0);
    };
    const auto rows = excess(op_.data().height(), op_.kernel_size().h, op_.kernel.stride.h, op_.output().height());
    const auto columns = excess(op_.data().width(), op_.kernel_size().w, op_.kernel.stride.w, op_.output().width());
    call_.kernel.border = {rows / 2, rows - rows / 2, columns / 2, columns - columns / 2};
    return true;
  }

  bool add_permutation() {
    const int count = reach([this](int d) { return dimension(entry(1, d)) != d; });
    for (int d = 0; d < count; ++d) call_.axes.push_back(dimension(entry(1, d)));
    if (count == 1) call_.axes.push_back(1);
    return count <= detail::acl::max_dimensions;
  }

  bool add_intervals() {
    const int rank = op_.input().rank();
    const Attributes& masks = op_.attributes;
    if (masks.ellipsis_mask != 0 || masks.new_axis_mask != 0 || op_.input(1).elements() != rank) return false;
    call_.attributes = {};
    // An outer axis of size 1 stays if no other would remain.
    const auto all_dropped = [this](int count) { return call_.attributes.shrink_axis_mask + 1 == 1 << count; };
    for (int d = 0; d < detail::acl::dimensions(op_.input().shape) || (d < rank && all_dropped(d)); ++d) {
      const auto bit = [&](std::int32_t mask) { return (mask >> (rank - 1 - d) & 1) << d; };
      named_rank_ = d + 1;
      if (op_.type == OpType::slice) {
        call_.intervals.push_back({entry(1, d), entry(2, d) < 0 ? -1 : entry(1, d) + entry(2, d)});
      } else {
        call_.intervals.push_back({entry(1, d), entry(2, d), entry(3, d)});
        call_.attributes.begin_mask |= bit(masks.begin_mask);
        call_.attributes.end_mask |= bit(masks.end_mask);
        call_.attributes.shrink_axis_mask |= bit(masks.shrink_axis_mask);
      }
    }
    return true;
  }

  const OpView& op_;
  kernel::Call call_;
  int named_rank_ = 1;
  bool describable_ = true;
};

}  // namespace opgate::test::libraries
