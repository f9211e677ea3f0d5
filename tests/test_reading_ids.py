"""Ids that are easily taken for something else, and things that are easily taken for ids."""

import pytest

from test_reading import FIRST, REQUIREMENTS, SHALL, SPEC, ids, kiro, levels, read, speckit


def citing(cited):
    return f"- [ ] 1. Lend\n  - _Requirements: {cited}_\n"


@pytest.mark.parametrize(("series", "cited"), [("REQ-", "R1.1"), ("F", "R1.1"), ("FR-", "REQ-1.1")])
def test_r_is_short_for_requirement(folder, series, cited):
    kiro(
        folder, f"### {series}1: Lend\n1. {SHALL}\n### NFR-1: Speed\n1. {SHALL}", citing(f"{cited}, NFR-1.1")
    )
    assert (read(folder, "tasks")[0]["traces"][0], levels(folder)) == (f"{series}1.1", [])


def test_a_series_that_is_only_guessed_earns_no_error(folder):
    kiro(folder, f"### F1: Lend\n1. {SHALL}", citing("R1.1, R1.2, R4.1"))
    assert levels(folder) == ["warning P1 tasks.md:2"]


def test_an_unknown_series_of_requirements_is_not_dropped(folder):
    kiro(folder, tasks=citing("1.1, 1.2, NR2.3"))
    assert levels(folder, "--level", "note") == ["note P1 tasks.md:2"]


@pytest.mark.parametrize("cited", ["1.貸出、2.返却", "1.대출, 2.반납"])
def test_a_number_with_its_title(folder, cited):
    kiro(folder, f"{REQUIREMENTS}### Requirement 2\n1. {SHALL}", citing(cited))
    assert [each["tasks"] for each in read(folder, "requirements")] == [["1"]] * 3


def test_a_dash_between_two_series_makes_no_range(folder):
    speckit(folder, tasks="## T-01 — Lend\n\n## T-02 — AC-1: the happy path\n\n## T-03 - US1 again")
    assert ids(folder, "tasks") == ["T-01", "T-02", "T-03"]


@pytest.mark.parametrize(
    "line", ["- TASK-1-DONE.md - what was done", "- T1.py - a script", "- T007-T008: later"]
)
def test_what_is_no_task(folder, line):
    speckit(folder, tasks=f"{FIRST}- [ ] T008 List\n\n## Notes\n{line}\n{line.replace('1', '2')}")
    assert (ids(folder, "tasks"), levels(folder)) == (["T001", "T008"], [])


def test_a_status_code_is_no_number(folder):
    kiro(folder, tasks=f"{citing('1')}- [ ] 404 Not Found page\n  - _Requirements: 1_")
    assert ids(folder, "tasks") == ["1", "#2"]


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        ("- FR-1 貸出を記録する。\n- FR-2 返却を記録する。", ["FR-1", "FR-2"]),
        (f"# ADR-018: Seeds\n\n{SPEC}", ["US1", "FR-001", "FR-002"]),
        (
            f"{SPEC}\n| Theirs | Ours |\n|-|-|\n| AC-1 | FR-001 |\n| AC-2 | FR-002 |",
            ["US1", "FR-001", "FR-002"],
        ),
    ],
)
def test_what_defines_a_requirement(folder, spec, expected):
    assert ids(speckit(folder, spec), "requirements") == expected


def test_a_heading_whose_marks_stand_alone_above_it(folder):
    kiro(
        folder,
        f"{REQUIREMENTS}###\n Requirement 2: Fees\n\nText.\n\n1. {SHALL}",
        citing("1, 2.1") + "- [ ] 2. List",
    )
    assert levels(folder) == ["warning DOC3 requirements.md:5"]


def test_a_task_may_say_when_it_will_know(folder):
    speckit(
        folder, tasks="- [ ] T001 [US1] Lend; the rest is TBD after the trial\n- [ ] T002 List TBD packets"
    )
    assert levels(folder) == ["warning SPEC5 tasks.md:2"]
