"""All that a rule may know beyond its unit."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from specplumb.errors import Unreadable
from specplumb.formats.base import Site
from specplumb.project.project import Project
from specplumb.sources.paths import basename
from specplumb.sources.source import InMemory
from specplumb.syntax.encoding import decode

if TYPE_CHECKING:
    from datetime import datetime

    from specplumb.model.files import Suppression
    from specplumb.model.unit import Unit
    from specplumb.sources.history import History


class Change(NamedTuple):
    """The change that is being judged."""

    read_before: "Callable[[], Unit | None]"
    """The unit as it was; None if it is new. Most commits never need it."""
    is_unchanged: Callable[[str], bool]
    """Whether a file is as it was, under the same name."""
    paths: frozenset[str]
    is_own_commit: bool
    """It is one commit in the making: not a branch, a merge, a squash or a replayed commit."""
    message: str | None = None
    """The commit's message, for the rules that judge it."""


class Context:
    def __init__(
        self,
        project: Project,
        now: "datetime | None",
        change: Change | None = None,
        history: "Callable[[], History | None]" = lambda: None,
    ) -> None:
        self._history = history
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
    def before(self) -> "Unit | None":
        """The unit before the change that is being judged; None if there is no change, or it is new."""
        self.is_volatile |= self.change is not None
        return self.change.read_before() if self.change else None

    def before_rewording(self, unit: "Unit") -> "Unit | None":
        """Like `before`, but None too if no file that holds a requirement has changed."""
        paths = {each.span.path for each in unit.requirements}
        return self.before if self.change and not all(map(self.change.is_unchanged, paths)) else None

    @property
    def now(self) -> "datetime":
        """In UTC."""
        from datetime import UTC, datetime

        self.is_volatile = True
        return self._now or datetime.now(UTC)

    def history(self, what: str) -> "History | None":
        """The commits that go with the unit.

        If there is no repository, None, and `what` is said to be skipped.
        """
        self.is_volatile = True
        history = self._history()
        if history is None:
            self.skip(
                f"{what} were not checked: {self._project.why_no_git}. "
                "Check them in a full clone, without --no-git."
            )
        return history

    def committed_versions(self, unit: "Unit") -> "list[Unit]":
        """A unit of one file as it has been committed: in HEAD, before a reset, and in what is
        being replayed.
        """
        history, repository = self._history(), self._project.repository
        if history is None or repository is None:
            return []
        contents = [
            history.file_at(commit, unit.path)
            for commit in [*history.tips, *repository.commits_being_replayed(), "ORIG_HEAD"]
        ]
        site = Site(unit.path, unit.format, (unit.path,))
        versions = [
            self._project._replace(source=InMemory({unit.path: each})).read(site) for each in contents if each
        ]
        return versions + ([self.before] if self.before else [])

    def has_file(self, path: str) -> bool:
        """Whether a file or folder exists in the same source as the unit."""
        self.is_volatile = True
        source = self._project.source
        return any(map(source.exists, source.under(path)))

    def line_count(self, path: str) -> int | None:
        """None if the file cannot be read."""
        self.is_volatile = True
        try:
            return len(decode(self._project.source.read(path)).with_newlines().removesuffix("\n").split("\n"))
        except Unreadable:
            return None

    def files_named(self, suffix: str) -> list[str]:
        """The files whose path ends in these whole folder and file names."""
        self.is_volatile = True
        source = self._project.source
        return [
            path
            for path in source.by_name.get(basename(suffix), ())
            if f"/{path}".endswith(f"/{suffix}") and source.exists(path)
        ]

    def skip(self, reason: str) -> None:
        """Say, in a whole sentence, what could not be decided."""
        self.skipped.append(reason)
