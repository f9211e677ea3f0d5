"""A whole check: from a catalog to a report."""

from specplumb.formats import formats_with
from specplumb.lint.baseline import Baseline, read_baseline
from specplumb.lint.result import Options, Progress, Report
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog
from specplumb.project.config import BASELINE_NAME


def check(
    catalog: Catalog,
    options: Options,
    progress: Progress = lambda done, total: None,
    sites: list[Site] | None = None,
) -> Report:
    """`sites` narrows it to some units, such as those that an edit affects."""
    project = catalog.project
    report = Report(project, options)
    if chosen := options.choice.selectors():  # a misspelt rule is refused even if there is no spec to check
        from specplumb.lint.registry import registry_for

        registry_for(project.config.plugins).require(chosen)
    comparison = None
    if options.base or options.uncommitted or project.is_staged:
        from specplumb.changes.comparison import Comparison

        comparison = Comparison(catalog, options.base, (BASELINE_NAME,) if options.use_baseline else ())
        report.counts_all = comparison.reach.counts_all
    if sites is not None:
        report.sites, report.is_whole = sites, False
    else:
        report.sites = (comparison or catalog).sites(report.skipped)
    baseline = read_baseline(project.source) if options.use_baseline else Baseline()
    if report.sites:  # most commits touch no spec, and need no rule and no cache
        from specplumb.lint.unit_loop import check_units

        check_units(report, catalog, comparison, baseline, progress)
    if comparison and "markdown" in options.formats:
        from specplumb.changes.overview import changes_in

        report.changes = changes_in(comparison, report.sites)
    if options.coverage and not (
        comparison or any(each.format in formats_with("coverage-gates") for each in report.sites)
    ):
        report.skipped.append("The coverage report was not used: no spec here has tiers to measure it by.")
    report.stale = list(filter(report.covers, baseline.unmatched()))
    report.skipped = list(dict.fromkeys(report.skipped))
    return report
