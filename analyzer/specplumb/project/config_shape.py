"""The configuration's JSON Schema, and a check against it that does not pay for importing jsonschema."""

from collections.abc import Callable
from typing import Any

from specplumb.errors import CannotCheck
from specplumb.formats import all_formats, settings_tables
from specplumb.model.levels import RANK
from specplumb.readers.spelling import did_you_mean

Schema = dict[str, Any]

_WORDS: Schema = {"type": "array", "items": {"type": "string", "minLength": 1}}
_LEVELS: Schema = {"type": "object", "additionalProperties": {"enum": list(RANK)}}
_TYPES: dict[str, tuple[tuple[type, ...], str]] = {
    "object": ((dict,), "a table"),
    "array": ((list,), "a list"),
    "string": ((str,), "a string"),
    "integer": ((int,), "a whole number"),
    "number": ((int, float), "a number"),
}


def schema(wanted: Callable[[str], bool] = lambda name: True) -> Schema:
    """`wanted` chooses the tables of settings to describe in full."""

    def described(shape: Schema, description: str) -> Schema:
        return {"description": description, **shape}

    paths = _table(dict.fromkeys(all_formats(), _WORDS))
    return _table(
        {
            "select": described(_WORDS, "Run only these rules: codes, names or families."),
            "extend-select": described(_WORDS, "Run these rules too."),
            "ignore": described(_WORDS, "Do not run these rules."),
            "exclude": described(_WORDS, "Paths that are never read, written as in .gitignore."),
            "plugins": described(_WORDS, "Installed distributions that add rules."),
            "paths": described(paths, "More places to find each format, written as in .gitignore."),
            "levels": described(_LEVELS, "A level by rule or family, which replaces all of its own."),
            "path-levels": described(
                {"type": "object", "additionalProperties": _LEVELS},
                "Levels by path pattern; the last match wins.",
            ),
            **{
                name: _section(kind_of()) if wanted(name) else {}
                for name, kind_of in settings_tables().items()
            },
        }
    )


def validate(table: object) -> None:
    _validate(table, schema(lambda name: isinstance(table, dict) and name in table), "")


def _table(properties: dict[str, Schema]) -> Schema:
    return {"type": "object", "additionalProperties": False, "properties": properties}


def _section(kind: type[Any]) -> Schema:
    properties: dict[str, Schema] = {}
    for field, default in kind._field_defaults.items():
        key = field.replace("_", "-")
        described = {"description": kind.__annotations__[field].__metadata__[0]}
        if isinstance(default, tuple):
            properties[key] = described | _WORDS | {"default": list(default)}
            properties[f"extend-{key}"] = {"description": f"Added to `{key}`."} | _WORDS
        elif isinstance(default, str):
            properties[key] = described | {"type": "string", "minLength": 1, "default": default}
        elif isinstance(default, int | float):
            number = "integer" if isinstance(default, int) else "number"
            properties[key] = described | {"type": number, "minimum": 0, "default": default}
        else:
            properties[key] = described | {"type": "object", "additionalProperties": _WORDS}
    return _table(properties)


def _validate(value: Any, shape: Schema, where: str) -> None:
    if "enum" in shape:
        if value not in shape["enum"]:
            raise CannotCheck(f"{where} must be one of {', '.join(shape['enum'])}, not {value!r}.")
        return
    types, noun = _TYPES[shape["type"]]
    if type(value) not in types and not (int in types and isinstance(value, float) and value.is_integer()):
        raise CannotCheck(f"{where or 'The configuration'} must be {noun}, not {value!r}.")
    if value == "" or ("minimum" in shape and not value >= shape["minimum"]):
        raise CannotCheck(f"{where} must not be {'empty' if value == '' else 'negative'}.")
    if isinstance(value, list):
        for item in value:
            _validate(item, shape["items"], f"Each item of {where}")
    elif isinstance(value, dict):
        for key, item in value.items():
            name = f"{where}.{key}" if where else key
            inner = shape.get("properties", {}).get(key) or shape["additionalProperties"]
            if not inner:
                advice = (
                    did_you_mean(key, shape["properties"])
                    or f" The keys are {', '.join(shape['properties'])}."
                )
                raise CannotCheck(f'There is no key "{name}".{advice}')
            _validate(item, inner, name)
