"""Which test of which file each result of a report is. Every runner spells that in its own way."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from specplumb.code.outline import Definition
from specplumb.code.remarks import CodeFile
from specplumb.model.code_links import Result, overall
from specplumb.readers.code_files import NO_CODE, is_test
from specplumb.sources.paths import basename, ends_with, parent
from specplumb.sources.source import Source

_PARAMETER = re.compile(r"%[sdifjop#]|\$\{[^{}]*\}|#\{[^{}]*\}|\$[\w.]+|\{\w*\}|<[\w -]+>")
_ENDS_A_NAME = re.compile(r"[\[(/>#›]| --? ")
"""What may follow a test's name: its parameters, or a sub-test."""


class Case(NamedTuple):
    name: str
    classname: str
    suite: str
    file: str
    result: Result


class _Known(NamedTuple):
    path: str
    definition: Definition
    pieces: list[str]
    """The fixed words of its own name and of those around it, outermost first."""


class Results:
    def __init__(self, cases: list[Case], files: Mapping[str, CodeFile], source: Source) -> None:
        """`files` are those with a citing test."""
        self._files = files
        self._source = source
        self._cases: dict[tuple[str, Definition | None], list[int]] = {}
        self._results = [each.result for each in cases]
        self._claimed: set[int] = set()
        self._places: dict[tuple[str, ...], list[str]] = {}
        for number, case in enumerate(cases):
            places = self._places_of(case)
            known = self._definition_of(case, places)
            path = known.path if known else places[0] if len(places) == 1 else ""
            definitions = list(known.definition.lineage()) if known else []
            # A file that cannot be loaded is one case, with the file's name.
            if not known and case.result == "failed" and len(unloaded := self._files_at(case.name)) == 1:
                path = unloaded[0]
                definitions = [each.definition for each in files[path].outline.names] if path in files else []
            for each in (*definitions, None):
                self._cases.setdefault((path, each), []).append(number)

    def of(self, path: str, definition: Definition | None) -> Result | None:
        """Of a test, of all in a suite, or with None of all in the file."""
        numbers = self._cases.get((path, definition), ())
        self._claimed.update(numbers)
        return overall(self._results[each] for each in numbers)

    @property
    def unclaimed(self) -> int:
        """How many results nobody has asked for."""
        return len(self._results) - len(self._claimed)

    def _places_of(self, case: Case) -> list[str]:
        """The files that it may be of; none if the report does not tell."""
        given = case.file, case.classname, case.suite
        if given not in self._places:
            self._places[given] = next(filter(None, map(self._files_at, filter(None, given))), [])
        return self._places[given]

    def _files_at(self, written: str) -> list[str]:
        """By a path from any folder, a module with classes after it, a class, or a Go package."""
        path = written.replace("\\", "/").removeprefix("./")
        named = self._source.by_name.get(basename(path), ())
        if found := [each for each in named if each == path] or _sharing_an_end(path, named):
            return found
        parts = re.split(r"[.$+]|::", written)
        for count in range(len(parts), 0, -1) if "/" not in path and " " not in path else ():
            modules = self._by_module.get(parts[count - 1], {})
            module = "/".join(parts[:count])
            # The namespace of a class need not be its folder.
            is_a_class = parts[count - 1][:1].isupper()
            fitting = [module] if module in modules else _sharing_an_end(module, modules)
            if fitting := fitting or list(modules) * is_a_class:
                return [each for name in fitting for each in modules[name]]
        folders = [each for each in self._go_packages if not each or ends_with(path, each)]
        return self._go_packages[max(folders, key=len)] if folders and "/" in path else []

    def _definition_of(self, case: Case, places: list[str]) -> _Known | None:
        """The one whose names make up most of the case's. With no file to go by, it must be the only one."""
        name = _words(case.name)
        label = _words(case.classname if case.classname != case.name else "") + name.lstrip()
        fits: dict[tuple[bool, int, bool], list[_Known]] = {}
        for known in (each for word in set(name.split()) for each in self._by_word.get(word, ())):
            if fit := _fit(known, name, label, places):
                fits.setdefault(fit, []).append(known)
        best = fits[max(fits)] if fits else []
        return best[0] if len(best) == 1 else None

    @cached_property
    def _by_word(self) -> dict[str, list[_Known]]:
        """By the longest word of each one's own name."""
        by_word: dict[str, list[_Known]] = {}
        for path, file in self._files.items():
            for _, _, each in file.outline.names:
                if words := " ".join(_pieces(each.name)).split():
                    pieces = [piece for one in [*each.lineage()][::-1] for piece in _pieces(one.name)]
                    by_word.setdefault(max(words, key=len), []).append(_Known(path, each, pieces))
        return by_word

    @cached_property
    def _by_module(self) -> dict[str, dict[str, list[str]]]:
        """The tests by their file's name, and then by its path, each with no suffix."""
        by_module: dict[str, dict[str, list[str]]] = {}
        for path in self._source.paths:
            if not path.endswith(NO_CODE) and (path in self._files or is_test(path)):
                module = path.rpartition(".")[0]
                by_module.setdefault(basename(module), {}).setdefault(module, []).append(path)
        return by_module

    @cached_property
    def _go_packages(self) -> dict[str, list[str]]:
        """The test files of each folder."""
        packages: dict[str, list[str]] = {}
        for path in (each for each in self._source.paths if each.endswith("_test.go")):
            packages.setdefault(parent(path), []).append(path)
        return packages


def _sharing_an_end(path: str, others: Iterable[str]) -> list[str]:
    return [each for each in others if ends_with(each, path) or ends_with(path, each)]


def _fit(known: _Known, name: str, label: str, places: list[str]) -> tuple[bool, int, bool] | None:
    """Whether the case ends where the name does, how much they share, and whether the suites fit too."""
    is_placed = known.path in places
    is_a_scenario = known.path.endswith(".feature")  # which runs from a file of steps
    if places and not (is_placed or is_a_scenario):
        return None
    pieces = known.pieces
    rest = _rest_of(label, pieces, len(label) - len(name))
    if rest is None and (is_placed or is_a_scenario):  # some runners leave out the suites
        pieces = _pieces(known.definition.name)
        rest = _rest_of(
            name.removeprefix(" test") if is_a_scenario else name, pieces, 0, is_start=not is_placed
        )
    if rest is None:
        return None
    is_whole = rest[:1] in ("", "|")
    # A suite answers for a test whose name is made as it runs.
    return (
        (is_whole, sum(map(len, pieces)), pieces is known.pieces)
        if is_whole or (is_placed and known.definition.has_children)
        else None
    )


def _words(name: str) -> str:
    """In lower case between spaces, with a bar where a name may end."""
    return " ".join(
        ["", *re.findall(r"[^\W_]+|\|", _ENDS_A_NAME.sub("|", name.casefold().replace("|", " "))), ""]
    )


def _pieces(name: str) -> list[str]:
    """What is fixed of a name, between its parameters. The last piece is blank if it ends in one."""
    *first, last = map(_words, _PARAMETER.split(name))
    return [*(each for each in first if each.strip()), last]


def _rest_of(label: str, pieces: list[str], own_from: int, is_start: bool = False) -> str | None:
    """What follows the pieces, if they stand in the label in order, and the last after `own_from`."""
    if is_start and not label.startswith(pieces[0]):
        return None
    at = 0
    for piece in pieces[:-1]:
        if (found := label.find(piece, at)) < 0:
            return None
        at = found + len(piece) - 1
    found = label.rfind(pieces[-1], max(at, own_from))
    return None if found < 0 else label[found + len(pieces[-1]) :]
