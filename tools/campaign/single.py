"""Models of one operator, of every type that a layer can be given, for comparing kernel libraries."""

from collections.abc import Iterator

from campaign import cpu_layers, generator
from campaign.choices import Choices
from campaign.model import Model, Operator
from campaign.network import Network

LAYERS = [*generator.LAYERS, *cpu_layers.LAYERS]
TYPES = {"int8": 6, "float32": 4, "int16": 4, "uint8": 2, "int32": 2, "int64": 1, "bool": 1}
WEIGHTED = ("BATCH_MATMUL", "CONV_2D", "DEPTHWISE_CONV_2D", "FULLY_CONNECTED", "TRANSPOSE_CONV")


def unfreeze(op: Operator, net: Network) -> None:
    """Whatever runs the model gives each input ones, so a parameter can become an input only if it is all ones."""
    tensor = net.choose.pick(op.operands())
    if tensor.values is not None and (tensor.scales or tensor.type == "float32" or (tensor.values == 1).all()):
        tensor.values = None


def requantise(op: Operator, net: Network) -> None:
    tensor = net.choose.pick([*op.operands(), *op.outputs * 2])
    if net.choose.chance(0.5):
        tensor.scales = tuple(scale * net.choose.pick([2, 0.7]) for scale in tensor.scales[:1]) * len(tensor.scales)
    else:
        tensor.zero_points = (5,) * len(tensor.zero_points)


def make_hybrid(op: Operator, _: Network) -> None:
    """Quantised weights beside float data, as dynamic-range quantisation leaves them."""
    if op.type in WEIGHTED and (weights := op.inputs[1]) and weights.type == "float32":
        weights.type, weights.scales, weights.zero_points = "int8", (1 / 64,), (0,)


def single_operator(choose: Choices) -> Model:
    net = Network(choose)
    layer = choose.pick(LAYERS)
    rank = choose.weighted({rank: generator.RANKS[rank] + 10 for rank in layer.ranks})
    layer.extend(net, net.input(choose.weighted(TYPES), net.shape(rank)))
    op = choose.pick(net.operators)
    if choose.chance(0.5):
        choose.pick([unfreeze, requantise, make_hybrid])(op, net)
    return Model([op], op.outputs)


def single_operators(seed: str, count: int) -> Iterator[Model]:
    return (single_operator(Choices(f"{seed}/{number}")) for number in range(count))
