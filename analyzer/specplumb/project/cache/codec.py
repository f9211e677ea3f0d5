"""Named tuples as JSON. Decoding builds tuples of specplumb's own types, and calls no code of theirs."""

import json
import math
import re
from functools import cache
from importlib import import_module
from typing import Any


def encode(value: object) -> bytes:
    """A line that names the types, then the value, in which each tuple is `{"<type's index>": [items]}`."""
    indexes: dict[type, str] = {}

    def plain(each: Any) -> Any:
        # A third of all tuples. NaN stands for it, since a constant is much quicker to read back.
        if each == ():
            return math.nan
        if isinstance(each, tuple):
            index = indexes.get(type(each)) or indexes.setdefault(type(each), str(len(indexes)))
            return {index: [item if type(item) in (str, int) else plain(item) for item in each]}
        if isinstance(each, list | dict):
            raise TypeError(f"a {type(each).__name__} cannot be kept, since it could be changed")
        return each

    body = json.dumps(plain(value), separators=(",", ":"), check_circular=False)
    return f"{' '.join(f'{kind.__module__}:{kind.__name__}' for kind in indexes)}\n{body}".encode()


def decode(data: bytes) -> Any:
    """Raises `ValueError` for anything that `encode` did not write."""
    names, _, body = data.partition(b"\n")
    try:
        return _decoder(names).decode(body.decode())
    except (ImportError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise ValueError(error) from error


@cache
def _decoder(names: bytes) -> json.JSONDecoder:
    types = {str(index): _type(name) for index, name in enumerate(names.decode().split())}
    new = tuple.__new__

    def build(pairs: list[tuple[str, Any]]) -> Any:
        ((index, items),) = pairs
        return new(types[index], items)

    return json.JSONDecoder(object_pairs_hook=build, parse_constant={"NaN": ()}.__getitem__)


def _type(name: str) -> Any:
    if not re.fullmatch(
        r"builtins:tuple|specplumb\.(?:model|readers|formats|project|lint)(?:\.[a-z]\w*)+:[A-Z]\w*", name
    ):
        raise ValueError(f"{name} is not one of our types")
    module, _, attribute = name.partition(":")
    return getattr(import_module(module), attribute)
