#!/usr/bin/env python3
"""Compares the cycles that `opgate inspect` estimates with the total in Vela's own summary.

    pip install ethos-u-vela==5.2.0
    tools/compare_estimate.py build/release/opgate models/*.tflite

Each model is compiled by the `vela` on the PATH. One that Vela does not compile, or puts at 5,000
cycles or fewer, is left out. The status is 1 unless three in four of the rest are within 10%.
"""

import argparse
import csv
import json
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

FEWEST_CYCLES = 5000


def ratio(opgate: str, model: Path, vela_options: list[str]) -> float | None:
    with tempfile.TemporaryDirectory() as folder:
        vela = ["vela", str(model), "--output-dir", folder, *vela_options]
        if subprocess.run(vela, capture_output=True, check=False).returncode != 0:
            return None
        summary = next(csv.DictReader(next(Path(folder).glob("*_summary_*.csv")).read_text().splitlines()))
        cycles = float(summary["cycles_total"])
        if cycles <= FEWEST_CYCLES:
            return None
        system = ["--system-config", summary["system_config"], "--memory-mode", summary["memory_mode"]]
        inspect = [opgate, "inspect", f"{folder}/{model.stem}_vela.tflite", "--format", "json", *system]
        return float(json.loads(subprocess.check_output(inspect))["estimated_cycles"]) / cycles


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate")
    parser.add_argument("models", type=Path, nargs="+")
    parser.add_argument("--target", default="ethos-u55-128")
    parser.add_argument("--vela-option", action="append", default=[], help="one more word for Vela; may be repeated")
    args = parser.parse_args()

    ratios = []
    for model in args.models:
        found = ratio(args.opgate, model, ["--accelerator-config", args.target, *args.vela_option])
        print(model.name, "left out" if found is None else f"{found:.3f}", sep="\t", flush=True)
        if found is not None:
            ratios.append(found)
    if not ratios:
        sys.exit("no model could be compared")
    close = sum(abs(found - 1) <= 0.1 for found in ratios)
    print(f"{close} of {len(ratios)} within 10%; the median ratio is {statistics.median(ratios):.3f}")
    return 0 if 4 * close >= 3 * len(ratios) else 1


if __name__ == "__main__":
    sys.exit(main())
