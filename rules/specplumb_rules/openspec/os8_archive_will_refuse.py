"""`openspec archive` would refuse the change, though `openspec validate` may pass it.

ADDED or the target of a rename is a name that the main spec has, whatever its case or spacing; REMOVED
leaves a spec with no requirement; or the merged spec would be invalid. What OS1 to OS7 or P5 report is
not repeated, and a change that only waits for another open one is not reported.

## Bad

`openspec/specs/export/spec.md`:

```markdown
## Requirements
### Requirement: Month export
The system SHALL write one row for each entry.
```

`openspec/changes/add-totals/specs/export/spec.md`:

```markdown
## ADDED Requirements
### Requirement: Month export
The system SHALL write one row for each entry, and a total.
```

## Good

```markdown
## MODIFIED Requirements
### Requirement: Month export
The system SHALL write one row for each entry, and a total.
```
"""

import re
from collections.abc import Iterator

from specplumb.api import Context, Problem, Reference, Related, rule
from specplumb.formats.openspec.conflicts import is_ambiguous
from specplumb.formats.openspec.entries import applied_deltas, entries_by_target
from specplumb.formats.openspec.merging import Clash, Merge
from specplumb.formats.openspec.model import Delta, MainSpec, OpenSpecTree, Proposal
from specplumb.model.finding import Cause
from specplumb.sources.paths import join

_REFUSED = "so OpenSpec will refuse to archive"
_FAULTS = {
    "exists": (
        "ADDED {name} is a requirement that {spec} has {spelling}",
        "Use MODIFIED, or archive with --skip-specs if the change is merged already.",
    ),
    "given twice": ("ADDED {name} is a name that this delta has {spelling}", "Choose another."),
    "taken": ("RENAMED TO {name} is a name that is taken", "Choose another."),
    "too early": (
        "RENAMED {name} is a name that this delta gives only afterwards",
        "Give the final name at once.",
    ),
    "unlabelled": ('{name} is a heading without "Requirement:" in {spec}', "Add that word there."),
    "drops": ("MODIFIED {name} leaves out scenarios that would be deleted with the old text", "Copy them."),
}


@rule("OS8", "archive-will-refuse", "warning", formats=("openspec",))
def check(tree: OpenSpecTree, context: Context) -> Iterator[Problem]:
    changes, entries = {each.id: each for each in tree.changes}, entries_by_target(tree)
    for change in tree.changes:
        yield from _of_the_folder(tree, change, context)
    for name, delta in applied_deltas(tree):
        yield from _divided(name, delta)
        if not is_ambiguous(delta):  # which has an OS4, an OS5 or a P5
            merge = Merge(tree, name, delta, entries[delta.capability])
            yield from (_of_a_clash(name, delta.capability, each) for each in merge.clashes)
            if last := merge.emptied_by:
                yield from _emptied(changes[name], tree.specs[delta.capability], last)


def _of_the_folder(tree: OpenSpecTree, change: Proposal, context: Context) -> Iterator[Problem]:
    name, (switches, fault) = change.id, change.metadata
    has_os4 = change.skip_specs and (change.has_spec_files or not change.names_schema)
    if fault and "skip_specs" in switches and not has_os4:
        message = f"skip_specs stands in an invalid file, {_REFUSED} {name}: {fault.message}."
        yield Problem(fault.span, message, name, "metadata")
    is_dated = re.match("[0-9]{4}-[0-9]{2}-[0-9]{2}-", name)  # any other name is given the day's date
    if is_dated and context.has_file(join(tree.path, f"changes/archive/{name}")):
        message = f"The archive has a {name} already, {_REFUSED} this one. Rename it, or delete the copy."
        yield Problem(change.start, message, name, "archived")


def _of_a_clash(change: str, capability: str, clash: Clash) -> Problem:
    kind, name, other = clash
    (fault, advice), quoted, verdict = _FAULTS[kind], f'"{name.id}"', f"{_REFUSED} {change}"
    spelling = "with another text" if other.id == name.id else f'as "{other.id}"'
    cause = Cause(f"ADDED repeats what {capability} has, {verdict}: ", quoted, f". {advice}")
    return Problem(
        name.span,
        f"{fault.format(name=quoted, spec=capability, spelling=spelling)}, {verdict}. {advice}",
        name.id,
        f"{change}/{capability}/{kind}",
        (Related(other.span, "the name is here too"),),
        cause=cause if kind == "exists" else None,
    )


def _divided(change: str, delta: Delta) -> Iterator[Problem]:
    fault = f'A "###" heading splits off a part and leaves one with no scenario, {_REFUSED} {change}. In '
    advice = ", make it a bold line."
    for requirement, scenarios, passage in delta.modified + delta.added:
        if passage and passage.divider and any(each.has_content for each in scenarios):  # or else an OS3
            name = f'"{requirement.id}"'
            yield Problem(
                requirement.span,
                fault + name + advice,
                requirement.id,
                f"{change}/{delta.capability}/divided",
                (Related(passage.divider, "the heading"),),
                cause=Cause(fault, name, advice, of=delta.start),
            )


def _emptied(change: Proposal, spec: MainSpec, last: Reference) -> Iterator[Problem]:
    switches, fault = change.metadata
    if spec.loose_text:
        advice = "To delete the spec, move its other text into Purpose, and set retire_capabilities."
        related = [Related(spec.loose_text, "other text")]
    elif "retire_capabilities" not in switches:
        advice, related = "To delete the spec, set `retire_capabilities: true` in .openspec.yaml.", []
    elif fault:
        advice, related = f"For retire_capabilities to count, {fault.message}.", [fault]
    else:
        return
    message = f"REMOVED leaves {spec.capability} with no requirement, {_REFUSED} {change.id}. {advice}"
    yield Problem(last.span, message, change.id, f"{spec.capability}/emptied", tuple(related))
