"""Ids in headings, in field values and in prose."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.syntax.inline import means_empty, without_code, without_link_targets

ID = r"(?:t|[a-z]{2})-[^\W_]++(?:[-_.]{1,2}[^\W_]++)*+"
KNOWN_PREFIXES = ("ac-", "t-", "da-", "sc-", "si-", "vc-", "dc-")

_MENTION = re.compile(rf"(?<![^\W_])(?<![-/#.]){ID}(?![^\W_])")
_REMARK = re.compile(r"(?<![^\s`*,;])\([^()]*+\)(?![^\s,;.])|\s[-–—]+\s[^,;]*+")
_DECORATION = "*_`[]~ \t\n."


def mentions(text: Text) -> Iterator[Reference]:
    """Everything in prose that is shaped like an id."""
    for match in _MENTION.finditer(without_link_targets(text.value)):
        yield Reference(match[0], text.span(*match.span()))


def listed_ids(value: Text) -> Iterator[Reference]:
    """The entries of `Traces:` or `Depends:`.

    One that is no id is kept as written, so that it is reported.
    """
    for entry in _entries(value):
        words = entry.value.replace("/", " ")
        ids = list(mentions(entry._replace(value=words)))
        if len(words.split()) > 1 and (known := [each for each in ids if each.id.startswith(KNOWN_PREFIXES)]):
            ids = known  # "re-run" in a remark is no id
        yield from ids or [Reference(" ".join(entry.value.split()), entry.span())]


def listed_files(value: Text) -> Iterator[Reference]:
    """The paths in `Files:`. Prose such as "all modified files" names none."""
    for entry in _entries(value, decoration="* \t\n[]"):
        is_quoted = entry.value.startswith("`")
        for match in re.finditer(r"`([^`]+)`|([^\s`]+)", entry.value):
            group = 1 if match[1] else 2
            path = entry.slice(*match.span(group))
            if match[0] in ("and", "&", "+"):
                continue
            looks_like_path = (
                "/" in path.value
                or "." in path.value.strip(".")
                or (match[0] == entry.value and match[0].endswith("file"))
            )
            if not match[1] and (is_quoted or not looks_like_path):
                break
            yield Reference(path.value.removeprefix("./").rstrip(".:"), path.span())


def _entries(value: Text, decoration: str = _DECORATION) -> Iterator[Text]:
    """The comma-separated parts of a value, without their remarks."""
    if means_empty(re.split(r"\s[-–—(]", value.value, maxsplit=1)[0]) and not _MENTION.search(value.value):
        return
    visible = re.sub(r"\]\[[^\[\]]*+\]", lambda label: " " * len(label[0]), without_link_targets(value.value))
    structure = without_code(visible, "`")
    # What follows a dash is a remark up to the next id, or to the end.
    for remark in _REMARK.finditer(structure):
        end = remark.end()
        if remark[0][0] != "(" and not re.match(rf"[,;]\s*(?:`|[*\[]*{ID})", structure[end : end + 300]):
            end = len(structure)
        visible = visible[: remark.start()] + " " * (end - remark.start()) + visible[end:]
    cleaned = value._replace(value=visible)
    for part in re.finditer(r"(?:\{[^{}]*+\}|[^,;、])++", without_code(visible, "`")):
        entry = cleaned.slice(*part.span()).strip(decoration)
        if not means_empty(entry.value):
            yield entry
