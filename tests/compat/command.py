"""command.py OPGATE: the command still has the targets, rule ids, flags, exit statuses and JSON fields of release 0.1.0."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
UPGRADING = HERE.parent.parent / "docs" / "upgrading.md"
SEGMENTER, SPOTTER = "examples/models/segmenter.tflite", "examples/models/keyword_spotter.tflite"
NNAPI, PARTIAL = "examples/models/mixed.nnapi.json", "examples/operators/partial_softmax.json"


def opgate(*arguments, stdin=b""):
    return subprocess.run([os.path.abspath(sys.argv[1]), *map(str, arguments)], cwd=HERE, input=stdin, capture_output=True)


def documents(work):
    """JSON of every kind, which between them have each object at least once."""
    for arguments in (
        [SEGMENTER, "no-such-file.tflite"],
        [PARTIAL],
        [NNAPI, "--backends", "ethos-u55-128,armnn-cpuref"],
    ):
        kind = "report with backends" if "--backends" in arguments else "report"
        yield kind, json.loads(opgate("check", *arguments, "--format", "json").stdout)
    yield "rules", json.loads(opgate("rules", "--target", "ethos-u55", "--op", "CONV_2D", "--format", "json").stdout)
    for model in SEGMENTER, SPOTTER:
        folder = work / Path(model).stem
        opgate("lower", model, "--output", folder)
        yield "program", json.loads((folder / "program.json").read_bytes())


def objects(path, value):
    """Each object within a value, with its path. A primitive's fields depend on its type."""
    if isinstance(value, list):
        for element in value:
            yield from objects(path + "[]", element)
    elif isinstance(value, dict) and not path.endswith(".limits"):
        yield path, value
        if path.endswith(".primitives[]") and value.get("type") in ("conv", "depthwise"):
            path += " with weights"
            yield path, value
        for key, member in value.items():
            yield from objects(f"{path}.{key}", member)


def type_of(value):
    return {bool: "flag", int: "number", float: "number", str: "text", list: "list", dict: "object"}.get(type(value))


def json_faults(fields, work):
    seen = set()
    for kind, document in documents(work):
        for path, found in objects(kind, document):
            seen.add(path)
            for key, types in fields.get(path, {}).items():
                if key not in found:
                    yield f"{path} has lost the field {key}"
                elif types and found[key] is not None and type_of(found[key]) not in types:
                    yield f"{path}.{key} was a {' or '.join(types)}, and is a {type_of(found[key])}"
    yield from (f"no JSON has {path}" for path in fields.keys() - seen)


def rule_faults(ids_by_target):
    """A corrected verdict may take a rule off a target. Users must then be told, and its id must still be known."""
    announced = UPGRADING.read_text(encoding="utf-8") if UPGRADING.exists() else ""
    for target, releases in ids_by_target.items():
        for release, ids in releases.items():
            listing = opgate("rules", "--target", target, *(["--vela", release] if release else []), "--format", "json")
            if listing.returncode != 0:
                yield f"{target} {release} is no longer a target"
                continue
            for lost in set(ids.split()) - {rule["id"] for rule in json.loads(listing.stdout)["rules"]}:
                if opgate("explain", lost).returncode != 0:
                    yield f"the rule id {lost} is no longer known"
                elif f"`{lost}`" not in announced:
                    yield f"{target} {release} has lost the rule {lost}, and docs/upgrading.md does not name it"


def status_faults(release, work):
    malformed = work / "malformed.json"
    malformed.write_text('{"format": 1, "operator": "ADD", "inputs": [], "outputs": [{"type": "int8", "shape": [1]}]}')
    program, given, result = work / "program", work / "input.bin", work / "output.bin"
    given.write_bytes(bytes(release["spotter_input_bytes"]))
    calls = [
        (0, ["--help"]),
        (0, ["-h"]),
        (0, ["--version"]),
        (0, ["targets"]),
        (0, ["explain", "op.unsupported"]),
        *((0, [command, "--help"]) for command in ("check", "rules", "explain", "targets", "lower", "run")),
        *((0, ["check", PARTIAL, "--target", name]) for name in release["target_names"]),
        *((0, ["check", PARTIAL, "--vela", version]) for version in ("5.2", "5.1", "5.1.0", "3.12")),
        *((0, ["check", SEGMENTER, "--format", form]) for form in ("text", "json", "markdown", "html", "resolver")),
        *((0, ["rules", "-t", "ethos-u55", "--op", "ADD,MUL", "-f", form]) for form in ("text", "json", "markdown")),
        (0, ["rules", "--accelerator-config", "ethos-u55-128", "--vela", "5.1", "--op", "ADD"]),
        (0, ["check", SEGMENTER, SPOTTER, "-t", "ethos-u55,ethos-u85", "-f", "text", "-v"]),
        (0, ["check", SEGMENTER, "--accelerator-config", "ethos-u65-256", "--verbose"]),
        (0, ["check", SEGMENTER, "--target", "all"]),
        (0, ["check", NNAPI, "--backends", "ethos-u55,armnn-cpuref"]),
        (0, ["check", SPOTTER, "--fail-on", "cpu"]),
        (0, ["check", SPOTTER, "--target", "armnn-cpuref", "--fail-on", "hazard"]),
        (1, ["check", SPOTTER, "--fail-on", "cpu,hazard", "--ignore-ops", "SOFTMAX"]),
        (0, ["check", SPOTTER, "--fail-on", "cpu", "--ignore-ops", "SOFTMAX", "--allow", "SOFTMAX,op.unsupported"]),
        (1, ["check", malformed]),
        (1, ["lower", malformed, "--format", "text"]),
        (0, ["lower", SPOTTER, "-t", "ethos-u65-256", "--vela", "5.1", "-f", "text"]),
        (0, ["lower", SPOTTER, "--accelerator-config", "ethos-u55-128", "-o", work / "other"]),
        (0, ["lower", SPOTTER, "--target", "ethos-u55-128", "--output", program]),
        (0, ["run", program, "--input", given, "--output", result]),
        (0, ["run", program, "-i", given, "-o", result, "--segment", "0"]),
        (2, []),
        (2, ["check", "no-such-file.tflite"]),
        (2, ["check", SEGMENTER, "--target", "no-such-target"]),
        (2, ["check", SEGMENTER, "--no-such-flag"]),
        (2, ["explain", "no.such-rule"]),
        (2, ["run", work / "no-such-program"]),
    ]
    for expected, arguments in calls:
        done = opgate(*arguments)
        if done.returncode != expected:
            yield f"opgate {' '.join(map(str, arguments))} exits {done.returncode}, not {expected}: {done.stderr!r}"
    if opgate("check", "-", stdin=(HERE / SPOTTER).read_bytes()).returncode != 0:
        yield "opgate check - no longer reads standard input"


def main():
    release = json.loads((HERE / "command.json").read_bytes())
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        faults = {*rule_faults(release["rules"]), *json_faults(release["fields"], work), *status_faults(release, work)}
    print("\n".join(sorted(faults)))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
