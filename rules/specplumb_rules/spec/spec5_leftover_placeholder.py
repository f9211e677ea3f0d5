"""Template text remains in a requirement or task.

TBD (`words.placeholders`), `{{x}}` and `[NEEDS CLARIFICATION: …]` stand for a decision that nobody has
made. In Spec Kit, that marker counts anywhere in the spec, and so does a title that still says `[FEATURE]`.
Code spans, quoted text, `[slug]`, `{id}` and prose about such markers are fine.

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
from specplumb.sources.paths import basename


@rule("SPEC5", "leftover-placeholder", "warning", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    words = context.settings.words.placeholders
    seen = set()
    for element in unit.definitions():
        for marker in (each for text in element.prose for each in placeholders_in(text, words)):
            shown = shorten(marker.value, 50)
            message = f"{element.id} still holds the placeholder {shown}. Decide it, and write the answer."
            seen.add((marker.path, marker.span().start))
            yield Problem(marker.span(), message, element.id, shown)
    # Outside an element, TBD may be an honest remark, and {{x}} a sample.
    for marker in (each for text in unit.other_prose for each in placeholders_in(text, ())):
        if (marker.path, marker.span().start) not in seen and not marker.value.startswith("{"):
            name, shown = basename(marker.path), shorten(marker.value, 50)
            message = f"{name} still holds the placeholder {shown}. Decide it, and write the answer."
            yield Problem(marker.span(), message, name, shown)
