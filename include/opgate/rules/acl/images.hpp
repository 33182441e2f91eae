#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>

#include <opgate/rules/acl/types.hpp>

/// Compute Library's rules for sliding windows, pools and resizes.
namespace opgate::rules::acl {

struct WindowOptions {
  static constexpr std::string_view
      id = "acl.window-options",
      doc = "Kernel sizes, strides and dilations must be positive, and padding not negative.",
      why = "The window has no meaning otherwise.", remedy = "Correct the option.";
  constexpr Result operator()(const OpView& op) const {
    const auto positive = [](Extent extent) { return extent.h > 0 && extent.w > 0; };
    const Kernel& k = op.kernel;
    if (!positive(k.stride)) return fail("the stride is {} high and {} wide", k.stride.h, k.stride.w);
    if (!positive(k.dilation)) return fail("the dilation is {} high and {} wide", k.dilation.h, k.dilation.w);
    if (!positive(k.size) && !ops::convolutions.contains(op.type)) {
      return fail("the kernel is {} high and {} wide", k.size.h, k.size.w);
    }
    const std::int64_t least = std::min({k.border.top, k.border.bottom, k.border.left, k.border.right});
    return k.padding != Padding::given || least >= 0 ? pass() : fail("a padding is {}", least);
  }
};

struct KernelFits {
  static constexpr std::string_view
      id = "acl.kernel-fits",
      doc = "The kernel must fit in the padded input. Only a depthwise one counts its dilation.",
      why = "The window would have no place to start.", remedy = "Pad the input, or use a smaller kernel.";
  constexpr Result operator()(const OpView& op) const {
    const Extent dilation = op.type == OpType::depthwise_conv_2d ? op.kernel.dilation : Extent{};
    const lib::Plane span{dilated(op.kernel_size().h, dilation.h), dilated(op.kernel_size().w, dilation.w)};
    const Border pad = op.border();
    const lib::Plane room{saturating_add(op.input().height(), saturating_add(pad.top, pad.bottom)),
                          saturating_add(op.input().width(), saturating_add(pad.left, pad.right))};
    if ((span.h <= room.h && span.w <= room.w) || lib::has_dynamic_axis(op)) return pass();
    return fail("the kernel is {} high and {} wide, the padded input {} and {}", span.h, span.w, room.h, room.w);
  }
};

struct PoolFits {
  static constexpr std::string_view
      id = "acl.pool-fits",
      doc = "The window must fit in the padded input, read in the layout that the pool's options name.",
      why = "The output would have no elements.", remedy = "Pad the input, or use a smaller window.";
  constexpr Result operator()(const OpView& op) const {
    TensorView image = op.input();
    if (op.library.crossed_layout) image.layout = image.layout == Layout::nhwc ? Layout::nchw : Layout::nhwc;
    const lib::Plane places = lib::positions(op, image);
    if ((places.h > 0 && places.w > 0) || lib::has_dynamic_axis(op)) return pass();
    return fail("the window is {} high and {} wide, the input {} and {}", op.kernel.size.h, op.kernel.size.w,
                image.height(), image.width());
  }
};

struct QuantizedPoolPadding {
  static constexpr std::string_view
      id = "acl.pool-padding",
      doc =
          "A quantised pool that counts its padding must not be a padded NHWC average, nor have a window that lies "
          "wholly in the padding.",
      why = "The quantised kernels have no value for the padding.", remedy = "Exclude the padding, or pad beforehand.";
  constexpr Result operator()(const OpView& op) const {
    if (!op.library.include_padding || !lib::is(op.input(), elements::q8)) return pass();
    const Border pad = op.border();
    if (op.type == OpType::average_pool_2d && op.input().layout == Layout::nhwc && !pad.empty()) {
      return fail("an NHWC average counts its padding");
    }
    const Extent size = op.kernel.size;
    const bool outside = size.h <= std::max(pad.top, pad.bottom) || size.w <= std::max(pad.left, pad.right);
    return outside ? fail("a window {} high and {} wide fits in the padding", size.h, size.w) : pass();
  }
};

struct PoolIndices {
  static constexpr std::string_view
      id = "acl.pool-indices",
      doc =
          "Indices must be U32, have the output's shape and come from a floating-point maximum whose window is "
          "{side}x{side} or, if they count from the window, whose layout is NHWC.",
      why = "Only those kernels record where the maximum lay.", remedy = "Do without the indices.";
  std::int32_t side = no_default;
  constexpr auto limits() const { return std::array{Limit{"side", side}}; }
  constexpr Result operator()(const OpView& op) const {
    const TensorView& indices = op.output(1);
    if (!indices.present()) return pass();
    if (op.type != OpType::max_pool_2d || !lib::is(op.input(), elements::fp)) {
      return fail("the indices come from {} on {}", op.type, lib::type_name(op.input()));
    }
    if (indices.type != DataType::uint32 || !lib::same_shape(indices.shape, op.output().shape)) {
      return fail("the indices are {} {}", lib::type_name(indices), indices.shape);
    }
    if (op.library.kernel_indices) return op.input().layout == Layout::nhwc ? pass() : fail("the layout is NCHW");
    const Extent size = op.kernel.size;
    return size == Extent{side, side} ? pass() : fail("the window is {} high and {} wide", size.h, size.w);
  }
};

struct ResizeOptions {
  static constexpr std::string_view
      id = "acl.resize-options",
      doc = "A resize must not work in place, read its border from padding, or align corners while it samples centres.",
      why = "The library has no such kernel.", remedy = "Turn that option off.";
  constexpr Result operator()(const OpView& op) const {
    if (op.library.in_place) return fail("the resize works in place");
    if (op.library.use_padding) return fail("the resize reads the padding");
    return op.attributes.align_corners && op.attributes.half_pixel_centers
               ? fail("the resize aligns corners and samples centres")
               : pass();
  }
};

struct ResizeKernel {
  static constexpr std::string_view
      id = "acl.resize-kernel",
      doc = "An area resize must be U8 and NCHW. An S8 resize must be bilinear and NHWC, with a replicated border.",
      why = "The library has one kernel for each.", remedy = "Use another interpolation, type or layout.";
  constexpr Result operator()(const OpView& op) const {
    const Element type = lib::element(op.input());
    const bool nhwc = op.input().layout == Layout::nhwc;
    if (op.library.area && (type != Element::u8 || nhwc)) {
      return fail("the resize averages areas of {} {}", label(type), nhwc ? "NHWC" : "NCHW");
    }
    const bool suits_s8 = op.type == OpType::resize_bilinear && nhwc && op.library.replicate_border;
    return type != Element::s8 || suits_s8 ? pass() : fail("there is no such resize for S8");
  }
};

}  // namespace opgate::rules::acl
