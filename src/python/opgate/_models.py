"""Whole models."""

import html
import json
import os
from collections.abc import Iterable
from typing import Any, NoReturn

from . import _core
from ._errors import Error
from ._records import Operator, Record, Summary

DEFAULT_TARGET = _core.default_target

LARGEST_COPIED = 256 << 20
"""A report keeps looking at its model, so it takes a copy that survives the file being converted again."""

Model = str | os.PathLike[str] | bytes | bytearray | memoryview
"""A path, or the contents of a file."""


def words(given: str | Iterable[str] | None) -> list[str]:
    """One name, several with commas between as on the command line, or a collection of them."""
    return given.split(",") if isinstance(given, str) else list(given or ())


def load(model: Model) -> tuple[_core.Graph, str]:
    """The model's graph, and what to call it."""
    if isinstance(model, bytes | bytearray | memoryview):
        return _core.load_bytes(bytes(model)), "model"
    path = os.fsencode(model)
    name = path.decode(errors="replace")
    if os.path.getsize(model) > LARGEST_COPIED:
        return _core.load_file(os.path.abspath(path)), name
    with open(model, "rb") as file:
        contents = file.read()
    try:
        return _core.load_bytes(contents), name
    except Error as error:
        raise Error(f"{name}: {error}", error.code) from None


class Report(Record):
    """What `opgate check` says of a model. Its attributes are the fields of one report in the JSON."""

    __slots__ = ("_native",)
    _members = {"operators": Operator, "summary": Summary}
    _native: _core.Report

    model: str
    target: str
    release: str | None
    summary: Summary
    operators: list[Operator]
    cost: Any
    causes: list[Any]
    segments: list[Any]

    def to_json(self) -> str:
        return self._native.json()

    def to_text(self, *, verbose: bool = False) -> str:
        return self._native.text(verbose)

    def to_markdown(self, *, verbose: bool = False) -> str:
        return self._native.markdown(verbose)

    def to_html(self) -> str:
        """One self-contained page."""
        return self._native.html()

    def to_resolver(self) -> str:
        """The TensorFlow Lite Micro set-up for the operators left on the CPU."""
        return self._native.resolver()

    def __copy__(self) -> "Report":
        return self

    def __deepcopy__(self, memo: object) -> "Report":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Report cannot be pickled; keep its to_json(), or its operators and summary")

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        # In a frame, so that the page's styles and the notebook's leave each other alone.
        page = html.escape(self.to_html())
        return f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'


def check(
    model: Model,
    target: str | None = None,
    *,
    vela: str | None = None,
    backends: str | Iterable[str] | None = None,
    ignore_ops: str | Iterable[str] | None = None,
) -> Report:
    """Say for each operator of a model whether the target runs it and, if not, why.

    The default target is ethos-u55-128, and the default Vela release the newest. With `backends` in
    place of a target, each operator goes to the first that runs it.
    """
    if target is not None and backends is not None:
        raise Error("give a target or backends, not both")
    targets = words(backends) if backends is not None else [DEFAULT_TARGET if target is None else target]
    graph, name = load(model)
    native = _core.report_on(graph, name, targets, backends is not None, vela or "", words(ignore_ops))
    report = Report(**json.loads(native.json())["reports"][0])
    report._native = native
    return report
