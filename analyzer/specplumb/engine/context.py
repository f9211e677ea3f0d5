"""All that a rule may know beyond its unit."""

from typing import TYPE_CHECKING, NamedTuple

from specplumb.engine.project import Project

if TYPE_CHECKING:
    from datetime import datetime

    from specplumb.model.files import Suppression
    from specplumb.model.unit import Unit


class Change(NamedTuple):
    """The change that is being judged."""

    before: "Unit | None"
    """The unit as it was; None if it is new."""
    paths: frozenset[str]
    is_staged: bool
    """It is one commit in the making, not a branch or a merge."""
    message: str | None = None
    """The commit's message, for the rules that judge it."""


class Context:
    def __init__(self, project: Project, now: "datetime | None", change: Change | None) -> None:
        self._project = project
        self._now = now
        self.settings = project.config.settings
        self.change = change
        self.unused_suppressions: list[tuple[Suppression, str]] = []
        """For the last stage: each comment that silenced nothing, and why if it names no known rule."""
        self.skipped: list[str] = []
        self.is_volatile = False
        """Something other than the unit's files and the configuration may have decided a finding."""

    @property
    def now(self) -> "datetime":
        """In UTC."""
        from datetime import UTC, datetime

        self.is_volatile = True
        return self._now or datetime.now(UTC)

    def skip(self, reason: str) -> None:
        """Say, in a whole sentence, what could not be decided."""
        self.skipped.append(reason)
