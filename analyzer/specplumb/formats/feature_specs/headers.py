"""The center, the center test and the mode, from a file's front matter."""

from specplumb.formats.feature_specs.model import CENTER_TEST_PARTS, CenterTest, Header
from specplumb.model.text import Span
from specplumb.syntax.markdown import Document
from specplumb.syntax.nodes import Mapping, Sequence


def read_header(name: str, path: str, document: Document | None) -> Header:
    if document is None or document.front_matter is None:
        return Header(name, Span(path), readable=document is not None)
    span, data, error = document.front_matter
    mode = data.text("mode")
    express = name == "rapid-spec.md" and mode is not None and mode.value.lower() == "express"
    if error and name == "rapid-spec.md":
        express = True  # it may say so, and findings that follow from an unread header are left out
    return Header(name, span, error is None, data.text("center"), _center_test(data), express)


def _center_test(data: Mapping) -> CenterTest | None:
    entry = data.entry("center_test")
    if entry is None:
        return None
    key, value = entry
    mappings = [
        each
        for each in (value.items if isinstance(value, Sequence) else [value])
        if isinstance(each, Mapping)
    ]
    parts = {name: text for each in mappings for name in CENTER_TEST_PARTS if (text := each.text(name))}
    return CenterTest(key.span, parts)
