"""The fields in the quote under an element's heading."""

import re
from collections.abc import Iterator

from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.fields import Field, split_fields
from specplumb.syntax.blocks import Block

FIELDS = ("center", "traces", "depends", "files", "wave", "status")

_LOOKALIKES = {
    "center": ("centre", "center_link", "centre_link"),
    "traces": ("trace", "traces_to", "traced", "trace_to"),
    "depends": ("depend", "depends_on", "dependencies", "dependency", "deps", "blocked_by"),
    "files": ("file", "file(s)"),
    "wave": ("waves",),
    "status": ("state",),
}
_MEANT = {lookalike: name for name, lookalikes in _LOOKALIKES.items() for lookalike in lookalikes}
_RECOGNISED = frozenset([*FIELDS, *_MEANT])
_NO_COLON = re.compile(rf"(?im)^(?:\*\*|__)({'|'.join(FIELDS)})(?:\*\*|__)(?! ?[:：])")


def read_fields(owner: str, blocks: list[Block], misses: list[NearMiss]) -> dict[str, list[Text]]:
    """Each field's values: the text after its name, and the items of a list below it."""
    values: dict[str, list[Text]] = {}
    unread: list[tuple[str, Text, str]] = []
    open_field: list[Text] | None = None
    open_depth = -1
    for block in blocks:
        if block.kind not in ("paragraph", "indented"):
            open_field = None
            continue
        fields = split_fields(block.text, _RECOGNISED)
        if not block.quoted:
            open_field = None
            unread += _outside_quote(block, fields)
            continue
        depth = block.item.depth if block.item else -1
        if (
            open_field is not None
            and depth > open_depth
            and not any(each.key in _RECOGNISED for each in fields)
        ):
            open_field.append(block.text)
            continue
        open_field, open_depth = None, depth
        for field in fields:
            open_field = None
            if field.key in FIELDS:
                if field.key in values:
                    advice = "Give it once; if it belongs to another element, mend that element's heading."
                    misses.append(
                        NearMiss(
                            field.name.span(),
                            f"{owner} has a second {field.key.title()} field. {advice}",
                            owner,
                            field.key,
                        )
                    )
                open_field = values.setdefault(field.key, [])
                open_field.append(field.value)
            elif meant := _meant(field.key):
                unread.append((meant, field.name, f"Write it as **{meant.title()}:**."))
        for match in _NO_COLON.finditer(block.text.value):
            unread.append((match[1].lower(), block.text.slice(*match.span(1)), "Put a colon after its name."))
    for meant, name, advice in unread:
        if meant not in values:
            misses.append(
                NearMiss(
                    name.span(), f'The field "{name.value}" of {owner} was not read. {advice}', owner, meant
                )
            )
    return values


def stray_fields(block: Block) -> Iterator[NearMiss]:
    """Links in a quote that no element owns, as when the heading above it is not an element's."""
    for field in split_fields(block.text, FIELDS):
        if field.key in ("traces", "depends"):
            message = (
                f"This {field.key.title()} field was not read, because no task heading stands above it. "
                'Write the heading as "### t-name: Title".'
            )
            yield NearMiss(field.name.span(), message, field.key, field.value.value)
            return


def _outside_quote(block: Block, fields: list[Field]) -> Iterator[tuple[str, Text, str]]:
    for field in fields:
        if field.key in FIELDS and (field.emphasised or field.key in ("traces", "depends")):
            indented = block.kind == "indented"
            yield (
                field.key,
                field.name,
                "Remove its indentation." if indented else 'Move it into the quote ("> ").',
            )


def _meant(key: str) -> str | None:
    if key in _MEANT:
        return _MEANT[key]
    from specplumb.readers.spelling import Speller

    return Speller(FIELDS, cutoff=0.8).nearest(key)
