#include <array>
#include <vector>

#include "rewrite/rules/functions.hpp"
#include "rewrite/rules/movement.hpp"
#include "rewrite/rules/reductions.hpp"
#include "rewrite/rules/resizes.hpp"
#include "rewrite/rules/storage.hpp"
#include "rewrite/rules/windows.hpp"
#include "rewrite/search.hpp"

/// The built-in rewrites. Of two that cost the same, the earlier is taken.
namespace opgate::detail::rewriting {
namespace {

// clang-format off
constexpr OpSet elementwise_on_integers = ops::relus | OpSet{
    ops::abs, ops::add, ops::elu, ops::exp, ops::gelu, ops::hard_swish, ops::leaky_relu, ops::log, ops::logistic,
    ops::maximum, ops::minimum, ops::mul, ops::prelu, ops::quantize, ops::rsqrt, ops::squared_difference, ops::sub,
    ops::tanh};
constexpr OpSet forward_windows{ops::conv_2d, ops::depthwise_conv_2d, ops::average_pool_2d, ops::max_pool_2d};
constexpr OpSet splits{ops::split, ops::split_v, ops::unpack};

constexpr std::array at_operators{
  RewriteRule{
    .id = "float-io",
    .doc = "The QUANTIZE of a float input, or the DEQUANTIZE to a float output, goes. The port becomes integer.",
    .ops = {ops::quantize, ops::dequantize},
    .rules = "tensor.type op.unsupported",
    .changes_ports = true,
    .apply = storage::float_io},
  RewriteRule{
    .id = "cast-input",
    .doc = "An integer input that is cast to float and quantised gets scale 1, and is quantised as it is.",
    .ops = {ops::cast},
    .rules = "op.unsupported",
    .fidelity = Fidelity::one_step,
    .changes_ports = true,
    .apply = storage::cast_input},
  RewriteRule{
    .id = "bool-output",
    .doc = "A bool output that is a function of one 8-bit tensor becomes a table, and the port int8.",
    .ops = ops::comparisons | OpSet{ops::logical_and, ops::logical_not, ops::logical_or},
    .rules = "vela.bool-port op.unsupported",
    .changes_ports = true,
    .apply = functions::bool_output},
  RewriteRule{
    .id = "int32-output",
    .doc = "An output that holds positions in int64 becomes int32.",
    .ops = {ops::arg_max, ops::arg_min},
    .rules = "vela.int64-indices micro.output-type",
    .changes_ports = true,
    .apply = storage::int32_output},
  RewriteRule{
    .id = "int32-positions",
    .doc = "An ARG_MAX or an ARG_MIN whose int64 result is cast to int32 writes int32 itself.",
    .ops = {ops::cast},
    .rules = "op.unsupported micro.input-type",
    .apply = storage::int32_positions},
  RewriteRule{
    .id = "plain-options",
    .doc = "A missing table of options is written, a depth multiplier is put right, and axes and other parameters are "
           "stored in int32 and counted from the front.",
    .ops = ops::reductions | ops::resizes | ops::pads | splits | forward_windows | OpSet{
        ops::add, ops::arg_max, ops::arg_min, ops::concatenation, ops::expand_dims, ops::fully_connected, ops::gather,
        ops::gather_nd, ops::mul, ops::softmax, ops::sub, ops::transpose},
    .rules = "vela.missing-options vela.depth-multiplier vela.split-axis vela.index-type legacy.options "
             "legacy.mean-axis parameter.type regor.concatenation-axis micro.index-type",
    .apply = storage::plain_options},

  RewriteRule{
    .id = "square",
    .doc = "A SQUARE, or a POW by 2, between integer tensors becomes a MUL of the input by itself.",
    .ops = {ops::square, ops::pow},
    .rules = "op.unsupported",
    .fidelity = Fidelity::one_step,
    .apply = functions::square},
  RewriteRule{
    .id = "sqrt",
    .doc = "A SQRT, or a POW by 0.5, between 8-bit tensors becomes x * RSQRT(x) in int16.",
    .ops = {ops::sqrt, ops::pow},
    .rules = "op.unsupported",
    .fidelity = Fidelity::one_step,
    .apply = functions::sqrt},
  RewriteRule{
    .id = "hard-swish-16",
    .doc = "A HARD_SWISH between int16 tensors becomes an ADD with a fused RELU6, and two MULs.",
    .ops = {ops::hard_swish},
    .rules = "vela.input-type tensor.type",
    .fidelity = Fidelity::one_step,
    .apply = functions::hard_swish_16},
  RewriteRule{
    .id = "elu-8",
    .doc = "A float ELU, or a like function, between int8 tensors becomes the int8 operator.",
    .ops = ops::relus | OpSet{ops::elu, ops::abs, ops::exp, ops::gelu, ops::hard_swish, ops::leaky_relu},
    .rules = "tensor.type vela.input-type",
    .fidelity = Fidelity::one_step,
    .apply = functions::elu_8},
  RewriteRule{
    .id = "elu-16",
    .doc = "An ELU between int16 tensors becomes RELU(x) + EXP(x - RELU(x)) - 1.",
    .ops = {ops::elu},
    .rules = "tensor.type op.unsupported",
    .fidelity = Fidelity::one_step,
    .apply = functions::elu_16},
  RewriteRule{
    .id = "constant-factor",
    .doc = "A NEG, a DIV by a constant, or a float MUL by one, between integer tensors becomes an integer MUL.",
    .ops = {ops::neg, ops::div, ops::mul},
    .rules = "op.unsupported tensor.type",
    .fidelity = Fidelity::one_step,
    .apply = functions::constant_factor},
  RewriteRule{
    .id = "sum-in-pairs",
    .doc = "A float ADD_N between int8 tensors becomes ADDs in int16.",
    .ops = {ops::add_n},
    .rules = "op.unsupported",
    .fidelity = Fidelity::one_step,
    .apply = functions::sum_in_pairs},
  RewriteRule{
    .id = "requantize",
    .doc = "A DEQUANTIZE and the QUANTIZE after it become one QUANTIZE between the integer tensors.",
    .ops = {ops::quantize},
    .rules = "tensor.type",
    .fidelity = Fidelity::one_step,
    .apply = functions::requantize},
  RewriteRule{
    .id = "table",
    .doc = "Any elementwise function of one small 8-bit tensor is looked up with two 1x1 CONV_2D.",
    .ops = (elementwise_on_integers - OpSet{ops::quantize}) | ops::comparisons | OpSet{
        ops::cast, ops::ceil, ops::cos, ops::div, ops::floor, ops::floor_div, ops::floor_mod, ops::neg, ops::pow,
        ops::round, ops::select, ops::select_v2, ops::sign, ops::sin, ops::sqrt, ops::square},
    .rules = "op.unsupported tensor.type vela.exp-overflow",
    .apply = functions::table},

  RewriteRule{
    .id = "large-stride",
    .doc = "A stride beyond the hardware's becomes a smaller one that is thinned out, or stride 1 on an image whose "
           "blocks of pixels have been moved into the channels.",
    .ops = forward_windows,
    .rules = "window.large-stride window.stride vela.folded-padding vela.grouped-stride legacy.stride "
             "legacy.max-pool-stride legacy.average-stride",
    .forms = 4,
    .apply = windows::large_stride},
  RewriteRule{
    .id = "patch-convolution",
    .doc = "A convolution with so large a stride that Vela would compute it pixel by pixel gets stride 1, on an image "
           "whose blocks of pixels have been moved into the channels.",
    .ops = {ops::conv_2d},
    .saves_work = true,
    .apply = windows::patch_convolution},
  RewriteRule{
    .id = "explicit-padding",
    .doc = "A window's SAME padding becomes a PAD before it.",
    .ops = forward_windows - OpSet{ops::average_pool_2d},
    .rules = "window.large-stride vela.grouped-padding",
    .apply = windows::explicit_padding},
  RewriteRule{
    .id = "padded-batches",
    .doc = "The padding of a SPACE_TO_BATCH_ND becomes a PAD before it.",
    .ops = {ops::space_to_batch_nd},
    .rules = "micro.batch-padding",
    .apply = windows::padded_batches},
  RewriteRule{
    .id = "padded-average",
    .doc = "A large AVERAGE_POOL_2D with padding becomes a DEPTHWISE_CONV_2D of ones and a MUL, in int16.",
    .ops = {ops::average_pool_2d},
    .rules = "window.padded-size legacy.padded-average",
    .fidelity = Fidelity::one_step,
    .apply = windows::padded_average},
  RewriteRule{
    .id = "transpose-conv",
    .doc = "A TRANSPOSE_CONV becomes a CONV_2D with a set of filters for each phase of the stride, whose channels are "
           "then spread out into pixels.",
    .ops = {ops::transpose_conv},
    .rules = "transpose-conv.stride transpose-conv.output-size legacy.transposed-stride",
    .apply = windows::transpose_conv},
  RewriteRule{
    .id = "full-convolution",
    .doc = "Groups, a depth multiplier or a dilation are written out, with zeros for the weights that they leave out.",
    .ops = {ops::conv_2d, ops::depthwise_conv_2d},
    .rules = "legacy.depth-multiplier legacy.dilated-zero-point legacy.grouped-scales vela.grouped-bias "
             "vela.grouped-padding vela.grouped-stride vela.joined-shape",
    .forms = 2,
    .apply = windows::full_convolution},
  RewriteRule{
    .id = "constant-matmul",
    .doc = "A product with a constant int8 matrix becomes a 1x1 CONV_2D.",
    .ops = {ops::batch_matmul, ops::fully_connected},
    .rules = "matmul.input-type quantization.per-tensor legacy.per-tensor op.unsupported",
    .fidelity = Fidelity::one_step,
    .apply = windows::constant_matmul},

  RewriteRule{
    .id = "bilinear-4",
    .doc = "A RESIZE_BILINEAR by whole factors, such as by 4 with half-pixel centres, becomes a MIRROR_PAD and a 3x3 "
           "CONV_2D whose channels are then spread out into pixels.",
    .ops = {ops::resize_bilinear},
    .rules = "resize.half-pixel resize.uniform resize.factor",
    .fidelity = Fidelity::one_step,
    .apply = resizes::phases},
  RewriteRule{
    .id = "resize-chain",
    .doc = "A resize by a large power of two becomes two smaller ones, unless it blends with half-pixel centres.",
    .ops = ops::resizes,
    .rules = "resize.factor",
    .fidelity = Fidelity::one_step,
    .apply = resizes::chain},
  RewriteRule{
    .id = "resize-down",
    .doc = "A RESIZE_BILINEAR with half-pixel centres that shrinks by whole factors becomes an AVERAGE_POOL_2D.",
    .ops = {ops::resize_bilinear},
    .rules = "resize.factor resize.half-pixel",
    .fidelity = Fidelity::one_step,
    .apply = resizes::shrink},
  RewriteRule{
    .id = "batch-resize",
    .doc = "A resize, or a window, of several images takes them one by one. The results are joined along the height.",
    .ops = ops::resizes | forward_windows,
    .rules = "vela.batch legacy.batch vela.strided-batch",
    .apply = movement::image_by_image},

  RewriteRule{
    .id = "reduce-axes",
    .doc = "A reduction over any axes becomes one over the width of one image, which keeps its axes.",
    .ops = {ops::mean, ops::sum, ops::reduce_max, ops::reduce_min},
    .rules = "mean.channels mean.axis-size shape.batch vela.sum-axes vela.dropped-axis vela.mean-axes vela.mean-rank",
    .forms = 2,
    .apply = reductions::reduce_axes},
  RewriteRule{
    .id = "extreme-as-pool",
    .doc = "A REDUCE_MAX or a REDUCE_MIN becomes a MAX_POOL_2D.",
    .ops = {ops::reduce_max, ops::reduce_min},
    .rules = "op.unsupported vela.dropped-axis vela.reshaped-minimum",
    .apply = reductions::extreme_as_pool},
  RewriteRule{
    .id = "sum-as-convolution",
    .doc = "A SUM becomes a convolution of ones.",
    .ops = {ops::sum},
    .rules = "op.unsupported",
    .fidelity = Fidelity::one_step,
    .apply = reductions::sum_as_convolution},
  RewriteRule{
    .id = "arg-max-last",
    .doc = "An ARG_MAX or an ARG_MIN over any axis becomes an ARG_MAX over the last axis of one image.",
    .ops = {ops::arg_max, ops::arg_min},
    .rules = "argmax.axis op.unsupported vela.batch",
    .forms = 2,
    .apply = reductions::arg_max_last},

  RewriteRule{
    .id = "pixel-shuffle",
    .doc = "A DEPTH_TO_SPACE or a SPACE_TO_DEPTH becomes a TRANSPOSE between two RESHAPEs.",
    .ops = {ops::depth_to_space, ops::space_to_depth},
    .rules = "op.unsupported",
    .apply = movement::pixel_shuffle},
  RewriteRule{
    .id = "batch-shuffle",
    .doc = "A SPACE_TO_BATCH_ND or a BATCH_TO_SPACE_ND becomes a TRANSPOSE between RESHAPEs, with a PAD or a SLICE.",
    .ops = {ops::space_to_batch_nd, ops::batch_to_space_nd},
    .rules = "op.unsupported",
    .apply = movement::batch_shuffle},
  RewriteRule{
    .id = "pad-by-joining",
    .doc = "A PAD or a PADV2 becomes CONCATENATIONs with constant borders.",
    .ops = {ops::pad, ops::padv2},
    .rules = "op.unsupported legacy.pad-batch legacy.batch",
    .apply = movement::pad_by_joining},
  RewriteRule{
    .id = "constant-gather",
    .doc = "An operator that only picks known elements becomes slices and a CONCATENATION, or for channels a 1x1 "
           "CONV_2D of zeros and ones.",
    .ops = ops::resizes | splits | OpSet{ops::gather, ops::gather_nd, ops::reverse_v2, ops::slice, ops::strided_slice,
                                         ops::tile, ops::broadcast_to, ops::mirror_pad},
    .rules = "op.unsupported slice.strides reverse.axes resize.factor resize.uniform vela.mirror-axes vela.slice-region "
             "legacy.slice-masks legacy.slice-strides legacy.rank",
    .forms = 2,
    .apply = movement::slices_and_joins},
  RewriteRule{
    .id = "join-in-groups",
    .doc = "A CONCATENATION of many inputs becomes several.",
    .ops = {ops::concatenation},
    .rules = "micro.input-count",
    .apply = movement::join_in_groups},
  RewriteRule{
    .id = "transpose-in-steps",
    .doc = "Any TRANSPOSE becomes some that swap the height and the width of one image.",
    .ops = {ops::transpose},
    .rules = "legacy.transpose legacy.rank transpose.int32-order",
    .apply = movement::transpose_in_steps},
  RewriteRule{
    .id = "signed-data",
    .doc = "A TRANSPOSE of uint8 is done in int8, between two QUANTIZEs.",
    .ops = {ops::transpose},
    .rules = "vela.unsigned-transpose",
    .apply = movement::signed_data},
  RewriteRule{
    .id = "one-image",
    .doc = "An elementwise operator, a join or a SOFTMAX gets operands of four axes and one batch.",
    .ops = elementwise_on_integers | OpSet{ops::concatenation, ops::pack, ops::softmax},
    .rules = "legacy.batch legacy.rank vela.broadcast-rank vela.broadcast-steps vela.outer-axes",
    .apply = movement::one_image},
  RewriteRule{
    .id = "broadcast-first",
    .doc = "Of two operands that are both broadcast, one is first repeated to the output's shape.",
    .ops = {ops::add, ops::sub, ops::mul, ops::maximum, ops::minimum, ops::squared_difference},
    .rules = "legacy.broadcast",
    .forms = 2,
    .apply = movement::broadcast_first},
  RewriteRule{
    .id = "move-integers",
    .doc = "An operator that only moves floats, next to a QUANTIZE or a DEQUANTIZE, moves the integers instead.",
    .ops = splits | OpSet{ops::reshape, ops::squeeze, ops::expand_dims, ops::transpose, ops::slice, ops::strided_slice},
    .rules = "tensor.type",
    .fidelity = Fidelity::one_step,
    .forms = 2,
    .apply = movement::move_integers},
  RewriteRule{
    .id = "keep-scale",
    .doc = "An operator that passes stored values on to another scale gets them in that scale, from a 1x1 "
           "DEPTHWISE_CONV_2D.",
    .ops = {ops::reshape, ops::expand_dims, ops::transpose, ops::mirror_pad, ops::max_pool_2d, ops::average_pool_2d},
    .rules = "vela.reshape-scale vela.moved-zero-point vela.missing-rescale",
    .apply = movement::keep_scale},
  RewriteRule{
    .id = "copy-between",
    .doc = "A 1x1 window that changes nothing goes between two operators that the compiler would merge wrongly.",
    .ops = ops::all,
    .rules = "vela.sliced-padding vela.strided-operand vela.sliced-reduction vela.sliced-matmul vela.sliced-difference "
             "vela.joined-offset vela.joined-shape vela.reshaped-minimum vela.regained-axis vela.folded-padding "
             "vela.merged-quantize vela.reshaped-broadcast vela.reshaped-mirror "
             "legacy.stride-after-slice legacy.slice-of-slice legacy.padding-after-slice",
    .forms = 2,
    .apply = movement::copy_between},
};

constexpr std::array at_subgraphs{
  RewriteRule{
    .id = "sparse-weights",
    .doc = "Sparse constants are stored in full, and a DENSIFY of one goes.",
    .rules = "vela.sparse-constant",
    .apply = storage::sparse_weights},
  RewriteRule{
    .id = "stale-shapes",
    .doc = "Stored shapes and signatures become those that TFLite works out. If the inputs' sizes are fixed, whatever "
           "is computed from sizes becomes a constant.",
    .rules = "shape.stale vela.stored-shape vela.stale-signature legacy.stored-shape shape.static vela.open-axis",
    .apply = storage::stale_shapes},
  RewriteRule{
    .id = "freeze-shapes",
    .doc = "An open batch is fixed, and whatever is computed from sizes becomes a constant.",
    .rules = "shape.static vela.stored-shape vela.open-axis op.unsupported",
    .changes_ports = true,
    .apply = storage::freeze_shapes},
  RewriteRule{
    .id = "state-io",
    .doc = "Each resource variable becomes an input and an output of the model.",
    .rules = "op.unsupported vela.shared-variable",
    .changes_ports = true,
    .apply = storage::state_io},
  RewriteRule{
    .id = "unused-operators",
    .doc = "Operators that no output depends on go, if the compiler would stumble over one.",
    .apply = storage::unused_operators},
};
// clang-format on

}  // namespace

constexpr RewriteRule memory_plan_rewrite{
    .id = "memory-plan",
    .doc = "The model's own memory plan goes, if the compiler would keep it or if other changes have made it wrong.",
    .rules = "vela.memory-plan"};

constexpr RewriteRule unused_tensors_rewrite{.id = "unused-tensors",
                                             .doc = "Tensors that nothing uses go, with their values.",
                                             .rules = "vela.tensor-type vela.constant-type vela.empty-constant"};

std::span<const RewriteRule> operator_rewrites() { return at_operators; }
std::span<const RewriteRule> subgraph_rewrites() { return at_subgraphs; }

}  // namespace opgate::detail::rewriting

std::span<const opgate::RewriteRule> opgate::builtin_rewrites() {
  using namespace detail::rewriting;
  static const std::vector<RewriteRule> all = [] {
    std::vector<RewriteRule> rules{at_operators.begin(), at_operators.end()};
    rules.insert(rules.end(), at_subgraphs.begin(), at_subgraphs.end());
    rules.insert(rules.end(), {memory_plan_rewrite, unused_tensors_rewrite});
    return rules;
  }();
  return all;
}
