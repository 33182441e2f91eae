"""The inputs and outputs of whatever is run, and NumPy arrays for them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._errors import Error

if TYPE_CHECKING:
    from numpy.typing import NDArray

    Inputs = NDArray[Any] | Sequence[NDArray[Any]] | Mapping[str, NDArray[Any]]
    """Arrays in the ports' order, or by their names; or the one array of a model that has one input."""


@dataclass(frozen=True)
class Port:
    """An input or an output. Its scale is 0 unless it has exactly one."""

    name: str
    type: str
    shape: tuple[int, ...]
    scale: float
    zero_point: int

    def quantize(self, reals: NDArray[Any]) -> NDArray[Any]:
        """The stored values for real numbers, as TFLite's QUANTIZE gives them."""
        import numpy as np

        steps = np.nan_to_num(np.asarray(reals, np.float32) / np.float32(self._required_scale())).astype(np.float64)
        limits = np.iinfo(self.type)
        rounded = np.trunc(steps + np.copysign(0.5, steps)) + self.zero_point
        stored: NDArray[Any] = np.clip(rounded, limits.min, limits.max).astype(self.type)
        return stored

    def dequantize(self, stored: NDArray[Any]) -> NDArray[Any]:
        """The real numbers that stored values stand for, as float32."""
        import numpy as np

        return ((np.asarray(stored, np.float64) - self.zero_point) * self._required_scale()).astype(np.float32)

    def _required_scale(self) -> float:
        if self.scale <= 0:
            raise Error(f"{self.name!r} is not quantised")
        return self.scale


def ports_from(rows: list[tuple[str, str, list[int], float, int]]) -> list[Port]:
    return [Port(name, type, tuple(shape), scale, zero_point) for name, type, shape, scale, zero_point in rows]


def in_order(ports: Sequence[Port], inputs: Inputs) -> list[NDArray[Any]]:
    """One array for each port. Keras's name `x` becomes "serving_default_x:0" in a model, and either will do."""
    import numpy as np

    if isinstance(inputs, Mapping):
        names = [port.name for port in ports]
        named = {key if key in names else f"serving_default_{key}:0": value for key, value in inputs.items()}
        if len(named) != len(inputs) or sorted(named) != sorted(names):
            raise Error(f"the inputs are named {names}, not {list(inputs)}")
        inputs = [named[name] for name in names]
    elif isinstance(inputs, np.ndarray) and len(ports) == 1:
        inputs = [inputs]
    if len(inputs) != len(ports):
        raise Error(f"expected {len(ports)} inputs, but got {len(inputs)}")
    return [np.asarray(given) for given in inputs]


def bytes_for(ports: Sequence[Port], inputs: Inputs) -> list[bytes]:
    arrays = in_order(ports, inputs)
    for port, array in zip(ports, arrays, strict=True):
        if (str(array.dtype), array.shape) != (port.type, port.shape):
            raise Error(f"input {port.name!r} must be {port.type} {port.shape}, not {array.dtype} {array.shape}")
    return [array.tobytes() for array in arrays]


def arrays_for(ports: Sequence[Port], results: Sequence[bytes]) -> list[NDArray[Any]]:
    import numpy as np

    return [
        np.frombuffer(result, port.type).reshape(port.shape).copy() for port, result in zip(ports, results, strict=True)
    ]


def as_batch(ports: Sequence[Port], inputs: Inputs) -> list[NDArray[Any]]:
    """Each array with one more axis than its port. It may have had the batch on the port's first axis, of size 1."""
    batches = []
    for port, array in zip(ports, in_order(ports, inputs), strict=True):
        batch = array[:, None] if port.shape[:1] == (1,) and array.ndim == len(port.shape) else array
        if batch.ndim == 0 or (str(batch.dtype), batch.shape[1:]) != (port.type, port.shape):
            raise Error(
                f"input {port.name!r} must be a batch of {port.type} {port.shape}, not {array.dtype} {array.shape}"
            )
        batches.append(batch)
    if len({len(batch) for batch in batches}) != 1:
        raise Error(f"the inputs must be batches of one length, not {[len(batch) for batch in batches]}")
    return batches
