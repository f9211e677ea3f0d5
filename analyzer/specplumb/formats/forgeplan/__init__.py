"""Forgeplan workspaces: `.forgeplan/`."""

import re

from specplumb.errors import Unreadable
from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, parent, split_at
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode, searchable

FOLDER = ".forgeplan"
_VERDICT = r"(?i:verdict)\W*(?:PASS|CONCERNS|BLOCKER)\b"
KIND_OF_FOLDER = {
    name + "s": name for name in ("prd", "epic", "spec", "rfc", "adr", "problem", "solution", "note")
}
KIND_OF_FOLDER |= {name: name for name in ("evidence", "refresh", "memory", "discovery")}


class Forgeplan(Format):
    name = "forgeplan"
    noun = "workspace"
    usual_place = ".forgeplan/"
    folders = (FOLDER,)
    traits = ()
    table = "forgeplan"
    precedence, position = 60, 60

    def usual_unit(self, path: str) -> str | None:
        return (
            self.unusual_unit(path) if FOLDER in path and basename(parent(parent(path))) == FOLDER else None
        )

    def unusual_unit(self, path: str) -> str | None:
        return parent(parent(path)) if basename(parent(path)) in KIND_OF_FOLDER else None

    def holds(self, relative: str) -> bool:
        return parent(relative) in KIND_OF_FOLDER and relative.endswith(".md")

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        heads = (searchable(source.peek(file))[:1000] for file in site.files)
        return found_by == "place" or any(
            b"\nid:" in head and b"\nkind:" in head and b"\ndepth:" in head for head in heads
        )

    def claims(self, site: Site, source: Source) -> bool:
        """Its own reviews, which are evidence, have other verdicts than an architecture review."""
        if not site.is_one_file or split_at(site.path, FOLDER) is None:
            return False
        try:
            return re.search(_VERDICT, decode(source.read(site.path)).raw) is not None
        except Unreadable:
            return False


FORMAT = Forgeplan()
