"""One task file."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from specplumb.formats.citadel import values
from specplumb.formats.citadel.invest import objection_to, own_score
from specplumb.formats.citadel.metadata import TASK_KEYS, Metadata, lead_blocks, section_named
from specplumb.formats.citadel.model import Card, Criterion
from specplumb.formats.citadel.normalise import normalised
from specplumb.formats.citadel.schemas import Schemas
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.finding import Edit, Problem
from specplumb.model.text import Span, Text
from specplumb.readers.fields import Field, split_fields
from specplumb.readers.loader import Loader
from specplumb.readers.status import state_of, unknown_status
from specplumb.readers.words import may_hold_placeholder
from specplumb.sources.paths import basename, parent
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import checkbox, means_empty, plain
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Scalar, as_data

_LINKS = ("status", "depends_on", "requirements_addressed", "adr_refs")


class TaskFile(NamedTuple):
    card: Card
    near_misses: tuple[NearMiss, ...] = ()
    violations: tuple[Problem, ...] = ()
    mentions: tuple[str, ...] | None = ()
    """If it is unread: the ids in its text, or None if even that is unknown."""


def identify(path: str, document: Document | None, metadata: Metadata | None) -> Reference:
    """The id of a file that is one element: its `id`, else the start of its name."""
    if written := metadata and metadata.text("id"):
        return Reference((*values.ids_in(written.value), plain(written.value).upper())[0], written.span())
    stem = basename(path).rpartition(".")[0]
    name = (*values.ids_in(stem), stem.upper())[0]
    heading = (
        next((block for block in document.blocks if block.kind == "heading"), None) if document else None
    )
    start = heading.text.value.upper().find(name) if heading else -1
    return Reference(
        name, heading.text.span(start, start + len(name)) if heading and start >= 0 else Span(path)
    )


def title_in(heading: Text) -> str:
    return re.sub(rf"^(?:(?i:task|requirement):? )?{values.ID}[\s:.–—-]*", "", plain(heading.value))


def read_task(loader: Loader, path: str, schemas: Schemas) -> TaskFile:
    text = loader.text(path)
    document = None if text is None else loader.parse(text, path, r"^\s*[-*+] \[.\]")
    metadata = Metadata(loader, document) if document else None
    if document and metadata:
        metadata.read_front_matter()
        metadata.read_blocks(lead_blocks(document.blocks))
        for key in ("depends_on", "requirements_addressed"):
            metadata.read_id_section(key)
    name = identify(path, document, metadata)
    if document is None or metadata is None or metadata.is_unread:
        mentions = None if text is None else tuple(values.ids_in(text))
        return TaskFile(
            Card(Task(*name, Span(path), "", held="unreadable", is_unread=True)), mentions=mentions
        )

    misses = list(metadata.near_misses(name.id, TASK_KEYS)) + _misplaced_fields(document, metadata, name.id)
    misses += _ranges(metadata, name.id)
    status = metadata.text("status")
    state = state_of(status.value, loader.settings.words) if status else None
    if status and state is None:
        misses.append(unknown_status(name.id, status))
    heading = next((block.text for block in document.blocks if block.kind == "heading"), None)
    title = metadata.text("title")
    task = Task(
        *name,
        document.extent(1, len(document.lines)),
        metadata.words("title")
        or (title_in(heading) if heading and "acceptance criteria" not in heading.value.lower() else ""),
        done=state == "done",
        traces=values.references(metadata.get("requirements_addressed")),
        depends=values.references(metadata.get("depends_on")),
        # Only what may hold a placeholder is kept, since thousands of tasks are held at once.
        prose=tuple(
            each
            for each in (title, *(block.text for block in document.blocks if block.kind != "fence"))
            if each and may_hold_placeholder(each, loader.settings.words.placeholders)
        ),
        started=state == "started",
        held=metadata.words("status") if state == "held" else "",
        dropped=state == "dropped",
        checksum=crc32("".join(document.source.split()).encode()),
    )
    settings = loader.settings.citadel
    review = metadata.get("human_review")
    card = Card(
        task,
        says_done=None if state is None else task.done,
        type=metadata.words("type"),
        tier=values.tier(metadata.words("complexity")) or "",
        hours=values.hours(hours.value, settings.hours_per_day)
        if (hours := metadata.text("estimated_hours"))
        else None,
        has_verification=_has_verification(document, metadata),
        has_human_review=review is not None
        and not values.is_blank(review)
        and str(as_data(review)).lower() not in ("false", "no"),
        criteria=_criteria(loader, document, name.id, misses),
        decisions=tuple(
            Reference(plain(item.value), item.span()) for item, _ in values.items(metadata.get("adr_refs"))
        ),
        scenarios=_scenario_names(metadata),
        phase=values.phase_number(parent(loader.site.relative(path))),
        stored_score=values.stored_score(metadata.get("invest_score")),
        score_slot=None if schemas.forbids("task", "invest_score") else _score_slot(path, document, metadata),
    )
    card = card._replace(own_score=own_score(card, settings))
    data = {"id": (name.span, name.id)} | normalised(metadata, settings)
    return TaskFile(
        card,
        tuple(misses),
        tuple(schemas.violations("task", name.id, name.span, metadata.as_written(), data)),
    )


def _criteria(
    loader: Loader, document: Document, owner: str, misses: list[NearMiss]
) -> tuple[Criterion, ...]:
    items = [
        block.text
        for block in section_named(document.blocks, "acceptance_criteria", "ac", "acs") or []
        if block.opens_item
    ]
    boxes = [box for box in map(checkbox, items) if box and box[1].value]
    if items and not boxes:
        message = f'The acceptance criteria of {owner} were not read. Write each as a checkbox, "- [ ] …".'
        misses.append(NearMiss(items[0].lines()[0].span(), message, owner, "criteria"))
    return tuple(
        Criterion(text, mark in ("x", "X"), objection_to(text, loader.settings)) for mark, text in boxes
    )


def _written_fields(document: Document) -> Iterator[Field]:
    """Every labelled field in the document's paragraphs, wherever it stands."""
    for block in document.blocks:
        if block.kind == "paragraph":
            yield from split_fields(block.text, ())


def _has_verification(document: Document, metadata: Metadata) -> bool:
    if not values.is_blank(metadata.get("verification")):
        return True
    section: list[Block] = (
        section_named(document.blocks, "verification", "verification_method", "verification_steps") or []
    )
    fields = _written_fields(document)
    return any(not means_empty(block.text.value) for block in section) or any(
        field.key == "verification" and not means_empty(field.value.value) for field in fields
    )


def _misplaced_fields(document: Document, metadata: Metadata, owner: str) -> list[NearMiss]:
    if document.front_matter and metadata.entries:
        return []
    fields = _written_fields(document)
    advice = "Move it up, under the task's heading."
    return [
        NearMiss(
            field.name.span(),
            f'The field "{field.name.value}" of {owner} was not read. {advice}',
            owner,
            field.key,
        )
        for field in fields
        if field.key in _LINKS and field.key not in metadata.entries
    ]


def _ranges(metadata: Metadata, owner: str) -> list[NearMiss]:
    listed = (
        text
        for key in ("depends_on", "requirements_addressed")
        for text, _ in values.items(metadata.get(key))
    )
    message = f"Only the ends of this range were read for {owner}. List each id."
    return [
        NearMiss(text.span(), message, owner, "range")
        for text in listed
        if re.search(r"[0-9] ?(?:\.\.+|–|to|through) ?[A-Z]+-[0-9]", text.value)
    ]


def _scenario_names(metadata: Metadata) -> tuple[Text, ...]:
    node = metadata.get("gherkin_scenarios")
    if isinstance(node, Scalar):  # one name may hold commas, so the rule splits it only if it must
        return () if values.is_blank(node) or node.text.value.isdigit() else (node.text.strip(),)
    return tuple(text for text, _ in values.items(node))


def _score_slot(path: str, document: Document, metadata: Metadata) -> Edit | None:
    node = metadata.get("invest_score")
    if stored := values.stored_score(node):
        return Edit(stored.span, "{}")
    if isinstance(node, Scalar) and values.is_blank(node):
        return Edit(node.span, "{}" if node.text.value or not node.plain else " {}")
    if node is not None:
        return None
    if slot := metadata.next_entry:
        return slot._replace(text=slot.text.format(yaml="invest_score", label="INVEST score", value="{}"))
    return None if document.front_matter else Edit(Span(path), "---\ninvest_score: {}\n---\n")
