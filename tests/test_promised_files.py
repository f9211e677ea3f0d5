"""CODE1: a ticked task promises a file that no commit has had."""

import pytest

from plans import KIRO, SPECKIT, card, kiro, speckit

TASKS = SPECKIT + "tasks.md"
ONLY = ("--select", "CODE1", "--level", "note")


@pytest.fixture
def project(repo):
    repo.write("src/ledger.py", "").write("tests/test_ledger.py", "")
    speckit(repo, "- [ ] T001 Create the loan record in src/loans.py\n").commit()
    return repo


def tick(project):
    return project.replace(TASKS, "[ ]", "[x]")


def missing(project, tasks, *flags):
    return [each["subject"] for each in speckit(project, tasks).findings(*ONLY, *flags)]


def test_it_names_the_file_and_makes_no_claim_about_the_work(project):
    assert project.found(*ONLY) == []
    (finding,) = tick(project).findings(*ONLY)
    assert (finding["level"], finding["line"], finding["column"]) == ("warning", 1, 38)
    assert finding["message"] == (
        "T001 is ticked, but no commit has had src/loans.py. Correct the path or untick the task."
    )


@pytest.mark.parametrize(
    "task",
    [
        "Create `src/loans.py`",
        "Write the record (src/loans.py).",
        "Create src/loans.py (depends on T002, using dataclasses)",
        "Create src/[id]/loans.tsx",
        "Implement the record in **src/loans.py**, and the rest",
        "Contract test for loans in tests/test_loans.py",
        "Loans\n  - Files: `src/loans.py`",
        "Create the record\n  - It goes in `src/loans.py`",
        "Crear el registro en src/loans.py",
        "在 src/loans.py 中实现借阅记录",
        "`src/loans.py` に貸出を実装する",
    ],
)
def test_a_promise(project, task):
    assert missing(project, f"- [x] T001 {task}\n") == ["T001"]


@pytest.mark.parametrize(
    "task",
    [
        "Create loans.py",
        "Create the page with Next.js/React.js",
        "Create src/*.py, src/**/loans.py and src/{name}.py and src/<name>.py",
        "Create ./src/loans.py, ~/src/loans.py and @/src/loans.py",
        "Create src/loans.json and src/loans.md",
        "Create src/dist/loans.js",
        "Create src/migrations/XXX_loans.sql",
        "Create server/loans.py",
        "Review src/loans.py",
        "Do not create src/loans.py",
        "Create src/loans.py (existed in ledger.py)",
        "Create src/loans.py (exists in the ledger)",
        "Create src/loans.py (using `ledger.py` for it)",
        "Create src/loans.py (ledger.py olarak yazıldı)",
        "`src/loans.py` 作成（ledger.py へ）",
        "创建 src/loans.py（已在 Ledger 中实现）",
        "创建 src/loans.py，已落地 `LedgerStore`",
        "Write the output to src/use[Name].ts",
        "Add a folder, and move src/loans.py into it",
        "Create src/loans.py or extend the ledger",
        "Create el registro en src/ledger.py (o en un archivo src/loans.py)",
        "Create src/loans.py if the ledger grows",
        "Create a record, e.g. src/loans.py",
        "Create src/loans.py\n  - Covered by the ledger",
        "Create src/loans.py\n\n  Note: done in the ledger instead.",
        "Create src/loans.py, which was folded\n  into the ledger",
        "Create src/loans.py\n  - A SPEC_DEVIATION: see the ledger",
        "~~Create src/loans.py~~",
        "Add a check that `python src/loans.py --all` exits",
        "Create src/loans.py\n- [x] T002 Delete loans.py once the ledger has it",
    ],
)
def test_no_promise(project, task):
    assert missing(project, f"- [x] T001 {task}\n") == []


@pytest.mark.parametrize(
    ("other", "is_a_namesake"),
    [
        ("lib/loan_records.py", True),
        ("src/LoanRecord.tsx", True),
        ("db/0007-loan-record.sql", True),
        ("tests/sample/src/loan_record.py", True),
        ("tests/test_loan_record.py", False),
        ("docs/loan-record.md", False),
        ("src/loan_record_store.py", False),
    ],
)
def test_a_file_of_much_the_same_name_keeps_the_promise(project, other, is_a_namesake):
    found = missing(project.write(other, ""), "- [x] T001 Create src/loan_record.py\n")
    assert found == ([] if is_a_namesake else ["T001"])


def test_a_file_with_a_test_word_amid_its_name_is_found_in_a_nested_project(project):
    project.write("web/src/seed-e2e-db.js", "")
    assert missing(project, "- [x] T001 Create src/seed-e2e-db.js\n") == []


def test_a_file_that_was_there_once_keeps_it(project):
    assert tick(project).found(*ONLY) == ["CODE1 tasks.md:1:38"]
    start = project.commit()
    project.write("src/loans.py", "").commit()
    project.git("rm", "-q", "src/loans.py")
    project.commit()
    assert project.found(*ONLY) == []
    # What the cache has learnt of one history says nothing of another.
    project.git("reset", "-q", "--hard", start)
    assert project.found(*ONLY) == ["CODE1 tasks.md:1:38"]


def test_a_file_that_came_and_went_on_a_merged_branch_keeps_it(project):
    project.git("checkout", "-qb", "side")
    project.write("src/loans.py", "").commit()
    project.git("rm", "-q", "src/loans.py")
    project.commit()
    project.git("checkout", "-q", "main")
    tick(project).commit()
    project.git("merge", "-q", "--no-edit", "side")
    assert project.found(*ONLY) == []


def test_a_later_spec_may_delete_it(project):
    assert tick(project).subjects(*ONLY) == ["CODE1 T001"]
    speckit(project, "- [x] T001 Tidy up\n  - Delete `src/loans.py`\n", at="specs/009-tidy/")
    assert project.subjects(*ONLY) == []


def test_writing_the_file_clears_a_cached_finding(project):
    assert len(tick(project).found(*ONLY)) == 1
    assert project.write("src/loans.py", "").found(*ONLY) == []


def test_what_git_ignores_is_left_alone(project):
    assert len(tick(project).found(*ONLY)) == 1
    assert project.write(".gitignore", "loans.*\n").found(*ONLY) == []


def test_what_lies_in_a_submodule_is_left_alone(project):
    project.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},src/engine")
    (project.path / "src/engine").mkdir()
    assert missing(project, "- [x] T001 Create src/engine/loans.py\n") == []


def test_a_likely_file_is_suggested_but_not_put_in(project):
    speckit(project.write("src/loan_store.py", ""), "- [x] T001 Create src/loan_record_store.py\n")
    assert project.findings(*ONLY)[0]["message"].endswith("untick the task. Did you mean src/loan_store.py?")
    project.run("check", "--fix")
    assert "loan_record_store" in project.read(TASKS)


def test_one_file_is_one_finding(project):
    speckit(project, "- [x] T001 Create src/loans.py\n- [x] T002 Add renewals to src/loans.py\n")
    (finding,) = project.findings(*ONLY)
    assert finding["message"].startswith("No commit has had src/loans.py, which ticked tasks promise: T001")


@pytest.mark.parametrize(("present", "levels"), [(5, ["note"]), (6, ["warning"] * 4)])
def test_half_of_ten_files_is_one_note(project, present, levels):
    names = [f"src/{each}_desk.py" for each in "abcdefghij"]
    for name in names[:present]:
        project.write(name, "")
    speckit(project, "".join(f"- [x] T{at:03} Create {name}\n" for at, name in enumerate(names, 1)))
    assert [each["level"] for each in project.findings(*ONLY)] == levels


def test_mere_mentions_do_not_turn_a_warning_into_the_note(project):
    mentions = "".join(f"  - See src/{each}_desk.py\n" for each in "abcdefghij")
    assert missing(project, f"- [x] T001 Create src/loans.py\n{mentions}") == ["T001"]


@pytest.mark.parametrize(
    ("path", "text", "place"),
    [
        (KIRO + "tasks.md", "- [x] 1. Loans\n  - Create `src/loans.py`\n", "2:13"),
        ("openspec/changes/loans/tasks.md", "- [x] 1.1 Loans\n  - Add `src/loans.py`\n", "2:10"),
        (
            ".specs/features/loans/tasks.md",
            "### t-loans: Loans\n> **Files:** `src/loans.py` (create)\n> **Status:** complete\n",
            "2:15",
        ),
        (
            "app/.specs/features/loans/tasks.md",
            "### T1: Loans\n\n**Where**: `src/loans.py`\n**Done when**:\n- [x] It is stored\n",
            "3:13",
        ),
    ],
)
def test_each_format(project, path, text, place):
    project.write("app/.specs/features/loans/spec.md", "### P1: Loans\n\n1. WHEN a THEN it SHALL b\n")
    assert project.write(path, text).found(*ONLY) == [f"CODE1 tasks.md:{place}"]


@pytest.mark.parametrize(("box", "found"), [(" ", []), ("x", ["T001"])])
def test_a_ticked_heading_whose_steps_are_all_open(project, box, found):
    assert missing(project, f"### ✅ T001: Create `src/loans.py`\n\n- [{box}] Store\n- [ ] List\n") == found


def test_a_citadel_task(project):
    card(project, "TSK-1", status="done", more="files: [src/loans.py]\n")
    card(project, "TSK-2", more="files: [src/fines.py]\n")
    assert project.found(*ONLY) == ["CODE1 TSK-1.md:9:9"]


def test_a_root_inside_the_repository(repo):
    kiro(repo, "- [x] 1. Create `src/loans.py`\n- [x] 2. Create `src/fines.py`\n", at="app/" + KIRO)
    repo.write("app/src/fines.py", "").write("app/src/ledger.py", "").commit()
    repo.git("rm", "-q", "app/src/fines.py")
    repo.commit()
    assert repo.found(*ONLY, "--root", "app") == ["CODE1 tasks.md:1:18"]


def test_a_shallow_clone_says_that_it_cannot_tell(project):
    tick(project).commit()
    report = project.clone("shallow", "--depth=1").json("check", *ONLY)
    assert report["findings"] == []
    assert "not checked for CODE1: this is a shallow clone. Run `git fetch" in report["skipped"][0]


def test_so_does_a_folder_outside_git(folder):
    speckit(folder, "- [x] T001 Create src/loans.py\n")
    report = folder.json("check", *ONLY)
    assert report["findings"] == []
    assert report["skipped"] == [
        "The files that ticked tasks promise were not checked for CODE1: this is not a git repository."
    ]
    assert folder.write("src/loans.py", "").json("check", *ONLY)["skipped"] == []


def test_the_hook_reports_it_when_the_box_is_ticked(project, install_hooks):
    install_hooks(project, "specplumb")

    def commit():
        project.git("add", TASKS)
        done = project.process("git", "commit", "-m", "Change")
        assert done.returncode == 0
        return done.stdout + done.stderr

    tick(project)
    assert "tasks.md:1:38: warning CODE1" in commit()
    project.append(TASKS, "- [ ] T002 Create src/fines.py\n")
    assert "CODE1" not in commit()
    # A file is often added after its tick.
    tick(project).write("src/fines.py", "")
    assert "CODE1" not in commit()


def test_the_number_of_git_processes_does_not_grow_with_the_promises(project):
    def processes(count):
        tasks = "".join(f"- [x] T{at:03} Create src/desk_{at}x.py\n" for at in range(1, count + 1))
        return speckit(project, tasks).git_processes("check", "--no-cache")

    assert processes(2) == processes(9)


@pytest.mark.parametrize(
    ("path", "expected"), [("app/src/loans/__init__.py", []), ("loans/__init__.py", ["T001"])]
)
def test_a_module_may_be_a_folder(project, path, expected):
    project.write(path, "").commit()
    assert missing(project, "- [x] T001 Create src/loans.py\n") == expected


@pytest.mark.parametrize(
    "tasks",
    [
        "- [x] T001 Create src/loans.py\n- [x] T002 Remove the sample files made in setup (T001)\n",
        "- [x] T001 Create src/loans.py\n- [x] T002 Rewrite `src/loans.py` → `src/ledger.py`\n",
        "- [x] T001 Create the desk\n  - **Migrate logic from**: `src/loans.py`\n",
        "- [x] T001 Add a list, in the style of the existing `src/loans.py`\n",
        "- [x] T001 Создать src/loans.py (пропущено: не нужен)\n",
    ],
)
def test_a_file_that_is_undone_cited_or_skipped_is_no_promise(project, tasks):
    assert missing(project, tasks) == []
