import pytest

import lending
from support import Project

FEATURE = ".specs/features/month-export"
TASKS, REQUIREMENTS = f"{FEATURE}/tasks.md", f"{FEATURE}/requirements.md"
OLD_FAULTS = ".specs/features/payment-reminders/rapid-spec.md"


@pytest.fixture
def project(repo):
    repo.copy_example(".specs").commit()
    return repo


@pytest.fixture(params=[["--staged"], ["--hook"], ["--base", "HEAD"]], ids=lambda flags: flags[0])
def judge(request, project):
    return lambda *more: project.stage().subjects(*request.param, *more)


def test_old_faults_are_counted_and_not_reported(project, judge):
    project.replace(OLD_FAULTS, "# Payment", "Moved down.\n\n# Payment")
    assert judge() == []
    assert project.json("check", "--staged")["summary"]["old"] == 3


def test_a_new_fault_beside_old_ones(project, judge):
    project.replace(OLD_FAULTS, "ac-first-remnider", "ac-first-remnider, ac-new")
    assert judge() == ["P1 t-send-reminder"]


def test_a_deletion_breaks_an_untouched_file(project, judge):
    (project.path / REQUIREMENTS).unlink()
    assert judge() == ["P1 t-csv-writer", "P1 t-csv-writer", "P1 t-export-button"]


def test_deleting_the_tasks_is_an_error_and_deleting_the_feature_is_not(project, judge):
    (project.path / TASKS).unlink()
    assert judge() == ["P3 month-export"]
    project.git("rm", "-rqf", FEATURE)
    assert judge() == []


@pytest.mark.parametrize("target", [".specs/archive/payment-reminders", ".specs/features/dunning"])
def test_a_moved_feature_keeps_its_old_faults(project, judge, target):
    (project.path / ".specs/archive").mkdir()
    project.git("mv", ".specs/features/payment-reminders", target)
    assert judge() == ["SPEC13 payment-reminders"] * ("archive" in target)


def test_a_stricter_configuration_is_judged_against_the_old_one(project, judge):
    project.write(".specplumb.toml", "[thresholds]\ntraces-per-task = 1")
    assert judge() == ["F4 t-csv-writer"]


def test_mending_a_broken_configuration_goes_through(project, judge):
    project.write(".specplumb.toml", "select = [").commit()
    project.write(".specplumb.toml", "")
    assert judge() == []


def test_staged_reads_the_index_and_hook_the_disk(project):
    project.replace(TASKS, "ac-export-month\n", "ac-gone\n").stage().replace(
        TASKS, "ac-gone", "ac-export-month"
    )
    assert (project.found("--staged"), project.found("--hook")) == (["P1 tasks.md:17:15"], [])
    assert "ac-gone\n     |" in project.run("check", "--staged").stdout


def test_untracked_files_hide_nothing(project):
    project.replace(TASKS, "ac-export-month\n", "da-new\n").stage()
    project.write(f"{FEATURE}/design.md", "### da-new: New").write(".specplumb.toml", 'ignore = ["P1"]')
    assert project.subjects("--hook", TASKS) == ["P1 t-export-button"]


def test_a_path_with_no_staged_change_counts_everything(project):
    assert len(project.findings("--hook", OLD_FAULTS, TASKS)) == 3


@pytest.mark.parametrize("target", [".specs", ".."])
def test_committing_a_link_to_a_folder_wakes_no_old_fault(project, target):
    (project.path / "link").symlink_to(target)
    assert project.stage().found("--hook", "link") == []


def test_nothing_to_check_passes(repo):
    repo.write("README.md", "### t-a: not a spec").stage()
    assert repo.run("check", "--hook", "README.md").exit_code == repo.run("check", "--staged").exit_code == 0


def test_the_first_commit(repo):
    assert len(repo.copy_example(".specs").stage().findings("--staged")) == 3


def test_a_root_below_the_top_level(repo):
    package = Project(repo.path / "package").copy_example(".specs")
    repo.commit()
    package.replace(TASKS, "ac-export-month\n", "ac-gone\n").stage()
    assert [each["path"] for each in repo.findings("--staged", "--root", "package")] == [TASKS]


def test_a_merge_does_not_blame_either_parents_faults(project):
    project.git("checkout", "-qb", "topic")
    project.replace(TASKS, "ac-export-month\n", "ac-gone\n").commit()
    project.git("checkout", "-q", "main")
    project.replace(REQUIREMENTS, "Closing March", "Closing April").commit()
    project.git("merge", "--no-commit", "topic")
    assert project.found("--staged") == []


def test_an_old_warning_does_not_excuse_the_error_that_it_becomes(project, judge):
    project.append(TASKS, "\n```\n").commit()
    assert judge() == []
    project.append(TASKS, "### t-lost: x\n")
    assert judge() == ["DOC1 tasks.md"]


def test_a_merge_is_not_blamed_for_what_the_other_branch_reworded(project):
    project.git("checkout", "-qb", "topic")
    for name in ("whiteboard", "requirements", "tasks"):
        project.replace(f"{FEATURE}/{name}.md", "closed month", "closed quarter or year")
    assert project.stage().found("--staged") == ["GIT1 whiteboard.md:2:9"]
    project.commit()
    project.git("checkout", "-q", "main")
    project.append(TASKS, "\nA remark.\n").commit()
    project.git("merge", "--no-commit", "topic")
    assert project.found("--staged") == []


def test_neither_side_of_a_conflict_is_read_from_the_index(project):
    project.git("checkout", "-qb", "topic")
    project.replace(REQUIREMENTS, "Closing March", "Closing May").commit()
    project.git("checkout", "-q", "main")
    project.replace(REQUIREMENTS, "Closing March", "Closing April").commit()
    assert project.process("git", "merge", "topic").returncode == 1
    (finding,) = project.findings("--staged")
    assert (finding["rule"], finding["path"]) == ("DOC1", REQUIREMENTS)
    assert "unresolved merge conflict" in finding["message"]


@pytest.mark.parametrize(
    ("target", "found"), [("../../../kept.md", []), ("../../../../out.md", ["DOC1 tasks.md:1:1"])]
)
def test_a_link_in_the_index_is_followed_within_the_project(project, target, found):
    project.git("mv", TASKS, "kept.md")
    (project.path / TASKS).symlink_to(target)
    assert project.stage().found("--staged") == found


def test_staged_paths_choose_among_the_changed_units(project):
    project.replace(TASKS, "ac-export-month\n", "ac-gone\n")
    project.replace(OLD_FAULTS, "ac-first-remnider", "ac-other").stage()
    assert project.found("--staged", FEATURE) == ["P1 tasks.md:17:15"]
    assert project.found("--staged", OLD_FAULTS) == ["P1 rapid-spec.md:27:15"]
    assert project.run("check", "--staged", "nowhere").exit_code == 2


def test_a_commit_of_no_spec_lists_no_index_and_opens_no_cache(project, tmp_path):
    project.write("src/app.py", "pass").write("notes.txt", "Words").stage()
    trace = tmp_path / "trace"
    done = project.process(
        "specplumb", "check", "--hook", "src/app.py", "notes.txt", env={"GIT_TRACE": str(trace)}
    )
    calls = [line.partition("built-in: git ")[2] for line in trace.read_text().splitlines()]
    assert (done.returncode, done.stdout) == (0, "")
    assert sorted(each.split()[0] for each in calls) == ["diff-index", "ls-files", "rev-parse"]
    assert all("src/app.py" in each for each in calls if each.startswith("ls-files"))
    assert not (project.path / ".git/specplumb").exists()


@pytest.mark.parametrize(
    ("name", "content"), [(".specplumb.toml", 'ignore = ["NOPE"]'), (".specplumb-baseline.json", "{")]
)
def test_a_commit_of_no_spec_still_reports_what_would_break_the_next(project, name, content):
    project.write(name, content).commit()
    result = project.write("app.py", "").stage().run("check", "--hook", "app.py")
    assert (result.exit_code, name in result.stderr) == (2, True)


def test_deleting_a_file_that_an_untouched_spec_cites(project, judge):
    review = "## Architecture review\n**Invariant:** One charge.\n**Evidence scope:** Billing.\n"
    project.write("review.md", review + "### Epistemic envelope\n- **Observed:** The retry in src/pay.py:1\n")
    project.write("src/pay.py", "retry()\n").write("src/other.py", "x\n").commit()
    project.git("rm", "-q", "src/other.py")
    assert judge() == []
    project.git("rm", "-q", "src/pay.py")
    assert [each.split()[0] for each in judge()] == ["REV18"]


def test_what_fails_the_run_is_never_hidden(project):
    project.replace(REQUIREMENTS, "one row", "two rows")
    flags = ("--base", "HEAD", "--level", "error")
    assert (project.found(*flags), project.run("check", *flags).exit_code) == ([], 0)
    result = project.run("check", *flags, "--fail-on", "warning")
    assert (result.exit_code, "warning GIT2" in result.stdout) == (1, True)


def test_a_renamed_openspec_change_keeps_its_old_faults(project, judge):
    changes = "openspec/changes"
    project.copy_example("openspec").append(
        f"{changes}/restart-numbers-yearly/specs/invoicing/spec.md",
        "\n## ADDED Requirements\n### Requirement: Gaps\nThe system SHALL list gaps.\n",
    ).commit()
    assert "OS3 Gaps" in project.subjects()
    project.git("mv", f"{changes}/restart-numbers-yearly", f"{changes}/yearly")
    assert judge() == []


def levels(project):
    return [
        (each["rule"], each["level"]) for each in project.findings("--base", "HEAD", "--select", "P1,OS1")
    ]


def test_the_first_requirement_is_not_blamed_for_traces_that_led_nowhere_before(repo):
    lending.write_tasks(repo, "1.1", "1.2").write(lending.REQUIREMENTS, "# Loans\n\nTo be written.").commit()
    assert levels(lending.write_criteria(repo, [lending.LEND])) == [("P1", "warning")]
    assert levels(repo.replace(lending.TASKS, "1.2", "1.3")) == [("P1", "error")]


def test_the_missing_section_is_not_blamed_for_what_stood_outside_it_before(repo):
    spec = "openspec/specs/invoicing/spec.md"
    repo.copy_example(spec).replace(spec, "## Requirements", "## Rules").commit()
    assert levels(repo.append(spec, "\n## Requirements\n")) == [("OS1", "warning")]


def test_a_heading_of_the_task_list_is_no_story_that_is_gone(repo):
    tasks = "".join(f"### US{n}: Story\n- T00{n} Build it\n\n" for n in (1, 2, 3))
    repo.write("specs/001-a/spec.md", "# A\n\n- FR-01: It lends\n").write(
        "specs/001-a/tasks.md", tasks
    ).commit()
    for above in ("", "- [ ] T000 Set up\n\n"):
        repo.write("specs/001-a/tasks.md", above + tasks.replace("- T", "- [x] T"))
        assert repo.found("--base", "HEAD", "--level", "error") == []


@pytest.mark.parametrize("section", ["", "## Notes\n"])
@pytest.mark.parametrize(
    ("titles", "new"),
    [
        ("Lend Enumerate Count", []),
        ("Lend Fine Listing Count", ["Fine"]),
        ("Lend Count Fine", ["Fine"]),
        ("Lend Lists Fine Count", ["Fine"]),
    ],
)
def test_a_requirement_keeps_its_fault_under_a_new_title(repo, section, titles, new):
    def spec(titles):
        bodies = dict.fromkeys(["Lend", "Count"], "#### Scenario: S\n- WHEN a THEN b\n")
        parts = (f"### Requirement: {each}\nIt SHALL.\n{bodies.get(each, '')}" for each in titles.split())
        return f"## Purpose\nSeeds.\n## Requirements\n{section}{''.join(parts)}"

    repo.write("openspec/specs/shelf/spec.md", spec("Lend List Count")).commit()
    repo.write("openspec/specs/shelf/spec.md", spec(titles))
    findings = repo.findings("--base", "HEAD", "--level", "error")
    assert [(each["rule"], each["subject"]) for each in findings] == [
        ("OS1" if section else "OS3", each) for each in new
    ]


def test_a_mended_requirement_hands_its_fault_to_no_new_neighbour(repo):
    path, head = "openspec/specs/shelf/spec.md", "## Purpose\nSeeds.\n## Requirements\n"
    repo.write(path, f"{head}### Requirement: List seeds\nIt SHALL.\n").commit()
    mended = "### Requirement: List the seeds\nIt SHALL.\n#### Scenario: S\n- WHEN a THEN b\n"
    repo.write(path, f"{head}{mended}### Requirement: Charge fines\nIt SHALL.\n")
    assert repo.found("--base", "HEAD", "--level", "error") == ["OS3 spec.md:8:18"]


def test_a_stray_byte_makes_no_old_fault_new(repo):
    path, text = (
        "openspec/specs/shelf/spec.md",
        "## Requirements\n### Requirement: Café\nIt SHALL.\n".encode(),
    )
    repo.write(path, text).commit()
    assert repo.write(path, text + b"A \x97 B\n").found("--base", "HEAD", "--level", "error") == []
    repo.commit()
    assert repo.write(path, text).found("--base", "HEAD", "--level", "error") == []


def test_a_delta_that_another_change_overtakes_does_not_block_that_change(repo):
    main, delta = "openspec/specs/export/spec.md", "openspec/changes/add-totals/specs/export/spec.md"
    requirement = "### Requirement: Export\nIt SHALL export.\n\n#### Scenario: A month\n- WHEN asked\n"
    repo.write(main, "## Requirements\n" + requirement)
    repo.write(delta, "## MODIFIED Requirements\n" + requirement).commit()

    def found():
        findings = repo.findings("--base", "HEAD", "--select", "OS6")
        return [(each["path"], each["line"], each["level"]) for each in findings]

    repo.append(main, "\n#### Scenario: A year\n- WHEN asked\n")
    assert found() == [(delta, 2, "warning")]
    assert repo.run("check", "--select", "OS6").exit_code == 1
    repo.replace(delta, "It SHALL export.", "It SHALL export totals.")
    assert found() == [(delta, 2, "error")]


@pytest.mark.parametrize(("more", "lines"), [("", []), ("- [ ] 2. Sum\n  - _Requirements: 1.9_\n", [5])])
def test_an_old_broken_trace_that_passes_to_a_sub_task_is_not_new(repo, more, lines):
    tasks = "- [ ] 1. Lend\n  - [ ] 1.1 Dig\n  - _Requirements: 1.9_\n"
    repo.write(".kiro/specs/a/requirements.md", "### Requirement 1\n1. THE shelf SHALL lend\n")
    repo.write(".kiro/specs/a/tasks.md", tasks).commit()
    repo.write(".kiro/specs/a/tasks.md", tasks.replace("  - _", "    - _") + more)
    assert [each["line"] for each in repo.findings("--base", "HEAD", "--select", "P1")] == lines


def test_a_main_spec_that_was_a_delta_already_blocks_no_further_section(repo):
    spec, section = (
        "openspec/specs/loans/spec.md",
        "## ADDED Requirements\n### Requirement: {}\nIt SHALL lend.\n",
    )
    repo.write(spec, section.format("Lend")).commit()
    assert repo.found("--select", "OS1") == ["OS1 spec.md:1:1"]
    assert repo.append(spec, "\n" + section.format("Renew")).found("--base", "HEAD", "--select", "OS1") == []
