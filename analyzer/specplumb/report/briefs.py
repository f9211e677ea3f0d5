"""What `show` prints."""

import shlex
from collections.abc import Iterator
from typing import Any

from click import style

from specplumb.messages import shorten
from specplumb.plans.briefs import Brief
from specplumb.plans.ties import BACKGROUND, Tie
from specplumb.report.code_links import cite_sections, cites_data
from specplumb.report.escaping import for_terminal
from specplumb.report.places import place_data, place_text

_TITLES = {
    "traces": "Criteria",
    "delivers": "Requirements of its change",
    "story": "Story",
    "part of": "Part of",
    "contains": "Contains",
    "depends": "Depends on",
    "after": "Comes after",
    "evidence": "Evidence",
    "file": "Files",
    "traced by": "Tasks",
    "implements": "Design",
    "checks": "Design",
    "design": "Design",
    "tested by": "Scenarios",
    "follows": "Decisions",
    "decision": "Decisions",
    "document": "Other documents",
}
"""In the order in which they are shown. Any other relation follows under its own name."""
_MOST_DELIVERED = 3
_QUOTED = ("traces", "delivers", "modified by", *BACKGROUND)
_COLOURS = {"done": "green", "ready": "blue", "waiting": "yellow", "gap": "yellow", "missing": "red"}


def brief_data(brief: Brief) -> dict[str, Any]:
    symbol = brief.symbol
    return {
        "unit": brief.unit,
        "id": symbol.id,
        "scope": symbol.scope,
        "kind": symbol.kind,
        **place_data(symbol.span),
        "title": symbol.title,
        "status": brief.status or None,
        "remark": brief.remark,
        "text": brief.text,
        "links": [{**tie_data(tie), "status": tie.status or None, "text": text} for tie, text in brief.ties],
        **({} if brief.cites is None else {"cited_by": cites_data(brief.cites)}),
    }


def tie_data(tie: Tie) -> dict[str, Any]:
    return {"relation": tie.relation, "id": tie.id, **place_data(tie.span)}


def tie_title(tie: Tie) -> str:
    return _TITLES.get(tie.relation, tie.relation.capitalize())


def brief_heading(brief: Brief) -> str:
    symbol = brief.symbol
    remark = f" ({shorten(brief.remark, 300)})" if brief.remark not in ("", brief.status) else ""
    facts = f"{symbol.kind}{', ' if brief.status else ''}{_status(brief.status)}{for_terminal(remark)}"
    return f"{place_text(symbol.span, ':')} {style(for_terminal(symbol.id), bold=True)} {facts}"


def choice_lines(briefs: list[Brief]) -> Iterator[str]:
    yield from (f"{brief_heading(each)}: {for_terminal(shorten(each.symbol.title, 60))}" for each in briefs)
    example = shlex.join(["specplumb", "show", briefs[0].symbol.id, briefs[0].symbol.span.path])
    yield for_terminal(f"{len(briefs):,} elements have that id. Choose one by its path, as in `{example}`.")


def brief_lines(brief: Brief) -> Iterator[str]:
    yield brief_heading(brief)
    yield from ("", *_quoted(brief.text, 2))
    sections: dict[str, list[tuple[Tie, str]]] = {title: [] for title in _TITLES.values()}
    for tie, text in brief.ties:
        sections.setdefault(tie_title(tie), []).append((tie, text))
    for title, ties in sections.items():
        if ties:
            yield from ("", style(for_terminal(title), bold=True, underline=True))
        for tie, text in ties:
            is_one_of_many = tie.relation == "delivers" and len(ties) > _MOST_DELIVERED
            is_repeated = tie.relation == "tested by" and any(_lies_in(tie, each) for each, _ in ties)
            yield from _tie_lines(tie, "" if is_one_of_many or is_repeated else text)
    yield from () if brief.cites is None else cite_sections(brief.cites)


def _lies_in(tie: Tie, other: Tie) -> bool:
    """As a scenario does in its feature file."""
    inner, outer = tie.extent, other.extent
    if inner is None or outer is None or inner == outer or inner.path != outer.path:
        return False
    return outer.line <= inner.line and inner.end_line <= outer.end_line


def _tie_lines(tie: Tie, text: str) -> Iterator[str]:
    is_quoted = tie.relation in _QUOTED or not tie.id
    parts = (
        tie.id and style(for_terminal(tie.id), bold=tie.extent is not None),
        "" if is_quoted else for_terminal(shorten(tie.title)),
        tie.status
        and (tie.relation not in ("traces", "delivers") or tie.status == "missing")
        and f"({_status(tie.status)})",
        "" if tie.relation in ("file", "evidence", "document") else place_text(tie.span),
    )
    yield "  " + " ".join(each for each in parts if each)
    yield from _quoted(text, 4) if is_quoted else ()


def _status(status: str) -> str:
    return style("no task" if status == "gap" else status, fg=_COLOURS.get(status)) if status else ""


def _quoted(text: str, indent: int) -> Iterator[str]:
    """Behind a bar, so that no line of a spec can be taken for one of ours."""
    bar = " " * indent + style("│", dim=True)
    return (f"{bar} {for_terminal(line)}".rstrip() for line in text.split("\n") if text)
