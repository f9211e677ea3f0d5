"""The elements that one spec file defines."""

import re

from specplumb.formats.feature_specs.element_fields import FIELDS, read_fields, stray_fields
from specplumb.formats.feature_specs.ids import ID, listed_files, listed_ids, mentions
from specplumb.formats.feature_specs.model import CenterLink
from specplumb.model.elements import Element, Reference, Requirement, Task
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.readers.fields import split_fields
from specplumb.readers.status import state_of, unknown_status
from specplumb.settings import WordLists
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import means_empty, plain, without_link_targets
from specplumb.syntax.markdown import Document

ELEMENT_LINE = rf"^[ \t>]*#+[ \t]+[*_`\[]*{ID}[^\n:]{{0,80}}:"

_LEAD = re.compile(rf"(?P<open>[~*_`\[]*+)(?P<id>{ID})[~*_`\]\s]*+(?P<colon>[:：])?")
# A heading that names a criterion or task in some other way, or a line that was meant as such a heading.
_NEARLY = re.compile(
    r"(?im)^[^\w\n]{0,12}+(?:[0-9.]++[ \t]+)?(?P<id>(?:ac|t)[-_][^\W_][\w-]*+)(?P<colon>[*_`\]]*+:)?"
)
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

    def read(self, document: Document, is_design: bool) -> None:
        owned_until = scenario_until = 0
        for index, block in enumerate(document.blocks):
            if block.kind == "fence":
                continue
            lead = _LEAD.match(without_link_targets(block.text.value[:500]))
            is_scenario = bool(lead and lead["colon"] and lead["id"].startswith("sc-"))
            if block.kind == "heading":
                section = document.section(index)
                end_line = section[-1].end_line if section else block.end_line
                if is_scenario or (block.level > 1 and "scenario" in block.text.value.lower() and not lead):
                    scenario_until = max(scenario_until, end_line)
                if lead and lead["colon"]:
                    owned_until = max(owned_until, end_line)
                    if "~~" not in lead["open"]:
                        self._define(block, lead, section, document.extent(block.line, end_line))
                elif self._near_heading(block):
                    owned_until = max(owned_until, end_line)
            elif block.kind == "table":
                self._read_table(block, is_design)
            elif lead and is_scenario and ("**" in lead["open"] or "__" in lead["open"]):
                span = block.text.span(*lead.span("id"))
                title = plain(block.text.value[lead.end() :])
                self.elements.append(
                    Element(lead["id"], span, document.extent(block.line, block.end_line), "scenario", title)
                )
                scenario_until = max(scenario_until, block.end_line)
            else:
                self._near_line(block)
                if block.quoted and block.line > owned_until:
                    self.near_misses += stray_fields(block)
            if block.line <= scenario_until:
                self.scenario_mentions += _criteria_in(block.text)

    def _define(self, heading: Block, lead: re.Match[str], section: list[Block], extent: Span) -> None:
        name = Reference(lead["id"], heading.text.span(*lead.span("id")))
        title = heading.text.slice(lead.end()).strip()
        prefix = name.id.partition("-")[0]
        if prefix not in ("ac", "t"):
            self.elements.append(Element(*name, extent, _KINDS.get(prefix, "element"), plain(title.value)))
            return
        own = section[: next((index for index, each in enumerate(section) if _defines(each)), None)]
        fields = read_fields(name.id, own, self.near_misses)
        link = Text.join(fields["center"]).strip() if "center" in fields else None
        self.center_links.append(CenterLink(name, None if link is None or means_empty(link.value) else link))
        prose = (title, *(each.text for each in own if each.kind != "fence"))
        if prefix == "ac":
            body = [each.text for each in own if not (each.quoted and split_fields(each.text, FIELDS))]
            self.requirements.append(
                Requirement(*name, extent, plain(title.value), Text.join([title, *body]), prose)
            )
        else:
            task = Task(*name, extent, plain(title.value.partition(" | ")[0]), prose=prose)
            self.tasks.append(self._with_status(self._with_links(task, fields), fields))

    def _with_links(self, task: Task, fields: dict[str, list[Text]]) -> Task:
        wave = None
        for value in fields.get("wave", ()):
            if number := re.match(r"(?i)(?:wave )?([0-9]{1,9})(?![0-9])", plain(value.value)):
                wave = int(number[1])
                if re.match(r"[a-z]|\.[0-9]", plain(value.value)[number.end() :]):
                    message = f"The wave of {task.id} was read as {wave}. Write a whole number."
                    self.near_misses.append(NearMiss(value.span(), message, task.id, "wave"))
            elif not means_empty(value.value):
                message = f"The wave of {task.id} was not read. Write a whole number."
                self.near_misses.append(NearMiss(value.span(), message, task.id, "wave"))
        return task._replace(
            traces=tuple(each for value in fields.get("traces", ()) for each in listed_ids(value)),
            depends=tuple(each for value in fields.get("depends", ()) for each in listed_ids(value)),
            files=tuple(each for value in fields.get("files", ()) for each in listed_files(value)),
            wave=wave,
            parallel_group="" if wave is None else f"wave {wave}",
        )

    def _with_status(self, task: Task, fields: dict[str, list[Text]]) -> Task:
        status = Text.join(fields["status"]).strip() if "status" in fields else None
        if status is None or means_empty(status.value):
            return task
        state = state_of(status.value, self._words)
        if state is None:
            self.near_misses.append(unknown_status(task.id, status))
        held = plain(status.value) if state == "held" else ""
        return task._replace(done=state == "done", dropped=state == "dropped", held=held)

    def _read_table(self, table: Block, is_design: bool) -> None:
        if not is_design:
            return
        header = table.rows[0].cells
        defines_atoms = bool(header) and plain(header[0].value).lower() == "id"
        for row in table.rows[1:]:
            self.design_mentions += _criteria_in(row.text)
            lead = (
                _LEAD.match(without_link_targets(row.cells[0].value)) if defines_atoms and row.cells else None
            )
            # A table that starts with the ids of criteria or tasks maps them, and does not define them again.
            if lead and "~~" not in lead["open"] and not lead["id"].startswith(("ac-", "t-", "sc-")):
                title = plain(row.cells[1].value) if len(row.cells) > 1 else ""
                self.table_atoms.append(
                    Element(lead["id"], row.cells[0].span(*lead.span("id")), row.text.span(), "atom", title)
                )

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
    if block.kind != "heading":
        return False
    lead = _LEAD.match(without_link_targets(block.text.value[:500]))
    return bool(lead and lead["colon"])


def _criteria_in(text: Text) -> list[Reference]:
    if "ac-" not in text.value:
        return []
    if "~~" in text.value:
        text = text._replace(value=re.sub(r"~~[^~]++~~", lambda struck: " " * len(struck[0]), text.value))
    return [each for each in mentions(text) if each.id.startswith("ac-")]
