"""Makes one model from a source of choices."""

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


def generate(choose: Choices) -> Model:
    net = Network(choose)
    if choose.chance(0.06):
        choose.pick(LIMITS)(net, choose.pick(QUANTISED))
    else:
        grow(net)
    model = Model(net.operators, [])
    model.outputs = model.loose_ends()
    if choose.chance(0.3):
        choose.weighted(QUIRKS)(model, choose)
    return model
