"""Compares `opgate check --target tflite-micro` with the installed TensorFlow Lite Micro.

The models are generated ones of a single operator, or those that are given. Only those that LiteRT runs count, since
Micro checks little and runs much nonsense. The exit status is 1 if there were more disagreements than --allow.
"""

import argparse
import sys
import tempfile
from collections import defaultdict
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

from campaign.command import Opgate, Report, rules_of
from campaign.interpreters import Run, compare_results, complaints, run_in_litert, run_in_micro
from campaign.single import single_operators
from campaign.writer import to_bytes

BATCH = 500


class Case(NamedTuple):
    name: str
    model: bytes
    report: Report


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("campaign", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("models", type=Path, nargs="*", help=".tflite files to compare, in place of generated models")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=1000, help="how many models to make (default: %(default)s)")
    parser.add_argument("--allow", type=int, default=0, help="how many disagreements still pass (default: none)")
    parser.add_argument("--results", action="store_true", help="also compare Micro's results with LiteRT's")
    return parser.parse_intermixed_args()


def disagreements(run: Run, cases: list[Case], kinds: list[str]) -> tuple[list[Case], int]:
    """Prints each way in which the rules of these kinds are wrong. Gives the cases that ran, and the number wrong."""
    found = complaints(run, [case.model for case in cases])
    groups = defaultdict(list)
    for case, complaint in zip(cases, found, strict=True):
        rules = [rule for kind in kinds for rule in rules_of(case.report, kind)]
        if bool(complaint) != bool(rules):
            groups[case.name.split()[0], complaint or f"Micro is right, despite {', '.join(rules)}"].append(case.name)
    for (_, cause), names in sorted(groups.items()):
        print(f"{len(names):5} {cause}\n      {min(names, key=len)}")
    passed = [case for case, complaint in zip(cases, found, strict=True) if complaint is None]
    return passed, sum(map(len, groups.values()))


def compare(arguments: argparse.Namespace, scratch: Path) -> int:
    if arguments.models:
        names, models = list(map(str, arguments.models)), [path.read_bytes() for path in arguments.models]
    else:
        made = list(single_operators(arguments.seed, arguments.count))
        names, models = [" ".join(model.listing()) for model in made], list(map(to_bytes, made))
    opgate = Opgate(arguments.opgate.resolve(), "tflite-micro", "", scratch)
    reports = [report for at in range(0, len(models), BATCH) for report in opgate.check(models[at : at + BATCH])]
    judged = zip(names, models, reports, complaints(run_in_litert, models), strict=True)
    valid = [Case(name, model, report) for name, model, report, invalid in judged if report and not invalid]

    print(f"TFLite Micro {version('tflite-micro')}")
    ran, wrong = disagreements(run_in_micro, valid, ["unsupported", "malformed"])
    print(f"It runs {len(ran)} of {len(valid)} models, and opgate agrees on {len(valid) - wrong}.")
    if arguments.results:
        right, missed = disagreements(compare_results, ran, ["miscompiles"])
        print(f"It computes {len(right)} of {len(ran)} as LiteRT does, and opgate agrees on {len(ran) - missed}.")
        wrong += missed
    return int(wrong > arguments.allow)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(compare(parse_arguments(), Path(folder)))
