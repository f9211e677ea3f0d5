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


@pytest.mark.parametrize("cited", ["1.貸出、2.返却", "1.대출, 2.반납", "1全体, 2全体"])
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


@pytest.mark.parametrize(("label", "is_learnt"), [("Vorher", True), ("Wymaga", True), ("Related", False)])
def test_a_label_that_only_names_earlier_tasks_gives_dependencies(folder, label, is_learnt):
    tasks = "".join(f"- [ ] T00{number + 1} List\n  - {label}: T00{number}\n" for number in (1, 2, 3))
    assert read(speckit(folder, tasks=FIRST + tasks), "tasks")[3]["depends"] == ["T003"] * is_learnt


def test_a_label_that_names_later_tasks_too_gives_none(folder):
    tasks = "".join(f"- [ ] T00{number} List\n  - Pair: T00{number ^ 1}\n" for number in range(2, 8))
    assert not any(each["depends"] for each in read(speckit(folder, tasks=FIRST + tasks), "tasks"))


TWO_STORIES = f"### User Story 2 - Return\nText.\n\n{SPEC}"


@pytest.mark.parametrize(
    ("tasks", "traces"),
    [
        ("- [ ] T001 [US1] Lend, with no button yet (added in US2)", ["US1"]),
        ("- [ ] T001 Set up\n\n| When | Tasks |\n|-|-|\n| After US1 | T001 |", []),
    ],
)
def test_a_story_that_a_task_does_not_deliver(folder, tasks, traces):
    assert read(speckit(folder, TWO_STORIES, tasks), "tasks")[0]["traces"] == traces


def test_a_story_that_a_remark_gives_to_other_tasks(folder):
    speckit(folder, TWO_STORIES, f"{FIRST}\n## Notes\nUS2 is covered entirely by T001.")
    assert levels(folder) == []


def test_a_priority_that_groups_stories_is_none(folder):
    speckit(folder, "### P1 (first)\n#### P1: Borrow\nText.\n#### P1: Return\nText.")
    assert [each for each in ids(folder, "requirements") if each.startswith("US")] == ["US1", "US2"]


@pytest.mark.parametrize(("name", "expected"), [("spec-phase2", []), ("summary", ["warning P1 tasks.md:1"])])
def test_a_second_spec_defines_though_it_repeats_ids(folder, name, expected):
    speckit(folder, tasks="- [ ] T001 [US1] Lend (FR-007)", **{name: SPEC + "- **FR-007**: It MUST renew."})
    assert levels(folder) == expected


def test_a_list_below_a_label_is_its_text(folder):
    speckit(folder, f"{SPEC}\n**FR-003 - Names**:\n- MUST be short\n- MUST be unique")
    assert (levels(folder), "unique" in read(folder, "requirements")[-1]["text"]) == ([], True)


def test_a_summary_by_phase_is_no_second_plan(folder):
    plan = "## Phase 1: A\n- [x] T001 [US1] Lend\n## Phase 2: B\n- [x] T002 List\n"
    again = "## Übersicht\n### Phase 1\n- [x] T001 Leihen\n### Phase 2\n- [x] T002 Zeigen"
    assert levels(speckit(folder, tasks=plan + again)) == ["warning P5 tasks.md:7"]


def test_a_task_that_is_glued_to_another(folder):
    speckit(folder, tasks="- [ ] T001 [US1] Lend- [ ] T002 List\n- [ ] T003 Parse `a- [ ] T9`")
    assert folder.found() == ["SPEC2 tasks.md:1:22"]


def test_an_empty_bullet_makes_no_heading(folder):
    kiro(folder, tasks=f"{citing('1')}\n [-] 2. List\n-\n\n- [x] 2. List\n- [ ] 3. Sum")
    assert ids(folder, "tasks") == ["1", "2", "3"]


@pytest.mark.parametrize(
    ("below", "expected"),
    [
        ("_Note: Deferred to phase 3_", []),
        ("Skipped: no device", []),
        ("Deferred loading of lists", ["SPEC3"]),
    ],
)
def test_a_sub_task_that_is_left_for_later(folder, below, expected):
    kiro(folder, tasks=f"- [x] 1. Lend\n- [ ] 1.1 Test\n  - {below}\n  - _Requirements: 1_")
    assert [each["rule"] for each in folder.findings()] == expected


@pytest.mark.parametrize(("box", "expected"), [("x", []), (" ", ["warning DOC3 spec.md:1"])])
def test_a_spec_of_prose_whose_work_is_finished(folder, box, expected):
    assert levels(speckit(folder, "We lend seeds.\n\nAnd list them.", f"- [{box}] T001 Lend")) == expected


@pytest.mark.parametrize("mark", [" a ", " à ", " bis ", "至", "から"])
def test_a_range_in_other_languages(folder, mark):
    speckit(folder, SPEC + "- **FR-003**: It MUST sum.", f"- [ ] T001 Lend (FR-001{mark}FR-003)")
    assert read(folder, "tasks")[0]["traces"] == ["FR-001", "FR-002", "FR-003"]


@pytest.mark.parametrize("title", ["Future work", "将来の課題"])
def test_a_chapter_of_future_work_has_no_criteria(folder, title):
    assert ids(kiro(folder, f"## 1. Lend\n- {SHALL}\n## 2. {title}\n- Fees"), "requirements") == ["1.1"]


def test_a_story_that_a_remark_puts_off_by_its_full_name(folder):
    speckit(folder, TWO_STORIES, f"{FIRST}\n## Order\n- **User Story 2 (Phase 4)**: DEFERRED")
    assert levels(folder) == []


def tlc(folder, spec, tasks):
    return folder.write(".specs/features/a/spec.md", spec).write(".specs/features/a/tasks.md", tasks)


def table(*rows):
    return "| Id | Story |\n|-|-|\n" + "".join(f"| {row} |\n" for row in rows)


LOANS = table("LOAN-01 | P1: Lend", "LOAN-02 | P1: List")


def test_a_second_table_of_the_same_ids_defines_nothing(folder):
    variables = "- `APP_E2E_DATA`: a folder\n- `APP_E2E_TOKEN_FILE`: a file\n"
    tlc(folder, f"## Today\n{variables}## Stories\n{LOANS}\n## Status\n{LOANS}", "### T1: Lend")
    assert ids(folder, "requirements") == ["LOAN-01", "LOAN-02"]


def test_a_matrix_of_tasks_with_one_letter(folder):
    tlc(folder, LOANS, "### A1: Lend\n### A2: List\n## Map\n" + table("LOAN-01 | A1, A2", "LOAN-02 | A2"))
    assert [each["tasks"] for each in read(folder, "requirements")] == [["A1", "A2"], ["A2"]]


@pytest.mark.parametrize(("cited", "expected"), [("", []), (", LOAN-03", ["warning P3 spec.md:6"])])
def test_a_priority_that_is_not_planned_yet(folder, cited, expected):
    spec = f"{LOANS}| LOAN-03 | P2: Renew |\n| LOAN-04 | P2: Fees |"
    assert levels(tlc(folder, spec, f"### T1: Lend\n**Requirement**: LOAN-01, LOAN-02{cited}")) == expected


def test_the_title_of_a_row_is_its_first_phrase(folder):
    tlc(folder, LOANS, "| Id | What | Where |\n|-|-|-|\n| T1 | Add the form | src/forms/lending/form.tsx |")
    assert read(folder, "tasks")[0]["title"] == "Add the form"


@pytest.mark.parametrize(
    "more",
    [
        "".join(f"- `[P{number}]` = a priority\n" for number in (1, 2, 3)),
        "- [ ] P1-003 Sum\n  - Design ref: §1.1",
    ],
)
def test_a_legend_and_a_section_of_the_design_are_not_unread(folder, more):
    tasks = "- [ ] P1-001 Lend\n  - _Requirements: 1_\n- [ ] P1-002 List\n\n## More\n"
    assert levels(kiro(folder, tasks=tasks + more)) == []


@pytest.mark.parametrize("wrap", ["`", "**"])
def test_a_box_in_code_or_bold(folder, wrap):
    tasks = "- `[x]` = done\n\n## Phase 1: Start\n- `[x]` Lend\n- `[ ]` List".replace("`", wrap)
    assert [(each["title"], each["done"]) for each in read(speckit(folder, tasks=tasks), "tasks")] == [
        ("Lend", True),
        ("List", False),
    ]


def test_a_file_after_a_dash_ends_no_range(folder):
    speckit(folder, tasks=f"{FIRST}  - **Traces**: FR-001 — *002_loans.sql*")
    assert (read(folder, "tasks")[0]["traces"], levels(folder)) == (["US1", "FR-001"], [])


def test_stories_are_what_the_phases_are_named_after(folder):
    spec = "### Journey 1: Borrow\nText.\n### Journey 2: Return\nText.\n### Option 1\nText."
    speckit(folder, spec, "## Phase 3: Journey 1\n- [ ] T001 [J1] Lend")
    assert [each["tasks"] for each in read(folder, "requirements")] == [["T001"], []]


def test_a_story_with_a_second_id(folder):
    speckit(folder, "### User Story 1 - Borrow\n**ID**: US-DESK-01\n\nText.", "- [ ] T001 [US-DESK-01] Lend")
    assert read(folder, "requirements")[0]["tasks"] == ["T001"]


@pytest.mark.parametrize(
    ("remark", "level"), [("（late-fees）", "warning"), (" (fees spec)", "warning"), (" (fees)", "error")]
)
def test_a_criterion_of_a_neighbour_earns_no_error(folder, remark, level):
    assert levels(kiro(folder, tasks=citing(f"1, 1.9{remark}"))) == [f"{level} P1 tasks.md:2"]


def test_a_spec_that_was_left_in_another_folder(repo):
    repo.write("specs/001-seeds/tasks.md", FIRST).write("specs/001-seeds/plan.md", "# Plan")
    assert levels(repo) == ["error P1 tasks.md:1"]
    (found,) = repo.write("drafts/001-seeds/spec.md", SPEC).findings()
    assert (found["level"], "Move drafts/001-seeds/spec.md here." in found["message"]) == ("warning", True)


@pytest.mark.parametrize(
    ("cited", "expected"),
    [
        ("PRD-1 AC2", [2]),
        ("PRD-1 AC1-AC3", [1, 2, 3]),
        ("PRD-1 (AC1, AC3-4)", [1, 3, 4]),
        ("PRD-1", [1, 2, 3, 4]),
    ],
)
@pytest.mark.parametrize("form", ["| Id | Task | Why |\n|-|-|-|\n| T001 | Lend | {} |", citing("{}")])
def test_criteria_of_a_requirement_by_their_places(folder, form, cited, expected):
    kiro(folder, "### PRD-1: Lend\n" + f"- {SHALL}\n" * 4, form.format(cited))
    traced = [each["id"] for each in read(folder, "requirements") if each["tasks"]]
    assert traced == [f"PRD-1.{number}" for number in expected]


def test_a_learnt_label_has_a_plural(folder):
    tasks = "- [ ] T002 A. Beroende: T001\n- [ ] T003 B. Beroende: T002\n- [ ] T004 C. Beroenden: T002, T003"
    assert read(speckit(folder, tasks=FIRST + tasks), "tasks")[3]["depends"] == ["T002", "T003"]


def test_several_mappings_in_one_line(folder):
    speckit(folder, tasks="- [ ] T001 Lend\n- [ ] T002 List\n\n## Map\n- FR-001 => T001, FR-002 => T002")
    assert [each["traces"] for each in read(folder, "tasks")] == [["FR-001"], ["FR-002"]]


def test_a_checkpoint_ends_a_task_that_is_only_a_line(folder):
    speckit(
        folder, tasks="T001. [US1] Lend\n\nT002. [US1] List\n\nCheckpoint: it lends\n\nDependencies: T001"
    )
    assert [each["depends"] for each in read(folder, "tasks")] == [[], []]


@pytest.mark.parametrize(
    ("requirements", "expected"),
    [
        ("### REQ-1: 借出\n- **现状**：无\n- **验收**：\n  - 可借\n  - 可还", ["可借", "可还"]),
        ("### REQ-1: 借出\n- 可借\n## 验收标准\n1. 可还", ["可借", "可还"]),
    ],
)
def test_criteria_under_a_chinese_label(folder, requirements, expected):
    assert [each["text"] for each in read(kiro(folder, requirements), "requirements")] == expected


def test_a_version_is_no_trace(folder):
    assert levels(speckit(folder, tasks=f"{FIRST}  - Check the Go version requirement: 1.25 or later")) == []


def test_a_lone_story_needs_no_number(folder):
    assert levels(speckit(folder, "## User Story\nI borrow.\n\n- **FR-001**: It MUST lend.")) == []


def test_the_quoted_request_may_hold_a_question(folder):
    header = '**Status**: Draft\n**Input**: User description: "Lend [NEEDS CLARIFICATION: for how long?]"\n\n'
    assert levels(speckit(folder, header + SPEC)) == []


@pytest.mark.parametrize(("opening", "series"), [("US-", "US-"), ("Requirement ", "")])
def test_a_bold_line_with_an_id_heads_its_criteria(folder, opening, series):
    steps = "- WHEN a packet is lent\n- THE SYSTEM SHALL note it\n- THE SYSTEM SHALL count it\n"
    text = f"## Stories\n\n**{opening}1: Lend**\n{steps}\n**{opening}2: List**\n{steps}"
    kiro(folder, text, citing(f"{series}1, {series}2"))
    expected = [series + each for each in ("1.1", "1.2", "2.1", "2.2")]
    assert (ids(folder, "requirements"), levels(folder)) == (expected, [])


@pytest.mark.parametrize(
    "more",
    [
        "## Risk Assessment\n### R1: High\n- Mice\n## Deployment Plan\n### DP1: Staging\n- A shelf",
        "## Matrix\n| Id | Name |\n|-|-|\n| REQ-001 | Lend |",
    ],
)
def test_what_follows_the_requirements_is_none(folder, more):
    assert ids(kiro(folder, REQUIREMENTS + more), "requirements") == ["1.1", "1.2"]


def test_a_closing_checklist_below_tasks_without_numbers(folder):
    tasks = "## Work\n- [x] Lend\n- [x] 99.9% of loans\n- [x] Sum\n## Review Checklist\n- [x] It builds"
    assert ids(speckit(folder, tasks=tasks), "tasks") == ["#1", "#2", "#3"]


@pytest.mark.parametrize(
    ("own", "expected"), [("", []), ("  - Write the form\n", ["warning SPEC3 tasks.md:6"])]
)
def test_a_checkpoint_below_a_title_of_optional_tasks(folder, own, expected):
    tasks = f"{citing('1').replace(' ]', 'x]')}- [ ] 2. Tests\n{own}  - [ ]* 2.1 Test\n- [x] 3. Checkpoint"
    assert levels(kiro(folder, tasks=tasks)) == expected


@pytest.mark.parametrize("gutter", ["{:6}|", "{0:6}|{0:6}|", "{:6}→", "{:6}\t", "{}: "])
def test_tasks_that_were_pasted_with_their_line_numbers(folder, gutter):
    pasted = "".join(f"{gutter.format(n)}- [ ] T00{n} [US1] Lend\n" for n in (1, 2))
    speckit(folder, tasks=f"{pasted}\n## Later\n- [ ] T003 [US1] List (depends on T001, T002)")
    assert levels(folder) == ["warning DOC3 tasks.md:1"]
    assert "Remove the line numbers" in folder.findings()[0]["message"]


@pytest.mark.parametrize(
    "steps", ["- note it\n- count it", "1. note it\n2. count it", "\n* note it\n* count it"]
)
@pytest.mark.parametrize("heading", ["### Requirement 1: Lend", "## OAuth Scopes"])
def test_a_criterion_goes_on_in_the_list_below_its_colon(folder, heading, steps):
    kiro(folder, f"{heading}\n\n1.1. WHEN it is lent THEN the shelf SHALL:\n{steps}\n\n1.2. {SHALL}")
    first, second = read(folder, "requirements")
    assert (first["id"], second["id"], levels(folder)) == ("1.1", "1.2", [])
    assert first["text"].endswith("SHALL: note it count it")


@pytest.mark.parametrize(
    ("below", "expected"), [("- note it", []), ("", ["warning EARS3 requirements.md:2"])]
)
def test_a_response_in_the_list_below_a_paragraph(folder, below, expected):
    assert levels(kiro(folder, f"### Requirement 1: Lend\nThe shelf SHALL:\n{below}")) == expected


@pytest.mark.parametrize(
    "word", ["用户故事(User Story)", "Historia de Usuario (User Story)", "사용자 스토리(Story)"]
)
def test_a_word_with_its_translation(folder, word):
    speckit(folder, SPEC.replace("User Story", word))
    assert (ids(folder, "requirements")[0], levels(folder)) == ("US1", [])


def test_the_phases_of_a_spec_are_no_stories(folder):
    tasks = (
        "## Phase 1: Shelf (week 1)\n## Phase 2: Loans\n- [ ] T001 Lend\n## Phase 3: Polish\n- [ ] T002 Tidy"
    )
    speckit(folder, "- **FR-001**: It MUST lend.\n\n### Phase 1: Shelf\n### Phase 2: Loans", tasks)
    assert (ids(folder, "requirements"), levels(folder)) == (["FR-001"], [])


def test_bullets_that_open_with_r_and_a_number(folder):
    kiro(
        folder,
        "## Functional requirements\n- **R1 — Lend.** It lends.\n- **R2 — List.** It lists.",
        citing("R1, R2"),
    )
    assert (ids(folder, "requirements"), levels(folder)) == (["R1", "R2"], [])


@pytest.mark.parametrize(
    ("said", "expected"), [("FR-033 (spec-070)", []), ("FR-033", ["warning P1 tasks.md:1"])]
)
def test_an_id_that_the_spec_borrows_from_another(folder, said, expected):
    speckit(folder, f"The order is that of {said}.\n\n{SPEC}", "- [ ] T001 [US1] Test the order (FR-033)")
    assert levels(folder) == expected


def test_criteria_that_ran_together_are_one_finding(folder):
    kiro(folder, f"### Requirement 1: Lend\n{SHALL} 2. {SHALL} 3. {SHALL}", citing("1.1, 1.2, 1.3"))
    assert levels(folder) == ["warning P1 tasks.md:2"]
    assert "are no numbered list, and nothing answers to 1.2, 1.3." in folder.findings()[0]["message"]


@pytest.mark.parametrize("text", ["验证覆盖范围：10+种格式，30+测试用例", "Test it. Validates: 30+ cases"])
def test_a_least_number_is_no_id(folder, text):
    assert levels(speckit(folder, tasks=f"- [ ] T001 [US1] {text}")) == []


def test_numbers_after_a_slash_need_no_zero(folder):
    speckit(folder, SPEC.replace("FR-0", "FR-2"), "- [ ] T001 Lend (FR-201/202)")
    assert read(folder, "tasks")[0]["traces"] == ["FR-201", "FR-202"]


@pytest.mark.parametrize("needs", ["T001의 저장 부분에 의존", "T001の型定義に依存"])
def test_a_dependency_on_a_part_of_a_task(folder, needs):
    speckit(folder, tasks=f"{FIRST}- [ ] T002 List ({needs})")
    assert read(folder, "tasks")[1]["depends"] == ["T001"]


@pytest.mark.parametrize(
    ("end", "expected"), [("*", []), (" *", []), (" tests/*", ["warning SPEC3 tasks.md:4"])]
)
def test_a_star_at_the_end_marks_an_optional_task(folder, end, expected):
    tasks = f"{citing('1').replace(' ]', 'x]')}- [ ] 2. Test loans{end}\n- [x] 3. Checkpoint"
    assert levels(kiro(folder, tasks=tasks)) == expected


def test_notes_on_order_with_prefixed_tasks(folder):
    tasks = "- [ ] NL-T001 [US1] Lend\n- [ ] NL-T002 List\n## Dependencies\nFirst NL-T001, then NL-T003."
    assert levels(speckit(folder, tasks=tasks)) == ["warning SPEC4 tasks.md:4"]


def test_a_heading_about_a_story_is_not_the_story(folder):
    speckit(folder, f"### User Story 1 Completion (May)\nDone.\n{SPEC}")
    assert (read(folder, "requirements")[0]["line"], levels(folder)) == (3, [])


def test_scenarios_that_the_plan_calls_stories(folder):
    speckit(
        folder, SPEC.replace("User Story 1 -", "Scenario 1:"), f"## Phase 3: User Story 1 - Borrow\n{FIRST}"
    )
    assert (ids(folder, "requirements")[0], levels(folder)) == ("US1", [])


def test_prose_that_only_looks_like_an_id(folder):
    assert levels(speckit(folder, f"{SPEC}\nFR-003 … FR-005 were put off.")) == []
    assert levels(kiro(folder, f"### Requirement 1\n1.1. {SHALL}\n\n1.2. {SHALL}\n- 1v1 Arena")) == []


def test_a_file_that_is_only_loaded_is_not_shared(folder):
    tasks = (
        "- [ ] T001 [P] [US1] `src/shelf.py`: load `data/seeds.yaml`\n- [ ] T002 [P] Fill `data/seeds.yaml`"
    )
    assert levels(speckit(folder, tasks=tasks)) == []
