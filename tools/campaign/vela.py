"""Runs the installed Vela, many times and cheaply."""

import contextlib
import io
import os
import re
import resource
import signal
import sys
import tempfile
import traceback
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

from ethosu.vela import vela
from ethosu.vela.architecture_features import ArchitectureFeatures
from ethosu.vela.tflite.Model import Model as ModelFile

RELEASE = version("ethos-u-vela")
BYTES_A_SECOND = (
    10_000  # the slowest that Vela may be, in processor time, so that a busy machine gives the same results
)
MEMORY_BYTES = 4 << 30


class Compilation(NamedTuple):
    output: bytes | None  # None if Vela stopped
    complaint: str = ""

    @property
    def timed_out(self) -> bool:
        return self.complaint == signal.SIGXCPU.name


def operator_codes(file: bytes) -> list[int | None]:
    """The built-in code of each operator of every subgraph, or None for one that holds an NPU program."""
    model = ModelFile.GetRootAsModel(file, 0)
    graphs = [model.Subgraphs(index) for index in range(model.SubgraphsLength())]
    kinds = [model.OperatorCodes(g.Operators(i).OpcodeIndex()) for g in graphs for i in range(g.OperatorsLength())]
    return [None if k.CustomCode() == b"ethos-u" else max(k.BuiltinCode(), k.DeprecatedBuiltinCode()) for k in kinds]


def program_in(file: bytes) -> list[bytes]:
    """The command streams, weights and tables of a compiled model."""
    model = ModelFile.GetRootAsModel(file, 0)
    graph = model.Subgraphs(0)
    inputs = [index for i in range(graph.OperatorsLength()) for index in graph.Operators(i).InputsAsNumpy()]
    buffers = [model.Buffers(graph.Tensors(int(index)).Buffer()) for index in inputs if index >= 0]
    return [buffer.DataAsNumpy().tobytes() for buffer in buffers if buffer.DataLength()]


def complaint_in(log: str) -> str:
    """Why Vela stopped, without the names and numbers that differ from one model to the next."""
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    constraints = [line for line in lines if line.startswith("- ")] if "Failed to parse" in log else []
    errors = [line for line in lines if re.match(r"[\w.]*(Error|Exception)\b", line)]
    return re.sub(r"'[^']*'|\[[^]]*\]|\d+", "_", (constraints or errors or lines or ["no message"])[-1])[:120]


class Vela:
    """Vela is imported once, and compiles each model in a forked child, since it may crash."""

    def __init__(self, target: str, scratch: Path) -> None:
        self.source, self.output = scratch / "network.tflite", scratch / "network_vela.tflite"
        self.arguments = [str(self.source), "--accelerator-config", target, "--output-dir", str(scratch)]
        self.core_call = self.find_core_call()
        if hasattr(ArchitectureFeatures, "generate_block_config_map"):
            # Before 3.11 each run spends seconds on a table of blocks that nothing reads.
            ArchitectureFeatures.generate_block_config_map = lambda *_: None

    def find_core_call(self) -> Any:
        """How Vela's command calls its C++ core, or None if it uses the Python one for this NPU.

        On a small model the command spends far longer on its options and statistics than the core does on compiling.
        """
        if not hasattr(vela, "regor"):
            return None
        self.source.write_bytes(b"\0\0\0\0TFL3")
        with (
            mock.patch.object(vela.regor, "compile", side_effect=InterruptedError) as core,
            mock.patch.object(vela, "process", side_effect=InterruptedError),
            contextlib.redirect_stdout(io.StringIO()),
            contextlib.suppress(InterruptedError),
        ):
            vela.main(self.arguments)
        return core.call_args

    def compile_here(self, model: bytes) -> None:
        if self.core_call:
            (npu, _, *rest), options = self.core_call
            self.output.write_bytes(vela.regor.compile(npu, model, *rest, **options).model)
        else:
            self.source.write_bytes(model)
            vela.main(self.arguments)

    def compile(self, model: bytes) -> Compilation:
        seconds = 5 + len(model) // BYTES_A_SECOND
        self.output.unlink(missing_ok=True)
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            sys.stdout.flush()
            child = os.fork()
            if not child:
                try:
                    os.dup2(log.fileno(), 1)
                    os.dup2(log.fileno(), 2)
                    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
                    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds + 1))
                    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_BYTES, MEMORY_BYTES))
                    self.compile_here(model)
                except BaseException as error:
                    print("", *traceback.format_exception_only(error), sep="\n")
                finally:
                    sys.stdout.flush()
                    os._exit(0)
            status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if self.output.exists():
                return Compilation(self.output.read_bytes())
            log.seek(0)
            return Compilation(None, signal.Signals(-status).name if status < 0 else complaint_in(log.read()))
