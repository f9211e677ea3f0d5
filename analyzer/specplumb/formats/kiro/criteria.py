"""Acceptance criteria, whose ids are mostly their positions."""

import re
from itertools import pairwise
from typing import NamedTuple

from specplumb.model.elements import Element, Reference, Requirement
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import extent_of, item_blocks, prose_of
from specplumb.readers.sentences import parse_sentence
from specplumb.readers.translations import ACCEPTANCE_CRITERIA, REQUIREMENT
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import checkbox, plain
from specplumb.syntax.markdown import Document

_HEADING = re.compile(
    rf"[^\w~]*+(?P<word>(?i:{REQUIREMENT}|req\.?(?= )|user story) *+#?)?"
    r"(?P<id>(?P<prefix>[A-Z]{1,5}-?)?[0-9]{1,6}(?:\.[0-9]{1,6})*+[a-z]?)(?![\w-])[*_`\]\s.:：–—-]*+"
)
_LABEL = re.compile(rf"(?i)[\W\d]*+(?:{ACCEPTANCE_CRITERIA})\b[^.]{{0,30}}")
_EXPLICIT_ID = re.compile(
    r"[*_`]*+((?:[A-Z]{1,5}-)?[0-9]{1,6}(?:\.[0-9]{1,6})++|(?:N?FR|REQ)-[0-9]{1,6}(?=[*_`]*:))"
    r"\.?[*_`]*+:?[*_`]*+\s++"
)
_BACKGROUND = re.compile(
    r"(?i)introduction|glossary|overview|purpose|scope|out of scope|non-goals|assumptions|definitions"
    r"|references|background|用語|概要|はじめに|導入"
)
_UNNUMBERED = {
    "functional requirements": "FR",
    "non-functional requirements": "NFR",
    "acceptance criteria": "AC",
}
_STEP = re.compile(r"(?i)[*_]*(given|when|then|and|but)\b")
_STORY = re.compile(r"(?i)[*_]*(?:user story|objective|ユーザーストーリー|目的)[*_]* ?[:：]")


class _Draft(NamedTuple):
    text: Text
    marker: Span
    blocks: list[Block]
    number: int | None = None
    explicit_id: str = ""


class Criteria:
    def __init__(self) -> None:
        self.requirements: list[Requirement] = []
        self.groups: list[Element] = []
        self.removals: list[Reference] = []
        self.near_misses: list[NearMiss] = []

    def read(self, document: Document) -> None:
        blocks = document.blocks
        matches = {
            index: match
            for index, block in enumerate(blocks)
            if block.level and (match := _HEADING.match(block.text.value))
        }
        has_named_headings = any(match["word"] or match["prefix"] for match in matches.values())
        owned: set[int] = set()
        for index, match in matches.items():
            section = document.section(index)
            inner = next(
                (
                    at
                    for at in range(len(section))
                    if index + 1 + at in matches and not _is_label(section[at])
                ),
                None,
            )
            own = section[:inner]
            is_named = bool(match["word"] or (match["prefix"] or "").endswith("-"))
            has_label = any(map(_is_label, own))
            # A bare number may as well count the chapters.
            is_chapter = (
                has_named_headings
                or inner is not None
                or _BACKGROUND.match(blocks[index].text.value, match.end())
            )
            if not _is_label(blocks[index]) and (is_named or has_label or not is_chapter):
                owned.update(range(index, index + 1 + len(own)))
                self._read_group(
                    document, blocks[index], match, own, is_container=inner is not None and not has_label
                )
        for index, block in enumerate(blocks):
            name = _UNNUMBERED.get(plain(block.text.value).lower()) if 0 < block.level <= 2 else None
            indexes = range(index, index + 1 + len(document.section(index))) if name else range(0)
            if (
                name
                and owned.isdisjoint(indexes)
                and self._read_unnumbered(document, name, document.section(index))
            ):
                owned.update(indexes)
        self._read_loose(document, [index for index in range(len(blocks)) if index not in owned])

    def _read_group(
        self,
        document: Document,
        heading: Block,
        match: re.Match[str],
        blocks: list[Block],
        is_container: bool,
    ) -> None:
        name = match["id"]
        title = plain(heading.text.value[match.end() :])
        self.groups.append(
            Element(
                name,
                heading.text.span(*match.span("id")),
                extent_of(document, [heading, *blocks]),
                "requirement",
                title,
            )
        )
        drafts = [] if is_container else _drafts(blocks)
        written = [each.number or 0 for each in drafts]
        use_written = all(each.number is not None for each in drafts) and all(
            one < other for one, other in pairwise(written)
        )
        for position, draft in enumerate(drafts, 1):
            self._add(
                document,
                draft,
                draft.explicit_id or f"{name}.{draft.number if use_written else position}",
                name,
            )
        if not drafts and not is_container:
            message = (
                f"Requirement {name} has no criteria that could be read. "
                "Add a numbered list under Acceptance Criteria."
            )
            self.near_misses.append(NearMiss(self.groups[-1].span, message, name))

    def _read_unnumbered(self, document: Document, name: str, blocks: list[Block]) -> bool:
        """A list under a general heading.

        No task can cite it, so none has to, but its sentences are checked.
        """
        drafts = _drafts(blocks) if any(block.item for block in blocks) else []
        is_first = not any(each.group == name for each in self.requirements)
        if not is_first or any(each.explicit_id for each in drafts):
            return False
        for position, draft in enumerate(drafts, 1):
            self._add(document, draft, f"{name}.{position}", name, informal=True)
        return bool(drafts)

    def _read_loose(self, document: Document, indexes: list[int]) -> None:
        """Outside any requirement heading: a bugfix's `2.1 WHEN …` lines, and criteria that have no id."""
        heading = ""
        groups = {group.id for group in self.groups}
        for index in indexes:
            block = document.blocks[index]
            heading = plain(block.text.value) if block.level else heading
            if _is_label(block) or block.kind == "fence" or _BACKGROUND.search(heading):
                continue
            drafts = _explicit([block]) if block.kind == "paragraph" else []
            for draft in drafts:
                group = draft.explicit_id.rpartition(".")[0]
                if draft.explicit_id in groups:  # an index names the requirements again
                    continue
                if group and group not in groups:
                    groups.add(group)
                    self.groups.append(Element(group, draft.marker, draft.marker, "requirement", heading))
                # A bugfix's first section describes the defect, with no SHALL by design.
                is_defect = re.search(r"(?i)defect|current behaviou?r", heading)
                self._add(document, draft, draft.explicit_id, group, informal=bool(is_defect))
            is_first_item = block.opens_item and not (index and document.blocks[index - 1].item)
            if not drafts and is_first_item and re.search(r"\bSHALL\b", block.text.value):
                message = (
                    "These criteria were not read, because no requirement heading stands above them. "
                    'Write "### Requirement 1: Title".'
                )
                self.near_misses.append(
                    NearMiss(block.text.lines()[0].span(), message, heading or "criteria")
                )

    def _add(
        self,
        document: Document,
        draft: _Draft,
        name: str,
        group: str,
        informal: bool = False,
    ) -> None:
        text = draft.text
        if (
            text.value.startswith("~~")
            and text.value.count("~~") == 2
            and len(text.value.rpartition("~~")[2].split()) < 12
        ):
            self.removals.append(Reference(name, draft.marker))
            return
        extent = (
            document.extent(text.line, text.span().end_line)
            if draft.explicit_id
            else extent_of(document, draft.blocks)
        )
        self.requirements.append(
            Requirement(
                name,
                draft.marker,
                extent,
                plain(text.value),
                text,
                (text,),
                needs_task=not informal,
                informal=informal,
                group=group,
                positional=True,
                ears=parse_sentence(text),
            )
        )


def _is_label(block: Block) -> bool:
    return (
        block.kind in ("heading", "paragraph")
        and len(block.text.value) < 70
        and _LABEL.fullmatch(block.text.value.rstrip("*_:： ")) is not None
    )


def _drafts(blocks: list[Block]) -> list[_Draft]:
    label = next((index for index, block in enumerate(blocks) if _is_label(block)), None)
    if label is not None:
        level = blocks[label].level or 7
        # A second label, or a deeper heading, only divides the list.
        ends = (
            at
            for at in range(label + 1, len(blocks))
            if 0 < blocks[at].level <= level and not _is_label(blocks[at])
        )
        blocks = blocks[label + 1 : next(ends, None)]
    depth = min((block.item.depth for block in blocks if block.item), default=0)
    items = []
    for index, block in enumerate(blocks):
        if (
            block.item
            and block.opens_item
            and block.item.depth == depth
            and not _STORY.match(block.text.value)
        ):
            own = item_blocks(blocks, index)
            box = checkbox(block.text)
            text = Text.join([box[1] if box else block.text, *prose_of(own[1:])])
            marker = block.item.marker.span() if block.item.number is not None else text.lines()[0].span()
            items.append(_with_explicit_id(_Draft(text, marker, own, block.item.number)))
    numbered = [each for each in items if each.number is not None or each.explicit_id]
    if explicit := numbered or _explicit(
        [block for block in blocks if block.kind == "paragraph" and not block.item]
    ):
        return explicit
    if items:
        return _joined_steps(items)
    body = [
        block
        for block in blocks
        if block.kind in ("paragraph", "indented") and not _STORY.match(block.text.value)
    ]
    parts = [[block] for block in body] if label is not None else [body] if body else []
    return [_Draft(Text.join(prose_of(part)), part[0].text.lines()[0].span(), part) for part in parts]


def _with_explicit_id(draft: _Draft) -> _Draft:
    match = _EXPLICIT_ID.match(draft.text.value)
    if match is None or draft.number is not None:
        return draft
    return draft._replace(
        text=draft.text.slice(match.end()), marker=draft.text.span(*match.span(1)), explicit_id=match[1]
    )


def _explicit(blocks: list[Block]) -> list[_Draft]:
    """Lines that open with their id. A wrapped line that opens with "2.5 seconds" does not."""
    drafts = []
    for block in blocks:
        lines = block.text.lines()
        starts = [
            at
            for at, line in enumerate(lines)
            if (match := _EXPLICIT_ID.match(line.value)) and not line.value[match.end()].islower()
        ]
        for start, end in pairwise([*starts, len(lines)]):
            drafts.append(
                _with_explicit_id(_Draft(Text.join(lines[start:end]), lines[start].span(), [block]))
            )
    return drafts


def _joined_steps(items: list[_Draft]) -> list[_Draft]:
    """When, Then and And bullets make one sentence."""
    joined: list[_Draft] = []
    previous = ""
    for item in items:
        step = _STEP.match(item.text.value)
        word = step[1].lower() if step else ""
        if previous and (word in ("then", "and", "but") or (word, previous) == ("when", "given")):
            joined[-1] = joined[-1]._replace(
                text=Text.join([joined[-1].text, item.text]), blocks=joined[-1].blocks + item.blocks
            )
        else:
            joined.append(item)
        previous = previous if word in ("and", "but") else word
    return joined
