"""Tensors and attributes, described before there is a model."""

import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Final, Literal

from . import _core
from ._errors import Error

UNKNOWN: Final = "?"
"""Stands for a dimension, a scale, a zero point or a constant's values that are not known yet."""

Unknown = Literal["?"]


@dataclass(frozen=True)
class Tensor:
    """An operand. With a `scale` it is quantised, and with `values` (an array or a list) it is a constant.

    A dimension of -1 changes at run time; one that is UNKNOWN will be fixed later. With a
    `quantized_axis`, an UNKNOWN scale stands for one along each index of that axis.
    """

    type: str
    shape: Sequence[int | Unknown]
    scale: float | Sequence[float] | Unknown | None = None
    zero_point: int | Sequence[int] | Unknown = 0
    _: KW_ONLY
    quantized_axis: int | None = None
    values: Any = None
    variable: bool = False
    layout: Literal["NHWC", "NCHW"] = "NHWC"


def _is_unknown(value: object) -> bool:
    return isinstance(value, str) and value == UNKNOWN


def _plain(value: Any) -> Any:
    """NumPy's scalars and arrays as Python's."""
    return value.tolist() if hasattr(value, "tolist") else value


def _listed(value: Any) -> list[Any]:
    plain = _plain(value)
    return [_plain(element) for element in plain] if isinstance(plain, list | tuple) else [plain]


def _dimension(size: int | Unknown) -> int | None:
    if _is_unknown(size):
        return None
    whole = operator.index(size)  # type: ignore[arg-type]
    if not -1 <= whole < 2**31:
        raise Error(f"a dimension must be in [-1, {2**31 - 1}] or UNKNOWN, not {whole}")
    return whole


def _quantization(tensor: Tensor, shape: list[int | None]) -> tuple[list[float], list[int], int]:
    """The scales and zero points, or else how many unknown ones there are."""
    if tensor.scale is None:
        return [], [], 0
    axis = tensor.quantized_axis
    if axis is not None and not 0 <= axis < len(shape):
        raise Error(f"quantized_axis is {axis}, but the tensor has {len(shape)} axes")
    if _is_unknown(tensor.scale):
        count = 1 if axis is None else shape[axis]
        if count is None or count < 1:
            raise Error("the size of quantized_axis must be known")
        return [], [], count
    scales = _listed(tensor.scale)
    if _is_unknown(tensor.zero_point):
        return [], [], len(scales)
    zero_points = _listed(tensor.zero_point)
    if len(zero_points) not in (1, len(scales)):
        raise Error(f"there are {len(scales)} scales but {len(zero_points)} zero points")
    return scales, zero_points * len(scales) if len(zero_points) == 1 else zero_points, 0


def _contents(tensor: Tensor, shape: list[int | None]) -> bool | bytes:
    """A constant's bytes, or else whether it is a constant."""
    if tensor.values is None or _is_unknown(tensor.values):
        return tensor.values is not None
    import numpy as np  # here, so that importing opgate stays quick

    given = np.asarray(tensor.values)
    wide = tensor.type == "int48"  # NumPy has no such type
    stored = given.astype(np.dtype("int64" if wide else str(tensor.type)).newbyteorder("<"))
    if stored.dtype.kind != "f" and not np.array_equal(given, stored << 16 >> 16 if wide else stored):
        raise Error(f"the values do not all fit in {tensor.type}")
    sizes = [size for size in shape if size is not None]
    if len(sizes) == len(shape) and stored.size != math.prod(sizes):
        raise Error(f"there are {stored.size} values, but the shape {sizes} has {math.prod(sizes)} elements")
    return (stored.reshape(-1, 1).view(np.uint8)[:, :6] if wide else stored).tobytes()


def native_tensor(tensor: Tensor | None) -> _core.Tensor:
    if tensor is None:
        tensor = Tensor("none", ())
    if tensor.layout not in ("NHWC", "NCHW"):
        raise Error(f"layout must be NHWC or NCHW, not {tensor.layout!r}")
    shape = [_dimension(size) for size in tensor.shape]
    return _core.make_tensor(
        str(tensor.type),
        shape,
        *_quantization(tensor, shape),
        tensor.quantized_axis or 0,
        _contents(tensor, shape),
        tensor.variable,
        tensor.layout == "NCHW",
    )


def native_attributes(attributes: Mapping[str, object] | None) -> list[tuple[str, object]]:
    return [(name, _plain(value)) for name, value in (attributes or {}).items()]
