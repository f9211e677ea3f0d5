"""Spec Kit: `specs/<feature>/`, known by its content, since many repositories have an unrelated `specs/`."""

import re
from typing import TYPE_CHECKING

from specplumb.errors import Unreadable
from specplumb.formats.base import Format, FoundBy, Site
from specplumb.sources.paths import basename, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

_SIGNS = {
    "spec.md": rb"(?:^|[\r\n])[ \t]*(?:[-*+][ \t]+[~*_`\[]*fr-[0-9]{3}|#+[ \t]+user story [0-9])",
    "tasks.md": rb"[-*+.][ \t]+\[.?\][ \t]+[*_`\[]*t[0-9]{3}",
}


class SpecKit(Format):
    name = "speckit"
    noun = "feature"
    usual_place = "specs/ (Spec Kit)"
    folders = ("specs",)

    def usual_unit(self, path: str) -> str | None:
        rooted = f"/{path}"
        is_anothers = "/.kiro/" in rooted or "/openspec/specs/" in rooted or "/openspec/changes/" in rooted
        return self.unusual_unit(path) if "/specs/" in rooted and not is_anothers else None

    def unusual_unit(self, path: str) -> str | None:
        return parent(path) if self.holds(basename(path)) else None

    def holds(self, relative: str) -> bool:
        return relative.lower() in ("spec.md", "plan.md", "tasks.md")

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        signs = ((file, _SIGNS.get(basename(file).lower())) for file in site.files)
        try:
            return any(sign and re.search(sign, searchable(source.read(file))) for file, sign in signs)
        except Unreadable:
            return True  # so that it is reported

    def read(self, loader: "Loader") -> "Unit":
        from specplumb.formats.speckit.reader import read_speckit

        return read_speckit(loader)


FORMAT = SpecKit()
