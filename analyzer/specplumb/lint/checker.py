"""Checks units of one side: the files being checked, or a commit that they are compared with."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, cast

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.lint import parallel
from specplumb.lint.context import Context
from specplumb.lint.levels import Selection
from specplumb.lint.result import Options, Progress
from specplumb.lint.rule import Stage
from specplumb.lint.unit import UnitResult, describe_crash, run_rules
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog

if TYPE_CHECKING:
    from specplumb.changes.change import Change
    from specplumb.changes.lapses import Lapses
    from specplumb.changes.past import Past
    from specplumb.model.unit import Unit
    from specplumb.sources.git.history import History


class Checker:
    def __init__(self, catalog: Catalog, options: Options, sites: list[Site] | None = None) -> None:
        """`sites` are all that will be checked, whose past is read in one go."""
        self.catalog = catalog
        self.sites = sites or []
        self.selection = Selection(catalog.project.config, options.choice)
        self._options = options
        self._prepared: dict[Site, UnitResult] = {}

    def prepare(self, sites: list[Site], progress: Progress) -> None:
        """If much is left to do after a look in the cache, do it on every core."""
        if not parallel.is_worthwhile(sites):
            return
        self._prepared = {site: result for site in sites if (result := self._recalled(site))}
        cold = [site for site in sites if site not in self._prepared]
        if parallel.is_worthwhile(cold):
            # A database connection must not cross a fork.
            worker = Checker(Catalog(self.catalog.project), self._options, self.sites)
            for site, result in zip(cold, parallel.check_all(worker.check, cold), strict=True):
                self._prepared[site] = self._kept(site, result)
                progress(len(self._prepared), len(sites))

    def check(self, site: Site, change: "Change | None" = None) -> UnitResult:
        """A change that adds nothing to the result is kept too: it is the next commit's earlier side."""
        known = self._prepared.pop(site, None) or self._recalled(site)
        if known and not change:
            return known
        more: tuple[Stage, ...] = ("change", "past") if change else ("past",) if self._past_of(site) else ()
        return self._kept(site, self.run(site, ("unit", "last", *more), change))

    def run(
        self,
        site: Site,
        stages: tuple[Stage, ...],
        change: "Change | None",
        earlier: "Callable[[Unit], Lapses] | None" = None,
    ) -> UnitResult:
        """Afresh, whatever is known. `earlier` stands for a past that no commit holds."""
        try:
            unit = self.catalog.unit(site)
        except CannotCheck:
            raise
        except Exception as error:
            return UnitResult(crashes=(describe_crash(f"The {site.format} reader", site.path, error),))
        spec_format = all_formats()[site.format]
        waived = spec_format.waivers.get(unit.mode, ())
        rules = [each for each in self.selection.rules(site.format, stages) if each.code not in waived]
        past = self._past_of(site)
        context = Context(
            self.catalog,
            self._options.now,
            spec_format.traits,
            change,
            lambda: self._history,
            # Where a change is judged, what is not committed yet is part of that change.
            partial(past.lapses, site, with_uncommitted=change is None) if past else earlier,
            past.drafts if past else None,
            self._options.coverage,
        )
        result = run_rules(unit, rules, self.selection, context)
        if self._options.with_progress:
            from specplumb.model.progress import progress_of

            result = result._replace(progress=tuple(progress_of(unit)))
        if self.catalog.project.source.saw_edit:  # only this process knows, so it travels with the result
            return result._replace(basis=result.basis._replace(outside=("an edit in mid-run",)))
        return result

    def _recalled(self, site: Site) -> UnitResult | None:
        return cast(UnitResult | None, self.catalog.recall(site, self._question(site)))

    def _kept(self, site: Site, result: UnitResult) -> UnitResult:
        if not result.crashes:
            self.catalog.keep(site, self._question(site), result)
        return result

    def _question(self, site: Site) -> object:
        """What tells the results of one unit apart."""
        past = self._past_of(site)
        options = self._options
        return options.choice, options.with_progress, bool(options.coverage), past and past.last_change(site)

    def _past_of(self, site: Site) -> "Past | None":
        return self._past if self._options.history and "traced" in all_formats()[site.format].traits else None

    @cached_property
    def _past(self) -> "Past | None":
        from specplumb.changes.past import Past

        repository = self.catalog.project.repository
        tip = repository and repository.commit(self.catalog.project.revision)
        return Past(self.catalog, repository, tip, self.sites) if repository and tip else None

    @cached_property
    def _history(self) -> "History | None":
        repository, revision = self.catalog.project.repository, self.catalog.project.revision
        if repository is None:
            return None
        return repository.history(repository.parents_of_next_commit() if revision == "HEAD" else [revision])
