"""No task traces a requirement.

What no task covers will not be built. A spec that has no tasks yet gets one note instead, since tasks
are written last; if the change being checked deleted them, that is an error. In Spec Kit, stories need tasks
and FRs do not. A requirement none of whose criteria is traced is one finding.

Kiro, Spec Kit and tlc leave it to the author how much to cite, so there it is one note if the tasks cite
nothing, say "Requirements: All", cite none of a series such as NFR, or cite only some criteria of many
requirements. What the change being checked adds is reported all the same. A criterion that only
forbids, allows or keeps something is a note. So is one that a remark in the task list sets aside, and any gap
in an archived spec. A Kiro requirement needs no task if its heading ends by saying that it is built, as with
`✅` or `IMPLEMENTED`.

## Bad

`.specs/export/rapid-spec.md`:

```markdown
### ac-export: A month can be exported

### ac-accents: Accents survive the export

### t-writer: Write the rows
> **Traces:** ac-export
```

## Good

```markdown
### ac-export: A month can be exported

### ac-accents: Accents survive the export

### t-writer: Write the rows
> **Traces:** ac-export, ac-accents
```
"""

import re
from collections import Counter
from collections.abc import Iterator

from specplumb.api import Context, Problem, Requirement, Unit, rule
from specplumb.messages import counted
from specplumb.model.finding import Cause
from specplumb.readers.ids import family_of
from specplumb.sources.paths import basename

_NEEDS_NO_WORK = (
    r"(?is)SHALL\W+(?:not|never|continue|remain|keep|preserve|maintain|retain|follow|comply)\b"
    r"|SHALL.{0,200}\b(?:existing|unchanged)\b|THE (?:developer|team|reviewer|implementer)s? SHALL"
    r"|(?-i:\bMAY\b)|[(（](?:optional|オプション|可选)[)）]"
    r"|\bfutur[eoa]\b|SHALL\W+(?:não|no|nicht|ne|continuar|manter|mantener|preservar)\b|(?-i:\bNÃO\b)"
    r"|않[는아]|ないこと|しない\W*$|不[得应應]|維持|保持|继续|繼續|유지|devam etmeli|korumalı"
)
_SLIPS = 2
"""So many gaps, or one in ten, are slips. More show that the tasks cite by example."""
_MOST_TASKS_A_TRACE = 5


@rule("P3", "untraced-requirement", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    due = [each for each in unit.requirements if each.needs_task]
    if not due or "tasks" in unit.unread:
        return
    is_history = "open-ids" in context.traits and unit.is_archived
    for problem in _problems(unit, due, context):
        yield problem._replace(level="note") if is_history else problem


def _problems(unit: Unit, due: list[Requirement], context: Context) -> Iterator[Problem]:
    name = basename(unit.name)
    if not unit.tasks:
        yield from _without_tasks(unit, due, context)
    elif unit.opts_out_of_tracing:
        all_due = counted(len(due), "requirement")
        what = "a story" if family_of(due[0].id) == "US" else "a requirement"
        message = f"No task of {name} cites {what}, so the coverage of its {all_due} is not checked."
        yield Problem(unit.tasks[0].span, message, name, "no traces", level="note")
    elif gaps := [each for each in due if not unit.tasks_tracing(each) and _is_first(each, unit)]:
        yield from _judged(unit, due, gaps, context) if "open-ids" in context.traits else map(_untraced, gaps)


def _untraced(requirement: Requirement, cause: Cause | None = None) -> Problem:
    message = f"No task traces {requirement.id}. Trace it from the task that delivers it, or remove it."
    return Problem(requirement.span, message, requirement.id, cause=cause)


def _without_tasks(unit: Unit, due: list[Requirement], context: Context) -> Iterator[Problem]:
    name, first, all_due = basename(unit.name), due[0].span, counted(len(due), "requirement")
    before = context.before
    if before and (before.tasks or (before.has_tasks_file and not unit.has_tasks_file)):
        fault = "leaves no readable task in" if unit.has_tasks_file else "deletes the tasks of"
        message = (
            f"This change {fault} {name}, so nothing covers its {all_due}. Restore them, or remove the spec."
        )
        yield Problem(first, message, name, "deleted", level="error" if unit.leftovers else None)
    elif not unit.has_tasks_file:
        yield Problem(first, f"{name} has no tasks yet for its {all_due}.", name, "no tasks", level="note")
    elif not ("open-ids" in context.traits and (unit.leftovers or unit.near_misses)):
        for each in due:
            yield _untraced(
                each, Cause("tasks.md has no task, so nothing covers ", each.id, ". Write the tasks.")
            )


def _judged(
    unit: Unit, due: list[Requirement], gaps: list[Requirement], context: Context
) -> Iterator[Problem]:
    sizes, lacking = Counter(each.group for each in due), Counter(each.group for each in gaps)
    scattered = [each for each in gaps if not each.group or lacking[each.group] < sizes[each.group]]
    is_loose = len(scattered) > max(_SLIPS, len(due) // 10)
    is_sparse = len(gaps) * 2 > len(due) and len(lacking) > _SLIPS
    citing = sum(bool(task.traces) for task in unit.tasks)
    is_sparse |= "positional" in context.traits and citing * _MOST_TASKS_A_TRACE < len(unit.tasks)
    cited = {family_of(each.id) for task in unit.tasks for each in task.traces}
    with_work = {each.group for each in gaps if not re.search(_NEEDS_NO_WORK, each.text.value)}
    before = context.before
    old = {each.known_by or each.id for each in before.requirements} if before else None
    unread = {name for each in unit.near_misses for name in re.findall(r"\[(US[0-9]+)\]", each.key)}
    for each in (each for each in gaps if each.id not in unread):  # SPEC2 tells of their tasks
        is_whole = bool(each.group) and lacking[each.group] == sizes[each.group]
        is_new = old is not None and (each.known_by or each.id) not in old
        if unit.traces_all and not is_new:
            excuse = Cause(
                "A task claims all requirements, but none names ", each.id, ".", unit.traces_all, True
            )
        elif not is_new and not unit.remarked.isdisjoint((each.id, each.group)):
            excuse = Cause("Only a remark in the task list speaks of ", each.id, ".", always=True)
        elif not (is_whole and each.group in with_work) and re.search(_NEEDS_NO_WORK, each.text.value):
            excuse = Cause("No task traces ", each.id, ", which may be only a constraint.", always=True)
        elif not is_new and (is_sparse or family_of(each.id) not in cited or (is_loose and not is_whole)):
            excuse = Cause(
                "The tasks cite only a part of the spec, and leave out ", each.id, ".", always=True
            )
        else:
            yield _untraced(each, _cause(unit, each, is_whole))
            continue
        yield _untraced(each, excuse)._replace(level="note")


def _cause(unit: Unit, requirement: Requirement, is_whole: bool) -> Cause | None:
    group = unit.table.find(requirement.group, requirement.scope)
    if group is None:
        return None
    advice = "from the tasks that deliver"
    if is_whole:
        return Cause(
            "No task traces requirement ",
            group.id,
            f" or any of its criteria. Trace it {advice} it, or remove it.",
            group.span,
        )
    return Cause(
        "No task traces ",
        requirement.id,
        f". Trace these criteria of {group.id} {advice} them, or remove them.",
    )


def _is_first(requirement: Requirement, unit: Unit) -> bool:
    """A second definition is P5's business."""
    first = unit.table.find(requirement.id, requirement.scope)
    return first is not None and first.span == requirement.span
