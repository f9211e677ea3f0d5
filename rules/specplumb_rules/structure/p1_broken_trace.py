"""A trace names an id that does not exist.

The task claims to deliver something that nobody asks for: the requirement was renamed or removed, or the
id is misspelt, or it is the task's own. Where the change being checked renamed it, the fix follows. Where the
requirements are missing or were not read, all the traces make one finding.

It is only a warning where the id may be meant all the same:

- It is of a series or a shape that the spec does not have, or counts criteria that have no numbers, or is a
  bare number where most such numbers fit nothing.
- The spec speaks of it or another document of the feature sets it out, and the change did not remove it.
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
from specplumb.model.levels import Level
from specplumb.model.symbols import Link
from specplumb.readers.ids import family_of
from specplumb.readers.spelling import Speller
from specplumb.sources.paths import basename, join, parent
from specplumb_rules._renames import follow_rename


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


def _shape(name: str) -> str:
    """FR-007, FR-007b and FR12 have one, and FR12.4 another."""
    return re.sub("-?[0-9]+[a-z]?", "9", name)


class _Judge:
    def __init__(self, unit: Unit, context: Context) -> None:
        self._unit, self._context = unit, context
        self._removals = {each.id: each for each in unit.removals}
        self._sketches = {each.id: each.span for each in unit.sketched}

    def problem(self, link: Link) -> Problem | None:
        claim = f"{link.owner or 'This line'} {link.relation if link.is_sure else 'mentions'} {link.id}"
        problem = Problem(link.span, claim, link.owner or link.id, link.id, level=self._level(link))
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
            is_mild = is_apart and not self._existed(link)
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
        if is_open and not self._has_series(link) and not self._was_read(link):
            advice = ", but the spec defines no id of that kind. Define them, or say which document does."
            cause = Cause("Tasks cite ", link.id, advice, always=True)
            return problem._replace(level=problem.level or "warning", cause=cause)
        if "positional" not in self._context.traits and (
            renamed := follow_rename(link, self._unit, self._context)
        ):
            return problem._replace(message=f"{claim}, {renamed[0]}", fix=renamed[1])
        if (place := self._sketches.get(link.id)) and not self._existed(link):
            return problem._replace(
                message=f"{claim}, which is named but not defined. Define it, or correct the id.",
                related=(Related(place, "named here"),),
                cause=self._lost_group(link),
            )
        advice, guess = self._speller.advise(link, "Correct the id, or drop the trace.")
        return problem._replace(
            message=f"{claim}, which does not exist. {advice}", fix=guess, cause=self._lost_group(link)
        )

    def _level(self, link: Link) -> Level | None:
        """An id with letters that is named in passing, like a doubtful one in a design, often foreign."""
        if link.is_sure:
            is_old = link.id in self._long_broken or (link.owner, link.id) in self._long_doubted
            return "warning" if is_old or self._may_stand_elsewhere(link) else None
        is_ours = link.relation != "cites" and not (family_of(link.id) or self._is_an_aside(link))
        return "warning" if is_ours or self._existed(link) else "note"

    def _may_stand_elsewhere(self, link: Link) -> bool:
        """It is built unlike the spec's ids, or the feature speaks of it, or it is a story long missing."""
        if "open-ids" not in self._context.traits:
            return False
        family = family_of(link.id)
        is_one_more = family == "US" and link.owner not in self._old_tracers.get(link.id, {link.owner})
        if is_one_more or link.id in self._planned_anew:
            return True
        is_unlike = bool(family) and (family != "US" or family in self._families)
        is_unlike = is_unlike and _shape(link.id) not in self._shapes
        return (is_unlike or link.id in self._sketches) and not self._existed(link)

    def _is_an_aside(self, link: Link) -> bool:
        """Its task says what it traces on another line."""
        lines = self._lines_of_traces.get(link.owner, set())
        return bool(lines) and link.span.line not in lines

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

    def _has_series(self, link: Link) -> bool:
        """A bare number may mean an id of any series if others do, and R1 one that has no letters."""
        family = family_of(link.id)
        is_neutral = self._numbers_resolve if not family else family in ("R", "REQ") and "" in self._families
        return is_neutral or family in self._families

    def _was_read(self, link: Link) -> bool:
        """The change being judged took it away, so no guess is needed."""
        return link.is_sure and self._existed(link)

    def _existed(self, link: Link) -> bool:
        before = self._context.before
        target = before.table.target(link) if before else None
        # A heading of a task list may pass for a definition until a box is put above it.
        return target is not None and not (
            "open-ids" in self._context.traits and target.span.path == link.span.path
        )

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
    def _long_broken(self) -> set[str]:
        """The change brings the first requirements, and so only shows what was wrong before it."""
        before = self._context.before if self._context.rewords(self._unit) else None
        if before is None or before.requirements or before.unread or not before.leftovers:
            return set()
        return {each.id for each in before.table.broken("traces", "cites")}

    @cached_property
    def _long_doubted(self) -> set[tuple[str, str]]:
        """They led nowhere before either, and only a change to other text makes that sure."""
        if (before := self._context.before) is None:
            return set()
        is_reworded, sketched = self._context.rewords(self._unit), {each.id for each in before.sketched}
        broken = before.table.broken("traces", "cites")
        return {
            (each.owner, each.id)
            for each in broken
            if each.id in sketched or (is_reworded and not each.is_sure)
        }

    @cached_property
    def _planned_anew(self) -> set[str]:
        """The change gives each a phase with a title of its own, so its author means to have that story."""
        if self._context.change is None:
            return set()
        from specplumb.changes.wording import words_of

        before, known = self._context.before, dict[str, set[str]]()
        for name, title in before.phase_titles if before else ():
            known.setdefault(name, set()).update(words_of(title))
        titles = ((name, set(words_of(title))) for name, title in self._unit.phase_titles)
        kept = {name for name, words in titles if len(words & known.get(name, set())) * 2 >= len(words)}
        return {name for name, _ in self._unit.phase_titles} - kept

    @cached_property
    def _old_tracers(self) -> dict[str, set[str]]:
        """By id, the tasks that traced it in vain before the change."""
        before, tracers = self._context.before, dict[str, set[str]]()
        for each in before.table.broken("traces") if before else ():
            tracers.setdefault(each.id, set()).add(each.owner)
        return tracers

    @cached_property
    def _shapes(self) -> set[str]:
        """A plan may name a few ids of another document, and they make no series of the spec's."""
        paths = {each.span.path for each in self._unit.requirements}
        own = (each for each in self._unit.symbols if each.span.path in paths or not paths)
        return {_shape(each.id) for each in own}

    @cached_property
    def _done(self) -> set[str]:
        return {each.id for each in self._unit.tasks if each.done}

    @cached_property
    def _lines_of_traces(self) -> dict[str, set[int]]:
        return {
            task.id: {each.span.line for each in task.traces if each.is_sure} for task in self._unit.tasks
        }

    @cached_property
    def _numbers_resolve(self) -> bool:
        """Those that tasks write with no letters, mostly. One or two alone are slips."""
        traces = (each for task in self._unit.tasks for each in task.traces)
        bare = {each.id for each in traces if not family_of(each.written or each.id)}
        missing = sum(self._unit.table.find(each) is None for each in bare)
        return "" in self._families or (bool(self._families) and (missing < 3 or missing * 2 < len(bare)))

    @cached_property
    def _group_numbers(self) -> set[str]:
        return {_number(each.id) for each in self._unit.elements}

    @cached_property
    def _families(self) -> set[str]:
        return set(map(family_of, [*self._unit.table.ids(), *self._removals]))

    @cached_property
    def _speller(self) -> Speller:
        tasks = {each.id for each in self._unit.symbols if each.kind == "task" and not each.space}
        return Speller(each for each in self._unit.table.ids() if each not in tasks)
