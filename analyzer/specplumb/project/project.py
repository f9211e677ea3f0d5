"""Settles the root, the files and the configuration that a command works on."""

import os
from typing import TYPE_CHECKING, Literal, NamedTuple

from specplumb import shipped
from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.formats.base import Site
from specplumb.project.cache.memo import Memo
from specplumb.project.config import FILE_NAMES, Config, find_config, read_config
from specplumb.project.discovery import Discovery
from specplumb.project.listing import list_working_tree
from specplumb.project.location import Location, find_root, relative_to, within_root
from specplumb.sources.git import Repository
from specplumb.sources.paths import matcher
from specplumb.sources.source import Source
from specplumb.sources.working_tree import WorkingTree

if TYPE_CHECKING:
    from specplumb.model.unit import Unit
    from specplumb.project.cache.store import Cache
    from specplumb.sources.snapshot import Snapshot

View = Literal["working-tree", "tracked", "index"]
"""Everything on disk that git does not ignore; only tracked files, read from disk; or the index."""


class Project(NamedTuple):
    root: str
    repository: Repository | None
    source: Source
    config: Config
    location: Location
    named: tuple[str, ...] = ()
    """The user's paths, relative to the root."""
    skipped: tuple[str, ...] = ()
    """What is left out of every run on this project, and why."""
    view: View = "working-tree"
    staged: "Snapshot | None" = None
    """The index, when a commit in the making is checked."""
    cache: "Cache | None" = None
    revision: str = "HEAD"
    """The newest commit of the history that goes with the source."""

    @property
    def why_no_git(self) -> str:
        return "--no-git was given" if self.location.no_git else "this is not a git repository"

    @property
    def discovery(self) -> Discovery:
        return Discovery(self.source, self.config)

    def find_sites(self, skipped: list[str]) -> list[Site]:
        """Every unit, or those of the named paths. Finding none is an error, unless they are excluded."""
        discovery = self.discovery
        found = {path: discovery.units_named(path) for path in self.named}
        sites = (
            sorted({site for each in found.values() for site in each})
            if found
            else discovery.units_of(self.source.paths)
        )
        for name, patterns in () if found else self.config.paths.items():
            files = [file for site in sites if site.format == name for file in site.files]
            skipped += [
                f'paths.{name} in the configuration has "{each}", where no such spec was found.'
                for each in patterns
                if not any(map(matcher((each,)), files))
            ]
        empty = [path for path in found if not found[path]]
        excluded = [path for path in empty if discovery.is_excluded(path)]
        if not sites and not (found and len(excluded) == len(found)):
            where = ", ".join(path or self.root for path in empty) or self.root
            places = ", ".join(each.usual_place for each in all_formats().values())
            hints = [
                *self.skipped,
                *(["The configuration excludes some paths."] if self.config.exclude else []),
            ]
            raise CannotCheck(" ".join([f"No spec document found in {where}. Looked for {places}.", *hints]))
        for path in empty:
            skipped.append(
                f"{path} was not checked: "
                + ("the configuration excludes it." if path in excluded else "it holds no spec document.")
            )
        return sites

    def read(self, site: Site) -> "Unit":
        from specplumb.readers.loader import Loader

        settings = self.config.settings
        return all_formats()[site.format].read(
            Loader(site, self.source, settings, Memo(self.cache, self.source, settings))
        )

    def with_cache(self) -> "Project":
        """The caller closes it. There is none outside git."""
        if self.repository is None:
            return self
        from specplumb.project.cache.store import Cache

        code = [shipped.PACKAGE, shipped.schemas_folder(), *self.config.registry.code_paths]
        return self._replace(cache=Cache(self.repository.git_dir, code))

    def from_top_level(self, path: str) -> str:
        """A path as a forge knows it, which differs if the root is a folder below the top level."""
        top_level = self.repository.top_level if self.repository else self.root
        return path if top_level == self.root else f"{relative_to(self.root, top_level)}/{path}"

    def config_in(self, source: Source) -> Config:
        """The configuration as another source has it."""
        path = self.config_path
        if path is None:
            return find_config(source)
        return read_config(source, path, path) if source.exists(path) else self.config

    @property
    def config_path(self) -> str | None:
        """The file given with --config, relative to the root."""
        return self.location.config and relative_to(self.location.config, self.root)


def open_project(location: Location, view: View = "working-tree") -> Project:
    for path in location.paths:
        if view == "working-tree" and not os.path.lexists(path):
            raise CannotCheck(f"{path} does not exist.")
    # To git, a link to a folder is a file of its own.
    follows_links = view == "working-tree"
    root, repository = find_root(location, follows_links)
    named = tuple(dict.fromkeys(within_root(path, root, follows_links) for path in location.paths))
    project = Project(root, repository, WorkingTree(root, FILE_NAMES), Config(), location, named, view=view)
    if view == "working-tree":
        project = project._replace(config=_config(project))
        source, skipped = list_working_tree(root, repository, named, project.config)
        return project._replace(source=source, skipped=tuple(skipped))
    if repository is None:
        raise CannotCheck(f"Reading what is staged needs git, and {project.why_no_git}.")
    from specplumb.sources.snapshot import read_index

    index = read_index(repository)
    project = project._replace(
        staged=index, source=index if view == "index" else WorkingTree(root, index.entries)
    )
    if (
        not index.lists(FILE_NAMES[0])
        and not location.config
        and os.path.exists(os.path.join(root, FILE_NAMES[0]))
    ):
        project = project._replace(skipped=(f"{FILE_NAMES[0]} was not used: git does not track it.",))
    return project._replace(config=_config(project))


def load_config(location: Location) -> Config:
    """For a command that needs no listing of the files."""
    root, repository = find_root(location)
    return _config(Project(root, repository, WorkingTree(root, FILE_NAMES), Config(), location))


def _config(project: Project) -> Config:
    given, path = project.location.config, project.config_path
    if given is None or path is None:
        return find_config(project.source)
    if project.staged and project.staged.lists(path):
        return read_config(project.source, path, given)
    folder, name = os.path.split(os.path.realpath(given))
    return read_config(WorkingTree(folder, [name]), name, given)
