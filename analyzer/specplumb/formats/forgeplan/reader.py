"""Reads a `.forgeplan/` workspace into the model."""

import re
from functools import partial
from hashlib import sha256

from specplumb.formats.forgeplan import KIND_OF_FOLDER, signals
from specplumb.formats.forgeplan.evidence import read_evidence
from specplumb.formats.forgeplan.lines import Lines
from specplumb.formats.forgeplan.model import REPORTABLE_KINDS, Artifact, ArtifactSet, Relation
from specplumb.formats.forgeplan.prose import Prose
from specplumb.formats.forgeplan.rating import read_rating
from specplumb.formats.forgeplan.settings import ForgeplanSettings
from specplumb.formats.forgeplan.validation import Subject, unlinked_ids, validate
from specplumb.model.elements import Reference
from specplumb.model.files import Defect
from specplumb.model.text import Span
from specplumb.readers.loader import Loader
from specplumb.sources.paths import basename, parent
from specplumb.syntax.encoding import decode
from specplumb.syntax.nodes import Mapping, items_of

_KINDS = {
    "evidencepack": "evidence",
    "problemcard": "problem",
    "solutionportfolio": "solution",
    "refreshreport": "refresh",
}
_DEPTHS = {"tactical": "tactical", "note": "tactical", "deep": "deep", "critical": "deep"}
_ID_IN_NAME = re.compile(r"[A-Za-z]+-[0-9]+")


def read(loader: Loader) -> ArtifactSet:
    artifacts: dict[str, Artifact] = {}
    duplicates: list[Artifact] = []
    unread: dict[str, str] = {}
    loader.takes_outer_fence = True
    # Of two files with one id, the name that sorts first wins; Forgeplan's own choice depends on
    # directory order.
    paths = sorted(loader.site.files, key=basename)
    for path, artifact in zip(paths, loader.read_each(paths, partial(_read_artifact, loader)), strict=True):
        if artifact is None:
            unread |= {path: named[0].upper()} if (named := _ID_IN_NAME.match(basename(path))) else {}
        elif artifacts.setdefault(artifact.id, artifact) is not artifact:
            duplicates.append(artifact)
    return ArtifactSet(
        **loader.basics(),
        artifacts=artifacts,
        duplicates=tuple(duplicates),
        unread_ids=frozenset(unread.values()),
        unread_paths=tuple(unread),
    )


def _read_artifact(loader: Loader, path: str) -> Artifact | None:
    document = loader.markdown(path)
    front_matter = document and document.front_matter
    if document is None or (front_matter and front_matter.error):
        return None
    name = front_matter and (front_matter.data.text("id") or front_matter.data.text("slug"))
    if not (front_matter and name):
        if front_matter or _ID_IN_NAME.match(basename(path)):  # a README is no artifact
            loader.add(
                Defect(
                    Span(path),
                    f"{basename(path)} was not read, because it has no `id` in its front matter. Add one.",
                    "id",
                    "warning",
                )
            )
        return None

    data, first_row = front_matter.data, front_matter.span.end_line
    keys = {
        key: text.value
        for key in ("id", "slug", "title", "kind", "status", "depth", "domain", "project_type")
        if (text := data.text(key))
    }
    kind = keys.get("kind", KIND_OF_FOLDER[basename(parent(path))]).lower()
    kind, title = _KINDS.get(kind, kind), keys.get("title", name.value)
    depth = _DEPTHS.get(keys.get("depth", "").lower(), "standard")
    links = _links(data)
    body, prose = Lines(document.source.split("\n")[first_row:]), Prose(document, first_row)
    subject = Subject(body, frozenset([name.value, *(link.target.id for link in links)]), keys, first_row + 1)
    status = keys.get("status", "draft").lower()
    artifact = Artifact(
        name.value,
        name.span(),
        title,
        kind,
        status,
        depth,
        keys.get("slug", ""),
        links,
        data.entry("links") is not None,
        tuple(validate(subject, kind, depth)),
    )

    if kind in REPORTABLE_KINDS:
        artifact = artifact._replace(
            mentions=signals.mentions(prose),
            unlinked_ids=unlinked_ids(subject),
            has_delta=signals.has_delta(prose),
        )
    if kind in ("adr", "rfc"):
        return artifact._replace(architecture=signals.architecture(prose))
    if kind in ("prd", "problem"):
        return artifact._replace(
            bug_signal=signals.bug_signal(title, prose, loader.settings.of(ForgeplanSettings))
        )
    if kind == "evidence":
        rating = read_rating(body, Lines(document.source.split("\n")[:first_row]), path)
        return artifact._replace(
            evidence=read_evidence(name.value, title, rating, prose, data.text("valid_until"))
        )
    return artifact._replace(digest=_digest(loader.source.peek(path))) if kind == "note" else artifact


def _links(data: Mapping) -> tuple[Relation, ...]:
    entries = [
        (each.text("target"), each.text("relation"))
        for each in items_of(data.get("links"))
        if isinstance(each, Mapping)
    ]
    return tuple(
        Relation(Reference(target.value, target.span()), relation.value.lower())
        for target, relation in entries
        if target and relation
    )


def _digest(data: bytes) -> str:
    """Of the file from its first `## ` line on, with LF line ends, since an editor should not
    change a score.
    """
    text = decode(data).with_newlines()
    start = re.search(r"(?m)^## ", text)
    return sha256(text[start.start() if start else len(text) :].encode("utf-8", "replace")).hexdigest()
