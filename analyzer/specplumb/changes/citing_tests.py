"""The tests that cite the requirements which a change has touched."""

from functools import cache

from specplumb.changes.comparison import Comparison
from specplumb.changes.element_changes import ElementChange
from specplumb.changes.overview import Changes
from specplumb.code.linking import all_units, link_code
from specplumb.model.code_links import Cite
from specplumb.model.elements import Requirement
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.syntax.encoding import searchable


def with_citing_tests(changes: Changes, comparison: Comparison) -> Changes:
    """A line that the change left alone means the id as it was, and any other the id as it is."""
    now = comparison.catalog
    if not any(each.element == "requirement" for unit in changes.units for each in unit.changes):
        return changes._replace(has_tests=True)
    before = comparison.parents[0].catalog if comparison.parents else None
    new, old = _Side(now, now), _Side(before, now) if before else None

    @cache
    def changed_lines(path: str) -> set[int]:
        earlier = set(_lines(before, path) if before else ())
        return {number for number, line in enumerate(_lines(now, path), 1) if line not in earlier}

    def is_unchanged(cite: Cite) -> bool:
        return cite.span.line not in changed_lines(cite.span.path)

    def tests(change: ElementChange) -> tuple[Cite, ...]:
        if change.element != "requirement":
            return ()
        was = old.tests_of(change.was) if old and change.was else []
        are = new.tests_of(change.now) if change.now else []
        if change.was and change.now and change.was.id == change.now.id:
            return tuple(are or was)
        # A number that has moved is another requirement's on the other side.
        was = [each for each in was if is_unchanged(each) or not new.links_at(each)]
        are = [each for each in are if not (is_unchanged(each) and old and old.links_at(each))]
        return tuple(sorted({*was, *are}, key=lambda each: each.span))

    units = [
        unit._replace(changes=[each._replace(tests=tests(each)) for each in unit.changes])
        for unit in changes.units
    ]
    return changes._replace(units=units, has_tests=True)


def _lines(side: Catalog, path: str) -> list[bytes]:
    return [each.strip() for each in searchable(side.project.source.peek(path)).splitlines()]


class _Side:
    """The specs of one side, linked to the code as it is now."""

    def __init__(self, specs: Catalog, code: Catalog) -> None:
        units = all_units(specs)
        self._links = link_code(code.project, units)
        self._units: dict[str, Unit] = {file.path: unit for unit in units for file in unit.files}
        self._places = {each.span for cites in self._links.cites.values() for each in cites}

    def tests_of(self, requirement: Requirement) -> list[Cite]:
        unit = self._units.get(requirement.span.path)
        return [each for each in self._links.of(unit, requirement) if each.test] if unit else []

    def links_at(self, cite: Cite) -> bool:
        return cite.span in self._places
