"""Makes one model from a source of choices."""

from collections.abc import Callable

from campaign import arithmetic, movement, windows
from campaign.choices import Choices
from campaign.limits import LIMITS
from campaign.model import Model, Tensor
from campaign.network import QUANTISED, Network
from campaign.quirks import QUIRKS

LAYERS = [*arithmetic.LAYERS, *movement.LAYERS, *windows.LAYERS]
TYPES = {"int8": 60, "int16": 14, "uint8": 12, "int32": 7, "float32": 3, "int64": 1.5, "bool": 2}
RANKS = {4: 45, 3: 16, 2: 14, 1: 7, 5: 9, 6: 5, 0: 2}
LARGEST = 20_000  # elements in a tensor that is built on, which keeps each model quick to compile and to run


def repeat(net: Network, x: Tensor) -> bool:
    """Applies an earlier layer again, to `x` or to a new input, with the very same constants."""
    earlier = [op for op in net.operators if len(op.outputs) == 1 and not op.intermediates]
    if not earlier:
        return False
    op = net.choose.pick(earlier)
    data = next(tensor for tensor in op.operands() if tensor.values is None)
    again = x if str(x) == str(data) else data.like()
    inputs = [again if tensor is data else tensor for tensor in op.inputs]
    net.add(op.type, inputs, op.outputs[0].like(), **(op.options or {}))
    return True


def extend(net: Network, x: Tensor) -> None:
    """Adds a layer that reads `x`. Now and then it is one that TFLite has no kernel for at that type."""
    if net.choose.chance(0.03) and repeat(net, x):
        return
    any_type = net.choose.chance(0.02)
    fitting = [layer for layer in LAYERS if x.rank in layer.ranks and (any_type or x.type in layer.types)]
    fitting[net.choose.weighted({index: layer.weight for index, layer in enumerate(fitting)})].extend(net, x)


def grow(net: Network) -> None:
    """A chain, but for the steps that branch from an earlier tensor or join two."""
    net.input(net.choose.weighted(TYPES), net.shape(net.choose.weighted(RANKS)))
    for _ in range(net.choose.weighted({1: 35, 2: 20, 3: 15, 4: 12, 5: 8, 7: 10})):
        usable = [tensor for tensor in reversed(net.feature_maps) if tensor.size <= LARGEST] or net.feature_maps[:1]
        extend(net, net.choose.pick(usable) if net.choose.chance(0.25) else usable[0])


def sandwich(net: Network) -> None:
    """A layer that reads part of a tensor, or writes part of one. Vela has the layer do that itself, with no copy."""
    x = net.input(net.choose.weighted({"int8": 6, "int16": 1, "uint8": 1}), net.shape(net.choose.pick([4, 4, 4, 3, 2])))
    sliced = net.choose.chance(0.6)
    if sliced:
        net.choose.pick([movement.plain_slice, movement.strided_slice, movement.split])(net, x)
    extend(net, net.feature_maps[-1])
    y = net.feature_maps[-1]
    if 0 < y.rank < 6 and (not sliced or net.choose.chance(0.3)):
        net.choose.weighted({movement.concatenate: 4, movement.pad: 2, movement.pack: 1})(net, y)


def seam(net: Network) -> None:
    """Two layers around a step that Vela removes, by merging it into one of them."""
    x = net.input(net.choose.weighted({"int8": 6, "int16": 1, "uint8": 1}), net.shape(net.choose.pick([4, 3, 2, 5, 6])))
    if net.choose.chance(0.6):
        extend(net, x)
    x = net.feature_maps[-1]
    if 0 < x.rank < 6 and x.size <= LARGEST:
        steps = [movement.reshape, movement.squeeze_or_expand, movement.split, movement.strided_slice]
        steps += [arithmetic.convert] * 2
        net.choose.pick(steps)(net, x)
    extend(net, x if net.choose.chance(0.15) else net.feature_maps[-1])


def at_a_limit(net: Network) -> None:
    net.choose.pick(LIMITS)(net, net.choose.pick(QUANTISED))


Plans = dict[Callable[[Network], None], float]
MIXED: Plans = {grow: 84, sandwich: 10, at_a_limit: 6}
NEIGHBOURS: Plans = {seam: 3, sandwich: 1}


def generate(choose: Choices, plans: Plans = MIXED) -> Model:
    net = Network(choose)
    choose.weighted(plans)(net)
    model = Model(net.operators, [])
    model.outputs = model.loose_ends()
    if choose.chance(0.3):
        choose.weighted(QUIRKS)(model, choose)
    return model
