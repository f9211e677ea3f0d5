"""Forgeplan layer reports as text, Markdown and JSON."""

from collections.abc import Iterator

from click import style

from specplumb.formats.forgeplan.layers.assessment import Assessment
from specplumb.formats.forgeplan.layers.case import by_place
from specplumb.formats.forgeplan.model import VERSION
from specplumb.messages import shorten
from specplumb.report.escaping import for_markdown, for_terminal, notice_for_markdown
from specplumb.report.json_text import as_json

_NAMES = {
    "S10": "S10 FPF",
    "S11": "S11 BMAD",
    "S12": "S12 OpenSpec",
    "S13": "S13 Forgeplan",
    "C4": "C4",
    "RIPER": "RIPER",
}
_MARKS = {2: "✅", 1: "⚠️", 0: "❌", None: "N/A"}
_FOOTER = f"Validation and R_eff follow Forgeplan {VERSION}."


def as_text(assessments: list[Assessment], with_overview: bool) -> str:
    width = max((len(each.target.id) for each in assessments), default=0)
    overview = [
        for_terminal(f"{each.target.id:<{width}}  {_overall(each):<35}  {shorten(each.target.title, 60)}")
        for each in assessments
    ]
    parts = [overview] * with_overview + [list(_text(each)) for each in assessments]
    return "".join("\n".join(lines) + "\n\n" for lines in parts) + _FOOTER + "\n"


def as_markdown(assessments: list[Assessment], with_overview: bool) -> str:
    overview = _table(
        ["Artifact", "Overall", "Title"],
        [[each.target.id, _overall(each), each.target.title] for each in assessments],
    )
    parts = [["# Overview", "", *overview]] * with_overview + [list(_markdown(each)) for each in assessments]
    return "".join("\n".join(lines) + "\n\n" for lines in parts) + _FOOTER + "\n"


def as_data(assessments: list[Assessment], with_overview: bool) -> str:
    reports = [
        {
            "id": each.target.id,
            "title": each.target.title,
            "path": each.target.span.path,
            "scores": {name: layer.points for name, layer in each.layers.items()},
            "details": {name: layer.detail for name, layer in each.layers.items()},
            "validate": each.target.validation,
            "violations": [
                {"rule": violation.rule, "level": violation.level} for violation in each.target.violations
            ],
            "r_eff": each.r_eff,
            "percent": each.percent,
            "verdict": each.verdict,
            "blocked": each.is_blocked,
            "actions": _actions(each),
            "changes": [
                {"layer": name, "path": change.path, "change": change.what, "rule": change.rule or None}
                for name, layer in each.gaps.items()
                for change in layer.changes
            ],
            "readiness": each.readiness,
            "cautions": each.cautions,
        }
        for each in assessments
    ]
    return as_json({"version": 1, "forgeplan_version": VERSION, "reports": reports})


def _overall(assessment: Assessment) -> str:
    points = assessment.points
    return (
        f"{sum(points)}/{2 * len(points)} ({assessment.percent}%) — {assessment.verdict}"
        + " — BLOCKED" * assessment.is_blocked
    )


def _facts(assessment: Assessment) -> str:
    target = assessment.target
    return f"Status: {target.status}. Depth: {target.depth}. Kind: {target.kind}."


def _rows(assessment: Assessment) -> list[list[str]]:
    return [
        [_NAMES[name], _MARKS[each.points], "—" if each.points is None else f"{each.points}/2", each.detail]
        for name, each in assessment.layers.items()
    ]


def _actions(assessment: Assessment) -> list[str]:
    return [f"{name}: {each.action}" for name, each in assessment.gaps.items()]


def _places(assessment: Assessment) -> Iterator[tuple[str, list[str]]]:
    """A numbered heading for each layer and file, with the changes to make there."""
    places = (
        (f"{name}: {place}:", advice)
        for name, layer in assessment.gaps.items()
        for place, advice in by_place(layer.changes).items()
    )
    return ((f"{number}. {place}", advice) for number, (place, advice) in enumerate(places, 1))


def _text(assessment: Assessment) -> Iterator[str]:
    yield style(for_terminal(assessment.target.id), bold=True)
    yield from (for_terminal(assessment.target.title), for_terminal(_facts(assessment)), "")
    for layer, mark, points, detail in [["Layer", "Status", "Score", "Detail"], *_rows(assessment)]:
        # An emoji fills two columns, however many code points it has.
        status = mark.ljust(7) if mark.isascii() else mark + " " * 5
        yield f"  {layer:<14} {status}{points:<6} {for_terminal(detail)}"
    yield from (
        "",
        style(f"Overall: {_overall(assessment)}", bold=True),
        "Action items:" + " none" * (not assessment.gaps),
    )
    for place, advice in _places(assessment):
        yield f"  {for_terminal(place)}"
        yield from (f"     - {for_terminal(each)}" for each in advice)
    yield f"Activation readiness: {assessment.readiness}"
    yield from (f"Caution: {for_terminal(each)}" for each in assessment.cautions)


def _markdown(assessment: Assessment) -> Iterator[str]:
    yield from (
        f"## {for_markdown(assessment.target.id)}",
        "",
        f"Title: {for_markdown(assessment.target.title)}",
        "",
        for_markdown(_facts(assessment)),
        "",
    )
    yield from _table(["Layer", "Status", "Score", "Detail"], _rows(assessment))
    yield from ("", f"**Overall: {_overall(assessment)}**", "", "### Action items", "")
    for place, advice in _places(assessment):
        number, _, words = place.partition(" ")
        yield f"{number} {for_markdown(words)}"
        yield from (f"    - {notice_for_markdown(each)}" for each in advice)
    yield from ["None."] * (not assessment.gaps)
    yield from ("", "### Activation readiness", "", assessment.readiness)
    for caution in assessment.cautions:
        yield from ("", f"**Caution:** {for_markdown(caution)}")


def _table(header: list[str], rows: list[list[str]]) -> list[str]:
    def cell(text: str) -> str:
        return text if text in _MARKS.values() else for_markdown(text).replace("|", "\\|")

    return [f"| {' | '.join(map(cell, row))} |" for row in (header, ["---"] * len(header), *rows)]
