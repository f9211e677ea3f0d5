"""Which feature an id belongs to. Most ids are defined by several, and a wrong link is worse than none."""

from functools import cached_property

from specplumb.code.features import Feature, Features
from specplumb.code.mentions import Mention
from specplumb.code.naming import Naming, namings
from specplumb.code.remarks import CodeFile
from specplumb.code.topics import topics_of
from specplumb.model.symbols import Symbol
from specplumb.sources.paths import basename

_NAMES_ITSELF = ("slug", "title")
"""The series whose ids are words, and so are no other spec's by chance."""
_MOST_LINES_FROM_A_TAG = 15
_HEADER_LINES = 30
_NEAR_LINES = 3


class Resolver:
    """For one file."""

    def __init__(
        self, file: CodeFile, features: Features, mentions: list[Mention], has_unique_name: bool
    ) -> None:
        self._mentions = mentions
        self._fitting: dict[tuple[Feature, str], bool] = {}
        self._place = file.path, has_unique_name
        self._file = file
        self._features = features

    def symbols(self, mention: Mention) -> list[Symbol]:
        """Empty if it cannot be told."""
        meant = self._meant[mention]
        if not (meant or self._on_its_line(mention)):  # a list is of one feature
            others = self._meant_by_list[self._list_of(mention)]
            meant = [each for each in others if len(others) == 1 and self._is_borne_out(each, mention)]
        return _symbols(meant[0], mention) if len(meant) == 1 else []

    @cached_property
    def _meant(self) -> dict[Mention, list[Feature]]:
        return {
            mention: [each for each in self._candidates(mention) if _defines(each, mention)]
            for mention in self._mentions
        }

    @cached_property
    def _meant_by_list(self) -> dict[tuple[int, str], set[Feature]]:
        by_list: dict[tuple[int, str], set[Feature]] = {}
        for mention, features in self._meant.items():
            by_list.setdefault(self._list_of(mention), set()).update(features)
        return by_list

    def _list_of(self, mention: Mention) -> tuple[int, str]:
        return self._file.line_around(mention.start)[0], mention.series

    def _candidates(self, mention: Mention) -> list[Feature]:
        """Those of the first step that answers."""
        having = self._having(mention)
        if mention.series in _NAMES_ITSELF and len(having) == 1:
            return having
        if mention.series == "property" and self._has_a_title_of_its_own(mention):
            return []
        by_task = self._whose_task_names_the_file(mention)
        if named := self._on_its_line(mention) or self._tagged(mention):
            features = dict.fromkeys(feature for each in named for feature in each.features)
            # Folders get renumbered, so a number that the tasks contradict is worth nothing.
            return [each for each in features if each in by_task or not by_task]
        if by_task:
            return by_task
        by_trace = [each for each in having if each.has_a_task_tracing(mention.keys[0], *self._place)]
        of_file, start = self._of_file
        if of_file := [each for each in of_file if each in having and mention.start >= start]:
            return [each for each in of_file if each in by_trace or not by_trace]
        if not all(self._explicit.values()):  # it may be of the one that is not here
            return []
        if len(by_trace) == 1 and self._is_borne_out(by_trace[0], mention):
            return by_trace
        return having if len(having) == 1 and self._stands_out(having[0], mention) else []

    def _has_a_title_of_its_own(self, mention: Mention) -> bool:
        """As the assertions of one test have, which some authors number as properties."""
        rest = self._file.text[mention.end : self._file.line_around(mention.end)[1]]
        if not rest.startswith(":") or self._on_its_line(mention):
            return False
        titles = (_symbols(each, mention)[0].title for each in self._having(mention))
        return not any(topics_of(rest) & topics_of(each) for each in titles)

    def _whose_task_names_the_file(self, mention: Mention) -> list[Feature]:
        if mention.series in ("criterion", "property"):
            return []
        having = ((each, key) for key in mention.keys for each in self._features.having.get(key, ()))
        return list(dict.fromkeys(each for each, key in having if each.has_a_task_for(key, *self._place)))

    @cached_property
    def _of_file(self) -> tuple[list[Feature], int]:
        """The one that the file names, and from which offset: one remark says nothing of the lines above."""
        named = [each for each in self._namings if each.is_explicit or each.offset < self._header_end]
        by_path = self._features.named_by(self._file.path)
        if len({each.name for each in named} | {each.name for each in by_path}) != 1:
            return [], 0
        is_in_passing = not by_path and len(named) == 1 and named[0].offset >= self._header_end
        return by_path or list(named[0].features), named[0].offset if is_in_passing else 0

    def _is_borne_out(self, feature: Feature, mention: Mention) -> bool:
        """Code often cites a spec that was never committed, and later features come back to a file.

        So the feature must have the file's other ids too, and no other be named, or suit the place better.
        """
        named = {each for features in self._explicit.values() for each in features}
        if named and feature not in named:
            return False
        if (feature, mention.series) not in self._fitting:
            alike = (each for each in self._mentions if each.series == mention.series)
            self._fitting[feature, mention.series] = all(_defines(feature, each) for each in alike)
        if not self._fitting[feature, mention.series]:
            return False
        near = self._topics_near(mention)
        shared = {
            each: len(near & topics_of(_symbols(each, mention)[0].title))
            for each in (feature, *self._having(mention))
        }
        return shared[feature] == max(shared.values())

    def _stands_out(self, feature: Feature, mention: Mention) -> bool:
        """Whether it tells anything that no other has an id: the longest has the most numbers by chance."""
        if feature.unit.IS_THE_ONLY_SPEC:
            return True
        if len(self._features.by_series[mention.series]) < 2 or not self._is_borne_out(feature, mention):
            return False
        near, said = self._topics_near(mention), topics_of(_symbols(feature, mention)[0].title)
        is_much_shared = len(near & (said | topics_of(feature.name))) > 1
        return bool(near & said) and (is_much_shared or feature.speaks_of(self._file.path))

    def _topics_near(self, mention: Mention) -> frozenset[str]:
        return topics_of(f"{basename(self._file.path)} {self._file.lines_around(mention.start, _NEAR_LINES)}")

    def _having(self, mention: Mention) -> list[Feature]:
        return next(filter(None, map(self._features.having.get, mention.keys)), [])

    def _on_its_line(self, mention: Mention) -> list[Naming]:
        return self._namings_by_line.get(self._file.line_at(mention.start), [])

    def _tagged(self, mention: Mention) -> list[Naming]:
        """The tag of a file that names nothing else, or the nearest. Kiro writes one beside each test."""
        if mention.series == "lettered" or not self._tags:
            return []
        if len(self._explicit) == 1:
            return self._tags[:1]
        line = self._file.line_at(mention.start)
        rows = (row for away in range(_MOST_LINES_FROM_A_TAG + 1) for row in (line - away, line + away))
        return [each for row in rows for each in self._namings_by_line.get(row, ()) if each.is_a_tag][:1]

    @cached_property
    def _namings_by_line(self) -> dict[int, list[Naming]]:
        by_line: dict[int, list[Naming]] = {}
        for each in self._namings:
            by_line.setdefault(self._file.line_at(each.offset), []).append(each)
        return by_line

    @cached_property
    def _explicit(self) -> dict[str, tuple[Feature, ...]]:
        """By name, with none for one that is not here."""
        return {each.name: each.features for each in self._namings if each.is_explicit}

    @cached_property
    def _namings(self) -> list[Naming]:
        return namings(self._file, self._features)

    @cached_property
    def _header_end(self) -> int:
        return sum(len(each) + 1 for each in self._file.text.split("\n", _HEADER_LINES)[:_HEADER_LINES])

    @cached_property
    def _tags(self) -> list[Naming]:
        return [each for each in self._namings if each.is_a_tag]


def _defines(feature: Feature, mention: Mention) -> bool:
    return any(key in feature.symbols for key in mention.keys)


def _symbols(feature: Feature, mention: Mention) -> list[Symbol]:
    return next(feature.symbols[key] for key in mention.keys if key in feature.symbols)
