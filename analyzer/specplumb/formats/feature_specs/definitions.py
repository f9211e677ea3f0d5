"""The elements that one spec file defines."""

import re

from specplumb.formats.feature_specs.element_fields import FIELDS, read_fields, stray_fields
from specplumb.formats.feature_specs.ids import ID, files_in, lead_of, listed_ids, mentions
from specplumb.formats.feature_specs.model import CenterLink
from specplumb.model.elements import Element, Reference, Requirement, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.readers.fields import split_fields
from specplumb.readers.ids import Lead
from specplumb.readers.sections import extent_of, prose_of, up_to
from specplumb.readers.status import read_status
from specplumb.settings import WordLists
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare, blanked, means_empty, plain
from specplumb.syntax.markdown import Document

ELEMENT_LINE = rf"^[ \t>]*#+[ \t]+[*_`\[]*{ID}[^\n:]{{0,80}}:"

# A heading that names a criterion or task in some other way, or a line that was meant as such a heading.
_NEARLY = re.compile(
    r"""
    ^[^\w\n]{0,12}+ (?:[0-9.]++[ \t]+)?             # markup, an emoji or numbering
    (?P<id> (?:ac|t) [-_] [^\W_][\w-]*+ )
    (?P<colon> [*_`\]]*+: )?
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_STRUCK = re.compile(r"~~[^~]++~~")
_NO_ONE_ATOM = r"~~[^~]++~~|\bda-[\w-]*+(?:\*(?!\*)|\.\.[\w.-]*+)"
_KINDS = {"da": "atom", "sc": "scenario"}


class Definitions:
    """Collects the elements of a feature, one spec file at a time."""

    def __init__(self, words: WordLists) -> None:
        self._words = words
        self.requirements: list[Requirement] = []
        self.tasks: list[Task] = []
        self.elements: list[Element] = []
        self.table_atoms: list[Element] = []
        self.center_links: list[CenterLink] = []
        self.near_misses: list[NearMiss] = []
        self.possible_headings: list[NearMiss] = []
        """Near misses, unless their id turns out to be defined."""
        self.scenario_mentions: list[Reference] = []
        self.design_mentions: list[Reference] = []
        self.implemented: list[tuple[str, Reference]] = []
        self._owned_until = 0
        """The last line, in the file being read, of the element whose heading came last."""
        self._scenario_until = 0

    def read(self, document: Document, is_design: bool) -> None:
        self._owned_until = self._scenario_until = 0
        for index, block in enumerate(document.blocks):
            if block.kind == "fence":
                continue
            if block.kind == "heading":
                self._read_heading(document, index)
            elif block.kind != "table":
                self._read_paragraph(document, block)
            elif is_design:
                self._read_table(block)
            if block.line <= self._scenario_until:
                self.scenario_mentions += _criteria_in(block.text)

    def _read_heading(self, document: Document, index: int) -> None:
        heading, section = document.blocks[index], document.section(index)
        lead = lead_of(heading.text)
        end_line = (section[-1] if section else heading).end_line
        is_about_scenarios = heading.level > 1 and not lead and "scenario" in heading.text.value.lower()
        if is_about_scenarios or (lead and _is_scenario(lead)):
            self._scenario_until = max(self._scenario_until, end_line)
        if lead and lead.has_colon:
            if not lead.is_struck:
                self._define(lead, section, document.extent(heading.line, end_line))
        elif not self._near_heading(heading):
            return
        self._owned_until = max(self._owned_until, end_line)

    def _read_paragraph(self, document: Document, block: Block) -> None:
        lead = lead_of(block.text) if "sc-" in block.text.value else None
        if lead and _is_scenario(lead) and lead.is_bold:
            extent = extent_of(document, [block])
            self.elements.append(Element(lead.id, lead.span, extent, "scenario", plain(lead.rest.value)))
            self._scenario_until = max(self._scenario_until, block.end_line)
            return
        self._near_line(block)
        if block.quoted and block.line > self._owned_until:
            self.near_misses += stray_fields(block)

    def _define(self, lead: Lead, section: list[Block], extent: Span) -> None:
        name, span, title = lead.id, lead.span, lead.rest.strip()
        prefix = name.partition("-")[0]
        if prefix not in ("ac", "t"):
            self.elements.append(
                Element(name, span, extent, _KINDS.get(prefix, "element"), plain(title.value))
            )
            return
        own = up_to(section, _defines)
        fields = read_fields(name, own, self.near_misses)
        link = _joined(fields, "center")
        self.center_links.append(
            CenterLink(name, span, link if link and not means_empty(link.value) else None)
        )
        prose = (title, *prose_of(own))
        if prefix == "ac":
            body = [each.text for each in own if not (each.quoted and split_fields(each.text, FIELDS))]
            self.requirements.append(
                Requirement(name, span, extent, plain(title.value), Text.join([title, *body]), prose)
            )
            return
        self.implemented += [(name, atom) for text in prose[1:] for atom in _atoms_in(text)]
        wave = self._wave(name, fields.get("wave", []))
        status = read_status(name, _joined(fields, "status"), self._words)
        self.near_misses += status.near_misses
        self.tasks.append(
            Task(
                name,
                span,
                extent,
                plain(title.value.partition(" | ")[0]),
                status=status.status or "open",
                held=status.held,
                traces=tuple(each for value in fields.get("traces", ()) for each in listed_ids(value)),
                depends=tuple(each for value in fields.get("depends", ()) for each in listed_ids(value)),
                wave=wave,
                parallel_group="" if wave is None else f"wave {wave}",
                files=tuple(each for value in fields.get("files", ()) for each in files_in(value)),
                prose=prose,
            )
        )

    def _wave(self, owner: str, values: list[Text]) -> int | None:
        wave = None
        for value in values:
            words = bare(value.value)
            if number := re.match(r"(?i)(?:wave )?([0-9]{1,9})(?![0-9])", words):
                wave = int(number[1])
                if re.match(r"[a-z]|\.[0-9]", words[number.end() :]):
                    message = f"The wave of {owner} was read as {wave}. Write a whole number."
                    self.near_misses.append(NearMiss(value.span(), message, owner, "wave"))
            elif not means_empty(value.value):
                message = f"The wave of {owner} was not read. Write a whole number."
                self.near_misses.append(NearMiss(value.span(), message, owner, "wave"))
        return wave

    def _read_table(self, table: Block) -> None:
        header = table.rows[0].cells
        defines_atoms = bool(header) and bare(header[0].value).lower() == "id"
        for row in table.rows[1:]:
            self.design_mentions += _criteria_in(row.text)
            lead = lead_of(row.cells[0]) if defines_atoms and row.cells else None
            # A table that starts with the ids of criteria or tasks maps them, and does not define them again.
            if lead and not lead.is_struck and not lead.id.startswith(("ac-", "t-", "sc-")):
                title = plain(row.cells[1].value) if len(row.cells) > 1 else ""
                self.table_atoms.append(Element(lead.id, lead.span, row.text.span(), "atom", title))

    def _near_heading(self, heading: Block) -> bool:
        match = _NEARLY.match(heading.text.value)
        if (
            match is None
            or "~~" in match[0]
            or not (match["colon"] or match["id"][0].islower() or match["id"][:2] == "AC")
        ):
            return False
        self._suspect(heading.text, match)
        return True

    def _near_line(self, block: Block) -> None:
        for match in _NEARLY.finditer(block.text.value):
            starts_like_heading = match[0].lstrip().startswith("#")
            if "~~" not in match[0] and (
                starts_like_heading or (match["colon"] and match.start() == 0 and not block.quoted)
            ):
                self._suspect(block.text, match)

    def _suspect(self, text: Text, match: re.Match[str]) -> None:
        meant = re.sub(r"^\w+?[-_]", lambda prefix: prefix[0][:-1].lower() + "-", match["id"], count=1)
        message = f'{match["id"]} was not read as an element. Write its heading as "### {meant}: Title".'
        self.possible_headings.append(NearMiss(text.span(*match.span("id")), message, meant))


def _defines(block: Block) -> bool:
    lead = lead_of(block.text) if block.level else None
    return lead is not None and lead.has_colon


def _is_scenario(lead: Lead) -> bool:
    return lead.has_colon and lead.id.startswith("sc-")


def _joined(fields: dict[str, list[Text]], key: str) -> Text | None:
    return Text.join(fields[key]).strip() if key in fields else None


def _criteria_in(text: Text) -> list[Reference]:
    if "ac-" not in text.value:
        return []
    return [
        each for each in mentions(text.reading(blanked(_STRUCK, text.value))) if each.id.startswith("ac-")
    ]


def _atoms_in(text: Text) -> list[Reference]:
    """Those after `Implements:`, where `da-01..da-04` and `da-e*` name none in particular."""
    if "da-" not in text.value:
        return []
    values = (each.value for each in split_fields(text, ("implements",)) if each.key == "implements")
    return [
        each
        for value in values
        for each in mentions(value.reading(blanked(re.compile(_NO_ONE_ATOM), value.value)))
        if each.id.startswith("da-")
    ]
