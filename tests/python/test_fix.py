"""opgate.fix, on an example model."""

import json
import pickle
from pathlib import Path

import pytest

import opgate

MODEL = Path("examples/models/segmenter.tflite")


def test_a_fixed_model_is_better_placed_and_stays_as_it_is(tmp_path):
    fixed = opgate.fix(MODEL, "ethos-u55-128", change_ports=True)
    assert fixed.after.cpu_operators < fixed.before.cpu_operators
    assert all(change.error <= 1 for change in fixed.changes)
    assert json.loads(fixed.to_json())["model"] == str(MODEL)
    assert pickle.loads(pickle.dumps(fixed)).contents == fixed.contents

    fixed.save(tmp_path / "fixed.tflite")
    assert opgate.check(tmp_path / "fixed.tflite").cost.cpu_operators == fixed.after.cpu_operators
    assert opgate.fix(tmp_path / "fixed.tflite", change_ports=True).contents == fixed.contents


def test_exact_allows_no_error():
    assert all(change.error == 0 for change in opgate.fix(MODEL.read_bytes(), vela="4.2", exact=True).changes)


def test_what_cannot_be_fixed_is_refused():
    with pytest.raises(opgate.Error, match="already compiled"):
        opgate.fix("examples/models/compiled/keyword_spotter_vela.tflite")
