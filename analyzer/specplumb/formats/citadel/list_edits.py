"""The least edits that make a written list hold other ids."""

from itertools import pairwise

from specplumb.formats.citadel.model import IdList
from specplumb.model.finding import Edit, filled
from specplumb.model.text import Span


def edits_for(written: IdList, wanted: list[str]) -> tuple[Edit, ...]:
    """Entries that stay keep their quotes, remarks and comments. Empty if that cannot be promised."""
    present = {reference.id for reference, _ in written.entries}
    added = [name for name in wanted if name not in present]
    items = [item for _, item in written.entries]
    stays = [reference.id in wanted for reference, _ in written.entries]
    if not items:
        return (filled(written.when_empty, ", ".join(added)),)
    if len(set(items)) < len(items) and not all(stays):
        return ()
    if written.item_prefix is not None:
        return _one_a_line(items, stays, [written.item_prefix + name for name in added])
    return _in_a_row(items, stays, added)


def _one_a_line(items: list[Span], stays: list[bool], new_lines: list[str]) -> tuple[Edit, ...]:
    edits = [
        Edit(Span(item.path, item.line, 1, item.end_line + 1, 1), "")
        for item, kept in zip(items, stays, strict=True)
        if not kept
    ]
    if new_lines:
        below = items[-1].end_line + 1
        edits.append(
            Edit(Span(items[-1].path, below, 1, below, 1), "".join(f"{each}\n" for each in new_lines))
        )
    return tuple(edits)


def _in_a_row(items: list[Span], stays: list[bool], added: list[str]) -> tuple[Edit, ...]:
    first, last = items[0], items[-1]
    if first.line != last.end_line and not all(stays):
        return ()  # a comment may stand between the items
    if not any(stays):
        return (Edit(first.through(last), ", ".join(added)),)
    final = max(index for index, kept in enumerate(stays) if kept)
    dropped = (
        Edit(Span(item.path, *item.start, *following.start), "")
        for kept, (item, following) in zip(stays, pairwise(items[: final + 1]), strict=False)
        if not kept
    )
    tail = Span(last.path, *items[final].end, *last.end)
    return (*dropped, Edit(tail, "".join(f", {name}" for name in added)))
