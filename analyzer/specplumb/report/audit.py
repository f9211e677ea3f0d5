"""What `audit` prints, and the four files that it stores."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from click import style

from specplumb.formats.citadel.workspace import Workspace
from specplumb.plans.audit import PRIORITIES, Ranked
from specplumb.report.escaping import for_terminal
from specplumb.report.json import finding_data
from specplumb.report.places import place_data, place_text

_COLOURS = {"CRITICAL": "red", "HIGH": "red", "MEDIUM": "yellow", "LOW": "blue"}
_GHERKIN_RULES = ("WORK5", "WORK6", "WORK7")
_DECISION_RULES = ("WORK3", "WORK4")


def ranked_data(ranked: Ranked) -> dict[str, Any]:
    return {"priority": ranked.priority, **finding_data(ranked.finding)}


def ranked_line(ranked: Ranked) -> str:
    priority, finding = ranked
    label = style(priority, fg=_COLOURS[priority], bold=priority == "CRITICAL")
    return f"{place_text(finding.span, ':')} {label} {finding.rule} {for_terminal(finding.message)}"


def _counts(findings: list[Ranked]) -> dict[str, int]:
    counts = Counter(each.priority for each in findings)
    return {priority: counts[priority] for priority in PRIORITIES}


def audit_data(findings: list[Ranked]) -> dict[str, Any]:
    return {"version": 1, "summary": _counts(findings), "findings": list(map(ranked_data, findings))}


def audit_lines(findings: list[Ranked]) -> Iterator[str]:
    yield from map(ranked_line, findings)
    yield ", ".join(f"{count:,} {priority.lower()}" for priority, count in _counts(findings).items()) + "."


def audit_files(workspace: Workspace, findings: list[Ranked]) -> dict[str, dict[str, Any]]:
    """By name. Each finding is in one of them. None holds a date, so that only a real change shows."""
    ears = [each for each in findings if each.finding.rule.startswith("EARS")]
    gherkin = [each for each in findings if each.finding.rule in _GHERKIN_RULES]
    decisions = [each for each in findings if each.finding.rule in _DECISION_RULES]
    taken = {*ears, *gherkin, *decisions}
    return {
        "ears-compliance.json": {**audit_data(ears), "requirements": list(_requirements(workspace, ears))},
        "gherkin-validation.json": {**audit_data(gherkin), "feature_files": list(_feature_files(workspace))},
        "adr-compliance.json": {**audit_data(decisions), "decisions": list(_decisions(workspace))},
        "drift-report.json": audit_data([each for each in findings if each not in taken]),
    }


def _requirements(workspace: Workspace, findings: list[Ranked]) -> Iterator[dict[str, Any]]:
    faulty = {each.finding.subject for each in findings if each.priority != "LOW"}
    for each in workspace.requirements:
        pattern = each.ears and each.ears.pattern
        yield {
            "id": each.id,
            **place_data(each.span),
            "pattern": pattern,
            "declared_pattern": each.declared_pattern and each.declared_pattern.value,
            "compliant": pattern not in (None, "none") and each.id not in faulty,
        }


def _feature_files(workspace: Workspace) -> Iterator[dict[str, Any]]:
    for file in workspace.feature_files:
        steps = [each.steps for each in file.scenarios if each.steps is not None]
        yield {
            "path": file.path,
            "valid": file.unparsed is None and all(steps),
            "scenarios": len(steps),
            "tags": sorted({each.id for each in file.tags}),
        }


def _decisions(workspace: Workspace) -> Iterator[dict[str, Any]]:
    followers: dict[str, list[str]] = {}
    for card in workspace.cards:
        for each in card.decisions:
            followers.setdefault(each.id, []).append(card.task.id)
    for decision in workspace.decisions:
        yield {
            "id": decision.id,
            **place_data(decision.span),
            "status": decision.status,
            "has_fitness_function": decision.has_fitness_function,
            "tasks": followers.get(decision.id, []),
        }
