"""What a spec's numbers meant when its references were last right.

HEAD cannot tell that of a spec that is not committed, or after one insertion has been repaired.
"""

from collections.abc import Iterable

from specplumb.changes.lapses import Lapses, lapses_in
from specplumb.changes.unit_diff import UnitDiff
from specplumb.model.finding import Finding
from specplumb.model.unit import Unit

SHIFTED_REFERENCE = "GIT3"


class Numbering:
    def __init__(self) -> None:
        self._settled: Unit | None = None
        self._awaits_repair = True

    def shifts_in(self, unit: Unit) -> Lapses:
        return Lapses(shifts=lapses_in(UnitDiff(self._settled, unit)).shifts) if self._settled else Lapses()

    def observe(self, unit: Unit, findings: Iterable[Finding]) -> None:
        """Only the first sight and a repair count: a reference may be typed before its criterion is."""
        if any(each.rule == SHIFTED_REFERENCE for each in findings):
            self._awaits_repair = True
        elif self._awaits_repair and not unit.unread and self._is_repaired(unit):
            self._settled, self._awaits_repair = unit, False

    def _is_repaired(self, unit: Unit) -> bool:
        """Shifts also vanish for a moment while a list is half typed."""
        was = self._settled
        return was is None or (_cited(unit) != _cited(was) and _broken(unit) <= _broken(was))


def _cited(unit: Unit) -> list[str]:
    return [each.id for each in unit.links if each.form == "literal"]


def _broken(unit: Unit) -> int:
    return sum(not unit.table.target(each) for each in unit.links)
