"""Gherkin feature files, through the official parser."""

import re
from collections.abc import Iterator
from typing import Any

from specplumb.formats.citadel.model import FeatureFile, Rejection, Scenario
from specplumb.model.elements import Reference
from specplumb.model.text import Span, Text
from specplumb.readers.ids import reference_to
from specplumb.readers.loader import Loader

_PARSER_JARGON = r"^\(\d+:\d+\): |#(?:EOF|Comment|Empty|Language), |, #(?:Comment|Empty)|#|Line\b"


def read_feature_file(loader: Loader, path: str) -> FeatureFile:
    from gherkin.errors import CompositeParserException, ParserError
    from gherkin.parser import Parser

    text = loader.text(path, comment_marker="#")
    if text is None:
        return FeatureFile(path, unparsed="")
    lines = text.rstrip().split("\n")

    def line_at(location: dict[str, int]) -> Span:
        number = min(max(location["line"], 1), len(lines))
        return Text.at(lines[number - 1], path, number).strip().span()

    try:
        # With a line break in it, the parser cannot take the text for the name of a file.
        feature = Parser().parse(text + "\n").get("feature")
    except ParserError as rejected:
        error: Any = rejected.errors[0] if isinstance(rejected, CompositeParserException) else rejected
        rejection = Rejection(line_at(error.location), re.sub(_PARSER_JARGON, "", str(error)))
        return FeatureFile(path, rejection=rejection, unparsed=text.lower())

    nodes = list(_named_nodes(feature, path))
    scenarios = (
        Scenario(
            node["name"],
            line_at(node["location"]),
            len(node["steps"]) if "steps" in node else None,
            Span(path, (*node.get("tags", ()), node)[0]["location"]["line"], 1, max(_lines(node))),
            tags,
        )
        for node, tags in nodes
    )
    return FeatureFile(path, tuple(scenarios), tuple(dict.fromkeys(tag for _, tags in nodes for tag in tags)))


def _named_nodes(feature: Any, path: str) -> Iterator[tuple[Any, tuple[Reference, ...]]]:
    """Each with its tags, inherited ones included."""
    pending: list[tuple[Any, tuple[Reference, ...]]] = [(feature, ())] if feature else []
    while pending:
        node, inherited = pending.pop()
        tags = (*inherited, *(_tag(tag, path) for tag in node.get("tags", ())))
        yield node, tags
        children = (child.get("rule") or child.get("scenario") for child in node.get("children", ()))
        pending += [(each, tags) for each in (*children, *node.get("examples", ())) if each]


def _lines(value: Any) -> Iterator[int]:
    """The lines that a node and all in it stand on. A doc string ends below its content."""
    if isinstance(value, dict):
        if "location" in value:
            below = value["content"].count("\n") + 1 + bool(value["content"]) if "delimiter" in value else 0
            yield value["location"]["line"] + below
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from _lines(each)


def _tag(tag: Any, path: str) -> Reference:
    name = Text.at(tag["name"], path, tag["location"]["line"], tag["location"]["column"]).slice(1)
    return reference_to(name, name.value.upper())
