"""R_eff: an artifact is as reliable as its weakest evidence or dependency. All scores are whole tenths."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from specplumb.formats.forgeplan.model import Artifact, ArtifactSet, Evidence

_COSTS = {"refines": 0, "depends_on": 0, "informs": 1, "based_on": 1}
_NOT_WALKED = ("draft", "deprecated", "superseded")


class Origin(NamedTuple):
    """The artifact whose own evidence sets a score, however many links away."""

    artifact: Artifact
    linked_from: Artifact | None


class Reliability(NamedTuple):
    own: int
    effective: int | None
    """None if it depends on a file that cannot be read."""
    weakest_link: Artifact | None
    origin: Origin


@dataclass
class _Step:
    artifact: Artifact
    cost: int
    score: int
    pending: Iterator[tuple[Artifact, str]]
    origin: Origin


def is_expired(evidence: Evidence, now: datetime) -> bool:
    written = evidence.valid_until.value if evidence.valid_until else ""
    if not re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}(?:T[0-9]{2}:[0-9]{2}:[0-9]{2})?", written):
        return False
    try:
        return now > datetime.fromisoformat(written if "T" in written else written + "T23:59:59").replace(
            tzinfo=UTC
        )
    except ValueError:
        return False


def evidence_score(evidence: Evidence, now: datetime) -> int:
    return 1 if is_expired(evidence, now) else evidence.rating.tenths


def own_score(workspace: ArtifactSet, artifact: Artifact, now: datetime) -> int:
    linked = (each.evidence for each in workspace.linked_evidence(artifact) if each.evidence)
    return min((evidence_score(each, now) for each in linked), default=0)


def reliability(workspace: ArtifactSet, artifact: Artifact, now: datetime) -> Reliability:
    """One visited set serves the whole walk, as in Forgeplan, so the order of links matters in a diamond."""

    def step(target: Artifact, cost: int, source: Artifact | None = None) -> _Step:
        links = iter(workspace.outgoing[target.id])
        return _Step(target, cost, own_score(workspace, target, now), links, Origin(target, source))

    path, visited = [step(artifact, 0)], {artifact.id}
    own, lowest, weakest = path[0].score, 10, None
    while True:
        link = next(path[-1].pending, None)
        if link is None and len(path) == 1:
            break
        if link is None:
            finished = path.pop()
            target, value = finished.artifact, max(0, finished.score - finished.cost)
            if value < path[-1].score:
                path[-1].origin = finished.origin
        elif link[1] not in _COSTS or link[0].status in _NOT_WALKED:
            continue
        elif link[0].id in visited:
            target, value = link[0], 10 - _COSTS[link[1]]
        else:
            visited.add(link[0].id)
            path.append(step(link[0], _COSTS[link[1]], path[-1].artifact))
            continue
        path[-1].score = min(path[-1].score, value)
        if len(path) == 1 and value < lowest:
            lowest, weakest = value, target
    is_unknown = bool(workspace.unread_ids) and any(
        _rests_on_unread(workspace, workspace.artifacts[name]) for name in visited
    )
    return Reliability(own, None if is_unknown else path[0].score, weakest, path[0].origin)


def _rests_on_unread(workspace: ArtifactSet, artifact: Artifact) -> bool:
    """Unreadable evidence is left out if there is other evidence; an unreadable dependency cannot be."""
    return any(
        not workspace.linked_evidence(artifact)
        if link.target.id.upper().startswith("EVID-")
        else link.relation in _COSTS
        for link in workspace.unread_targets(artifact)
    )
