"""A requirement is EARS, but not in its textbook form.

That is THEN after WHEN, IF without THEN, a missing comma, or clauses out of the order where, while,
when or if. Off by default, since Kiro itself writes `WHEN x THEN the system SHALL y`.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: WHEN a month is closed THEN the exporter SHALL write one file.
```

## Good

```markdown
- **FR-1**: WHEN a month is closed, the exporter SHALL write one file.
```
"""

from collections.abc import Iterator
from itertools import pairwise

from specplumb.api import Context, Problem, Span, Unit, rule
from specplumb.model.sentence import Sentence

_ORDER = {"where": 0, "while": 1, "when": 2, "if": 2}


@rule("EARS4", "nonstandard-form", "off", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for requirement, sentence in unit.english_sentences():
        if sentence.pattern != "none" and sentence.clauses and (departure := _departure(sentence)):
            yield Problem(departure[0], f"{requirement.id} {departure[1]}", requirement.id)


def _departure(sentence: Sentence) -> tuple[Span, str] | None:
    keywords = [clause.keyword for clause in sentence.clauses]
    condition = next((each for each in keywords if each.value.lower() == "if"), None)
    if sentence.then and not condition:
        return sentence.then, f'has "then" after "{keywords[-1].value}". Write a comma instead.'
    if condition and not sentence.then:
        return condition.span(), 'has "if" without "then". Add it before the system.'
    for first, second in pairwise(keywords):
        if _ORDER[first.value.lower()] > _ORDER[second.value.lower()]:
            return (
                second.span(),
                f'has "{second.value}" after "{first.value}". The order is where, while, when or if.',
            )
    unclosed = next((clause.keyword for clause in sentence.clauses if not clause.has_comma), None)
    return (
        (unclosed.span(), f'has no comma after its "{unclosed.value}" clause. Add one.') if unclosed else None
    )
