"""The fields in the quote under an element's heading."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from specplumb.model.files import NearMiss
from specplumb.model.text import Text
from specplumb.readers.fields import Field, Lookalikes, has_field, split_fields
from specplumb.readers.sections import list_below, prose_of
from specplumb.syntax.blocks import Block

FIELDS = ("center", "traces", "depends", "files", "wave", "status")

_LOOKALIKES = Lookalikes(
    FIELDS,
    {
        "center": ("centre", "center_link", "centre_link"),
        "traces": ("trace", "traces_to", "traced", "trace_to"),
        "depends": ("depend", "depends_on", "dependencies", "dependency", "deps", "blocked_by"),
        "files": ("file", "file(s)"),
        "wave": ("waves",),
        "status": ("state",),
    },
    cutoff=0.8,
)
_RECOGNISED = frozenset([*FIELDS, *_LOOKALIKES.synonyms])
_PROSE = ("paragraph", "indented")
_NO_COLON = re.compile(rf"(?im)^(?:\*\*|__)({'|'.join(FIELDS)})(?:\*\*|__)(?! ?[:：])")


class _Unread(NamedTuple):
    meant: str
    name: Text
    advice: str


def read_fields(owner: str, blocks: list[Block], misses: list[NearMiss]) -> dict[str, list[Text]]:
    """Each field's values: the text after its name, and the items of a list below it."""
    values: dict[str, list[Text]] = {}
    unread: list[_Unread] = []
    next_index = 0
    for index, block in enumerate(blocks):
        if index < next_index or block.kind not in _PROSE:
            continue
        fields = split_fields(block.text, _RECOGNISED)
        if not block.quoted:
            unread += _outside_quote(block, fields)
            continue
        unread += _misspelt(block, fields)
        for field in (each for each in fields if each.key in FIELDS):
            if field.key in values:
                misses.append(_repeated(owner, field))
            below = list_below(blocks, index, _continues_a_field) if field is fields[-1] else []
            values.setdefault(field.key, []).extend([field.value, *prose_of(below)])
            next_index = index + 1 + len(below)
    for meant, name, advice in unread:
        if meant not in values:
            message = f'The field "{name.value}" of {owner} was not read. {advice}'
            misses.append(NearMiss(name.span(), message, owner, meant))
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


def _continues_a_field(block: Block) -> bool:
    return block.quoted and block.kind in _PROSE and not has_field(block, _RECOGNISED)


def _repeated(owner: str, field: Field) -> NearMiss:
    message = (
        f"{owner} has a second {field.key.title()} field. "
        "Give it once; if it belongs to another element, mend that element's heading."
    )
    return NearMiss(field.name.span(), message, owner, field.key)


def _misspelt(block: Block, fields: list[Field]) -> Iterator[_Unread]:
    for field in fields:
        if field.key not in FIELDS and (meant := _LOOKALIKES.meant(field.key)):
            yield _Unread(meant, field.name, f"Write it as **{meant.title()}:**.")
    for match in _NO_COLON.finditer(block.text.value):
        yield _Unread(match[1].lower(), block.text.slice(*match.span(1)), "Put a colon after its name.")


def _outside_quote(block: Block, fields: list[Field]) -> Iterator[_Unread]:
    advice = "Remove its indentation." if block.kind == "indented" else 'Move it into the quote ("> ").'
    for field in fields:
        if field.key in FIELDS and (field.emphasised or field.key in ("traces", "depends")):
            yield _Unread(field.key, field.name, advice)
