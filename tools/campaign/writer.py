"""Writes a model as a .tflite file."""

from collections.abc import Sequence
from typing import Any

import flatbuffers
import numpy as np

from campaign.model import Model, Operator, Tensor
from campaign.schema import OPERATORS, TYPES

# A slot of a table: how it is stored (a struct format, or "@" for an offset) and its value, or None to leave it out.
Slot = tuple[str, Any]
SCHEMA_VERSION = 3
LARGEST_NARROW_CODE = 127


class Writer:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.builder = flatbuffers.Builder(4096)
        self.builder.ForceDefaults(True)
        self.number = {tensor: index for index, tensor in enumerate(model.tensors())}
        self.types = list(dict.fromkeys(op.type for op in model.operators))

    def table(self, *slots: Slot) -> int:
        builder = self.builder
        builder.StartObject(len(slots))
        for index, (stored, value) in enumerate(slots):
            if value is None:
                continue
            if stored == "@":
                builder.PrependUOffsetTRelative(value)
            else:
                {"b": builder.PrependInt8, "i": builder.PrependInt32, "f": builder.PrependFloat32}[stored](value)
            builder.Slot(index)
        return int(builder.EndObject())

    def numbers(self, values: Sequence[float] | None, dtype: str = "int32") -> Slot:
        return "@", None if values is None else self.builder.CreateNumpyVector(np.array(values, dtype))

    def tables(self, offsets: list[int]) -> Slot:
        self.builder.StartVector(4, len(offsets), 4)
        for offset in reversed(offsets):
            self.builder.PrependUOffsetTRelative(offset)
        return "@", self.builder.EndVector()

    def references(self, tensors: Sequence[Tensor | None]) -> Slot:
        return self.numbers([self.number[tensor] if tensor else -1 for tensor in tensors])

    def buffer(self, tensor: Tensor) -> int:
        if tensor.values is None or tensor.values.size == 0:
            return self.table()
        data = tensor.values.astype(tensor.type).tobytes()
        self.builder.Prep(16, len(data))
        return self.table(("@", self.builder.CreateByteVector(data)))

    def tensor(self, tensor: Tensor) -> int:
        """As TensorFlow's converter does, this gives each tensor a buffer of its own, even if that is empty."""
        absent = ("@", None)
        quantisation = None
        if tensor.scales:
            affine = self.numbers(tensor.scales, "float32"), self.numbers(tensor.zero_points, "int64")
            quantisation = self.table(absent, absent, *affine, absent, absent, ("i", tensor.quantised_axis))
        return self.table(
            self.numbers(tensor.shape),
            ("b", TYPES[tensor.type]),
            ("i", 0 if tensor.variable else self.number[tensor] + 1),
            ("@", self.builder.CreateString(f"t{self.number[tensor]}")),
            ("@", quantisation),
            ("b", tensor.variable),
            absent,
            self.numbers(tensor.signature),
        )

    def options(self, op: Operator) -> list[Slot]:
        table = OPERATORS[op.type][1]
        if op.options is None or table.tag == 0:
            return [("b", None), ("@", None)]
        slots = [(stored, op.options.get(name)) for name, stored in (slot.split(":") for slot in table.slots.split())]
        filled = [self.numbers(value) if stored == "list" else (stored, value) for stored, value in slots]
        return [("b", table.tag), ("@", self.table(*filled))]

    def operator(self, op: Operator) -> int:
        return self.table(
            ("i", self.types.index(op.type)),
            self.references(op.inputs),
            self.references(op.outputs),
            *self.options(op),
            *[("@", None)] * 3,
            self.references(op.intermediates),
        )

    def code(self, type: str) -> int:
        code = OPERATORS[type][0]
        return self.table(("b", min(code, LARGEST_NARROW_CODE)), ("@", None), ("i", 1), ("i", code))

    def finish(self) -> bytes:
        model = self.model
        subgraph = self.table(
            self.tables([self.tensor(tensor) for tensor in self.number]),
            self.references(model.inputs()),
            self.references(model.outputs),
            self.tables([self.operator(op) for op in model.operators]),
            ("@", self.builder.CreateString("main")),
        )
        root = self.table(
            ("i", SCHEMA_VERSION),
            self.tables([self.code(type) for type in self.types]),
            self.tables([subgraph]),
            ("@", self.builder.CreateString("opgate campaign")),
            self.tables([self.table(), *(self.buffer(tensor) for tensor in self.number)]),
        )
        self.builder.Finish(root, b"TFL3")
        return bytes(self.builder.Output())


def to_bytes(model: Model) -> bytes:
    return Writer(model).finish()
