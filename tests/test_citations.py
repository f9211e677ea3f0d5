"""The ids that tests and source cite, and which feature each is of."""

import pytest

from plans import DESIGN, KIRO, SPECKIT, card, kiro, speckit
from support import schema_errors

FINES, SWAPS = ".kiro/specs/late-fines/", "specs/002-swaps/"
TASKS = "- [x] 1. Lend\n  - _Requirements: 1.1_\n- [ ] 2. Renew\n  - _Requirements: 1.2_\n"


@pytest.fixture
def project(repo):
    """Two features of each format, with the same ids."""
    kiro(kiro(repo, TASKS, DESIGN), TASKS, at=FINES)
    repo.append(
        FINES + "requirements.md", "3. WHEN a fine is waived THEN the library SHALL tell the member\n"
    )
    return speckit(speckit(repo), "- [ ] T001 Swap in swaps/app.py\n- [ ] T005 Log it\n", at=SWAPS)


def links(project, *flags):
    """Each as `feature id line`."""
    report = project.json("trace", "--code", *flags)
    assert schema_errors(report, "trace") == []
    return [
        f"{unit['path'].rpartition('/')[2]} {each['id']} {cite['line']}"
        for unit in report["units"]
        for each in (*unit["requirements"], *unit["tasks"])
        for cite in each["cited_by"]
    ]


def unresolved(project):
    return [each["id"] for each in project.json("trace", "--code")["code"]["unresolved_at"]]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "x = 1  # Requirement 1.2"),
        ("a.py", '"""**Validates: Requirements 1.2**"""'),
        ("a.ts", "/* _Requirements: 1.2_ */"),
        ("a.tsx", "{/* 需求 1.2 */}"),
        ("a.go", "x := 1 // (Req 1.2)"),
        ("a.sql", "-- Exigences: 1.2"),
        ("a.vue", "<!-- 要件: 1.2 -->"),
        ("a.clj", ";; Requirement 1.2"),
        ("a.erl", "% Requirement 1.2"),
        ("a.ml", "(* Requirement 1.2 *)"),
        ("Dockerfile", "# Requirement 1.2"),
        ("a.unheard", "// Requirement 1.2, 30 seconds"),
        ("a.test.js", "it('renews (Requirement 1.2)', () => {})"),
        ("ATest.java", '@DisplayName("Requirement 1.2")'),
        ("ATests.cs", '[Trait("Covers", "Requirement 1.2")]'),
    ],
)
def test_any_language(project, path, text):
    assert links(project.write(path, f"{text}\n// Feature: loans\n")) == ["loans 1.2 1"]


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", 'label = "Requirement 1.2"'),
        ("a.py", 'sample = """\n# Requirement 1.2\n"""'),
        ("a.test.js", "const sample = `\n// Requirement 1.2\n`;"),
        ("a.test.js", "expect(page).toHaveText('Requirement 1.2');"),
        ("a.js", "// Requirement 1.2%"),
        ("a.js", "// Requirement 1.2 " + "x" * 3000),
        ("a.md", "<!-- Requirement 1.2 -->"),
        ("node_modules/a/a.js", "// Requirement 1.2"),
        ("tests/fixtures/a.js", "// Requirement 1.2"),
    ],
)
def test_what_is_no_citation(project, path, text):
    project.write(path, f"// Feature: loans\n{text}\n")
    assert (links(project), unresolved(project)) == ([], [])


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Requirements: 1.1, 1.3", "1.1 1.3"),
        ("Requirements 1.1-1.3", "1.1 1.2 1.3"),
        ("Requirements 1.1 (due), 1.2 and 1.3", "1.1 1.2 1.3"),
        ("Requirement 1", "1.1 1.2 1.3"),
        ("Task 2", "2"),
    ],
)
def test_lists_ranges_groups_and_tasks(project, text, ids):
    assert links(project.write("a.py", f"# late-fines: {text}")) == [
        f"late-fines {each} 1" for each in ids.split()
    ]


@pytest.mark.parametrize("text", ["spec 002 FR-001", "FR-001 (specs/002-swaps/spec.md)", "002-swaps: FR-001"])
def test_the_line_names_the_feature(project, text):
    assert links(project.write("a.py", f"# specs/001-shelf\n# {text}")) == ["002-swaps FR-001 2"]


def test_the_nearest_tag_names_it(project):
    gap = "\n" * 40
    text = f"# Feature: loans\n# Req 1.1{gap}# Req 1.2\n# Feature: late-fines{gap}# Req 1.1\n"
    assert links(project.write("a.py", text)) == ["late-fines 1.2 42", "loans 1.1 2"]
    assert unresolved(project) == ["1.1"]


def test_a_tag_far_down_does_not_outvote_the_head_of_the_file(project):
    project.write("a.py", "# Req 1.1, of the\n# late-fines spec" + "\n" * 40 + "# Feature: loans")
    assert links(project) == []


def test_a_propertys_title_names_it(project):
    project.write("a.py", "# Property 2: Renewal moves the date\n# Validates: Requirements 1.2")
    assert links(project) == ["loans 1.2 2"]


def test_a_task_with_that_id_names_the_file(project):
    project.write("shelf/loans.py", "# T005").write("shelf/other.py", "# T005")
    assert (links(project), unresolved(project)) == (["001-shelf T005 1"], ["T005"])


@pytest.mark.parametrize(
    ("task", "path", "is_linked"),
    [
        ("Create `desk/due.py`", "desk/due.py", True),
        ("Create the LoanDesk class", "tests/test_loan_desk.py", True),
        ("Create `desk/due.py`", "other/due.js", False),
        ("Create the Desk class", "desk.py", False),
    ],
)
def test_a_task_that_traces_the_id_names_the_file(project, task, path, is_linked):
    project.replace(KIRO + "tasks.md", "Lend", task).write(path, "# Req 1.1\n# Req 1.2")
    assert links(project) == ["loans 1.1 1"] * is_linked


def test_not_if_another_feature_suits_the_place_better_or_the_file_has_strange_ids(project):
    project.replace(KIRO + "tasks.md", "Lend", "Create `desk/due.py`")
    project.replace(FINES + "requirements.md", "a loan starts", "a weekly payment arrives")
    assert links(project.write("desk/due.py", "def weekly_payment(): ...  # Req 1.1")) == []
    assert links(project.write("desk/due.py", "# Req 1.1\n# Req 13.12")) == []
    assert links(project.write("desk/due.py", "# Req 1.1\n# Of specs/001-shelf and specs/002-swaps")) == []


@pytest.mark.parametrize("path", ["tests/LateFinesTest.java", "src/late_fines/desk.py"])
def test_the_path_names_the_feature(project, path):
    assert links(project.write(path, "// Req 1.1")) == ["late-fines 1.1 1"]


def test_a_passing_remark_further_down_names_nothing(project):
    assert links(project.write("a.py", "# FR-001" + "\n" * 40 + "# Unlike feature 002, it waits.")) == []


def test_the_numbered_assertions_of_a_test_are_no_properties(project):
    project.write(
        "a.py", "# Feature: loans\n# Property 1: each loan is due some day\n# Property 2: count is positive"
    )
    assert unresolved(project) == ["2"]


def test_a_lone_feature_is_not_taken_for_granted(repo):
    """Code often cites a spec that was never committed."""
    kiro(repo, TASKS).write("a.py", "def record_loan(due_date): ...  # Requirement 1.1")
    assert (links(repo), unresolved(repo)) == ([], ["1.1"])


def test_a_list_is_of_one_feature(project):
    assert links(project.write("shelf/loans.py", "# T001, T005")) == ["001-shelf T001 1", "001-shelf T005 1"]


def test_a_number_that_the_tasks_contradict_is_worth_nothing(project):
    project.write("shelf/loans.py", "# spec 002 T005")
    assert (links(project), unresolved(project)) == ([], ["T005"])


def test_the_file_names_one_feature(project):
    project.write("tests/test_a.py", '"""See specs/002-swaps/."""\n\n\ndef test_fr_001_is_kept(): ...\n')
    assert links(project) == ["002-swaps FR-001 4"]
    project.append("tests/test_a.py", "# And specs/001-shelf/.\n")
    assert links(project) == []


def test_only_one_feature_has_the_id_and_it_speaks_of_the_same_thing(project):
    assert links(project.write("a.py", "def waive_fine(member): ...  # Req 1.3")) == ["late-fines 1.3 1"]
    assert links(project.write("a.py", "def resize_window(): ...  # Req 1.3")) == []
    assert links(project.write("a.py", "def waive_fine(member): ...  # Req 1.3\n# Req 7.1")) == []


def test_a_tag_of_an_unknown_feature_stops_the_search(project):
    project.write("a.py", "# Feature: old-fines\ndef waive_fine(member): ...  # Req 1.3")
    assert (links(project), unresolved(project)) == ([], ["1.3"])


def test_what_cannot_be_resolved_is_counted_and_never_guessed(project):
    project.write("a.py", "# Requirement 1.1\n# FR-001\n")
    assert links(project) == []
    assert "Linked 0 citations in the code. Left out 2 whose spec" in project.run("trace", "--code").stdout


def test_naming_one_feature_does_not_make_its_ids_unique(project):
    project.write("a.py", "def record_loan(due_date): ...  # Requirement 1.1")
    assert links(project, KIRO) == []


def test_the_ids_of_the_other_formats(repo):
    card(repo, "TSK-1")
    repo.write(".specs/features/a/requirements.md", "### ac-lend-book: Lend\n")
    repo.write("openspec/specs/desk/spec.md", "## Requirements\n\n### Requirement: Due dates\nIt SHALL.\n")
    repo.write("a.py", "# FR-1\n# TSK-1\n# ac-lend-book, ac-power\n# Requirement: Due dates\n")
    assert sorted(links(repo)) == [
        ".work FR-1 1",
        ".work TSK-1 2",
        "a ac-lend-book 3",
        "openspec Due dates 4",
    ]


@pytest.mark.parametrize("saved", ["utf-8", "utf-8-sig", "cp1252"])
@pytest.mark.parametrize("is_tracked", [True, False])
def test_a_file_as_windows_saves_it(project, saved, is_tracked):
    project.write("a.cs", "// Feature: loans, café\r\n// Requirement 1.2\r\n".encode(saved))
    assert links(project.stage() if is_tracked else project) == ["loans 1.2 2"]


def test_under_an_ascii_locale(project):
    project.write("a.py", "# Feature: loans\n# 需求 1.2\n").stage()
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "code a.py:2" in project.process("specplumb", "trace", "--code", env=locale).stdout


def test_outside_git_and_with_an_excluded_folder(folder):
    kiro(folder, TASKS).write("a.py", "# Feature: loans, Req 1.1").write(
        "old/a.py", "# Feature: loans, Req 1.2"
    )
    assert links(folder.write(".specplumb.toml", 'exclude = ["old/"]')) == ["loans 1.1 1"]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("import a\n\n# Req 1.1\n@mark.slow\ndef test_a(): ...\n\ndef test_b(): ...", "test_a"),
        ("def test_a(): ...\n\ndef test_b():\n    x = 1\n    # Req 1.1\n\ndef test_c(): ...", "test_b"),
        ('class TestA:\n    """Req 1.1"""\n\n    def test_b(self): ...', "TestA"),
        ("# Req 1.1\n\ndef test_a(): ...\n\ndef test_b(): ...", "test_x.py"),
        ("import a\n\n# Req 1.1\ndef shelf(): ...\n\ndef test_b(): ...", "test_x.py"),
    ],
)
def test_a_citation_is_of_the_test_beside_it(project, text, title):
    project.write("test_x.py", f"{text}\n# Feature: loans\n")
    (match,) = (each for each in project.json("show", "1.1", KIRO, "--code")["matches"] if each["cited_by"])
    assert [(each["test"], each["title"]) for each in match["cited_by"]] == [(True, title)]


def test_trace_status_and_show_say_that_no_test_cites_it(project):
    project.write("tests/test_a.py", "# Feature: loans\n\ndef test_due():\n    pass  # Req 1.1\n")
    project.write("desk.py", "# Feature: loans, Req 1.2\n")
    trace = project.run("trace", KIRO, "--code").stdout
    assert (
        "      tests tests/test_a.py:4\n" in trace
        and "      no test cites it\n      code desk.py:1\n" in trace
    )
    assert "No test cites it." in project.run("show", "1.2", KIRO, "--code").stdout
    assert "test_due tests/test_a.py:4" in project.run("show", "1.1", KIRO, "--code").stdout
    status = project.json("status", KIRO, "--code")
    assert status["units"][0]["tests"] == {"cited": 1, "passed": 0, "failed": 0, "skipped": 0}
    assert schema_errors(status, "status") == []
    assert schema_errors(project.json("show", "1.1", "--code"), "show") == []


def test_without_the_flag_the_code_is_not_looked_at(project):
    project.write("a.py", "# specs/001-shelf FR-001\n")
    assert "cited_by" not in project.run("trace", SPECKIT, "--format", "json").stdout


class TestDiff:
    @pytest.fixture
    def project(self, project):
        text = (
            "# Feature: loans\n\ndef test_a():\n    pass  # Req 1.1\n\ndef test_b():\n    pass  # Req 1.2\n"
        )
        project.write("tests/test_a.py", text).write("desk.py", "# Feature: loans, Req 1.2").commit()
        return project

    def cited(self, project, *flags):
        report = project.json("diff", "--code", *flags)
        assert schema_errors(report, "diff") == []
        return [(each["kind"], [cite["line"] for cite in each["cited_by"]]) for each in report["changes"]]

    def test_a_reworded_requirement(self, project):
        project.replace(KIRO + "requirements.md", "14 days", "21 days")
        assert self.cited(project) == self.cited(project.stage(), "--staged") == [("reworded", [7])]
        assert "cited by tests/test_a.py:7" in project.run("diff", "--code").stdout
        assert "cited by `tests/test_a.py:7`" in project.run("diff", "--code", "--format", "markdown").stdout

    def test_a_test_that_was_left_alone_means_the_old_number(self, project):
        project.replace(
            KIRO + "requirements.md", "2. WHEN", "2. IF a card expired THEN the desk SHALL refuse\n3. WHEN"
        )
        assert sorted(self.cited(project)) == [("added", []), ("renumbered", [7])]
        project.replace("tests/test_a.py", "Req 1.2", "Req 1.3")
        assert sorted(self.cited(project)) == [("added", []), ("renumbered", [7])]

    def test_a_removed_requirement(self, project):
        text = project.read(KIRO + "requirements.md")
        project.write(KIRO + "requirements.md", text.partition("2. WHEN")[0]).commit()
        assert self.cited(project, "--base", "HEAD~") == [("removed", [7])]
