"""Which ids of a task are traces or dependencies, and which of those earn an error."""

import pytest

from test_reading import FIRST, SHALL, SPEC, ids, kiro, levels, read, speckit
from test_reading_plans import FOUR, boxes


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


@pytest.mark.parametrize(("criterion", "level"), [("- It lends", "warning"), (f"1. {SHALL}", "error")])
def test_dotted_numbers_earn_no_error_where_the_spec_has_none(folder, criterion, level):
    kiro(folder, f"### REQ-UI-001: Lend\n{criterion}\n", "- [ ] 1. Lend\n  - _Requirements: 1, 4.1_\n")
    assert levels(folder, "--select", "P1") == [f"{level} P1 tasks.md:2"]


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


def test_slashes_join_any_number_of_stories(folder):
    spec = "".join(f"### User Story {each} - Lend\nText.\n" for each in "1234")
    assert (
        read(speckit(folder, spec, "- [ ] T001 [US1/2/4] Test\n"), "tasks")[0]["traces"]
        == "US1 US2 US4".split()
    )


@pytest.mark.parametrize("star", ["*", "\\*", "x"])
def test_a_wildcard_names_headings_too(folder, star):
    spec = "".join(f"### AC-3.1.{each}: Lend\n- {SHALL}\n" for each in "12")
    kiro(folder, spec, f"- [ ] 1. Lend\n  - _Requirements: AC-3.1.{star}_\n")
    assert read(folder, "tasks")[0]["traces"] == ["AC-3.1.1.1", "AC-3.1.2.1"] and levels(folder) == []


def test_traces_under_an_unknown_label_miss_their_requirements_file(folder):
    folder.write(".kiro/specs/a/tasks.md", boxes(*(f"{n}. Yap\n  - _Gereksinimler: 1.{n}_" for n in "123")))
    assert levels(folder) == ["warning P1 tasks.md:2"]


@pytest.mark.parametrize("words", ["T001 完了後", "T001 FAIL 確認後"])
def test_a_japanese_dependency_in_the_brackets_of_a_step(folder, words):
    assert read(speckit(folder, tasks=f"{FIRST}- [ ] T002 実装\n  - 書く（{words}）\n"), "tasks")[1][
        "depends"
    ] == ["T001"]


def test_a_table_of_the_stories_order_traces_nothing(folder):
    table = "| История | После |\n|-|-|\n| US1 — Выдача | T001 завершена |\n| US2 — Возврат | US1 готова |\n"
    assert read(speckit(folder, FOUR, f"{boxes('T001 Set up')}\n{table}"), "tasks")[0]["traces"] == []


def test_a_plan_that_links_to_its_spec_elsewhere_earns_no_error(folder):
    speckit(folder).write("specs/main/tasks.md", FIRST)
    folder.write("specs/main/plan.md", "**Spec**: [spec.md](../001-seeds/spec.md)")
    assert levels(folder, "--select", "P1") == ["warning P1 tasks.md:1"]


def test_a_plan_made_on_the_trunk_earns_no_error(folder):
    folder.write("specs/main/tasks.md", FIRST)
    assert levels(folder) == ["warning P1 tasks.md:1"]


def test_a_japanese_title_names_the_tasks_before_it(folder):
    kiro(
        folder,
        tasks=boxes("1. 棚", "2. 袋", "2.1 箱", "3. 貸出（Task 1・2 完了後）", "4. 返却（2.1 完了後）"),
    )
    assert [each["depends"] for each in read(folder, "tasks")[-2:]] == [["1", "2"], ["2.1"]]


@pytest.mark.parametrize(
    ("first", "expected"), [("  - _Requirements: 1.1_\n", [["1.1"], ["1.2"]]), ("", [[], []])]
)
def test_traces_that_are_level_with_the_sub_tasks(folder, first, expected):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - [ ] 1.1 Dig\n{first}  - [ ] 1.2 Sow\n  - _Requirements: 1.2_\n")
    assert [each["traces"] for each in read(folder, "tasks")[1:]] == expected


@pytest.mark.parametrize(
    ("words", "level"), [("it must stay offline — ", "note"), ("", "error"), ("per ", "error")]
)
def test_an_id_at_the_end_of_a_remark_earns_no_error(folder, words, level):
    speckit(folder, tasks=f"- [ ] T001 [US1] Lend ({words}FR-016)\n")
    assert levels(folder, "--select", "P1", "--level", "note") == [f"{level} P1 tasks.md:1"]


@pytest.mark.parametrize("stray", "0d")
def test_a_stray_key_after_the_closing_underscore_is_no_part_of_the_id(folder, stray):
    assert levels(kiro(folder, tasks=f"- [ ] 1. Lend\n  - _Requirements: 1.1, 1.2_{stray}\n")) == []


@pytest.mark.parametrize(
    ("cited", "expected"), [("REQ-SEED-001", ["1.1", "1.2"]), ("REQ-SEED-001 (2)", ["1.2"])]
)
def test_an_anchor_names_a_requirement_and_brackets_its_criteria(folder, cited, expected):
    spec = f'### <a id="REQ-SEED-001"></a>Requirement 1: Lend\n1. {SHALL}\n2. {SHALL}\n'
    kiro(folder, spec, f"- [ ] 1. Lend\n  - _Requirements: {cited}_\n")
    assert read(folder, "tasks")[0]["traces"] == expected


def test_a_task_list_put_away_below_its_spec_earns_no_error(folder):
    kiro(folder).write(".kiro/specs/seeds/old/tasks.md", "- [ ] 1. Lend\n  - _Requirements: 1.1_\n")
    assert levels(folder) == ["warning P1 tasks.md:2"]


def test_an_id_that_opens_a_remark_earns_no_error(folder):
    speckit(folder, tasks="- [ ] T001 [US1] Lend (FR-001, FR-043b legacy rule alignment)\n")
    assert levels(folder, "--select", "P1", "--level", "note") == ["note P1 tasks.md:1"]


@pytest.mark.parametrize("lines", ["**検証結果**:\n    - 8施設、56.87", "**検証**: 1.1、56.87秒"])
def test_a_measurement_is_no_trace(folder, lines):
    assert kiro(folder, tasks=f"- [x] 1. 計測\n  - {lines}\n").found("--select", "P1") == []


@pytest.mark.parametrize(("feature", "traces"), [("001-seeds", ["US1", "FR-002"]), ("002-tools", ["US1"])])
def test_a_path_to_the_features_own_spec_names_no_other_feature(folder, feature, traces):
    speckit(folder, tasks=f"{FIRST}  - [specs/{feature}/spec.md](./spec.md) FR-002 (listing)\n")
    assert read(folder, "tasks")[0]["traces"] == traces


@pytest.mark.parametrize("remark", ["_(prerequisite for T002)_", "\n  - Prerequisite for: T002"])
def test_a_task_may_say_whose_prerequisite_it_is(folder, remark):
    speckit(folder, tasks=f"- [ ] T001 [US1] Lend {remark}\n- [ ] T002 List\n")
    assert [each["depends"] for each in read(folder, "tasks")] == [[], ["T001"]]


def test_an_expected_outcome_is_no_dependency(folder):
    speckit(folder, tasks=FIRST + "".join(f"- [ ] T00{at} Sum\n  - Expected: T001 passes\n" for at in "234"))
    assert not any(each["depends"] for each in read(folder, "tasks"))


def test_a_line_that_sums_up_the_coverage_is_no_matrix(folder):
    speckit(
        folder, tasks=f"{FIRST}- [ ] T002 List\n## Done\n- All FR-001..FR-002 are mapped (see T001–T002)\n"
    )
    assert [each["traces"] for each in read(folder, "tasks")] == [["US1"], []]


def test_a_title_may_name_a_range_of_stories(folder):
    speckit(folder, f"{SPEC}### User Story 2 - Swap\n", "- [ ] T001 Test the shelf (Stories 1-2)\n")
    assert read(folder, "tasks")[0]["traces"] == ["US1", "US2"]


@pytest.mark.parametrize(("feature", "found"), [("004-tools", []), ("001-seeds", ["error P1 tasks.md:3"])])
def test_a_plan_titled_for_another_feature_may_cite_its_ids(folder, feature, found):
    speckit(folder, tasks=f"# Tasks: Tests for {feature}\n{FIRST}- [ ] T002 Test it (FR-019)\n")
    assert levels(folder) == found


def test_a_phases_name_may_stand_before_a_dependency(folder):
    speckit(folder, tasks=f"{FIRST}- [ ] T002 List (depends on Setup T001)\n")
    assert read(folder, "tasks")[1]["depends"] == ["T001"]


@pytest.mark.parametrize("date", ["2026-06-17", "2026/6/7", "2026.06.17"])
def test_a_date_in_place_of_a_trace_is_none(folder, date):
    kiro(folder, tasks=f"- [ ] 1. Lend\n  - _Requirements: {date} request, 1.9_\n")
    assert [each["message"].split(",")[0] for each in folder.findings("--select", "P1")] == ["1 traces 1.9"]


@pytest.mark.parametrize(
    ("remark", "found"), [("T002 which depends", []), ("T002, which depends", []), ("T002. Depends", ["P6"])]
)
def test_what_another_task_depends_on_is_not_this_ones(folder, remark, found):
    speckit(folder, tasks=f"- [ ] T001 Lend, but not with {remark} on T001\n- [ ] T002 Sort\n")
    assert [each["rule"] for each in folder.findings("--select", "P6")] == found


@pytest.mark.parametrize(("cited", "level"), [("FR-009", "error"), ("FR12.16", "warning")])
def test_an_id_that_is_built_unlike_the_specs_may_be_another_documents(folder, cited, level):
    speckit(folder, tasks=f"- [ ] T001 [US1] Lend ({cited})\n")
    assert levels(folder, "--select", "P1") == [f"{level} P1 tasks.md:1"]


@pytest.mark.parametrize("cell", ["FR1.1, FR1.4", "FR1.1-FR1.4"])
def test_a_table_that_names_several_ids_in_a_row_defines_none(folder, cell):
    table = f"\n| Baseline | Effect |\n|---|---|\n| FR2.1 | Extend it |\n| {cell} | Keep them |\n"
    speckit(folder, SPEC + table, "- [ ] T001 [US1] Lend (FR2.1, FR2.7)\n", plan=table)
    assert levels(folder, "--select", "P1") == ["warning P1 tasks.md:1"]


def test_a_story_may_have_a_point_and_a_letter(folder):
    speckit(folder, "### User Story 4.1b - Sweep\nText.\n", "- [ ] T001 [US4.1b] Sweep\n")
    assert levels(folder, "--select", "P1") == []


@pytest.mark.parametrize(
    ("chapter", "level"), [("User Stories", "warning"), ("Story Map", "warning"), ("Summary", "error")]
)
def test_a_story_that_the_task_list_sets_out_is_a_warning(folder, chapter, level):
    speckit(folder, tasks=f"- [ ] T001 [US2] List\n\n## {chapter}\n\n**US2**: As a member, I want a list.\n")
    assert levels(folder, "--select", "P1") == [f"{level} P1 tasks.md:1"]


def test_a_story_that_a_change_takes_from_the_spec_is_an_error_whatever_the_task_list_says(repo):
    tasks = "- [ ] T001 [US2] List\n\n## Story Map\n\n**US2**: As a member, I want a list.\n"
    speckit(repo, SPEC + "\n### User Story 2 - List\nText.\n", tasks).commit()
    assert levels(speckit(repo, SPEC, tasks), "--select", "P1", "--base", "HEAD") == ["error P1 tasks.md:1"]


@pytest.mark.parametrize(("story", "level"), [("US2", "warning"), ("US3", "error")])
def test_one_more_task_for_a_story_that_was_long_missing_blocks_nothing(repo, story, level):
    speckit(repo, tasks="- [ ] T001 [US2] List\n").commit()
    speckit(repo, tasks=f"- [ ] T001 [US2] List\n- [ ] T002 [{story}] Sort\n")
    assert levels(repo, "--select", "P1", "--base", "HEAD") == [f"{level} P1 tasks.md:2"]


@pytest.mark.parametrize(("box", "level"), [("x", "warning"), (" ", "error")])
def test_finished_work_may_trace_what_is_struck_out(folder, box, level):
    speckit(folder, SPEC + "- ~~**FR-003**~~: Removed.\n", f"- [{box}] T001 [US1] Lend (FR-003)\n")
    assert levels(folder, "--select", "P1") == [f"{level} P1 tasks.md:1"]
