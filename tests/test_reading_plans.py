"""What is a task in a task list, what only looks like one, and whose each line is."""

import pytest

from test_reading import FIRST, SHALL, SPEC, ids, kiro, levels, read, speckit


def boxes(*titles):
    return "".join(f"- [ ] {each}\n" for each in titles)


@pytest.mark.parametrize(
    ("titles", "expected"),
    [
        (("`#812` Mend the shelf", "#812 Test it", "#90a Paint it"), ["#1", "#2", "#3"]),
        (("#1 Mend the shelf", "#2 Test it", "#14 Paint it"), ["1", "2", "14"]),
    ],
)
def test_the_number_of_an_issue_is_not_the_tasks(folder, titles, expected):
    assert ids(kiro(folder, tasks=boxes(*titles)), "tasks") == expected
    assert folder.found("--level", "error") == []


@pytest.mark.parametrize("title", ["# Tasks 003 - Seeds", "# Task 003: Seeds", "# Tasks 12"])
def test_the_title_with_the_features_number_is_no_task(folder, title):
    assert ids(speckit(folder, tasks=f"{title}\n\n{FIRST}"), "tasks") == ["T001"]


def test_a_plain_line_with_an_id_and_a_title_is_a_task(folder):
    tasks = "T001  Lend\n\nT002 [P] List\n\nT003 npm scripts\n- Depends on T002\n\nT004 comes last"
    assert [(each["id"], each["depends"]) for each in read(speckit(folder, tasks=tasks), "tasks")] == [
        ("T001", []),
        ("T002", []),
        ("T003", ["T002"]),
    ]


def test_the_dependency_of_an_unread_task_is_not_given_to_the_one_above(folder):
    speckit(folder, tasks="T001 [US1] Lend\n\nT002 → List\n- Depends on T001\n")
    assert levels(folder) == ["warning DOC3 tasks.md:3"]


def test_a_lettered_group_may_hold_one_task_and_a_heading_over_groups_is_none(folder):
    names = ["A1", "A2", "B1", "B2", "C1", "D1", "D2"]
    tasks = f"## PR1: Lend\n{boxes(*(f'{each}. Do' for each in names[:5]))}## PR2: List\n"
    assert ids(kiro(folder, tasks=tasks + boxes(*(f"{each}. Do" for each in names[5:]))), "tasks") == names


@pytest.mark.parametrize(("count", "expected"), [(4, 3), (20, 23)])
def test_many_boxes_above_a_few_numbered_ones_are_tasks_too(folder, count, expected):
    tasks = (
        f"## First\n{boxes(*['Sort the packets by kind'] * count)}## Then\n{boxes('1. A', '2. B', '3. C')}"
    )
    assert len(read(kiro(folder, tasks=tasks), "tasks")) == expected


def test_a_numbered_folder_with_a_plan_and_tasks_is_a_feature(folder):
    folder.write("specs/002-sow/plan.md", "# Plan").write("specs/002-sow/tasks.md", "1. Dig\n2. Sow\n")
    assert ids(folder, "tasks") == ["1", "2"]


def test_the_tasks_of_one_change_say_nothing_of_another_changes_headings(folder):
    folder.write("openspec/changes/a/tasks.md", boxes("2.1 Dig", "2.3 Sow"))
    folder.write("openspec/changes/b/tasks.md", "### Task 2.2: Water\n" + boxes("Fill the can", "Pour"))
    assert folder.found("--select", "DOC3") == []


@pytest.mark.parametrize("mark", [" — ", " - ", " "])
def test_bold_ids_on_following_lines_are_each_defined(folder, mark):
    spec = SPEC + "\n" + "\n".join(f"**NFR-{each}**{mark}Pages load at once." for each in "123")
    assert ids(speckit(folder, spec), "requirements")[3:] == ["NFR-1", "NFR-2", "NFR-3"]


@pytest.mark.parametrize(("question", "found"), [("...", []), ("how long?", ["SPEC5 spec.md:7:14"])])
def test_advice_on_marking_questions_is_no_question(folder, question, found):
    spec = f"{SPEC}## Notes\nMark gaps as [NEEDS CLARIFICATION: {question}]"
    assert speckit(folder, spec).found() == found


@pytest.mark.parametrize("title", ["Non-functional / security", "Nonfunctional requirements (draft)"])
def test_a_general_list_may_have_more_in_its_title(folder, title):
    kiro(folder).append(".kiro/specs/seeds/requirements.md", f"\n## {title}\n- It is quiet.\n")
    assert ids(folder, "requirements") == ["1.1", "1.2", "NFR.1"]


@pytest.mark.parametrize(
    ("cell", "traces"),
    [("T001 (shown after saving)", ["US1", "FR-002"]), ("T001 (deferred)", ["US1"]), ("after T001", ["US1"])],
)
def test_a_remark_in_a_matrix_may_use_a_word_of_order(folder, cell, traces):
    speckit(folder, tasks=f"{FIRST}\n## Coverage\n| Id | By |\n|---|---|\n| FR-002 | {cell} |\n")
    assert read(folder, "tasks")[0]["traces"] == traces


def test_the_traces_of_a_phase_hold_below_its_sub_headings_and_no_further(folder):
    tasks = f"## Lending\n**Requirements**: FR-001\n### Code\n{boxes('T001 Lend')}## Lists\n### Code\n"
    found = read(speckit(folder, tasks=tasks + boxes("T002 List")), "tasks")
    assert [each["traces"] for each in found] == [["FR-001"], []]


def test_plain_ids_under_acceptance_criteria_are_requirements(folder):
    speckit(folder, f"{SPEC}## 8. Critérios de aceite\n- CA-1: empresta\n- CA-2: lista\n")
    assert ids(folder, "requirements")[3:] == ["CA-1", "CA-2"]


def test_the_boundary_context_holds_no_criteria(folder):
    kiro(folder).append(".kiro/specs/seeds/requirements.md", "## Boundary Context\n- It shall not sell.\n")
    assert ids(folder, "requirements") == ["1.1", "1.2"]


@pytest.mark.parametrize(("beyond", "level"), [(2, "error"), (3, "note")])
def test_a_design_table_that_overshoots_many_requirements_follows_another_document(folder, beyond, level):
    requirements = "".join(f"### Requirement {each}\n1. {SHALL}\n" for each in "123")
    rows = [f"| a | {each}.1 |" for each in "1231"] + [f"| b | {each}.7 |" for each in "123"[:beyond]]
    kiro(folder, requirements, design="\n".join(["| Route | Req |", "|---|---|", *rows]))
    found = levels(folder, "--select", "P1", "--level", "note")
    assert found == [f"{level} P1 design.md:{7 + each}" for each in range(beyond)]


@pytest.mark.parametrize(
    ("remark", "level"),
    [
        ("(Requirement 9.3, 9.5, which is about the logs)", "note"),
        ("（Requirement 9.3、ログの検証が目的である）", "note"),
        ("(Requirement 9.3)", "error"),
    ],
)
def test_beside_a_line_of_traces_a_remark_only_mentions(folder, remark, level):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - Keep the old test {remark}\n  - _Requirements: 1_\n")
    assert levels(folder, "--select", "P1", "--level", "note") == [f"{level} P1 tasks.md:2"]


@pytest.mark.parametrize(("line", "found"), [("検証失敗: 400", []), ("検証: 1.7", ["error P1 design.md:1"])])
def test_a_status_code_is_no_citation(folder, line, found):
    assert levels(kiro(folder, design=f"- {line}\n"), "--select", "P1") == found


@pytest.mark.parametrize(("cited", "expected"), [("1.2", ["1", "1#tasks_web"]), ("1.1", ["1"])])
def test_a_second_list_with_the_same_numbers_is_a_plan_if_it_traces_other_things(folder, cited, expected):
    task = "- [ ] 1. Lend\n  - _Requirements: {}_\n"
    assert ids(kiro(folder, tasks=task.format("1.1"), tasks_web=task.format(cited)), "tasks") == expected


def test_a_range_of_levels_makes_no_requirements_of_them(folder):
    speckit(folder, f"{SPEC}## Terms\n- L1-L6: the levels\n\n#### L3 and below\n")
    assert ids(folder, "requirements") == ["US1", "FR-001", "FR-002"]


@pytest.mark.parametrize(
    ("text", "count"), [("系统必须存储种子", 1), ("El sistema DEBE prestar", 1), ("Open", 0)]
)
def test_an_id_that_obliges_again_is_defined_twice(folder, text, count):
    speckit(folder, f"{SPEC}## Data\n- **FR-001**: {text}\n")
    assert levels(folder, "--select", "P5") == ["error P5 spec.md:7"] * count


def test_a_figure_in_the_first_word_of_a_check_is_no_id(folder):
    speckit(folder, tasks=f"{FIRST}- [ ] T002 List\n## Checkpoint\n" + boxes(*["L3规则完成"] * 3))
    assert folder.found() == []


@pytest.mark.parametrize(("title", "found"), [("Progress, 2026", []), ("Set-up", ["P5 tasks.md:5:7"])])
def test_a_report_may_stand_above_the_tasks(folder, title, found):
    speckit(folder, tasks=f"## {title}\n- [x] T002 Sown\n## Phase 1\n{FIRST}- [x] T002 Fill the trays\n")
    assert folder.found() == found


def test_a_label_of_criteria_may_name_a_product(folder):
    labelled = (f"#### Acceptance Criteria ({each})\n1. {SHALL}\n" for each in ("Node.js", "Go"))
    assert ids(kiro(folder, "### Requirement 1\n" + "".join(labelled)), "requirements") == ["1.1", "1.2"]


@pytest.mark.parametrize("line", ["1.2/packet is the fee.", "(§1.2). So it stays."])
def test_a_wrapped_remark_may_open_with_a_number(folder, line):
    kiro(folder, tasks=f"> See\n> {line}\n\n- [ ] 1. Lend\n- [ ] 1.1 Note\n  - _Requirements: 1_\n")
    assert folder.found() == []


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("Sum　※依存: 1.1, 1.2", ["1.1", "1.2"]),
        ("Sum\n  - 前提: 型（タスク 1.1）と画面（1.2）に依存。タスク 1.3 とは並列", ["1.1", "1.2"]),
        ("Sum\n  - 1.1-1.2(フォーム)完了後に着手する", ["1.1", "1.2"]),
        ("Sum\n  - Depends on: the form (task 1.2), and version 1.1 of the API", ["1.2"]),
        ("Sum\n  - Depends on: nothing but runs beside task 1.2", []),
        ("Sum\n  - What: a hook (saving depends on task 1.2)\n  - Depends on: 1.1", ["1.1"]),
    ],
)
def test_dependencies_on_numbered_tasks_in_words(folder, words, expected):
    kiro(folder, tasks=boxes("1.1 Lend", "1.2 List", "1.3 Sort", f"1.4 {words}"))
    assert read(folder, "tasks")[-1]["depends"] == expected


@pytest.mark.parametrize(("label", "expected"), [("D", ["3.3"]), ("Design", [])])
def test_a_label_of_earlier_numbers_is_learnt(folder, label, expected):
    kiro(folder, tasks=boxes("3.1 Lend", *(f"3.{each + 1} [{label}:3.{each}] Go on" for each in (1, 2, 3))))
    assert read(folder, "tasks")[-1]["depends"] == expected


def test_a_bare_number_means_the_requirement_of_a_longer_series(folder):
    screens = "## Screens\n| Id | Name |\n|---|---|\n| SCR-002 | List |\n"
    listed = "- It lends\n- It lists\n- **SCR-002**: has a filter\n- It sorts\n"
    kiro(folder, f"{screens}### REQ-UI-002: Lend\n{listed}", "- [ ] 1. Lend\n  - _Requirements: 2_\n")
    assert read(folder, "tasks")[0]["traces"] == [f"REQ-UI-002.{each}" for each in "1234"]


@pytest.mark.parametrize(("cited", "level"), [("1, 7", "error"), ("6, 7, 8", "warning")])
def test_bare_numbers_that_mostly_mean_nothing_are_one_warning(folder, cited, level):
    kiro(folder, f"### FR-1: Lend\n1. {SHALL}\n", f"- [ ] 1. Lend\n  - _Requirements: {cited}_\n")
    assert levels(folder, "--select", "P1") == [f"{level} P1 tasks.md:2"]


def test_a_priority_is_not_short_for_an_id(folder):
    speckit(folder, SPEC + "- **P-002**: It is quick.\n", f"## Lending\n**Priority**: P2\n\n{FIRST}")
    assert read(folder, "tasks")[0]["traces"] == ["US1"]


def test_a_story_is_traced_along_with_its_criterion(folder):
    speckit(folder, "### US-1: Borrow\n- AC-1.1: lends\n- AC-1.2: lists\n", "### T1: Lend\nAC: US-1 (AC-1.2)")
    assert ids(folder, "requirements") == ["US1", "AC-1.1", "AC-1.2"]
    assert read(folder, "tasks")[0]["traces"] == ["US1", "AC-1.2"]


@pytest.mark.parametrize(("path", "level"), [("001-seeds", "error"), ("002-tools", "note")])
def test_the_features_own_folder_is_no_other_document(folder, path, level):
    speckit(folder, tasks=f"- [ ] T001 [US1] Write specs/{path}/guide.md and more (FR-009)\n")
    assert levels(folder, "--select", "P1", "--level", "note") == [f"{level} P1 tasks.md:1"]


def test_a_zero_that_counts_is_no_task_number(folder):
    tasks = boxes("1. A", "2. B", "3. C") + "## Success criteria\n" + boxes("0 TypeScript errors", "Quick")
    assert ids(kiro(folder, tasks=tasks), "tasks") == list("123")


@pytest.mark.parametrize(("count", "found"), [(2, []), (3, ["warning DOC3 spec.md:4"])])
def test_requirements_with_no_id_beside_stories_are_reported(folder, count, found):
    speckit(folder, "### User Story 1 - Borrow\nText.\n## Requirements\n" + "- It MUST lend.\n" * count)
    assert levels(folder) == found


def test_one_open_task_that_many_went_past_is_one_finding(folder):
    speckit(folder, tasks=FIRST + "".join(f"- [x] T00{each} Sum (depends on T001)\n" for each in "234"))
    (finding,) = folder.findings()
    assert finding["message"].startswith("T001 is open, but done tasks depend on it: T002, T003, T004.")


@pytest.mark.parametrize(("verb", "level"), [("handle the list", "warning"), ("collapse the list", "note")])
def test_appropriately_decides_only_after_an_empty_verb(folder, verb, level):
    kiro(folder, f"### Requirement 1\n1. THE shelf SHALL {verb} appropriately\n")
    assert levels(folder, "--select", "EARS6", "--level", "note") == [f"{level} EARS6 requirements.md:2"]


def test_the_trace_shows_the_other_ids_that_were_read(folder):
    speckit(folder, f"{SPEC}## Assumptions\n- A1: It is dry.\n- A2: It is cool.\n")
    assert [(each["id"], each["line"]) for each in read(folder, "other_ids")] == [("A1", 7), ("A2", 8)]
    assert "  also defines A1, A2\n" in folder.run("trace").stdout


def test_a_heading_about_a_screen_defines_nothing(folder):
    about = "#### SCR-4 and its buttons\n- It has two\n"
    kiro(folder, f"### REQ-1: Lend\n1. {SHALL}\n{about}### REQ-2: List\n1. {SHALL}\n{about}")
    assert folder.found("--select", "P5") == []


@pytest.mark.parametrize(("criterion", "level"), [("- It lends", "warning"), (f"1. {SHALL}", "error")])
def test_dotted_numbers_earn_no_error_where_the_spec_has_none(folder, criterion, level):
    kiro(folder, f"### REQ-UI-001: Lend\n{criterion}\n", "- [ ] 1. Lend\n  - _Requirements: 1, 4.1_\n")
    assert levels(folder, "--select", "P1") == [f"{level} P1 tasks.md:2"]


FOUR = SPEC + "- **FR-003**: It MUST sum.\n- **FR-004**: It MUST sort.\n### User Story 2 - Return\nText.\n"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("(US1 — FR-001…FR-003)", ["US1", "FR-001", "FR-002", "FR-003"]),
        ("\n  - Requirements: US1 – FR-003", ["US1", "FR-003"]),
        ("\n  - Requirements: US2-AC1…AC4", ["US2"]),
        ("\n  - Requirements: FR-001 - FR-003", ["FR-001", "FR-002", "FR-003"]),
    ],
)
def test_a_range_stays_within_one_series(folder, written, expected):
    assert read(speckit(folder, FOUR, f"- [ ] T001 Lend {written}\n"), "tasks")[0]["traces"] == expected
    assert folder.found("--select", "P1") == []


def test_a_range_goes_by_number_where_tasks_are_out_of_order(folder):
    tasks = boxes("T001 A", "T040 B", "T002a C", "T003 D", "T002 E", "T004 F (depends on T001-T003)")
    assert (
        sorted(read(speckit(folder, tasks=tasks), "tasks")[-1]["depends"]) == "T001 T002 T002a T003".split()
    )


@pytest.mark.parametrize(
    "line", ["T001 recorded + T002 green", "T001 seen to fail. (Depends on T002)", "T001, T002"]
)
def test_every_task_in_a_line_of_prerequisites_counts(folder, line):
    speckit(folder, tasks=boxes("T001 A", "T002 B", f"T003 C\n  - **Prerequisite**: {line}"))
    assert read(folder, "tasks")[-1]["depends"] == ["T001", "T002"]


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("**Test Requirements:** 3D models load", []),
        ("_要件: 種の貸出 REQ-1.1, REQ-1.2_", ["1.1", "1.2"]),
        ("_Requirements: Lending desk 1.2_", ["1.2"]),
        ("_Requirements: Design section 1.2_", []),
        ("_Requirements: Python 3.11_", []),
    ],
)
def test_words_and_ids_after_a_label(folder, line, expected):
    assert read(kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n"), "tasks")[0]["traces"] == expected
    assert folder.found("--select", "P1") == []


def test_a_chapter_about_the_project_has_no_criteria_and_earns_no_error(folder):
    chapters = "## 1. Executive Summary\n- Good\n## 2. Lending\n- It lends\n## 3. Timeline\n- Week one\n"
    kiro(folder, chapters, "- [ ] 1. Lend\n  - _Requirements: 2.1, 3.1_\n")
    assert ids(folder, "requirements") == ["2.1"]
    assert levels(folder) == ["warning P1 tasks.md:2"]


def test_a_spanish_sentence_may_drop_its_subject(folder):
    kiro(folder, "### Requisito 1\n1. WHEN se presta un sobre THEN SHALL guardar los datos\n")
    assert levels(folder) == []


def test_a_dependency_in_passing_gives_a_note(folder):
    speckit(folder, tasks=FIRST + "- [x] T002 Sum; the icon is pending T001.\n")
    assert levels(folder, "--select", "SPEC3", "--level", "note") == ["note SPEC3 tasks.md:2"]


def test_a_task_may_mean_either_of_two_properties_with_one_number(folder):
    design = "".join(
        f"## Part\n### Property 1: Kept\n**Validates: Requirements 1.{each}**\n" for each in "12"
    )
    kiro(folder, tasks="- [ ] 1. Test\n  - **Property 1: Kept**\n  - _Requirements: 1.2_\n", design=design)
    assert folder.found("--select", "SPEC12") == []


def test_slashes_join_any_number_of_stories(folder):
    spec = "".join(f"### User Story {each} - Lend\nText.\n" for each in "1234")
    assert (
        read(speckit(folder, spec, "- [ ] T001 [US1/2/4] Test\n"), "tasks")[0]["traces"]
        == "US1 US2 US4".split()
    )


def test_a_bare_box_may_have_another_mark(folder):
    assert (
        ids(speckit(folder, tasks="[X] T001 - A\n[#] T002 - B\n[~] T003 - C\n"), "tasks")
        == "T001 T002 T003".split()
    )


def test_a_japanese_requirement_may_open_with_a_count(folder):
    assert ids(speckit(folder, "- FR-1 3袋まで貸せる。\n- FR-2 返却できる。\n"), "requirements") == [
        "FR-1",
        "FR-2",
    ]


def test_a_file_in_a_quoted_message_is_not_changed(folder):
    speckit(
        folder,
        tasks=boxes(*(f'T00{each} [P] Print "Wrote seeds.yaml in full" in a{each}.py' for each in "12")),
    )
    assert folder.found("--select", "P10") == []


@pytest.mark.parametrize(
    ("first", "found"), [("1. Lending", ["warning DOC3 spec.md:4"]), ("- **FR-001**: It MUST lend.", [])]
)
def test_a_list_of_requirements_that_gave_none_is_reported(folder, first, found):
    listed = f"## Core Requirements\n{first}\n2. Listing\n3. Returns\n4. Fees\n"
    speckit(folder, f"### User Story 1 - Borrow\nText.\n{listed}## Use cases\n- **UC-1**: A\n- **UC-2**: B\n")
    assert levels(folder) == found


@pytest.mark.parametrize("joint", [" ", "\n"])
def test_criteria_that_run_on_in_a_paragraph_keep_their_numbers(folder, joint):
    more = joint.join(["For bulbs:", f"2. {SHALL}", f"3. {SHALL} within 9. Or not"])
    kiro(folder, f"### Requirement 1\n1. {SHALL}\n\n{more}\n", "- [ ] 1. Lend\n  - _Requirements: 1.1-1.3_\n")
    assert ids(folder, "requirements") == ["1.1", "1.2", "1.3"] and levels(folder) == []


def test_numbered_rows_under_the_label_are_criteria(folder):
    table = "| No | Who | Result |\n|--|--|--|\n| 1 | Member | It is lent |\n| 2 | Clerk | It is listed |\n"
    assert ids(kiro(folder, f"### Requirement 1\n#### 受け入れ基準\n{table}"), "requirements") == [
        "1.1",
        "1.2",
    ]


def test_a_story_may_have_an_id_of_many_parts(folder):
    spec = "**US-001-P1-001** : Borrow\n\n**US-001-P1-002** : Return\n"
    tasks = "### US-001-P1-002 : Return\n\n### T-001-000 : Setup\n\n"
    tasks += "#### T-001-000-001 : A\n#### T-001-000-002 : B\n"
    assert read(speckit(folder, spec, tasks), "tasks")[0]["id"] == "T-001-000-001"
    assert folder.found("--select", "P1,DOC3") == []


@pytest.mark.parametrize("star", ["*", "\\*", "x"])
def test_a_wildcard_names_headings_too(folder, star):
    spec = "".join(f"### AC-3.1.{each}: Lend\n- {SHALL}\n" for each in "12")
    kiro(folder, spec, f"- [ ] 1. Lend\n  - _Requirements: AC-3.1.{star}_\n")
    assert read(folder, "tasks")[0]["traces"] == ["AC-3.1.1.1", "AC-3.1.2.1"] and levels(folder) == []


def test_a_struck_requirement_needs_no_task(folder):
    assert (
        levels(kiro(folder, f"### Requirement 1\n1. {SHALL}\n### ~~Requirement 2: Fees~~\n1. {SHALL}\n"))
        == []
    )


def test_a_heading_over_a_range_of_requirements_is_none(folder):
    kiro(folder, f"## REQ-001 to REQ-020: Loans\n### REQ-001: Lend\n1. {SHALL}\n")
    assert folder.found("--select", "P5") == []


@pytest.mark.parametrize("title", ["非機能要件", "Requisitos não funcionais"])
def test_qualities_are_read_under_a_translated_heading(folder, title):
    kiro(folder, f"### Requirement 1\n1. {SHALL}\n## {title}\n- A\n- B\n")
    assert ids(folder, "requirements") == ["1.1", "NFR.1", "NFR.2"]


def test_traces_under_an_unknown_label_miss_their_requirements_file(folder):
    folder.write(".kiro/specs/a/tasks.md", boxes(*(f"{n}. Yap\n  - _Gereksinimler: 1.{n}_" for n in "123")))
    assert levels(folder) == ["warning P1 tasks.md:2"]


@pytest.mark.parametrize("words", ["T001 完了後", "T001 FAIL 確認後"])
def test_a_japanese_dependency_in_the_brackets_of_a_step(folder, words):
    assert read(speckit(folder, tasks=f"{FIRST}- [ ] T002 実装\n  - 書く（{words}）\n"), "tasks")[1][
        "depends"
    ] == ["T001"]


def test_a_task_that_says_it_is_partly_done_is_left_alone(folder):
    kiro(folder, tasks="- [x] 1. Lend (partial)\n  - [ ] 1.1 Rest\n")
    assert folder.found("--select", "SPEC3") == []


def test_rows_under_a_column_of_tasks_are_the_plan(folder):
    rows = "".join(f"| {each} | Montar a estante de sementes | ⬜ |\n" for each in ("1", "2", "3", "S1"))
    speckit(folder, tasks=f"| # | Tarefa | Status |\n|-|-|-|\n{rows}\n## Checklist\n{boxes('Coberto')}")
    assert ids(folder, "tasks") == ["1", "2", "3", "S1"]


def test_a_sign_may_stand_for_the_box_of_a_sub_task(folder):
    kiro(folder, tasks="## Task 1: Lend\n- ✅ 1.1 Dig\n- ⬜ 1.2 Sow\n## Coverage\n- ✅ 2.1 Met\n")
    assert [(each["id"], each["done"]) for each in read(folder, "tasks")[1:]] == [
        ("1.1", True),
        ("1.2", False),
    ]


def test_a_wildcard_row_and_a_count_in_a_word_are_no_tasks(folder):
    table = "| Task | Covers |\n|-|-|\n| T1.* | 1.1 |\n| T2.* | 1.2 |\n"
    assert ids(kiro(folder, tasks=f"{boxes('T1.1 A', 'T2.1 B')}\n{table}"), "tasks") == ["T1.1", "T2.1"]
    kiro(folder, tasks=boxes("1. A", "2. B", "3. C") + "## 完了\n" + boxes("3段階で動く"))
    assert folder.found("--select", "P5") == []


def test_labelled_bullets_that_oblige_in_portuguese_are_criteria(folder):
    bullets = "- **Ubiquitous:** Ele DEVE emprestar\n- **Event-driven:** Ele DEVE listar\n"
    kiro(folder, f"### Requisito 1: A\n{bullets}### Requisito 2: B\n{bullets}")
    assert ids(folder, "requirements") == ["1.1", "1.2", "2.1", "2.2"]


def test_a_table_of_the_stories_order_traces_nothing(folder):
    table = "| История | После |\n|-|-|\n| US1 — Выдача | T001 завершена |\n| US2 — Возврат | US1 готова |\n"
    assert read(speckit(folder, FOUR, f"{boxes('T001 Set up')}\n{table}"), "tasks")[0]["traces"] == []


def test_spec_kit_under_claudes_folder_is_spec_kit(folder):
    for name, text in {
        "spec": SPEC,
        "plan": "# Plan",
        "tasks": FIRST,
        "checklists/requirements": "Text",
    }.items():
        folder.write(f".claude/specs/002-seeds/{name}.md", text)
    assert [each["format"] for each in folder.json("trace")["units"]] == ["speckit"]


def test_open_questions_are_no_requirements_and_a_bold_line_heads_its_list(folder):
    spec = "**FR-001: Desk**\n- It MUST lend in TBD days\n"
    spec += "## Open Questions\n- **OQ-1**: Why?\n- **OQ-2**: Who?\n"
    assert ids(speckit(folder, spec, boxes("T001 Lend")), "requirements") == ["FR-001"]
    assert levels(folder) == ["warning SPEC5 spec.md:2"]


@pytest.mark.parametrize(
    "tasks",
    [
        "- [x] 1. Lend\n  - [x] 1.1 Dig\n- [ ] 1.5. Put in later\n",
        "- [ ] 1. Lend\n- [ ] 2. Checkpoint\n- [x] 3. List\n- [x] 4. Checkpoint\n",
    ],
)
def test_open_work_that_is_another_tasks_business(folder, tasks):
    assert kiro(folder, tasks=tasks).found("--select", "SPEC3") == []


def test_a_leftover_template_is_one_finding(folder):
    kiro(folder, tasks="- [ ] {{NUMBER}}. {{TITLE}}\n  - {{DETAIL}}\n")
    assert levels(folder, "--select", "SPEC5") == ["warning SPEC5 tasks.md:1"]


def test_a_plan_that_links_to_its_spec_elsewhere_earns_no_error(folder):
    speckit(folder).write("specs/main/tasks.md", FIRST)
    folder.write("specs/main/plan.md", "**Spec**: [spec.md](../001-seeds/spec.md)")
    assert levels(folder, "--select", "P1") == ["warning P1 tasks.md:1"]


def test_a_task_may_cover_criteria_through_a_property(folder):
    design = "### Property 1: Kept\n**Validates: Requirements 1.2**\n"
    kiro(
        folder, tasks="- [ ] 1. Lend\n  - _Requirements: 1.1_\n- [ ] 2. **Property 1** Kept\n", design=design
    )
    assert levels(folder) == []


def test_a_bold_line_may_detail_a_listed_requirement(folder):
    assert levels(speckit(folder, f"{SPEC}## Details\n**FR-002: Lists**\n- They MUST be sorted\n")) == []


@pytest.mark.parametrize(("again", "found"), [("12", []), ("23", ["error P5 spec.md:5"])])
def test_a_chapter_that_sorts_requirements_by_story_defines_none(folder, again, found):
    first, second = ("".join(f"### US{each} — Lend\n" for each in names) for names in ("12", again))
    speckit(folder, f"## Stories\n{first}## Requirements\n{second}")
    assert levels(folder, "--select", "P5") == found


def test_a_report_on_the_tasks_is_no_task_list(folder):
    kiro(folder, **{"tasks-verification-report": "### 5.1 Scores\n**Requirements: 15/15**\n"})
    assert ids(folder, "tasks") == ["1"] and levels(folder) == []


def test_a_plan_made_on_the_trunk_earns_no_error(folder):
    folder.write("specs/main/tasks.md", FIRST)
    assert levels(folder) == ["warning P1 tasks.md:1"]


@pytest.mark.parametrize("remark", ["（已实现）", "(EXISTING - KEEP)", "(implementado)"])
def test_a_requirement_may_say_in_any_way_that_it_is_built(folder, remark):
    assert (
        levels(kiro(folder, f"### Requirement 1\n1. {SHALL}\n### Requirement 2 {remark}\n1. {SHALL}\n")) == []
    )


def test_a_japanese_title_names_the_tasks_before_it(folder):
    kiro(
        folder,
        tasks=boxes("1. 棚", "2. 袋", "2.1 箱", "3. 貸出（Task 1・2 完了後）", "4. 返却（2.1 完了後）"),
    )
    assert [each["depends"] for each in read(folder, "tasks")[-2:]] == [["1", "2"], ["2.1"]]


def test_assumptions_with_ids_are_no_requirements(folder):
    speckit(folder, f"{SPEC}## Assumptions\n- **A-001**: It is dry.\n- **A-002**: It is cool.\n")
    assert ids(folder, "other_ids") == ["A-001", "A-002"]


def test_a_property_that_another_task_agrees_on_is_left_alone(folder):
    tasks = boxes(*(f"{n}. Test\n  - **Property 1: Kept**\n  - _Requirements: 1.{n}_" for n in "12"))
    kiro(folder, tasks=tasks, design="### Property 1: Kept\n**Validates: Requirements 1.1**\n")
    assert folder.found("--select", "SPEC12") == []


def test_a_priority_after_a_bracketed_id_is_not_the_id(folder):
    speckit(folder, tasks=boxes("[TASK-001] P1 Lend", "[TASK-002] P1 List"))
    assert ids(folder, "tasks") == ["TASK-001", "TASK-002"]


@pytest.mark.parametrize(
    ("first", "expected"), [("  - _Requirements: 1.1_\n", [["1.1"], ["1.2"]]), ("", [[], []])]
)
def test_traces_that_are_level_with_the_sub_tasks(folder, first, expected):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - [ ] 1.1 Dig\n{first}  - [ ] 1.2 Sow\n  - _Requirements: 1.2_\n")
    assert [each["traces"] for each in read(folder, "tasks")[1:]] == expected


def test_a_heading_about_a_standard_is_no_requirement(folder):
    kiro(
        folder, f"### Requirement 1\n#### Acceptance Criteria\n1. {SHALL}\n##### ISO-8601 dates\n2. {SHALL}\n"
    )
    assert ids(folder, "requirements") == ["1.1", "1.2"]


def test_an_overview_and_further_step_lists_earn_no_error(folder):
    steps = boxes("1. Dig", "2. Sow")
    kiro(
        folder,
        tasks=f"## Steps\n{steps}## Steps\n{boxes('1. Water', '2. Weed')}\nMore:\n\n{boxes('1. Pick')}",
    )
    assert folder.found("--level", "error") == []
    kiro(
        folder,
        tasks=f"## Stage 1\n- [x] 5.4 Loans\n## 5. Work\n{boxes('5.3 A', '5.4 Keep a ledger')}  - In ink\n",
    )
    assert levels(folder, "--select", "P5") == ["warning P5 tasks.md:5"]


def test_a_story_whose_tasks_were_not_read_is_not_untraced_too(folder):
    speckit(folder, FOUR, f"{FIRST}## Returns\n\n\t- [ ] T002 [US2] Return\n")
    assert levels(folder) == ["warning SPEC2 tasks.md:4"]


@pytest.mark.parametrize(
    ("words", "level"), [("it must stay offline — ", "note"), ("", "error"), ("per ", "error")]
)
def test_an_id_at_the_end_of_a_remark_earns_no_error(folder, words, level):
    speckit(folder, tasks=f"- [ ] T001 [US1] Lend ({words}FR-016)\n")
    assert levels(folder, "--select", "P1", "--level", "note") == [f"{level} P1 tasks.md:1"]


def test_a_numbered_list_of_tasks_goes_on_under_the_next_heading(folder):
    speckit(folder, tasks="## Core\n1. [x] Lend\n2. List\n## Polish\n3. Paint\n## Notes\n1. Be kind\n")
    assert ids(folder, "tasks") == list("123")


def test_an_archived_openspec_delta_is_no_spec_kit_feature(folder):
    speckit(folder).write("openspec/archive/2026-01-01-fees/specs/001-seeds/spec.md", "It MUST charge.\n")
    assert [each["path"] for each in folder.json("trace")["units"]] == ["specs/001-seeds"]


@pytest.mark.parametrize("stray", "0d")
def test_a_stray_key_after_the_closing_underscore_is_no_part_of_the_id(folder, stray):
    assert levels(kiro(folder, tasks=f"- [ ] 1. Lend\n  - _Requirements: 1.1, 1.2_{stray}\n")) == []


def test_a_heading_torn_within_its_word_is_one_finding(folder):
    torn = f"{SHALL}\n### Req\nuirement 2\n\n#### Acceptance Criteria\n1. {SHALL}\n"
    kiro(folder, f"### Requirement 1\n1. {torn}", "- [ ] 1. Lend\n  - _Requirements: 1.1, 2.1_\n")
    assert levels(folder) == ["warning DOC3 requirements.md:4"]


def test_requirements_with_a_title_and_no_id_are_reported(folder):
    speckit(folder, SPEC + "## Added\n" + "".join(f"### Requirement: {each}\n借出。\n" for each in "ABC"))
    assert levels(folder) == ["warning DOC3 spec.md:7"]


def test_a_remark_that_opens_with_an_id_is_not_unread_text(folder):
    speckit(folder, tasks=f"{FIRST}## Notes\n- T006/T007 先写\n")
    assert folder.found("--select", "DOC3") == []


@pytest.mark.parametrize(
    ("cited", "expected"), [("REQ-SEED-001", ["1.1", "1.2"]), ("REQ-SEED-001 (2)", ["1.2"])]
)
def test_an_anchor_names_a_requirement_and_brackets_its_criteria(folder, cited, expected):
    spec = f'### <a id="REQ-SEED-001"></a>Requirement 1: Lend\n1. {SHALL}\n2. {SHALL}\n'
    kiro(folder, spec, f"- [ ] 1. Lend\n  - _Requirements: {cited}_\n")
    assert read(folder, "tasks")[0]["traces"] == expected


def test_functional_requirements_with_no_id_below_further_headings_are_reported(folder):
    speckit(
        folder, f"### User Story 1 - Borrow\nText.\n## Functional Requirements\n### Desk\n{boxes(*'ABC')}"
    )
    assert levels(folder) == ["warning DOC3 spec.md:5"]


def test_a_task_list_put_away_below_its_spec_earns_no_error(folder):
    kiro(folder).write(".kiro/specs/seeds/old/tasks.md", "- [ ] 1. Lend\n  - _Requirements: 1.1_\n")
    assert levels(folder) == ["warning P1 tasks.md:2"]


def test_all_requirements_in_vietnamese(folder):
    kiro(folder, tasks="- [ ] 1. A\n  - _Requirements: 1.1_\n- [ ] 2. B\n  - _Requirements: Tất cả_\n")
    assert levels(folder) == []


def test_a_field_may_give_a_story_several_ids(folder):
    spec = "### User Story 1 - Borrow\n\n**IDs**: US-DESK-01, US-DESK-02\n"
    speckit(folder, spec, boxes("T001 [US-DESK-01] Lend", "T002 [US-DESK-02] List"))
    assert [each["traces"] for each in read(folder, "tasks")] == [["US1"], ["US1"]]


def test_an_id_that_opens_a_remark_earns_no_error(folder):
    speckit(folder, tasks="- [ ] T001 [US1] Lend (FR-001, FR-043b legacy rule alignment)\n")
    assert levels(folder, "--select", "P1", "--level", "note") == ["note P1 tasks.md:1"]


def test_a_quotation_of_another_specs_requirement_is_no_second_definition(folder):
    assert levels(speckit(folder, f'- **FR-001**: "The desk MUST open at nine"\n\n{SPEC}')) == []


@pytest.mark.parametrize("lines", ["**検証結果**:\n    - 8施設、56.87", "**検証**: 1.1、56.87秒"])
def test_a_measurement_is_no_trace(folder, lines):
    assert kiro(folder, tasks=f"- [x] 1. 計測\n  - {lines}\n").found("--select", "P1") == []
