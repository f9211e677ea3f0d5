"""Spec Kit: `specs/<feature>/`, known by its content, since many repositories have an unrelated `specs/`."""

import re
from types import MappingProxyType

from specplumb.errors import Unreadable
from specplumb.formats.base import FeatureFormat, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, parent
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

FILES = ("spec.md", "plan.md", "tasks.md")
_LINE_START = rb"(?:^|[\r\n])(?:[0-9]+\.[ \t]|x\]|[^a-z0-9\r\n]){0,16}"
_SPEC_SIGNS = _LINE_START + rb"(?:n?fr[-_]?|user story |us-?)[0-9]"
_TASK_SIGNS = _LINE_START + rb"t(?:ask ?)?-?[0-9]"


class SpecKit(FeatureFormat):
    name = "speckit"
    noun = "feature"
    usual_place = "specs/ (Spec Kit)"
    folders = ("specs",)
    tool_folders = (".specify",)
    gives_way = True
    traits = ("traced", "sentences", "open-ids", "cites-files")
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
    forms = MappingProxyType(
        {
            "requirements": '"- **FR-001**: text" or "### User Story 1 - Title"',
            "tasks": '"- [ ] T001 [US1] text"',
        }
    )
    has_starter = True
    precedence, position = 30, 40

    def usual_unit(self, path: str) -> str | None:
        if "/specs/" not in f"/{path}":
            return None
        # An installed extension or preset brings specs of its own.
        is_vendored = ".specify/" in path and ".specify/specs/" not in path
        is_a_checklist = re.search(r"specs/.+/checklists/[^/]*$", path)
        is_a_delta = "/openspec/archive/" in f"/{path}"
        return None if is_vendored or is_a_checklist or is_a_delta else self.unusual_unit(path)

    def unusual_unit(self, path: str) -> str | None:
        part = re.fullmatch(r"((?:.*/)?specs/[^/]+)/(spec/[^/]+)", path)
        return part[1] if part and self.holds(part[2]) else super().unusual_unit(path)

    def holds(self, relative: str) -> bool:
        """A long spec may be split into the files of `spec/`."""
        is_a_part = parent(relative) == "spec" and basename(relative).lower() not in FILES
        return super().holds(basename(relative) if is_a_part else relative)

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        spec, plan, tasks = (self.file_named(site, name) for name in FILES)
        is_numbered = re.match("[0-9]{3}-", basename(site.path))
        if found_by == "place" and (
            (spec and (plan or tasks or is_numbered)) or (plan and tasks and is_numbered)
        ):
            return True
        try:
            signs = ((spec, _SPEC_SIGNS), (tasks, _TASK_SIGNS))
            return any(
                file and re.search(sign, decode(source.read(file)).searchable()) for file, sign in signs
            )
        except Unreadable:
            return True  # so that it is reported

    def expected_unit(self, path: str) -> str | None:
        is_spec = basename(path).lower() in (*FILES, "requirements.md") and "/checklists/" not in path
        return self.usual_unit(path) if is_spec and "openspec/" not in path else None


FORMAT = SpecKit()
