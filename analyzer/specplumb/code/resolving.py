"""Which feature an id belongs to. Most ids are defined by several, and a wrong link is worse than none."""

from functools import cached_property

from specplumb.code.features import Feature, Features
from specplumb.code.mentions import Mention
from specplumb.code.naming import Naming, namings
from specplumb.code.remarks import CodeFile
from specplumb.code.topics import share_a_topic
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
        self._has_unique_name = has_unique_name
        self._file = file
        self._features = features

    def symbols(self, mention: Mention) -> list[Symbol]:
        """Empty if it cannot be told."""
        meant = self._meant[mention]
        if not (meant or self._on_its_line(mention)):  # a list is of one feature
            meant = self._meant_by_list[self._list_of(mention)]
        feature = next(iter(meant)) if len(meant) == 1 else None
        return _symbols(feature, mention) if feature and _defines(feature, mention) else []

    @cached_property
    def _meant(self) -> dict[Mention, set[Feature]]:
        return {
            mention: {each for each in self._candidates(mention) if _defines(each, mention)}
            for mention in self._mentions
        }

    @cached_property
    def _meant_by_list(self) -> dict[tuple[int, str], set[Feature]]:
        by_list: dict[tuple[int, str], set[Feature]] = {}
        for mention, features in self._meant.items():
            by_list.setdefault(self._list_of(mention), set()).update(features)
        return by_list

    def _list_of(self, mention: Mention) -> tuple[int, str]:
        return self._file.line_around(mention.start)[0], mention.keys[0][0]

    def _candidates(self, mention: Mention) -> list[Feature]:
        """Those of the first step that answers."""
        having = self._having(mention)
        if mention.keys[0][0] in _NAMES_ITSELF and len(having) == 1:
            return having
        place = self._file.path, self._has_unique_name
        by_task = [
            each
            for key in mention.keys
            for each in self._features.having.get(key, ())
            if each.has_a_task_for(key, *place)
        ]
        if named := self._on_its_line(mention) or self._tagged(mention):
            features = dict.fromkeys(feature for each in named for feature in each.features)
            # Folders get renumbered, so a number that the tasks contradict is worth nothing.
            return [each for each in features if each in by_task or not by_task]
        if by_task:
            return list(dict.fromkeys(by_task))
        of_file = [each for each in self._namings if each.is_explicit or each.offset < self._header_end]
        if len({each.name for each in of_file}) == 1 and set(of_file[0].features) & set(having):
            return list(of_file[0].features)
        if any(not each.features for each in self._namings):  # it may be of the one that is not here
            return []
        return having if len(having) == 1 and self._stands_out(having[0], mention) else []

    def _stands_out(self, feature: Feature, mention: Mention) -> bool:
        """Whether it tells anything that no other has an id.

        Code often cites a spec that was never committed, and the longest one here has the most numbers by
        chance. So that one must have the file's other ids too, and speak of the file or of what it does.
        """
        if feature.unit.IS_THE_ONLY_SPEC:
            return True
        series = mention.keys[0][0]
        if (feature, series) not in self._fitting:
            alike = (each for each in self._mentions if each.keys[0][0] == series)
            has_rivals = len(self._features.by_series[series]) > 1
            self._fitting[feature, series] = has_rivals and all(_defines(feature, each) for each in alike)
        if not self._fitting[feature, series]:
            return False
        near = f"{basename(self._file.path)} {self._file.lines_around(mention.start, _NEAR_LINES)}"
        said = f"{feature.name} {_symbols(feature, mention)[0].title}"
        return feature.speaks_of(self._file.path) or share_a_topic(near, said)

    def _having(self, mention: Mention) -> list[Feature]:
        return next(filter(None, map(self._features.having.get, mention.keys)), [])

    def _on_its_line(self, mention: Mention) -> list[Naming]:
        start, end = self._file.line_around(mention.start)
        return [each for each in self._namings if start <= each.offset < end]

    def _tagged(self, mention: Mention) -> list[Naming]:
        """The file's only tag, or else the nearest. Kiro writes one beside each property's test."""
        if mention.keys[0][0] == "lettered" or not self._tags:
            return []
        if len({each.name for each in self._tags}) == 1:
            return self._tags[:1]
        distance, nearest = min(
            (
                (self._file.text.count("\n", *sorted((each.offset, mention.start))), each)
                for each in self._tags
            ),
            key=lambda each: each[0],
        )
        return [nearest] if distance <= _MOST_LINES_FROM_A_TAG else []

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
