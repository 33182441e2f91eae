"""opgate.executorch against the real ExecuTorch, Vela and TOSA reference model. `.ci/release executorch` runs it."""

import runpy
from pathlib import Path

import numpy as np
import pytest
import torch
import tosa_reference_model
from executorch.backends.arm.ethosu import EthosUCompileSpec, EthosUPartitioner
from executorch.backends.arm.quantizer import (
    EthosUQuantizer,
    get_symmetric_a16w8_quantization_config,
    get_symmetric_quantization_config,
)
from executorch.exir import to_edge_transform_and_lower
from torch import nn
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
from tosa.TosaGraph import TosaGraph

import opgate
import opgate.executorch

U55, U85 = "ethos-u55-128", "ethos-u85-256"


class Function(nn.Module):
    def __init__(self, function):
        super().__init__()
        self.function = function

    def forward(self, x):
        return self.function(x)


def keyword_spotter():
    layers = [nn.Conv2d(1, 16, (10, 4), 2, (5, 1)), nn.ReLU(), nn.Conv2d(16, 16, 3, 1, 1, groups=16), nn.ReLU()]
    return nn.Sequential(
        *layers, nn.Conv2d(16, 16, 1), nn.ReLU(), nn.AvgPool2d((25, 5)), nn.Flatten(), nn.Linear(16, 12)
    )


def quantised(module, shape, spec, dtype=torch.float32, bits=8):
    torch.manual_seed(0)
    inputs = ((torch.randn(shape) * (1 if dtype.is_floating_point else 30)).to(dtype),)
    quantizer = EthosUQuantizer(spec)
    quantizer.set_global(
        get_symmetric_quantization_config() if bits == 8 else get_symmetric_a16w8_quantization_config()
    )
    observed = prepare_pt2e(torch.export.export(module.eval(), inputs).module(check_guards=False), quantizer)
    observed(*inputs)
    return torch.export.export(convert_pt2e(observed), inputs)


def export(program, spec, **options):
    chosen = opgate.executorch.partitioner(program, spec, **options)
    return to_edge_transform_and_lower(program, partitioner=[chosen]), chosen.report


STOP_VELA = {
    "depthwise": (nn.Conv2d(4, 4, 5, 4, groups=4), (1, 4, 17, 17), U55, {}, "stride"),
    "dilated": (nn.Conv2d(2, 4, 3, (4, 1), 0, (1, 2)), (1, 2, 19, 16), U55, {}, "stride"),
    "transposed": (nn.ConvTranspose2d(4, 4, 4, 2, 1), (1, 4, 8, 8), U55, {"bits": 16}, "type"),
    "linear": (nn.Sequential(nn.Flatten(), nn.Linear(70000, 1)), (1, 7, 100, 100), U55, {}, "channels"),
    "linear-u85": (nn.Sequential(nn.Flatten(), nn.Linear(70000, 1)), (1, 7, 100, 100), U85, {}, "channels"),
    "argmax": (Function(lambda x: x.argmax(-1).to(torch.int32)), (1, 4, 200), U55, {"dtype": torch.int8}, "argmax"),
}


@pytest.mark.parametrize(("module", "shape", "target", "options", "rule"), STOP_VELA.values(), ids=STOP_VELA)
def test_what_would_stop_vela_stays_on_the_cpu(module, shape, target, options, rule):
    spec = EthosUCompileSpec(target)
    program = quantised(module, shape, spec, **options)
    with pytest.raises(Exception, match="(?i)vela|NPU"):
        to_edge_transform_and_lower(program, partitioner=[EthosUPartitioner(spec)])
    _, report = export(program, spec)
    assert [each.violations[0].rule for each in report.kept] == [f"tosa-npu.{rule}"]


REFUSED_NEEDLESSLY = {
    "pool-batch": (nn.AvgPool2d(2), (2, 4, 8, 8), {}),
    "pool-4": (nn.AvgPool2d(4), (1, 4, 16, 16), {}),
    "pool-7": (nn.AvgPool2d(7), (1, 4, 7, 7), {}),
    "wide-kernel": (nn.Conv2d(2, 4, (1, 65)), (1, 2, 4, 80), {}),
    "one-output": (nn.Conv2d(4, 8, 5, 4, 1), (1, 4, 4, 4), {}),
    "flip": (Function(lambda x: x.flip(1)), (1, 8, 16), {}),
    "wide-pool": (nn.MaxPool2d((1, 300), 1), (1, 2, 2, 310), {}),
    "from-a-pixel": (nn.Upsample(size=(7, 7)), (1, 4, 1, 1), {}),
    "keyword-spotter": (keyword_spotter(), (1, 1, 49, 10), {}),
}


def assert_stream_computes(graph: Path, compiled: Path):
    runner = opgate.Runner(compiled)
    block = TosaGraph.GetRootAs(graph.read_bytes(), 0).Regions(0).Blocks(0)
    tensors = {tensor.Name(): tensor for tensor in map(block.Tensors, range(block.TensorsLength()))}
    (port,), shape = runner.inputs, tensors[block.Inputs(0)].ShapeAsNumpy()
    for seed in range(4):
        given = np.random.default_rng(seed).integers(-128, 128, shape).astype(port.type)
        (expected,), _ = tosa_reference_model.run(graph.read_bytes(), [given])
        np.testing.assert_array_equal(runner.run(given.reshape(port.shape))[0].ravel(), expected.ravel())


@pytest.mark.parametrize(("module", "shape", "options"), REFUSED_NEEDLESSLY.values(), ids=REFUSED_NEEDLESSLY)
def test_widening_delegates_what_vela_computes_rightly(module, shape, options, tmp_path):
    spec = EthosUCompileSpec(U55).dump_intermediate_artifacts_to(str(tmp_path))
    _, report = export(quantised(module, shape, spec, **options), spec, widen=True)
    assert (report.delegates, report.kept, report.declined) == (1, [], [])
    assert report.gained
    assert_stream_computes(tmp_path / "out.tosa", tmp_path / "output" / "out_vela.npz")


def test_widening_does_not_delegate_what_comes_out_wrong():
    spec = EthosUCompileSpec(U55)
    program = quantised(Function(lambda x: (x + x).to(torch.int8)), (4, 8), spec, torch.int32)
    _, report = export(program, spec, widen=True)
    assert [each.violations[0].rule for each in report.kept] == ["tosa-npu.narrowing-cast"]


RIGHTLY_REFUSED = {
    "padded-pool": (nn.AvgPool2d(9, 1, 4, count_include_pad=False), (1, 4, 16, 16)),
    "bilinear": (nn.Upsample(scale_factor=2, mode="bilinear"), (1, 4, 8, 8)),
    "where": (Function(lambda x: torch.where(x > x.flip(2), x, x * x)), (1, 4, 8, 8)),
    "large-softmax": (nn.Softmax(1), (1, 3, 300, 300)),
}


@pytest.mark.parametrize(("module", "shape"), RIGHTLY_REFUSED.values(), ids=RIGHTLY_REFUSED)
def test_widening_still_keeps_off_what_would_stop_vela(module, shape):
    spec = EthosUCompileSpec(U55)
    _, report = export(quantised(module, shape, spec), spec, widen=True)
    assert report.kept


def test_the_report_names_the_layer_and_its_line():
    spec = EthosUCompileSpec(U55)
    layer = Function(nn.Sequential(nn.Conv2d(4, 4, 1), nn.Conv2d(4, 4, 5, 4, groups=4), nn.AvgPool2d(4)))
    _, report = export(quantised(layer, (1, 4, 17, 17), spec), spec)
    (kept,) = report.kept
    assert kept.layer == "function.1 (Conv2d)"
    assert kept.source.startswith(__file__) and kept.source.endswith("return self.function(x)")
    assert report.declined == ["function.2 (AvgPool2d)"]
    assert "nn.AvgPool2d(2)" in str(report)


def test_widening_refuses_a_release_that_was_not_tried(monkeypatch):
    spec = EthosUCompileSpec(U55)
    program = quantised(nn.ReLU(), (1, 4), spec)
    monkeypatch.setattr(opgate.executorch.metadata, "version", lambda package: "9.0.0")
    with pytest.raises(opgate.Error, match="not 9.0.0"):
        opgate.executorch.partitioner(program, spec, widen=True)


def test_the_example_exports_a_program_that_inspect_reads(tmp_path):
    runpy.run_path(str(Path(__file__).parents[2] / "examples" / "executorch_export.py"))["export"](tmp_path / "net.pte")
    assert len(opgate.inspect(tmp_path / "net.pte").segments) == 2


@pytest.mark.parametrize("name", ["resnet18", "mobilenet_v2"])
def test_a_whole_network_exports(name):
    import torchvision

    spec = EthosUCompileSpec(U55)
    _, report = export(quantised(torchvision.models.get_model(name), (1, 3, 224, 224), spec), spec, widen=True)
    print(report)
    assert (report.delegates, report.kept, report.declined) == (1, [], [])
