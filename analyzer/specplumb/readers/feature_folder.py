"""The files of a feature's folder, by the part that each plays."""

import re
from functools import cached_property
from typing import TypedDict

from specplumb.model.elements import Element
from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.checklists import BOX_LINE, glued_boxes, stray_boxes, with_bare_boxes_as_items
from specplumb.readers.ids import family_of, loose_form
from specplumb.readers.loader import Loader, UnitBasics
from specplumb.readers.openings import openings
from specplumb.readers.status import stated_status
from specplumb.sources.paths import basename, parent
from specplumb.syntax.inline import plain
from specplumb.syntax.markdown import Document

_MORE_TASKS = re.compile(r"(?i)(?:.*[-_. ])?tasks?(?:\.md|s[-_. /].*)|tasks[-_. /0-9].*")
_ABOUT_TASKS = re.compile(r"(?i)checklist|(?:report|verification|analysis)\.md")
_OTHER_NAME = re.compile(r"(?:[^/]*[-_. ])?(?:spec(?:ification)?s?|requirements?|prd)(?:[-_. ][^/]*)?\.md")
"""What the requirements may be called in a folder that lacks the usual file."""
_SECOND_SPEC = re.compile(r"(?:spec|requirements)[-_.](?:phase|part|v|addend|amend|ext)[^/]*\.md")
_ALL_DONE = r"(?i)\W*(?:done|completed?|implemented|shipped)\W*(?:[(0-9—–].*)?"


class FolderBasics(UnitBasics, TypedDict):
    unread: frozenset[str]
    has_tasks_file: bool
    lacks_requirements: str
    stated_status: Text | None
    is_said_to_be_done: bool


class FeatureFolder:
    def __init__(self, loader: Loader, requirement_files: tuple[str, ...], element: str) -> None:
        """`element` is a pattern for a line of those files that must not be lost."""
        self._loader = loader
        self._requirement_files = requirement_files
        # A twin in another case, such as Tasks.md, comes after the file itself.
        self._paths: dict[str, str] = {}
        for path in sorted(loader.site.files, reverse=True):
            self._paths.setdefault(loader.site.relative(path).lower(), path)
        self._element = element
        self._sources = self._requirement_sources()
        self.requirements = [
            document
            for path in self._sources
            if (document := loader.markdown(path, element, "requirements", path == self._sources[0]))
        ]
        self._main = self._paths.get("tasks.md")
        others = [
            path
            for path in loader.site.files
            if path != self._main
            and _MORE_TASKS.fullmatch(loader.site.relative(path))
            and not (self._main and _ABOUT_TASKS.search(basename(path)))
        ]
        self._task_paths = [self._main, *others] if self._main else others
        read = (
            loader.markdown(path, BOX_LINE, "tasks", True)
            if path == self._main
            else loader.side_file(path, "tasks")
            for path in self._task_paths
        )
        self.task_lists = list(filter(None, read))
        self.borrowed: dict[str, Element] = {}
        """The definitions in other files that some reference needs."""

    def _requirement_sources(self) -> list[str]:
        """The usual files or one that stands for them. A spec.md that defines nothing may index spec/."""
        named = sorted(self._paths.items())
        usual = [self._paths[name] for name in self._requirement_files if name in self._paths]
        others = [path for name, path in named if _OTHER_NAME.fullmatch(name)]
        readme = (path for name, path in named if name == "readme.md")
        sources = usual or others[:1] or list(filter(self._defines_any, readme))
        is_splittable = self._requirement_files == ("spec.md",)
        parts = [path for name, path in named if is_splittable and parent(name) == "spec"]
        if parts and not any(map(self._defines_any, sources)):
            return list(filter(self._defines_any, parts)) or sources
        return sources

    def _defines_any(self, path: str) -> bool:
        document = self._loader.side_file(path)
        return bool(document and re.search(self._element, document.source, re.MULTILINE))

    def document(self, name: str) -> Document | None:
        return self._loader.markdown(self._paths[name]) if name in self._paths else None

    @cached_property
    def text(self) -> str:
        """That of the requirements."""
        return "\n".join(line for each in self.requirements for line in each.lines)

    def stray_boxes(self) -> list[NearMiss]:
        main = (each for each in self.task_lists if each.path == self._main)
        lists = (each._replace(blocks=list(with_bare_boxes_as_items(each.blocks))) for each in main)
        return [miss for each in lists for miss in (*stray_boxes(each), *glued_boxes(each))]

    def basics(self) -> FolderBasics:
        of_tasks = stated_status(self.task_lists[0]) if self.task_lists else None
        lost = self._loader.lost_text
        kinds = {"requirements": any(map(lost, self._sources)), "tasks": self._main and lost(self._main)}
        for path in self._loader.site.files:
            self._loader.read_links(path)
        return {
            **self._loader.basics(),
            "unread": frozenset(kind for kind in kinds if kinds[kind]),
            "has_tasks_file": bool(self._main),
            "lacks_requirements": self._lack(),
            "is_said_to_be_done": bool(of_tasks and re.fullmatch(_ALL_DONE, of_tasks.value)),
            "stated_status": stated_status(self.requirements[0]) if self.requirements else None,
        }

    def _lack(self) -> str:
        if not self._sources:
            return f"there is no {self._requirement_files[0]}"
        is_blank = all(block.level == 1 for each in self.requirements for block in each.blocks)
        return f"{basename(self._sources[0])} is empty" if is_blank else ""

    def defined_elsewhere(self, written: str, own: list[str]) -> str | None:
        """The id that another file of the feature defines, given the ids that the requirements do."""
        key, family = loose_form(written), family_of(written)
        if not family:
            return None
        known = {loose_form(name) for name in own if family_of(name) == family}
        for path, elements in self._other_definitions.items():
            # A file that names the requirements again is a summary of them, unless it is a second spec.
            is_a_spec = _SECOND_SPEC.fullmatch(self._loader.site.relative(path))
            if key in elements and (is_a_spec or known.isdisjoint(elements)):
                return self.borrowed.setdefault(key, elements[key]).id
        return None

    @cached_property
    def other_documents(self) -> list[Document]:
        """Neither requirements nor tasks. They are read only if a reference is in need, which few are."""
        paths = (path for path in self._loader.site.files if path not in (*self._sources, *self._task_paths))
        return list(filter(None, map(self._loader.side_file, paths)))

    @cached_property
    def _other_definitions(self) -> dict[str, dict[str, Element]]:
        return {
            document.path: {
                loose_form(each.lead.id): Element(
                    each.lead.id,
                    each.lead.span,
                    each.lead.text.span(),
                    "element",
                    plain(each.lead.rest.value),
                )
                for each in reversed(list(openings(document.blocks)))
                if each.family and each.is_marked and (each.lead.rest.value or " " not in each.word)
            }
            for document in self.other_documents
        }
