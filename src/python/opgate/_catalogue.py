"""The rules and targets, with no model."""

import json
from collections.abc import Iterable

from . import _core
from ._models import words
from ._records import Rule, Target


def rules(
    target: str | Iterable[str] | None = None, *, op: str | Iterable[str] | None = None, vela: str | None = None
) -> list[Rule]:
    """The rules of some targets for some operator types; by default, all."""
    return [Rule(**rule) for rule in json.loads(_core.rules_json(words(target), vela or "", words(op)))["rules"]]


def explain(rule: str) -> str:
    """What the rule with this id asks on each target, why, and what to do about it."""
    return _core.explain(rule)


def targets() -> list[Target]:
    """Every target once for each Vela release, newest first."""
    return [
        Target(name=name, vela=vela or None, summary=summary, configurations=configurations)
        for name, vela, summary, configurations in _core.targets()
    ]
