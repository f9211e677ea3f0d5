"""What a format says about itself: where its units are, and which rules suit it at which levels."""

import os
from abc import ABC, abstractmethod
from collections.abc import Mapping
from importlib import import_module
from types import MappingProxyType, ModuleType
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from specplumb.errors import CannotCheck, Miswired
from specplumb.model.levels import Level
from specplumb.model.site import Site
from specplumb.sources.paths import basename, is_markdown, parent
from specplumb.sources.source import Source

if TYPE_CHECKING:
    from datetime import date

    from specplumb.model.unit import Unit
    from specplumb.readers.loader import Loader

FoundBy = Literal["place", "content", "name"]
"""A usual place; a search of a folder that the user named or configured; or naming the file itself."""

Trait = Literal[
    "traced",  # it has requirements, and tasks that may trace them
    "sentences",  # each requirement is one sentence, which the wording rules can judge
    "offers-ears",  # its template uses EARS, and authors are free to stray from it
    "positional",  # the ids of its requirements are positions
    "open-ids",  # it lets each document choose its series of ids, and cite those of others
    "ordered-start",  # a task may not even be started before its dependencies are done
    "waves-cover-all",  # once one task has a wave, all must
    "uncited-tasks",  # nothing refers to a task by its id
    "coverage-gates",  # it says how much of a task's code the tests must run
    "cites-files",  # its rules look for files outside it, so deleting one can break it
]
"""What the shared rules ask of a format, in place of its name."""

_OWN_FILES = ("spec.md", "requirements.md", "bugfix.md", "plan.md", "design.md", "tasks.md")
"""In a folder `tasks`, these show a feature of that name, not more tasks of the one above."""
_NOTHING: Mapping[str, Any] = MappingProxyType({})


class Start(NamedTuple):
    """What a new spec is made from."""

    slug: str
    """Lower case, with hyphens."""
    title: str
    """Plain words, with no markup in them."""
    today: "date"
    root: str
    source: Source

    def require_free(self, path: str) -> str:
        if os.path.lexists(os.path.join(self.root, path)):
            raise CannotCheck(f"{path} exists already.")
        return path


class Format(ABC):
    """A format's package exports one as `FORMAT`, and has a module `reader` with `read(loader) -> Unit`."""

    name: str
    noun: str
    """What one unit is called in the summary."""
    usual_place: str
    """For the message that says where discovery looked."""
    traits: tuple[Trait, ...]
    levels: Mapping[str, Level] = _NOTHING
    """By code, where a shared rule's default level differs for this format."""
    waivers: Mapping[str, tuple[str, ...]] = _NOTHING
    """By a unit's `mode`, the codes of the rules that do not run on it."""
    forms: Mapping[str, str] = _NOTHING
    """How to write "requirements" and "tasks" so that they are read, for the advice on text that was not."""
    table: str | None = None
    """The name of its table in the configuration, if it has one. Its module `settings` describes that."""
    has_starter: bool = False
    """Its module `starter` has `files(start)`, which gives `new` the text of each file by its path."""

    suffixes: tuple[str, ...] = (".md", ".markdown")
    folders: tuple[str, ...] = ()
    """The folders at a project's root that hold its units. They are worth a look even if git ignores them."""
    inner_folders: tuple[str, ...] = ()
    """Likewise, but at no fixed depth, so that they do not tell where the root is."""
    tool_folders: tuple[str, ...] = ()
    """Its tool's own folders, which are no project's root."""
    gives_way: bool = False
    """Its usual place is so general that it must leave alone what another format claims."""
    precedence: int = 100
    """Outside the usual places, the format with the lowest is tried first."""
    position: int = 100
    """Where it stands when the formats of a rule are listed."""

    @abstractmethod
    def usual_unit(self, path: str) -> str | None:
        """The unit that a file in a usual place would belong to, from its path alone."""

    @abstractmethod
    def unusual_unit(self, path: str) -> str | None:
        """Likewise for a file anywhere else."""

    @abstractmethod
    def recognises(self, site: Site, source: Source, found_by: FoundBy) -> bool:
        """Whether the candidate really is a unit of this format."""

    def holds(self, relative: str) -> bool:
        """Whether a file below a unit's folder is one of the unit's. Empty for a unit of one file."""
        return not relative or ("/" not in relative and is_markdown(relative))

    def claims(self, site: Site, source: Source) -> bool:
        """Whether what a format that gives way has found is really a part of this format."""
        return False

    def expected_unit(self, path: str) -> str | None:
        """The folder to name as passed over, if a file that stands where its specs do is in no unit."""
        return None

    def companions(self, site: Site) -> tuple[str, ...]:
        """Folders that a unit explains, so that nothing in them is named as passed over."""
        return ()

    def archived_part(self, path: str, name: str, source: Source) -> str | None:
        """The folder of a unit's part, if that has gone to an archive which is no longer read."""
        return None

    def unit_name(self, path: str) -> str:
        """The name that fingerprints use."""
        return path

    def settings(self) -> type[Any]:
        """A named tuple whose fields have descriptions and defaults."""
        kind: type[Any] = self._module("settings").TABLE
        return kind

    def starter(self, start: Start) -> dict[str, str]:
        files: dict[str, str] = self._module("starter").files(start)
        return files

    def read(self, loader: "Loader") -> "Unit":
        unit: Unit = self._module("reader").read(loader)
        if "traced" not in self.traits and (unit.requirements or any(task.traces for task in unit.tasks)):
            raise Miswired(
                f'The format {self.name} lacks the trait "traced", so no rule would check its traces.'
            )
        return unit

    def _module(self, name: str) -> ModuleType:
        """Discovery needs every format's places, but a project uses few of the formats."""
        return import_module(f"{type(self).__module__}.{name}")


class FeatureFormat(Format):
    """A unit is a folder, any Markdown file of which may define or cite."""

    def unusual_unit(self, path: str) -> str | None:
        folder = parent(path)
        if not is_markdown(path) or _is_a_template(folder):
            return None
        return (
            parent(folder)
            if basename(folder) == "tasks" and basename(path).lower() not in _OWN_FILES
            else folder
        )

    def holds(self, relative: str) -> bool:
        name = relative.removeprefix("tasks/")
        return "/" not in name and is_markdown(name) and (name == relative or name.lower() not in _OWN_FILES)

    @staticmethod
    def file_named(site: Site, name: str) -> str | None:
        return next((file for file in site.files if site.relative(file).lower() == name), None)


def _is_a_template(folder: str) -> bool:
    """As `specs/templates` and `templates/specs` are."""
    return any(name.strip("_.").lower() in ("template", "templates") for name in folder.split("/")[-2:])
