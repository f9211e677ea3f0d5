"""The specs that a change puts into an archive."""

from collections.abc import Iterator
from dataclasses import replace

from specplumb.changes.change import Change
from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.model.unit import Unit
from specplumb.project.catalog import Catalog
from specplumb.project.opening import Project
from specplumb.sources.overlay import Overlay
from specplumb.sources.paths import basename
from specplumb.sources.source import Source


def archived_by(change: Change, unit: Unit, project: Project) -> Iterator[tuple[str, Unit]]:
    """Each with its path, and a unit that holds its tasks as they are in the archive."""
    earlier = change.parent and change.parent.site_of(change.site)
    has_lost_files = earlier and not set(earlier.files) <= set(change.site.files)
    before = change.read_before() if has_lost_files else None
    if before is None:
        return
    if unit.is_archived and not before.is_archived:
        yield unit.path, unit
    gone = before.parts().keys() - unit.parts().keys()
    for spec in before.as_specs():
        if spec.tasks and basename(spec.path) in gone:
            old = spec.tasks[0].span.path
            if new := _archived_copy(unit, spec.path, old, project.source):
                yield spec.path, _read_as(old, new, unit, project)


def _archived_copy(unit: Unit, folder: str, file: str, source: Source) -> str | None:
    archive = all_formats()[unit.format].archived_part(unit.path, basename(folder), source)
    copy = archive and archive + file.removeprefix(folder)
    return copy if copy and source.exists(copy) else None


def _read_as(old: str, new: str, unit: Unit, project: Project) -> Unit:
    """An archive is no part of the unit, so its task list is read in its former place."""
    source = Overlay(Source(()), {old: project.source.peek(new)})
    read = Catalog(project._replace(source=source)).unit(Site(unit.path, unit.format, (old,)))
    return replace(read, tasks=tuple(each._replace(span=each.span._replace(path=new)) for each in read.tasks))
