"""Reads a feature folder into the model."""

import re
from itertools import pairwise

from specplumb.formats.feature_specs import SPEC_FILES
from specplumb.formats.feature_specs.definitions import ELEMENT_LINE, Definitions
from specplumb.formats.feature_specs.headers import read_header
from specplumb.formats.feature_specs.ids import KNOWN_PREFIXES
from specplumb.formats.feature_specs.model import Feature, Header
from specplumb.formats.feature_specs.removals import find_removals
from specplumb.model.elements import Element, Reference
from specplumb.model.files import Holds, NearMiss
from specplumb.model.text import Text
from specplumb.readers.loader import Loader
from specplumb.readers.sections import prose_of
from specplumb.readers.status import stated_status
from specplumb.sources.paths import basename
from specplumb.syntax.markdown import Document

_HOLDS: dict[str, Holds] = {
    "requirements.md": "requirements",
    "rapid-spec.md": "requirements",
    "tasks.md": "tasks",
}
_USUALLY_DEFINES = {
    "requirements.md": {"requirements"},
    "design.md": {"elements"},
    "tasks.md": {"tasks"},
    "rapid-spec.md": {"requirements", "tasks"},
}


def read(loader: Loader) -> Feature:
    found = Definitions(loader.settings.words)
    headers: list[Header] = []
    removals: list[Reference] = []
    intent: list[Text] = []
    unread: set[str] = set()
    status = None
    for path in sorted(loader.site.files, key=_precedence):
        name = basename(path).lower()
        document = loader.markdown(
            path, ELEMENT_LINE if name in SPEC_FILES else "", _HOLDS.get(name, ""), True
        )
        headers.append(read_header(name, path, document)._replace(is_spec_file=name in SPEC_FILES))
        if loader.lost_text(path):
            unread |= _USUALLY_DEFINES.get(name, set())
        if document is None:
            continue
        removals += find_removals(document)
        if name in SPEC_FILES:
            status = status or stated_status(document)
            found.read(document, is_design=name in ("design.md", "rapid-spec.md"))
        else:
            found.possible_headings += _misplaced_tasks(document)
        if name in ("whiteboard.md", "requirements.md"):
            intent += prose_of(document.blocks)

    elements = _distinct_elements(found)
    accounted_for = {
        each.id for group in (found.requirements, found.tasks, elements, removals) for each in group
    }
    return Feature(
        **loader.basics(),
        requirements=tuple(found.requirements),
        tasks=tuple(found.tasks),
        elements=elements,
        near_misses=(
            *found.near_misses,
            *(each for each in found.possible_headings if each.subject not in accounted_for),
        ),
        removals=tuple(removals),
        unread=frozenset(unread),
        has_tasks_file=any(header.name == "tasks.md" for header in headers),
        mode="express" if any(header.express for header in headers) else "",
        stated_status=status,
        other_prose=tuple(text for header in headers for text in header.texts()),
        headers=tuple(headers),
        center_links=tuple(found.center_links),
        scenario_mentions=tuple(found.scenario_mentions),
        design_mentions=tuple(found.design_mentions),
        implemented=tuple(found.implemented),
        intent=tuple(intent),
    )


def _misplaced_tasks(document: Document) -> list[NearMiss]:
    """A task list under another name, such as `task.md`, would otherwise pass unread."""
    message = f"{basename(document.path)} holds tasks, but only {', '.join(SPEC_FILES)} are read. Rename it."
    for heading, quote in pairwise(document.blocks):
        if (
            heading.level
            and quote.quoted
            and "Traces" in quote.text.value
            and (name := re.match(r"t-[\w-]+(?=:)", heading.text.value))
        ):
            return [NearMiss(heading.text.span(*name.span()), message, name[0])]
    return []


def _precedence(path: str) -> tuple[int, str]:
    name = basename(path).lower()
    return SPEC_FILES.index(name) if name in SPEC_FILES else len(SPEC_FILES), path


def _distinct_elements(found: Definitions) -> tuple[Element, ...]:
    """Without the repeats that are no second definition."""
    in_tables = {atom.id for atom in found.table_atoms}
    traced = {reference.id for task in found.tasks for reference in task.traces}
    elements = list(found.table_atoms)
    seen: set[str] = set()
    for element in found.elements:
        if element.id in seen:
            # "re-run: …" may head two sections without being anyone's id.
            is_repeat = not element.id.startswith(KNOWN_PREFIXES) and element.id not in traced
        else:
            # A heading may describe an atom that the table lists.
            is_repeat = element.id in in_tables
        seen.add(element.id)
        if not is_repeat:
            elements.append(element)
    return tuple(elements)
