"""What a rule reports, and what the engine makes of it."""

from collections.abc import Iterable
from typing import NamedTuple

from specplumb.model.levels import RANK, Level
from specplumb.model.text import Span


class Related(NamedTuple):
    """Another place that explains a finding."""

    span: Span
    message: str


class Edit(NamedTuple):
    """Replace a span. Line ends in `text` are written as the file has them."""

    span: Span
    text: str


def filled(slot: Edit, value: str | int) -> Edit:
    """A slot is an edit with `{}` in its text, for a value that is not known when the file is read."""
    return Edit(slot.span, slot.text.format(value))


class Fix(NamedTuple):
    """Edits that mend a finding. One that is not `safe` is a guess: shown, never applied."""

    title: str
    edits: tuple[Edit, ...]
    safe: bool = True


class Cause(NamedTuple):
    """What problems of one rule have in common. Those that differ only in `name` are shown as one."""

    before: str
    name: str
    after: str
    """The message is `before`, the names, and this."""
    span: Span | None = None
    """Where the cause is, if not at the first problem."""
    always: bool = False
    """Its message is the better one even for a single problem."""
    of: Span | None = None
    """Tells apart two causes that read the same."""


class Problem(NamedTuple):
    """What a rule yields."""

    span: Span
    message: str
    subject: str
    """The id of the element that has to change."""
    key: str = ""
    """Tells apart two problems of one subject. Holds nothing that moves, such as a line number."""
    related: tuple[Related, ...] = ()
    fix: Fix | None = None
    level: Level | None = None
    """Replaces the rule's default level for this problem; a configured level replaces both."""
    cause: Cause | None = None


class Finding(NamedTuple):
    rule: str
    name: str
    level: Level
    message: str
    subject: str
    span: Span
    related: tuple[Related, ...]
    fix: Fix | None
    unit: str
    """The unit's name, which outlives a move such as archiving."""
    identity: str
    """Subject and key, in a form that outlives moved lines, rewording and renumbering."""
    fingerprint: str = ""
    cause: Cause | None = None
    older_identities: tuple[str, ...] = ()
    """What baselines may know it by that were written when its element was read otherwise."""

    @property
    def order(self) -> tuple[Span, str, str, str]:
        return self.span, self.rule, self.subject, self.message


def most_severe_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda each: -RANK[each.level])
