"""An OpenSpec tree: its main specs, and the open changes to them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from specplumb.model.elements import Reference, Requirement, Task
from specplumb.model.finding import Related
from specplumb.model.symbols import Link, Symbol, links_from
from specplumb.model.text import Span, Text
from specplumb.model.unit import Spec, Unit
from specplumb.sources.paths import is_within, join


class Scenario(NamedTuple):
    name: str
    span: Span
    has_content: bool
    lacks_then: bool


def left_out(old: tuple[Scenario, ...], new: tuple[Scenario, ...]) -> list[str]:
    return list(Counter(each.name for each in old) - Counter(each.name for each in new))


class Passage(NamedTuple):
    """A requirement's lines, which archiving compares and copies whole."""

    checksum: int
    scenarios: tuple[str, ...]
    code: tuple[Text, ...]
    divider: Span | None
    """A `###` heading in it that, in a main spec, would leave a requirement with no scenario."""


class Statement(NamedTuple):
    """A requirement with its scenarios. Its text is empty if it has no body."""

    requirement: Requirement
    scenarios: tuple[Scenario, ...]
    passage: Passage | None
    """None if its heading lacks `Requirement:`, so that archiving does not find it."""

    @property
    def name(self) -> Reference:
        return Reference(self.requirement.id, self.requirement.span)


class MainSpec(NamedTuple):
    capability: str
    start: Span
    has_purpose: bool
    requirements_heading: Span | None
    statements: tuple[Statement, ...]
    delta_headings: tuple[Span, ...]
    outside: tuple[Reference, ...]
    """Requirements outside the section Requirements."""
    loose_text: Span | None
    """The first text that keeps OpenSpec from deleting the spec."""
    remnants: tuple[Span, ...]
    """The delta headings with nothing to merge, and the requirements under REMOVED."""
    section_end: str
    """The heading that follows the section Requirements, as written."""
    is_one_level_up: bool
    """As `# Requirements` and `## Requirement:` are, which validation finds and archiving does not."""


class Delta(NamedTuple):
    capability: str
    start: Span
    is_misplaced: bool
    """It is not a `spec.md` in a capability's folder."""
    has_sections: bool
    added: tuple[Statement, ...]
    modified: tuple[Statement, ...]
    removed: tuple[Reference, ...]
    renamed: tuple[tuple[Reference, Reference], ...]
    unpaired: tuple[Reference, ...]

    @property
    def has_entries(self) -> bool:
        return bool(self.added or self.modified or self.removed or self.renamed or self.unpaired)


class Metadata(NamedTuple):
    """Of `.openspec.yaml`."""

    switches: tuple[str, ...] = ()
    """The keys that are there and not false."""
    fault: Related | None = None
    """Why OpenSpec takes the file for invalid."""


class Proposal(NamedTuple):
    """A change."""

    id: str
    start: Span
    deltas: tuple[Delta, ...]
    has_spec_files: bool
    skip_specs: Span | None
    names_schema: bool
    is_partly_unread: bool
    nested: tuple[Span, ...]
    """The proposals in folders below it."""
    metadata: Metadata


def delta_scope(change: str, capability: str, section: str) -> str:
    return f"{change}/{capability}/{section}"


def statements_of(specs: dict[str, MainSpec], changes: tuple[Proposal, ...]) -> Iterator[Statement]:
    """Those of the main specs, and those that a change adds or modifies."""
    for spec in specs.values():
        yield from spec.statements
    for change in changes:
        for delta in change.deltas:
            yield from delta.added + delta.modified


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class OpenSpecTree(Unit):
    """The main specs and the changes of one `openspec` folder."""

    specs: dict[str, MainSpec]
    changes: tuple[Proposal, ...]
    unread_capabilities: frozenset[str]

    def deltas(self) -> Iterator[Delta]:
        return (delta for change in self.changes for delta in change.deltas)

    def statements(self) -> Iterator[Statement]:
        return statements_of(self.specs, self.changes)

    @cached_property
    def targets(self) -> dict[str, dict[str, str]]:
        """By capability, each requirement that a delta may name, with the scope that defines it."""
        targets = {
            name: {each.requirement.id: name for each in spec.statements} for name, spec in self.specs.items()
        }
        for change in self.changes:
            for delta in change.deltas:
                known = targets.setdefault(delta.capability, {})
                for each in delta.added:
                    known.setdefault(each.requirement.id, each.requirement.scope)
                for _, new in delta.renamed:
                    known.setdefault(new.id, delta_scope(change.id, delta.capability, "RENAMED TO"))
        return targets

    def _symbols(self) -> Iterator[Symbol]:
        return (each for each in super()._symbols() if each.kind != "purpose")  # it has no id

    def _links(self) -> Iterator[Link]:
        """A link that resolves nowhere has its capability as its scope."""
        yield from super()._links()
        for delta in (each for each in self.deltas() if not each.is_misplaced):
            named = {
                "MODIFIED": [each.name for each in delta.modified],
                "REMOVED": list(delta.removed),
                "RENAMED": [old for old, _ in delta.renamed],
            }
            for operation, references in named.items():
                for each in references:
                    scope = self.targets[delta.capability].get(each.id, delta.capability)
                    yield from links_from([each], operation, scope=scope)

    def partly_read_files(self) -> set[str]:
        return {each.start.path for each in self.specs.values() if each.delta_headings or each.outside}

    def parts(self) -> dict[str, Span]:
        return {each.id: each.start for each in self.changes}

    def titles_by_file(self) -> dict[str, list[str]]:
        names = [each.name for each in self.statements()]
        names += [each for spec in self.specs.values() for each in spec.outside]
        titles: dict[str, list[str]] = {}
        for each in sorted(names, key=lambda each: each.span):
            titles.setdefault(each.span.path, []).append(each.id)
        return titles

    @cached_property
    def _by_change(self) -> dict[str, Spec]:
        tasks: dict[str, list[Task]] = {each.id: [] for each in self.changes}
        for task in self.tasks:
            tasks[task.scope].append(task)
        return {
            change.id: Spec(
                join(self.path, f"changes/{change.id}"),
                tuple(each.requirement for each in statements_of({}, (change,))),
                tuple(tasks[change.id]),
            )
            for change in self.changes
        }

    def as_specs(self) -> list[Spec]:
        """Each change, and then the main specs."""
        current = tuple(each.requirement for each in statements_of(self.specs, ()))
        main = [Spec(join(self.path, "specs"), current, (), is_a_plan=False)]
        return [*self._by_change.values(), *main]

    def is_built(self, requirement: Requirement) -> bool:
        return is_within(requirement.span.path, join(self.path, "specs"))

    def tasks_delivering(self, requirement: Requirement) -> list[Task]:
        change = (
            None if self.is_built(requirement) else self._by_change.get(requirement.scope.partition("/")[0])
        )
        return list(change.tasks) if change else []

    def criteria_of(self, task: Task) -> list[Requirement]:
        """No task cites any: together they deliver those of their change."""
        return list(self._by_change[task.scope].requirements)

    def counts(self) -> dict[str, int]:
        return {"spec": len(self.specs), "change": len(self.changes), **super().counts()}
