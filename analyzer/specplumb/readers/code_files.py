"""What the path of a file outside the specs tells: whether it is a test, and what it is about."""

import re
from functools import lru_cache

from specplumb.sources.paths import basename

_TEST_NAME = r"""(?x)
      (?i: ^tests?[-_.] | [-_.](?:tests?|spec|e2e|cy|pbt)(?=[-_.]) | ^tests?(?=\.) )
    | ^Test(?=[A-Z]) | (?<=[A-Za-z0-9])(?:Tests?|Spec|IT)(?=\.)
"""
_TEST_PLACE = r"""(?x)
      (?:^|/) (?: (?i: (?:[^/]*[-_.])? tests? (?:[-_][^/]*)? | spec | e2e | cypress ) | [^/]*Tests? ) /
    | \.(?:bats|feature)$
"""
_NOT_WRITTEN_HERE = frozenset(
    """node_modules vendor vendored third_party dist build out target coverage htmlcov generated __generated__
    __pycache__ site-packages venv Pods""".split()
)
_SOURCE_SUFFIXES = frozenset(
    """astro bash bats c cc cjs clj cljs cpp cs cshtml css cts cxx dart elm erl ex exs fs gd go groovy h heex
    hpp hs java jl js jsx kt kts less lua m mjs ml mm mts nim php pl proto ps1 py r razor rb rs scala scss sh
    sol sql svelte swift tf ts tsx vb vue xaml zig""".split()
)
NO_CODE = tuple(
    """.md .markdown .mdx .mdc .txt .rst .adoc .json .jsonl .ipynb .lock .log .csv .tsv .svg .map .snap .patch
    .diff .mmd .puml .drawio .min.js .min.css""".split()
)
"""Documents and data. Whatever else is text may be code, in a language that we have never heard of."""


def is_source(path: str) -> bool:
    """Surely so, by its suffix."""
    return path.rpartition(".")[2] in _SOURCE_SUFFIXES


def is_test(path: str) -> bool:
    return bool(re.search(_TEST_NAME, basename(path)) or re.search(_TEST_PLACE, path))


def is_index(path: str) -> bool:
    """It makes a module of its folder."""
    return basename(path).partition(".")[0] in ("index", "__init__", "mod")


def is_made_elsewhere(path: str) -> bool:
    """It is a build's output, or another project's code."""
    return not _NOT_WRITTEN_HERE.isdisjoint(path.split("/")[:-1])


@lru_cache(maxsize=4096)
def subject_of(path: str) -> str:
    """The same for `cart_totals.py`, `CartTotal.tsx`, `cart-total.test.ts` and `0007_cart_total.sql`."""
    name = re.sub(_TEST_NAME, "", basename(path))
    letters = re.sub(r"[-_.]", "", name.rpartition(".")[0] or name).lower()
    return re.sub(r"(?<=...)(?:ies|y|es|e|s)$", "", letters.lstrip("0123456789") or letters)


def words_in(path: str) -> list[str]:
    """Those of the file's name, less what marks it as a test."""
    name = re.sub(_TEST_NAME, "", basename(path)).rpartition(".")[0]
    return [each.lower().removesuffix("s") for each in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z0-9]+", name)]
