"""The places in code that cite a requirement or a task, and how the tests among them did."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from specplumb.model.symbols import Symbol
from specplumb.model.text import Span

if TYPE_CHECKING:
    from specplumb.model.elements import Requirement, Task
    from specplumb.model.unit import Spec, Unit

Result = Literal["passed", "failed", "skipped"]
RESULTS: tuple[Result, ...] = ("failed", "passed", "skipped")
"""Where several runs stand behind one citation, the first of these that any has is its result."""


class Test(NamedTuple):
    """A test, a group of them, a scenario, or a whole file of tests."""

    extent: Span
    title: str
    result: Result | None = None


class Cite(NamedTuple):
    span: Span
    test: Test | None = None
    """None in code that is no test."""

    @property
    def result(self) -> Result | None:
        return self.test.result if self.test else None


class Tested(NamedTuple):
    """Of a spec's requirements."""

    cited: int
    """Those that a test cites."""
    passed: int
    failed: int
    skipped: int


class Tally(NamedTuple):
    resolved: int = 0
    unresolved: int = 0
    """The citations that could be of several specs, or of one that is not here."""
    results: int | None = None
    """None if no report was given."""
    unmatched: int = 0
    """The results that are of no citing test."""
    unmatched_failed: int = 0


class CodeLinks(NamedTuple):
    cites: dict[tuple[Span, str], list[Cite]]
    """By the span and id of what is cited."""
    tally: Tally
    unresolved: list[tuple[Span, str]]
    """Each with the id as it is written."""

    def of(self, unit: "Unit", cited: "Symbol | Requirement | Task") -> list[Cite]:
        """One for each line. As for tasks, to cite a group is to cite all that it holds."""
        found = list(self.cites.get((cited.span, cited.id), ()))
        requirement = unit.requirement_by_id.get((cited.scope, cited.id))
        for name in unit.groups_of(requirement) if requirement and requirement.span == cited.span else ():
            if group := unit.table.find(name, cited.scope):
                found += self.cites.get((group.span, group.id), ())
        by_line = {(each.span.path, each.span.line, each.test): each for each in reversed(found)}
        return sorted(
            by_line.values(), key=lambda each: (each.span, each.test.extent.line if each.test else 0)
        )

    def tested(self, unit: "Unit", spec: "Spec") -> Tested:
        tests = [tests_among(self.of(unit, each)) for each in spec.requirements]
        results = Counter(overall(test.result for test in each) for each in tests)
        return Tested(sum(map(bool, tests)), results["passed"], results["failed"], results["skipped"])


def tests_among(cites: Iterable[Cite]) -> list[Test]:
    return list(dict.fromkeys(each.test for each in cites if each.test))


def overall(results: Iterable[Result | None]) -> Result | None:
    given = set(results)
    return next((each for each in RESULTS if each in given), None)
