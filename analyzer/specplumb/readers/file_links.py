"""The links of a Markdown document that lead to another file of the project."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Reference
from specplumb.readers.ids import reference_at
from specplumb.syntax.inline import without_code
from specplumb.syntax.markdown import Document

_LINK = r"""(?xm)
    (?: (?<![\w\]\\]) \[ (?: [^\[\]]{1,300}+ | \[[^\[\]]{0,300}+\] ){0,4}+ \] \( [ ]*+
      | ^ \[ (?!\^) [^\[\]\n]{1,100}+ \] : [ ]++ (?= <?\.\.?/ ) )
    (?: < (?P<spaced> [^<>\n]{1,500}+ ) > | (?P<target> (?: [^\s()<>]++ | \(\w*+\) ){1,9}+ ) )
    (?= [ ]*+ (?: \) | $ ) | [ ]++["'] )
"""
_LEADS_ELSEWHERE = (
    r"(?i)[a-z][a-z0-9+.-]+:(?![0-9])|[a-z]:|[/\\#~?@]|www\.|[\w.-]+\.(?:com|org|net|io|dev)(?:/|$)"
)
_IS_A_PATTERN = r"[*{}$|…]|\.\.\.|path/to/|###|(?i:xxx)"


def file_links(document: Document) -> Iterator[Reference]:
    """Each with its path as its id: no fragment, line number or escape is left in it."""
    texts = (block.text for block in document.blocks if block.kind not in ("fence", "indented"))
    for text in (each for each in texts if "](" in each.value or "]: " in each.value):
        for match in re.finditer(_LINK, without_code(text.value, "`")):
            group = "spaced" if match["spaced"] else "target"
            if path := _path_in(match[group]):
                yield reference_at(text, *match.span(group), path)


def _path_in(target: str) -> str:
    if re.match(_LEADS_ELSEWHERE, target) or re.search(_IS_A_PATTERN, target) or "`" in target:
        return ""
    path = re.sub(r"[#?].*|(?::L?[0-9]+(?:[-–,]L?[0-9]+)*)+$", "", target)
    if "%" in path:
        from urllib.parse import unquote

        path = unquote(path)
    path = re.sub(r"\\(?=[^\w.]|_)", "", path).replace("\\", "/")
    # "[the guide](link)" and "[P1](must)" name no file.
    return path if re.search(r"/|\.[A-Za-z]", path) else ""
