"""Applies a delta's names to a main spec's in OpenSpec's order: RENAMED, REMOVED, MODIFIED, ADDED."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from specplumb.formats.openspec.entries import Entry, dropped_scenarios, folded, is_copy, main_statements
from specplumb.formats.openspec.model import Delta, OpenSpecTree, Statement, left_out
from specplumb.model.elements import Reference


class Clash(NamedTuple):
    kind: Literal["exists", "given twice", "taken", "too early", "unlabelled", "drops"]
    name: Reference
    other: Reference


class Merge:
    """No clash is what another open change puts right, an unknown name, or a plainly dropped scenario."""

    def __init__(
        self, tree: OpenSpecTree, change: str, delta: Delta, entries: dict[str, list[Entry]]
    ) -> None:
        """`entries` are those of every change for the delta's capability."""
        self._change, self._delta, self._entries = change, delta, entries
        self._spec = tree.specs.get(delta.capability)
        self._main = main_statements(tree, delta.capability)
        self._names = {folded(name): each.name for name, each in self._main.items()}
        """Those that the spec has by now, each where it was given."""
        self._renamed: dict[str, Statement | None] = {}
        self._last_removed: Reference | None = None
        self.clashes = list(self._apply())

    @property
    def emptied_by(self) -> Reference | None:
        """The removal of the spec's last requirement, unless another change adds one."""
        if self._names or self.clashes or self._delta.modified or not (self._spec and self._main):
            return None
        is_refilled = any(each.operation == "ADDED" for named in self._entries.values() for each in named)
        # A heading above the first requirement stays, and counts as one.
        is_empty = self._spec.statements[0].passage and not self._spec.outside
        return self._last_removed if is_empty and not is_refilled else None

    def _apply(self) -> Iterator[Clash]:
        for old, new in self._delta.renamed:
            yield from self._rename(old, new)
        for name in filter(self._has, self._delta.removed):
            del self._names[folded(name.id)]
            self._last_removed = name
        for each in self._delta.modified:
            yield from self._modify(each)
        for each in self._delta.added:
            yield from self._add(each)

    def _rename(self, old: Reference, new: Reference) -> Iterator[Clash]:
        givers = [each for each in self._naming(old) if each.gives_name]
        has_source = self._has(old)
        if has_source and old.id != new.id:
            del self._names[folded(old.id)]
        if has_source or any(each.change != self._change for each in givers):
            if holder := self._holder(new):
                yield Clash("taken", new, holder)
        elif self._has(new):  # it is merged already
            return
        elif givers and old.id not in self._renamed:
            yield Clash("too early", old, givers[0].name)
        else:
            yield from self._unlabelled(old)
        self._names.setdefault(folded(new.id), new)
        self._renamed[new.id] = self._statement(old.id)

    def _modify(self, statement: Statement) -> Iterator[Clash]:
        name = statement.name
        if not self._has(name):
            yield from self._unlabelled(name)
        elif (old := self._statement(name.id)) and dropped_scenarios(old, statement):
            # It is not plain beyond one rename, or below a heading that is no requirement's.
            is_direct = old.name.id in (name.id, *(each.other_name for each in self._naming(name)))
            if not (is_direct and left_out(old.scenarios, statement.scenarios)):
                yield Clash("drops", name, old.name)

    def _add(self, statement: Statement) -> Iterator[Clash]:
        name, old = statement.name, self._main.get(statement.name.id)
        holder = self._holder(name)
        if holder and not (old and old.name == holder and is_copy(old, statement)):
            yield Clash("given twice" if holder.span.path == name.span.path else "exists", name, holder)
        self._names.setdefault(folded(name.id), name)

    def _unlabelled(self, name: Reference) -> list[Clash]:
        statements = self._spec.statements if self._spec and name.id not in self._main else ()
        return [Clash("unlabelled", name, each.name) for each in statements if each.name.id == name.id][:1]

    def _has(self, name: Reference) -> bool:
        holder = self._names.get(folded(name.id))
        return holder is not None and holder.id == name.id

    def _statement(self, name: str) -> Statement | None:
        return self._renamed.get(name) or self._main.get(name)

    def _holder(self, name: Reference) -> Reference | None:
        """What has the name, unless another change frees it."""
        holder = self._names.get(folded(name.id))
        is_freed = holder and any(
            each.frees_name and each.change != self._change for each in self._naming(holder)
        )
        return None if is_freed else holder

    def _naming(self, name: Reference) -> Iterator[Entry]:
        return (each for each in self._entries.get(folded(name.id), ()) if each.name.id == name.id)
