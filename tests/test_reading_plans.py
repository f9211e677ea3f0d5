"""What is a task in a task list, what only looks like one, and whose each line is."""

import pytest

from test_reading import FIRST, SPEC, ids, kiro, levels, read, speckit

FOUR = SPEC + "- **FR-003**: It MUST sum.\n- **FR-004**: It MUST sort.\n### User Story 2 - Return\nText.\n"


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


@pytest.mark.parametrize(("cited", "expected"), [("1.2", ["1", "1#tasks_web"]), ("1.1", ["1"])])
def test_a_second_list_with_the_same_numbers_is_a_plan_if_it_traces_other_things(folder, cited, expected):
    task = "- [ ] 1. Lend\n  - _Requirements: {}_\n"
    assert ids(kiro(folder, tasks=task.format("1.1"), tasks_web=task.format(cited)), "tasks") == expected


def test_a_figure_in_the_first_word_of_a_check_is_no_id(folder):
    speckit(folder, tasks=f"{FIRST}- [ ] T002 List\n## Checkpoint\n" + boxes(*["L3规则完成"] * 3))
    assert folder.found() == []


@pytest.mark.parametrize(("title", "found"), [("Progress, 2026", []), ("Set-up", ["P5 tasks.md:5:7"])])
def test_a_report_may_stand_above_the_tasks(folder, title, found):
    speckit(folder, tasks=f"## {title}\n- [x] T002 Sown\n## Phase 1\n{FIRST}- [x] T002 Fill the trays\n")
    assert folder.found() == found


@pytest.mark.parametrize("line", ["1.2/packet is the fee.", "(§1.2). So it stays."])
def test_a_wrapped_remark_may_open_with_a_number(folder, line):
    kiro(folder, tasks=f"> See\n> {line}\n\n- [ ] 1. Lend\n- [ ] 1.1 Note\n  - _Requirements: 1_\n")
    assert folder.found() == []


def test_a_zero_that_counts_is_no_task_number(folder):
    tasks = boxes("1. A", "2. B", "3. C") + "## Success criteria\n" + boxes("0 TypeScript errors", "Quick")
    assert ids(kiro(folder, tasks=tasks), "tasks") == list("123")


def test_a_bare_box_may_have_another_mark(folder):
    assert (
        ids(speckit(folder, tasks="[X] T001 - A\n[#] T002 - B\n[~] T003 - C\n"), "tasks")
        == "T001 T002 T003".split()
    )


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


def test_a_report_on_the_tasks_is_no_task_list(folder):
    kiro(folder, **{"tasks-verification-report": "### 5.1 Scores\n**Requirements: 15/15**\n"})
    assert ids(folder, "tasks") == ["1"] and levels(folder) == []


def test_a_priority_after_a_bracketed_id_is_not_the_id(folder):
    speckit(folder, tasks=boxes("[TASK-001] P1 Lend", "[TASK-002] P1 List"))
    assert ids(folder, "tasks") == ["TASK-001", "TASK-002"]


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


def test_a_numbered_list_of_tasks_goes_on_under_the_next_heading(folder):
    speckit(folder, tasks="## Core\n1. [x] Lend\n2. List\n## Polish\n3. Paint\n## Notes\n1. Be kind\n")
    assert ids(folder, "tasks") == list("123")


def test_a_remark_that_opens_with_an_id_is_not_unread_text(folder):
    speckit(folder, tasks=f"{FIRST}## Notes\n- T006/T007 先写\n")
    assert folder.found("--select", "DOC3") == []


def test_a_bold_tag_may_stand_before_a_tasks_number(folder):
    kiro(folder, tasks="- [ ] 🔴 **URGENT** 1. Lend\n- [ ] **LATER** 2. List\n## Order\n1. Task 2 - List\n")
    assert ids(folder, "tasks") == ["1", "2"]


def test_a_further_list_with_the_same_ids_is_told_so(folder):
    more = "".join(f"- [ ] T00{each} Swap\n" for each in range(1, 7))
    speckit(folder, tasks=f"{FIRST}- [ ] T002 List\n", **{"tasks-gold": more})
    (finding,) = folder.findings()
    assert folder.found() == ["DOC3 tasks-gold.md:5:1"]
    assert finding["message"].endswith("Give it ids of its own.")


def test_a_step_may_open_with_a_name_that_looks_like_an_id(folder):
    steps = "".join(f"- [ ] XK-DSA-{each} signs\n" for each in (44, 65, 87))
    speckit(folder, tasks=f"### T001: Sign\n{steps}### T002: Time it\n{steps}")
    assert ids(folder, "tasks") == ["T001", "T002"]


def test_a_checklist_in_another_type_may_use_the_same_labels(folder):
    work = "".join(f"- [ ] **G{each}. Lend**\n" for each in "123")
    gate = "".join(f"- [ ] G{each}: Shown\n" for each in "1234")
    kiro(folder, tasks=f"## Workstream G\n{work}## Before merging\n{gate}")
    assert levels(folder, "--select", "P5") == ["warning P5 tasks.md:6"]


@pytest.mark.parametrize(
    ("title", "count", "found"),
    [("Paint the walls", 6, ["DOC3 tasks-b.md:1:1"]), ("Lend packets", 6, []), ("Prestar sobres", 9, [])],
)
def test_another_plan_under_the_same_ids_is_reported_unlike_a_copy(folder, title, count, found):
    def plan(title, count):
        return "".join(f"- [ ] T00{each + 1} [US1] {title}\n" for each in range(count))

    speckit(folder, tasks=plan("Lend packets", 9), **{"tasks-b": plan(title, count)})
    assert folder.found() == found


def test_a_numbered_heading_above_plain_boxes_that_were_read_is_no_loss(folder):
    sections = "".join(f"### 1.{each} Shelf\n\n- [ ] Lend\n- [ ] List\n" for each in "23")
    kiro(folder, tasks=f"### 1.1 Desk\n\n- [ ] 1.1 Ask\n{sections}")
    assert folder.found("--select", "DOC3") == []


@pytest.mark.parametrize(
    "remark", ["T002-T004 together make", "T002/T003 both touch", "T002 to 004 share one"]
)
def test_a_sentence_after_the_dependencies_adds_none(folder, remark):
    tasks = boxes("T002 List", f"T003 Sum (depends on T001; {remark} it)", "T004 Sort")
    assert read(speckit(folder, tasks=FIRST + tasks), "tasks")[2]["depends"] == ["T001"]


@pytest.mark.parametrize(
    ("heading", "stories"),
    [
        ("Migration (BLOCKS US1 & US2)", []),
        ("Schema, blocking before User Story 2", []),
        ("User Story 2 (after US1)", ["US2"]),
        ("Returns (depends on US1) - User Story 2", ["US2"]),
        ("Text blocks for US2", ["US2"]),
    ],
)
def test_a_phase_does_not_deliver_the_stories_that_it_precedes_or_follows(folder, heading, stories):
    speckit(folder, FOUR, f"{FIRST}## Phase 2: {heading}\n- [ ] T002 Move\n")
    assert read(folder, "tasks")[1]["traces"] == stories


@pytest.mark.parametrize("word", ["SKIP:", "**SKIPPED**:", "**CANCELLED:**"])
def test_a_task_may_be_set_aside_before_its_id(folder, word):
    speckit(folder, tasks=f"{FIRST}- [ ] {word} T002 (Paging) - the list is short\n")
    assert [(each["id"], each["status"]) for each in read(folder, "tasks")][1:] == [("T002", "cancelled")]


def test_the_items_of_a_checklist_are_no_requirements(folder):
    speckit(folder, f"{SPEC}### Gaps in the requirements\n- **CHK004**: Say how\n- **CHK009**: Say when\n")
    assert ids(folder, "requirements") == ["US1", "FR-001", "FR-002"]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (("TASK-002-003", "TASK-002-004"), ["TASK-002-003", "TASK-002-004"]),
        (("T002-001", "T003-004"), ["T002-001", "T003-004"]),
        (("T002-003", "T004-005"), ["T002", "T003", "T004", "T005"]),
    ],
)
def test_ids_in_two_parts_are_no_ranges(folder, written, expected):
    speckit(folder, tasks=boxes(*(f"{each} [US1] Lend" for each in written)))
    assert ids(folder, "tasks") == expected


def test_a_dependency_on_an_id_in_two_parts(folder):
    speckit(folder, tasks="### TASK-001-001：借\n### TASK-001-002：还\n**依赖任务**：TASK-001-001\n")
    assert read(folder, "tasks")[1]["depends"] == ["TASK-001-001"]


@pytest.mark.parametrize(
    "title", ["~~1. Lend~~ **取り下げ**", "~~1. Lend~~ withdrawn", "1. ~~Lend~~ (dropped)"]
)
def test_a_ticked_task_that_is_struck_out_and_withdrawn_is_not_done(folder, title):
    assert read(kiro(folder, tasks=f"- [x] {title}\n"), "tasks")[0]["status"] == "cancelled"


@pytest.mark.parametrize(
    ("line", "expected"),
    [("Refuse it (Req 1.1); `401`/`403` too", ["1.1"]), ("_Requirements: 1.1 (all (now)), 7_", ["1.1", "7"])],
)
def test_a_bare_number_after_the_brackets_is_no_trace(folder, line, expected):
    assert read(kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n"), "tasks")[0]["traces"] == expected


@pytest.mark.parametrize(
    ("line", "expected"),
    [("**Relates to:** REQ-1", ["1.1", "1.2"]), ("**Validates: Requirements AC 1.2**", ["1.2"])],
)
def test_a_requirements_number_with_more_before_it(folder, line, expected):
    assert read(kiro(folder, tasks=f"- [ ] 1. Lend\n  - {line}\n"), "tasks")[0]["traces"] == expected


def test_a_task_in_another_features_folder_is_not_ours(folder):
    kiro(folder, tasks=boxes("1. Lend", "2. List", "3. Sum\n  - Depends on: members/Task 2, Task 1"))
    assert read(folder, "tasks")[2]["depends"] == ["1"]
