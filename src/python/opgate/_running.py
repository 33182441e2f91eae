"""Running a model, a compiled model or a program on NumPy arrays, and verifying what Vela compiled."""

from __future__ import annotations

import json
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._errors import Error
from ._models import File
from ._ports import arrays_for, as_batch, bytes_for, in_order, ports_from
from ._programs import Program
from ._records import Record

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from ._ports import Inputs


def _contents(model: File, default_name: str) -> tuple[bytes, str]:
    if isinstance(model, bytes | bytearray | memoryview):
        return bytes(model), default_name
    return Path(model).read_bytes(), os.fsencode(model).decode(errors="replace")


class Runner:
    """Runs a model, a model that Vela compiled for an Ethos-U55 or U65, or the program saved in a folder.

    With `segment`, only that NPU segment is run, from its own inputs to its own outputs.
    """

    def __init__(self, model: File, *, segment: int | None = None) -> None:
        if segment is not None and segment < 0:
            raise Error(f"there is no segment {segment}")
        if isinstance(model, str | os.PathLike) and (os.path.isdir(model) or Path(model).suffix in (".npz", ".pte")):
            self._native = _core.folder_runner(os.fsencode(model), segment)
        else:
            self._native = _core.model_runner(*_contents(model, "model"), segment)
        self.inputs, self.outputs = map(ports_from, self._native.ports())

    def run(self, inputs: Inputs) -> list[NDArray[Any]]:
        """The outputs for arrays in the ports' order, or in a dict by name. Nothing is converted."""
        return arrays_for(self.outputs, self._native.run(bytes_for(self.inputs, inputs)))

    def reset(self) -> None:
        """Put the variables, such as an LSTM's state, back to their starting values."""
        self._native.reset()

    def run_batch(
        self, inputs: Inputs, *, threads: int | None = None, progress: Callable[[], object] | None = None
    ) -> list[NDArray[Any]]:
        """Run each entry along the arrays' first axis, on every core, with the variables starting afresh for each.

        `progress` is called as each is finished; the `update` of a tqdm bar will do.
        """
        import numpy as np

        arrays = in_order(self.inputs, inputs)
        batches = as_batch(self.inputs, arrays)
        count = len(batches[0])
        workers = max(min(threads or os.cpu_count() or 1, count), 1)
        idle: SimpleQueue[_core.Runner] = SimpleQueue()
        for _ in range(workers):
            idle.put(self._native.fork())

        def run_one(index: int) -> list[NDArray[Any]]:
            native = idle.get()
            try:
                native.reset()
                return arrays_for(self.outputs, native.run([batch[index].tobytes() for batch in batches]))
            finally:
                idle.put(native)

        outputs = [np.empty((count, *port.shape), port.type) for port in self.outputs]
        pool = ThreadPoolExecutor(workers)
        try:
            for index, results in enumerate(pool.map(run_one, range(count))):
                for output, result in zip(outputs, results, strict=True):
                    output[index] = result
                if progress:
                    progress()
        finally:
            pool.shutdown(cancel_futures=True)
        on_own_axis = arrays[0].ndim > len(self.inputs[0].shape)
        return [output if on_own_axis or output.shape[1:2] != (1,) else output[:, 0] for output in outputs]


def run(program: Program | File, inputs: Inputs, *, segment: int | None = None) -> list[NDArray[Any]]:
    """Run a program, or anything that `Runner` takes, once."""
    if isinstance(program, Program):
        return program.run(*in_order(program.ports(segment).inputs, inputs), segment=segment)
    if isinstance(program, str | os.PathLike) and not os.path.exists(program):
        raise Error(f"{os.fsdecode(program)}: there is no such model or program")
    return Runner(program, segment=segment).run(inputs)


class Verification(Record):
    """What `opgate verify` says. Its attributes are the fields of the JSON, and it is true only if the two agree."""

    __slots__ = ("_json", "_text")
    _json: str
    _text: str

    source: str
    compiled: str
    target: str
    outcome: Literal["agree", "differ", "faulty", "incomplete"]
    tensors: list[Any]
    violations: list[Any]
    hazards: list[Any]
    cpu_operators: list[Any]
    notes: list[str]

    def to_json(self) -> str:
        return self._json

    def to_text(self) -> str:
        return self._text

    def __bool__(self) -> bool:
        return self.outcome == "agree"

    def __reduce__(self) -> tuple[Any, ...]:
        return _verification, (self._json, self._text)

    def __repr__(self) -> str:
        return self._text


def _verification(as_json: str, as_text: str) -> Verification:
    verification = Verification(**json.loads(as_json))
    verification._json, verification._text = as_json, as_text
    return verification


def verify(
    source: File,
    compiled: File,
    inputs: Inputs | None = None,
    *,
    tolerance: int | None = None,
    count: int | None = None,
    seed: int = 0,
) -> Verification:
    """Say whether what Vela compiled computes what its source does.

    `inputs` is one input or a batch. Without it, `count` random and extreme ones are generated from `seed`:
    by default 8 to 64, by the size of the model.
    `tolerance` is in steps of the stored values: by default 1, or 0 for a tensor with no scale.
    """
    if (count is not None and count < 1) or seed < 0:
        raise Error("count must be at least 1, and seed must not be negative")
    source_file, source_name = _contents(source, "the source")
    compiled_file, compiled_name = _contents(compiled, "the compiled model")
    native = _core.verifier(source_file, source_name, compiled_file, compiled_name, tolerance, seed)
    if inputs is None:
        for _ in range(count or native.usual_count()):
            native.compare_generated()
    else:
        ports = ports_from(native.inputs())
        arrays = in_order(ports, inputs)
        if all(array.shape == port.shape for port, array in zip(ports, arrays, strict=True)):
            arrays = [array[None] for array in arrays]
        for values in zip(*as_batch(ports, arrays), strict=True):
            native.compare([value.tobytes() for value in values])
    return _verification(*native.result(source_name, compiled_name))
