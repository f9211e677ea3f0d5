"""One project as an editor has it: its files, the unsaved text over them, and the findings of both."""

import os
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from specplumb.changes.change import Change
from specplumb.changes.comparison import Comparison
from specplumb.changes.new_findings import in_every_comparison
from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.lint.causes import by_cause
from specplumb.lint.checker import Checker
from specplumb.lint.registry import require_known_rules
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.lint.unit import UnitResult
from specplumb.lsp.numbering import Numbering
from specplumb.model.finding import Finding
from specplumb.model.site import Site
from specplumb.project.cache.memory import Memory
from specplumb.project.catalog import Catalog
from specplumb.project.config import BASELINE_NAME, FILE_NAMES, Config
from specplumb.project.location import Location
from specplumb.project.opening import Project, open_project
from specplumb.sources.overlay import Overlay
from specplumb.sources.paths import parent
from specplumb.sources.working_tree import WorkingTree

GOVERNING = (*FILE_NAMES, BASELINE_NAME, ".gitignore")
_GIT_STATE = ("HEAD", "index", "logs/HEAD", "MERGE_HEAD")


class Settings(NamedTuple):
    location: Location
    options: Options
    compares: bool = True
    """The rules that compare with HEAD run too."""


class Checked(NamedTuple):
    findings: list[Finding]
    parts: list[Finding]
    """The same, before those with one cause were joined."""
    skipped: list[str]
    crashes: list[str]


class Workspace:
    """Only the units that have an open file are checked, so an edit costs the same in any project."""

    def __init__(self, root: str, settings: Settings, is_a_project: bool = True) -> None:
        """A folder that is no project, such as a home, is not searched: only its open files are in view."""
        self.root = root
        self.buffers: dict[str, str] = {}
        self._settings = settings
        self._is_a_project = is_a_project
        self._memory = Memory(is_lasting=True)
        self._catalog: Catalog | None = None
        self._edited: set[str] = set()
        self._checked: dict[Site, Checked] = {}
        self._stamps: dict[str, object] = {}
        self._numberings: dict[tuple[str | None, str, str], Numbering] = {}

    def edit(self, path: str, text: str) -> None:
        self.buffers[path] = text
        self._edited.add(path)
        vars(self).pop("catalog", None)

    def reload(self) -> None:
        """Forget what is on disk. What was made of a file that has not changed is still remembered."""
        self._catalog = None
        self._checked, self._stamps = {}, {}
        for name in ("catalog", "_project", "_comparison"):
            vars(self).pop(name, None)

    def has_changed_on_disk(self) -> bool:
        """Not every editor watches files, and none reports a commit."""
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    @cached_property
    def catalog(self) -> Catalog:
        """Raises `CannotCheck`, as for a broken configuration."""
        listing = self._project.source
        disk = WorkingTree(self.root, listing.listed, like=listing)
        disk.not_checked_out = listing.not_checked_out
        source = Overlay(disk, {path: text.encode("utf-8", "replace") for path, text in self.buffers.items()})
        if self._catalog:
            self._catalog = self._catalog.edited(source)
        else:
            self._catalog = Catalog(self._project._replace(source=source), self._memory)
        return self._catalog

    def sites_of(self, path: str) -> list[Site]:
        return self.catalog.discovery.units_of([path])

    def checked(self) -> dict[Site, Checked]:
        """Each unit that has an open file."""
        catalog = self.catalog
        edited, self._edited = self._edited, set()
        affected = set(self._checked if BASELINE_NAME in edited else catalog.affected_by(edited))
        known = {
            site: each
            for site, each in self._checked.items()
            if site not in affected and edited.isdisjoint(site.files)
        }
        # An edit can make a unit of its own files or unmake one, and leaves the others as they were found.
        unsettled = self.buffers.keys() - {file for site in known for file in site.files}
        self._checked = known | {
            site: self._check(site) for site in catalog.discovery.units_of(unsettled) if site not in known
        }
        keys = self._numberings.keys() & map(self._numbering_key, self._checked)
        self._numberings = {key: self._numberings[key] for key in keys}
        return self._checked

    def _check(self, site: Site) -> Checked:
        self._watch([*site.files, *map(parent, site.files)])
        report = check(self.catalog, self._settings.options._replace(joins_causes=False), sites=[site])
        self._watch(self.catalog.looked_at(site))
        findings, crashes = report.counted, report.crashes
        if results := self._compared(site):
            findings = [*findings, *in_every_comparison([each.findings for each in results])]
            crashes = crashes + [crash for each in results for crash in each.crashes]
        return Checked(report.visible(by_cause(findings)), findings, report.skipped, crashes)

    def _compared(self, site: Site) -> list[UnitResult]:
        """With each parent of the next commit, and with the numbers as they were."""
        numbering = None
        if self._settings.compares and "positional" in all_formats()[site.format].traits:
            numbering = self._numberings.setdefault(self._numbering_key(site), Numbering())
        changes: Sequence[Change | None] = [None] if numbering else []
        if self._comparison and not (comparison := self._comparison.over(self.catalog)).is_untouched(site):
            changes = Change.to(site, comparison)
        if not changes:
            return []
        checker = Checker(self.catalog, self._settings.options)
        earlier = numbering.shifts_in if numbering else None
        results = [
            checker.run(site, ("change", "past") if each else ("past",), each, earlier) for each in changes
        ]
        if numbering and not results[0].crashes:
            numbering.observe(self.catalog.unit(site), results[0].findings)
        return results

    def _numbering_key(self, site: Site) -> tuple[str | None, str, str]:
        """A commit or another branch starts afresh."""
        repository = self._project.repository
        return repository.head if repository else None, site.format, site.path

    @cached_property
    def _project(self) -> Project:
        location = self._settings.location._replace(root=self.root)
        self._watch([*GOVERNING, *filter(None, [location.config and os.path.abspath(location.config)])])
        if not self._is_a_project:
            return Project(self.root, None, WorkingTree(self.root, ()), Config(), location)
        project = open_project(location)
        if project.repository:
            self._watch(os.path.join(project.repository.git_dir, name) for name in _GIT_STATE)
        # To open a file that git ignores is to name it, which brings the rest of its unit into view.
        hidden = (os.path.join(self.root, each) for each in self.buffers if not project.source.lists(each))
        if named := tuple(filter(os.path.isfile, hidden)):
            project = open_project(location._replace(paths=named))._replace(named=())
        require_known_rules(project.config)
        return project._replace(skipped=())

    @cached_property
    def _comparison(self) -> Comparison | None:
        repository = self._project.repository
        if not (self._settings.compares and repository and repository.head):
            return None
        try:
            return Comparison(self.catalog)
        except CannotCheck:  # git is in the middle of something, and its index will change again
            return None

    def _watch(self, paths: Iterable[str]) -> None:
        for path in (os.path.join(self.root, each) for each in paths):
            if path not in self._stamps:
                self._stamps[path] = _stamp(path)


def _stamp(path: str) -> object:
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino
