"""A requirement uses a word that no test can decide.

Two people can disagree on whether a message is "appropriate". The list is `words.vague`. Code,
quotations, names, verbs such as "clear", and a word with a number beside it are left alone.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: The exporter shall finish quickly.
```

## Good

```markdown
- **FR-1**: The exporter shall finish within 2 seconds.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.readers.vague import vague_terms


@rule("EARS6", "vague-term", "warning", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for requirement, _ in unit.english_sentences():
        for term in vague_terms(requirement.text, context.settings.words.vague):
            words = " ".join(term.value.split())
            message = (
                f'{requirement.id} says "{words}", which no test can decide. '
                "Say what can be observed or measured."
            )
            yield Problem(term.span(), message, requirement.id, words.lower())
