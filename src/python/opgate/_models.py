"""Whole models."""

import html
import json
import os
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, NoReturn

from . import _core
from ._errors import Error
from ._graphs import Graph
from ._records import Operator, Record, Summary, Violation

DEFAULT_TARGET = _core.default_target

LARGEST_COPIED = 256 << 20
"""A report keeps looking at its model, so it takes a copy that survives the file being converted again."""

File = str | os.PathLike[str] | bytes | bytearray | memoryview
"""A path, or the contents of a file."""

Model = File | Graph

Words = str | Iterable[str] | None

Size = int | str | None
"""A number of bytes, or text such as "256K"."""


def size_text(size: Size) -> str:
    if size == "":
        raise Error("a size is empty")
    return "" if size is None else str(size)


def words(given: Words) -> list[str]:
    """One name, several with commas between as on the command line, or a collection of them."""
    return _core.split_lists([given] if isinstance(given, str) else list(given or ()))


def load(model: Model) -> tuple[_core.Graph, str]:
    """The model's graph, and what to call it."""
    if isinstance(model, Graph):
        return model._native(), model.name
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


def contents_of(model: Model) -> bytes:
    """Empty for a graph, which has no file."""
    if isinstance(model, Graph):
        return b""
    return bytes(model) if isinstance(model, bytes | bytearray | memoryview) else Path(model).read_bytes()


class Rendered:
    """The formats of one report, or of several side by side."""

    __slots__ = ()

    def _render(self, format: str, verbose: bool = False) -> str:
        raise NotImplementedError

    def to_json(self) -> str:
        return self._render("json")

    def to_text(self, *, verbose: bool = False) -> str:
        return self._render("text", verbose)

    def to_markdown(self, *, verbose: bool = False) -> str:
        return self._render("markdown", verbose)

    def to_html(self) -> str:
        """One self-contained page."""
        return self._render("html")

    def to_resolver(self) -> str:
        """The TensorFlow Lite Micro set-up for the operators left on the CPU."""
        return self._render("resolver")

    def __repr__(self) -> str:
        return self.to_text()

    def _repr_html_(self) -> str:
        # In a frame, so that the page's styles and the notebook's leave each other alone.
        page = html.escape(self.to_html())
        return f'<iframe sandbox="allow-scripts" srcdoc="{page}" style="width:100%;height:40em;border:0"></iframe>'


class Report(Rendered, Record):
    """What `opgate check` says of a model. Its attributes are the fields of one report in the JSON."""

    __slots__ = ("_native",)
    _members = {"operators": Operator, "summary": Summary, "violations": Violation}
    _native: tuple[_core.Survey, int]

    model: str
    target: str
    release: str | None
    outlook: Literal["no-known-fault", "miscompiles", "aborts", "malformed"]
    framework: str
    failures: list[Any]
    violations: list[Violation]
    summary: Summary
    operators: list[Operator]
    cost: Any
    compiled: Any
    fit: Any
    causes: list[Any]
    warnings: list[Any]
    segments: list[Any]

    @property
    def passed(self) -> bool:
        """Whether the model has no malformed operator, and trips none of `fail_on`."""
        return not self.failures

    def _render(self, format: str, verbose: bool = False) -> str:
        native, index = self._native
        return native.render(index, format, verbose)

    def __copy__(self) -> "Report":
        return self

    def __deepcopy__(self, memo: object) -> "Report":
        return self

    def __reduce__(self) -> NoReturn:
        raise TypeError("a Report cannot be pickled; keep its to_json(), or its operators and summary")


class Survey(Rendered):
    """Several reports side by side: one for each model and target, or for each model if there are backends."""

    def __init__(self, native: _core.Survey) -> None:
        self._native = native
        self.reports = [Report(**fields) for fields in json.loads(self.to_json())["reports"]]
        for index, report in enumerate(self.reports):
            report._native = native, index

    @property
    def passed(self) -> bool:
        return all(report.passed for report in self.reports)

    def _render(self, format: str, verbose: bool = False) -> str:
        return self._native.render(None, format, verbose)


def survey(
    models: Model | Iterable[Model],
    targets: Words = None,
    *,
    vela: str | None = None,
    backends: Words = None,
    ignore_ops: Words = None,
    fail_on: Words = None,
    allow: Words = None,
    sram: Size = None,
    flash: Size = None,
    system_config: str | None = None,
    memory_mode: str | None = None,
) -> Survey:
    """Check each model for each target, as the command does. "all" stands for every chip and library."""
    if backends is not None and not (backends := words(backends)):
        raise Error("a report needs at least one backend")
    each = [models] if isinstance(models, str | os.PathLike | bytes | bytearray | memoryview | Graph) else models
    memory = size_text(sram), size_text(flash), system_config or "", memory_mode or ""
    loaded = tuple((*load(model), contents_of(model) if any(memory) else b"") for model in each)
    native = _core.survey(
        loaded, words(targets), words(backends), vela or "", words(ignore_ops), words(fail_on), words(allow), *memory
    )
    for note in native.notes:
        warnings.warn(note, stacklevel=2)
    return Survey(native)


def check(
    model: Model,
    target: str | None = None,
    *,
    vela: str | None = None,
    backends: Words = None,
    ignore_ops: Words = None,
    fail_on: Words = None,
    allow: Words = None,
    sram: Size = None,
    flash: Size = None,
    system_config: str | None = None,
    memory_mode: str | None = None,
) -> Report:
    """Say for each operator of a model whether the target runs it and, if not, why.

    The default target is ethos-u55-128 and the default Vela release the newest, but a compiled
    model goes by its own.

    With `backends` in place of a target, each operator goes to the first that runs it. `fail_on` and `allow`
    decide the report's `passed`, as they do the command's exit status.

    With `sram` or `flash`, the model is compiled, and the report's `fit` says whether it fits.
    """
    found = survey(
        [model],
        target,
        vela=vela,
        backends=backends,
        ignore_ops=ignore_ops,
        fail_on=fail_on,
        allow=allow,
        sram=sram,
        flash=flash,
        system_config=system_config,
        memory_mode=memory_mode,
    )
    if len(found.reports) > 1:
        raise Error("check takes one target; to compare several, call opgate.survey")
    return found.reports[0]
