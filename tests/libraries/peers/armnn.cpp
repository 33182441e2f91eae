// armnn QUESTIONS FIRST BACKEND PLUGINS: asks an Arm NN backend about the layers that its TFLite frontends make of
// each operator.

#include <array>
#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <armnn/ArmNN.hpp>
#include <armnn/BackendHelper.hpp>

#include <opgate/rules/common/custom_codes.hpp>

#include "libraries/wire.hpp"

namespace {

using namespace armnn;
using opgate::OpView;
using opgate::TensorView;
using Op = opgate::OpType;
using Sizes = std::vector<unsigned>;

DataType type_of(const TensorView& tensor) {
  using Stored = opgate::DataType;
  switch (tensor.type) {
    case Stored::float32: return DataType::Float32;
    case Stored::float16: return DataType::Float16;
    case Stored::bfloat16: return DataType::BFloat16;
    case Stored::int8:
      return tensor.symmetric || tensor.quantization.per_axis() ? DataType::QSymmS8 : DataType::QAsymmS8;
    case Stored::uint8: return DataType::QAsymmU8;
    case Stored::int16: return DataType::QSymmS16;
    case Stored::int32: return DataType::Signed32;
    case Stored::int64: return DataType::Signed64;
    case Stored::boolean: return DataType::Boolean;
    default: throw std::logic_error("Arm NN has no such type");
  }
}

TensorInfo shaped(TensorInfo info, const Sizes& sizes) {
  info.SetShape(sizes.empty() ? TensorShape{1} : TensorShape{static_cast<unsigned>(sizes.size()), sizes.data()});
  return info;
}

Sizes sizes_of(const TensorView& tensor) { return {tensor.shape.stored().begin(), tensor.shape.stored().end()}; }

TensorInfo info_of(const TensorView& tensor) {
  TensorInfo info = shaped({{1}, type_of(tensor), 0, 0, tensor.constant()}, sizes_of(tensor));
  const opgate::Quantization& quantization = tensor.quantization;
  if (quantization.per_axis()) {
    info.SetQuantizationScales({quantization.scales().begin(), quantization.scales().end()});
    info.SetQuantizationDim(static_cast<unsigned>(quantization.axis()));
  } else if (quantization.present()) {
    info.SetQuantizationScale(quantization.scale());
    info.SetQuantizationOffset(static_cast<std::int32_t>(quantization.zero_point()));
  }
  return info;
}

class Question {
 public:
  Question(LayerSupportHandle& backend, const OpView& op) : ask_(backend), op_(op) {}

  std::string objection() {
    bool accepted = layer();
    if (accepted && op_.activation != opgate::Activation::none && !lstms.contains(op_.type)) {
      constexpr std::array fused{Op::unknown, Op::relu, Op::relu_n1_to_1, Op::relu6, Op::tanh};
      accepted = ask_.IsActivationSupported(out(), out(),
                                            activations.at(fused.at(static_cast<std::size_t>(op_.activation))), why());
    }
    // The LSTMs hold their weights themselves.
    for (const TensorInfo& info : std::exchange(read_, {})) {
      if (accepted && info.IsConstant() && !lstms.contains(op_.type)) accepted = ask_.IsConstantSupported(info, why());
    }
    return accepted ? "" : "because " + reason_;
  }

 private:
  using Function = ActivationFunction;
  static constexpr opgate::OpSet lstms{Op::lstm, Op::unidirectional_sequence_lstm};
  static inline const std::map<Op, ActivationDescriptor> activations{{Op::relu, {Function::ReLu}},
                                                                     {Op::relu6, {Function::BoundedReLu, 6, 0}},
                                                                     {Op::relu_n1_to_1, {Function::BoundedReLu, 1, -1}},
                                                                     {Op::leaky_relu, {Function::LeakyReLu, 0.1F}},
                                                                     {Op::logistic, {Function::Sigmoid}},
                                                                     {Op::tanh, {Function::TanH, 1, 1}},
                                                                     {Op::elu, {Function::Elu, 1}},
                                                                     {Op::hard_swish, {Function::HardSwish}},
                                                                     {Op::sqrt, {Function::Sqrt}}};
  static inline const std::map<Op, UnaryOperation> unary{
      {Op::abs, UnaryOperation::Abs},     {Op::ceil, UnaryOperation::Ceil},
      {Op::exp, UnaryOperation::Exp},     {Op::log, UnaryOperation::Log},
      {Op::neg, UnaryOperation::Neg},     {Op::sin, UnaryOperation::Sin},
      {Op::rsqrt, UnaryOperation::Rsqrt}, {Op::logical_not, UnaryOperation::LogicalNot}};
  static inline const std::map<Op, BinaryOperation> binary{
      {Op::add, BinaryOperation::Add},         {Op::sub, BinaryOperation::Sub},
      {Op::mul, BinaryOperation::Mul},         {Op::div, BinaryOperation::Div},
      {Op::maximum, BinaryOperation::Maximum}, {Op::minimum, BinaryOperation::Minimum},
      {Op::pow, BinaryOperation::Power},       {Op::squared_difference, BinaryOperation::SqDiff}};
  static inline const std::map<Op, ReduceOperation> reductions{{Op::sum, ReduceOperation::Sum},
                                                               {Op::reduce_max, ReduceOperation::Max},
                                                               {Op::reduce_min, ReduceOperation::Min},
                                                               {Op::reduce_prod, ReduceOperation::Prod}};

  Optional<std::string&> why() { return Optional<std::string&>{reason_}; }

  /// An input that flows into the layer, as opposed to one of its parameters.
  TensorInfo in(std::size_t index = 0) { return read_.emplace_back(info_of(op_.input(index))); }
  TensorInfo data() { return in(op_.data_operand().index); }
  TensorInfo out(std::size_t index = 0) const { return info_of(op_.output(index)); }
  Optional<TensorInfo> bias() {
    return op_.bias().present() ? Optional<TensorInfo>{in(op_.bias_operand().index)} : EmptyOptional{};
  }

  /// With leading axes of size 1, to the output's rank.
  TensorInfo broadcast(std::size_t index) {
    Sizes sizes = sizes_of(op_.input(index));
    sizes.insert(sizes.begin(), static_cast<std::size_t>(op_.output().rank() - op_.input(index).rank()), 1);
    return shaped(in(index), sizes);
  }

  template <class Number = unsigned>
  std::vector<Number> list(std::size_t input) const {
    std::vector<Number> values;
    for (std::size_t i = 0; i < op_.input(input).value_count(); ++i) {
      values.push_back(static_cast<Number>(op_.input(input).integer(i)));
    }
    return values;
  }
  std::vector<std::pair<unsigned, unsigned>> pairs(std::size_t input) const {
    std::vector<std::pair<unsigned, unsigned>> all;
    const Sizes values = list(input);
    for (std::size_t i = 0; i < values.size(); i += 2) all.emplace_back(values[i], values[i + 1]);
    return all;
  }
  static unsigned positive(std::int64_t axis, int rank) { return static_cast<unsigned>(axis < 0 ? axis + rank : axis); }
  Sizes axes() const {
    std::set<unsigned> sorted;
    for (const int axis : list<int>(1)) sorted.insert(positive(axis, op_.input().rank()));
    return {sorted.begin(), sorted.end()};
  }

  template <class Descriptor>
  Descriptor laid_out(Descriptor descriptor = {}) const {
    descriptor.m_DataLayout = op_.data().layout == opgate::Layout::nhwc ? DataLayout::NHWC : DataLayout::NCHW;
    return descriptor;
  }

  template <class Descriptor>
  Descriptor windowed(const opgate::Border& border) const {
    auto descriptor = laid_out<Descriptor>();
    descriptor.m_PadTop = border.top;
    descriptor.m_PadBottom = border.bottom;
    descriptor.m_PadLeft = border.left;
    descriptor.m_PadRight = border.right;
    descriptor.m_StrideY = op_.kernel.stride.h;
    descriptor.m_StrideX = op_.kernel.stride.w;
    if constexpr (requires { descriptor.m_BiasEnabled; }) descriptor.m_BiasEnabled = op_.bias().present();
    if constexpr (requires { descriptor.m_DilationX; }) {
      descriptor.m_DilationY = op_.kernel.dilation.h;
      descriptor.m_DilationX = op_.kernel.dilation.w;
    }
    return descriptor;
  }

  bool layer() {
    const Op type = op_.type;
    const opgate::Attributes& options = op_.attributes;
    if (activations.contains(type)) return ask_.IsActivationSupported(in(), out(), activations.at(type), why());
    if (unary.contains(type)) return ask_.IsElementwiseUnarySupported(in(), out(), {unary.at(type)}, why());
    if (binary.contains(type)) return combine(binary.at(type));
    if (reductions.contains(type)) return reduce();
    if (lstms.contains(type)) return lstm();
    if (opgate::ops::pools.contains(type)) return pool();
    if (opgate::ops::comparisons.contains(type)) {
      return ask_.IsComparisonSupported(broadcast(0), broadcast(1), out(), {}, why());
    }
    switch (type) {
      case Op::square: return ask_.IsElementwiseBinarySupported(in(), in(), out(), {BinaryOperation::Mul}, why());
      case Op::floor_div:
        return combine(BinaryOperation::Div) &&
               (out().GetDataType() == DataType::Signed32 || ask_.IsFloorSupported(out(), out(), why()));
      case Op::logical_and:
      case Op::logical_or: return ask_.IsLogicalBinarySupported(broadcast(0), broadcast(1), out(), {}, why());
      case Op::prelu: return ask_.IsPreluSupported(broadcast(0), broadcast(1), out(), why());
      case Op::mean: return ask_.IsMeanSupported(in(), out(), {axes(), options.keep_dims}, why());
      case Op::arg_max:
      case Op::arg_min: return find_extreme();
      case Op::softmax: return ask_.IsSoftmaxSupported(in(), out(), {}, why());
      case Op::log_softmax: return ask_.IsLogSoftmaxSupported(in(), out(), {}, why());
      case Op::l2_normalization:
        return ask_.IsL2NormalizationSupported(in(), out(), laid_out<L2NormalizationDescriptor>(), why());
      case Op::local_response_normalization: return normalize();
      case Op::instance_normalization:
        return ask_.IsInstanceNormalizationSupported(in(), out(), laid_out<InstanceNormalizationDescriptor>(), why());
      case Op::floor: return ask_.IsFloorSupported(in(), out(), why());
      case Op::cast: return ask_.IsCastSupported(in(), out(), why());
      case Op::quantize: return ask_.IsQuantizeSupported(in(), out(), why());
      case Op::dequantize: return ask_.IsDequantizeSupported(in(), out(), why());
      case Op::conv_2d:
        return ask_.IsConvolution2dSupported(in(), out(), windowed<Convolution2dDescriptor>(op_.border()), in(1),
                                             bias(), why());
      case Op::depthwise_conv_2d: return convolve_depthwise();
      case Op::transpose_conv:
        return ask_.IsTransposeConvolution2dSupported(
            data(), out(), windowed<TransposeConvolution2dDescriptor>(cropped()), in(1), bias(), why());
      case Op::conv_3d: return convolve_volume();
      case Op::fully_connected: return connect();
      case Op::batch_matmul:
        return ask_.IsBatchMatMulSupported(in(), in(1), out(), {options.adj_x, options.adj_y}, why());
      case Op::custom: return op_.custom_code == opgate::rules::detection_post_process ? detect() : pool_volume();
      default: return move_data();
    }
  }

  bool combine(BinaryOperation operation) {
    return ask_.IsElementwiseBinarySupported(broadcast(0), broadcast(1), out(), {operation}, why());
  }

  bool reduce() {
    ReduceDescriptor descriptor;
    descriptor.m_KeepDims = op_.attributes.keep_dims;
    descriptor.m_vAxis = axes();
    descriptor.m_ReduceOperation = reductions.at(op_.type);
    return ask_.IsReduceSupported(in(), out(), descriptor, why());
  }

  bool find_extreme() {
    ArgMinMaxDescriptor descriptor;
    descriptor.m_Axis = list<int>(1).at(0);
    return ask_.IsArgMinMaxSupported(in(), out(), descriptor, why());
  }

  bool normalize() {
    auto descriptor = laid_out<NormalizationDescriptor>();
    descriptor.m_NormSize = 3;
    return ask_.IsNormalizationSupported(in(), out(), descriptor, why());
  }

  bool pool() {
    auto descriptor = windowed<Pooling2dDescriptor>(op_.border());
    descriptor.m_PoolType = op_.type == Op::max_pool_2d ? PoolingAlgorithm::Max : PoolingAlgorithm::Average;
    if (op_.type == Op::l2_pool_2d) descriptor.m_PoolType = PoolingAlgorithm::L2;
    descriptor.m_PoolHeight = op_.kernel.size.h;
    descriptor.m_PoolWidth = op_.kernel.size.w;
    descriptor.m_PaddingMethod = PaddingMethod::Exclude;
    return ask_.IsPooling2dSupported(in(), out(), descriptor, why());
  }

  /// The window is in options that opgate does not read. This one keeps the shape.
  bool pool_volume() {
    Pooling3dDescriptor descriptor;
    descriptor.m_PoolType = op_.custom_code == "MaxPool3D" ? PoolingAlgorithm::Max : PoolingAlgorithm::Average;
    descriptor.m_PoolWidth = descriptor.m_PoolHeight = descriptor.m_PoolDepth = 1;
    descriptor.m_StrideX = descriptor.m_StrideY = descriptor.m_StrideZ = 1;
    descriptor.m_DataLayout = DataLayout::NDHWC;
    return ask_.IsPooling3dSupported(in(), out(), descriptor, why());
  }

  /// The weights are [1, height, width, channels] in either layout.
  bool convolve_depthwise() {
    const TensorView& weights = op_.weights();
    const auto size = [](std::int64_t n) { return static_cast<unsigned>(n); };
    TensorInfo filters = shaped(in(1), {1, size(weights.height()), size(weights.width()), size(weights.channels())});
    if (weights.quantization.per_axis()) filters.SetQuantizationDim(3);
    return ask_.IsDepthwiseConvolutionSupported(in(), out(), windowed<DepthwiseConvolution2dDescriptor>(op_.border()),
                                                filters, bias(), why());
  }

  /// What a transposed convolution leaves off the span of its kernel.
  opgate::Border cropped() const {
    const auto excess = [](std::int64_t input, std::int64_t kernel, std::int64_t stride, std::int64_t output) {
      return std::max<std::int64_t>((input - 1) * stride + kernel - output, 0);
    };
    const auto rows = excess(op_.data().height(), op_.kernel_size().h, op_.kernel.stride.h, op_.output().height());
    const auto columns = excess(op_.data().width(), op_.kernel_size().w, op_.kernel.stride.w, op_.output().width());
    return {rows / 2, rows - rows / 2, columns / 2, columns - columns / 2};
  }

  bool convolve_volume() {
    auto descriptor = windowed<Convolution3dDescriptor>({});
    descriptor.m_DataLayout = DataLayout::NDHWC;
    return ask_.IsConvolution3dSupported(in(), out(), descriptor, in(1), bias(), why());
  }

  bool connect() {
    FullyConnectedDescriptor descriptor;
    descriptor.m_TransposeWeightMatrix = true;
    descriptor.m_BiasEnabled = op_.bias().present();
    descriptor.m_ConstantWeights = op_.weights().constant();
    const Sizes weights = sizes_of(op_.weights());
    const unsigned rows = static_cast<unsigned>(op_.input().elements()) / weights.at(1);
    return ask_.IsFullyConnectedSupported(shaped(in(), {rows, weights[1]}), shaped(out(), {rows, weights[0]}), in(1),
                                          descriptor.m_BiasEnabled ? in(2) : TensorInfo{{1}, DataType::Float32},
                                          descriptor, why());
  }

  static void set_gate_scales(auto& form) {
    form.m_InputIntermediateScale = form.m_ForgetIntermediateScale = form.m_CellIntermediateScale =
        form.m_OutputIntermediateScale = form.m_HiddenStateScale = 1.0F / 4096;
  }

  bool lstm() {
    using P = LstmInputParamsInfo;
    // clang-format off
    constexpr std::array<const TensorInfo* P::*, 24> members{
        nullptr, &P::m_InputToInputWeights, &P::m_InputToForgetWeights, &P::m_InputToCellWeights,
        &P::m_InputToOutputWeights, &P::m_RecurrentToInputWeights, &P::m_RecurrentToForgetWeights,
        &P::m_RecurrentToCellWeights, &P::m_RecurrentToOutputWeights, &P::m_CellToInputWeights,
        &P::m_CellToForgetWeights, &P::m_CellToOutputWeights, &P::m_InputGateBias, &P::m_ForgetGateBias, &P::m_CellBias,
        &P::m_OutputGateBias, &P::m_ProjectionWeights, &P::m_ProjectionBias, nullptr, nullptr,
        &P::m_InputLayerNormWeights, &P::m_ForgetLayerNormWeights, &P::m_CellLayerNormWeights,
        &P::m_OutputLayerNormWeights};
    // clang-format on
    std::array<TensorInfo, members.size()> infos;
    P weights;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!op_.input(i).present()) continue;
      infos[i] = in(i);
      if (members[i] != nullptr) weights.*members[i] = &infos[i];
    }
    LstmDescriptor form;
    form.m_ActivationFunc = static_cast<unsigned>(opgate::Activation::tanh);
    form.m_CifgEnabled = !op_.input(1).present();
    form.m_PeepholeEnabled = op_.input(10).present();
    form.m_ProjectionEnabled = op_.input(16).present();
    form.m_LayerNormEnabled = op_.input(21).present();
    form.m_TimeMajor = op_.attributes.time_major;
    set_gate_scales(form);
    const TensorInfo& state = infos[18];
    const TensorInfo& cell = infos[19];
    if (op_.type != Op::lstm) {
      return ask_.IsUnidirectionalSequenceLstmSupported(in(), state, cell, state, cell, out(), form, weights, why());
    }
    if (in().GetDataType() == DataType::QAsymmS8 && op_.input(2).symmetric) {
      QLstmDescriptor quantized;
      quantized.m_CifgEnabled = form.m_CifgEnabled;
      quantized.m_PeepholeEnabled = form.m_PeepholeEnabled;
      quantized.m_ProjectionEnabled = form.m_ProjectionEnabled;
      quantized.m_LayerNormEnabled = form.m_LayerNormEnabled;
      set_gate_scales(quantized);
      return ask_.IsQLstmSupported(in(), state, cell, state, cell, out(), quantized, weights, why());
    }
    const TensorInfo scratch = shaped(in(), {cell.GetShape()[0], cell.GetShape()[1] * (form.m_CifgEnabled ? 3 : 4)});
    return ask_.IsLstmSupported(in(), state, cell, scratch, state, cell, out(), form, weights, why());
  }

  bool detect() {
    DetectionPostProcessDescriptor descriptor;
    descriptor.m_MaxDetections = static_cast<unsigned>(op_.output(1).elements());
    descriptor.m_NumClasses = static_cast<unsigned>(op_.input(1).channels() - 1);
    descriptor.m_NmsIouThreshold = 0.5F;
    return ask_.IsDetectionPostProcessSupported(in(), in(1), info_of(op_.input(2)), out(), out(1), out(2), out(3),
                                                descriptor, why());
  }

  bool join() {
    std::vector<TensorInfo> inputs;
    std::vector<TensorShape> shapes;
    std::vector<const TensorInfo*> pointers;
    for (std::size_t i = 0; i < op_.inputs.size(); ++i) shapes.push_back(inputs.emplace_back(in(i)).GetShape());
    for (const TensorInfo& input : inputs) pointers.push_back(&input);
    const unsigned axis = positive(op_.attributes.axis, op_.output().rank());
    if (op_.type == Op::pack) {
      return ask_.IsStackSupported(pointers, out(), {axis, static_cast<unsigned>(inputs.size()), shapes[0]}, why());
    }
    OriginsDescriptor origins(inputs.size(), shapes[0].GetNumDimensions());
    origins.SetConcatAxis(axis);
    return ask_.IsConcatSupported(pointers, out(), origins, why());
  }

  /// An UNPACK's parts keep their axis, which a reshape then drops.
  bool split(std::int64_t named) {
    const unsigned axis = positive(named, op_.data().rank());
    Sizes sizes = sizes_of(op_.data());
    ViewsDescriptor views(op_.outputs.size(), sizes.size());
    std::vector<TensorInfo> parts;
    for (unsigned i = 0, origin = 0; i < op_.outputs.size(); origin += sizes[axis], ++i) {
      sizes[axis] = op_.type == Op::unpack ? 1 : sizes_of(op_.output(i))[axis];
      for (unsigned d = 0; d < sizes.size(); ++d) views.SetViewSize(i, d, sizes[d]);
      views.SetViewOriginCoord(i, axis, origin);
      parts.push_back(shaped(out(i), sizes));
    }
    return ask_.IsSplitterSupported(data(), {parts.begin(), parts.end()}, views, why());
  }

  bool slice_with_strides() {
    StridedSliceDescriptor descriptor{list<int>(1), list<int>(2), list<int>(3)};
    descriptor.m_BeginMask = op_.attributes.begin_mask;
    descriptor.m_EndMask = op_.attributes.end_mask;
    descriptor.m_ShrinkAxisMask = op_.attributes.shrink_axis_mask;
    descriptor.m_EllipsisMask = op_.attributes.ellipsis_mask;
    descriptor.m_NewAxisMask = op_.attributes.new_axis_mask;
    return ask_.IsStridedSliceSupported(in(), out(), descriptor, why());
  }

  bool resize() {
    auto descriptor = laid_out<ResizeDescriptor>();
    descriptor.m_Method = op_.type == Op::resize_bilinear ? ResizeMethod::Bilinear : ResizeMethod::NearestNeighbor;
    descriptor.m_AlignCorners = op_.attributes.align_corners;
    descriptor.m_HalfPixelCenters = op_.attributes.half_pixel_centers;
    return ask_.IsResizeSupported(in(), out(), descriptor, why());
  }

  bool move_data() {
    const opgate::Attributes& options = op_.attributes;
    const auto blocks = laid_out(SpaceToDepthDescriptor(options.block_size, {}));
    const PaddingMode mirror = options.reflect ? PaddingMode::Reflect : PaddingMode::Symmetric;
    if (opgate::ops::reshapes.contains(op_.type))
      return ask_.IsReshapeSupported(in(), out(), {out().GetShape()}, why());
    switch (op_.type) {
      case Op::concatenation:
      case Op::pack: return join();
      case Op::split: return split(op_.input(0).integer());
      case Op::split_v: return split(op_.input(2).integer());
      case Op::unpack: return split(options.axis);
      case Op::pad:
      case Op::padv2: return ask_.IsPadSupported(in(), out(), {pairs(1)}, why());
      case Op::mirror_pad: return ask_.IsPadSupported(in(), out(), {pairs(1), 0, mirror}, why());
      case Op::slice: return ask_.IsSliceSupported(in(), out(), {list(1), sizes_of(op_.output())}, why());
      case Op::strided_slice: return slice_with_strides();
      case Op::transpose:
        return ask_.IsTransposeSupported(in(), out(), {PermutationVector(list(1).data(), list(1).size())}, why());
      case Op::resize_bilinear:
      case Op::resize_nearest_neighbor: return resize();
      case Op::depth_to_space: return ask_.IsDepthToSpaceSupported(in(), out(), blocks, why());
      case Op::space_to_depth: return ask_.IsSpaceToDepthSupported(in(), out(), blocks, why());
      case Op::space_to_batch_nd:
        return ask_.IsSpaceToBatchNdSupported(in(), out(), laid_out(SpaceToBatchNdDescriptor{list(1), pairs(2)}),
                                              why());
      case Op::batch_to_space_nd:
        return ask_.IsBatchToSpaceNdSupported(in(), out(), laid_out(BatchToSpaceNdDescriptor{list(1), pairs(2)}),
                                              why());
      case Op::channel_shuffle:
        return ask_.IsChannelShuffleSupported(
            in(), out(), ChannelShuffleDescriptor(options.count, positive(options.axis, op_.input().rank())), why());
      case Op::gather: return ask_.IsGatherSupported(in(), in(1), out(), {options.axis}, why());
      case Op::gather_nd: return ask_.IsGatherNdSupported(in(), in(1), out(), why());
      case Op::reverse_v2: return ask_.IsReverseV2Supported(in(), in(1), out(), why());
      case Op::tile: return ask_.IsTileSupported(in(), out(), TileDescriptor{list(1)}, why());
      case Op::fill: return ask_.IsFillSupported(in(), out(), {}, why());
      case Op::rank: return ask_.IsRankSupported(in(), out(), why());
      case Op::shape: return ask_.IsShapeSupported(in(), out(), why());
      default: throw std::logic_error("the peer knows no layer for it");
    }
  }

  LayerSupportHandle& ask_;
  const OpView& op_;
  std::vector<TensorInfo> read_;
  std::string reason_;
};

}  // namespace

int main(int /*count*/, char** arguments) {
  // The backends are plug-ins, which a runtime loads.
  IRuntime::CreationOptions options;
  options.m_DynamicBackendsPath = arguments[4];
  const IRuntimePtr runtime = IRuntime::Create(options);
  LayerSupportHandle backend = GetILayerSupportByBackendId(arguments[3]);
  if (!backend.IsBackendRegistered()) return 1;
  opgate::test::libraries::answer<opgate::Operator>(arguments[1], std::stoul(arguments[2]), [&](const auto& op) {
    return Question{backend, op.view()}.objection();
  });
}
