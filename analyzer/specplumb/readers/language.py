"""Whether a sentence is English, which is all that the wording rules can judge."""

_NOT_ENGLISH = frozenset(
    """el la los las que debe deberá cuando sistema del una um uma deve quando não le les des doit lorsque une
    du der die das und muss soll wenn ein eine het een moet il di che dla oraz
    se de en em con com por para os""".split()
)
_ENGLISH = frozenset(
    """the of and to is are be with that in on by from or an it its their not all each when if shall must
    should has have at this than into without within using can will they""".split()
)
_LONG = 9


def is_english(text: str) -> bool:
    """False for any other script, and for the commoner languages in the Latin one."""
    if not text.isascii() and sum(each.isalpha() and each > "\u036f" for each in text) > 1:
        return False
    words = text.split()
    # Keywords in capitals are English in every language, so only the other words tell.
    own = [word for word in words if word.islower() and word.isalpha()]
    accented = sum(not word.isascii() for word in own)
    if _ENGLISH.isdisjoint(own) and (len(own) >= _LONG or accented):
        return False
    return len(_NOT_ENGLISH.intersection(text.lower().split())) < 2
