"""Kiro: `.kiro/specs/<feature>/`."""

import re
from types import MappingProxyType

from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, join, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

FILES = ("requirements.md", "bugfix.md", "design.md", "tasks.md")
_SIGNS = rb"#+ +requirement +[0-9]|_requirements: *[0-9]|[0-9]\.[0-9]+ when .* shall "


class Kiro(Format):
    name = "kiro"
    noun = "feature"
    usual_place = ".kiro/specs/"
    folders = (".kiro",)
    traits = ("traced", "sentences", "positional")
    levels = MappingProxyType({"P3": "warning", "P4": "note", "P10": "warning"})
    precedence, position = 20, 30

    def usual_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if "/.kiro/specs/" in f"/{path}" else None

    def unusual_unit(self, path: str) -> str | None:
        return parent(path) if self.holds(basename(path)) else None

    def holds(self, relative: str) -> bool:
        return relative.lower() in FILES

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        return found_by == "place" or any(
            re.search(_SIGNS, searchable(source.peek(file))) for file in site.files
        )

    def claims(self, site: Site, source: Source) -> bool:
        return not site.is_one_file and "/.kiro/" in f"/{site.path}/"

    def unit_name(self, path: str) -> str:
        """Without any folder between `specs` and the feature, so that archiving keeps the name."""
        above, found, _ = path.rpartition(".kiro/specs/")
        return join(above + ".kiro", basename(path)) if found else path


FORMAT = Kiro()
