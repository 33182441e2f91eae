"""Single operators, described before there is a model."""

from collections.abc import Mapping, Sequence

from . import _core
from ._models import DEFAULT_TARGET
from ._records import Decision
from ._tensors import Tensor, native_attributes, native_tensor


def check_op(
    type: str,
    inputs: Sequence[Tensor | None],
    outputs: Sequence[Tensor],
    attributes: Mapping[str, object] | None = None,
    *,
    target: str = DEFAULT_TARGET,
    vela: str | None = None,
    intermediates: Sequence[Tensor] = (),
) -> Decision:
    """Say whether the target runs one operator: yes, no, or undecided with the facts still needed.

    Operands are in TFLite's order, or TOSA's for a TOSA_ type, with None for an omitted one. Attributes have
    the names that the JSON form of an operator gives them. A yes or a no holds however the UNKNOWNs turn out.
    """
    answer, violations, needs = _core.decide(
        target,
        vela or "",
        type,
        [native_tensor(tensor) for tensor in inputs],
        [native_tensor(tensor) for tensor in outputs],
        [native_tensor(tensor) for tensor in intermediates],
        native_attributes(attributes),
    )
    fields = ("rule", "kind", "constraint", "reason", "remedy")
    return Decision(
        answer=answer,
        supported=answer == "yes",
        violations=[dict(zip(fields, row, strict=True)) for row in violations],
        needs=[{"operand": operand, "fact": fact} for operand, fact in needs],
    )
