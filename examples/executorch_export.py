"""Exports a PyTorch model for an Ethos-U55, which ExecuTorch's own partitioner would fail on.

pip install 'executorch[ethos-u]'
python executorch_export.py net.pte
"""

import sys
from pathlib import Path

import torch
from executorch.backends.arm.ethosu import EthosUCompileSpec
from executorch.backends.arm.quantizer import EthosUQuantizer, get_symmetric_quantization_config
from executorch.exir import to_edge_transform_and_lower
from torch import nn
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e

import opgate.executorch


def quantised_network(spec: EthosUCompileSpec) -> torch.export.ExportedProgram:
    network = nn.Sequential(
        nn.Conv2d(3, 8, 3),
        nn.ReLU(),
        nn.Conv2d(8, 8, 5, stride=4, groups=8),  # ExecuTorch delegates this, and Vela stops on it
        nn.AvgPool2d(4),  # ExecuTorch leaves this on the CPU, though Vela compiles it
        nn.Flatten(),
        nn.Linear(8, 4),
    ).eval()
    inputs = (torch.randn(1, 3, 19, 19),)
    quantizer = EthosUQuantizer(spec)
    quantizer.set_global(get_symmetric_quantization_config())
    observed = prepare_pt2e(torch.export.export(network, inputs).module(check_guards=False), quantizer)
    observed(*inputs)  # A real model is calibrated on real data.
    return torch.export.export(convert_pt2e(observed), inputs)


def export(path: Path) -> None:
    spec = EthosUCompileSpec("ethos-u55-128")
    program = quantised_network(spec)
    partitioner = opgate.executorch.partitioner(program, spec, widen=True)
    path.write_bytes(to_edge_transform_and_lower(program, partitioner=[partitioner]).to_executorch().buffer)
    print(partitioner.report)


if __name__ == "__main__":
    export(Path(sys.argv[1] if len(sys.argv) > 1 else "net.pte"))
