"""The suspects that the reader made nothing of, and the ids that they may hide."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from specplumb.model.elements import Requirement, Task
from specplumb.model.files import BROKEN_HEADINGS, Leftover, SpecFile
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.readers.accounting.ledger import Ledger, key_of

_FEWEST_TASKS = 5


def accounted_for(unit: Unit) -> Unit:
    """The unit, with what was left of its files. A file that cannot be read has a finding of its own."""
    files = [each for each in unit.files if each.holds and all(one.level != "error" for one in each.defects)]
    ledger = Ledger(unit)
    left = {file.path: _left_of(file, ledger) for file in files}
    leftovers = tuple(each for found in left.values() for each in found)
    if not leftovers:
        return unit

    def hidden(holds: str) -> set[str]:
        names = (each.id for file in files if file.holds == holds for each in left[file.path])
        keys = set(map(key_of, filter(None, names)))
        return {each.id for each in unit.links if {key_of(each.id), key_of(_group(each.id))} & keys}

    # What was left below a requirement's heading may be its criteria, which are known by their places.
    places = sorted(each.span for each in leftovers)
    partly_read = {each.id for each in unit.elements if _lies_within(places, each.span, each.extent.end_line)}
    inside = {each.id for each in unit.table.broken("traces", "cites") if _group(each.id) in partly_read}
    return replace(
        unit,
        requirements=tuple(_excused(unit, leftovers)),
        tasks=tuple(_doubted(unit, leftovers)),
        leftovers=leftovers,
        unread_ids=unit.unread_ids | hidden("requirements") | inside,
        unread_tasks=frozenset(hidden("tasks")),
    )


def _left_of(file: SpecFile, ledger: Ledger) -> list[Leftover]:
    defining, told = ledger.defining.get(file.path, set()), ledger.told.get(file.path, set())
    left = [
        each
        for each in file.suspects
        if (each.line not in defining or each.cause == "glued")
        and each.line not in told
        and not (each.label and each.line in ledger.linking.get(file.path, ()))
    ]
    found: list[Leftover] = []
    if left and not _is_a_copy(file, ledger):
        from specplumb.readers.accounting.judge import Judge  # a tidy file has no need of it

        found = list(Judge(ledger, file).leftovers(left))
    if not found and _is_another_plan(file, ledger):
        boxes = (each for each in left if each.is_box)
        return [Leftover(Span(file.path, each.line, 1, each.line, 1), each.text.strip()) for each in boxes]
    # The main task list may be only an index of the others.
    has_given = file.path in ledger.unit.files_with_elements or (file.holds == "tasks" and ledger.unit.tasks)
    if file.first_text and not (found or told or has_given):
        return [Leftover(Span(file.path, file.first_text, 1, file.first_text, 1), "")]
    return found


def _is_a_copy(file: SpecFile, ledger: Ledger) -> bool:
    """A backup, a summary or one task's details: it gave no task, and its ids are known."""
    if file.holds != "tasks" or file.first_text or file.path in ledger.defining:
        return False
    are_known = [key_of(each.token) in ledger.known for each in file.suspects if each.token]
    title = file.suspects[0]
    is_of_one_task = title.text.startswith("# ") and key_of(title.token) in ledger.known
    return is_of_one_task or sum(are_known) * 2 > len(are_known)


def _is_another_plan(file: SpecFile, ledger: Ledger) -> bool:
    """It gave no task, and numbers other work from the start. A translation has as many tasks."""
    if file.holds != "tasks" or file.path in ledger.defining:
        return False
    titles = {key_of(each.id): each.title for each in ledger.unit.tasks}
    boxes = {key_of(each.token): each.text for each in file.suspects if each.is_box and each.token}
    words = ((_words(text), _words(titles[key])) for key, text in boxes.items() if key in titles)
    are_alike = [len(own & other) * 3 >= min(len(own), len(other)) for own, other in words]
    is_as_long = abs(len(boxes) - len(titles)) * 10 <= len(titles)
    return len(are_alike) >= _FEWEST_TASKS and sum(are_alike) * 4 < len(are_alike) and not is_as_long


def _words(text: str) -> set[str]:
    return set(re.findall("[a-z]{4,}", text.lower()))


def _excused(unit: Unit, leftovers: tuple[Leftover, ...]) -> Iterator[Requirement]:
    """The criteria below a torn heading were counted to the requirement above it, so no task cites them."""
    tears = sorted(each.span for each in leftovers if each.cause in BROKEN_HEADINGS)
    groups = {each.id: each.span for each in unit.elements}
    for each in unit.requirements:
        is_misplaced = _lies_within(tears, groups.get(each.group, each.span), each.span.line)
        yield each._replace(needs_task=False) if is_misplaced else each


def _doubted(unit: Unit, leftovers: tuple[Leftover, ...]) -> Iterator[Task]:
    """A dependency below a task that was not read is most likely that one's."""
    unread = sorted(each.span for each in leftovers if each.id)
    for task in unit.tasks:
        kept = tuple(each for each in task.depends if not _lies_within(unread, task.span, each.span.line))
        yield task if len(kept) == len(task.depends) else task._replace(depends=kept)


def _lies_within(places: list[Span], start: Span, last_line: int) -> bool:
    """Whether one of the sorted places is after `start`, in its file, and not below a line."""
    at = bisect_right(places, start)
    return at < len(places) and places[at].path == start.path and start.line < places[at].line <= last_line


def _group(name: str) -> str:
    return name.rpartition(".")[0]
