"""A requirement lacks its trigger, its system or its response.

Without one of them, a test would have to guess.

## Bad

`.work/01-requirements/export.md`:

```markdown
- **FR-1**: When a month is closed, shall write one file.
```

## Good

```markdown
- **FR-1**: When a month is closed, the exporter shall write one file.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Unit, rule


@rule("EARS3", "incomplete-clause", "warning", needs="sentences")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for requirement, sentence in unit.english_sentences():
        if not sentence.shalls:
            continue
        name, shall = requirement.id, sentence.shalls[0]
        for keyword, body, _ in sentence.clauses:
            if not body.strip(".… "):
                message = (
                    f'{name} has no condition of its own between "{keyword.value}" and the system. '
                    "Say when it applies, and who acts."
                )
                yield Problem(keyword.span(), message, name, "trigger")
        if not sentence.system:
            # In a list of "SHALL …" bullets, the heading or the line above says who.
            goes_on = "offers-ears" in context.traits and not sentence.clauses
            message = f'{name} names no system before "shall". Say who must act.'
            yield Problem(shall, message, name, "system", level="note" if goes_on else None)
        if sentence.response.lower().strip("… ") in ("", "not"):
            yield Problem(
                shall, f'{name} has no response after "shall". Say what must happen.', name, "response"
            )
