"""Ids in headings, in field values and in prose."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import CLOSING, LETTERS, LeadReader, find_ids, reference_to
from specplumb.readers.lists import entries
from specplumb.readers.paths import listed_files
from specplumb.syntax.inline import blanked, means_empty, without_code, without_link_targets

ID = rf"(?:t|[a-z]{{2}})-{LETTERS}(?:[-_.]{{1,2}}{LETTERS})*+"
KNOWN_PREFIXES = ("ac-", "t-", "da-", "sc-", "si-", "vc-", "dc-")

lead_of = LeadReader(ID, closing=f"{CLOSING}[:：]?")

_MENTION = re.compile(rf"(?<![^\W_])(?<![-/#.]){ID}(?![^\W_])")
_REMARK = re.compile(
    r"""
      (?<![^\s`*,;]) \([^()]*+\) (?![^\s,;.])       # in parentheses, but not in a path such as app/(shop)
    | \s[-–—]+\s [^,;]*+                            # after a dash
    """,
    re.VERBOSE,
)
_LINK_LABEL = re.compile(r"\]\[[^\[\]]*+\]")
_NEXT_ENTRY = rf"[,;]\s*(?:`|[*\[]*{ID})"


def mentions(text: Text) -> Iterator[Reference]:
    """Everything in prose that is shaped like an id."""
    return find_ids(text, _MENTION, is_sure=False)


def listed_ids(value: Text) -> Iterator[Reference]:
    """The entries of `Traces:` or `Depends:`.

    One that is no id is kept as written, so that it is reported.
    """
    for entry in _entries(value, "*_`[]~ \t\n."):
        words = entry.value.replace("/", " ")
        ids = list(find_ids(entry.reading(words), _MENTION))
        if len(words.split()) > 1 and (known := [each for each in ids if each.id.startswith(KNOWN_PREFIXES)]):
            ids = known  # "re-run" in a remark is no id
        yield from ids or [reference_to(entry, " ".join(entry.value.split()))]


def files_in(value: Text) -> Iterator[Reference]:
    """The paths in `Files:`."""
    for entry in _entries(value, "* \t\n[]"):
        yield from listed_files(entry)


def _entries(value: Text, decoration: str) -> Iterator[Text]:
    """The comma-separated parts of a value, without their remarks."""
    if means_empty(re.split(r"\s[-–—(]", value.value, maxsplit=1)[0]) and not _MENTION.search(value.value):
        return
    visible = blanked(_LINK_LABEL, without_link_targets(value.value))
    structure = without_code(visible, "`")
    # What follows a dash is a remark up to the next id, or to the end.
    for remark in _REMARK.finditer(structure):
        end = remark.end()
        if remark[0][0] != "(" and not re.match(_NEXT_ENTRY, structure[end : end + 300]):
            end = len(structure)
        visible = visible[: remark.start()] + " " * (end - remark.start()) + visible[end:]
    for part in entries(value.reading(visible), ",;、", without_code(visible, "`")):
        entry = part.strip(decoration)
        if not means_empty(entry.value):
            yield entry
