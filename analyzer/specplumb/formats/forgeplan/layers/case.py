"""What a layer is given, and what it gives back."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple, Protocol

from specplumb.formats.forgeplan.model import Artifact, ArtifactSet, Evidence, lookup_key
from specplumb.model.finding import Problem
from specplumb.settings import Settings


class Surroundings(Protocol):
    settings: Settings

    @property
    def now(self) -> datetime: ...

    def has_file(self, path: str) -> bool: ...


class LayerScore(NamedTuple):
    points: int | None
    """None where the layer does not apply."""
    detail: str
    action: str = ""


TACTICAL = LayerScore(None, "not asked at tactical depth")
OVERRIDDEN = LayerScore(None, "overridden in the configuration")


class Case(NamedTuple):
    workspace: ArtifactSet
    target: Artifact
    context: Surroundings

    @property
    def evidence(self) -> dict[str, Evidence]:
        """The linked evidence, or that which the prose mentions if the target has no links at all."""
        artifacts = self.workspace.linked_evidence(self.target)
        if not artifacts and not self.target.has_links_key:
            artifacts = [
                each for name in self.target.mentions.anywhere if (each := self.workspace.find(name))
            ]
        return {each.id: each.evidence for each in artifacts if each.evidence}

    @property
    def evidence_remark(self) -> str:
        unread = [
            f"; {link.target.id}: body unavailable" for link in self.workspace.unread_targets(self.target)
        ]
        is_mentioned = self.evidence and not self.workspace.linked_evidence(self.target)
        return "".join(unread) + ("; the evidence is mentioned, not linked" if is_mentioned else "")

    def is_among(self, names: tuple[str, ...]) -> bool:
        return lookup_key(self.target.id) in map(lookup_key, names)


def gaps(
    workspace: ArtifactSet, context: Surroundings, score: Callable[[Case], LayerScore]
) -> Iterator[Problem]:
    """A problem for each artifact that scores below 2 on a layer."""
    for target in workspace.reportable():
        result = score(Case(workspace, target, context))
        if result.points is not None and result.points < 2:
            yield Problem(target.span, result.action, target.id)
