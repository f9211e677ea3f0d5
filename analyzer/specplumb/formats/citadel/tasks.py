"""One task file."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from zlib import crc32

from specplumb.formats.citadel import values
from specplumb.formats.citadel.invest import objection_to, own_score
from specplumb.formats.citadel.journal import has_retrospective
from specplumb.formats.citadel.metadata import TASK_KEYS, Metadata, lead_blocks
from specplumb.formats.citadel.model import Card, Criterion, Mismatch
from specplumb.formats.citadel.normalise import normalised
from specplumb.formats.citadel.schemas import Schemas
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.model.elements import Reference, Task
from specplumb.model.files import NearMiss
from specplumb.model.finding import Edit
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import BOX_LINE, box_of
from specplumb.readers.fields import Field, split_fields
from specplumb.readers.ids import reference_to
from specplumb.readers.loader import Loader
from specplumb.readers.paths import listed_files
from specplumb.readers.placeholders import may_hold_placeholder
from specplumb.readers.ranges import RANGE_MARK
from specplumb.readers.sections import first_heading, first_line, prose_of, section_named
from specplumb.readers.status import read_status
from specplumb.settings import Settings
from specplumb.sources.paths import basename, parent
from specplumb.syntax.blocks import Block
from specplumb.syntax.inline import bare, means_empty, plain
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Scalar, as_data

_LISTS = ("depends_on", "requirements_addressed")
_FILES = ("files", "file", "where", "deliverables", "files_to_create", "files_to_modify", "files_changed")
_RANGE = re.compile(rf"[0-9] ?{RANGE_MARK} ?[A-Z]+-[0-9]")
_LINKS = ("status", *_LISTS, "adr_refs")


class TaskFile(NamedTuple):
    card: Card
    near_misses: tuple[NearMiss, ...] = ()
    mismatches: tuple[Mismatch, ...] = ()
    mentions: tuple[str, ...] | None = ()
    """If it is unread: the ids in its text, or None if even that is unknown."""


def identify(path: str, document: Document | None, metadata: Metadata | None) -> Reference:
    """The id of a file that is one element: its `id`, else the start of its name."""
    if written := metadata and metadata.text("id"):
        return Reference((*values.ids_in(written.value), bare(written.value).upper())[0], written.span())
    stem = basename(path).rpartition(".")[0]
    name = (*values.ids_in(stem), stem.upper())[0]
    heading = first_heading(document.blocks) if document else None
    start = heading.text.value.upper().find(name) if heading else -1
    return Reference(
        name, heading.text.span(start, start + len(name)) if heading and start >= 0 else Span(path)
    )


def title_in(heading: Text) -> str:
    return re.sub(rf"^(?:(?i:task|requirement):? )?{values.ID}[\s:.–—-]*", "", plain(heading.value))


def read_task(loader: Loader, path: str, schemas: Schemas) -> TaskFile:
    text = loader.text(path)
    document = None if text is None else loader.parse(text, path, BOX_LINE)
    metadata = _metadata(loader, document) if document else None
    name = identify(path, document, metadata)
    if document is None or metadata is None or metadata.is_unread:
        task = Task(name.id, name.span, Span(path), "", status="unknown", held="unreadable")
        return TaskFile(
            Card(task, is_unread=True), mentions=None if text is None else tuple(values.ids_in(text))
        )

    status = read_status(name.id, metadata.text("status"), loader.settings.words)
    misses = [
        *metadata.near_misses(name.id, TASK_KEYS),
        *_misplaced_fields(document, metadata, name.id),
        *_ranges(metadata, name.id),
        *status.near_misses,
    ]
    task = _task(name, document, metadata, loader.settings)._replace(
        status=status.status or "open", held=status.held
    )
    settings = loader.settings.of(CitadelSettings)
    card = _card(task, document, metadata, settings)._replace(
        own_status=status.status,
        criteria=_criteria(loader, document, name.id, misses),
        phase=values.phase_number(parent(loader.site.relative(path))),
        score_slot=None if schemas.forbids("task", "invest_score") else _score_slot(metadata),
        scenarios_slot=None
        if schemas.forbids("task", "gherkin_scenarios")
        else metadata.slot("gherkin_scenarios", "Gherkin scenarios", is_a_list=True),
        has_retrospective=has_retrospective(document.blocks),
    )
    data = {"id": (name.span, name.id)} | normalised(metadata, settings)
    return TaskFile(
        card._replace(own_score=own_score(card, settings)),
        tuple(misses),
        schemas.mismatches("task", name, metadata.as_written(), data),
    )


def _metadata(loader: Loader, document: Document) -> Metadata:
    metadata = Metadata(loader, document)
    metadata.read_front_matter()
    metadata.read_blocks(lead_blocks(document.blocks))
    for key in _LISTS:
        metadata.read_id_section(key)
    metadata.allow_front_matter()
    return metadata


def _task(name: Reference, document: Document, metadata: Metadata, settings: Settings) -> Task:
    heading = first_heading(document.blocks)
    has_title = heading and "acceptance criteria" not in heading.text.value.lower()
    prose = tuple(filter(None, (metadata.text("title"), *prose_of(document.blocks))))
    return Task(
        name.id,
        name.span,
        document.extent(1, len(document.lines)),
        metadata.words("title") or (title_in(heading.text) if heading and has_title else ""),
        traces=values.references(metadata.get("requirements_addressed")),
        depends=values.references(metadata.get("depends_on")),
        # Only what may hold a placeholder is kept, since thousands of tasks are held at once.
        prose=tuple(each for each in prose if may_hold_placeholder(each, settings.words.placeholders)),
        notes=prose if any("/" in each.value for each in prose) else (),
        files=tuple(_listed_files(document, metadata)),
        checksum=crc32("".join(document.source.split()).encode()),
    )


def _listed_files(document: Document, metadata: Metadata) -> Iterator[Reference]:
    """Under a key or a heading such as `files` or "Files to create"."""
    keys = (key for key in metadata.entries if key in _FILES)
    entries = [text for key in keys for text, _ in values.items(metadata.get(key))]
    entries += (each.text for each in section_named(document.blocks, *_FILES) or () if each.opens_item)
    return (file for entry in entries for file in listed_files(entry))


def _card(task: Task, document: Document, metadata: Metadata, settings: CitadelSettings) -> Card:
    hours, review = metadata.text("estimated_hours"), metadata.get("human_review")
    is_declined = review is None or values.is_blank(review) or str(as_data(review)).lower() in ("false", "no")
    return Card(
        task,
        type=metadata.words("type"),
        tier=values.tier(metadata.words("complexity")) or "",
        hours=values.hours(hours.value, settings.hours_per_day) if hours else None,
        has_verification=_has_verification(document, metadata),
        has_human_review=not is_declined,
        decisions=tuple(
            reference_to(item, bare(item.value)) for item, _ in values.items(metadata.get("adr_refs"))
        ),
        scenarios=_scenario_names(metadata),
        stored_score=values.stored_score(metadata.get("invest_score")),
    )


def _criteria(
    loader: Loader, document: Document, owner: str, misses: list[NearMiss]
) -> tuple[Criterion, ...]:
    section = section_named(document.blocks, "acceptance_criteria", "ac", "acs") or []
    items = [block for block in section if block.opens_item]
    boxes = [box for box in map(box_of, items) if box and box.text.value]
    if items and not boxes:
        message = f'The acceptance criteria of {owner} were not read. Write each as a checkbox, "- [ ] …".'
        misses.append(NearMiss(first_line(items[0].text), message, owner, "criteria"))
    return tuple(Criterion(box.text, box.done, objection_to(box.text, loader.settings)) for box in boxes)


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
    listed = (text for key in _LISTS for text, _ in values.items(metadata.get(key)))
    message = f"Only the ends of this range were read for {owner}. List each id."
    return [NearMiss(text.span(), message, owner, "range") for text in listed if _RANGE.search(text.value)]


def _scenario_names(metadata: Metadata) -> tuple[Text, ...]:
    node = metadata.get("gherkin_scenarios")
    if isinstance(node, Scalar):  # one name may hold commas, so it is split only when it is resolved
        return () if values.is_blank(node) or node.text.value.isdigit() else (node.text.strip(),)
    return tuple(text for text, _ in values.items(node))


def _score_slot(metadata: Metadata) -> Edit | None:
    stored = values.stored_score(metadata.get("invest_score"))
    return Edit(stored.span, "{}") if stored else metadata.slot("invest_score", "INVEST score")
