"""The configuration: where it is, and what it says."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from specplumb.errors import CannotCheck, Unreadable
from specplumb.lint.registry import Registry, registry_for
from specplumb.model.finding import Level
from specplumb.settings import NONE_GIVEN, Settings, Words, WordsByName
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode, searchable

FILE_NAMES = (".specplumb.toml", "pyproject.toml")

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

    @property
    def registry(self) -> Registry:
        return registry_for(self.plugins)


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
        config = _build(table)
        _require_known_rules(config)
    except CannotCheck as error:
        raise CannotCheck(f"{label}: {error}") from None
    return config


def _build(table: Mapping[str, Any]) -> Config:
    sections = {
        name: _section(default, table.get(name, {})) for name, default in Settings()._asdict().items()
    }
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
        settings=Settings(**sections),
    )


def _section(defaults: Any, table: Mapping[str, Any]) -> Any:
    values = {}
    for field, default in defaults._asdict().items():
        key = field.replace("_", "-")
        values[field] = _frozen(table.get(key, default))
        if f"extend-{key}" in table:
            values[field] += tuple(table[f"extend-{key}"])
    return defaults._replace(**values)


def _frozen(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _frozen(each) for key, each in value.items()}
    return tuple(value) if isinstance(value, list) else value


def _require_known_rules(config: Config) -> None:
    registry = config.registry  # loading the plugins may fail too
    leveled = [*config.levels, *(pair for _, levels in config.path_levels for pair in levels)]
    for selector in (
        *(config.select or ()),
        *config.extend_select,
        *config.ignore,
        *(name for name, _ in leveled),
    ):
        if not registry.codes(selector):
            raise CannotCheck(registry.unknown(selector))
