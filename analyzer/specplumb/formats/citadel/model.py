"""What the files of a Citadel workspace say beyond requirements and tasks."""

from typing import NamedTuple

from specplumb.model.elements import Reference, Status, Task
from specplumb.model.finding import Edit
from specplumb.model.text import Span, Text
from specplumb.sources.paths import basename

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
    is_unread: bool = False
    """Its metadata could not be read, so nothing but its id is known."""
    own_status: Status | None = None
    """Before the state file has had its say; None if it gives none."""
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
    scenarios_slot: Edit | None = None
    """Likewise for a feature file's name, if it lists no scenario."""
    has_retrospective: bool = False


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
    pattern_slot: Edit | None
    """How to declare its EARS pattern, if it does not: `{}` in the text stands for it."""


class Decision(NamedTuple):
    id: str
    span: Span
    status: str
    has_fitness_function: bool
    fitness_files: tuple[Reference, ...]
    is_unread: bool = False
    title: str = ""
    mentions: tuple[str, ...] = ()
    """The ids in its text."""


class State(NamedTuple):
    current_task: Reference | None = None
    current_phase: tuple[int, Span] | None = None
    completed: tuple[Reference, ...] = ()
    blocked: tuple[Reference, ...] = ()
    scores: tuple[tuple[Reference, StoredScore], ...] = ()
    is_unread: bool = False

    def named_tasks(self) -> list[Reference]:
        current = [self.current_task] if self.current_task else []
        return [*current, *self.completed, *self.blocked, *(task for task, _ in self.scores)]


class Gate(NamedTuple):
    phase: int
    span: Span
    ticked: int
    unticked: tuple[Span, ...]


class Scenario(NamedTuple):
    """Or the feature, rule or table of examples that holds or feeds one."""

    name: str
    span: Span
    steps: int | None
    """None for what is no scenario itself."""
    extent: Span
    """From its tags to its last step or row."""
    tags: tuple[Reference, ...]
    """Its own, and those of all that holds it."""

    @property
    def key(self) -> str:
        return " ".join(self.name.lower().split())


class Rejection(NamedTuple):
    """Why the official parser does not accept a file."""

    span: Span
    cause: str


class FeatureFile(NamedTuple):
    path: str
    scenarios: tuple[Scenario, ...] = ()
    tags: tuple[Reference, ...] = ()
    rejection: Rejection | None = None
    unparsed: str | None = None
    """Its text in lower case, if it could not be parsed."""

    @property
    def key(self) -> str:
        return basename(self.path).lower().removesuffix(".feature")

    @property
    def has_scenario(self) -> bool:
        return any(each.steps is not None for each in self.scenarios)


class Mismatch(NamedTuple):
    """What a JSON Schema says of an element's metadata."""

    span: Span
    owner: str
    schema: str
    cause: str
    keyword: str | None = None
    """The schema's keyword that failed; None if the schema itself could not be applied."""
    key: str = ""
    description: str = ""
    """Of the key, where the schema is ours."""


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
