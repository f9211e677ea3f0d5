"""`**Name:** value` fields in a paragraph."""

import re
from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from specplumb.model.text import Text
from specplumb.readers.spelling import Speller
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import without_code
from specplumb.syntax.nodes import field_key

_LABEL = re.compile(
    r"""
      (?P<mark>\*\*|__|\*|_) (?P<bold>[^\W_][\w \n/-]{0,40}?) [ ]?
      (?: [:：][ ]?(?P=mark) | (?P=mark)[ ]?[:：] )               # **Name:** or **Name**:
    | ^(?P<bare>[^\W_][\w -]{0,40}+) [:：] (?!\S)                 # Name:
    """,
    re.VERBOSE | re.MULTILINE,
)


class Field(NamedTuple):
    key: str
    """The name in lower case, with `_` between words."""
    name: Text
    value: Text
    """Runs to the next field or the end of the paragraph."""
    emphasised: bool


def split_fields(text: Text, known: Container[str]) -> list[Field]:
    """The fields of a paragraph.

    An emphasised name that starts a line is a field. One of the `known` keys is a field in mid-line
    too, where re-wrapping leaves it, and at the start of a line without emphasis.
    """
    source = text.value
    if ":" not in source and "：" not in source:
        return []
    labels = []
    for match in _LABEL.finditer(without_code(source, "`")):
        group = "bold" if match["bold"] else "bare"
        key = field_key(match[group])
        if group == "bare":
            # A wrapped sentence may start a line with "files:"; a field among bold ones has a capital.
            is_field = key in known and (source[match.start()].isupper() or "**" not in source)
        else:
            is_field = key in known or match.start() == 0 or source[match.start() - 1] == "\n"
        if is_field:
            labels.append((key, group, match))
    ends = [match.start() for _, _, match in labels[1:]] + [len(source)]
    return [
        Field(key, text.slice(*match.span(group)), _trim(text.slice(match.end(), end)), group == "bold")
        for (key, group, match), end in zip(labels, ends, strict=False)
    ]


def has_field(block: Block, known: Container[str]) -> bool:
    return any(each.key in known for each in split_fields(block.text, known))


class Lookalikes:
    """Tells which field an unknown name was meant as."""

    def __init__(self, keys: Iterable[str], synonyms: Mapping[str, tuple[str, ...]], cutoff: float) -> None:
        self._speller = Speller(keys, cutoff)
        self.synonyms = {synonym: key for key, names in synonyms.items() for synonym in names}
        self._guesses: dict[str, str | None] = dict(self.synonyms)

    def meant(self, name: str) -> str | None:
        if name not in self._guesses:
            self._guesses[name] = self._speller.nearest(name)
        return self._guesses[name]


def _trim(value: Text) -> Text:
    """Drop what separates a value from the next field: a hard line break, a pipe, a dot."""
    value = value.strip()
    for separator in ("\\", "<br>", "<br/>", "<br />", " |", " ·"):
        if value.value.endswith(separator):
            return value.slice(0, len(value.value) - len(separator)).strip()
    return value
