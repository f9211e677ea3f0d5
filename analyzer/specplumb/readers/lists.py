"""Values that list ids or paths, with remarks among them."""

import re
from collections.abc import Iterator

from specplumb.model.text import Text
from specplumb.syntax.inline import blanked, without_link_targets

_IN_PARENTHESES = re.compile(r"[(（][^()（）]*+[)）]")


def without_remarks(text: str) -> str:
    """The text with link targets and whatever stands in parentheses blanked, so that offsets stay true."""
    return blanked(_IN_PARENTHESES, without_link_targets(text))


def entries(value: Text, separators: str = ",;", structure: str | None = None) -> Iterator[Text]:
    """The parts between the separators, trimmed. One in parentheses or braces does not count.

    `structure` is the value with whatever else cannot hold a separator overwritten.
    """
    part = rf"(?:\([^()]*+\)|\{{[^{{}}]*+\}}|[^{separators}])++"
    for match in re.finditer(part, value.value if structure is None else structure):
        yield value.slice(*match.span()).strip()
