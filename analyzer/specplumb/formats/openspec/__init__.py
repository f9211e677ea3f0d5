"""OpenSpec: `openspec/specs/` and `openspec/changes/`."""

import re
from types import MappingProxyType

from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import join
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

_HELD = r"""(?xs)
      specs/.+/spec\.md
    | changes/ (?!archive/) [^/.][^/]*/ (?: [^/]+\.md | \.openspec\.yaml | specs/.+\.md | [^/]+/proposal\.md )
"""


class OpenSpec(Format):
    name = "openspec"
    noun = "OpenSpec tree"
    usual_place = "openspec/"
    folders = ("openspec",)
    suffixes = (".md", ".yaml")
    traits = ("traced", "sentences", "uncited-tasks", "cites-files")
    # It does not ask for EARS, and its scenarios say what a vague word means.
    levels = MappingProxyType(
        {
            "P3": "off",
            "P4": "off",
            "EARS1": "off",
            "EARS2": "off",
            "EARS3": "off",
            "EARS5": "off",
            "EARS6": "note",
        }
    )
    forms = MappingProxyType({"tasks": '"- [ ] 1.1 Title"'})
    has_starter = True
    precedence, position = 40, 50

    def usual_unit(self, path: str) -> str | None:
        place = re.search(r"(?:^|/)openspec(?=/(?:specs|changes)/)", path) if "openspec/" in path else None
        return path[: place.end()] if place else None

    def unusual_unit(self, path: str) -> str | None:
        place = re.search(r"(?:^|/)(?:specs|changes)/", path)
        return path[: place.start()] if place else None

    def holds(self, relative: str) -> bool:
        return re.fullmatch(_HELD, relative) is not None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        return found_by == "place" or any(
            b"### requirement:" in searchable(source.peek(file)) for file in site.files
        )

    def archived_part(self, path: str, name: str, source: Source) -> str | None:
        archive = join(path, "changes/archive")
        folder = re.compile(rf"{re.escape(archive)}/(?:[0-9-]{{11}})?{re.escape(name)}/")
        found = filter(None, map(folder.match, source.under(archive)))
        return max((each[0].rstrip("/") for each in found if source.exists(each.string)), default=None)

    def claims(self, site: Site, source: Source) -> bool:
        return not site.is_one_file and self.usual_unit(site.path + "/") is not None


FORMAT = OpenSpec()
