"""A whole check: from a catalog to a report."""

import contextlib
from collections import Counter

from specplumb import shipped
from specplumb.changes.comparison import Comparison
from specplumb.formats import all_formats
from specplumb.lint.baseline import FILE_NAME, Baseline, read_baseline
from specplumb.lint.checker import Checker, Progress
from specplumb.lint.fingerprints import with_fingerprints
from specplumb.lint.judge import Judge
from specplumb.lint.result import Options, Report
from specplumb.lint.source_lines import SourceLines
from specplumb.model.site import Site
from specplumb.project.catalog import Catalog


def check(
    catalog: Catalog,
    options: Options,
    progress: Progress = lambda done, total: None,
    sites: list[Site] | None = None,
) -> Report:
    """`sites` narrows it to some units, such as those that an edit affects."""
    project = catalog.project
    report, checker = Report(project, options), Checker(catalog, options)
    comparison = None
    if options.base or project.is_staged:
        comparison = Comparison(catalog, options.base, (FILE_NAME,) if options.use_baseline else ())
    if sites is not None:
        report.sites, report.is_whole = sites, False
    elif comparison and project.is_staged:
        report.sites = comparison.reach.sites()
    else:
        report.sites = catalog.sites(report.skipped)
    baseline = read_baseline(project.source) if options.use_baseline else Baseline()
    if report.sites:  # most commits touch no spec, and need no rule and no cache
        with _cache(checker, options):
            if not project.is_staged or (comparison and comparison.reach.counts_all):
                checker.prepare(report.sites, progress)
            judge = Judge(comparison, checker, options) if comparison else None
            _check_each(report, checker, judge, baseline, progress)
    report.stale = list(filter(report.covers, baseline.unmatched()))
    report.skipped = list(dict.fromkeys(report.skipped))
    return with_excerpts(report, catalog)


def with_excerpts(report: Report, catalog: Catalog) -> Report:
    """Add what renderers show of the files, so that none has to read one."""
    lines = SourceLines(catalog.project.source)
    for finding in report.visible(report.counted + report.old if report.options.base else report.counted):
        for span in (finding.span, *(each.span for each in finding.related)):
            for number in (span.line, span.end_line):
                report.lines[span.path, number] = lines.line(span.path, number)
    if report.options.keeps_only_unit and len(report.sites) == 1:
        report.only_unit = catalog.unit(report.sites[0])
    return report


def _cache(checker: Checker, options: Options) -> contextlib.AbstractContextManager[None]:
    """There is none outside git."""
    repository = checker.catalog.project.repository
    if repository is None or not options.use_cache:
        return contextlib.nullcontext()
    code = [shipped.PACKAGE, shipped.schemas_folder(), *checker.selection.registry.code_paths]
    return checker.catalog.memory.backed_by(repository.git_dir, code)


def _check_each(
    report: Report, checker: Checker, judge: Judge | None, baseline: Baseline, progress: Progress
) -> None:
    repeats: Counter[str] = Counter()
    for number, site in enumerate(report.sites, 1):
        result = (judge or checker).check(site)
        findings = [
            each for each in with_fingerprints(result.findings, repeats) if not baseline.absorbs(each)
        ]
        new = judge.new_findings(site, findings, result.basis) if judge else findings
        fresh = {each.fingerprint for each in new}
        spec_format = all_formats()[site.format]
        report.counted += new
        report.old += [each for each in findings if each.fingerprint not in fresh]
        report.read.update({spec_format.noun: 1, **dict(result.counts)})
        report.baselined += len(result.findings) - len(findings)
        report.suppressed += result.suppressed
        report.skipped += result.skipped
        report.crashes += result.crashes
        report.decided.setdefault(spec_format.unit_name(site.path), set()).update(result.decided)
        checker.catalog.memory.let_go()
        progress(number, len(report.sites))
    report.skipped += judge.doubts if judge else []
