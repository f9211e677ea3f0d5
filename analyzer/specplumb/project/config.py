"""The configuration: where it is, and what it says."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from specplumb.errors import CannotCheck, Unreadable
from specplumb.formats import settings_tables
from specplumb.model.levels import Level
from specplumb.settings import NONE_GIVEN, Settings, Words, WordsByName
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode, searchable

FILE_NAMES = (".specplumb.toml", "pyproject.toml")
BASELINE_NAME = ".specplumb-baseline.json"

LevelsByRule = tuple[tuple[str, Level], ...]


class Config(NamedTuple):
    select: Words | None = None
    extend_select: Words = ()
    ignore: Words = ()
    exclude: Words = ()
    plugins: Words = ()
    paths: WordsByName = NONE_GIVEN
    levels: LevelsByRule = ()
    path_levels: tuple[tuple[str, LevelsByRule], ...] = ()
    settings: Settings = Settings()
    origin: str = ""
    """The file, as messages name it."""

    def means_the_same_as(self, other: "Config") -> bool:
        return self._replace(origin=other.origin) == other

    def selectors(self) -> list[str]:
        """Every rule or family that it names."""
        leveled = [*self.levels, *(pair for _, levels in self.path_levels for pair in levels)]
        return [*(self.select or ()), *self.extend_select, *self.ignore, *(name for name, _ in leveled)]


def find_config(source: Source) -> Config:
    """The configuration at the root of a source; the defaults if there is none."""
    for name in FILE_NAMES:
        # Somebody else's broken pyproject.toml is not our business.
        if source.exists(name) and (
            name != "pyproject.toml" or b"specplumb" in searchable(source.peek(name))
        ):
            return read_config(source, name, name)
    return Config()


def read_config(source: Source, path: str, label: str) -> Config:
    import tomllib

    from specplumb.project.config_shape import validate

    try:
        table = tomllib.loads(decode(source.read(path)).normalised())
    except (Unreadable, tomllib.TOMLDecodeError) as error:
        raise CannotCheck(f"{label} cannot be read: {error}.") from None
    except RecursionError:
        raise CannotCheck(f"{label} cannot be read: it nests too deeply.") from None
    if path.endswith("pyproject.toml") or list(table) == ["tool"]:
        tools = table.get("tool")
        table = tools.get("specplumb", {}) if isinstance(tools, dict) else {}
    try:
        validate(table)
    except CannotCheck as error:
        raise CannotCheck(f"{label}: {error}") from None
    return _build(table)._replace(origin=label)


def _build(table: Mapping[str, Any]) -> Config:
    sections = (
        _section(kind_of(), table[name]) for name, kind_of in settings_tables().items() if name in table
    )
    return Config(
        select=tuple(table["select"]) if "select" in table else None,
        extend_select=tuple(table.get("extend-select", ())),
        ignore=tuple(table.get("ignore", ())),
        exclude=tuple(table.get("exclude", ())),
        plugins=tuple(table.get("plugins", ())),
        paths=_frozen(table.get("paths", NONE_GIVEN)),
        levels=tuple(table.get("levels", {}).items()),
        path_levels=tuple(
            (pattern, tuple(levels.items())) for pattern, levels in table.get("path-levels", {}).items()
        ),
        settings=Settings(tuple(each for each in sections if each != type(each)())),
    )


def _section(kind: type[Any], table: Mapping[str, Any]) -> Any:
    defaults, values = kind(), {}
    for field, default in defaults._asdict().items():
        key = field.replace("_", "-")
        values[field] = _frozen(table.get(key, default))
        if isinstance(default, int):
            values[field] = int(values[field])  # to JSON Schema, 5.0 is a whole number
        if f"extend-{key}" in table:
            values[field] += tuple(table[f"extend-{key}"])
    return defaults._replace(**values)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(each) for key, each in value.items()}
    return tuple(value) if isinstance(value, list) else value
