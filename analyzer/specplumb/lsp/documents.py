"""The open documents, and the project that each belongs to."""

import os
from typing import NamedTuple

from pygls.uris import from_fs_path, to_fs_path

from specplumb.formats import all_formats
from specplumb.lsp.workspace import Settings, Workspace
from specplumb.project.config import FILE_NAMES
from specplumb.project.listing import spec_folder_names
from specplumb.project.location import find_root, relative_to


class Document(NamedTuple):
    workspace: Workspace
    path: str


class Documents:
    """A file's project is the one that `specplumb check FILE` would find, whichever folder is open."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._suffixes = tuple(suffix for each in all_formats().values() for suffix in each.suffixes)
        self._uris: dict[Document, str] = {}
        self._known_as: dict[Workspace, str] = {}
        """Each root as the editor spells it, which may be through a link."""
        self.by_uri: dict[str, Document] = {}
        self.workspaces: dict[str, Workspace] = {}

    def open(self, uri: str, text: str) -> None:
        """Raises `CannotCheck`. What could be no part of a spec is not kept."""
        file = to_fs_path(uri) if uri.startswith("file:") else None
        if not (file and file.lower().endswith(self._suffixes)):
            return
        root, repository = find_root(self._settings.location._replace(paths=(file,)))
        path = relative_to(file, root)
        if path.partition("/")[0] == "..":
            return
        if root not in self.workspaces:
            is_a_project = bool(repository or self._settings.location.root or _holds_specs(root))
            self.workspaces[root] = Workspace(root, self._settings, is_a_project)
        document = self.by_uri[uri] = Document(self.workspaces[root], path)
        self._uris[document] = uri
        if file.replace(os.sep, "/").endswith(f"/{path}"):
            self._known_as[document.workspace] = file[: -len(path)]
        document.workspace.edit(path, text)
        document.workspace.reload()

    def close(self, uri: str) -> None:
        if document := self.by_uri.pop(uri, None):
            workspace = document.workspace
            self._uris.pop(document, None)
            workspace.buffers.pop(document.path, None)
            workspace.reload()
            if not any(each.workspace is workspace for each in self.by_uri.values()):
                del self.workspaces[workspace.root]
                self._known_as.pop(workspace, None)

    def uri_of(self, workspace: Workspace, path: str) -> str:
        root = self._known_as.get(workspace, workspace.root)
        return self._uris.get(Document(workspace, path)) or from_fs_path(os.path.join(root, path)) or ""


def _holds_specs(folder: str) -> bool:
    marks = (".git", FILE_NAMES[0], *spec_folder_names())
    return any(os.path.exists(os.path.join(folder, name)) for name in marks)
