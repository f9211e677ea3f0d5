"""Keeps the client's diagnostics current as documents, files, the branch and the configuration change."""

import asyncio
from functools import partial
from urllib.parse import unquote

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from specplumb import __version__
from specplumb.errors import CannotCheck
from specplumb.lsp.diagnostics import diagnostic
from specplumb.lsp.documents import Documents
from specplumb.lsp.places import Places
from specplumb.lsp.workspace import Settings, Workspace

_TYPING_SECONDS = 0.003
"""Long enough for edits that queued up behind a slow check to be read, and checked as one."""
_LOOKING_SECONDS = 1.0


class Server(LanguageServer):
    def __init__(self, settings: Settings) -> None:
        # pygls would apply a partial edit to the wrong line after a U+2028, so whole texts are asked for.
        super().__init__("specplumb", __version__, text_document_sync_kind=types.TextDocumentSyncKind.Full)
        self.documents = Documents(settings)
        self.has_seen_files_change = False
        self.is_ending = False
        self._timer: asyncio.TimerHandle | None = None
        self._touched: dict[str, None] = {}
        self._published: dict[str, list[types.Diagnostic]] = {}
        self._said: set[str] = set()

    def places(self, workspace: Workspace) -> Places:
        return Places(workspace, self.workspace.position_codec, partial(self.documents.uri_of, workspace))

    def check_soon(self, uri: str | None = None) -> None:
        """A spec that was touched is answered even if nothing changed, and after the others."""
        self._touched |= {uri: None} if uri else {}
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_TYPING_SECONDS, self._publish)

    def keep_looking(self) -> None:
        """What the client reports of other files waits for this, since a build sends thousands of events."""
        asyncio.get_running_loop().call_later(_LOOKING_SECONDS, self.keep_looking)
        self.look(self.has_seen_files_change)
        self.has_seen_files_change = False
        # pygls keeps the future of every edit that it has handled, which is 2 KB a keystroke.
        futures = self.protocol._request_futures
        for name in [name for name, future in futures.items() if future.done()]:
            del futures[name]

    def look(self, is_known_to_differ: bool = False) -> None:
        for workspace in self.documents.workspaces.values():
            if is_known_to_differ or workspace.has_changed_on_disk():
                workspace.reload()
                self.check_soon()

    def tell(self, message: str, kind: types.MessageType) -> None:
        self.window_show_message(types.ShowMessageParams(kind, f"specplumb: {message}"))

    def log(self, message: str) -> None:
        self.window_log_message(types.LogMessageParams(types.MessageType.Warning, message))

    def _publish(self) -> None:
        if self.is_ending:  # the output may be closed
            return
        current: dict[str, list[types.Diagnostic]] = {}
        specs: set[str] = set()
        failures: list[str] = []
        skipped: list[str] = []
        for workspace in self.documents.workspaces.values():
            try:
                places, checked = self.places(workspace), workspace.checked()
                for finding in (each for result in checked.values() for each in result.findings):
                    current.setdefault(places.uri_of(finding.span.path), []).append(
                        diagnostic(finding, places)
                    )
            except Exception as error:  # one project must not keep the others from being checked
                cause = str(error) if isinstance(error, CannotCheck) else f"It crashed: {error!r}."
                failures.append(f"The specs in {workspace.root} are not being checked. {cause}")
                continue
            specs.update(
                places.uri_of(each) for site in checked for each in workspace.buffers.keys() & site.files
            )
            failures += [each for result in checked.values() for each in result.crashes]
            skipped += [each for result in checked.values() for each in result.skipped]
        self._say_once(failures, skipped)
        changed = [uri for uri in self._published | current if self._published.get(uri) != current.get(uri)]
        touched = [uri for uri in self._touched if uri in specs or uri in changed]
        for uri in [*(each for each in changed if each not in touched), *touched]:
            document = self.workspace.text_documents.get(unquote(uri))
            version = document.version if document else None
            self.text_document_publish_diagnostics(
                types.PublishDiagnosticsParams(uri, current.get(uri, []), version)
            )
        self._published, self._touched = current, {}

    def _say_once(self, failures: list[str], skipped: list[str]) -> None:
        """Again only after it has been over."""
        for message in dict.fromkeys(each for each in failures if each not in self._said):
            self.tell(message, types.MessageType.Error)
        for message in dict.fromkeys(each for each in skipped if each not in self._said):
            self.log(message)
        self._said = {*failures, *skipped}
