"""The addresses within the page. Each rests on names alone, so that it outlasts other edits."""

from collections import Counter
from urllib.parse import quote


class Anchors:
    """`SPEC` and `SPEC:KIND:[SCOPE/]ID`. What stands twice is followed by `:2`, and so on."""

    def __init__(self) -> None:
        self._uses: Counter[str] = Counter()

    def of_spec(self, path: str) -> str:
        return self._unique(_quoted(path, "/"))

    def of_element(self, spec_path: str, kind: str, scope: str, name: str) -> str:
        scoped = "/".join(filter(None, (_quoted(scope, "/"), _quoted(name))))
        return self._unique(f"{_quoted(spec_path, '/')}:{_quoted(kind)}:{scoped}")

    def _unique(self, anchor: str) -> str:
        self._uses[anchor] += 1
        return anchor if self._uses[anchor] == 1 else f"{anchor}:{self._uses[anchor]}"


def _quoted(text: str, safe: str = "") -> str:
    return quote(text, safe, errors="backslashreplace")
