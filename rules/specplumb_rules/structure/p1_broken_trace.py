"""A trace names an id that does not exist.

The task claims to deliver something that nobody asks for: the requirement was renamed or removed, or the
id is misspelt, or it is the task's own. Where the change being checked renamed it, the fix follows. Where the
requirements are missing or were not read, all the traces make one finding.

It is only a warning where the id may be meant all the same:

- It is of a series or a shape that the spec does not have, or counts criteria that have no numbers, or is a
  bare number where most such numbers fit nothing.
- The change did not remove it, and the spec speaks of it, or another document in the feature's folder or
  a spec one level below sets it out, or the spec counts on from other features and starts after it.
- It is a story that was missing before the change, or that the change brings with a phase named after it.
- Its task is done, and the requirement is struck out.

An id that is only mentioned in prose is a note, or a warning if the change removed it.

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

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property

from specplumb.api import Context, Problem, Related, Unit, rule
from specplumb.model.finding import Cause
from specplumb.model.symbols import Link
from specplumb.readers.ids import family_of
from specplumb.readers.spelling import Speller
from specplumb.sources.paths import basename, join, parent
from specplumb_rules._renames import follow_rename
from specplumb_rules._trace_doubts import TraceDoubts


@rule("P1", "broken-trace", "error", needs="traced")
def check(unit: Unit, context: Context) -> Iterator[Problem]:
    # The tasks of a phase share the one link in its heading.
    links = {(each.id, each.span): each for each in reversed(unit.table.broken("traces", "cites"))}.values()
    judge = _Judge(unit, context)
    sure = {(each.owner, each.id) for each in links if each.is_sure}
    for link in links:
        if (link.is_sure or (link.owner, link.id) not in sure) and (problem := judge.problem(link)):
            yield problem
    if not unit.TASK_SPACE:  # a trace may name a task
        for task in unit.tasks:
            for each in (each for each in task.traces if each.id == task.id):
                message = f"{task.id} traces itself. Trace the criterion that it delivers."
                yield Problem(each.span, message, task.id, task.id)


def _number(name: str) -> str:
    return name.removeprefix("REQ").removeprefix("R").removeprefix("-")


class _Judge:
    def __init__(self, unit: Unit, context: Context) -> None:
        self._unit, self._context = unit, context
        self._removals = {each.id: each for each in unit.removals}
        self._doubts = TraceDoubts(unit, context)

    def problem(self, link: Link) -> Problem | None:
        claim = f"{link.owner or 'This line'} {link.relation if link.is_sure else 'mentions'} {link.id}"
        problem = Problem(link.span, claim, link.owner or link.id, link.id, level=self._doubts.level(link))
        if removal := self._removals.get(link.id):
            return problem._replace(
                message=f"{claim}, which was removed. Trace what replaced it, or drop the trace.",
                related=(Related(removal.span, "marked as removed"),),
                level="note" if not link.is_sure else "warning" if link.owner in self._done else None,
            )
        if "requirements" in self._unit.unread:
            return None
        if lack := self._unit.lacks_requirements:
            # Spec Kit names the folder after the branch, so a plan made on the trunk lacks its spec.
            is_apart = self._stray_spec or basename(self._unit.path) in ("main", "master", "develop")
            is_mild = is_apart and not self._doubts.existed(link)
            advice = (
                f"Move {self._stray_spec or 'their spec'} here"
                if is_apart
                else "Add or restore the requirements"
            )
            cause = Cause("Tasks trace ", link.id, f", but {lack}. {advice}.", always=True)
            return problem._replace(cause=cause, level=problem.level or ("warning" if is_mild else None))
        is_open = "open-ids" in self._context.traits
        may_be_unread = self._unit.may_be_unread(link.id)
        if may_be_unread or (is_open and self._unit.leftovers and not self._unit.requirements):
            fate = "" if may_be_unread else " went missing, or"
            cause = Cause(
                "After this change, ", link.id, f"{fate} can no longer be read. See DOC3.", always=True
            )
            return problem._replace(cause=cause) if self._unit.leftovers and self._was_read(link) else None
        if is_open and not self._doubts.has_series(link) and not self._was_read(link):
            advice = ", but the spec defines no id of that kind. Define them, or say which document does."
            cause = Cause("Tasks cite ", link.id, advice, always=True)
            return problem._replace(level=problem.level or "warning", cause=cause)
        if "positional" not in self._context.traits and (
            renamed := follow_rename(link, self._unit, self._context)
        ):
            return problem._replace(message=f"{claim}, {renamed[0]}", fix=renamed[1])
        if (place := self._doubts.sketch_of(link)) and not self._doubts.existed(link):
            return problem._replace(
                message=f"{claim}, which is named but not defined. Define it, or correct the id.",
                related=(Related(place, "named here"),),
                cause=self._lost_group(link),
            )
        advice, guess = self._speller.advise(link, "Correct the id, or drop the trace.")
        return problem._replace(
            message=f"{claim}, which does not exist. {advice}", fix=guess, cause=self._lost_group(link)
        )

    def _lost_group(self, link: Link) -> Cause | None:
        if family_of(link.id) == "US" and "open-ids" in self._context.traits:
            fault = f"The story {link.id} does not exist, but is traced by "
            return Cause(fault, link.owner, ". Add it to the spec, or correct the labels.")
        group = link.id.rpartition(".")[0]
        if group in self._unit.uncounted:
            fault = f"The criteria of requirement {group} are no numbered list, and nothing answers to "
            return Cause(fault, link.id, ". Number them, or correct the references.", always=True)
        if "positional" not in self._context.traits or not group or self._unit.table.find(group):
            return None
        if _number(group) in self._group_numbers:  # 2.4 or R2.4, of REQ-2
            return None
        fault = f"Requirement {group} does not exist, so nothing answers to "
        return Cause(fault, link.id, ". Restore it, or correct the references.")

    def _was_read(self, link: Link) -> bool:
        """The change being judged took it away, so no guess is needed."""
        return link.is_sure and self._doubts.existed(link)

    @cached_property
    def _stray_spec(self) -> str | None:
        """The file that the feature lacks, in a folder of the same name, behind a link or one folder up."""
        name = self._unit.lacks_requirements.rpartition(" ")[2]
        folder = re.compile(rf"(?:[0-9]+-)?{re.escape(basename(self._unit.path))}")
        namesakes = self._context.files_named(name) if "." in name else ()
        found = (each for each in namesakes if folder.fullmatch(basename(parent(each))))
        linked = (
            posixpath.normpath(join(self._unit.path, each.id))
            for file in self._unit.files
            for each in file.links
            if basename(each.id) in (name, f"{basename(self._unit.path)}.md")
        )
        above = [join(parent(self._unit.path), name)] if "." in name else []
        return next(found, None) or next(filter(self._context.has_file, [*linked, *above]), None)

    @cached_property
    def _done(self) -> set[str]:
        return {each.id for each in self._unit.tasks if each.done}

    @cached_property
    def _group_numbers(self) -> set[str]:
        return {_number(each.id) for each in self._unit.elements}

    @cached_property
    def _speller(self) -> Speller:
        tasks = {each.id for each in self._unit.symbols if each.kind == "task" and not each.space}
        return Speller(each for each in self._unit.table.ids() if each not in tasks)
