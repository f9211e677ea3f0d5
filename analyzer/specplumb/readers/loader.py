"""Hands a reader its files, and keeps what is wrong with them and which comments they hold."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Protocol, TypedDict, TypeVar

from specplumb.errors import Unreadable
from specplumb.model.elements import Reference
from specplumb.model.files import Defect, Holds, SpecFile, Suppression
from specplumb.model.levels import Level
from specplumb.model.site import Site
from specplumb.model.text import Span
from specplumb.settings import Settings
from specplumb.sources.paths import basename
from specplumb.sources.source import Source
from specplumb.syntax import suppressions
from specplumb.syntax.blocks import Unclosed
from specplumb.syntax.encoding import decode, searchable
from specplumb.syntax.markdown import Document, parse_markdown, without_outer_fence

Value = TypeVar("Value")


class Memo(Protocol):
    def for_each(
        self, site: Site, paths: Sequence[str], shared_files: Sequence[str], make: Callable[[str], Value]
    ) -> list[Value]:
        """What `make` gives for each file, remembered while that file and the shared ones stay the same."""


class UnitBasics(TypedDict):
    format: str
    path: str
    name: str
    files: tuple[SpecFile, ...]


class Loader:
    is_skimming = False
    """Only requirements, tasks and references are wanted."""

    def __init__(self, site: Site, name: str, source: Source, settings: Settings, memo: Memo) -> None:
        self._memo = memo
        self.site = site
        self._name = name
        self.source = source
        self.settings = settings
        self._finished: dict[str, SpecFile] = {}
        self._defects: dict[str, list[Defect]] = {}
        self._suppressions: dict[str, list[Suppression]] = {}
        self._aliased: dict[str, list[Span]] = {}
        self._links: dict[str, tuple[Reference, ...]] = {}
        self._accounts: dict[str, SpecFile] = {}
        self.takes_outer_fence = False
        """For a format whose own tool, too, takes a fence around a whole file for code."""

    def read_each(
        self, paths: Sequence[str], read: Callable[[str], Value], also_reads: Sequence[str] = ()
    ) -> list[Value]:
        """What `read` makes of each file, from the cache where it can be: for units of thousands of files.

        A result must be tuples all the way down, and depend on no file but its own and `also_reads`.
        """
        results = self._memo.for_each(
            self.site, paths, also_reads, lambda path: (read(path), self._spec_file(path))
        )
        self._finished.update((file.path, file) for _, file in results)
        return [value for value, _ in results]

    def text(self, path: str, comment_marker: str = "") -> str | None:
        """A file's normalised text; None, with a defect, if it cannot be read."""
        try:
            decoded = decode(self.source.read(path))
        except Unreadable as error:
            self.refuse(path, error)
            return None
        text = decoded.normalised()
        if line := decoded.first_stray_line():
            message = (
                f"{basename(path)} is not valid UTF-8, so some characters were not read. Save it as UTF-8."
            )
            self.add(Defect(Span(path, line, 1, line, 1), message, "encoding", "warning"))
        if (escape := text.find("\x1b[")) >= 0:
            line = text.count("\n", 0, escape) + 1
            message = (
                f"{basename(path)} holds terminal colour codes, so this line may not be read as meant. "
                "Remove them."
            )
            self.add(Defect(Span(path, line, 1, line, 1), message, "colour", "warning"))
        if comment_marker:
            self.add_line_comments(text, path, comment_marker)
        return text

    def markdown(
        self, path: str, element: str = "", holds: Holds = "", must_define: bool = False
    ) -> Document | None:
        """A parsed file. `element` is a pattern for what must not be lost in a fence that never closes.

        With `holds`, what the reader leaves of it is reported.
        """
        text = self.text(path)
        document = None if text is None else self.parse(text, path, element)
        if document and holds:
            self.account_for(document, holds, must_define)
        return document

    def side_file(self, path: str, holds: Holds = "", takes_suppressions: bool = False) -> Document | None:
        """A file that may hold elements, and may as well be anything else: its defects are no findings."""
        try:
            document = self._document(without_outer_fence(decode(self.source.read(path)).normalised()), path)
        except Unreadable as error:
            if holds:
                self.add(Defect(Span(path), f"{basename(path)} cannot be read: {error}.", "file", "warning"))
            return None
        if holds:
            self.account_for(document, holds)
        if holds or takes_suppressions:
            self._note_comments_and_links(document)
        return document

    def read_links(self, path: str, also_for: str = "") -> Document | None:
        """Of a file that holds no element. It is parsed only for a link, a suppression or these words."""
        is_wanted = not self.is_skimming and path not in self._suppressions
        text = searchable(self.source.peek(path)).decode() if is_wanted else ""
        if _may_link(text) or suppressions.KEYWORD in text or (also_for and also_for in text):
            return self.side_file(path, takes_suppressions=True)
        return None

    def account_for(self, document: Document, holds: Holds, must_define: bool = False) -> None:
        from specplumb.readers.accounting.suspects import suspects_in  # only some formats need it

        text = (block.line for block in document.blocks if must_define and block.level != 1)
        self._accounts[document.path] = SpecFile(
            document.path, holds=holds, suspects=tuple(suspects_in(document, holds)), first_text=next(text, 0)
        )

    def parse(self, text: str, path: str, element: str = "") -> Document | None:
        try:
            document = self._document(text if self.takes_outer_fence else without_outer_fence(text), path)
        except Unreadable as error:
            self.refuse(path, error)
            return None
        if document.front_matter and document.front_matter.error:
            self.refuse(path, document.front_matter.error, "The front matter of ")
        elif document.front_matter:
            self.add_aliased(document.front_matter.data.aliased)
        for unclosed in document.unclosed:
            self._add_unclosed(
                unclosed, bool(element and re.search(element, unclosed.swallowed, re.MULTILINE))
            )
        self._note_comments_and_links(document)
        return document

    def add_line_comments(self, text: str, path: str, marker: str) -> None:
        if suppressions.KEYWORD in text:
            found = suppressions.in_line_comments(text.split("\n"), path, marker)
            self._suppressions.setdefault(path, []).extend(found)

    def add(self, defect: Defect) -> None:
        self._defects.setdefault(defect.span.path, []).append(defect)

    def add_aliased(self, values: Iterable[Span]) -> None:
        for span in values:
            self._aliased.setdefault(span.path, []).append(span)

    def refuse(self, path: str, error: Unreadable, part: str = "") -> None:
        """Record that a file, or the part of it that `part` introduces, cannot be read."""
        span = Span(path, error.line, error.column, error.line, error.column)
        self.add(
            Defect(span, f"{part}{basename(path)} cannot be read: {error}.", "metadata" if part else "file")
        )

    def lost_text(self, path: str) -> bool:
        """Whether elements may be missing from what was read of a file."""
        return any(each.level == "error" and each.kind != "metadata" for each in self._defects.get(path, ()))

    def basics(self) -> UnitBasics:
        """The fields that every unit has. Call it once the files are read."""
        site = self.site
        files = tuple(self._finished.get(path) or self._spec_file(path) for path in site.files)
        return {
            "format": site.format,
            "path": site.path,
            "name": self._name,
            "files": files,
        }

    def _note_comments_and_links(self, document: Document) -> None:
        self._suppressions.setdefault(document.path, []).extend(suppressions.in_markdown(document))
        if not self.is_skimming and _may_link(document.source):
            from specplumb.readers.file_links import file_links  # most specs have none

            self._links[document.path] = tuple(file_links(document))

    def _document(self, text: str, path: str) -> Document:
        return parse_markdown(text, path)

    def _spec_file(self, path: str) -> SpecFile:
        return self._accounts.get(path, SpecFile(path))._replace(
            defects=tuple(self._defects.get(path, ())),
            suppressions=tuple(self._suppressions.get(path, ())),
            aliased=tuple(self._aliased.get(path, ())),
            links=self._links.get(path, ()),
        )

    def _add_unclosed(self, unclosed: Unclosed, swallows: bool) -> None:
        level: Level = "error" if swallows and unclosed.certain else "warning"
        if not unclosed.swallowed.strip():  # a stray marker at the end hides nothing
            level = "note"
        fault = "is never closed" if unclosed.certain else "runs on into the next one"
        effect = "the elements below it are not read" if swallows else "the text below it is not read"
        message = f"This {unclosed.kind} {fault}, so {effect}. Close it."
        if unclosed.cut_at:
            message = (
                f"This code fence ends early, at line {unclosed.cut_at}, which is indented less than its "
                "list item. Indent the code, or close the fence above that line."
            )
        if swallows or unclosed.certain:
            self.add(Defect(unclosed.span, message, "unclosed", level))


def _may_link(text: str) -> bool:
    """To a file."""
    return text.count("](") > text.count("](https://") + text.count("](#") or "]: ." in text or "]: <" in text
