"""The lapses that stand after one commit.

Most commits tick a task, and can neither make a lapse nor settle one. Their versions are not read.
"""

from functools import cached_property

from specplumb.changes.carrying import lapses_after
from specplumb.changes.lapses import Lapses, lapses_in
from specplumb.changes.lineage import Step, Version, Versions
from specplumb.changes.unit_diff import UnitDiff
from specplumb.model.unit import Unit


class Standing:
    def __init__(self, version: Version, versions: Versions, source: "Standing | None" = None) -> None:
        """`source` is the last version that was read, if it had lapses."""
        self.version = version
        self._versions = versions
        self._source = source
        self._has_own = False

    @property
    def source(self) -> "Standing | None":
        return self if self._has_own else self._source

    @property
    def may_have_lapses(self) -> bool:
        return self.source is not None

    @cached_property
    def unit(self) -> Unit | None:
        unit = self._versions.unit(self.version)
        # Such as with conflict markers: the next version is compared with the last that was whole.
        return self._source.unit if self._source and (unit is None or unit.unread) else unit

    @cached_property
    def lapses(self) -> Lapses:
        if self.source is None or self.unit is None:
            return Lapses()
        return lapses_after([(UnitDiff(self.source.unit, self.unit), self.source.lapses)], Lapses())

    def hold(self, lapses: Lapses) -> None:
        self.lapses, self._has_own = lapses, any(lapses)

    def keeps_the_tasks_of(self, source: "Standing") -> bool:
        """Reopening a task and ticking it again settles its drift, and leaves no trace in later versions."""
        texts = {path: self._versions.text(self.version, path) for path in source.finished_tasks}
        return all(quote in texts[path] for path, quotes in source.finished_tasks.items() for quote in quotes)

    @cached_property
    def finished_tasks(self) -> dict[str, list[str]]:
        """By file, the text of each that has a lapse."""
        tasks = {task.extent for drift in self.lapses.drifts for task in drift.tasks}
        tasks |= {task.extent for overhaul in self.lapses.overhauls for task in overhaul.tasks}
        lines = {
            path: self._versions.text(self.version, path).split("\n")
            for path in {each.path for each in tasks}
        }
        return {
            path: [
                "\n".join(lines[path][each.line - 1 : each.end_line]) for each in tasks if each.path == path
            ]
            for path in lines
        }


def standing_after(step: Step, parents: list[Standing], versions: Versions, defining: set[str]) -> Standing:
    """`defining` names the unit's files that hold requirements."""
    if parents and not step.changes_it:
        return parents[0]
    sources = [each.source for each in parents if each.source]
    standing = Standing(step.version, versions, next(iter(sources), None))
    if not any(step.version.differs_from(each.version, defining) for each in parents) and (
        not sources or (len(parents) == 1 and standing.keeps_the_tasks_of(sources[0]))
    ):
        return standing
    standing = Standing(step.version, versions)
    unit = standing.unit
    if unit is None or unit.unread:
        return parents[0]
    diffs = [UnitDiff(each.unit, unit) for each in parents]
    inherited = zip(diffs, (each.lapses for each in parents), strict=True)
    standing.hold(lapses_after(inherited, lapses_in(*diffs).made_by(step.commit.label)))
    return standing
