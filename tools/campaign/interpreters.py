"""Runs models under the installed TensorFlow Lite Micro and LiteRT."""

import multiprocessing
import os
import signal
import tempfile
from collections.abc import Callable, Sequence
from multiprocessing.connection import Connection

import numpy as np
from ai_edge_litert.interpreter import Interpreter, OpResolverType
from tflite_micro.python.tflite_micro import runtime

Run = Callable[[bytes], None]
ARENA_BYTES = 64 << 20
SECONDS = 60
INPUT_RANGES = {"int8": (-128, 127), "uint8": (0, 255), "int16": (-32768, 32767), "float32": (0.1, 3)}
TOLERANCES = {"int8": 2, "uint8": 2, "int16": 40, "float32": 1e-3}

# Each input is all ones, so that nothing divides by zero.


def run_in_micro(model: bytes) -> None:
    interpreter = runtime.Interpreter.from_bytes(model, arena_size=ARENA_BYTES)
    for index in range(len(model)):
        try:
            port = interpreter.get_input_details(index)
        except IndexError:
            os.ftruncate(2, 0)  # Asking past the last input is logged, and is no fault of the model's.
            os.lseek(2, 0, os.SEEK_SET)
            break
        interpreter.set_input(np.ones(port["shape"], port["dtype"]), index)
    interpreter.invoke()


def run_in_litert(model: bytes) -> None:
    kernels = OpResolverType.BUILTIN_WITHOUT_DEFAULT_DELEGATES
    interpreter = Interpreter(model_content=model, experimental_op_resolver_type=kernels)
    interpreter.allocate_tensors()
    for port in interpreter.get_input_details():
        interpreter.set_tensor(port["index"], np.ones(port["shape"], port["dtype"]))
    interpreter.invoke()


def compare_results(model: bytes) -> None:
    """Raises ValueError if Micro's results on random inputs are further from LiteRT's than rounding explains."""
    litert = Interpreter(model_content=model, experimental_op_resolver_type=OpResolverType.BUILTIN_REF)
    litert.allocate_tensors()
    micro = runtime.Interpreter.from_bytes(model, arena_size=ARENA_BYTES)
    random = np.random.default_rng(0)
    for index, port in enumerate(litert.get_input_details()):
        low, high = INPUT_RANGES.get(np.dtype(port["dtype"]).name, (1, 1))
        values = np.asarray(random.uniform(low, high, port["shape"])).astype(port["dtype"])
        litert.set_tensor(port["index"], values)
        micro.set_input(values, index)
    try:
        litert.invoke()
    except RuntimeError:
        return  # Such as a root of a negative number.
    micro.invoke()
    for index, port in enumerate(litert.get_output_details()):
        right = litert.get_tensor(port["index"])
        slack = TOLERANCES.get(right.dtype.name, 0)
        if right.size and not np.allclose(micro.get_output(index).ravel(), right.ravel(), 1e-3, slack, equal_nan=True):
            raise ValueError("its results differ from LiteRT's")


def work(run: Run, models: Sequence[bytes], answers: Connection) -> None:
    for model in models:
        with tempfile.TemporaryFile("w+", errors="replace") as log:
            os.dup2(log.fileno(), 2)
            signal.alarm(SECONDS)
            try:
                run(model)
                answers.send(None)
            except (RuntimeError, ValueError) as error:
                log.seek(0)
                answers.send(log.readline().strip() or str(error))


def complaints(run: Run, models: Sequence[bytes]) -> list[str | None]:
    """Why each model could not be loaded and invoked, or None. A kernel may crash, so a child does the work."""
    found: list[str | None] = []
    while len(found) < len(models):
        ours, theirs = multiprocessing.Pipe(duplex=False)
        child = multiprocessing.get_context("fork").Process(target=work, args=(run, models[len(found) :], theirs))
        child.start()
        theirs.close()
        try:
            while True:
                found.append(ours.recv())
        except EOFError:
            child.join()
            if child.exitcode:
                found.append("it crashed")
    return found
