"""OpenSpec: `openspec/specs/` and `openspec/changes/`."""

import re
from typing import TYPE_CHECKING

from specplumb.formats.base import Format, FoundBy, Site
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

_HELD = r"(?s)specs/.+/spec\.md|changes/(?!archive/)[^/.][^/]*/(?:[^/]+\.md|\.openspec\.yaml|specs/.+\.md)"


class OpenSpecFormat(Format):
    name = "openspec"
    noun = "OpenSpec tree"
    usual_place = "openspec/"
    folders = ("openspec",)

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

    def read(self, loader: "Loader") -> "Unit":
        from specplumb.formats.openspec.reader import read_openspec

        return read_openspec(loader)


FORMAT = OpenSpecFormat()
