"""Layers that no Ethos-U runs, for the campaigns against CPU kernels."""

from functools import partial

from campaign import arithmetic, schema, windows
from campaign.model import Tensor
from campaign.network import ANY_RANK, ANY_TYPE, IMAGE, QUANTISED, WITH_AXES, Layer, Network


def log_softmax(net: Network, x: Tensor) -> None:
    zero_point = {"int8": 127, "uint8": 255}.get(x.type)
    net.add("LOG_SOFTMAX", [x], Tensor(x.type, x.shape, (16 / 256,), (zero_point,)) if zero_point else x.like())


def add_n(net: Network, x: Tensor) -> None:
    net.add("ADD_N", [x, *(x.like() for _ in range(net.choose.between(1, 3)))], net.result(x, x.shape, 4))


def cumulative_sum(net: Network, x: Tensor) -> None:
    axis = net.parameter(net.spelled(net.choose.between(0, x.rank - 1), x.rank))
    net.add("CUMSUM", [x, axis], net.result(x, x.shape, 4), exclusive=net.choose.chance(0.3))


def broadcast(net: Network, x: Tensor) -> None:
    shape = (*[2] * net.choose.between(0, 1), *(3 if size == 1 else size for size in x.shape))
    net.add("BROADCAST_TO", [x, net.parameter(shape, wide=True)], x.like(shape))


def broadcast_shapes(net: Network, x: Tensor) -> None:
    shapes = [Tensor(x.type, (x.rank,)) for _ in range(3)]
    net.add("BROADCAST_ARGS", shapes[:2], shapes[2])


def fill(net: Network, x: Tensor) -> None:
    net.add("FILL", [net.parameter(x.shape, wide=True), x.like(())], x.like())


def shape_of(net: Network, x: Tensor) -> None:
    type = net.choose.pick(["int32", "int64"])
    net.add("SHAPE", [x], Tensor(type, (x.rank,)), output_type=schema.TYPES[type])


def look_up(net: Network, x: Tensor) -> None:
    if net.choose.chance(0.5):
        net.add("GATHER_ND", [x, net.parameter([[0], [0]], wide=True)], x.like((2, *x.shape[1:])))
    else:
        output = x.like((2, *x.shape[1:]))
        output = Tensor("float32", output.shape) if net.choose.chance(0.3) else output
        net.add("EMBEDDING_LOOKUP", [net.parameter([0, 0], wide=True), x], output)


def update_slice(net: Network, x: Tensor) -> None:
    net.add("DYNAMIC_UPDATE_SLICE", [x, x.like([1] * x.rank), net.parameter([0] * x.rank, wide=True)], x.like())


def join_many(net: Network, x: Tensor) -> None:
    count = net.choose.near(net.choose.pick([10, 64]))
    net.add("CONCATENATION", [x] * count, x.like((count * x.shape[0], *x.shape[1:])), axis=0)


def depth_to_space(net: Network, x: Tensor) -> None:
    batch, height, width, depth = x.shape
    block = 2 if depth % 4 == 0 else 1
    net.add("DEPTH_TO_SPACE", [x], x.like((batch, height * block, width * block, depth // block**2)), block_size=block)


def l2_pool(net: Network, x: Tensor) -> None:
    windows.pool(net, x)
    net.operators[-1].type = "L2_POOL_2D"


def svdf(net: Network, x: Tensor) -> None:
    (batch, depth), units, memory = x.shape, 4, 3

    def operand(type: str, *shape: int) -> Tensor:
        return Tensor(type, shape, (1 / 64,), (0,)) if x.type in QUANTISED else Tensor(x.type, shape)

    wide = net.choose.pick(["int16", "int8"])
    state, bias = operand(wide, batch, memory * units), operand("int32", units)
    state.variable, bias.scales = True, (1 / 4096,) * len(bias.scales)
    constants = [net.filled(each, 2) for each in (operand("int8", units, depth), operand(wide, units, memory), bias)]
    net.add("SVDF", [x, *constants, state], x.like((batch, units)), rank=1, activation=schema.RELU)


CURVES = ("CEIL", "COS", "FLOOR", "ROUND", "SIN", "SQRT", "SQUARE", "ZEROS_LIKE")
LAYERS = [
    Layer(partial(arithmetic.curve, types=CURVES), ANY_RANK, ANY_TYPE, 4),
    Layer(partial(arithmetic.binary, types=("FLOOR_DIV", "FLOOR_MOD", "POW")), ANY_RANK, ANY_TYPE, 2),
    *(Layer(layer, ANY_RANK, ANY_TYPE) for layer in (add_n, broadcast, shape_of)),
    *(
        Layer(layer, WITH_AXES, ANY_TYPE)
        for layer in (log_softmax, cumulative_sum, broadcast_shapes, fill, update_slice)
    ),
    Layer(join_many, WITH_AXES, ANY_TYPE),
    Layer(look_up, WITH_AXES, ANY_TYPE, 2),
    *(Layer(layer, IMAGE, ANY_TYPE) for layer in (depth_to_space, l2_pool)),
    Layer(svdf, [2], ANY_TYPE, 2),
]
