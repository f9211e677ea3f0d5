"""A section of the page for each spec, with the figures that `status` gives."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import NamedTuple

from specplumb.lint.result import Report
from specplumb.messages import counted
from specplumb.model.code_links import Tested
from specplumb.model.finding import Finding, most_severe_first
from specplumb.model.progress import SpecProgress
from specplumb.model.unit import Spec, Unit
from specplumb.report.trace_html.anchors import Anchors
from specplumb.report.trace_html.details import Details
from specplumb.report.trace_html.drawing import Drawing, draw
from specplumb.report.trace_html.findings import PlacedFinding, RowFinder
from specplumb.report.trace_html.outline import Outline, Texts
from specplumb.report.trace_html.rows import rows_by_spec

_MOST_BADGES = 2


class Section(NamedTuple):
    anchor: str
    path: str
    format: str
    counts: str
    progress: SpecProgress | None
    """None if `status` has no line for it."""
    findings: list[PlacedFinding]
    badges: dict[int, list[Finding]]
    """By the number of a row, its worst findings."""
    drawing: Drawing
    tested: Tested | None
    requirements: int


def sections_of(
    units: Iterable[tuple[Outline, Texts]], report: Report, details: Details
) -> Iterator[Section]:
    statuses = {(each.progress.format, each.progress.path): each for each in report.statuses}
    anchors, numbers = Anchors(), count()
    for outline, texts in units:
        unit = outline.unit
        specs = [
            (spec, rows, statuses.get((unit.format, spec.path or ".")))
            for spec, rows in rows_by_spec(outline, texts, anchors, numbers)
        ]
        all_rows = [row for _, rows, _ in specs for row in rows]
        details.add([rows for _, rows, _ in specs], texts)
        finder = RowFinder(all_rows, [each for *_, status in specs if status for each in status.findings])
        for spec, rows, status in specs:
            anchor = anchors.of_spec(spec.path or ".")
            shown = most_severe_first(report.visible(status.findings if status else []))
            findings = [finder.place(each, anchor) for each in shown]
            yield Section(
                anchor,
                spec.path or ".",
                unit.format,
                _counts(unit, spec),
                status.progress if status else None,
                findings,
                _badges(findings),
                draw(unit, spec, rows),
                outline.code.tested(unit, spec) if outline.code else None,
                len(spec.requirements),
            )


def _counts(unit: Unit, spec: Spec) -> str:
    is_whole = spec.path == unit.path
    counts = unit.counts() if is_whole else {"requirement": len(spec.requirements), "task": len(spec.tasks)}
    return ", ".join(counted(number, noun) for noun, number in counts.items() if number)


def _badges(findings: list[PlacedFinding]) -> dict[int, list[Finding]]:
    badges: dict[int, dict[str, Finding]] = {}
    for each in findings:
        if each.row is not None:
            badges.setdefault(each.row, {}).setdefault(each.finding.rule, each.finding)
    return {number: list(by_rule.values())[:_MOST_BADGES] for number, by_rule in badges.items()}
