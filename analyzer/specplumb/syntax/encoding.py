"""Bytes to text, and back the way they came."""

import re
from typing import NamedTuple

import webencodings

from specplumb.errors import Unreadable
from specplumb.model.stray_bytes import STRAY_BYTES

_OPENING = 100
_ESCAPED_AS_STRAY = dict(zip(range(0xDC80, 0xDD00), STRAY_BYTES, strict=True))
# Each is read as one space, so that columns stay true.
_LIKE_A_SPACE = "\0\x0b\x0c\x1a\x85\xa0\u2007\u2009\u200b\u2028\u2029\u202f\u3000\ufeff"


class Decoded(NamedTuple):
    data: bytes
    raw: str
    """The text exactly as written, less its byte order mark."""
    encoding: str

    def encode(self, raw: str) -> bytes:
        """Other text, saved as this was."""
        mark = self.data.removesuffix(self.raw.encode(self.encoding, "surrogateescape"))
        return mark + raw.encode(self.encoding, "surrogateescape")

    def first_stray_line(self) -> int | None:
        """The line of the first byte that is no part of a character."""
        try:
            self.raw.encode()
        except UnicodeEncodeError as error:
            return len(re.findall(r"\r\n?|\n", self.raw[: error.start])) + 1
        return None

    def with_newlines(self) -> str:
        """The text for reading, with every line end as LF."""
        text = self.raw.translate(_ESCAPED_AS_STRAY) if self.first_stray_line() else self.raw
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

    def searchable(self) -> bytes:
        """The text as lower-case ASCII, in which the signs of a format are found quickly."""
        return self.raw.replace("\xa0", " ").encode("ascii", "replace").lower()

    def normalised(self) -> str:
        """The text for parsing: LF line ends and plain spaces, with lines and columns unchanged."""
        text = self.with_newlines()
        for character in _LIKE_A_SPACE:
            if character in text:
                text = text.replace(character, " ")
        # Editors and language models put these where a hyphen was typed, in ids too.
        return text.replace("\u2010", "-").replace("\u2011", "-")


def decode(data: bytes) -> Decoded:
    """Raises `Unreadable` for what is no text, which would otherwise pass as a file with nothing in it."""
    try:
        raw, encoding = webencodings.decode(data, "utf-8", "surrogateescape")
    except UnicodeDecodeError as error:
        raise Unreadable(
            f"it is marked as {error.encoding.upper()} but is not valid ({error.reason})"
        ) from None
    if raw.count("\0", 0, _OPENING) > 2:  # a stray one, or padding after a crash, is read as a space
        raise Unreadable("it is binary, or UTF-16 without a byte order mark; save it as UTF-8")
    return Decoded(data, raw, encoding.name)


def searchable(data: bytes) -> bytes:
    """Empty if it is no text."""
    try:
        return decode(data).searchable()
    except Unreadable:
        return b""
