"""Whether one version of a text takes in the edit that another made."""

from collections import Counter

from specplumb.changes.wording import without_annotations, words_of


def undoes(later: str, edited: str, original: str) -> bool:
    """Whether `later` lacks a word that the edit put in or, if it only took words out, has them all still."""
    ours, theirs, base = (Counter(words_of(without_annotations(each))) for each in (later, edited, original))
    if gained := theirs - base:
        return any(ours[word] < theirs[word] for word in gained)
    dropped = base - theirs
    return bool(dropped) and all(ours[word] >= base[word] for word in dropped)
