"""`specplumb lsp`, as a process, with pytest-lsp's client and its checks of the protocol."""

import asyncio
import io
import json
import random
import re
import sys

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter

import lending
from editing import LEVELS, editor_on, lines_of
from lending import FINE, LEND, REMIND, RENEW, RESERVE, USUAL
from specplumb.cli import COMMANDS
from specplumb.lint.result import Options
from specplumb.lsp.handlers import make_server
from specplumb.lsp.workspace import Settings
from specplumb.project.location import Location
from support import Project

pytestmark = pytest.mark.asyncio

FEATURE, KIRO, SPECKIT = ".specs/features/month-export", ".kiro/specs/receipt-photos", "specs/001-late-fees"
TASKS, REQUIREMENTS = f"{FEATURE}/tasks.md", f"{FEATURE}/requirements.md"
RAPID = ".specs/features/payment-reminders/rapid-spec.md"
CARD = ".work/03-implementation/phase-1-import/EPIC-101/TSK-101-02.md"
GRAPH = "docs/mikado/mikado-read-only-reports.md"
COMPARING = ("GIT1", "GIT2", "GIT3", "GIT4")


async def test_unsaved_text_is_checked_with_the_other_files(repo):
    repo.copy_example(".specs").commit()
    async with editor_on(repo) as editor:
        await editor.open(REQUIREMENTS)
        assert editor.found() == []
        await editor.replace(REQUIREMENTS, "### ac-keeps-accents", "### ac-accents")
        assert "P1 tasks.md:9:32" in editor.found() and "P3 requirements.md:12:5" in editor.found()
        assert repo.git("status", "--porcelain") == ""
        await editor.close(REQUIREMENTS)
        assert editor.found() == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", "\n"])
async def test_positions(folder, encoding, line_end):
    folder.copy_example(FEATURE).replace(TASKS, "# Tasks", "# Tasks\u2028\x0c\x85")
    folder.replace(TASKS, "Traces:** ac-export-month, ", "Traces:** (😀 é 日本) ac-export-month, ")
    for path in (TASKS, REQUIREMENTS):
        folder.write(path, folder.read(path).replace("\n", line_end).encode())
    async with editor_on(folder, encoding=encoding) as editor:
        await editor.open(REQUIREMENTS)
        await editor.replace(REQUIREMENTS, "### ac-keeps-accents", "### ac-keeps-accent")
        assert [editor.at(TASKS, each.range) for each in editor.diagnostics[TASKS]] == ["ac-keeps-accents"]
        await editor.open(TASKS)
        target = await editor.ask("definition", types.DefinitionParams, TASKS, "日本) |ac-export")
        assert (editor.path(target.uri), editor.at(REQUIREMENTS, target.range)) == (
            REQUIREMENTS,
            "ac-export-month",
        )
        assert await editor.ask("definition", types.DefinitionParams, TASKS, "日本|) ac") is None
        before = editor.text(TASKS)
        await editor.apply((await editor.actions(TASKS, "|😀"))["Replace with ac-keeps-accent"].edit)
        assert editor.text(TASKS) == before.replace("ac-keeps-accents", "ac-keeps-accent")


async def test_a_byte_order_mark_in_the_buffer(folder):
    async with editor_on(folder.copy_example(FEATURE)) as editor:
        await editor.open(REQUIREMENTS, "\ufeff### ac-new: Is new\n")
        untraced = next(each for each in editor.diagnostics[REQUIREMENTS] if each.code == "P3")
        assert editor.at(REQUIREMENTS, untraced.range) == "ac-new"


def mangled(text, chance):
    lines = lines_of(text)
    row, cut = chance.randrange(len(lines)), chance.randrange(len(text) + 1)
    scraps = [
        "```",
        "<!--",
        "---\n",
        "\n### ",
        "- [x] ",
        "|",
        "**",
        "😀",
        "\r\n",
        "9",
        "\n> **Traces:** ",
        '"',
        "\t",
    ]
    return chance.choice(
        [
            "".join(lines[:row] + lines[row + 1 :]),
            "".join([*lines[:row], chance.choice(lines), *lines[row:]]),
            "".join([*lines[:row], lines[row][: len(lines[row]) // 2] + "\n", *lines[row + 1 :]]),
            text[:cut] + chance.choice(scraps) + text[cut:],
            text[:cut] + text[cut + chance.randint(1, 4) :],
        ]
    )


@pytest.mark.parametrize(
    ("example", "encoding"),
    [
        (FEATURE, "utf-16"),
        (KIRO, "utf-8"),
        (SPECKIT, "utf-16"),
        ("mobile", "utf-8"),
        ("openspec", "utf-16"),
        (".work", "utf-8"),
        (".forgeplan", "utf-16"),
    ],
)
async def test_diagnostics_equal_those_of_check_after_random_edits(repo, example, encoding):
    repo.copy_example(example).commit()
    saved, chance = repo.clone("saved"), random.Random(example)
    paths = repo.git("ls-files").split("\n")
    keys = ("rule", "level", "message", "path", "line", "column")
    async with editor_on(repo, "--level", "note", encoding=encoding) as editor:
        for path in paths:
            await editor.open(path)
        for step in range(30):
            path = chance.choice(paths)
            await editor.type(path, mangled(repo.read(path) if step % 7 == 6 else editor.text(path), chance))
            saved.write(path, editor.text(path).encode())
            shown = [
                (
                    each.code,
                    LEVELS[each.severity],
                    each.message,
                    name,
                    start.line + 1,
                    editor.column(name, start),
                )
                for name, diagnostics in editor.diagnostics.items()
                for each in diagnostics
                for start in [each.range.start]
            ]
            compared = [
                each
                for each in saved.findings("--level", "note", "--base", "HEAD")
                if each["rule"] in COMPARING
            ]
            expected = [tuple(map(each.get, keys)) for each in saved.findings("--level", "note") + compared]
            assert sorted(shown) == sorted(expected)

            # Whatever is half typed, every question gets an answer whose places exist.
            lines = lines_of(editor.text(path))
            place = {"position": types.Position(chance.randrange(len(lines) + 1), chance.randrange(60))}
            await editor.ask("hover", types.HoverParams, path, **place)
            await editor.ask("completion", types.CompletionParams, path, **place)
            for each in await editor.ask("document_symbol", types.DocumentSymbolParams, path):
                assert each.name and editor.at(path, each.selection_range) in editor.at(path, each.range)
            whole = types.Range(types.Position(0, 0), types.Position(len(lines), 0))
            context = types.CodeActionContext([])
            for action in await editor.ask(
                "code_action", types.CodeActionParams, path, range=whole, context=context
            ):
                for uri, edits in action.edit.changes.items():
                    assert editor.edited(editor.path(uri), edits) != editor.text(editor.path(uri))
        assert editor.client.messages == []


async def test_markdown_that_is_no_spec_is_ignored(repo, tmp_path):
    repo.copy_example(RAPID).write("README.md", "### t-x: A task\n> **Traces:** ac-gone\n").commit()
    (tmp_path / "notes.md").write_text("- [ ] 1. Shop\n")
    async with editor_on(repo) as editor:
        for path in ("README.md", "../notes.md"):
            await editor.open(path, is_a_spec=False)
            assert not await editor.ask("document_symbol", types.DocumentSymbolParams, path)
        unsaved = types.TextDocumentItem("untitled:Untitled-1", "markdown", 1, repo.read(RAPID))
        editor.client.text_document_did_open(types.DidOpenTextDocumentParams(unsaved))
        await editor.settled()
        assert editor.diagnostics == {} and editor.client.messages == []


async def test_a_file_that_is_new_or_that_git_ignores(repo):
    repo.copy_example(FEATURE, KIRO).write(".gitignore", ".kiro/\n").commit()
    async with editor_on(repo) as editor:
        await editor.open(f"{KIRO}/tasks.md")
        assert editor.found() == repo.found(KIRO) != []
        await editor.open(f"{FEATURE}/design.md", "### ac-export-month: Again\n")
        assert "P5 design.md:1:5" in editor.found()


async def test_it_follows_files_the_branch_and_the_configuration_with_no_watcher(repo):
    repo.copy_example(FEATURE).commit()
    repo.git("checkout", "-qb", "broken")
    repo.replace(TASKS, "ac-export-month\n", "ac-gone\n").commit()
    repo.git("checkout", "-q", "main")
    async with editor_on(repo, profile="neovim") as editor:
        await editor.open(REQUIREMENTS)
        repo.git("checkout", "-q", "broken")
        await editor.until(lambda: editor.found() == ["P1 tasks.md:17:15"])
        repo.write(".specplumb.toml", 'ignore = ["P1"')
        await editor.until(lambda: editor.client.messages)
        assert ".specplumb.toml cannot be read" in editor.client.messages[0].message
        repo.write(".specplumb.toml", '[levels]\nP1 = "warning"\n')
        await editor.until(lambda: [each.severity for each in editor.diagnostics[TASKS]] == [2])
        repo.write(f"{FEATURE}/design.md", repo.read(TASKS).partition("\n#")[0] + "\n### ac-gone: Back\n")
        await editor.until(lambda: not editor.diagnostics[TASKS] and editor.found() == repo.found())
        repo.run("baseline")
        await editor.until(lambda: editor.found() == [])


async def test_a_watcher_tells_of_code(repo):
    repo.copy_example("billing").commit()
    async with editor_on(repo) as editor:
        await editor.open("billing/.kiro/specs/invoice-totals/design.md")
        assert editor.found() == repo.found()
        test = "billing/tests/test_totals.py"
        assert [each.code for each in editor.diagnostics[test]] == ["CODE2"]
        repo.write(test, "")
        event = types.FileEvent(editor.uri(test), types.FileChangeType.Changed)
        editor.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
        await editor.until(lambda: not editor.diagnostics[test])


async def test_a_project_that_is_opened_through_a_link(repo, tmp_path):
    repo.copy_example(KIRO).commit()
    (tmp_path / "a link").symlink_to(repo.path)
    async with editor_on(Project(tmp_path / "a link")) as editor:
        await editor.open(f"{KIRO}/tasks.md")
        assert f"{KIRO}/requirements.md" in editor.diagnostics and editor.found() == repo.found()


async def test_references_hover_and_outline(folder):
    tasks, requirements = f"{KIRO}/tasks.md", f"{KIRO}/requirements.md"
    folder.copy_example(KIRO).replace(tasks, "1.1-1.2", "1.1-1.3")
    folder.replace(tasks, "Queue photos", "Queue ``` ![photos](x.png)")
    async with editor_on(folder) as editor:
        await editor.open(requirements)
        await editor.open(tasks)
        context = types.ReferenceContext(include_declaration=False)
        found = await editor.ask("references", types.ReferenceParams, requirements, "|2. IF", context=context)
        assert [editor.at(tasks, each.range) for each in found] == ["1.1-1.3"]

        text = (await editor.ask("hover", types.HoverParams, tasks, "1.|1-1.3")).contents.value
        assert "**1.1** · requirement, done" in text and "SHALL store it with that entry" in text
        assert "Traced by: 1.1 (done)" in text
        text = (await editor.ask("hover", types.HoverParams, tasks, "|1.2 Queue")).contents.value
        assert "````markdown\n" in text and text.index("x.png") < text.index("\n````\n")

        outline = await editor.ask("document_symbol", types.DocumentSymbolParams, tasks)
        assert [(each.name, len(each.children)) for each in outline] == [
            ("1 Take and keep photos", 3),
            ("2 Show photos on the entry page", 0),
            ("3 Checkpoint - all tests pass", 0),
        ]
        assert outline[0].children[0].detail == "done" and outline[0].range.end.line == 9


@pytest.mark.parametrize(
    ("path", "old", "typed", "offered"),
    [
        (
            TASKS,
            "Traces:** ac-export-month\n",
            "Traces:** ac-export-month, ac-k|\n",
            ["ac-keeps-accents", "sc-month-end"],
        ),
        (
            TASKS,
            "Depends:** t-csv-writer\n> **Files:** `tally/views",
            "Depends:** |\n> **Files:** `tally/views",
            ["t-csv-writer"],
        ),
        (
            f"{KIRO}/tasks.md",
            "_Requirements: 2.1_",
            "_Requirements: 2.1, 2.|",
            ["1.1", "1.2", "1.3", "2.2", "1", "2"],
        ),
        (f"{KIRO}/tasks.md", "_Depends: 1.1_", "_Depends: |_", ["1", "1.1", "1.3", "2", "3"]),
        (f"{SPECKIT}/tasks.md", "(depends on T001)", "(depends on |", ["T001", "T003", "T004"]),
        (CARD, "[ADR-001]", "[|]", ["ADR-001"]),
        (GRAPH, "A --> B", "A --> |", ["G", "B", "C", "D"]),
        (TASKS, "# Tasks: month export", "# Tasks: month, |", []),
    ],
)
async def test_completion(folder, path, old, typed, offered):
    async with editor_on(folder.copy_example(".specs", KIRO, SPECKIT, ".work", GRAPH)) as editor:
        await editor.replace(path, old, typed.replace("|", ""))
        items = await editor.ask("completion", types.CompletionParams, path, typed)
        assert [each.label for each in items] == offered
        if items:
            before, after = typed.split("|")
            whole = before.removesuffix("ac-k").removesuffix("2.") + offered[0] + after
            assert whole in editor.edited(path, [items[0].text_edit])


async def test_a_typed_space_offers_ids_only_where_one_may_follow(folder):
    context = types.CompletionContext(types.CompletionTriggerKind.TriggerCharacter, " ")
    async with editor_on(folder.copy_example(SPECKIT)) as editor:
        await editor.open(path := f"{SPECKIT}/tasks.md")
        assert await editor.ask(
            "completion", types.CompletionParams, path, "depends on |T001", context=context
        )
        assert not await editor.ask(
            "completion", types.CompletionParams, path, "Add the |fee", context=context
        )


async def test_rename_reads_unsaved_text_and_moves_the_baseline(repo):
    repo.copy_example(RAPID, FEATURE).run("baseline")
    async with editor_on(repo) as editor:
        await editor.replace(RAPID, "# Payment", "See t-send-reminder.\n\n# Payment")
        before = editor.text(RAPID)
        prepared = await editor.ask(
            "prepare_rename", types.PrepareRenameParams, RAPID, "### t-se|nd-reminder"
        )
        assert prepared.placeholder == editor.at(RAPID, prepared.range) == "t-send-reminder"
        await editor.apply(
            await editor.ask("rename", types.RenameParams, RAPID, "### |t-send-reminder", new_name="t-send")
        )
        assert editor.text(RAPID) == before.replace("t-send-reminder", "t-send") and editor.found() == []

        await editor.open(TASKS)
        with pytest.raises(JsonRpcException, match="is taken"):
            await editor.ask(
                "rename", types.RenameParams, TASKS, "|ac-export-month", new_name="ac-keeps-accents"
            )


async def test_rename_moves_a_file_and_refuses_a_position(folder):
    async with editor_on(folder.copy_example(".work", KIRO)) as editor:
        await editor.open(CARD)
        edit = await editor.ask("rename", types.RenameParams, CARD, "id: |TSK", new_name="TSK-101-07")
        *edits, move = edit.document_changes
        assert (editor.path(move.old_uri), editor.path(move.new_uri)) == (CARD, CARD.replace("-02", "-07"))
        assert ".work/01-requirements/acceptance/import.feature" in [
            editor.path(each.text_document.uri) for each in edits
        ]
        await editor.open(path := f"{KIRO}/tasks.md")
        with pytest.raises(JsonRpcException, match="moving the item"):
            await editor.ask("prepare_rename", types.PrepareRenameParams, path, "Requirements: |1.3")


async def test_references_are_repaired_after_a_criterion_is_inserted(repo):
    tasks, requirements = f"{KIRO}/tasks.md", f"{KIRO}/requirements.md"
    repo.copy_example(KIRO).commit()
    text = repo.read(requirements).replace("3. WHILE", "4. WHILE")
    text = text.replace(
        "4. WHILE", "3. IF a photo is blurred THEN the system SHALL ask for another\n4. WHILE"
    )
    async with editor_on(repo, "--no-compare") as editor:
        await editor.open(requirements, text)
        assert not any("GIT" in each for each in editor.found())
    async with editor_on(repo) as editor:
        await editor.open(requirements, text)
        assert [each for each in editor.found() if "GIT" in each] == [
            "GIT3 tasks.md:7:20",
            "GIT3 tasks.md:10:31",
        ]
        repair = (await editor.actions(requirements, "|3. IF"))[
            "Fix 2 shifted reference findings in this spec"
        ]
        (on_save,) = (await editor.actions(requirements, "|# Req", only=["source.fixAll"])).values()
        assert on_save.edit == repair.edit
        await editor.open(tasks)
        assert (await editor.actions(tasks, "Requirements: |1.3"))["Cite 1.4"].is_preferred
        await editor.apply(repair.edit)
        assert editor.text(tasks) == repo.read(tasks).replace("s: 1.3", "s: 1.4").replace("s 1.3", "s 1.4")
        assert not any("GIT" in each for each in editor.found())


async def insert(editor, *criteria):
    """And repairs. What the tasks cite then."""
    scratch = lending.write_criteria(Project(editor.project.path.parent / "scratch"), criteria)
    await editor.type(lending.REQUIREMENTS, scratch.read(lending.REQUIREMENTS))
    for each in (await editor.actions(lending.REQUIREMENTS, "|# Req", only=["source.fixAll"])).values():
        await editor.apply(each.edit)
    return re.findall(r"_Requirements: (.*)_", editor.text(lending.TASKS))


@pytest.mark.parametrize("state", ["committed", "untracked", "no git"])
async def test_one_insertion_after_another_and_taking_them_back(folder, state):
    lending.write_tasks(lending.write_criteria(folder, USUAL), "1.1, 1.2, 1.3", "1.2", "1.3")
    if state != "no git":
        folder.init().git("commit", "-qm", "Start", "--allow-empty")
    if state == "committed":
        folder.commit()
    async with editor_on(folder) as editor:
        await editor.open(lending.REQUIREMENTS)
        assert await insert(editor, LEND, REMIND, RESERVE, FINE) == ["1.1, 1.2, 1.4", "1.2", "1.4"]
        assert await insert(editor, LEND, RENEW, REMIND, RESERVE, FINE) == ["1.1, 1.3, 1.5", "1.3", "1.5"]
        assert not any("GIT" in each for each in editor.found())
        assert await insert(editor, *USUAL) == ["1.1, 1.2, 1.3", "1.2", "1.3"]


async def test_references_may_be_renumbered_before_the_criterion_is_typed(repo):
    async with editor_on(lending.start(repo, (*USUAL, RENEW))) as editor:
        await editor.open(lending.TASKS)
        for old, new in (("1.4", "1.5"), ("1.3", "1.4")):
            await editor.replace(lending.TASKS, old, new)
        assert await insert(editor, LEND, REMIND, RESERVE, FINE, RENEW) == ["1.1", "1.2", "1.4", "1.5"]


async def test_the_shifted_numbers_of_a_line_are_fixed_together(repo):
    lending.write_tasks(lending.write_criteria(repo, USUAL), "1.1, 1.2, 1.3").commit()
    async with editor_on(lending.write_criteria(repo, [LEND, RESERVE, REMIND, FINE])) as editor:
        await editor.open(lending.TASKS)
        actions = await editor.actions(lending.TASKS, "|1.2")
        assert [each for each in actions if each.startswith("Cite")] == ["Cite 1.3, 1.4"]
        await editor.apply(actions["Cite 1.3, 1.4"].edit)
        assert "1.1, 1.3, 1.4_" in editor.text(lending.TASKS)


async def test_a_half_typed_number_is_not_followed_on_saving(repo):
    async with editor_on(lending.start(repo)) as editor:
        await editor.replace(lending.REQUIREMENTS, "2. WHEN", "2.2. WHEN")
        for each in (await editor.actions(lending.REQUIREMENTS, "|# Req", only=["source.fixAll"])).values():
            await editor.apply(each.edit)
        assert "1.2.2" not in editor.text(lending.TASKS)


async def test_the_end_of_a_range_is_completed(repo):
    async with editor_on(lending.start(repo)) as editor:
        await editor.replace(lending.TASKS, "1.1_", "1.1-1._")
        items = await editor.ask("completion", types.CompletionParams, lending.TASKS, "1.1-1.|_")
        (last,) = (each for each in items if each.label == "1.3")
        assert "1.1-1.3_" in editor.edited(lending.TASKS, [last.text_edit])


async def test_neither_a_refusal_nor_an_abrupt_end_leaves_a_traceback(repo):
    uri = (lending.start(repo).path / lending.TASKS).as_uri()
    document = {"uri": uri, "languageId": "markdown", "version": 1, "text": repo.read(lending.TASKS)}
    place = {"textDocument": {"uri": uri}, "position": {"line": 3, "character": 20}}
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        {"id": 2, "method": "textDocument/prepareRename", "params": place},
        {"method": "textDocument/didSave", "params": {"textDocument": {"uri": uri}}},
        {"id": 3, "method": "shutdown"},
        {"method": "exit"},
    ]
    bodies = (json.dumps({"jsonrpc": "2.0"} | each) for each in messages)
    given = "".join(f"Content-Length: {len(each)}\r\n\r\n{each}" for each in bodies)
    done = repo.process("specplumb", "lsp", input=given)
    assert (done.returncode, done.stderr, "positional id" in done.stdout) == (0, "", True)


@pytest.mark.parametrize("is_shut_down", [False, True])
async def test_a_check_that_is_pending_at_shutdown_is_dropped(repo, is_shut_down):
    """In this process, since through a pipe it is a race."""
    document = {
        "uri": (lending.start(repo).path / lending.TASKS).as_uri(),
        "languageId": "markdown",
        "version": 1,
        "text": repo.read(lending.TASKS),
    }
    messages = [
        {"id": 1, "method": "initialize", "params": {"capabilities": {}}},
        {"method": "textDocument/didOpen", "params": {"textDocument": document}},
        *[{"id": 2, "method": "shutdown"}] * is_shut_down,
    ]
    protocol, output = make_server(Settings(Location(), Options(use_cache=False))).protocol, io.BytesIO()
    protocol.set_writer(StdoutWriter(output))
    for each in messages:
        protocol.handle_message(protocol.structure_message({"jsonrpc": "2.0"} | each))
    await asyncio.sleep(0.05)  # timers fire in order, and the check's is the earlier
    assert (b"publishDiagnostics" in output.getvalue()) != is_shut_down


async def test_every_finding_of_the_examples_can_be_suppressed(repo):
    repo.copy_example(".specs", KIRO, SPECKIT, ".work", "docs", "openspec", "billing/.kiro")
    repo.replace(GRAPH, "A --> B", "A --> X").replace(CARD, "[FR-002]", "[FR-002,\n  FR-404]")
    repo.replace(".work/01-requirements/acceptance/import.feature", "@FR-001", "@FR-404")
    repo.write("openspec/changes/empty/proposal.md", "## Why\n\nTo be seen.").commit()
    async with editor_on(repo) as editor:
        for finding in repo.findings():
            await editor.type(path := finding["path"], repo.read(path))
            before, place = editor.found(), types.Position(finding["line"] - 1, 0)
            actions = await editor.ask(
                "code_action",
                types.CodeActionParams,
                path,
                range=types.Range(place, place),
                context=types.CodeActionContext([]),
            )
            titled = [each for each in actions if each.title.startswith(f"Ignore {finding['rule']} ")]
            assert titled, finding
            for action in titled:
                await editor.apply(action.edit)
                left = [each.split()[0] for each in editor.found()]
                assert len(left) < len(before) and set(left) <= {each.split()[0] for each in before}, action
                await editor.type(path, repo.read(path))


async def test_no_other_command_imports_pygls(repo):
    repo.copy_example(".specs").commit()
    runs = [
        ["--help"],
        ["check"],
        ["rename", "t-csv-writer", "t-x"],
        ["agent-hook", "claude"],
        ["init", "--dry-run"],
    ]
    for arguments in runs + [[each, "--help"] for each in COMMANDS]:
        done = repo.process(sys.executable, "-X", "importtime", "-m", "specplumb", *arguments, input="")
        assert " click\n" in done.stderr and "pygls" not in done.stderr and "lsprotocol" not in done.stderr
