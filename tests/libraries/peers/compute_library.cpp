// compute_library QUESTIONS FIRST: asks Compute Library's `validate` about each list of calls.

#include <map>
#include <stdexcept>
#include <string>
#include <vector>

#include <arm_compute/function_info/MatMulInfo.h>
#include <arm_compute/runtime/FunctionDescriptors.h>
#include <arm_compute/runtime/NEON/NEFunctions.h>

#include "libraries/wire.hpp"

namespace {

using namespace arm_compute;
using opgate::kernel::Call;
using Op = opgate::OpType;

DataType type_of(opgate::kernel::Element element) {
  using enum DataType;
  constexpr std::array types{UNKNOWN,  U8,       S8,
                             U16,      S16,      U32,
                             S32,      U64,      S64,
                             F16,      BFLOAT16, F32,
                             F64,      QASYMM8,  QASYMM8_SIGNED,
                             QASYMM16, QSYMM8,   QSYMM8_PER_CHANNEL,
                             QSYMM16};
  return types.at(static_cast<std::size_t>(element));
}

/// An outer dimension of size 1 is kept if the call lists it.
TensorInfo info_of(const opgate::kernel::TensorInfo& given) {
  if (given.empty()) return {};
  TensorShape shape;
  for (std::size_t d = 0; d < given.shape.size(); ++d) shape.set(d, static_cast<std::size_t>(given.shape[d]), false);
  TensorInfo info{shape, 1, type_of(given.type)};
  if (given.scales.size() == 1) info.set_quantization_info({given.scales[0], given.offset});
  if (given.scales.size() > 1) info.set_quantization_info({given.scales});
  info.set_data_layout(given.layout == opgate::Layout::nhwc ? DataLayout::NHWC : DataLayout::NCHW);
  info.set_are_values_constant(given.constant);
  return info;
}

class Question {
 public:
  explicit Question(const Call& call) : call_(call) {
    for (const auto& input : call.inputs) inputs_.push_back(info_of(input));
    outputs_.push_back(info_of(call.options.in_place ? call.inputs[0] : call.output));
    for (const auto& output : call.more_outputs) outputs_.push_back(info_of(output));
  }

  Status validate() {
    if (const auto function = activation(); function.enabled())
      return NEActivationLayer::validate(in(), out(), function);
    if (opgate::ops::comparisons.contains(call_.type)) {
      return NEElementwiseComparison::validate(in(), in(1), out(), ComparisonOperation::Equal);
    }
    if (opgate::ops::pools.contains(call_.type)) return pool();
    if (opgate::ops::reshapes.contains(call_.type)) return NEReshapeLayer::validate(in(), out());
    const auto& options = call_.attributes;
    constexpr auto saturate = ConvertPolicy::SATURATE;
    switch (call_.type) {
      case Op::add: return NEArithmeticAddition::validate(in(), in(1), out(), saturate);
      case Op::sub: return NEArithmeticSubtraction::validate(in(), in(1), out(), saturate);
      case Op::mul:
        return NEPixelWiseMultiplication::validate(in(), in(1), out(), 1, saturate, RoundingPolicy::TO_ZERO);
      case Op::div: return NEElementwiseDivision::validate(in(), in(1), out());
      case Op::maximum: return NEElementwiseMax::validate(in(), in(1), out());
      case Op::minimum: return NEElementwiseMin::validate(in(), in(1), out());
      case Op::pow: return NEElementwisePower::validate(in(), in(1), out());
      case Op::squared_difference: return NEElementwiseSquaredDiff::validate(in(), in(1), out());
      case Op::prelu: return NEPReluLayer::validate(in(), in(1), out());
      case Op::logical_and: return NELogicalAnd::validate(in(), in(1), out());
      case Op::logical_or: return NELogicalOr::validate(in(), in(1), out());
      case Op::logical_not: return NELogicalNot::validate(in(), out());
      case Op::select:
      case Op::select_v2: return NESelect::validate(in(), in(1), in(2), out());
      case Op::abs: return NEAbsLayer::validate(in(), out());
      case Op::neg: return NENegLayer::validate(in(), out());
      case Op::exp: return NEExpLayer::validate(in(), out());
      case Op::log: return NELogLayer::validate(in(), out());
      case Op::rsqrt: return NERsqrtLayer::validate(in(), out());
      case Op::sin: return NESinLayer::validate(in(), out());
      case Op::round: return NERoundLayer::validate(in(), out());
      case Op::floor: return NEFloor::validate(in(), out());
      case Op::cast: return NECast::validate(in(), out(), saturate);
      case Op::quantize: return NEQuantizationLayer::validate(in(), out());
      case Op::dequantize: return NEDequantizationLayer::validate(in(), out());
      case Op::softmax: return NESoftmaxLayer::validate(in(), out(), options.beta, axis());
      case Op::log_softmax: return NELogSoftmaxLayer::validate(in(), out(), options.beta, axis());
      case Op::l2_normalization: return NEL2NormalizeLayer::validate(in(), out(), 0);
      case Op::local_response_normalization: return NENormalizationLayer::validate(in(), out(), {NormType::IN_MAP_1D});
      case Op::instance_normalization: return NEInstanceNormalizationLayer::validate(in(), out());
      case Op::mean: return NEReduceMean::validate(in(), coordinates(call_.axes), options.keep_dims, out());
      case Op::sum: return reduce(ReductionOperation::SUM);
      case Op::reduce_prod: return reduce(ReductionOperation::PROD);
      case Op::reduce_max: return reduce(ReductionOperation::MAX);
      case Op::reduce_min: return reduce(ReductionOperation::MIN);
      case Op::arg_max: return NEArgMinMaxLayer::validate(in(), axis(), out(), ReductionOperation::ARG_IDX_MAX);
      case Op::arg_min: return NEArgMinMaxLayer::validate(in(), axis(), out(), ReductionOperation::ARG_IDX_MIN);
      case Op::range: return NERange::validate(out(), 0, static_cast<float>(out()->dimension(0)), 1);
      case Op::conv_2d: return NEConvolutionLayer::validate(in(), in(1), in(2), out(), window(), {}, dilation());
      case Op::depthwise_conv_2d:
        return NEDepthwiseConvolutionLayer::validate(in(), in(1), in(2), out(), window(), options.depth_multiplier, {},
                                                     dilation());
      case Op::transpose_conv: return NEDeconvolutionLayer::validate(in(), in(1), in(2), out(), window());
      case Op::conv_3d: return convolve_volume();
      case Op::fully_connected: return NEFullyConnectedLayer::validate(in(), in(1), in(2), out());
      case Op::batch_matmul:
        return NEMatMul::validate(in(), in(1), out(), MatMulInfo{}.adj_lhs(options.adj_x).adj_rhs(options.adj_y), {});
      case Op::rnn: return NERNNLayer::validate(in(), in(1), in(2), in(3), in(4), out(), {Function::TANH});
      case Op::lstm: return lstm();
      case Op::custom: return detect();
      default: return move_data();
    }
  }

 private:
  using Function = ActivationLayerInfo::ActivationFunction;

  TensorInfo* in(std::size_t index = 0) {
    return index < inputs_.size() && inputs_[index].data_type() != DataType::UNKNOWN ? &inputs_[index] : nullptr;
  }
  TensorInfo* out(std::size_t index = 0) { return &outputs_.at(index); }
  int axis() const { return call_.axes.empty() ? 0 : call_.axes[0]; }

  template <class Pointer>
  static std::vector<Pointer> pointers(std::vector<TensorInfo>& infos) {
    std::vector<Pointer> all;
    for (TensorInfo& info : infos) all.push_back(&info);
    return all;
  }

  template <class List = Coordinates>
  static List coordinates(const std::vector<std::int32_t>& values) {
    List list;
    for (std::size_t d = 0; d < values.size(); ++d) list.set(d, values[d]);
    return list;
  }

  Coordinates bounds(std::int32_t opgate::kernel::Interval::*member) const {
    std::vector<std::int32_t> values;
    for (const auto& interval : call_.intervals) values.push_back(interval.*member);
    return coordinates(values);
  }

  ActivationLayerInfo activation() const {
    static const std::map<Op, ActivationLayerInfo> functions{{Op::relu, {Function::RELU}},
                                                             {Op::relu6, {Function::LU_BOUNDED_RELU, 6, 0}},
                                                             {Op::relu_0_to_1, {Function::LU_BOUNDED_RELU, 1, 0}},
                                                             {Op::relu_n1_to_1, {Function::LU_BOUNDED_RELU, 1, -1}},
                                                             {Op::leaky_relu, {Function::LEAKY_RELU, 0.1F}},
                                                             {Op::logistic, {Function::LOGISTIC}},
                                                             {Op::tanh, {Function::TANH, 1, 1}},
                                                             {Op::hard_swish, {Function::HARD_SWISH}},
                                                             {Op::gelu, {Function::GELU}},
                                                             {Op::elu, {Function::ELU, 1}},
                                                             {Op::square, {Function::SQUARE}},
                                                             {Op::sqrt, {Function::SQRT}}};
    return functions.contains(call_.type) ? functions.at(call_.type) : ActivationLayerInfo{};
  }

  PadStrideInfo window() const {
    const auto [top, bottom, left, right] = call_.kernel.border;
    const auto [h, w] = call_.kernel.stride;
    return PadStrideInfo(w, h, left, right, top, bottom, DimensionRoundingType::FLOOR);
  }
  Size2D dilation() const { return Size2D(call_.kernel.dilation.w, call_.kernel.dilation.h); }

  Status pool() {
    PoolingType type = call_.type == Op::max_pool_2d ? PoolingType::MAX : PoolingType::AVG;
    if (call_.type == Op::l2_pool_2d) type = PoolingType::L2;
    const Size2D size(call_.kernel.size.w, call_.kernel.size.h);
    return NEPoolingLayer::validate(in(), out(), PoolingLayerInfo{type, size, in()->data_layout(), window(), true});
  }

  Status reduce(ReductionOperation operation) {
    return NEReductionOperation::validate(in(), out(), axis(), operation, call_.attributes.keep_dims);
  }

  Status convolve_volume() {
    for (TensorInfo* info : {in(), in(1), out()}) info->set_data_layout(DataLayout::NDHWC);
    Conv3dInfo info;
    info.dilation = Size3D(call_.kernel.dilation.w, call_.kernel.dilation.h, 1);
    return NEConv3D::validate(in(), in(1), in(2), out(), info);
  }

  Status lstm() {
    LSTMParams<ITensorInfo> optional;
    if (in(1) != nullptr) optional.set_cifg_params(in(1), in(5), in(9), in(12));
    if (in(10) != nullptr) optional.set_peephole_params(in(10), in(11));
    if (in(16) != nullptr) optional.set_projection_params(in(16), in(17));
    if (in(21) != nullptr) optional.set_layer_normalization_params(in(20), in(21), in(22), in(23));
    if (is_data_type_quantized(in()->data_type())) {
      constexpr float scale = 1.0F / 4096;
      optional.set_matmul_scale_params(scale, scale, scale, scale).set_hidden_state_params(0, scale);
      return NEQLSTMLayer::validate(in(), in(2), in(3), in(4), in(6), in(7), in(8), in(13), in(14), in(15), in(19),
                                    in(18), in(19), in(18), out(), optional);
    }
    const TensorInfo scratch{
        {in(19)->dimension(0) * (in(1) != nullptr ? 4 : 3), in()->dimension(1)}, 1, in()->data_type()};
    return NELSTMLayer::validate(in(), in(2), in(3), in(4), in(6), in(7), in(8), in(13), in(14), in(15), in(18), in(19),
                                 &scratch, in(18), in(19), out(), optional, {Function::TANH, 1, 1});
  }

  Status detect() {
    const DetectionPostProcessLayerInfo info(out(1)->dimension(0), 1, 0.5F, 0.5F, in(1)->dimension(0) - 1,
                                             {1, 1, 1, 1});
    return NEDetectionPostProcessLayer::validate(in(), in(1), in(2), out(), out(1), out(2), out(3), info);
  }

  Status pad() {
    PaddingList pairs;
    for (const auto [before, after] : call_.paddings) pairs.emplace_back(before, after);
    const PaddingMode mirror = call_.attributes.reflect ? PaddingMode::REFLECT : PaddingMode::SYMMETRIC;
    return NEPadLayer::validate(in(), out(), pairs, {}, call_.type == Op::mirror_pad ? mirror : PaddingMode::CONSTANT);
  }

  Status resize(InterpolationPolicy policy) {
    const auto sampling = call_.attributes.half_pixel_centers ? SamplingPolicy::CENTER : SamplingPolicy::TOP_LEFT;
    return NEScale::validate(in(), out(),
                             {policy, BorderMode::REPLICATE, {}, sampling, false, call_.attributes.align_corners});
  }

  Status shuffle_batch() {
    const auto [left, right] = call_.paddings.at(0);
    const auto [top, bottom] = call_.paddings.at(1);
    const int width = call_.multiples.at(0);
    const int height = call_.multiples.at(1);
    if (call_.type == Op::batch_to_space_nd) {
      return NEBatchToSpaceLayer::validate(in(), width, height, out(), CropInfo(left, right, top, bottom));
    }
    return NESpaceToBatchLayer::validate(in(), width, height, Size2D(left, top), Size2D(right, bottom), out());
  }

  Status move_data() {
    using opgate::kernel::Interval;
    const auto& options = call_.attributes;
    switch (call_.type) {
      case Op::concatenation: return NEConcatenateLayer::validate(pointers<const ITensorInfo*>(inputs_), out(), axis());
      case Op::pack: return NEStackLayer::validate(pointers<ITensorInfo*>(inputs_), axis(), out());
      case Op::unpack: return NEUnstack::validate(in(), pointers<ITensorInfo*>(outputs_), axis());
      case Op::split:
      case Op::split_v: return NESplit::validate(in(), pointers<ITensorInfo*>(outputs_), axis());
      case Op::gather: return NEGather::validate(in(), in(1), out(), axis());
      case Op::reverse_v2: return NEReverse::validate(in(), out(), in(1), true);
      case Op::transpose: return NEPermute::validate(in(), out(), coordinates<PermutationVector>(call_.axes));
      case Op::tile: return NETile::validate(in(), out(), {call_.multiples.begin(), call_.multiples.end()});
      case Op::slice: return NESlice::validate(in(), out(), bounds(&Interval::start), bounds(&Interval::end));
      case Op::strided_slice:
        return NEStridedSlice::validate(in(), out(), bounds(&Interval::start), bounds(&Interval::end),
                                        bounds(&Interval::stride), options.begin_mask, options.end_mask,
                                        options.shrink_axis_mask);
      case Op::pad:
      case Op::padv2:
      case Op::mirror_pad: return pad();
      case Op::resize_bilinear: return resize(InterpolationPolicy::BILINEAR);
      case Op::resize_nearest_neighbor: return resize(InterpolationPolicy::NEAREST_NEIGHBOR);
      case Op::space_to_depth: return NESpaceToDepthLayer::validate(in(), out(), options.block_size);
      case Op::depth_to_space: return NEDepthToSpaceLayer::validate(in(), out(), options.block_size);
      case Op::space_to_batch_nd:
      case Op::batch_to_space_nd: return shuffle_batch();
      case Op::channel_shuffle: return NEChannelShuffleLayer::validate(in(), out(), options.count);
      default: throw std::logic_error("the peer knows no function for it");
    }
  }

  const Call& call_;
  std::vector<TensorInfo> inputs_, outputs_;
};

}  // namespace

int main(int /*count*/, char** arguments) {
  opgate::test::libraries::answer<std::vector<Call>>(arguments[1], std::stoul(arguments[2]), [](const auto& calls) {
    for (const Call& call : calls) {
      if (const Status status = Question{call}.validate(); !status) return "because " + status.error_description();
    }
    return std::string{};
  });
}
