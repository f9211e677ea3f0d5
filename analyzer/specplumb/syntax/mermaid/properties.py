"""The YAML in a flowchart: its front matter, and a node's `@{ … }`."""

import re

from specplumb.errors import Unreadable
from specplumb.model.text import Text
from specplumb.syntax.mermaid.tokens import ENTITY
from specplumb.syntax.nodes import Mapping
from specplumb.syntax.yaml_nodes import parse_yaml


def yaml_fault(source: str) -> str:
    """Why Mermaid refuses it; empty if it does not."""
    try:
        data = parse_yaml(source.split("\n"), "")
    except Unreadable as error:
        return str(error)
    keys = [key.text.value for key, _ in data.entries] if isinstance(data, Mapping) else []
    return "it gives a key twice" if len(set(keys)) < len(keys) else ""


def properties_fault(inside: str) -> str:
    """One line is a flow mapping, and several are a block. A line break in quotes does not count."""
    inside = re.sub(ENTITY, "&x", inside)  # Mermaid has written it as in HTML
    inside = re.sub(r'"[^"]*+"', lambda string: string[0].replace("\n", " "), inside)
    if re.search(r":\s++[&!*]", re.sub(r"\"[^\"]*+\"|'[^']*+'", "x", inside)):
        return "a value that starts with `&`, `!`, `*` or `#` needs quotes"
    return yaml_fault(inside if "\n" in inside else f"{{{inside}}}")


def label_property(inside: Text) -> Text | None:
    """The label as it is written, escapes and all, like any other."""
    plain = r"[^\n]*+" if "\n" in inside.value else r"[^,]*+"
    entries = rf"""["']?(?<!\w)(\w++)["']?[ \t]*+:[ \t]*+(?:"([^"]*+)"|'((?:[^']|'')*+)'|({plain}))"""
    for entry in re.finditer(entries, inside.value):
        if entry[1] == "label" and entry.lastindex:
            label = inside.slice(*entry.span(entry.lastindex)).strip()
            return label if label.value else None
    return None
