#include "rewrite/definitions.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <numbers>
#include <numeric>
#include <utility>

#include <opgate/compiler/detail/arithmetic.hpp>
#include <opgate/compiler/evaluate.hpp>

#include "ethos_u/lowering/alone.hpp"
#include "ethos_u/lowering/scales.hpp"
#include "ethos_u/run/domain.hpp"

namespace opgate::detail::rewriting {
namespace {

using Definition = Computation::Definition;
using Operands = Computation::Operands;

constexpr double undefined = std::numeric_limits<double>::quiet_NaN();

template <class Function>
Definition with_one_output(Function function) {
  return [function = std::move(function)](Operands inputs) {
    std::vector<Numbers> results;
    results.push_back(function(inputs));
    return results;
  };
}

/// Keeps a stored value within the output's type and the fused activation.
class OutputStage {
 public:
  explicit OutputStage(const OpView& op) {
    const TensorView& output = op.output();
    if (narrow_types.contains(output.type)) {
      low_ = static_cast<double>(range_of(output.type).min);
      high_ = static_cast<double>(range_of(output.type).max);
    }
    const auto stored = [&output](float real) {
      if (!is_quantized(output)) return double{real};
      return std::round(real / output.quantization.scale()) + static_cast<double>(output.quantization.zero_point());
    };
    expect(op.activation <= Activation::relu6, "its fused activation has no definition here");
    if (op.activation == Activation::none) return;
    low_ = std::max(low_, stored(op.activation == Activation::relu_n1_to_1 ? -1 : 0));
    if (op.activation != Activation::relu) high_ = std::min(high_, stored(op.activation == Activation::relu6 ? 6 : 1));
  }

  double operator()(double value) const { return value < low_ ? low_ : value > high_ ? high_ : value; }

 private:
  double low_ = -std::numeric_limits<double>::infinity(), high_ = std::numeric_limits<double>::infinity();
};

// Moving values -------------------------------------------------------------------------------------------------------

/// For each axis of a result, what each of its indices adds to the place of the element that is read.
using Offsets = std::vector<Sizes>;
constexpr std::int64_t outside = -(std::int64_t{1} << 40);

Numbers read_at(const Numbers& data, const Offsets& offsets, double fill = 0) {
  Sizes starts{0};
  for (std::size_t axis = 0; axis + 1 < offsets.size(); ++axis) {
    Sizes next;
    next.reserve(starts.size() * offsets[axis].size());
    for (const std::int64_t start : starts) {
      for (const std::int64_t offset : offsets[axis]) next.push_back(start + offset);
    }
    starts = std::move(next);
  }
  const Sizes last = offsets.empty() ? Sizes{0} : offsets.back();
  Numbers result;
  result.reserve(starts.size() * last.size());
  for (const std::int64_t start : starts) {
    for (const std::int64_t offset : last) result.push_back(start + offset < 0 ? fill : data.at(start + offset));
  }
  return result;
}

Offsets transposing(const Sizes& sizes, const Sizes& order) {
  Offsets offsets;
  for (const std::int64_t axis : order)
    offsets.push_back(counting(sizes[axis], 0, product(std::span{sizes}.subspan(axis + 1))));
  return offsets;
}

Offsets scaled_by_strides(Picks picks, const Shape& shape) {
  std::int64_t stride = 1;
  for (int distance = 0; distance < std::ssize(picks); stride *= shape.from_end(distance++)) {
    for (std::int64_t& index : picks[picks.size() - 1 - distance]) index = index == outside ? outside : index * stride;
  }
  return picks;
}

Offsets padding(const OpView& op) {
  const Sizes amounts = integers_of(op.input(1));
  Picks picks;
  for (int axis = 0; axis < op.input().rank(); ++axis) {
    for (std::int64_t& index : picks.emplace_back(counting(op.output().shape[axis], -amounts[2 * axis]))) {
      if (index < 0 || index >= op.input().shape[axis]) index = outside;
    }
  }
  return scaled_by_strides(std::move(picks), op.input().shape);
}

Offsets gathering_rows(const OpView& op) {
  const Sizes indices = integers_of(op.input(1));
  const Shape& shape = op.input().shape;
  const auto depth = static_cast<int>(op.input(1).channels());
  Sizes rows(indices.size() / depth);
  for (std::size_t i = 0; i < indices.size(); ++i) {
    const auto axis = static_cast<int>(i % depth);
    expect(indices[i] >= 0 && indices[i] < shape[axis], "an index is out of range");
    rows[i / depth] += indices[i] * shape.product(axis + 1, shape.rank());
  }
  return {rows, counting(shape.product(depth, shape.rank()))};
}

std::optional<Offsets> offsets_of(const OpView& op, std::size_t output) {
  const TensorView &from = op.data(), &to = op.output();
  const std::int64_t block = op.attributes.block_size;
  if (ops::reshapes.contains(op.type)) return Offsets{counting(from.elements())};
  switch (op.type) {
    case OpType::transpose: return transposing(sizes_of(from), integers_of(op.input(1)));
    case OpType::pad:
    case OpType::padv2: return padding(op);
    case OpType::gather_nd: return gathering_rows(op);
    case OpType::depth_to_space:
      return transposing({from.batch(), from.height(), from.width(), block, block, to.channels()}, {0, 1, 3, 2, 4, 5});
    case OpType::space_to_depth:
      return transposing({to.batch(), to.height(), block, to.width(), block, from.channels()}, {0, 1, 3, 2, 4, 5});
    default: break;
  }
  const std::optional<Picks> picks = picks_of(op, output);
  return picks ? std::optional{scaled_by_strides(*picks, from.shape)} : std::nullopt;
}

Definition moving(const OpView& op) {
  std::vector<Offsets> parts;
  for (std::size_t output = 0; output < op.outputs.size(); ++output) {
    std::optional<Offsets> offsets = offsets_of(op, output);
    if (!offsets) return {};
    parts.push_back(std::move(*offsets));
  }
  const bool given_fill = op.type == OpType::padv2 && op.input(2).present();
  const auto zero = static_cast<double>(op.output().quantization.zero_point());
  return [parts = std::move(parts), data = op.data_operand().index, given_fill, zero](Operands inputs) {
    std::vector<Numbers> results;
    for (const Offsets& part : parts)
      results.push_back(read_at(*inputs[data], part, given_fill ? inputs[2]->at(0) : zero));
    return results;
  };
}

Definition joining(const OpView& op) {
  const TensorView& output = op.output();
  const auto alike = [&](const TensorView& input) {
    return same_quantization(input.quantization, output.quantization);
  };
  if (op.activation != Activation::none || !std::ranges::all_of(op.inputs, alike)) return {};
  const int axis = op.attributes.axis < 0 ? op.attributes.axis + output.rank() : op.attributes.axis;
  return with_one_output([rows = output.shape.product(0, axis)](Operands inputs) {
    Numbers result;
    for (std::int64_t row = 0; row < rows; ++row) {
      for (const Numbers* input : inputs) {
        const std::int64_t length = std::ssize(*input) / rows;
        result.insert(result.end(), input->begin() + row * length, input->begin() + (row + 1) * length);
      }
    }
    return result;
  });
}

// Element by element --------------------------------------------------------------------------------------------------

using Formula = std::function<double(std::span<const double>)>;

double of_one(const OpView& op, double x) {
  using enum OpType;
  switch (op.type) {
    case abs: return std::abs(x);
    case ceil: return std::ceil(x);
    case cos: return std::cos(x);
    case elu: return x < 0 ? std::expm1(x) : x;
    case exp: return std::exp(x);
    case floor: return std::floor(x);
    case gelu:
      if (!op.attributes.approximate) return x * std::erfc(-x / std::numbers::sqrt2) / 2;
      return x * (1 + std::tanh(std::sqrt(2 / std::numbers::pi) * (x + 0.044715 * x * x * x))) / 2;
    case hard_swish: return x * std::clamp(x + 3, 0.0, 6.0) / 6;
    case leaky_relu: return x < 0 ? x * op.attributes.alpha : x;
    case log: return std::log(x);
    case logical_not: return x == 0 ? 1 : 0;
    case logistic: return 1 / (1 + std::exp(-x));
    case neg: return -x;
    case relu: return std::max(x, 0.0);
    case relu6: return std::clamp(x, 0.0, 6.0);
    case relu_0_to_1: return std::clamp(x, 0.0, 1.0);
    case relu_n1_to_1: return std::clamp(x, -1.0, 1.0);
    case round: return std::nearbyint(x);
    case rsqrt: return 1 / std::sqrt(x);
    case sign: return x > 0 ? 1 : x < 0 ? -1 : 0;
    case sin: return std::sin(x);
    case sqrt: return std::sqrt(x);
    case square: return x * x;
    case tanh: return std::tanh(x);
    default: give_up("opgate has no definition of it");
  }
}

double of_two(const OpView& op, double x, double y) {
  using enum OpType;
  const auto truth = [](bool holds) { return holds ? 1.0 : 0.0; };
  switch (op.type) {
    case add:
    case add_n: return x + y;
    case div: return x / y;
    case equal: return truth(x == y);
    case floor_div: return std::floor(static_cast<float>(x / y));
    case floor_mod: return x - y * std::floor(x / y);
    case greater: return truth(x > y);
    case greater_equal: return truth(x >= y);
    case less: return truth(x < y);
    case less_equal: return truth(x <= y);
    case logical_and: return truth(x != 0 && y != 0);
    case logical_or: return truth(x != 0 || y != 0);
    case maximum: return std::max(x, y);
    case minimum: return std::min(x, y);
    case mul: return x * y;
    case not_equal: return truth(x != y);
    case pow: return std::pow(x, y);
    case prelu: return x < 0 ? x * y : x;
    case squared_difference: return (x - y) * (x - y);
    case sub: return x - y;
    default: give_up("opgate has no definition of it");
  }
}

/// A stored value less its zero point.
double centred(const TensorView& tensor, double stored) {
  return stored - static_cast<double>(tensor.quantization.zero_point());
}
float real_value(const TensorView& tensor, double stored) {
  return static_cast<float>(tensor.quantization.scale() * centred(tensor, stored));
}
double stored_value(const TensorView& tensor, double real) {
  return std::round(static_cast<float>(real) / tensor.quantization.scale()) +
         static_cast<double>(tensor.quantization.zero_point());
}

/// TFLite compares quantised values as whole 256ths.
double comparable(const TensorView& tensor, double stored) {
  const auto shifted = static_cast<std::int64_t>(centred(tensor, stored)) * 256;
  return static_cast<double>(rescale(shifted, lowering::to_scale(tensor.quantization.scale()), Rounding::twice));
}

/// Empty for the quantised arithmetic that is left to the recipes.
Formula quantized_formula(const OpView& op) {
  const TensorView &a = op.input(), &b = op.input(1), &output = op.output();
  if (op.type == OpType::dequantize) return [&a](auto x) { return double{real_value(a, x[0])}; };
  if (!is_quantized_byte(a)) return {};
  if (ops::comparisons.contains(op.type) && is_quantized(b)) {
    return [&](auto x) { return of_two(op, comparable(a, x[0]), comparable(b, x[1])); };
  }
  if (!is_quantized(output)) return {};
  if (op.type == OpType::sqrt) {  // LiteRT's kernel rounds down.
    return [&](auto x) {
      return std::trunc(std::sqrt(real_value(a, x[0])) / output.quantization.scale()) - centred(output, 0);
    };
  }
  if (op.type != OpType::div || !is_quantized(b)) return {};
  const double factor = a.quantization.scale() / (b.quantization.scale() * output.quantization.scale());
  return [&, factor](auto x) {
    if (centred(b, x[1]) == 0) return undefined;
    return std::round(centred(a, x[0]) / centred(b, x[1]) * factor) - centred(output, 0);
  };
}

Formula formula_of(const OpView& op) {
  const TensorView& output = op.output();
  if (op.type == OpType::select || op.type == OpType::select_v2) {
    expect(op.inputs.size() == 3 && (op.type == OpType::select_v2 || op.input().shape == output.shape));
    return [](auto x) { return x[0] != 0 ? x[1] : x[2]; };
  }
  if (op.type == OpType::quantize && is_float(op.input().type) && is_quantized(output)) {
    return [&output](auto x) { return stored_value(output, x[0]); };
  }
  const auto in_type = [type = output.type](double value) {
    if (type == DataType::float32) return double{static_cast<float>(value)};
    if (type == DataType::boolean) return value != 0 ? 1.0 : 0.0;
    // A result that does not fit wraps, or worse.
    const bool fits = type == DataType::int64 ? std::abs(value) < 0x1p53
                                              : value >= static_cast<double>(range_of(type).min) &&
                                                    value <= static_cast<double>(range_of(type).max);
    return fits ? std::trunc(value) : undefined;
  };
  if (op.type == OpType::cast) return [in_type](auto x) { return in_type(x[0]); };
  if (narrow_types.contains(op.input().type)) return is_quantized(op.input()) ? quantized_formula(op) : Formula{};
  return [&op, in_type](std::span<const double> x) {
    double result = x.size() == 1 ? in_type(of_one(op, x[0])) : x[0];
    for (const double next : x.subspan(1)) result = in_type(of_two(op, result, next));
    return result;
  };
}

Definition mapping(const OpView& op) {
  Formula formula = formula_of(op);
  if (!formula) return {};
  return with_one_output([&op, formula = std::move(formula), finish = OutputStage{op}](Operands inputs) {
    const Shape& shape = op.output().shape;
    std::vector<Numbers> spread(inputs.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i]->size() == 1 || std::ssize(*inputs[i]) == shape.elements()) continue;
      Picks picks;
      for (int distance = shape.rank(); distance-- > 0;) {
        picks.push_back(counting(shape.from_end(distance), 0, op.input(i).shape.from_end(distance) == 1 ? 0 : 1));
      }
      spread[i] = read_at(*inputs[i], scaled_by_strides(std::move(picks), op.input(i).shape));
    }
    const bool chooses = op.type == OpType::select || op.type == OpType::select_v2;
    Numbers result(shape.elements()), x(inputs.size());
    for (std::size_t place = 0; place < result.size(); ++place) {
      bool defined = true;
      for (std::size_t i = 0; i < x.size(); ++i) {
        x[i] = spread[i].empty() ? inputs[i]->at(inputs[i]->size() == 1 ? 0 : place) : spread[i][place];
        defined = defined && (!std::isnan(x[i]) || (chooses && i > 0));
      }
      result[place] = defined ? finish(formula(x)) : undefined;
    }
    return result;
  });
}

// Windows, reductions and products ------------------------------------------------------------------------------------

/// Calls `pixel(image, y, x, results)` to fill in the channels of each output pixel.
template <class Pixel>
Numbers for_each_pixel(const TensorView& output, Pixel pixel) {
  Numbers result(output.elements());
  const std::int64_t height = output.height(), width = output.width(), depth = output.channels();
  for (std::int64_t i = 0; i * depth < std::ssize(result); ++i) {
    pixel(i / width / height, i / width % height, i % width, std::span{result}.subspan(i * depth, depth));
  }
  return result;
}

Definition pooling(const OpView& op) {
  expect(op.input().rank() == 4 && narrow_types.contains(op.input().type), "opgate has no definition of it");
  return with_one_output([&op, border = op.border(), finish = OutputStage{op}](Operands inputs) {
    const std::int64_t height = op.input().height(), width = op.input().width();
    const bool averages = op.type == OpType::average_pool_2d;
    return for_each_pixel(op.output(), [&](std::int64_t image, std::int64_t y, std::int64_t x, std::span<double> out) {
      const std::int64_t top = y * op.kernel.stride.h - border.top, left = x * op.kernel.stride.w - border.left;
      double count = 0;
      for (std::int64_t row = std::max<std::int64_t>(top, 0); row < std::min(top + op.kernel.size.h, height); ++row) {
        for (std::int64_t at = std::max<std::int64_t>(left, 0); at < std::min(left + op.kernel.size.w, width); ++at) {
          const double* in = &(*inputs[0])[((image * height + row) * width + at) * out.size()];
          for (std::size_t c = 0; c < out.size(); ++c)
            out[c] = averages || count == 0 ? out[c] + in[c] : std::max(out[c], in[c]);
          ++count;
        }
      }
      for (double& value : out) value = finish(averages ? std::round(value / count) : value);
    });
  });
}

Definition blending(const OpView& op) {
  expect(op.input().rank() == 4 && narrow_types.contains(op.input().type), "opgate has no definition of it");
  return with_one_output([&op, rows = sample_points(op, 1), columns = sample_points(op, 2)](Operands inputs) {
    const std::int64_t height = op.input().height(), width = op.input().width();
    return for_each_pixel(op.output(), [&](std::int64_t image, std::int64_t y, std::int64_t x, std::span<double> out) {
      const auto at = [&](double row, double column) {
        const std::int64_t i = clamp_to({0, height - 1}, static_cast<std::int64_t>(row));
        const std::int64_t j = clamp_to({0, width - 1}, static_cast<std::int64_t>(column));
        return &(*inputs[0])[((image * height + i) * width + j) * out.size()];
      };
      const double top = std::floor(rows[y]), left = std::floor(columns[x]), v = rows[y] - top, u = columns[x] - left;
      const double *a = at(top, left), *b = at(top, left + 1), *c = at(top + 1, left), *d = at(top + 1, left + 1);
      for (std::size_t i = 0; i < out.size(); ++i) {
        const double blend = (1 - v) * ((1 - u) * a[i] + u * b[i]) + v * ((1 - u) * c[i] + u * d[i]);
        out[i] = static_cast<double>(static_cast<std::int64_t>(blend + std::copysign(0.5, blend)));
      }
    });
  });
}

/// The reductions that round nothing.
Definition selecting(const OpView& op) {
  expect(op.type != OpType::reduce_prod || !op.input().quantization.present(), "opgate has no definition of it");
  const std::vector<bool> reduced = reduced_axes(op);
  Sizes order = counting(op.input().rank());
  std::ranges::stable_partition(order, [&reduced](std::int64_t axis) { return !reduced[axis]; });
  return with_one_output([&op, offsets = transposing(sizes_of(op.input()), order)](Operands inputs) {
    const Numbers rows = read_at(*inputs[0], offsets);
    const std::size_t length = rows.size() / op.output().elements();
    Numbers result;
    for (std::size_t first = 0; first < rows.size(); first += length) {
      const std::span row = std::span{rows}.subspan(first, length);
      const bool largest = op.type == OpType::reduce_max || op.type == OpType::arg_max;
      const auto best = largest ? std::ranges::max_element(row) : std::ranges::min_element(row);
      double value =
          op.type == OpType::arg_max || op.type == OpType::arg_min ? static_cast<double>(best - row.begin()) : *best;
      if (op.type == OpType::reduce_prod) value = std::accumulate(row.begin(), row.end(), 1.0, std::multiplies{});
      result.push_back(value);
    }
    return result;
  });
}

/// The exact product with one matrix, rounded. The recipe takes no scale for each column.
Definition multiplying(const OpView& op) {
  const TensorView &rows = op.input(), &matrix = op.input(1), &output = op.output();
  if (!matrix.quantization.per_axis()) return {};
  const std::int64_t depth = rows.channels(), units = output.channels();
  expect(is_quantized(rows) && is_quantized(output) && !op.attributes.adj_x && matrix.elements() == depth * units,
         "opgate has no definition of it");
  return with_one_output([&, depth, units, finish = OutputStage{op}](Operands inputs) {
    const Numbers columns = op.attributes.adj_y ? *inputs[1] : read_at(*inputs[1], transposing({depth, units}, {1, 0}));
    const double zero = -centred(rows, 0);
    Numbers result(output.elements());
    for (std::int64_t i = 0; i < std::ssize(result); ++i) {
      const double *x = &(*inputs[0])[i / units * depth], *w = &columns[i % units * depth];
      const auto weight_zero = static_cast<double>(matrix.quantization.zero_point(i % units));
      double sum = 0;
      for (std::int64_t k = 0; k < depth; ++k) sum += (x[k] - zero) * (w[k] - weight_zero);
      const double real = sum * rows.quantization.scale() * matrix.quantization.scale(i % units);
      result[i] = finish(std::round(real / output.quantization.scale()) - centred(output, 0));
    }
    return result;
  });
}

Definition by_recipe(const OpView& op) {
  expect(lowering::has_recipe(op.type) && !is_float(op.data().type), "opgate has no definition of it");
  if (const std::string fault = running::why_untrusted(op); !fault.empty()) give_up(fault);
  return [&op, evaluator = std::make_shared<Evaluator>(lowering::lower_alone(op))](Operands inputs) {
    const ProgramSegment& segment = evaluator->program().segments.front();
    std::vector<Evaluator::Bytes> given;
    given.reserve(segment.inputs.size());
    for (const Port& port : segment.inputs) given.push_back(bytes_of(*inputs[port.tensor], port.type));
    const auto written = evaluator->run_segment(0, std::vector<std::span<const std::byte>>{given.begin(), given.end()});
    std::vector<Numbers> results;
    for (std::size_t i = 0; i < op.outputs.size(); ++i) {
      results.push_back(
          numbers_of({.type = op.output(i).type, .shape = op.output(i).shape, .values = Values{written[i]}}));
    }
    return results;
  };
}

/// Empty where the recipe is the definition.
Definition plainly(const OpView& op) {
  if (is_elementwise(op.type)) return mapping(op);
  switch (op.type) {
    case OpType::concatenation:
    case OpType::pack: return joining(op);
    case OpType::fill:
      return with_one_output([&op](Operands inputs) { return Numbers(op.output().elements(), inputs[1]->at(0)); });
    case OpType::shape:
      return with_one_output([sizes = sizes_of(op.input())](Operands) { return Numbers(sizes.begin(), sizes.end()); });
    case OpType::average_pool_2d:
    case OpType::max_pool_2d: return pooling(op);
    case OpType::resize_bilinear: return blending(op);
    case OpType::arg_max:
    case OpType::arg_min:
    case OpType::reduce_max:
    case OpType::reduce_min:
    case OpType::reduce_prod: return selecting(op);
    case OpType::batch_matmul: return multiplying(op);
    default: return moving(op);
  }
}

template <class T>
void store_all(const Numbers& numbers, std::byte* bytes) {
  for (const double number : numbers) {
    const T value = static_cast<T>(std::is_integral_v<T> && std::isnan(number) ? 0 : number);
    std::memcpy(std::exchange(bytes, bytes + sizeof value), &value, sizeof value);
  }
}

}  // namespace

Numbers numbers_of(const TensorView& constant) {
  Numbers numbers(constant.value_count());
  expect(!is_float(constant.type) || constant.type == DataType::float32, "it computes in a type that opgate does not");
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = is_float(constant.type) ? constant.values.load<float>(i) : static_cast<double>(constant.integer(i));
  }
  return numbers;
}

std::vector<std::byte> bytes_of(const Numbers& numbers, DataType type) {
  std::vector<std::byte> bytes(numbers.size() * element_size(type));
  switch (type) {
    case DataType::float32: store_all<float>(numbers, bytes.data()); break;
    case DataType::int8: store_all<std::int8_t>(numbers, bytes.data()); break;
    case DataType::int16: store_all<std::int16_t>(numbers, bytes.data()); break;
    case DataType::int32: store_all<std::int32_t>(numbers, bytes.data()); break;
    case DataType::int64: store_all<std::int64_t>(numbers, bytes.data()); break;
    default: store_all<std::uint8_t>(numbers, bytes.data());
  }
  return bytes;
}

Computation::Computation(std::span<const Node> nodes) {
  constexpr TypeSet known =
      narrow_types | TypeSet{DataType::none, DataType::boolean, DataType::int32, DataType::int64, DataType::float32};
  steps_.reserve(nodes.size());  // A definition points at its operator.
  for (const Node& node : nodes) {
    Step& step = steps_.emplace_back(Step{node, {}, std::vector<Numbers>(node.inputs.size())});
    const OpView& op = step.node.op;
    try {
      expect(is_ordinary(op), "its tensors are not fully known, or are too large");
      expect(known.contains(op.data().type) && known.contains(op.output().type),
             "it has a type that opgate cannot run");
      if (const std::string fault = running::why_malformed(op); !fault.empty()) give_up(fault);
      step.definition = plainly(op);
      for (std::size_t i = 0; step.definition && i < op.inputs.size(); ++i) step.constants[i] = numbers_of(op.input(i));
      if (!step.definition) step.definition = by_recipe(op);
    } catch (const Error& error) {
      throw error.within(std::string{display_type(op)});
    }
  }
}

void Computation::run(Tensors& values) const {
  for (const auto& [node, definition, constants] : steps_) {
    std::vector<const Numbers*> inputs;
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
      const auto given = values.find(node.inputs[i]);
      const bool is_read = node.op.input(i).present() && !node.op.input(i).constant() && node.op.type != OpType::shape;
      expect(!is_read || (given != values.end() && std::ssize(given->second) == node.op.input(i).elements()),
             "an operator reads a tensor that nothing writes");
      inputs.push_back(is_read ? &given->second : &constants[i]);
    }
    std::vector<Numbers> results = definition(inputs);
    for (std::size_t i = 0; i < results.size(); ++i) values[node.outputs[i]] = std::move(results[i]);
  }
}

}  // namespace opgate::detail::rewriting
