"""The trace as one page that needs no network.

Everything is drawn by the templates; the script only searches and selects.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FunctionLoader, StrictUndefined
from markupsafe import Markup

from specplumb.lint.result import Report
from specplumb.messages import counted
from specplumb.model.finding import Finding
from specplumb.model.schedule import Schedule
from specplumb.model.unit import Unit
from specplumb.report import summary
from specplumb.report.escaping import for_terminal
from specplumb.report.trace_html.drawing import Drawing, draw

_MOST_OPEN_UNITS = 8


class Section(NamedTuple):
    """One unit."""

    anchor: str
    path: str
    format: str
    counts: str
    covered: int
    due: int
    done: int
    ready: int
    findings: list[Finding]
    drawing: Drawing


def render(units: Iterable[Unit], report: Report) -> str:
    by_file: dict[tuple[str, str], list[Finding]] = {}
    for finding in report.findings:
        by_file.setdefault((finding.unit, finding.span.path), []).append(finding)
    sections = [
        _section(
            unit,
            f"u{number}",
            [each for file in unit.files for each in by_file.get((unit.name, file.path), ())],
        )
        for number, unit in enumerate(units)
    ]
    script = _asset("page.js")
    templates = Environment(
        loader=FunctionLoader(_template), autoescape=True, finalize=_as_text, undefined=StrictUndefined
    )
    templates.filters["counted"] = counted
    page = templates.get_template("page.html").render(
        name=report.place.name,
        summary=summary.sentence(report, with_hidden=False),
        notices=report.skipped + report.crashes,
        sections=sections,
        are_open=len(report.sites) <= _MOST_OPEN_UNITS,
        style=Markup(_asset("page.css")),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        newline=Markup("\n"),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _section(unit: Unit, anchor: str, findings: list[Finding]) -> Section:
    due = [each for each in unit.requirements if each.needs_task and not unit.opts_out_of_tracing]
    return Section(
        anchor,
        unit.path or ".",
        unit.format,
        counts=", ".join(counted(number, noun) for noun, number in unit.counts().items() if number),
        covered=sum(bool(unit.tasks_tracing(each)) for each in due),
        due=len(due),
        done=sum(task.done for task in unit.tasks),
        ready=len(Schedule(unit).startable(unit.tasks)),
        findings=findings,
        drawing=draw(unit, findings),
    )


def _asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text("utf-8")


def _template(name: str) -> str:
    """Line breaks and indentation only lay a template out. One inside a tag stands for a space."""
    return re.sub(r"\n *", " ", re.sub(r"(?<=[>}])\n\s*(?=[<{]|\Z)", "", _asset(name)))


def _as_text(value: object) -> Markup:
    """Every value that a template prints passes through here, since the page may be sent to a terminal."""
    return value if isinstance(value, Markup) else Markup(escape(for_terminal(str(value))))
