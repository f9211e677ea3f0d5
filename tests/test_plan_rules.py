"""The rules on the state of a plan."""

import shutil

import pytest

from plans import DESIGN, KIRO, PHASES, SPECKIT, kiro, speckit


def found(project, rule, *more):
    return project.found("--select", rule, "--level", "note", *more)


@pytest.mark.parametrize(
    ("rule", "tasks", "expected"),
    [
        ("SPEC3", "- [ ] 1. A\n- [ ] 1.1 B\n- [x] 2. Checkpoint - tests\n- [x] 3. Final checkpoint", ["3:7"]),
        ("SPEC3", "- [ ]* 1. A\n- [ ] 2. (cancelled) B\n- [ ] 3. C\n- [x] 3.1 D\n- [x] 4. Checkpoint", []),
        ("SPEC3", "- [ ] 1. A\n- [x] 2. Add a checkpoint file\n- [x] 3. Checkpoint support for runs", []),
        ("SPEC3", "- [x] 1. A\n- [ ] 1.1 B\n- [x] 2. Checkpoint", ["1:7"]),
        ("SPEC3", "- [ ] 1.1 A\n- [ ] 2. B\n- [x] 2.1 Checkpoint\n- [x] 3. Checkpoint", ["4:7"]),
        ("P6", "- [ ] 1. A\n- [ ] 1.1 B\n  - _Depends: 1_", ["3:15"]),
        ("P6", "- [ ] 1. A\n- [ ] 1.1 B\n  - _Depends: 2_\n- [ ] 2. C\n  - _Depends: 1_", ["3:15"]),
        ("P6", "- [ ] 1. A\n  - _Depends: 1.1_\n- [ ] 1.1 B", []),
        ("P6", "- [ ] 1. A\n- [ ]* 1.1 Test it\n  - _Depends: 1_", []),
        ("P6", "- [ ] 1. A\n  - _Depends: 1.1_\n- [ ] 1.1 B\n  - _Depends: 1_", ["2:15"]),
        (
            "P10",
            "- [ ] 1.1 (P) A\n  - _Boundary: Desk_\n- [ ] 1.2 (P) B\n  - _Boundary: UI, `desk`_",
            ["4:20"],
        ),
        ("P10", "- [ ] 1.1 (P) A _Boundary: Desk (in, out)_\n- [ ] 1.2 (P) B _Boundary: Desk (UI, out)_", []),
        ("P10", "- [ ] 1.1 (P) A _Boundary: Desk_\n- [ ] 1.2 B\n- [ ] 1.3 (P) C _Boundary: Desk_", []),
        ("P10", "- [ ] 1.1 (P) A _Boundary: Desk_\n- [ ] 1.2 (P) B _Boundary: Desk_\n  - _Depends: 1.1_", []),
        ("SPEC9", "- [ ] 1. A\n- [x] 1.1 B\n- [ ] 1.2 (cancelled) C", ["1:7"]),
        ("SPEC9", "- [ ] 1. A\n- [x]* 1.1 Test it", []),
        ("SPEC9", "- [ ] 1. A\n- [x] 1.1 B\n- [ ] 1.2 C", []),
        ("SPEC12", "- [ ] 1. A\n  - **Property 1: X**\n  - **Validates: Requirements 1.2**", ["2:7"]),
        ("SPEC12", "- [ ] 1. Test Properties 3 and 2\n  - _Requirements: 1.1_", ["1:32"]),
        ("SPEC12", "- [ ] 1. Test Properties 1 and 2\n  - _Requirements: 1.1_", []),
        ("SPEC12", "- [ ] 1. A\n  - **Property 1: X**\n  - _Requirements: 1_", []),
        ("SPEC12", "- [ ] 1. A\n  - Make sure that Property 1 holds\n  - _Requirements: 1.2_", []),
        ("SPEC12", "- [ ] 1. A\n  - **Property 1: X**\n  - _Requirements: 1.9_", []),
    ],
)
def test_tasks(folder, rule, tasks, expected):
    assert found(kiro(folder, tasks, DESIGN), rule) == [f"{rule} tasks.md:{each}" for each in expected]


def test_a_child_that_depends_on_its_parent_fails_no_upgrade(folder):
    (finding,) = kiro(folder, "- [ ] 1. A\n- [ ] 1.1 B\n  - _Depends: 1_").findings("--select", "P6")
    assert (finding["level"], "1.1 → 1 → 1.1" in finding["message"]) == ("warning", True)


@pytest.mark.parametrize(
    ("second", "is_reported"),
    [
        ("- [ ]* 2. B", True),
        ("- [ ] 2. (cancelled) B", True),
        ("- [ ]* 2. Tests\n- [ ] 2.1 B", True),
        ("- [x]* 2. B", False),
        ("- [ ] 2. All\n  - _Requirements: All_\n- [ ]* 3. B", False),
        ("- [ ] 2. B", False),
    ],
)
def test_optional_coverage(folder, second, is_reported):
    kiro(folder, f"- [ ] 1. A\n  - _Requirements: 1.1_\n{second}\n  - _Requirements: 1.2_")
    assert found(folder, "SPEC10") == ["SPEC10 requirements.md:7:1"] * is_reported


@pytest.mark.parametrize(
    ("tasks", "design", "expected"),
    [
        ("Property 1", DESIGN, ["design.md:7:5"]),
        (
            "プロパティ1",
            DESIGN.replace("### Property 2: R", "- **Propiedad 2** - R").replace("date\n\n**", "date\n  **"),
            ["design.md:7:5"],
        ),
        ("Properties 1-2", DESIGN, []),
        ("Property 1, and that renewal moves the date", DESIGN, []),
        ("it", DESIGN, []),
        ("it", "**Validates: Requirements 1.1**", ["requirements.md:7:1"]),
        ("it", "**Validates: Requirements 1.1**\n\nThe desk renews (1.2).", []),
        ("it", "**Validates: Requirements 1.1**\n\n## For Requirement 1", []),
        ("it", "No criterion is cited.", []),
    ],
)
def test_design_gaps(folder, tasks, design, expected):
    assert found(kiro(folder, f"- [ ] 1. Test {tasks}", design), "SPEC11") == [
        f"SPEC11 {each}" for each in expected
    ]


def test_a_bugfix_tests_its_first_property_against_the_defect(folder):
    folder.write(KIRO + "bugfix.md", "1.1 WHEN due THEN it crashes\n\n2.1 WHEN due THEN the desk SHALL warn")
    folder.write(KIRO + "design.md", "Property 1: Warns\n\n**Validates: Requirements 2.1**")
    folder.write(KIRO + "tasks.md", "- [ ] 1. Explore\n  - **Property 1: Crashes**\n  - _Requirements: 1.1_")
    assert found(folder, "SPEC11,SPEC12") == []


def test_a_design_that_cites_tickets_or_whole_requirements_is_not_held_to_criteria(folder):
    tasks = "- [ ] 1. A\n  - **Property 1: X**\n  - **Validates: Requirements 1.1**"
    kiro(folder, tasks, "### Property 1: X\n\n**Validates: LIB-7**")
    folder.replace(KIRO + "requirements.md", "1: Loans", "1: Loans (LIB-7)")
    folder.append(KIRO + "requirements.md", "\n### Requirement 2: Fees (LIB-7)\n\n1. THE desk SHALL charge\n")
    assert found(folder, "SPEC11,SPEC12") == []


def test_a_number_in_prose_does_not_make_a_design_cite_criteria(folder):
    kiro(folder, "- [ ] 1. A", "**Validates: Requirement 1**\n\nSee section 1.1.")
    folder.append(KIRO + "requirements.md", "\n### Requirement 2: Fees\n\n1. THE desk SHALL charge\n")
    assert found(folder, "SPEC11") == []


def test_a_renumbered_property_is_suggested(folder):
    kiro(folder, "- [ ] 1. A\n  - **Property 1: X**\n  - **Validates: Requirements 1.2**", DESIGN)
    assert folder.findings("--select", "SPEC12")[0]["message"].endswith("Did you mean Property 2?")


def test_a_draft_that_is_done_and_a_change_that_is_not_archived(folder):
    speckit(folder, PHASES.replace("[ ]", "[x]"))
    folder.write("openspec/changes/a/tasks.md", "- [x] 1.1 A").write(
        "openspec/changes/b/tasks.md", "- [ ] 1.1 B"
    )
    assert found(folder, "SPEC9") == ["SPEC9 tasks.md:1:1", "SPEC9 spec.md:3:13"]
    folder.replace(SPECKIT + "spec.md", "Draft", "Implemented")
    assert folder.subjects("--select", "SPEC9", "--level", "note") == ["SPEC9 a"]


@pytest.mark.parametrize(("third", "found"), [("004-sync-go", []), ("004-syncing", ["SPEC8 004-syncing"])])
def test_a_feature_and_its_parts_share_a_number(repo, third, found):
    for name in ("004-sync", "004-sync-rust", third):
        speckit(repo, at=f"specs/{name}/")
    assert repo.subjects("--select", "SPEC8") == found


def test_a_feature_number_is_reported_once_and_at_the_feature_that_a_commit_adds(repo):
    for name in ("001-b", "002-a", "002-1-part", "2026-01-02-a", "2026-01-03-b", "archive/001-old"):
        speckit(repo, at=f"specs/{name}/")
    repo.commit()
    assert repo.subjects("--select", "SPEC8") == []
    speckit(speckit(repo, at="specs/001-a/"), at="specs/001-2fa/")
    assert repo.subjects("--select", "SPEC8") == ["SPEC8 001-b"]  # its cached result is not reused
    repo.git("add", "specs/001-a")
    assert repo.subjects("--select", "SPEC8", "--staged") == ["SPEC8 001-a"]


@pytest.mark.parametrize(
    ("note", "expected"),
    [
        ("- Release (T019) depends on T001.", ["SPEC4 tasks.md:27:12"]),
        ("- T001-T008 run in turn.", []),
        ("- T019 was removed.\n- Needs T040 of feature 002-more.\n\n```\nT050\n```", []),
    ],
)
def test_notes_on_order_name_real_tasks(folder, note, expected):
    assert (
        found(speckit(folder, f"{PHASES}\n## Dependencies & Execution Order\n\n{note}"), "SPEC4") == expected
    )


def test_a_checklist_is_no_feature(folder):
    speckit(folder).write(SPECKIT + "checklists/tasks.md", "- [ ] T001 [US1] is small enough")
    assert [each["path"] for each in folder.json("status")["units"]] == [SPECKIT[:-1]]


def test_implements_names_a_design_atom(folder):
    folder.write(".specs/a/design.md", "| ID | What |\n|-|-|\n| da-desk | Desk |")
    folder.write(
        ".specs/a/tasks.md", "### t-a: A\n\n- **Implements**: da-desk, da-dsek, da-ui-* (all of them)"
    )
    (finding,) = folder.findings("--select", "SPEC4")
    assert (finding["line"], finding["column"], finding["message"]) == (
        *(3, 28),
        "t-a implements da-dsek, which the design lacks. Did you mean da-desk?",
    )


@pytest.mark.parametrize("finishes", [False, True])
@pytest.mark.parametrize(
    ("old", "new"),
    [(KIRO, ".kiro/specs/archive/loans/"), ("openspec/changes/a/", "openspec/changes/archive/2026-01-02-a/")],
)
def test_archiving_open_tasks(repo, old, new, finishes):
    kiro(repo, "- [x] 1.1 A\n- [ ] 1.2 B\n- [ ]* 1.3 C\n", at=old)
    repo.write("openspec/specs/loans/spec.md", "## Purpose\n\nLoans.").commit()
    shutil.move(repo.path / old, repo.path / new)
    if finishes:
        repo.replace(new + "tasks.md", "[ ]", "[x]")
    reported = repo.stage().findings("--select", "SPEC13", "--staged")
    assert [(each["path"], each["line"]) for each in reported] == [(new + "tasks.md", 2)] * (not finishes)
    repo.commit()
    assert found(repo.append(new + "tasks.md", "\nA remark.").stage(), "SPEC13", "--staged") == []
