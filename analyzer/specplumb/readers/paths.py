"""Paths of files, in prose and in lists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import reference_at
from specplumb.sources.paths import basename
from specplumb.syntax.inline import blanked, without_link_targets

_IN_PROSE = r"""(?x)
    (?<![\w./@:*{}+$-])
    (?: [\w.@$\[\]-]++/ | \(\w++\)/ )*+                          # folders, also [id] and (group)
    [+$]? [\w.\[\]-]{1,100} \. (?P<suffix>[a-z][a-z0-9]{0,6})
    (?![\w/(*-]|\.\w)                                           # not a call, nor part of a longer name
"""
_SUFFIXES = frozenset(
    """c cc cfg cpp cs css dart go h html ini java js json jsx kt md mjs php proto ps1 py rb rs scss sh sql
    svelte swift toml ts tsx txt vue xml yaml yml""".split()
)
_MERELY_CITED = r"""(?xi)
    \b(?: per|see|from|following|using|uses?|against|matching|like|by|with|via|mirrors?|imports?|run
        | existing | reads? | loads? | renders? | reference | links?[ ]to
        | (?:defined|described|specified)[ ]in )
    (?: (?<=from) [*_]*+ : [*_]*+ )? \s+ (?:the\s+)? [`(]* $
"""
_ONLY_LOOKS = r"""(?xi)
    \W* (?: verify | validate | confirm | review | check | audit | inspect | read | run | analy[sz]e ) \b
    (?! .* \b(?:add|fix|update|remove|write|create|extend)\b )
"""
_CITATION = r"""(?x)
      \b\w{1,20}://\S+                                          # a URL, which is passed over
    | (?<![\w./@~:\\*}-])
      (?P<path> (?: [\w.@-]++/ | \[[\w.]++\]/ | \(\w++\)/ )*+ [\w.-]{0,200}\w \. [A-Za-z]\w*+ )
      (?![/(*{-]|\.\w)
      (?: (?::|\#L) (?P<first>[0-9]{1,9}) (?:[-–]L?(?P<last>[0-9]{1,9}))? )?    # :12-20 or #L12-L20
"""
_LINK = r"\[[^\[\]]*+\]\([^()\s]*\.md(?:#[^()\s]*+)?\)"
_MESSAGE = r'(?<![\w"])"[^"\s]++ [^"\n]{0,200}+"'
_HOST = r"[\w.-]+\.(?:com|org|net|io|dev|internal|local)/"


class CitedPlace(NamedTuple):
    text: Text
    path: str
    lines: tuple[int, int] | None
    """The first and the last, as written."""
    is_sure: bool
    """False for what may as well be a host, with or without a port."""


def changed_files(text: Text, documents: tuple[str, ...]) -> Iterator[Reference]:
    """The files that a task's text names, less those that it merely points at.

    `documents` are the spec's own files, and its folders with a final slash.
    """
    if re.match(_ONLY_LOOKS, text.value):
        return
    folders = tuple(each for each in documents if each.endswith("/"))
    # A linked document is read, not changed, and a quoted message only names its file.
    prose = blanked(re.compile(_LINK), text.value) if "](" in text.value else text.value
    prose = blanked(re.compile(_MESSAGE), prose) if '"' in prose else prose
    matches = list(re.finditer(_IN_PROSE, prose))
    in_full = {basename(each[0]) for each in matches if "/" in each[0]}
    for match in (each for each in matches if each[0] not in in_full):
        path = match[0].removeprefix("./")
        is_name = "/" not in path and path[0].isupper() and match["suffix"] == "js"  # Node.js
        is_cited = is_merely_cited(text.value, match.start())
        is_one_of_many = "/" not in path and prose.startswith(
            " for ", match.end()
        )  # a README for each package
        is_document = path in documents or path.startswith(folders)
        if match["suffix"] in _SUFFIXES and not (is_name or is_cited or is_one_of_many or is_document):
            yield reference_at(text, *match.span(), path)


def is_merely_cited(text: str, start: int) -> bool:
    """Whether the words before a path make it something to look at."""
    return re.search(_MERELY_CITED, text[max(0, start - 30) : start]) is not None


def paths_in(text: Text) -> Iterator[Reference]:
    """Each file that is given with a folder, whatever its suffix."""
    # These scripts put no space between a word and a path.
    prose = text.value
    if not prose.isascii() and max(prose) >= "\u3000":
        prose = "".join(" " if each >= "\u3000" else each for each in prose)
    prose = re.sub(r"(?<!/)\*\*(?!/)", "  ", prose) if "**" in prose else prose  # bold, and no wildcard
    for match in re.finditer(_IN_PROSE, without_link_targets(prose)):
        if "/" in match[0] and text.value[match.start() - 1 : match.start()] not in ("~", ">", "\\", "…"):
            yield reference_at(
                text, *match.span(), match[0].removeprefix("[") if "]" not in match[0] else match[0]
            )


def cited_places(text: Text) -> Iterator[CitedPlace]:
    """Each `src/a.py` or `a.py:12` in prose. A name with no folder and no line is too little to go by."""
    for match in re.finditer(_CITATION, text.value):
        path, first, last = match.group("path", "first", "last")
        if path and (first or "/" in path):
            lines = (int(first), int(last or first)) if first else None
            yield CitedPlace(
                text.slice(*match.span()), path, lines, "/" in path and not re.match(_HOST, path)
            )


def listed_files(entry: Text) -> Iterator[Reference]:
    """The paths that open one entry of a list. Prose such as "all modified files" names none."""
    is_quoted = entry.value.startswith("`")
    for match in re.finditer(r"`([^`]+)`|([^\s`]+)", entry.value):
        if match[0] in ("and", "&", "+"):
            continue
        path = entry.slice(*match.span(1 if match[1] else 2))
        is_bare_name = match[0] == entry.value and match[0].endswith("file")  # Makefile
        looks_like_path = "/" in path.value or "." in path.value.strip(".") or is_bare_name
        if not match[1] and (is_quoted or not looks_like_path):
            break
        yield Reference(path.value.removeprefix("./").rstrip(".:"), path.span())


def named_file(value: Text) -> Reference:
    """The file of `tests/fit.py::test_a` or `/tests/fit.py#L3`."""
    return Reference(re.split(r"[:#]", value.value.replace("\\", "/"))[0].lstrip("/"), value.span())
