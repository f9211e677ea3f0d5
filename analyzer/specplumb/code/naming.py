"""The features that a file of code names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.code.features import Feature, Features, Key
from specplumb.code.remarks import LONGEST_LINE, CodeFile
from specplumb.readers.words import title_key

_NAMING = re.compile(
    r"""(?x)
      (?P<tag> (?i:feature) [*]*+ : [*]*+ [ ]*+ `? ) (?P<tagged> \w[\w.-]*\w | \w )
      (?P<more> (?:[ ]\w++){1,6} (?=,[ ]Prop) )?
    | (?P<folder> (?:\.kiro/)? (?:specs|features|changes)/ ) (?P<within> \w[\w.-]*+ )
    | \b (?i: specs? | features? ) [*]*+ [ :\#-]{1,3} (?P<spoken> \w[\w-]*+ )
    | (?<![\w.-]) (?P<number> 0[0-9]{2} ) (?= [ /:-]{1,2} [A-Z]{1,3}-?[0-9] )
    | (?<![\w-]) (?P<bare> [a-z0-9]++ (?:[-_][a-z0-9]++)++ )
    """
)
_SIGNS = ("eature", "EATURE", "spec", "Spec", "SPEC", "changes/")
_NUMBERED = re.compile("0[0-9][0-9][ /:-]")
_TITLED_PROPERTY = re.compile(r"Property (?P<number>[0-9]{1,3})[*]* ?[:—–-](?P<title>.{1,200})")
_SHORTEST_TITLE = 10


class Naming(NamedTuple):
    offset: int
    name: str
    features: tuple[Feature, ...]
    """Empty for one that is not here, and several if they share a name or a number."""
    is_a_tag: bool
    is_explicit: bool
    """False for a name that may as well be two words of prose, such as "dark-mode"."""


def namings(file: CodeFile, features: Features) -> list[Naming]:
    """A property's number with its very title names the feature as a tag does, unless a tag is beside it."""
    written = list(_written(file, features))
    tagged = {file.line_around(each.offset) for each in written if each.is_a_tag}
    return [*written, *_by_title(file, features, tagged)]


def _by_title(file: CodeFile, features: Features, tagged: set[tuple[int, int]]) -> Iterator[Naming]:
    matches = _TITLED_PROPERTY.finditer(file.text) if "property" in features.by_series else ()
    for match in (each for each in matches if file.line_around(each.start()) not in tagged):
        key: Key = "property", match["number"]
        title = title_key(match["title"]) + " "
        same = tuple(
            each
            for each in features.having.get(key, ())
            if len(own := title_key(each.symbols[key][0].title)) > _SHORTEST_TITLE
            and title.startswith(own + " ")
        )
        if len(same) == 1 and file.kind_at(match.start()):
            yield Naming(match.start(), same[0].name, same, is_a_tag=True, is_explicit=True)


def _written(file: CodeFile, features: Features) -> Iterator[Naming]:
    for match in (
        each for line in _likely_lines(file, features) for each in _NAMING.finditer(file.text, *line)
    ):
        name = next(filter(None, match.group("tagged", "within", "spoken", "number", "bare")))
        name = (name + (match["more"] or "")).lower().replace(" ", "-").rstrip(".")
        known = features.by_name.get(name) or _by_number(name, match, features)
        if (known or _is_surely_a_name(name, match)) and file.kind_at(match.end() - 1):
            name = known[0].name if known else name
            is_explicit = not match["bare"] or name[0].isdigit() or _says_spec(match)
            yield Naming(match.start(), name, tuple(known), bool(match["tag"]), is_explicit)


def _likely_lines(file: CodeFile, features: Features) -> list[tuple[int, int]]:
    """The start and end of each. Plain text is found many times quicker than a pattern."""
    text = file.text
    offsets = [each.start() for each in _NUMBERED.finditer(text)]
    for sign in (*_SIGNS, *features.compound_names):
        at = text.find(sign)
        while at >= 0:
            offsets.append(at)
            at = text.find(sign, at + 1)
    lines, end = [], -1
    for offset in sorted(offsets):
        if offset > end:
            start, end = file.line_around(offset)
            lines += [(start, end)] if end - start <= LONGEST_LINE else []
    return lines


def _says_spec(match: re.Match[str]) -> bool:
    return re.match(r"(?i)`? spec\b", match.string[match.end() : match.end() + 8]) is not None


def _by_number(name: str, match: re.Match[str], features: Features) -> list[Feature]:
    """By "spec 004", or by the start of its folder's name. A folder that is named otherwise is another."""
    number = re.fullmatch(r"([0-9]{2,4})(?:-(.+))?", name)
    if number is None or match["bare"]:
        return []
    numbered = features.by_name.get(str(int(number[1])), [])
    return [each for each in numbered if not number[2] or number[2] in each.name]


def _is_surely_a_name(name: str, match: re.Match[str]) -> bool:
    if match["tag"]:
        return "-" in name or match.string.startswith(", Prop", match.end())
    if match["folder"] and match["folder"].startswith(".kiro"):
        return True
    return re.match(r"0[0-9]{2}-[a-z]" if match["bare"] else r"[0-9]{3}(?![0-9])", name) is not None
