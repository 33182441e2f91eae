"""Says whether a neural-network target can run an operator and, if not, why and what to change."""

from . import _core
from ._catalogue import explain, rules, targets
from ._errors import Declined, Error
from ._inspecting import Inspection, inspect
from ._models import Report, Survey, check, survey
from ._operators import UNKNOWN, Tensor, check_op
from ._programs import Port, Program, Segment, lower, run
from ._records import Decision, Need, Operator, Rule, Summary, Target, Violation

__version__: str = _core.version

__all__ = [
    "UNKNOWN",
    "Decision",
    "Declined",
    "Error",
    "Inspection",
    "Need",
    "Operator",
    "Port",
    "Program",
    "Report",
    "Rule",
    "Segment",
    "Summary",
    "Survey",
    "Target",
    "Tensor",
    "Violation",
    "check",
    "check_op",
    "explain",
    "inspect",
    "lower",
    "rules",
    "run",
    "survey",
    "targets",
]
