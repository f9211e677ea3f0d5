"""What `status` prints: a line for each spec."""

from collections.abc import Iterator
from typing import Any

from click import style

from specplumb.lint.result import SpecStatus
from specplumb.messages import counted
from specplumb.model.progress import SpecProgress
from specplumb.report.code_links import results_text
from specplumb.report.escaping import for_terminal

_TITLES = ("Spec", "Stage", "Covered", "Done", "Ready", "Findings")
_COLOURS = {"done": "green", "in progress": "blue", "paused": "yellow", "unknown": "red"}


def status_data(status: SpecStatus) -> dict[str, Any]:
    tests = {"tests": status.tested._asdict()} if status.tested else {}
    return {**status.progress._asdict(), "errors": status.errors, "warnings": status.warnings, **tests}


def status_lines(statuses: list[SpecStatus]) -> Iterator[str]:
    rows = [_TITLES, *map(_cells, statuses)]
    if any(each.tested for each in statuses):
        tests = ["A test cites", *map(_tested, statuses)]
        rows = [(*row[:-1], cell, row[-1]) for row, cell in zip(rows, tests, strict=True)]
    widths = [max(len(row[column]) for row in rows) for column in range(len(rows[0]))]
    padded = [[cell.ljust(width) for cell, width in zip(row, widths, strict=True)] for row in rows]
    yield style("  ".join(padded[0]).rstrip(), bold=True)
    for (progress, errors, *_), (path, stage, *counts, findings) in zip(statuses, padded[1:], strict=True):
        is_closed = progress.stage in ("archived", "rejected")
        cells = (
            style(path, dim=is_closed),
            style(stage, fg=_COLOURS.get(progress.stage or ""), dim=is_closed),
            *counts,
            style(findings.rstrip(), fg=None if findings.startswith("–") else "red" if errors else "yellow"),
        )
        yield "  ".join(cells)


def _cells(status: SpecStatus) -> tuple[str, ...]:
    progress = status.progress
    found = ((status.errors, "error"), (status.warnings, "warning"))
    return (
        for_terminal(progress.path),
        progress.stage or "–",
        f"{progress.covered}/{progress.due}" if progress.due else "–",
        _done(progress),
        f"{progress.ready} optional"
        if progress.ready and progress.stage == "done"
        else str(progress.ready or "–"),
        ", ".join(counted(number, noun) for number, noun in found if number) or "–",
    )


def _tested(status: SpecStatus) -> str:
    if not (status.tested and status.progress.requirements):
        return "–"
    results = results_text(status.tested)
    return f"{status.tested.cited}/{status.progress.requirements}" + (f" ({results})" if results else "")


def _done(progress: SpecProgress) -> str:
    if not progress.tasks:
        return "–"
    optional = f" +{progress.optional} optional" if progress.optional else ""
    return f"{progress.done}/{progress.needed}{optional}"
