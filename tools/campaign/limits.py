"""Single operators with one size at a limit of the NPU, just below it or just past it."""

from collections.abc import Callable

from campaign import arithmetic, movement, windows
from campaign.network import Network

AXIS = 1 << 16  # the longest axis that one NPU operation takes


def stride(net: Network, type: str) -> None:
    steps = net.choose.shuffled([net.choose.near(3), net.choose.between(1, 4)])
    windows.convolution(net, net.input(type, (1, 9, 9, 2)), net.choose.chance(0.5), stride=(steps[0], steps[1]))


def kernel_height(net: Network, type: str) -> None:
    size = net.choose.near(64), net.choose.pick([1, 2])
    windows.convolution(net, net.input(type, (1, 66, 2, 1)), net.choose.chance(0.5), size, dilation=(1, 1))


def wide_padding(net: Network, type: str) -> None:
    dilation = 1, net.choose.near(127)
    windows.convolution(net, net.input(type, (1, 1, 260, 1)), net.choose.chance(0.5), (1, 3), (1, 1), dilation, False)


def padded_pool(net: Network, type: str) -> None:
    size = net.choose.shuffled([net.choose.near(8), 2])
    windows.pool(net, net.input(type, (1, 10, 10, 2)), (size[0], size[1]), valid=False)


def tall_pool(net: Network, type: str) -> None:
    windows.pool(net, net.input(type, (1, 258, 2, 1)), (net.choose.near(256), 1), valid=True)


def arg_max_depth(net: Network, type: str) -> None:
    arithmetic.arg_max(net, net.input("uint8" if type == "uint8" else "int8", (1, 2, net.choose.near(127))))


def mean_axis(net: Network, type: str) -> None:
    axis = net.choose.pick([1, 2, 3])
    x = net.input(type, movement.resized((1, 1, 2, 2), axis, net.choose.near(4096)))
    arithmetic.reduction(net, x, ("MEAN",), [axis])


def mean_area(net: Network, type: str) -> None:
    arithmetic.reduction(net, net.input(type, (1, 256, net.choose.near(256), 1)), ("MEAN",), [1, 2])


def dense_depth(net: Network, type: str) -> None:
    windows.dense(net, net.input(type, (1, net.choose.near(AXIS))))


def long_axis(net: Network, type: str) -> None:
    x = net.input(type, net.choose.shuffled([net.choose.near(AXIS), 1, net.choose.pick([1, 2])]))
    layers: list[Callable[[], None]] = [
        lambda: arithmetic.binary(net, x, ("ADD", "MAXIMUM")),
        lambda: arithmetic.curve(net, x, ("RELU", "LEAKY_RELU")),
        lambda: arithmetic.reduction(net, x, ("SUM", "REDUCE_MAX")),
        lambda: movement.transpose(net, x),
        lambda: movement.concatenate(net, x),
    ]
    net.choose.pick(layers)()


LIMITS = [
    stride,
    kernel_height,
    wide_padding,
    padded_pool,
    tall_pool,
    arg_max_depth,
    mean_axis,
    mean_area,
    dense_depth,
    long_axis,
]
