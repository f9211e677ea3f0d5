"""OS8 and OS9, each at its line. With `openspec` on the PATH, the changes are also really archived."""

import shutil
from itertools import permutations

import pytest

from support import Project

MAIN = "openspec/specs/loans/spec.md"
HEAD = "# Loans\n\n## Purpose\nHow the tool library lends its drills, ladders and saws.\n\n## Requirements\n"
RETIRE = "schema: spec-driven\nretire_capabilities: true\n"


def scenario(name):
    return f"#### Scenario: {name}\n- **WHEN** a member asks\n- **THEN** the desk answers\n"


def requirement(name, what="lend a tool for 7 days", *more):
    """Five lines, and three for each further scenario."""
    return f"### Requirement: {name}\nThe desk SHALL {what}.\n" + "".join(map(scenario, ("Usual", *more)))


def added(*parts):
    return "## ADDED Requirements\n" + requirement(*parts)


def modified(*parts):
    return "## MODIFIED Requirements\n" + requirement(*parts)


def removed(*names):
    return "## REMOVED Requirements\n" + "".join(f"### Requirement: {each}\n" for each in names)


def renamed(*names):
    lines = (f"- {'TO' if at % 2 else 'FROM'}: `### Requirement: {each}`\n" for at, each in enumerate(names))
    return "## RENAMED Requirements\n" + "".join(lines)


SPEC = HEAD + requirement("Length") + requirement("Deposit", "take 20 euros")
LONGER = modified("Length", "lend a tool for 14 days")
FOR_ADULTS = modified("Length", "lend a tool to adults for 7 days")
BOTH = modified("Length", "lend a tool to adults for 14 days")
EMPTYING = removed("Length", "Deposit")


def delta_path(change):
    return f"openspec/changes/{change}/specs/loans/spec.md"


def propose(project, **deltas):
    for change, text in deltas.items():
        project.write(delta_path(change), text)
    return project


def outcome(project, *options):
    """Each finding as `RULE change:line`."""
    return [
        f"{each['rule']} {each['path'].split('/')[2]}:{each['line']}"
        for each in project.findings("--select", "OS,P5", *options)
    ]


def archived(project, *changes):
    """The main spec once the changes are archived in a copy, in this order; None if one is refused."""
    path = project.path.with_name("copy")
    shutil.rmtree(path, ignore_errors=True)
    copy = Project(shutil.copytree(project.path / "openspec", path / "openspec").parent)
    for change in changes:
        done = copy.process("openspec", "archive", change, "--yes", env={"DO_NOT_TRACK": "1"}, input="")
        if done.returncode:
            return None
    return copy.read(MAIN) if (path / MAIN).exists() else ""


@pytest.fixture(params=["position", "verdict"])
def compares(request):
    """Each case runs twice, so that a missing `openspec` shows as a skip and not as a pass."""
    if request.param == "verdict" and not shutil.which("openspec"):
        pytest.skip("needs openspec on the PATH")
    return request.param == "verdict"


@pytest.fixture
def verify(folder, compares):
    """There is a finding if and only if OpenSpec refuses the change."""

    def run(expected, change="a"):
        assert outcome(folder) == expected
        if compares:
            assert (archived(folder, change) is None) == bool(expected)

    folder.write(MAIN, SPEC)
    return run


@pytest.mark.parametrize(
    ("delta", "expected"),
    [
        (added("Renewal"), []),
        (added("Length", "lend for ever"), ["OS8 a:2"]),
        (added("Length"), []),
        (added("Length").replace("\n", "\r\n") + "\n\n", []),
        (added("Length").replace("days.\n", "days.\n\n"), ["OS8 a:2"]),
        (added("length"), ["OS8 a:2"]),
        (added("Late fee") + requirement("Late  Fee"), ["OS8 a:7"]),
        (added("Length", "wait") + requirement("Deposit", "wait"), ["OS8 a:2"]),
        (removed("Length") + added("length"), []),
        (renamed("Length", "Term") + added("Length", "measure a ladder"), []),
        (renamed("Length", "Term") + added("term"), ["OS8 a:5"]),
        (renamed("Length", "length") + added("Length"), ["OS8 a:5"]),
        (renamed("Length", "Deposit"), ["OS8 a:3"]),
        (renamed("Length", "deposit"), ["OS8 a:3"]),
        (renamed("Length", "Length"), ["OS8 a:3"]),
        (renamed("Length", "LENGTH"), []),
        (renamed("Length", "Deposit") + removed("Deposit"), ["OS8 a:3"]),
        (renamed("Deposit", "Fee", "Length", "Deposit"), []),
        (renamed("Length", "Deposit", "Deposit", "Fee"), ["OS8 a:3"]),
        (renamed("Length", "Term", "Term", "Period"), []),
        (renamed("Term", "Period", "Length", "Term"), ["OS8 a:2"]),
        (renamed("Fee", "Fine") + added("Fee"), ["OS8 a:2"]),
        (
            renamed("Length", "Term", "Term", "Period") + modified("Period").replace("Usual", "Other"),
            ["OS8 a:7"],
        ),
        (added("Fee") + "### Notes\nSee the minutes.\n", ["OS8 a:2"]),
        (added("Fee") + "### Notes\n" + scenario("Late"), []),
        (removed("Length"), []),
        (EMPTYING, ["OS8 a:3"]),
        (EMPTYING + added("Fee"), []),
        # These have a finding already.
        (added("Fee") + requirement("Fee"), ["P5 a:7"]),
        (added("Length", "wait") + LONGER, ["OS5 a:8"]),
        (added("Length", "wait") + removed("Length"), ["OS5 a:8"]),
        (renamed("Length", "Term") + added("Term"), ["OS5 a:5"]),
        (renamed("Length", "Term", "Deposit", "Term"), ["P5 a:5"]),
        (LONGER.replace("Usual", "Other"), ["OS6 a:2"]),
        (modified("Fee"), ["OS7 a:2"]),
        (removed("length"), ["OS7 a:2"]),
        (renamed("Fee", "Fine"), ["OS7 a:2"]),
    ],
)
def test_a_delta(folder, verify, delta, expected):
    propose(folder, a=delta)
    verify(expected)


@pytest.mark.parametrize(
    ("spec", "delta", "expected"),
    [
        (SPEC.replace("Requirement: Length", "Length"), LONGER, ["OS8 a:2"]),
        (SPEC.replace("Requirement: Length", "Length"), renamed("Length", "Term"), ["OS8 a:2"]),
        (SPEC.replace("Requirement: Length", "Length"), added("Length", "wait"), []),
        (SPEC.replace("Requirement: Length", "Length"), removed("Deposit"), []),
        (SPEC.replace("Requirement: Deposit", "Deposit"), LONGER, ["OS8 a:2"]),
        (SPEC.replace("## Purpose", "## Aim"), LONGER, ["OS1 loans:1"]),
        (SPEC + requirement("Deposit"), LONGER, ["P5 loans:17"]),
    ],
)
def test_an_unusual_main_spec(folder, verify, spec, delta, expected):
    propose(folder.write(MAIN, spec), a=delta)
    verify(expected)


@pytest.mark.parametrize(
    ("spec", "settings", "is_refused"),
    [
        (SPEC, RETIRE, False),
        (SPEC, RETIRE + "created: 2026-03-01\naffected_areas: [desk]", False),
        (SPEC, RETIRE.replace("true", "false"), True),
        (SPEC, RETIRE.replace("true", "'true'"), True),
        (SPEC, RETIRE + "created: March", True),
        (SPEC, "retire_capabilities: true", True),
        (SPEC.replace("saws.", "saws.\n\n<!-- ask -->\n- Also rakes"), RETIRE, False),
        (SPEC.replace("days.", "days.\n\n- Or less\n\n```\ncode\n```"), RETIRE, False),
        (SPEC + "  in writing\n\n```\ncode\n```\n", RETIRE, False),
        (SPEC.replace("# Loans", "# Loans\nA draft."), RETIRE, True),
        (SPEC.replace("## Requirements", "## Requirements\nAll of them."), RETIRE, True),
        (SPEC.replace("days.", "days.\n\n| a |\n|---|\n| b |\n"), RETIRE, True),
        (SPEC + "\n- A note\n", RETIRE, True),
        (SPEC + "\n<!-- A note -->\n", RETIRE, True),
        (SPEC + "\n## History\n", RETIRE, True),
    ],
)
def test_retiring_a_spec(folder, verify, spec, settings, is_refused):
    propose(folder.write(MAIN, spec), a=EMPTYING).write("openspec/changes/a/.openspec.yaml", settings)
    verify(["OS8 a:3"] if is_refused else [])


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("schema: spec-driven\nskip_specs: true", []),
        ("schema: spec-driven\nskip_specs: 'true'", ["OS8 a:2"]),
        ("schema: spec-driven\nskip_specs: true\ncreated: March", ["OS8 a:3"]),
        ("skip_specs: true", ["OS4 a:1"]),
    ],
)
def test_skipping_specs(folder, verify, settings, expected):
    folder.write("openspec/changes/a/.openspec.yaml", settings)
    verify(expected)


def test_a_name_that_the_archive_has(folder, verify):
    name = "2026-03-01-longer"
    propose(folder, **{name: LONGER, f"archive/{name}": LONGER})
    verify([f"OS8 {name}:1"], name)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (LONGER, FOR_ADULTS, "OS9 b:2"),
        (LONGER, modified("Length", "lend a tool for 3 days"), "OS9 b:2"),
        (LONGER + scenario("Late"), LONGER + scenario("Lost"), "OS9 b:2"),
        (LONGER, modified("Length") + scenario("Late"), "OS9 b:2"),
        (modified("Length", "lend a tool"), FOR_ADULTS, "OS9 b:2"),
        (LONGER + "```\nlimit = 1\n```\n", LONGER + "```\nlimit = 2\n```\n", "OS9 b:2"),
        (LONGER, removed("Length"), "OS9 b:2"),
        (removed("Length"), LONGER, "OS9 b:2"),
        (added("Fee", "charge 1 euro"), added("Fee", "charge 2 euros"), "OS9 b:2"),
        (added("Fee"), added("fee"), "OS9 b:2"),
        (added("Fee"), renamed("Deposit", "Fee"), "OS9 b:3"),
        (renamed("Length", "Term"), renamed("Length", "Period"), "OS9 b:2"),
        (renamed("Length", "Term"), removed("Length"), "OS9 b:2"),
        (renamed("Length", "Term") + LONGER.replace("Length", "Term"), BOTH, "OS9 b:2"),
        (modified("Fee"), added("Fee", "charge", "Late"), "OS9 a:2"),
    ],
)
def test_competing_changes(folder, compares, first, second, expected):
    assert outcome(propose(folder.write(MAIN, SPEC), a=first, b=second)) == [expected]
    if compares:
        alone = [archived(folder, each) or SPEC for each in "ab"]
        gained = set(" ".join(alone).split()) - set(SPEC.split())
        lost = set(SPEC.split()) - set.intersection(*(set(each.split()) for each in alone))
        for order in permutations("ab"):
            result = archived(folder, *order)
            # Refused; or one change's new words are gone, or what it took out is back.
            assert result is None or gained - set(result.split()) or (lost - {"tool."}) & set(result.split())


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (LONGER, LONGER),
        (LONGER, LONGER.replace("a tool", "a\n**tool**")),
        (LONGER, BOTH),
        (LONGER, LONGER + scenario("Late")),
        (LONGER + scenario("Late"), FOR_ADULTS + scenario("Late") + scenario("Lost")),
        (modified("Length"), LONGER),
        (modified("Length"), removed("Length")),
        (LONGER, modified("Deposit", "take 50 euros")),
        (LONGER, renamed("Length", "Term")),
        (LONGER, renamed("Length", "Term") + BOTH.replace("Length", "Term")),
        (renamed("Length", "Term"), modified("Term", "wait")),
        (renamed("Length", "Term"), renamed("Length", "Term")),
        (renamed("Length", "Term"), added("Length", "measure a ladder")),
        (removed("Length"), removed("Length")),
        (removed("Length"), added("Length", "wait")),
        (removed("Length"), renamed("Deposit", "Length")),
        (added("Fee"), added("Fee")),
        (added("Fee", "charge once"), modified("Fee", "charge twice")),
        (added("Fee"), removed("Fee")),
        (added("Fee"), EMPTYING),
    ],
)
def test_a_change_that_can_follow_another(folder, compares, first, second):
    folder.write(MAIN, SPEC)
    assert outcome(propose(folder, a=second, b=first)) == []
    assert outcome(propose(folder, a=first, b=second)) == []
    assert not compares or archived(folder, "a", "b")


@pytest.mark.parametrize(
    ("deltas", "expected"),
    [
        ([added("Length", "wait"), added("Length", "go")], ["OS8 a:2", "OS8 b:2"]),
        ([modified("Fee", "wait"), modified("Fee", "go")], ["OS7 a:2", "OS7 b:2"]),
        ([LONGER.replace("Usual", "Other"), FOR_ADULTS], ["OS6 a:2"]),
        ([LONGER, FOR_ADULTS, modified("Length", "wait")], ["OS9 b:2", "OS9 c:2"]),
        ([added("Fee"), modified("Fee", "wait"), modified("Fee", "go")], ["OS9 c:2"]),
        ([LONGER + requirement("Deposit", "wait"), FOR_ADULTS + requirement("Deposit", "go")], ["OS9 b:2"]),
    ],
)
def test_one_cause_is_one_finding(folder, deltas, expected):
    assert outcome(propose(folder.write(MAIN, SPEC), **dict(zip("abc", deltas, strict=False)))) == expected


@pytest.fixture
def written(repo):
    """A delta that is committed, and a main spec that is edited afterwards."""
    propose(repo.write(MAIN, SPEC), a=FOR_ADULTS).commit()
    return repo.replace(MAIN, "7 days", "14 days")


def test_the_main_spec_moves_on(written, compares):
    assert outcome(written.stage(), "--staged") == outcome(written, "--hook") == ["OS9 a:2"]
    assert outcome(written, "--history") == ["OS9 a:2"]
    assert outcome(written) == []
    written.commit()
    assert outcome(written, "--base", "HEAD~") == outcome(written, "--history") == ["OS9 a:2"]
    assert outcome(written) == []
    assert not compares or "14 days" not in archived(written, "a")


@pytest.mark.parametrize(
    ("path", "old", "new", "expected"),
    [
        (delta_path("a"), "7 days", "10 days", []),
        (delta_path("a"), "a tool", "a\ntool", ["OS9 a:2"]),
        (delta_path("a"), "answers\n", "answers\n" + added("Fee"), ["OS9 a:2"]),
        (MAIN, "14 days", "7\ndays", []),
        (MAIN, "for 14 days", "to adults for 7 days", []),
        (MAIN, "answers\n", "answers\n" + scenario("Late"), ["OS6 a:2"]),
    ],
)
def test_a_later_edit(written, path, old, new, expected):
    written.commit()
    assert outcome(written.replace(path, old, new), "--history") == expected
    written.commit()
    assert outcome(written, "--history") == outcome(written, "--base", "HEAD~2") == expected


def test_the_change_that_it_builds_on_is_archived(repo):
    propose(repo.write(MAIN, SPEC), a=BOTH).commit()
    assert outcome(repo.replace(MAIN, "7 days", "14 days").stage(), "--staged") == []


def test_an_old_finding_blocks_no_commit(written):
    written.commit()
    written.replace(MAIN, "20 euros", "50 euros").stage()
    assert outcome(written, "--staged") == outcome(written, "--staged", "--history") == []


def test_a_renamed_change(written):
    written.commit()
    written.git("mv", "openspec/changes/a", "openspec/changes/b")
    written.commit()
    assert outcome(written, "--history") == ["OS9 b:2"]


def test_a_delta_from_an_older_branch(repo):
    repo.write(MAIN, SPEC).commit()
    repo.git("checkout", "-qb", "topic")
    propose(repo, a=FOR_ADULTS).commit()
    repo.git("checkout", "-q", "main")
    base = repo.replace(MAIN, "7 days", "14 days").commit()
    repo.git("merge", "--no-commit", "topic")
    assert outcome(repo, "--staged") == ["OS9 a:2"]
    repo.commit()
    assert outcome(repo, "--base", base) == outcome(repo, "--history") == ["OS9 a:2"]


def test_a_suppression_is_not_unused_in_a_plain_check(written):
    written.replace(delta_path("a"), "### ", "<!-- specplumb-ignore OS9: meant -->\n### ").commit()
    assert written.found("--history") == written.found() == []


def test_a_past_that_cannot_be_read_is_said(written):
    written.commit()
    for project, options in ((written, ["--no-git"]), (written.clone("shallow", "--depth=1"), [])):
        report = project.json("check", "--history", *options)
        assert report["findings"] == []
        assert "OS9" in report["skipped"][0]


@pytest.mark.parametrize("options", [[], ["--staged"], ["--base", "HEAD~"], ["--history"]])
def test_git_processes(written, options):
    def counts():
        written.commit()
        written.append(MAIN, "\n").replace(MAIN, " days", "0 days").stage()
        check = ("check", "--no-cache", *options)
        return written.git_processes(*check), written.git_processes(*check, "--ignore", "OS9")

    few, without = counts()
    assert few == without or options[:1] in (["--base"], ["--history"])
    propose(written, b=FOR_ADULTS, c=FOR_ADULTS, d=FOR_ADULTS)
    assert counts()[0] == few
    propose(written, **dict.fromkeys("abcd", added("Fee")))
    assert len(set(counts())) == 1
