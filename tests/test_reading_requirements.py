"""What defines a requirement or a story, and what only looks as if it did."""

import pytest

from test_reading import FIRST, SHALL, SPEC, SPECKIT, ids, kiro, levels, read, speckit
from test_reading_plans import boxes


@pytest.mark.parametrize("mark", [" — ", " - ", " "])
def test_bold_ids_on_following_lines_are_each_defined(folder, mark):
    spec = SPEC + "\n" + "\n".join(f"**NFR-{each}**{mark}Pages load at once." for each in "123")
    assert ids(speckit(folder, spec), "requirements")[3:] == ["NFR-1", "NFR-2", "NFR-3"]


@pytest.mark.parametrize("title", ["Non-functional / security", "Nonfunctional requirements (draft)"])
def test_a_general_list_may_have_more_in_its_title(folder, title):
    kiro(folder).append(".kiro/specs/seeds/requirements.md", f"\n## {title}\n- It is quiet.\n")
    assert ids(folder, "requirements") == ["1.1", "1.2", "NFR.1"]


def test_plain_ids_under_acceptance_criteria_are_requirements(folder):
    speckit(folder, f"{SPEC}## 8. Critérios de aceite\n- CA-1: empresta\n- CA-2: lista\n")
    assert ids(folder, "requirements")[3:] == ["CA-1", "CA-2"]


def test_the_boundary_context_holds_no_criteria(folder):
    kiro(folder).append(".kiro/specs/seeds/requirements.md", "## Boundary Context\n- It shall not sell.\n")
    assert ids(folder, "requirements") == ["1.1", "1.2"]


def test_a_range_of_levels_makes_no_requirements_of_them(folder):
    speckit(folder, f"{SPEC}## Terms\n- L1-L6: the levels\n\n#### L3 and below\n")
    assert ids(folder, "requirements") == ["US1", "FR-001", "FR-002"]


@pytest.mark.parametrize(
    ("text", "count"), [("系统必须存储种子", 1), ("El sistema DEBE prestar", 1), ("Open", 0)]
)
def test_an_id_that_obliges_again_is_defined_twice(folder, text, count):
    speckit(folder, f"{SPEC}## Data\n- **FR-001**: {text}\n")
    assert levels(folder, "--select", "P5") == ["error P5 spec.md:7"] * count


def test_a_label_of_criteria_may_name_a_product(folder):
    labelled = (f"#### Acceptance Criteria ({each})\n1. {SHALL}\n" for each in ("Node.js", "Go"))
    assert ids(kiro(folder, "### Requirement 1\n" + "".join(labelled)), "requirements") == ["1.1", "1.2"]


@pytest.mark.parametrize(("count", "found"), [(2, []), (3, ["warning DOC3 spec.md:4"])])
def test_requirements_with_no_id_beside_stories_are_reported(folder, count, found):
    speckit(folder, "### User Story 1 - Borrow\nText.\n## Requirements\n" + "- It MUST lend.\n" * count)
    assert levels(folder) == found


def test_the_trace_shows_the_other_ids_that_were_read(folder):
    speckit(folder, f"{SPEC}## Assumptions\n- A1: It is dry.\n- A2: It is cool.\n")
    assert [(each["id"], each["line"]) for each in read(folder, "other_ids")] == [("A1", 7), ("A2", 8)]
    assert "  also defines A1, A2\n" in folder.run("trace").stdout


def test_a_heading_about_a_screen_defines_nothing(folder):
    about = "#### SCR-4 and its buttons\n- It has two\n"
    kiro(folder, f"### REQ-1: Lend\n1. {SHALL}\n{about}### REQ-2: List\n1. {SHALL}\n{about}")
    assert folder.found("--select", "P5") == []


def test_a_chapter_about_the_project_has_no_criteria_and_earns_no_error(folder):
    chapters = "## 1. Executive Summary\n- Good\n## 2. Lending\n- It lends\n## 3. Timeline\n- Week one\n"
    kiro(folder, chapters, "- [ ] 1. Lend\n  - _Requirements: 2.1, 3.1_\n")
    assert ids(folder, "requirements") == ["2.1"]
    assert levels(folder) == ["warning P1 tasks.md:2"]


def test_a_japanese_requirement_may_open_with_a_count(folder):
    assert ids(speckit(folder, "- FR-1 3袋まで貸せる。\n- FR-2 返却できる。\n"), "requirements") == [
        "FR-1",
        "FR-2",
    ]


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
    assert ids(speckit(folder, spec, tasks), "tasks") == ["T-001-000", "T-001-000-001", "T-001-000-002"]
    assert folder.found("--select", "P1,DOC3") == []


def test_a_heading_over_a_range_of_requirements_is_none(folder):
    kiro(folder, f"## REQ-001 to REQ-020: Loans\n### REQ-001: Lend\n1. {SHALL}\n")
    assert folder.found("--select", "P5") == []


@pytest.mark.parametrize("title", ["非機能要件", "Requisitos não funcionais"])
def test_qualities_are_read_under_a_translated_heading(folder, title):
    kiro(folder, f"### Requirement 1\n1. {SHALL}\n## {title}\n- A\n- B\n")
    assert ids(folder, "requirements") == ["1.1", "NFR.1", "NFR.2"]


def test_labelled_bullets_that_oblige_in_portuguese_are_criteria(folder):
    bullets = "- **Ubiquitous:** Ele DEVE emprestar\n- **Event-driven:** Ele DEVE listar\n"
    kiro(folder, f"### Requisito 1: A\n{bullets}### Requisito 2: B\n{bullets}")
    assert ids(folder, "requirements") == ["1.1", "1.2", "2.1", "2.2"]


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


def test_a_bold_line_may_detail_a_listed_requirement(folder):
    assert levels(speckit(folder, f"{SPEC}## Details\n**FR-002: Lists**\n- They MUST be sorted\n")) == []


@pytest.mark.parametrize(("again", "found"), [("12", []), ("23", ["warning P5 spec.md:5"])])
def test_a_chapter_that_sorts_requirements_by_story_defines_none(folder, again, found):
    first, second = ("".join(f"### US{each} — Lend\n" for each in names) for names in ("12", again))
    speckit(folder, f"## Stories\n{first}## Requirements\n{second}")
    assert levels(folder, "--select", "P5") == found


def test_assumptions_with_ids_are_no_requirements(folder):
    speckit(folder, f"{SPEC}## Assumptions\n- **A-001**: It is dry.\n- **A-002**: It is cool.\n")
    assert ids(folder, "other_ids") == ["A-001", "A-002"]


def test_a_heading_about_a_standard_is_no_requirement(folder):
    kiro(
        folder, f"### Requirement 1\n#### Acceptance Criteria\n1. {SHALL}\n##### ISO-8601 dates\n2. {SHALL}\n"
    )
    assert ids(folder, "requirements") == ["1.1", "1.2"]


def test_an_archived_openspec_delta_is_no_spec_kit_feature(folder):
    speckit(folder).write("openspec/archive/2026-01-01-fees/specs/001-seeds/spec.md", "It MUST charge.\n")
    assert [each["path"] for each in folder.json("trace")["units"]] == ["specs/001-seeds"]


def test_a_heading_torn_within_its_word_is_one_finding(folder):
    torn = f"{SHALL}\n### Req\nuirement 2\n\n#### Acceptance Criteria\n1. {SHALL}\n"
    kiro(folder, f"### Requirement 1\n1. {torn}", "- [ ] 1. Lend\n  - _Requirements: 1.1, 2.1_\n")
    assert levels(folder) == ["warning DOC3 requirements.md:4"]


def test_requirements_with_a_title_and_no_id_are_reported(folder):
    speckit(folder, SPEC + "## Added\n" + "".join(f"### Requirement: {each}\n借出。\n" for each in "ABC"))
    assert levels(folder) == ["warning DOC3 spec.md:7"]


def test_functional_requirements_with_no_id_below_further_headings_are_reported(folder):
    speckit(
        folder, f"### User Story 1 - Borrow\nText.\n## Functional Requirements\n### Desk\n{boxes(*'ABC')}"
    )
    assert levels(folder) == ["warning DOC3 spec.md:5"]


def test_a_field_may_give_a_story_several_ids(folder):
    spec = "### User Story 1 - Borrow\n\n**IDs**: US-DESK-01, US-DESK-02\n"
    speckit(folder, spec, boxes("T001 [US-DESK-01] Lend", "T002 [US-DESK-02] List"))
    assert [each["traces"] for each in read(folder, "tasks")] == [["US1"], ["US1"]]


def test_a_quotation_of_another_specs_requirement_is_no_second_definition(folder):
    assert levels(speckit(folder, f'- **FR-001**: "The desk MUST open at nine"\n\n{SPEC}')) == []


@pytest.mark.parametrize(("chapter", "found"), [("Lending", ["DOC3 spec.md:5:1"]), ("Key Entities", [])])
def test_requirements_with_no_ids_in_chapters_of_their_own_are_reported(folder, chapter, found):
    spec = f"### User Story 1 - Borrow\nText.\n## Requirements\n### {chapter}\n- Lend\n- List\n- Swap\n"
    assert speckit(folder, spec).found() == found


def test_chapters_before_the_stories_only_introduce_them(folder):
    requirements = (
        "## 1. Metas\n- Menos papel\n- Menos colas\n## 2. Historias de Usuario\n### 2.1 Prestar\n- Anota\n"
        "- Avisa\n## 3. Fuera del Alcance\n- Ventas\n- Envíos\n"
    )
    assert ids(kiro(folder, requirements), "requirements") == ["2.1.1", "2.1.2"]


def test_rows_that_oblige_are_requirements_whatever_their_series(folder):
    rows = "".join(f"| SH-FR-0{each} | The shelf shall lend |\n" for each in "12")
    speckit(folder, f"### User Story 1 - Borrow\nText.\n## Lending\n| ID | Text |\n|-|-|\n{rows}")
    assert ids(folder, "requirements") == ["US1", "SH-FR-01", "SH-FR-02"]


def test_numbered_background_above_the_requirements_gives_way(folder):
    pillars = "## Pillars\n### 1. Thrift\n- Less paper\n### 2. Care\n- Dry shelves\n## Requirements\n"
    requirements = pillars + "".join(f"### {each}. Lend\n1. {SHALL}\n" for each in "123")
    kiro(folder, requirements, "- [ ] 1. Lend\n  - _Requirements: 1.1, 2.1, 3.1_\n")
    assert (ids(folder, "requirements"), folder.found()) == (["1.1", "2.1", "3.1"], [])


def test_a_number_that_only_a_second_run_has_earns_no_error(folder):
    runs = f"## Shelf\n### 1. Lend\n1. {SHALL}\n## Desk\n### 1. Ask\n1. {SHALL}\n### 2. Pay\n1. {SHALL}\n"
    kiro(folder, runs, "- [ ] 1. Lend\n  - _Requirements: 1.1, 2.1_\n  - _Requirements: 3.1_\n")
    assert levels(folder, "--select", "P1") == ["warning P1 tasks.md:2", "error P1 tasks.md:3"]


@pytest.mark.parametrize("label", ["Story ID", "User Story ID"])
def test_a_field_gives_a_story_its_second_id(folder, label):
    speckit(folder, f"### User Story 1 - Borrow\n\n**{label}**: US-012\n", "- [ ] T001 [US012] Lend\n")
    assert read(folder, "tasks")[0]["traces"] == ["US1"]


def test_a_quoted_prompt_may_list_the_requirements_first(folder):
    title = "## Functional Requirements\n"
    assert speckit(folder, f"{title}1. Lend\n2. List\n3. Swap\n## Stories\n{SPEC}{title}").found() == []


def test_a_footer_is_no_part_of_the_last_requirement(folder):
    speckit(folder, f"{SPEC}### FR-003: Swap\nIt MUST swap.\n\n---\n\nLast changed in May.\n")
    assert read(folder, "requirements")[-1]["text"] == "Swap It MUST swap."


def test_numbered_headings_below_the_label_are_parts_of_the_requirement(folder):
    parts = "".join(f"##### 1.{each} Shelf\n1. {SHALL}\n2. {SHALL}\n" for each in "12")
    kiro(
        folder,
        f"### Requirement 1\n#### Acceptance Criteria\n{parts}",
        "- [ ] 1. A\n  - _Requirements: 1.1, 1.2_",
    )
    assert (ids(folder, "requirements"), folder.found()) == (["1.1.1", "1.1.2", "1.2.1", "1.2.2"], [])


def test_a_link_to_a_ticket_is_no_requirement(folder):
    links = "".join(f"- [LIB-{each} Lend](https://tracker.example/LIB-{each})\n" for each in "78")
    assert ids(
        kiro(folder, f"## Tickets\n{links}## Needs\n### Requirement 1\n1. {SHALL}"), "requirements"
    ) == ["1.1"]


def test_numbered_headings_only_divide_criteria_that_count_on(folder):
    parts = f"##### 1.1 Shelf\n1. {SHALL}\n2. {SHALL}\n##### 1.2 Desk\n\n3. {SHALL}\n"
    kiro(folder, f"### Requirement 1\n#### Acceptance Criteria\n{parts}")
    assert ids(folder, "requirements") == ["1.1", "1.2", "1.3"]


def test_numbered_headings_beside_a_bugfixs_criteria_are_no_requirements(folder):
    guesses = "".join(f"### Hypothesis {at}: Damp\n- The lid leaks\n- The room is wet\n" for at in "12")
    kiro(folder, f"### Expected Behavior\n2.1 {SHALL}\n## Causes\n{guesses}", "- [ ] 1. Dry\n")
    assert ids(folder, "requirements") == ["2.1"]


@pytest.mark.parametrize(
    "criteria", [f"\n\t1.\t{SHALL}\n\t2.\t{SHALL} twice", f"\n\n1. {SHALL}\n2. {SHALL} twice"]
)
def test_requirements_pasted_from_a_word_processor(folder, criteria):
    pasted = (
        f"Requirement {at}: Lend\n\nUser Story: I borrow\n\nAcceptance Criteria{criteria}\n\n" for at in "12"
    )
    assert ids(kiro(folder, "".join(pasted)), "requirements") == ["1.1", "1.2", "2.1", "2.2"]


def test_criteria_count_on_through_labelled_parts(folder):
    parts = "".join(
        f"#### 1.{at} Part\nText.\n##### Acceptance Criteria\n{at * 2 - 1}. {SHALL}\n{at * 2}. {SHALL}\n"
        for at in (1, 2)
    )
    kiro(folder, f"### Requirement 1\n{parts}", "- [ ] 1. Lend\n  - _Requirements: 1.4, 1.5_\n")
    assert ids(folder, "requirements") == ["1.1", "1.2", "1.3", "1.4"]
    assert folder.found("--level", "error") == ["P1 tasks.md:2:25"]


def test_a_number_that_stands_below_a_part_is_not_surely_missing(folder):
    kiro(
        folder,
        f"### Requirement 1\n#### 1.1 Part\n1. {SHALL}\n2. {SHALL}\n",
        "- [ ] 1. Lend\n  - _Requirements: 1.2, 1.3_\n",
    )
    assert folder.found("--level", "error") == ["P1 tasks.md:2:25"]


def test_beside_named_requirements_a_numbered_chapter_of_other_matter_has_none(folder):
    named = "".join(f"- REQ-LEND-0{at}: It must lend\n" for at in "123")
    kiro(
        folder, f"## 1. Lending\n{named}## 2. Endpoints\n- `GET /loans`\n- `PUT /loans`\n", "- [ ] 1. Lend\n"
    )
    assert ids(folder, "requirements") == ["REQ-LEND-01", "REQ-LEND-02", "REQ-LEND-03"]


def test_a_bold_sentence_about_an_id_does_not_define_it(folder):
    remarks = (
        "\n## Notes\n\n- **FR-AUT-11 is met in part.** Later.\n- **FR-AUT-12 belongs elsewhere.** Later.\n"
    )
    assert ids(speckit(folder, SPEC + remarks), "requirements") == ["US1", "FR-001", "FR-002"]


@pytest.mark.parametrize(
    ("readme", "found"), [(SPEC, []), ("# Seeds\n\nAbout lending.\n", ["error P1 tasks.md:1"])]
)
def test_a_readme_that_defines_requirements_stands_for_the_spec(repo, readme, found):
    speckit(repo, plan="# Plan\n").commit()
    repo.git("mv", f"{SPECKIT}/spec.md", f"{SPECKIT}/README.md")
    repo.write(f"{SPECKIT}/README.md", readme)
    assert levels(repo, "--select", "P1", "--base", "HEAD") == found


def test_a_spec_may_be_split_into_a_folder(repo):
    story, named = SPEC.split("\n\n")
    speckit(repo, "# Seeds\n\nSee the parts.\n", **{"spec/stories": story, "spec/rules": named}).commit()
    assert (sorted(ids(repo, "requirements")), levels(repo)) == (["FR-001", "FR-002", "US1"], [])
    repo.replace(f"{SPECKIT}/spec/stories.md", "Story 1", "Story 2").stage()
    assert levels(repo, "--staged", "--select", "P1") == ["error P1 tasks.md:1"]
