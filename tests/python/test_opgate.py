"""Tests of the installed package. tests/package/use_python runs them beside a copy of examples/."""

import copy
import gc
import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import opgate
from opgate import UNKNOWN, Tensor

SEGMENTER = Path("examples/models/segmenter.tflite")
SPOTTER = Path("examples/models/keyword_spotter.tflite")
COMMAND = Path(sys.executable).with_name("opgate")


def command(*arguments):
    return subprocess.run([COMMAND, *arguments], check=True, capture_output=True, text=True).stdout


def test_a_report_lists_what_falls_back():
    report = opgate.check("examples/models/segmenter.tflite", target="ethos-u55-128")
    on_cpu = {op.type: [v.rule for v in op.violations] for op in report.operators if op.placement == "cpu"}

    assert on_cpu["ARG_MAX"] == ["argmax.depth"]
    assert (report.summary.supported, report.summary.segments) == (9, 2)
    assert opgate.check(SEGMENTER, "ethos-u85").summary.supported == 12
    assert opgate.check(SEGMENTER, vela="3.12").release == "Vela 3.12"


def test_a_report_has_the_fields_and_text_of_the_command():
    report = opgate.check(SEGMENTER)
    expected = json.loads(command("check", SEGMENTER, "--format", "json"))["reports"][0]
    assert vars(report).keys() == expected.keys()
    assert set(opgate.Report.__annotations__) - {"_native"} <= expected.keys()
    assert vars(report.operators[0]) == expected["operators"][0]
    assert repr(report) == command("check", SEGMENTER)
    assert report._repr_html_().count("<") == 2


def test_gates_are_those_of_the_command():
    assert opgate.check(SEGMENTER).passed
    strict = opgate.check(SEGMENTER, fail_on="cpu, hazard", allow=["ARG_MAX", "resize.factor"])
    assert not strict.passed
    assert [(failure.gate, [op.index for op in failure.operators]) for failure in strict.failures] == [("cpu", [3])]
    assert opgate.check(SEGMENTER, fail_on="cpu", allow="CONV_2D, ARG_MAX, resize.factor").passed
    with pytest.warns(UserWarning, match="--allow MyOp has no effect"):
        opgate.check(SEGMENTER, allow="MyOp")


def test_a_survey_sets_models_and_targets_side_by_side():
    everywhere = opgate.survey(SEGMENTER, "all")
    assert repr(everywhere) == command("check", SEGMENTER, "--target", "all")
    assert repr(everywhere.reports[1]) == command("check", SEGMENTER, "--target", everywhere.reports[1].target)
    both = opgate.survey([SPOTTER, SEGMENTER], fail_on="cpu")
    assert ([report.passed for report in both.reports], both.passed) == ([True, False], False)
    with pytest.raises(opgate.Error, match=r"opgate\.survey"):
        opgate.check(SEGMENTER, "all")


def test_an_error_has_a_code(tmp_path):
    cut = tmp_path / "cut.tflite"
    cut.write_bytes(SEGMENTER.read_bytes()[:100])
    for model, options, code in (
        (cut, {}, "damaged"),
        (b"text", {}, "unknown_format"),
        (SPOTTER, {"fail_on": "npu"}, "unknown_name"),
    ):
        with pytest.raises(opgate.Error) as raised:
            opgate.check(model, **options)
        assert pickle.loads(pickle.dumps(raised.value)).code == code


def test_a_report_outlives_the_bytes_that_it_was_made_from():
    contents = bytearray(SEGMENTER.read_bytes())
    report = opgate.check(contents)
    contents[:] = bytes(len(contents))
    del contents
    gc.collect()
    assert "downsample" in report.to_text(verbose=True)


def test_a_report_outlives_its_file(tmp_path):
    path = tmp_path / "net.tflite"
    path.write_bytes(SEGMENTER.read_bytes())
    report = opgate.check(path)
    path.write_bytes(b"")
    assert "downsample" in repr(copy.deepcopy(report))


def test_backends_and_ignored_operators():
    report = opgate.check(SEGMENTER, backends=["ethos-u55", "ethos-u85"], ignore_ops="ADD")
    assert {op.backend for op in report.operators if op.type in ("ADD", "ARG_MAX")} == {"ethos-u85"}


def test_an_nnapi_operation_is_ignored_by_its_own_name():
    model = SEGMENTER.with_name("mixed.nnapi.json").read_bytes().replace(b"REDUCE_PROD", b"REDUCE_SUM")
    assert opgate.check(model, "armnn-cpuref").operators[2].placement == "npu"
    assert opgate.check(model, "armnn-cpuref", ignore_ops="REDUCE_SUM").operators[2].placement == "cpu"


def test_errors_are_ordinary_exceptions(tmp_path):
    with pytest.raises(FileNotFoundError):
        opgate.check(tmp_path / "missing.tflite")
    with pytest.raises(ValueError, match="empty"):
        opgate.check(b"")
    with pytest.raises(opgate.Error, match="ethos-u85"):
        opgate.check(SEGMENTER, "ethos-u99")
    undecodable = tmp_path / "caf\udce9.tflite"
    undecodable.write_text("not a model")
    with pytest.raises(opgate.Error, match="caf"):
        opgate.check(undecodable)


def argmax(depth):
    axis = Tensor("int32", [], values=-1)
    return opgate.check_op("ARG_MAX", [Tensor("int8", [1, 4, depth], 0.1), axis], [Tensor("int32", [1, 4])])


def test_one_operator_is_a_yes_a_no_or_undecided():
    assert argmax(np.int64(127))
    assert [violation.rule for violation in argmax(128).violations] == ["argmax.depth"]
    undecided = argmax(UNKNOWN)
    assert not undecided
    assert [(need.operand, need.fact) for need in undecided.needs] == [("input 0", "dimensions")]
    assert pickle.loads(pickle.dumps(undecided)) == undecided


def test_arrays_serve_as_weights_scales_and_attributes():
    image = Tensor("int8", [1, 8, 8, 2], np.float32(0.5), -3)
    weights = Tensor("int8", [1, 1, 1, 2], np.array([0.1, 0.2]), quantized_axis=3, values=np.ones((1, 1, 1, 2)))
    output = Tensor("int8", [1, 4, 2, 2], 0.5)
    decision = opgate.check_op("DEPTHWISE_CONV_2D", [image, weights, None], [output], {"stride": np.array([2, 4])})
    assert [violation.reason for violation in decision.violations] == ["the stride is 2x4"]


@pytest.mark.parametrize(
    ("tensor", "message"),
    [
        (Tensor("i8", [1]), "unknown tensor type"),
        (Tensor("int8", [2**31]), "dimension"),
        (Tensor("int8", [1], values=[300]), "do not all fit"),
        (Tensor("int8", [3], values=[1, 2]), "2 values"),
        (Tensor("int8", [3], [1.0, 1.0, 1.0], [0, 0]), "2 zero points"),
    ],
)
def test_a_wrong_tensor_is_named(tensor, message):
    with pytest.raises(opgate.Error, match=message):
        opgate.check_op("ABS", [tensor], [tensor])


def test_the_catalogue():
    depth = next(rule for rule in opgate.rules("ethos-u55", op="ARG_MAX") if rule.id == "argmax.depth")
    assert "127" in depth.constraint
    assert depth.remedy.split(".")[0] in " ".join(opgate.explain(depth.id).split())
    releases = [target.vela for target in opgate.targets() if target.name == "ethos-u65"]
    assert " ".join(releases) == "5.2 5.1 5.0 4.5 4.4 4.3 4.2 4.1 4.0 3.12 3.11 3.10 3.9"
    assert command("--version").split() == ["opgate", opgate.__version__]


def test_a_lowered_program_runs_as_the_command_runs_it(tmp_path):
    program = opgate.lower("examples/models/keyword_spotter.tflite")
    features = np.random.default_rng(1).integers(-128, 128, program.inputs[0].shape, dtype=np.int8)
    (scores,) = program.run(features)

    program.save(tmp_path / "program")
    features.tofile(tmp_path / "in")
    command("run", tmp_path / "program", "--input", tmp_path / "in", "--output", tmp_path / "out")
    assert scores.tobytes() == (tmp_path / "out").read_bytes()
    assert scores.shape == program.outputs[0].shape
    assert np.array_equal(opgate.run(tmp_path / "program", [features])[0], scores)
    with ThreadPoolExecutor(4) as pool:
        assert all(np.array_equal(result[0], scores) for result in pool.map(program.run, [features] * 8))
    with pytest.raises(opgate.Error, match="must be int8"):
        program.run(features.astype(np.float32))


def test_a_model_with_cpu_operators_runs_by_segment():
    program = opgate.lower(SEGMENTER)
    first = program.segments[0]
    (result,) = program.run(np.zeros(first.inputs[0].shape, np.int8), segment=0)
    assert result.shape == (1, 48, 48, 16)
    with pytest.raises(opgate.Error, match="CPU"):
        program.run(np.zeros(program.inputs[0].shape, np.int8))
    with pytest.raises(opgate.Error, match="u85"):
        opgate.lower(SPOTTER, "ethos-u85")
