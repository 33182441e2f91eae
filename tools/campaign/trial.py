"""Puts models to Vela and to opgate, and compares what they say."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple

from campaign.cache import Cache
from campaign.command import Opgate, Report, rules_of
from campaign.vela import RELEASE, Compilation, Vela, operator_codes


class Outcome(Enum):
    RIGHT = "compiled, placed as foreseen, and verified"
    PLACED = "compiled and placed as foreseen, but not verified"
    ABORT_FORESEEN = "aborts foreseen"
    MISCOMPILATION_FORESEEN = "miscompilations foreseen"
    MISCOMPILATION_HIDDEN = "warnings that are right for their operator, whose fault the other operators hide"
    MISCOMPILATION_UNTESTED = "warnings of a miscompilation that could not be tested"
    MALFORMED = "malformed, and so not compared"
    TIMED_OUT = "too slow to compile, and so not compared"
    MISPLACED = "placed otherwise"
    ABORT_MISSED = "aborts missed"
    ABORT_IMAGINED = "false warnings of an abort"
    MISCOMPILATION_MISSED = "miscompilations missed"
    MISCOMPILATION_IMAGINED = "false warnings of a miscompilation"
    UNREAD = "not read by opgate"


DISAGREEMENTS = list(Outcome)[list(Outcome).index(Outcome.MISPLACED) :]


class Finding(NamedTuple):
    outcome: Outcome
    detail: str = ""  # the rules that warned, or else Vela's complaint


def placement_fault(report: Report, model: bytes, compiled: bytes) -> str:
    """Vela renames and reorders what it leaves, so this compares how many operators of each type stay on the CPU."""
    stays = [op["placement"] == "cpu" for op in report["operators"]]
    foreseen = Counter(code for code, on_cpu in zip(operator_codes(model), stays, strict=True) if on_cpu)
    left = Counter(operator_codes(compiled))
    if RELEASE.startswith("4."):  # It may leave an operator in pieces, such as one for each image or its activation.
        left &= Counter(operator_codes(model))
    del foreseen[None], left[None]
    if left == foreseen:
        return ""
    return "Vela leaves more on the CPU" if left - foreseen else "Vela leaves less on the CPU"


@dataclass
class Trial:
    opgate: Opgate
    vela: Vela
    cache: Cache
    verifies: bool
    verifies_afresh: bool = False

    def compile(self, model: bytes) -> Compilation:
        return self.cache.get(f"Vela {RELEASE} {self.opgate.target}", model, lambda: self.vela.compile(model))

    def verify(self, model: bytes, compiled: bytes) -> bool | None:
        if not self.verifies:
            return None
        return self.cache.get(
            "verify", model + compiled, lambda: self.opgate.verify(model, compiled), self.verifies_afresh
        )

    def judge(self, models: Sequence[bytes]) -> list[Finding]:
        return [self.compare(model, report) for model, report in zip(models, self.opgate.check(models), strict=True)]

    def compare(self, model: bytes, report: Report | None) -> Finding:
        if report is None:
            return Finding(Outcome.UNREAD)
        malformed, aborts, warned = (
            " ".join(rules_of(report, kind)) for kind in ("malformed", "aborts", "miscompiles")
        )
        if malformed:
            return Finding(Outcome.MALFORMED, malformed)

        compiled = self.compile(model)
        if compiled.timed_out:
            return Finding(Outcome.TIMED_OUT)
        if compiled.output is None:
            return Finding(Outcome.ABORT_FORESEEN if aborts else Outcome.ABORT_MISSED, aborts or compiled.complaint)
        if aborts:
            return Finding(Outcome.ABORT_IMAGINED, aborts)
        if fault := placement_fault(report, model, compiled.output):
            return Finding(Outcome.MISPLACED, fault)

        right = self.verify(model, compiled.output) if report["summary"]["segments"] else None
        if not warned:
            return Finding({True: Outcome.RIGHT, False: Outcome.MISCOMPILATION_MISSED, None: Outcome.PLACED}[right])
        if right is None:
            return Finding(Outcome.MISCOMPILATION_UNTESTED, warned)
        return Finding(Outcome.MISCOMPILATION_IMAGINED if right else Outcome.MISCOMPILATION_FORESEEN, warned)
