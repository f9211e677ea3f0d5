"""Reads an `openspec/` tree into the model."""

from collections.abc import Iterator
from functools import partial
from itertools import chain

from specplumb.errors import Unreadable
from specplumb.formats.openspec.metadata import read_metadata
from specplumb.formats.openspec.model import Delta, MainSpec, OpenSpecTree, Proposal, statements_of
from specplumb.formats.openspec.specs import (
    ELEMENT_LINE,
    Extras,
    as_openspec_sees,
    read_delta,
    read_main_spec,
)
from specplumb.model.elements import Task
from specplumb.model.symbols import Link, links_from
from specplumb.model.text import Span, Text
from specplumb.readers.checklists import BOX_LINE, box_of, stray_boxes
from specplumb.readers.ids import LeadReader
from specplumb.readers.loader import Loader
from specplumb.readers.sections import extent_of, first_line, item_blocks, open_questions, prose_of, up_to
from specplumb.sources.paths import basename, parent
from specplumb.syntax.inline import bare, plain
from specplumb.syntax.nodes import Mapping

_ESSAYS = ("proposal.md", "design.md")
"""The documents of a change that hold no element."""
_lead_of = LeadReader(r"[0-9]{1,4} (?:\.[0-9]{1,4}[a-z]?)+", opening="[*_]*", closing=r"\.? [*_]* (?:\s+|$)")


def read(loader: Loader) -> OpenSpecTree:
    loader.takes_outer_fence = True
    main_paths, change_files = _sorted_files(loader)
    main_specs = dict(zip(main_paths, loader.read_each(main_paths, partial(_main_spec, loader)), strict=True))
    task_paths = [files["tasks.md"] for files in change_files.values() if "tasks.md" in files]
    task_lists = loader.read_each(task_paths, partial(_tasks, loader))
    essays = [files[name] for files in change_files.values() for name in _ESSAYS if name in files]
    questions = loader.read_each(essays, partial(_essay, loader))
    specs = {spec.capability: spec for spec, _ in filter(None, main_specs.values())}
    extras = [extra for _, extra in [*filter(None, main_specs.values()), *task_lists]]
    changes = tuple(_change(loader, change, files, extras) for change, files in change_files.items())
    return OpenSpecTree(
        **loader.basics(),
        requirements=tuple(each.requirement for each in statements_of(specs, changes)),
        tasks=tuple(chain.from_iterable(tasks for tasks, _ in task_lists)),
        elements=tuple(chain.from_iterable(each.elements for each in extras)),
        near_misses=tuple(chain.from_iterable(each.near_misses for each in extras)),
        other_prose=tuple(chain.from_iterable(questions)),
        echoes=tuple(_merged_already(changes)),
        specs=specs,
        changes=changes,
        unread_capabilities=frozenset(
            _capability(loader, path) for path in main_paths if not main_specs[path]
        ),
    )


def _essay(loader: Loader, path: str) -> tuple[Text, ...]:
    document = loader.read_links(path, also_for="needs clarification")
    return open_questions(document) if document else ()


def _merged_already(changes: tuple[Proposal, ...]) -> Iterator[Link]:
    """A change that was merged by hand, and not archived, gives names that the main spec has too."""
    for delta in (each for change in changes for each in change.deltas):
        names = [*(each.name for each in delta.added), *(new for _, new in delta.renamed)]
        yield from links_from(names, "repeats", scope=delta.capability)


def _sorted_files(loader: Loader) -> tuple[list[str], dict[str, dict[str, str]]]:
    """The paths of the main specs; and by change, its files' paths by their names within it."""
    main_paths = []
    change_files: dict[str, dict[str, str]] = {}
    for path in loader.site.files:
        if loader.site.relative(path).startswith("changes/"):
            change, name = _change_and_name(loader, path)
            change_files.setdefault(change, {})[name] = path
        else:
            main_paths.append(path)
    return main_paths, change_files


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
        nested=tuple(
            Span(path) for name, path in files.items() if name.endswith("/proposal.md") and name not in names
        ),
        skip_specs=skip.span() if skip and skip.value.lower() == "true" else None,
        names_schema=bool(settings and settings.text("schema")),
        is_partly_unread=settings is None or None in spec_files.values(),
        metadata=read_metadata(settings),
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
    document = loader.markdown(path, BOX_LINE, "tasks", must_define=True)
    if document is None:
        return (), Extras()
    tasks: list[Task] = []
    for index, block in enumerate(document.blocks):
        if box := box_of(block):
            lead = _lead_of(box.text)
            name, text = (lead.id, lead.rest) if lead else (f"#{len(tasks) + 1}", box.text)
            blocks = item_blocks(document.blocks, index)
            tasks.append(
                Task(
                    name,
                    lead.span if lead else first_line(text),
                    extent_of(document, blocks),
                    plain(text.value),
                    status=box.status,
                    optional=box.optional,
                    parent=name.rpartition(".")[0],
                    turn=len(tasks),
                    prose=(text,),
                    notes=prose_of(up_to(blocks[1:], lambda each: box_of(each) is not None)),
                    scope=change,
                    known_by=bare(text.value),
                )
            )
    return tuple(tasks), Extras(near_misses=tuple(stray_boxes(document)))
