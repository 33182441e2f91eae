"""A model under construction, and the operands that its layers draw."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np

from campaign import schema
from campaign.choices import Choices
from campaign.model import Operator, Shape, Tensor

QUANTISED = ("int8", "uint8", "int16")
REAL = (*QUANTISED, "float32")
NUMBERS = (*REAL, "int32", "int64")
ANY_TYPE = (*NUMBERS, "bool")
ANY_RANK = range(7)
WITH_AXES = range(1, 7)
IMAGE = range(4, 5)


class Network:
    def __init__(self, choices: Choices) -> None:
        self.choose = choices
        self.operators: list[Operator] = []
        self.feature_maps: list[Tensor] = []  # what a later layer may read

    def add(self, type: str, inputs: Sequence[Tensor | None], *outputs: Tensor, **options: Any) -> Tensor:
        self.operators.append(Operator(type, list(inputs), list(outputs), options))
        self.feature_maps += outputs
        return outputs[0]

    def input(self, type: str, shape: Sequence[int]) -> Tensor:
        tensor = self.tensor(type, shape)
        self.feature_maps.append(tensor)
        return tensor

    def shape(self, rank: int) -> Shape:
        sizes = [self.choose.pick([1, 2, 3, 4, 5, 6, 8, 9, 16, 17] if rank <= 4 else [1, 2, 3, 4]) for _ in range(rank)]
        if rank >= 4 and not self.choose.chance(0.2):
            sizes[0] = 1
        return tuple(sizes)

    def tensor(self, type: str, shape: Sequence[int], span: float = 8) -> Tensor:
        """A run-time tensor. If it is quantised, its values cover a range about `span` wide."""
        if type not in QUANTISED and not (type == "int32" and self.choose.chance(0.3)):
            return Tensor(type, tuple(shape))
        scale = span * self.choose.pick([1, 0.73, 1.37, 2.9]) / (256 if "int8" in type else 65536)
        offset = self.choose.pick([0, -128, 3, -17, 40]) if "int8" in type else 0
        return Tensor(type, tuple(shape), (scale,), (offset + (128 if type == "uint8" else 0),))

    def result(self, x: Tensor, shape: Sequence[int], gain: float = 1) -> Tensor:
        """An output with a quantisation of its own, which suits values `gain` times as large as those of `x`."""
        if x.type not in QUANTISED:
            return x.like(tuple(shape))
        return self.tensor(x.type, shape, x.scale * gain * (65536 if x.type == "int16" else 256))

    def filled(self, tensor: Tensor, bound: int = 127) -> Tensor:
        """Makes it a constant, with stored values of at most `bound` from the middle of its type."""
        values = np.random.default_rng(self.choose.between(0, 99)).integers(-bound, bound + 1, tensor.shape)
        tensor.values = np.asarray(values > 0 if tensor.type == "bool" else values + 128 * (tensor.type == "uint8"))
        return tensor

    def parameter(self, values: Any, wide: bool = False) -> Tensor:
        """Axes, bounds and the like. `wide` says that TFLite takes them as int64 too."""
        array = np.array(values, "int64")
        return Tensor("int64" if wide and self.choose.chance(0.08) else "int32", array.shape, values=array)

    def partner(self, x: Tensor, shape: Sequence[int], alike: bool = False) -> Tensor:
        """A second operand: an earlier tensor, which may be `x` itself, or else a constant or a new input."""
        fitting = [
            tensor
            for tensor in self.feature_maps
            if (tensor.type, tensor.shape) == (x.type, tuple(shape))
            and (not alike or (tensor.scales, tensor.zero_points) == (x.scales, x.zero_points))
        ]
        if fitting and self.choose.chance(0.2 if fitting == [x] else 0.7):
            return self.choose.pick(fitting)
        fresh = x.like(tuple(shape)) if alike else self.result(x, shape)
        return self.filled(fresh) if self.choose.chance(0.35) else fresh

    def spelled(self, axis: int, rank: int) -> int:
        """An axis, counted from either end."""
        return axis - rank if self.choose.chance(0.3) else axis

    def activation(self) -> int:
        return self.choose.weighted({schema.NONE: 12, schema.RELU: 4, schema.RELU6: 2, schema.RELU_N1_TO_1: 1})


class Layer(NamedTuple):
    """A way to extend a network from one of its tensors."""

    extend: Callable[[Network, Tensor], object]
    ranks: Sequence[int]
    types: Sequence[str]
    weight: float = 1
