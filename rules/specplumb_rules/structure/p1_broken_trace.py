"""A trace names an id that does not exist.

The task claims to deliver something that nobody asks for: the requirement was renamed or removed,
or the id is misspelt. It is a warning where the reading is not sure: the id is only mentioned in prose,
or is of a series that the spec does not have, and so may be another document's. Where the requirements
are missing or were not read, all the traces make one finding.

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

from specplumb.api import Cause, Context, Problem, Related, Unit, rule
from specplumb.model.symbols import Link
from specplumb.readers.ids import family_of
from specplumb.readers.spelling import Speller


@rule("P1", "broken-trace", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    removals = {removal.id: removal for removal in unit.removals}
    speller = cache(lambda: Speller(unit.table.ids()))
    families = cache(lambda: {family_of(each) for each in (*unit.table.ids(), *removals)})
    # The tasks of a phase share the one link in its heading.
    links = {(each.id, each.span): each for each in reversed(unit.table.broken("traces", "cites"))}
    sure = {(each.owner, each.id) for each in links.values() if each.is_sure}
    for link in links.values():
        subject, verb = link.owner or link.id, link.relation if link.is_sure else "mentions"
        claim = f"{link.owner or 'This line'} {verb} {link.id}"
        if removal := removals.get(link.id):
            message = f"{claim}, which was removed. Trace what replaced it, or drop the trace."
            related = (Related(removal.span, "marked as removed"),)
            yield Problem(
                link.span, message, subject, link.id, related, level=None if link.is_sure else "note"
            )
        elif unit.may_be_unread(link.id):
            if unit.leftovers and "requirements" not in unit.unread and _was_read(link, context):
                cause = Cause(
                    "After this change, ", link.id, " can no longer be read. See DOC3.", always=True
                )
                yield Problem(link.span, claim, subject, link.id, cause=cause)
        elif unit.lacks_requirements:
            cause = Cause(
                "Tasks trace ",
                link.id,
                f", but {unit.lacks_requirements}. Restore the requirements.",
                always=True,
            )
            yield Problem(
                link.span, claim, subject, link.id, level=None if link.is_sure else "warning", cause=cause
            )
        elif (
            "open-ids" in context.traits
            and not _has_series(link, families())
            and not _was_read(link, context)
        ):
            advice = ", but the spec defines no id of that kind. Define them, or say which document does."
            cause = Cause("Tasks cite ", link.id, advice, always=True)
            yield Problem(link.span, claim, subject, link.id, level="warning", cause=cause)
        else:
            advice, guess = speller().advise(link, "Correct the id, or drop the trace.")
            message = f"{claim}, which does not exist. {advice}"
            group = link.id.rpartition(".")[0]
            is_gone = "positional" in context.traits and group and unit.table.find(group) is None
            lack = Cause(
                f"Requirement {group} does not exist, so nothing answers to ",
                link.id,
                ". Restore it, or correct the references.",
            )
            if link.is_sure or (link.owner, link.id) not in sure:
                yield Problem(
                    link.span,
                    message,
                    subject,
                    link.id,
                    fix=guess,
                    level=None if link.is_sure else "warning",
                    cause=lack if is_gone else None,
                )


def _has_series(link: Link, families: set[str]) -> bool:
    """A bare number may mean an id of any series."""
    return family_of(link.id) in families or (bool(families) and family_of(link.id) in ("", "R", "REQ"))


def _was_read(link: Link, context: Context) -> bool:
    """The change being judged took it away, so no guess is needed."""
    before = context.before
    return link.is_sure and before is not None and before.table.target(link) is not None
