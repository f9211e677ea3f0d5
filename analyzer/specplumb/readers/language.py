"""Whether a sentence is English, which is all that the wording rules can judge."""

_NOT_ENGLISH = frozenset(
    """el la los las que debe deberá cuando sistema del una um uma deve quando não le les des doit lorsque une
    du der die das und muss soll wenn ein eine het een moet il di che dla oraz""".split()
)


def is_english(text: str) -> bool:
    """False for any other script, and for the commoner languages in the Latin one."""
    if not text.isascii() and sum(each.isalpha() and each > "\u036f" for each in text) > 1:
        return False
    return len(_NOT_ENGLISH.intersection(text.lower().split())) < 2
