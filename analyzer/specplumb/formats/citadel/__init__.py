"""Citadel workspaces: `.work/`."""

import re
from functools import cache
from types import MappingProxyType

from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import split_at
from specplumb.sources.source import Source

_ROLES = r"""(?xis)
      (?P<state> state\.json )
    | (?P<schema> schemas/[^/]+\.schema\.json )
    | (?P<active> (?:03-implementation/)? ACTIVE\.md )
    | (?P<retrospective> (?!0[12]-) (?:.*/)? (?:
          (?:[0-9]+-)? retro(?:spective)?s? (?: /.* | \b[^/]* )
        | TSK-[0-9.-]+ [-_.] retro(?:spective)? ) \.md )
    | 01-requirements/.* (?: (?P<requirements>\.md) | (?P<feature>\.feature) )
    | (?P<decision> 02-architecture/decisions/ (?:.*/)? ADR-[^/]*\.md )
    | 03-implementation/ (?:.*/)?
      (?: (?P<gates>PHASE-GATES\.md) | (?P<task>TSK-[^/]*\.md) | (?P<other>[^/]*\.md) )
"""
_NOTES = ("active", "retrospective")
_STATE_SIGNS = rb"(?i)current.?(?:task|phase)|(?:completed|blocked).?tasks|invest"


@cache
def role_of(relative: str) -> str | None:
    """What a file is, by its place in the workspace."""
    match = re.fullmatch(_ROLES, relative)
    return match.lastgroup if match else None


class Citadel(Format):
    name = "citadel"
    noun = "workspace"
    usual_place = ".work/"
    folders = (".work",)
    suffixes = (".md", ".feature", ".json")
    traits = ("traced", "sentences", "ordered-start", "cites-files", "coverage-gates")
    levels = MappingProxyType({"P3": "warning", "P4": "off"})
    table = "citadel"
    forms = MappingProxyType({"requirements": '"- **FR-1**: The system shall …"'})
    has_starter = True
    precedence, position = 50, 20

    def usual_unit(self, path: str) -> str | None:
        place = split_at(path, ".work")
        return place[0] if place else None

    def unusual_unit(self, path: str) -> str | None:
        place = re.search(r"(?:^|/)0(?:1-requirements|2-architecture|3-implementation)/", path)
        return path[: place.start()] if place else None

    def holds(self, relative: str) -> bool:
        return role_of(relative) is not None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        """Other tools keep a `state.json` or notes in `.work/` too."""
        files = [file for file in site.files if role_of(site.relative(file)) not in _NOTES]
        if [site.relative(file) for file in files] != ["state.json"]:
            return bool(files)
        state = source.peek(files[0])
        return not state.rstrip().endswith(b"}") or re.search(_STATE_SIGNS, state) is not None

    def expected_unit(self, path: str) -> str | None:
        return self.usual_unit(path)


FORMAT = Citadel()
