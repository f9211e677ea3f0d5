"""An element's metadata, from front matter, a `yaml` fence or `**Name:** value` lines."""

import re
from collections.abc import Container, Iterator
from functools import lru_cache
from typing import NamedTuple

from specplumb.errors import Unreadable
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.formats.citadel.values import is_blank
from specplumb.model.files import NearMiss
from specplumb.model.finding import Edit
from specplumb.model.text import Span, Text
from specplumb.readers.fields import Field, Lookalikes, has_field, split_fields
from specplumb.readers.loader import Loader
from specplumb.readers.sections import key_of, list_below, section_named, up_to
from specplumb.settings import WordsByName
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare, plain
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Mapping, Node, Scalar, Sequence, field_key

_ALIASES = {
    "id": ("task_id", "requirement_id"),
    "title": (),
    "status": (),
    "type": (),
    "complexity": (),
    "estimated_hours": ("hours", "estimate"),
    "depends_on": ("dependencies", "blocked_by"),
    "requirements_addressed": (),
    "adr_refs": (),
    "gherkin_scenarios": (),
    "verification": (),
    "invest_score": (),
    "mcp_required": (),
    "human_review": ("requires_human_review", "human_review_required"),
    "ears_pattern": (),
    "addressed_by_tasks": (),
    "statement": (),
    "fitness_functions": (),
}
REQUIREMENT_KEYS = frozenset({"ears_pattern", "addressed_by_tasks", "statement", "invest_score"})
TASK_KEYS = frozenset(_ALIASES) - REQUIREMENT_KEYS - {"id", "fitness_functions"} | {"invest_score"}
_LOOKALIKES = Lookalikes(
    [name for key, aliases in _ALIASES.items() for name in (key, *aliases)],
    {
        "requirements_addressed": ("requirement", "requirements", "addresses"),
        "depends_on": ("depends",),
        "adr_refs": ("adrs",),
        "addressed_by_tasks": ("addressed_by",),
    },
    cutoff=0.85,
)
_OPENS_A_SENTENCE = re.compile(r"[*_]*(?:The|THE|Wh(?:en|ile|ere)|WH(?:EN|ILE|ERE)|I[fF])\b")


class Entry(NamedTuple):
    key: Scalar
    value: Node
    is_yaml: bool


class Metadata:
    """Entries by their usual key. Where a key is given twice, front matter wins, then the first."""

    def __init__(self, loader: Loader, document: Document) -> None:
        self._loader = loader
        self._document = document
        self._keys = _usual_keys(loader.settings.of(CitadelSettings).aliases)
        self.entries: dict[str, Entry] = {}
        self.is_unread = False
        self.prose: list[Text] = []
        """The paragraphs, and parts of paragraphs, that are not metadata."""
        self.next_entry: Edit | None = None
        """Where another entry would go: the text takes its key and its value."""

    def get(self, key: str) -> Node | None:
        return self.entries[key].value if key in self.entries else None

    def text(self, key: str) -> Text | None:
        node = self.get(key)
        return node.text.strip() if isinstance(node, Scalar) and not is_blank(node) else None

    def words(self, key: str) -> str:
        text = self.text(key)
        return plain(text.value) if text else ""

    def allow_front_matter(self) -> None:
        """For a file that is one element: if it has no metadata at all, an entry may start some."""
        if self.next_entry is None and not self._document.front_matter:
            self.next_entry = Edit(Span(self._document.path), "---\n{yaml}: {value}\n---\n")

    def slot(self, key: str, label: str, is_a_list: bool = False) -> Edit | None:
        """How to give a key that has no value one: `{}` in the text stands for it.

        `label` is its name as a field in Markdown.
        """
        value = "[{}]" if is_a_list else "{}"
        if key not in self.entries:
            place = self.next_entry
            is_yaml = place is not None and "{yaml}" in place.text
            return place and place._replace(
                text=place.text.format(yaml=key, label=label, value=value if is_yaml else "{}")
            )
        _, node, is_yaml = self.entries[key]
        if not is_blank(node):
            return None
        gap = " " if node.span.start == node.span.end else ""
        return Edit(node.span, gap + (value if is_yaml else "{}"))

    def as_written(self) -> Mapping:
        """For a workspace's own schema. A Markdown field's name is spelt as YAML would have it."""
        entries = [
            (key if is_yaml else key._replace(text=key.text.reading(field_key(key.text.value))), value)
            for key, value, is_yaml in self.entries.values()
        ]
        return Mapping(tuple(entries), Span(self._document.path))

    def read_front_matter(self) -> None:
        if front_matter := self._document.front_matter:
            self.is_unread = front_matter.error is not None
            self._read_yaml(front_matter.data, front_matter.span.end_line)

    def read_blocks(self, blocks: list[Block]) -> None:
        next_index = 0
        for index, block in enumerate(blocks):
            if index < next_index:
                continue
            if block.kind == "fence" and block.info.lower() in ("yaml", "yml"):
                self._read_fence(block)
            elif block.kind == "table":
                self._read_table(block)
            elif block.kind == "paragraph":
                fields = split_fields(block.text, self._keys)
                self._read_paragraph(block, fields)
                if fields and not fields[-1].value.value:
                    items = list_below(
                        blocks, index, lambda each: each.opens_item and not has_field(each, self._keys)
                    )
                    for item in items:
                        self._add_item(self._keys.get(fields[-1].key, fields[-1].key), item.text)
                    next_index = index + 1 + len(items)

    def add(self, key: Text, value: Text, key_span: Span | None = None) -> None:
        """A field in Markdown. In a table, findings about the key belong at the cell."""
        self._add(Entry(Scalar(key, key_span or key.span(), True), Scalar(value, value.span(), True), False))

    def near_misses(self, owner: str, wanted: Container[str]) -> Iterator[NearMiss]:
        for name, entry in self.entries.items():
            meant = None if name in _ALIASES else self._keys.get(_LOOKALIKES.meant(name) or "")
            if meant and meant in wanted and meant not in self.entries and not is_blank(entry.value):
                message = (
                    f'The key "{entry.key.text.value}" of {owner} was not read. '
                    f"Write {meant}, or add an alias."
                )
                yield NearMiss(entry.key.span, message, owner, name)

    def _add(self, entry: Entry) -> None:
        name = field_key(entry.key.text.value)
        usual = self._keys.get(name, name)
        # `blocked_by: []` beside `depends_on: [X]` must not hide X, in either order.
        if usual in self.entries and usual == "depends_on" and entry.is_yaml == self.entries[usual].is_yaml:
            both = [
                each
                for node in (self.entries[usual].value, entry.value)
                for each in (node.items if isinstance(node, Sequence) else [node])
            ]
            self.entries[usual] = self.entries[usual]._replace(value=Sequence(tuple(both), entry.value.span))
        self.entries.setdefault(usual, entry)

    def _add_item(self, key: str, text: Text) -> None:
        entry = self.entries.get(key)
        if entry and not entry.is_yaml:
            earlier = entry.value.items if isinstance(entry.value, Sequence) else ()
            self.entries[key] = entry._replace(
                value=Sequence((*earlier, Scalar(text, text.span(), True)), text.span())
            )

    def _read_yaml(self, data: Mapping, end_line: int) -> None:
        for key, value in reversed(data.entries):
            self._add(Entry(key, value, True))
        if isinstance(nested := data.get("metadata"), Mapping):
            for key, value in nested.entries:
                self._add(Entry(key, value, True))
        indent = (
            self._document.lines[data.entries[0][0].span.line - 1][: data.entries[0][0].span.column - 1]
            if data.entries
            else ""
        )
        if self.next_entry is None and not indent.strip():
            self.next_entry = Edit(
                Span(data.span.path, end_line, 1, end_line, 1), indent + "{yaml}: {value}\n"
            )

    def _read_table(self, table: Block) -> None:
        """One of names and values."""
        for name, value in (row.cells for row in table.rows[1:] if len(row.cells) == 2):
            self.add(name.reading(bare(name.value).removesuffix(":")), value, name.span())

    def read_id_section(self, key: str) -> None:
        """A section such as Dependencies, of whose items only those that open with an id are values."""
        titles = [name for name, usual in self._keys.items() if usual == key]
        for block in [] if key in self.entries else section_named(self._document.blocks, *titles) or []:
            if block.opens_item and re.match(
                r"(?i)(?:\[.\] )?[*`\[]*(?:TSK|N?FR|SEC)-[0-9]", block.text.value
            ):
                if key not in self.entries:
                    self.add(block.text.reading(key), block.text)
                self._add_item(key, block.text)

    def _read_fence(self, block: Block) -> None:
        from specplumb.syntax.yaml_nodes import parse_yaml

        try:
            data = parse_yaml(
                self._document.lines[block.line : block.end_line - 1] or [""],
                self._document.path,
                block.line + 1,
            )
        except Unreadable as error:
            # A fence with none of our keys is a sample, which need not be valid.
            if any(field_key(key) in self._keys for key in re.findall(r"(?m)^([\w -]+):", block.text.value)):
                self._loader.refuse(self._document.path, error, "A metadata block in ")
                self.is_unread = True
            return
        if isinstance(data, Mapping) and any(
            field_key(key.text.value) in self._keys for key, _ in data.entries
        ):
            self._loader.add_aliased(data.aliased)
            self._read_yaml(data, block.end_line)

    def _read_paragraph(self, block: Block, fields: list[Field]) -> None:
        if not fields:
            self.prose.append(block.text)
            return
        if above := [each for each in block.text.lines() if each.line < fields[0].name.line]:
            self.prose.append(Text.join(above))
        for field in fields:
            self._read_field(field)
        if self.next_entry is None and not above and any(field.key in self._keys for field in fields):
            line = self._document.lines[block.line - 1]
            lead, hard_break = line[: block.text.span().column - 1], "  " if line.endswith("  ") else ""
            place = Span(block.text.path, block.line, 1, block.line, 1)
            self.next_entry = Edit(place, lead + "**{label}:** {value}" + hard_break + "\n")

    def _read_field(self, field: Field) -> None:
        """The sentence may follow the last field without a blank line."""
        lines = field.value.lines()
        rest = next((at for at, line in enumerate(lines) if at and _OPENS_A_SENTENCE.match(line.value)), None)
        if rest and self._keys.get(field.key) != "statement":
            self.prose.append(Text.join(lines[rest:]))
            lines = lines[:rest]
        self.add(field.name, Text.join(lines))


def _usual_keys(extra: WordsByName) -> dict[str, str]:
    return _keys_with(tuple(extra.items()))


@lru_cache(maxsize=4)
def _keys_with(extra: tuple[tuple[str, tuple[str, ...]], ...]) -> dict[str, str]:
    return {
        field_key(name): field_key(key)
        for key, aliases in (*_ALIASES.items(), *extra)
        for name in (key, *aliases)
    }


def lead_blocks(blocks: list[Block]) -> list[Block]:
    """Where metadata stands: below the title, before the first section, or in a section called Metadata."""
    has_title = bool(blocks and blocks[0].level) and key_of(blocks[0]) not in ("acceptance_criteria", "ac")
    rest = blocks[1:] if has_title else blocks
    lead = up_to(rest, lambda block: block.level)
    return lead + (section_named(rest[len(lead) :], "metadata", "task_metadata") or [])
