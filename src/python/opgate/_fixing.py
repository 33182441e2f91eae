"""Mending a model for a target."""

import json
import os
from pathlib import Path
from typing import Any

from . import _core
from ._models import File
from ._records import Record


class FixedModel(Record):
    """The fixed file as `contents`, and what `opgate fix` says of it. The other attributes are the JSON's fields."""

    __slots__ = ("_json", "_text", "contents")
    _json: str
    _text: str

    contents: bytes
    model: str
    target: str
    release: str | None
    changes: list[Any]
    ports: list[Any]
    before: Any
    after: Any
    left: list[Any]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the fixed file, whole or not at all."""
        _core.save_file(self.contents, os.fsencode(path))

    def to_json(self) -> str:
        return self._json

    def to_text(self) -> str:
        return self._text

    def __reduce__(self) -> tuple[Any, ...]:
        return _fixed_model, (self.contents, self._json, self._text)

    def __repr__(self) -> str:
        return self._text


def _fixed_model(contents: bytes, as_json: str, as_text: str) -> FixedModel:
    fixed = FixedModel(**json.loads(as_json))
    fixed.contents, fixed._json, fixed._text = contents, as_json, as_text
    return fixed


def fix(
    model: File, target: str | None = None, *, vela: str | None = None, exact: bool = False, change_ports: bool = False
) -> FixedModel:
    """Rewrite what the target would leave to the CPU, abort on or miscompile, and prove each change.

    With `exact`, no error at all is allowed. With `change_ports`, float inputs and outputs may become integer, an
    open batch be fixed, and state become ports.
    """
    if isinstance(model, bytes | bytearray | memoryview):
        contents, name = bytes(model), "model"
    else:
        contents, name = Path(model).read_bytes(), os.fsencode(model).decode(errors="replace")
    return _fixed_model(*_core.fix(contents, name, target or "", vela or "", exact, change_ports))
