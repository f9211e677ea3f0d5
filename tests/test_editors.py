"""The settings and the extension of `editors/`, in the real editors. Each test skips without its program."""

import contextlib
import json
import os
import pty
import select
import shutil
import signal
import socket
import subprocess
import time
import zipfile

import pytest

from support import BIN, ROOT, Project

FEATURE = ".specs/features/month-export"
TASKS, REQUIREMENTS = f"{FEATURE}/tasks.md", f"{FEATURE}/requirements.md"
RAPID = ".specs/features/payment-reminders/rapid-spec.md"
PATIENCE = 10_000
WITH_US = {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}

SESSION = """
local settings, encoding, tasks, requirements = unpack(arg)
vim.cmd('filetype on')
vim.lsp.config('*', { capabilities = { general = { positionEncodings = { encoding } } } })
dofile(settings)
local function wait(condition) assert(vim.wait(60000, condition, 10), debug.traceback('timed out')) end
local function marked()
  return vim.tbl_map(function(each)
    local text = vim.api.nvim_buf_get_text(0, each.lnum, each.col, each.end_lnum, each.end_col, {})
    return each.code .. ' ' .. text[1]
  end, vim.diagnostic.get(0))
end
local seen = {}

vim.cmd.edit(tasks)
wait(function() return #vim.lsp.get_clients({ bufnr = 0 }) == 1 end)
seen.encoding = vim.lsp.get_clients()[1].offset_encoding
vim.cmd('%s/ac-keeps-accents/ac-keeps-acents/')
wait(function() return #marked() > 0 end)
seen.marked = marked()
seen.elsewhere = #vim.diagnostic.get(vim.fn.bufnr(requirements))

vim.fn.search('acents')
local function replaces(action) return action.title:find('^Replace') ~= nil end
vim.lsp.buf.code_action({ apply = true, filter = replaces })
wait(function() return #vim.diagnostic.get() == 0 end)

vim.fn.cursor(1, 1)
vim.fn.search('ac-keeps')
vim.lsp.buf.rename('ac-accents')
wait(function() return vim.fn.search('ac-accents', 'n') > 0 end)
vim.cmd('silent wall')

vim.lsp.buf.definition()
wait(function() return vim.fn.expand('%:t') == 'requirements.md' end)
seen.definition = vim.api.nvim_get_current_line():sub(vim.fn.col('.'))
io.stdout:write(vim.json.encode(seen))
"""


def program(name):
    return shutil.which(name) or pytest.skip(f"needs {name} on the PATH")


def private_home(tmp_path):
    return {f"XDG_{each}_HOME": str(tmp_path / each) for each in ("CONFIG", "DATA", "STATE", "CACHE")}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_neovim(repo, tmp_path, encoding):
    repo.copy_example(FEATURE).replace(TASKS, "ac-export-month, ", "(😀 é 𝒳) ac-export-month, ")
    before = {path: repo.read(path).replace("\n", "\r\n") for path in (TASKS, REQUIREMENTS)}
    for path, text in before.items():
        repo.write(path, text.encode())
    repo.commit()
    (tmp_path / "session.lua").write_text(SESSION)
    arguments = (
        tmp_path / "session.lua",
        ROOT / "editors/neovim/specplumb.lua",
        encoding,
        TASKS,
        REQUIREMENTS,
    )
    done = repo.process(
        program("nvim"), "--clean", "-n", "--headless", "-l", *arguments, env=private_home(tmp_path), input=""
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == {
        "encoding": encoding,
        "marked": ["P1 ac-keeps-acents"],
        "elsewhere": 1,
        "definition": "ac-accents: Names keep their accents",
    }
    for path, text in before.items():
        assert repo.read(path) == text.replace("ac-keeps-accents", "ac-accents")


def test_helix(repo, tmp_path):
    repo.copy_example(RAPID).commit()
    home = private_home(tmp_path)
    Project(tmp_path / "CONFIG").write(
        "helix/languages.toml", (ROOT / "editors/helix/languages.toml").read_text()
    )
    ours, theirs = pty.openpty()
    subprocess.run(["stty", "rows", "50", "cols", "200"], stdin=theirs, check=True)
    command, environment = [program("hx"), f"{RAPID}:27:16"], os.environ | WITH_US | home | {"TERM": "xterm"}
    with subprocess.Popen(
        command,
        cwd=repo.path,
        env=environment,
        stdin=theirs,
        stdout=theirs,
        stderr=theirs,
        start_new_session=True,
    ) as helix:
        screen, deadline = b"", time.monotonic() + 60
        while b"exist." not in screen and time.monotonic() < deadline:
            screen += os.read(ours, 65536) if select.select([ours], [], [], 1)[0] else b""
        os.killpg(helix.pid, signal.SIGKILL)
    assert b"exist." in screen


@pytest.fixture(scope="module")
def vsix(published, tmp_path_factory):
    program("npm")
    clone = Project(published).clone(tmp_path_factory.mktemp("vsix").name + "/clone")
    done = clone.process("make", "vsix")
    assert done.returncode == 0, done.stdout + done.stderr
    assert clone.git("status", "--porcelain") == ""
    return clone.path / "dist/specplumb.vsix"


def test_one_make_target_builds_the_extension(vsix):
    with zipfile.ZipFile(vsix) as package:
        manifest = json.loads(package.read("extension/package.json"))
        assert b'require("vscode")' in package.read(f"extension/{manifest['main']}")
    assert manifest["engines"]["vscode"] == "^1.91.0"  # Kiro lags behind VS Code


@contextlib.contextmanager
def code_server(vsix, project, home, settings):
    from playwright.sync_api import sync_playwright

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    command = [
        program("code-server"),
        "--user-data-dir",
        home / "data",
        "--extensions-dir",
        home / "extensions",
    ]
    environment = os.environ | WITH_US | private_home(home) | {"EXTENSIONS_GALLERY": "{}"}
    # It needs the Node.js that it came with.
    environment["PATH"] = os.path.dirname(command[0]) + os.pathsep + environment["PATH"]
    quiet = {
        "telemetry.telemetryLevel": "off",
        "workbench.startupEditor": "none",
        "chat.disableAIFeatures": True,
        "workbench.secondarySideBar.defaultVisibility": "hidden",
    }
    # Its login shell has a PATH of its own.
    text = json.dumps(quiet | {"specplumb.path": str(BIN / "specplumb")} | settings)
    Project(home / "data").write("User/settings.json", text)
    subprocess.run([*command, "--install-extension", vsix], env=environment, check=True, capture_output=True)
    flags = "--auth none --disable-workspace-trust --disable-telemetry --disable-update-check".split()
    with (
        subprocess.Popen(
            [*command, *flags, "--bind-addr", address],
            env=environment,
            stdout=subprocess.PIPE,
            start_new_session=True,
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            next(line for line in server.stdout if b"listening on http" in line)
            browser = playwright.chromium.launch(executable_path=program("chromium"))
            page = browser.new_page(viewport={"width": 1000, "height": 900})
            page.set_default_timeout(60_000)
            file = json.dumps([["openFile", f"vscode-remote://{address}{project.path / RAPID}"]])
            page.goto(f"http://{address}/?folder={project.path}&payload={file}")
            yield page
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def until_shown(locator, attempt):
    """While it is starting, the editor drops keys and closes its menus."""
    from playwright.sync_api import TimeoutError as NotShown

    for _ in range(12):
        with contextlib.suppress(NotShown):
            if not locator.is_visible():
                attempt()
            return locator.wait_for(timeout=PATIENCE)
    pytest.fail(f"{locator} was never shown")


def test_the_extension_in_code_server(repo, tmp_path, request):
    program("code-server")
    repo.copy_example(RAPID).commit()
    with code_server(request.getfixturevalue("vsix"), repo, tmp_path, {}) as page:
        page.wait_for_selector(".squiggly-error")
        trace = page.locator(".view-line", has_text="Traces:").last
        fix = page.get_by_text("Replace with ac-first-reminder")
        mended = page.locator(".view-line", has_text="ac-first-reminder").nth(2)
        hover = page.locator(".monaco-hover", has_text="Traced by")

        def press(*keys):
            page.keyboard.press("Escape")
            trace.click()
            for key in ("End", "ArrowLeft", *keys):
                page.keyboard.press(key)

        def take_the_fix():
            press("Control+.")
            fix.wait_for(timeout=PATIENCE)
            page.keyboard.press("Enter")

        until_shown(mended, take_the_fix)
        until_shown(hover, lambda: press("Control+k", "Control+i"))
        assert "ac-first-reminder · requirement" in hover.inner_text()


def test_the_extension_says_how_to_install_what_is_missing(repo, tmp_path, request):
    program("code-server")
    settings = {"specplumb.path": "no-such-specplumb"}
    with code_server(request.getfixturevalue("vsix"), repo.copy_example(RAPID), tmp_path, settings) as page:
        notice = page.locator(".notification-list-item-message", has_text="no-such-specplumb was not found")
        assert "pipx install" in notice.inner_text()
