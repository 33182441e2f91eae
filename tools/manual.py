#!/usr/bin/env python3
"""Keeps the manual true to the product.

    manual.py update OPGATE    rewrites the generated pages, and the output shown in each `console` block
    manual.py check OPGATE     fails if that would change anything, or if a link leads nowhere
    manual.py extract FOLDER   writes each code sample as PAGE_N.cpp, .c, .py or .cmake, and its output as PAGE_N.txt

OPGATE is the command. A `console` block holds lines that start with `$ `, each followed by its output. Output that ends
in a line `...` is cut to the length that it had. A sample's output is the `text` block after it, behind "It prints:".
"""

import argparse
import difflib
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
SUFFIXES = {"cpp": ".cpp", "c": ".c", "python": ".py", "cmake": ".cmake"}
LINES = re.MULTILINE | re.DOTALL

INDEX = """# Supported operators

This page is generated from the rules. Its table shows which types each target lists, TOSA's apart. A target runs one
only if it also keeps the target's rules, which have a page for each target:

{links}

The list of [hazards](hazards.md) has a page of its own. If a cell names releases, the others lack the operator.

{table}
"""


def written_pages() -> list[Path]:
    pages = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
    return [page for page in pages if page.name not in {"supported-ops.md", "hazards.md"}]


def generated_pages(opgate: Path) -> dict[Path, str]:
    def run(*arguments: str) -> str:
        return subprocess.run([opgate, *arguments], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout

    def rules(*arguments: str) -> str:
        return run("rules", "--vela", "all", "--format", "markdown", *arguments)

    pages = {DOCS / "hazards.md": rules("--hazards")}
    links = []
    owners: dict[str, str] = {}
    names = dict(re.findall(r"^(\S+)\n  is +(.*)", run("targets"), re.MULTILINE))
    for name, summary in names.items():
        page = rules("--target", name)
        owner = owners.setdefault(page.replace(name, ""), name)
        if owner == name:
            pages[DOCS / "targets" / f"{name}.md"] = page
        shared = "" if owner == name else f" It has the rules of {owner}."
        links.append(f"- [{name}](targets/{owner}.md): {summary.rstrip('.')}.{shared}")
    not_tosa = [word for name in names if "tosa" not in name for word in ("--target", name)]
    table = re.sub(r"\[(\w+)\]\(#\w+\)", r"\1", rules(*not_tosa).split("## Summary\n\n")[1].split("\n\n")[0])
    return pages | {DOCS / "supported-ops.md": INDEX.format(links="\n".join(links), table=table)}


def with_fresh_output(page: Path, opgate: Path) -> str:
    """Runs the page's commands in order, in a folder that holds only the examples."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "examples").symlink_to(ROOT / "examples")
        environment = os.environ | {"PATH": f"{opgate.parent}{os.pathsep}{os.environ['PATH']}"}

        def rerun(step: re.Match[str]) -> str:
            command, shown = step[1], step[2].splitlines()
            done = subprocess.run(
                command,
                shell=True,
                cwd=folder,
                env=environment,
                check=False,
                encoding="utf-8",
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
            )
            if done.returncode not in {0, 1}:
                sys.exit(f"{page.name}: `{command}` failed: {done.stdout}")
            lines = done.stdout.splitlines()
            if shown[-1:] == ["..."]:
                lines = [*lines[: len(shown) - 1], "..."]
            return "\n".join([f"$ {command}", *lines, ""])

        def rerun_block(block: re.Match[str]) -> str:
            return re.sub(r"^\$ (.*?)\n(.*?)(?=^\$ |^```)", rerun, block[0], flags=LINES)

        return re.sub(r"^```console\n.*?^```", rerun_block, page.read_text("utf-8"), flags=LINES)


def changes(opgate: Path) -> dict[Path, str | None]:
    """The text that each stale page should have, or None for one that should go."""
    wanted: dict[Path, str | None] = dict.fromkeys((DOCS / "targets").glob("*.md"))
    wanted |= generated_pages(opgate)
    wanted |= {page: with_fresh_output(page, opgate) for page in written_pages()}
    return {page: text for page, text in wanted.items() if not page.exists() or page.read_text("utf-8") != text}


def prose(page: Path) -> str:
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=LINES)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def broken_links() -> Iterator[str]:
    for page in written_pages():
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", prose(page)):
            linked = page.parent / path if path else page
            if not linked.exists() or (anchor and anchor not in anchors(linked)):
                yield f"{page.name} links to {path}#{anchor}, which does not exist"


def update(opgate: Path) -> None:
    for page, text in changes(opgate).items():
        print(f"updated {page.relative_to(ROOT)}")
        if text is None:
            page.unlink()
        else:
            page.parent.mkdir(exist_ok=True)
            page.write_text(text, "utf-8")


def check(opgate: Path) -> None:
    faults = list(broken_links())
    for page, text in changes(opgate).items():
        old = page.read_text("utf-8") if page.exists() else ""
        difference = list(difflib.unified_diff(old.splitlines(), (text or "").splitlines(), n=0, lineterm=""))
        faults += [f"{page.relative_to(ROOT)} is stale; run: tools/manual.py update {opgate}", *difference[2:12]]
    if faults:
        sys.exit("\n".join(faults))


def extract(folder: Path) -> None:
    files = {}
    sample = rf"^```({'|'.join(SUFFIXES)})\n(.*?)^```\n(?:\nIt prints:\n\n```text\n(.*?)^```)?"
    for page in written_pages():
        for number, (language, code, output) in enumerate(re.findall(sample, page.read_text("utf-8"), LINES), 1):
            stem = re.sub(r"\W", "_", f"{page.stem}_{number}")
            files[folder / f"{stem}{SUFFIXES[language]}"] = code
            if output:
                files[folder / f"{stem}.txt"] = output
    folder.mkdir(parents=True, exist_ok=True)
    for path in folder.iterdir():
        if path.suffix in {".txt", *SUFFIXES.values()} and re.search(r"_\d+$", path.stem) and path not in files:
            path.unlink()
    for path, text in files.items():
        # A file that is left alone is not compiled again.
        if not path.exists() or path.read_text("utf-8") != text:
            path.write_text(text, "utf-8")


def main() -> None:
    actions = {"update": update, "check": check, "extract": extract}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("action", choices=actions)
    parser.add_argument("path", type=Path, metavar="OPGATE|FOLDER")
    arguments = parser.parse_args()
    actions[arguments.action](arguments.path.resolve())


if __name__ == "__main__":
    main()
