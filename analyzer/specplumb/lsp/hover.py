"""An element's text and status, as `show` has them."""

import re

from lsprotocol import types

from specplumb.lsp.cursor import Pointed
from specplumb.lsp.places import Places
from specplumb.messages import listed
from specplumb.plans.briefs import briefs_of
from specplumb.report.escaping import for_markdown, for_terminal

_MOST_LINES = 20
_RELATIONS = ("traced by", "traces", "depends", "needed by", "implemented by", "tested by")


def hover(pointed: Pointed, places: Places, takes_markdown: bool) -> types.Hover:
    brief = next(briefs_of(pointed.unit, [pointed.symbol], places.lines))
    head = " · ".join(filter(None, (pointed.symbol.kind, brief.status, brief.remark)))
    lines = brief.text.split("\n")
    text = "\n".join(map(for_terminal, lines[:_MOST_LINES])) + ("\n…" if len(lines) > _MOST_LINES else "")
    ties = []
    for relation in _RELATIONS:
        named = (tie for tie, _ in brief.ties if tie.relation == relation and tie.id)
        if names := [f"{each.id} ({each.status})" if each.status else each.id for each in named]:
            ties.append(f"{relation.capitalize()}: {listed(names, 8)}")
    if takes_markdown:
        # In a fence, nothing that an author wrote can become a link or load a picture.
        fence = "`" * max(3, 1 + max(map(len, re.findall("`+", text)), default=0))
        title = f"**{for_markdown(pointed.symbol.id)}** · {for_markdown(head.replace(' · ', ', '))}"
        parts = [title, f"{fence}markdown\n{text}\n{fence}", *map(for_markdown, ties)]
    else:
        parts = [f"{pointed.symbol.id} · {head}", text, *ties]
    kind = types.MarkupKind.Markdown if takes_markdown else types.MarkupKind.PlainText
    return types.Hover(types.MarkupContent(kind, "\n\n".join(parts)), places.range(pointed.span))
