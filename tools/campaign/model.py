"""A TFLite model of one subgraph, in a form that is easy to build and to cut."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from numpy.typing import NDArray

Shape = tuple[int, ...]
Options = dict[str, Any]


@dataclass(eq=False)
class Tensor:
    type: str  # as numpy names it
    shape: Shape
    scales: tuple[float, ...] = ()
    zero_points: tuple[int, ...] = ()
    quantised_axis: int = 0
    values: NDArray[Any] | None = None
    signature: Shape | None = None  # the shape again, with -1 for an axis that is open
    variable: bool = False

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def size(self) -> int:
        return math.prod(self.shape)

    @property
    def scale(self) -> float:
        return self.scales[0] if self.scales else 1.0

    def like(self, shape: Shape | list[int] | None = None) -> "Tensor":
        """A run-time tensor of the same type and quantisation."""
        return Tensor(self.type, self.shape if shape is None else tuple(shape), self.scales, self.zero_points)

    def __str__(self) -> str:
        text = f"{self.type}{list(self.shape)}".replace(" ", "")
        if self.signature:
            text += f"~{list(self.signature)}".replace(" ", "")
        if self.scales:
            text += f"({self.scale:.3g},{self.zero_points[0]}{',...' if len(self.scales) > 1 else ''})"
        if self.values is not None:
            text += f"={self.values.ravel().tolist()}".replace(" ", "") if self.size <= 12 else "=..."
        return text


@dataclass(eq=False)
class Operator:
    type: str
    inputs: list[Tensor | None]
    outputs: list[Tensor]
    options: Options | None  # None if the file has no table of options
    intermediates: list[Tensor] = field(default_factory=list)

    def operands(self) -> list[Tensor]:
        return [tensor for tensor in self.inputs if tensor]


@dataclass
class Model:
    operators: list[Operator]
    outputs: list[Tensor]
    strays: list[Tensor] = field(default_factory=list)  # in the file, but used by nothing

    def tensors(self) -> list[Tensor]:
        used = [tensor for op in self.operators for tensor in (*op.operands(), *op.intermediates, *op.outputs)]
        return list(dict.fromkeys([*used, *self.outputs, *self.strays]))

    def inputs(self) -> list[Tensor]:
        written = {tensor for op in self.operators for tensor in op.outputs}
        read = dict.fromkeys(tensor for op in self.operators for tensor in op.operands())
        return [tensor for tensor in read if tensor not in written and tensor.values is None and not tensor.variable]

    def loose_ends(self) -> list[Tensor]:
        """The tensors that are written and never read."""
        read = {tensor for op in self.operators for tensor in op.operands()}
        return [tensor for op in self.operators for tensor in op.outputs if tensor not in read]

    def without(self, dropped: Operator) -> "Model":
        """What the operator wrote becomes an input, and what only it read becomes an output."""
        rest = replace(self, operators=[op for op in self.operators if op is not dropped])
        freed = [tensor for tensor in rest.loose_ends() if tensor in dropped.inputs]
        kept = [tensor for tensor in self.outputs if tensor not in dropped.outputs]
        return replace(rest, outputs=kept + [tensor for tensor in freed if tensor not in kept])

    def listing(self) -> Iterator[str]:
        number = {tensor: index for index, tensor in enumerate(self.tensors())}

        def spell(tensors: list[Tensor] | list[Tensor | None]) -> str:
            return " ".join(f"t{number[tensor]}:{tensor}" if tensor else "-" for tensor in tensors)

        for op in self.operators:
            options = "no options" if op.options is None else " ".join(f"{k}={v}" for k, v in op.options.items() if v)
            yield f"{op.type} {spell(op.inputs)} -> {spell(op.outputs)} {options}".rstrip()
        if self.outputs != self.loose_ends():
            yield "outputs " + " ".join(f"t{number[tensor]}" for tensor in self.outputs)
        if self.strays:
            yield f"unused {spell(self.strays)}"
