"""opgate.inspect, on an example model that Vela 5.2 compiled."""

import json
import pickle
from pathlib import Path

import pytest

import opgate

COMPILED = Path("examples/models/compiled/keyword_spotter_vela.tflite")


def test_an_inspection_has_the_fields_of_the_json():
    found = opgate.inspect(COMPILED, commands=True)
    assert (found.target, found.compiler, found.arena_bytes) == ("ethos-u55-128", "Vela", 10080)
    assert found.violations == []
    assert sum(command.estimated_cycles or 0 for command in found.segments[0].commands) == found.estimated_cycles
    assert json.loads(found.to_json())["model"] == str(COMPILED)
    assert pickle.loads(pickle.dumps(found)).to_text() == found.to_text()


def test_the_estimate_follows_the_memory_mode():
    contents = COMPILED.read_bytes()
    assert (
        opgate.inspect(contents, memory_mode="Sram_Only").estimated_cycles < opgate.inspect(contents).estimated_cycles
    )


def test_a_source_model_is_refused():
    with pytest.raises(opgate.Error, match=r"segmenter\.tflite: this model has not been compiled"):
        opgate.inspect("examples/models/segmenter.tflite")
