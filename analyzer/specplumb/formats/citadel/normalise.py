"""Metadata with its aliases and spellings resolved, as the shipped schemas expect it."""

from typing import Any

from specplumb.formats.citadel import values
from specplumb.formats.citadel.metadata import Metadata
from specplumb.formats.citadel.settings import CitadelSettings
from specplumb.model.text import Span
from specplumb.readers.sentences import pattern_named
from specplumb.syntax.inline import bare
from specplumb.syntax.nodes import Mapping, Node, Scalar, Sequence, as_data

_ID_LISTS = ("depends_on", "requirements_addressed", "addressed_by_tasks", "adr_refs", "gherkin_scenarios")


def normalised(metadata: Metadata, settings: CitadelSettings) -> dict[str, tuple[Span, Any]]:
    """A value that cannot be normalised stays as written, for the schema to refuse."""
    entries = {key: entry for key, entry in metadata.entries.items() if not values.is_blank(entry.value)}
    return {key: (entry.key.span, _value(key, entry.value, settings)) for key, entry in entries.items()}


def _value(key: str, node: Node, settings: CitadelSettings) -> Any:
    if key in _ID_LISTS and not (
        isinstance(node, Sequence) and any(isinstance(each, Sequence) for each in node.items)
    ):
        return [text.value for text, _ in values.items(node)]
    if key == "invest_score" and (score := values.stored_score(node)):
        return score.total
    if key == "fitness_functions" and not isinstance(node, Sequence):
        return (
            [as_data(node)] if isinstance(node, Mapping) else [text.value for text, _ in values.items(node)]
        )
    if not isinstance(node, Scalar):
        return as_data(node)
    text = bare(node.text.value)
    if key == "estimated_hours":
        hours = values.hours(node.text.value, settings.hours_per_day)
        return text if hours is None else hours
    if key == "complexity":
        return values.tier(text) or text
    return pattern_named(text) or text if key == "ears_pattern" else text
