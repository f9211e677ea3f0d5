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
