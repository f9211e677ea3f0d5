"""What an evidence artifact is worth, from the fields in its body."""

import re
from collections.abc import Iterator

from specplumb.formats.forgeplan.lines import Lines
from specplumb.formats.forgeplan.model import Rating, UnreadField
from specplumb.model.text import Text

_FIELDS = ("verdict:", "congruence_level:", "source_tier:", "evidence_type:", "type:")
_TENTHS_OF_VERDICT = {"supports": 10, "weakens": 5, "refutes": 0}
_COST_OF_LEVEL = {3: 0, 2: 1, 1: 4, 0: 9}
_VALUES = {"verdict": "|".join(_TENTHS_OF_VERDICT), "congruence_level": "[0-3]"}


def read_rating(body: Lines, front_matter: Lines, path: str) -> Rating:
    def place(row: int) -> Text:
        """Rows count from the start of the body, so those of the front matter are negative."""
        line = body.lines[row] if row >= 0 else front_matter.lines[row]
        return Text.at(line, path, len(front_matter.lines) + row + 1).strip()

    fields: dict[str, str] = {}
    rows: dict[str, int] = {}
    for row, line in body.outside_comments():
        name, _, value = line.partition(":")
        if line.startswith(_FIELDS) and value.strip() and name not in fields:
            fields[name], rows[name] = value.strip().lower(), row
    unread = []
    for name, values in _VALUES.items():
        if name not in fields:
            found = next(_lookalikes(name, body, front_matter), None)
            unread.append(
                UnreadField(name, place(found[0]), True, found[1]) if found else UnreadField(name, None)
            )
        elif not re.fullmatch(values, fields[name]):
            unread.append(UnreadField(name, place(rows[name]), meant=_meant(name, fields[name])))
    return Rating(_tenths(fields, body), tuple(unread))


def _tenths(fields: dict[str, str], body: Lines) -> int:
    written = fields.get("congruence_level", "0" if body.has_unclosed_comment else "3")
    level = int(written) if written in ("0", "1", "2", "3") else 0
    if tier := re.fullmatch(r"(?:t|tier-?)?([123])", fields.get("source_tier", "")):
        level = min(level, 4 - int(tier[1]))
    type_cost = {"benchmark": 1, "audit": 2}.get(fields.get("evidence_type") or fields.get("type", ""), 0)
    return max(0, _TENTHS_OF_VERDICT.get(fields.get("verdict", ""), 10) - _COST_OF_LEVEL[level] - type_cost)


def _lookalikes(name: str, body: Lines, front_matter: Lines) -> Iterator[tuple[int, str]]:
    """The row and value of each line that gives the field in a list, a table, bold or the front matter."""
    pattern = re.compile(rf"[-+*>|`\s]*+{name.replace('_', '[ _-]')}[*`\s]*+[:|](.*)", re.IGNORECASE)
    for row, line in (*body.outside_comments(), *enumerate(front_matter.lines, -len(front_matter.lines))):
        if (match := pattern.match(line)) and (value := _meant(name, match[1].lower())):
            yield row, value


def _meant(name: str, written: str) -> str:
    """Not the first choice of a template's menu."""
    values = _VALUES[name]
    match = re.match(rf"[*`\"'\s]*+(?:cl ?)?({values})\b(?!\.[0-9]|\s*+[|/]\s*+(?:{values}))", written)
    return match[1] if match else ""
