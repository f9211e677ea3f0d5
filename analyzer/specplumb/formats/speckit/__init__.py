"""Spec Kit: `specs/<feature>/`, known by its content, since many repositories have an unrelated `specs/`."""

import re
from types import MappingProxyType

from specplumb.errors import Unreadable
from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

FILES = ("spec.md", "plan.md", "tasks.md")
_SIGNS = {
    "spec.md": rb"(?:^|[\r\n])[ \t]*(?:[-*+][ \t]+[~*_`\[]*fr-[0-9]{3}|#+[ \t]+user story [0-9])",
    "tasks.md": rb"[-*+.][ \t]+\[.?\][ \t]+[*_`\[]*t[0-9]{3}",
}


class SpecKit(Format):
    name = "speckit"
    noun = "feature"
    usual_place = "specs/ (Spec Kit)"
    folders = ("specs",)
    tool_folders = (".specify",)
    gives_way = True
    traits = ("traced", "sentences")
    # It does not ask for EARS.
    levels = MappingProxyType(
        {
            "P3": "warning",
            "P4": "note",
            "P10": "warning",
            "EARS1": "off",
            "EARS2": "off",
            "EARS3": "off",
            "EARS5": "off",
        }
    )
    precedence, position = 30, 40

    def usual_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if "/specs/" in f"/{path}" else None

    def unusual_unit(self, path: str) -> str | None:
        return parent(path) if self.holds(basename(path)) else None

    def holds(self, relative: str) -> bool:
        return relative.lower() in FILES

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        signs = ((file, _SIGNS.get(basename(file).lower())) for file in site.files)
        try:
            return any(
                sign and re.search(sign, decode(source.read(file)).searchable()) for file, sign in signs
            )
        except Unreadable:
            return True  # so that it is reported


FORMAT = SpecKit()
