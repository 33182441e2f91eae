#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <opgate/rules/acl/types.hpp>

/// How Compute Library chooses to compute a convolution.
namespace opgate::detail::acl {

constexpr bool has_winograd_transform(const OpView& op) {
  const Extent size = op.kernel_size();
  if (op.input().type == DataType::float16) return op.library.fast_math && size == Extent{3, 3};
  constexpr std::array<Extent, 8> sizes{{{3, 3}, {5, 5}, {1, 3}, {3, 1}, {1, 5}, {5, 1}, {1, 7}, {7, 1}}};
  return std::find(sizes.begin(), sizes.end(), size) != sizes.end();
}

/// The one convolution whose output is not of its input's kind.
constexpr bool dequantizes(const OpView& op) {
  return element(op.input()) == Element::qasymm8_signed && element(op.weights()) == Element::qasymm8_signed &&
         op.output().type == DataType::float32;
}

constexpr Result gemm_conv2d_accepts(const OpView& op) {
  if (op.input().layout != Layout::nhwc) return fail("GEMM_CONV2D needs NHWC");
  if (dequantizes(op)) return pass();
  const bool signs_agree = op.weights().type == op.input().type;
  if (!signs_agree || !weights_suit_input(op)) return follows_input(op, OpView::weights_operand());
  return follows_input(op, Operand::output());
}

/// What a method asks beyond what every convolution must meet. GEMM leaves that to its stages.
[[gnu::noinline]] constexpr Result accepts(ConvMethod method, const OpView& op) {
  if (method == ConvMethod::gemm) return pass();
  const char* const name = rules::acl::label(method);
  if (op.kernel.dilation != Extent{}) return fail("{} cannot dilate", name);
  if (method == ConvMethod::gemm_conv2d) return gemm_conv2d_accepts(op);

  if (!is(op.input(), rules::acl::elements::fp)) return fail("{} cannot take {}", name, type_name(op.input()));
  if (op.weights().type != op.input().type) return follows_input(op, OpView::weights_operand());
  if (method == ConvMethod::winograd && op.kernel.stride != Extent{}) return fail("WINOGRAD cannot stride");
  const auto [h, w] = op.kernel_size();
  if (method == ConvMethod::winograd ? has_winograd_transform(op) : h == w) return pass();
  return fail("{} has no {} kernel {} high and {} wide", name, type_name(op.input()), h, w);
}

/// A square layer of a well-known network, for which the library has measured GEMM to be fastest.
struct KnownLayer {
  std::int64_t side;
  std::int32_t kernel;
  std::int64_t inputs;
  std::int64_t outputs;
  std::int32_t stride;
  std::int64_t pad_before;
  std::int64_t pad_after;

  constexpr bool operator()(const OpView& op) const {
    return op.kernel_size() == Extent{kernel, kernel} && op.weights().channels() == inputs &&
           op.weights().batch() == outputs && op.input().height() == side && op.input().width() == side &&
           op.kernel.stride == Extent{stride, stride} &&
           op.border() == Border{pad_before, pad_after, pad_before, pad_after};
  }
};

inline constexpr std::array<KnownLayer, 4> gemm_layers{
    {{27, 5, 48, 128, 1, 2, 2}, {224, 3, 3, 64, 1, 1, 1}, {224, 3, 3, 32, 2, 0, 1}, {160, 3, 3, 24, 2, 0, 1}}};
inline constexpr std::array<KnownLayer, 3> fast_half_gemm_layers{
    {{56, 3, 16, 64, 1, 1, 1}, {14, 3, 48, 192, 1, 1, 1}, {14, 3, 64, 256, 1, 1, 1}}};

/// The method that was asked for, or else the one that the library picks.
[[gnu::noinline]] constexpr ConvMethod convolution_method(const OpView& op) {
  using enum ConvMethod;
  constexpr std::int64_t large_input_bytes = 10'000'000;
  constexpr std::int64_t tall_kernel = 7;
  constexpr std::int64_t few_channels = 16;
  const auto among = [&op](const auto& layers) {
    return std::any_of(layers.begin(), layers.end(), [&op](const KnownLayer& layer) { return layer(op); });
  };

  if (op.library.method != automatic) return op.library.method;
  if (dequantizes(op) && accepts(gemm_conv2d, op)) return gemm_conv2d;
  if (among(gemm_layers) || op.kernel.dilation != Extent{}) return gemm;
  if (op.kernel_size().h > tall_kernel && op.input().byte_size() > large_input_bytes) {
    if (accepts(gemm_conv2d, op)) return gemm_conv2d;
    if (accepts(direct, op)) return direct;
  }
  if (op.input().channels() < few_channels || op.kernel_size() == Extent{}) return gemm;
  if (op.input().type == DataType::float16 && op.library.fast_math && among(fast_half_gemm_layers)) return gemm;
  if (accepts(winograd, op)) return winograd;
  return accepts(gemm_conv2d, op) ? gemm_conv2d : gemm;
}

}  // namespace opgate::detail::acl
