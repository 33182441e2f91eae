"""Layers that move values without changing them."""

from campaign.model import Shape, Tensor
from campaign.network import ANY_RANK, ANY_TYPE, IMAGE, NUMBERS, REAL, WITH_AXES, Layer, Network


def resized(shape: Shape, axis: int, *sizes: int) -> Shape:
    """The shape with one axis replaced by any number of others."""
    return (*shape[:axis], *sizes, *shape[axis + 1 :])


def any_axis(net: Network, x: Tensor) -> int:
    return x.rank - 1 - net.choose.between(0, x.rank - 1)


def reshape(net: Network, x: Tensor) -> None:
    shape, rest = [], x.size
    for _ in range(net.choose.between(0 if x.size == 1 else 1, 5)):
        shape.append(net.choose.pick([size for size in range(1, 18) if rest % size == 0]))
        rest //= shape[-1]
    if shape:
        shape[-1] *= rest
    net.add("RESHAPE", [x, net.parameter(shape)], x.like(shape))


def squeeze_or_expand(net: Network, x: Tensor) -> None:
    units = [axis for axis, size in enumerate(x.shape) if size == 1]
    if units and net.choose.chance(0.6):
        axis = net.choose.pick(units)
        net.add("SQUEEZE", [x], x.like(resized(x.shape, axis)), axes=[net.spelled(axis, x.rank)])
    else:
        axis = net.choose.between(0, x.rank)
        shape = (*x.shape[:axis], 1, *x.shape[axis:])
        net.add("EXPAND_DIMS", [x, net.parameter(net.spelled(axis, x.rank + 1), wide=True)], x.like(shape))


def transpose(net: Network, x: Tensor) -> None:
    order = net.choose.shuffled(range(x.rank))
    net.add("TRANSPOSE", [x, net.parameter(order)], x.like([x.shape[axis] for axis in order]))


def concatenate(net: Network, x: Tensor) -> None:
    axis = any_axis(net, x)
    sizes = [net.choose.pick([x.shape[axis], x.shape[axis], 1, 3]) for _ in range(net.choose.weighted({1: 6, 2: 2}))]
    # Only TFLite's uint8 kernel rescales.
    parts = [net.partner(x, resized(x.shape, axis, size), alike=x.type != "uint8") for size in sizes]
    output = x.like(resized(x.shape, axis, x.shape[axis] + sum(sizes)))
    net.add("CONCATENATION", net.choose.shuffled([x, *parts]), output, axis=net.spelled(axis, x.rank))


def pack(net: Network, x: Tensor) -> None:
    axis, count = net.choose.between(0, x.rank), net.choose.pick([2, 1, 3])
    inputs = [x, *(net.partner(x, x.shape, alike=True) for _ in range(count - 1))]
    output = x.like((*x.shape[:axis], count, *x.shape[axis:]))
    net.add("PACK", inputs, output, count=count, axis=net.spelled(axis, x.rank + 1))


def split(net: Network, x: Tensor) -> None:
    axis = any_axis(net, x)
    size, spelled = x.shape[axis], net.spelled(axis, x.rank)
    if size <= 4 and net.choose.chance(0.4):
        net.add("UNPACK", [x], *(x.like(resized(x.shape, axis)) for _ in range(size)), count=size, axis=spelled)
    elif size > 1 and net.choose.chance(0.4):
        first = net.choose.between(1, size - 1)
        sizes = net.parameter([first, -1 if net.choose.chance(0.3) else size - first], wide=True)
        outputs = [x.like(resized(x.shape, axis, part)) for part in (first, size - first)]
        net.add("SPLIT_V", [x, sizes, net.parameter(spelled)], *outputs, count=2)
    else:
        count = net.choose.pick([count for count in (2, 3, 4, 1) if size % count == 0])
        outputs = [x.like(resized(x.shape, axis, size // count)) for _ in range(count)]
        net.add("SPLIT", [net.parameter(spelled), x], *outputs, count=count)


def region(net: Network, x: Tensor) -> list[range]:
    spans = []
    for size in x.shape:
        begin = net.choose.between(0, size - 1) if net.choose.chance(0.4) else 0
        spans.append(range(begin, net.choose.between(begin + 1, size) if net.choose.chance(0.4) else size))
    return spans


def plain_slice(net: Network, x: Tensor) -> None:
    spans = region(net, x)
    open_ended = net.choose.chance(0.3)
    sizes = [-1 if open_ended and span.stop == size else len(span) for span, size in zip(spans, x.shape, strict=True)]
    begins, extents = net.parameter([span.start for span in spans], wide=True), net.parameter(sizes)
    extents.type = begins.type
    net.add("SLICE", [x, begins, extents], x.like([len(span) for span in spans]))


def strided_slice(net: Network, x: Tensor) -> None:
    entries: list[tuple[int, int, int]] = []  # begin, end and stride
    shape = []
    masks = dict.fromkeys(["begin_mask", "end_mask", "new_axis_mask", "shrink_mask"], 0)
    for span, size in zip(region(net, x), x.shape, strict=True):
        if x.rank + masks["new_axis_mask"].bit_count() < 5 and net.choose.chance(0.03):
            masks["new_axis_mask"] |= 1 << len(entries)
            entries.append((0, 0, 1))
            shape.append(1)
        bit = 1 << len(entries)
        if net.choose.chance(0.12):
            masks["shrink_mask"] |= bit
            entries.append((span.start, span.start + 1, 1))
            continue
        stride = net.choose.weighted({1: 20, 2: 3, 3: 1, -1: 0.5})
        if stride < 0 or (len(span) == size and net.choose.chance(0.5)):
            masks["begin_mask"] |= bit
            masks["end_mask"] |= bit
            span = range(size)
            entries.append((0, 0, stride))
        else:
            entries.append((net.spelled(span.start, size), span.stop, stride))
        shape.append(len(span[::stride]))
    bounds = [net.parameter(column) for column in zip(*entries, strict=True)]
    net.add("STRIDED_SLICE", [x, *bounds], x.like(shape), **masks)


def pad(net: Network, x: Tensor) -> None:
    type, symmetric = net.choose.weighted({"PAD": 3, "PADV2": 1, "MIRROR_PAD": 2}), net.choose.chance(0.5)
    borders = []
    for size in x.shape:
        most = min(size - 1 + symmetric, 2) if type == "MIRROR_PAD" else 2
        borders.append([net.choose.between(0, most) for _ in range(2)] if net.choose.chance(0.45) else [0, 0])
    inputs = [x, net.parameter(borders, wide=True), *([net.filled(x.like(()))] if type == "PADV2" else [])]
    output = x.like([size + sum(border) for size, border in zip(x.shape, borders, strict=True)])
    net.add(type, inputs, output, **({"symmetric": symmetric} if type == "MIRROR_PAD" else {}))


def tile(net: Network, x: Tensor) -> None:
    multiples = [net.choose.weighted({1: 6, 2: 2, 3: 1}) for _ in x.shape]
    shape = [size * multiple for size, multiple in zip(x.shape, multiples, strict=True)]
    net.add("TILE", [x, net.parameter(multiples, wide=True)], x.like(shape))


def reverse(net: Network, x: Tensor) -> None:
    axis = any_axis(net, x)
    axes = [axis - 1, axis] if axis and net.choose.chance(0.15) else [net.spelled(axis, x.rank)]
    net.add("REVERSE_V2", [x, net.parameter(axes)], x.like())


def gather(net: Network, x: Tensor) -> None:
    axis = net.choose.between(0, x.rank - 1)
    indices = [net.choose.between(0, x.shape[axis] - 1) for _ in range(net.choose.between(1, 3))]
    listed = net.parameter(indices[0] if net.choose.chance(0.25) else indices, wide=True)
    net.add("GATHER", [x, listed], x.like(resized(x.shape, axis, *listed.shape)), axis=net.spelled(axis, x.rank))


def scatter(net: Network, x: Tensor) -> None:
    shape = resized(x.shape, 0, x.shape[0] + 2)
    rows = net.parameter([[(row + 3) % shape[0]] for row in range(x.shape[0])])
    net.add("SCATTER_ND", [rows, x, net.parameter(shape)], x.like(shape))


def space_to_depth(net: Network, x: Tensor) -> None:
    batch, height, width, depth = x.shape
    block = 2 if height % 2 == width % 2 == 0 else 1
    net.add("SPACE_TO_DEPTH", [x], x.like((batch, height // block, width // block, depth * block**2)), block_size=block)


LAYERS = [
    Layer(reshape, ANY_RANK, ANY_TYPE, 3),
    Layer(squeeze_or_expand, range(6), ANY_TYPE, 1.5),
    Layer(transpose, WITH_AXES, ANY_TYPE, 3),
    Layer(concatenate, WITH_AXES, ANY_TYPE, 3),
    Layer(pack, range(6), NUMBERS),
    Layer(split, WITH_AXES, NUMBERS, 3),
    Layer(plain_slice, range(1, 6), ANY_TYPE, 2),
    Layer(strided_slice, range(1, 6), ANY_TYPE, 2.5),
    Layer(pad, range(1, 6), NUMBERS, 3),
    Layer(tile, WITH_AXES, ANY_TYPE),
    Layer(reverse, WITH_AXES, ANY_TYPE, 0.7),
    Layer(gather, range(1, 6), ANY_TYPE, 0.7),
    Layer(scatter, range(1, 5), ("int8", "uint8", "int32", "float32"), 0.3),
    Layer(space_to_depth, IMAGE, REAL[:2], 0.5),
]
