"""Writes strided_net.tosa and compiled/strided_net.pte beside this file, from the model in executorch_export.py."""

import runpy
from pathlib import Path

import torch
from executorch.backends.arm.ethosu import EthosUCompileSpec
from executorch.backends.arm.tosa.compile_spec import TosaCompileSpec
from executorch.backends.arm.tosa.partitioner import TOSAPartitioner
from executorch.exir import to_edge_transform_and_lower

HERE = Path(__file__).parent

example = runpy.run_path(str(HERE.parent / "executorch_export.py"))
torch.manual_seed(0)
example["export"](HERE / "compiled" / "strided_net.pte")

program = example["quantised_network"](EthosUCompileSpec("ethos-u55-128"))
partitioner = TOSAPartitioner(TosaCompileSpec("TOSA-1.0+INT"))
lowered = to_edge_transform_and_lower(program, partitioner=[partitioner]).exported_program().graph_module
(HERE / "strided_net.tosa").write_bytes(lowered.lowered_module_0.processed_bytes)
