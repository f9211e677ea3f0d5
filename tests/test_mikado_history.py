import itertools

import pytest

from support import Project

GRAPH = "docs/mikado-export.md"
PREFIX = "refactor(mikado-graph): "


def start(project):
    project.write(GRAPH, "graph TD\n%% no-golden-master: covered\nG((Goal: Reports export offline))\n")
    return project


def discover(project, parent, name, commit=None):
    commit = commit or project.git("rev-parse", "--short", "HEAD")
    return project.append(
        GRAPH,
        f'{parent} --> {name}["[ ] {{{name}}} Step<br/>discovered: {commit}<br/>error: a.py:1: Boom"]\n',
    )


def tick(project, name):
    return project.replace(GRAPH, f"[ ] {{{name}}}", f"[x] {{{name}}}")


@pytest.fixture
def work(request, folder):
    """A branch on which A, B and C were discovered, each under the one before."""
    repo = folder.init(*getattr(request, "param", ()))
    repo.commit("Start")
    repo.git("checkout", "-qb", "work")
    start(repo).commit(PREFIX + "goal")
    for parent, name in ("GA", "AB", "BC"):
        discover(repo, parent, name).commit(PREFIX + name)
    return repo


def test_a_whole_refactoring_with_both_hooks(repo, install_hooks):
    def refused(message, finding):
        done = repo.stage().process("git", "commit", "-m", message)
        assert done.returncode == 1 and finding in done.stdout + done.stderr, done.stdout + done.stderr
        repo.git("reset", "-q", "--hard")

    install_hooks(repo, "specplumb", "specplumb-commit-msg")
    first = repo.git("rev-parse", "HEAD")
    repo.git("checkout", "-qb", "work")
    start(repo)
    refused("Add a graph", ":3:1: error MIK13")
    goal = start(repo).commit(PREFIX + "goal")
    discover(repo, "G", "A", first).commit(PREFIX + "A")
    discover(repo, "A", "B").commit(PREFIX + "B")

    discover(repo, "B", "C", "abcdef1")
    refused(PREFIX + "C", ":6:39: error MIK5 C names abcdef1")
    discover(repo, "B", "C", goal)
    refused(PREFIX + "C", ":6:39: error MIK5 C was not discovered at or after")
    tick(repo, "A").write("a.py", "a")
    refused("Do A", ":4:7: error MIK9")
    repo.append(GRAPH, "B -.requires.-> A\n")
    refused(PREFIX + "link", ":5:7: error MIK4")
    repo.append(GRAPH, "B -.requires.-> Z\n")
    refused(PREFIX + "link", ":6:17: error MIK3")

    tick(repo, "B").write("b.py", "b").commit("Do B")
    discover(repo, "A", "C")
    refused(PREFIX + "C", ":6:39: error MIK5 C names the commit")
    repo.commit(PREFIX + "try A again")
    discover(repo, "A", "C").commit(PREFIX + "C")

    repo.git("checkout", "-q", "main")
    repo.git("merge", "--squash", "work")
    repo.commit("Half of the export refactoring")
    discover(repo, "C", "D").commit(PREFIX + "D")
    for name in "DCA":
        tick(repo, name).write(f"{name}.py", name).commit(f"Do {name}")
    repo.replace(GRAPH, "((Goal", '(("[x] Goal').replace(GRAPH, "))", '"))').commit("Reach the goal")
    assert (repo.findings(), repo.subjects("--level", "note")) == ([], ["MIK5 B"])


def test_a_child_discovered_on_a_sibling_branch(work):
    work.git("checkout", "-qb", "sibling", "HEAD~3")
    sibling = work.commit(PREFIX + "elsewhere")
    work.git("checkout", "-q", "work")
    discover(work, "C", "D", sibling)
    assert "no commit in this branch" in work.findings()[0]["message"]
    work.git("merge", "-q", "--no-edit", "sibling")
    (finding,) = work.findings()
    assert (finding["subject"], finding["line"], "does not descend" in finding["message"]) == ("D", 7, True)


@pytest.mark.parametrize("work", [[], ["--object-format=sha256"]], indirect=True, ids=["sha1", "sha256"])
def test_after_a_rebase_work_goes_on_and_a_clone_agrees(work):
    work.git("checkout", "-q", "main")
    work.write("other.py", "x").commit("Other")
    work.git("checkout", "-q", "work")
    work.git("rebase", "-q", "main")
    (here,), (there,) = work.findings(), work.clone("clone").findings()
    assert (here["rule"], here["level"], len(here["fix"]["edits"])) == ("MIK5", "warning", 3)
    assert here | {"fix": None} == there
    assert discover(work, "C", "D").stage().found("--staged") == []


def test_squashing_with_a_reset_blocks_nothing(work):
    work.git("reset", "-q", "--soft", "main")
    assert work.run("check", "--staged").exit_code == 0


def test_a_shallow_clone_skips_and_says_so(work):
    report = work.clone("shallow", "--depth", "2").json("check")
    assert report["findings"] == []
    assert "A, B in" in report["skipped"][0] and "fetch-depth: 0" in report["skipped"][0]


def test_a_linked_worktree_in_a_hook(work, monkeypatch):
    work.git("worktree", "add", "-q", "../linked")
    linked = discover(Project(work.path.parent / "linked"), "C", "D", "abcdef1").stage()
    monkeypatch.setenv("GIT_DIR", linked.git("rev-parse", "--absolute-git-dir"))
    assert linked.subjects("--hook") == ["MIK5 D"]
    assert linked.subjects(str(work.path)) == []


def test_a_repository_with_no_commit(repo):
    assert start(repo).stage().found("--staged") == []
    assert discover(repo, "G", "A", "abcdef1").subjects() == ["MIK5 A"]


def test_an_ambiguous_hash(repo):
    commits = "".join(
        f"commit refs/heads/main\ncommitter T <t@example.invalid> {n} +0000\ndata 1\nx\n" for n in range(1200)
    )
    repo.process("git", "fast-import", "--quiet", input=commits, check=True)
    prefixes = sorted(each[:4] for each in repo.git("rev-list", "HEAD").split())
    shared = next(one for one, other in itertools.pairwise(prefixes) if one == other)
    assert "several commits" in discover(start(repo), "G", "A", shared).findings()[0]["message"]


def test_ticking_several_leaves(work):
    discover(work, "G", "D").commit(PREFIX + "D")
    assert tick(tick(work, "C"), "D").write("c.py", "c").stage().subjects("--staged") == ["MIK12 D"]


def test_a_base_judges_each_commit_of_the_branch(work):
    discover(work, "G", "D").commit(PREFIX + "D")
    tick(work, "C").write("c.py", "c").commit()
    tick(work, "D").write("d.py", "d").commit()
    assert work.found("--base", "main") == []
    alone = tick(work, "B").commit()
    (finding,) = work.findings("--base", "main")
    assert (finding["rule"], finding["line"], alone[:7] in finding["message"]) == ("MIK12", 5, True)
    assert work.found("--base", "HEAD") == []


@pytest.mark.parametrize(
    ("mark", "message", "code"),
    [(";", f"; a hint\n{PREFIX}D", 0), (";", f"#12\n{PREFIX}D", 1), ("auto", f"; a hint\n{PREFIX}D", 0)],
)
def test_the_subject_is_the_first_line_that_git_keeps(work, mark, message, code):
    discover(work, "G", "D").stage().write(".git/COMMIT_EDITMSG", message)
    work.git("config", "core.commentChar", mark)
    assert work.run("check-commit-msg", ".git/COMMIT_EDITMSG").exit_code == code


@pytest.mark.parametrize(
    ("subject", "code"), [("# note\n\ngraph: D", 0), ('Revert "x"', 0), ("fixup! x", 0), (PREFIX, 1)]
)
def test_the_prefix_can_be_configured(work, subject, code):
    discover(work, "G", "D").write(".specplumb.toml", '[mikado]\nmermaid-prefix = "graph:"').stage()
    assert (
        work.write(".git/COMMIT_EDITMSG", subject).run("check-commit-msg", ".git/COMMIT_EDITMSG").exit_code
        == code
    )


def test_git_processes_do_not_grow_with_the_graph(work):
    few = work.git_processes("check")
    for number in range(15):
        discover(work, "C", f"N{number}").commit(f"{PREFIX}{number}")
    assert work.git_processes("check") == few > 0
