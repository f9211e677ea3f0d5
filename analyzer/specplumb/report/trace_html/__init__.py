"""The trace as one page that needs no network.

Everything is drawn here; the script only searches and selects.
"""

import os
from base64 import b64encode
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import Path

from specplumb.lint.run import Report
from specplumb.messages import counted
from specplumb.model.finding import Finding
from specplumb.model.unit import Unit
from specplumb.report import summary
from specplumb.report.trace_html.graph import draw
from specplumb.report.trace_html.markup import finding_list, text

_MOST_OPEN_UNITS = 8
_LEGEND = {"done": "Done", "ready": "Ready to start", "open": "Open", "gap": "No task"}


def render(units: Iterable[Unit], report: Report) -> str:
    findings = report.findings
    paths = [each.span.path for each in findings]
    rows, sections = [], []
    for number, unit in enumerate(units):
        own = [
            each
            for file in unit.files
            for each in findings[bisect_left(paths, file.path) : bisect_left(paths, file.path + "\0")]
            if each.unit == unit.name
        ]
        rows.append(_overview_row(unit, own, f"u{number}"))
        sections.append(_section(unit, own, f"u{number}", is_open=len(report.sites) <= _MOST_OPEN_UNITS))
    style, script = (Path(__file__).with_name(name).read_text("utf-8") for name in ("page.css", "page.js"))
    policy = (
        "default-src 'none'; img-src data:; style-src 'unsafe-inline'; "
        f"script-src 'sha256-{b64encode(sha256(script.encode()).digest()).decode()}'"
    )
    name = text(os.path.basename(report.project.root))
    legend = "".join(
        f'<li><span class="mark {state}"></span>{label}</li>' for state, label in _LEGEND.items()
    )
    skipped = "".join(f'<p class="skipped">{text(reason)}</p>' for reason in report.skipped + report.crashes)
    headings = "".join(
        f"<th>{each}</th>" for each in ("Spec", "Requirements covered", "Tasks done", "Ready", "Findings")
    )
    lines = [
        '<!doctype html><html lang="en"><head><meta charset="utf-8">',
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
        '<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="data:,">',
        f"<title>{name}: traceability</title><style>{style}</style></head><body>",
        f'<header><h1>{name} <span>traceability</span></h1><ul class="legend">{legend}</ul>',
        '<input id="search" type="search" placeholder="Search (press /)" aria-label="Search specs, '
        'ids and findings">',
        '<button id="theme" type="button">Light / dark</button></header>',
        f'<main><p class="summary">{text(summary.sentence(report, with_hidden=False))} <span '
        f'id="matches" role="status"></span></p>{skipped}',
        f'<table class="overview"><thead><tr>{headings}</tr></thead><tbody>{"".join(rows)}</tbody></table>',
        *sections,
        '</main><aside id="detail" aria-live="polite" aria-label="Selected element" hidden></aside>',
        f"<script>{script}</script></body></html>",
    ]
    return "\n".join(lines).encode("ascii", "xmlcharrefreplace").decode() + "\n"


def _overview_row(unit: Unit, findings: list[Finding], anchor: str) -> str:
    due = [each for each in unit.requirements if each.needs_task and not unit.opts_out_of_tracing]
    cells = (
        f'<a href="#{anchor}">{text(unit.path or ".")}</a> <span class="format">{unit.format}</span>',
        _meter(
            sum(bool(unit.tasks_tracing(each)) for each in due), len(due), "coverage" if unit.tasks else ""
        ),
        _meter(sum(task.done for task in unit.tasks), len(unit.tasks), ""),
        str(len(unit.ready()) or "–"),
        " ".join(_tally(findings)) or "–",
    )
    return f'<tr data-unit="{anchor}">{"".join(f"<td>{cell}</td>" for cell in cells)}</tr>'


def _meter(part: int, whole: int, kind: str) -> str:
    return (
        f'<span class="meter {kind}"><span '
        f'style="width:{100 * part // whole}%"></span></span>{part} of {whole}'
        if whole
        else "–"
    )


def _tally(findings: list[Finding]) -> Iterator[str]:
    for level in ("error", "warning"):
        if number := sum(each.level == level for each in findings):
            yield f'<span class="badge {level}">{counted(number, level)}</span>'


def _section(unit: Unit, findings: list[Finding], anchor: str, is_open: bool) -> str:
    counts = ", ".join(counted(number, noun) for noun, number in unit.counts().items() if number)
    heading = (
        f'<summary><h2>{text(unit.path or ".")}</h2> <span class="format">{counts}</span> '
        f"{' '.join(_tally(findings))}</summary>"
    )
    listed = f"<h3>Findings</h3>{finding_list(findings)}" if findings else ""
    return (
        '<details class="unit" '
        f'id="{anchor}"{" open" * is_open}>{heading}{draw(unit, findings, anchor)}{listed}</details>'
    )
