"""What `status` prints: a line for each spec."""

from collections.abc import Iterator
from typing import Any

from click import style

from specplumb.lint.result import SpecStatus
from specplumb.messages import counted
from specplumb.model.progress import SpecProgress
from specplumb.report.escaping import for_terminal

_TITLES = ("Spec", "Stage", "Covered", "Done", "Ready", "Findings")
_COLOURS = {"done": "green", "in progress": "blue", "paused": "yellow", "unknown": "red"}


def status_data(status: SpecStatus) -> dict[str, Any]:
    return {**status.progress._asdict(), "errors": status.errors, "warnings": status.warnings}


def status_lines(statuses: list[SpecStatus]) -> Iterator[str]:
    rows = [_TITLES, *map(_cells, statuses)]
    widths = [max(len(row[column]) for row in rows) for column in range(len(_TITLES))]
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


def _done(progress: SpecProgress) -> str:
    if not progress.tasks:
        return "–"
    optional = f" +{progress.optional} optional" if progress.optional else ""
    return f"{progress.done}/{progress.needed}{optional}"
