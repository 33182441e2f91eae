#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include <opgate/graph/detail/arena.hpp>
#include <opgate/view/dims.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate::detail {

/// The one convolution that a well-formed SPACE_TO_BATCH_ND, convolution and BATCH_TO_SPACE_ND amount to, if its
/// stride is 1: from the first one's input to the last one's output, with the dilation and the border that they imply.
class DilatedConvolution {
 public:
  DilatedConvolution(const OpView& split, const OpView& inner, const OpView& join)
      : split_(split),
        inner_(inner),
        join_(join),
        along_width_(split_.input().rank() == 3 && inner_.data().height() == 1),
        input_shape_(as_image(split_.input().shape)),
        output_shape_(as_image(join_.output().shape)) {}

  /// Valid while `arena` and the graph live.
  OpView view(Arena& arena) const {
    OpView op = inner_;
    op.inputs = with_first_reshaped(inner_.inputs, input_shape_, split_.input(), arena);
    op.outputs = with_first_reshaped(inner_.outputs, output_shape_, join_.output(), arena);
    op.kernel = kernel();
    return op;
  }

 private:
  struct Axis {
    std::int32_t dilation = 1;
    std::int64_t before = 0;
    std::int64_t after = 0;
  };

  Dims as_image(const Shape& shape) const {
    if (shape.rank() != 3) return Dims{shape};
    return along_width_ ? Dims{shape[0], 1, shape[1], shape[2]} : Dims{shape[0], shape[1], 1, shape[2]};
  }

  static std::span<const TensorView> with_first_reshaped(std::span<const TensorView> tensors, const Dims& shape,
                                                         const TensorView& outer, Arena& arena) {
    if (tensors.empty()) return {};
    const std::span<TensorView> copies = arena.allocate<TensorView>(tensors.size());
    std::ranges::copy(tensors, copies.begin());
    copies[0].shape = arena.copy(shape.shape().stored());
    copies[0].dynamic_axes = outer.dynamic_axes;
    return copies;
  }

  /// `axis` is 1 for the height and 2 for the width.
  Axis image_axis(int axis, std::int32_t taps, std::int32_t own_dilation, std::int64_t own_padding) const {
    const auto narrowed = [](std::int64_t value) {
      return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, 0, INT32_MAX));
    };
    // The entry of the block shape for this axis. One that it lacks reads as 0.
    const std::size_t entry = along_width_ ? 2 - axis : axis - 1;
    const std::int64_t block = std::max(narrowed(split_.input(1).integer(entry)), 1);
    const std::int32_t dilation = narrowed(block * own_dilation);
    const std::int64_t total = output_shape_[axis] + dilated(taps, dilation) - 1 - input_shape_[axis];

    const TensorView &paddings = split_.input(2), &crops = join_.input(2);
    if (!paddings.values.known() || !crops.values.known()) return {dilation, total / 2, total - total / 2};
    const std::int64_t before =
        narrowed(own_padding) * block + narrowed(paddings.integer(2 * entry)) - narrowed(crops.integer(2 * entry));
    return {dilation, before, total - before};
  }

  Kernel kernel() const {
    const Axis rows = image_axis(1, inner_.kernel_size().h, inner_.kernel.dilation.h, inner_.border().top);
    const Axis columns = image_axis(2, inner_.kernel_size().w, inner_.kernel.dilation.w, inner_.border().left);
    return {.stride = inner_.kernel.stride,
            .dilation = {rows.dilation, columns.dilation},
            .padding = Padding::given,
            .border = {rows.before, rows.after, columns.before, columns.after}};
  }

  OpView split_, inner_, join_;
  bool along_width_;
  Dims input_shape_, output_shape_;
};

}  // namespace opgate::detail
