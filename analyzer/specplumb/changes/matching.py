"""Which requirement or task of one version is which of the next.

By text first, since an id may be only a position, and authors renumber the others too.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from specplumb.changes.likeness import Likeness
from specplumb.changes.wording import words_of
from specplumb.model.elements import Requirement, Task

Element = TypeVar("Element", Requirement, Task)

ALIKE = 0.5
"""The least likeness at which one text is taken for an edit of another."""
_ALIKE_IN_PLACE, _ALIKE_ELSEWHERE = 0.35, 0.65
_CLOSE, _ALL_BUT_EQUAL = 0.7, 0.9
_CLEAR_LEAD = 0.2
_DENIALS = frozenset("not no never cannot não nicht kein pas не 非 不 無 无 未".split())
_MOST_COMPARISONS = 250_000
_MOST_NEIGHBOURS = 50


class Pair(NamedTuple, Generic[Element]):
    old: Element
    new: Element
    likeness: float
    """1 for the same words, and little where only the id or the place is the same."""
    is_sure: bool
    """No other reading of the change is reasonable, so references may be rewritten to follow it."""

    @property
    def is_reworded(self) -> bool:
        return words_of(text_of(self.old)) != words_of(text_of(self.new))


class Matching(Generic[Element]):
    def __init__(self, olds: Sequence[Element], news: Sequence[Element]) -> None:
        self.pairs: list[Pair[Element]]
        if list(map(_as_written, olds)) == list(map(_as_written, news)):  # as after most commits
            self.pairs = [Pair(old, new, 1, True) for old, new in zip(olds, news, strict=True)]
        else:
            found = _Matcher(_items(olds), _items(news)).found()
            self.pairs = [
                Pair(olds[old], news[new], likeness, is_sure) for old, (new, likeness, is_sure) in found
            ]
        kept = {id(each) for pair in self.pairs for each in pair[:2]}
        self.removed: list[Element] = [each for each in olds if id(each) not in kept]
        self.added: list[Element] = [each for each in news if id(each) not in kept]

    def of(self, old: Element) -> Pair[Element] | None:
        return self._by_old.get((old.id, old.span))

    @cached_property
    def _by_old(self) -> dict[object, Pair[Element]]:
        return {(each.old.id, each.old.span): each for each in self.pairs}


def text_of(element: Requirement | Task) -> str:
    return element.text.value if isinstance(element, Requirement) else element.title


def _as_written(element: Requirement | Task) -> tuple[str, str, str]:
    return element.scope, element.id, text_of(element)


class _Item(NamedTuple):
    at: int
    scope: str
    id: str
    group: str
    words: tuple[str, ...]
    positional: bool


def _items(elements: Iterable[Requirement | Task]) -> list[_Item]:
    return [
        _Item(at, each.scope, each.id, _group(each), words_of(text_of(each)), each.positional)
        for at, each in enumerate(elements)
    ]


def _group(element: Requirement | Task) -> str:
    return element.group if isinstance(element, Requirement) else element.parent


class _Matcher:
    def __init__(self, olds: list[_Item], news: list[_Item]) -> None:
        self._olds, self._news = olds, news
        self._found: dict[int, tuple[int, float, bool]] = {}
        """By the old one's index: the new one's, their likeness, and whether that is sure."""
        self._groups: dict[tuple[str, str], str] = {}
        """By scope and old id, what each group is now, as most of its members tell."""

    def found(self) -> list[tuple[int, tuple[int, float, bool]]]:
        """In the new order."""
        self._pair_equal(lambda item, _: None if item.positional else item.id)
        self._pair_equal(lambda item, _: "", only_unique=True)
        self._follow_groups()
        # The same words may stand in several groups.
        self._pair_equal(lambda item, is_old: self._group_now(item) if is_old else item.group)
        self._pair_equal(lambda item, _: item.id)
        self._pair_equal(lambda item, _: "", is_sure=False)
        if all(self._left()):
            self._pair_alike()
            self._follow_groups()
            self._pair_by_place()
        return sorted(self._found.items(), key=lambda each: each[1])

    def _left(self) -> tuple[list[_Item], list[_Item]]:
        taken = {new for new, _, _ in self._found.values()}
        return (
            [each for each in self._olds if each.at not in self._found],
            [each for each in self._news if each.at not in taken],
        )

    def _pair_equal(
        self, key: Callable[[_Item, bool], Hashable], only_unique: bool = False, is_sure: bool = True
    ) -> None:
        """Those with the same words and key, in order. A key of None leaves one out."""
        sides: dict[Hashable, tuple[list[_Item], list[_Item]]] = defaultdict(lambda: ([], []))
        for side, items in enumerate(self._left()):
            for item in items:
                if (name := key(item, not side)) is not None:
                    sides[item.scope, name, item.words][side].append(item)
        for olds, news in sides.values():
            if not only_unique or (len(olds) == len(news) == 1 and olds[0].words):
                for old, new in zip(olds, news, strict=False):
                    is_settled = old.id == new.id or (is_sure and len(olds) == len(news))
                    self._found[old.at] = new.at, 1, is_settled

    def _follow_groups(self) -> None:
        votes = Counter(
            (self._olds[old].scope, self._olds[old].group, self._news[new].group)
            for old, (new, _, _) in self._found.items()
        )
        self._groups = {(scope, old): new for (scope, old, new), _ in reversed(votes.most_common())}

    def _group_now(self, old: _Item) -> str:
        return self._groups.get((old.scope, old.group), old.group)

    def _id_now(self, old: _Item) -> str:
        """If it has kept its place in its group."""
        is_by_group = old.positional and old.group and old.id.startswith(old.group)
        return self._group_now(old) + old.id[len(old.group) :] if is_by_group else old.id

    @cached_property
    def _likeness(self) -> Likeness:
        return Likeness([each.words for each in self._olds], [each.words for each in self._news])

    def _pair_alike(self) -> None:
        scored: list[tuple[float, _Item, _Item]] = [
            (self._likeness(old.words, new.words), old, new) for old, new in self._candidates()
        ]
        rivals: dict[tuple[int, int], list[float]] = defaultdict(list)
        for likeness, old, new in scored:
            rivals[0, old.at].append(likeness)
            rivals[1, new.at].append(likeness)
        taken: set[int] = set()
        leads: dict[int, float] = {}
        for likeness, old, new in sorted(scored, key=lambda each: self._least(*each[1:]) - each[0]):
            if likeness >= self._least(old, new) and old.at not in self._found and new.at not in taken:
                taken.add(new.at)
                self._found[old.at] = new.at, likeness, False
                # Its own score stands in both lists.
                leads[old.at] = likeness - sorted([0.0, *rivals[0, old.at], *rivals[1, new.at]])[-3]
        for at, lead in leads.items():
            to, likeness, _ = self._found[at]
            self._found[at] = to, likeness, self._is_sure(self._olds[at], self._news[to], likeness, lead)

    def _candidates(self) -> Iterable[tuple[_Item, _Item]]:
        """All, unless they are very many."""
        olds, news = self._left()
        if len(olds) * len(news) <= _MOST_COMPARISONS:
            yield from ((old, new) for old in olds for new in news if old.scope == new.scope)
            return
        by_id = {(each.scope, each.id): each for each in news}
        by_group: dict[tuple[str, str], list[_Item]] = defaultdict(list)
        for each in news:
            by_group[each.scope, each.group].append(each)
        for old in olds:
            near: list[_Item] = by_group[old.scope, self._group_now(old)][:_MOST_NEIGHBOURS]
            in_place = by_id.get((old.scope, self._id_now(old)))
            yield from ((old, new) for new in dict.fromkeys([in_place, *near]) if new)

    def _least(self, old: _Item, new: _Item) -> float:
        if new.id == self._id_now(old):
            return _ALIKE_IN_PLACE
        return ALIKE if old.positional and new.group == self._group_now(old) else _ALIKE_ELSEWHERE

    def _is_sure(self, old: _Item, new: _Item, likeness: float, lead: float) -> bool:
        """One word for another may make a new criterion of the same mould, unless its neighbours moved."""
        if old.id == new.id:
            return True
        if lead < _CLEAR_LEAD or likeness < _CLOSE:
            return False
        was, now = set(old.words), set(new.words)
        if was & _DENIALS != now & _DENIALS:  # it may ask for the opposite
            return False
        neighbours = [self._found.get(old.at + step, (None,))[0] == new.at + step for step in (-1, 1)]
        ends = [old.at == 0, old.at + 1 == len(self._olds) and new.at + 1 == len(self._news)]
        is_held = any(neighbours) and all(map(max, neighbours, ends))
        return is_held or was <= now or likeness >= _ALL_BUT_EQUAL

    def _pair_by_place(self) -> None:
        """A written id stands for its element whatever it says. A position does only in an unbroken row."""
        olds, news = self._left()
        by_id = {(each.scope, each.id): each for each in reversed(news)}
        sizes = [Counter((each.scope, each.group) for each in side) for side in (self._olds, self._news)]
        moved = {
            (old.scope, old.group)
            for old in self._olds
            if old.at in self._found and self._news[self._found[old.at][0]].id != self._id_now(old)
        }
        for old in olds:
            group = old.scope, old.group
            is_unbroken = group not in moved and sizes[0][group] <= sizes[1][old.scope, self._group_now(old)]
            if (not old.positional or is_unbroken) and (
                new := by_id.pop((old.scope, self._id_now(old)), None)
            ):
                self._found[old.at] = new.at, self._likeness(old.words, new.words), old.id == new.id
