"""What `gherkin_scenarios` names: a scenario, a feature file, a tag, or a scenario in a file."""

import re

from specplumb.formats.citadel.model import FeatureFile
from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import reference_to
from specplumb.sources.paths import basename

SCENARIOS = "scenario"
"""The name space of feature files and their scenarios."""


class ScenarioIndex:
    def __init__(self, files: tuple[FeatureFile, ...]) -> None:
        self._files: dict[str, list[FeatureFile]] = {}
        for file in files:
            self._files.setdefault(file.key, []).append(file)
        self._targets = {tag.id.lower(): file.key for file in files for tag in file.tags}
        self._targets |= {name: name for name in self._files}
        self._targets |= {each.key: each.key for file in files for each in file.scenarios}
        self._unparsed = [(file.key, file.unparsed) for file in files if file.unparsed is not None]

    def references(self, entry: Text) -> list[Reference]:
        """A name may hold commas, so an entry is split only if that finds something."""
        parts = [entry]
        if self._target(entry.value) is None:
            pieces = [
                entry.slice(*each.span()).strip() for each in re.finditer(r'\s*"[^"]*"|[^,]+', entry.value)
            ]
            parts = pieces if any(self._target(each.value) is not None for each in pieces) else parts
        return [reference_to(part, self._target(part.value)) for part in parts]

    def _target(self, written: str) -> str | None:
        name = re.sub(r"^(?:scenario(?: outline)?: |@)", "", " ".join(written.lower().split()).strip("`\"'"))
        path, has_file, rest = name.partition(".feature")
        if has_file:
            return self._in_file(basename(path), rest.strip(":#>-–—`\"' "))
        for spelling in (name, re.sub(r" \([^()]*\)$", "", name)):
            if spelling in self._targets:
                return self._targets[spelling]
        return next((key for key, text in self._unparsed if name in text or not text), None)

    def _in_file(self, key: str, name: str) -> str | None:
        """`name` may be a scenario's, a line number or empty."""
        spellings = {name, re.sub(r"\s*\(.*\)$", "", name)}
        for file in self._files.get(key, ()):
            if named := spellings.intersection(each.key for each in file.scenarios):
                return max(named)
            if "" in spellings or name.isdigit() or file.unparsed is not None:
                return key
        return None
