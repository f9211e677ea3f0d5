"""Which test of which file each result of a report is. Every runner spells that in its own way."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

from specplumb.code.outline import Definition
from specplumb.code.remarks import CodeFile
from specplumb.model.code_links import Result, overall
from specplumb.project.code_search import text_of_code
from specplumb.readers.code_files import NO_CODE, is_made_elsewhere, is_test
from specplumb.sources.paths import basename, ends_with, parent
from specplumb.sources.source import Source

_PARAMETER = re.compile(r"%[sdifjop#]|\$\{[^{}]*\}|#\{[^{}]*\}|\$[\w.]+|\{\w*\}|<[\w -]+>|…")
_ENDS_A_NAME = re.compile(r"[\[(/>#›]| --? ")
"""What may follow a test's name: its parameters, or a sub-test."""


class Case(NamedTuple):
    name: str
    classname: str
    suites: tuple[str, ...]
    """Outermost first."""
    file: str
    result: Result


class _Known(NamedTuple):
    path: str
    definition: Definition
    pieces: list[str]
    """The fixed words of its own name and of those around it, outermost first."""


class _Fit(NamedTuple):
    """The greatest is the best."""

    is_whole: bool
    """The case's name ends where the definition's does."""
    shared: int
    has_the_suites: bool


class Results:
    def __init__(self, cases: list[Case], files: Mapping[str, CodeFile], source: Source) -> None:
        """`files` are those with a citing test."""
        self._files = files
        self._source = source
        self._cases: dict[tuple[str, Definition | None], list[int]] = {}
        self._results = [each.result for each in cases]
        self._claimed: set[int] = set()
        self._places: dict[tuple[str, ...], list[str]] = {}
        self._indexes: dict[tuple[str, ...], dict[str, list[_Known]]] = {}
        repeats = Counter(each[:-1] for each in cases)
        for number, case in enumerate(cases if files else ()):
            for owner in self._owners_of(case, repeats[case[:-1]] > 1):
                self._cases.setdefault(owner, []).append(number)

    def of(self, path: str, definition: Definition | None) -> Result | None:
        """Of a test, of all in a suite, or with None of all in the file."""
        numbers = self._cases.get((path, definition), ())
        self._claimed.update(numbers)
        return overall(self._results[each] for each in numbers)

    @property
    def unclaimed(self) -> list[Result]:
        """Those that nobody has asked for."""
        return [each for number, each in enumerate(self._results) if number not in self._claimed]

    def _owners_of(self, case: Case, is_repeated: bool) -> set[tuple[str, Definition | None]]:
        """Its test, the suites around that, and its file. It may be of several tests, but of one file."""
        places = self._places_of(case)
        fitting = self._fitting(case, places, is_repeated)
        paths = list({each.path for each in fitting}) or places
        definitions = [one for each in fitting for one in each.definition.lineage()]
        # A file that cannot be loaded is one case, with the file's name.
        if not fitting and case.result == "failed" and (unloaded := self._files_at(case.name)):
            paths = unloaded
            definitions = [each.definition for each in self._file(paths[0]).outline.names]
        return {(paths[0], each) for each in (*definitions, None)} if len(paths) == 1 else set()

    def _places_of(self, case: Case) -> list[str]:
        """The files that it may be of; none if the report does not tell."""
        given = case.file, case.classname, *case.suites[:1]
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

    def _fitting(self, case: Case, places: list[str], is_repeated: bool) -> list[_Known]:
        """The definitions whose names make up most of the case's."""
        name = _words(case.name)
        around = " ".join([*case.suites, case.classname if case.classname != case.name else ""])
        label = _words(around) + name.lstrip()
        index = self._index_for(tuple(places))
        fits: dict[_Fit, list[_Known]] = {}
        for known in (each for word in set(label.split()) for each in index.get(word, ())):
            if fit := _fit(known, name, label, places):
                fits.setdefault(fit, []).append(known)
        # One of two cases of a name may be of a test whose name is made as it runs.
        whole = (each for fit in fits for each in fits[fit] if is_repeated and fit.is_whole)
        made = [each for each in whole if _PARAMETER.search(each.definition.name)]
        return [*fits[max(fits)], *made] if fits else []

    def _index_for(self, places: tuple[str, ...]) -> dict[str, list[_Known]]:
        """The definitions that a case of these files may be, by the longest word of each one's own name.

        Those that cite nothing are among them, or their results would go to a namesake that does.
        """
        if places not in self._indexes:
            paths = places or [*self._files, *filter(_is_a_test, self._source.paths)]
            paths = paths if any(each in self._files for each in paths) else []
            scenarios = (each for each in self._files if each.endswith(".feature"))
            index = self._indexes[places] = {}
            for path in dict.fromkeys([*paths, *scenarios]):
                for _, _, each in self._file(path).outline.names:
                    if words := " ".join(_pieces(each.name)).split():
                        pieces = [piece for one in [*each.lineage()][::-1] for piece in _pieces(one.name)]
                        index.setdefault(max(words, key=len), []).append(_Known(path, each, pieces))
        return self._indexes[places]

    def _file(self, path: str) -> CodeFile:
        return self._files.get(path) or CodeFile(path, text_of_code(self._source, path))

    @cached_property
    def _by_module(self) -> dict[str, dict[str, list[str]]]:
        """The tests by their file's name, and then by its path, each with no suffix."""
        by_module: dict[str, dict[str, list[str]]] = {}
        for path in self._source.paths:
            if path in self._files or _is_a_test(path):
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


def _is_a_test(path: str) -> bool:
    return is_test(path) and not (path.endswith(NO_CODE) or is_made_elsewhere(path))


def _sharing_an_end(path: str, others: Iterable[str]) -> list[str]:
    return [each for each in others if ends_with(each, path) or ends_with(path, each)]


def _fit(known: _Known, name: str, label: str, places: list[str]) -> _Fit | None:
    is_placed, pieces = known.path in places, known.pieces
    is_a_scenario = known.path.endswith(".feature")  # which runs from a file of steps
    rest = _rest_of(label, pieces, len(label) - len(name))
    if rest is None and (is_placed or is_a_scenario):  # some runners leave out the suites
        pieces = _pieces(known.definition.name)
        own = name.removeprefix(" test") if is_a_scenario else name
        rest = _rest_of(own, pieces, 0, is_start=not is_placed)
    if rest is not None and rest[:1] in ("", "|"):
        return _Fit(True, sum(map(len, pieces)), pieces is known.pieces)
    # A suite answers for a test that it inherits, or whose name is made as it runs.
    if is_placed and known.definition.has_children and _rest_of(label, known.pieces, 0) is not None:
        return _Fit(False, sum(map(len, known.pieces)), True)
    return None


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
