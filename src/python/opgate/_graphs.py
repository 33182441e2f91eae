"""Models that a program builds in memory, as a partitioner does."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from . import _core
from ._errors import Error
from ._tensors import Tensor, native_attributes, native_tensor


@dataclass(frozen=True)
class Value:
    """A tensor in its place in a Graph. Several operators may read one."""

    graph: "Graph" = field(repr=False)
    index: int


class Graph:
    """A model that `check`, `survey` and `lower` take in place of a file. Reports number its operators as added."""

    def __init__(self, name: str = "graph") -> None:
        self.name = name
        self._tensors: list[tuple[_core.Tensor, str]] = []
        self._nodes: list[tuple[str, str, list[int], list[int], list[int], list[tuple[str, object]]]] = []
        self._inputs: list[int] = []
        self._outputs: list[int] = []

    def tensor(self, tensor: Tensor, name: str = "") -> Value:
        """Add a tensor that is no input of the model, such as a constant that several operators share."""
        self._tensors.append((native_tensor(tensor), name))
        return Value(self, len(self._tensors) - 1)

    def input(self, tensor: Tensor, name: str = "") -> Value:
        value = self.tensor(tensor, name)
        self._inputs.append(value.index)
        return value

    def output(self, *values: Value) -> None:
        """Make these outputs of the model. An operator that leads to no output is reported as unused."""
        self._outputs += [self._index(value) for value in values]

    def add(
        self,
        type: str,
        inputs: Sequence[Value | Tensor | None],
        outputs: Sequence[Value | Tensor],
        attributes: Mapping[str, object] | None = None,
        *,
        name: str = "",
        custom_code: str = "",
        intermediates: Sequence[Tensor] = (),
    ) -> list[Value]:
        """Add an operator, described as for `check_op`, and return its outputs. The first of them takes `name`."""
        options = native_attributes(attributes)
        _core.require_options(type, options)
        read = [self._index(operand) for operand in inputs]
        written = [self._index(operand, "" if position else name) for position, operand in enumerate(outputs)]
        self._nodes.append((type, custom_code, read, written, [self._index(each) for each in intermediates], options))
        return [Value(self, index) for index in written]

    def _index(self, operand: Value | Tensor | None, name: str = "") -> int:
        if operand is None:
            return -1
        if isinstance(operand, Tensor):
            return self.tensor(operand, name).index
        if not isinstance(operand, Value):
            raise TypeError(f"an operand must be a Value, a Tensor or None, not {operand.__class__.__name__}")
        if operand.graph is not self:
            raise Error("the value belongs to another graph")
        return operand.index

    def _native(self) -> _core.Graph:
        if self._nodes and not self._outputs:
            raise Error("the graph has no output, so all of it is unused; name one with Graph.output")
        return _core.make_graph(self._tensors, self._nodes, self._inputs, self._outputs)
