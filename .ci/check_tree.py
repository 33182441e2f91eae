"""Checks what no compiler does: that layers include only downwards, front ends stay thin, and errors have codes."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HEADERS = ROOT / "include" / "opgate"
SOURCES = ROOT / "src"

# A file includes only its own part and those of earlier rows. A part is a directory, or a header at the top.
LAYERS = [
    ["view"],
    ["core"],
    ["shape", "bind", "graph"],
    ["rules", "passes", "prebuilt.hpp", "prebuilt_docs.hpp"],
    ["targets", "frontend", "analysis"],
    ["compiler", "kernel"],
    ["rewrite"],
    ["report"],
    ["check.hpp", "sheet.hpp"],
    ["model.hpp"],
    ["src/io", "src/fmt.cpp"],
    ["src/registry"],
    ["src/advice"],
    ["src/ethos_u"],
    ["src/rewrite"],
    ["src/render"],
    ["src/cli", "src/c_api", "src/python", "src/web"],
]
LAYER = {part: number for number, parts in enumerate(LAYERS) for part in parts}

# Checking an operator must not pull in what a host may not have.
LIBRARY_USERS = {
    "boost": {"bind", "targets", "compiler", "kernel"},
    "fmt": {"frontend", "analysis", "compiler", "report"},
    "nlohmann": {"frontend", "compiler", "report"},
    "flatbuffers": {"frontend"},
}


def part_of(path: Path) -> str:
    if path.is_relative_to(SOURCES):
        return "src/" + path.relative_to(SOURCES).parts[0]
    return path.relative_to(HEADERS).parts[0]


def has_moved(header: Path) -> bool:
    return header.is_file() and "\n// Moved." in header.read_text()


def layer_faults() -> Iterator[str]:
    for path in sorted([*HEADERS.rglob("*.hpp"), *SOURCES.rglob("*.[ch]pp")]):
        own, shown = part_of(path), path.relative_to(ROOT)
        if own not in LAYER:
            yield f"{shown} is in no layer"
            continue
        for folder, rest in re.findall(r'^#include [<"](\w+)/(.+)[>"]', path.read_text(), re.MULTILINE):
            if path.is_relative_to(HEADERS) and own not in LIBRARY_USERS.get(folder, {own}):
                yield f"{shown} includes {folder}, which {own} must do without"
            included = HEADERS / rest if folder == "opgate" else SOURCES / folder / rest
            if not included.is_file():
                continue
            if part_of(included) != own and LAYER.get(part_of(included), 0) >= LAYER[own]:
                yield f"{shown} includes {folder}/{rest}, which is not in a lower layer"
            if has_moved(included):
                yield f"{shown} includes {folder}/{rest}, which has moved"


def front_end_faults() -> Iterator[str]:
    """What the command, C or Python needs of the library, any host may need: so it must be public."""
    for folder in ("cli", "c_api", "python", "web"):
        for path in sorted((SOURCES / folder).glob("*.[ch]pp")):
            if found := re.search(r"\bdetail::\w*|/detail/\w*", path.read_text()):
                yield f"{path.relative_to(ROOT)} uses {found[0]}, which is private to the library"


def error_faults() -> Iterator[str]:
    """Programs act on an Error's code, so none is left to the default."""
    for path in sorted([*HEADERS.rglob("*.hpp"), *SOURCES.rglob("*.[ch]pp")]):
        text = path.read_text()
        for found in re.finditer(r"\bthrow Error[({](?![^,;]*(ErrorCode::|\bcode(\(\))?,))", text):
            line = text.count("\n", 0, found.start()) + 1
            yield f"{path.relative_to(ROOT)}:{line} throws an Error with no ErrorCode"


def main() -> int:
    faults = [*layer_faults(), *front_end_faults(), *error_faults()]
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
