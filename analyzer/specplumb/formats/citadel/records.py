"""Decisions, the state file and the phase gates."""

import re

from specplumb.errors import Unreadable
from specplumb.formats.citadel import values
from specplumb.formats.citadel.metadata import Metadata, lead_blocks
from specplumb.formats.citadel.model import Decision, Gate, Mismatch, State
from specplumb.formats.citadel.normalise import normalised
from specplumb.formats.citadel.schemas import Schemas
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.formats.citadel.tasks import identify, title_in
from specplumb.model.elements import Reference
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import BOX_LINE, box_of
from specplumb.readers.ids import reference_to
from specplumb.readers.loader import Loader
from specplumb.readers.paths import named_file
from specplumb.readers.sections import first_heading, first_line, section_named
from specplumb.syntax.inline import bare, means_empty
from specplumb.syntax.json_nodes import parse_json
from specplumb.syntax.nodes import Mapping, Sequence, as_data, field_key


def read_decision(loader: Loader, path: str, schemas: Schemas) -> tuple[Decision, tuple[Mismatch, ...]]:
    document = loader.markdown(path)
    if document is None:
        name = identify(path, None, None)
        return Decision(name.id, name.span, "", False, (), is_unread=True), ()
    metadata = Metadata(loader, document)
    metadata.read_front_matter()
    section = section_named(document.blocks, "fitness_functions", "fitness_function") or []
    metadata.read_blocks(lead_blocks(document.blocks) + [block for block in section if block.kind == "fence"])
    name = identify(path, document, metadata)
    if name.id.isdigit():
        name = name._replace(id=f"ADR-{name.id}")
    written = metadata.text("status")
    status = (written and re.sub(r"~~[^~]*~~", "", written.value)) or " ".join(
        bare(each.text.value) for each in section_named(document.blocks, "status") or []
    )
    functions = metadata.get("fitness_functions")
    listed = functions.items if isinstance(functions, Sequence) else [functions]
    heading = first_heading(document.blocks)
    decision = Decision(
        name.id,
        name.span,
        status=(*re.findall(r"[a-z]+", status.lower()), "")[0],
        has_fitness_function=not values.is_blank(functions)
        or (functions is None and any(not means_empty(each.text.value) for each in section)),
        fitness_files=tuple(
            named_file(file) for each in listed if isinstance(each, Mapping) and (file := each.text("file"))
        ),
        is_unread=metadata.is_unread,
        title=metadata.words("title") or (title_in(heading.text) if heading else ""),
        mentions=tuple(dict.fromkeys(values.ids_in(document.source))),
    )
    data = normalised(metadata, loader.settings.of(CitadelSettings)) | {"id": (name.span, name.id)}
    return decision, () if metadata.is_unread else schemas.mismatches(
        "adr-fitness", name, metadata.as_written(), data
    )


def read_state(loader: Loader, path: str, schemas: Schemas) -> tuple[State, tuple[Mismatch, ...]]:
    text = loader.text(path)
    try:
        data = None if text is None else parse_json(Text.of_file(text, path))
    except Unreadable as error:
        loader.refuse(path, error)
        data = None
    if data is None:
        return State(is_unread=True), ()
    entries = (
        {field_key(key.text.value): (key.span, as_data(value)) for key, value in data.entries}
        if isinstance(data, Mapping)
        else {}
    )
    mismatches = schemas.mismatches("state", Reference("state.json", Span(path)), data, entries)
    if not isinstance(data, Mapping):
        return State(is_unread=True), mismatches
    current = data.get("current_task")
    phase = data.get("current_phase")
    phase_name = phase.text("id") if isinstance(phase, Mapping) else data.text("current_phase")
    number = values.phase_number(phase_name.value) if phase_name else None
    stored = data.get("invest_scores")
    scores = (
        [(key, values.stored_score(value)) for key, value in stored.entries]
        if isinstance(stored, Mapping)
        else []
    )
    state = State(
        current_task=next(
            iter(values.references(current.get("id") if isinstance(current, Mapping) else current)), None
        ),
        current_phase=(number, phase_name.span()) if phase_name and number is not None else None,
        completed=values.references(data.get("completed_tasks")),
        blocked=values.references(data.get("blocked_tasks")),
        scores=tuple(
            (reference_to(key.text, key.text.value.upper()), score) for key, score in scores if score
        ),
    )
    return state, mismatches


def read_gates(loader: Loader, path: str) -> tuple[Gate, ...]:
    document = loader.markdown(path, BOX_LINE)
    gates: list[Gate] = []
    level = 0
    for block in document.blocks if document else ():
        if block.kind == "heading" and (not level or block.level <= level):
            # "Gate 2: Phase 1 to 2" closes phase 1.
            phase = values.phase_number(re.sub(r"(?i)^gate \d+(?=.*phase)", "", bare(block.text.value)))
            level = 0 if phase is None else block.level
            gates += [] if phase is None else [Gate(phase, block.text.span(), 0, ())]
        elif level and (box := box_of(block)):
            gate = gates[-1]
            gates[-1] = (
                gate._replace(ticked=gate.ticked + 1)
                if box.done
                else gate._replace(unticked=(*gate.unticked, first_line(block.text)))
            )
    return tuple(gates)
