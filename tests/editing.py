"""An editor that talks to the real language server through pytest-lsp."""

import asyncio
import contextlib
import os
import re
from urllib.parse import unquote

from lsprotocol import types
from pytest_lsp import ClientServerConfig, client_capabilities, make_test_lsp_client

from support import BIN

CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
LEVELS = {1: "error", 2: "warning", 3: "note"}


def lines_of(text):
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text) + [""] * (text[-1:] in "\r\n")


class Editor:
    def __init__(self, project, client, encoding):
        self.project, self.client, self.buffers = project, client, {}
        self._codec, self._width = CODECS[encoding]
        self._version = 0
        self._answered = {}
        self.diagnostics = {}

    def receive(self, params):
        path = self.path(params.uri)
        self.diagnostics[path], self._answered[path] = list(params.diagnostics), params.version

    def uri(self, path):
        return (self.project.path / path).as_uri()

    def path(self, uri):
        return os.path.relpath(unquote(uri).removeprefix("file://"), self.project.path)

    def text(self, path):
        return self.buffers[path] if path in self.buffers else self.project.read(path)

    def document(self, path):
        return types.TextDocumentIdentifier(self.uri(path))

    def position(self, path, marked):
        """Where `|` stands in a piece of the file's text."""
        text = self.text(path)
        lines = lines_of(text[: text.index(marked.replace("|", "", 1)) + marked.index("|")])
        return types.Position(len(lines) - 1, len(lines[-1].encode(self._codec)) // self._width)

    def offset(self, path, position):
        """Strict: a position inside a character, or beyond its line, fails."""
        lines = lines_of(self.text(path))
        line = lines[position.line].rstrip("\r\n").encode(self._codec)
        assert position.character * self._width <= len(line)
        before = line[: position.character * self._width].decode(self._codec)
        return sum(map(len, lines[: position.line])) + len(before)

    def at(self, path, place):
        return self.text(path)[self.offset(path, place.start) : self.offset(path, place.end)]

    def column(self, path, position):
        return self.offset(path, position) - self.offset(path, types.Position(position.line, 0)) + 1

    def found(self):
        """As `Project.found` gives them."""
        return [
            f"{each.code} {os.path.basename(path)}:{start.line + 1}:{self.column(path, start)}"
            for path in sorted(self.diagnostics)
            for each in self.diagnostics[path]
            for start in [each.range.start]
        ]

    async def until(self, condition):
        for _ in range(6000):
            if condition():
                return
            await asyncio.sleep(0.005)
        raise AssertionError(f"It never came about. The diagnostics are {self.diagnostics}")

    async def settled(self):
        """For what gets no answer: the server has checked once it has answered something sent later."""
        for _ in range(2):
            await self.ask("document_symbol", types.DocumentSymbolParams, "nowhere")
            await asyncio.sleep(0.05)

    async def open(self, path, text=None, is_a_spec=True):
        self.buffers[path] = self.project.read(path) if text is None else text
        self._version += 1
        item = types.TextDocumentItem(self.uri(path), "markdown", self._version, self.buffers[path])
        self.client.text_document_did_open(types.DidOpenTextDocumentParams(item))
        await self._answer(path, is_a_spec)

    async def type(self, path, text, is_a_spec=True):
        if path not in self.buffers:
            return await self.open(path, text, is_a_spec)
        self.buffers[path] = text
        self._version += 1
        document = types.VersionedTextDocumentIdentifier(self._version, self.uri(path))
        whole = types.TextDocumentContentChangeWholeDocument(text)
        self.client.text_document_did_change(types.DidChangeTextDocumentParams(document, [whole]))
        return await self._answer(path, is_a_spec)

    async def replace(self, path, old, new):
        assert old in self.text(path)
        await self.type(path, self.text(path).replace(old, new, 1))

    async def close(self, path):
        del self.buffers[path]
        self.client.text_document_did_close(types.DidCloseTextDocumentParams(self.document(path)))
        await self.settled()

    async def ask(self, method, params, path, marked=None, **more):
        more |= {"position": self.position(path, marked)} if marked else {}
        request = getattr(self.client, f"text_document_{method}_async")
        return await request(params(text_document=self.document(path), **more))

    async def actions(self, path, marked, only=None):
        place = self.position(path, marked)
        context = types.CodeActionContext([], only)
        found = await self.ask(
            "code_action", types.CodeActionParams, path, range=types.Range(place, place), context=context
        )
        return {each.title: each for each in found}

    def edited(self, path, edits):
        text = self.text(path)
        for each in sorted(edits, key=lambda each: each.range.start, reverse=True):
            start, end = (self.offset(path, point) for point in (each.range.start, each.range.end))
            text = text[:start] + each.new_text + text[end:]
        return text

    async def apply(self, edit):
        """Into buffers, which stay unsaved."""
        texts = {self.path(uri): self.edited(self.path(uri), each) for uri, each in edit.changes.items()}
        for path, text in texts.items():
            await self.type(path, text, is_a_spec=not path.startswith(".specplumb"))

    async def _answer(self, path, is_a_spec):
        await (self.until(lambda: self._answered.get(path) == self._version) if is_a_spec else self.settled())


@contextlib.asynccontextmanager
async def editor_on(project, *flags, encoding="utf-16", profile="visual-studio-code"):
    client = make_test_lsp_client()
    editor = Editor(project, client, encoding)
    del client.protocol.fm.features[types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS]
    client.feature(types.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda params: editor.receive(params))
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    await ClientServerConfig([str(BIN / "specplumb"), "lsp", *flags], lambda: client).start()
    capabilities = client_capabilities(profile)
    capabilities.general = types.GeneralClientCapabilities(position_encodings=[encoding])
    started = await client.initialize_session(types.InitializeParams(capabilities, root_uri=editor.uri("")))
    assert started.capabilities.position_encoding == encoding
    try:
        yield editor
    finally:
        await client.shutdown_session()
        await client.stop()
