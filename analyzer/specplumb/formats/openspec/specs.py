"""One main spec or one delta."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from specplumb.formats.openspec.model import Delta, MainSpec, Statement, delta_scope
from specplumb.formats.openspec.passages import REQUIREMENT_LABEL, loose_text, read_passages
from specplumb.formats.openspec.statements import misplaced_lines, name_in, read_statement
from specplumb.model.elements import Element, Reference
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.readers.ids import reference_at
from specplumb.readers.sections import extent_of, prose_of
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

ELEMENT_LINE = r"^#{2,4} *(?:Requirement|Scenario|[A-Z]+ Requirements)"

_RESTATED = "restated"
_SECTION = re.compile(r"(?i)(added|modified|removed|renamed)\s+requirements")
_NAMED_IN_A_LINE = re.compile(r"(?m)^(?:(?P<side>FROM|TO): *)?`?### *Requirement: *(?P<name>.+?)`?$")


class Extras(NamedTuple):
    """What a file adds to the shared model beyond its requirements."""

    elements: tuple[Element, ...] = ()
    near_misses: tuple[NearMiss, ...] = ()


def as_openspec_sees(document: Document) -> Document:
    """To OpenSpec a heading starts with `#` in the first column, so `---` under a line makes none."""

    def is_heading(block: Block) -> bool:
        line = document.lines[block.line - 1]
        return line.startswith("#") and not (
            block.level <= 2 and line.rstrip().endswith(" " + "#" * block.level)
        )

    return document._replace(
        blocks=[
            each._replace(kind="paragraph", level=0) if each.level and not is_heading(each) else each
            for each in document.blocks
        ]
    )


def read_main_spec(document: Document, capability: str) -> tuple[MainSpec, Extras]:
    headings = [(index, block) for index, block in enumerate(document.blocks) if block.level]
    purpose = next(
        (document.section(index) for index, block in headings if block.text.value.lower() == "purpose"), []
    )
    statements, delta_headings, outside, remnants = [], [], [], []
    passages = read_passages(document)
    heading: Block | None = None
    is_inside, is_removed, section_end = False, False, ""
    for index, block in headings:
        title = block.text.value
        if block.level <= 2:
            section_end = f"{'#' * block.level} {title}" if is_inside else section_end
            is_inside = heading is None and block.level == 2 and title.lower() == "requirements"
            heading = block if is_inside else heading
            section = _SECTION.fullmatch(title)
            is_removed = section is not None and section[1].upper() == "REMOVED"
            if section:
                delta_headings.append(block.text.span())
                if is_removed or not any(map(_may_require, document.section(index))):
                    remnants.append(block.text.span())
        elif block.level == 3 and is_inside:  # OpenSpec takes any such heading for a requirement
            statements.append(read_statement(document, index, capability, passages.get(index)))
        elif block.level == 3 and REQUIREMENT_LABEL.match(title):
            outside.append(name_in(block))
            remnants += [outside[-1].span] if is_removed else []
    elements = (
        (
            Element(
                f"The purpose of {capability}",
                purpose[0].text.span(),
                extent_of(document, purpose),
                "purpose",
                scope=capability,
                prose=prose_of(purpose),
            ),
        )
        if purpose
        else ()
    )
    spec = MainSpec(
        capability,
        Span(document.path),
        bool(purpose),
        heading and heading.text.span(),
        tuple(statements),
        tuple(delta_headings),
        tuple(outside),
        loose_text(document),
        tuple(remnants),
        section_end,
        not (heading or outside) and _is_one_level_up(document),
    )
    return spec, Extras(elements, tuple(misplaced_lines(document)))


def _may_require(block: Block) -> bool:
    return bool(block.level or re.search(r"(?i)\b(?:shall|must)\b|requirement:", block.text.value))


def _is_one_level_up(document: Document) -> bool:
    """`# Requirements`, then `## Requirement:` headings that each have a scenario."""
    titles = (at for at, each in enumerate(document.blocks) if each.level == 1)
    start = next((at for at in titles if document.blocks[at].text.value.lower() == "requirements"), None)
    headings = [each for each in document.section(start) if each.level] if start is not None else []
    levels = "".join(str(each.level) for each in headings)
    are_labelled = all(REQUIREMENT_LABEL.match(each.text.value) for each in headings if each.level == 2)
    return are_labelled and re.fullmatch("(?:2[3-6]++)++", levels) is not None


def read_delta(document: Document, change: str, capability: str, is_misplaced: bool) -> tuple[Delta, Extras]:
    sections = _DeltaSections(document, partial(delta_scope, change, capability))
    renamed, unpaired = _pairs(sections.sides)
    named = {
        "REMOVED": sections.removed,
        "RENAMED FROM": [old for old, _ in renamed],
        "RENAMED TO": [new for _, new in renamed],
    }
    elements = tuple(
        Element(each.id, each.span, each.span, "requirement", scope=delta_scope(change, capability, kind))
        for kind in named
        for each in named[kind]
    )
    delta = Delta(
        capability,
        Span(document.path),
        is_misplaced,
        sections.has_any,
        tuple(sections.statements["ADDED"]),
        tuple(sections.statements["MODIFIED"]),
        tuple(sections.removed),
        renamed,
        unpaired,
    )
    return delta, Extras(elements, (*misplaced_lines(document), *sections.misses))


class _DeltaSections:
    """What stands under ADDED, MODIFIED, REMOVED and RENAMED."""

    def __init__(self, document: Document, scope_of: Callable[[str], str]) -> None:
        self._document = document
        self._scope_of = scope_of
        self._passages = read_passages(document)
        self.statements: dict[str, list[Statement]] = {"ADDED": [], "MODIFIED": []}
        self.removed: list[Reference] = []
        self.sides: list[tuple[str, Reference]] = []
        """The FROM and TO lines of renames."""
        self.misses: list[NearMiss] = []
        self.has_any = False
        section = ""
        for index, block in enumerate(document.blocks):
            if 0 < block.level <= 2:
                match = _SECTION.fullmatch(block.text.value) if block.level == 2 else None
                section = match[1].upper() if match else _RESTATED if _restates(block) else ""
                self.has_any |= bool(match)
            elif block.level == 3:
                self._read_heading(index, section)
            elif block.kind == "paragraph" and section in ("REMOVED", "RENAMED"):
                self._read_lines(block.text, section)

    def _read_heading(self, index: int, section: str) -> None:
        heading = self._document.blocks[index]
        if not REQUIREMENT_LABEL.match(heading.text.value):
            if section in self.statements:
                self._refuse(heading, 'Write "### Requirement: Name".')
        elif section in self.statements:
            scope, passage = self._scope_of(section), self._passages[index]
            self.statements[section].append(
                read_statement(self._document, index, scope, passage, is_delta=True)
            )
        elif section == "REMOVED":
            self.removed.append(name_in(heading))
        elif section != _RESTATED:
            self._refuse(heading, 'Put it under "## ADDED Requirements" or the like.')

    def _read_lines(self, text: Text, section: str) -> None:
        for line in _NAMED_IN_A_LINE.finditer(text.value):
            name = reference_at(text, *line.span("name"), line["name"].strip())
            if section == "REMOVED":
                self.removed.append(name)
            elif line["side"]:
                self.sides.append((line["side"], name))

    def _refuse(self, heading: Block, advice: str) -> None:
        message = f"This heading was not read as a requirement. {advice}"
        self.misses.append(NearMiss(heading.text.span(), message, name_in(heading).id))


def _restates(heading: Block) -> bool:
    """Its requirements are there for the reader, and are meant to be no part of the delta."""
    return (
        re.search(r"(?i)unchanged|unmodified|restated|for (?:reference|context)", heading.text.value)
        is not None
    )


def _pairs(
    sides: list[tuple[str, Reference]],
) -> tuple[tuple[tuple[Reference, Reference], ...], tuple[Reference, ...]]:
    pairs, unpaired, index = [], [], 0
    while index < len(sides):
        if [side for side, _ in sides[index : index + 2]] == ["FROM", "TO"]:
            pairs.append((sides[index][1], sides[index + 1][1]))
            index += 1
        else:
            unpaired.append(sides[index][1])
        index += 1
    return tuple(pairs), tuple(unpaired)
