"""tlc: `.specs/features/<feature>/`, with `spec.md` and `tasks.md`."""

from types import MappingProxyType

from specplumb.formats.base import FeatureFormat, FoundBy
from specplumb.model.site import Site
from specplumb.sources.paths import basename, join, parent, split_at
from specplumb.sources.source import Source


class Tlc(FeatureFormat):
    name = "tlc"
    noun = "feature"
    usual_place = ".specs/features/"
    folders = (".specs",)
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
            "requirements": 'a row such as "| LOAN-01 | story |" in a table of requirements',
            "tasks": '"### T1: Title", with "**Requirement**: LOAN-01" below it',
        }
    )
    precedence, position = 25, 55

    def usual_unit(self, path: str) -> str | None:
        return self.unusual_unit(path) if "/.specs/features/" in f"/{path}" else None

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        spec = self.file_named(site, "spec.md")
        if found_by == "place":
            return bool(spec) or (
                self.file_named(site, "tasks.md") is not None and not self.file_named(site, "requirements.md")
            )
        return spec is not None and b"requirement traceability" in source.peek(spec).lower()

    def unit_name(self, path: str) -> str:
        """As for feature specs, which baselines took these folders for."""
        place = split_at(path, ".specs")
        return join(parent(place[0]), basename(path)) if place else path

    def companions(self, site: Site) -> tuple[str, ...]:
        """The folders beside `features` hold the project's notes."""
        return (site.path.rpartition("/features/")[0],)


FORMAT = Tlc()
