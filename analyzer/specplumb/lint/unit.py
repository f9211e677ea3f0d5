"""Runs the rules on one unit."""

from typing import TYPE_CHECKING, NamedTuple

from specplumb.model.finding import Finding, Problem

if TYPE_CHECKING:
    from specplumb.lint.context import Context
    from specplumb.lint.levels import Selection
    from specplumb.lint.rule import Rule
    from specplumb.model.unit import Unit


class UnitResult(NamedTuple):
    findings: tuple[Finding, ...] = ()
    counts: tuple[tuple[str, int], ...] = ()
    decided: tuple[str, ...] = ()
    """Codes of the rules that gave their full answer without comparing with history."""
    suppressed: int = 0
    skipped: tuple[str, ...] = ()
    crashes: tuple[str, ...] = ()
    is_volatile: bool = False


def run_rules(unit: "Unit", rules: "list[Rule]", selection: "Selection", context: "Context") -> UnitResult:
    from specplumb.lint.suppression import Suppressor

    suppressor = Suppressor(unit, selection.registry)
    stable_subjects = _stable_subjects(unit)
    findings: list[Finding] = []
    reported = set()
    decided: set[str] = set()
    crashes: list[str] = []
    suppressed = 0
    unread = [each for file in unit.files for each in file.defects if each.level == "error"]
    for rule in rules:
        if rule.code in unit.waived_rules:
            continue
        if rule.stage == "last":
            context.unused_suppressions = suppressor.unused(decided)
        skipped_before = len(context.skipped)
        try:
            problems = [Problem(*problem) for problem in rule.check(unit, context)]
        except Exception as error:
            crashes.append(describe_crash(f"Rule {rule.code} ({rule.name})", unit.path, error))
            continue
        # What a rule misses in a unit that is partly unread may come back once the file is mended.
        if rule.stage != "change" and len(context.skipped) == skipped_before and not unread:
            decided.add(rule.code)
        context.is_volatile |= rule.stage == "change" and bool(problems or context.skipped)
        for problem in problems:
            level = selection.level(rule, unit.format, problem)
            if suppressor.silences(rule.code, problem.span):
                suppressed += 1
            elif level != "off":
                span, message, subject, key, related, fix, _ = problem
                # A plugin may give lists.
                related, fix = tuple(related), fix and fix._replace(edits=tuple(fix.edits))
                identity = f"{stable_subjects.get((span.path, subject), subject)}\n{key}"
                findings.append(
                    Finding(
                        rule.code, rule.name, level, message, subject, span, related, fix, unit.name, identity
                    )
                )
                reported.add((span, message))
    # Turning off the rule that reports unread files must not make them pass in silence.
    skipped = context.skipped + [
        f"{each.span.path}: {each.message}" for each in unread if each[:2] not in reported
    ]
    counts = tuple(unit.counts().items())
    return UnitResult(
        tuple(findings),
        counts,
        tuple(sorted(decided)),
        suppressed,
        tuple(skipped),
        tuple(crashes),
        context.is_volatile,
    )


def describe_crash(what: str, path: str, error: Exception) -> str:
    from traceback import extract_tb

    frame = extract_tb(error.__traceback__)[-1]
    return f"{what} crashed on {path or '.'}: {error!r} in {frame.name}, line {frame.lineno}."


def _stable_subjects(unit: "Unit") -> dict[tuple[str, str], str]:
    """An id that is a position changes with renumbering, so its text stands for it."""
    subjects = {(each.span.path, each.id): each.title[:200] for each in unit.tasks if each.positional}
    return subjects | {
        (each.span.path, each.id): each.title[:200] for each in unit.requirements if each.positional
    }
