"""Finds the units that paths belong to."""

from collections.abc import Iterable, Iterator

from specplumb.formats import all_formats
from specplumb.formats.base import Format, FoundBy
from specplumb.model.site import Site
from specplumb.project.config import Config
from specplumb.project.patterns import matches
from specplumb.sources.source import Source


class Discovery:
    def __init__(self, source: Source, config: Config) -> None:
        self._source = source
        self._config = config
        self._judged: dict[object, Site | None] = {}
        """So that naming each file of a unit does not list the unit again for each."""
        self._suffixes = tuple({suffix for each in all_formats().values() for suffix in each.suffixes})

    def is_excluded(self, path: str) -> bool:
        return matches(self._config.exclude, path)

    def is_in_view(self, path: str) -> bool:
        return not self.is_excluded(path) and self._source.exists(path)

    def units_of(self, paths: Iterable[str]) -> list[Site]:
        """The units, in usual or configured places, that these files belong to or were deleted from."""
        files = self.candidates(paths)
        sites = {site for each in all_formats().values() for site in self._recognised(each, files, "place")}
        for name, patterns in self._config.paths.items():
            configured = [file for file in files if matches(patterns, file)]
            sites.update(self._recognised(all_formats()[name], configured, "content"))
        return sorted(sites)

    def units_named(self, path: str) -> list[Site]:
        """The units at a path that the user named, by their content if it is no usual place."""
        files = self._source.under(path)
        sites = self.units_of(files)
        # A lone document, such as a review, does not say that the rest of a folder was found.
        if any(not site.is_one_file or site.path == path for site in sites):
            return sites
        taken = {file for site in sites for file in site.files}
        for each in all_formats().values():
            candidates = [file for file in self.candidates(files) if file not in taken]
            for site in self._recognised(each, candidates, "name" if files == [path] else "content"):
                if taken.isdisjoint(site.files):
                    taken.update(site.files)
                    sites.append(site)
        return sorted(sites)

    def site_at(self, spec_format: Format, path: str) -> Site:
        """The files that a unit at this path would have."""
        site = Site(path, spec_format.name, ())
        held = (file for file in self._source.under(path) if spec_format.holds(site.relative(file)))
        return site._replace(files=tuple(file for file in held if self.is_in_view(file)))

    def candidates(self, paths: Iterable[str]) -> list[str]:
        """Those that could be part of a spec, by their names."""
        return [
            path for path in paths if path.lower().endswith(self._suffixes) and not self.is_excluded(path)
        ]

    def _recognised(self, spec_format: Format, files: list[str], found_by: FoundBy) -> Iterator[Site]:
        unit_of = spec_format.usual_unit if found_by == "place" else spec_format.unusual_unit
        for path in dict.fromkeys(map(unit_of, files)):
            key = spec_format.name, path, found_by
            if path is not None and key not in self._judged:
                site = self.site_at(spec_format, path)
                self._judged[key] = site if self._is_unit(spec_format, site, found_by) else None
            if found := self._judged.get(key):
                yield found

    def _is_unit(self, spec_format: Format, site: Site, found_by: FoundBy) -> bool:
        rivals = all_formats().values() if spec_format.gives_way and found_by == "place" else ()
        is_claimed = any(each.claims(site, self._source) for each in rivals)
        return bool(site.files) and not is_claimed and spec_format.recognises(site, self._source, found_by)
