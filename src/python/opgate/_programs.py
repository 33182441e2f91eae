"""Lowering, and running what was lowered on NumPy arrays."""

from __future__ import annotations

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import Error
from ._models import DEFAULT_TARGET, Model, load
from ._ports import Port, arrays_for, bytes_for, ports_from

if TYPE_CHECKING:
    from numpy.typing import NDArray


@dataclass(frozen=True)
class Segment:
    """What the NPU runs in one go."""

    inputs: list[Port]
    outputs: list[Port]


class Program:
    """A model's NPU segments as Ethos-U primitives. `lower` and `Program.load` make one."""

    def __init__(self, native: _core.Program) -> None:
        self._native = native
        whole, *segments = (Segment(ports_from(inputs), ports_from(outputs)) for inputs, outputs in native.ports())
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

    def ports(self, segment: int | None = None) -> Segment:
        """Those of the whole model, or of one segment."""
        if segment is not None and not 0 <= segment < len(self.segments):
            raise Error(f"there is no segment {segment}; the program has {len(self.segments)}")
        return Segment(self.inputs, self.outputs) if segment is None else self.segments[segment]

    def run(self, *inputs: NDArray[Any], segment: int | None = None) -> list[NDArray[Any]]:
        """Evaluate the whole model or, if it has CPU operators, one segment. Nothing is converted."""
        ports = self.ports(segment)
        return arrays_for(ports.outputs, self._native.run(segment, bytes_for(ports.inputs, inputs)))


def lower(model: Model, target: str = DEFAULT_TARGET, *, vela: str | None = None) -> Program:
    """Lower the operators that an Ethos-U55 or U65 accepts. Raises Declined if the hardware cannot do one."""
    return Program(_core.lower(load(model)[0], target, vela or ""))
