"""Template text remains in a requirement or task.

TBD (`words.placeholders`), `{{x}}` and `[NEEDS CLARIFICATION: …]` stand for a decision that nobody has
made. Code spans, quoted text, `[slug]`, `{id}` and prose about such markers are fine.

## Bad

`.specs/export/requirements.md`:

```markdown
### ac-fast: A month exports in TBD seconds
```

## Good

```markdown
### ac-fast: A month exports in 2 seconds
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule
from specplumb.messages import shorten
from specplumb.readers.placeholders import placeholders_in


@rule("SPEC5", "leftover-placeholder", "warning", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    words = context.settings.words.placeholders
    for element in unit.definitions():
        for marker in (each for text in element.prose for each in placeholders_in(text, words)):
            shown = shorten(marker.value, 50)
            message = f"{element.id} still holds the placeholder {shown}. Decide it, and write the answer."
            yield Problem(marker.span(), message, element.id, shown)
