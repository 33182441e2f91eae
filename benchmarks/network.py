#!/usr/bin/env python3
"""Time lower, compile, run and verify on one network, beside Vela, TFLite's reference kernels and LiteRT.

The model must run wholly on the NPU, and have one input and one output. opgate and Vela are timed as whole processes.
The runtimes are timed on `invoke()` alone, which leaves out their start-up and so favours them. The rounds alternate
between the contenders, and the best of each is kept. Exits 1 if the outputs differ from the reference kernels'.
"""

import argparse
import json
import math
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

TARGET = "ethos-u55-128"
ELEMENT_BYTES = {"int8": 1, "uint8": 1, "int16": 2, "int32": 4}
BATCH = 100

REFERENCE = """
import tensorflow as tf
kernels = tf.lite.experimental.OpResolverType.BUILTIN_REF
Interpreter = lambda model, num_threads: tf.lite.Interpreter(model, experimental_op_resolver_type=kernels)
"""
OPTIMISED = "from ai_edge_litert.interpreter import Interpreter"
# Arguments: the model, the inputs, a file for the last output, the threads. Prints the seconds of a warm pass.
INVOKE = """
import sys, time
import numpy as np
interpreter = Interpreter(sys.argv[1], num_threads=int(sys.argv[4]))
interpreter.allocate_tensors()
(given,), (result,) = interpreter.get_input_details(), interpreter.get_output_details()
for _ in range(2):
    seconds = 0
    for values in np.fromfile(sys.argv[2], given["dtype"]).reshape(-1, *given["shape"]):
        interpreter.set_tensor(given["index"], values)
        start = time.perf_counter()
        interpreter.invoke()
        seconds += time.perf_counter() - start
interpreter.get_tensor(result["index"]).tofile(sys.argv[3])
print(seconds)
"""

Command = Sequence[str | Path]


def output_of(command: Command) -> str:
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        sys.exit(f"{command[0]} failed: {result.stderr.strip() or result.stdout.strip()}")
    return result.stdout


def seconds_of(command: Command) -> float:
    start = time.perf_counter()
    output_of(command)
    return time.perf_counter() - start


def race(rounds: int, work: str, ours: Command, peer: str, theirs: Callable[[], float]) -> None:
    times = [(seconds_of(ours), theirs()) for _ in range(rounds)]
    best, peer_best = (min(column) for column in zip(*times, strict=True))
    print(f"| {work} | {best * 1000:.1f} ms | {peer}: {peer_best * 1000:.0f} ms | {peer_best / best:.2f} |")


def input_bytes(program: Path) -> int:
    (port,) = json.loads((program / "program.json").read_text(encoding="utf-8"))["inputs"]
    return int(math.prod(port["shape"])) * ELEMENT_BYTES[port["type"]]


def compare(args: argparse.Namespace, scratch: Path) -> bool:
    opgate, model, row = args.opgate, args.model, partial(race, args.rounds)
    program, one, many, ours, theirs = (scratch / name for name in ("program", "one", "many", "ours", "theirs"))
    compiled = scratch / f"{model.stem}_vela.tflite"

    def vela() -> float:
        options = ["--accelerator-config", TARGET, "--output-dir", str(scratch)]
        return seconds_of([args.vela_python, "-m", "ethosu.vela", model, *options])

    def invoke(python: str, kernels: str, inputs: Path, threads: int) -> float:
        return float(output_of([python, "-c", kernels + INVOKE, model, inputs, theirs, str(threads)]))

    print("| Work | opgate | Peer | Times as fast |\n|---|---|---|---|")
    row("lower", [opgate, "lower", model, "--target", TARGET, "--output", program], "Vela", vela)
    row("compile", [opgate, "compile", model, "--target", TARGET, "--output", scratch / "npu.tflite"], "Vela", vela)

    one.write_bytes(random.Random(0).randbytes(input_bytes(program)))
    many.write_bytes(random.Random(1).randbytes(BATCH * input_bytes(program)))
    reference = partial(invoke, args.tflite_python, REFERENCE, one, 1)
    row("run Vela's file", [opgate, "run", compiled, "--input", one, "--output", ours], "reference", reference)
    same = ours.read_bytes() == theirs.read_bytes()
    for threads in sorted({1, os.cpu_count() or 1}):
        run = [opgate, "run", compiled, "--batch", f"--threads={threads}", "--input", many, "--output", ours]
        optimised = partial(invoke, args.litert_python, OPTIMISED, many, threads)
        row(f"run {BATCH} inputs, --threads {threads}", run, "LiteRT", optimised)
    verify = min(seconds_of([opgate, "verify", model, compiled]) for _ in range(args.rounds))
    print(f"| verify Vela's file | {verify * 1000:.0f} ms | | |")
    return same


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", help="a release build of the command")
    parser.add_argument("model", type=Path)
    parser.add_argument("--vela-python", required=True, help="a Python that has ethos-u-vela")
    parser.add_argument("--tflite-python", required=True, help="a Python that has tensorflow-cpu")
    parser.add_argument("--litert-python", required=True, help="a Python that has ai-edge-litert")
    parser.add_argument("--rounds", type=int, default=5)
    with tempfile.TemporaryDirectory() as scratch:
        same = compare(parser.parse_args(), Path(scratch))
    print("\nThe outputs are identical." if same else "\nThe outputs DIFFER.")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
