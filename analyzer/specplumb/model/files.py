"""What reading a file tells, whatever its format."""

from typing import Literal, NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.levels import Level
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


Holds = Literal["", "requirements", "tasks"]


Obstacle = Literal["", "fence", "torn", "glued", "gutter"]
"""What hides a line: a code fence, a heading that starts above or in mid-line, or a pasted number."""
BROKEN_HEADINGS = ("torn", "glued")


class Suspect(NamedTuple):
    """A line that looks like an element or a link, whether or not it was read as one."""

    line: int
    text: str
    is_box: bool
    word: str
    token: str
    """The id that it opens with, after `word`."""
    label: str = ""
    ids: str = ""
    """Those that it ends with, after `label`."""
    obliges: bool = False
    """It says SHALL or MUST."""
    cause: Obstacle = ""
    section: tuple[int, int] | None = None
    """The first and last lines of the section that it is an item of, if the heading promises requirements."""


class Leftover(NamedTuple):
    """A suspect that the reader made nothing of."""

    span: Span
    text: str
    """Empty where it stands for a whole file, which has text and no element."""
    id: str = ""
    """The one that it may define."""
    cause: Obstacle = ""


class SpecFile(NamedTuple):
    path: str
    defects: tuple[Defect, ...] = ()
    suppressions: tuple[Suppression, ...] = ()
    aliased: tuple[Span, ...] = ()
    """YAML values that an alias repeats."""
    holds: Holds = ""
    """What its reader looks for in it, if that is to be accounted for."""
    suspects: tuple[Suspect, ...] = ()
    first_text: int = 0
    """Where its text starts, if it has some and must define an element."""
    links: tuple[Reference, ...] = ()
    """Its links to other files, each with the path as its id."""


class NearMiss(NamedTuple):
    """Text that looks like an element or a field, and was not read as one."""

    span: Span
    message: str
    subject: str
    key: str = ""
