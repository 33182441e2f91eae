"""Confirms each hazard that opgate claims for the installed Vela, with the models that the tests build for it."""

import os
import subprocess
from collections.abc import Iterator, Sequence
from pathlib import Path

from campaign.trial import DISAGREEMENTS, Outcome, Trial
from campaign.vela import RELEASE, program_in

CONFIRMING = (Outcome.ABORT_FORESEEN, Outcome.MISCOMPILATION_FORESEEN)
# These models have plain weights, with which a wrong program can give the right values, and some have types or
# quantisation for which TFLite defines no result. So a run can confirm a hazard, but cannot refute the report.
FAULTS = set(DISAGREEMENTS) - {Outcome.MISCOMPILATION_IMAGINED, Outcome.MISCOMPILATION_MISSED}
UNDEFINED = {"vela.resize-flags"}  # No program is right for these, so it is enough that Vela emits one.
IS_OLDER = int(RELEASE.partition(".")[0]) < 5


def rule_of(file: Path) -> str:
    """The models are named RULE_NUMBER_SIDE.tflite."""
    return file.name.partition("_")[0]


def export(tests: Path, folder: Path) -> list[Path]:
    """Those for the rules of releases before Vela 5 are in a folder of their own."""
    folder.mkdir()
    environment = {**os.environ, "OPGATE_EXPORT": str(folder)}
    subprocess.run([tests.resolve(), "[export]"], env=environment, check=True, stdout=subprocess.DEVNULL)
    return sorted(folder.rglob("*.tflite") if IS_OLDER else folder.glob("*.tflite"))


def has_twin(trial: Trial, file: Path) -> bool:
    """Twins compute different things, so if Vela gives both one program, that is wrong for one of them."""
    if not file.stem.endswith("_first"):
        return False
    second = file.with_name(file.name.replace("_first", "_second"))
    one, other = (trial.compile(twin.read_bytes()).output for twin in (file, second))
    return one is not None and other is not None and program_in(one) == program_in(other)


def confirmed_by(trial: Trial, files: list[Path], faults: list[str]) -> Iterator[str]:
    for file, (outcome, detail) in zip(files, trial.judge([file.read_bytes() for file in files]), strict=True):
        rule = rule_of(file)
        if rule in detail.split() and (outcome in CONFIRMING or rule in UNDEFINED or has_twin(trial, file)):
            yield rule
        elif outcome in FAULTS and rule != "vela.already-compiled":
            faults.append(f"{outcome.value}: {file.name} on {trial.opgate.target}  {detail}".rstrip())


def is_testable(kind: str, trial: Trial) -> bool:
    """Vela 5 shares its miscompilations between the NPUs, so one that can be run shows them. Vela 4 does not."""
    return kind == "aborts" or (kind == "miscompiles" and (trial.verifies or not IS_OLDER))


def confirm(trials: Sequence[Trial], tests: Path, scratch: Path) -> int:
    """A hazard is confirmed on any one of the NPUs. Returns the number of faults."""
    hazards = {
        rule["id"]
        for trial in trials
        for rule in trial.opgate.ask("rules")["rules"]
        if is_testable(rule["kind"], trial) and rule["id"] != "shape.stale"
    }
    files = export(tests, scratch / "exported")
    if IS_OLDER:  # These releases are slow, and the other models were not written with them in mind.
        files = [file for file in files if rule_of(file) in hazards and not file.stem.endswith("_within")]
    faults: list[str] = []
    confirmed = {rule for trial in trials for rule in confirmed_by(trial, files, [] if IS_OLDER else faults)}
    faults += [f"not confirmed: {rule}" for rule in sorted(hazards - confirmed)]
    summary = f"Vela {RELEASE}, {len(files)} models: {len(hazards & confirmed)} of {len(hazards)} hazards confirmed"
    print(*faults, summary, sep="\n")
    return len(faults)
