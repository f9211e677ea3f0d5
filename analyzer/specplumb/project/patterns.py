"""The configuration's path patterns, which are those of .gitignore."""

import contextlib
import re
import warnings
from functools import cache
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


def matches(patterns: tuple[str, ...], path: str) -> bool:
    """A pattern covers a file, or all below a folder. The path of a folder ends in a slash."""
    return bool(patterns) and _compiled(patterns).match_file(path)


@cache
def _compiled(patterns: tuple[str, ...]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    compiled: list[Any] = []
    for line in (line for each in patterns for line in _as_gitignore(each)):
        # `[user-id]` is no set of characters, and only its literal reading is left.
        with warnings.catch_warnings(action="ignore"), contextlib.suppress(re.error, ValueError):
            compiled += GitIgnoreSpec.from_lines([line]).patterns
    return GitIgnoreSpec(compiled)


def _as_gitignore(pattern: str) -> list[str]:
    """Git's lines for a pattern. Stored configurations also use spellings to which git gives no meaning."""
    sign = "!" if pattern.startswith("!") else ""
    path = pattern.removeprefix(sign).replace("\\", "/")
    if not path.strip("/ "):
        return []
    if path.rstrip("/") == ".":
        return [sign + "*"]
    # Anchoring every line says what its slashes meant, and keeps a leading # from making a comment.
    anchor = "/" if "/" in path.rstrip("/") else "**/"
    lines = [anchor + path.removeprefix("./").lstrip("/")]
    # `docs/**.md` reaches into folders.
    lines += [re.sub(r"(?<=[^/*])\*\*|\*\*(?=[^/*])", "*/**/*", each) for each in lines]
    # `app/[id]` may be a folder's real name.
    lines += [each.replace("[", r"\[") for each in lines]
    return [sign + each for each in dict.fromkeys(lines)]
