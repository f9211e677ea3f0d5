"""The file of findings that a project has chosen to live with."""

from collections import Counter
from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, NamedTuple

from specplumb.errors import CannotCheck, Unreadable
from specplumb.lint.fingerprints import recorded_id
from specplumb.model.levels import RANK
from specplumb.project.config import BASELINE_NAME
from specplumb.sources.source import Source
from specplumb.syntax.encoding import decode

if TYPE_CHECKING:
    from specplumb.model.finding import Finding

VERSION = 1


class Entry(NamedTuple):
    unit: str
    rule: str
    subject: str
    id: str
    level: str
    count: int  # type: ignore[assignment]  # the file's key; nothing needs tuple.count


class Baseline:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries = list(entries)
        self._ranks = {entry.id: RANK[entry.level] for entry in self.entries}
        self._room: Counter[str] = Counter()
        for entry in self.entries:
            self._room[entry.id] += entry.count

    def absorbs(self, finding: "Finding") -> bool:
        """Whether the finding is recorded, and has not grown more severe. Each record absorbs one."""
        if (
            not self.entries
            or self._room[name := recorded_id(finding, self._ranks)] <= 0
            or RANK[finding.level] > self._ranks[name]
        ):
            return False
        self._room[name] -= 1
        return True

    def unmatched(self) -> list[Entry]:
        return [entry for entry in self.entries if self._room[entry.id] > 0]


def read_baseline(source: Source) -> Baseline:
    if not source.exists(BASELINE_NAME):
        return Baseline()
    import json

    remedy = "Mend it, or delete it and run `specplumb baseline`."
    try:
        data = json.loads(decode(source.read(BASELINE_NAME)).raw)
        if data["version"] != VERSION:
            raise CannotCheck(
                f"{BASELINE_NAME} has version {data['version']!r}; this specplumb reads {VERSION}. "
                "Upgrade it."
            )
        entries = [Entry(*(each[key] for key in Entry._fields)) for each in data["findings"]]
    except (Unreadable, ValueError, RecursionError) as error:
        raise CannotCheck(f"{BASELINE_NAME} cannot be read: {error}. {remedy}") from None
    except (KeyError, TypeError):
        entries = None
    if entries is None or any(
        tuple(map(type, entry)) != (str, str, str, str, str, int) or entry.level not in RANK
        for entry in entries
    ):
        raise CannotCheck(
            f"{BASELINE_NAME} cannot be read: it does not have the shape of a baseline. {remedy}"
        )
    return Baseline(entries)


def entries_for(findings: "Iterable[Finding]", recorded: Container[str] = ()) -> list[Entry]:
    by_id: dict[str, Entry] = {}
    for finding in findings:
        name = recorded_id(finding, recorded)
        entry = by_id.get(name) or Entry(finding.unit, finding.rule, finding.subject, name, finding.level, 0)
        by_id[name] = entry._replace(
            count=entry.count + 1, level=max(entry.level, finding.level, key=RANK.__getitem__)
        )
    return list(by_id.values())


def serialise(entries: Iterable[Entry]) -> bytes:
    """One sorted entry a line, so that two branches' changes merge."""
    import json

    lines = ",".join(f"\n    {json.dumps(entry._asdict())}" for entry in sorted(entries))
    return f'{{\n  "version": {VERSION},\n  "findings": [{lines}\n  ]\n}}\n'.encode()
