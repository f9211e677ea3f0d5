"""`check --history`: what past commits left behind, while it stands."""

import pytest

import lending
from lending import (
    DESIGN,
    FEATURE,
    FINE,
    LEND,
    REMIND,
    RENEW,
    REQUIREMENTS,
    RESERVE,
    TASKS,
    UNRELATED,
    USUAL,
    cited,
    write_criteria,
)

HISTORY = ("--history", "--select", "GIT")
SHIFT, DRIFT = "GIT3 tasks.md:8:20", "GIT2 requirements.md:8:19"


def insert_before_the_last(project):
    return write_criteria(project, [LEND, REMIND, RESERVE, FINE])


def reword(project):
    return project.replace(REQUIREMENTS, "3 days", "5 days")


@pytest.fixture
def shifted(repo):
    insert_before_the_last(lending.start(repo)).commit()
    return repo


@pytest.fixture
def drifted(repo):
    reword(lending.start(repo, done=True)).commit()
    return repo


@pytest.mark.parametrize(("state", "found"), [("shifted", SHIFT), ("drifted", DRIFT)])
def test_a_lapse_outlives_its_commit_and_names_it(request, state, found):
    project = request.getfixturevalue(state)
    commit = project.git("rev-parse", "--short=7", "HEAD")
    project.write("code.py", "x").append(TASKS, "- [ ] 4. Tidy up\n").commit()
    assert project.found("--select", "GIT") == []
    assert project.found(*HISTORY) == project.found(*HISTORY) == [found]  # the second from the cache
    assert commit in project.findings(*HISTORY)[0]["message"]
    assert project.git("status", "--porcelain", "--ignored") == ""


def test_the_fix_follows_every_later_move(shifted):
    write_criteria(shifted, [LEND, REMIND, RESERVE, RENEW, FINE]).commit()
    shifted.replace(TASKS, "# Plan", "# Plan\n\nMoved down.").commit()
    assert shifted.found(*HISTORY) == ["GIT3 tasks.md:10:20"]
    assert (shifted.found(*HISTORY, "--fix"), cited(shifted)) == ([], ["1.1", "1.2", "1.5"])
    shifted.commit()
    assert shifted.found(*HISTORY) == []


def test_a_design_is_followed_too(repo):
    lending.start(repo).write(
        DESIGN, "Late returns cost money.\n\n**Validates: Requirements 1.3**\n"
    ).commit()
    insert_before_the_last(repo).commit()
    assert repo.found(*HISTORY) == ["GIT3 design.md:3:27", SHIFT]


def test_a_row_of_the_design_that_was_edited_since_is_settled(repo):
    table = "| Requirement | Summary | Parts |\n|---|---|---|\n| 1.3 | Fees | LoanService, BillingService |\n"
    lending.start(repo).write(DESIGN, table).commit()
    insert_before_the_last(repo).commit()
    assert repo.found(*HISTORY) == ["GIT3 design.md:3:3", SHIFT]
    repo.replace(DESIGN, "Fees", "Queue").commit()
    assert repo.found(*HISTORY) == [SHIFT]


@pytest.mark.parametrize("commits", [True, False])
@pytest.mark.parametrize(
    ("state", "path", "old", "new"),
    [
        ("shifted", TASKS, "Bill members", "Bill members monthly"),
        ("shifted", TASKS, "1.3_", "1.4_"),
        ("shifted", REQUIREMENTS, f"3. {RESERVE}\n4. ", "3. "),
        ("shifted", TASKS, "1.3_", "1.3_ <!-- specplumb-ignore GIT3: still holds -->"),
        ("drifted", TASKS, "Send mail", "Send mail (still holds)"),
        ("drifted", TASKS, "[x] 2", "[ ] 2"),
        ("drifted", TASKS, "Send mail", "Send mail <!-- specplumb-ignore GIT2: still holds -->"),
        ("drifted", REQUIREMENTS, "reminder", "reminder <!-- specplumb-ignore GIT2: still holds -->"),
        ("drifted", REQUIREMENTS, "5 days", "3 days"),
    ],
)
def test_what_settles_it(request, state, path, old, new, commits):
    project = request.getfixturevalue(state)
    assert len(project.found(*HISTORY)) == 1
    project.replace(path, old, new)
    if commits:
        project.commit()
    assert project.found(*HISTORY) == []


@pytest.mark.parametrize(
    "criteria", [[RESERVE, *USUAL], [FINE, LEND, REMIND], USUAL[1:], [*UNRELATED, RENEW]]
)
def test_a_reverted_commit_leaves_nothing(repo, criteria):
    write_criteria(
        lending.start(repo, [*USUAL, RESERVE] if len(criteria) > 4 else USUAL, done=True), criteria
    ).commit()
    assert repo.found(*HISTORY) != []
    repo.git("revert", "--no-edit", "HEAD")
    assert repo.found(*HISTORY) == []


def test_ticking_a_task_says_nothing_of_its_numbers(shifted):
    shifted.replace(TASKS, "[ ] 3", "[x] 3").commit()
    assert shifted.found(*HISTORY) == [SHIFT]


def test_work_that_was_done_again_is_up_to_date(drifted):
    drifted.replace(TASKS, "[x] 2", "[ ] 2").commit()
    drifted.replace(TASKS, "[ ] 2", "[x] 2").commit()
    assert drifted.found(*HISTORY) == []


def test_work_that_was_done_after_the_rewording_is_no_drift(repo):
    reword(lending.start(repo)).commit()
    repo.replace(TASKS, "[ ] 2", "[x] 2").commit()
    assert repo.found(*HISTORY) == []


def test_a_feature_is_followed_through_a_move(shifted):
    shifted.git("mv", FEATURE, ".kiro/specs/lending")
    shifted.commit()
    assert shifted.found(*HISTORY) == [SHIFT]


def test_a_version_with_conflict_markers_is_passed_over(repo):
    lending.start(repo).append(REQUIREMENTS, "<<<<<<< ours\n=======\n>>>>>>> theirs\n").commit()
    insert_before_the_last(repo).commit()
    assert repo.found(*HISTORY) == [SHIFT]


def test_a_past_rewrite_is_one_finding_whatever_follows(repo):
    write_criteria(lending.start(repo, [*USUAL, RESERVE], done=True), UNRELATED).commit()
    write_criteria(repo, [RENEW, *UNRELATED]).commit()
    assert repo.found(*HISTORY) == ["GIT2 tasks.md:3:7"]


def test_a_merge_keeps_a_branchs_lapse_and_adds_work_that_it_never_saw(repo):
    lending.start(repo).git("checkout", "-qb", "topic")
    inserting = insert_before_the_last(repo).commit()
    repo.git("checkout", "-q", "main")
    repo.append(TASKS, "- [ ] 4. Print bills\n  - _Requirements: 1.3_\n").commit()
    repo.git("merge", "-q", "--no-edit", "topic")
    merge = repo.git("rev-parse", "HEAD")
    named = [
        (each["line"], inserting[:7] in each["message"], merge[:7] in each["message"])
        for each in repo.findings(*HISTORY)
    ]
    assert named == [(8, True, False), (10, False, True)]


def test_a_lapse_that_a_branch_settled_stays_settled_after_the_merge(shifted):
    shifted.git("checkout", "-qb", "topic")
    shifted.replace(TASKS, "1.3_", "1.4_").commit()
    shifted.git("checkout", "-q", "main")
    shifted.replace(TASKS, "[ ] 1", "[x] 1").commit()
    shifted.git("merge", "-q", "--no-edit", "topic")
    assert shifted.found(*HISTORY) == []


def test_beside_a_change_only_its_own_lapses_are_new(shifted):
    write_criteria(shifted, [REMIND, LEND, RESERVE, FINE])
    new = ["GIT3 tasks.md:4:20", "GIT3 tasks.md:6:20"]
    assert shifted.found(*HISTORY) == [*new, SHIFT]
    assert shifted.found(*HISTORY, "--base", "HEAD") == new


def test_a_baseline_absorbs_it_and_is_not_stale_without_the_flag(shifted):
    shifted.run("baseline", "--history")
    assert shifted.found("--history") == []
    assert shifted.json("check")["stale_baseline"] == []
    shifted.run("baseline", "--prune")
    assert shifted.found("--history") == []


def test_a_shallow_clone_says_what_it_skipped_until_it_is_deepened(shifted):
    shallow = shifted.clone("shallow", "--depth", "1")
    report = shallow.json("check", *HISTORY)
    assert report["findings"] == [] and "fetch-depth: 0" in report["skipped"][0]
    shallow.git("fetch", "-q", "--unshallow")
    assert (shallow.found(*HISTORY), shallow.json("check", *HISTORY)["skipped"]) == ([SHIFT], [])


def test_without_git_it_says_so(shifted):
    (skipped,) = shifted.json("check", *HISTORY, "--no-git")["skipped"]
    assert skipped.startswith("Past commits were not checked")


def test_before_the_first_commit(repo):
    assert lending.write_tasks(write_criteria(repo, USUAL), "1.1").found(*HISTORY) == []


def test_git_processes_do_not_grow_with_the_commits(drifted):
    few = drifted.git_processes("check", "--history", "--no-cache")
    for days in range(5, 20):
        drifted.replace(REQUIREMENTS, f"{days} days", f"{days + 1} days").commit()
    assert drifted.git_processes("check", "--history", "--no-cache") == few > 0
