"""The JSON block of a task list that puts the tasks in waves."""

import re
from collections.abc import Iterator

from specplumb.errors import Unreadable
from specplumb.model.files import NearMiss
from specplumb.model.text import Span, Text
from specplumb.syntax.json_nodes import parse_json
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Mapping, Node, Scalar, items_of


def read_waves(document: Document, ids: set[str], misses: list[NearMiss]) -> dict[str, int]:
    """Each task's wave."""
    waves: dict[str, int] = {}
    for block in document.blocks:
        if block.kind != "fence" or '"waves"' not in block.text.value:
            continue
        try:
            data = parse_json(block.text)
        except Unreadable as error:
            place = Span(document.path, error.line, error.column, error.line, error.column)
            misses.append(NearMiss(place, f"The dependency graph was not read: {error}.", "waves"))
            continue
        for name, number in _members(data):
            if name.value in ids:
                waves.setdefault(name.value, number)
            else:
                message = f"The dependency graph names {name.value}, which is no task. Correct or remove it."
                misses.append(NearMiss(name.span(), message, name.value, "wave"))
    return waves


def _members(data: Node) -> Iterator[tuple[Text, int]]:
    for position, wave in enumerate(items_of(data.get("waves") if isinstance(data, Mapping) else None)):
        written = (wave.text("id") or wave.text("wave")) if isinstance(wave, Mapping) else None
        number = int(written.value) if written and re.fullmatch("[0-9]{1,6}", written.value) else position
        for member in items_of(wave.get("tasks") if isinstance(wave, Mapping) else wave):
            if isinstance(member, Scalar):
                yield member.text, number
            elif isinstance(member, Mapping) and (name := member.text("id")):
                yield name, number
