"""What reading a file tells, whatever its format."""

from typing import NamedTuple

from specplumb.model.finding import Level
from specplumb.model.text import Span, Text


class Defect(NamedTuple):
    """Why a file, or a part of it, could not be read as written."""

    span: Span
    message: str
    kind: str
    level: Level = "error"


class Suppression(NamedTuple):
    """One rule named in a `specplumb-ignore` comment."""

    rule: Text
    """A code, name or family; empty if the comment names none."""
    whole_file: bool
    target: int
    """The line that the comment stands on or above."""
    target_end: int
    """The last line of the block at the target: what is covered outside any element."""


class SpecFile(NamedTuple):
    path: str
    defects: tuple[Defect, ...] = ()
    suppressions: tuple[Suppression, ...] = ()
    aliased: tuple[Span, ...] = ()
    """YAML values that an alias repeats."""


class NearMiss(NamedTuple):
    """Text that looks like an element or a field, and was not read as one."""

    span: Span
    message: str
    subject: str
    key: str = ""
