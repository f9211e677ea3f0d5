"""All that a change does to the specs, unit by unit."""

from collections.abc import Iterator
from typing import NamedTuple

from specplumb.changes.comparison import Comparison
from specplumb.changes.element_changes import ElementChange, ElementChanges, Kind
from specplumb.changes.unit_diff import UnitDiff
from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.model.text import Span
from specplumb.model.unit import Unit
from specplumb.sources.paths import basename
from specplumb.sources.source import Source


class UnitChanges(NamedTuple):
    path: str
    changes: list[ElementChange]
    rewritten: int = 0
    """If most of its requirements have made way for others, how many."""


class Changes(NamedTuple):
    units: list[UnitChanges]
    others: list[str]
    """The units that changed in none of their requirements and tasks."""
    skipped: list[str]
    has_tests: bool = False
    """The tests that cite its requirements were looked for."""


def changes_in(comparison: Comparison, sites: list[Site]) -> Changes:
    """Against the first parent."""
    found = Changes([], [], [])
    catalog, parent = comparison.catalog, next(iter(comparison.parents), None)
    for site in sites:
        if parent and parent.is_same(site):
            continue
        earlier = parent and parent.site_of(site)
        before = parent.catalog.unit(earlier) if parent and earlier else None
        after = catalog.unit(site)
        if defects := [each for file in after.files for each in file.defects if each.level == "error"]:
            # Its elements would all seem to have been removed.
            found.skipped.append(
                f"{site.path} was not compared. {defects[0].span.path}: {defects[0].message}"
            )
            continue
        found.skipped.extend(
            f"{path} has text that is not read, and was not compared. `specplumb check` shows which."
            for path in sorted(after.partly_read_files())
            if parent and not parent.reads_the_same(path)
        )
        diff = UnitDiff(before, after)
        if changes := [
            *_of_spec(before, after),
            *_of_parts(diff, catalog.project.source),
            *ElementChanges(diff),
        ]:
            found.units.append(UnitChanges(site.path, changes, diff.rewritten))
        elif parent and (site != earlier or not all(map(parent.reads_the_same, site.files))):
            found.others.append(site.path)
    for site in parent.gone(sites) if parent else ():
        assert parent
        before = parent.catalog.unit(site)
        diff = UnitDiff(before, before.emptied())
        found.units.append(UnitChanges(site.path, [_spec("removed", before), *ElementChanges(diff)]))
    found.units.sort(key=lambda each: each.path)
    return found


def _of_spec(before: Unit | None, after: Unit) -> Iterator[ElementChange]:
    if before is None:
        yield _spec("added", after)
    elif before.path != after.path:
        kind: Kind = "archived" if after.is_archived and not before.is_archived else "renamed"
        old_id = basename(before.path) if basename(before.path) != basename(after.path) else None
        yield _spec(kind, after)._replace(old_id=old_id, before=before.path, after=after.path)


def _spec(kind: Kind, unit: Unit) -> ElementChange:
    return ElementChange(
        "spec", kind, basename(unit.path), Span(unit.files[0].path if unit.files else unit.path)
    )


def _of_parts(diff: UnitDiff, source: Source) -> Iterator[ElementChange]:
    before, after = diff.before.parts(), diff.after.parts()
    spec_format = all_formats()[diff.after.format]
    for name in sorted(before.keys() - after.keys()):
        archived = spec_format.archived_part(diff.after.path, name, source)
        span = Span(next(filter(source.exists, source.under(archived)))) if archived else before[name]
        yield ElementChange("spec", "archived" if archived else "removed", name, span, name)
    for name in sorted(after.keys() - before.keys()):
        yield ElementChange("spec", "added", name, after[name], name)
