"""Tries many models, and sorts the disagreements into kinds."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from campaign.choices import Choices
from campaign.generator import Plans, generate
from campaign.model import Model
from campaign.shrink import cut, simplify, weight
from campaign.trial import DISAGREEMENTS, Finding, Outcome, Trial
from campaign.writer import to_bytes

BATCH = 250  # models for one run of `opgate check`


@dataclass
class Case:
    name: str
    choices: list[int]
    model: Model  # cut down to the operators that matter


def operator_types(model: Model) -> tuple[str, ...]:
    return tuple(op.type for op in model.operators)


class Search:
    def __init__(self, trial: Trial, plans: Plans) -> None:
        self.trial = trial
        self.generate = partial(generate, plans=plans)
        self.kinds: dict[tuple[Finding, tuple[str, ...]], list[Case]] = defaultdict(list)

    def shows(self, finding: Finding, model: Model) -> bool:
        return self.trial.judge([to_bytes(model)]) == [finding]

    def try_seed(self, seed: str, count: int) -> Iterator[Finding]:
        for first in range(0, count, BATCH):
            sources = {f"{seed}-{n}": Choices(f"{seed}-{n}") for n in range(first, min(first + BATCH, count))}
            cases = [Case(name, choices.made, self.generate(choices)) for name, choices in sources.items()]
            for case, finding in zip(cases, self.trial.judge([to_bytes(case.model) for case in cases]), strict=True):
                if finding.outcome is Outcome.MISCOMPILATION_IMAGINED and self.is_hidden(finding, case.model):
                    yield finding._replace(outcome=Outcome.MISCOMPILATION_HIDDEN)
                    continue
                if finding.outcome in DISAGREEMENTS:
                    self.file(finding, case)
                yield finding

    def is_hidden(self, finding: Finding, model: Model) -> bool:
        """Whether the warning comes true once the model keeps only the operators that it is about.

        Others can hide a wrong result: a SOFTMAX of one channel gives the same whatever it reads.
        """
        [report] = self.trial.opgate.check([to_bytes(model)])
        assert report is not None
        for op, verdict in zip(list(model.operators), report["operators"], strict=True):
            if not any(violation["kind"] == "miscompiles" for violation in verdict.get("violations", [])):
                model = model.without(op)
        return bool(model.outputs) and self.shows(finding._replace(outcome=Outcome.MISCOMPILATION_FORESEEN), model)

    def file(self, finding: Finding, case: Case) -> None:
        case.model = cut(case.model, lambda smaller: self.shows(finding, smaller))
        self.kinds[finding, operator_types(case.model)].append(case)

    def smallest(self, finding: Finding, case: Case, attempts: int) -> Model:
        def same_kind(model: Model) -> bool:
            return set(operator_types(case.model)) <= set(operator_types(model)) and self.shows(finding, model)

        return (
            min(case.model, simplify(self.generate, case.choices, same_kind, attempts), key=weight)
            if attempts
            else case.model
        )

    def print_kinds(self, attempts: int, keep: Path | None) -> None:
        for (finding, _), cases in sorted(
            self.kinds.items(), key=lambda kind: (kind[0][0].outcome.value, -len(kind[1]))
        ):
            case = min(cases, key=lambda case: weight(case.model))
            model = self.smallest(finding, case, attempts)
            print(f"{finding.outcome.value}: {len(cases)} like {case.name}  {finding.detail}".rstrip())
            print(*(f"    {line}" for line in model.listing()), sep="\n")
            if keep:
                keep.mkdir(parents=True, exist_ok=True)
                (keep / f"{case.name}.tflite").write_bytes(to_bytes(model))


def try_files(trial: Trial, files: list[Path]) -> Iterator[Finding]:
    for file in files:
        [finding] = trial.judge([file.read_bytes()])
        if finding.outcome in DISAGREEMENTS:
            print(f"{finding.outcome.value}: {file}  {finding.detail}".rstrip())
        yield finding
