"""What became of each element of a unit: the one comparison that rules, history and `diff` all use."""

from functools import cached_property

from specplumb.changes.matching import ALIKE, Matching, Pair
from specplumb.changes.wording import words_of
from specplumb.model.elements import Citation, Requirement, Task
from specplumb.model.unit import Unit

_FEWEST_REWRITTEN = 4


class UnitDiff:
    def __init__(self, before: Unit | None, after: Unit) -> None:
        self.before = before or after.emptied()
        """Empty if the unit is new."""
        self.after = after

    @cached_property
    def requirements(self) -> Matching[Requirement]:
        return Matching(self.before.requirements, self.after.requirements)

    @cached_property
    def tasks(self) -> Matching[Task]:
        return Matching(self.before.tasks, self.after.tasks)

    @cached_property
    def citations(self) -> list[tuple[Citation, Citation]]:
        """By the words beside them; where those were edited a little, by their numbers."""
        by_owner = {each.owner: each for each in self.before.citations}
        news = self.after.citations
        pairs = [(by_owner.pop(each.owner), each) for each in news if each.owner in by_owner]
        paired = {new.owner for _, new in pairs}
        by_ids = {tuple(each.id for each in old.traces): old for old in by_owner.values()}
        rest = ((tuple(each.id for each in new.traces), new) for new in news if new.owner not in paired)
        edited = ((by_ids.pop(ids), new) for ids, new in rest if ids in by_ids)
        return pairs + [(old, new) for old, new in edited if _shares_most(old.owner, new.owner)]

    @cached_property
    def unclear(self) -> set[str]:
        """The ids of which nobody can tell what they meant before."""
        return self.before.repeated_ids | self.before.miscounted

    @cached_property
    def unedited_citations(self) -> dict[str, Citation]:
        """By their owner."""
        pairs = (each for each in self.citations if each[0].owner == each[1].owner)
        return {old.owner: new for old, new in pairs if _written(old) == _written(new)}

    @cached_property
    def reworded(self) -> list[Pair[Requirement]]:
        return [each for each in self.requirements.pairs if each.is_reworded]

    @cached_property
    def ticked(self) -> list[Task]:
        """Done now, and not before."""
        were_done = {id(each.new) for each in self.tasks.pairs if each.old.done}
        return [each for each in self.after.tasks if each.done and id(each) not in were_done]

    @cached_property
    def rewritten(self) -> int:
        """If other text has taken the place of most requirements, how many. Pairs then mean little."""
        matching = self.requirements
        unlike = sum(each.likeness < ALIKE for each in matching.pairs)
        # A scope that comes or goes whole, such as an archived change, is rewritten by nobody.
        scopes = {each.scope for each in self.before.requirements}
        scopes &= {each.scope for each in self.after.requirements}
        lost, written = (
            unlike + sum(each.scope in scopes for each in side) for side in (matching.removed, matching.added)
        )
        is_wholesale = lost >= _FEWEST_REWRITTEN and lost * 2 > len(self.before.requirements)
        return lost if is_wholesale and written * 3 >= lost else 0

    @cached_property
    def renamed(self) -> dict[tuple[bool, str, str], Pair[Requirement] | Pair[Task]]:
        """Those whose text lives on under another id: by whether it is a task, its scope and its old id."""
        pairs: list[Pair[Requirement] | Pair[Task]] = [*self.requirements.pairs, *self.tasks.pairs]
        return {
            (isinstance(each.old, Task), each.old.scope, each.old.id): each
            for each in pairs
            if each.old.id != each.new.id and each.likeness >= ALIKE
        }


def is_untouched(old: Task, new: Task) -> bool:
    """Its words, its references and its state are as they were."""
    return (old.done, old.checksum) == (new.done, new.checksum) and says_the_same(old, new)


def says_the_same(old: Task, new: Task) -> bool:
    def content(task: Task) -> object:
        prose = [word for text in task.prose for word in words_of(text.value)]
        return words_of(task.title), prose, _written(task)

    return content(old) == content(new)


def _shares_most(one: str, other: str) -> bool:
    words, other_words = ({word for word in words_of(each) if not word.isdigit()} for each in (one, other))
    return len(words & other_words) * 2 >= max(len(words), len(other_words))


def _written(holder: Task | Citation) -> list[str]:
    """What a range passes over depends on the requirements, and is no edit."""
    return [each.id for each in holder.traces if each.form != "range"]
