"""Validation against the shipped schemas, or the workspace's own."""

import json
import os
from collections.abc import Iterator
from functools import cache, cached_property
from typing import Any

from specplumb.errors import Unreadable
from specplumb.messages import shorten
from specplumb.model.files import Defect
from specplumb.model.finding import Problem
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

    def violations(
        self, name: str, owner: str, span: Span, written: Node, normalised: dict[str, tuple[Span, Any]]
    ) -> Iterator[Problem]:
        """Our schemas see the normalised values, each with the span of its key; the
        workspace's see what is written.
        """
        own = self._validators.get(name)
        data = (
            as_data(written)
            if own or not isinstance(written, Mapping)
            else {key: value for key, (_, value) in normalised.items()}
        )
        try:
            errors = list((own or _shipped(name)).iter_errors(data))
        except Exception as error:  # a $ref that leads nowhere or in a circle, a pattern that is none
            cause = (
                "a $ref in it cannot be followed, and none is fetched"
                if "ref" in type(error).__name__.lower()
                else shorten(str(error))
            )
            yield Problem(
                span, f"{owner} cannot be checked against {name}.schema.json: {cause}.", owner, "schema"
            )
            return
        for each in errors:
            path = list(each.absolute_path)
            if own:
                extra = (
                    [key for key in each.instance if repr(key) in each.message]
                    if each.validator == "additionalProperties"
                    else []
                )
                place = _locate(written, path + extra[:1]) or span
            else:
                place = normalised[path[0]][0] if path and path[0] in normalised else span
            key = ".".join(part for part in path if isinstance(part, str))
            hint = (
                ""
                if own or not isinstance(each.schema, dict)
                else f" {each.schema.get('description', '')}".rstrip()
            )
            message = (
                f"{f'{key} of ' if key else ''}{owner} breaks the {name} schema: "
                f"{shorten(each.message, 160)}.{hint}"
            )
            yield Problem(place, message, owner, f"{key} {each.validator}")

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
