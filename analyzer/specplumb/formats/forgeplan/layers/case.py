"""What a layer is given, and what it gives back."""

from collections.abc import Callable, Iterator
from datetime import datetime
from typing import NamedTuple, Protocol

from specplumb.formats.forgeplan.model import Artifact, ArtifactSet, Evidence, lookup_key
from specplumb.model.finding import Problem
from specplumb.settings import Settings
from specplumb.sources.paths import join


class Surroundings(Protocol):
    settings: Settings

    @property
    def now(self) -> datetime: ...

    def has_file(self, path: str) -> bool: ...


class Change(NamedTuple):
    """One edit that raises a score."""

    path: str
    """The file to edit; the folder, with a final slash, for a new file."""
    what: str
    rule: str = ""
    """The validation rule that asks for it."""

    @property
    def advice(self) -> str:
        return self.what + f" [{self.rule}]" * bool(self.rule)


def by_place(changes: tuple[Change, ...]) -> dict[str, list[str]]:
    """The advice for each file, under a phrase that names it."""
    places: dict[str, list[str]] = {}
    for each in changes:
        place = f"In a new file in {each.path}" if each.path.endswith("/") else f"In {each.path}"
        places.setdefault(place, []).append(each.advice)
    return places


def link_to(target: Artifact, relation: str = "informs") -> str:
    return f"`{{target: {target.id}, relation: {relation}}}`"


class LayerScore(NamedTuple):
    points: int | None
    """None where the layer does not apply."""
    detail: str
    changes: tuple[Change, ...] = ()

    @property
    def action(self) -> str:
        return " ".join(f"{place}, {'; '.join(advice)}." for place, advice in by_place(self.changes).items())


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

    def change_in(self, name: str, what: str, rule: str = "") -> Change:
        return Change(self.workspace.artifacts[name].span.path, what, rule)

    def new_evidence(self, what: str, subject: Artifact | None = None) -> Change:
        return Change(
            join(self.workspace.path, "evidence") + "/",
            f"{what}. Give it an `id`, {link_to(subject or self.target)} under `links`, "
            "and the lines `verdict:` and `congruence_level:`",
        )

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
