"""The switches in a change's `.openspec.yaml`, which OpenSpec honours only if the whole file is valid."""

import re
from collections.abc import Callable
from typing import Any

from specplumb.formats.openspec.model import Metadata
from specplumb.model.finding import Related
from specplumb.syntax.nodes import Mapping, as_data


def _is_text(value: Any) -> bool:
    return isinstance(value, str) and value != ""


_SHAPES: dict[str, tuple[str, Callable[[Any], object]]] = {
    "schema": ("a name", _is_text),
    "created": ("YYYY-MM-DD", lambda value: re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", str(value))),
    "goal": ("a text", _is_text),
    "affected_areas": (
        "a list of names",
        lambda value: isinstance(value, list) and all(map(_is_text, value)),
    ),
    "skip_specs": ("true or false", lambda value: isinstance(value, bool)),
    "retire_capabilities": ("true or false", lambda value: isinstance(value, bool)),
}


def read_metadata(settings: Mapping | None) -> Metadata:
    nodes = {key.text.value: node for key, node in settings.entries} if settings else {}
    switches = tuple(
        key
        for key in ("skip_specs", "retire_capabilities")
        if key in nodes and as_data(nodes[key]) is not False
    )
    if not switches:
        return Metadata()
    if "schema" not in nodes:
        return Metadata(switches, Related(nodes[switches[0]].span, "`schema` must be set too"))
    faults = (
        Related(nodes[key].span, f"`{key}` must be {shape}")
        for key, (shape, fits) in _SHAPES.items()
        if key in nodes and not fits(as_data(nodes[key]))
    )
    return Metadata(switches, next(faults, None))
