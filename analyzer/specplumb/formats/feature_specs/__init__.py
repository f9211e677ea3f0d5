"""Feature specs: `.specs/<stage>/<feature>/`, the format of the Feature Architect protocol."""

import re
from types import MappingProxyType

from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, is_markdown, join, parent, split_at
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

SPEC_FILES = ("whiteboard.md", "rapid-spec.md", "requirements.md", "design.md", "tasks.md")
"""The files that define elements, in the order in which their centers take precedence."""

_SIGNS = rb"""(?xm)
    (?:^|\r)
    (?: ["']?center["']? \s* :                                      # in front matter
      | \#+ [ \t]+ [*`\[]* (?:ac|t)-[\w-]+ [^\n:]{0,80} : )         # ### ac-name: Title
"""


class FeatureSpecs(Format):
    name = "feature-specs"
    noun = "feature"
    usual_place = ".specs/"
    folders = (".specs",)
    traits = ("traced", "waves-cover-all")
    waivers = MappingProxyType({"express": ("F1", "F2", "F5", "P10", "P11")})
    table = "thresholds"
    precedence, position = 10, 10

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


FORMAT = FeatureSpecs()
