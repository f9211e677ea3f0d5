"""Our entry in `.pre-commit-config.yaml`, or the line for another manager of hooks."""

import json
import re
import shlex
from textwrap import indent
from typing import Any

import yaml

from specplumb.errors import Unreadable
from specplumb.onboarding.additions import Additions, appended, inserted
from specplumb.onboarding.origin import Origin

CONFIG = ".pre-commit-config.yaml"
_LEFTHOOK = [
    f"{dot}lefthook.{kind}" for dot in ("", ".", ".config/") for kind in ("yml", "yaml", "toml", "json")
]


def advice_for_other_manager(files: Additions, has_graphs: bool, arguments: list[str]) -> list[str] | None:
    """None if pre-commit is, or may be, in charge. Empty if the other manager runs us already."""
    if files.has(CONFIG):
        return None
    check = shlex.join(["specplumb", "check", "--staged", *arguments])
    check_message = shlex.join(["specplumb", "check-commit-msg", *arguments])
    if name := next(filter(files.has, _LEFTHOOK), None):
        lines = ["pre-commit:", "  commands:", "    specplumb:", f"      run: {check}"]
        lines += ["commit-msg:", *lines[1:3], f"      run: {check_message} {{1}}"] * has_graphs
        advice = [
            f"lefthook runs this repository's hooks. Merge this into the keys that {name} has:",
            *(f"  {each}" for each in lines),
        ]
        return [] if "specplumb" in files.text(name) else advice
    if files.has(".husky") or '"husky"' in files.text("package.json"):
        advice = ["husky runs this repository's hooks. Add this line to .husky/pre-commit:", f"  {check}"]
        advice += ["And this to .husky/commit-msg:", f'  {check_message} "$1"'] * has_graphs
        return [] if "specplumb" in files.text(".husky/pre-commit") else advice
    return None


def is_configured(text: str) -> bool:
    """By a hook of our name, or by a local one that runs us."""
    uncommented = re.sub(r"(?m)(?:^|\s)#.*", "", text)
    return bool(
        re.search(r"""\bid["']?\s*:\s*["']?specplumb(?![\w-])|\bspecplumb check(?![\w-])""", uncommented)
    )


def with_our_hooks(text: str, origin: Origin, has_graphs: bool, arguments: list[str]) -> str:
    """Raises `Unreadable`."""
    more: dict[str, Any] = {"args": [*arguments, "--"]} if arguments else {}
    # Or it would be handed files that lie outside the root.
    within = {"files": f"^{re.escape(arguments[1])}/"} if arguments[:1] == ["--root"] else {}
    hooks = [{"id": "specplumb", **more, **within}, *[{"id": "specplumb-commit-msg", **more}] * has_graphs]
    entry = {"repo": origin.url, "rev": origin.revision, "hooks": hooks}
    block = f"- repo: {_scalar(origin.url)}\n  rev: {_scalar(origin.revision)}\n  hooks:\n"
    for hook in hooks:
        block += f"    - id: {hook['id']}\n" + "".join(
            f"      {key}: {json.dumps(hook[key])}\n" for key in list(hook)[1:]
        )
    root, before = _parsed(text)
    if root is None:
        # Only in a file of our own: other hooks would start to run at these stages too.
        stages = ", ".join(["pre-commit", "pre-merge-commit", *["commit-msg"] * has_graphs])
        return appended(text, f"default_install_hook_types: [{stages}]\nrepos:\n{indent(block, '  ')}")
    if not isinstance(before, dict) or not isinstance(before.get("repos") or [], list):
        raise Unreadable("it has no list `repos`")
    repos = next((value for key, value in reversed(root.value) if key.value == "repos"), None)
    extended = _extended(text, repos, block, entry)
    try:
        is_right = _parsed(extended)[1] == before | {"repos": [*(before.get("repos") or []), entry]}
    except Unreadable:
        is_right = False
    if not is_right:
        raise Unreadable(
            f"its list `repos` is written in a way that is best extended by hand, with {json.dumps(entry)}"
        )
    return extended


def _extended(text: str, repos: Any, block: str, entry: dict[str, Any]) -> str:
    if repos is None:
        return appended(text, f"repos:\n{indent(block, '  ')}")
    if isinstance(repos, yaml.SequenceNode) and repos.flow_style:
        last = repos.value[-1].end_mark.index if repos.value else repos.start_mark.index + 1
        return inserted(text, last, ", " * bool(repos.value) + json.dumps(entry))
    is_empty = not isinstance(repos, yaml.SequenceNode)
    end = len(text[: _last_value(repos).end_mark.index].rstrip())
    margin = "  " if is_empty else " " * repos.start_mark.column
    line_end = re.compile(r"[\r\n]|\Z").search(text, end)
    assert line_end  # it matches at the end
    return inserted(text, line_end.start(), "\n" + indent(block, margin).rstrip("\n"))


def _last_value(node: Any) -> Any:
    """A block ends only where the next begins, which is behind the comments that belong to that."""
    while isinstance(node, yaml.CollectionNode) and not node.flow_style:
        last = node.value[-1][1] if isinstance(node, yaml.MappingNode) else node.value[-1]
        if last.start_mark.index < node.start_mark.index:  # an alias, which has the place of its anchor
            return node
        node = last
    return node


def _parsed(text: str) -> tuple[Any, Any]:
    try:
        return yaml.compose(text, yaml.SafeLoader), yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise Unreadable(f"it is not valid YAML ({cause})", mark.line + 1 if mark else 1) from None


def _scalar(value: str) -> str:
    """A commit may be all digits."""
    return (
        value
        if re.fullmatch(r"[\w/][\w/@.:+-]*\w", value) and yaml.safe_load(value) == value
        else json.dumps(value)
    )
