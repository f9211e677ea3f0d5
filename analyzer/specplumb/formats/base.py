"""What a format has to say for discovery to find it and the engine to read it."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from specplumb.sources.paths import is_markdown
from specplumb.sources.source import Source

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

FoundBy = Literal["place", "content", "name"]
"""A usual place; a search of a folder that the user named or configured; or the user's naming
the file itself.
"""


class Site(NamedTuple):
    """Where a unit is: its folder (or its one file) and the files that belong to it."""

    path: str
    format: str
    files: tuple[str, ...]

    def relative(self, file: str) -> str:
        return file[len(self.path) + 1 :] if self.path else file


class Format:
    name: str
    noun: str
    """What one unit is called in the summary."""
    usual_place: str
    """For the message that says where discovery looked."""
    folders: tuple[str, ...] = ()
    """Folder names that are worth a look even when git ignores them."""

    def usual_unit(self, path: str) -> str | None:
        """The unit that a file in a usual place would belong to, from its path alone."""
        raise NotImplementedError

    def unusual_unit(self, path: str) -> str | None:
        """Likewise for a file anywhere else."""
        raise NotImplementedError

    def holds(self, relative: str) -> bool:
        """Whether a file below a unit's folder is one of the unit's. Empty for a unit of one file."""
        return not relative or ("/" not in relative and is_markdown(relative))

    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        """Whether the candidate really is a unit of this format."""
        raise NotImplementedError

    def unit_name(self, path: str) -> str:
        """The name that fingerprints use."""
        return path

    def read(self, loader: "Loader") -> "Unit":
        raise NotImplementedError
