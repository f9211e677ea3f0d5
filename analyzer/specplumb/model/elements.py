"""Requirements, tasks and the references between them: the same types in every format.

These are named tuples because the cache stores tuples, and because they cost a quarter as much as
dataclasses to define and to build, which every run pays for.
"""

from typing import Literal, NamedTuple

from specplumb.model.sentence import Sentence
from specplumb.model.text import Span, Text

Form = Literal["literal", "range", "implied"]
"""How a reference is written: as an id; as a range that passes over it; or by where something stands."""

Status = Literal["open", "started", "done", "dropped", "unknown"]
"""`dropped` is cancelled or skipped: never done, and nothing waits for it. `unknown` could not be read."""


class Reference(NamedTuple):
    """An id where it stands. Readers give `id` as its definition spells it."""

    id: str
    span: Span
    written: str = ""
    """The text at the span, where that is not the id."""
    form: Form = "literal"
    is_sure: bool = True
    """False if it is only mentioned, and may mean something else."""


class IdRange(NamedTuple):
    """References written as `1.1-1.6`."""

    text: Text
    members: tuple[str, ...]


class Citation(NamedTuple):
    """References outside a task, which must resolve but cover nothing."""

    owner: str
    """The words that they stand beside, by which they are known again after an edit."""
    traces: tuple[Reference, ...]
    ranges: tuple[IdRange, ...]
    extent: Span
    """The row or the passage that they speak of."""


class Requirement(NamedTuple):
    id: str
    span: Span
    """The id, or what stands for it."""
    extent: Span
    """The whole element."""
    title: str
    text: Text
    """What is required: the sentence, or the body where the format has no single sentence."""
    prose: tuple[Text, ...] = ()
    """Every piece of its text outside code fences."""
    scope: str = ""
    """Ids are unique within a scope; the empty one is the whole unit."""
    needs_task: bool = True
    group: str = ""
    """The id of the element that holds it. A trace to that element covers it too."""
    known_by: str | None = None
    """If the id is a position, which changes when something is put in above: the words that outlast it."""
    once_known_by: str = ""
    """The words that older baselines know it by, if it was then read with more or less text."""
    informal: bool = False
    """It stands in a list that makes no claim to be EARS."""
    ears: Sentence | None = None
    declared_pattern: Text | None = None

    @property
    def positional(self) -> bool:
        return self.known_by is not None


class Task(NamedTuple):
    id: str
    span: Span
    extent: Span
    title: str
    status: Status = "open"
    held: str = ""
    """Why its author says that it cannot be started, such as "blocked"."""
    optional: bool = False
    traces: tuple[Reference, ...] = ()
    ranges: tuple[IdRange, ...] = ()
    """The ranges among its traces."""
    needs_trace: bool = True
    depends: tuple[Reference, ...] = ()
    parent: str = ""
    turn: int | None = None
    """Among the tasks of one parent, a lower turn comes first and equal ones may run together."""
    is_checkpoint: bool = False
    """It vouches for all the work above it."""
    wave: int | None = None
    parallel_group: str = ""
    """Names the tasks that may run at the same time as this one, such as "wave 2"."""
    files: tuple[Reference, ...] = ()
    boundaries: tuple[Reference, ...] = ()
    """The components that it may change."""
    prose: tuple[Text, ...] = ()
    notes: tuple[Text, ...] = ()
    """Its text that `prose` leaves out, if it may name a file."""
    checksum: int = 0
    """Of its text, where `prose` does not hold all of that."""
    scope: str = ""
    known_by: str | None = None
    """As for a requirement."""

    @property
    def texts(self) -> tuple[Text, ...]:
        return self.prose + self.notes

    @property
    def done(self) -> bool:
        return self.status == "done"

    @property
    def is_settled(self) -> bool:
        """Nothing has to wait for it."""
        return self.status in ("done", "dropped")

    @property
    def is_outstanding(self) -> bool:
        """It is known to need work."""
        return self.status in ("open", "started")

    @property
    def positional(self) -> bool:
        return self.known_by is not None


class Element(NamedTuple):
    """Anything else with an id: it can be traced, and needs nothing."""

    id: str
    span: Span
    extent: Span
    kind: str
    title: str = ""
    scope: str = ""
    prose: tuple[Text, ...] = ()
    group: str = ""
    """As for a requirement."""


def is_made_up(name: str) -> bool:
    """Whether a reader gave the id, as in `#2` or `1#2.3`, so that no author can cite it."""
    return "#" in name
