"""A Citadel workspace: what it has beyond requirements and tasks."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from specplumb.model.elements import Reference, Task
from specplumb.model.finding import Edit, Problem
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit

CRITERIA = ("independent", "negotiable", "valuable", "estimable", "small", "testable")


class Criterion(NamedTuple):
    text: Text
    done: bool
    objection: str
    """Why it is not negotiable, such as `says "quickly"`; empty if it is."""


class StoredScore(NamedTuple):
    total: int
    span: Span
    """The number alone."""


class Card(NamedTuple):
    """A task with all that its own file says."""

    task: Task
    says_done: bool | None = None
    """By its own status; None if it has none."""
    type: str = ""
    tier: str = ""
    hours: float | None = None
    has_verification: bool = False
    has_human_review: bool = False
    criteria: tuple[Criterion, ...] = ()
    decisions: tuple[Reference, ...] = ()
    scenarios: tuple[Text, ...] = ()
    phase: int | None = None
    own_score: "Score | None" = None
    """Negotiable, estimable, small and testable: the points that depend on no other file."""
    stored_score: StoredScore | None = None
    score_slot: Edit | None = None
    """How to store a score: `{}` in the text stands for it."""


class IdList(NamedTuple):
    """A list of ids with enough of its layout to edit it."""

    key: Span
    entries: tuple[tuple[Reference, Span], ...]
    """Each id, and its whole item."""
    item_prefix: str | None
    """What starts each line of a list with one item a line; None if they follow each other."""
    when_empty: Edit
    """How to fill it if it has no entries: `{}` in the text stands for the ids."""


class Ledger(NamedTuple):
    """What a requirement's metadata records about it."""

    requirement: str
    addressed_by: IdList | None
    stored_score: StoredScore | None


class Decision(NamedTuple):
    id: str
    span: Span
    status: str
    has_fitness_function: bool
    fitness_files: tuple[Text, ...]
    is_unread: bool = False


class State(NamedTuple):
    current_task: Reference | None = None
    current_phase: tuple[int, Span] | None = None
    completed: tuple[Reference, ...] = ()
    blocked: tuple[Reference, ...] = ()
    scores: tuple[tuple[Reference, StoredScore], ...] = ()
    is_unread: bool = False


class Gate(NamedTuple):
    phase: int
    span: Span
    ticked: int
    unticked: tuple[Span, ...]


class FeatureFile(NamedTuple):
    path: str
    names: tuple[str, ...] = ()
    """Of the feature and its scenarios, in lower case."""
    tags: tuple[Reference, ...] = ()
    scenario_count: int = 0
    faults: tuple[Problem, ...] = ()
    unparsed: str | None = None
    """Its text in lower case, if the parser rejected it."""


class Score(NamedTuple):
    points: tuple[int, ...]
    """In the order of `CRITERIA`."""
    reasons: tuple[str, ...]

    @property
    def total(self) -> int:
        return sum(self.points)

    @property
    def attainable(self) -> int:
        """The total once its dependencies are done."""
        return 2 + sum(self.points[1:])


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class Workspace(Unit):
    cards: tuple[Card, ...]
    scored: tuple[tuple[Card, Score], ...]
    """The cards that could be read."""
    ledgers: tuple[Ledger, ...]
    decisions: tuple[Decision, ...]
    state: State
    gates: tuple[Gate, ...]
    feature_files: tuple[FeatureFile, ...]
    violations: tuple[Problem, ...]

    @cached_property
    def decision_by_id(self) -> dict[str, Decision]:
        return {decision.id: decision for decision in reversed(self.decisions)}

    def open_scores(self) -> Iterator[tuple[Card, Score]]:
        return ((card, score) for card, score in self.scored if not (card.task.done or card.task.dropped))

    def zero_scores(self, criterion: str) -> Iterator[tuple[Task, str]]:
        """The open tasks that earn nothing on a criterion, each with the reason."""
        index = CRITERIA.index(criterion)
        return (
            (card.task, score.reasons[index]) for card, score in self.open_scores() if not score.points[index]
        )

    def extents(self) -> list[Span]:
        return super().extents() + [
            gate.span._replace(end_line=(gate.span, *gate.unticked)[-1].end_line) for gate in self.gates
        ]
