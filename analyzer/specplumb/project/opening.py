"""Settles the root, the files and the configuration that a command works on."""

import os
from typing import Literal, NamedTuple

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.project.config import BASELINE_NAME, FILE_NAMES, Config, find_config, read_config
from specplumb.project.listing import list_working_tree
from specplumb.project.location import Location, find_root, relative_to, within_root
from specplumb.sources.git import Repository
from specplumb.sources.source import Source
from specplumb.sources.working_tree import TrackedFiles, WorkingTree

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
    revision: str = "HEAD"
    """The newest commit of the history that goes with the source."""

    @property
    def why_no_git(self) -> str:
        return "--no-git was given" if self.location.no_git else "this is not a git repository"

    @property
    def is_staged(self) -> bool:
        """A commit in the making is checked."""
        return self.view != "working-tree"

    @property
    def prefix(self) -> str:
        """What a forge puts before our paths: the root, if it is a folder below the top level."""
        return relative_to(self.root, self.repository.top_level) if self.repository else ""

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


def open_project(location: Location, view: View = "working-tree", tip: str | None = None) -> Project:
    """`tip` is the commit to read in place of what is staged, unless it is checked out."""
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
    if tip and (commit := repository.commit(tip)) != repository.head:
        if commit is None:
            raise CannotCheck(f"{tip} names no commit here.")
        repository, view = repository.as_of(commit), "index"
        project = project._replace(repository=repository)
    if repository.head and not tip:
        repository.prepare_difference(repository.head)
    index = repository.index(foreseen=(*FILE_NAMES, BASELINE_NAME, *named))
    all_formats()  # while git works
    project = project._replace(source=index if view == "index" else TrackedFiles(root, index))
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
    if project.is_staged and project.source.lists(path):
        return read_config(project.source, path, given)
    folder, name = os.path.split(os.path.realpath(given))
    return read_config(WorkingTree(folder, [name]), name, given)
