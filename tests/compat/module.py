"""The installed Python module still has the names and signatures of release 0.1.0, and runs its example."""

import inspect
import json
import runpy
import sys
from pathlib import Path

import opgate

HERE = Path(__file__).resolve().parent


def find(name):
    """A function, class or constant; a field of a class counts if the class declares it."""
    owner, _, member = name.partition(".")
    found = getattr(opgate, owner)
    if not member:
        return found
    if any(member in getattr(base, "__annotations__", {}) for base in found.__mro__):
        return None
    return getattr(found, member)


def call_faults(name, function, old):
    """Every call that the old parameters allowed must still bind, to parameters of the same names and defaults."""
    signature = inspect.signature(function)
    positional = [p["name"] for p in old if p["kind"] == "POSITIONAL_OR_KEYWORD"]
    by_name = {p["name"]: p["name"] for p in old if "VAR" not in p["kind"]}
    needed = {p["name"]: p["name"] for p in old if "VAR" not in p["kind"] and "default" not in p}
    more = [None] * 3 if any(p["kind"] == "VAR_POSITIONAL" for p in old) else []
    rest = {key: key for key in by_name if key not in positional}
    for arguments, keywords in ([], needed), ([], by_name), (positional + more, rest):
        try:
            bound = signature.bind(*arguments, **keywords).arguments
        except TypeError as error:
            yield f"{name}: {error}"
        else:
            yield from (f"{name}: {key} has moved" for key in positional[: len(arguments)] if bound.get(key) != key)
    for p in old:
        now = signature.parameters.get(p["name"])
        # None may come to stand for the same default.
        if now and p.get("default") is not None and now.default is not None and repr(now.default) != p["default"]:
            yield f"{name}: the default of {p['name']} was {p['default']}, and is {now.default!r}"


def name_faults():
    for name, parameters in json.loads((HERE / "module.json").read_bytes()).items():
        try:
            found = find(name)
        except AttributeError:
            yield f"{name} is gone"
            continue
        if "." not in name and not name.startswith("_") and name not in opgate.__all__:
            yield f"{name} is no longer in __all__"
        if parameters is not None:
            yield from call_faults(name, found, parameters)
    if not issubclass(opgate.Declined, opgate.Error) or not issubclass(opgate.Error, ValueError):
        yield "the exceptions have other bases"


if __name__ == "__main__":
    faults = sorted(set(name_faults()))
    runpy.run_path(str(HERE / "examples" / "partitioner.py"), run_name="__main__")
    program = opgate.lower(HERE / "examples" / "models" / "keyword_spotter.tflite")
    faults += [f"Program.{name} is gone" for name in ("inputs", "outputs", "segments") if not hasattr(program, name)]
    sys.exit("\n".join(faults) or 0)
