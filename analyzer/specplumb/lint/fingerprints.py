"""How a finding is known again. Baselines store these hashes, so no result of this module may ever change."""

from collections import Counter
from collections.abc import Container, Iterable
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING

from specplumb.model.stray_bytes import STRAY_BYTES
from specplumb.sources.hashing import digest

if TYPE_CHECKING:
    from specplumb.model.elements import Requirement, Task
    from specplumb.model.finding import Finding, Problem
    from specplumb.model.unit import Unit

_MOST_WORDING = 200


class Identities:
    """A problem's subject and key, in a form that outlives moved lines, rewording and renumbering."""

    def __init__(self, unit: "Unit") -> None:
        self._unit = unit

    def of(self, problem: "Problem") -> str:
        path, subject, key = problem.span.path, problem.subject, problem.key
        wording = self._wordings.get((path, subject))
        if path in self._unit.files_not_in_utf8:
            subject, key = (each if _comes_from(path, each) else _as_hashed(each) for each in (subject, key))
            wording = wording and " ".join(_as_hashed(wording).split())
        return f"{subject if wording is None else wording[:_MOST_WORDING]}\n{key}"

    def older(self, problem: "Problem") -> tuple[str, ...]:
        """As a part of a longer criterion, as the box that is now a step of its task, or by a written id."""
        element = self._positional.get((problem.span.path, problem.subject))
        if element is None:
            return ()
        from specplumb.model.elements import Requirement
        from specplumb.syntax.inline import bare

        if isinstance(element, Requirement):
            wordings = [element.once_known_by]
        else:
            boxes = (
                each for each in element.prose if each.value[:1] == "[" and each.line <= problem.span.line
            )
            wordings = [*(bare(each.value.partition("]")[2]) for each in list(boxes)[-1:]), element.id]
        return tuple(f"{each[:_MOST_WORDING]}\n{problem.key}" for each in wordings if each)

    @cached_property
    def _wordings(self) -> dict[tuple[str, str], str | None]:
        """An id that is a position changes with renumbering, so its text stands for it."""
        return {place: each.known_by for place, each in self._positional.items()}

    @cached_property
    def _positional(self) -> "dict[tuple[str, str], Task | Requirement]":
        elements: Iterable[Task | Requirement] = chain(self._unit.tasks, self._unit.requirements)
        return {(each.span.path, each.id): each for each in elements if each.positional}


def _comes_from(path: str, text: str) -> bool:
    """A subject or a key may be made of the names of files and folders, which were never decoded."""
    return all(part.isascii() or part.lower() in path.lower() for part in text.split("/"))


def _as_hashed(text: str) -> str:
    """Version 1 of the baseline hashes the bytes of a file that is not UTF-8 as Windows-1252."""
    if text.endswith("…"):  # where it was shortened, which was after it had been decoded
        return _as_hashed(text.rstrip("…"))[: len(text) - 1] + "…"
    data = b"".join(
        bytes([ord(each) & 0xFF]) if ord(each) in STRAY_BYTES else each.encode("utf-8", "replace")
        for each in text
    )
    return data.decode("cp1252", "replace").replace("\ufffd", "?").replace("\xa0", " ")


def finding_id(finding: "Finding") -> str:
    """The same for every repeat of a finding."""
    return digest(f"{finding.rule}\n{finding.unit}\n{finding.identity}".encode("utf-8", "replace"))[:16]


def recorded_id(finding: "Finding", recorded: Container[str]) -> str:
    """The id under which a baseline has a finding; its present one if the baseline has none."""
    name = finding_id(finding)
    older = (finding_id(finding._replace(identity=each)) for each in finding.older_identities)
    return name if name in recorded else next((each for each in older if each in recorded), name)


def with_fingerprints(findings: "Iterable[Finding]", seen: Counter[str]) -> "list[Finding]":
    """`seen` counts repeats across calls."""
    stamped = []
    for finding in sorted(findings, key=lambda each: each.order):
        name = finding_id(finding)
        seen[name] += 1
        stamped.append(finding._replace(fingerprint=f"{name}:{seen[name]}"))
    return stamped
