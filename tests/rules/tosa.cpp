#include <opgate/prebuilt.hpp>

#include "support/boundary.hpp"
#include "support/checks.hpp"
#include "support/tosa_operators.hpp"

namespace opgate::test::tosa_rules_test {

using namespace tosa;
using enum OpType;

Target specification() { return require_target("tosa-1.0"); }

Operator with_input(const Operator& op, std::size_t index, const Tensor& input) {
  return op.with([&](Operator& changed) { changed.inputs[index] = input; });
}

Operator with_output(const Operator& op, const Tensor& output) {
  return op.with([&](Operator& changed) { changed.outputs[0] = output; });
}

Operator with_options(const Operator& op, const TosaOptions& options) {
  return op.with([&](Operator& changed) { changed.tosa = options; });
}

const Boundaries operands{[](Cases& add) {
  const Target tosa = specification();
  const Operator sum = plain(tosa_add, {i32({2, 3}), i32({2, 1})}), layer = conv(i8({1, 4, 4, 2}), {3, 1, 1, 2});
  const Operator wide = conv(i16({1, 4, 4, 2}), {3, 1, 1, 2});
  add(tosa, "tosa.operands", sum, plain(tosa_add, {i32({2, 3})}));
  add(tosa, "tosa.operands", sum, with_input(sum, 1, {}));
  add(tosa, "tosa.dimensions", plain(tosa_abs, {i32({1})}), plain(tosa_abs, {i32({0})}));
  add(tosa, "tosa.rank", layer, with_input(layer, 0, i8({4, 4, 2})));
  add(tosa, "tosa.rank", layer, with_input(layer, 3, i8({2}).filled(0)));
  add(tosa, "tosa.attributes", layer, with_options(layer, {.misshapen = true}));
  add(tosa, "tosa.types", sum, plain(tosa_add, {i8({2}), i8({2})}));
  add(tosa, "tosa.types",
      with_input(with_input(layer, 1, Tensor{DataType::int4, {3, 1, 1, 2}}.filled(1)), 4, number(DataType::int4)),
      with_input(layer, 1, i16({3, 1, 1, 2}).filled(1)));
  add(tosa, "tosa.types", giving(DataType::int16, plain(tosa_cast, {i8({2})})), plain(tosa_cast, {i8({2})}));
  add(tosa, "tosa.operand-type", sum, with_input(sum, 1, i16({2, 1})));
  add(tosa, "tosa.operand-type", wide, with_input(wide, 2, number(DataType::int32)));
  add(tosa, "tosa.accumulator", layer, with_options(layer, {.acc_type = DataType::int48}));
  add(tosa, "tosa.zero-point", with_input(layer, 3, number(DataType::int8, 5)),
      with_input(wide, 3, number(DataType::int16, 5)));
  const Operator offset = with_input(rescale(i16({2}), DataType::int8), 3, number(DataType::int16, 32768));
  add(tosa, "tosa.zero-point", with_options(offset, {.input_unsigned = true}), offset);
  const Operator negate =
      plain(tosa_negate, {f32({2}), number(DataType::float32), number(DataType::float32, 1U << 31U)});
  add(tosa, "tosa.zero-point", negate, with_input(negate, 1, number(DataType::float32, 1)));
  add(tosa, "tosa.constant", Operator{tosa_const, {}, {i8({2}).filled(1)}},
      Operator{tosa_const, {}, {i8({2}).with_values({1})}});
  add(tosa, "tosa.condition", plain(tosa_cond_if, {flags({1})}), plain(tosa_cond_if, {flags({2})}));
}};

const Boundaries windows{[](Cases& add) {
  const Target tosa = specification();
  const Tensor image = i8({1, 7, 7, 2});
  const Operator layer = conv(image, {3, 3, 3, 2});
  const auto spread = [&](std::int64_t crop) {
    return convolution(tosa_transpose_conv2d, image, {3, 3, 3, 2}, window({2, 2}, {crop, 0, 0, 0}));
  };
  add(tosa, "tosa.window", layer, conv(image, {3, 3, 3, 2}, window({1, 0})));
  add(tosa, "tosa.padding", layer, conv(image, {3, 3, 3, 2}, window({}, {0, -1, 0, 0})));
  add(tosa, "tosa.padding", average(image, {2, 2}, window({}, {1, 0, 0, 0})),
      average(image, {2, 2}, window({}, {2, 0, 0, 0})));
  add(tosa, "tosa.padding", spread(-2), spread(-3));
  add(tosa, "tosa.exact-stride", conv(image, {3, 3, 3, 2}, window({2, 2})), conv(image, {3, 3, 2, 2}, window({2, 2})));
  add(tosa, "tosa.exact-stride", conv(image, {3, 7, 3, 2}), conv(image, {3, 8, 3, 2}));
  add(tosa, "tosa.channels", layer, conv(image, {3, 3, 3, 1}));
  add(tosa, "tosa.channels", with_input(layer, 2, i32({3}).filled(0)), with_input(layer, 2, i32({2}).filled(0)));
  add(tosa, "tosa.output-shape", with_output(layer, i32({1, 5, 5, 3})), with_output(layer, i32({1, 5, 6, 3})));
  add(tosa, "tosa.output-shape", with_output(spread(-1), i32({1, 14, 15, 3})),
      with_output(spread(-1), i32({1, 15, 15, 3})));

  const auto spectrum = [](std::int32_t width) {
    const Tensor half = f32({1, 2, width / 2 + 1});
    return Operator{tosa_rfft2d, {f32({1, 2, width})}, {half, half}};
  };
  add(tosa, "tosa.fft-size", spectrum(8), spectrum(6));
  add(tosa, "tosa.resize", enlarge(i8({1, 8191, 1, 1}), 2), enlarge(i8({1, 8192, 1, 1}), 2));
  add(tosa, "tosa.resize", enlarge(image, 2), with_input(enlarge(image, 2), 3, shape_of({2, 1})));
  const Operator smooth = with_options(enlarge(image, 2), {.mode = TosaOptions::Resize::bilinear});
  add(tosa, "tosa.resize-mode", giving(DataType::int32, smooth), smooth);
}};

const Boundaries shapes_and_values{[](Cases& add) {
  const Target tosa = specification();
  const Tensor matrix = i32({2, 3});
  const auto slice = [&](const Numbers& start, const Numbers& size) {
    return plain(tosa_slice, {matrix, shape_of(start), shape_of(size)});
  };
  const auto reshape = [&](const Numbers& sizes) { return plain(tosa_reshape, {matrix, shape_of(sizes)}); };
  const auto scatter = [](std::int32_t count) {
    return plain(tosa_scatter, {i8({1, 2, 3}), i32({1, count}), i8({1, count, 3})});
  };
  const auto table = [](std::int32_t entries) { return plain(tosa_table, {i8({2}), i8({entries}).filled(0)}); };
  add(tosa, "tosa.axis", plain(tosa_reverse, {matrix}, 1), plain(tosa_reverse, {matrix}, 2));
  add(tosa, "tosa.axis", plain(tosa_reduce_sum, {matrix}, 0), plain(tosa_reduce_sum, {matrix}, -1));
  add(tosa, "tosa.reduced-axis", plain(tosa_reduce_max, {matrix}),
      with_output(plain(tosa_reduce_max, {matrix}), i32({3})));
  add(tosa, "tosa.permutation", permute(matrix, {1, 0}), permute(matrix, {1, 1}));
  add(tosa, "tosa.broadcast", plain(tosa_sub, {matrix, i32({1, 3})}), plain(tosa_sub, {matrix, i32({3})}));
  add(tosa, "tosa.input-shapes", plain(tosa_concat, {matrix, i32({1, 3})}), plain(tosa_concat, {matrix, i32({2, 1})}));
  add(tosa, "tosa.input-shapes", matmul(i8({1, 2, 3}), i8({1, 3, 4})), matmul(i8({2, 2, 3}), i8({1, 3, 4})));
  add(tosa, "tosa.input-shapes", scatter(2), scatter(3));
  add(tosa, "tosa.list-length", extend(matrix, {0, 1, 0, 1}), extend(matrix, {0, 1}));
  add(tosa, "tosa.region", extend(matrix, {0, 0, 0, 0}), extend(matrix, {0, -1, 0, 0}));
  add(tosa, "tosa.region", slice({0, 1}, {2, 2}), slice({0, 1}, {2, 3}));
  add(tosa, "tosa.elements", reshape({6}), reshape({7}));
  add(tosa, "tosa.output-shape", reshape({6, 1}), with_output(reshape({6, 1}), i32({1, 6})));
  add(tosa, "tosa.clamp", clamp(i8({2}), 3, 3), clamp(i8({2}), 4, 3));
  add(tosa, "tosa.table", table(256), table(255));
  add(tosa, "tosa.scale", rescale(matrix, DataType::int8, 62), rescale(matrix, DataType::int8, 63));
  const Operator narrow = rescale(i8({2}), DataType::int8);
  add(tosa, "tosa.rescale", with_options(narrow, {.input_unsigned = true}),
      with_options(narrow, {.input_unsigned = true, .output_unsigned = true}));
}};

const Boundaries level{[](Cases& add) {
  const Target tosa = specification();
  const auto row = [](std::int32_t size) { return average(i8({1, 1, size, 1}), {1, size}); };
  const auto join = [](std::size_t count) { return plain(tosa_concat, std::vector(count, i8({1}))); };
  add(tosa, "level.rank", plain(tosa_abs, {i32(Sizes(6, 1))}), plain(tosa_abs, {i32(Sizes(7, 1))}));
  add(tosa, "level.size", plain(tosa_abs, {i32({(1 << 29) - 1})}), plain(tosa_abs, {i32({1 << 29})}));
  add(tosa, "level.window", row(8192), row(8193));
  add(tosa, "level.scale", enlarge(i8({1, 2, 2, 1}), 256), enlarge(i8({1, 2, 2, 1}), 257));
  add(tosa, "level.list", join(64), join(65));
}};

const Boundaries npus{[](Cases& add) {
  const Target u55 = require_target("ethos-u55"), u85 = require_target("ethos-u85");
  const Tensor image = i8({1, 13, 13, 2});
  const auto dense = [](std::int32_t depth) { return conv(i8({1, 1, 1, depth}), {1, 1, 1, depth}); };
  add(u85, "tosa-npu.float", plain(tosa_abs, {i32({2})}), plain(tosa_abs, {f32({2})}));
  add(u85, "tosa-npu.parameter", rescale(image, DataType::int8),
      with_input(rescale(image, DataType::int8), 1, i32({1})));
  add(u85, "tosa-npu.channels", dense(65536), dense(65537));
  add(u55, "weights.constant", dense(2), with_input(dense(2), 1, i8({1, 1, 1, 2})));
  add(u55, "tosa-npu.bool", plain(tosa_identity, {image}), plain(tosa_identity, {flags({2})}));
  add(u55, "tosa-npu.type", plain(tosa_logical_left_shift, {i32({2}), i32({2})}),
      plain(tosa_logical_left_shift, {i16({2}), i16({2})}));
  add(u55, "tosa-npu.type", plain(tosa_reduce_max, {i16({2})}), plain(tosa_reduce_max, {i32({2})}));
  add(u55, "tosa-npu.type", matmul(i8({1, 2, 2}), i8({1, 2, 2})), matmul(i16({1, 2, 2}), i16({1, 2, 2})));

  const Operator wide = conv(i16({1, 2, 2, 1}), {1, 1, 1, 1});
  add(u55, "tosa-npu.int48", chain({wide, rescale(wide.outputs[0], DataType::int16)}), chain({wide}));

  const auto depthwise = [&](std::int32_t stride) {
    return convolution(tosa_depthwise_conv2d, image, {1, 1, 2, 1}, window({stride, 1}));
  };
  const Operator patches = conv(image, {1, 5, 5, 2}, window({4, 4}));
  add(u55, "tosa-npu.stride", depthwise(3), depthwise(4));
  add(u55, "tosa-npu.stride", patches, conv(image, {1, 7, 5, 2}, window({4, 4}, {1, 1, 0, 0})));
  add(u55, "tosa-npu.stride", conv(image, {1, 2, 1, 2}, window({4, 1}, {}, {4, 1})),
      conv(image, {1, 3, 1, 2}, window({4, 1}, {}, {2, 1})));
  const auto padded = [&](std::int64_t value) {
    return chain({extend(i8({1, 11, 11, 2}), {0, 0, 1, 1, 1, 1, 0, 0}, value), patches});
  };
  const auto single = [&](std::int32_t stride) {
    return conv(image, {1, 14, 13, 2}, window({stride, 1}, {1, 0, 0, 0}));
  };
  add(require_target("ethos-u55", "5.0"), "tosa-npu.idle-stride", single(3), single(4));
  add(u55, "tosa-npu.stride-after-pad", padded(1), padded(0));
  add(u55, "tosa-npu.padded-average", average(image, {8, 8}, window({}, {1, 0, 0, 0})),
      average(image, {8, 9}, window({}, {1, 0, 0, 0})));

  const auto volume = [](std::int32_t depth) {
    return convolution(tosa_conv3d, i8({1, 2, 2, 2, 1}), {1, depth, 1, 1, 1});
  };
  const auto spread = [](std::int32_t rows, Extent stride) {
    return convolution(tosa_transpose_conv2d, i8({1, rows, 2, 1}), {1, 1, 2, 1}, window(stride));
  };
  add(u55, "tosa-npu.kernel-depth", volume(1), volume(2));
  add(u55, "tosa-npu.transposed-stride", spread(2, {2, 2}), spread(2, {3, 3}));
  add(u55, "tosa-npu.transposed-stride", spread(1, {1, 2}), spread(2, {1, 2}));
  add(u55, "tosa-npu.bilinear", enlarge(image, 2),
      giving(DataType::int32, with_options(enlarge(image, 2), {.mode = TosaOptions::Resize::bilinear})));
  add(u55, "tosa-npu.resize", enlarge(image, 8), enlarge(image, 16));
  add(u55, "tosa-npu.resize", enlarge(i8({1, 1, 1, 2}), 3), enlarge(image, 3));

  add(u55, "tosa-npu.argmax", plain(tosa_argmax, {i8({2, 127})}, 1), plain(tosa_argmax, {i8({2, 128})}, 1));
  add(u55, "tosa-npu.reverse", plain(tosa_reverse, {i8({2, 2, 2, 2})}, 3), plain(tosa_reverse, {i8({1, 2, 2, 2})}, 3));
  add(u55, "tosa-npu.transpose", permute(i8({1, 3, 300, 300}), {0, 2, 3, 1}),
      permute(i8({2, 3, 300, 300}), {0, 2, 3, 1}));
  add(u55, "tosa-npu.transpose", permute(i32({2, 2, 16384}), {1, 0, 2}), permute(i32({2, 2, 16385}), {1, 0, 2}));
  add(u55, "tosa-npu.transpose", plain(tosa_reduce_sum, {i32({2, 256, 256})}),
      plain(tosa_reduce_sum, {i32({2, 256, 257})}));
}};

const Boundaries miscompiles{[](Cases& add) {
  const Target u55 = require_target("ethos-u55");
  const Tensor image = i8({1, 2, 2, 1});
  const Operator shift = plain(tosa_arithmetic_right_shift, {i32({2}), i32({2})}), cast = plain(tosa_cast, {i16({2})});
  const auto stretch = [](const Tensor& input) {
    return plain(tosa_resize, {input, shape_of({4, 2, 8, 2}), shape_of({-1, -3}), shape_of({1, 3})});
  };
  const auto spread = [&](Border sides) {
    return convolution(tosa_transpose_conv2d, image, {1, 2, 2, 1}, window({}, sides));
  };
  const auto pool = [](std::int64_t left) {
    return plain(tosa_max_pool2d, {i8({1, 1, 200, 1})}).with([left](Operator& op) {
      op.kernel = {.size = {1, 200}, .padding = Padding::given, .border = {.left = left}};
      op = giving(DataType::int8, op);
    });
  };
  const auto padded = [&](std::int64_t value) {
    return chain({extend(image, {0, 0, 1, 0, 0, 0, 0, 0}, value),
                  with_input(conv(i8({1, 3, 2, 1}), {1, 2, 2, 1}), 3, number(DataType::int8, 5))});
  };
  add(u55, "tosa-npu.narrowing-cast", giving(DataType::int32, cast), giving(DataType::int8, cast));
  add(u55, "tosa-npu.shift-rounding", with_options(shift, {.round = true}), shift);
  add(u55, "tosa-npu.uneven-resize", stretch(i8({1, 1, 2, 1})), stretch(image));
  add(u55, "tosa-npu.out-pad", spread({0, 1, 0, 1}), spread({1, 0, 0, 0}));
  add(u55, "tosa-npu.padding", pool(127), pool(128));
  const Operator volume = convolution(tosa_conv3d, i8({1, 1, 1, 1, 1}), {1, 1, 1, 1, 1});
  add(u55, "tosa-npu.depth-padding", volume, giving(DataType::int32, with_options(volume, {.depth = {.front = 1}})));
  add(u55, "tosa-npu.pad-value", padded(5), padded(0));
}};

TEST_CASE("Vela takes some TOSA that the specification does not") {
  const Operator short_table = plain(tosa_table, {i8({2}), i8({255}).filled(0)});
  for (const Operator& op : {short_table, plain(tosa_concat, std::vector(65, i8({1})))}) {
    CHECK_FALSE(check(specification(), op.view()).valid);
    CHECK(check(require_target("ethos-u55-64"), op.view()).valid);
  }
}

}  // namespace opgate::test::tosa_rules_test
