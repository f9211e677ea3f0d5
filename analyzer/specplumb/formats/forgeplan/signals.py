"""What an artifact's prose says of its neighbours, its modules and production bugs."""

import re
from collections.abc import Iterator

from specplumb.formats.forgeplan.lines import word_in
from specplumb.formats.forgeplan.model import Architecture, Mentions
from specplumb.formats.forgeplan.prose import Prose, ids_in, normalised
from specplumb.formats.forgeplan.settings import ForgeplanSettings

_RELATIONS = ("refines", "informs", "based_on", "based on", "supersedes", "parent")
_MODULE_SECTIONS = ("components", "modules", "services", "module breakdown")
_NOT_MODULES = frozenset({"", "breakdown", "contracts", "diagram", "diagrams", "layout", "level", "the"})
_NAMED_MODULE = re.compile(r"(?:^\s*#{3,}\s*|\*\*)Module(?::\s*|\s+)`?([\w-]+)")
_MENTIONED_MODULE = re.compile(r"\b(?i:module|service|component) `?([A-Z]\w*+)(?!-[0-9])")
_NO_REGRESSION = re.compile(
    r"(?i)\b(?:no|zero|without)\s+regressions?\b|\bregressions?[\s-](?:test|guard|suite|risk)"
)


def mentions(prose: Prose) -> Mentions:
    related = prose.section_rows("Related") or range(0)
    lines = [
        line
        for row, line in enumerate(prose.lines)
        if "-" in line and ((row in related and line.lstrip().startswith("|")) or word_in(line, _RELATIONS))
    ]
    return Mentions(ids_in(prose.text), ids_in("\n".join(lines)))


def has_delta(prose: Prose) -> bool:
    return "delta-spec" in prose.lower or all(
        re.search(rf"{word}\b", prose.text) for word in ("ADDED", "MODIFIED", "REMOVED", "UNCHANGED")
    )


def architecture(prose: Prose) -> Architecture:
    drawings = (fence.text.value for fence in prose.fences if fence.info.lower().startswith("mermaid"))
    return Architecture(
        modules=tuple(
            name for name in dict.fromkeys(map(normalised, _module_names(prose))) if name not in _NOT_MODULES
        ),
        diagram_paths=tuple(
            dict.fromkeys(each.rstrip("./") for each in re.findall(r"docs/c4/[\w./-]*", prose.text))
        ),
        has_diagram=any(re.search("flowchart|C4Context|C4Container|C4Component", each) for each in drawings),
        mentions_c4=re.search(
            r"c4[ -](?:model|diagram|context|container|component|architecture)", prose.lower
        )
        is not None,
    )


def _module_names(prose: Prose) -> Iterator[str]:
    for line in prose.lines:
        yield from _NAMED_MODULE.findall(line)
        yield from () if line.lstrip().startswith("#") else _MENTIONED_MODULE.findall(line)
    for index, heading in enumerate(prose.headings):
        for item in prose.items(prose.rows_under(index)) if heading.title in _MODULE_SECTIONS else ():
            yield re.split(r"[:—–|(]| - ", re.sub(r"^[*`]*Module:? ", "", item))[0]


def bug_signal(title: str, prose: Prose, settings: ForgeplanSettings) -> str:
    for place, text in (("title", title), ("text", prose.text)):
        if word := word_in(" ".join(text.split()), settings.strong_bug_signals):
            return f'"{word}" in the {place}'
    places = {"title": title} | {
        f"section {name}": prose.section(name) or ""
        for name in ("Problem", "Motivation", "Background", "Signal")
    }
    for place, text in places.items():
        if word := word_in(_NO_REGRESSION.sub("", " ".join(text.split())), settings.weak_bug_signals):
            return f'"{word}" in the {place}'
    return ""
