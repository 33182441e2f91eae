"""Compiles generated models with `opgate compile`, and compares each result with its source by `opgate verify`.

Each model gets a chip, a goal and a memory mode by chance. One in four is a deeper stack of image layers, which is what
cascades are made of. The exit status is 1 if any model is wrong, or is refused with no rule named.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from enum import Enum
from functools import partial
from pathlib import Path

from campaign import arithmetic, movement, windows
from campaign.choices import Choices
from campaign.generator import extend, generate
from campaign.model import Model, Tensor
from campaign.network import Network
from campaign.shrink import cut
from campaign.writer import to_bytes

CHIPS = [f"ethos-u55-{size}" for size in (32, 64, 128, 256)] + ["ethos-u65-256", "ethos-u65-512"]
RULE_ID = re.compile(r"^opgate: cannot (?:lower|compile) .*?: ([a-z0-9-]+\.[a-z0-9.-]+): ")
LARGEST = 40_000  # elements in a tensor that is built on


class Outcome(Enum):
    EXACT = "compiled, and exact"
    INCOMPARABLE = "compiled, and exact as far as the source has a result"
    ON_CPU = "written with nothing on the NPU"
    DECLINED = "declined by a named rule"
    REFUSED = "refused with no rule named"
    WRONG = "wrong"


FAULTS = (Outcome.REFUSED, Outcome.WRONG)


def residual(net: Network, x: Tensor) -> None:
    y = windows.convolution(net, x, depthwise=True, stride=(1, 1), valid=False)
    if y.shape == x.shape:
        net.add("ADD", [x, y], net.result(x, x.shape, 2), activation=net.activation())


def branches(net: Network, x: Tensor) -> None:
    parts = [windows.convolution(net, x, stride=(1, 1), valid=False) for _ in range(2)]
    parts[1].scales, parts[1].zero_points = parts[0].scales, parts[0].zero_points
    depth = sum(part.shape[3] for part in parts)
    net.add("CONCATENATION", parts, parts[0].like((*x.shape[:3], depth)), axis=3)


def wide_layer(net: Network, x: Tensor) -> None:
    """Enough channels for its weights to come in slices."""
    depth = net.choose.pick([33, 48, 100])
    operands = windows.weights_and_bias(net, x, (depth, 1, 1, x.shape[3]))
    output = net.result(x, (*x.shape[:3], depth), x.shape[3] ** 0.5)
    net.add("CONV_2D", [x, *operands], output, valid=1, stride_h=1, stride_w=1, dilation_h=1, dilation_w=1)


IMAGE_LAYERS: dict[Callable[[Network, Tensor], object], float] = {
    windows.convolution: 5,
    partial(windows.convolution, depthwise=True): 3,
    windows.padded_window: 2,
    windows.pool: 2,
    residual: 2,
    branches: 1,
    wide_layer: 1,
    arithmetic.squash: 1,
    movement.plain_slice: 0.5,
    extend: 3,
}


def image_stack(choose: Choices) -> Model:
    net = Network(choose)
    shape = (1, choose.between(8, 40), choose.between(4, 24), choose.pick([1, 3, 8, 12]))
    net.input(choose.weighted({"int8": 6, "int16": 1, "uint8": 1}), shape)
    for _ in range(choose.between(2, 9)):
        images = [x for x in net.feature_maps if x.rank == 4 and x.scales and "32" not in x.type and x.size <= LARGEST]
        choose.weighted(IMAGE_LAYERS)(net, choose.pick(images) if choose.chance(0.1) else images[-1])
    model = Model(net.operators, [])
    model.outputs = model.loose_ends()
    return model


def any_model(choose: Choices) -> Model:
    return image_stack(choose) if choose.chance(0.25) else generate(choose)


def options_for(choose: Choices) -> list[str]:
    chip = choose.pick(CHIPS)
    modes = ["Shared_Sram", "Shared_Sram", "Sram_Only"] + ["Dedicated_Sram"] * ("u65" in chip)
    options = ["--target", chip, "--memory-mode", choose.pick(modes), "--optimise", choose.pick(["speed", "size"])]
    return options + (["--sram", choose.pick(["1K", "8K", "64K"])] if "Dedicated_Sram" in options else [])


def judge(opgate: Path, scratch: Path, options: list[str], model: Model) -> tuple[Outcome, str]:
    def run(*arguments: str | Path) -> subprocess.CompletedProcess[str]:
        command = [opgate, *arguments, "--format", "json"]
        return subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)

    source, compiled = scratch / "source.tflite", scratch / "compiled.tflite"
    source.write_bytes(to_bytes(model))
    done = run("compile", source, "--output", compiled, *options)
    if done.returncode:
        rule = RULE_ID.match(done.stderr)
        return (Outcome.DECLINED, rule[1]) if rule else (Outcome.REFUSED, done.stderr.strip())
    if not json.loads(done.stdout)["segments"]:
        return Outcome.ON_CPU, ""
    done = run("verify", source, compiled, "--count", "3", "--tolerance", "0")
    outcome = json.loads(done.stdout)["outcome"] if done.stdout else done.stderr.strip()
    return {"agree": Outcome.EXACT, "incomplete": Outcome.INCOMPARABLE}.get(outcome, Outcome.WRONG), outcome


def try_one(name: str, arguments: argparse.Namespace, scratch: Path) -> tuple[Outcome, str]:
    choose = Choices(name)
    options = options_for(choose)
    model = any_model(choose)
    trial = partial(judge, arguments.opgate.resolve(), scratch, options)
    outcome, detail = trial(model)
    if outcome in FAULTS:
        model = cut(model, lambda smaller: trial(smaller)[0] == outcome)
        print(f"{outcome.value}: {name} {' '.join(options)}  {detail}", *model.listing(), sep="\n    ", flush=True)
        if arguments.keep:
            arguments.keep.mkdir(parents=True, exist_ok=True)
            (arguments.keep / f"{name}.tflite").write_bytes(to_bytes(model))
    return outcome, detail


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=1000, help="how many models to make (default: %(default)s)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each model that shows a fault here")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        results = [try_one(f"{arguments.seed}-{n}", arguments, Path(folder)) for n in range(arguments.count)]

    totals = Counter(outcome for outcome, _ in results)
    rules = Counter(rule for outcome, rule in results if outcome == Outcome.DECLINED)
    print(f"opgate compile, {arguments.count} models of seed {arguments.seed}:")
    print(*(f"{totals[outcome]:7} {outcome.value}" for outcome in Outcome if totals[outcome]), sep="\n")
    print("Rules:", ", ".join(f"{rule} {count}" for rule, count in rules.most_common()) or "none")
    return int(any(totals[fault] for fault in FAULTS))


if __name__ == "__main__":
    sys.exit(main())
