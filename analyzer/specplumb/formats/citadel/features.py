"""Gherkin feature files, through the official parser."""

import re
from typing import Any

from specplumb.formats.citadel.model import FeatureFile
from specplumb.messages import shorten
from specplumb.model.elements import Reference
from specplumb.model.finding import Problem
from specplumb.model.text import Span
from specplumb.readers.loader import Loader
from specplumb.sources.paths import basename


def read_feature_file(loader: Loader, path: str) -> FeatureFile:
    from gherkin.errors import CompositeParserException, ParserError
    from gherkin.parser import Parser

    text = loader.text(path, comment_marker="#")
    if text is None:
        return FeatureFile(path, unparsed="")
    lines = text.split("\n")

    def line_at(location: dict[str, int]) -> Span:
        number = min(
            max(location["line"], 1),
            len(text.rstrip().split("\n")) if location["line"] >= len(lines) else len(lines),
        )
        line = lines[number - 1].rstrip()
        return Span(path, number, len(line) - len(line.lstrip()) + 1, number, len(line) + 1)

    try:
        # With a line break in it, the parser cannot take the text for the name of a file.
        feature = Parser().parse(text + "\n").get("feature")
    except ParserError as rejected:
        error: Any = rejected.errors[0] if isinstance(rejected, CompositeParserException) else rejected
        cause = re.sub(
            r"^\(\d+:\d+\): |#(?:EOF|Comment|Empty|Language), |, #(?:Comment|Empty)|#|Line\b", "", str(error)
        )
        fault = Problem(
            line_at(error.location),
            f"This is not valid Gherkin: {shorten(cause, 200)}.",
            basename(path),
            "syntax",
        )
        return FeatureFile(path, faults=(fault,), unparsed=text.lower())

    names, tags, faults, scenario_count = [], [], [], 0
    pending: list[Any] = [feature] if feature else []
    while pending:
        node = pending.pop()
        names.append(" ".join(node["name"].lower().split()))
        for tag in node.get("tags", ()):
            line, column = tag["location"]["line"], tag["location"]["column"]
            tags.append(
                Reference(
                    tag["name"][1:].upper(), Span(path, line, column + 1, line, column + len(tag["name"]))
                )
            )
        if "steps" in node:
            scenario_count += 1
            if not node["steps"]:
                message = (
                    f'The scenario "{shorten(node["name"])}" has no steps. '
                    "Add Given, When and Then, or remove it."
                )
                faults.append(
                    Problem(line_at(node["location"]), message, node["name"] or basename(path), "steps")
                )
        pending += [
            child[kind]
            for child in node.get("children", ())
            for kind in ("rule", "scenario")
            if kind in child
        ]
        pending += node.get("examples", ())
    return FeatureFile(path, tuple(names), tuple(tags), scenario_count, tuple(faults))
