"""What the open changes do to each requirement, side by side."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal, NamedTuple

from specplumb.formats.openspec.model import Delta, OpenSpecTree, Statement
from specplumb.model.elements import Reference


class Entry(NamedTuple):
    change: str
    operation: Literal["ADDED", "MODIFIED", "REMOVED", "RENAMED", "RENAMED TO"]
    name: Reference
    other_name: str = ""
    """The other side of a rename; for MODIFIED, the name that the same delta takes from the requirement."""
    statement: Statement | None = None

    @property
    def target(self) -> str:
        """The name that it acts on in the main spec."""
        return (self.other_name if self.operation == "MODIFIED" else "") or self.name.id

    @property
    def gives_name(self) -> bool:
        return self.operation in ("ADDED", "RENAMED TO")

    @property
    def frees_name(self) -> bool:
        return self.operation in ("REMOVED", "RENAMED")


def folded(name: str) -> str:
    """OpenSpec allows no two names in a spec that differ only in case or spacing."""
    return " ".join(name.lower().split())


def applied_deltas(tree: OpenSpecTree) -> Iterator[tuple[str, Delta]]:
    """Each with its change: those that archiving reads, and whose main spec could be read."""
    for change in tree.changes:
        for delta in change.deltas:
            if not (delta.is_misplaced or delta.capability in tree.unread_capabilities):
                yield change.id, delta


def entries_by_target(tree: OpenSpecTree) -> dict[str, dict[str, list[Entry]]]:
    """By capability, then by folded name."""
    entries: dict[str, dict[str, list[Entry]]] = {}
    for change, delta in applied_deltas(tree):
        by_name = entries.setdefault(delta.capability, {})
        for entry in entries_of(change, delta):
            by_name.setdefault(folded(entry.target), []).append(entry)
    return entries


def entries_of(change: str, delta: Delta) -> Iterator[Entry]:
    old_names = {new.id: old.id for old, new in delta.renamed}
    for old, new in delta.renamed:
        yield Entry(change, "RENAMED", old, new.id)
        yield Entry(change, "RENAMED TO", new, old.id)
    yield from (Entry(change, "REMOVED", each) for each in delta.removed)
    for each in delta.modified:
        yield Entry(change, "MODIFIED", each.name, old_names.get(each.name.id, ""), each)
    yield from (Entry(change, "ADDED", each.name, statement=each) for each in delta.added)


def main_statements(tree: OpenSpecTree, capability: str) -> dict[str, Statement]:
    """By name, those that archiving finds in a main spec."""
    spec = tree.specs.get(capability)
    return {each.requirement.id: each for each in spec.statements if each.passage} if spec else {}


def dropped_scenarios(old: Statement, new: Statement) -> list[str]:
    """Those for which OpenSpec refuses to put one requirement in the place of another."""
    before, after = (Counter(each.passage.scenarios if each.passage else ()) for each in (old, new))
    return list(before - after)


def is_copy(one: Statement, other: Statement) -> bool:
    """To the letter, which is when OpenSpec takes an ADDED requirement for one that is merged already."""
    return bool(one.passage and other.passage and one.passage.checksum == other.passage.checksum)


def parts_of(statement: Statement) -> dict[str, str]:
    """The text of each scenario by its name, and that of the body by the empty one."""
    names = {each.span.line: each.name for each in statement.scenarios}
    texts = statement.requirement.prose[1:] + (statement.passage.code if statement.passage else ())
    parts: dict[str, list[str]] = {"": []}
    part = parts[""]
    for text in sorted(texts, key=lambda each: each.line):
        if text.line in names:
            part = parts.setdefault(names[text.line], [])
        part.append(text.value)
    return {name: "\n".join(values) for name, values in parts.items()}
