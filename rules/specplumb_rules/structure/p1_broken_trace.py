"""A trace names an id that does not exist.

The task claims to deliver something that nobody asks for: the requirement was renamed or removed,
or the id is misspelt.

## Bad

`.specs/export/rapid-spec.md`:

```markdown
### ac-export: A month can be exported

### t-writer: Write the rows
> **Traces:** ac-exprot
```

## Good

```markdown
### ac-export: A month can be exported

### t-writer: Write the rows
> **Traces:** ac-export
```
"""

from collections.abc import Iterator
from functools import cache

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.readers.spelling import Speller


@rule("P1", "broken-trace", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    removals = {removal.id: removal for removal in unit.removals}
    speller = cache(lambda: Speller(unit.table.ids()))
    # The tasks of a phase share the one link in its heading.
    for link in {
        (each.id, each.span): each for each in reversed(unit.table.broken("traces", "cites"))
    }.values():
        if unit.may_be_unread(link.id):
            continue
        subject, claim = link.owner or link.id, f"{link.owner or 'This line'} {link.relation} {link.id}"
        if removal := removals.get(link.id):
            message = f"{claim}, which was removed. Trace what replaced it, or drop the trace."
            yield Problem(link.span, message, subject, link.id, (Related(removal.span, "marked as removed"),))
        else:
            advice, guess = speller().advise(link, "Correct the id, or drop the trace.")
            yield Problem(link.span, f"{claim}, which does not exist. {advice}", subject, link.id, fix=guess)
