"""Reads an `openspec/` tree into the model."""

import re
from functools import partial

from specplumb.errors import Unreadable
from specplumb.formats.openspec.model import Delta, MainSpec, OpenSpec, Proposal
from specplumb.formats.openspec.specs import (
    ELEMENT_LINE,
    Extras,
    as_openspec_sees,
    read_delta,
    read_main_spec,
)
from specplumb.model.elements import Task
from specplumb.model.text import Span
from specplumb.readers.checklists import BOX_LINE, box_of, extent_of, item_blocks, stray_boxes
from specplumb.readers.loader import Loader
from specplumb.sources.paths import basename, parent
from specplumb.syntax.inline import plain
from specplumb.syntax.nodes import Mapping

_TASK_NUMBER = re.compile(r"[*_]*([0-9]{1,4}(?:\.[0-9]{1,4}[a-z]?)+)\.?[*_]*(?:\s+|$)")


def read_openspec(loader: Loader) -> OpenSpec:
    change_files: dict[str, dict[str, str]] = {}
    main_paths = []
    for path in loader.site.files:
        if loader.site.relative(path).startswith("changes/"):
            change, name = _change_and_name(loader, path)
            change_files.setdefault(change, {})[name] = path
        else:
            main_paths.append(path)
    main_specs = dict(zip(main_paths, loader.read_each(main_paths, partial(_main_spec, loader)), strict=True))
    task_lists = loader.read_each(
        [files["tasks.md"] for files in change_files.values() if "tasks.md" in files], partial(_tasks, loader)
    )
    specs = {found[0].capability: found[0] for found in main_specs.values() if found}
    extras = [found[1] for found in [*main_specs.values(), *task_lists] if found]
    changes = tuple(_change(loader, change, files, extras) for change, files in change_files.items())
    deltas = (delta for change in changes for delta in change.deltas)
    statements = [
        *(each for spec in specs.values() for each in spec.statements),
        *(each for delta in deltas for each in delta.added + delta.modified),
    ]
    return OpenSpec(
        **loader.basics(),
        requirements=tuple(each.requirement._replace(needs_task=False) for each in statements),
        tasks=tuple(task for tasks, _ in task_lists for task in tasks),
        elements=tuple(each for extra in extras for each in extra.elements),
        near_misses=tuple(each for extra in extras for each in extra.near_misses),
        specs=specs,
        changes=changes,
        unread_capabilities=frozenset(
            _capability(loader, path) for path in main_paths if not main_specs[path]
        ),
    )


def _capability(loader: Loader, path: str) -> str:
    return parent(loader.site.relative(path).removeprefix("specs/"))


def _change_and_name(loader: Loader, path: str) -> tuple[str, str]:
    _, change, name = loader.site.relative(path).split("/", 2)
    return change, name


def _main_spec(loader: Loader, path: str) -> tuple[MainSpec, Extras] | None:
    document = loader.markdown(path, ELEMENT_LINE)
    return (
        read_main_spec(as_openspec_sees(document), _capability(loader, path))
        if document and not loader.lost_text(path)
        else None
    )


def _delta(loader: Loader, path: str) -> tuple[Delta, Extras] | None:
    change, name = _change_and_name(loader, path)
    document = loader.markdown(path, ELEMENT_LINE)
    capability = parent(name.removeprefix("specs/"))
    is_misplaced = not capability or basename(name) != "spec.md"
    return (
        read_delta(as_openspec_sees(document), change, capability, is_misplaced)
        if document and not loader.lost_text(path)
        else None
    )


def _change(loader: Loader, change: str, files: dict[str, str], extras: list[Extras]) -> Proposal:
    names = [name for name in files if name.startswith("specs/")]
    spec_files = dict(
        zip(names, loader.read_each([files[name] for name in names], partial(_delta, loader)), strict=True)
    )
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


def _tasks(loader: Loader, path: str) -> tuple[tuple[Task, ...], Extras]:
    change, _ = _change_and_name(loader, path)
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
