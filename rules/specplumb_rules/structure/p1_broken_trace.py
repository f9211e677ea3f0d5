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

from specplumb.api import TRACED_FORMATS, Context, Problem, Related, Unit, rule
from specplumb.readers.spelling import Speller


@rule("P1", "broken-trace", "error", formats=TRACED_FORMATS)
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    removals = {removal.id: removal for removal in unit.removals}
    speller = cache(lambda: Speller(name for _, name in unit.traceable))
    uses = [(task.id, task.scope, "traces", each) for task in unit.tasks for each in task.traces]
    uses += [(each.id, "", "cites", each) for citation in unit.citations for each in citation.traces]
    # The tasks of a phase share the one reference in its heading.
    for subject, scope, verb, reference in {use[3]: use for use in reversed(uses)}.values():
        if (scope, reference.id) in unit.traceable or unit.may_be_unread(reference.id):
            continue
        claim = f"{subject if verb == 'traces' else 'This line'} {verb} {reference.id}"
        if removal := removals.get(reference.id):
            message = f"{claim}, which was removed. Trace what replaced it, or drop the trace."
            yield Problem(
                reference.span, message, subject, reference.id, (Related(removal.span, "marked as removed"),)
            )
        else:
            advice, guess = speller().advise(reference, "Correct the id, or drop the trace.")
            yield Problem(
                reference.span, f"{claim}, which does not exist. {advice}", subject, reference.id, fix=guess
            )
