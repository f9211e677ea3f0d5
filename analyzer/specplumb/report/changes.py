"""What a change does to the specs: as text, Markdown and JSON."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from click import style

from specplumb.changes.element_changes import ElementChange
from specplumb.changes.overview import Changes, UnitChanges
from specplumb.messages import counted, listed, shorten
from specplumb.report.code_links import NO_TEST, cites_data
from specplumb.report.escaping import code_span, for_markdown, for_terminal
from specplumb.sources.paths import is_within, join

_COLOURS = {"added": "green", "done": "green", "removed": "red", "reworded": "yellow", "reopened": "yellow"}
_PIECE = re.compile(r"(?:[\u3000-\u9fff]|[^\s\u3000-\u9fff]+)\s*")
_CONTEXT_WORDS = 8
_MOST_WORDS = 1_000
_LONGEST_TEXT, _LONGEST_REMINDER = 200, 60
_MOST_ALIKE = 5
_MOST_TESTS = 20


class _Marks(NamedTuple):
    """How a format writes users' text: as it is, taken out, and put in."""

    kept: Callable[[str], str]
    gone: Callable[[str], str]
    come: Callable[[str], str]


_TEXT = _Marks(
    for_terminal,
    lambda text: style(f"[-{for_terminal(text)}-]", fg="red"),
    lambda text: style(f"{{+{for_terminal(text)}+}}", fg="green"),
)
_MARKDOWN = _Marks(
    for_markdown, lambda text: f"~~{for_markdown(text)}~~", lambda text: f"**{for_markdown(text)}**"
)


def as_data(changes: Changes) -> dict[str, Any]:
    rows = [
        {
            "unit": unit.path or ".",
            "element": each.element,
            "kind": each.kind,
            "id": each.id,
            "old_id": each.old_id,
            "scope": each.scope,
            "path": each.span.path,
            "line": each.span.line,
            "before": each.before,
            "after": each.after,
            "tasks": [task.id for task in each.tasks],
            **({"cited_by": cites_data(each.tests)} if changes.has_tests else {}),
        }
        for unit in changes.units
        for each in unit.changes
    ]
    return {"version": 1, "changes": rows, "other_units": changes.others, "skipped": changes.skipped}


def as_text(changes: Changes) -> str:
    lines = []
    for unit in changes.units:
        lines.append(style(for_terminal(unit.path or "."), bold=True) + _rewrite_remark(unit))
        for change, held in _folded(unit):
            kind = style(f"{change.kind:<10}", fg=_COLOURS.get(change.kind, "cyan"))
            lines.append(f"  {kind} {_sentence(change, held, _TEXT)}")
            if change.tasks:
                lines.append(style(f"{'':13}{for_terminal(_tasks(change))}", dim=True))
            if tests := _tests(change, changes.has_tests, for_terminal):
                lines.append(style(f"{'':13}{tests}", dim=True))
        lines.append("")
    return "".join(each + "\n" for each in [*lines, style(_tally(changes, for_terminal), bold=True)])


def as_markdown(changes: Changes, prefix: str = "", limit: int | None = None) -> str:
    """`prefix` leads from the git top level to the root. It holds no line number, so that a comment
    need not be edited when lines move.
    """
    parts, room = [], limit or float("inf")
    # What a reviewer must not miss comes before what may have to be cut.
    for row in (
        row
        for unit in sorted(changes.units, key=_is_routine)
        for row in _rows(unit, prefix, changes.has_tests)
    ):
        room -= len(row.encode("utf-8", "replace"))
        if room < 0:
            parts.append("- … and more, which `specplumb diff` lists.\n")
            break
        parts.append(row)
    in_full = changes._replace(others=[join(prefix, each) for each in changes.others])
    return ("".join(parts) + f"\n{_tally(in_full, code_span)}\n").lstrip("\n")


def _is_routine(unit: UnitChanges) -> bool:
    return not any(each.element != "task" and each.kind in ("removed", "reworded") for each in unit.changes)


def _rows(unit: UnitChanges, prefix: str, has_tests: bool) -> Iterator[str]:
    yield f"\n{code_span(join(prefix, unit.path) or '.')}{_rewrite_remark(unit)}\n\n"
    folded = list(_folded(unit))
    kinds = Counter((change.element, change.kind) for change, _ in folded)
    named: set[tuple[str, str]] = set()
    for change, held in folded:
        kind = change.element, change.kind
        if kind[0] != "task" or kind[1] not in ("done", "renumbered") or kinds[kind] <= _MOST_ALIKE:
            tasks = f" ({for_markdown(_tasks(change))})" if change.tasks else ""
            if tests := _tests(change, has_tests, lambda place: code_span(join(prefix, place))):
                tasks += f" ({tests})"
            yield f"- **{change.kind.capitalize()}** {_sentence(change, held, _MARKDOWN)}{tasks}\n"
        elif kind not in named:
            named.add(kind)
            ids = [each.id for each, _ in folded if (each.element, each.kind) == kind]
            names = for_markdown(listed(ids, 20))
            yield f"- **{change.kind.capitalize()}** {counted(len(ids), 'task')}: {names}\n"


def _rewrite_remark(unit: UnitChanges) -> str:
    return (
        f": rewritten, with other text for {unit.rewritten:,} of its requirements" if unit.rewritten else ""
    )


def _folded(unit: UnitChanges) -> Iterator[tuple[ElementChange, Counter[str]]]:
    """A spec that came or went whole stands for its elements, which are counted."""
    wholes = {
        each.scope: Counter[str]()
        for each in unit.changes
        if each.element == "spec" and (each.scope or each.kind in ("added", "removed"))
    }
    shown = []
    for change in unit.changes:
        whole = next((each for each in wholes if is_within(change.scope, each)), None)
        if whole is None or (change.element == "spec" and change.scope == whole):
            shown.append(change)
        elif change.element != "spec":
            wholes[whole][change.element] += 1
    return (
        (each, wholes.get(each.scope, Counter()) if each.element == "spec" else Counter()) for each in shown
    )


def _sentence(change: ElementChange, held: Counter[str], marks: _Marks) -> str:
    if change.element == "spec":
        contents = ", ".join(counted(number, noun) for noun, number in sorted(held.items()))
        remark = f", from {change.before}" if change.before else f", with {contents}" if contents else ""
        return marks.kept(f"spec {change.id}{remark}")
    is_moved = change.kind in ("renumbered", "renamed")
    name = " ".join(filter(None, [change.element, f"{change.old_id} →" * is_moved, change.id]))
    name = marks.kept(name + (f" in {change.scope}:" if change.scope else ":"))
    if change.kind == "reworded":
        return f"{name} {' '.join(_word_by_word(change.before or '', change.after or '', marks))}"
    text = shorten(change.after or change.before or "", _LONGEST_REMINDER if is_moved else _LONGEST_TEXT)
    return f"{name} {marks.kept(text)}"


def _word_by_word(before: str, after: str, marks: _Marks) -> Iterator[str]:
    old, new = (_PIECE.findall(each + " ") for each in (before, after))
    # Only a long text is worth the guess that its commonest words say nothing.
    matcher = SequenceMatcher(None, old, new, autojunk=max(len(old), len(new)) > _MOST_WORDS)
    for kind, old_start, old_end, start, end in matcher.get_opcodes():
        if kind != "equal":
            for mark, words in ((marks.gone, old[old_start:old_end]), (marks.come, new[start:end])):
                yield from [mark(shorten("".join(words), _LONGEST_TEXT))] if words else []
            continue
        words = new[start:end]
        if len(words) > 2 * _CONTEXT_WORDS + 2:
            head, tail = words[: _CONTEXT_WORDS * (start > 0)], words[-_CONTEXT_WORDS:] * (end < len(new))
            words = [*head, "… ", *tail]
        yield marks.kept("".join(words).strip())


def _tasks(change: ElementChange) -> str:
    relation = "needed by" if change.element == "task" else "traced by"
    done, rest = ([each.id for each in change.tasks if each.done == state] for state in (True, False))
    parts = [
        *([f"finished {listed(done, 8)}"] if done else []),
        *([f"open {listed(rest, 8)}"] if rest else []),
    ]
    return f"{relation} {'; '.join(parts)}"


def _tests(change: ElementChange, has_tests: bool, as_place: Callable[[str], str]) -> str:
    if not has_tests or change.element != "requirement":
        return ""
    places = list(dict.fromkeys(as_place(f"{each.span.path}:{each.span.line}") for each in change.tests))
    return f"cited by {listed(places, _MOST_TESTS)}" if places else NO_TEST


def _tally(changes: Changes, as_path: Callable[[str], str]) -> str:
    kinds = Counter((each.element, each.kind) for unit in changes.units for each, _ in _folded(unit))
    ordered = sorted(kinds, key=lambda each: ("spec", "requirement", "task").index(each[0]))
    tally = ", ".join(f"{counted(kinds[each], each[0])} {each[1]}" for each in ordered)
    others = listed([as_path(each or ".") for each in changes.others], 3)
    nothing = "No requirement or task changed" + " in what was compared" * bool(changes.skipped)
    return f"{tally or nothing}." + (f" Other text changed in {others}." if others else "")
