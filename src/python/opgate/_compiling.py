"""Compiling for an Ethos-U55 or U65."""

import json
import os
from typing import Any, Literal

from . import _core
from ._errors import Error
from ._models import File, Size, Words, contents_of, size_text, words
from ._records import Record


class Compilation(Record):
    """A compiled model. Its attributes are the fields of the JSON that `opgate compile` prints, and `file`."""

    __slots__ = ("_json", "_text", "file")
    _json: str
    _text: str

    file: bytes
    target: str
    system_config: str
    memory_mode: str
    arena_bytes: int
    staging_bytes: int | None
    sram_bytes: int
    file_bytes: int
    estimated_cycles: int
    estimated_seconds: float
    segments: int
    npu_operators: int
    cpu_operators: int
    peak: list[Any]
    timeline: list[Any]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the .tflite file, whole or not at all."""
        _core.save(os.fsencode(path), self.file)

    def to_json(self) -> str:
        return self._json

    def to_text(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        return _compilation, (self.file, self._json, self._text)

    def __repr__(self) -> str:
        return self._text


def _compilation(file: bytes, as_json: str, as_text: str) -> Compilation:
    compilation = Compilation(**json.loads(as_json))
    compilation.file, compilation._json, compilation._text = file, as_json, as_text
    return compilation


def compile(
    model: File,
    target: str | None = None,
    *,
    optimise: Literal["speed", "size"] = "speed",
    sram: Size = None,
    system_config: str | None = None,
    memory_mode: str | None = None,
    ignore_ops: Words = None,
) -> Compilation:
    """Compile a .tflite model for TensorFlow Lite Micro's `ethos-u` kernel. No such file has been run on silicon.

    `sram` is a number of bytes, or a size such as "256K". If no plan fits it, this raises `DoesNotFit`.
    """
    if optimise not in ("speed", "size"):
        raise Error(f"optimise is 'speed' or 'size', not {optimise!r}", "unknown_name")
    system = system_config or "", memory_mode or ""
    return _compilation(
        *_core.compile(
            contents_of(model), target or "", optimise == "size", size_text(sram), *system, words(ignore_ops)
        )
    )
