"""The places that may define something: each heading, item, row or line that opens with an id."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from specplumb.model.text import Text
from specplumb.readers.checklists import Box, box_of
from specplumb.readers.ids import ANY_ID, Lead, LeadReader, family_of
from specplumb.readers.ranges import RANGE_MARK
from specplumb.syntax.blocks import Block, Row

Form = Literal["heading", "box", "item", "line", "row"]

SET_ASIDE = r"\**(?:SKIP(?:PED)?|CANCELL?ED|DROPPED)\**:\**(?=[ ]T-?[0-9])"
"""It may stand before a task's id."""
_WORD = r"[^\W\d_]{1,20}+"
_lead_of = LeadReader(
    ANY_ID,
    before=rf"""
        (?: -[ ](?=\[.\]) )?                                          # a box in a heading
        (?: (?: [^\w\s~*`\[(§$<>=+"'-]{{1,4}}+                       # an emoji
              | \*\*[A-Z]{{4,16}}\*\* (?=[ ][0-9]++\.[ ])               # a bold tag
              | {SET_ASIDE}
              | [*`]*+ [\[(] (?! {ANY_ID}[\])] (?! [ ]? (?!P[0-4][ ]) {ANY_ID} ) )
                [^\[\]()\n]{{0,12}} [\])] [*`]*+ )                      # a tag, unless a priority follows
            [ ]*+ )*+
    """,
    opening=r"[~*_`\[(]*+ [ ]*+",
    label=rf"""
        (?: (?P<word> {_WORD} (?:[ -]{_WORD}){{0,3}}? )
            (?: \. | [ ]?\({_WORD}(?:[ ]{_WORD})?\) )?                # its translation
            (?: [ ]++ | (?<![A-Za-z]) -? | (?=\#) ) )?? \#?
        (?= (?P<series>[A-Z]*+) ) (?! [\w-]{{1,80}}+ \. [a-z]{{2,4}} (?![A-Za-z0-9]) )  # no file's name
        (?! (?: [BEP]2[BCEP] | I18N | A11Y | K8[sS] ) (?! \w | -[A-Z0-9] ) )
        (?! [A-Z0-9]++ (?:_[A-Z0-9]++){{0,6}}? _[A-Z]{{2,30}}+ \b )       # nor a variable's
    """,
    closing=rf"""
        (?: (?: [ ]?{RANGE_MARK}[ ]?(?=(?=[A-Z])(?P=series)-?[0-9]) | [–~〜](?=[0-9]) ) (?P<last>{ANY_ID}) )?
        [~*_`\]]*+ (?: [ ]?\([^()\n]{{0,60}}+\) (?=[~*_`\]]*+[ ]?[:–—-]|\*\*|[ ]\[P\])
                       [~*_`\]]*+ )?                                  # a remark
        (?P<mark> [ ]?: | [.)](?![0-9]) | [ ]?[-–—](?=[ ]) )? (?:\*\*|__|`)? (?P<star>[ ]?\*(?=\s))? :? \s*+
    """,
)
_EARLY_DIGIT = re.compile(r"[^\d\n]{0,60}+\d")


class Opening(NamedTuple):
    lead: Lead
    form: Form
    at: int
    """The index of its block."""
    box: Box | None = None
    row: Row | None = None

    @property
    def word(self) -> str:
        """What stands before the id, such as "task"."""
        return (self.lead.match["word"] or "").lower()

    @property
    def family(self) -> str:
        return family_of(self.lead.id)

    @property
    def is_marked(self) -> bool:
        """Its place, markup or punctuation makes a label of the id."""
        return is_marked(self.lead) or self.form in ("heading", "row")


def lead_of(text: Text) -> Lead | None:
    """The id that a text opens with, after any emoji, tags and up to four words."""
    return _lead_of(text) if _EARLY_DIGIT.match(text.value) else None


def is_marked(lead: Lead) -> bool:
    return bool(lead.match["mark"] or lead.match["opening"].strip() or not lead.rest.value)


def openings(blocks: list[Block]) -> Iterator[Opening]:
    """Of a paragraph, only its first line."""
    for index, block in enumerate(blocks):
        if block.kind == "table":
            for row in block.rows[1:]:
                # A column of ticks may come first.
                cells = (
                    cell for cell in row.cells[:2] if len(cell.value.strip("[] ")) > 1 or cell.value.isdigit()
                )
                if len(row.cells) > 1 and (cell := next(cells, None)) and (lead := lead_of(cell)):
                    yield Opening(lead, "row", index, row=row)
        elif block.kind in ("heading", "paragraph"):
            box = box_of(block)
            if lead := lead_of(box.text if box else block.text):
                form: Form = "heading" if block.level else "item" if block.opens_item else "line"
                yield Opening(lead, "box" if box else form, index, box)
