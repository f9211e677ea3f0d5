import pytest

FEATURE = ".specs/features/month-export"
TASKS, REQUIREMENTS, WHITEBOARD = (f"{FEATURE}/{name}.md" for name in ("tasks", "requirements", "whiteboard"))


@pytest.fixture
def project(repo):
    repo.copy_example(FEATURE).replace(
        REQUIREMENTS, "downloads a file", "must download, within 2 seconds, a file"
    ).commit()
    return repo


def judged(project):
    return [
        (each["rule"], each["level"], each["line"])
        for each in project.findings("--base", "HEAD", "--select", "GIT")
    ]


@pytest.mark.parametrize(("new", "level"), [("closed quarter or year", "error"), ("closd month", "warning")])
def test_a_changed_center_is_followed_through_archiving(project, new, level):
    project.replace(WHITEBOARD, "closed month", new)
    (project.path / ".specs/features").rename(project.path / ".specs/archive")
    assert judged(project) == [("GIT1", level, 2)]


def test_a_whiteboard_alone_may_change_its_center(project):
    project.git("rm", "-q", TASKS, REQUIREMENTS)
    project.commit()
    assert judged(project.replace(WHITEBOARD, "closed month", "whole year")) == [("GIT1", "warning", 2)]


@pytest.mark.parametrize(
    ("old", "new", "rules"),
    [
        ("one row", "two rows", ["GIT2"]),
        ("one row for", "**one**\n`row` for", []),
        ("Makes the hand-over", "Keeps the hand-over", []),
        ("must", "may", ["GIT2", "GIT4"]),
        ("must", "shall", []),
        ("within 2 seconds", "soon", ["GIT2", "GIT4"]),
        ("within 2 seconds", "within 1 second", ["GIT2"]),
    ],
)
def test_rewording(project, old, new, rules):
    assert judged(project.replace(REQUIREMENTS, old, new)) == [(rule, "warning", 10) for rule in rules]


def test_touching_the_task_answers_drift(project):
    project.replace(REQUIREMENTS, "one row", "two rows").replace(TASKS, "complete", "complete (still holds)")
    assert judged(project) == []


def test_drift_in_a_citadel_workspace(repo):
    repo.copy_example(".work").commit()
    assert judged(repo.replace(".work/01-requirements/bank-import.md", "one entry", "a draft")) == [
        ("GIT2", "warning", 8)
    ]
    assert (
        judged(repo.append(".work/03-implementation/phase-1-import/EPIC-101/TSK-101-01.md", "\nStill holds."))
        == []
    )
