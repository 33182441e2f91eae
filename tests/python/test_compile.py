"""opgate.compile, and the sizes that opgate.check takes."""

import pickle
from pathlib import Path

import pytest

import opgate

MODEL = Path("examples/models/keyword_spotter.tflite")


def test_a_compiled_model_is_saved_and_agrees_with_its_source(tmp_path):
    compiled = opgate.compile(MODEL, "ethos-u55-256", optimise="size")
    compiled.save(tmp_path / "npu.tflite")
    assert (tmp_path / "npu.tflite").read_bytes() == compiled.file
    assert opgate.inspect(compiled.file).arena_bytes == compiled.arena_bytes
    assert opgate.verify(MODEL, compiled.file, tolerance=0, count=1)
    assert pickle.loads(pickle.dumps(compiled)).file == compiled.file
    assert "silicon" in repr(compiled)


def test_too_little_sram_names_the_least_that_would_do():
    with pytest.raises(opgate.DoesNotFit) as raised:
        opgate.compile(MODEL.read_bytes(), sram="1K")
    least = raised.value.least_bytes
    assert opgate.compile(MODEL, sram=least).arena_bytes == least
    assert opgate.check(MODEL, sram=least, flash="1M", fail_on="memory").passed
    assert opgate.check(MODEL, sram=least - 1).fit.fits is False


def test_wrong_options_are_errors():
    for options in ({"optimise": "Size"}, {"sram": -1}, {"sram": ""}, {"ignore_ops": "CONV"}, {"target": "ethos-u85"}):
        with pytest.raises(opgate.Error):
            opgate.compile(MODEL, **options)
