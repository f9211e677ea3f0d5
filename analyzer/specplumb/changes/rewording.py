"""Which requirements and tasks a change left alone, moved or reworded."""

import re
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from specplumb.model.elements import Requirement, Task
from specplumb.model.text import Span, Text
from specplumb.model.unit import Unit
from specplumb.syntax.inline import without_link_targets

Element = TypeVar("Element", Requirement, Task)

# Han and kana count one by one, since re-wrapping may split them anywhere.
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W_\u3040-\u9fff]+|[<>=≤≥%]")


def words_of(text: str) -> tuple[str, ...]:
    """What a text says, whatever its wrapping, markup, punctuation or case."""
    return tuple(word.lower() for word in _WORD.findall(without_link_targets(text)))


def first_difference(old: Text, new: Text) -> Span:
    before = words_of(old.value)
    matches = list(_WORD.finditer(without_link_targets(new.value)))
    differing = (
        match for index, match in enumerate(matches) if before[index : index + 1] != (match[0].lower(),)
    )
    match = next(differing, matches[-1] if matches else None)
    return new.span(*match.span()) if match else new.span()


def paired_requirements(before: Unit, after: Unit) -> list[tuple[Requirement, Requirement]]:
    """Each requirement that lives on, as it was and as it is."""
    return _pair(before.requirements, after.requirements, lambda each: words_of(each.text.value))


def paired_tasks(before: Unit, after: Unit) -> list[tuple[Task, Task]]:
    return _pair(before.tasks, after.tasks, lambda each: words_of(each.title))


def reworded_requirements(before: Unit, after: Unit) -> Iterator[tuple[Requirement, Requirement]]:
    for old, new in paired_requirements(before, after):
        if old.text.value != new.text.value and words_of(old.text.value) != words_of(new.text.value):
            yield old, new


def is_untouched(old: Task, new: Task) -> bool:
    def content(task: Task) -> object:
        prose = [word for text in task.prose for word in words_of(text.value)]
        return words_of(task.title), prose, [each.id for each in task.traces], task.done, task.checksum

    return content(old) == content(new)


def _pair(
    olds: Sequence[Element], news: Sequence[Element], words: Callable[[Element], tuple[str, ...]]
) -> list[tuple[Element, Element]]:
    """By id.

    Where ids are positions, by text first: equal and in place, then equal, then alike in its group.
    """
    pairs: list[tuple[Element, Element]] = []
    stages: list[Callable[[Element], object]] = [
        lambda each: (each.id, words(each)) if each.positional else (each.scope, each.id)
    ]
    if any(each.positional for each in olds):
        stages.append(lambda each: words(each) if each.positional else object())
    for key in stages:
        waiting: dict[object, deque[Element]] = defaultdict(deque)
        for old in olds:
            waiting[key(old)].append(old)
        unmatched = []
        for new in news:
            if candidates := waiting.get(key(new)):
                pairs.append((candidates.popleft(), new))
            else:
                unmatched.append(new)
        olds, news = [old for queue in waiting.values() for old in queue], unmatched
    return pairs + _pair_alike([each for each in olds if each.positional], news, words)


def _pair_alike(
    olds: list[Element], news: Sequence[Element], words: Callable[[Element], tuple[str, ...]]
) -> list[tuple[Element, Element]]:
    groups: dict[str, list[Element]] = defaultdict(list)
    for new in news:
        groups[new.id.rpartition(".")[0]].append(new)
    scored = []
    for old in olds:
        group = groups[old.id.rpartition(".")[0]]
        for new in group[:50]:
            one, other = set(words(old)), set(words(new))
            likeness = len(one & other) / (len(one | other) or 1)
            if likeness >= 0.5 or old.id == new.id:
                scored.append((likeness, old, new))
    pairs, taken = [], set()
    for _, old, new in sorted(scored, key=lambda each: -each[0]):
        if id(old) not in taken and id(new) not in taken:
            taken |= {id(old), id(new)}
            pairs.append((old, new))
    return pairs
