"""One main spec or one delta."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.formats.openspec.model import Delta, MainSpec, Scenario, Statement
from specplumb.model.elements import Element, Reference, Requirement
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import extent_of, prose_of
from specplumb.readers.sentences import parse_sentence
from specplumb.syntax.blocks import Block
from specplumb.syntax.markdown import Document

ELEMENT_LINE = r"^#{2,4} *(?:Requirement|Scenario|[A-Z]+ Requirements)"

_REQUIREMENT = re.compile(r"(?i)requirement:\s*(?=\S)")
_SECTION = re.compile(r"(?i)(added|modified|removed|renamed)\s+requirements")
_NAMED_IN_A_LINE = re.compile(r"(?m)^(?:(?P<side>FROM|TO): *)?`?### *Requirement: *(?P<name>.+?)`?$")
_METADATA = re.compile(r"\*\*[^*]+(?:\*\*:|:\*\*)")
_NEARLY = re.compile(r"(?im)^[#* ]*+(?:requirement|scenario)\b[^:\n]{0,6}:.*")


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
    statements, delta_headings, outside = [], [], []
    heading: Block | None = None
    is_inside = False
    for index, block in headings:
        title = block.text.value
        if block.level <= 2:
            is_inside = heading is None and block.level == 2 and title.lower() == "requirements"
            heading = block if is_inside else heading
            delta_headings += [block.text.span()] if _SECTION.fullmatch(title) else []
        elif block.level == 3 and is_inside:  # OpenSpec takes any such heading for a requirement
            statements.append(_statement(document, index, capability))
        elif block.level == 3 and _REQUIREMENT.match(title):
            outside.append(_name(block))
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
    )
    return spec, Extras(elements, tuple(_near_misses(document)))


def read_delta(document: Document, change: str, capability: str, is_misplaced: bool) -> tuple[Delta, Extras]:
    statements: dict[str, list[Statement]] = {"ADDED": [], "MODIFIED": []}
    removed: list[Reference] = []
    sides: list[tuple[str, Reference]] = []
    misses = list(_near_misses(document))
    section, has_sections = "", False
    for index, block in enumerate(document.blocks):
        is_requirement = block.level == 3 and _REQUIREMENT.match(block.text.value)
        if 0 < block.level <= 2:
            match = _SECTION.fullmatch(block.text.value) if block.level == 2 else None
            section, has_sections = match[1].upper() if match else "", has_sections or bool(match)
        elif is_requirement and section in statements:
            statements[section].append(
                _statement(document, index, f"{change}/{capability}/{section}", is_delta=True)
            )
        elif is_requirement and section == "REMOVED":
            removed.append(_name(block))
        elif is_requirement or (block.level == 3 and section in statements):
            advice = (
                'Put it under "## ADDED Requirements" or the like.'
                if is_requirement
                else 'Write "### Requirement: Name".'
            )
            misses.append(
                NearMiss(
                    block.text.span(),
                    f"This heading was not read as a requirement. {advice}",
                    _name(block).id,
                )
            )
        elif block.kind == "paragraph" and section in ("REMOVED", "RENAMED"):
            for line in _NAMED_IN_A_LINE.finditer(block.text.value):
                name = Reference(line["name"].strip(), block.text.span(*line.span("name")))
                if section == "REMOVED":
                    removed.append(name)
                elif line["side"]:
                    sides.append((line["side"], name))
    renamed, unpaired = _pairs(sides)
    named = {
        "REMOVED": removed,
        "RENAMED FROM": [old for old, _ in renamed],
        "RENAMED TO": [new for _, new in renamed],
    }
    elements = tuple(
        Element(*each, each.span, "requirement", scope=f"{change}/{capability}/{kind}")
        for kind in named
        for each in named[kind]
    )
    delta = Delta(
        capability,
        Span(document.path),
        is_misplaced,
        has_sections,
        tuple(statements["ADDED"]),
        tuple(statements["MODIFIED"]),
        tuple(removed),
        renamed,
        unpaired,
    )
    return delta, Extras(elements, tuple(misses))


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


def _name(heading: Block) -> Reference:
    label = _REQUIREMENT.match(heading.text.value)
    name = heading.text.slice(label.end() if label else 0)
    return Reference(name.value, name.span())


def _statement(document: Document, index: int, scope: str, is_delta: bool = False) -> Statement:
    heading, blocks = document.blocks[index], document.section(index)
    # In a delta, only the next requirement or section ends one.
    while is_delta and (end := index + 1 + len(blocks)) < len(document.blocks):
        if document.blocks[end].level < 3 or _REQUIREMENT.match(document.blocks[end].text.value):
            break
        blocks = [*blocks, document.blocks[end], *document.section(end)]
    scenario_level = 4 if is_delta else min((block.level for block in blocks if block.level), default=4)
    name = _name(heading)
    body = prose_of(blocks[: next((at for at, block in enumerate(blocks) if block.level), None)])
    lines = [line for text in body for line in text.lines()]
    # `**ID**: REQ-1` may stand between the heading and the sentence.
    sentence = [
        line for line in lines if not _METADATA.match(line.value) or re.search("SHALL|MUST", line.value)
    ] or lines
    text = Text.join(sentence) if sentence else heading.text.slice(len(heading.text.value))
    scenarios = []
    for at, block in enumerate(blocks, index + 1):
        if block.level == scenario_level:
            content = document.section(at)
            steps = "\n".join(each.value for each in prose_of(content))
            lacks_then = bool(re.search(r"(?im)^[*_]*when\b", steps)) and not re.search(
                r"(?i)\bthen\b", steps
            )
            title = re.sub(r"(?i)^scenario:\s*", "", block.text.value)
            scenarios.append(Scenario(title, block.text.span(), bool(content), lacks_then))
    blocks = [heading, *blocks]
    ears = parse_sentence(text) if sentence else None
    return Statement(
        Requirement(*name, extent_of(document, blocks), name.id, text, prose_of(blocks), scope, ears=ears),
        tuple(scenarios),
    )


def _near_misses(document: Document) -> Iterator[NearMiss]:
    """A requirement or scenario at the wrong level, or written as a bold line or a bullet."""
    for block in document.blocks:
        match = (
            _NEARLY.match(block.text.value) if block.kind in ("heading", "paragraph", "indented") else None
        )
        is_scenario = bool(match) and "scenario" in block.text.value[:14].lower()
        if match and block.level != (4 if is_scenario else 3) and (is_scenario or not block.item):
            shape = "#### Scenario: Name" if is_scenario else "### Requirement: Name"
            yield NearMiss(
                block.text.span(*match.span()),
                f'This line was not read. Write it as "{shape}".',
                match[0].partition(":")[2].strip("* "),
            )
