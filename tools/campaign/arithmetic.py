"""Layers that compute element by element, or along axes."""

from dataclasses import replace
from functools import partial

from campaign.model import Shape, Tensor
from campaign.network import ANY_RANK, ANY_TYPE, NUMBERS, QUANTISED, REAL, WITH_AXES, Layer, Network
from campaign.schema import TYPES

COMPARISONS = ("EQUAL", "NOT_EQUAL", "GREATER", "GREATER_EQUAL", "LESS", "LESS_EQUAL")


def unit_range(x: Tensor, signed: bool) -> Tensor:
    """The quantisation that TFLite prescribes for a result in [-1, 1] or in [0, 1]."""
    if x.type not in QUANTISED:
        return x.like()
    if x.type == "int16":
        return Tensor(x.type, x.shape, (2.0**-15,), (0,))
    zero_point = (0 if signed else -128) + (128 if x.type == "uint8" else 0)
    return Tensor(x.type, x.shape, (1 / 128 if signed else 1 / 256,), (zero_point,))


def curve(net: Network, x: Tensor, types: tuple[str, ...]) -> None:
    type = net.choose.pick(types)
    output = net.result(x, x.shape) if type != "NEG" and net.choose.chance(0.6) else x.like()
    options = {"alpha": net.choose.pick([0.2, 0.0, 1.0, 1.5, -0.5])} if type == "LEAKY_RELU" else {}
    net.add(type, [x], output, **options)


def squash(net: Network, x: Tensor) -> None:
    type = net.choose.weighted({"LOGISTIC": 4, "TANH": 4, "L2_NORMALIZATION": 1 if 1 <= x.rank <= 4 else 0})
    net.add(type, [x], unit_range(x, signed=type != "LOGISTIC"))


def softmax(net: Network, x: Tensor) -> None:
    net.add("SOFTMAX", [x], unit_range(x, signed=False), beta=net.choose.weighted({1: 20, 0.5: 4, 3: 2, -1: 0.5}))


def convert(net: Network, x: Tensor) -> None:
    type = net.choose.weighted({"int8": 5, "uint8": 2, "int16": 3, "float32": 2, "int32": 0.5})
    if type == "float32" and x.scales:
        net.add("DEQUANTIZE", [x], Tensor(type, x.shape))
    elif {type, x.type} == {"int8", "uint8"} and net.choose.chance(0.5):  # as the converter does at a uint8 port
        shifted = x.zero_points[0] + (128 if type == "uint8" else -128)
        net.add("QUANTIZE", [x], Tensor(type, x.shape, x.scales, (shifted,)))
    else:
        output = net.tensor("int8" if type == "float32" else type, x.shape)
        net.add("QUANTIZE", [x], output if output.scales else replace(output, scales=(2.0**-12,), zero_points=(0,)))


def cast(net: Network, x: Tensor) -> None:
    net.add("CAST", [x], net.tensor(net.choose.pick(ANY_TYPE), x.shape))


def broadcast_shapes(net: Network, x: Tensor) -> tuple[Shape, Shape]:
    """A shape that broadcasts with that of `x`, and the shape of the result."""
    if not net.choose.chance(0.45):
        return x.shape, x.shape
    grown = tuple(3 if size == 1 and net.choose.chance(0.2) else size for size in x.shape)
    other = tuple(1 if new == old and net.choose.chance(0.5) else new for old, new in zip(x.shape, grown, strict=True))
    dropped = net.choose.between(0, x.rank) if net.choose.chance(0.5) else 0
    return other[dropped:], x.shape[:dropped] + grown[dropped:]


def binary(net: Network, x: Tensor, types: tuple[str, ...]) -> None:
    type = net.choose.pick(types)
    other, shape = broadcast_shapes(net, x)
    selects = type in ("MAXIMUM", "MINIMUM") and not net.choose.chance(0.1)
    inputs = net.choose.shuffled([x, net.partner(x, other, alike=selects)])
    if type in COMPARISONS:
        net.add(type, inputs, Tensor("bool", shape))
        return
    gain = {"MUL": 4, "SQUARED_DIFFERENCE": 8}.get(type, 2)
    options = {"activation": net.activation()} if type in ("ADD", "SUB", "MUL", "DIV") else {}
    net.add(type, inputs, x.like(shape) if selects else net.result(x, shape, gain), **options)


def prelu(net: Network, x: Tensor) -> None:
    shape = net.choose.pick([x.shape[-1:], (1,), x.shape[1:] or (1,)])
    slopes = net.filled(net.tensor(x.type, shape, net.choose.pick([0.5, 4])), net.choose.pick([127, 0]))
    net.add("PRELU", [x, slopes], net.result(x, x.shape) if net.choose.chance(0.7) else x.like())


def select(net: Network, x: Tensor) -> None:
    condition = net.partner(Tensor("bool", x.shape), x.shape)
    net.add(net.choose.pick(["SELECT", "SELECT_V2"]), [condition, x, net.partner(x, x.shape, alike=True)], x.like())


def reduction(net: Network, x: Tensor, types: tuple[str, ...], axes: list[int] | None = None) -> None:
    type, keep_dims = net.choose.pick(types), net.choose.chance(0.5)
    axes = axes or net.choose.shuffled(range(x.rank))[: net.choose.weighted({1: 12, 2: 5, 3: 1, 6: 1})]
    shape = [1 if axis in axes else size for axis, size in enumerate(x.shape) if keep_dims or axis not in axes]
    output = x.like(shape) if type.startswith("REDUCE_") else net.result(x, shape, 4 if type == "SUM" else 1)
    listed = [net.spelled(axis, x.rank) for axis in axes]
    scalar = len(axes) == 1 and net.choose.chance(0.5)
    net.add(type, [x, net.parameter(listed[0] if scalar else listed)], output, keep_dims=keep_dims)


def arg_max(net: Network, x: Tensor) -> None:
    axis = net.choose.between(0, x.rank - 1) if net.choose.chance(0.3) else x.rank - 1
    output = Tensor(net.choose.pick(["int32", "int64"]), x.shape[:axis] + x.shape[axis + 1 :])
    type = "ARG_MIN" if net.choose.chance(0.1) else "ARG_MAX"
    net.add(type, [x, net.parameter(net.spelled(axis, x.rank), wide=True)], output, output_type=TYPES[output.type])


SIGNED = ("int8", "int16", "float32")
LAYERS = [
    Layer(partial(curve, types=("RELU", "RELU6", "RELU_N1_TO_1", "RELU_0_TO_1", "LEAKY_RELU")), ANY_RANK, REAL, 3),
    Layer(partial(curve, types=("ABS", "EXP", "LOG", "RSQRT", "GELU", "ELU")), ANY_RANK, SIGNED, 2),
    Layer(partial(curve, types=("HARD_SWISH",)), ANY_RANK, ("int8", "uint8"), 0.5),
    Layer(partial(curve, types=("NEG",)), ANY_RANK, NUMBERS, 0.5),
    Layer(partial(curve, types=("LOGICAL_NOT",)), ANY_RANK, ["bool"]),
    Layer(squash, ANY_RANK, REAL, 1.5),
    Layer(softmax, WITH_AXES, REAL, 1.5),
    Layer(convert, ANY_RANK, REAL, 2),
    Layer(cast, ANY_RANK, ANY_TYPE, 0.5),
    Layer(partial(binary, types=("ADD", "MUL", "SUB")), ANY_RANK, NUMBERS, 6),
    Layer(partial(binary, types=("MAXIMUM", "MINIMUM")), ANY_RANK, NUMBERS, 1.5),
    Layer(partial(binary, types=("SQUARED_DIFFERENCE",)), ANY_RANK, (*SIGNED, "int32")),
    Layer(partial(binary, types=("DIV",)), ANY_RANK, ("int32", "uint8", "float32"), 0.5),
    Layer(partial(binary, types=COMPARISONS), ANY_RANK, NUMBERS, 0.7),
    Layer(partial(binary, types=("LOGICAL_AND", "LOGICAL_OR")), ANY_RANK, ["bool"]),
    Layer(prelu, WITH_AXES, REAL),
    Layer(select, ANY_RANK, ANY_TYPE, 0.4),
    Layer(partial(reduction, types=("MEAN",)), WITH_AXES, NUMBERS, 2),
    Layer(partial(reduction, types=("SUM", "REDUCE_MAX", "REDUCE_MIN")), WITH_AXES, NUMBERS, 3),
    Layer(partial(reduction, types=("REDUCE_PROD",)), WITH_AXES, SIGNED, 0.2),
    Layer(partial(reduction, types=("REDUCE_ANY", "REDUCE_ALL")), WITH_AXES, ["bool"]),
    Layer(arg_max, WITH_AXES, ("int8", "uint8")),
]
