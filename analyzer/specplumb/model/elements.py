"""Requirements, tasks and the references between them: the same types in every format.

These are named tuples rather than dataclasses because they cost a quarter as much to define
and to build, which every run pays for.
"""

from typing import NamedTuple

from specplumb.model.sentence import Sentence
from specplumb.model.text import Span, Text


class Reference(NamedTuple):
    """An id where it is used. Readers give `id` as its definition spells it."""

    id: str
    span: Span


class IdRange(NamedTuple):
    """References written as `1.1-1.6`."""

    text: Text
    members: tuple[str, ...]


class Citation(NamedTuple):
    """References outside a task, which must resolve but cover nothing."""

    owner: str
    """The words that they stand beside, by which they are known again after an edit."""
    traces: tuple[Reference, ...]
    ranges: tuple[IdRange, ...] = ()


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
    positional: bool = False
    """The id is a position, which changes when something is inserted above."""
    informal: bool = False
    """It stands in a list that makes no claim to be EARS."""
    ears: Sentence | None = None
    declared_pattern: Text | None = None


class Task(NamedTuple):
    id: str
    span: Span
    extent: Span
    title: str
    done: bool = False
    traces: tuple[Reference, ...] = ()
    depends: tuple[Reference, ...] = ()
    prose: tuple[Text, ...] = ()
    scope: str = ""
    files: tuple[Reference, ...] = ()
    wave: int | None = None
    parallel_group: str = ""
    """Names the tasks that may run at the same time as this one, such as "wave 2"."""
    parent: str = ""
    optional: bool = False
    needs_trace: bool = True
    started: bool = False
    """Under way, in a format where starting before the dependencies are done is a fault."""
    held: str = ""
    """Why it cannot be started although its dependencies may be done, such as "blocked"."""
    ranges: tuple[IdRange, ...] = ()
    """The ranges among its traces, where ids are positions."""
    checksum: int = 0
    """Of its text, where `prose` does not hold all of that."""
    is_unread: bool = False
    """Its metadata could not be read, so nothing but its id is known."""
    dropped: bool = False
    """Cancelled or skipped: never done, and nothing waits for it."""
    positional: bool = False


class Element(NamedTuple):
    """Anything else with an id: it can be traced, and needs nothing."""

    id: str
    span: Span
    extent: Span
    kind: str
    title: str = ""
    scope: str = ""
    prose: tuple[Text, ...] = ()


class Ready(NamedTuple):
    """Work that can be started now."""

    task: Task
    remark: str = ""
