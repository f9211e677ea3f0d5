"""Validation against the shipped schemas, or the workspace's own."""

import json
import os
from functools import cache, cached_property
from typing import Any

from specplumb.errors import Unreadable
from specplumb.formats.citadel.model import Mismatch
from specplumb.messages import shorten
from specplumb.model.elements import Reference
from specplumb.model.files import Defect
from specplumb.model.text import Span, Text
from specplumb.readers.loader import Loader
from specplumb.shipped import schemas_folder
from specplumb.sources.paths import basename
from specplumb.syntax.json_nodes import parse_json
from specplumb.syntax.nodes import Mapping, Node, Sequence, as_data

_NAMES = ("task", "state", "ears-requirement", "adr-fitness")


class Schemas:
    def __init__(self, loader: Loader, paths: list[str]) -> None:
        self._loader = loader
        self._own: dict[str, Node] = {}
        for path in paths:
            try:
                if (text := loader.text(path)) is not None:
                    self._own[basename(path)] = parse_json(Text.of_file(text, path))
            except Unreadable as error:
                loader.refuse(path, error)
        self._validators = {
            name: self._validator(node) for name in _NAMES if (node := self._own.get(f"{name}.schema.json"))
        }

    def mismatches(
        self, name: str, owner: Reference, written: Node, normalised: dict[str, tuple[Span, Any]]
    ) -> tuple[Mismatch, ...]:
        """The workspace's schemas see what is written. Ours see normalised values, given with their spans."""
        own = self._validators.get(name)
        is_normalised = not own and isinstance(written, Mapping)
        data = {key: value for key, (_, value) in normalised.items()} if is_normalised else as_data(written)
        try:
            errors = list((own or _shipped(name)).iter_errors(data))
        except Exception as error:  # a $ref that leads nowhere or in a circle, a pattern that is none
            is_about_a_ref = "ref" in type(error).__name__.lower()
            cause = "a $ref in it cannot be followed, and none is fetched" if is_about_a_ref else str(error)
            return (Mismatch(owner.span, owner.id, name, shorten(cause)),)
        return tuple(
            Mismatch(
                (_place_as_written(each, written) if own else _place_of_key(each, normalised)) or owner.span,
                owner.id,
                name,
                shorten(each.message, 160),
                str(each.validator),
                ".".join(part for part in each.absolute_path if isinstance(part, str)),
                "" if own or not isinstance(each.schema, dict) else each.schema.get("description", ""),
            )
            for each in errors
        )

    def forbids(self, name: str, key: str) -> bool:
        """Whether the workspace's own schema plainly has no room for a key."""
        own = self._validators.get(name)
        schema = own.schema if own and isinstance(own.schema, dict) else {}
        return schema.get("additionalProperties") is False and key not in schema.get("properties", ())

    @cached_property
    def _registry(self) -> Any:
        """Only the workspace's schemas, so that no `$ref` is ever fetched."""
        from referencing import Registry
        from referencing.jsonschema import DRAFT202012

        schemas = {name: as_data(node) for name, node in self._own.items() if isinstance(node, Mapping)}
        by_id = {each["$id"]: each for each in schemas.values() if isinstance(each.get("$id"), str)}
        return Registry().with_resources(
            (name, DRAFT202012.create_resource(each)) for name, each in (schemas | by_id).items()
        )

    def _validator(self, node: Node) -> Any:
        from jsonschema import Draft202012Validator, SchemaError
        from jsonschema.validators import validator_for

        schema = as_data(node)
        names_dialect = isinstance(schema, dict) and isinstance(schema.get("$schema"), str)
        dialect = validator_for(schema, Draft202012Validator) if names_dialect else Draft202012Validator
        try:
            dialect.check_schema(schema)
        except SchemaError as error:
            message = f"{basename(node.span.path)} is not a valid JSON Schema: {shorten(error.message, 160)}."
            self._loader.add(
                Defect(_locate(node, list(error.absolute_path)) or Span(node.span.path), message, "schema")
            )
            return None
        return dialect(schema, registry=self._registry)


@cache
def _shipped(name: str) -> Any:
    from jsonschema import Draft202012Validator

    with open(os.path.join(schemas_folder(), f"{name}.schema.json"), encoding="utf-8") as file:
        return Draft202012Validator(json.load(file))


def _place_as_written(error: Any, written: Node) -> Span | None:
    is_surplus = error.validator == "additionalProperties"
    surplus = [key for key in error.instance if repr(key) in error.message] if is_surplus else []
    return _locate(written, [*error.absolute_path, *surplus[:1]])


def _place_of_key(error: Any, normalised: dict[str, tuple[Span, Any]]) -> Span | None:
    key = next(iter(error.absolute_path), None)
    return normalised[key][0] if key in normalised else None


def _locate(node: Node, path: list[Any]) -> Span | None:
    """The key, or the list item, that a path leads to."""
    span = None
    for step in path:
        if isinstance(node, Mapping):
            key, node = next(each for each in reversed(node.entries) if each[0].text.value == step)
            span = key.span
        elif isinstance(node, Sequence):
            node = node.items[step]
            span = node.span
    return span
