"""Forgeplan's validation, as a table: a rule, its level at each depth, and what it needs."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from specplumb.formats.forgeplan import vocabulary
from specplumb.formats.forgeplan.lines import Lines, prose_only, word_in
from specplumb.formats.forgeplan.model import MOST_NAMED, Violation
from specplumb.messages import listed, shorten


class Subject(NamedTuple):
    body: Lines
    own_ids: frozenset[str]
    """Its id and the targets of its links."""
    keys: dict[str, str]
    """The scalars of its first front matter block."""
    first_line: int
    """Of the body, in its file."""

    @property
    def fr(self) -> str:
        return self.body.section(*_FR) or ""


Check = Callable[[Subject], str | None]
"""Gives the advice if the rule fails."""

_FR = ("Functional Requirements", "Requirements", "FR")
_DEPTHS = ("tactical", "standard", "deep")
_MUST, _SHOULD, _COULD = ((level,) * 3 for level in ("MUST", "SHOULD", "COULD"))
_FROM_STANDARD = ("", "MUST", "MUST")
_RISING = ("", "SHOULD", "MUST")
_MUST_IF_DEEP = ("", "", "MUST")
_SHOULD_IF_DEEP = ("", "", "SHOULD")
_STRICT_IF_DEEP = ("SHOULD", "SHOULD", "MUST")


def _has(*names: str) -> Check:
    advice = f"add a section `## {names[0]}`" + f" (or {', '.join(names[1:])})" * (len(names) > 1)
    return lambda subject: None if subject.body.has(*names) else advice


def _quoted(words: Iterable[str]) -> str:
    return listed([f'"{word}"' for word in words], MOST_NAMED)


def _words_in(text: str, words: tuple[str, ...]) -> str:
    return _quoted(word for word in words if word_in(text, (word,))) if word_in(text, words) else ""


def _avoids(words: tuple[str, ...]) -> Check:
    return lambda subject: (
        (found := _words_in(subject.fr, words))
        and f"replace {found} in the requirements with a number or a limit"
    )


def _has_sections_for(key: str, table: dict[str, tuple[str, ...]]) -> Check:
    def check(subject: Subject) -> str | None:
        missing = [
            name for name in table.get(subject.keys.get(key, "").lower(), ()) if not subject.body.has(name)
        ]
        return f"add the sections {', '.join(missing)}" if missing else None

    return check


def _placeholders(subject: Subject) -> str | None:
    if not any(hint in subject.body.lower for hint in ("{{", "todo", "fixme", "xxx")):
        return None
    in_fence = in_comment = False
    numbers = []
    for number, line in enumerate(map(str.strip, subject.body.lines), subject.first_line):
        if line.startswith("```") and not in_comment:
            in_fence = not in_fence
        elif not in_fence and (in_comment or line.startswith("<!--")):
            in_comment = "-->" not in line
        elif not in_fence and (
            "}}" in line.partition("{{")[2]
            or (not line.startswith("//") and word_in(line, ("todo", "fixme", "xxx")))
        ):
            numbers.append(str(number))
    if not numbers:
        return None
    lines = f"line{'s' * (len(numbers) > 1)} {listed(numbers, MOST_NAMED)}"
    return f"replace the TODO, FIXME, XXX or `{{{{…}}}}` on {lines}"


def _stub(subject: Subject) -> str | None:
    text = subject.body.text
    phrases = [phrase for phrase in vocabulary.STUBS if phrase in text]
    points = len(phrases)
    if points:  # the other two signs alone cannot make three
        points += bool(re.search(r"(?<!\{)\{[^\W\d][\w -]*+\}(?!\})", text))
        contents = [section.partition("\n")[2].strip() for section in re.split(r"(?m)^[ \t]*## ", text)[1:]]
        points += "..." * 3 in "".join("..." if each == "..." else "x" for each in contents if each)
    return f"replace the template's text: {_quoted(phrases)}" if points >= 3 else None


def unlinked_ids(subject: Subject) -> tuple[str, ...]:
    if "related" not in subject.body.lower:
        return ()
    body = Lines(prose_only(subject.body.text).split("\n"))
    index = next(
        (at for at, each in enumerate(body.headings) if each.title in ("related", "related artifacts")), None
    )
    if index is None:
        return ()
    end = body.headings[index + 1].row if index + 1 < len(body.headings) else None
    rows = [line for line in body.lines[body.headings[index].row : end] if line.lstrip().startswith("|")]
    named = dict.fromkeys(re.findall(r"\b[A-Z]++-[0-9]++\b", "\n".join(rows)))
    return tuple(name for name in named if name not in subject.own_ids)


def _links_drift(subject: Subject) -> str | None:
    return "link the ids that its Related table names" if unlinked_ids(subject) else None


def _problem_density(subject: Subject) -> str | None:
    sections = (
        subject.body.section(name) or ""
        for name in ("Problem", "Motivation", "Problem Statement", "Background")
    )
    words = len(next((each for each in sections if each.strip()), "").split())
    return f"write 50 words or more in the section Problem, not {words}" if words < 50 else None


def _leakage(subject: Subject) -> str | None:
    qualities = subject.body.section("Non-Functional Requirements", "NFR", "Quality Attributes") or ""
    found = _words_in(f"{prose_only(subject.fr)}\n{prose_only(qualities)}", vocabulary.TECHNOLOGIES)
    return found and f"take {found} out of the requirements, which should name no technology"


def _success_metrics(subject: Subject) -> str | None:
    section = subject.body.section("Success Metrics", "Success Criteria") or ""
    return None if re.search(r"[0-9%]|[<>] ", section) else "give numbers in a section `## Success Metrics`"


def _fr_format(subject: Subject) -> str | None:
    lines = [line.strip() for line in subject.fr.split("\n")]
    texts = [match[1] for line in lines if (match := re.match(r"- \[[ xX]\] FR-[0-9]+:(.*)", line))]
    is_listed = any(line.startswith(("- [", "* [", "- FR-")) for line in lines)
    if subject.body.section(*_FR) is None or (
        is_listed and all(re.search(r"(?i)\w\s+can\s", text) for text in texts)
    ):
        return None
    return 'write each requirement as "- [ ] FR-1: <actor> can <capability>"'


def _filler_hits(subject: Subject) -> int:
    present = [phrase for phrase in vocabulary.FILLERS if phrase in subject.body.lower]
    return sum(phrase in line for phrase in present for line in subject.body.lower.split("\n"))


def _fillers(subject: Subject) -> str | None:
    found = _quoted(phrase for phrase in vocabulary.FILLERS if phrase in subject.body.lower)
    return found and f"cut or shorten {found}"


def _orphan_frs(subject: Subject) -> str | None:
    rows = subject.body.section_rows(*_FR) or range(0)
    elsewhere = "\n".join(subject.body.lines[: rows.start] + subject.body.lines[rows.stop :])
    orphans = [name for name in dict.fromkeys(re.findall(r"FR-[0-9]+", subject.fr)) if name not in elsewhere]
    names = listed(orphans, MOST_NAMED)
    return names and f"cite {names} outside the requirements, as in a user journey or an acceptance criterion"


def _orphan_goals(subject: Subject) -> str | None:
    if subject.body.section(*_FR) is None:
        return None
    requirements = subject.fr.lower()
    orphans = []
    for line in map(str.strip, (subject.body.section("Goals") or "").split("\n")):
        goal = line.lstrip("-*.0123456789 ")
        words = goal.lower().split()
        if line.startswith(("- ", "* ", "1.")) and not any(
            len(word.encode()) > 3 and word in requirements for word in words
        ):
            orphans.append(shorten(re.sub(r"^\[.\]|\*\*", "", goal), 40))
    goals = _quoted(orphans)
    return goals and f"add a requirement that uses the words of the goal{'s' * (len(orphans) > 1)} {goals}"


_RULES: tuple[tuple[str, tuple[str, ...], Check], ...] = (
    (
        "meta-id",
        _MUST,
        lambda subject: (
            None if subject.keys.get("id") or subject.keys.get("slug") else "add `id` to the front matter"
        ),
    ),
    (
        "meta-status",
        _MUST,
        lambda subject: None if subject.keys.get("status") else "add `status` to the front matter",
    ),
    ("no-placeholders", _SHOULD, _placeholders),
    ("no-stub-content", _SHOULD, _stub),
    ("body-links-drift", _SHOULD, _links_drift),
    ("prd-problem-exists", _MUST, _has("Problem", "Motivation", "Background")),
    ("prd-goals-exist", _MUST, _has("Goals", "Success Criteria", "Objectives")),
    ("prd-non-goals", _MUST, _has("Non-Goals", "Out of Scope", "Product Scope")),
    ("prd-fr-exist", _MUST, _has("Functional Requirements", "Requirements")),
    ("prd-related", _MUST, _has("Related", "Dependencies")),
    ("prd-target-audience", _FROM_STANDARD, _has("Target", "Audience", "Users")),
    ("prd-problem-density", _RISING, _problem_density),
    ("prd-no-impl-leakage", _RISING, _leakage),
    ("prd-timeline", _MUST_IF_DEEP, _has("Timeline")),
    ("prd-stakeholders", _MUST_IF_DEEP, _has("Stakeholders")),
    ("prd-acceptance", _MUST_IF_DEEP, _has("Acceptance Criteria")),
    ("prd-risk-assessment", _MUST_IF_DEEP, _has("Risk")),
    ("prd-success-metrics", _MUST_IF_DEEP, _success_metrics),
    ("prd-rollback", _SHOULD_IF_DEEP, _has("Rollback", "Revert")),
    ("prd-dependencies", _SHOULD_IF_DEEP, _has("Dependencies", "Depends")),
    ("prd-fr-format", _COULD, _fr_format),
    ("prd-measurability-adjectives", _SHOULD, _avoids(vocabulary.ADJECTIVES)),
    ("prd-vague-quantifiers", _SHOULD, _avoids(vocabulary.QUANTIFIERS)),
    ("prd-filler-phrases", _SHOULD, _fillers),
    (
        "prd-density-score",
        _COULD,
        lambda subject: (
            _fillers(subject) if 20 * _filler_hits(subject) > len(subject.body.text.split()) else None
        ),
    ),
    ("prd-orphan-frs", _SHOULD, _orphan_frs),
    ("prd-orphan-goals", _SHOULD, _orphan_goals),
    ("prd-domain-sections", _MUST, _has_sections_for("domain", vocabulary.DOMAIN_SECTIONS)),
    (
        "prd-project-type-sections",
        _SHOULD,
        _has_sections_for("project_type", vocabulary.PROJECT_TYPE_SECTIONS),
    ),
    ("epic-vision", _MUST, _has("Vision", "Goals", "Executive Summary")),
    ("epic-outcomes", _MUST, _has("Outcomes", "Success Criteria", "Goals")),
    ("epic-children", _MUST, _has("Children", "Artifacts", "PRDs", "Components")),
    ("epic-phases", _MUST, _has("Phase", "Implementation Phases", "Timeline")),
    ("epic-progress", _MUST, _has("Progress", "Status")),
    ("spec-summary", _MUST, _has("Summary", "Executive Summary", "Overview")),
    ("spec-contracts", _MUST, _has("API", "Data Model", "Contracts")),
    ("spec-related", _MUST, _has("Related", "Dependencies")),
    ("rfc-summary", _MUST, _has("Summary", "Executive Summary", "Overview")),
    ("rfc-motivation", _MUST, _has("Motivation", "Problem", "Background", "Why")),
    ("rfc-proposed", _MUST, _has("Proposed", "Direction", "Architecture", "Design")),
    ("rfc-options", _SHOULD, _has("Options", "Alternatives")),
    ("rfc-phases", _SHOULD, _has("Implementation", "Phase", "Plan", "Timeline")),
    ("rfc-risks", _MUST_IF_DEEP, _has("Risks")),
    ("rfc-invariants", _COULD, _has("Invariants")),
    ("rfc-rollback", _COULD, _has("Rollback", "Mitigation")),
    ("adr-context", _MUST, _has("Context")),
    ("adr-decision", _MUST, _has("Decision")),
    ("adr-consequences", _MUST, _has("Consequences")),
    ("adr-invariants", _STRICT_IF_DEEP, _has("Invariants")),
    ("adr-rollback", _STRICT_IF_DEEP, _has("Rollback", "Mitigation")),
    ("adr-affected-files", _SHOULD, _has("Affected Files", "Affected Scope", "Scope")),
    ("adr-preconditions", _COULD, _has("Preconditions", "Pre-conditions", "Prerequisites")),
    ("adr-postconditions", _COULD, _has("Postconditions", "Post-conditions", "Expected Outcome")),
)


def validate(subject: Subject, kind: str, depth: str) -> Iterator[Violation]:
    """A rule applies to the kind that its name starts with; the first five apply to all."""
    for name, levels, check in _RULES:
        level = levels[_DEPTHS.index(depth)]
        if level and name.partition("-")[0] in (kind, "meta", "no", "body") and (advice := check(subject)):
            yield Violation(name, level, advice)
