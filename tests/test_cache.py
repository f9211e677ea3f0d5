import os
import signal
import sqlite3
import subprocess
import sys

import pytest

import generated
from specplumb.lint import parallel
from specplumb.project.cache import codec, store
from specplumb.sources.working_tree import WorkingTree
from support import BIN

CACHE = ".git/specplumb/cache.sqlite"
TASK = ".work/03-implementation/phase-1-import/EPIC-101/TSK-101-02.md"
DECISION = ".work/02-architecture/decisions/ADR-001-amounts-in-cents.md"
EVIDENCE = ".forgeplan/evidence/EVID-001-three-ways-to-share.md"
GRAPH = "docs/mikado/mikado-read-only-reports.md"


@pytest.fixture
def project(repo):
    repo.copy_example(".").replace(DECISION, "test: test_amounts_are_integers", "file: fit.py")
    repo.replace(EVIDENCE, "status:", "valid_until: 2030-01-01\nstatus:").commit()
    return repo


def report(project, *arguments):
    return project.json("check", "--level", "note", *arguments)


def entries(project):
    with sqlite3.connect(project.path / CACHE) as database:
        return database.execute("SELECT key, value FROM entries").fetchall()


CHANGES = {
    "an edit of equal length": lambda project: project.replace(TASK, "FR-002", "FR-009"),
    "a deletion": lambda project: (project.path / ".kiro/specs/receipt-photos/requirements.md").unlink(),
    "a move": lambda project: project.git("mv", ".specs/features", ".specs/archive"),
    "a setting": lambda project: project.write(".specplumb.toml", "[citadel]\nsimple-hours = 1"),
    "a level": lambda project: project.write(".specplumb.toml", '[levels]\nP1 = "note"'),
    "a schema": lambda project: project.write(".work/schemas/task.schema.json", '{"required": ["owner"]}'),
    "a file that is only cited": lambda project: project.write("fit.py", ""),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_it_never_changes_a_result(project, change):
    before = report(project)
    assert report(project) == before == report(project, "--no-cache")
    change(project)
    assert before != report(project) == report(project, "--no-cache")
    assert report(project.stage(), "--staged") == report(project, "--staged", "--no-cache")


def test_new_history(project):
    project.replace(GRAPH, "77d02e1", "abcdef1")
    assert project.subjects("--select", "MIK5") == ["MIK5 A", "MIK5 B"]
    project.commit()
    assert project.subjects("--select", "MIK5") == ["MIK5 A"]


def test_a_new_day_and_another_selection(project):
    assert project.subjects("--select", "FP", "--now", "2029-12-31") == []
    assert project.subjects("--select", "FP", "--now", "2030-01-02") == ["FP4 EVID-001"]
    assert project.subjects("--select", "P1") == ["P1 t-send-reminder"]


def test_a_warm_run_parses_nothing_and_no_cache_leaves_no_trace(repo):
    def imports(*flags):
        return repo.process("specplumb", "check", *flags, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr

    repo.copy_example(".specs")
    assert "tree_sitter" in imports("--no-cache") and not (repo.path / CACHE).exists()
    assert ["tree_sitter" in imports() for _ in range(2)] == [True, False]


def test_a_file_saved_in_mid_run_is_not_kept_under_its_old_content(repo, monkeypatch):
    path = ".specs/a/tasks.md"
    identify = WorkingTree.content_id

    def save_after_hashing(source, file):
        found = identify(source, file)
        repo.write(path, "### t-a: A\n> **Traces:** ac-gone")
        return found

    with monkeypatch.context() as patch:
        patch.setattr(WorkingTree, "content_id", save_after_hashing)
        repo.write(path, "### t-a: A").run("check")
    assert "P1 t-a" not in repo.write(path, "### t-a: A").subjects()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"junk" * 999,
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b"does not", b"does NOT"),
    ],
    ids=["junk", "cut short", "altered"],
)
def test_a_damaged_cache_is_a_miss(project, damage):
    expected = report(project)
    project.write(CACHE, damage((project.path / CACHE).read_bytes()))
    assert report(project) == report(project) == expected


def test_a_kill_in_mid_write(project):
    expected = report(project)
    writer = (
        "import os, sqlite3; database = sqlite3.connect(os.sys.argv[1]); "
        "database.execute('PRAGMA cache_size = 1');"
        "database.execute('UPDATE entries SET value = zeroblob(9999)'); os.kill(os.getpid(), 9)"
    )
    kept = entries(project)
    assert project.process(sys.executable, "-c", writer, CACHE).returncode == -signal.SIGKILL
    assert (report(project), entries(project)) == (expected, kept)


def test_concurrent_runs_agree(repo):
    generated.features(repo.path, 60, tasks=2)
    repo.copy_example(".")
    command = [BIN / "specplumb", "check", "--format", "json"]
    runs = [
        subprocess.Popen(command, cwd=repo.path, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        for _ in range(4)
    ]
    outputs = {run.communicate()[0] for run in runs}
    assert outputs == {repo.process(*command, "--no-cache").stdout.encode()}


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux uses several cores")
def test_several_cores_agree_with_one(repo, monkeypatch):
    generated.features(repo.path, 60, tasks=2)
    repo.copy_example(".")
    check_all, shared_out = parallel.check_all, []
    monkeypatch.setattr(
        parallel, "check_all", lambda check, sites: shared_out.append(sites) or check_all(check, sites)
    )
    reports = []
    for cores in ({0}, {0, 1}):  # whatever this machine has
        monkeypatch.setattr(os, "sched_getaffinity", lambda process, cores=cores: cores)
        reports.append(report(repo, "--no-cache"))
    assert reports[0] == reports[1] and [len(each) > 60 for each in shared_out] == [True]


def test_an_edit_to_the_code_is_a_miss(folder):
    def remembered():
        cache = store.Cache(str(folder.path), [str(folder.path / "code")])
        (value,) = cache.get([cache.key("a")])
        cache.put(cache.key("a"), ("kept",))
        cache.close()
        return value

    folder.write("code/family/rule.py", "LIMIT = 1")
    assert [remembered(), remembered()] == [None, ("kept",)]
    folder.write("code/family/rule.py", "LIMIT = 22")
    assert remembered() is None


def test_a_result_that_looked_at_another_file_is_kept_until_that_changes(project):
    def parses():
        done = project.process("specplumb", "check", ".work", env={"PYTHONPROFILEIMPORTTIME": "1"})
        return "specplumb.readers.loader" in done.stderr, "WORK4" in done.stdout

    assert [parses(), parses()] == [(True, True), (False, True)]
    project.write("fit.py", "")
    assert [parses(), parses()] == [(True, False), (False, False)]


def test_it_stays_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "MAX_BYTES", 400_000)
    for run in range(40):
        cache = store.Cache(str(tmp_path), [])
        cache.put(cache.key(str(run)), ("x" * 40_000,))
        cache.close()
    cache = store.Cache(str(tmp_path), [])
    assert [bool(each) for each in cache.get([cache.key("0"), cache.key("39")])] == [False, True]
    assert (tmp_path / "specplumb/cache.sqlite").stat().st_size <= 400_000


@pytest.mark.parametrize("name", ["os:system", "specplumb.__main__:Run", "specplumb.lint.checker:Checker"])
def test_it_holds_data_only(name):
    with pytest.raises(ValueError):
        codec.decode(f'{name}\n{{"0":["x"]}}'.encode())
