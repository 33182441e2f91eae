"""Whole processes: the command beside Vela, growth with the model, and the cost of compiling a host."""

import argparse
import json
import shlex
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import geometric_mean

Command = Sequence[str | Path]

ROOT = Path(__file__).resolve().parent.parent
SIZES = (1_000, 10_000, 100_000)
BLOCKS = (20, 200)


def milliseconds(command: Command, runs: int, warmup: int = 1) -> float:
    """The median wall time."""
    with tempfile.NamedTemporaryFile("r") as results:
        options = ["--shell=none", "--ignore-failure", f"--runs={runs}", f"--warmup={warmup}"]
        timer = ["hyperfine", *options, f"--export-json={results.name}", shlex.join(map(str, command))]
        subprocess.run(timer, check=True, capture_output=True)
        return 1e3 * float(json.loads(Path(results.name).read_text())["results"][0]["median"])


def resident_mib(command: Command) -> float:
    """The peak. It fails if the command does, so that no error passes for a quick answer."""
    timed = subprocess.run(
        ["time", "--format=%M", *command], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    return int(timed.stderr.split()[-1]) / 1024


def beside_vela(opgate: Path, vela: Path, models: Path, scratch: Path) -> None:
    def compile_with_vela(model: Path) -> Command:
        return [vela, model, "--accelerator-config=ethos-u55-128", "--output-dir", scratch]

    mobilenet = models / "mobilenet_v2_pytorch.tflite"
    ours, theirs = resident_mib([opgate, "check", mobilenet]), resident_mib(compile_with_vela(mobilenet))
    print(f"MobileNetV2, resident: {ours:.1f} MiB; Vela: {theirs:.0f} MiB")

    files = sorted(models.glob("*.tflite"))
    empty = scratch / "empty"
    subprocess.run(["c++", "-O2", "-static", "-xc++", "-", "-o", empty], input=b"int main() {}", check=True)
    # In turns, so that a change in the machine's speed falls on both.
    pairs = [(milliseconds([opgate, "check", file], 100, 10), milliseconds([empty], 100, 10)) for file in files]
    ours, floor = (geometric_mean(column) for column in zip(*pairs, strict=True))
    theirs = geometric_mean(milliseconds(compile_with_vela(file), runs=1, warmup=0) for file in files)
    print(f"{len(files)} models, geometric mean: {ours:.2f} ms; Vela: {theirs:.0f} ms; ratio {theirs / ours:.0f}")
    print(f"an empty static process: {floor:.2f} ms; check takes {ours / floor:.2f} times that")


def write_nnapi(path: Path, count: int, chain: bool) -> None:
    """The same graphs as make_models.cpp writes."""
    operand = {"type": "TENSOR_QUANT8_ASYMM_SIGNED", "dimensions": [1, 8, 8, 8], "scale": 0.1}
    operations = [
        {"type": "SIN" if i % 10 == 9 else "RELU", "inputs": [i if chain else 0], "outputs": [i + 1]}
        for i in range(count)
    ]
    outputs = [count] if chain else list(range(1, count + 1))
    model = {
        "format": 1,
        "operands": [operand] * (count + 1),
        "operations": operations,
        "inputs": [0],
        "outputs": outputs,
    }
    path.write_text(json.dumps(model))


def print_row(label: str, commands: Iterable[Command]) -> None:
    cells = (f"{milliseconds(each, runs=3, warmup=0):9.1f} ms {resident_mib(each):5.1f} MiB" for each in commands)
    print(label.ljust(24) + "".join(cells))


def growth_of_check(opgate: Path, scratch: Path) -> None:
    print("operators".ljust(24) + "".join(f"{size:>22,}" for size in SIZES))
    for shape in ("chain", "wide"):
        for size in SIZES:
            write_nnapi(scratch / f"{shape}-{size}.json", size, shape == "chain")
        cases = [("tflite", form) for form in ("text", "json", "markdown", "html", "resolver")] + [("json", "text")]
        for suffix, form in cases:
            models = (scratch / f"{shape}-{size}.{suffix}" for size in SIZES)
            print_row(f"{shape} {suffix} to {form}", ([opgate, "check", model, "-f", form] for model in models))

    huge: Command = [opgate, "check", scratch / "huge.tflite", "--fail-on", "cpu"]
    print(f"3 GiB of weights, all summed: {resident_mib(huge):.1f} MiB, {milliseconds(huge, runs=1, warmup=0):.0f} ms")


def growth_of_the_rest(opgate: Path, scratch: Path) -> None:
    """Each reads what the one before wrote."""
    print("blocks".ljust(24) + "".join(f"{count:>22,}" for count in BLOCKS))
    for words in (
        "fix {0}.tflite --output {0}-fixed.tflite",
        "compile {0}-fixed.tflite --output {0}-npu.tflite",
        "compile {0}-fixed.tflite --output {0}-small.tflite --optimise size",
        "verify {0}-fixed.tflite {0}-npu.tflite",
        "check {0}.tosa --fail-on cpu",
    ):
        label = " ".join(word for word in words.split() if "{" not in word and word != "--output")
        stems = (scratch / f"blocks-{count}" for count in BLOCKS)
        print_row(label, ([opgate, *(word.format(stem) for word in words.split())] for stem in stems))


def build_cost() -> None:
    for source in sorted((ROOT / "benchmarks" / "build_cost").glob("*.cpp")):
        command: Command = ["g++", "-std=c++20", "-O2", "-I", ROOT / "include", "-c", source, "-o", "/dev/null"]
        resident_mib(command)
        print(f"compiling {source.name}: {milliseconds(command, runs=3, warmup=0) / 1e3:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("opgate", type=Path)
    parser.add_argument("vela", type=Path)
    parser.add_argument("models", type=Path, help="the folder of published models")
    parser.add_argument("scratch", type=Path, help="the folder that make_models wrote to")
    arguments = parser.parse_args()
    beside_vela(arguments.opgate, arguments.vela, arguments.models, arguments.scratch)
    growth_of_check(arguments.opgate, arguments.scratch)
    growth_of_the_rest(arguments.opgate, arguments.scratch)
    build_cost()


if __name__ == "__main__":
    main()
