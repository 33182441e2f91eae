#!/usr/bin/env python3
"""Rewrites cmake/hot_code.ld from what `opgate check` runs on some models. Needs valgrind and the release build.

    tools/hot_code.py MODEL...

Most of a short check goes on mapping the program's pages, so the linker is told to put that code side by side. A list
that is out of date costs a little time and nothing else.
"""

import bisect
import re
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from os.path import commonprefix
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "release"
# Code goes with the first of these shares of the models that run it.
TIERS = (0.9, 0.4, 0.0)
INPUT_SECTION = re.compile(r"^ (\.text\S*)\s+0x(\w+)\s+0x(?!0 )\w+ (?:\S*/)?(\S+)$", re.MULTILINE)


def link(program: Path) -> list[tuple[int, str]]:
    """Links the command again, and gives each piece of its code, by address, as a linker script would name it."""
    commands = subprocess.check_output(["ninja", "-t", "commands", "opgate"], cwd=BUILD, text=True)
    command = commands.splitlines()[-1].replace("-o opgate", f"-Wl,--print-map,--no-demangle -o {program}")
    layout = subprocess.check_output(command, shell=True, cwd=BUILD, text=True).partition("memory map")[2]
    pieces = []
    for section, address, source in INPUT_SECTION.findall(layout):
        # The C library has a section for each file, and not for each function. Valgrind never picks the AVX-512 ones.
        file = re.fullmatch(r"lib(?:c|m-.*|gcc.*)\.a\((.*)\)|(crt.*)", source)
        name = f"*{re.sub('-avx.*', '-[ae]v[xe]*', file[1] or file[2])}(.text*)" if file else section
        pieces.append((int(address, 16), name))
    return sorted(pieces)


def pieces_run(program: Path, model: str, pieces: list[tuple[int, str]]) -> set[str]:
    trace = program.with_suffix(".trace")
    options = ["--quiet", "--tool=callgrind", "--dump-instr=yes", "--compress-pos=no", f"--callgrind-out-file={trace}"]
    subprocess.run(["valgrind", *options, program, "check", model], stdout=subprocess.DEVNULL, check=False)
    addresses = {int(text, 16) for text in re.findall(r"^0x(\w+)", trace.read_text(), re.MULTILINE)}
    return {pieces[bisect.bisect(pieces, address, key=lambda piece: piece[0]) - 1][1] for address in addresses}


def shortened(name: str, others: list[str]) -> str:
    """The shortest pattern that matches none of the others, which are sorted."""
    at = bisect.bisect(others, name)
    shared = max((len(commonprefix([name, other])) for other in others[max(at - 1, 0) : at + 1]), default=0)
    return name if shared == len(name) else name[: shared + 1] + "*"


def main(models: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, "opgate")
        pieces = link(program)
        runs = Counter(name for model in models for name in pieces_run(program, model, pieces))
    left = {name for _, name in pieces}
    lines = ["/* The code that `opgate check` runs, written by tools/hot_code.py. */", "SECTIONS { .text.check : {"]
    for share in TIERS:
        hot = {name for name in left if runs[name] > share * len(models)}
        left -= hot
        others = sorted(left)
        members = sorted(name for name in hot if name.startswith("*"))
        functions = sorted({shortened(name, others) for name in hot if name.startswith(".text.")})
        lines += textwrap.wrap(
            " ".join([*members, "*(", *functions, ")"]), 120, break_long_words=False, break_on_hyphens=False
        )
    lines.append("} } INSERT BEFORE .text;\n")
    (ROOT / "cmake" / "hot_code.ld").write_text("\n".join(lines))


if __name__ == "__main__":
    main(sys.argv[1:] or sys.exit(__doc__))
