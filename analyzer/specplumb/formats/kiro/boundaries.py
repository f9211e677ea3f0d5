"""cc-sdd's `_Boundary: AuthService, UserRepository_`: the components that a task may change."""

import re
from collections.abc import Iterable, Iterator

from specplumb.model.elements import Reference
from specplumb.model.text import Text
from specplumb.readers.ids import reference_to
from specplumb.readers.lists import entries
from specplumb.syntax.inline import means_empty, plain

_FIELD = r"(?im)(?:^|(?<=\s)(?=[*_]))[*_]*+boundary[*_]*+[:：][*_]*+(.*)"
_IN_BRACKETS = r"[(（][^()（）]*+[)）]"


def boundaries_in(prose: Iterable[Text]) -> Iterator[Reference]:
    """A remark in brackets belongs to its entry, since it tells apart two parts of one component."""
    for text in prose:
        if "oundary" in text.value and (field := re.search(_FIELD, text.value)):
            value = text.slice(*field.span(1))
            outline = re.sub(_IN_BRACKETS, lambda remark: "x" * len(remark[0]), value.value)
            for entry in entries(value, ",;、", outline):
                name = entry.strip("*_ .\t")
                if not means_empty(name.value):
                    yield reference_to(name, plain(name.value))
