"""The new id, written the way that the old one was."""

import re

from specplumb.readers.ids import loose_form, stem_of


def respelt(written: str, old: str, new: str) -> str | None:
    """None if the text is no way of writing the old id. Keeping its manner lets a rename be undone."""
    if written == old:
        return new
    if whole := re.search(rf"(?<![\w.-]){re.escape(old)}(?![\w-]|\.\w)", written):
        return written[: whole.start()] + new + written[whole.end() :]
    if old.endswith(written) and written[:1].isdigit():  # the 003 of FR-001..003
        return new.removeprefix(old.removesuffix(written))
    old_number, new_number, number = (each[len(stem_of(each)) :] for each in (old, new, written))
    if number and old_number and number.lstrip("0") == old_number.lstrip("0"):  # US-1, or User Story 1
        if not new_number or stem_of(old) != stem_of(new):
            return new
        if number != old_number:
            new_number = new_number.lstrip("0").zfill(len(number) if number[0] == "0" else 1)
        return stem_of(written) + new_number
    if written.lower() == old.lower():
        return new.lower() if written.islower() else new.upper() if written.isupper() else new
    return new if loose_form(written) == loose_form(old) else None
