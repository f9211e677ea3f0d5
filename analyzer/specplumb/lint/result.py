"""What a check is asked, and what it found."""

import os
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from typing import TYPE_CHECKING, Any, NamedTuple

from specplumb.lint.baseline import Entry
from specplumb.messages import listed
from specplumb.model.levels import RANK, Level
from specplumb.model.site import Site
from specplumb.project.config import BASELINE_NAME
from specplumb.project.opening import Project
from specplumb.settings import Words
from specplumb.sources.paths import join, parent

if TYPE_CHECKING:
    from specplumb.changes.overview import Changes
    from specplumb.model.code_links import Tested
    from specplumb.model.coverage import Coverage
    from specplumb.model.finding import Finding
    from specplumb.model.progress import SpecProgress
    from specplumb.model.unit import Unit


Progress = Callable[[int, int], None]
"""Told how many units are done, and of how many."""


class Choice(NamedTuple):
    """Rules chosen on the command line, which overrule the configuration."""

    select: Words | None = None
    extend_select: Words = ()
    ignore: Words = ()

    def selectors(self) -> Words:
        return (*(self.select or ()), *self.extend_select, *self.ignore)


class Options(NamedTuple):
    choice: Choice = Choice()
    level: Level = "warning"
    fail_on: str = "error"
    base: str | None = None
    uncommitted: bool = False
    """Judge the working tree against HEAD, and in a merge against both parents."""
    now: datetime | None = None
    use_baseline: bool = True
    use_cache: bool = True
    history: bool = False
    formats: tuple[str, ...] = ()
    """Those that the report will be written in. Some need more than the findings."""
    joins_causes: bool = True
    shows_all: bool = False
    with_progress: bool = False
    lists_every_spec: bool = False
    coverage: "Coverage | None" = None


class SpecStatus(NamedTuple):
    progress: "SpecProgress"
    errors: int
    warnings: int
    findings: "list[Finding]"
    tested: "Tested | None" = None


def spec_holding(path: str, specs: dict[str, Any]) -> str:
    """Of a unit's specs, by path. The last answers for what lies in no other."""
    while path and path not in specs:
        path = parent(path)
    return path or next(reversed(specs))


class Place(NamedTuple):
    """What was checked."""

    name: str
    """Of the root folder."""
    prefix: str
    """The root's path from the git top level."""
    given: tuple[str, ...]
    """The user's paths as they were typed."""
    named: tuple[str, ...]
    """The same, relative to the root."""
    head: str | None
    plugins: tuple[str, ...]

    @staticmethod
    def of(project: Project) -> "Place":
        head = project.repository.head if project.repository else None
        name = os.path.basename(project.root)
        return Place(
            name, project.prefix, project.location.paths, project.named, head, project.config.plugins
        )

    def from_top_level(self, path: str) -> str:
        """A path as a forge knows it."""
        return join(self.prefix, path)


class Report:
    """Plain data: renderers read this, and no file or repository."""

    def __init__(self, project: Project, options: Options) -> None:
        self.place = Place.of(project)
        self.options = options
        self.sites: list[Site] = []
        self.is_whole = not (project.named or project.is_staged or project.skipped)
        """Every unit that there is was checked."""
        self.counted: list[Finding] = []
        """The findings that decide the verdict, of every level."""
        self.old: list[Finding] = []
        """Findings that were there before the change."""
        self.lines: dict[tuple[str, int], str] = {}
        """By path and number, the first and last line of each place that a visible finding points at."""
        self.counts_all = False
        """A hook was run on all files, so old findings count too."""
        self.fix_command = ""
        """What to type to apply the safe fixes."""
        self.line_hashes: dict[tuple[str, int], str] = {}
        """For SARIF: how code scanning knows the first line of each again."""
        self.changes: Changes | None = None
        """For Markdown: what the change being judged does to the specs."""
        self.statuses: list[SpecStatus] = []
        """If the options ask for progress."""
        self.read: Counter[str] = Counter()
        """How many of each noun were read."""
        self.baselined = 0
        self.suppressed = 0
        self.stale: list[Entry] = []
        self.skipped = list(project.skipped)
        self.crashes: list[str] = []
        self.decided: dict[str, set[str]] = {}
        """By unit name, the rules that gave their full answer."""
        self.only_unit: Unit | None = None
        """If the options ask for it, and there is just one."""

    def covers(self, entry: Entry) -> bool:
        """Whether this check would have seen a baseline entry's finding, if it were still there."""
        if entry.unit in self.decided:
            return entry.rule in self.decided[entry.unit]
        return self.is_whole

    @property
    def findings(self) -> "list[Finding]":
        """Those to show, in order."""
        return self.visible(self.counted)

    def visible(self, findings: "list[Finding]") -> "list[Finding]":
        """What fails the run is never hidden."""
        lowest = min(RANK[self.options.level], RANK.get(self.options.fail_on, RANK["error"]))
        return sorted((each for each in findings if RANK[each.level] >= lowest), key=lambda each: each.order)

    @property
    def exit_code(self) -> int:
        if self.crashes:
            return 2
        failing = RANK.get(self.options.fail_on)
        return int(failing is not None and any(RANK[each.level] >= failing for each in self.counted))


def stale_notice(report: Report) -> str | None:
    """Its path and its command hold at the git top level."""
    if not report.stale:
        return None
    import shlex

    named = listed([f"{entry.rule} {entry.subject} in {entry.unit}" for entry in report.stale], 3)
    root = ["--root", report.place.prefix] if report.place.prefix else []
    command = shlex.join(["specplumb", "baseline", "--prune", *root])
    path = report.place.from_top_level(BASELINE_NAME)
    return f"{path} has stale entries: {named}. Drop them with `{command}`."
