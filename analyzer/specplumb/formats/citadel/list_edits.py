"""The least edits that make a written list hold other ids."""

from itertools import pairwise

from specplumb.formats.citadel.model import IdList
from specplumb.model.finding import Edit
from specplumb.model.text import Span


def edits_for(written: IdList, wanted: list[str]) -> tuple[Edit, ...]:
    """Entries that stay keep their quotes, remarks and comments. Empty if that cannot be promised."""
    present = {reference.id for reference, _ in written.entries}
    added = [name for name in wanted if name not in present]
    items = [item for _, item in written.entries]
    stays = [reference.id in wanted for reference, _ in written.entries]
    if not items:
        return (written.when_empty._replace(text=written.when_empty.text.format(", ".join(added))),)
    if len(set(items)) < len(items) and not all(stays):
        return ()
    last = items[-1]
    if written.item_prefix is not None:
        edits = [
            Edit(Span(item.path, item.line, 1, item.end_line + 1, 1), "")
            for item, kept in zip(items, stays, strict=True)
            if not kept
        ]
        below = Span(last.path, last.end_line + 1, 1, last.end_line + 1, 1)
        return (
            (*edits, Edit(below, "".join(f"{written.item_prefix}{name}\n" for name in added)))
            if added
            else tuple(edits)
        )
    if items[0].line != last.end_line and not all(stays):
        return ()  # a comment may stand between the items
    if not any(stays):
        return (Edit(_between(items[0][:3], last[3:]), ", ".join(added)),)
    edits = []
    final = max(index for index, kept in enumerate(stays) if kept)
    for index, (item, following) in enumerate(pairwise(items[: final + 1])):
        if not stays[index]:
            edits.append(Edit(_between(item[:3], following[1:3]), ""))
    tail = _between((last.path, *items[final][3:]), last[3:])
    return (*edits, Edit(tail, "".join(f", {name}" for name in added)))


def _between(start: tuple[str, int, int], end: tuple[int, int]) -> Span:
    return Span(*start, *end)
