"""Reads an `openspec/` tree into the model."""

import re
from functools import partial

from specplumb.errors import Unreadable
from specplumb.formats.checklists import BOX_LINE, box_of, extent_of, item_blocks, stray_boxes
from specplumb.formats.loader import Loader
from specplumb.formats.openspec.specs import ELEMENT_LINE, Extras, read_delta, read_main_spec
from specplumb.model.elements import Task
from specplumb.model.openspec import Delta, MainSpec, OpenSpec, Proposal
from specplumb.model.text import Span
from specplumb.repo.paths import basename, parent
from specplumb.syntax.inline import plain
from specplumb.syntax.nodes import Mapping

_TASK_NUMBER = re.compile(r"[*_]*([0-9]{1,4}(?:\.[0-9]{1,4}[a-z]?)+)\.?[*_]*(?:\s+|$)")


def read_openspec(loader: Loader) -> OpenSpec:
    specs: dict[str, MainSpec] = {}
    unread: set[str] = set()
    extras: list[Extras] = []
    tasks: list[Task] = []
    change_files: dict[str, dict[str, str]] = {}
    for path in loader.site.files:
        top, _, rest = loader.site.relative(path).partition("/")
        if top == "changes":
            change, _, name = rest.partition("/")
            change_files.setdefault(change, {})[name] = path
        elif found := loader.read_once(path, partial(_main_spec, loader, path, parent(rest))):
            specs[parent(rest)] = found[0]
            extras.append(found[1])
        else:
            unread.add(parent(rest))
    changes = tuple(_change(loader, change, files, extras) for change, files in change_files.items())
    for change, files in change_files.items():
        if "tasks.md" in files:
            listed, extra = loader.read_once(
                files["tasks.md"], partial(_tasks, loader, files["tasks.md"], change)
            )
            tasks += listed
            extras.append(extra)
    deltas = (delta for change in changes for delta in change.deltas)
    statements = [
        *(each for spec in specs.values() for each in spec.statements),
        *(each for delta in deltas for each in delta.added + delta.modified),
    ]
    return OpenSpec(
        **loader.basics(),
        requirements=tuple(each.requirement._replace(needs_task=False) for each in statements),
        tasks=tuple(tasks),
        elements=tuple(each for extra in extras for each in extra.elements),
        near_misses=tuple(each for extra in extras for each in extra.near_misses),
        specs=specs,
        changes=changes,
        unread_capabilities=frozenset(unread),
    )


def _main_spec(loader: Loader, path: str, capability: str) -> tuple[MainSpec, Extras] | None:
    document = loader.markdown(path, ELEMENT_LINE)
    return read_main_spec(document, capability) if document and not loader.lost_text(path) else None


def _delta(loader: Loader, path: str, change: str, name: str) -> tuple[Delta, Extras] | None:
    document = loader.markdown(path, ELEMENT_LINE)
    capability = parent(name.removeprefix("specs/"))
    is_misplaced = not capability or basename(name) != "spec.md"
    return (
        read_delta(document, change, capability, is_misplaced)
        if document and not loader.lost_text(path)
        else None
    )


def _change(loader: Loader, change: str, files: dict[str, str], extras: list[Extras]) -> Proposal:
    spec_files = {
        name: loader.read_once(path, partial(_delta, loader, path, change, name))
        for name, path in files.items()
        if name.startswith("specs/")
    }
    # Notes may lie beside the deltas.
    deltas = [
        found
        for name, found in spec_files.items()
        if found and (found[0].has_sections or basename(name) == "spec.md")
    ]
    extras += [extra for _, extra in deltas]
    settings = (
        _settings(loader, files[".openspec.yaml"]) if ".openspec.yaml" in files else Mapping((), Span(""))
    )
    skip = settings and settings.text("skip_specs")
    return Proposal(
        change,
        Span(files.get("proposal.md") or next(iter(files.values()))),
        tuple(delta for delta, _ in deltas),
        has_spec_files=bool(spec_files),
        skip_specs=skip.span() if skip and skip.value.lower() == "true" else None,
        names_schema=bool(settings and settings.text("schema")),
        is_partly_unread=settings is None or None in spec_files.values(),
    )


def _settings(loader: Loader, path: str) -> Mapping | None:
    from specplumb.syntax.yaml_nodes import parse_yaml

    text = loader.text(path, comment_marker="#")
    try:
        data = parse_yaml((text or "").split("\n"), path)
    except Unreadable as error:
        loader.refuse(path, error)
        return None
    return None if text is None else data if isinstance(data, Mapping) else Mapping((), Span(path))


def _tasks(loader: Loader, path: str, change: str) -> tuple[tuple[Task, ...], Extras]:
    document = loader.markdown(path, BOX_LINE)
    if document is None:
        return (), Extras()
    tasks: list[Task] = []
    for index, block in enumerate(document.blocks):
        if box := box_of(block):
            number = _TASK_NUMBER.match(box.text.value)
            name, span = (
                (number[1], box.text.span(*number.span(1)))
                if number
                else (f"#{len(tasks) + 1}", box.text.lines()[0].span())
            )
            text = box.text.slice(number.end() if number else 0)
            extent = extent_of(document, item_blocks(document.blocks, index))
            tasks.append(
                Task(
                    name,
                    span,
                    extent,
                    plain(text.value),
                    box.done,
                    prose=(text,),
                    scope=change,
                    parent=name.rpartition(".")[0],
                    optional=box.optional,
                    positional=True,
                )
            )
    return tuple(tasks), Extras(near_misses=tuple(stray_boxes(document)))
