"""Compares `opgate check` with the installed Vela, on generated models or on given ones.

Prints each kind of disagreement with a smallest model that shows it, and then the totals.
The exit status is 1 if there were more disagreements than --allow.
"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from campaign.cache import Cache
from campaign.command import Opgate
from campaign.confirm import confirm
from campaign.generator import MIXED, NEIGHBOURS
from campaign.search import Search, try_files
from campaign.trial import DISAGREEMENTS, Outcome, Trial
from campaign.vela import RELEASE, Vela


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("campaign", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("models", type=Path, nargs="*", help=".tflite files to compare, in place of generated models")
    parser.add_argument(
        "--confirm", type=Path, metavar="RULES_TESTS", help="confirm each hazard with this program's models"
    )
    parser.add_argument("--target", default="ethos-u55-128", help="default: %(default)s")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=1000, help="how many models to make (default: %(default)s)")
    parser.add_argument("--neighbours", action="store_true", help="make only operators that Vela merges")
    parser.add_argument("--allow", type=int, default=0, help="how many disagreements still pass (default: none)")
    parser.add_argument("--attempts", type=int, default=40, help="compilations to spend on simplifying each kind")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save the smallest model of each kind here")
    parser.add_argument("--cache", type=Path, metavar="FILE", help="keep what Vela and `opgate verify` said here")
    parser.add_argument("--no-verify", action="store_true", help="compare only placements and aborts")
    parser.add_argument(
        "--reverify", action="store_true", help="run `opgate verify` even where the cache has its answer"
    )
    arguments = parser.parse_intermixed_args()
    for path in [arguments.opgate, *arguments.models, arguments.confirm]:
        if path and not path.is_file():
            parser.error(f"there is no file {path}")
    return arguments


def trial_for(target: str, arguments: argparse.Namespace, scratch: Path) -> Trial:
    opgate = Opgate(arguments.opgate.resolve(), target, RELEASE, scratch)
    verifies = not arguments.no_verify and "u85" not in target  # opgate cannot run an Ethos-U85's commands
    return Trial(opgate, Vela(target, scratch), Cache(arguments.cache), verifies, arguments.reverify)


def run(arguments: argparse.Namespace, scratch: Path) -> int:
    if arguments.confirm:
        targets = ["ethos-u55-128"] if RELEASE.startswith("3.") else ["ethos-u55-128", "ethos-u85-256"]
        trials = [trial_for(target, arguments, scratch) for target in targets]
        return int(confirm(trials, arguments.confirm, scratch) > arguments.allow)

    trial = trial_for(arguments.target, arguments, scratch)
    search = Search(trial, NEIGHBOURS if arguments.neighbours else MIXED)
    findings = (
        try_files(trial, arguments.models) if arguments.models else search.try_seed(arguments.seed, arguments.count)
    )
    totals = Counter(finding.outcome for finding in findings)
    search.print_kinds(arguments.attempts, arguments.keep)

    source = "given models" if arguments.models else f"models of seed {arguments.seed}"
    print(f"Vela {RELEASE} for {arguments.target}, {totals.total()} {source}:")
    print(*(f"{totals[outcome]:7} {outcome.value}" for outcome in Outcome if totals[outcome]), sep="\n")
    return int(sum(totals[outcome] for outcome in DISAGREEMENTS) > arguments.allow)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        try:
            sys.exit(run(parse_arguments(), Path(folder)))
        except RuntimeError as error:
            sys.exit(f"campaign: {error}")
