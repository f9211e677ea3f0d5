"""Text looks like requirements, tasks or their links, and was not read.

What is not read is not checked. After a file has been read, a second pass looks at what is left: lines that
open with an id, checkboxes, labelled lists of ids, and sentences with SHALL or MUST. A file of requirements
or tasks that gave no element at all is always reported, though a `spec.md` of mere prose with no tasks,
or with finished ones that cite nothing, only gets a note.
`specplumb trace` lists every such line.

## Bad

`specs/001-export/spec.md`:

```markdown
The exporter MUST write one file a month.
```

## Good

```markdown
- **FR-001**: The exporter MUST write one file a month.
```
"""

from collections.abc import Iterator

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.formats import all_formats
from specplumb.messages import counted
from specplumb.model.files import SpecFile
from specplumb.model.levels import Level
from specplumb.sources.paths import basename

_FIRST_PLACES = 3
_REMEDIES = {
    "fence": "Take them out of the code fence",
    "glued": "A heading stands at the end of another line. Put it on a line of its own",
    "gutter": "Remove the line numbers that were pasted with them",
    "torn": 'The heading\'s "#" is on the line above. Put the whole heading on a line of its own',
}


@rule("DOC3", "unread-text", "warning", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    for file in unit.files if unit.leftovers else ():
        left = [each for each in unit.leftovers if each.span.path == file.path]
        if not left:
            continue
        name, noun = basename(file.path), file.holds.removesuffix("s")
        if file.path not in unit.files_with_elements:
            fault = f"No {noun} was read from {name}, so nothing in it is checked."
        else:
            are = (
                "looks like a {} or a link, and was" if len(left) == 1 else "look like {}s or links, and were"
            )
            fault = f"{counted(len(left), 'line')} of {name} {are.format(noun)} not read."
        form = all_formats()[unit.format].forms[file.holds]
        advice = _REMEDIES.get(left[0].cause, f"Write {form}")
        if file.path not in unit.files_with_elements and _repeats_task_ids(unit, file):
            advice = "Many of its ids are those of another task list. Give it ids of its own"
        related = tuple(Related(each.span, "not read") for each in left[1:_FIRST_PLACES])
        # A lone spec.md may well describe what exists, and then there is nothing to hold it to.
        is_a_description = not (left[0].text or unit.tasks) and name.lower() == "spec.md"
        is_a_description |= not left[0].text and file.holds == "requirements" and _is_finished(unit)
        is_mild = is_a_description and not (context.before and context.before.requirements)
        level: Level | None = "note" if is_mild else None
        yield Problem(left[0].span, f"{fault} {advice}.", name, related=related, level=level)


def _repeats_task_ids(unit: Unit, file: SpecFile) -> bool:
    return sum(each.is_box and ("", each.token) in unit.task_by_id for each in file.suspects) > 1


def _is_finished(unit: Unit) -> bool:
    """And no task looks to the spec for an id."""
    return bool(unit.tasks) and all(unit.is_finished(each) and not each.traces for each in unit.tasks)
