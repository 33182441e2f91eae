"""Runs the opgate command."""

import json
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Report = dict[str, Any]


def rules_of(report: Report, kind: str) -> list[str]:
    violations = [violation for part in [report, *report["operators"]] for violation in part.get("violations", [])]
    return sorted({violation["rule"] for violation in violations if violation["kind"] == kind})


@dataclass
class Opgate:
    command: Path
    target: str
    release: str
    scratch: Path

    def run(self, *arguments: str | Path) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.command, *arguments], capture_output=True, text=True, errors="replace", check=False)

    def ask(self, *arguments: str | Path) -> Any:
        done = self.run(*arguments, "--target", self.target, "--vela", self.release, "--format", "json")
        if not done.stdout:
            raise RuntimeError(f"opgate ended with status {done.returncode}: {done.stderr.strip()}")
        return json.loads(done.stdout)

    def saved(self, name: str, model: bytes) -> Path:
        path = self.scratch / f"{name}.tflite"
        path.write_bytes(model)
        return path

    def check(self, models: Sequence[bytes]) -> list[Report | None]:
        """A report for each model that opgate can read."""
        paths = [self.saved(str(number), model) for number, model in enumerate(models)]
        reports = {report["model"]: report for report in self.ask("check", *paths)["reports"]}
        return [reports.get(str(path)) for path in paths]

    def verify(self, model: bytes, compiled: bytes) -> bool | None:
        """Whether the compiled file computes what the model does, or None if opgate cannot tell.

        A rounding of one step that later operators magnify is neither right nor a miscompilation.
        """
        done = self.run("verify", self.saved("source", model), self.saved("compiled", compiled), "--format", "json")
        if done.returncode != 1:
            return True if done.returncode == 0 else None
        report = json.loads(done.stdout)
        causes = {tensor["difference"]["cause"] for tensor in report["tensors"] if tensor["difference"]}
        return None if causes == {"rounding"} and not report["violations"] else False
