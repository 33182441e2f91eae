// Every public header path of release 0.1.0, each followed by the names that it declares, their enumerators and public
// members, and a call of each function. Listed from clang's syntax tree. With -DONLY=N, just the Nth header is compiled.
#include <cstddef>
#include <cstdint>
#include <utility>

#ifdef ONLY
#define PINNED(n) (ONLY == n)
#else
#define PINNED(n) 1
#endif

namespace pin {
/// A value of this type.
template <class T>
T&& a();
/// Compiles if its arguments do.
template <class...>
struct valid;
}  // namespace pin

#if PINNED(1)
#include <opgate/view/arithmetic.hpp>
namespace pin::header1 {
namespace names0 { using opgate::saturated, opgate::saturating_mul, opgate::saturating_add, opgate::ceil_div,
  opgate::Range; }
using uses = valid<
  decltype(opgate::saturating_mul(a<std::int64_t>(), a<std::int64_t>())),
  decltype(opgate::saturating_add(a<std::int64_t>(), a<std::int64_t>())),
  decltype(opgate::ceil_div(a<std::int64_t>(), a<std::int64_t>())),
  decltype(opgate::Range{.min = a<decltype(opgate::Range::min)>(), .max = a<decltype(opgate::Range::max)>()}),
  decltype(a<const opgate::Range&>().contains(a<std::int64_t>()))>;
}
#endif

#if PINNED(2)
#include <opgate/view/attributes.hpp>
namespace pin::header2 {
namespace names0 { using opgate::Activation, opgate::name, opgate::Attributes; }
using uses = valid<
  decltype(opgate::Activation::none), decltype(opgate::Activation::relu), decltype(opgate::Activation::relu_n1_to_1),
  decltype(opgate::Activation::relu6), decltype(opgate::Activation::tanh), decltype(opgate::Activation::sign_bit),
  decltype(opgate::Activation::unknown), decltype(opgate::name(a<opgate::Activation>())),
  decltype(opgate::Attributes{.axis = a<decltype(opgate::Attributes::axis)>(), .batch_dims = a<decltype(opgate::Attributes::batch_dims)>(), .count = a<decltype(opgate::Attributes::count)>(), .depth_multiplier = a<decltype(opgate::Attributes::depth_multiplier)>(), .block_size = a<decltype(opgate::Attributes::block_size)>(), .begin_mask = a<decltype(opgate::Attributes::begin_mask)>(), .end_mask = a<decltype(opgate::Attributes::end_mask)>(), .ellipsis_mask = a<decltype(opgate::Attributes::ellipsis_mask)>(), .new_axis_mask = a<decltype(opgate::Attributes::new_axis_mask)>(), .shrink_axis_mask = a<decltype(opgate::Attributes::shrink_axis_mask)>(), .alpha = a<decltype(opgate::Attributes::alpha)>(), .beta = a<decltype(opgate::Attributes::beta)>(), .cell_clip = a<decltype(opgate::Attributes::cell_clip)>(), .proj_clip = a<decltype(opgate::Attributes::proj_clip)>(), .keep_dims = a<decltype(opgate::Attributes::keep_dims)>(), .align_corners = a<decltype(opgate::Attributes::align_corners)>(), .half_pixel_centers = a<decltype(opgate::Attributes::half_pixel_centers)>(), .adj_x = a<decltype(opgate::Attributes::adj_x)>(), .adj_y = a<decltype(opgate::Attributes::adj_y)>(), .offset = a<decltype(opgate::Attributes::offset)>(), .reflect = a<decltype(opgate::Attributes::reflect)>(), .time_major = a<decltype(opgate::Attributes::time_major)>(), .diagonal_recurrent = a<decltype(opgate::Attributes::diagonal_recurrent)>(), .pot_scale_int16 = a<decltype(opgate::Attributes::pot_scale_int16)>(), .shuffled_weights = a<decltype(opgate::Attributes::shuffled_weights)>(), .approximate = a<decltype(opgate::Attributes::approximate)>()})>;
}
#endif

#if PINNED(3)
#include <opgate/view/enum_set.hpp>
namespace pin::header3 {
namespace names0 { using opgate::EnumSet; }
}
#endif

#if PINNED(4)
#include <opgate/view/data_type.hpp>
namespace pin::header4 {
namespace names0 { using opgate::DataType, opgate::is_defined, opgate::TypeSet, opgate::name, opgate::bit_width,
  opgate::is_float, opgate::is_integer, opgate::is_unsigned, opgate::parse_data_type; }
namespace names1 { using opgate::types::floats, opgate::types::signed_integers, opgate::types::unsigned_integers,
  opgate::types::integers; }
using uses = valid<
  decltype(opgate::DataType::none), decltype(opgate::DataType::unknown), decltype(opgate::DataType::float32),
  decltype(opgate::DataType::float16), decltype(opgate::DataType::bfloat16), decltype(opgate::DataType::float64),
  decltype(opgate::DataType::int4), decltype(opgate::DataType::int8), decltype(opgate::DataType::int16),
  decltype(opgate::DataType::int32), decltype(opgate::DataType::int64), decltype(opgate::DataType::uint8),
  decltype(opgate::DataType::uint16), decltype(opgate::DataType::uint32), decltype(opgate::DataType::uint64),
  decltype(opgate::DataType::boolean), decltype(opgate::DataType::string), decltype(opgate::DataType::complex64),
  decltype(opgate::DataType::complex128), decltype(opgate::DataType::resource), decltype(opgate::DataType::variant),
  decltype(opgate::DataType::qs8), decltype(opgate::DataType::qs16),
  decltype(opgate::is_defined(a<opgate::DataType>())), decltype(opgate::types::none), decltype(opgate::types::unknown),
  decltype(opgate::types::float32), decltype(opgate::types::float16), decltype(opgate::types::bfloat16),
  decltype(opgate::types::float64), decltype(opgate::types::int4), decltype(opgate::types::int8),
  decltype(opgate::types::int16), decltype(opgate::types::int32), decltype(opgate::types::int64),
  decltype(opgate::types::uint8), decltype(opgate::types::uint16), decltype(opgate::types::uint32),
  decltype(opgate::types::uint64), decltype(opgate::types::boolean), decltype(opgate::types::string),
  decltype(opgate::types::complex64), decltype(opgate::types::complex128), decltype(opgate::types::resource),
  decltype(opgate::types::variant), decltype(opgate::types::qs8), decltype(opgate::types::qs16),
  decltype(opgate::name(a<opgate::DataType>())), decltype(opgate::bit_width(a<opgate::DataType>())),
  decltype(opgate::is_float(a<opgate::DataType>())), decltype(opgate::is_integer(a<opgate::DataType>())),
  decltype(opgate::is_unsigned(a<opgate::DataType>())), decltype(opgate::parse_data_type(a<std::string_view>()))>;
}
#endif

#if PINNED(5)
#include <opgate/view/shape.hpp>
namespace pin::header5 {
namespace names0 { using opgate::max_rank, opgate::unknown_dim, opgate::Shape; }
using uses = valid<
  decltype(opgate::Shape()), decltype(a<const opgate::Shape&>().rank()),
  decltype(a<const opgate::Shape&>().operator[](a<std::int64_t>())),
  decltype(a<const opgate::Shape&>().from_end(a<int>())),
  decltype(a<const opgate::Shape&>().product(a<int>(), a<int>())), decltype(a<const opgate::Shape&>().elements()),
  decltype(a<opgate::Shape::Iterator*>()), decltype(opgate::Shape::Iterator(a<const opgate::Shape&>(), a<int>())),
  decltype(a<const opgate::Shape::Iterator&>().operator*()), decltype(a<opgate::Shape::Iterator&>().operator++()),
  decltype(a<const opgate::Shape::Iterator&>().operator==(a<const opgate::Shape::Iterator&>())),
  decltype(a<const opgate::Shape&>().begin()), decltype(a<const opgate::Shape&>().end()),
  decltype(a<const opgate::Shape&>().stored())>;
}
#endif

#if PINNED(6)
#include <opgate/view/dims.hpp>
namespace pin::header6 {
namespace names0 { using opgate::Dims; }
using uses = valid<
  decltype(opgate::Dims()), decltype(opgate::Dims(a<std::initializer_list<std::int64_t>>())),
  decltype(opgate::Dims(a<const opgate::Shape&>())), decltype(a<const opgate::Dims&>().rank()),
  decltype(a<const opgate::Dims&>().operator[](a<std::int64_t>())),
  decltype(a<opgate::Dims&>().set(a<std::int64_t>(), a<std::int64_t>())),
  decltype(a<opgate::Dims&>().push_back(a<std::int64_t>())), decltype(a<const opgate::Dims&>().shape())>;
}
#endif

#if PINNED(7)
#include <opgate/view/kernel.hpp>
namespace pin::header7 {
namespace names0 { using opgate::Extent, opgate::Border, opgate::Padding, opgate::Kernel, opgate::dilated,
  opgate::same_padding; }
using uses = valid<
  decltype(opgate::Extent{.h = a<decltype(opgate::Extent::h)>(), .w = a<decltype(opgate::Extent::w)>()}),
  decltype(opgate::Border{.top = a<decltype(opgate::Border::top)>(), .bottom = a<decltype(opgate::Border::bottom)>(), .left = a<decltype(opgate::Border::left)>(), .right = a<decltype(opgate::Border::right)>()}),
  decltype(a<const opgate::Border&>().empty()), decltype(opgate::Padding::valid), decltype(opgate::Padding::same),
  decltype(opgate::Padding::given),
  decltype(opgate::Kernel{.size = a<decltype(opgate::Kernel::size)>(), .stride = a<decltype(opgate::Kernel::stride)>(), .dilation = a<decltype(opgate::Kernel::dilation)>(), .padding = a<decltype(opgate::Kernel::padding)>(), .border = a<decltype(opgate::Kernel::border)>()}),
  decltype(opgate::dilated(a<int>(), a<int>())),
  decltype(opgate::same_padding(a<std::int64_t>(), a<std::int64_t>(), a<std::int64_t>()))>;
}
#endif

#if PINNED(8)
#include <opgate/view/library_options.hpp>
namespace pin::header8 {
namespace names0 { using opgate::ConvMethod, opgate::ActivationFunction, opgate::RoundingPolicy, opgate::Interleaving,
  opgate::LibraryOptions; }
using uses = valid<
  decltype(opgate::ConvMethod::automatic), decltype(opgate::ConvMethod::gemm),
  decltype(opgate::ConvMethod::gemm_conv2d), decltype(opgate::ConvMethod::winograd),
  decltype(opgate::ConvMethod::direct), decltype(opgate::ActivationFunction::none),
  decltype(opgate::ActivationFunction::relu), decltype(opgate::ActivationFunction::bounded_relu),
  decltype(opgate::ActivationFunction::lu_bounded_relu), decltype(opgate::ActivationFunction::leaky_relu),
  decltype(opgate::ActivationFunction::logistic), decltype(opgate::ActivationFunction::tanh),
  decltype(opgate::ActivationFunction::hard_swish), decltype(opgate::ActivationFunction::gelu),
  decltype(opgate::ActivationFunction::soft_relu), decltype(opgate::ActivationFunction::elu),
  decltype(opgate::ActivationFunction::abs), decltype(opgate::ActivationFunction::square),
  decltype(opgate::ActivationFunction::sqrt), decltype(opgate::ActivationFunction::linear),
  decltype(opgate::ActivationFunction::identity), decltype(opgate::ActivationFunction::swish),
  decltype(opgate::RoundingPolicy::to_zero), decltype(opgate::RoundingPolicy::to_nearest_up),
  decltype(opgate::RoundingPolicy::to_nearest_even),
  decltype(opgate::Interleaving{.m = a<decltype(opgate::Interleaving::m)>(), .n = a<decltype(opgate::Interleaving::n)>(), .k = a<decltype(opgate::Interleaving::k)>(), .a_multiplier = a<decltype(opgate::Interleaving::a_multiplier)>(), .b_multiplier = a<decltype(opgate::Interleaving::b_multiplier)>()}),
  decltype(opgate::LibraryOptions{.interleaving = a<decltype(opgate::LibraryOptions::interleaving)>(), .scale = a<decltype(opgate::LibraryOptions::scale)>(), .groups = a<decltype(opgate::LibraryOptions::groups)>(), .output_depth = a<decltype(opgate::LibraryOptions::output_depth)>(), .method = a<decltype(opgate::LibraryOptions::method)>(), .activation = a<decltype(opgate::LibraryOptions::activation)>(), .rounding = a<decltype(opgate::LibraryOptions::rounding)>(), .fast_math = a<decltype(opgate::LibraryOptions::fast_math)>(), .wrap = a<decltype(opgate::LibraryOptions::wrap)>(), .round_up = a<decltype(opgate::LibraryOptions::round_up)>(), .include_padding = a<decltype(opgate::LibraryOptions::include_padding)>(), .crossed_layout = a<decltype(opgate::LibraryOptions::crossed_layout)>(), .kernel_indices = a<decltype(opgate::LibraryOptions::kernel_indices)>(), .transposed_weights = a<decltype(opgate::LibraryOptions::transposed_weights)>(), .reshaped = a<decltype(opgate::LibraryOptions::reshaped)>(), .input_3d = a<decltype(opgate::LibraryOptions::input_3d)>(), .bias_column = a<decltype(opgate::LibraryOptions::bias_column)>(), .scaled_sum = a<decltype(opgate::LibraryOptions::scaled_sum)>(), .area = a<decltype(opgate::LibraryOptions::area)>(), .replicate_border = a<decltype(opgate::LibraryOptions::replicate_border)>(), .use_padding = a<decltype(opgate::LibraryOptions::use_padding)>(), .in_place = a<decltype(opgate::LibraryOptions::in_place)>()})>;
}
#endif

#if PINNED(9)
#include <opgate/view/op_type.hpp>
namespace pin::header9 {
namespace names0 { using opgate::OpType, opgate::op_type_capacity, opgate::op_type_from_builtin, opgate::is_defined,
  opgate::name, opgate::parse_op_type; }
using uses = valid<
  decltype(opgate::OpType::add), decltype(opgate::OpType::average_pool_2d), decltype(opgate::OpType::concatenation),
  decltype(opgate::OpType::conv_2d), decltype(opgate::OpType::depthwise_conv_2d),
  decltype(opgate::OpType::depth_to_space), decltype(opgate::OpType::dequantize),
  decltype(opgate::OpType::embedding_lookup), decltype(opgate::OpType::floor),
  decltype(opgate::OpType::fully_connected), decltype(opgate::OpType::hashtable_lookup),
  decltype(opgate::OpType::l2_normalization), decltype(opgate::OpType::l2_pool_2d),
  decltype(opgate::OpType::local_response_normalization), decltype(opgate::OpType::logistic),
  decltype(opgate::OpType::lsh_projection), decltype(opgate::OpType::lstm), decltype(opgate::OpType::max_pool_2d),
  decltype(opgate::OpType::mul), decltype(opgate::OpType::relu), decltype(opgate::OpType::relu_n1_to_1),
  decltype(opgate::OpType::relu6), decltype(opgate::OpType::reshape), decltype(opgate::OpType::resize_bilinear),
  decltype(opgate::OpType::rnn), decltype(opgate::OpType::softmax), decltype(opgate::OpType::space_to_depth),
  decltype(opgate::OpType::svdf), decltype(opgate::OpType::tanh), decltype(opgate::OpType::concat_embeddings),
  decltype(opgate::OpType::skip_gram), decltype(opgate::OpType::call), decltype(opgate::OpType::custom),
  decltype(opgate::OpType::embedding_lookup_sparse), decltype(opgate::OpType::pad),
  decltype(opgate::OpType::unidirectional_sequence_rnn), decltype(opgate::OpType::gather),
  decltype(opgate::OpType::batch_to_space_nd), decltype(opgate::OpType::space_to_batch_nd),
  decltype(opgate::OpType::transpose), decltype(opgate::OpType::mean), decltype(opgate::OpType::sub),
  decltype(opgate::OpType::div), decltype(opgate::OpType::squeeze),
  decltype(opgate::OpType::unidirectional_sequence_lstm), decltype(opgate::OpType::strided_slice),
  decltype(opgate::OpType::bidirectional_sequence_rnn), decltype(opgate::OpType::exp),
  decltype(opgate::OpType::topk_v2), decltype(opgate::OpType::split), decltype(opgate::OpType::log_softmax),
  decltype(opgate::OpType::delegate), decltype(opgate::OpType::bidirectional_sequence_lstm),
  decltype(opgate::OpType::cast), decltype(opgate::OpType::prelu), decltype(opgate::OpType::maximum),
  decltype(opgate::OpType::arg_max), decltype(opgate::OpType::minimum), decltype(opgate::OpType::less),
  decltype(opgate::OpType::neg), decltype(opgate::OpType::padv2), decltype(opgate::OpType::greater),
  decltype(opgate::OpType::greater_equal), decltype(opgate::OpType::less_equal), decltype(opgate::OpType::select),
  decltype(opgate::OpType::slice), decltype(opgate::OpType::sin), decltype(opgate::OpType::transpose_conv),
  decltype(opgate::OpType::sparse_to_dense), decltype(opgate::OpType::tile), decltype(opgate::OpType::expand_dims),
  decltype(opgate::OpType::equal), decltype(opgate::OpType::not_equal), decltype(opgate::OpType::log),
  decltype(opgate::OpType::sum), decltype(opgate::OpType::sqrt), decltype(opgate::OpType::rsqrt),
  decltype(opgate::OpType::shape), decltype(opgate::OpType::pow), decltype(opgate::OpType::arg_min),
  decltype(opgate::OpType::fake_quant), decltype(opgate::OpType::reduce_prod), decltype(opgate::OpType::reduce_max),
  decltype(opgate::OpType::pack), decltype(opgate::OpType::logical_or), decltype(opgate::OpType::one_hot),
  decltype(opgate::OpType::logical_and), decltype(opgate::OpType::logical_not), decltype(opgate::OpType::unpack),
  decltype(opgate::OpType::reduce_min), decltype(opgate::OpType::floor_div), decltype(opgate::OpType::reduce_any),
  decltype(opgate::OpType::square), decltype(opgate::OpType::zeros_like), decltype(opgate::OpType::fill),
  decltype(opgate::OpType::floor_mod), decltype(opgate::OpType::range),
  decltype(opgate::OpType::resize_nearest_neighbor), decltype(opgate::OpType::leaky_relu),
  decltype(opgate::OpType::squared_difference), decltype(opgate::OpType::mirror_pad), decltype(opgate::OpType::abs),
  decltype(opgate::OpType::split_v), decltype(opgate::OpType::unique), decltype(opgate::OpType::ceil),
  decltype(opgate::OpType::reverse_v2), decltype(opgate::OpType::add_n), decltype(opgate::OpType::gather_nd),
  decltype(opgate::OpType::cos), decltype(opgate::OpType::where), decltype(opgate::OpType::rank),
  decltype(opgate::OpType::elu), decltype(opgate::OpType::reverse_sequence), decltype(opgate::OpType::matrix_diag),
  decltype(opgate::OpType::quantize), decltype(opgate::OpType::matrix_set_diag), decltype(opgate::OpType::round),
  decltype(opgate::OpType::hard_swish), decltype(opgate::OpType::if_op), decltype(opgate::OpType::while_op),
  decltype(opgate::OpType::non_max_suppression_v4), decltype(opgate::OpType::non_max_suppression_v5),
  decltype(opgate::OpType::scatter_nd), decltype(opgate::OpType::select_v2), decltype(opgate::OpType::densify),
  decltype(opgate::OpType::segment_sum), decltype(opgate::OpType::batch_matmul),
  decltype(opgate::OpType::placeholder_for_greater_op_codes), decltype(opgate::OpType::cumsum),
  decltype(opgate::OpType::call_once), decltype(opgate::OpType::broadcast_to), decltype(opgate::OpType::rfft2d),
  decltype(opgate::OpType::conv_3d), decltype(opgate::OpType::imag), decltype(opgate::OpType::real),
  decltype(opgate::OpType::complex_abs), decltype(opgate::OpType::hashtable), decltype(opgate::OpType::hashtable_find),
  decltype(opgate::OpType::hashtable_import), decltype(opgate::OpType::hashtable_size),
  decltype(opgate::OpType::reduce_all), decltype(opgate::OpType::conv_3d_transpose),
  decltype(opgate::OpType::var_handle), decltype(opgate::OpType::read_variable),
  decltype(opgate::OpType::assign_variable), decltype(opgate::OpType::broadcast_args),
  decltype(opgate::OpType::random_standard_normal), decltype(opgate::OpType::bucketize),
  decltype(opgate::OpType::random_uniform), decltype(opgate::OpType::multinomial), decltype(opgate::OpType::gelu),
  decltype(opgate::OpType::dynamic_update_slice), decltype(opgate::OpType::relu_0_to_1),
  decltype(opgate::OpType::unsorted_segment_prod), decltype(opgate::OpType::unsorted_segment_max),
  decltype(opgate::OpType::unsorted_segment_sum), decltype(opgate::OpType::atan2),
  decltype(opgate::OpType::unsorted_segment_min), decltype(opgate::OpType::sign), decltype(opgate::OpType::bitcast),
  decltype(opgate::OpType::bitwise_xor), decltype(opgate::OpType::right_shift),
  decltype(opgate::OpType::stablehlo_logistic), decltype(opgate::OpType::stablehlo_add),
  decltype(opgate::OpType::stablehlo_divide), decltype(opgate::OpType::stablehlo_multiply),
  decltype(opgate::OpType::stablehlo_maximum), decltype(opgate::OpType::stablehlo_reshape),
  decltype(opgate::OpType::stablehlo_clamp), decltype(opgate::OpType::stablehlo_concatenate),
  decltype(opgate::OpType::stablehlo_broadcast_in_dim), decltype(opgate::OpType::stablehlo_convolution),
  decltype(opgate::OpType::stablehlo_slice), decltype(opgate::OpType::stablehlo_custom_call),
  decltype(opgate::OpType::stablehlo_reduce), decltype(opgate::OpType::stablehlo_abs),
  decltype(opgate::OpType::stablehlo_and), decltype(opgate::OpType::stablehlo_cosine),
  decltype(opgate::OpType::stablehlo_exponential), decltype(opgate::OpType::stablehlo_floor),
  decltype(opgate::OpType::stablehlo_log), decltype(opgate::OpType::stablehlo_minimum),
  decltype(opgate::OpType::stablehlo_negate), decltype(opgate::OpType::stablehlo_or),
  decltype(opgate::OpType::stablehlo_power), decltype(opgate::OpType::stablehlo_remainder),
  decltype(opgate::OpType::stablehlo_rsqrt), decltype(opgate::OpType::stablehlo_select),
  decltype(opgate::OpType::stablehlo_subtract), decltype(opgate::OpType::stablehlo_tanh),
  decltype(opgate::OpType::stablehlo_scatter), decltype(opgate::OpType::stablehlo_compare),
  decltype(opgate::OpType::stablehlo_convert), decltype(opgate::OpType::stablehlo_dynamic_slice),
  decltype(opgate::OpType::stablehlo_dynamic_update_slice), decltype(opgate::OpType::stablehlo_pad),
  decltype(opgate::OpType::stablehlo_iota), decltype(opgate::OpType::stablehlo_dot_general),
  decltype(opgate::OpType::stablehlo_reduce_window), decltype(opgate::OpType::stablehlo_sort),
  decltype(opgate::OpType::stablehlo_while), decltype(opgate::OpType::stablehlo_gather),
  decltype(opgate::OpType::stablehlo_transpose), decltype(opgate::OpType::dilate),
  decltype(opgate::OpType::stablehlo_rng_bit_generator), decltype(opgate::OpType::reduce_window),
  decltype(opgate::OpType::stablehlo_composite), decltype(opgate::OpType::stablehlo_shift_left),
  decltype(opgate::OpType::stablehlo_cbrt), decltype(opgate::OpType::stablehlo_case), decltype(opgate::OpType::unknown),
  decltype(opgate::OpType::input), decltype(opgate::OpType::output), decltype(opgate::OpType::constant),
  decltype(opgate::OpType::channel_shuffle), decltype(opgate::OpType::instance_normalization),
  decltype(opgate::OpType::count_leading_zeros), decltype(opgate::OpType::left_shift), decltype(opgate::OpType::gemm),
  decltype(opgate::OpType::gemm_lowp), decltype(opgate::OpType::matrix_multiply),
  decltype(opgate::OpType::weights_reshape), decltype(opgate::OpType::im2col), decltype(opgate::OpType::col2im),
  decltype(opgate::op_type_from_builtin(a<std::int64_t>())), decltype(opgate::is_defined(a<opgate::OpType>())),
  decltype(opgate::name(a<opgate::OpType>())), decltype(opgate::parse_op_type(a<std::string_view>()))>;
}
#endif

#if PINNED(10)
#include <opgate/view/op_set.hpp>
namespace pin::header10 {
namespace names0 { using opgate::OpSet; }
namespace names1 { using opgate::ops::all, opgate::ops::convolutions, opgate::ops::weighted, opgate::ops::pools,
  opgate::ops::resizes, opgate::ops::reshapes, opgate::ops::pads, opgate::ops::relus, opgate::ops::reductions,
  opgate::ops::comparisons, opgate::ops::binary_arithmetic; }
using uses = valid<
  decltype(opgate::ops::add), decltype(opgate::ops::average_pool_2d), decltype(opgate::ops::concatenation),
  decltype(opgate::ops::conv_2d), decltype(opgate::ops::depthwise_conv_2d), decltype(opgate::ops::depth_to_space),
  decltype(opgate::ops::dequantize), decltype(opgate::ops::embedding_lookup), decltype(opgate::ops::floor),
  decltype(opgate::ops::fully_connected), decltype(opgate::ops::hashtable_lookup),
  decltype(opgate::ops::l2_normalization), decltype(opgate::ops::l2_pool_2d),
  decltype(opgate::ops::local_response_normalization), decltype(opgate::ops::logistic),
  decltype(opgate::ops::lsh_projection), decltype(opgate::ops::lstm), decltype(opgate::ops::max_pool_2d),
  decltype(opgate::ops::mul), decltype(opgate::ops::relu), decltype(opgate::ops::relu_n1_to_1),
  decltype(opgate::ops::relu6), decltype(opgate::ops::reshape), decltype(opgate::ops::resize_bilinear),
  decltype(opgate::ops::rnn), decltype(opgate::ops::softmax), decltype(opgate::ops::space_to_depth),
  decltype(opgate::ops::svdf), decltype(opgate::ops::tanh), decltype(opgate::ops::concat_embeddings),
  decltype(opgate::ops::skip_gram), decltype(opgate::ops::call), decltype(opgate::ops::custom),
  decltype(opgate::ops::embedding_lookup_sparse), decltype(opgate::ops::pad),
  decltype(opgate::ops::unidirectional_sequence_rnn), decltype(opgate::ops::gather),
  decltype(opgate::ops::batch_to_space_nd), decltype(opgate::ops::space_to_batch_nd), decltype(opgate::ops::transpose),
  decltype(opgate::ops::mean), decltype(opgate::ops::sub), decltype(opgate::ops::div), decltype(opgate::ops::squeeze),
  decltype(opgate::ops::unidirectional_sequence_lstm), decltype(opgate::ops::strided_slice),
  decltype(opgate::ops::bidirectional_sequence_rnn), decltype(opgate::ops::exp), decltype(opgate::ops::topk_v2),
  decltype(opgate::ops::split), decltype(opgate::ops::log_softmax), decltype(opgate::ops::delegate),
  decltype(opgate::ops::bidirectional_sequence_lstm), decltype(opgate::ops::cast), decltype(opgate::ops::prelu),
  decltype(opgate::ops::maximum), decltype(opgate::ops::arg_max), decltype(opgate::ops::minimum),
  decltype(opgate::ops::less), decltype(opgate::ops::neg), decltype(opgate::ops::padv2), decltype(opgate::ops::greater),
  decltype(opgate::ops::greater_equal), decltype(opgate::ops::less_equal), decltype(opgate::ops::select),
  decltype(opgate::ops::slice), decltype(opgate::ops::sin), decltype(opgate::ops::transpose_conv),
  decltype(opgate::ops::sparse_to_dense), decltype(opgate::ops::tile), decltype(opgate::ops::expand_dims),
  decltype(opgate::ops::equal), decltype(opgate::ops::not_equal), decltype(opgate::ops::log),
  decltype(opgate::ops::sum), decltype(opgate::ops::sqrt), decltype(opgate::ops::rsqrt), decltype(opgate::ops::shape),
  decltype(opgate::ops::pow), decltype(opgate::ops::arg_min), decltype(opgate::ops::fake_quant),
  decltype(opgate::ops::reduce_prod), decltype(opgate::ops::reduce_max), decltype(opgate::ops::pack),
  decltype(opgate::ops::logical_or), decltype(opgate::ops::one_hot), decltype(opgate::ops::logical_and),
  decltype(opgate::ops::logical_not), decltype(opgate::ops::unpack), decltype(opgate::ops::reduce_min),
  decltype(opgate::ops::floor_div), decltype(opgate::ops::reduce_any), decltype(opgate::ops::square),
  decltype(opgate::ops::zeros_like), decltype(opgate::ops::fill), decltype(opgate::ops::floor_mod),
  decltype(opgate::ops::range), decltype(opgate::ops::resize_nearest_neighbor), decltype(opgate::ops::leaky_relu),
  decltype(opgate::ops::squared_difference), decltype(opgate::ops::mirror_pad), decltype(opgate::ops::abs),
  decltype(opgate::ops::split_v), decltype(opgate::ops::unique), decltype(opgate::ops::ceil),
  decltype(opgate::ops::reverse_v2), decltype(opgate::ops::add_n), decltype(opgate::ops::gather_nd),
  decltype(opgate::ops::cos), decltype(opgate::ops::where), decltype(opgate::ops::rank), decltype(opgate::ops::elu),
  decltype(opgate::ops::reverse_sequence), decltype(opgate::ops::matrix_diag), decltype(opgate::ops::quantize),
  decltype(opgate::ops::matrix_set_diag), decltype(opgate::ops::round), decltype(opgate::ops::hard_swish),
  decltype(opgate::ops::if_op), decltype(opgate::ops::while_op), decltype(opgate::ops::non_max_suppression_v4),
  decltype(opgate::ops::non_max_suppression_v5), decltype(opgate::ops::scatter_nd), decltype(opgate::ops::select_v2),
  decltype(opgate::ops::densify), decltype(opgate::ops::segment_sum), decltype(opgate::ops::batch_matmul),
  decltype(opgate::ops::placeholder_for_greater_op_codes), decltype(opgate::ops::cumsum),
  decltype(opgate::ops::call_once), decltype(opgate::ops::broadcast_to), decltype(opgate::ops::rfft2d),
  decltype(opgate::ops::conv_3d), decltype(opgate::ops::imag), decltype(opgate::ops::real),
  decltype(opgate::ops::complex_abs), decltype(opgate::ops::hashtable), decltype(opgate::ops::hashtable_find),
  decltype(opgate::ops::hashtable_import), decltype(opgate::ops::hashtable_size), decltype(opgate::ops::reduce_all),
  decltype(opgate::ops::conv_3d_transpose), decltype(opgate::ops::var_handle), decltype(opgate::ops::read_variable),
  decltype(opgate::ops::assign_variable), decltype(opgate::ops::broadcast_args),
  decltype(opgate::ops::random_standard_normal), decltype(opgate::ops::bucketize),
  decltype(opgate::ops::random_uniform), decltype(opgate::ops::multinomial), decltype(opgate::ops::gelu),
  decltype(opgate::ops::dynamic_update_slice), decltype(opgate::ops::relu_0_to_1),
  decltype(opgate::ops::unsorted_segment_prod), decltype(opgate::ops::unsorted_segment_max),
  decltype(opgate::ops::unsorted_segment_sum), decltype(opgate::ops::atan2),
  decltype(opgate::ops::unsorted_segment_min), decltype(opgate::ops::sign), decltype(opgate::ops::bitcast),
  decltype(opgate::ops::bitwise_xor), decltype(opgate::ops::right_shift), decltype(opgate::ops::stablehlo_logistic),
  decltype(opgate::ops::stablehlo_add), decltype(opgate::ops::stablehlo_divide),
  decltype(opgate::ops::stablehlo_multiply), decltype(opgate::ops::stablehlo_maximum),
  decltype(opgate::ops::stablehlo_reshape), decltype(opgate::ops::stablehlo_clamp),
  decltype(opgate::ops::stablehlo_concatenate), decltype(opgate::ops::stablehlo_broadcast_in_dim),
  decltype(opgate::ops::stablehlo_convolution), decltype(opgate::ops::stablehlo_slice),
  decltype(opgate::ops::stablehlo_custom_call), decltype(opgate::ops::stablehlo_reduce),
  decltype(opgate::ops::stablehlo_abs), decltype(opgate::ops::stablehlo_and), decltype(opgate::ops::stablehlo_cosine),
  decltype(opgate::ops::stablehlo_exponential), decltype(opgate::ops::stablehlo_floor),
  decltype(opgate::ops::stablehlo_log), decltype(opgate::ops::stablehlo_minimum),
  decltype(opgate::ops::stablehlo_negate), decltype(opgate::ops::stablehlo_or), decltype(opgate::ops::stablehlo_power),
  decltype(opgate::ops::stablehlo_remainder), decltype(opgate::ops::stablehlo_rsqrt),
  decltype(opgate::ops::stablehlo_select), decltype(opgate::ops::stablehlo_subtract),
  decltype(opgate::ops::stablehlo_tanh), decltype(opgate::ops::stablehlo_scatter),
  decltype(opgate::ops::stablehlo_compare), decltype(opgate::ops::stablehlo_convert),
  decltype(opgate::ops::stablehlo_dynamic_slice), decltype(opgate::ops::stablehlo_dynamic_update_slice),
  decltype(opgate::ops::stablehlo_pad), decltype(opgate::ops::stablehlo_iota),
  decltype(opgate::ops::stablehlo_dot_general), decltype(opgate::ops::stablehlo_reduce_window),
  decltype(opgate::ops::stablehlo_sort), decltype(opgate::ops::stablehlo_while),
  decltype(opgate::ops::stablehlo_gather), decltype(opgate::ops::stablehlo_transpose), decltype(opgate::ops::dilate),
  decltype(opgate::ops::stablehlo_rng_bit_generator), decltype(opgate::ops::reduce_window),
  decltype(opgate::ops::stablehlo_composite), decltype(opgate::ops::stablehlo_shift_left),
  decltype(opgate::ops::stablehlo_cbrt), decltype(opgate::ops::stablehlo_case), decltype(opgate::ops::unknown),
  decltype(opgate::ops::input), decltype(opgate::ops::output), decltype(opgate::ops::constant),
  decltype(opgate::ops::channel_shuffle), decltype(opgate::ops::instance_normalization),
  decltype(opgate::ops::count_leading_zeros), decltype(opgate::ops::left_shift), decltype(opgate::ops::gemm),
  decltype(opgate::ops::gemm_lowp), decltype(opgate::ops::matrix_multiply), decltype(opgate::ops::weights_reshape),
  decltype(opgate::ops::im2col), decltype(opgate::ops::col2im)>;
}
#endif

#if PINNED(11)
#include <opgate/view/quantization.hpp>
namespace pin::header11 {
namespace names0 { using opgate::Quantization; }
using uses = valid<
  decltype(opgate::Quantization()),
  decltype(opgate::Quantization(a<std::span<const float>>(), a<std::span<const std::int64_t>>())),
  decltype(opgate::Quantization(a<std::span<const float>>(), a<std::span<const std::int64_t>>(), a<int>())),
  decltype(opgate::Quantization::unknown()), decltype(opgate::Quantization::unknown(a<unsigned int>(), a<int>())),
  decltype(a<const opgate::Quantization&>().present()), decltype(a<const opgate::Quantization&>().per_axis()),
  decltype(a<const opgate::Quantization&>().scale_count()),
  decltype(a<const opgate::Quantization&>().zero_point_count()), decltype(a<const opgate::Quantization&>().axis()),
  decltype(a<const opgate::Quantization&>().scale()),
  decltype(a<const opgate::Quantization&>().scale(a<std::size_t>())),
  decltype(a<const opgate::Quantization&>().zero_point()),
  decltype(a<const opgate::Quantization&>().zero_point(a<std::size_t>())),
  decltype(a<const opgate::Quantization&>().known()), decltype(a<const opgate::Quantization&>().scales()),
  decltype(a<const opgate::Quantization&>().zero_points())>;
}
#endif

#if PINNED(12)
#include <opgate/view/values.hpp>
namespace pin::header12 {
namespace names0 { using opgate::Values, opgate::to_bytes; }
using uses = valid<
  decltype(a<opgate::Values::Evict*>()), decltype(opgate::Values()),
  decltype(opgate::Values(a<std::span<const std::byte>>())),
  decltype(opgate::Values(a<std::span<const std::byte>>(), a<void (*)(std::span<const std::byte>) noexcept>())),
  decltype(opgate::Values::unknown()), decltype(a<const opgate::Values&>().constant()),
  decltype(a<const opgate::Values&>().known()), decltype(a<const opgate::Values&>().bytes()),
  decltype(a<const opgate::Values&>().shorter_than(a<std::size_t>())),
  decltype(a<const opgate::Values&>().done_with(a<std::span<const std::byte>>()))>;
}
#endif

#if PINNED(13)
#include <opgate/view/tensor_view.hpp>
namespace pin::header13 {
namespace names0 { using opgate::Layout, opgate::TensorView, opgate::absent_tensor; }
using uses = valid<
  decltype(opgate::Layout::nhwc), decltype(opgate::Layout::nchw),
  decltype(opgate::TensorView{.type = a<decltype(opgate::TensorView::type)>(), .shape = a<decltype(opgate::TensorView::shape)>(), .quantization = a<decltype(opgate::TensorView::quantization)>(), .values = a<decltype(opgate::TensorView::values)>(), .layout = a<decltype(opgate::TensorView::layout)>(), .dynamic_axes = a<decltype(opgate::TensorView::dynamic_axes)>(), .variable = a<decltype(opgate::TensorView::variable)>(), .graph_input = a<decltype(opgate::TensorView::graph_input)>(), .graph_output = a<decltype(opgate::TensorView::graph_output)>(), .sparse = a<decltype(opgate::TensorView::sparse)>(), .shape_omitted = a<decltype(opgate::TensorView::shape_omitted)>(), .provisional = a<decltype(opgate::TensorView::provisional)>(), .symmetric = a<decltype(opgate::TensorView::symmetric)>(), .fixed_point_position = a<decltype(opgate::TensorView::fixed_point_position)>(), .lanes = a<decltype(opgate::TensorView::lanes)>()}),
  decltype(a<const opgate::TensorView&>().present()), decltype(a<const opgate::TensorView&>().constant()),
  decltype(a<const opgate::TensorView&>().rank()), decltype(a<const opgate::TensorView&>().elements()),
  decltype(a<const opgate::TensorView&>().is_dynamic(a<int>())), decltype(a<const opgate::TensorView&>().batch()),
  decltype(a<const opgate::TensorView&>().height()), decltype(a<const opgate::TensorView&>().width()),
  decltype(a<const opgate::TensorView&>().channels()), decltype(a<const opgate::TensorView&>().byte_size()),
  decltype(a<const opgate::TensorView&>().value_count()), decltype(a<const opgate::TensorView&>().integer()),
  decltype(a<const opgate::TensorView&>().integer(a<std::size_t>()))>;
}
#endif

#if PINNED(14)
#include <opgate/view/op_view.hpp>
namespace pin::header14 {
namespace names0 { using opgate::Operand, opgate::OpView; }
using uses = valid<
  decltype(opgate::Operand{.role = a<decltype(opgate::Operand::role)>(), .index = a<decltype(opgate::Operand::index)>()}),
  decltype(a<opgate::Operand::Role*>()), decltype(opgate::Operand::Role::input),
  decltype(opgate::Operand::Role::output), decltype(opgate::Operand::Role::intermediate),
  decltype(opgate::Operand::input()), decltype(opgate::Operand::input(a<std::size_t>())),
  decltype(opgate::Operand::output()), decltype(opgate::Operand::output(a<std::size_t>())),
  decltype(opgate::Operand::intermediate()), decltype(opgate::Operand::intermediate(a<std::size_t>())),
  decltype(opgate::OpView{.type = a<decltype(opgate::OpView::type)>(), .inputs = a<decltype(opgate::OpView::inputs)>(), .outputs = a<decltype(opgate::OpView::outputs)>(), .kernel = a<decltype(opgate::OpView::kernel)>(), .activation = a<decltype(opgate::OpView::activation)>(), .attributes = a<decltype(opgate::OpView::attributes)>(), .intermediates = a<decltype(opgate::OpView::intermediates)>(), .custom_code = a<decltype(opgate::OpView::custom_code)>(), .library = a<decltype(opgate::OpView::library)>()}),
  decltype(a<const opgate::OpView&>().input()), decltype(a<const opgate::OpView&>().input(a<std::size_t>())),
  decltype(a<const opgate::OpView&>().output()), decltype(a<const opgate::OpView&>().output(a<std::size_t>())),
  decltype(a<const opgate::OpView&>().operator[](a<opgate::Operand>())),
  decltype(a<const opgate::OpView&>().data_operand()), decltype(opgate::OpView::weights_operand()),
  decltype(a<const opgate::OpView&>().bias_operand()), decltype(a<const opgate::OpView&>().data()),
  decltype(a<const opgate::OpView&>().weights()), decltype(a<const opgate::OpView&>().bias()),
  decltype(a<const opgate::OpView&>().kernel_size()), decltype(a<const opgate::OpView&>().border())>;
}
#endif

#if PINNED(15)
#include <opgate/core/graph_traits.hpp>
namespace pin::header15 {
namespace names0 { using opgate::GraphTraits; }
using uses = valid<
  decltype(opgate::GraphTraits{.npu = a<decltype(opgate::GraphTraits::npu)>(), .drops_unused = a<decltype(opgate::GraphTraits::drops_unused)>(), .merges_dilation_pattern = a<decltype(opgate::GraphTraits::merges_dilation_pattern)>(), .folds_padding = a<decltype(opgate::GraphTraits::folds_padding)>(), .resolves_variable_handles = a<decltype(opgate::GraphTraits::resolves_variable_handles)>(), .ignores_shape_operands = a<decltype(opgate::GraphTraits::ignores_shape_operands)>(), .folds_shape = a<decltype(opgate::GraphTraits::folds_shape)>()})>;
}
#endif

#if PINNED(16)
#include <opgate/core/reason.hpp>
namespace pin::header16 {
namespace names0 { using opgate::Reason, opgate::Result, opgate::pass, opgate::fail; }
using uses = valid<
  decltype(opgate::Reason()), decltype(a<const opgate::Reason&>().rule()),
  decltype(a<const opgate::Reason&>().has_rule()), decltype(a<const opgate::Reason&>().stage()),
  decltype(a<const opgate::Reason&>().empty()),
  decltype(a<opgate::Reason&>().attribute_to(a<const opgate::RuleInfo&>())),
  decltype(a<opgate::Reason&>().set_stage(a<const char*>())),
  decltype(opgate::Result{.valid = a<decltype(opgate::Result::valid)>(), .reason = a<decltype(opgate::Result::reason)>()}),
  decltype(opgate::pass())>;
}
#endif

#if PINNED(17)
#include <opgate/core/rule_info.hpp>
namespace pin::header17 {
namespace names0 { using opgate::Kind, opgate::is_hazard, opgate::name, opgate::Stage, opgate::Limit, opgate::RuleInfo;
  }
using uses = valid<
  decltype(opgate::Kind::malformed), decltype(opgate::Kind::unsupported), decltype(opgate::Kind::aborts),
  decltype(opgate::Kind::miscompiles), decltype(opgate::is_hazard(a<opgate::Kind>())),
  decltype(opgate::name(a<opgate::Kind>())), decltype(opgate::Stage::structure), decltype(opgate::Stage::semantics),
  decltype(opgate::Stage::reading), decltype(opgate::Stage::preparing), decltype(opgate::Stage::limits),
  decltype(opgate::Stage::lowering), decltype(opgate::Limit::name), decltype(opgate::Limit::value),
  decltype(a<opgate::Limit::Value*>()), decltype(opgate::Limit()),
  decltype(opgate::RuleInfo{.id = a<decltype(opgate::RuleInfo::id)>(), .kind = a<decltype(opgate::RuleInfo::kind)>(), .stage = a<decltype(opgate::RuleInfo::stage)>(), .doc = a<decltype(opgate::RuleInfo::doc)>(), .why = a<decltype(opgate::RuleInfo::why)>(), .remedy = a<decltype(opgate::RuleInfo::remedy)>(), .limits = a<decltype(opgate::RuleInfo::limits)>(), .ops = a<decltype(opgate::RuleInfo::ops)>(), .test = a<decltype(opgate::RuleInfo::test)>()}),
  decltype(a<const opgate::RuleInfo&>().holds(a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(18)
#include <opgate/core/target.hpp>
namespace pin::header18 {
namespace names0 { using opgate::Target; }
using uses = valid<
  decltype(opgate::Target{.name = a<decltype(opgate::Target::name)>(), .release = a<decltype(opgate::Target::release)>(), .summary = a<decltype(opgate::Target::summary)>(), .ops = a<decltype(opgate::Target::ops)>(), .graph = a<decltype(opgate::Target::graph)>(), .rules = a<decltype(opgate::Target::rules)>()}),
  decltype(a<const opgate::Target&>().rules_for(a<opgate::OpType>())),
  decltype(a<const opgate::Target&>().limits_for(a<opgate::OpType>()))>;
}
#endif

#if PINNED(19)
#include <opgate/core/check.hpp>
namespace pin::header19 {
namespace names0 { using opgate::check, opgate::check_limits, opgate::for_each_violation; }
using uses = valid<
  decltype(opgate::check(a<const opgate::Target&>(), a<const opgate::OpView&>())),
  decltype(opgate::check_limits(a<const opgate::Target&>(), a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(20)
#include <opgate/core/backends.hpp>
namespace pin::header20 {
namespace names0 { using opgate::choose_backend; }
using uses = valid<
  decltype(opgate::choose_backend(a<std::span<const opgate::Target>>(), a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(21)
#include <opgate/core/compose.hpp>
namespace pin::header21 {
namespace names0 { using opgate::ComposedStep, opgate::check_composed; }
using uses = valid<
  decltype(a<opgate::ComposedStep::Inputs*>()),
  decltype(opgate::ComposedStep(a<const char*>(), a<const opgate::OpView&>(), a<const std::array<opgate::TensorView, 3>&>(), a<const opgate::TensorView&>())),
  decltype(a<const opgate::ComposedStep&>().name()), decltype(a<const opgate::ComposedStep&>().op()),
  decltype(a<const opgate::ComposedStep&>().output())>;
}
#endif

#if PINNED(22)
#include <opgate/core/decide.hpp>
namespace pin::header22 {
namespace names0 { using opgate::Fact, opgate::name, opgate::Need, opgate::Answer, opgate::Decision, opgate::has_blanks,
  opgate::decide; }
using uses = valid<
  decltype(opgate::Fact::dimensions), decltype(opgate::Fact::quantization), decltype(opgate::Fact::values),
  decltype(opgate::name(a<opgate::Fact>())),
  decltype(opgate::Need{.operand = a<decltype(opgate::Need::operand)>(), .fact = a<decltype(opgate::Need::fact)>()}),
  decltype(opgate::Answer::no), decltype(opgate::Answer::yes), decltype(opgate::Answer::undecided),
  decltype(opgate::name(a<opgate::Answer>())),
  decltype(opgate::Decision{.answer = a<decltype(opgate::Decision::answer)>(), .violations = a<decltype(opgate::Decision::violations)>(), .needs = a<decltype(opgate::Decision::needs)>()}),
  decltype(opgate::has_blanks(a<const opgate::OpView&>())),
  decltype(opgate::decide(a<const opgate::Target&>(), a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(23)
#include <opgate/bind/rule.hpp>
namespace pin::header23 {
namespace names0 { using opgate::Rule, opgate::as; }
}
#endif

#if PINNED(24)
#include <opgate/bind/binding.hpp>
namespace pin::header24 {
namespace hana = opgate::hana;
namespace names1 { using opgate::make_rules, opgate::OperatorSet, opgate::Sets, opgate::On, opgate::Joined,
  opgate::Extends, opgate::Binding, opgate::append, opgate::concat, opgate::replace, opgate::drop; }
}
#endif

#if PINNED(25)
#include <opgate/bind/target.hpp>
namespace pin::header25 {
namespace names0 { using opgate::OperatorListed, opgate::target; }
using uses = valid<
  decltype(opgate::OperatorListed::id)>;
}
#endif

#if PINNED(26)
#include <opgate/bind/fused.hpp>
namespace pin::header26 {
namespace names0 { using opgate::fused_target; }
}
#endif

#if PINNED(27)
#include <opgate/graph/error.hpp>
namespace pin::header27 {
namespace names0 { using opgate::Error; }
}
#endif

#if PINNED(28)
#include <opgate/graph/graph.hpp>
namespace pin::header28 {
namespace names0 { using opgate::TensorId, opgate::no_tensor, opgate::GraphTensor, opgate::Layer, opgate::Node,
  opgate::Subgraph, opgate::Graph, opgate::display_type; }
using uses = valid<
  decltype(opgate::GraphTensor{.name = a<decltype(opgate::GraphTensor::name)>(), .view = a<decltype(opgate::GraphTensor::view)>()}),
  decltype(opgate::Layer{.op = a<decltype(opgate::Layer::op)>(), .role = a<decltype(opgate::Layer::role)>()}),
  decltype(opgate::Node{.op = a<decltype(opgate::Node::op)>(), .inputs = a<decltype(opgate::Node::inputs)>(), .outputs = a<decltype(opgate::Node::outputs)>(), .intermediates = a<decltype(opgate::Node::intermediates)>(), .callees = a<decltype(opgate::Node::callees)>(), .faults = a<decltype(opgate::Node::faults)>(), .layers = a<decltype(opgate::Node::layers)>()}),
  decltype(opgate::Subgraph{.name = a<decltype(opgate::Subgraph::name)>(), .tensors = a<decltype(opgate::Subgraph::tensors)>(), .nodes = a<decltype(opgate::Subgraph::nodes)>(), .inputs = a<decltype(opgate::Subgraph::inputs)>(), .outputs = a<decltype(opgate::Subgraph::outputs)>()}),
  decltype(a<const opgate::Subgraph&>().tensor(a<int>())),
  decltype(a<const opgate::Subgraph&>().name_of(a<const opgate::Node&>())),
  decltype(a<const opgate::Graph&>().subgraphs()),
  decltype(a<opgate::Graph&>().keep_alive(a<std::shared_ptr<const void>>())),
  decltype(opgate::display_type(a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(29)
#include <opgate/graph/tensor.hpp>
namespace pin::header29 {
namespace names0 { using opgate::Tensor, opgate::int32_list, opgate::int32_scalar; }
using uses = valid<
  decltype(opgate::Tensor{.type = a<decltype(opgate::Tensor::type)>(), .shape = a<decltype(opgate::Tensor::shape)>(), .scales = a<decltype(opgate::Tensor::scales)>(), .zero_points = a<decltype(opgate::Tensor::zero_points)>(), .quantized_axis = a<decltype(opgate::Tensor::quantized_axis)>(), .unknown_scales = a<decltype(opgate::Tensor::unknown_scales)>(), .contents = a<decltype(opgate::Tensor::contents)>(), .data = a<decltype(opgate::Tensor::data)>(), .traits = a<decltype(opgate::Tensor::traits)>()}),
  decltype(a<opgate::Tensor::Contents*>()), decltype(opgate::Tensor::Contents::run_time),
  decltype(opgate::Tensor::Contents::constant), decltype(opgate::Tensor::Contents::unknown_constant),
  decltype(a<const opgate::Tensor&>().quantized(a<float>())),
  decltype(a<const opgate::Tensor&>().quantized(a<float>(), a<std::int64_t>())),
  decltype(a<const opgate::Tensor&>().per_axis(a<std::vector<float>>(), a<std::vector<std::int64_t>>())),
  decltype(a<const opgate::Tensor&>().per_axis(a<std::vector<float>>(), a<std::vector<std::int64_t>>(), a<int>())),
  decltype(a<const opgate::Tensor&>().quantized_somehow()),
  decltype(a<const opgate::Tensor&>().quantized_somehow(a<unsigned int>(), a<int>())),
  decltype(a<const opgate::Tensor&>().with_bytes(a<std::span<const std::byte>>())),
  decltype(a<const opgate::Tensor&>().with_values(a<const std::vector<std::int64_t>&>())),
  decltype(a<const opgate::Tensor&>().filled(a<std::int64_t>())),
  decltype(a<const opgate::Tensor&>().constant_somehow()),
  decltype(a<const opgate::Tensor&>().with_type(a<opgate::DataType>())),
  decltype(a<const opgate::Tensor&>().with_shape(a<std::vector<int>>())),
  decltype(a<const opgate::Tensor&>().with_layout(a<opgate::Layout>())), decltype(a<const opgate::Tensor&>().view()),
  decltype(opgate::Tensor::copy_of(a<const opgate::TensorView&>())),
  decltype(opgate::int32_list(a<const std::vector<std::int64_t>&>())),
  decltype(opgate::int32_scalar(a<std::int64_t>()))>;
}
#endif

#if PINNED(30)
#include <opgate/graph/operator.hpp>
namespace pin::header30 {
namespace names0 { using opgate::HeldOpView, opgate::Operator; }
using uses = valid<
  decltype(opgate::HeldOpView(a<const opgate::OpView&>(), a<std::vector<opgate::TensorView>>(), a<std::vector<opgate::TensorView>>())),
  decltype(opgate::HeldOpView(a<const opgate::OpView&>(), a<std::vector<opgate::TensorView>>(), a<std::vector<opgate::TensorView>>(), a<std::vector<opgate::TensorView>>())),
  decltype(opgate::HeldOpView(a<opgate::HeldOpView&&>())),
  decltype(opgate::Operator{.type = a<decltype(opgate::Operator::type)>(), .inputs = a<decltype(opgate::Operator::inputs)>(), .outputs = a<decltype(opgate::Operator::outputs)>(), .kernel = a<decltype(opgate::Operator::kernel)>(), .activation = a<decltype(opgate::Operator::activation)>(), .attributes = a<decltype(opgate::Operator::attributes)>(), .intermediates = a<decltype(opgate::Operator::intermediates)>(), .custom_code = a<decltype(opgate::Operator::custom_code)>(), .library = a<decltype(opgate::Operator::library)>()}),
  decltype(a<const opgate::Operator&>().view()), decltype(opgate::Operator::copy_of(a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(31)
#include <opgate/graph/builder.hpp>
namespace pin::header31 {
namespace names0 { using opgate::Links, opgate::GraphBuilder, opgate::graph_of; }
using uses = valid<
  decltype(opgate::Links{.inputs = a<decltype(opgate::Links::inputs)>(), .outputs = a<decltype(opgate::Links::outputs)>(), .intermediates = a<decltype(opgate::Links::intermediates)>(), .callees = a<decltype(opgate::Links::callees)>()}),
  decltype(a<opgate::GraphBuilder&>().begin_subgraph()),
  decltype(a<opgate::GraphBuilder&>().begin_subgraph(a<std::string_view>())),
  decltype(a<opgate::GraphBuilder&>().borrow_tensor(a<const opgate::TensorView&>())),
  decltype(a<opgate::GraphBuilder&>().borrow_tensor(a<const opgate::TensorView&>(), a<std::string_view>())),
  decltype(a<opgate::GraphBuilder&>().add_tensor(a<const opgate::Tensor&>())),
  decltype(a<opgate::GraphBuilder&>().add_tensor(a<const opgate::Tensor&>(), a<std::string_view>())),
  decltype(a<opgate::GraphBuilder&>().add_node(a<opgate::OpView>(), a<const opgate::Links&>())),
  decltype(a<opgate::GraphBuilder&>().set_inputs(a<std::vector<int>>())),
  decltype(a<opgate::GraphBuilder&>().set_outputs(a<std::vector<int>>())),
  decltype(a<opgate::GraphBuilder&>().current()), decltype(a<opgate::GraphBuilder>().finish()),
  decltype(opgate::graph_of(a<const opgate::Operator&>()))>;
}
#endif

#if PINNED(32)
#include <opgate/analysis/verdicts.hpp>
namespace pin::header32 {
namespace names0 { using opgate::Violation, opgate::Verdict, opgate::ModelVerdicts, opgate::CheckOptions,
  opgate::check_model; }
using uses = valid<
  decltype(opgate::Violation{.reason = a<decltype(opgate::Violation::reason)>(), .target = a<decltype(opgate::Violation::target)>()}),
  decltype(a<const opgate::Violation&>().rule()),
  decltype(opgate::Verdict{.backend = a<decltype(opgate::Verdict::backend)>(), .unused = a<decltype(opgate::Verdict::unused)>(), .violations = a<decltype(opgate::Verdict::violations)>(), .needs = a<decltype(opgate::Verdict::needs)>(), .merged_into = a<decltype(opgate::Verdict::merged_into)>()}),
  decltype(a<const opgate::Verdict&>().supported()), decltype(a<const opgate::Verdict&>().undecided()),
  decltype(opgate::ModelVerdicts{.targets = a<decltype(opgate::ModelVerdicts::targets)>(), .subgraphs = a<decltype(opgate::ModelVerdicts::subgraphs)>()}),
  decltype(opgate::CheckOptions::ignored),
  decltype(opgate::check_model(a<const opgate::Graph&>(), a<std::span<const opgate::Target>>())),
  decltype(opgate::check_model(a<const opgate::Graph&>(), a<std::span<const opgate::Target>>(), a<const opgate::CheckOptions&>())),
  decltype(opgate::check_model(a<const opgate::Graph&>(), a<const opgate::Target&>())),
  decltype(opgate::check_model(a<const opgate::Graph&>(), a<const opgate::Target&>(), a<const opgate::CheckOptions&>()))>;
}
#endif

#if PINNED(33)
#include <opgate/analysis/segments.hpp>
namespace pin::header33 {
namespace names0 { using opgate::Placement, opgate::name, opgate::placement_of, opgate::placements_of, opgate::Segment,
  opgate::Step, opgate::Partition, opgate::partition; }
using uses = valid<
  decltype(opgate::Placement::npu), decltype(opgate::Placement::cpu), decltype(opgate::Placement::dropped),
  decltype(opgate::name(a<opgate::Placement>())), decltype(opgate::placement_of(a<const opgate::Verdict&>())),
  decltype(opgate::placements_of(a<std::span<const opgate::Verdict>>())),
  decltype(opgate::Segment{.nodes = a<decltype(opgate::Segment::nodes)>(), .inputs = a<decltype(opgate::Segment::inputs)>(), .outputs = a<decltype(opgate::Segment::outputs)>(), .variables = a<decltype(opgate::Segment::variables)>()}),
  decltype(opgate::Step{.placement = a<decltype(opgate::Step::placement)>(), .index = a<decltype(opgate::Step::index)>()}),
  decltype(opgate::Partition{.segments = a<decltype(opgate::Partition::segments)>(), .steps = a<decltype(opgate::Partition::steps)>()}),
  decltype(opgate::partition(a<const opgate::Subgraph&>(), a<std::span<const opgate::Placement>>()))>;
}
#endif

#if PINNED(34)
#include <opgate/rules/shapes/inferred.hpp>
namespace pin::header34 {
namespace names0 { using opgate::Inferred; }
using uses = valid<
  decltype(opgate::Inferred::dims), decltype(opgate::Inferred::state), decltype(opgate::Inferred::has_own_rule),
  decltype(opgate::Inferred::culprit), decltype(opgate::Inferred::fault), decltype(a<opgate::Inferred::State*>()),
  decltype(opgate::Inferred::State::untold), decltype(opgate::Inferred::State::known),
  decltype(opgate::Inferred::State::inconsistent), decltype(opgate::Inferred()),
  decltype(opgate::Inferred(a<const opgate::Dims&>())), decltype(a<const opgate::Inferred&>().known()),
  decltype(a<const opgate::Inferred&>().inconsistent())>;
}
#endif

#if PINNED(35)
#include <opgate/rules/infer.hpp>
namespace pin::header35 {
namespace names0 { using opgate::infer_shape; }
using uses = valid<
  decltype(opgate::infer_shape(a<const opgate::OpView&>())),
  decltype(opgate::infer_shape(a<const opgate::OpView&>(), a<std::size_t>()))>;
}
#endif

#if PINNED(36)
#include <opgate/analysis/work.hpp>
namespace pin::header36 {
namespace names0 { using opgate::multiply_accumulates; }
using uses = valid<
  decltype(opgate::multiply_accumulates(a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(37)
#include <opgate/analysis/cost.hpp>
namespace pin::header37 {
namespace names0 { using opgate::NodeRef, opgate::LargestTensor, opgate::Cost, opgate::cost_of; }
using uses = valid<
  decltype(opgate::NodeRef{.subgraph = a<decltype(opgate::NodeRef::subgraph)>(), .index = a<decltype(opgate::NodeRef::index)>()}),
  decltype(opgate::LargestTensor{.subgraph = a<decltype(opgate::LargestTensor::subgraph)>(), .id = a<decltype(opgate::LargestTensor::id)>(), .bytes = a<decltype(opgate::LargestTensor::bytes)>()}),
  decltype(opgate::Cost{.npu_operators = a<decltype(opgate::Cost::npu_operators)>(), .cpu_operators = a<decltype(opgate::Cost::cpu_operators)>(), .npu_macs = a<decltype(opgate::Cost::npu_macs)>(), .cpu_macs = a<decltype(opgate::Cost::cpu_macs)>(), .segments = a<decltype(opgate::Cost::segments)>(), .crossing_bytes = a<decltype(opgate::Cost::crossing_bytes)>(), .largest_tensor = a<decltype(opgate::Cost::largest_tensor)>()}),
  decltype(opgate::cost_of(a<const opgate::Graph&>(), a<const opgate::ModelVerdicts&>()))>;
}
#endif

#if PINNED(38)
#include <opgate/analysis/cause.hpp>
namespace pin::header38 {
namespace names0 { using opgate::CauseKind, opgate::name, opgate::is_hazard, opgate::Gain, opgate::Cause; }
using uses = valid<
  decltype(opgate::CauseKind::malformed), decltype(opgate::CauseKind::already_compiled),
  decltype(opgate::CauseKind::float_model), decltype(opgate::CauseKind::float16_model),
  decltype(opgate::CauseKind::dynamic_range), decltype(opgate::CauseKind::aborts),
  decltype(opgate::CauseKind::miscompiles), decltype(opgate::CauseKind::no_backend),
  decltype(opgate::CauseKind::partly_quantized), decltype(opgate::CauseKind::float_io),
  decltype(opgate::CauseKind::float_island), decltype(opgate::CauseKind::pre_processing),
  decltype(opgate::CauseKind::post_processing), decltype(opgate::CauseKind::dynamic_shape),
  decltype(opgate::CauseKind::index_arithmetic), decltype(opgate::CauseKind::state_variables),
  decltype(opgate::CauseKind::control_flow), decltype(opgate::CauseKind::custom_operator),
  decltype(opgate::CauseKind::ignored), decltype(opgate::CauseKind::missing_operator),
  decltype(opgate::CauseKind::limits), decltype(opgate::CauseKind::undecided),
  decltype(opgate::name(a<opgate::CauseKind>())), decltype(opgate::is_hazard(a<opgate::CauseKind>())),
  decltype(opgate::Gain{.operators = a<decltype(opgate::Gain::operators)>(), .macs = a<decltype(opgate::Gain::macs)>(), .crossing_bytes_saved = a<decltype(opgate::Gain::crossing_bytes_saved)>(), .segments_after = a<decltype(opgate::Gain::segments_after)>()}),
  decltype(opgate::Cause{.kind = a<decltype(opgate::Cause::kind)>(), .operators = a<decltype(opgate::Cause::operators)>(), .example = a<decltype(opgate::Cause::example)>(), .rules = a<decltype(opgate::Cause::rules)>(), .gain = a<decltype(opgate::Cause::gain)>()})>;
}
#endif

#if PINNED(39)
#include <opgate/analysis/alternatives.hpp>
namespace pin::header39 {
namespace names0 { using opgate::Alternative, opgate::find_alternatives; }
using uses = valid<
  decltype(opgate::Alternative{.target = a<decltype(opgate::Alternative::target)>(), .operators = a<decltype(opgate::Alternative::operators)>()}),
  decltype(opgate::find_alternatives(a<const opgate::Graph&>(), a<const opgate::Cause&>(), a<std::span<const opgate::Target>>()))>;
}
#endif

#if PINNED(40)
#include <opgate/analysis/causes.hpp>
namespace pin::header40 {
namespace names0 { using opgate::find_causes; }
using uses = valid<
  decltype(opgate::find_causes(a<const opgate::Graph&>(), a<const opgate::ModelVerdicts&>()))>;
}
#endif

#if PINNED(41)
#include <opgate/analysis/policy.hpp>
namespace pin::header41 {
namespace names0 { using opgate::Policy, opgate::Breaches, opgate::find_breaches; }
using uses = valid<
  decltype(opgate::Policy{.fail_on_cpu = a<decltype(opgate::Policy::fail_on_cpu)>(), .fail_on_hazard = a<decltype(opgate::Policy::fail_on_hazard)>(), .allowed_types = a<decltype(opgate::Policy::allowed_types)>(), .allowed_names = a<decltype(opgate::Policy::allowed_names)>()}),
  decltype(opgate::Breaches{.malformed = a<decltype(opgate::Breaches::malformed)>(), .on_cpu = a<decltype(opgate::Breaches::on_cpu)>(), .hazards = a<decltype(opgate::Breaches::hazards)>()}),
  decltype(a<const opgate::Breaches&>().empty()),
  decltype(opgate::find_breaches(a<const opgate::Graph&>(), a<const opgate::ModelVerdicts&>(), a<const opgate::Policy&>()))>;
}
#endif

#if PINNED(42)
#include <opgate/analysis/rewrites/chain.hpp>
namespace pin::header42 {
namespace names0 { using opgate::Rewrite; }
using uses = valid<
  decltype(opgate::Rewrite{.advice = a<decltype(opgate::Rewrite::advice)>(), .steps = a<decltype(opgate::Rewrite::steps)>()})>;
}
#endif

#if PINNED(43)
#include <opgate/analysis/rewrites.hpp>
namespace pin::header43 {
namespace names0 { using opgate::find_rewrite; }
using uses = valid<
  decltype(opgate::find_rewrite(a<const opgate::Target&>(), a<const opgate::OpView&>()))>;
}
#endif

#if PINNED(44)
#include <opgate/compiler/program.hpp>
namespace pin::header44 {
namespace names0 { using opgate::PrimitiveType, opgate::Rounding, opgate::OutputFunction, opgate::Scale,
  opgate::constant_buffer, opgate::FeatureMap, opgate::Weights, opgate::InputScale, opgate::Primitive, opgate::Port,
  opgate::SourceOperator, opgate::ProgramSegment, opgate::CpuOperator, opgate::Program, opgate::name; }
using uses = valid<
  decltype(opgate::PrimitiveType::conv), decltype(opgate::PrimitiveType::depthwise),
  decltype(opgate::PrimitiveType::max_pool), decltype(opgate::PrimitiveType::average_pool),
  decltype(opgate::PrimitiveType::reduce_sum), decltype(opgate::PrimitiveType::abs),
  decltype(opgate::PrimitiveType::lrelu), decltype(opgate::PrimitiveType::clz), decltype(opgate::PrimitiveType::add),
  decltype(opgate::PrimitiveType::sub), decltype(opgate::PrimitiveType::mul), decltype(opgate::PrimitiveType::min),
  decltype(opgate::PrimitiveType::max), decltype(opgate::PrimitiveType::shl), decltype(opgate::PrimitiveType::shr),
  decltype(opgate::Rounding::natural), decltype(opgate::Rounding::twice), decltype(opgate::OutputFunction::clamp),
  decltype(opgate::OutputFunction::table), decltype(opgate::OutputFunction::tanh),
  decltype(opgate::OutputFunction::sigmoid),
  decltype(opgate::Scale{.multiplier = a<decltype(opgate::Scale::multiplier)>(), .shift = a<decltype(opgate::Scale::shift)>()}),
  decltype(opgate::Scale::max_shift),
  decltype(opgate::FeatureMap{.buffer = a<decltype(opgate::FeatureMap::buffer)>(), .offset = a<decltype(opgate::FeatureMap::offset)>(), .type = a<decltype(opgate::FeatureMap::type)>(), .zero_point = a<decltype(opgate::FeatureMap::zero_point)>(), .height = a<decltype(opgate::FeatureMap::height)>(), .width = a<decltype(opgate::FeatureMap::width)>(), .depth = a<decltype(opgate::FeatureMap::depth)>(), .row_stride = a<decltype(opgate::FeatureMap::row_stride)>(), .column_stride = a<decltype(opgate::FeatureMap::column_stride)>()}),
  decltype(opgate::Weights{.type = a<decltype(opgate::Weights::type)>(), .zero_point = a<decltype(opgate::Weights::zero_point)>(), .values = a<decltype(opgate::Weights::values)>(), .biases = a<decltype(opgate::Weights::biases)>(), .multipliers = a<decltype(opgate::Weights::multipliers)>(), .shifts = a<decltype(opgate::Weights::shifts)>()}),
  decltype(opgate::InputScale{.input = a<decltype(opgate::InputScale::input)>(), .scale = a<decltype(opgate::InputScale::scale)>()}),
  decltype(opgate::Primitive{.type = a<decltype(opgate::Primitive::type)>(), .source = a<decltype(opgate::Primitive::source)>(), .input = a<decltype(opgate::Primitive::input)>(), .input2 = a<decltype(opgate::Primitive::input2)>(), .reversed = a<decltype(opgate::Primitive::reversed)>(), .output = a<decltype(opgate::Primitive::output)>(), .kernel = a<decltype(opgate::Primitive::kernel)>(), .weights = a<decltype(opgate::Primitive::weights)>(), .input_scale = a<decltype(opgate::Primitive::input_scale)>(), .scale = a<decltype(opgate::Primitive::scale)>(), .rounding = a<decltype(opgate::Primitive::rounding)>(), .function = a<decltype(opgate::Primitive::function)>(), .clamp = a<decltype(opgate::Primitive::clamp)>(), .table = a<decltype(opgate::Primitive::table)>()}),
  decltype(opgate::Primitive::widest_clamp),
  decltype(opgate::Port{.name = a<decltype(opgate::Port::name)>(), .tensor = a<decltype(opgate::Port::tensor)>(), .type = a<decltype(opgate::Port::type)>(), .shape = a<decltype(opgate::Port::shape)>(), .scale = a<decltype(opgate::Port::scale)>(), .zero_point = a<decltype(opgate::Port::zero_point)>(), .buffer = a<decltype(opgate::Port::buffer)>()}),
  decltype(a<const opgate::Port&>().byte_size()),
  decltype(opgate::SourceOperator{.subgraph = a<decltype(opgate::SourceOperator::subgraph)>(), .index = a<decltype(opgate::SourceOperator::index)>(), .type = a<decltype(opgate::SourceOperator::type)>(), .name = a<decltype(opgate::SourceOperator::name)>()}),
  decltype(opgate::ProgramSegment{.subgraph = a<decltype(opgate::ProgramSegment::subgraph)>(), .operators = a<decltype(opgate::ProgramSegment::operators)>(), .inputs = a<decltype(opgate::ProgramSegment::inputs)>(), .outputs = a<decltype(opgate::ProgramSegment::outputs)>(), .variables = a<decltype(opgate::ProgramSegment::variables)>(), .buffers = a<decltype(opgate::ProgramSegment::buffers)>(), .primitives = a<decltype(opgate::ProgramSegment::primitives)>()}),
  decltype(opgate::CpuOperator{.source = a<decltype(opgate::CpuOperator::source)>(), .before_segment = a<decltype(opgate::CpuOperator::before_segment)>()}),
  decltype(opgate::Program{.target = a<decltype(opgate::Program::target)>(), .release = a<decltype(opgate::Program::release)>(), .inputs = a<decltype(opgate::Program::inputs)>(), .outputs = a<decltype(opgate::Program::outputs)>(), .segments = a<decltype(opgate::Program::segments)>(), .cpu_operators = a<decltype(opgate::Program::cpu_operators)>(), .constants = a<decltype(opgate::Program::constants)>()}),
  decltype(opgate::name(a<opgate::PrimitiveType>())), decltype(opgate::name(a<opgate::Rounding>())),
  decltype(opgate::name(a<opgate::OutputFunction>()))>;
}
#endif

#if PINNED(45)
#include <opgate/compiler/evaluate.hpp>
namespace pin::header45 {
namespace names0 { using opgate::Evaluator; }
using uses = valid<
  decltype(a<opgate::Evaluator::Bytes*>()), decltype(a<opgate::Evaluator::Inputs*>()),
  decltype(opgate::Evaluator(a<opgate::Program>())), decltype(a<const opgate::Evaluator&>().program()),
  decltype(a<opgate::Evaluator&>().run(a<std::span<const std::span<const std::byte>>>())),
  decltype(a<opgate::Evaluator&>().run_segment(a<std::size_t>(), a<std::span<const std::span<const std::byte>>>())),
  decltype(a<opgate::Evaluator&>().reset())>;
}
#endif

#if PINNED(46)
#include <opgate/compiler/lower.hpp>
namespace pin::header46 {
namespace names0 { using opgate::Declined, opgate::lower; }
using uses = valid<
  decltype(opgate::Declined(a<const std::string&>(), a<std::string_view>())),
  decltype(a<const opgate::Declined&>().rule()),
  decltype(opgate::lower(a<const opgate::Graph&>(), a<const opgate::Target&>())),
  decltype(opgate::lower(a<const opgate::Graph&>(), a<const opgate::Target&>(), a<const opgate::Target&>()))>;
}
#endif

#if PINNED(47)
#include <opgate/compiler/program_file.hpp>
namespace pin::header47 {
namespace names0 { using opgate::save_program, opgate::load_program; }
using uses = valid<
  decltype(opgate::save_program(a<const opgate::Program&>(), a<const std::string&>())),
  decltype(opgate::load_program(a<const std::string&>()))>;
}
#endif

#if PINNED(48)
#include <opgate/frontend/attribute_value.hpp>
namespace pin::header48 {
namespace names0 { using opgate::AttributeValue; }
}
#endif

#if PINNED(49)
#include <opgate/frontend/attributes.hpp>
namespace pin::header49 {
namespace names0 { using opgate::set_attribute; }
}
#endif

#if PINNED(50)
#include <opgate/frontend/load.hpp>
namespace pin::header50 {
namespace names0 { using opgate::load_model; }
using uses = valid<
  decltype(opgate::load_model(a<std::span<const std::byte>>())), decltype(opgate::load_model(a<const std::string&>()))>;
}
#endif

#if PINNED(51)
#include <opgate/frontend/nnapi/codes.hpp>
namespace pin::header51 {
namespace names0 { using opgate::nnapi::OperandType, opgate::nnapi::Lifetime, opgate::nnapi::OperationType,
  opgate::nnapi::name; }
using uses = valid<
  decltype(opgate::nnapi::OperandType::float32), decltype(opgate::nnapi::OperandType::int32),
  decltype(opgate::nnapi::OperandType::uint32), decltype(opgate::nnapi::OperandType::tensor_float32),
  decltype(opgate::nnapi::OperandType::tensor_int32), decltype(opgate::nnapi::OperandType::tensor_quant8_asymm),
  decltype(opgate::nnapi::OperandType::boolean), decltype(opgate::nnapi::OperandType::tensor_quant16_symm),
  decltype(opgate::nnapi::OperandType::tensor_float16), decltype(opgate::nnapi::OperandType::tensor_bool8),
  decltype(opgate::nnapi::OperandType::float16), decltype(opgate::nnapi::OperandType::tensor_quant8_symm_per_channel),
  decltype(opgate::nnapi::OperandType::tensor_quant16_asymm), decltype(opgate::nnapi::OperandType::tensor_quant8_symm),
  decltype(opgate::nnapi::OperandType::tensor_quant8_asymm_signed), decltype(opgate::nnapi::OperandType::model),
  decltype(opgate::nnapi::Lifetime::temporary_variable), decltype(opgate::nnapi::Lifetime::subgraph_input),
  decltype(opgate::nnapi::Lifetime::subgraph_output), decltype(opgate::nnapi::Lifetime::constant_copy),
  decltype(opgate::nnapi::Lifetime::constant_reference), decltype(opgate::nnapi::Lifetime::no_value),
  decltype(opgate::nnapi::Lifetime::subgraph), decltype(opgate::nnapi::Lifetime::pointer),
  decltype(opgate::nnapi::OperationType::add), decltype(opgate::nnapi::OperationType::average_pool_2d),
  decltype(opgate::nnapi::OperationType::concatenation), decltype(opgate::nnapi::OperationType::conv_2d),
  decltype(opgate::nnapi::OperationType::depthwise_conv_2d), decltype(opgate::nnapi::OperationType::depth_to_space),
  decltype(opgate::nnapi::OperationType::dequantize), decltype(opgate::nnapi::OperationType::embedding_lookup),
  decltype(opgate::nnapi::OperationType::floor), decltype(opgate::nnapi::OperationType::fully_connected),
  decltype(opgate::nnapi::OperationType::hashtable_lookup), decltype(opgate::nnapi::OperationType::l2_normalization),
  decltype(opgate::nnapi::OperationType::l2_pool_2d),
  decltype(opgate::nnapi::OperationType::local_response_normalization),
  decltype(opgate::nnapi::OperationType::logistic), decltype(opgate::nnapi::OperationType::lsh_projection),
  decltype(opgate::nnapi::OperationType::lstm), decltype(opgate::nnapi::OperationType::max_pool_2d),
  decltype(opgate::nnapi::OperationType::mul), decltype(opgate::nnapi::OperationType::relu),
  decltype(opgate::nnapi::OperationType::relu1), decltype(opgate::nnapi::OperationType::relu6),
  decltype(opgate::nnapi::OperationType::reshape), decltype(opgate::nnapi::OperationType::resize_bilinear),
  decltype(opgate::nnapi::OperationType::rnn), decltype(opgate::nnapi::OperationType::softmax),
  decltype(opgate::nnapi::OperationType::space_to_depth), decltype(opgate::nnapi::OperationType::svdf),
  decltype(opgate::nnapi::OperationType::tanh), decltype(opgate::nnapi::OperationType::batch_to_space_nd),
  decltype(opgate::nnapi::OperationType::div), decltype(opgate::nnapi::OperationType::mean),
  decltype(opgate::nnapi::OperationType::pad), decltype(opgate::nnapi::OperationType::space_to_batch_nd),
  decltype(opgate::nnapi::OperationType::squeeze), decltype(opgate::nnapi::OperationType::strided_slice),
  decltype(opgate::nnapi::OperationType::sub), decltype(opgate::nnapi::OperationType::transpose),
  decltype(opgate::nnapi::OperationType::abs), decltype(opgate::nnapi::OperationType::argmax),
  decltype(opgate::nnapi::OperationType::argmin), decltype(opgate::nnapi::OperationType::axis_aligned_bbox_transform),
  decltype(opgate::nnapi::OperationType::bidirectional_sequence_lstm),
  decltype(opgate::nnapi::OperationType::bidirectional_sequence_rnn),
  decltype(opgate::nnapi::OperationType::box_with_nms_limit), decltype(opgate::nnapi::OperationType::cast),
  decltype(opgate::nnapi::OperationType::channel_shuffle),
  decltype(opgate::nnapi::OperationType::detection_postprocessing), decltype(opgate::nnapi::OperationType::equal),
  decltype(opgate::nnapi::OperationType::exp), decltype(opgate::nnapi::OperationType::expand_dims),
  decltype(opgate::nnapi::OperationType::gather), decltype(opgate::nnapi::OperationType::generate_proposals),
  decltype(opgate::nnapi::OperationType::greater), decltype(opgate::nnapi::OperationType::greater_equal),
  decltype(opgate::nnapi::OperationType::grouped_conv_2d), decltype(opgate::nnapi::OperationType::heatmap_max_keypoint),
  decltype(opgate::nnapi::OperationType::instance_normalization), decltype(opgate::nnapi::OperationType::less),
  decltype(opgate::nnapi::OperationType::less_equal), decltype(opgate::nnapi::OperationType::log),
  decltype(opgate::nnapi::OperationType::logical_and), decltype(opgate::nnapi::OperationType::logical_not),
  decltype(opgate::nnapi::OperationType::logical_or), decltype(opgate::nnapi::OperationType::log_softmax),
  decltype(opgate::nnapi::OperationType::maximum), decltype(opgate::nnapi::OperationType::minimum),
  decltype(opgate::nnapi::OperationType::neg), decltype(opgate::nnapi::OperationType::not_equal),
  decltype(opgate::nnapi::OperationType::pad_v2), decltype(opgate::nnapi::OperationType::pow),
  decltype(opgate::nnapi::OperationType::prelu), decltype(opgate::nnapi::OperationType::quantize),
  decltype(opgate::nnapi::OperationType::quantized_16bit_lstm),
  decltype(opgate::nnapi::OperationType::random_multinomial), decltype(opgate::nnapi::OperationType::reduce_all),
  decltype(opgate::nnapi::OperationType::reduce_any), decltype(opgate::nnapi::OperationType::reduce_max),
  decltype(opgate::nnapi::OperationType::reduce_min), decltype(opgate::nnapi::OperationType::reduce_prod),
  decltype(opgate::nnapi::OperationType::reduce_sum), decltype(opgate::nnapi::OperationType::roi_align),
  decltype(opgate::nnapi::OperationType::roi_pooling), decltype(opgate::nnapi::OperationType::rsqrt),
  decltype(opgate::nnapi::OperationType::select), decltype(opgate::nnapi::OperationType::sin),
  decltype(opgate::nnapi::OperationType::slice), decltype(opgate::nnapi::OperationType::split),
  decltype(opgate::nnapi::OperationType::sqrt), decltype(opgate::nnapi::OperationType::tile),
  decltype(opgate::nnapi::OperationType::topk_v2), decltype(opgate::nnapi::OperationType::transpose_conv_2d),
  decltype(opgate::nnapi::OperationType::unidirectional_sequence_lstm),
  decltype(opgate::nnapi::OperationType::unidirectional_sequence_rnn),
  decltype(opgate::nnapi::OperationType::resize_nearest_neighbor),
  decltype(opgate::nnapi::OperationType::quantized_lstm), decltype(opgate::nnapi::OperationType::if_op),
  decltype(opgate::nnapi::OperationType::while_op), decltype(opgate::nnapi::OperationType::elu),
  decltype(opgate::nnapi::OperationType::hard_swish), decltype(opgate::nnapi::OperationType::fill),
  decltype(opgate::nnapi::OperationType::rank), decltype(opgate::nnapi::OperationType::batch_matmul),
  decltype(opgate::nnapi::OperationType::pack), decltype(opgate::nnapi::OperationType::mirror_pad),
  decltype(opgate::nnapi::OperationType::reverse), decltype(opgate::nnapi::name(a<opgate::nnapi::OperandType>())),
  decltype(opgate::nnapi::name(a<opgate::nnapi::Lifetime>())),
  decltype(opgate::nnapi::name(a<opgate::nnapi::OperationType>()))>;
}
#endif

#if PINNED(52)
#include <opgate/frontend/nnapi/faults.hpp>
namespace pin::header52 {
namespace names0 { using opgate::nnapi::rules; }
using uses = valid<
  decltype(opgate::nnapi::rules())>;
}
#endif

#if PINNED(53)
#include <opgate/frontend/nnapi/model.hpp>
namespace pin::header53 {
namespace names0 { using opgate::nnapi::OperandIndex, opgate::nnapi::Operand, opgate::nnapi::Operation,
  opgate::nnapi::Model, opgate::nnapi::constant, opgate::nnapi::scalar, opgate::nnapi::list; }
using uses = valid<
  decltype(opgate::nnapi::Operand{.type = a<decltype(opgate::nnapi::Operand::type)>(), .dimensions = a<decltype(opgate::nnapi::Operand::dimensions)>(), .scale = a<decltype(opgate::nnapi::Operand::scale)>(), .zero_point = a<decltype(opgate::nnapi::Operand::zero_point)>(), .lifetime = a<decltype(opgate::nnapi::Operand::lifetime)>(), .value = a<decltype(opgate::nnapi::Operand::value)>(), .channel_scales = a<decltype(opgate::nnapi::Operand::channel_scales)>(), .channel_dimension = a<decltype(opgate::nnapi::Operand::channel_dimension)>(), .name = a<decltype(opgate::nnapi::Operand::name)>()}),
  decltype(a<const opgate::nnapi::Operand&>().constant()),
  decltype(opgate::nnapi::Operation{.type = a<decltype(opgate::nnapi::Operation::type)>(), .inputs = a<decltype(opgate::nnapi::Operation::inputs)>(), .outputs = a<decltype(opgate::nnapi::Operation::outputs)>()}),
  decltype(opgate::nnapi::Model{.operands = a<decltype(opgate::nnapi::Model::operands)>(), .operations = a<decltype(opgate::nnapi::Model::operations)>(), .inputs = a<decltype(opgate::nnapi::Model::inputs)>(), .outputs = a<decltype(opgate::nnapi::Model::outputs)>()}),
  decltype(a<opgate::nnapi::Model&>().add(a<opgate::nnapi::Operand>())), decltype(opgate::nnapi::scalar(a<int>())),
  decltype(opgate::nnapi::scalar(a<float>())), decltype(opgate::nnapi::scalar(a<bool>())),
  decltype(opgate::nnapi::list(a<const std::vector<int>&>()))>;
}
#endif

#if PINNED(54)
#include <opgate/frontend/nnapi.hpp>
namespace pin::header54 {
namespace names0 { using opgate::nnapi::Violation, opgate::nnapi::OperationVerdict, opgate::nnapi::Placement,
  opgate::nnapi::Conversion, opgate::nnapi::convert, opgate::nnapi::to_graph; }
using uses = valid<
  decltype(opgate::nnapi::Violation{.reason = a<decltype(opgate::nnapi::Violation::reason)>(), .backend = a<decltype(opgate::nnapi::Violation::backend)>()}),
  decltype(opgate::nnapi::OperationVerdict{.supported = a<decltype(opgate::nnapi::OperationVerdict::supported)>(), .violations = a<decltype(opgate::nnapi::OperationVerdict::violations)>()}),
  decltype(opgate::nnapi::Placement{.operation = a<decltype(opgate::nnapi::Placement::operation)>(), .role = a<decltype(opgate::nnapi::Placement::role)>(), .backend = a<decltype(opgate::nnapi::Placement::backend)>()}),
  decltype(opgate::nnapi::Conversion{.operations = a<decltype(opgate::nnapi::Conversion::operations)>(), .graph = a<decltype(opgate::nnapi::Conversion::graph)>(), .layers = a<decltype(opgate::nnapi::Conversion::layers)>()}),
  decltype(opgate::nnapi::convert(a<const opgate::nnapi::Model&>(), a<std::span<const opgate::Target>>())),
  decltype(opgate::nnapi::to_graph(a<const opgate::nnapi::Model&>()))>;
}
#endif

#if PINNED(55)
#include <opgate/frontend/nnapi/json.hpp>
namespace pin::header55 {
namespace names0 { using opgate::nnapi::parse_model; }
using uses = valid<
  decltype(opgate::nnapi::parse_model(a<std::string_view>()))>;
}
#endif

#if PINNED(56)
#include <opgate/frontend/operator_json.hpp>
namespace pin::header56 {
namespace names0 { using opgate::read_operator_json; }
using uses = valid<
  decltype(opgate::read_operator_json(a<std::string_view>()))>;
}
#endif

#if PINNED(57)
#include <opgate/rules/semantic/structure.hpp>
namespace pin::header57 {
namespace names0 { using opgate::rules::semantic::Malformed, opgate::rules::semantic::Structural,
  opgate::rules::semantic::OperandCount, opgate::rules::semantic::TensorShape, opgate::rules::semantic::DataSize; }
using uses = valid<
  decltype(opgate::rules::semantic::OperandCount::id), decltype(opgate::rules::semantic::TensorShape::id),
  decltype(opgate::rules::semantic::DataSize::id)>;
}
#endif

#if PINNED(58)
#include <opgate/rules/semantic/axes.hpp>
namespace pin::header58 {
namespace names0 { using opgate::rules::semantic::AxisRange, opgate::rules::semantic::Permutation; }
using uses = valid<
  decltype(opgate::rules::semantic::AxisRange::id), decltype(opgate::rules::semantic::Permutation::id)>;
}
#endif

#if PINNED(59)
#include <opgate/rules/semantic/shapes.hpp>
namespace pin::header59 {
namespace names0 { using opgate::rules::semantic::Broadcast, opgate::rules::semantic::BiasLength,
  opgate::rules::semantic::FilterRank, opgate::rules::semantic::PositiveWindow, opgate::rules::semantic::PartCount,
  opgate::rules::semantic::ShapesFollow, opgate::rules::semantic::StoredShape; }
using uses = valid<
  decltype(opgate::rules::semantic::Broadcast::id), decltype(opgate::rules::semantic::BiasLength::id),
  decltype(opgate::rules::semantic::FilterRank::id), decltype(opgate::rules::semantic::PositiveWindow::id),
  decltype(opgate::rules::semantic::PartCount::id), decltype(opgate::rules::semantic::ShapesFollow::id),
  decltype(opgate::rules::semantic::StoredShape::id)>;
}
#endif

#if PINNED(60)
#include <opgate/frontend/tflite.hpp>
namespace pin::header60 {
namespace names0 { using opgate::read_tflite; }
using uses = valid<
  decltype(opgate::read_tflite(a<std::span<const std::byte>>()))>;
}
#endif

#if PINNED(61)
#include <opgate/rules/acl/vocabulary.hpp>
namespace pin::header61 {
namespace names0 { using opgate::rules::acl::Element, opgate::rules::acl::Elements, opgate::rules::acl::Functions,
  opgate::rules::acl::label; }
namespace names1 { using opgate::rules::acl::elements::fp, opgate::rules::acl::elements::q8,
  opgate::rules::acl::elements::asymmetric, opgate::rules::acl::elements::quantized,
  opgate::rules::acl::elements::fixed_point, opgate::rules::acl::elements::known; }
using uses = valid<
  decltype(opgate::rules::acl::Element::unknown), decltype(opgate::rules::acl::Element::u8),
  decltype(opgate::rules::acl::Element::s8), decltype(opgate::rules::acl::Element::u16),
  decltype(opgate::rules::acl::Element::s16), decltype(opgate::rules::acl::Element::u32),
  decltype(opgate::rules::acl::Element::s32), decltype(opgate::rules::acl::Element::u64),
  decltype(opgate::rules::acl::Element::s64), decltype(opgate::rules::acl::Element::f16),
  decltype(opgate::rules::acl::Element::bfloat16), decltype(opgate::rules::acl::Element::f32),
  decltype(opgate::rules::acl::Element::f64), decltype(opgate::rules::acl::Element::qasymm8),
  decltype(opgate::rules::acl::Element::qasymm8_signed), decltype(opgate::rules::acl::Element::qasymm16),
  decltype(opgate::rules::acl::Element::qsymm8), decltype(opgate::rules::acl::Element::qsymm8_per_channel),
  decltype(opgate::rules::acl::Element::qsymm16), decltype(opgate::rules::acl::Element::qs8),
  decltype(opgate::rules::acl::Element::qs16), decltype(opgate::rules::acl::label(a<opgate::rules::acl::Element>())),
  decltype(opgate::rules::acl::label(a<opgate::ActivationFunction>())),
  decltype(opgate::rules::acl::label(a<opgate::ConvMethod>())), decltype(opgate::rules::acl::elements::unknown),
  decltype(opgate::rules::acl::elements::u8), decltype(opgate::rules::acl::elements::s8),
  decltype(opgate::rules::acl::elements::u16), decltype(opgate::rules::acl::elements::s16),
  decltype(opgate::rules::acl::elements::u32), decltype(opgate::rules::acl::elements::s32),
  decltype(opgate::rules::acl::elements::u64), decltype(opgate::rules::acl::elements::s64),
  decltype(opgate::rules::acl::elements::f16), decltype(opgate::rules::acl::elements::bfloat16),
  decltype(opgate::rules::acl::elements::f32), decltype(opgate::rules::acl::elements::f64),
  decltype(opgate::rules::acl::elements::qasymm8), decltype(opgate::rules::acl::elements::qasymm8_signed),
  decltype(opgate::rules::acl::elements::qasymm16), decltype(opgate::rules::acl::elements::qsymm8),
  decltype(opgate::rules::acl::elements::qsymm8_per_channel), decltype(opgate::rules::acl::elements::qsymm16),
  decltype(opgate::rules::acl::elements::qs8), decltype(opgate::rules::acl::elements::qs16)>;
}
#endif

#if PINNED(62)
#include <opgate/kernel/call.hpp>
namespace pin::header62 {
namespace names0 { using opgate::kernel::Element, opgate::kernel::label, opgate::kernel::TensorShape,
  opgate::kernel::TensorInfo, opgate::kernel::Call; }
using uses = valid<
  decltype(opgate::kernel::TensorInfo{.shape = a<decltype(opgate::kernel::TensorInfo::shape)>(), .type = a<decltype(opgate::kernel::TensorInfo::type)>(), .layout = a<decltype(opgate::kernel::TensorInfo::layout)>(), .scales = a<decltype(opgate::kernel::TensorInfo::scales)>(), .offset = a<decltype(opgate::kernel::TensorInfo::offset)>(), .fixed_point_position = a<decltype(opgate::kernel::TensorInfo::fixed_point_position)>(), .channels = a<decltype(opgate::kernel::TensorInfo::channels)>(), .constant = a<decltype(opgate::kernel::TensorInfo::constant)>(), .resizable = a<decltype(opgate::kernel::TensorInfo::resizable)>(), .padding = a<decltype(opgate::kernel::TensorInfo::padding)>()}),
  decltype(a<const opgate::kernel::TensorInfo&>().empty()),
  decltype(a<const opgate::kernel::TensorInfo&>().operator[](a<std::size_t>())),
  decltype(opgate::kernel::Call{.type = a<decltype(opgate::kernel::Call::type)>(), .inputs = a<decltype(opgate::kernel::Call::inputs)>(), .output = a<decltype(opgate::kernel::Call::output)>(), .kernel = a<decltype(opgate::kernel::Call::kernel)>(), .options = a<decltype(opgate::kernel::Call::options)>(), .attributes = a<decltype(opgate::kernel::Call::attributes)>(), .axes = a<decltype(opgate::kernel::Call::axes)>(), .paddings = a<decltype(opgate::kernel::Call::paddings)>(), .global = a<decltype(opgate::kernel::Call::global)>(), .indices = a<decltype(opgate::kernel::Call::indices)>()})>;
}
#endif

#if PINNED(63)
#include <opgate/rules/acl/tensors.hpp>
namespace pin::header63 {
namespace names0 { using opgate::rules::acl::Rank, opgate::rules::acl::OperandRank, opgate::rules::acl::Size,
  opgate::rules::acl::SingleChannel, opgate::rules::acl::ConstantOptions, opgate::rules::acl::SameLayout,
  opgate::rules::acl::OutputShape; }
using uses = valid<
  decltype(opgate::rules::acl::Rank::max), decltype(opgate::rules::acl::Rank::id),
  decltype(opgate::rules::acl::OperandRank{.input = a<decltype(opgate::rules::acl::OperandRank::input)>(), .max = a<decltype(opgate::rules::acl::OperandRank::max)>()}),
  decltype(opgate::rules::acl::OperandRank::id),
  decltype(opgate::rules::acl::Size{.elements = a<decltype(opgate::rules::acl::Size::elements)>(), .stride = a<decltype(opgate::rules::acl::Size::stride)>()}),
  decltype(opgate::rules::acl::Size::id), decltype(opgate::rules::acl::SingleChannel::dimension),
  decltype(opgate::rules::acl::SingleChannel::id), decltype(opgate::rules::acl::ConstantOptions::id),
  decltype(opgate::rules::acl::SameLayout::id), decltype(opgate::rules::acl::OutputShape::id)>;
}
#endif

#if PINNED(64)
#include <opgate/rules/acl/types.hpp>
namespace pin::header64 {
namespace names0 { using opgate::rules::acl::InputType, opgate::rules::acl::WeightsType, opgate::rules::acl::OutputType,
  opgate::rules::acl::MissingArithmetic, opgate::rules::acl::InputsAgree, opgate::rules::acl::OutputAgrees,
  opgate::rules::acl::WeightsAgree, opgate::rules::acl::BiasType, opgate::rules::acl::SameQuantization,
  opgate::rules::acl::SameFixedPoint, opgate::rules::acl::SymmetricFromFloat; }
using uses = valid<
  decltype(opgate::rules::acl::MissingArithmetic::types), decltype(opgate::rules::acl::MissingArithmetic::id),
  decltype(opgate::rules::acl::InputsAgree::id), decltype(opgate::rules::acl::OutputAgrees::id),
  decltype(opgate::rules::acl::WeightsAgree::id), decltype(opgate::rules::acl::BiasType::id),
  decltype(opgate::rules::acl::SameQuantization::id), decltype(opgate::rules::acl::SameFixedPoint::id),
  decltype(opgate::rules::acl::SymmetricFromFloat::id)>;
}
#endif

#if PINNED(65)
#include <opgate/rules/acl/arithmetic.hpp>
namespace pin::header65 {
namespace names0 { using opgate::rules::acl::ActivationKernel, opgate::rules::acl::FixedQuantization,
  opgate::rules::acl::NothingFused, opgate::rules::acl::FusedClamp, opgate::rules::acl::Saturates,
  opgate::rules::acl::MulTypes, opgate::rules::acl::MulScale; }
using uses = valid<
  decltype(opgate::rules::acl::FixedQuantization::id), decltype(opgate::rules::acl::NothingFused::id),
  decltype(opgate::rules::acl::Saturates::id), decltype(opgate::rules::acl::MulTypes::id),
  decltype(opgate::rules::acl::MulScale{.shifts = a<decltype(opgate::rules::acl::MulScale::shifts)>(), .divisor = a<decltype(opgate::rules::acl::MulScale::divisor)>()}),
  decltype(opgate::rules::acl::MulScale::id)>;
}
#endif

#if PINNED(66)
#include <opgate/kernel/window.hpp>
namespace pin::header66 {
namespace names0 { using opgate::kernel::Dimension, opgate::kernel::Window, opgate::kernel::Steps,
  opgate::kernel::max_window, opgate::kernel::Access, opgate::kernel::automatic_padding, opgate::kernel::padding_rule,
  opgate::kernel::provide_padding; }
using uses = valid<
  decltype(opgate::kernel::Dimension{.start = a<decltype(opgate::kernel::Dimension::start)>(), .end = a<decltype(opgate::kernel::Dimension::end)>(), .step = a<decltype(opgate::kernel::Dimension::step)>()}),
  decltype(opgate::kernel::Steps{.x = a<decltype(opgate::kernel::Steps::x)>(), .y = a<decltype(opgate::kernel::Steps::y)>(), .z = a<decltype(opgate::kernel::Steps::z)>()}),
  decltype(opgate::kernel::max_window(a<const opgate::kernel::TensorInfo&>())),
  decltype(opgate::kernel::max_window(a<const opgate::kernel::TensorInfo&>(), a<opgate::kernel::Steps>(), a<const opgate::Border&>())),
  decltype(opgate::kernel::Access::rectangle(a<int>(), a<int>(), a<std::int64_t>(), a<std::int64_t>())),
  decltype(opgate::kernel::Access::rectangle(a<int>(), a<int>(), a<std::int64_t>(), a<std::int64_t>(), a<double>(), a<double>())),
  decltype(opgate::kernel::Access::horizontal(a<int>(), a<std::int64_t>())),
  decltype(opgate::kernel::Access::horizontal(a<int>(), a<std::int64_t>(), a<double>())),
  decltype(opgate::kernel::Access::fixed(a<int>(), a<int>(), a<std::int64_t>(), a<std::int64_t>())),
  decltype(a<const opgate::kernel::Access&>().padding_needed(a<const std::array<opgate::kernel::Dimension, 6>&>(), a<const opgate::kernel::TensorInfo&>())),
  decltype(opgate::kernel::automatic_padding(a<const opgate::kernel::TensorInfo&>())),
  decltype(opgate::kernel::provide_padding(a<opgate::kernel::TensorInfo&>(), a<const opgate::Border&>(), a<opgate::Operand>()))>;
}
#endif

#if PINNED(67)
#include <opgate/prebuilt.hpp>
namespace pin::header67 {
namespace names0 { using opgate::Prebuilt, opgate::default_target, opgate::prebuilt_targets, opgate::find_target,
  opgate::require_target, opgate::require_op_type; }
using uses = valid<
  decltype(opgate::Prebuilt{.target = a<decltype(opgate::Prebuilt::target)>(), .vela = a<decltype(opgate::Prebuilt::vela)>(), .configurations = a<decltype(opgate::Prebuilt::configurations)>(), .variant = a<decltype(opgate::Prebuilt::variant)>()}),
  decltype(opgate::prebuilt_targets()), decltype(opgate::find_target(a<std::string_view>())),
  decltype(opgate::find_target(a<std::string_view>(), a<std::string_view>())),
  decltype(opgate::require_target(a<std::string_view>())),
  decltype(opgate::require_target(a<std::string_view>(), a<std::string_view>())),
  decltype(opgate::require_op_type(a<std::string_view>()))>;
}
#endif

#if PINNED(68)
#include <opgate/kernel/library.hpp>
namespace pin::header68 {
namespace names0 { using opgate::kernel::Schedule, opgate::kernel::matrix_multiply_steps,
  opgate::kernel::unpadded_schedule, opgate::kernel::padded_schedule, opgate::kernel::Library, opgate::kernel::neon,
  opgate::kernel::neon_armv8_0, opgate::kernel::neon_fixed_point; }
using uses = valid<
  decltype(opgate::kernel::Schedule{.window = a<decltype(opgate::kernel::Schedule::window)>(), .inputs = a<decltype(opgate::kernel::Schedule::inputs)>(), .output = a<decltype(opgate::kernel::Schedule::output)>()}),
  decltype(opgate::kernel::matrix_multiply_steps(a<const opgate::kernel::Call&>())),
  decltype(opgate::kernel::unpadded_schedule(a<const opgate::kernel::Call&>())),
  decltype(opgate::kernel::padded_schedule(a<const opgate::kernel::Call&>())),
  decltype(opgate::kernel::Library{.target = a<decltype(opgate::kernel::Library::target)>(), .schedule = a<decltype(opgate::kernel::Library::schedule)>()}),
  decltype(opgate::kernel::neon()), decltype(opgate::kernel::neon_armv8_0()),
  decltype(opgate::kernel::neon_fixed_point())>;
}
#endif

#if PINNED(69)
#include <opgate/rules/acl/matrices.hpp>
namespace pin::header69 {
namespace names0 { using opgate::rules::acl::ProductShape, opgate::rules::acl::VectorProductShape,
  opgate::rules::acl::InterleavedShapes, opgate::rules::acl::NotReshaped, opgate::rules::acl::GemmOutputType,
  opgate::rules::acl::ScaledAddend, opgate::rules::acl::BiasNeedsOutputStage, opgate::rules::acl::BiasShape,
  opgate::rules::acl::AppendedBiasShape, opgate::rules::acl::NoQuantizedBias, opgate::rules::acl::FoldedRows; }
using uses = valid<
  decltype(opgate::rules::acl::ProductShape::id), decltype(opgate::rules::acl::VectorProductShape::id),
  decltype(opgate::rules::acl::InterleavedShapes{.rows = a<decltype(opgate::rules::acl::InterleavedShapes::rows)>(), .bytes = a<decltype(opgate::rules::acl::InterleavedShapes::bytes)>()}),
  decltype(opgate::rules::acl::InterleavedShapes::id), decltype(opgate::rules::acl::NotReshaped::id),
  decltype(opgate::rules::acl::GemmOutputType::id), decltype(opgate::rules::acl::ScaledAddend::id),
  decltype(opgate::rules::acl::BiasNeedsOutputStage::id), decltype(opgate::rules::acl::BiasShape::id),
  decltype(opgate::rules::acl::AppendedBiasShape::id), decltype(opgate::rules::acl::NoQuantizedBias::id),
  decltype(opgate::rules::acl::FoldedRows::id)>;
}
#endif

#if PINNED(70)
#include <opgate/kernel/configure.hpp>
namespace pin::header70 {
namespace names0 { using opgate::kernel::ValidRegion, opgate::kernel::StageOutput, opgate::kernel::Configuration,
  opgate::kernel::validate, opgate::kernel::configure, opgate::kernel::convolution_method; }
using uses = valid<
  decltype(opgate::kernel::ValidRegion{.anchor = a<decltype(opgate::kernel::ValidRegion::anchor)>(), .shape = a<decltype(opgate::kernel::ValidRegion::shape)>()}),
  decltype(opgate::kernel::StageOutput{.stage = a<decltype(opgate::kernel::StageOutput::stage)>(), .shape = a<decltype(opgate::kernel::StageOutput::shape)>(), .type = a<decltype(opgate::kernel::StageOutput::type)>()}),
  decltype(opgate::kernel::Configuration{.valid = a<decltype(opgate::kernel::Configuration::valid)>(), .reason = a<decltype(opgate::kernel::Configuration::reason)>(), .window = a<decltype(opgate::kernel::Configuration::window)>(), .valid_region = a<decltype(opgate::kernel::Configuration::valid_region)>(), .input_padding = a<decltype(opgate::kernel::Configuration::input_padding)>(), .output_padding = a<decltype(opgate::kernel::Configuration::output_padding)>(), .method = a<decltype(opgate::kernel::Configuration::method)>(), .stages = a<decltype(opgate::kernel::Configuration::stages)>()}),
  decltype(opgate::kernel::validate(a<const opgate::kernel::Library&>(), a<const opgate::kernel::Call&>())),
  decltype(opgate::kernel::configure(a<const opgate::kernel::Library&>(), a<opgate::kernel::Call&>())),
  decltype(opgate::kernel::convolution_method(a<opgate::kernel::Call>()))>;
}
#endif

#if PINNED(71)
#include <opgate/prebuilt_docs.hpp>
namespace pin::header71 {
namespace names0 { using opgate::DocFormat, opgate::RuleQuery, opgate::document_rules, opgate::explain_rule,
  opgate::document_targets; }
using uses = valid<
  decltype(opgate::DocFormat::text), decltype(opgate::DocFormat::markdown), decltype(opgate::DocFormat::json),
  decltype(opgate::RuleQuery{.targets = a<decltype(opgate::RuleQuery::targets)>(), .vela = a<decltype(opgate::RuleQuery::vela)>(), .ops = a<decltype(opgate::RuleQuery::ops)>()}),
  decltype(opgate::document_rules(a<const opgate::RuleQuery&>(), a<opgate::DocFormat>())),
  decltype(opgate::explain_rule(a<std::string_view>())), decltype(opgate::document_targets())>;
}
#endif

#if PINNED(72)
#include <opgate/report/wording.hpp>
namespace pin::header72 {
namespace names0 { using opgate::to_string, opgate::doc, opgate::why, opgate::remedy; }
using uses = valid<
  decltype(opgate::to_string(a<const opgate::Shape&>())), decltype(opgate::to_string(a<opgate::Operand>())),
  decltype(opgate::to_string(a<const opgate::Limit&>())), decltype(opgate::doc(a<const opgate::RuleInfo&>())),
  decltype(opgate::why(a<const opgate::RuleInfo&>())), decltype(opgate::remedy(a<const opgate::RuleInfo&>())),
  decltype(opgate::to_string(a<const opgate::Reason&>()))>;
}
#endif

#if PINNED(73)
#include <opgate/report/catalogue_json.hpp>
namespace pin::header73 {
namespace names0 { using opgate::catalogue_json; }
using uses = valid<
  decltype(opgate::catalogue_json(a<std::span<const opgate::Target>>())),
  decltype(opgate::catalogue_json(a<std::span<const opgate::Target>>(), a<const opgate::EnumSet<opgate::OpType, 320>&>()))>;
}
#endif

#if PINNED(74)
#include <opgate/report/catalogue_markdown.hpp>
namespace pin::header74 {
namespace names0 { using opgate::catalogue_markdown; }
using uses = valid<
  decltype(opgate::catalogue_markdown(a<std::span<const opgate::Target>>())),
  decltype(opgate::catalogue_markdown(a<std::span<const opgate::Target>>(), a<const opgate::EnumSet<opgate::OpType, 320>&>()))>;
}
#endif

#if PINNED(75)
#include <opgate/report/catalogue_text.hpp>
namespace pin::header75 {
namespace names0 { using opgate::catalogue_text; }
using uses = valid<
  decltype(opgate::catalogue_text(a<std::span<const opgate::Target>>())),
  decltype(opgate::catalogue_text(a<std::span<const opgate::Target>>(), a<const opgate::EnumSet<opgate::OpType, 320>&>()))>;
}
#endif

#if PINNED(76)
#include <opgate/report/program_listing.hpp>
namespace pin::header76 {
namespace names0 { using opgate::program_listing; }
using uses = valid<
  decltype(opgate::program_listing(a<const opgate::Program&>()))>;
}
#endif

#if PINNED(77)
#include <opgate/report/report.hpp>
namespace pin::header77 {
namespace names0 { using opgate::Finding, opgate::Report, opgate::ReportOptions, opgate::make_report,
  opgate::UnreadableModel, opgate::RenderOptions, opgate::render_text, opgate::render_markdown, opgate::render_html,
  opgate::render_json, opgate::render_resolver; }
using uses = valid<
  decltype(opgate::Finding{.cause = a<decltype(opgate::Finding::cause)>(), .title = a<decltype(opgate::Finding::title)>(), .fix = a<decltype(opgate::Finding::fix)>(), .alternatives = a<decltype(opgate::Finding::alternatives)>()}),
  decltype(opgate::Report{.model = a<decltype(opgate::Report::model)>(), .subgraphs = a<decltype(opgate::Report::subgraphs)>(), .verdicts = a<decltype(opgate::Report::verdicts)>(), .lists_backends = a<decltype(opgate::Report::lists_backends)>(), .as_compiled = a<decltype(opgate::Report::as_compiled)>(), .partitions = a<decltype(opgate::Report::partitions)>(), .cost = a<decltype(opgate::Report::cost)>(), .macs = a<decltype(opgate::Report::macs)>(), .findings = a<decltype(opgate::Report::findings)>(), .rewrites = a<decltype(opgate::Report::rewrites)>()}),
  decltype(a<const opgate::Report&>().target()), decltype(a<const opgate::Report&>().node(a<opgate::NodeRef>())),
  decltype(a<const opgate::Report&>().verdict(a<opgate::NodeRef>())),
  decltype(opgate::ReportOptions{.model = a<decltype(opgate::ReportOptions::model)>(), .check = a<decltype(opgate::ReportOptions::check)>()}),
  decltype(opgate::make_report(a<const opgate::Graph&>(), a<const opgate::Target&>())),
  decltype(opgate::make_report(a<const opgate::Graph&>(), a<const opgate::Target&>(), a<const opgate::ReportOptions&>())),
  decltype(opgate::make_report(a<const opgate::Graph&>(), a<std::span<const opgate::Target>>())),
  decltype(opgate::make_report(a<const opgate::Graph&>(), a<std::span<const opgate::Target>>(), a<const opgate::ReportOptions&>())),
  decltype(opgate::UnreadableModel{.model = a<decltype(opgate::UnreadableModel::model)>(), .error = a<decltype(opgate::UnreadableModel::error)>()}),
  decltype(opgate::RenderOptions{.verbose = a<decltype(opgate::RenderOptions::verbose)>(), .colour = a<decltype(opgate::RenderOptions::colour)>(), .unreadable = a<decltype(opgate::RenderOptions::unreadable)>()}),
  decltype(opgate::render_text(a<std::span<const opgate::Report>>())),
  decltype(opgate::render_text(a<std::span<const opgate::Report>>(), a<const opgate::RenderOptions&>())),
  decltype(opgate::render_markdown(a<std::span<const opgate::Report>>())),
  decltype(opgate::render_markdown(a<std::span<const opgate::Report>>(), a<const opgate::RenderOptions&>())),
  decltype(opgate::render_html(a<std::span<const opgate::Report>>())),
  decltype(opgate::render_html(a<std::span<const opgate::Report>>(), a<const opgate::RenderOptions&>())),
  decltype(opgate::render_json(a<std::span<const opgate::Report>>())),
  decltype(opgate::render_json(a<std::span<const opgate::Report>>(), a<const opgate::RenderOptions&>())),
  decltype(opgate::render_resolver(a<std::span<const opgate::Report>>())),
  decltype(opgate::render_resolver(a<std::span<const opgate::Report>>(), a<const opgate::RenderOptions&>()))>;
}
#endif

#if PINNED(78)
#include <opgate/rules/acl/axes.hpp>
namespace pin::header78 {
namespace names0 { using opgate::rules::acl::SoftmaxAxis, opgate::rules::acl::AxisReach, opgate::rules::acl::AxisCount,
  opgate::rules::acl::JoinedCount, opgate::rules::acl::DepthJoinType, opgate::rules::acl::PadReach,
  opgate::rules::acl::MirrorWidth, opgate::rules::acl::PermuteReach, opgate::rules::acl::PermuteWidth; }
using uses = valid<
  decltype(opgate::rules::acl::SoftmaxAxis::id), decltype(opgate::rules::acl::AxisReach::range),
  decltype(opgate::rules::acl::AxisReach::id), decltype(opgate::rules::acl::AxisCount::id),
  decltype(opgate::rules::acl::JoinedCount::min), decltype(opgate::rules::acl::JoinedCount::id),
  decltype(opgate::rules::acl::PadReach::max), decltype(opgate::rules::acl::PadReach::id),
  decltype(opgate::rules::acl::MirrorWidth::id), decltype(opgate::rules::acl::PermuteReach::range),
  decltype(opgate::rules::acl::PermuteReach::id), decltype(opgate::rules::acl::PermuteWidth::bits),
  decltype(opgate::rules::acl::PermuteWidth::id)>;
}
#endif

#if PINNED(79)
#include <opgate/rules/acl/images.hpp>
namespace pin::header79 {
namespace names0 { using opgate::rules::acl::WindowOptions, opgate::rules::acl::KernelFits,
  opgate::rules::acl::PoolFits, opgate::rules::acl::QuantizedPoolPadding, opgate::rules::acl::PoolIndices,
  opgate::rules::acl::ResizeOptions, opgate::rules::acl::ResizeKernel; }
using uses = valid<
  decltype(opgate::rules::acl::WindowOptions::id), decltype(opgate::rules::acl::KernelFits::id),
  decltype(opgate::rules::acl::PoolFits::id), decltype(opgate::rules::acl::QuantizedPoolPadding::id),
  decltype(opgate::rules::acl::PoolIndices::side), decltype(opgate::rules::acl::PoolIndices::id),
  decltype(opgate::rules::acl::ResizeOptions::id), decltype(opgate::rules::acl::ResizeKernel::id)>;
}
#endif

#if PINNED(80)
#include <opgate/rules/acl/layers.hpp>
namespace pin::header80 {
namespace names0 { using opgate::rules::acl::ConstantWeights, opgate::rules::acl::SingleGroup,
  opgate::rules::acl::MethodApplies, opgate::rules::acl::ConvolutionOutputType, opgate::rules::acl::DepthMultiplier,
  opgate::rules::acl::ConvolutionStages, opgate::rules::acl::FullyConnectedStages; }
using uses = valid<
  decltype(opgate::rules::acl::ConstantWeights::id), decltype(opgate::rules::acl::SingleGroup::id),
  decltype(opgate::rules::acl::MethodApplies::id), decltype(opgate::rules::acl::ConvolutionOutputType::id),
  decltype(opgate::rules::acl::DepthMultiplier::id)>;
}
#endif

#if PINNED(81)
#include <opgate/rules/operands.hpp>
namespace pin::header81 {
namespace names0 { using opgate::rules::Found, opgate::rules::find_data_input, opgate::rules::find_input,
  opgate::rules::find_output, opgate::rules::find_feature_map, opgate::rules::find_tensor,
  opgate::rules::find_parameter, opgate::rules::is_run_time, opgate::rules::ConstantParameters,
  opgate::rules::ParameterTypes; }
using uses = valid<
  decltype(opgate::rules::Found()), decltype(opgate::rules::Found(a<opgate::Operand>())),
  decltype(a<const opgate::rules::Found&>().operator*()),
  decltype(opgate::rules::is_run_time(a<const opgate::TensorView&>())), decltype(opgate::rules::ConstantParameters::id),
  decltype(opgate::rules::ParameterTypes::types), decltype(opgate::rules::ParameterTypes::id)>;
}
#endif

#if PINNED(82)
#include <opgate/rules/quantization.hpp>
namespace pin::header82 {
namespace names0 { using opgate::rules::Quantized, opgate::rules::PerTensor, opgate::rules::ScaleBelow,
  opgate::rules::SameQuantization, opgate::rules::InputZeroPoint, opgate::rules::OutputZeroPoint,
  opgate::rules::UnsignedZeroPoint; }
using uses = valid<
  decltype(opgate::rules::Quantized::types), decltype(opgate::rules::Quantized::id),
  decltype(opgate::rules::PerTensor::id), decltype(opgate::rules::ScaleBelow::limit),
  decltype(opgate::rules::ScaleBelow::id), decltype(opgate::rules::SameQuantization::id),
  decltype(opgate::rules::InputZeroPoint::id), decltype(opgate::rules::OutputZeroPoint::id),
  decltype(opgate::rules::UnsignedZeroPoint::id)>;
}
#endif

#if PINNED(83)
#include <opgate/rules/activation.hpp>
namespace pin::header83 {
namespace names0 { using opgate::rules::FusedActivationOutput, opgate::rules::FusedActivationZeroPoint; }
using uses = valid<
  decltype(opgate::rules::FusedActivationOutput::types), decltype(opgate::rules::FusedActivationOutput::id),
  decltype(opgate::rules::FusedActivationZeroPoint::id)>;
}
#endif

#if PINNED(84)
#include <opgate/rules/armnn/types.hpp>
namespace pin::header84 {
namespace names0 { using opgate::rules::armnn::InputType, opgate::rules::armnn::OutputType,
  opgate::rules::armnn::AsymmetricInput, opgate::rules::armnn::AsymmetricOutput, opgate::rules::armnn::InputsAlike,
  opgate::rules::armnn::KeepsType, opgate::rules::armnn::IndexType, opgate::rules::armnn::OneInputScale; }
using uses = valid<
  decltype(opgate::rules::armnn::InputType::types), decltype(opgate::rules::armnn::InputType::id),
  decltype(opgate::rules::armnn::OutputType::types), decltype(opgate::rules::armnn::OutputType::id),
  decltype(opgate::rules::armnn::AsymmetricInput::id), decltype(opgate::rules::armnn::AsymmetricOutput::id),
  decltype(opgate::rules::armnn::InputsAlike::id), decltype(opgate::rules::armnn::KeepsType::id),
  decltype(opgate::rules::armnn::IndexType::types), decltype(opgate::rules::armnn::IndexType::id),
  decltype(opgate::rules::armnn::OneInputScale::id)>;
}
#endif

#if PINNED(85)
#include <opgate/rules/armnn/layers.hpp>
namespace pin::header85 {
namespace names0 { using opgate::rules::armnn::TensorRank, opgate::rules::armnn::FusedActivation,
  opgate::rules::armnn::ConstantInputType, opgate::rules::armnn::ConstantParameters; }
using uses = valid<
  decltype(opgate::rules::armnn::TensorRank::max), decltype(opgate::rules::armnn::TensorRank::id),
  decltype(opgate::rules::armnn::FusedActivation::types), decltype(opgate::rules::armnn::FusedActivation::id),
  decltype(opgate::rules::armnn::ConstantInputType{.types = a<decltype(opgate::rules::armnn::ConstantInputType::types)>(), .tensors = a<decltype(opgate::rules::armnn::ConstantInputType::tensors)>()}),
  decltype(opgate::rules::armnn::ConstantInputType::id), decltype(opgate::rules::armnn::ConstantParameters::id)>;
}
#endif

#if PINNED(86)
#include <opgate/rules/weights.hpp>
namespace pin::header86 {
namespace names0 { using opgate::rules::WeightTypes, opgate::rules::ConstantWeights, opgate::rules::WeightSum,
  opgate::rules::WeightMatrix, opgate::rules::BiasTypes, opgate::rules::ConstantBias, opgate::rules::BiasVector,
  opgate::rules::BiasRange, opgate::rules::BiasAtMost; }
using uses = valid<
  decltype(opgate::rules::WeightTypes::types), decltype(opgate::rules::WeightTypes::id),
  decltype(opgate::rules::ConstantWeights::id),
  decltype(opgate::rules::WeightSum{.max = a<decltype(opgate::rules::WeightSum::max)>(), .inputs = a<decltype(opgate::rules::WeightSum::inputs)>()}),
  decltype(opgate::rules::WeightSum::id), decltype(opgate::rules::WeightMatrix::id),
  decltype(opgate::rules::BiasTypes::types), decltype(opgate::rules::BiasTypes::id),
  decltype(opgate::rules::ConstantBias::id), decltype(opgate::rules::BiasVector::id),
  decltype(opgate::rules::BiasRange::range), decltype(opgate::rules::BiasRange::id),
  decltype(opgate::rules::BiasAtMost::max), decltype(opgate::rules::BiasAtMost::id)>;
}
#endif

#if PINNED(87)
#include <opgate/rules/armnn/weights.hpp>
namespace pin::header87 {
namespace names0 { using opgate::rules::armnn::ConvolutionWeights, opgate::rules::armnn::ConvolutionBias,
  opgate::rules::armnn::FullyConnectedWeights, opgate::rules::armnn::FullyConnectedBias; }
using uses = valid<
  decltype(opgate::rules::armnn::ConvolutionWeights::bytes), decltype(opgate::rules::armnn::ConvolutionWeights::id),
  decltype(opgate::rules::armnn::ConvolutionBias::id), decltype(opgate::rules::armnn::FullyConnectedWeights::id),
  decltype(opgate::rules::armnn::FullyConnectedBias::quantized),
  decltype(opgate::rules::armnn::FullyConnectedBias::id)>;
}
#endif

#if PINNED(88)
#include <opgate/rules/hardware/feature_maps.hpp>
namespace pin::header88 {
namespace names0 { using opgate::rules::hardware::AxisSizes, opgate::rules::hardware::SingleImage,
  opgate::rules::hardware::InputTypes, opgate::rules::hardware::InputsOfOneType,
  opgate::rules::hardware::OneSidedBroadcast, opgate::rules::hardware::NativeActivation,
  opgate::rules::hardware::DepthReduction; }
using uses = valid<
  decltype(opgate::rules::hardware::AxisSizes::range), decltype(opgate::rules::hardware::AxisSizes::id),
  decltype(opgate::rules::hardware::SingleImage::id), decltype(opgate::rules::hardware::InputTypes::types),
  decltype(opgate::rules::hardware::InputTypes::id), decltype(opgate::rules::hardware::InputsOfOneType::id),
  decltype(opgate::rules::hardware::OneSidedBroadcast::id), decltype(opgate::rules::hardware::NativeActivation::id),
  decltype(opgate::rules::hardware::DepthReduction::id)>;
}
#endif

#if PINNED(89)
#include <opgate/rules/hardware/kernels.hpp>
namespace pin::header89 {
namespace names0 { using opgate::rules::hardware::PaddingSize, opgate::rules::hardware::Ungrouped,
  opgate::rules::hardware::NoDepthMultiplier, opgate::rules::hardware::WeightRange,
  opgate::rules::hardware::PoolKeepsType; }
using uses = valid<
  decltype(opgate::rules::hardware::PaddingSize{.before = a<decltype(opgate::rules::hardware::PaddingSize::before)>(), .after = a<decltype(opgate::rules::hardware::PaddingSize::after)>()}),
  decltype(opgate::rules::hardware::PaddingSize::id), decltype(opgate::rules::hardware::Ungrouped::id),
  decltype(opgate::rules::hardware::NoDepthMultiplier::id), decltype(opgate::rules::hardware::WeightRange::max),
  decltype(opgate::rules::hardware::WeightRange::id), decltype(opgate::rules::hardware::PoolKeepsType::id)>;
}
#endif

#if PINNED(90)
#include <opgate/rules/indexing.hpp>
namespace pin::header90 {
namespace names0 { using opgate::rules::GatherAxis, opgate::rules::ScatterRows, opgate::rules::DistinctIndices; }
using uses = valid<
  decltype(opgate::rules::GatherAxis::id), decltype(opgate::rules::ScatterRows::id),
  decltype(opgate::rules::DistinctIndices::id)>;
}
#endif

#if PINNED(91)
#include <opgate/rules/reduction.hpp>
namespace pin::header91 {
namespace names0 { using opgate::rules::ReducedAxisSize, opgate::rules::ReducedElements, opgate::rules::ReducedChannels,
  opgate::rules::ArgMaxAxis, opgate::rules::ArgMaxDepth, opgate::rules::ReversesNothing; }
using uses = valid<
  decltype(opgate::rules::ReducedAxisSize::max), decltype(opgate::rules::ReducedAxisSize::id),
  decltype(opgate::rules::ReducedElements{.type = a<decltype(opgate::rules::ReducedElements::type)>(), .max = a<decltype(opgate::rules::ReducedElements::max)>()}),
  decltype(opgate::rules::ReducedElements::id), decltype(opgate::rules::ReducedChannels::id),
  decltype(opgate::rules::ArgMaxAxis::id), decltype(opgate::rules::ArgMaxDepth::max),
  decltype(opgate::rules::ArgMaxDepth::id), decltype(opgate::rules::ReversesNothing::id)>;
}
#endif

#if PINNED(92)
#include <opgate/rules/resize.hpp>
namespace pin::header92 {
namespace names0 { using opgate::rules::ResizeFactors, opgate::rules::UniformResize, opgate::rules::HalfPixelFactor,
  opgate::rules::OneResizeFlag, opgate::rules::ResizeFactorAtMost, opgate::rules::PowerOfTwoResize; }
using uses = valid<
  decltype(opgate::rules::ResizeFactors::factors), decltype(opgate::rules::ResizeFactors::id),
  decltype(opgate::rules::UniformResize::id), decltype(opgate::rules::HalfPixelFactor::factor),
  decltype(opgate::rules::HalfPixelFactor::id), decltype(opgate::rules::OneResizeFlag::id),
  decltype(opgate::rules::ResizeFactorAtMost{.max = a<decltype(opgate::rules::ResizeFactorAtMost::max)>(), .max_half_pixel = a<decltype(opgate::rules::ResizeFactorAtMost::max_half_pixel)>()}),
  decltype(opgate::rules::ResizeFactorAtMost::id), decltype(opgate::rules::PowerOfTwoResize::id)>;
}
#endif

#if PINNED(93)
#include <opgate/rules/types.hpp>
namespace pin::header93 {
namespace names0 { using opgate::rules::FeatureMapTypes, opgate::rules::DataInputTypes, opgate::rules::KeepsType; }
using uses = valid<
  decltype(opgate::rules::FeatureMapTypes::types), decltype(opgate::rules::FeatureMapTypes::id),
  decltype(opgate::rules::DataInputTypes::types), decltype(opgate::rules::DataInputTypes::id),
  decltype(opgate::rules::KeepsType::id)>;
}
#endif

#if PINNED(94)
#include <opgate/rules/vela/reading.hpp>
namespace pin::header94 {
namespace names0 { using opgate::rules::vela::AbortsOnReading, opgate::rules::vela::AbortsIfUsed,
  opgate::rules::vela::NotCompiledYet, opgate::rules::vela::FiniteScales, opgate::rules::vela::ReadableConstants,
  opgate::rules::vela::NoBooleanPorts, opgate::rules::vela::KnownActivation, opgate::rules::vela::ExpectedInputType,
  opgate::rules::vela::ExpectedOutputType, opgate::rules::vela::KeepsSignedness, opgate::rules::vela::ReshapeKeepsScale,
  opgate::rules::vela::StoredShapesAgree, opgate::rules::vela::StoredDepthMultiplier,
  opgate::rules::vela::SplitAxisSpelling, opgate::rules::vela::ParameterKnownEarly, opgate::rules::vela::LstmOperands; }
using uses = valid<
  decltype(opgate::rules::vela::NotCompiledYet::id), decltype(opgate::rules::vela::FiniteScales::id),
  decltype(opgate::rules::vela::ReadableConstants::types), decltype(opgate::rules::vela::ReadableConstants::id),
  decltype(opgate::rules::vela::NoBooleanPorts::id), decltype(opgate::rules::vela::KnownActivation::id),
  decltype(opgate::rules::vela::ExpectedInputType::types), decltype(opgate::rules::vela::ExpectedInputType::id),
  decltype(opgate::rules::vela::ExpectedOutputType::id), decltype(opgate::rules::vela::KeepsSignedness::id),
  decltype(opgate::rules::vela::ReshapeKeepsScale::id), decltype(opgate::rules::vela::StoredShapesAgree::id),
  decltype(opgate::rules::vela::StoredDepthMultiplier::id), decltype(opgate::rules::vela::SplitAxisSpelling::id),
  decltype(opgate::rules::vela::ParameterKnownEarly::id), decltype(opgate::rules::vela::LstmOperands::inputs),
  decltype(opgate::rules::vela::LstmOperands::intermediates), decltype(opgate::rules::vela::LstmOperands::id)>;
}
#endif

#if PINNED(95)
#include <opgate/rules/legacy/arithmetic.hpp>
namespace pin::header95 {
namespace names0 { using opgate::rules::legacy::OneSidedBroadcast, opgate::rules::legacy::Signedness,
  opgate::rules::legacy::InputRank, opgate::rules::legacy::ArgMaxTypes, opgate::rules::legacy::SoftmaxBeta,
  opgate::rules::legacy::MeanAxesFromFront, opgate::rules::legacy::MeanSize, opgate::rules::legacy::ResizesBothAxes,
  opgate::rules::legacy::LstmForm; }
using uses = valid<
  decltype(opgate::rules::legacy::OneSidedBroadcast::id), decltype(opgate::rules::legacy::Signedness::id),
  decltype(opgate::rules::legacy::InputRank::min), decltype(opgate::rules::legacy::InputRank::id),
  decltype(opgate::rules::legacy::ArgMaxTypes{.inputs = a<decltype(opgate::rules::legacy::ArgMaxTypes::inputs)>(), .outputs = a<decltype(opgate::rules::legacy::ArgMaxTypes::outputs)>()}),
  decltype(opgate::rules::legacy::ArgMaxTypes::id), decltype(opgate::rules::legacy::SoftmaxBeta::id),
  decltype(opgate::rules::legacy::MeanAxesFromFront::id), decltype(opgate::rules::legacy::MeanSize::max),
  decltype(opgate::rules::legacy::MeanSize::id), decltype(opgate::rules::legacy::ResizesBothAxes::id),
  decltype(opgate::rules::legacy::LstmForm::operands), decltype(opgate::rules::legacy::LstmForm::id)>;
}
#endif

#if PINNED(96)
#include <opgate/rules/legacy/movement.hpp>
namespace pin::header96 {
namespace names0 { using opgate::rules::legacy::StoredOutput, opgate::rules::legacy::PadsImageAxes,
  opgate::rules::legacy::MirrorsWithinInput, opgate::rules::legacy::PlainSlice, opgate::rules::legacy::ForwardRanges,
  opgate::rules::legacy::ImageStrides, opgate::rules::legacy::SwapsTwoAxes; }
using uses = valid<
  decltype(opgate::rules::legacy::StoredOutput::id), decltype(opgate::rules::legacy::PadsImageAxes::id),
  decltype(opgate::rules::legacy::MirrorsWithinInput::id), decltype(opgate::rules::legacy::PlainSlice::id),
  decltype(opgate::rules::legacy::ForwardRanges::id), decltype(opgate::rules::legacy::ImageStrides::id),
  decltype(opgate::rules::legacy::SwapsTwoAxes::id)>;
}
#endif

#if PINNED(97)
#include <opgate/rules/legacy/tensors.hpp>
namespace pin::header97 {
namespace names0 { using opgate::rules::legacy::Rank, opgate::rules::legacy::NoComputedScalars,
  opgate::rules::legacy::NoConstantScalars, opgate::rules::legacy::Dimensions, opgate::rules::legacy::SingleBatch,
  opgate::rules::legacy::HasQuantization, opgate::rules::legacy::OneScale, opgate::rules::legacy::UsableScales,
  opgate::rules::legacy::FusedActivation; }
using uses = valid<
  decltype(opgate::rules::legacy::Rank::max), decltype(opgate::rules::legacy::Rank::id),
  decltype(opgate::rules::legacy::NoComputedScalars::id), decltype(opgate::rules::legacy::NoConstantScalars::id),
  decltype(opgate::rules::legacy::Dimensions::range), decltype(opgate::rules::legacy::Dimensions::id),
  decltype(opgate::rules::legacy::SingleBatch::id), decltype(opgate::rules::legacy::HasQuantization::id),
  decltype(opgate::rules::legacy::OneScale::id), decltype(opgate::rules::legacy::UsableScales::id),
  decltype(opgate::rules::legacy::FusedActivation::types), decltype(opgate::rules::legacy::FusedActivation::id)>;
}
#endif

#if PINNED(98)
#include <opgate/rules/legacy/windows.hpp>
namespace pin::header98 {
namespace names0 { using opgate::rules::legacy::FoldableStride, opgate::rules::legacy::MaxPoolStride,
  opgate::rules::legacy::PaddedAverage, opgate::rules::legacy::UpsamplesWidth, opgate::rules::legacy::DepthMultiplier,
  opgate::rules::legacy::SymmetricWeights, opgate::rules::legacy::DepthwiseWeightSum, opgate::rules::legacy::FlatBias; }
using uses = valid<
  decltype(opgate::rules::legacy::FoldableStride::max), decltype(opgate::rules::legacy::FoldableStride::id),
  decltype(opgate::rules::legacy::MaxPoolStride::max), decltype(opgate::rules::legacy::MaxPoolStride::id),
  decltype(opgate::rules::legacy::PaddedAverage{.max_size = a<decltype(opgate::rules::legacy::PaddedAverage::max_size)>(), .max_stride = a<decltype(opgate::rules::legacy::PaddedAverage::max_stride)>()}),
  decltype(opgate::rules::legacy::PaddedAverage::id), decltype(opgate::rules::legacy::UpsamplesWidth::id),
  decltype(opgate::rules::legacy::DepthMultiplier::id), decltype(opgate::rules::legacy::SymmetricWeights::id),
  decltype(opgate::rules::legacy::DepthwiseWeightSum::max), decltype(opgate::rules::legacy::DepthwiseWeightSum::id),
  decltype(opgate::rules::legacy::FlatBias::id)>;
}
#endif

#if PINNED(99)
#include <opgate/rules/lstm.hpp>
namespace pin::header99 {
namespace names0 { using opgate::rules::LstmInputGate, opgate::rules::LstmNoPeepholes, opgate::rules::LstmNoProjection,
  opgate::rules::LstmNoNormalization; }
using uses = valid<
  decltype(opgate::rules::LstmInputGate::id), decltype(opgate::rules::LstmNoPeepholes::id),
  decltype(opgate::rules::LstmNoProjection::id), decltype(opgate::rules::LstmNoNormalization::id)>;
}
#endif

#if PINNED(100)
#include <opgate/rules/matmul.hpp>
namespace pin::header100 {
namespace names0 { using opgate::rules::MatmulInputTypes, opgate::rules::MatmulSize; }
using uses = valid<
  decltype(opgate::rules::MatmulInputTypes::types), decltype(opgate::rules::MatmulInputTypes::id),
  decltype(opgate::rules::MatmulSize::max), decltype(opgate::rules::MatmulSize::id)>;
}
#endif

#if PINNED(101)
#include <opgate/rules/semantic/types.hpp>
namespace pin::header101 {
namespace names0 { using opgate::rules::semantic::IndexType, opgate::rules::semantic::InputTypesAgree,
  opgate::rules::semantic::OutputKeepsType; }
using uses = valid<
  decltype(opgate::rules::semantic::IndexType::id), decltype(opgate::rules::semantic::InputTypesAgree::id),
  decltype(opgate::rules::semantic::OutputKeepsType::id)>;
}
#endif

#if PINNED(102)
#include <opgate/rules/shapes.hpp>
namespace pin::header102 {
namespace names0 { using opgate::rules::StaticShape, opgate::rules::NoRunTimeScalars, opgate::rules::UnitBatch,
  opgate::rules::ImageArea; }
using uses = valid<
  decltype(opgate::rules::StaticShape::id), decltype(opgate::rules::NoRunTimeScalars::id),
  decltype(opgate::rules::UnitBatch::id), decltype(opgate::rules::ImageArea::max),
  decltype(opgate::rules::ImageArea::id)>;
}
#endif

#if PINNED(103)
#include <opgate/rules/transpose.hpp>
namespace pin::header103 {
namespace names0 { using opgate::rules::TransposeRank, opgate::rules::NarrowTransposeSize,
  opgate::rules::WideTransposeOrder, opgate::rules::WideTransposeSize; }
using uses = valid<
  decltype(opgate::rules::TransposeRank::max), decltype(opgate::rules::TransposeRank::id),
  decltype(opgate::rules::NarrowTransposeSize::max), decltype(opgate::rules::NarrowTransposeSize::id),
  decltype(opgate::rules::WideTransposeOrder::id),
  decltype(opgate::rules::WideTransposeSize{.max = a<decltype(opgate::rules::WideTransposeSize::max)>(), .max_carried = a<decltype(opgate::rules::WideTransposeSize::max_carried)>(), .max_copied = a<decltype(opgate::rules::WideTransposeSize::max_copied)>()}),
  decltype(opgate::rules::WideTransposeSize::id)>;
}
#endif

#if PINNED(104)
#include <opgate/rules/vela/dilation.hpp>
namespace pin::header104 {
namespace names0 { using opgate::rules::vela::DilationMisread; }
using uses = valid<
  decltype(opgate::rules::vela::DilationMisread::id)>;
}
#endif

#if PINNED(105)
#include <opgate/rules/window.hpp>
namespace pin::header105 {
namespace names0 { using opgate::rules::StrideRange, opgate::rules::LargeStride, opgate::rules::DilationRange,
  opgate::rules::WindowSize, opgate::rules::PaddedWindowSize, opgate::rules::TransposedStride,
  opgate::rules::TransposedOutputSize; }
using uses = valid<
  decltype(opgate::rules::StrideRange::range), decltype(opgate::rules::StrideRange::id),
  decltype(opgate::rules::LargeStride::max), decltype(opgate::rules::LargeStride::id),
  decltype(opgate::rules::DilationRange::range), decltype(opgate::rules::DilationRange::id),
  decltype(opgate::rules::WindowSize{.max_height = a<decltype(opgate::rules::WindowSize::max_height)>(), .max_area = a<decltype(opgate::rules::WindowSize::max_area)>()}),
  decltype(opgate::rules::WindowSize::id), decltype(opgate::rules::PaddedWindowSize::max),
  decltype(opgate::rules::PaddedWindowSize::id), decltype(opgate::rules::TransposedStride::factor),
  decltype(opgate::rules::TransposedStride::id), decltype(opgate::rules::TransposedOutputSize::id)>;
}
#endif

#if PINNED(106)
#include <opgate/rules/vela/lowering.hpp>
namespace pin::header106 {
namespace names0 { using opgate::rules::vela::AbortsOnLowering, opgate::rules::vela::NoEmptyTensors,
  opgate::rules::vela::LowerableInputs, opgate::rules::vela::ScalesToLowerWith,
  opgate::rules::vela::NarrowFusedActivation, opgate::rules::vela::WeightsToEncode,
  opgate::rules::vela::WeightsToRewrite, opgate::rules::vela::GroupsHaveBias, opgate::rules::vela::GroupedStride,
  opgate::rules::vela::AccumulatedDepth, opgate::rules::vela::TransposableSum, opgate::rules::vela::SingleImage,
  opgate::rules::vela::NoCollapsedAxis, opgate::rules::vela::ParametersToLowerWith, opgate::rules::vela::UnsignedPrelu,
  opgate::rules::vela::SymmetricWideSoftmax; }
using uses = valid<
  decltype(opgate::rules::vela::NoEmptyTensors::id), decltype(opgate::rules::vela::LowerableInputs::types),
  decltype(opgate::rules::vela::LowerableInputs::id), decltype(opgate::rules::vela::ScalesToLowerWith::id),
  decltype(opgate::rules::vela::NarrowFusedActivation::id), decltype(opgate::rules::vela::WeightsToEncode::id),
  decltype(opgate::rules::vela::WeightsToRewrite::max), decltype(opgate::rules::vela::WeightsToRewrite::id),
  decltype(opgate::rules::vela::GroupsHaveBias::id), decltype(opgate::rules::vela::GroupedStride::max),
  decltype(opgate::rules::vela::GroupedStride::id), decltype(opgate::rules::vela::AccumulatedDepth::max),
  decltype(opgate::rules::vela::AccumulatedDepth::id), decltype(opgate::rules::vela::TransposableSum::max),
  decltype(opgate::rules::vela::TransposableSum::id), decltype(opgate::rules::vela::SingleImage::id),
  decltype(opgate::rules::vela::NoCollapsedAxis::id), decltype(opgate::rules::vela::ParametersToLowerWith::id),
  decltype(opgate::rules::vela::UnsignedPrelu::id), decltype(opgate::rules::vela::SymmetricWideSoftmax::id)>;
}
#endif

#if PINNED(107)
#include <opgate/rules/vela/miscompiles.hpp>
namespace pin::header107 {
namespace names0 { using opgate::rules::vela::Miscompiles, opgate::rules::vela::SumOverOneAxis,
  opgate::rules::vela::NoBiasToDrop, opgate::rules::vela::BiasSurvives, opgate::rules::vela::MirrorsImageAxes,
  opgate::rules::vela::NoBroadcastBatch, opgate::rules::vela::NothingToRescale, opgate::rules::vela::WholeCellClip,
  opgate::rules::vela::TanhCell, opgate::rules::vela::DefinedResize; }
using uses = valid<
  decltype(opgate::rules::vela::SumOverOneAxis::id), decltype(opgate::rules::vela::NoBiasToDrop::id),
  decltype(opgate::rules::vela::BiasSurvives::bits), decltype(opgate::rules::vela::BiasSurvives::id),
  decltype(opgate::rules::vela::MirrorsImageAxes::id), decltype(opgate::rules::vela::NoBroadcastBatch::id),
  decltype(opgate::rules::vela::NothingToRescale::id), decltype(opgate::rules::vela::WholeCellClip::id),
  decltype(opgate::rules::vela::TanhCell::id), decltype(opgate::rules::vela::DefinedResize::id)>;
}
#endif

#if PINNED(108)
#include <opgate/rules/vela/padding.hpp>
namespace pin::header108 {
namespace names0 { using opgate::rules::vela::UnpaddedLargeStride, opgate::rules::vela::PaddingFitsRegister; }
using uses = valid<
  decltype(opgate::rules::vela::UnpaddedLargeStride::max), decltype(opgate::rules::vela::UnpaddedLargeStride::id),
  decltype(opgate::rules::vela::PaddingFitsRegister::max), decltype(opgate::rules::vela::PaddingFitsRegister::id)>;
}
#endif

#if PINNED(109)
#include <opgate/rules/vela/slicing.hpp>
namespace pin::header109 {
namespace names0 { using opgate::rules::vela::SliceStrides, opgate::rules::vela::SliceNotEmpty,
  opgate::rules::vela::SliceMisread; }
using uses = valid<
  decltype(opgate::rules::vela::SliceStrides::id), decltype(opgate::rules::vela::SliceNotEmpty::id),
  decltype(opgate::rules::vela::SliceMisread::id)>;
}
#endif

#if PINNED(110)
#include <opgate/targets/semantics.hpp>
namespace pin::header110 {
namespace names0 { using opgate::semantic_sets::KnownOperands, opgate::semantic_sets::AnyOperator,
  opgate::semantic_sets::Indexed, opgate::semantic_sets::AlongAxes, opgate::semantic_sets::Permuting,
  opgate::semantic_sets::Broadcasting, opgate::semantic_sets::Windowed, opgate::semantic_sets::Biased,
  opgate::semantic_sets::Splitting, opgate::semantic_sets::Inferable, opgate::semantic_sets::AlikeInputs,
  opgate::semantic_sets::TypeKeeping, opgate::semantic_sets::Convolving, opgate::semantic_sets::StoredOutputs; }
namespace names1 { using opgate::Semantics, opgate::TfliteSemantics; }
using uses = valid<
  decltype(opgate::semantic_sets::KnownOperands::ops), decltype(opgate::semantic_sets::AnyOperator::ops),
  decltype(opgate::semantic_sets::Indexed::ops), decltype(opgate::semantic_sets::AlongAxes::ops),
  decltype(opgate::semantic_sets::Permuting::ops), decltype(opgate::semantic_sets::Broadcasting::ops),
  decltype(opgate::semantic_sets::Windowed::ops), decltype(opgate::semantic_sets::Biased::ops),
  decltype(opgate::semantic_sets::Splitting::ops), decltype(opgate::semantic_sets::Inferable::ops),
  decltype(opgate::semantic_sets::AlikeInputs::ops), decltype(opgate::semantic_sets::TypeKeeping::ops),
  decltype(opgate::semantic_sets::Convolving::ops), decltype(opgate::semantic_sets::StoredOutputs::ops),
  decltype(opgate::Semantics::name), decltype(opgate::TfliteSemantics::name)>;
}
#endif

#if PINNED(111)
#include <opgate/targets/acl_neon.hpp>
namespace pin::header111 {
namespace names0 { using opgate::acl_neon::Everything, opgate::acl_neon::Computing, opgate::acl_neon::AnyType,
  opgate::acl_neon::FloatOnly, opgate::acl_neon::FloatOrQuantized, opgate::acl_neon::Arithmetic,
  opgate::acl_neon::Elementwise, opgate::acl_neon::Div, opgate::acl_neon::Activations, opgate::acl_neon::Reductions,
  opgate::acl_neon::Windowed, opgate::acl_neon::TwoImages, opgate::acl_neon::Convolution, opgate::acl_neon::Depthwise,
  opgate::acl_neon::FullyConnected, opgate::acl_neon::Gemm, opgate::acl_neon::GemmLowp, opgate::acl_neon::Biased,
  opgate::acl_neon::MatrixMultiply, opgate::acl_neon::WeightsReshape, opgate::acl_neon::Im2Col,
  opgate::acl_neon::Col2Im, opgate::acl_neon::Pools, opgate::acl_neon::Mul, opgate::acl_neon::Saturating,
  opgate::acl_neon::Softmaxes, opgate::acl_neon::Reducing, opgate::acl_neon::IndexReductions,
  opgate::acl_neon::Concatenation, opgate::acl_neon::ConstantPads, opgate::acl_neon::MirrorPad,
  opgate::acl_neon::Permute, opgate::acl_neon::Resizes, opgate::acl_neon::Quantize, opgate::acl_neon::Dequantize,
  opgate::acl_neon::WithOptionInputs, opgate::acl_neon::OneInputType, opgate::acl_neon::KeepsType,
  opgate::acl_neon::KeepsQuantization, opgate::acl_neon::Activated, opgate::acl_neon::FixedRange,
  opgate::acl_neon::Unfused, opgate::acl_neon::Shaped, opgate::acl_neon::All; }
namespace names1 { using opgate::AclNeon, opgate::AclNeonArmv80; }
using uses = valid<
  decltype(opgate::acl_neon::Everything::ops), decltype(opgate::acl_neon::Computing::ops),
  decltype(opgate::acl_neon::AnyType::ops), decltype(opgate::acl_neon::FloatOnly::ops),
  decltype(opgate::acl_neon::FloatOrQuantized::ops), decltype(opgate::acl_neon::Arithmetic::ops),
  decltype(opgate::acl_neon::Elementwise::ops), decltype(opgate::acl_neon::Div::ops),
  decltype(opgate::acl_neon::Activations::ops), decltype(opgate::acl_neon::Reductions::ops),
  decltype(opgate::acl_neon::Windowed::ops), decltype(opgate::acl_neon::TwoImages::ops),
  decltype(opgate::acl_neon::Convolution::ops), decltype(opgate::acl_neon::Depthwise::ops),
  decltype(opgate::acl_neon::FullyConnected::ops), decltype(opgate::acl_neon::Gemm::ops),
  decltype(opgate::acl_neon::GemmLowp::ops), decltype(opgate::acl_neon::Biased::ops),
  decltype(opgate::acl_neon::MatrixMultiply::ops), decltype(opgate::acl_neon::WeightsReshape::ops),
  decltype(opgate::acl_neon::Im2Col::ops), decltype(opgate::acl_neon::Col2Im::ops),
  decltype(opgate::acl_neon::Pools::ops), decltype(opgate::acl_neon::Mul::ops),
  decltype(opgate::acl_neon::Saturating::ops), decltype(opgate::acl_neon::Softmaxes::ops),
  decltype(opgate::acl_neon::Reducing::ops), decltype(opgate::acl_neon::IndexReductions::ops),
  decltype(opgate::acl_neon::Concatenation::ops), decltype(opgate::acl_neon::ConstantPads::ops),
  decltype(opgate::acl_neon::MirrorPad::ops), decltype(opgate::acl_neon::Permute::ops),
  decltype(opgate::acl_neon::Resizes::ops), decltype(opgate::acl_neon::Quantize::ops),
  decltype(opgate::acl_neon::Dequantize::ops), decltype(opgate::acl_neon::WithOptionInputs::ops),
  decltype(opgate::acl_neon::OneInputType::ops), decltype(opgate::acl_neon::KeepsType::ops),
  decltype(opgate::acl_neon::KeepsQuantization::ops), decltype(opgate::acl_neon::Activated::ops),
  decltype(opgate::acl_neon::FixedRange::ops), decltype(opgate::acl_neon::Unfused::ops),
  decltype(opgate::acl_neon::Shaped::ops), decltype(opgate::AclNeon::name), decltype(opgate::AclNeonArmv80::name)>;
}
#endif

#if PINNED(112)
#include <opgate/targets/acl_neon_fixed_point.hpp>
namespace pin::header112 {
namespace names0 { using opgate::AclNeonFixedPoint; }
using uses = valid<
  decltype(opgate::AclNeonFixedPoint::name)>;
}
#endif

#if PINNED(113)
#include <opgate/targets/armnn_cpuref.hpp>
namespace pin::header113 {
namespace names0 { using opgate::cpuref::Constant, opgate::cpuref::Convolution, opgate::cpuref::FullyConnected,
  opgate::cpuref::ElementwiseBinary, opgate::cpuref::ConcatAndStack, opgate::cpuref::PreluAndBatchMatMul,
  opgate::cpuref::Comparison, opgate::cpuref::Logical, opgate::cpuref::ActivationLayer,
  opgate::cpuref::ElementwiseUnary, opgate::cpuref::PoolingAndMean, opgate::cpuref::Reduce, opgate::cpuref::ArgMinMax,
  opgate::cpuref::SoftmaxAndChannelShuffle, opgate::cpuref::FloatOnly, opgate::cpuref::Floor,
  opgate::cpuref::Normalization, opgate::cpuref::Resize, opgate::cpuref::Quantize, opgate::cpuref::Dequantize,
  opgate::cpuref::Cast, opgate::cpuref::Rearranging, opgate::cpuref::Slice, opgate::cpuref::Transpose,
  opgate::cpuref::Reshape, opgate::cpuref::Gather, opgate::cpuref::Reverse, opgate::cpuref::Tile, opgate::cpuref::Fill,
  opgate::cpuref::RankAndShape, opgate::cpuref::AnyLayer, opgate::cpuref::Fusing, opgate::cpuref::Parameterised,
  opgate::cpuref::Layers; }
namespace names1 { using opgate::ArmnnCpuRef; }
using uses = valid<
  decltype(opgate::cpuref::Constant::ops), decltype(opgate::cpuref::Convolution::ops),
  decltype(opgate::cpuref::FullyConnected::ops), decltype(opgate::cpuref::ElementwiseBinary::ops),
  decltype(opgate::cpuref::ConcatAndStack::ops), decltype(opgate::cpuref::PreluAndBatchMatMul::ops),
  decltype(opgate::cpuref::Comparison::ops), decltype(opgate::cpuref::Logical::ops),
  decltype(opgate::cpuref::ActivationLayer::ops), decltype(opgate::cpuref::ElementwiseUnary::ops),
  decltype(opgate::cpuref::PoolingAndMean::ops), decltype(opgate::cpuref::Reduce::ops),
  decltype(opgate::cpuref::ArgMinMax::ops), decltype(opgate::cpuref::SoftmaxAndChannelShuffle::ops),
  decltype(opgate::cpuref::FloatOnly::ops), decltype(opgate::cpuref::Floor::ops),
  decltype(opgate::cpuref::Normalization::ops), decltype(opgate::cpuref::Resize::ops),
  decltype(opgate::cpuref::Quantize::ops), decltype(opgate::cpuref::Dequantize::ops),
  decltype(opgate::cpuref::Cast::ops), decltype(opgate::cpuref::Rearranging::ops), decltype(opgate::cpuref::Slice::ops),
  decltype(opgate::cpuref::Transpose::ops), decltype(opgate::cpuref::Reshape::ops),
  decltype(opgate::cpuref::Gather::ops), decltype(opgate::cpuref::Reverse::ops), decltype(opgate::cpuref::Tile::ops),
  decltype(opgate::cpuref::Fill::ops), decltype(opgate::cpuref::RankAndShape::ops),
  decltype(opgate::cpuref::AnyLayer::ops), decltype(opgate::cpuref::Fusing::ops),
  decltype(opgate::cpuref::Parameterised::ops), decltype(opgate::ArmnnCpuRef::name)>;
}
#endif

#if PINNED(114)
#include <opgate/targets/ethos_u_common.hpp>
namespace pin::header114 {
namespace names0 { using opgate::ethos_u::narrow_types, opgate::ethos_u::wide_types, opgate::ethos_u::common_ops,
  opgate::ethos_u::common_graph, opgate::ethos_u::variable_access, opgate::ethos_u::commonly_typed,
  opgate::ethos_u::SignedTables, opgate::ethos_u::AnyOperator, opgate::ethos_u::Computing, opgate::ethos_u::Rescaling,
  opgate::ethos_u::Unweighted, opgate::ethos_u::Offsetting, opgate::ethos_u::Fusing, opgate::ethos_u::Parameterised,
  opgate::ethos_u::Weighted, opgate::ethos_u::FullyConnected, opgate::ethos_u::TransposeConv, opgate::ethos_u::Pools,
  opgate::ethos_u::AveragePool, opgate::ethos_u::MinMax, opgate::ethos_u::Mean, opgate::ethos_u::Softmax,
  opgate::ethos_u::Pads, opgate::ethos_u::StridedSlice, opgate::ethos_u::Transpose, opgate::ethos_u::Lstm,
  opgate::ethos_u::Custom, opgate::ethos_u::Resizes, opgate::ethos_u::Bilinear, opgate::ethos_u::CommonSets; }
using uses = valid<
  decltype(opgate::ethos_u::SignedTables::ops), decltype(opgate::ethos_u::AnyOperator::ops),
  decltype(opgate::ethos_u::Computing::ops), decltype(opgate::ethos_u::Rescaling::ops),
  decltype(opgate::ethos_u::Unweighted::ops), decltype(opgate::ethos_u::Offsetting::ops),
  decltype(opgate::ethos_u::Fusing::ops), decltype(opgate::ethos_u::Parameterised::ops),
  decltype(opgate::ethos_u::Weighted::ops), decltype(opgate::ethos_u::FullyConnected::ops),
  decltype(opgate::ethos_u::TransposeConv::ops), decltype(opgate::ethos_u::Pools::ops),
  decltype(opgate::ethos_u::AveragePool::ops), decltype(opgate::ethos_u::MinMax::ops),
  decltype(opgate::ethos_u::Mean::ops), decltype(opgate::ethos_u::Softmax::ops), decltype(opgate::ethos_u::Pads::ops),
  decltype(opgate::ethos_u::StridedSlice::ops), decltype(opgate::ethos_u::Transpose::ops),
  decltype(opgate::ethos_u::Lstm::ops), decltype(opgate::ethos_u::Custom::ops), decltype(opgate::ethos_u::Resizes::ops),
  decltype(opgate::ethos_u::Bilinear::ops)>;
}
#endif

#if PINNED(115)
#include <opgate/targets/ethos_u_hazards.hpp>
namespace pin::header115 {
namespace names0 { using opgate::ethos_u::ReadingHazards, opgate::ethos_u::LoweringHazards,
  opgate::ethos_u::Miscompilations, opgate::ethos_u::UnbiasedGroups, opgate::ethos_u::BroadcastBatches,
  opgate::ethos_u::Hazards51; }
}
#endif

#if PINNED(116)
#include <opgate/targets/ethos_u_vela52.hpp>
namespace pin::header116 {
namespace names0 { using opgate::ethos_u::Gelu, opgate::ethos_u::Elu, opgate::ethos_u::Vela52; }
using uses = valid<
  decltype(opgate::ethos_u::Gelu::ops), decltype(opgate::ethos_u::Elu::ops)>;
}
#endif

#if PINNED(117)
#include <opgate/targets/ethos_u55.hpp>
namespace pin::header117 {
namespace names0 { using opgate::ethos_u::u55::Int32, opgate::ethos_u::u55::ArgMax, opgate::ethos_u::u55::Narrow,
  opgate::ethos_u::u55::max_stride, opgate::ethos_u::u55::Unrollable, opgate::ethos_u::u55::Depthwise,
  opgate::ethos_u::u55::Matmuls, opgate::ethos_u::u55::ExpandDims, opgate::ethos_u::u55::Reverse,
  opgate::ethos_u::u55::Hazards; }
namespace names1 { using opgate::EthosU55Vela51, opgate::EthosU55Vela52, opgate::EthosU55; }
using uses = valid<
  decltype(opgate::ethos_u::u55::Int32::ops), decltype(opgate::ethos_u::u55::ArgMax::ops),
  decltype(opgate::ethos_u::u55::Narrow::ops), decltype(opgate::ethos_u::u55::Unrollable::ops),
  decltype(opgate::ethos_u::u55::Depthwise::ops), decltype(opgate::ethos_u::u55::Matmuls::ops),
  decltype(opgate::ethos_u::u55::ExpandDims::ops), decltype(opgate::ethos_u::u55::Reverse::ops),
  decltype(opgate::EthosU55Vela51::name), decltype(opgate::EthosU55Vela52::name)>;
}
#endif

#if PINNED(118)
#include <opgate/targets/ethos_u55_native.hpp>
namespace pin::header118 {
namespace names0 { using opgate::native::narrow, opgate::native::any_width, opgate::native::Weighted,
  opgate::native::Convolutions, opgate::native::Conv, opgate::native::Depthwise, opgate::native::Upscaling,
  opgate::native::Pools, opgate::native::AveragePool, opgate::native::Sliding, opgate::native::ReduceSum,
  opgate::native::MinMax, opgate::native::Shifts, opgate::native::Binary, opgate::native::BitCounting,
  opgate::native::RightShift, opgate::native::copies, opgate::native::NarrowInput, opgate::native::NarrowOnly,
  opgate::native::AnyWidth, opgate::native::Unweighted, opgate::native::AnyOperator; }
namespace names1 { using opgate::EthosU55Native; }
using uses = valid<
  decltype(opgate::native::Weighted::ops), decltype(opgate::native::Convolutions::ops),
  decltype(opgate::native::Conv::ops), decltype(opgate::native::Depthwise::ops),
  decltype(opgate::native::Upscaling::ops), decltype(opgate::native::Pools::ops),
  decltype(opgate::native::AveragePool::ops), decltype(opgate::native::Sliding::ops),
  decltype(opgate::native::ReduceSum::ops), decltype(opgate::native::MinMax::ops),
  decltype(opgate::native::Shifts::ops), decltype(opgate::native::Binary::ops),
  decltype(opgate::native::BitCounting::ops), decltype(opgate::native::RightShift::ops),
  decltype(opgate::native::NarrowInput::ops), decltype(opgate::native::NarrowOnly::ops),
  decltype(opgate::native::AnyWidth::ops), decltype(opgate::native::Unweighted::ops),
  decltype(opgate::native::AnyOperator::ops), decltype(opgate::EthosU55Native::name)>;
}
#endif

#if PINNED(119)
#include <opgate/targets/ethos_u55_vela312.hpp>
namespace pin::header119 {
namespace names0 { using opgate::EthosU55Vela312; }
using uses = valid<
  decltype(opgate::EthosU55Vela312::name)>;
}
#endif

#if PINNED(120)
#include <opgate/targets/ethos_u85.hpp>
namespace pin::header120 {
namespace names0 { using opgate::ethos_u::u85::logic, opgate::ethos_u::u85::selects,
  opgate::ethos_u::u85::feature_map_types, opgate::ethos_u::u85::symmetric, opgate::ethos_u::u85::Typed,
  opgate::ethos_u::u85::Gather, opgate::ethos_u::u85::Scatter, opgate::ethos_u::u85::Hazards; }
namespace names1 { using opgate::EthosU85Vela51, opgate::EthosU85Vela52, opgate::EthosU85; }
using uses = valid<
  decltype(opgate::ethos_u::u85::Typed::ops), decltype(opgate::ethos_u::u85::Gather::ops),
  decltype(opgate::ethos_u::u85::Scatter::ops), decltype(opgate::EthosU85Vela51::name),
  decltype(opgate::EthosU85Vela52::name)>;
}
#endif
