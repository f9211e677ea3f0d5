"""The specs as code knows them: each by a name, with the ids that it defines."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from specplumb.model.elements import Task, is_made_up
from specplumb.model.symbols import TASKS, Symbol
from specplumb.model.unit import Unit
from specplumb.readers.code_files import subject_of, words_in
from specplumb.readers.ids import loose_form
from specplumb.readers.promises import named_files
from specplumb.readers.words import title_key
from specplumb.sources.paths import basename, ends_with, parent

Series = Literal["criterion", "task", "property", "lettered", "slug", "title"]
"""How an id is cited: a number after its word; an id such as FR-001, or ac-export; or a title."""
Key = tuple[Series, str]

_FILE_OR_CLASS = r"(?a)(?<![\w.-])(?:[\w-]++(?:\.[a-z]++)++|[A-Za-z][a-z0-9]*+(?:[A-Z_][a-z0-9]*+)++)"
_IN_EVERY_FOLDER = frozenset(map(subject_of, "index main app init mod page route types utils config".split()))


@dataclass(eq=False)
class Feature:
    name: str
    unit: Unit
    symbols: dict[Key, list[Symbol]] = field(default_factory=dict)

    def has_a_task_for(self, key: Key, path: str, is_unique: bool) -> bool:
        """Whether that id is a task's, and the task names the file. A unique name needs no folder."""
        symbols = (each for each in self.symbols.get(key, ()) if each.kind == "task")
        tasks = filter(None, (self.unit.task_by_id.get((each.scope, each.id)) for each in symbols))
        return any(_names(task, path, is_unique) for task in tasks)

    def has_a_task_tracing(self, key: Key, path: str, is_unique: bool) -> bool:
        """Whether a ticked task traces that id, and names the file or its class."""
        naming = self._tasks_by_subject.get(subject_of(path), ())
        tasks = (task for task in naming if task.done and self._traces(task, key))
        return any(len(words_in(path)) > 1 or _names(task, path, is_unique) for task in tasks)

    def _traces(self, task: Task, key: Key) -> bool:
        unit, cited = self.unit, {each.id for each in self.symbols.get(key, ())}
        traced = {name for each in unit.lineage(task) for name in unit.traced_ids(each)}
        members = {member for name in cited for member in unit.members_of(name, task.scope)}
        return not traced.isdisjoint(cited | members)

    @cached_property
    def _tasks_by_subject(self) -> dict[str, list[Task]]:
        tasks: dict[str, list[Task]] = {}
        for task in self.unit.tasks:
            names = re.findall(_FILE_OR_CLASS, " ".join(each.value for each in task.texts))
            for subject in {subject_of(each) for each in names}:
                tasks.setdefault(subject, []).append(task)
        return tasks

    def speaks_of(self, path: str) -> bool:
        """Whether its tasks name a file about the same subject."""
        return subject_of(path) in self._tasks_by_subject and subject_of(path) not in _IN_EVERY_FOLDER


class Features:
    def __init__(self, units: Iterable[Unit]) -> None:
        self.all = [feature for unit in units for feature in _features_of(unit)]
        self.by_name: dict[str, list[Feature]] = {}
        """A numbered one is also known by its number, with no leading zeros."""
        self.having: dict[Key, list[Feature]] = {}
        for each in self.all:
            self.by_name.setdefault(each.name, []).append(each)
            if number := re.match(r"0*([0-9]{1,4})-", each.name):
                self.by_name.setdefault(number[1], []).append(each)
            for key in each.symbols:
                self.having.setdefault(key, []).append(each)

    @cached_property
    def by_series(self) -> dict[Series, set[Feature]]:
        found: dict[Series, set[Feature]] = {}
        for (series, _), features in self.having.items():
            found.setdefault(series, set()).update(features)
        return found

    @cached_property
    def compound_names(self) -> list[str]:
        return [name for name in self.by_name if "-" in name or "_" in name]

    def named_by(self, path: str) -> list[Feature]:
        """Those that a file or one of its folders is named after. One word is too little to go by."""
        return [each for name in path.split("/") for each in self._by_subject.get(subject_of(name), ())]

    @cached_property
    def _by_subject(self) -> dict[str, list[Feature]]:
        found: dict[str, list[Feature]] = {}
        for each in (each for each in self.all if re.search("[a-z][-_][a-z]", each.name)):
            found.setdefault(subject_of(each.name), []).append(each)
        return found

    def prefixes(self, series: Series) -> list[str]:
        """The letters that the ids of a series start with, as they are defined."""
        firsts = (features[0].symbols[key][0] for key, features in self.having.items() if key[0] == series)
        return sorted({re.split("[^A-Za-z]", each.id)[0] for each in firsts})


def _names(task: Task, path: str, is_unique: bool) -> bool:
    name = basename(path)
    if not (task.files or any(name in each.value for each in task.texts)):
        return False
    if any("/" in each.id and ends_with(path, each.id) for each in named_files(task)):
        return True
    words = (word for each in task.texts for word in re.findall(r"[\w.-]*\w", each.value))
    return is_unique and "." in name and name in words


def _features_of(unit: Unit) -> Iterable[Feature]:
    """Where ids have scopes, each folder is one: in OpenSpec, a capability with its deltas, or a change."""
    features: dict[str, Feature] = {}
    for symbol in unit.symbols:
        if key := _key_of(symbol):
            name = basename(parent(symbol.span.path) if symbol.scope else unit.path).lower()
            feature = features.get(name) or features.setdefault(name, Feature(name, unit))
            known = feature.symbols.setdefault(key, [])
            if all(each.scope != symbol.scope for each in known):  # of two definitions, the first is meant
                known.append(symbol)
    return features.values()


def _key_of(symbol: Symbol) -> Key | None:
    name = symbol.id
    if symbol.kind == "property":
        return "property", name.rpartition(" ")[2]
    if symbol.scope and symbol.kind == "requirement":
        return "title", title_key(name)
    if is_made_up(name) or (symbol.space not in ("", TASKS)) or not name.isascii():
        return None
    if name[:1].isdigit():
        return "task" if symbol.kind == "task" else "criterion", name.lower()
    if re.fullmatch(r"[a-z]{1,3}(?:-[a-z0-9]+)+", name):
        return "slug", name
    # A document may set off a product or an error code as it does an id. Those have no hyphen.
    separator = "" if symbol.kind in ("requirement", "task") else "-"
    is_an_id = re.fullmatch(rf"[A-Z]+{separator}[\w.-]*[0-9][\w.-]*", name)
    return ("lettered", loose_form(name)) if is_an_id else None
