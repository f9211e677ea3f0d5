"""Forgeplan workspaces: `.forgeplan/`."""

from typing import TYPE_CHECKING

from specplumb.formats.base import Format, FoundBy, Site
from specplumb.sources.paths import basename, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

FOLDER = ".forgeplan"
KIND_OF_FOLDER = {
    name + "s": name for name in ("prd", "epic", "spec", "rfc", "adr", "problem", "solution", "note")
}
KIND_OF_FOLDER |= {name: name for name in ("evidence", "refresh", "memory", "discovery")}


class ForgeplanFormat(Format):
    name = "forgeplan"
    noun = "workspace"
    usual_place = ".forgeplan/"
    folders = (FOLDER,)

    def usual_unit(self, path: str) -> str | None:
        return (
            self.unusual_unit(path) if FOLDER in path and basename(parent(parent(path))) == FOLDER else None
        )

    def unusual_unit(self, path: str) -> str | None:
        return parent(parent(path)) if basename(parent(path)) in KIND_OF_FOLDER else None

    def holds(self, relative: str) -> bool:
        return parent(relative) in KIND_OF_FOLDER and relative.endswith(".md")

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        heads = (searchable(source.peek(file)[:1000]) for file in site.files)
        return found_by == "place" or any(
            b"\nid:" in head and b"\nkind:" in head and b"\ndepth:" in head for head in heads
        )

    def read(self, loader: "Loader") -> "Unit":
        from specplumb.formats.forgeplan.reader import read_forgeplan

        return read_forgeplan(loader)


FORMAT = ForgeplanFormat()
