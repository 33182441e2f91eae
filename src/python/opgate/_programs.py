"""Lowering, and running what was lowered on NumPy arrays."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import Error
from ._models import DEFAULT_TARGET, Model, load

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Port:
    """An input or an output. Its scale is 0 unless it has exactly one."""

    name: str
    type: str
    shape: tuple[int, ...]
    scale: float
    zero_point: int


@dataclass(frozen=True)
class Segment:
    """What the NPU runs in one go."""

    inputs: list[Port]
    outputs: list[Port]


def _ports(rows: list[tuple[str, str, list[int], float, int]]) -> list[Port]:
    return [Port(name, type, tuple(shape), scale, zero_point) for name, type, shape, scale, zero_point in rows]


class Program:
    """A model's NPU segments as Ethos-U primitives. `lower` and `Program.load` make one."""

    def __init__(self, native: _core.Program) -> None:
        self._native = native
        whole, *segments = (Segment(_ports(inputs), _ports(outputs)) for inputs, outputs in native.ports())
        self.inputs = whole.inputs
        self.outputs = whole.outputs
        self.segments = segments

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> Program:
        return cls(_core.load_program(os.fsencode(folder)))

    def save(self, folder: str | os.PathLike[str]) -> None:
        self._native.save(os.fsencode(folder))

    def reset(self) -> None:
        """Put the variables, such as an LSTM's state, back to their starting values."""
        self._native.reset()

    def run(self, *inputs: NDArray[Any], segment: int | None = None) -> list[NDArray[Any]]:
        """Evaluate the whole model or, if it has CPU operators, one segment. Nothing is converted."""
        import numpy as np

        if segment is not None and not 0 <= segment < len(self.segments):
            raise Error(f"there is no segment {segment}; the program has {len(self.segments)}")
        ports = Segment(self.inputs, self.outputs) if segment is None else self.segments[segment]
        if len(inputs) != len(ports.inputs):
            raise Error(f"expected {len(ports.inputs)} inputs, but got {len(inputs)}")
        arrays = [np.asarray(given) for given in inputs]
        for port, array in zip(ports.inputs, arrays, strict=True):
            if (str(array.dtype), array.shape) != (port.type, port.shape):
                raise Error(f"input {port.name!r} must be {port.type} {port.shape}, not {array.dtype} {array.shape}")
        results = self._native.run(segment, [array.tobytes() for array in arrays])
        return [
            np.frombuffer(result, port.type).reshape(port.shape).copy()
            for port, result in zip(ports.outputs, results, strict=True)
        ]


def lower(model: Model, target: str = DEFAULT_TARGET, *, vela: str | None = None) -> Program:
    """Lower the operators that an Ethos-U55 or U65 accepts. Raises Declined if the hardware cannot do one."""
    return Program(_core.lower(load(model)[0], target, vela or ""))


def run(
    program: Program | str | os.PathLike[str], inputs: Sequence[NDArray[Any]], *, segment: int | None = None
) -> list[NDArray[Any]]:
    """Evaluate a program, or the one saved in a folder, on arrays in the model's order."""
    return (program if isinstance(program, Program) else Program.load(program)).run(*inputs, segment=segment)
