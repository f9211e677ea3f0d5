"""Which files of the working tree are in view, and which spec files are not."""

import os
from functools import cache

from specplumb.formats import all_formats
from specplumb.messages import listed
from specplumb.project.config import Config
from specplumb.project.discovery import Discovery
from specplumb.project.patterns import matches
from specplumb.sources.git import Repository
from specplumb.sources.paths import basename, is_within, parent
from specplumb.sources.working_tree import WorkingTree, walk


@cache
def spec_folder_names() -> frozenset[str]:
    return frozenset(name for each in all_formats().values() for name in each.folders + each.inner_folders)


def list_working_tree(
    root: str, repository: Repository | None, named: tuple[str, ...], config: Config
) -> tuple[WorkingTree, list[str]]:
    """The files, with what git ignores only where it was named; and a sentence for each spec left out."""
    skipped: list[str] = []
    not_checked_out: list[str] = []
    if repository is None:
        files = set(walk(root, "", skipped))
        files.update(file for path in named if path not in files for file in _files_near(root, path, skipped))
    else:
        files, ignored, not_checked_out = repository.listing()
        absent = [
            path
            for path in not_checked_out
            if _is_in_spec_folder(path)
            and _in_scope(path, named)
            and not os.path.lexists(os.path.join(root, path))
        ]
        if absent:
            skipped.append(f"What lies outside this sparse checkout was not checked: {listed(absent, 1)}.")
        _add_ignored(files, ignored, root, named, config, skipped)
    for path in sorted(filter(may_be_spec_folder, files)):
        if (
            _in_scope(path, named)
            and not matches(config.exclude, path + "/")
            and os.path.isdir(os.path.join(root, path))
        ):
            skipped.append(
                f"{path} was not searched: it is a link or another repository. Name it to check it."
            )
    tree = WorkingTree(root, files)
    tree.not_checked_out = frozenset(not_checked_out)
    return tree, skipped


def _add_ignored(
    files: set[str], ignored: list[str], root: str, named: tuple[str, ...], config: Config, skipped: list[str]
) -> None:
    wanted = [path for path in named if any(is_within(path, each.rstrip("/")) for each in ignored)]
    hidden = _ignored_files(root, ignored, wanted, skipped)
    if not hidden:
        return
    discovery = Discovery(WorkingTree(root, files | hidden), config)
    for site in discovery.units_of(hidden):
        unseen = [file for file in site.files if file in hidden]
        if site.path in named or any(is_within(file, path) for path in wanted for file in site.files):
            files.update(unseen)
        elif _in_scope(site.path, named):
            for what in [site.path] if len(unseen) == len(site.files) else unseen:
                skipped.append(f"{what} was not checked: git ignores it. Name it to check it.")
    for path in wanted:
        files.update(file for site in discovery.units_named(path) for file in site.files)


def _ignored_files(root: str, ignored: list[str], wanted: list[str], skipped: list[str]) -> set[str]:
    """An ignored folder is searched only if specs may be in it, or the user named it."""
    hidden = {path for path in ignored if not path.endswith("/")}
    for folder in (path[:-1] for path in ignored if path.endswith("/")):
        if _is_in_spec_folder(folder):
            hidden.update(walk(root, folder, skipped))
    for path in wanted:
        hidden.update(_files_near(root, path, skipped))
    return hidden


def _files_near(root: str, path: str, skipped: list[str]) -> list[str]:
    """What lies below a folder, or beside a file."""
    full = os.path.join(root, path)
    if not path or os.path.islink(full):
        return []
    folder = path if os.path.isdir(full) else parent(path)
    return list(walk(root, folder, skipped)) if folder else [path]


def may_be_spec_folder(path: str) -> bool:
    return "." not in basename(path)[1:] and _is_in_spec_folder(path)


def _is_in_spec_folder(path: str) -> bool:
    return not spec_folder_names().isdisjoint(path.split("/"))


def _in_scope(path: str, named: tuple[str, ...]) -> bool:
    return not named or any(is_within(path, each) or is_within(each, path) for each in named)
