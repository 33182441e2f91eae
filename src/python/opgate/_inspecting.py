"""Models that Vela has compiled."""

import json
import os
from pathlib import Path
from typing import Any, Literal

from . import _core
from ._models import File
from ._records import Record, Violation


class Inspection(Record):
    """What `opgate inspect` says of a compiled model. Its attributes are the fields of the JSON."""

    __slots__ = ("_json", "_text")
    _members = {"violations": Violation}
    _json: str
    _text: str

    model: str
    target: str
    compiler: str | None
    container: Literal["tflite", "raw", "pte"]
    arena_bytes: int
    staging_bytes: int | None
    constant_bytes: int
    command_bytes: int
    estimated_cycles: int | None
    estimate: Any
    inputs: list[Any]
    outputs: list[Any]
    segments: list[Any]
    cpu_operators: list[Any]
    violations: list[Violation]
    notes: list[str]

    def to_json(self) -> str:
        return self._json

    def to_text(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        return _inspection, (self._json, self._text)

    def __repr__(self) -> str:
        return self._text


def _inspection(as_json: str, as_text: str) -> Inspection:
    inspection = Inspection(**json.loads(as_json))
    inspection._json, inspection._text = as_json, as_text
    return inspection


def inspect(
    model: File, *, system_config: str | None = None, memory_mode: str | None = None, commands: bool = False
) -> Inspection:
    """Say which NPU a file that Vela wrote is for, what memory it needs, and how long it should take.

    `system_config` and `memory_mode` take Vela's names and have Vela's defaults. With `commands`, each
    segment has its disassembly.
    """
    if isinstance(model, bytes | bytearray | memoryview):
        contents, name = bytes(model), "model"
    else:
        contents, name = Path(model).read_bytes(), os.fsencode(model).decode(errors="replace")
    return _inspection(*_core.inspect(contents, name, system_config or "", memory_mode or "", commands))
