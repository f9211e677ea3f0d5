"""The trace as one page that needs no network.

The templates draw it. The scripts search, select, and show the detail of what is selected.
"""

import re
from base64 import b64encode
from collections.abc import Iterable
from hashlib import sha256
from html import escape
from pathlib import Path

from jinja2 import Environment, FunctionLoader, StrictUndefined
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from specplumb.lint.result import Report
from specplumb.messages import counted
from specplumb.model.code_links import RESULTS, Tally
from specplumb.report import summary
from specplumb.report.code_links import NO_TEST, results_text, tally_sentences
from specplumb.report.escaping import for_terminal
from specplumb.report.trace_html.details import Details
from specplumb.report.trace_html.outline import Outline, Texts
from specplumb.report.trace_html.sections import sections_of
from specplumb.report.trace_marks import WORDS

_MOST_OPEN_SPECS = 8
_SCRIPTS = ("rows.js", "detail.js", "selection.js", "search.js", "page.js")
"""Joined into one, each after those that it uses."""
_STYLES = ("page.css", "rows.css", "narrow.css")


def render(units: Iterable[tuple[Outline, Texts]], report: Report, tally: Tally | None) -> str:
    """`report` must have been made `with_progress`."""
    details = Details()
    sections = list(sections_of(units, report, details))
    script = "".join(_asset(f"scripts/{name}") for name in _SCRIPTS)
    templates = Environment(
        loader=FunctionLoader(_template), autoescape=True, finalize=_as_text, undefined=StrictUndefined
    )
    templates.filters["counted"] = counted
    templates.filters["results"] = results_text
    results = RESULTS if tally and tally.results is not None else ()
    templates.globals["mark_words"] = WORDS | {each: f"test {each}" for each in results}
    templates.globals["no_test"] = NO_TEST
    page = templates.get_template("page.html").render(
        name=report.place.name,
        summary=summary.sentence(report, with_hidden=False),
        tally=tally_sentences(tally) if tally else [],
        notices=report.skipped + report.crashes,
        sections=sections,
        findings=[each for section in sections for each in section.findings],
        are_open=len(sections) <= _MOST_OPEN_SPECS,
        details=htmlsafe_json_dumps(details.as_data(), separators=(",", ":")),
        style=Markup("".join(_asset(f"styles/{name}") for name in _STYLES)),
        script=Markup(script),
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        newline=Markup("\n"),
    )
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _asset(name: str) -> str:
    return (Path(__file__).parent / name).read_text("utf-8")


def _template(name: str) -> str:
    """Line breaks and indentation only lay a template out. One inside a tag stands for a space."""
    return re.sub(r"\n *", " ", re.sub(r"(?<=[>}])\n\s*(?=[<{]|\Z)", "", _asset(f"templates/{name}")))


def _as_text(value: object) -> Markup:
    """Every value that a template prints passes through here, since the page may be sent to a terminal."""
    return value if isinstance(value, Markup) else Markup(escape(for_terminal(str(value))))
