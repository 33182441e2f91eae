"""Compiles each misuse here, and checks that the compiler says what is wrong, briefly, on the file's own line.

A misuse is a line `#if defined(NAME)  // error: WORDS` or its `#elif`. With no such macro a file must compile, which
the build sees to. Usage: run.py COMPILER [FLAG...]
"""

import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
MOST_LINES = 30


def misuses() -> Iterator[tuple[Path, str, str]]:
    for source in sorted(HERE.glob("*.cpp")):
        for condition, words in re.findall(r"^#(?:el)?if (.*)// error: (.*)", source.read_text(), re.MULTILINE):
            for macro in re.findall(r"(?<!!)defined\((\w+)\)", condition):
                yield source, macro, words


def fault(command: list[str], source: Path, macro: str, words: str) -> str | None:
    done = subprocess.run(
        [*command, "-fsyntax-only", "-DMISUSE", f"-D{macro}", source], capture_output=True, text=True, check=False
    )
    lines = len(done.stderr.splitlines())
    if done.returncode == 0:
        return "it compiles"
    if words not in done.stderr:
        return f"the error does not say '{words}':\n{done.stderr}"
    if not re.search(rf"{source.name}:\d+:\d+:", done.stderr):
        return f"the error names no line of the file:\n{done.stderr}"
    return f"the error has {lines} lines:\n{done.stderr}" if lines > MOST_LINES else None


def main() -> int:
    command = [*sys.argv[1:], "-std=c++20", "-Werror=deprecated-declarations"]
    cases = list(misuses())
    with tempfile.TemporaryDirectory() as folder:
        # Nearly all the time would go on the headers. Both compilers look for this beside an -include.
        header = Path(folder, "common.hpp")
        header.write_text("#include <vector>\n#include <opgate/bind/target.hpp>\n")
        subprocess.run([*command, "-c", "-x", "c++-header", header, "-o", f"{header}.gch"], check=True)
        command += ["-include", str(header)]
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            faults = list(pool.map(lambda case: fault(command, *case), cases))
    for (source, macro, _), found in zip(cases, faults, strict=True):
        print(f"{source.name} {macro}: {found or 'refused'}")
    return 1 if any(faults) or not cases else 0


if __name__ == "__main__":
    sys.exit(main())
