"""Layers with weights or a window."""

import math
from functools import partial

from campaign import schema
from campaign.model import Shape, Tensor
from campaign.network import IMAGE, REAL, WITH_AXES, Layer, Network

Pair = tuple[int, int]


def pair(net: Network, weights: dict[int, float]) -> Pair:
    first = net.choose.weighted(weights)
    return first, net.choose.weighted(weights) if net.choose.chance(0.25) else first


def slide(net: Network, x: Tensor, span: Pair, stride: Pair, valid: bool | None) -> tuple[Shape, dict[str, int]]:
    """The batch, height and width that a window leaves, and the options that say so."""
    if valid is None:
        valid = span[0] <= x.shape[1] and span[1] <= x.shape[2] and net.choose.chance(0.5)
    sizes = [(x.shape[1 + axis] - (span[axis] if valid else 1)) // stride[axis] + 1 for axis in (0, 1)]
    options = {"valid": int(valid), "stride_h": stride[0], "stride_w": stride[1], "activation": net.activation()}
    return (x.shape[0], *sizes), options


def weights_and_bias(net: Network, x: Tensor, shape: Shape, axis: int = 0) -> tuple[Tensor, Tensor | None]:
    """`axis` is that of the output channels."""
    channels = shape[axis]
    if not x.scales:
        return net.filled(Tensor(x.type, shape), 2), net.filled(Tensor(x.type, (channels,)), 2)
    count = channels if x.type != "uint8" and net.choose.chance(0.6) else 1
    scales = tuple((1 + channel % 3 / 4) / 128 for channel in range(count))
    type, zero_point = ("uint8", 120) if x.type == "uint8" else ("int8", 0)
    weights = net.filled(Tensor(type, shape, scales, (zero_point,) * count, axis))
    if net.choose.chance(0.12):
        return weights, None
    wide = x.type == "int16" and not net.choose.chance(0.3)
    bias = Tensor("int64" if wide else "int32", (channels,), tuple(x.scale * scale for scale in scales), (0,) * count)
    return weights, net.filled(bias, 8000)


def convolution(
    net: Network,
    x: Tensor,
    depthwise: bool = False,
    size: Pair | None = None,
    stride: Pair | None = None,
    dilation: Pair | None = None,
    valid: bool | None = None,
) -> Tensor:
    size = size or pair(net, {1: 3, 2: 1, 3: 4, 5: 1})
    stride = stride or pair(net, {1: 10, 2: 4, 3: 1, 4: 1, 5: 0.3})
    dilation = dilation or pair(net, {1: 12, 2: 2, 3: 1})
    span = (size[0] - 1) * dilation[0] + 1, (size[1] - 1) * dilation[1] + 1
    image, options = slide(net, x, span, stride, valid)
    options |= {"dilation_h": dilation[0], "dilation_w": dilation[1]}
    if depthwise:
        options["multiplier"] = net.choose.weighted({1: 6, 2: 1, 3: 0.5})
        depth, summed = x.shape[3] * options["multiplier"], 1
        operands = weights_and_bias(net, x, (1, *size, depth), 3)
    else:
        groups = 2 if x.shape[3] % 2 == 0 and net.choose.chance(0.12) else 1
        depth, summed = groups * net.choose.pick([1, 2, 4, 7, 16]), x.shape[3] // groups
        operands = weights_and_bias(net, x, (depth, *size, summed))
    output = net.result(x, (*image, depth), math.sqrt(summed * size[0] * size[1]))
    return net.add("DEPTHWISE_CONV_2D" if depthwise else "CONV_2D", [x, *operands], output, **options)


def transposed_convolution(net: Network, x: Tensor) -> None:
    size, stride = pair(net, {1: 1, 2: 2, 3: 3, 4: 1}), pair(net, {1: 2, 2: 6, 3: 1})
    valid, depth = net.choose.chance(0.5), net.choose.pick([1, 3, 8])
    sizes = [x.shape[1 + axis] * stride[axis] + valid * max(size[axis] - stride[axis], 0) for axis in (0, 1)]
    shape = (x.shape[0], *sizes, depth)
    weights, bias = weights_and_bias(net, x, (depth, *size, x.shape[3]))
    inputs = [net.parameter(shape), weights, x, *([bias] if bias else [])]
    options = {"valid": valid, "stride_h": stride[0], "stride_w": stride[1], "activation": net.activation()}
    net.add("TRANSPOSE_CONV", inputs, net.result(x, shape, math.sqrt(x.shape[3] * size[0])), **options)


def pool(net: Network, x: Tensor, size: Pair | None = None, valid: bool | None = None) -> None:
    type = net.choose.pick(["MAX_POOL_2D", "AVERAGE_POOL_2D"])
    size = size or ((x.shape[1], x.shape[2]) if net.choose.chance(0.15) else pair(net, {1: 1, 2: 4, 3: 4, 8: 1, 9: 1}))
    stride = size if net.choose.chance(0.3) else pair(net, {1: 4, 2: 4, 3: 1, 4: 1})
    image, options = slide(net, x, size, stride, valid)
    net.add(type, [x], x.like((*image, x.shape[3])), size_h=size[0], size_w=size[1], **options)


def padded_window(net: Network, x: Tensor) -> None:
    """An explicit border before an unpadded window, as exporters from PyTorch write."""
    rows, columns = [(net.choose.between(0, 2), net.choose.between(0, 2)) for _ in range(2)]
    inputs = [x, net.parameter([(0, 0), rows, columns, (0, 0)])]
    if net.choose.chance(0.3):
        inputs.append(net.filled(x.like(()), 0))
        assert inputs[2].values is not None
        inputs[2].values[...] = x.zero_points[0] if x.scales and not net.choose.chance(0.3) else 1
    shape = x.shape[0], x.shape[1] + sum(rows), x.shape[2] + sum(columns), x.shape[3]
    padded = net.add("PADV2" if len(inputs) == 3 else "PAD", inputs, x.like(shape))
    size = min(net.choose.pick([3, 2, 5]), *shape[1:3])
    if net.choose.chance(0.3):
        pool(net, padded, (size, size), valid=True)
    else:
        convolution(net, padded, net.choose.chance(0.3), (size, size), dilation=(1, 1), valid=True)


def dilation_pattern(net: Network, x: Tensor) -> None:
    """A 3x3 dilated convolution, as TensorFlow spells it with three operators."""
    block = net.choose.pick([2, 3, 4])
    border = 0 if min(x.shape[1:3]) > 2 * block and net.choose.chance(0.4) else block
    spare = [-(size + 2 * border) % block for size in x.shape[1:3]]
    tiles = [(size + 2 * border + extra) // block for size, extra in zip(x.shape[1:3], spare, strict=True)]
    blocks, paddings = net.parameter([block, block]), net.parameter([(border, border + extra) for extra in spare])
    tiled = net.add("SPACE_TO_BATCH_ND", [x, blocks, paddings], x.like((x.shape[0] * block**2, *tiles, x.shape[3])))
    y = convolution(net, tiled, net.choose.chance(0.4), (3, 3), (1, 1), (1, 1), valid=True)
    shape = x.shape[0], y.shape[1] * block - spare[0], y.shape[2] * block - spare[1], y.shape[3]
    net.add("BATCH_TO_SPACE_ND", [y, blocks, net.parameter([(0, extra) for extra in spare])], y.like(shape))


def resize(net: Network, x: Tensor) -> None:
    type = net.choose.pick(["RESIZE_NEAREST_NEIGHBOR", "RESIZE_BILINEAR"])
    corners, centres = net.choose.weighted({(0, 0): 6, (0, 1): 8, (1, 0): 5, (1, 1): 0.3})
    factors = pair(net, {2: 8, 1: 1, 3: 1, 4: 3, 8: 1})
    sizes = [(size - corners) * factor + corners for size, factor in zip(x.shape[1:3], factors, strict=True)]
    if net.choose.chance(0.15):
        sizes = [net.choose.between(1, 12), net.choose.between(1, 12)]
    output = x.like((x.shape[0], *sizes, x.shape[3]))
    net.add(type, [x, net.parameter(sizes)], output, align_corners=corners, half_pixel_centers=centres)


def dense(net: Network, x: Tensor) -> None:
    units, keep_dims = net.choose.pick([1, 2, 5, 16]), net.choose.chance(0.4)
    depth = x.size if not keep_dims and net.choose.chance(0.3) else x.shape[-1]
    shape = (*x.shape[:-1], units) if keep_dims else (x.size // depth, units)
    inputs = [x, *weights_and_bias(net, x, (units, depth))]
    output = net.result(x, shape, math.sqrt(depth))
    net.add("FULLY_CONNECTED", inputs, output, keep_dims=keep_dims, activation=net.activation())


def matmul(net: Network, x: Tensor) -> None:
    adj_x, adj_y, columns = net.choose.chance(0.25), net.choose.chance(0.4), net.choose.pick([1, 3, 8])
    rows, depth = x.shape[:-3:-1] if adj_x else x.shape[-2:]
    batch = x.shape[net.choose.between(0, x.rank - 2) if net.choose.chance(0.3) else 0 : -2]
    y = net.partner(x, (*batch, *((columns, depth) if adj_y else (depth, columns))))
    output = net.result(x, (*x.shape[:-2], rows, columns), 4 * math.sqrt(depth))
    net.add("BATCH_MATMUL", [x, y], output, adj_x=adj_x, adj_y=adj_y)


def lstm(net: Network, x: Tensor) -> None:
    units, time_major = net.choose.pick([2, 8]), net.choose.chance(0.4)
    output = Tensor("int8", (*x.shape[:2], units), (1 / 128,), (0,))
    state = Tensor("int8", (x.shape[time_major], units), output.scales, (0,), variable=True)
    cell = Tensor("int16", state.shape, (2.0**-11,), (0,), variable=True)
    weights = [net.filled(Tensor("int8", (units, n), (1 / 256,), (0,))) for n in [x.shape[2]] * 4 + [units] * 4]
    biases = [net.filled(Tensor("int32", (units,), (x.scale / 256,), (0,)), 2000) for _ in range(4)]
    inputs = [x, *weights, *[None] * 3, *biases, None, None, state, cell, *[None] * 4]
    clip = net.choose.pick([0, 10])
    net.add(
        "UNIDIRECTIONAL_SEQUENCE_LSTM", inputs, output, activation=schema.TANH, cell_clip=clip, time_major=time_major
    )
    net.operators[-1].intermediates = [*(Tensor("float32", (0,)) for _ in range(4)), output.like((0,))]


LAYERS = [
    Layer(convolution, IMAGE, REAL, 8),
    Layer(partial(convolution, depthwise=True), IMAGE, REAL, 4),
    Layer(transposed_convolution, IMAGE, REAL, 3),
    Layer(pool, IMAGE, REAL, 6),
    Layer(padded_window, IMAGE, REAL, 3),
    Layer(dilation_pattern, IMAGE, REAL),
    Layer(resize, IMAGE, REAL, 5),
    Layer(dense, WITH_AXES, REAL, 2),
    Layer(matmul, range(2, 6), ("int8", "int16", "float32"), 1.5),
    Layer(lstm, [3], ["int8"], 0.5),
]
