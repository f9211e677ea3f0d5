"""Checks units of one side: the files being checked, or a commit that they are compared with."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from specplumb.errors import CannotCheck
from specplumb.formats.base import Site
from specplumb.lint import parallel
from specplumb.lint.context import Change, Context
from specplumb.lint.levels import Choice, Selection
from specplumb.lint.unit import UnitResult, describe_crash, run_rules
from specplumb.model.finding import Level
from specplumb.project.cache.memo import Memo
from specplumb.project.project import Project

if TYPE_CHECKING:
    from datetime import datetime

    from specplumb.model.unit import Unit
    from specplumb.sources.history import History


class Options(NamedTuple):
    choice: Choice = Choice()
    level: Level = "warning"
    fail_on: str = "error"
    base: str | None = None
    now: "datetime | None" = None
    use_baseline: bool = True
    use_cache: bool = True


class Checker:
    def __init__(self, project: Project, options: Options) -> None:
        self.project = project
        self.selection = Selection(project.config, options.choice)
        self._options = options
        self._memo = Memo(project.cache, project.source, project.config, options.choice)
        self._prepared: dict[Site, UnitResult] = {}
        self._last_read: tuple[Site, Unit] | None = None

    def read(self, site: Site) -> "Unit":
        if self._last_read is None or self._last_read[0] != site:
            self._last_read = None  # so that two huge units are never held at once
            self._last_read = site, self.project.read(site)
        return self._last_read[1]

    @cached_property
    def _history(self) -> "History | None":
        repository, revision = self.project.repository, self.project.revision
        if repository is None:
            return None
        from specplumb.sources.history import History

        return History(repository, repository.parents_of_next_commit() if revision == "HEAD" else [revision])

    def prepare(self, sites: list[Site], progress: Callable[[int, int], None]) -> None:
        """Look the units up in the cache, and if much is left to do, do it on every core."""
        self._prepared = {site: result for site in sites if (result := self._memo.recall(site, site.files))}
        cold = [site for site in sites if site not in self._prepared]
        if parallel.is_worthwhile(cold):
            # A database connection must not cross a fork.
            worker = Checker(self.project._replace(cache=None), self._options)
            for site, result in zip(cold, parallel.check_all(worker.check, cold), strict=True):
                self._prepared[site] = self._kept(site, result)
                progress(len(self._prepared), len(sites))

    def check(self, site: Site, change: Change | None = None) -> UnitResult:
        """A change that adds nothing to the result is kept too: it is the next commit's earlier side."""
        known = self._prepared.pop(site, None) or self._memo.recall(site, site.files)
        return known if known and not change else self._kept(site, self._run(site, change))

    def _kept(self, site: Site, result: UnitResult) -> UnitResult:
        """A result that rests on history, the date, another file or the change is made afresh every time."""
        if not (result.is_volatile or result.crashes):
            self._memo.keep(site, site.files, result)
        return result

    def _run(self, site: Site, change: Change | None) -> UnitResult:
        try:
            unit = self.read(site)
        except CannotCheck:
            raise
        except Exception as error:
            return UnitResult(crashes=(describe_crash(f"The {site.format} reader", site.path, error),))
        stages: tuple[str, ...] = ("unit", "last", "change") if change else ("unit", "last")
        if change and change.message is not None:
            stages = ("message",)
        rules = [
            each for each in self.selection.rules(site.format, change is not None) if each.stage in stages
        ]
        result = run_rules(
            unit,
            rules,
            self.selection,
            Context(self.project, self._options.now, change, lambda: self._history),
        )
        # The flag is this process's own, so it travels with the result.
        return (
            result._replace(is_volatile=True)
            if self.project.source.saw_edit or "message" in stages
            else result
        )
