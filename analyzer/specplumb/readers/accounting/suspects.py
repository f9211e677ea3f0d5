"""The lines of a file that look like an element or a link."""

import re
from collections.abc import Iterator
from itertools import takewhile

from specplumb.model.files import Holds, Suspect
from specplumb.syntax.markdown import Document, fenced_lines

TOKEN = r"(?:[A-Za-z]++[-_.]?){0,3}[0-9]++(?:[-_.]?[A-Za-z0-9]++){0,4}"

_WORTH_A_LOOK = re.compile(r"\d|\[.{0,3}\]|SHALL|MUST")
_DEFINITION = re.compile(r"(?:- \[[ xX]\] \**|- \*\*|#{2,4} )[A-Z]+-?[0-9]")
"""In a code fence, only a plain one is worth a look."""
_PROMISE = re.compile(r"(?i)[\W\d]*+(?:(?:core|functional|key) )?requirements(?: \W*mandatory\W*)?")
_OTHER_CHAPTER = r"(?i)[0-9]|functional|entit"
_GROUP_LABEL = re.compile(r"\*\*[^*]+(?:\*\*:|:\*\*)\s*")
_TORN = re.compile(r"[^#\s]#{2,4} ?[^\W\d]*$|^#{2,4} ?(?:R[equirmn]{0,9})?$")
_GLUED = re.compile(r"(?<=[^#\s`\"'(|>])#{2,4} (?=[^\W\d]{1,14} ?[0-9])")
"""A heading that has lost the line end before it."""
_GUTTER = re.compile(r"(?:\s*+[0-9]{1,5}+[|│→:\t]){1,3}+(?=\s*+(?:[-*+]|#{1,6}|[0-9]{1,3}\.) )")
"""The line's number, as a pager or an agent's tool shows it."""
_OPENING = re.compile(
    rf"""
    (?: [0-9]{{1,3}}[.)][ ] | <\w+> | \[[A-W]\w{{0,2}}\](?=.{{0,3}}\w+.?[0-9]) | [^\w\[(☐☑☒] | _ )*+
    (?P<box> [\[(] [^\w\])]{{0,3}} [xX]? [^\w\])]{{0,3}} [\])] (?!\([^\s)]*[#/]) | [☐☑☒] )?
    (?: (?:<\w+>|[\W_])*+ (?P<word> [^\W\d]{{1,14}}+ [ ]? \#? )?? (?P<token>{TOKEN}) )?
    """,
    re.VERBOSE,
)
# Few files need it, so it is compiled on demand.
_LABELLED = rf"""(?x)
    [\W_]*+ (?P<label> [^\W\d_]{{2,20}}+ (?:[ ][^\W\d_]{{1,20}}+)? ) [*_ ]*+
    (?:[:=→]|[-–—](?=[ >])) .{{0,40}}?
    (?<![\w./-]) (?P<ids> {TOKEN} (?:[\s,;]++{TOKEN})*+ ) [\W_]*+ $
"""


def suspects_in(document: Document, holds: Holds) -> Iterator[Suspect]:
    fenced = fenced_lines(document.blocks)
    first = document.front_matter.span.end_line if document.front_matter else 0
    promised = dict(_promised_items(document)) if holds == "requirements" else {}
    for number, raw in enumerate(document.lines[first:], first + 1):
        if number in promised:
            yield _suspect(number, raw, holds)._replace(section=promised[number])
        elif number not in fenced and (gutter := _GUTTER.match(raw)):
            suspect = _suspect(number, raw[gutter.end() :], holds)
            if suspect.is_box or suspect.token or suspect.obliges:
                yield suspect._replace(text=raw, label="", cause="gutter")
        elif (
            "##" in raw and holds == "requirements" and number not in fenced and (glued := _GLUED.search(raw))
        ):
            yield _suspect(number, raw[glued.end() :], holds)._replace(text=raw, cause="glued")
        elif number not in fenced and _WORTH_A_LOOK.search(raw):
            suspect = _suspect(number, raw, holds)
            if suspect.is_box or suspect.token or suspect.label or suspect.obliges:
                may_be_torn = raw.removeprefix(" ")[:1].isalnum() and suspect.token and number > 1
                is_torn = may_be_torn and _TORN.search(document.lines[number - 2][-24:])
                yield suspect._replace(cause="torn") if is_torn else suspect
        elif number in fenced and _DEFINITION.match(raw):
            yield _suspect(number, raw, holds)._replace(label="", obliges=False, cause="fence")


def _promised_items(document: Document) -> Iterator[tuple[int, tuple[int, int]]]:
    """The line of each item with no id under a heading such as "Core Requirements", with its section's.

    Headings such as "Requirement: Title" count as one such list.
    """
    titled = [
        each.line for each in document.blocks if each.level and each.text.value.startswith("Requirement: ")
    ]
    yield from ((line, (titled[0], titled[-1])) for line in titled)
    # Where a title stands twice, the first is mostly in the prompt that the spec quotes.
    lasts = {each.text.value: at for at, each in enumerate(document.blocks) if each.level > 1}
    for index in sorted(lasts.values()):
        heading = document.blocks[index]
        if _PROMISE.fullmatch(heading.text.value) and (below := document.section(index)):
            # A plain "Requirements" may have other chapters too, such as the entities.
            chapters = " ".join(block.text.value for block in below if block.level)
            is_whole = "functional" in heading.text.value.lower() or not re.search(_OTHER_CHAPTER, chapters)
            for block in below if is_whole else takewhile(lambda block: not block.level, below):
                if block.opens_item and re.match(r"(?:[-*+]|[0-9]+\.) ", document.lines[block.line - 1]):
                    yield block.line, (heading.line, below[-1].end_line)


def _suspect(number: int, raw: str, holds: Holds) -> Suspect:
    line = raw[:300].replace("\\", "")
    if not line.isascii():
        from unicodedata import normalize

        line = normalize("NFKC", line)
    opening = _OPENING.match(line)
    assert opening  # every part is optional
    box, word, token = opening.groups("")
    word = word.strip(" #").lower()
    if holds != "tasks":
        obliges = ("SHALL" in raw or "MUST" in raw) and not _GROUP_LABEL.fullmatch(raw)
        return Suspect(number, raw, False, word, token, obliges=obliges)
    links = re.match(_LABELLED, line) if not box and any(map(str.isdigit, line[-6:])) else None
    label, ids = links.groups() if links else ("", "")
    return Suspect(number, raw, bool(box), word, token, label.lower(), ids)
