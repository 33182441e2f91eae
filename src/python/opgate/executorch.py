"""A partitioner for ExecuTorch that keeps off an Ethos-U just what would stop Vela, or come out wrong.

This is the only part of opgate that imports ExecuTorch, and `import opgate` does not import it.
"""

from __future__ import annotations

import copy
import operator
import tempfile
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from typing import Any

from ._errors import Error
from ._models import Report, check
from ._records import Operator, Violation

try:
    from executorch.backends.arm.ethosu import EthosUCompileSpec, EthosUPartitioner
    from executorch.backends.arm.tosa.backend import TOSABackend
    from executorch.backends.arm.tosa.partitioner import TOSAPartitioner
    from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower
    from executorch.exir.backend.utils import WhyNoPartitionReporter
    from executorch.exir.lowered_backend_module import LoweredBackendModule
    from torch import int64
    from torch.export import ExportedProgram
    from torch.fx import Node
    from torch.fx.passes.operator_support import OperatorSupportBase
except ImportError as missing:
    raise ImportError(
        f"opgate.executorch needs ExecuTorch's Arm backend ({missing}); pip install 'executorch[ethos-u]'"
    ) from missing

__all__ = ["KeptLayer", "PartitionReport", "Partitioner", "partitioner"]

_WIDENED_RELEASES = ("1.6.0",)
"""Those in which the private method that widening overrides has been tried."""


@dataclass(frozen=True)
class KeptLayer:
    """A node of the exported program that opgate keeps on the CPU."""

    node: str
    layer: str  # the module's path and class, such as "features.3 (Conv2d)"
    source: str  # such as "model.py:13: x = self.features(x)"; empty if the program does not say
    violations: Sequence[Violation]
    remedy: str


@dataclass(frozen=True)
class PartitionReport:
    target: str
    delegates: int
    kept: Sequence[KeptLayer]
    declined: Sequence[str]  # the layers that ExecuTorch's own checks leave on the CPU
    gained: Sequence[str]  # those that they would have left there, and that widening delegates

    def __str__(self) -> str:
        delegates, nodes = _counted(self.delegates, "delegate"), _counted(len(self.kept), "node")
        lines = [f"{self.target}: {delegates}, {nodes} kept off the NPU"]
        for number, each in enumerate(self.kept, 1):
            rows = [("at", each.source)] if each.source else []
            rows += [(broken.rule, f"{broken.reason}. {broken.constraint}") for broken in each.violations]
            rows.append(("fix", each.remedy))
            width = max(len(label) for label, _ in rows)
            lines += ["", f"{number}. Layer {each.layer} stays on the CPU, as node {each.node}"]
            for label, text in rows:
                first, rest = f"   {label:{width}}  ", " " * (width + 5)
                lines += textwrap.wrap(text, 116, initial_indent=first, subsequent_indent=rest, break_long_words=False)
        for heading, layers in (
            ("ExecuTorch's own checks leave on the CPU:", self.declined),
            ("Delegated beyond ExecuTorch's own checks:", self.gained),
        ):
            if layers:
                lines += ["", heading, *(f"   layer {layer}" for layer in layers)]
        return "\n".join("".join(c if c.isprintable() else repr(c)[1:-1] for c in line) for line in lines)


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def _origin_of(node: Node) -> str:
    """The one name that a node keeps from partitioning through to the TOSA that it becomes."""
    sources = node.meta.get("from_node")
    return str(sources[0].name if sources else node.name)


def _computes(node: Node) -> bool:
    """Whether it is the model's own work, and not a conversion around a delegate or a call of one."""
    plumbing = node.target is operator.getitem or "quantize_per_" in node.name or "call_delegate" in node.name
    return node.op == "call_function" and not plumbing


def _is_int64(node: Node) -> bool:
    return getattr(node.meta.get("val"), "dtype", None) is int64


def _layer_of(node: Node) -> str:
    path, kind = [("", ""), *node.meta.get("nn_module_stack", {}).values()][-1]
    kind = str(kind).rpartition(".")[2]
    return f"{path} ({kind})" if path else f"{_origin_of(node)} in {kind or 'the model'}"


class Partitioner(EthosUPartitioner):  # type: ignore[misc]
    """What partitioner() returns. It is for the one program that it was made for."""

    report: PartitionReport

    def __init__(self, compile_spec: EthosUCompileSpec, additional_checks: Sequence[OperatorSupportBase]) -> None:
        self._gate = _Gate()
        super().__init__(compile_spec, [*additional_checks, self._gate])


class _Gate(OperatorSupportBase):  # type: ignore[misc]
    """Refuses the nodes that it is told to, and remembers those that it is asked about."""

    def __init__(self) -> None:
        self.refused: set[str] = set()
        self.stranded: set[str] = set()  # they read int64 from one of those, and no delegate can be given that
        self.layers: dict[str, str] = {}
        self.gained: dict[str, str] = {}  # the operator of each node that only widening lets through

    def is_node_supported(self, submodules: Mapping[str, Any], node: Node) -> bool:
        if not _computes(node):
            return True
        self.layers[_origin_of(node)] = _layer_of(node)
        if any(_origin_of(source) in self.refused and _is_int64(source) for source in node.all_input_nodes):
            self.stranded.add(_origin_of(node))
        return _origin_of(node) not in self.refused | self.stranded


class _Widening(OperatorSupportBase):  # type: ignore[misc]
    def __init__(self, own: OperatorSupportBase, wider: OperatorSupportBase, gate: _Gate, spared: set[str]) -> None:
        self.own, self.wider, self.gate, self.spared = own, wider, gate, spared

    def is_node_supported(self, submodules: Mapping[str, Any], node: Node) -> bool:
        if self.own.is_node_supported(submodules, node):
            return True
        if str(node.target) in self.spared or not self.wider.is_node_supported(submodules, node):
            return False
        if _computes(node):
            self.gate.gained[_origin_of(node)] = str(node.target)
        return True


class _WidePartitioner(Partitioner):
    """Also takes what ExecuTorch would for any integer TOSA. Its passes still prepare the graph for an Ethos-U55."""

    def __init__(self, compile_spec: EthosUCompileSpec, additional_checks: Sequence[OperatorSupportBase]) -> None:
        super().__init__(compile_spec, additional_checks)
        self.spared: set[str] = set()  # the operators that are left to ExecuTorch's own checks

    def _create_operator_support(self, containing_program: ExportedProgram, reporter: Any) -> OperatorSupportBase:
        create = EthosUPartitioner._create_operator_support
        plain = copy.copy(self)
        plain.tosa_spec = type(self.tosa_spec).create_from_string("TOSA-1.0+INT+int16+int4")
        own = create(self, containing_program, WhyNoPartitionReporter())
        return _Widening(own, create(plain, containing_program, reporter), self._gate, self.spared)


def _lower_to_tosa(program: ExportedProgram, chosen: Partitioner) -> Any:
    """The graph module that an export would give, with TOSA in each delegate where Vela's output would be."""
    with tempfile.TemporaryDirectory() as scratch:
        spec = TOSABackend.filter_tosa_compile_specs(chosen.compile_spec)
        spec.dump_intermediate_artifacts_to(scratch).dump_debug_info(spec.DebugMode.TOSA)
        trial = copy.copy(chosen)
        trial.delegation_spec = TOSAPartitioner(spec).delegation_spec
        config = EdgeCompileConfig(_check_ir_validity=False)
        lowered = to_edge_transform_and_lower(program, partitioner=[trial], compile_config=config)
    return lowered.exported_program().graph_module


def _lower_widely(program: ExportedProgram, chosen: _WidePartitioner) -> Any:
    """Some of ExecuTorch's checks guard its own passes. If those fail, this finds the operators to leave alone."""
    try:
        return _lower_to_tosa(program, chosen)
    except Exception:
        suspects = set(chosen._gate.gained.values()) - chosen.spared
    chosen.spared |= suspects
    lowered = _lower_to_tosa(program, chosen)
    for suspect in sorted(suspects) if len(suspects) > 1 else ():
        chosen.spared.remove(suspect)
        try:
            lowered = _lower_to_tosa(program, chosen)
        except Exception:
            chosen.spared.add(suspect)
    return lowered


def _faults(report: Report) -> Iterator[tuple[Operator, str]]:
    """Each operator that would stop Vela or compute wrongly, with the way out."""
    operators = {(each.subgraph, each.index): each for each in report.operators}
    fixes: dict[tuple[int, int], list[str]] = {}
    for cause in report.causes:
        for place in cause.operators:
            fixes.setdefault((place.subgraph, place.index), []).append(cause.fix)
    for place in sorted(fixes):
        yield operators[place], " ".join(dict.fromkeys(fixes[place]))


def _culprit(faulty: Operator, report: Report, gate: _Gate) -> Any:
    """The origin of the operator or, if a pass made it from no node that can be refused, of the nearest one."""
    block = [each for each in report.operators if each.subgraph == faulty.subgraph and each.origin]
    for each in sorted(block, key=lambda each: abs(each.index - faulty.index)):
        if each.origin.node in gate.layers and each.origin.node not in gate.refused:
            return each.origin
    raise Error(
        f"{faulty.type} {faulty.name} breaks {faulty.violations[0].rule}, and comes from no node of the program"
    )


def _judge(report: Report, gate: _Gate) -> Iterator[KeptLayer]:
    for faulty, fix in _faults(report):
        origin = _culprit(faulty, report, gate)
        source = ": ".join(part for part in (origin.source, origin.code) if part)
        yield KeptLayer(origin.node, gate.layers[origin.node], source, faulty.violations, fix)


def _installed(package: str) -> str:
    try:
        return metadata.version(package).partition("+")[0]
    except metadata.PackageNotFoundError:
        return ""


def partitioner(
    program: ExportedProgram,
    compile_spec: EthosUCompileSpec,
    widen: bool = False,
    *,
    additional_checks: Sequence[OperatorSupportBase] = (),
    vela: str | None = None,
) -> Partitioner:
    """Make a partitioner for `to_edge_transform_and_lower(program, partitioner=[...])`, with a `report`.

    It lowers the quantised program to TOSA, checks that, and refuses the nodes at fault, until none is. With `widen`,
    ExecuTorch's own limits for an Ethos-U55 or U65 are lifted, so that opgate's alone decide. `vela` is the release to
    answer for, by default the installed one.
    """
    if not isinstance(program, ExportedProgram) or not isinstance(compile_spec, EthosUCompileSpec):
        raise TypeError("partitioner() takes what torch.export.export() returns, and an EthosUCompileSpec")
    if widen and (release := _installed("executorch")) not in _WIDENED_RELEASES:
        raise Error(
            f"widen=True overrides a private method, and was tried with ExecuTorch {', '.join(_WIDENED_RELEASES)}, "
            f"not {release or 'this one'}; install that release, or leave widen out",
            "not_modelled",
        )
    kind = _WidePartitioner if widen and compile_spec.tosa_spec.is_U55_subset else Partitioner
    chosen = kind(compile_spec, additional_checks)
    gate, vela = chosen._gate, vela or _installed("ethos-u-vela")

    kept: dict[str, KeptLayer] = {}
    while True:
        if isinstance(chosen, _WidePartitioner):
            lowered = _lower_widely(program, chosen)
        else:
            lowered = _lower_to_tosa(program, chosen)
        delegates = [module for module in lowered.modules() if isinstance(module, LoweredBackendModule)]
        for delegate in delegates:
            for each in _judge(check(delegate.processed_bytes, compile_spec.target, vela=vela), gate):
                kept.setdefault(each.node, each)
        if gate.refused == kept.keys():
            break
        gate.refused = set(kept)

    on_cpu = {_origin_of(node): _layer_of(node) for node in lowered.graph.nodes if _computes(node)}
    chosen.report = PartitionReport(
        compile_spec.target,
        len(delegates),
        list(kept.values()),
        declined=list(
            dict.fromkeys(layer for node, layer in on_cpu.items() if node not in gate.refused | gate.stranded)
        ),
        gained=list(dict.fromkeys(gate.layers[node] for node in reversed(gate.gained) if node not in on_cpu)),
    )
    return chosen
