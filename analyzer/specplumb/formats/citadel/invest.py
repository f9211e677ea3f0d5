"""The INVEST rubric: 0 to 2 points on each of six criteria."""

import re
from collections.abc import Container

from specplumb.formats.citadel.model import CRITERIA, Card, Score
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.messages import counted, listed
from specplumb.model.text import Text
from specplumb.readers.vague import vague_terms
from specplumb.readers.words import find_words
from specplumb.settings import Settings
from specplumb.syntax.inline import bare

_CAMEL_CASE = r"[A-Z][a-z0-9]*+(?:[A-Z][a-z0-9]++)++"
_CONSTRUCTION = rf"""(?x)
    # a source file
      (?<![\w/.-]) [\w/.-]{{1,200}}
      \.(?:py|[cm]?[jt]sx?|cs|java|kt|go|rs|rb|php|swift|scala|c|cc|cpp|h|hpp|sql|vue|svelte|sh)\b
    # a call, but not "file(s)"
    | (?<![\w.]) [A-Za-z_][\w.]*+ \((?!e?s\)) [\w ,]*+ \)
    # a class, by its name or by the word beside it
    | \b[A-Z]\w{{0,60}}[a-z]
      (?:Service|Controller|Repository|Factory|Manager|Handler|Provider|Helper|Impl|Adapter|Validator)\b
    | `{_CAMEL_CASE}`
    | \b(?:class|interface|method) [ ] `?{_CAMEL_CASE}
    | \b{_CAMEL_CASE}`? [ ] (?:class|interface|method)\b
    | `[\w.@/-]++` [ ] (?:class|method|function|library|package)\b
    # a library, but not "the photo library"
    | \b(?!(?:the|a|an|my|their|user|photo|media|music)\b) [a-z][\w.-]*+ [ ] library\b
"""
_REMEDIES = {
    "estimable": "give complexity, hours and verification",
    "small": "give hours below the top of its tier",
    "valuable": "address a requirement",
    "testable": "give it criteria and verification",
    "negotiable": "state criteria as observable outcomes",
    "independent": "finish its dependencies",
}
"""Cheapest first."""


def objection_to(criterion: Text, settings: Settings) -> str:
    """Why a criterion is prescriptive or vague, with the words that make it so; empty if it is neither."""
    first_word = bare(criterion.value).partition(" ")[0]
    if first_word.lower() in map(str.lower, settings.of(CitadelSettings).prescriptive_verbs):
        return f'opens with "{first_word}"'
    technologies = settings.words.technologies
    names = (
        each.value for each in find_words(criterion, technologies, in_code=True) if each.value in technologies
    )
    construction = re.search(_CONSTRUCTION, criterion.value)
    if name := (construction[0].replace("`", "") if construction else next(names, None)):
        return f'names "{name}"'
    term = next(vague_terms(criterion, settings.words.vague), None)
    return f'says "{bare(term.value)}"' if term else ""


def own_score(card: Card, settings: CitadelSettings) -> Score:
    """The four criteria that the task's own file decides, which are worked out once and cached with it."""
    parts = _negotiable(card), _estimable(card), _small(card, settings), _testable(card, settings)
    return Score(tuple(points for points, _ in parts), tuple(reason for _, reason in parts))


def score(
    card: Card, finished: Container[str], requirements: Container[str], settings: CitadelSettings
) -> Score:
    points, reasons = card.own_score or own_score(card, settings)
    independent, valuable = _independent(card, finished, settings), _valuable(card, requirements, settings)
    return Score(
        (independent[0], points[0], valuable[0], *points[1:]),
        (independent[1], reasons[0], valuable[1], *reasons[1:]),
    )


def cheapest_way(result: Score, target: int) -> str:
    """Which points to earn to reach a total."""
    steps, total = [], result.total
    for criterion, remedy in _REMEDIES.items():
        gain = 2 - result.points[CRITERIA.index(criterion)]
        if gain and total < target:
            steps.append(f"{remedy} (+{gain})")
            total += gain
    return "; ".join(steps)


def _independent(card: Card, finished: Container[str], settings: CitadelSettings) -> tuple[int, str]:
    waiting = list({each.id: None for each in card.task.depends if each.id not in finished})
    if not waiting:
        return 2, "no open dependency"
    return int(len(waiting) < settings.many_dependencies), f"waits for {listed(waiting)}"


def _negotiable(card: Card) -> tuple[int, str]:
    objections = [
        f"criterion {number} {each.objection}"
        for number, each in enumerate(card.criteria, 1)
        if each.objection
    ]
    if not objections:
        return (
            (2, "no criterion is prescriptive or vague") if card.criteria else (0, "no acceptance criteria")
        )
    return int(2 * len(objections) < len(card.criteria)), listed(objections)


def _valuable(card: Card, requirements: Container[str], settings: CitadelSettings) -> tuple[int, str]:
    if addressed := [each.id for each in card.task.traces if each.id in requirements]:
        return 2, f"addresses {listed(addressed)}"
    if card.type.lower() in map(str.lower, settings.enabler_types):
        return 1, f"is of type {card.type}, and addresses no requirement"
    return 0, "addresses no existing requirement"


def _estimable(card: Card) -> tuple[int, str]:
    given = {
        "complexity": bool(card.tier),
        "hours": card.hours is not None,
        "verification": card.has_verification,
    }
    lacking = [name for name in given if not given[name]]
    return (
        (int(len(lacking) < 3), f"lacks {', '.join(lacking)}")
        if lacking
        else (2, "has complexity, hours and verification")
    )


def _small(card: Card, settings: CitadelSettings) -> tuple[int, str]:
    if card.hours is None or not card.tier:
        return 0, f"has no {'hours' if card.hours is None else 'complexity'} to judge by"
    top = {
        "S": settings.simple_hours,
        "M": settings.medium_hours,
        "C": settings.complex_hours,
        "VC": settings.very_complex_hours,
    }[card.tier]
    points = (card.hours <= top) + (card.hours < top)
    return (
        points,
        f"{card.hours:g} h is {('above', 'at', 'below')[points]} the {top:g} h top of tier {card.tier}",
    )


def _testable(card: Card, settings: CitadelSettings) -> tuple[int, str]:
    if not card.criteria:
        return 0, "no acceptance criteria"
    criteria = counted(len(card.criteria), "criterion").replace("criterions", "criteria")
    is_enough = len(card.criteria) >= settings.testable_criteria and card.has_verification
    return 1 + is_enough, f"{criteria}, {'and' if card.has_verification else 'no'} verification"
