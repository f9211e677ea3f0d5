"""Where ids are positions: which criteria a change moved, and which references it left behind."""

import re
from collections import Counter
from collections.abc import Iterator

from specplumb.analysis.rewording import paired_requirements
from specplumb.model.elements import Citation, Task
from specplumb.model.text import Span
from specplumb.model.unit import Unit


class Renumbering:
    def __init__(self, before: Unit, after: Unit) -> None:
        pairs = paired_requirements(before, after)
        successor = {old.id: new.id for old, new in pairs}
        # A whole requirement goes where most of its criteria go.
        for (old_group, new_group), _ in Counter((old.group, new.group) for old, new in pairs).most_common():
            successor.setdefault(old_group, new_group)
        self.moved = {old: new for old, new in successor.items() if old != new}
        self.new_numbers = set(self.moved.values())
        self._deleted = {each.id for each in before.requirements} - set(successor)

    def stale_references(
        self, old: Task | Citation, new: Task | Citation
    ) -> Iterator[tuple[str, Span, list[str]]]:
        """Each reference or range that was left as it was, with the ids of what it meant: none
        if that is gone.
        """
        was, now = ({each.id for each in holder.traces} for holder in (old, new))
        meant = {self.moved.get(name, name) for name in was - self._deleted}
        if now == meant:
            return
        edited_groups = {name.partition(".")[0] for name in was ^ now}

        def is_stale(name: str) -> bool:
            # Where the author has edited these numbers, only one that is plainly left over counts.
            is_left_over = name not in meant and self.moved.get(name) not in now
            return (
                name in was
                and name in self.moved
                and (is_left_over or name.partition(".")[0] not in edited_groups)
            )

        old_ranges = {each.text.value: each.members for each in old.ranges}
        for written, members in new.ranges:
            wanted = [
                self.moved.get(name, name)
                for name in old_ranges.get(written.value, ())
                if name not in self._deleted
            ]
            # The author may have added what the range lost beside it.
            is_mended = set(wanted) <= now and not set(wanted) - set(members) <= was
            if wanted and set(wanted) != set(members) and not is_mended:
                yield written.value, written.span(), wanted
        ranges = [each.text.span() for each in new.ranges]
        for name, span in new.traces:
            if any(each[1:3] <= span[1:3] < each[3:] for each in ranges):
                continue
            if is_stale(name):
                yield name, span, [self.moved[name]]
            elif name in was and name in self._deleted and name in self.new_numbers and name not in meant:
                yield name, span, []


def written_as(ids: list[str], original: str) -> str:
    """The ids as a list, with runs as ranges in the original's own dash."""
    dash = re.search(r"(?<=[0-9])\s*(?:[-–—~〜]|\.\.+|to|through)\s*", original)
    runs: list[list[str]] = []
    for name in ids:
        if runs and _follows(runs[-1][-1], name):
            runs[-1].append(name)
        else:
            runs.append([name])
    return ", ".join(
        run[0] if len(run) == 1 else f"{run[0]}{dash[0] if dash else '-'}{run[-1]}" for run in runs
    )


def _follows(previous: str, name: str) -> bool:
    stem = previous.rstrip("0123456789")
    return stem != previous and name == f"{stem}{int(previous[len(stem) :]) + 1}"
