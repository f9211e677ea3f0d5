"""The messages of the protocol, each handed to what answers it."""

import contextlib
import logging
import os
from collections.abc import Iterator

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from specplumb.errors import CannotCheck, Unreadable
from specplumb.lsp import actions, completion, navigation, renaming
from specplumb.lsp.cursor import Pointed, pointed_at
from specplumb.lsp.hover import hover
from specplumb.lsp.places import Places
from specplumb.lsp.server import Server
from specplumb.lsp.workspace import Settings

_Positioned = (
    types.DefinitionParams
    | types.ReferenceParams
    | types.HoverParams
    | types.PrepareRenameParams
    | types.RenameParams
)


def make_server(settings: Settings) -> Server:
    server = Server(settings)
    logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_no_refusal)
    _follow_changes(server)
    _answer_questions(server)
    _offer_edits(server)
    return server


def _follow_changes(server: Server) -> None:
    @server.feature(types.INITIALIZED)
    def initialized(_: types.InitializedParams) -> None:
        server.keep_looking()
        workspace = server.client_capabilities.workspace
        watching = workspace and workspace.did_change_watched_files
        if watching and watching.dynamic_registration:  # for the code that tasks promise and tests cite
            options = types.DidChangeWatchedFilesRegistrationOptions([types.FileSystemWatcher("**/*")])
            watcher = types.Registration("files", types.WORKSPACE_DID_CHANGE_WATCHED_FILES, options)
            server.client_register_capability(types.RegistrationParams([watcher]))

    @server.feature(types.SHUTDOWN)
    @server.feature(types.EXIT)
    def end(*_: object) -> None:
        server.is_ending = True

    @server.feature(types.TEXT_DOCUMENT_DID_OPEN)
    def did_open(params: types.DidOpenTextDocumentParams) -> None:
        try:
            server.documents.open(params.text_document.uri, params.text_document.text)
        except CannotCheck as error:
            server.log(str(error))
        server.check_soon(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CHANGE)
    def did_change(params: types.DidChangeTextDocumentParams) -> None:
        if (document := server.documents.by_uri.get(params.text_document.uri)) and params.content_changes:
            document.workspace.edit(document.path, params.content_changes[-1].text)
            server.check_soon(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_SAVE)
    def did_save(params: types.DidSaveTextDocumentParams) -> None:
        for workspace in server.documents.workspaces.values():
            workspace.reload()
        server.check_soon(params.text_document.uri)

    @server.feature(types.TEXT_DOCUMENT_DID_CLOSE)
    def did_close(params: types.DidCloseTextDocumentParams) -> None:
        server.documents.close(params.text_document.uri)
        server.check_soon()

    @server.feature(types.WORKSPACE_DID_CHANGE_WATCHED_FILES)
    def did_change_files(params: types.DidChangeWatchedFilesParams) -> None:
        paths = (to_fs_path(each.uri) or "" for each in params.changes)
        server.has_seen_files_change |= any(".git" not in each.split(os.sep) for each in paths)
        server.look()


def _answer_questions(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_DEFINITION)
    def definition(params: types.DefinitionParams) -> types.Location | None:
        found = _pointed(server, params)
        return found[1].location(found[0].symbol.span) if found else None

    @server.feature(types.TEXT_DOCUMENT_REFERENCES)
    def references(params: types.ReferenceParams) -> list[types.Location] | None:
        found = _pointed(server, params)
        return navigation.references(*found, params.context.include_declaration) if found else None

    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def on_hover(params: types.HoverParams) -> types.Hover | None:
        client = server.client_capabilities.text_document
        formats = client and client.hover and client.hover.content_format
        found = _pointed(server, params)
        return hover(*found, not formats or types.MarkupKind.Markdown in formats) if found else None

    @server.feature(types.TEXT_DOCUMENT_DOCUMENT_SYMBOL, types.DocumentSymbolOptions(label="specplumb"))
    def outline(params: types.DocumentSymbolParams) -> list[types.DocumentSymbol] | None:
        found = _document(server, params.text_document.uri)
        return navigation.outline(found[1], found[0]) if found else None


def _offer_edits(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_COMPLETION, types.CompletionOptions(list(completion.TRIGGERS)))
    def complete(params: types.CompletionParams) -> list[types.CompletionItem] | None:
        found = _document(server, params.text_document.uri)
        is_asked = not (params.context and params.context.trigger_character)
        with contextlib.suppress(Unreadable):
            return completion.completions(*found, params.position, is_asked) if found else None
        return None

    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(list(actions.KINDS)))
    def code_action(params: types.CodeActionParams) -> list[types.CodeAction] | None:
        found, wanted = _document(server, params.text_document.uri), params.context.only
        try:
            offered = actions.code_actions(*found, params.range) if found else []
        except (CannotCheck, Unreadable):
            return None
        kinds = tuple(f"{getattr(each, 'value', each)}." for each in wanted or actions.KINDS[:1])
        return [each for each in offered if f"{each.kind}.".startswith(kinds)]

    @server.feature(types.TEXT_DOCUMENT_PREPARE_RENAME)
    def prepare_rename(params: types.PrepareRenameParams) -> types.PrepareRenamePlaceholder | None:
        found = _pointed(server, params)
        with _refusal_shown():
            return renaming.prepare(*found) if found else None

    @server.feature(types.TEXT_DOCUMENT_RENAME)
    def rename(params: types.RenameParams) -> types.WorkspaceEdit | None:
        if not (found := _pointed(server, params)):
            return None
        client = server.client_capabilities.workspace
        with _refusal_shown():
            edit, remarks = renaming.rename(
                found[0], params.new_name, found[1], client.workspace_edit if client else None
            )
        for remark in remarks:
            server.tell(remark, types.MessageType.Info)
        return edit


def _document(server: Server, uri: str) -> tuple[Places, str] | None:
    """None also while its project cannot be opened, which has been said."""
    document = server.documents.by_uri.get(uri)
    try:
        return (server.places(document.workspace), document.path) if document else None
    except CannotCheck:
        return None


def _pointed(server: Server, params: _Positioned) -> tuple[Pointed, Places] | None:
    found = _document(server, params.text_document.uri)
    pointed = pointed_at(*found, params.position) if found else None
    return (pointed, found[0]) if pointed and found else None


@contextlib.contextmanager
def _refusal_shown() -> Iterator[None]:
    try:
        yield
    except CannotCheck as error:
        raise JsonRpcException(str(error), types.LSPErrorCodes.RequestFailed.value) from None


def _is_no_refusal(record: logging.LogRecord) -> bool:
    """pygls logs each error that is answered, with a traceback."""
    error = record.exc_info and record.exc_info[1]
    return not (isinstance(error, JsonRpcException) and error.code == types.LSPErrorCodes.RequestFailed.value)
