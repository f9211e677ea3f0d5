"""A Forgeplan workspace. Each artifact holds the facts that its own file gives; scores combine them."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.symbols import Link, Symbol, links_from
from specplumb.model.text import END_OF_FILE, Span, Text
from specplumb.model.unit import Unit
from specplumb.readers.ids import normal_form

VERSION = "v0.31.0"
"""The Forgeplan release whose validation and R_eff are reproduced."""
MOST_NAMED = 20
"""The ids, words or lines that one piece of advice lists."""
REPORTABLE_KINDS = ("prd", "rfc", "adr", "epic", "spec")


class Relation(NamedTuple):
    target: Reference
    relation: str


class Violation(NamedTuple):
    rule: str
    level: str
    """MUST, SHOULD or COULD."""
    advice: str


class Mentions(NamedTuple):
    """Ids that the prose names, whether or not they exist."""

    anywhere: tuple[str, ...] = ()
    as_neighbours: tuple[str, ...] = ()


class Architecture(NamedTuple):
    modules: tuple[str, ...] = ()
    diagram_paths: tuple[str, ...] = ()
    has_diagram: bool = False
    mentions_c4: bool = False


class Pin(NamedTuple):
    """A section Pinned revision."""

    notes: tuple[str, ...]
    is_sufficient: bool
    digest: str


class UnreadField(NamedTuple):
    """A field that rates evidence, and of which Forgeplan finds no valid value."""

    name: str
    written: Text | None
    """The line that seems to give it."""
    is_misplaced: bool = False
    """Forgeplan does not take that line for the field at all."""
    meant: str = ""
    """The valid value that the line starts with."""

    @property
    def remedy(self) -> str:
        choices = {"verdict": "`verdict: supports` (or weakens, refutes)"}
        usual = choices.get(self.name, "`congruence_level: 3` (same context; down to 0)")
        return f"`{self.name}: {self.meant}`" if self.meant else usual


class Rating(NamedTuple):
    tenths: int
    """Its score while it has not expired."""
    unread: tuple[UnreadField, ...]


class Evidence(NamedTuple):
    rating: Rating
    valid_until: Text | None
    hypotheses: tuple[str, ...]
    is_review: bool
    verdict: str
    has_findings: bool
    pin: Pin | None
    research: int
    """The RIPER points that it earns without a pin."""


class Artifact(NamedTuple):
    id: str
    span: Span
    title: str
    kind: str
    status: str
    depth: str
    slug: str
    links: tuple[Relation, ...]
    has_links_key: bool
    violations: tuple[Violation, ...]
    mentions: Mentions = Mentions()
    unlinked_ids: tuple[str, ...] = ()
    """Those in its Related table that its `links` lack."""
    has_delta: bool = False
    architecture: Architecture = Architecture()
    bug_signal: str = ""
    """The words that suggest a production bug, and where they stand."""
    evidence: Evidence | None = None
    digest: str = ""
    """Of a note: what a pin must match."""

    @property
    def validation(self) -> str:
        levels = {each.level for each in self.violations}
        return "FAIL" if "MUST" in levels else "WARNINGS" if "SHOULD" in levels else "PASS"


def lookup_key(name: str) -> str:
    """The same for `prd-4` and PRD-004."""
    return normal_form(name.upper())


@dataclass(frozen=True, kw_only=True, eq=False, repr=False)
class ArtifactSet(Unit):
    """Every artifact below one `.forgeplan` folder."""

    IS_A_PLAN = False

    artifacts: dict[str, Artifact]
    duplicates: tuple[Artifact, ...]
    unread_paths: tuple[str, ...]
    """The files that are named like an artifact, and could not be read."""

    @cached_property
    def _by_name(self) -> dict[str, Artifact]:
        by_slug = {lookup_key(each.slug): each for each in self.artifacts.values() if each.slug}
        return by_slug | {lookup_key(name): each for name, each in self.artifacts.items()}

    def find(self, name: str) -> Artifact | None:
        return self.artifacts.get(name) or self._by_name.get(lookup_key(name))

    @cached_property
    def outgoing(self) -> dict[str, list[tuple[Artifact, str]]]:
        """Each artifact's targets and relations in file order, less self-links, repeats and broken links."""
        links = {}
        for name, artifact in self.artifacts.items():
            found = ((self.find(link.target.id), link.relation) for link in artifact.links)
            links[name] = list(
                {
                    (target.id, relation): (target, relation)
                    for target, relation in found
                    if target and target.id != name
                }.values()
            )
        return links

    @cached_property
    def joined(self) -> dict[str, list[tuple[Artifact, str]]]:
        """Links in either direction."""
        joined = {name: list(links) for name, links in self.outgoing.items()}
        for name, links in self.outgoing.items():
            for target, relation in links:
                joined[target.id].append((self.artifacts[name], relation))
        return joined

    def linked_evidence(self, artifact: Artifact) -> list[Artifact]:
        return sorted(
            {each.id: each for each, _ in self.joined[artifact.id] if each.evidence}.values(),
            key=lambda each: each.id,
        )

    def unread_targets(self, artifact: Artifact) -> list[Relation]:
        """Links to an id that only the name of an unreadable file has."""
        return [
            link
            for link in artifact.links
            if self.may_be_unread(link.target.id) and not self.find(link.target.id)
        ]

    def reportable(self) -> list[Artifact]:
        return [each for _, each in sorted(self.artifacts.items()) if each.kind in REPORTABLE_KINDS]

    def _symbols(self) -> Iterator[Symbol]:
        for each in (*self.artifacts.values(), *self.duplicates):
            yield Symbol(
                each.id, each.span, Span(each.span.path, end_line=END_OF_FILE), each.kind, each.title
            )

    def _links(self) -> Iterator[Link]:
        """The file that is ignored because its id is taken has none."""
        for artifact in self.artifacts.values():
            for written, relation in artifact.links:
                target = self.find(written.id)
                reference = Reference(target.id if target else written.id, written.span, written.id)
                yield from links_from([reference], relation, artifact.id)

    def stated_statuses(self) -> dict[Span, str]:
        return {each.span: each.status for each in (*self.artifacts.values(), *self.duplicates)}

    def may_be_unread(self, name: str) -> bool:
        return name.upper() in self.unread_ids

    def extents(self) -> list[Span]:
        return [Span(file.path, end_line=END_OF_FILE) for file in self.files]

    def counts(self) -> dict[str, int]:
        return {"artifact": len(self.artifacts)}
