"""An id that the feature has in some other way is no sure fault, and so blocks no commit."""

import pytest

from test_reading import FIRST, KIRO, SHALL, SPEC, SPECKIT, ids, kiro, levels, read, speckit

ONLY = ("--select", "P1,P2,P5,P6")
TRACES = FIRST + "- [ ] T002 [US1] List (FR-009)\n"
NAMED = SPEC + "\nIt delivers FR-008 and FR-009 of the product.\n"


@pytest.mark.parametrize(
    ("files", "level"),
    [
        ({}, "error"),
        ({"spec": NAMED}, "warning"),
        ({"spec": SPEC + "\nIt delivers FR-0091 and NFR-009.\n"}, "error"),
        ({"plan": "- **FR-001**: Lend.\n- **FR-009**: Count.\n"}, "warning"),
        ({"plan": "| Id | Part |\n|---|---|\n| FR-001 | Shelf |\n| FR-009 | Desk |\n"}, "error"),
        ({"plan": "The desk covers FR-009.\n"}, "error"),
    ],
)
def test_a_missing_id_that_the_feature_sets_out_is_a_warning(folder, files, level):
    assert levels(speckit(folder, tasks=TRACES, **files), *ONLY) == [f"{level} P1 tasks.md:2"]


def test_the_warning_shows_where_the_id_stands(folder):
    (finding,) = speckit(folder, NAMED, TRACES).findings(*ONLY)
    assert "named but not defined" in finding["message"]
    assert [(each["line"], each["column"]) for each in finding["related"]] == [(7, 24)]


def test_a_change_that_removes_the_definition_is_blocked_whatever_still_names_it(repo):
    speckit(repo, NAMED + "\n- **FR-009**: It MUST count.\n", TRACES).commit()
    repo.write(f"{SPECKIT}/spec.md", NAMED)
    assert levels(repo, *ONLY, "--base", "HEAD") == ["error P1 tasks.md:2"]


def test_a_change_that_removes_only_the_mention_brings_no_fault(repo):
    speckit(repo, NAMED, TRACES).commit()
    repo.write(f"{SPECKIT}/spec.md", SPEC)
    assert levels(repo, *ONLY, "--base", "HEAD") == []


@pytest.mark.parametrize(
    ("name", "cited", "level"),
    [
        ("requirements-fees", "6.1", "warning"),
        ("requirements-fees", "1.6", "error"),
        ("design", "6.1", "error"),
    ],
)
def test_a_number_may_head_a_part_of_further_requirements(folder, name, cited, level):
    kiro(
        folder, tasks=f"- [ ] 1. Lend\n  - _Requirements: 1.1, {cited}_\n", **{name: "## 6. Fees\n\nText.\n"}
    )
    assert levels(folder, *ONLY) == [f"{level} P1 tasks.md:2"]


@pytest.mark.parametrize(
    ("remark", "found"),
    [
        ("(FR-001, FR-009)", ["error P1 tasks.md:1"]),
        ("(FR-009 and FR-001)", ["error P1 tasks.md:1"]),
        ("(FR-009 source)", []),
        ("(common faults: SC2034 unused names)", []),
        ("(extends 002; FR-009)", []),
    ],
)
def test_a_missing_id_in_brackets_is_an_error_only_among_ids(folder, remark, found):
    assert levels(speckit(folder, tasks=f"- [ ] T001 [US1] Lend {remark}\n"), *ONLY) == found


@pytest.mark.parametrize(
    ("line", "found"),
    [
        ("_Requirements: 1.1, 401 (Unauthorized)_", ["warning P1 tasks.md:2"]),
        ("_Requirements: 1.1, 4_", ["error P1 tasks.md:2"]),
        ("貸し出す（要件 1.1）。そのため、9.1 の門が断る。", []),
    ],
)
def test_a_number_of_something_else_is_no_broken_trace(folder, line, found):
    assert levels(kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n"), *ONLY) == found


def test_a_column_of_validation_rules_cites_nothing(folder):
    design = "| 項目 | 検証ルール |\n|---|---|\n| day | 1〜31 |\n"
    assert levels(kiro(folder, design=design), *ONLY) == []


def test_story_0_is_the_work_of_no_story(folder):
    assert levels(speckit(folder, tasks="- [ ] T000 [US0] Set up\n" + FIRST), *ONLY) == []


def test_a_tag_may_join_parts_of_a_story(folder):
    spec = "### User Story 4.1 - Borrow\nText.\n\n### User Story 4.2 - Return\nText.\n"
    speckit(folder, spec, "- [ ] T001 [US4.1+4.2] Lend\n")
    assert read(folder, "tasks")[0]["traces"] == ["US4.1", "US4.2"]


def test_a_word_that_was_only_learnt_names_no_missing_story(folder):
    spec = "### Stage 1: Borrow (P1)\nText.\n\n### Stage 2: Return (P2)\nText.\n"
    tasks = "".join(f"## Stage {at}: Work\n- [ ] T00{at} Lend\n" for at in (1, 2, 3))
    speckit(folder, spec, tasks)
    assert (ids(folder, "requirements"), levels(folder, *ONLY)) == (["US1", "US2"], [])


def test_a_quoted_banner_is_no_task(folder):
    tasks = f"## Phase 1\n\n{FIRST}\n## Phase 2\n\n**Blocked by**: T001\n\n- [ ] T002 List\n"
    speckit(folder, tasks=f"> # T001 IS A GATE\n\n{tasks}")
    assert ([each["line"] for each in read(folder, "tasks")], levels(folder, *ONLY)) == ([5, 11], [])


@pytest.mark.parametrize(("chapter", "level"), [("## Overview", "warning"), ("## Scenarios", "error")])
def test_a_story_that_another_chapter_tells_again_is_a_warning(folder, chapter, level):
    speckit(
        folder, f"{chapter}\n\n### US1: Launch\nText.\n\n## Scenarios\n\n### User Story 1 - Borrow\nText.\n"
    )
    assert levels(folder, *ONLY) == [f"{level} P5 spec.md:8"]


def test_the_defects_of_a_bugfix_may_have_the_numbers_of_what_is_expected(folder):
    defects = "### Current Behavior (Defect)\n\n2.1 WHEN a packet is lent THEN the shelf forgets it\n\n"
    folder.write(f"{KIRO}/bugfix.md", f"{defects}### Expected Behavior\n\n2.1 {SHALL}\n")
    assert levels(folder, *ONLY) == ["warning P5 bugfix.md:7"]


def test_two_chapters_that_both_oblige_may_not_share_a_number(folder):
    speckit(folder, SPEC + "\n## Later\n\n- **FR-002**: It MUST bill.\n")
    assert levels(folder, *ONLY) == ["error P5 spec.md:9"]


@pytest.mark.parametrize(
    ("first", "second", "level"), [("Blockers", "Shelved", "warning"), ("Phase 1", "Phase 2", "error")]
)
def test_a_list_of_another_kind_may_number_its_own_tasks(folder, first, second, level):
    tasks = f"## {first}\n- [ ] 1. Lend\n- [ ] 2. Sort\n## {second}\n- [x] 2. Bill\n- [x] 2.1 Mail\n"
    assert levels(kiro(folder, tasks=tasks), *ONLY) == [f"{level} P5 tasks.md:5"]


def test_a_placeholder_for_a_number_is_a_warning(folder):
    speckit(folder, tasks=FIRST + "- [ ] T00X Sort\n- [ ] T00X Bill\n")
    assert levels(folder, *ONLY) == ["warning P5 tasks.md:3"]


def test_a_placeholder_below_a_task_is_a_warning(folder):
    kiro(folder, tasks="- [ ] 1. Lend\n- [x] 1.x Sort\n- [x] 1.x Bill\n")
    assert levels(folder, *ONLY) == ["warning P5 tasks.md:3"]


def test_an_example_above_the_phases_may_use_a_number_for_other_work(folder):
    examples = "## Parallel examples\n- [ ] T001 Sort\n- [ ] T009 Bill\n"
    assert levels(speckit(folder, tasks=f"{examples}## Phase 1\n{FIRST}"), *ONLY) == ["warning P5 tasks.md:5"]


def test_a_count_in_a_report_is_no_sure_trace(folder):
    kiro(folder, tasks="- [ ] 1. Lend\n  - _Requirements: 1.1_\n  - 验证通过：23/23 模块\n")
    assert levels(folder, *ONLY, "--level", "error") == []


def test_a_part_that_is_put_in_after_a_loose_criterion_does_not_repeat_it(folder):
    bugfix = "### Expected Behavior\n\n" + "".join(f"{each} {SHALL}\n\n" for each in ("2.1", "2.1.1", "2.2"))
    folder.write(f"{KIRO}/bugfix.md", bugfix).write(f"{KIRO}/tasks.md", "- [ ] 1. A\n  - _Requirements: 2_\n")
    assert (read(folder, "tasks")[0]["traces"], levels(folder, *ONLY)) == (["2.1", "2.1.1", "2.2"], [])


def test_a_numbered_chapter_within_a_requirement_hides_no_criteria(folder):
    chapters = f"#### 4.1.1 Needs\n- Packets\n#### Acceptance Criteria\n1. {SHALL}\n2. {SHALL} twice\n"
    kiro(folder, f"### Requirement 1: Lend\n{chapters}", "- [ ] 1. Lend\n  - _Requirements: 1.1, 1.2_\n")
    assert (ids(folder, "requirements"), levels(folder)) == (["1.1", "1.2"], [])


def test_a_heading_at_the_end_of_a_criterion_is_one_finding(folder):
    glued = f"### Requirement 1\n1. {SHALL}### Requirement 2\n\n#### Acceptance Criteria\n1. {SHALL} twice\n"
    kiro(folder, glued, "- [ ] 1. Lend\n  - _Requirements: 1.1, 2.1, 2_\n")
    assert levels(folder, "--select", "P1,P3,DOC3") == ["warning DOC3 requirements.md:2"]
    assert "at the end of another line" in folder.findings("--select", "DOC3")[0]["message"]


def test_a_heading_that_opens_with_a_version_defines_nothing(folder):
    kiro(folder, f"### V4.0 Problems\nText.\n\n### V4.0 Aims\nText.\n\n### Requirement 1\n1. {SHALL}\n")
    assert (ids(folder, "other_ids"), levels(folder, *ONLY)) == ([], [])


@pytest.mark.parametrize("remark", ["from Phase 1", "Property 15"])
def test_a_number_that_is_said_to_be_from_elsewhere_is_a_warning(folder, remark):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - _Requirements: 1.1, 15 ({remark})_\n")
    assert levels(folder, *ONLY) == ["warning P1 tasks.md:2"]


def phase(title):
    return f"{FIRST}\n## Phase 4: User Story 2{title} (Priority: P2)\n\n- [ ] T002 [US2] Bill\n"


@pytest.mark.parametrize(("title", "level"), [(" - Pay the fees", "warning"), ("", "error")])
def test_a_change_may_bring_a_story_with_its_phase(repo, title, level):
    speckit(repo).commit()
    repo.write(f"{SPECKIT}/tasks.md", phase(title))
    assert levels(repo, *ONLY, "--base", "HEAD") == [f"{level} P1 tasks.md:5"]
    assert levels(repo, *ONLY) == ["error P1 tasks.md:5"]


@pytest.mark.parametrize(("title", "level"), [(" - Pay fees ✅", "error"), (" - Dry the seeds", "warning")])
def test_a_story_that_goes_from_under_its_phase_is_an_error(repo, title, level):
    speckit(repo, SPEC + "\n### User Story 2 - Pay\nText.\n", phase(" - Pay the fees")).commit()
    speckit(repo, SPEC, phase(title))
    assert levels(repo, *ONLY, "--base", "HEAD") == [f"{level} P1 tasks.md:5"]


@pytest.mark.parametrize(
    ("text", "level"),
    [
        ("### FR-9 — Count\n", "warning"),
        ("**FR-009** The desk SHOULD count.\n", "warning"),
        ("| Id | Need |\n|---|---|\n| FR-009 | The desk MUST count |\n", "warning"),
        ("| Id | Test |\n|---|---|\n| FR-009 | Counting |\n", "error"),
        ("The desk covers FR-009.\n", "error"),
    ],
)
def test_a_document_in_a_sub_folder_may_set_an_id_out(folder, text, level):
    speckit(folder, tasks=TRACES, **{"product/needs": text})
    assert levels(folder, *ONLY) == [f"{level} P1 tasks.md:2"]


@pytest.mark.parametrize("name", ["qa/run-1", "checklists/requirements"])
def test_a_report_in_a_sub_folder_sets_nothing_out(folder, name):
    speckit(folder, tasks=TRACES, **{name: "## FR-009: Count\n"})
    assert levels(folder, *ONLY) == ["error P1 tasks.md:2"]


def test_an_edit_in_a_sub_folder_outdates_the_kept_result(repo):
    speckit(repo, tasks=TRACES, **{"product/needs": "Text.\n"}).commit()
    assert levels(repo, *ONLY) == ["error P1 tasks.md:2"]
    repo.write(f"{SPECKIT}/product/needs.md", "# Needs\n\n## FR-009: Count\n")
    for _ in range(2):
        (finding,) = repo.findings(*ONLY)
        assert finding["level"] == "warning"
        assert [(each["path"], each["line"]) for each in finding["related"]] == [
            (f"{SPECKIT}/product/needs.md", 3)
        ]


@pytest.mark.parametrize(
    ("first", "cited", "level"), [(40, 26, "warning"), (40, 44, "error"), (101, 26, "error"), (3, 2, "error")]
)
def test_a_spec_that_counts_on_may_cite_the_features_before_it(folder, first, cited, level):
    spec = SPEC.replace("002", f"{first + 1:03}").replace("001", f"{first:03}")
    speckit(folder, spec, TRACES.replace("009", f"{cited:03}"))
    assert levels(folder, *ONLY) == [f"{level} P1 tasks.md:2"]


@pytest.mark.parametrize(("title", "level"), [("US Reference", "warning"), ("Estimates", "error")])
def test_a_task_list_may_set_out_its_stories_in_a_table(folder, title, level):
    table = f"\n## {title}\n\n| US | Title |\n|---|---|\n| US-002 | List |\n"
    speckit(folder, tasks=f"{FIRST}- [ ] T002 [US-002] List\n{table}")
    assert levels(folder, *ONLY) == [f"{level} P1 tasks.md:2"]


@pytest.mark.parametrize(
    ("remark", "level"), [("*(shared with US1)*", "warning"), ("(shared with the desk)", "error")]
)
def test_a_task_may_say_that_it_is_listed_again(folder, remark, level):
    speckit(folder, tasks=f"{FIRST}- [ ] T002 [US1] List\n- [ ] T001 [US1] {remark} Show the shelf\n")
    assert levels(folder, *ONLY) == [f"{level} P5 tasks.md:3"]


def test_criteria_above_requirement_2_are_those_of_requirement_1(folder):
    criteria = f"#### Acceptance Criteria\n\n1. {SHALL}\n"
    story = "**User Story:** As a member, I borrow.\n\n"
    spec = f"## Requirements\n\n{story}{criteria}\n### Requirement 2\n\n{criteria}"
    kiro(
        folder, spec, "- [ ] 1. Lend\n  - _Requirements: 1.1, 2.1_\n- [ ] 2. List\n  - _Requirements: 1.2_\n"
    )
    assert sorted(ids(folder, "requirements")) == ["1.1", "2.1"]
    assert [each.split()[1:] for each in levels(folder, *ONLY)] == [["P1", "tasks.md:4"]]


@pytest.mark.parametrize("notice", ["", "> Kept for the record.\n\n"])
def test_a_title_is_a_task_only_in_a_file_of_that_number(folder, notice):
    files = {
        "tasks/024-audit": f"{notice}# Task 024: Audit\n",
        "tasks/notes": f"{notice}# Task 003: Lending\n",
    }
    speckit(folder, **files)
    assert ids(folder, "tasks") == ["T001", "024"]


@pytest.mark.parametrize(
    ("path", "content"), [(".specplumb.toml", 'exclude = ["product"]\n'), (f"{SPECKIT}/product/tasks.md", "")]
)
def test_a_sub_folder_that_is_excluded_or_a_feature_of_its_own_excuses_nothing(folder, path, content):
    speckit(folder, tasks=TRACES, **{"product/needs": "## FR-009: Count\n"}).write(path, content)
    assert levels(folder, *ONLY) == ["error P1 tasks.md:2"]


def test_a_chapter_of_its_own_is_not_a_missing_requirement_1(folder):
    criteria = f"#### Acceptance Criteria\n\n1. {SHALL}\n"
    kiro(folder, f"### Constraints\n{criteria}\n### Requirement 2\n{criteria}")
    assert "1.1" not in ids(folder, "requirements")
