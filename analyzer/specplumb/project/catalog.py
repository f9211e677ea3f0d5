"""The units of one source, and what was made of them, while the files that it rests on stay the same."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeVar

from specplumb.formats import all_formats
from specplumb.model.site import Site
from specplumb.project.cache.memory import Memory
from specplumb.project.config import Config
from specplumb.project.discovery import Discovery
from specplumb.project.opening import Project
from specplumb.project.targets import find_sites
from specplumb.sources.hashing import digest
from specplumb.sources.overlay import Overlay
from specplumb.sources.source import Source

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.project.lookups import Lookup
    from specplumb.project.surroundings import Surroundings

_Value = TypeVar("_Value")


class Basis(NamedTuple):
    """What a result rests on besides its unit's files and the configuration."""

    lookups: "tuple[Lookup, ...]" = ()
    """Other files."""
    outside: tuple[str, ...] = ()
    """What no file tells, such as "history". A result that rests on any of it is not kept."""


class Result(Protocol):
    """Anything that is made of a unit. To be kept on disk it must be tuples all the way down."""

    @property
    def basis(self) -> Basis: ...


class Catalog:
    """A source never changes. After an edit, ask the catalog that `over` or `with_buffers` gives.

    The two share a memory, so the second makes anew only what the edit touched.
    """

    def __init__(self, project: Project, memory: Memory | None = None) -> None:
        self.project = project
        self.memory = memory or Memory()
        self._lookups: dict[Site, tuple[Lookup, ...]] = {}
        self._last_read: tuple[Site, Unit] | None = None

    @staticmethod
    def lasting(project: Project) -> "Catalog":
        """For a process that is asked again and again: it keeps every unit and result."""
        return Catalog(project, Memory(is_lasting=True))

    def over(self, source: Source, config: Config | None = None, revision: str | None = None) -> "Catalog":
        """The same project as another source has it: the working tree afresh, the index or a revision."""
        project = self.project._replace(
            source=source, config=config or self.project.config, revision=revision or self.project.revision
        )
        other = Catalog(project, self.memory)
        other._lookups = dict(self._lookups)
        return other

    def with_buffers(self, buffers: Mapping[str, bytes | None]) -> "Catalog":
        """With unsaved text in place of some files."""
        return self.over(Overlay(self.project.source, buffers))

    def edited(self, source: Source) -> "Catalog":
        """As `over`, where only the text of specs differs: what is known of the other files still holds."""
        other = self.over(source)
        other.surroundings = self.surroundings.with_specs_of(other.project)
        return other

    @cached_property
    def discovery(self) -> Discovery:
        return Discovery(self.project.source, self.project.config)

    @cached_property
    def surroundings(self) -> "Surroundings":
        from specplumb.project.surroundings import Surroundings

        return Surroundings(self.project, self.memory)

    def sites(self, skipped: list[str]) -> list[Site]:
        """Every unit, or those of the named paths. Finding none is an error, unless they are excluded."""
        return find_sites(self.project, self.discovery, skipped)

    def affected_by(self, paths: Collection[str]) -> list[Site]:
        """The units that hold these files, and those whose last result looked at one of them."""
        looked = (
            site
            for site, lookups in self._lookups.items()
            if any(each.concerns(path) for each in lookups for path in paths)
        )
        others = self.discovery.units_of(file for site in looked for file in site.files)
        return sorted({*self.discovery.units_of(paths), *others})

    def looked_at(self, site: Site) -> list[str]:
        """The paths outside a unit that its last result asked about."""
        return [each.path for each in self._lookups.get(site, ())]

    def unit(self, site: Site) -> "Unit":
        if self._last_read is None or self._last_read[0] != site:
            self._last_read = None  # so that a run never holds two huge units at once
            self._last_read = site, self._lasting_unit(site) if self.memory.is_lasting else self._read(site)
        return self._last_read[1]

    def recall(self, site: Site, what: object) -> Result | None:
        """A result that was kept and still holds. `what` tells the results of one unit apart."""
        if not self.memory.is_in_use:
            return None
        slot = _slot(site, what)
        known: Result | None = self.memory.get({slot: self._stamp(site.files)}).get(slot)
        if known is None or not all(each.holds_in(self.surroundings) for each in known.basis.lookups):
            return None
        self._lookups[site] = known.basis.lookups
        return known

    def keep(self, site: Site, what: object, result: Result) -> None:
        """Call `recall` first: it takes the files' ids before they are read."""
        self._lookups[site] = result.basis.lookups
        if self.memory.is_in_use and not (result.basis.outside or self.project.source.saw_edit):
            self.memory.put(_slot(site, what), self._stamp(site.files), result)

    def for_each(
        self, site: Site, paths: Sequence[str], shared_files: Sequence[str], make: Callable[[str], _Value]
    ) -> list[_Value]:
        """A value for each file of a large unit, so that an edit costs only its own file."""
        if not self.memory.is_in_use:
            return list(map(make, paths))
        source = self.project.source
        shared = _digest(
            (self.project.config.settings, [(each, source.content_id(each)) for each in shared_files])
        )
        stamps = {f"{site.format}\0{site.path}\0{path}": shared + source.content_id(path) for path in paths}
        values = self.memory.get(stamps)
        for path, (slot, stamp) in zip(paths, stamps.items(), strict=True):
            if slot not in values:
                values[slot] = make(path)
                if not source.saw_edit:
                    self.memory.put(slot, stamp, values[slot])
        return [values[slot] for slot in stamps]

    def _lasting_unit(self, site: Site) -> "Unit":
        # The side that is compared with has a slot of its own, or each would push the other out.
        slot, stamp = _slot(site, ("unit", self.project.revision == "HEAD")), self._stamp(site.files)
        unit: Unit = self.memory.held(slot, stamp) or self._read(site)
        if not self.project.source.saw_edit:
            self.memory.hold(slot, stamp, unit)
        return unit

    def _read(self, site: Site) -> "Unit":
        from specplumb.readers.loader import Loader

        spec_format, project = all_formats()[site.format], self.project
        name = spec_format.unit_name(site.path)
        unit = spec_format.read(Loader(site, name, project.source, project.config.settings, self))
        if not any(file.holds for file in unit.files):
            return unit  # its format has no second pass, which takes time to import
        from specplumb.readers.accounting.leftovers import accounted_for

        return accounted_for(unit)

    @cached_property
    def _config_stamp(self) -> str:
        return _digest(self.project.config)

    def _stamp(self, files: Sequence[str]) -> str:
        return repr((self._config_stamp, files, list(map(self.project.source.content_id, files))))


def _slot(site: Site, what: object) -> str:
    return repr((what, site.format, site.path))


def _digest(value: object) -> str:
    return digest(ascii(value).encode())
