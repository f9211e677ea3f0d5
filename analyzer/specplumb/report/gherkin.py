"""A feature file drafted from a task's criteria."""

import re
from collections.abc import Iterator

from specplumb.formats.citadel.model import Card
from specplumb.messages import shorten
from specplumb.model.text import Text
from specplumb.readers.sentences import parse_sentence
from specplumb.report.escaping import for_terminal
from specplumb.syntax.inline import plain


def feature_file(card: Card) -> str:
    task = card.task
    tags = dict.fromkeys(
        re.sub(r"[\s@#]+", "-", name) for name in (task.id, *(each.id for each in task.traces))
    )
    lines = [" ".join(f"@{tag}" for tag in tags), f"Feature: {task.title or task.id}"]
    for criterion in card.criteria:
        lines += ["", f"  Scenario: {shorten(plain(criterion.text.value), 100).rstrip('.')}"]
        previous = ""
        for keyword, step in _steps(criterion.text):
            lines.append(f"    {'And' if keyword == previous else keyword} {step}")
            previous = keyword
    return "".join(for_terminal(line) + "\n" for line in lines)


def _steps(criterion: Text) -> Iterator[tuple[str, str]]:
    words = plain(criterion.value).rstrip(".")
    sentence = parse_sentence(criterion)
    if spelt_out := re.fullmatch(r"(?i)given (.+?),? when (.+?),? then (.+)", words[:2000]):
        yield from zip(("Given", "When", "Then"), spelt_out.groups(), strict=True)
        return
    outcome = None
    if sentence.modal and sentence.system and sentence.response:
        outcome = (
            f"{'it' if sentence.system.lower() == 'it' else 'the ' + sentence.system} "
            f"{sentence.modal.value.lower()} {sentence.response}"
        )
    elif sentence.clauses and (parts := re.split(r"(?i),? then " if sentence.then else ", ", words))[1:]:
        outcome = parts[-1]
    if outcome is None or sentence.other_opening:
        yield "Then", words
        return
    for keyword, ears_keywords in (("Given", ("where", "while")), ("When", ("when", "if"))):
        yield from (
            (keyword, each.body)
            for each in sentence.clauses
            if each.keyword.value.lower() in ears_keywords and each.body
        )
    yield "Then", outcome
