"""Judges `opgate fix` on generated models, with LiteRT's reference kernels, TensorFlow Lite Micro and Vela.

Each model is fixed twice: with --change-ports, and with --exact. Prints each fault with the model that shows it, and
then the totals. The exit status is 1 if there were more faults than --allow.
"""

import argparse
import json
import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from numpy.typing import NDArray

from campaign.choices import Choices
from campaign.command import Opgate, Report
from campaign.fix_layers import generate
from campaign.interpreters import complaints, run_in_micro
from campaign.model import Model
from campaign.vela import RELEASE, Vela, operator_codes
from campaign.writer import to_bytes

Port = dict[str, Any]
RUNS = 4
ELEMENTWISE = ("ADD", "SUB", "MUL", "DIV", "MAXIMUM", "MINIMUM", "CONCATENATION", "PACK")
SIZES_FIRST = ("SPLIT", "TRANSPOSE_CONV")


def load(model: bytes) -> Interpreter:
    interpreter = Interpreter(
        model_content=model,
        experimental_op_resolver_type=OpResolverType.BUILTIN_REF,
        experimental_preserve_all_tensors=True,
    )
    interpreter.allocate_tensors()
    return interpreter


def values_for(port: Port, random: np.random.Generator, run: int) -> NDArray[Any]:
    """Wide integers may be sizes or divisors, and so are all 1."""
    if port["dtype"] not in (np.int8, np.uint8, np.int16):
        low = 0.1 if port["dtype"] == np.float32 else 1
        return np.asarray(random.uniform(low, 1.9, port["shape"])).astype(port["dtype"])
    limits = np.iinfo(port["dtype"])
    values = np.asarray(random.integers(limits.min, limits.max + 1, port["shape"]))
    if run == 1:
        values = np.where(values % 2 == 0, limits.min, limits.max)
    return np.asarray(values if run != 2 else np.clip(values // 8 + port["quantization"][1], limits.min, limits.max))


def real(values: NDArray[Any], port: Port) -> NDArray[Any]:
    scale, zero_point = port["quantization"]
    return np.asarray((values.astype(np.float64) - zero_point) * (scale or 1))


def run_both(old: Interpreter, new: Interpreter, run: int) -> None:
    random = np.random.default_rng(run)
    for theirs, ours in zip(old.get_input_details(), new.get_input_details(), strict=True):
        values = values_for(ours, random, run).astype(ours["dtype"])
        new.set_tensor(ours["index"], values)
        same = theirs["dtype"] == ours["dtype"]
        old.set_tensor(theirs["index"], values if same else real(values, ours).astype(theirs["dtype"]))
    old.invoke()


def differences(old: Interpreter, new: Interpreter) -> Iterator[tuple[str, float]]:
    """How far apart each tensor that both models have is, in steps, in the order in which the old one writes them."""
    theirs, ours = ({port["name"]: port for port in each.get_tensor_details()} for each in (old, new))
    written = {index for op in old._get_ops_details() for index in op["outputs"]}
    for name, port in theirs.items():
        if name not in ours or port["index"] not in written or not port["shape"].all():
            continue
        wanted, got = old.get_tensor(port["index"]), new.get_tensor(ours[name]["index"])
        if wanted.shape != got.shape:
            yield name, np.inf
        elif wanted.dtype == np.float32 and got.dtype != np.float32:
            yield name, np.rint(np.abs(wanted - real(got, ours[name])).max() / ours[name]["quantization"][0])
        elif not np.array_equal(wanted, got, equal_nan=True):
            yield name, np.abs(wanted.astype(np.float64) - got).max()


def compare(pair: bytes, allowed: dict[int, int]) -> None:
    """Raises ValueError unless the first tensor that differs is within what its model's rewrites may do.

    Later ones can be further off, since later layers enlarge a step.
    """
    number, split = int.from_bytes(pair[:4], "little"), int.from_bytes(pair[4:8], "little")
    old = load(pair[8 : 8 + split])
    new = load(pair[8 + split :])
    for run in range(RUNS):
        try:
            run_both(old, new, run)
        except RuntimeError:
            continue  # Such as a root of a negative number.
        new.invoke()
        first = next(((name, steps) for name, steps in differences(old, new) if steps), None)
        if first and first[1] > allowed[number]:
            os.ftruncate(2, 0)
            raise ValueError(f"{first[0]} is {first[1]:g} steps off")


def takes_sizes(model: Model) -> bool:
    """Whether an axis, a size or the like is an input, for which no random value is right."""
    given = [tensor for tensor in model.inputs() if tensor.type in ("int32", "int64") and not tensor.scales]
    return any(
        tensor in given and (op.type not in ELEMENTWISE and tensor is not op.inputs[0] or op.type in SIZES_FIRST)
        for op in model.operators
        for tensor in op.operands()
    )


def invoke(model: bytes) -> None:
    run_both(load(model), load(model), 0)


def cpu_operators(compiled: bytes) -> int:
    return sum(code is not None for code in operator_codes(compiled))


class Judge:
    def __init__(self, opgate: Opgate, compiles: bool) -> None:
        self.opgate = opgate
        self.totals: Counter[str] = Counter()
        self.rewrites: Counter[str] = Counter()
        self.one_step = {rule["id"] for rule in opgate.ask("rules")["rewrites"] if rule["fidelity"] != "exact"}
        self.vela = Vela(opgate.target, opgate.scratch) if compiles else None

    def fix(self, model: bytes, option: str) -> tuple[bytes, Report]:
        output = self.opgate.scratch / "fixed.tflite"
        report = self.opgate.ask("fix", self.opgate.saved("given", model), option, "--output", output)
        return output.read_bytes(), report

    def compiler_fault(self, model: bytes, fixed: bytes, report: Report) -> str:
        if not self.vela or report["after"]["hazards"]:
            return ""
        before, after = self.vela.compile(model), self.vela.compile(fixed)
        if after.output is None:
            return "" if after.timed_out else f"Vela stops: {after.complaint}"
        self.totals["compiled by Vela"] += 1
        if before.output and cpu_operators(after.output) > cpu_operators(before.output):
            return "Vela leaves more on the CPU"
        right = self.opgate.verify(fixed, after.output) if "u85" not in self.opgate.target else None
        self.totals["verified"] += right is True
        if right is not False:
            return ""
        files = self.opgate.saved("source", fixed), self.opgate.saved("compiled", after.output)
        outcome = json.loads(self.opgate.run("verify", *files, "--format", "json").stdout)["outcome"]
        return "Vela's program differs" if outcome == "differ" else "Vela's commands break a rule"

    def needs_npu(self, fixed: bytes) -> bool:
        """Whether Micro lacks some of the model's operators, and all of those go to the NPU."""
        path = self.opgate.saved("alone", fixed)
        alone = self.opgate.run("check", path, "--target", "tflite-micro", "--fail-on", "cpu")
        return alone.returncode == 1 and not self.opgate.ask("check", path)["reports"][0].get("firmware")

    def faults(self, models: dict[str, bytes]) -> Iterator[tuple[str, str]]:
        """Only models that LiteRT runs count."""
        cases = []
        for (name, model), complaint in zip(models.items(), complaints(invoke, list(models.values())), strict=True):
            self.totals["that LiteRT runs"] += not complaint
            for option in () if complaint else ("--change-ports", "--exact"):
                fixed, report = self.fix(model, option)
                if report["changes"]:
                    cases.append((name, option, model, fixed, report))

        allowed, pairs = {}, []
        for number, (_, option, model, fixed, report) in enumerate(cases):
            used = [rewrite for change in report["changes"] for rewrite in change["rewrites"]]
            self.totals[f"changed with {option}"] += 1
            self.rewrites.update(used if option != "--exact" else [])
            allowed[number] = int(option != "--exact" and bool(self.one_step & set(used)))
            pairs.append(number.to_bytes(4, "little") + len(model).to_bytes(4, "little") + model + fixed)
        in_litert = complaints(partial(compare, allowed=allowed), pairs)
        in_micro = complaints(run_in_micro, [file for _, _, model, fixed, _ in cases for file in (model, fixed)])

        for number, (name, option, model, fixed, report) in enumerate(cases):
            before, after = in_micro[2 * number : 2 * number + 2]
            self.totals["that Micro ran before"] += not before
            if after and not before and self.needs_npu(fixed):
                self.totals["fixed files with an operator that the NPU has and Micro lacks"] += 1
                after = None
            found = [
                in_litert[number] and f"LiteRT: {in_litert[number]}",
                after and not before and f"Micro: {after}",
                self.fix(fixed, option)[0] != fixed and "fixing it again changes it",
                option != "--exact" and self.compiler_fault(model, fixed, report),
            ]
            rewrites = " ".join("+".join(change["rewrites"]) for change in report["changes"])
            yield from ((name, f"{option} {rewrites}: {fault}") for fault in found if fault)


def main() -> int:
    parser = argparse.ArgumentParser("campaign", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("opgate", type=Path, help="the command to test")
    parser.add_argument("--target", default="ethos-u55-128", help="default: %(default)s")
    parser.add_argument("--vela", metavar="RELEASE", help="fix for this release, and do not compile")
    parser.add_argument("--seed", default="1", help="any text (default: %(default)s)")
    parser.add_argument("--count", type=int, default=500, help="how many models to make (default: %(default)s)")
    parser.add_argument("--allow", type=int, default=0, help="how many faults still pass (default: none)")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="save each model that shows a fault here")
    arguments = parser.parse_args()

    models = {f"{arguments.seed}-{n}": generate(Choices(f"{arguments.seed}-{n}")) for n in range(arguments.count)}
    files = {name: to_bytes(model) for name, model in models.items() if not takes_sizes(model)}
    compiles = not arguments.vela and arguments.target.startswith("ethos")
    with tempfile.TemporaryDirectory() as scratch:
        release = arguments.vela or (RELEASE if compiles else "")
        judge = Judge(Opgate(arguments.opgate.resolve(), arguments.target, release, Path(scratch)), compiles)
        faults = list(judge.faults(files))
    for name, fault in faults:
        print(f"{name} {fault}", *(f"    {line}" for line in models[name].listing()), sep="\n")
        if arguments.keep:
            arguments.keep.mkdir(parents=True, exist_ok=True)
            (arguments.keep / f"{name}.tflite").write_bytes(files[name])
    print(f"{len(models)} models of seed {arguments.seed}, for {arguments.target} {release}:")
    print(*(f"{count:7} {what}" for what, count in [*judge.totals.items(), ("faults", len(faults))]), sep="\n")
    print("rewrites:", ", ".join(f"{name} {count}" for name, count in judge.rewrites.most_common()))
    return int(len(faults) > arguments.allow)


if __name__ == "__main__":
    sys.exit(main())
