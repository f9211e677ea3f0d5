"""One cause, one finding."""

import json

import pytest

from support import ROOT
from test_reading import KIRO, REQUIREMENTS, SHALL, kiro, levels, speckit

STATEMENT = "### Requirement: Lend\nIt SHALL lend.\n#### Scenario: One\n- **WHEN** a\n- **THEN** b"
FOUR = "".join(f"### Requirement {n}\n1. {SHALL} {n}a\n2. {SHALL} {n}b\n" for n in range(1, 5))


def citing(*values):
    return "".join(f"- [ ] {n}. Step {n}\n  - _Requirements: {each}_\n" for n, each in enumerate(values, 1))


@pytest.mark.parametrize(
    ("requirements", "tasks", "expected"),
    [
        ("", citing("1.1, 1.2", "2.1"), ["error P1 tasks.md:2"]),
        ("# Requirements\n", citing("1.1", "2.1"), ["error P1 tasks.md:2"]),
        (REQUIREMENTS, "", ["warning P3 requirements.md:2"]),
        (REQUIREMENTS, citing("1, 8.1, 8.2", "8.3"), ["error P1 tasks.md:2"]),
        (REQUIREMENTS, citing("1, 1.8", "1.9"), ["error P1 tasks.md:2", "error P1 tasks.md:4"]),
        (REQUIREMENTS, f"- [x] 1. A\n{citing(1)}- [ ] 1.1 Checkpoint", ["error P5 tasks.md:2"]),
        (f"{REQUIREMENTS}3. It SHALL continue to lend", citing("1.1, 1.2"), ["note P3 requirements.md:4"]),
        (
            REQUIREMENTS,
            "- [x] 1. A\n  - _Requirements: 1_\n- [x] 1.1 B\n- [ ] 1.1 B",
            ["error P5 tasks.md:4"],
        ),
        (FOUR, citing("1-3"), ["warning P3 requirements.md:10"]),
        (FOUR, citing("1-3, 4.1"), ["warning P3 requirements.md:12"]),
        (FOUR, citing("1.1, 2.1, 3.1, 4"), ["note P3 requirements.md:3"]),
        (FOUR, citing("1", "All requirements"), ["note P3 tasks.md:3"]),
        (f"{REQUIREMENTS}### NFR-1\n1. {SHALL}", citing("1"), ["note P3 requirements.md:5"]),
        (f"{REQUIREMENTS}### Requirement 2: Swap (Future)\n1. {SHALL}", citing("1"), []),
        (
            "### Requirement 1\n- A date\n- It must be due\n- Fines\n- Staff",
            citing("1"),
            ["note EARS1 requirements.md:2"],
        ),
    ],
)
def test_kiro(folder, requirements, tasks, expected):
    assert levels(kiro(folder, requirements, tasks), "--level", "note") == expected


def test_a_plan_with_no_story_labels_gets_a_note(folder):
    assert levels(speckit(folder, tasks="- [ ] T001 Lend (FR-001)"), "--level", "note") == [
        "note P3 tasks.md:1"
    ]


def test_a_missing_story_is_one_finding(folder):
    tasks = "- [ ] T001 [US1] Lend\n- [ ] T002 [US5] List\n- [ ] T003 [US5] Sum"
    assert levels(speckit(folder, tasks=tasks)) == ["error P1 tasks.md:2"]


def test_a_new_criterion_is_reported_though_the_tasks_cite_loosely(repo):
    kiro(repo, FOUR, citing("1.1, 2.1, 3.1, 4.1")).commit()
    repo.append(f"{KIRO}/requirements.md", "3. WHEN a bean rots THEN the shelf SHALL bin it\n")
    assert levels(repo, "--base", "HEAD") == ["warning P3 requirements.md:13"]


def test_a_delta_saved_as_a_main_spec(folder):
    delta = f"## ADDED Requirements\n{STATEMENT}"
    for name in ("loans", "fees"):
        folder.write(f"openspec/specs/{name}/spec.md", delta)
    assert folder.subjects() == ["OS1 fees", "OS1 loans"]


def test_a_main_spec_that_hides_its_requirements_is_the_one_finding(folder):
    folder.write("openspec/specs/loans/spec.md", f"## Purpose\nLoans.\n{STATEMENT}")
    folder.write("openspec/changes/a/specs/loans/spec.md", f"## MODIFIED Requirements\n{STATEMENT}")
    assert folder.subjects() == ["OS1 loans"]


def test_text_shows_the_first_few_of_a_rule_in_a_file(folder):
    kiro(folder, tasks=citing("1", *(f"1.{n}" for n in range(11, 20))))
    text = folder.run("check").stdout
    assert (
        text.count("error P1") == 5
        and "tasks.md: 4 more P1 errors (--show-all)" in text
        and "9 errors" in text
    )
    assert folder.run("check", "--show-all").stdout.count("error P1") == len(folder.findings()) == 9


def test_a_baseline_of_the_one_does_not_hide_a_further_part(folder):
    kiro(folder, tasks=citing("1, 8.1, 8.2")).run("baseline")
    assert folder.found() == []
    assert folder.append(f"{KIRO}/tasks.md", "- [ ] 2. More\n  - _Requirements: 8.3_").found() == [
        "P1 tasks.md:4:20"
    ]


def read_otherwise_now(project):
    """The release gave a finding for each part, or knew it by another element."""
    kiro(project, FOUR, citing("1-3, 8.1, 8.2"))
    project.write(".kiro/specs/empty/requirements.md", "").write(
        ".kiro/specs/empty/tasks.md", citing("1.1", "1.2")
    )
    paragraphs = "### Requirement 1\nWHEN a THEN it SHALL b\n\nWHEN c THEN it SHALL end quickly\n"
    project.write(".kiro/specs/split/requirements.md", paragraphs)
    project.write(".kiro/specs/split/tasks.md", "### T001: Lend\n- [ ] Sow\n  - _Requirements: 1, 7_\n")
    project.write("specs/plain/requirements.md", REQUIREMENTS)
    return project.write("specs/plain/tasks.md", "- [ ] T001 Lend (depends on T009)\n  - _Requirements: 1_\n")


def test_a_released_baseline_of_the_many_absorbs_the_one(folder):
    assert [each.split()[0] for each in read_otherwise_now(folder).found()] == [
        "P1",
        "P3",
        "P1",
        "EARS6",
        "P1",
        "P2",
    ]
    folder.write(".specplumb-baseline.json", (ROOT / "tests/stored/baseline-1-many-parts.json").read_bytes())
    assert folder.found() == []
    folder.run("baseline", "--prune")
    assert folder.found() == [] and len(json.loads(folder.read(".specplumb-baseline.json"))["findings"]) == 9


def test_a_released_baseline_knows_shortened_text_of_a_file_that_is_not_utf8(folder):
    spec = "- **FR-001**: It MUST lend [NEEDS CLARIFICATION: may the café lend seeds to anyone who asks?]\n"
    folder.write("specs/001-seeds/spec.md", spec.encode("cp1252"))
    assert folder.found("--select", "SPEC5") == ["SPEC5 spec.md:1:28"]
    folder.write(".specplumb-baseline.json", (ROOT / "tests/stored/baseline-1-shortened.json").read_bytes())
    assert folder.found("--select", "SPEC5") == []
