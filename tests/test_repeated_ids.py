"""What only looks like a second definition of an id, and so blocks no commit."""

import pytest

from test_reading import SHALL, SPECKIT, ids, kiro, levels, speckit

ONE = f"### Requirement 1: Lending\n\n#### Acceptance Criteria\n\n1. {SHALL}\n2. {SHALL} twice\n\n"
ONLY = ("--select", "P1,P2,P5,P6")


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ("> **1.2 Why twice**\n>\n> Members forget.\n", []),
        ("### Requirement 1 as measured\n\n- It holds.\n", []),
        ("### Requirement 1: Returns\n\n- It holds.\n", ["error P5 requirements.md:8"]),
        (f"### Requirement 1 Returns\n\n1. {SHALL}\n", ["error P5 requirements.md:8"]),
    ],
)
def test_a_comment_on_a_requirement_does_not_define_it_again(folder, more, found):
    assert levels(kiro(folder, ONE + more), *ONLY) == found


def test_the_lists_below_titled_criteria_are_their_details(folder):
    parts = "".join(
        f"**1.{at} — Part**\n\n1. {SHALL}\n2. {SHALL} twice\n3. {SHALL} again\n\n" for at in (1, 2)
    )
    kiro(folder, f"### Requirement 1: Lending\n\n#### Acceptance Criteria\n\n{parts}")
    assert (ids(folder, "requirements"), levels(folder, *ONLY)) == (["1.1", "1.2"], [])


@pytest.mark.parametrize(("text", "level"), [("- Packets are lent.", "warning"), (f"1. {SHALL}", "error")])
def test_a_repeated_number_of_a_chapter_is_a_warning(folder, text, level):
    kiro(folder, "".join(f"## {title}\n\n{text}\n\n" for title in ("1. Loans", "2. Fees", "2. Mail")))
    assert levels(folder, *ONLY) == [f"{level} P5 requirements.md:9"]


@pytest.mark.parametrize(("more", "level"), [("", "warning"), ("## DEBT-OLD-008 Causes\n", "error")])
def test_two_sections_on_one_ticket_are_a_warning(folder, more, level):
    first = "## DEBT-OLD-007 Causes\n\n- [ ] DEBT-001: Sort\n- [ ] DEBT-002: Count\n\n"
    speckit(folder, tasks=f"{first}## DEBT-OLD-007 Remedy\n\n- [ ] DEBT-003: Lend\n\n{more}")
    assert levels(folder, *ONLY) == [f"{level} P5 tasks.md:6"]


def test_new_repeats_beside_old_ones_are_shown_at_their_own_line(repo):
    lines = [f"- [ ] T00{at} {verb}\n" for at, verb in enumerate(("Lend", "Sort", "Bill", "Mail"), 1)]
    speckit(repo, tasks="".join([*lines, "- [ ] T001 Count\n"])).commit()
    repo.write(f"{SPECKIT}/tasks.md", repo.read(f"{SPECKIT}/tasks.md") + "- [ ] T002 Dry\n- [ ] T003 Pack\n")
    assert levels(repo, *ONLY, "--base", "HEAD") == ["error P5 tasks.md:6"]


def test_a_position_gives_way_to_the_same_id_written_out(folder):
    named = (
        "- FR-1.1: Lend\n- FR-1.2: List\n\n**Acceptance Criteria:**\n- Packets are lent\n- Loans are listed\n"
    )
    kiro(
        folder,
        f"### FR-1: Lending\n\n**Requirements:**\n{named}",
        "- [ ] 1. Lend\n  - _Requirements: FR-1.2_\n",
    )
    assert levels(folder, *ONLY) == []


def test_an_old_fault_stays_old_when_its_task_gets_another_title(repo):
    tasks = "- [ ] 1. Lend\n- [ ] 2. Sort the jars\n- [ ] 2. Sort the core packets\n  - _Depends: 7_\n"
    kiro(repo, ONE, tasks).commit()
    assert levels(repo, *ONLY) == ["error P5 tasks.md:3", "error P2 tasks.md:4"]
    assert levels(kiro(repo, ONE, tasks.replace("core", "base")), *ONLY, "--base", "HEAD") == []
    assert levels(kiro(repo, ONE, tasks + "- [ ] 2. Mail\n"), *ONLY, "--base", "HEAD") == [
        "error P5 tasks.md:5"
    ]


@pytest.mark.parametrize(
    ("title", "found"),
    [
        ("[P] ~~Count the packets~~ (now T003)", []),
        ("[P] Count ~~the packets~~ jars", ["error P5 tasks.md:3"]),
    ],
)
def test_a_task_whose_title_is_struck_out_gives_up_its_id(folder, title, found):
    speckit(folder, tasks=f"- [ ] T001 Lend\n- [ ] T002 Sort\n- [x] T001 {title}\n")
    assert levels(folder, *ONLY) == found


@pytest.mark.parametrize(("name", "level"), [("E1", "warning"), ("T002", "error")])
def test_each_review_may_count_its_findings_from_one(folder, name, level):
    reviews = "".join(
        f"## Phase {at}\n\n- [x] T00{at + 5} Check\n- [x] {name} {title}\n- [x] E{at + 5} Tidy\n\n"
        for at, title in ((2, "Document the limit"), (3, "Mask the payload"))
    )
    assert levels(speckit(folder, tasks=f"## Phase 1\n\n- [ ] T001 Lend\n\n{reviews}"), *ONLY) == [
        f"{level} P5 tasks.md:14"
    ]


@pytest.mark.parametrize(("chapter", "level"), [("Clarification", "warning"), ("Basics", "error")])
def test_a_clarification_may_only_explain_a_requirement(folder, chapter, level):
    rules = "## Requirements\n\n- **FR-001**: It MUST lend.\n- **FR-002**: It MUST draw one graph.\n"
    speckit(folder, f"## {chapter}\n\n- **FR-002** (here): it shall be one\n\n{rules}", "- [ ] T001 Lend\n")
    assert levels(folder, *ONLY) == [f"{level} P5 spec.md:8"]


def test_a_heading_about_a_story_may_use_its_short_name(folder):
    speckit(folder, "### User Story 1 - Borrow\nText.\n\n### US1 Acceptance Scenario\nUpdated.\n")
    assert levels(folder, *ONLY) == []
