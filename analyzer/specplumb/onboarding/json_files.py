"""Adds to a JSON file by putting text in, so that its layout and its comments stay."""

import json
import re
from textwrap import indent
from typing import Any

from specplumb.errors import Unreadable
from specplumb.model.text import Text
from specplumb.onboarding.additions import appended, inserted
from specplumb.syntax.json_nodes import parse_json
from specplumb.syntax.nodes import Mapping, Node, Sequence

_STRING = r'"(?:[^"\\]|\\.)*+"'
_COMMENT = re.compile(rf"(?s)({_STRING})|//[^\r\n]*|/\*.*?\*/")
_LAST_COMMA = re.compile(rf"(?s)({_STRING})|,(?=\s*[\]}}])")


def _blanked(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: match[1] or re.sub(r"[^\r\n]", " ", match[0]), text)


def merged(text: str, wanted: dict[str, Any]) -> str:
    """Objects are merged and lists extended. Any other value that is there stays. Raises `Unreadable`."""
    if not _blanked(_COMMENT, text).strip():
        return appended(text, json.dumps(wanted, indent=2) + "\n")
    for key, value in wanted.items():
        text = _Json(text).with_value([key], value)
    return text


class _Json:
    def __init__(self, text: str) -> None:
        self._text = text
        self._code = _blanked(_COMMENT, text)
        self._starts = [0, *(each.end() for each in re.finditer("\n", text))]
        self._root = parse_json(Text.of_file(_blanked(_LAST_COMMA, self._code), ""))
        step = re.search(r'(?m)^([ \t]+)"', self._code)
        self._step = step[1] if step else "  "

    def with_value(self, keys: list[str], value: Any) -> str:
        holder, node = self._root, None
        for depth, key in enumerate(keys):
            holder = node or holder
            if not isinstance(holder, Mapping):
                raise Unreadable(f"{'.'.join(keys[:depth]) or 'it'} is not an object", holder.span.line)
            node = next((each for name, each in reversed(holder.entries) if name.text.value == key), None)
        if node is None:
            return self._with_member(holder, f"{json.dumps(keys[-1])}: ", value)
        if isinstance(value, list) and not isinstance(node, Sequence):
            raise Unreadable(f"{'.'.join(keys)} is not a list", node.span.line)
        if isinstance(value, list) and value:
            return _Json(self._with_member(node, "", value[0])).with_value(keys, value[1:])
        text = self._text
        for key, inner in value.items() if isinstance(value, dict) else ():
            text = _Json(text).with_value([*keys, key], inner)
        return text

    def _with_member(self, holder: Node, label: str, value: Any) -> str:
        opening, closing = (
            self._starts[line - 1] + column - 1 for line, column in (holder.span.start, holder.span.end)
        )
        closing -= 1
        last = len(self._code[:closing].rstrip())
        comma = "" if self._code[last - 1] in "[{," else ","
        if comma and holder.span.line == holder.span.end_line:
            return inserted(self._text, last, f", {label}{json.dumps(value)}")
        line = self._text[self._starts[holder.span.line - 1] : opening]
        margin = line[: len(line) - len(line.lstrip())]
        member = "\n" + indent(label + json.dumps(value, indent=self._step), margin + self._step)
        # Behind a comment that follows the last member.
        end = len(self._text[:closing].rstrip())
        text = inserted(
            self._text, end, member + ("" if re.search("[\r\n]", self._text[end:closing]) else f"\n{margin}")
        )
        return inserted(text, last, comma)
