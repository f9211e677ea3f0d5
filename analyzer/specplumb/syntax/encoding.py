"""Bytes to text, and back the way they came."""

import codecs
from typing import NamedTuple

from specplumb.errors import Unreadable

LEGACY = "cp1252"

_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# Each is read as one space, so that columns stay true.
_LIKE_A_SPACE = "\0\x0b\x0c\x1a\x85\xa0\u2007\u2009\u200b\u2028\u2029\u202f\u3000\ufeff"


class Decoded(NamedTuple):
    raw: str
    """The text exactly as written, less its byte order mark."""
    encoding: str
    mark: bytes = b""

    def encode(self, raw: str) -> bytes:
        return self.mark + raw.encode(self.encoding, "surrogateescape")

    def with_newlines(self) -> str:
        """The text with every line end as LF."""
        return self.raw.replace("\r\n", "\n").replace("\r", "\n") if "\r" in self.raw else self.raw

    def normalised(self) -> str:
        """The text for parsing: LF line ends and plain spaces, with lines and columns unchanged."""
        text = self.with_newlines()
        if self.encoding == LEGACY:
            text = text.encode("utf-8", "replace").decode()  # its five unassigned bytes
        for character in _LIKE_A_SPACE:
            if character in text:
                text = text.replace(character, " ")
        # Editors and language models put these where a hyphen was typed, in ids too.
        return text.replace("\u2010", "-").replace("\u2011", "-")


def decode(data: bytes) -> Decoded:
    mark, encoding = next((each for each in _MARKS if data.startswith(each[0])), (b"", "utf-8"))
    data = data[len(mark) :]
    if encoding == "utf-8" and b"\0" in data and data.count(0) > 2 + len(data) // 10:
        raise Unreadable("it is binary, or UTF-16 without a byte order mark; save it as UTF-8")
    try:
        return Decoded(data.decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        if encoding != "utf-8":
            raise Unreadable(
                f"it is marked as {encoding.upper()} but is not valid ({error.reason})"
            ) from None
        return Decoded(data.decode(LEGACY, "surrogateescape"), LEGACY, mark)


def searchable(data: bytes) -> bytes:
    """Lower-case bytes in which ASCII words can be sought without decoding, whatever the encoding."""
    return (data.replace(b"\0", b"") if b"\0" in data else data).replace(b"\xc2\xa0", b" ").lower()
