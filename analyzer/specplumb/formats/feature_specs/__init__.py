"""Feature specs: `.specs/<stage>/<feature>/`, the format of the Feature Architect protocol."""

import re
from typing import TYPE_CHECKING

from specplumb.formats.base import Format, FoundBy, Site
from specplumb.sources.paths import basename, is_markdown, join, parent, split_at
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

SPEC_FILES = ("whiteboard.md", "rapid-spec.md", "requirements.md", "design.md", "tasks.md")
"""The files that define elements, in the order in which their centers take precedence."""

_SIGNS = rb"(?m)(?:^|\r)(?:[\"']?center[\"']?\s*:|#+[ \t]+[*`\[]*(?:ac|t)-[\w-]+[^\n:]{0,80}:)"


class FeatureSpecs(Format):
    name = "feature-specs"
    noun = "feature"
    usual_place = ".specs/"
    folders = (".specs",)

    def usual_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if split_at(path, ".specs") else None

    def unusual_unit(self, path: str) -> str | None:
        return parent(path) if is_markdown(path) else None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        spec_files = [file for file in site.files if basename(file).lower() in SPEC_FILES]
        if found_by == "place":
            return bool(spec_files)
        return any(re.search(_SIGNS, searchable(source.peek(file))) for file in spec_files)

    def unit_name(self, path: str) -> str:
        """Without the stage, so that archiving a feature keeps its name."""
        place = split_at(path, ".specs")
        return join(parent(place[0]), basename(path)) if place else path

    def read(self, loader: "Loader") -> "Unit":
        from specplumb.formats.feature_specs.reader import read_feature

        return read_feature(loader)


FORMAT = FeatureSpecs()
