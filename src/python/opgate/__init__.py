"""Says whether a neural-network target can run an operator and, if not, why and what to change."""

from . import _core
from ._catalogue import explain, rules, targets
from ._compiling import Compilation, compile
from ._errors import Declined, DoesNotFit, Error
from ._fixing import FixedModel, fix
from ._graphs import Graph, Value
from ._inspecting import Inspection, inspect
from ._models import Report, Survey, check, survey
from ._operators import check_op
from ._ports import Port
from ._programs import Program, Segment, lower
from ._records import Decision, Need, Operator, Rule, Summary, Target, Violation
from ._running import Runner, Verification, run, verify
from ._tensors import UNKNOWN, Tensor

__version__: str = _core.version

__all__ = [
    "UNKNOWN",
    "Compilation",
    "Decision",
    "Declined",
    "DoesNotFit",
    "Error",
    "FixedModel",
    "Graph",
    "Inspection",
    "Need",
    "Operator",
    "Port",
    "Program",
    "Report",
    "Rule",
    "Runner",
    "Segment",
    "Summary",
    "Survey",
    "Target",
    "Tensor",
    "Value",
    "Verification",
    "Violation",
    "check",
    "check_op",
    "compile",
    "explain",
    "fix",
    "inspect",
    "lower",
    "rules",
    "run",
    "survey",
    "targets",
    "verify",
]
