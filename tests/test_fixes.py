import pytest

REQUIREMENT = ".work/01-requirements/FR-1.md"
TASK = ".work/03-implementation/phase-1/EPIC-1/TSK-{}.md"
SENTENCE = "When a café closes, the app shall save."
SAVED_AS = {
    "plain": lambda text: text.encode(),
    "crlf and bom": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows-1252 and cr": lambda text: text.replace("\n", "\r").encode("cp1252"),
}


@pytest.fixture
def workspace(repo):
    for number in (1, 2):
        repo.write(TASK.format(number), "---\nrequirements_addressed: FR-1\n---\n")
    return repo


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("ears_pattern: 'State_Driven'  # é", "ears_pattern: 'Event_Driven'  # é"),
        ("ears_pattern: state (agreed, see notes)", "ears_pattern: event (agreed, see notes)"),
        ("addressed_by_tasks:", "addressed_by_tasks: [TSK-1, TSK-2]"),
        ("addressed_by_tasks: [] # c", "addressed_by_tasks: [TSK-1, TSK-2] # c"),
        ('addressed_by_tasks: [TSK-8, "tsk-1", TSK-9]', 'addressed_by_tasks: ["tsk-1", TSK-2]'),
        ("addressed_by_tasks: TSK-9, TSK-1 (a, b), TSK-2", "addressed_by_tasks: TSK-1 (a, b), TSK-2"),
        ("addressed_by_tasks:\n  - TSK-1 # c\n  - TSK-9", "addressed_by_tasks:\n  - TSK-1 # c\n  - TSK-2"),
    ],
)
def test_only_the_bytes_concerned_change(workspace, save, before, after):
    file = workspace.write(REQUIREMENT, save(f"---\n{before}\n---\n{SENTENCE}")).path / REQUIREMENT
    file.chmod(0o755)
    for _ in range(2):
        assert workspace.found("--fix", "--select", "EARS7,WORK2") == []
        assert (file.read_bytes(), file.stat().st_mode & 0o777) == (
            save(f"---\n{after}\n---\n{SENTENCE}"),
            0o755,
        )


def test_a_list_at_the_end_of_a_file_without_a_final_newline(workspace):
    text = f"# FR-1: T\n{SENTENCE}\n\n**Addressed by tasks:**\n* TSK-1"
    workspace.write(REQUIREMENT, text).run("check", "--fix")
    assert workspace.read(REQUIREMENT) == text + "\n* TSK-2"


def test_diff_changes_nothing_and_git_can_apply_it(workspace):
    text = f"---\r\nears_pattern: state\r\n---\r\n{SENTENCE} ##[x]"
    patch = workspace.write(REQUIREMENT, text.encode("utf-8-sig")).run("check", "--diff").stdout_bytes
    assert "state" in workspace.read(REQUIREMENT)
    workspace.write("fix.patch", patch).git("apply", "fix.patch")
    assert "ears_pattern: event\r\n" in workspace.read(REQUIREMENT)


@pytest.mark.parametrize("typo", ["requirement_addressed: FR-1", "requirements_addressed: FR-11"])
def test_a_typo_in_a_task_does_not_strike_it_off(workspace, typo):
    text = f"---\naddressed_by_tasks: [TSK-1, TSK-2]\n---\n{SENTENCE}"
    workspace.write(REQUIREMENT, text).write(TASK.format(2), f"---\n{typo}\n---").run("check", "--fix")
    assert workspace.read(REQUIREMENT) == text


def test_no_score_is_written_against_the_workspaces_schema(workspace):
    workspace.write(".work/schemas/task.schema.json", '{"additionalProperties": false}')
    assert "left alone" in workspace.run("score", "--write").stderr and "invest" not in workspace.read(
        TASK.format(1)
    )


def test_guesses_are_never_applied(workspace):
    workspace.write(REQUIREMENT, "The app should save.").run("check", "--fix")
    assert workspace.read(REQUIREMENT) == "The app should save."


def test_staged_leaves_a_file_with_unstaged_edits_alone(workspace):
    workspace.write(REQUIREMENT, f"---\nears_pattern: state\n---\n{SENTENCE}").stage().append(
        REQUIREMENT, "\n\nMore."
    )
    assert "unstaged edits" in workspace.run("check", "--staged", "--fix").stderr
    assert "state" in workspace.read(REQUIREMENT)
    workspace.stage().run("check", "--staged", "--fix")
    assert "event" in workspace.read(REQUIREMENT)


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("---\ntitle: é # c\n---\n", "---\ntitle: é # c\ninvest_score: 2\n---\n"),
        ("---\ninvest_score: '11/12'\n---\né", "---\ninvest_score: '2/12'\n---\né"),
        ("---\ninvest_score:\n  total: 0\n---\né", "---\ninvest_score:\n  total: 2\n---\né"),
        ("---\ninvest_score:\n---\né", "---\ninvest_score: 2\n---\né"),
        ("# é\n```yaml\nstatus: todo\n```", "# é\n```yaml\nstatus: todo\ninvest_score: 2\n```"),
        ("# é\n- **Status:** todo", "# é\n- **INVEST score:** 2\n- **Status:** todo"),
        ("# é\n", "---\ninvest_score: 2\n---\n# é\n"),
    ],
)
def test_score_write(folder, save, before, after):
    folder.write(TASK.format(1), save(before)).write(".work/state.json", '{"invest_scores": {"tsk-1": 9}}')
    for _ in range(2):
        folder.run("score", "--write")
        assert (folder.path / TASK.format(1)).read_bytes() == save(after)
    assert folder.read(".work/state.json") == '{"invest_scores": {"tsk-1": 2}}'


@pytest.mark.parametrize("command", [["check", "--fix"], ["score", "--write"]], ids=" ".join)
@pytest.mark.parametrize(
    "text",
    [
        "---\nestimated_hours: &h 11\ninvest_score: *h\n---\n",
        "---\ninvest_score: &s 11\nestimated_hours: *s\n---\n",
        "---\nusual: &usual\n  invest_score: 11\n<<: *usual\n---\n",
        "# A\n```yaml\nestimated_hours: &h 11\ninvest_score: *h\n```\n",
    ],
    ids=range(4),
)
def test_a_value_that_an_alias_repeats_is_left_alone(folder, command, text):
    assert folder.write(TASK.format(1), text).subjects("--select", "INV8") == ["INV8 TSK-1"]
    result = folder.run(*command)
    assert folder.read(TASK.format(1)) == text
    assert ("YAML alias" in result.stderr) if command[0] == "score" else ("--fix" not in result.stdout)


def test_a_list_that_an_alias_repeats_does_not_grow(workspace):
    text = f"---\nowners: &all\n  - TSK-1\naddressed_by_tasks: *all\n---\n{SENTENCE}"
    assert workspace.write(REQUIREMENT, text).subjects("--fix", "--select", "WORK2") == ["WORK2 FR-1"]
    assert workspace.read(REQUIREMENT) == text


def test_an_alias_elsewhere_stops_no_fix(folder):
    text = "---\ntitle: &t A\nname: *t\ninvest_score: {}\n---\n"
    folder.write(TASK.format(1), text.format(11)).run("score", "--write")
    assert folder.read(TASK.format(1)) == text.format(2)


def test_a_read_only_file_is_left_alone_and_named(workspace):
    text = f"---\nears_pattern: state\n---\n{SENTENCE}"
    (workspace.write(REQUIREMENT, text).path / REQUIREMENT).chmod(0o444)
    assert f"{REQUIREMENT} was left alone: it is read-only" in workspace.run("check", "--fix").stderr
    assert workspace.read(REQUIREMENT) == text


def test_two_files_with_one_id_are_both_scored(folder):
    for number in (1, 2):
        folder.write(TASK.format(number), "---\nid: TSK-1\n---\n")
    folder.write(".work/state.json", '{"invest_scores": {"TSK-1": 9}}')
    assert "3 files changed" in folder.run("score", "--write").stderr
