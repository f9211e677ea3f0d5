"""Where the root is, and where the user's paths lie in it."""

import os
from typing import NamedTuple

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats
from specplumb.project.config import FILE_NAMES
from specplumb.project.listing import spec_folder_names
from specplumb.sources.git import Repository, find_repository


class Location(NamedTuple):
    """What the user said about where to look."""

    paths: tuple[str, ...] = ()
    root: str | None = None
    config: str | None = None
    no_git: bool = False


def find_root(location: Location, follows_links: bool = True) -> tuple[str, Repository | None]:
    start = (
        os.path.realpath(location.root)
        if location.root
        else _resolved((*location.paths, ".")[0], follows_links)
    )
    if location.root and not os.path.isdir(start):
        raise CannotCheck(f"--root {location.root} is not a folder.")
    while os.path.islink(start) or not os.path.isdir(start):
        start = os.path.dirname(start)
    repository = None if location.no_git else find_repository(start)
    if location.root:
        return start, repository and repository.rooted_at(start)
    return (repository.root if repository else _project_folder(start)), repository


def _project_folder(start: str) -> str:
    """Without git: a folder marked as a project, else the one that holds the specs, else where we stand."""
    ancestors = [start]
    while (above := os.path.dirname(ancestors[-1])) != ancestors[-1]:
        ancestors.append(above)
    for folder in ancestors:
        if any(os.path.exists(os.path.join(folder, name)) for name in (".git", FILE_NAMES[0])):
            return folder
    for folder, below in zip(ancestors, [None, *ancestors], strict=False):
        names = _root_marks(folder) if below is None else _root_marks(folder) & {os.path.basename(below)}
        if any(os.path.isdir(os.path.join(folder, name)) for name in names):
            return folder
    here = os.path.realpath(".")
    return here if here in ancestors else start


def _root_marks(folder: str) -> set[str]:
    """The folders that would show this one to be a root. Inside a format's own, a general name does not."""
    formats, name = all_formats().values(), os.path.basename(folder)
    is_inside = name in spec_folder_names() or any(name in each.tool_folders for each in formats)
    top, *below = folder.split(os.sep)[-3:]  # an OpenSpec change has a `specs` of its own
    is_inside |= any(
        top in each.folders and not each.gives_way and each.usual_unit("/".join([top, *below, ""]))
        for each in formats
    )
    return {mark for each in formats if not (is_inside and each.gives_way) for mark in each.folders}


def _resolved(path: str, follows_links: bool) -> str:
    """Absolute. A file that is a link stays itself, since git lists the link and not its target."""
    if os.path.isdir(path) and (follows_links or not os.path.islink(path)):
        return os.path.realpath(path)
    folder, name = os.path.split(os.path.abspath(path))
    return os.path.join(os.path.realpath(folder), name)


def relative_to(path: str, root: str, follows_links: bool = True) -> str:
    relative = os.path.relpath(_resolved(path, follows_links), root).replace(os.sep, "/")
    return "" if relative == "." else relative


def within_root(path: str, root: str, follows_links: bool) -> str:
    relative = relative_to(path, root, follows_links)
    if relative.partition("/")[0] == "..":
        as_written = os.path.relpath(path, root).replace(os.sep, "/")
        if as_written.partition("/")[0] != "..":
            return as_written  # a link that leaves the root, which is not followed
        raise CannotCheck(
            f"{path} is outside the root, {root}. Check it in a run of its own, or pass --root."
        )
    return relative
