"""The public Python names: all that a rule in another package needs. Everything else may change."""

from specplumb.formats import formats_with
from specplumb.lint.context import Context
from specplumb.lint.rule import rule
from specplumb.model.elements import Reference, Requirement, Task
from specplumb.model.finding import Edit, Fix, Problem, Related
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit

TRACED_FORMATS = formats_with("traced")
"""The formats that have requirements and tasks."""

__all__ = [
    "TRACED_FORMATS",
    "Context",
    "Edit",
    "Fix",
    "Problem",
    "Reference",
    "Related",
    "Requirement",
    "Span",
    "Task",
    "Text",
    "Unit",
    "rule",
]
