"""Kiro: `.kiro/specs/<feature>/`, and the layouts of the tools that copy its three files."""

import re
from types import MappingProxyType

from specplumb.formats.base import FeatureFormat, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, join, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import searchable

FILES = ("requirements.md", "bugfix.md", "design.md", "tasks.md")
_SPEC_KITS = ("spec.md", "plan.md")
_SIGNS = rb"#+ +requirement +[0-9]|_requirements: *[0-9]|[0-9]\.[0-9]+ when .* shall "


class Kiro(FeatureFormat):
    name = "kiro"
    noun = "feature"
    usual_place = ".kiro/specs/"
    folders = (".kiro", ".spec-workflow")
    traits = ("traced", "sentences", "offers-ears", "positional", "open-ids", "cites-files")
    levels = MappingProxyType({"P3": "warning", "P4": "note", "P10": "warning", "EARS1": "note"})
    forms = MappingProxyType(
        {
            "requirements": '"### Requirement 1: Title" above a numbered list of criteria',
            "tasks": '"- [ ] 1. Title", with "_Requirements: 1.1_" below it',
        }
    )
    has_starter = True
    precedence, position = 20, 30

    def usual_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if "/specs/" in f"/{path}" else None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        files = [file for name in FILES if (file := self.file_named(site, name))]
        if found_by == "place" and _is_in_own_folder(site.path):
            is_spec_kits = "/.kiro/" not in f"/{site.path}" and (
                site.path.endswith("/checklists") or all(self.file_named(site, each) for each in _SPEC_KITS)
            )
            return bool(files) and not is_spec_kits
        if found_by == "place":
            # A plain `specs/` may be anything, and Spec Kit keeps a checklist named requirements.md.
            is_other = self.file_named(site, "spec.md") or re.search(
                r"(?:^|/)(?:checklists|openspec|\.specs)(?:/|$)", site.path
            )
            if is_other or not self.file_named(site, "requirements.md"):
                return False
            if self.file_named(site, "tasks.md"):
                return True
        return any(re.search(_SIGNS, searchable(source.peek(file))) for file in files)

    def claims(self, site: Site, source: Source) -> bool:
        if site.is_one_file or site.format == self.name:
            return False
        return "/.kiro/" in f"/{site.path}/" or (
            "/specs/" in f"/{site.path}/" and self.recognises(site, source, "place")
        )

    def expected_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if _is_in_own_folder(parent(parent(path))) else None

    def unit_name(self, path: str) -> str:
        """Without any folder between `specs` and the feature, so that archiving keeps the name."""
        above, found, _ = path.rpartition(".kiro/specs/")
        return join(above + ".kiro", basename(path)) if found else path


def _is_in_own_folder(path: str) -> bool:
    return any(f"/{folder}/specs/" in f"/{path}/" for folder in (".kiro", ".spec-workflow", ".claude"))


FORMAT = Kiro()
