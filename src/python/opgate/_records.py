"""The objects of opgate's JSON, with their fields as attributes."""

from __future__ import annotations

from types import SimpleNamespace
from typing import Any, ClassVar, Literal

Kind = Literal["malformed", "unsupported", "aborts", "miscompiles"]
Answer = Literal["yes", "no", "undecided"]


class Record(SimpleNamespace):
    """Has every field of its JSON object. Subclasses give the types of the main ones."""

    _members: ClassVar[dict[str, type[Record]]] = {}

    def __init__(self, **fields: Any) -> None:
        super().__init__(**{key: _wrap(value, self._members.get(key, Record)) for key, value in fields.items()})


def _wrap(value: Any, record: type[Record]) -> Any:
    if isinstance(value, list):
        return [_wrap(element, record) for element in value]
    return record(**value) if isinstance(value, dict) else value


class Violation(Record):
    rule: str
    kind: Kind
    constraint: str
    reason: str
    remedy: str


class Need(Record):
    """A fact that an undecided answer waits for."""

    operand: str
    fact: Literal["dimensions", "quantization", "values"]


class Decision(Record):
    """What a target says of one operator. It is true only for a yes."""

    _members = {"violations": Violation, "needs": Need}

    answer: Answer
    supported: bool
    violations: list[Violation]
    needs: list[Need]

    def __bool__(self) -> bool:
        return self.supported


class Operator(Record):
    """An operator of a model, with its verdict."""

    _members = Decision._members

    subgraph: int
    index: int
    type: str
    name: str
    origin: Any  # None, or the layer, type, source, code and node that the file says it came from
    placement: Literal["npu", "cpu", "dropped"]
    supported: bool
    unused: bool
    answer: Answer
    violations: list[Violation]
    needs: list[Need]
    macs: int
    rewrite: str | None
    backend: str | None  # only with a list of backends


class Summary(Record):
    operators: int
    supported: int
    segments: int
    unused: int
    undecided: int
    malformed: int
    aborts: int
    miscompiles: int


class Rule(Record):
    id: str
    kind: Kind
    constraint: str
    why: str
    remedy: str
    operators: list[str]
    variants: list[Any]


class Target(Record):
    name: str
    vela: str | None
    summary: str
    configurations: list[str]
