"""The stories of `spec.md`, which spell out what a row of its table only names."""

import re
from collections.abc import Iterator

from specplumb.model.elements import Requirement
from specplumb.model.text import Span
from specplumb.readers.sections import extent_of
from specplumb.syntax.inline import bare
from specplumb.syntax.markdown import Document


def stories_of(requirements: list[Requirement], spec: Document) -> Iterator[tuple[str, Span]]:
    """Each id with the story that names it, or whose title its row gives."""
    by_id: dict[str, Span] = {}
    by_title: dict[str, Span] = {}
    for index, block in enumerate(spec.blocks):
        if block.level > 2 and re.match(r"\W*P[0-9]", block.text.value):
            extent = extent_of(spec, [block, *spec.section(index)])
            by_title.setdefault(_words(block.text.value), extent)
            for name in re.findall(r"\w+(?:-\w+)++", "\n".join(spec.lines[extent.line : extent.end_line])):
                by_id.setdefault(name, extent)
    for each in requirements:
        story = by_id.get(each.id) or by_title.get(_words(each.title))
        if story and not story.line <= each.span.line <= story.end_line:
            yield each.id, story


def _words(title: str) -> str:
    """Without the template's "⭐ MVP"."""
    return " ".join(re.findall(r"\w+", bare(title).lower())).removesuffix(" mvp")
