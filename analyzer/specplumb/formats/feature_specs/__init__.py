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
_SURE_SIGNS = rb"(?:^|[\r\n])(?:\W?cent(?:er|re)\w*\W*:|>\W*(?:traces|center)\W*:)"
_IDS = rb"[#*]\W*(?:ac|t|da|sc)-\w"


class FeatureSpecs(Format):
    name = "feature-specs"
    noun = "feature"
    usual_place = ".specs/"
    folders = (".specs",)
    traits = ("traced", "waves-cover-all", "cites-files")
    waivers = MappingProxyType({"express": ("F1", "F2", "F5", "P10", "P11")})
    table = "thresholds"
    forms = MappingProxyType({"requirements": '"### ac-name: Title"', "tasks": '"### t-name: Title"'})
    has_starter = True
    precedence, position = 10, 10

    def usual_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if split_at(path, ".specs") else None

    def unusual_unit(self, path: str) -> str | None:
        return parent(path) if is_markdown(path) else None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        spec_files = [file for file in site.files if basename(file).lower() in SPEC_FILES]
        if found_by != "place":
            return any(re.search(_SIGNS, searchable(source.peek(file))) for file in spec_files)
        # Many conventions use `.specs/`, and most of them have a spec.md.
        if any(basename(file).lower() in SPEC_FILES[:2] for file in spec_files):
            return True
        has_spec = any(basename(file).lower() == "spec.md" for file in site.files)
        for data in map(source.peek, spec_files):
            text = searchable(data)
            # A file with only headings, or one that cannot be read, shows no other convention.
            if re.search(_SURE_SIGNS, text) or (
                not has_spec and (re.search(_IDS, data) or not re.sub(rb"#.*", b"", text).strip())
            ):
                return True
        return False

    def claims(self, site: Site, source: Source) -> bool:
        return (
            not site.is_one_file and "/.specs/" in f"/{site.path}/" and self.recognises(site, source, "place")
        )

    def expected_unit(self, path: str) -> str | None:
        place = split_at(path, ".specs")
        return (
            join(place[0], "/".join(place[1][:-1][:2])).rstrip("/")
            if place and len(place[1]) > 1
            else place and path
        )

    def unit_name(self, path: str) -> str:
        """Without the stage, so that archiving a feature keeps its name."""
        place = split_at(path, ".specs")
        return join(parent(place[0]), basename(path)) if place else path


FORMAT = FeatureSpecs()
