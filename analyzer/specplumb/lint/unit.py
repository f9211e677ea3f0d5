"""Runs the rules on one unit."""

from typing import TYPE_CHECKING, Any, NamedTuple

from specplumb.lint.context import Context
from specplumb.lint.fingerprints import Identities
from specplumb.lint.levels import Selection
from specplumb.lint.rule import Rule
from specplumb.lint.suppression import Suppressor
from specplumb.model.files import Defect
from specplumb.model.finding import Finding, Problem
from specplumb.model.levels import Level
from specplumb.project.catalog import Basis

if TYPE_CHECKING:
    from specplumb.model.progress import SpecProgress
    from specplumb.model.unit import Unit


class UnitResult(NamedTuple):
    findings: tuple[Finding, ...] = ()
    counts: tuple[tuple[str, int], ...] = ()
    decided: tuple[str, ...] = ()
    """Codes of the rules that gave their full answer without comparing with history."""
    suppressed: int = 0
    skipped: tuple[str, ...] = ()
    crashes: tuple[str, ...] = ()
    basis: Basis = Basis()
    progress: "tuple[SpecProgress, ...]" = ()


def run_rules(unit: "Unit", rules: list[Rule], selection: Selection, context: Context) -> UnitResult:
    suppressor, identities = Suppressor(unit, selection.registry), Identities(unit)
    findings: list[Finding] = []
    decided: set[str] = set()
    crashes: list[str] = []
    suppressed = 0
    unread = [each for file in unit.files for each in file.defects if each.level == "error"]
    for rule in rules:
        if rule.stage == "last":
            context.unused_suppressions = suppressor.unused(decided)
        skipped_before, partial_before = len(context.skipped), context.partial_answers
        try:
            problems = list(map(_as_problem, rule.check(unit, context)))
        except Exception as error:
            crashes.append(describe_crash(f"Rule {rule.code} ({rule.name})", unit.path, error))
            continue
        has_skipped = len(context.skipped) > skipped_before
        if rule.stage in ("change", "past", "message"):
            if context.change and (problems or has_skipped):
                context.rests_on("change")
        # What it misses in an unread file may be back once that is mended.
        elif not (has_skipped or unread or context.partial_answers > partial_before):
            decided.add(rule.code)
        for problem in problems:
            if suppressor.silences(rule.code, problem.span) or _is_answered(rule, problem, suppressor):
                suppressed += 1
            elif (level := selection.level(rule, unit.format, problem)) != "off":
                findings.append(_finding(unit, rule, level, problem, identities))
    skipped = (*context.skipped, *_unreported(unread, findings))
    counts = tuple(unit.counts().items())
    return UnitResult(
        tuple(findings), counts, tuple(sorted(decided)), suppressed, skipped, tuple(crashes), context.basis
    )


def _is_answered(rule: Rule, problem: Problem, suppressor: Suppressor) -> bool:
    """A lapse lies between two places, and a comment may stand at either."""
    others = problem.related if rule.stage == "past" else ()
    return bool(others) and all(suppressor.silences(rule.code, each.span) for each in others)


def describe_crash(what: str, path: str, error: Exception) -> str:
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    return f"{what} crashed on {path or '.'}: {error!r} in {frame.name}, line {frame.lineno}."


def _as_problem(given: Any) -> Problem:
    """A plugin may yield a plain tuple, and one that yields something else has crashed."""
    return given if isinstance(given, Problem) else Problem(*given)


def _finding(unit: "Unit", rule: Rule, level: Level, problem: Problem, identities: Identities) -> Finding:
    fix = problem.fix
    if fix:  # a plugin may give lists
        fix = fix._replace(edits=tuple(fix.edits)) if all(map(unit.can_take, fix.edits)) else None
    return Finding(
        rule.code,
        rule.name,
        level,
        problem.message,
        problem.subject,
        problem.span,
        tuple(problem.related),
        fix,
        unit.name,
        identities.of(problem),
        cause=problem.cause,
        older_identities=identities.older(problem),
    )


def _unreported(unread: list[Defect], findings: list[Finding]) -> list[str]:
    """Turning off the rule that reports unread files must not make them pass in silence."""
    reported = {(each.span, each.message) for each in findings} if unread else set()
    return [
        f"{each.span.path}: {each.message}" for each in unread if (each.span, each.message) not in reported
    ]
