"""opgate.Runner and opgate.verify, on an example model and what Vela 5.2 made of it."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import opgate

SOURCE = Path("examples/models/keyword_spotter.tflite")
COMPILED = Path("examples/models/compiled/keyword_spotter_vela.tflite")


def clips(port, count):
    return np.random.default_rng(0).integers(-128, 128, (count, *port.shape[1:]), dtype=np.int8)


def test_a_source_its_program_and_its_compiled_form_agree(tmp_path):
    program = opgate.lower(SOURCE)
    program.save(tmp_path)
    (port,) = program.inputs
    clip = clips(port, 1)
    (expected,) = program.run(clip)
    for model in (program, tmp_path, SOURCE, COMPILED.read_bytes()):
        for inputs in ([clip], {port.name: clip}, clip):
            np.testing.assert_array_equal(opgate.run(model, inputs)[0], expected)
    with pytest.raises(opgate.Error, match="the inputs are named"):
        opgate.run(COMPILED, {"no such name": clip})
    with pytest.raises(opgate.Error, match="must be int8"):
        opgate.run(COMPILED, [clip.astype(np.float32)])


def test_a_batch_gives_each_result_in_its_place():
    runner = opgate.Runner(COMPILED)
    batch = clips(runner.inputs[0], 7)
    ticks = []
    (scores,) = runner.run_batch(batch, threads=3, progress=lambda: ticks.append(1))
    np.testing.assert_array_equal(scores, np.concatenate([runner.run(clip[None])[0] for clip in batch]))
    assert len(ticks) == 7
    assert runner.run_batch(batch[:, None])[0].shape == (7, *runner.outputs[0].shape)


def test_a_port_rounds_ties_away_from_zero_and_saturates():
    port = opgate.Port("x", "int8", (4,), 0.5, -1)
    stored = port.quantize(np.array([-1.25, 1.25, 1000, np.nan]))
    assert stored.tolist() == [-4, 2, 127, -1]
    assert port.dequantize(stored).tolist() == [-1.5, 1.5, 64, 0]


def test_verify_takes_generated_inputs_one_input_or_a_batch():
    found = opgate.verify(SOURCE, COMPILED, count=2, tolerance=0)
    assert found
    assert (found.outcome, found.generated_inputs, found.tensors[0].largest_difference) == ("agree", 2, 0)
    assert pickle.loads(pickle.dumps(found)).to_text() == found.to_text()
    (port,) = opgate.Runner(SOURCE).inputs
    assert opgate.verify(SOURCE, COMPILED, clips(port, 1)).given_inputs == 1
    assert opgate.verify(SOURCE, COMPILED, clips(port, 3)).given_inputs == 3
    with pytest.raises(opgate.Error, match="not the same model"):
        opgate.verify("examples/models/segmenter.tflite", COMPILED)
