"""Layers as converters write them and an Ethos-U refuses them, which `opgate fix` has rewrites for."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from campaign import cpu_layers, generator, schema
from campaign.choices import Choices
from campaign.model import Model, Tensor
from campaign.network import Network
from campaign.quirks import open_batch


def real(x: Tensor) -> Tensor:
    return Tensor("float32", x.shape)


def constant(x: Tensor, value: float) -> Tensor:
    """A scalar that goes with `x`."""
    if not x.scales:
        return Tensor(x.type, (), values=np.array(value))
    stored = 100 if x.type != "int16" else 20_000
    return Tensor(x.type, (), (value / stored,), (0,), values=np.array(stored))


def positive(net: Network, x: Tensor) -> Tensor:
    zero_point = -128 if x.type == "int8" else 0
    return net.add("RELU", [x], replace(net.result(x, x.shape, 0.5), zero_points=(zero_point,)))


def float_island(net: Network, x: Tensor) -> None:
    type = net.choose.pick(["SQUARE", "POW", "SQRT", "ELU", "HARD_SWISH", "NEG", "DIV", "SIN", "FLOOR", "ADD_N"])
    x = positive(net, x) if type == "SQRT" else x
    inputs = [net.add("DEQUANTIZE", [x], real(x))]
    if type in ("POW", "DIV"):
        inputs.append(constant(inputs[0], net.choose.pick([2, 3])))
    if type == "ADD_N":
        inputs += [net.add("DEQUANTIZE", [net.result(x, x.shape)], real(x)) for _ in range(2)]
    y = net.add(type, inputs, real(x))
    for _ in range(net.choose.weighted({1: 6, 2: 1})):
        net.add("QUANTIZE", [y], net.result(x, x.shape, net.choose.pick([1, 2, 0.5])))


def integer_function(net: Network, x: Tensor) -> None:
    kind = net.choose.pick(["softsign", "select", "root", "threshold"]) if x.type == "int8" else "threshold"
    if kind == "softsign":
        size = net.add("ABS", [x], net.result(x, x.shape))
        divisor = net.add("ADD", [size, constant(x, 1)], Tensor(x.type, x.shape, (size.scale * 2,), (-128,)))
        net.add("DIV", [x, divisor], net.tensor(x.type, x.shape, 2))
    elif kind == "root":
        net.add("SQRT", [positive(net, x)], net.result(x, x.shape, 0.5))
    else:
        flags = net.add("GREATER", [x, constant(x, 0.5)], Tensor("bool", x.shape))
        if kind == "select":
            net.add("SELECT", [flags, x, net.add("LEAKY_RELU", [x], x.like(), alpha=0.3)], x.like())


def float_ports(net: Network, x: Tensor) -> None:
    net.add("DEQUANTIZE", [net.add("ADD", [x, net.add("QUANTIZE", [real(x)], x.like())], x.like())], real(x))


def filters(net: Network, x: Tensor, shape: tuple[int, ...], axis: int) -> list[Tensor]:
    count = shape[axis] if x.type != "uint8" else 1
    scales = tuple(0.004 * (1 + index % 3) for index in range(count))
    weights = Tensor("uint8" if x.type == "uint8" else "int8", shape, scales, (121 * (x.type == "uint8"),) * count)
    weights.quantised_axis = axis if count > 1 else 0
    wide = "int64" if x.type == "int16" else "int32"
    bias = Tensor(wide, (shape[axis],), tuple(scale * x.scale for scale in scales), (0,) * count)
    return [net.filled(weights), net.filled(bias, 500)]


def large_window(net: Network, x: Tensor) -> None:
    type = net.choose.pick(["CONV_2D", "DEPTHWISE_CONV_2D", "MAX_POOL_2D", "AVERAGE_POOL_2D"])
    strides = [net.choose.pick([4, 1, 2, 5, 6, 8]) for _ in range(2)]
    sizes = [net.choose.pick([3, 1, 4, 7, 9, 11]) for _ in range(2)]
    valid = net.choose.chance(0.3) and all(size <= length for size, length in zip(sizes, x.shape[1:3], strict=True))
    pixels = [(n - k) // s + 1 if valid else -(-n // s) for n, k, s in zip(x.shape[1:3], sizes, strides, strict=True)]
    options = {"valid": valid, "stride_h": strides[0], "stride_w": strides[1], "activation": net.activation()}
    depth = net.choose.between(1, 6) if type == "CONV_2D" else x.shape[3]
    shape = (x.shape[0], *pixels, depth)
    if "POOL" in type:
        net.add(type, [x], x.like(shape), size_h=sizes[0], size_w=sizes[1], **options)
    elif type == "CONV_2D":
        net.add(type, [x, *filters(net, x, (depth, *sizes, x.shape[3]), 0)], net.result(x, shape, 4), **options)
    else:
        net.add(type, [x, *filters(net, x, (1, *sizes, depth), 3)], net.result(x, shape, 2), multiplier=1, **options)


def large_transposed(net: Network, x: Tensor) -> None:
    strides = [net.choose.pick([4, 3, 1, 2]) for _ in range(2)]
    sizes = [net.choose.between(1, 8) for _ in range(2)]
    valid = net.choose.chance(0.4)
    pixels = [n * s + valid * max(k - s, 0) for n, k, s in zip(x.shape[1:3], sizes, strides, strict=True)]
    shape = (x.shape[0], *pixels, net.choose.between(1, 3))
    weights, bias = filters(net, x, (shape[3], *sizes, x.shape[3]), 0)
    inputs = [net.parameter(shape), weights, x, bias][: net.choose.pick([4, 3])]
    options = {"valid": valid, "stride_h": strides[0], "stride_w": strides[1]}
    net.add("TRANSPOSE_CONV", inputs, net.result(x, shape, 2), activation=schema.NONE, **options)


def large_resize(net: Network, x: Tensor) -> None:
    type = net.choose.weighted({"RESIZE_BILINEAR": 3, "RESIZE_NEAREST_NEIGHBOR": 1})
    flag = net.choose.pick(["half_pixel_centers", "half_pixel_centers", "align_corners", ""])
    factor, ends = net.choose.pick([4, 8, 16, 3, 2, 0.5]), int(flag == "align_corners")
    factors = (factor, factor if net.choose.chance(0.8) else 1)
    size = [max(int((n - ends) * f) + ends, 1) for n, f in zip(x.shape[1:3], factors, strict=True)]
    net.add(type, [x, net.parameter(size)], x.like((x.shape[0], *size, x.shape[3])), **({flag: True} if flag else {}))


def constant_gather(net: Network, x: Tensor) -> None:
    axis = net.choose.between(0, x.rank - 1)
    indices = [net.choose.between(0, x.shape[axis] - 1) for _ in range(net.choose.between(1, 14))]
    shape = (*x.shape[:axis], len(indices), *x.shape[axis + 1 :])
    net.add("GATHER", [x, net.parameter(indices, wide=True)], x.like(shape), axis=axis)


def constant_product(net: Network, x: Tensor) -> None:
    units = net.choose.between(1, 9)
    matrix = net.filled(Tensor("int8", (x.shape[-1], units), (0.01,), (0,)))
    net.add("BATCH_MATMUL", [x, matrix], net.result(x, (*x.shape[:-1], units), 2))


LAYERS: dict[Callable[[Network, Tensor], None], float] = {
    float_island: 6,
    integer_function: 2,
    float_ports: 1,
    large_window: 6,
    large_transposed: 2,
    large_resize: 3,
    constant_gather: 2,
    constant_product: 1,
    cpu_layers.depth_to_space: 1,
}


def generate(choose: Choices) -> Model:
    """Half are the campaign's usual models. The rest have one of these layers, often between two of those."""
    if choose.chance(0.5):
        return generator.generate(choose, generator.NEIGHBOURS if choose.chance(0.25) else generator.MIXED)
    net = Network(choose)
    image = (choose.weighted({1: 8, 2: 1}), choose.between(1, 20), choose.between(1, 20), choose.pick([4, 1, 3, 8]))
    x = net.input(choose.weighted({"int8": 7, "int16": 2, "uint8": 1}), image)
    if choose.chance(0.3):
        generator.extend(net, x)
        latest = net.feature_maps[-1]
        x = latest if latest.rank == 4 and latest.type == x.type and 0 < latest.size < 5000 else x
    choose.weighted(LAYERS)(net, x)
    if choose.chance(0.3) and net.feature_maps[-1].size <= generator.LARGEST:
        generator.extend(net, net.feature_maps[-1])
    model = Model(net.operators, [])
    model.outputs = model.loose_ends()
    if choose.chance(0.15):
        open_batch(model, choose)
    return model
