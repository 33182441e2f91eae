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

from campaign.command import Opgate, rules_of
from campaign.interpreters import complaints, run_in_litert, run_in_micro
from campaign.single import single_operators
from campaign.writer import to_bytes

BATCH = 500


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("campaign", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("models", type=Path, nargs="*", help=".tflite files to compare, in place of generated models")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=1000, help="how many models to make (default: %(default)s)")
    parser.add_argument("--allow", type=int, default=0, help="how many disagreements still pass (default: none)")
    return parser.parse_intermixed_args()


def refusals(opgate: Opgate, models: list[bytes]) -> list[list[str]]:
    """The rules by which opgate says that Micro will not run each model."""
    reports = [report for at in range(0, len(models), BATCH) for report in opgate.check(models[at : at + BATCH])]
    return [rules_of(r, "unsupported") + rules_of(r, "malformed") if r else ["unreadable"] for r in reports]


def compare(arguments: argparse.Namespace, scratch: Path) -> int:
    if arguments.models:
        cases = [(str(path), path.read_bytes()) for path in arguments.models]
    else:
        cases = [(" ".join(m.listing()), to_bytes(m)) for m in single_operators(arguments.seed, arguments.count)]
    invalid = complaints(run_in_litert, [model for _, model in cases])
    valid = [case for case, complaint in zip(cases, invalid, strict=True) if complaint is None]
    models = [model for _, model in valid]

    opgate = Opgate(arguments.opgate.resolve(), "tflite-micro", "", scratch)
    kinds = defaultdict(list)
    refused = 0
    for (name, _), complaint, rules in zip(valid, complaints(run_in_micro, models), refusals(opgate, models), strict=True):
        refused += complaint is not None
        if bool(complaint) != bool(rules):
            kinds[name.split()[0], complaint or f"Micro runs it, despite {', '.join(rules)}"].append(name)
    for (_, cause), names in sorted(kinds.items()):
        print(f"{len(names):5} {cause}\n      {min(names, key=len)}")
    wrong = sum(map(len, kinds.values()))
    print(f"TFLite Micro {version('tflite-micro')}: {len(valid) - wrong} of {len(valid)} agree; it refuses {refused}")
    return int(wrong > arguments.allow)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        sys.exit(compare(parse_arguments(), Path(folder)))
