"""The six layers of one artifact, added up."""

from typing import NamedTuple

from specplumb.formats.forgeplan.layers import (
    c4_architecture,
    riper_research,
    s10_alternatives,
    s11_review,
    s12_connection,
    s13_automation,
)
from specplumb.formats.forgeplan.layers.case import Case, LayerScore
from specplumb.formats.forgeplan.model import Artifact
from specplumb.formats.forgeplan.reliability import reliability
from specplumb.messages import counted

_LAYERS = {
    "S10": s10_alternatives,
    "S11": s11_review,
    "S12": s12_connection,
    "S13": s13_automation,
    "C4": c4_architecture,
    "RIPER": riper_research,
}
_BANDS = ((100, "COMPLETE"), (75, "STRONG"), (50, "NEEDS WORK"), (25, "WEAK"), (0, "FAIL"))


class Assessment(NamedTuple):
    target: Artifact
    layers: dict[str, LayerScore]
    r_eff: float | None
    cautions: tuple[str, ...]
    """What the scores do not show."""

    @property
    def points(self) -> list[int]:
        return [each.points for each in self.layers.values() if each.points is not None]

    @property
    def percent(self) -> int:
        """Rounded half up, which `round` does not do."""
        return (100 * sum(self.points) + len(self.points)) // (2 * len(self.points))

    @property
    def verdict(self) -> str:
        return next(name for lowest, name in _BANDS if self.percent >= lowest)

    @property
    def is_blocked(self) -> bool:
        return 0 in self.points

    @property
    def gaps(self) -> dict[str, LayerScore]:
        return {name: each for name, each in self.layers.items() if each.points in (0, 1)}

    @property
    def readiness(self) -> str:
        if self.is_blocked:
            return f"Not ready: {counted(self.points.count(0), 'blocker')}."
        return (
            f"No blockers. Ready once the gaps in {', '.join(self.gaps)} are closed."
            if self.gaps
            else "Ready."
        )


def assess(case: Case) -> Assessment:
    tenths = reliability(case.workspace, case.target, case.context.now).effective
    return Assessment(
        case.target,
        {name: layer.score(case) for name, layer in _LAYERS.items()},
        None if tenths is None else tenths / 10,
        s11_review.cautions(case),
    )
