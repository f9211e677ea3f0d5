"""Two open changes compete for one requirement, or it changed in the main spec since the delta was written.

A delta replaces a requirement whole, so the change that is archived second overwrites the first, or is
refused. Nothing is said if some order loses nothing, as when one change contains the other's edit.

The main spec's past is looked at only when a change is judged, and under `--history`. Any edit of the
requirement's words in the delta settles that finding.

## Bad

`openspec/specs/export/spec.md`:

```markdown
## Requirements
### Requirement: Month export
The system SHALL write one row for each entry.
```

`openspec/changes/add-header/specs/export/spec.md`:

```markdown
## MODIFIED Requirements
### Requirement: Month export
The system SHALL write a header, and one row for each entry.
```

`openspec/changes/add-totals/specs/export/spec.md`:

```markdown
## MODIFIED Requirements
### Requirement: Month export
The system SHALL write one row for each entry, and a total.
```

## Good

```markdown
## MODIFIED Requirements
### Requirement: Month export
The system SHALL write a header, one row for each entry, and a total.
```
"""

from collections.abc import Iterator
from itertools import tee

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.formats.openspec.entries import (
    Entry,
    dropped_scenarios,
    entries_by_target,
    is_copy,
    main_statements,
    parts_of,
)
from specplumb.formats.openspec.model import OpenSpecTree, Statement
from specplumb.model.finding import Cause

_OVERWRITES = (
    "Whichever is archived second overwrites the other's edit, or is refused. Copy one's edit into the other."
)
_REFUSED = "Whichever is archived second is refused. Keep it in one of them."
_DROPS = "MODIFIED leaves out scenarios that ADDED has, so it is refused in either order. Copy them."
_VERBS = {
    "ADDED": "added",
    "MODIFIED": "modified",
    "REMOVED": "removed",
    "RENAMED": "renamed",
    "RENAMED TO": "given as a new name",
}
_UNDONE = "One of the two will be lost or refused. Keep one."


@rule("OS9", "competing-changes", "warning", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    for capability, by_target in entries_by_target(tree).items():
        main = main_statements(tree, capability)
        for entries in by_target.values():
            yield from _rivalries(capability, entries, main)
        every = [each for own in by_target.values() for each in own]
        yield from _overtaken(tree, capability, every, main, context)


def _rivalries(capability: str, entries: list[Entry], main: dict[str, Statement]) -> Iterator[Problem]:
    """Of the entries for one name, each is reported once, with the first before it that it competes with."""
    known = {each.name.id: each.statement for each in entries if each.operation == "ADDED" and each.statement}
    is_free = not any(each.target in main for each in entries) or any(each.frees_name for each in entries)
    claims = [each for each in entries if is_free or not each.gives_name]  # the others have an OS8
    claims.sort(key=lambda each: not each.gives_name)
    reported: set[str] = set()
    for index, entry in enumerate(claims):
        base = main.get(entry.target) or known.get(entry.target)
        for other in claims[:index]:
            if entry.change in reported:
                break
            if entry.change != other.change and (outcome := _outcome(entry, other, base)):
                reported.add(entry.change)
                name, where = f'"{entry.name.id}"', f"{_VERBS[other.operation]} by {other.change}"
                before = (
                    f"{entry.change} competes with {other.change} for these requirements of {capability}: "
                )
                also = other.change if other.operation == entry.operation else where
                yield Problem(
                    entry.name.span,
                    f"{name} is {_VERBS[entry.operation]} by {entry.change} and {also}. {outcome}",
                    entry.name.id,
                    f"{entry.change}/{capability}",
                    (Related(other.name.span, where),),
                    cause=Cause(before, name, f". {outcome}"),
                )


def _outcome(entry: Entry, other: Entry, base: Statement | None) -> str | None:
    """What archiving both leads to, unless some order loses nothing."""
    ours, theirs = entry.statement, other.statement
    if ours and theirs and is_copy(ours, theirs):
        return None
    if entry.gives_name:
        is_one_rename = entry.other_name and (entry.target, entry.other_name) == (
            other.target,
            other.other_name,
        )
        return None if is_one_rename else _REFUSED
    if base is None or entry.target != other.target:  # an OS7
        return None
    if other.gives_name:
        return _DROPS if ours and theirs and base is theirs and dropped_scenarios(theirs, ours) else None
    if any(each and dropped_scenarios(base, each) for each in (ours, theirs)):  # it is refused anyway
        return None
    if ours and theirs:
        # A change that renames the requirement has to come last.
        orders = ((ours, theirs, other.other_name), (theirs, ours, entry.other_name))
        has_order = any(
            (not rename or later.name.id == first.name.id) and _builds_on(later, first, base)
            for later, first, rename in orders
        )
        return None if has_order else _OVERWRITES
    operations = {entry.operation, other.operation}
    if edit := ours or theirs:
        return _UNDONE if "REMOVED" in operations and not _builds_on(base, edit, base) else None
    return _UNDONE if entry.other_name != other.other_name else None


def _builds_on(later: Statement, first: Statement, base: Statement) -> bool:
    """Whether one version has the edit that another made to the base."""
    if dropped_scenarios(first, later):
        return False
    if dropped_scenarios(first, base):  # its author has seen the other's new scenarios
        return True
    from specplumb.changes.overwriting import undoes  # slow to import, and most checks never get here

    ours, theirs, original = map(parts_of, (later, first, base))
    return not any(undoes(ours.get(name, ""), text, original.get(name, "")) for name, text in theirs.items())


def _overtaken(
    tree: OpenSpecTree, capability: str, entries: list[Entry], main: dict[str, Statement], context: Context
) -> Iterator[Problem]:
    by_file: dict[str, list[tuple[Entry, Statement]]] = {}
    for entry in entries:
        edit, now = entry.statement, main.get(entry.target)
        if entry.operation == "MODIFIED" and edit and now and not dropped_scenarios(now, edit):  # else an OS6
            by_file.setdefault(entry.name.span.path, []).append((entry, edit))
    for path, edits in by_file.items():
        drafts = context.drafts(tree, path, tree.specs[capability].start.path)
        for (entry, edit), own in zip(edits, tee(drafts, len(edits)), strict=True):
            now, then = main[entry.target], _base_of(entry, edit, own)
            if then and not _builds_on(edit, now, then):
                before = (
                    f"Archiving {entry.change} would undo what changed in {capability} since it was written: "
                )
                name, advice = f'"{entry.name.id}"', "Copy that edit into the delta."
                yield Problem(
                    entry.name.span,
                    f"{name} changed in {capability} since this delta was written, "
                    f"and archiving {entry.change} would undo that. {advice}",
                    entry.name.id,
                    f"{entry.change}/{capability}/overtaken",
                    (Related(now.name.span, "in the main spec"),),
                    cause=Cause(before, name, f". {advice}"),
                )


def _base_of(entry: Entry, edit: Statement, drafts: Iterator[Unit]) -> Statement | None:
    """The main spec's requirement when the delta's was given its present words."""
    base = None
    for draft in drafts:
        from specplumb.changes.wording import asks_the_same  # likewise

        assert isinstance(draft, OpenSpecTree)
        versions = ((delta, each) for delta in draft.deltas() for each in delta.modified)
        delta, then = next((each for each in versions if each[1].name.id == edit.name.id), (None, None))
        if not (delta and then and asks_the_same(_text_of(then), _text_of(edit))):
            break
        base = main_statements(draft, delta.capability).get(entry.target)
    return base


def _text_of(statement: Statement) -> str:
    return "\n".join(parts_of(statement).values())
