"""Runs what `opgate compile` writes under TensorFlow Lite Micro, with opgate's simulator as the `ethos-u` kernel.

Micro's own allocator places the tensors, and its own kernels run the CPU's operators. Each result is compared with what
Micro gives for the source. The exit status is 1 if a compiled model fails to run, or gives other outputs.
"""

import argparse
import ctypes
import subprocess
import sys
import tempfile
from collections import Counter
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tflite_micro.python.tflite_micro import _runtime, runtime

from campaign.interpreters import ARENA_BYTES, INPUT_RANGES, complaints, run_in_micro

RUNS = 2  # The second finds the variables, and the arena, as the first left them.


def outputs_of(model: bytes, ports: tuple[int, int]) -> list[NDArray[np.generic]]:
    interpreter = runtime.Interpreter.from_bytes(model, ["register_stand_in"], ARENA_BYTES)
    random = np.random.default_rng(0)
    results = []
    for _ in range(RUNS):
        for index in range(ports[0]):
            port = interpreter.get_input_details(index)
            low, high = INPUT_RANGES.get(np.dtype(port["dtype"]).name, (1, 1))
            interpreter.set_input(np.asarray(random.uniform(low, high, port["shape"])).astype(port["dtype"]), index)
        interpreter.invoke()
        results += [np.array(interpreter.get_output(index)).ravel() for index in range(ports[1])]
    return results


def compare(compiled: dict[str, bytes], source: bytes) -> None:
    """Raises ValueError unless each compiled form gives the source's outputs."""
    graph = runtime.convert_bytearray_to_object(bytearray(source)).subgraphs[0]
    ports = len(graph.inputs), len(graph.outputs)
    expected = outputs_of(source, ports)
    for goal, model in compiled.items():
        for right, found in zip(expected, outputs_of(model, ports), strict=True):
            if right.tobytes() != found.tobytes():
                errors = np.abs(right.astype(float) - found.astype(float))
                raise ValueError(
                    f"for {goal}, {(errors > 0).sum()} of {right.size} values are off, by up to {errors.max():g}"
                )


def judge(model: Path, arguments: argparse.Namespace, scratch: Path) -> tuple[str, str]:
    source = model.read_bytes()
    if complaints(run_in_micro, [source]) != [None]:
        return "not run by Micro", ""
    compiled = {}
    for goal in ("speed", "size"):
        options = ["--target", arguments.target, "--optimise", goal, "--output", scratch / "compiled.tflite"]
        done = subprocess.run(
            [arguments.opgate, "compile", model, *options], capture_output=True, text=True, check=False
        )
        if done.returncode:
            return "not compiled", done.stderr.strip()
        compiled[goal] = (scratch / "compiled.tflite").read_bytes()
    [complaint] = complaints(partial(compare, compiled), [source])
    return ("wrong", complaint) if complaint else ("the same outputs", "")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("stand_in", type=Path, help="the library that the build target stand_in makes")
    parser.add_argument("models", type=Path, nargs="+", help=".tflite files")
    parser.add_argument("--target", default="ethos-u55-128", help="default: %(default)s")
    arguments = parser.parse_args()
    for library in (_runtime.__file__, arguments.stand_in.resolve()):
        ctypes.CDLL(str(library), ctypes.RTLD_GLOBAL)

    totals: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder:
        for model in arguments.models:
            outcome, detail = judge(model, arguments, Path(folder))
            totals[outcome] += 1
            if detail:
                print(f"{outcome}: {model.name}  {detail}", flush=True)
    print(*(f"{count:7} {outcome}" for outcome, count in totals.most_common()), sep="\n")
    return int(totals["wrong"] > 0)


if __name__ == "__main__":
    sys.exit(main())
