"""All that a rule may know beyond its unit. Whatever it asks is noted, so that no stale result is reused."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime
from typing import TYPE_CHECKING, cast

from specplumb.formats.base import Trait
from specplumb.messages import FETCH_THE_HISTORY
from specplumb.model.files import Suppression
from specplumb.model.site import Site
from specplumb.project.catalog import Basis, Catalog
from specplumb.project.lookups import Lookups
from specplumb.sources.overlay import Overlay
from specplumb.sources.source import Source

if TYPE_CHECKING:
    from specplumb.changes.change import Change
    from specplumb.changes.drafts import Drafts
    from specplumb.changes.lapses import Lapses
    from specplumb.changes.unit_diff import UnitDiff
    from specplumb.model.coverage import Coverage
    from specplumb.model.elements import Reference
    from specplumb.model.unit import Unit
    from specplumb.project.property_tags import PropertyTag
    from specplumb.sources.git.history import History


class Context:
    def __init__(
        self,
        catalog: Catalog,
        now: datetime | None,
        traits: tuple[Trait, ...] = (),
        change: "Change | None" = None,
        history: "Callable[[], History | None]" = lambda: None,
        past: "Callable[[Unit], Lapses] | None" = None,
        drafts: "Drafts | None" = None,
        coverage: "Coverage | None" = None,
    ) -> None:
        self._coverage = coverage
        self._drafts = drafts
        self._past = past
        self._diff: UnitDiff | None = None
        self._lapses: Lapses | None = None
        self._catalog = catalog
        self._now = now
        self._history = history
        self._lookups = Lookups(catalog.surroundings)
        self._outside: set[str] = set()
        self.settings = catalog.project.config.settings
        self.traits = traits
        """Those of the unit's format."""
        self.change = change
        self.unused_suppressions: list[tuple[Suppression, str]] = []
        """For the last stage: each comment that silenced nothing, and why if it names no known rule."""
        self.skipped: list[str] = []
        self.partial_answers = 0
        """How often a rule has asked for what only some checks have: the past, or a report of coverage."""

    @property
    def basis(self) -> Basis:
        """All that was asked so far."""
        return Basis(self._lookups.made, tuple(sorted(self._outside)))

    def rests_on(self, what: str) -> None:
        """Note that something which no file tells may have decided a finding."""
        self._outside.add(what)

    @property
    def before(self) -> "Unit | None":
        """The unit before the change that is being judged; None if there is no change, or it is new."""
        if self.change is None:
            return None
        self.rests_on("change")
        return self.change.read_before()

    def diff(self, unit: "Unit") -> "UnitDiff":
        """What the change being judged did to the unit's elements. With no change, all are new."""
        if self._diff is None:
            from specplumb.changes.unit_diff import UnitDiff

            self._diff = UnitDiff(self.before, unit)
        return self._diff

    def rewords(self, unit: "Unit") -> bool:
        """Whether a change is judged, and a file that holds a requirement is part of it."""
        return self.change is not None and self.change.touches_requirements(unit)

    def lapses(self, unit: "Unit") -> "Lapses | None":
        """What the change, and under --history past commits, left behind in the tasks and the design."""
        if self._lapses is None and (self._past or self.rewords(unit)):
            from specplumb.changes.change import Change
            from specplumb.changes.lapses import Lapses, joined, lapses_in
            from specplumb.changes.unit_diff import UnitDiff

            past, new = self._past(unit) if self._past else Lapses(), Lapses()
            if self.change and self.rewords(unit):
                changes = Change.to(self.change.site, self.change.comparison)
                others = (each.read_before() for each in changes if each.parent is not self.change.parent)
                new = lapses_in(self.diff(unit), *(UnitDiff(each, unit) for each in others))
            # Only the past knows what a reference first meant, and old drift must not excuse new.
            self._lapses = joined(joined(Lapses(shifts=past.shifts), new), past)
        return self._lapses

    def drafts(self, unit: "Unit", path: str, companion: str) -> "Iterator[Unit]":
        """A file's committed versions, newest first, each in a unit with the companion as it was then.

        They reach back to the start under --history, or else as far as the change being judged. There are
        none in a plain check, or if the companion has not changed meanwhile.
        """
        self.partial_answers += 1
        drafts = self._drafts
        if self.change and not (drafts and drafts.has(path)):
            drafts = self.change.comparison.drafts
        for each in drafts.of(unit, path, companion) if drafts else ():
            if drafts is not self._drafts:  # a result under --history is kept with the newest commit
                self.rests_on("change")
            yield each

    @property
    def now(self) -> datetime:
        """In UTC."""
        self.rests_on("date")
        return self._now or datetime.now(UTC)

    def history(self, what: str) -> "History | None":
        """The commits that go with the unit. With no repository, None, and `what` is said to be skipped."""
        self.rests_on("history")
        history = self._history()
        if history is None:
            self.skip(
                f"{what} were not checked: {self._catalog.project.why_no_git}. "
                "Check them in a full clone, without --no-git."
            )
        return history

    def committed_versions(self, unit: "Unit") -> "list[Unit]":
        """A unit of one file as it was committed: in HEAD, before a reset, and in what is being replayed."""
        self.rests_on("history")
        history, repository = self._history(), self._catalog.project.repository
        if history is None or repository is None:
            return []
        commits = [*history.tips, *repository.commits_being_replayed(), "ORIG_HEAD"]
        contents = filter(None, (history.file_at(commit, unit.path) for commit in commits))
        site = Site(unit.path, unit.format, (unit.path,))
        # Each in a catalog of its own, so that none takes the place of the unit itself in memory.
        sources = (Overlay(Source(()), {unit.path: each}) for each in contents)
        versions = [Catalog(self._catalog.project._replace(source=each)).unit(site) for each in sources]
        return versions + ([self.before] if self.before else [])

    def has_file(self, path: str) -> bool:
        """Whether a file or folder exists in the same source as the unit."""
        return bool(self._lookups.ask("has_file", path))

    def line_count(self, path: str) -> int | None:
        """None if the file cannot be read."""
        return cast(int | None, self._lookups.ask("line_count", path))

    def files_named(self, suffix: str) -> list[str]:
        """The files whose path ends in these whole folder and file names."""
        return list(self._lookups.ask("files_named", suffix))

    def files_starting(self, start: str) -> list[str]:
        """The files whose path starts so."""
        return list(self._lookups.ask("files_starting", start))

    def files_near(self, path: str) -> list[str]:
        """Some files in its folder, or in the nearest above it that exists."""
        return list(self._lookups.ask("files_near", path))

    def is_out_of_view(self, path: str) -> bool:
        """Whether git ignores it, or it lies behind a link or in another repository."""
        return bool(self._lookups.ask("is_out_of_view", path))

    def has_had(self, path: str) -> bool | None:
        """Whether any folder has or had a file of much that name. None if the past is not known."""
        return cast(bool | None, self._lookups.ask("has_had", path))

    def has_had_folder(self, name: str) -> bool:
        return bool(self._lookups.ask("has_had_folder", name))

    def is_deleted_by_a_task(self, name: str) -> bool:
        """Whether a line of any spec's `tasks.md` deletes a file of that name."""
        return bool(self._lookups.ask("is_deleted_by_a_task", name))

    def ids_set_out_below(self, folder: str) -> "list[Reference]":
        """What the Markdown in its sub-folders seems to define, each id in its loose form."""
        return list(self._lookups.ask("ids_set_out_below", folder))

    def skip_for_lack_of_history(self, what: str) -> None:
        project = self._catalog.project
        shallow = f"this is a shallow clone. {FETCH_THE_HISTORY}"
        self.skip(f"{what}: {shallow}" if project.repository else f"{what}: {project.why_no_git}.")

    def property_tags(self, feature: str) -> "list[PropertyTag]":
        """The places in tests that name the feature, and one of its properties with a title."""
        from specplumb.project.property_tags import tags_in

        return list(tags_in(self._lookups.ask("tagged_lines", feature)))

    @property
    def coverage(self) -> "Coverage | None":
        """The report that the user named."""
        self.partial_answers += 1
        if self._coverage:
            self.rests_on("coverage")
        return self._coverage

    def archived(self, unit: "Unit") -> "list[tuple[str, Unit]]":
        """The specs that the change being judged archives, by name, with their tasks as it leaves them."""
        from specplumb.changes.archiving import archived_by

        return list(archived_by(self.change, unit, self._catalog.project)) if self.change else []

    def skip(self, reason: str) -> None:
        """Say, in a whole sentence, what could not be decided."""
        self.skipped.append(reason)
