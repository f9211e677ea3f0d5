"""The correctness properties of `design.md`, and the tasks that name them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from specplumb.formats.kiro.model import Property
from specplumb.model.elements import Citation, Reference, Task
from specplumb.model.text import Text
from specplumb.readers.ids import reference_at
from specplumb.readers.ranges import members
from specplumb.readers.sections import extent_of, item_blocks
from specplumb.syntax.inline import folded, plain
from specplumb.syntax.markdown import Document

_WORD = r"""(?: propert(?:y|ies|i) | propriedades? | propiedad(?:es)? | propriétés?
    | プロパティ | [属屬]性 | 속성 )"""
_NUMBER = r"[0-9]{1,3}+ (?:\.[0-9]{1,2}+|[a-z](?![a-z]))? (?![0-9])"
_DEFINITION = rf"""(?xi) [*_\s]*+ (?:[0-9.]++[ ])?
    (?P<id> {_WORD} [ ]?P? (?P<number>{_NUMBER}) ) [*_]*+ [ ]? [:.(—–-]
"""
_MENTION = rf"""(?xi) (?<![a-z]) {_WORD} (?:[ ]tests?)? :? [ ]? [P\#]? (?P<first>{_NUMBER})
    (?P<more> (?: (?: [ ]?[,&/+–〜~-] (?:[ ]and)? | [ ](?:and|to|through|dan|e|y) )
                  [ ]? P? {_NUMBER} ){{0,40}} )
"""
_NEXT = rf"(?xi) (?P<range> [–〜~-] | to | through )? [ ]? P? (?P<number>{_NUMBER})"
_OPENING = 4
"""The most characters of markup before a property that opens its line."""


def properties_in(design: Document, citations: tuple[Citation, ...]) -> tuple[Property, ...]:
    """A number may head a summary or a test plan too: the place that validates something defines it."""
    cited = sorted((each for citation in citations for each in citation.traces), key=lambda each: each.span)
    lines = [each.span.line for each in cited]
    blocks = design.blocks
    leads = {
        at: match
        for at, block in enumerate(blocks)
        if block.kind != "fence" and (match := re.match(_DEFINITION, folded(block.text.value[:60])))
    }
    found: dict[str, Property] = {}
    for at, match in leads.items():
        block, end = blocks[at], at + 1
        while end < len(blocks) and end not in leads and not 0 < blocks[end].level <= (block.level or 6):
            end += 1
        own = item_blocks(blocks, at)[: end - at] if block.opens_item else blocks[at:end]
        extent = extent_of(design, own)
        validates = tuple(cited[bisect_left(lines, extent.line) : bisect_right(lines, extent.end_line)])
        name = _name(match["number"])
        title = plain(block.text.value[match.end() :].partition("\n")[0])
        if name not in found or (validates and not found[name].validates):
            found[name] = Property(name, block.text.span(*match.span("id")), extent, title, validates)
        elif validates:  # a second series, which a task may mean as well
            found[name] = found[name]._replace(validates=found[name].validates + validates)
    return tuple(each for each in found.values() if each.validates)


def property_mentions(tasks: tuple[Task, ...]) -> Iterator[tuple[int, Reference]]:
    for index, task in enumerate(tasks):
        for text in task.prose:
            for match in re.finditer(_MENTION, folded(text.value)):
                line_start = text.value.rfind("\n", 0, match.start()) + 1
                before = text.value[line_start : match.start()]
                is_about_it = text is task.prose[0] or (
                    len(before) <= _OPENING and not any(map(str.isalpha, before))
                )
                yield from ((index, each._replace(is_sure=is_about_it)) for each in _listed(text, match))


def _listed(text: Text, match: re.Match[str]) -> Iterator[Reference]:
    """As in "Properties 1, 2 and 4-6"."""
    yield reference_at(text, match.start(), match.end("first"), _name(match["first"]))
    last = match["first"]
    for each in re.compile(_NEXT).finditer(match.string, *match.span("more")):
        number = each["number"]
        if each["range"] and last.isdigit() and number.isdigit():
            between = [_name(str(one)) for one in range(int(last) + 1, int(number) + 1)]
            yield from members(between, text.slice(*each.span()))
        else:
            yield reference_at(text, *each.span("number"), _name(number))
        last = number


def _name(number: str) -> str:
    return f"Property {number.lstrip('0').lower()}"
