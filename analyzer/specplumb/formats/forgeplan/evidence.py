"""What an evidence artifact shows."""

import re

from specplumb.formats.forgeplan.lines import word_in
from specplumb.formats.forgeplan.model import Evidence, Pin, Rating
from specplumb.formats.forgeplan.prose import Prose, ids_in, normalised
from specplumb.model.text import Text

_LABEL = r"(?:H|Hypothesis )([0-9]+)\b"
_VERDICT = r"(?:PASS|CONCERNS|BLOCKER)\b"
_CONCRETE = re.compile(
    r"""
    stack[ ]trace | traceback | repro | root[ ]cause | suspect | hypothes
    | \w\.[a-z]\w{0,9}:[0-9]                        # file.py:12
    | \b(?=[a-f]*[0-9])[0-9a-f]{7,40}\b             # a commit
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RESEARCH_LINES = 10


def read_evidence(name: str, title: str, rating: Rating, prose: Prose, valid_until: Text | None) -> Evidence:
    verdict = _review_verdict(prose)
    is_review = (
        verdict
        or re.search(r"Profile B\b", prose.text)
        or re.search(r"(?i)(?:bmad|adversarial|quality) review", title)
    )
    findings = map(normalised, prose.items(prose.section_rows("Findings")))
    has_findings = any(each not in ("", "none", "n a", "no findings") for each in findings)
    return Evidence(
        rating,
        valid_until,
        _hypotheses(name, prose),
        bool(is_review),
        verdict,
        has_findings,
        _pin(prose),
        _research(title, prose),
    )


def _hypotheses(name: str, prose: Prose) -> tuple[str, ...]:
    by_number: dict[int, str] = {}
    headings = {heading.row: heading for heading in prose.headings}
    enclosing: dict[int, str] = {}
    for row, line in enumerate(prose.lines):
        if heading := headings.get(row):
            enclosing = {level: title for level, title in enclosing.items() if level < heading.level}
        if "H" in line and re.search(_LABEL, line):
            line = re.sub(r"^(?:[-*+]|[0-9]+[.)])\s+", "", line.strip())
            context = " / ".join(enclosing.values())
            if re.search("hypothes|adi cycle|fpf reasoning|abduction|гипотез", context):
                label = re.match(rf"(?:#+\s*)?\|?\s*\**{_LABEL}", line)
            elif re.search(r"finding|severity|\bhigh\b", context):  # audits number their HIGH findings H1, H2
                label = None
            else:
                label = re.match(rf"#+\s*{_LABEL}", line) or re.match(
                    rf"\*\*{_LABEL}(?=(?:\*\*)?\s*[:—–])", line
                )
            if label and len(label[1]) < 9:
                by_number.setdefault(int(label[1]), normalised(line[label.end() :]) or f"{name} {label[1]}")
        if heading and heading.level > 1:
            enclosing[heading.level] = heading.title
    return tuple(
        by_number.values() or filter(None, map(normalised, prose.items(prose.section_rows("Hypotheses"))))
    )


def _review_verdict(prose: Prose) -> str:
    after_label = re.findall(r"\*\*Verdict(?:\*\*:|:\*\*)(.*)", prose.text)
    for text in [*after_label, (prose.section("Verdict") or "").strip().partition("\n")[0]]:
        if verdict := re.match(rf"({_VERDICT})(?!\s*[|/]\s*{_VERDICT})", re.sub("[*`]", "", text).strip()):
            return verdict[1]
    return ""


def _pin(prose: Prose) -> Pin | None:
    section = prose.section("Pinned revision")
    if section is None:
        return None
    digest = re.search(r"(?<![0-9A-Za-z])[0-9a-fA-F]{12,64}(?![0-9A-Za-z])", section)
    is_sufficient = bool(re.search(r"\bSUFFICIENT\b", section)) and not re.search(
        r"\b(?:INSUFFICIENT|BIASED)\b", section
    )
    return Pin(
        tuple(each for each in ids_in(section) if each.startswith("NOTE-")),
        is_sufficient,
        digest[0].lower() if digest else "",
    )


def _research(title: str, prose: Prose) -> int:
    section = prose.section_rows("Research")
    whole = range(len(prose.lines)) if word_in(title, ("research",)) else None
    for rows in filter(None, (section, whole)):
        # Fenced lines count, since traces live in fences.
        lines = [line for line in prose.with_fences[rows.start : rows.stop] if line.strip()]
        if len(lines) >= _RESEARCH_LINES and _CONCRETE.search("\n".join(lines)):
            return 2
    return int(section is not None or bool(word_in(f"{title}\n{prose.text}", ("research", "riper"))))
