"""Checks the units of a report one by one, with the cache open."""

import contextlib
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from specplumb import shipped
from specplumb.formats import all_formats
from specplumb.lint.baseline import Baseline
from specplumb.lint.causes import by_cause
from specplumb.lint.checker import Checker
from specplumb.lint.fingerprints import with_fingerprints
from specplumb.lint.result import Options, Progress, Report, SpecStatus, spec_holding
from specplumb.lint.source_lines import SourceLines
from specplumb.lint.unit import UnitResult
from specplumb.messages import FETCH_THE_HISTORY
from specplumb.model.finding import Finding
from specplumb.project.catalog import Catalog
from specplumb.project.opening import Project

if TYPE_CHECKING:
    from specplumb.changes.comparison import Comparison
    from specplumb.lint.judge import Judge


def check_units(
    report: Report, catalog: Catalog, comparison: "Comparison | None", baseline: Baseline, progress: Progress
) -> None:
    checker = Checker(catalog, report.options, report.sites)
    judge = None
    if comparison:
        from specplumb.lint.judge import Judge

        judge = Judge(comparison, checker, report.options)
    with _cache(checker, report.options):
        if not catalog.project.is_staged or (comparison and comparison.reach.counts_all):
            checker.prepare(report.sites, progress)
        _check_each(report, checker, judge, baseline, progress)
    if report.options.history:
        report.skipped += _lack_of_history(catalog.project)
    add_excerpts(report, catalog)


def _lack_of_history(project: Project) -> list[str]:
    if project.repository is None:
        return [f"Past commits were not checked for GIT2, GIT3 and OS9: {project.why_no_git}."]
    if not project.repository.is_shallow():
        return []
    return [
        "Commits older than this shallow clone were not checked for GIT2, GIT3 and OS9. " + FETCH_THE_HISTORY
    ]


def add_excerpts(report: Report, catalog: Catalog) -> None:
    """Add what renderers show of the files, so that none has to read one."""
    lines = SourceLines(catalog.project.source)
    for finding in report.visible(report.counted + report.old if report.options.base else report.counted):
        for span in (finding.span, *(each.span for each in finding.related)):
            for number in (span.line, span.end_line):
                report.lines[span.path, number] = lines.line(span.path, number)
    if "sarif" in report.options.formats:
        from specplumb.lint.line_hashes import line_hashes

        report.line_hashes = line_hashes(catalog.project.source, report.lines)
    if "lint-spec" in report.options.formats and len(report.sites) == 1:
        report.only_unit = catalog.unit(report.sites[0])


def _cache(checker: Checker, options: Options) -> contextlib.AbstractContextManager[None]:
    """There is none outside git."""
    repository = checker.catalog.project.repository
    if repository is None or not options.use_cache:
        return contextlib.nullcontext()
    code = [shipped.PACKAGE, shipped.schemas_folder(), *checker.selection.registry.code_paths]
    return checker.catalog.memory.backed_by(repository.git_dir, code)


def _check_each(
    report: Report, checker: Checker, judge: "Judge | None", baseline: Baseline, progress: Progress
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
        old = [each for each in findings if each.fingerprint not in fresh]
        counted = by_cause(new) if report.options.joins_causes else new
        report.counted += counted
        report.statuses += _statuses(result, counted, report.options.lists_every_spec)
        report.old += by_cause(old)
        report.read.update({spec_format.noun: 1, **dict(result.counts)})
        report.baselined += len(result.findings) - len(findings)
        report.suppressed += result.suppressed
        report.skipped += result.skipped
        report.crashes += result.crashes
        report.decided.setdefault(spec_format.unit_name(site.path), set()).update(result.decided)
        checker.catalog.memory.let_go()
        progress(number, len(report.sites))
    report.skipped += judge.doubts if judge else []


def _statuses(result: UnitResult, findings: list[Finding], lists_all: bool) -> Iterator[SpecStatus]:
    held: dict[str, list[Finding]] = {each.path: [] for each in result.progress}
    for finding in findings if held else ():
        held[spec_holding(finding.span.path, held)].append(finding)
    for each in result.progress:
        levels = Counter(finding.level for finding in held[each.path])
        status = SpecStatus(each, levels["error"], levels["warning"], held[each.path])
        # OpenSpec's main specs are no work of their own, and need a line only if there is something to say.
        if each.stage or status.errors or status.warnings or len(held) == 1 or lists_all:
            yield status
