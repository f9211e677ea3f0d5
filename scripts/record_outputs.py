"""Records what the installed specplumb prints, so that two revisions can be compared with `diff -r`.

It runs every command on `examples/`, on each project of the reference material, and on seeded edits of them.
It uses the command line alone, so it runs under any revision: see `make compare`.
"""

import contextlib
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from click.testing import CliRunner

from specplumb.cli import main

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = Path(os.environ.get("SPECPLUMB_REFERENCE", ROOT.parent / "shared"))
EXAMPLE_EDITS = 600

_EVERYTHING = "check --level note --extend-select EARS1,EARS2,EARS3,EARS4,EARS5,SPEC6,P3,P4 --now 2030-01-01"
_ON_A_PROJECT = (
    *(f"{_EVERYTHING} --format {name}" for name in ("json", "text", "sarif", "github", "markdown", "gitlab")),
    "check --now 2030-01-01",
    *(f"trace --format {name}" for name in ("text", "json", "mermaid", "html")),
    "next",
    "next --format json",
    "score",
    "score --format json",
    *(f"methodology --all --now 2026-06-01 --format {name}" for name in ("text", "markdown", "json")),
)
_ON_THE_EXAMPLES = (
    "rules",
    "rules --format json",
    *(f"explain {code}" for code in ("P1", "P3", "P4", "P10", "EARS1", "GIT3", "DOC1", "S10")),
    "check --format lint-spec .specs/features/payment-reminders",
    "check --no-git",
    "check README.md",
    "gherkin TSK-101-02",
    "fitness",
)
_ON_A_CHANGE = (f"{_EVERYTHING} --format json --staged", "check --hook", "check --base HEAD --diff")
_INSERTIONS = (
    *("**", "~~", "`", "_", "(", " (a remark)", ": ", ", ", " - ", "\n", "\n\n", "\n  - ", "\n> ", "\n### "),
    *("[x] ", "```\n", "<!--", " TBD ", " should ", " within 5 seconds", "-1.4", "-T004", "9", " F1"),
)


def projects() -> Iterator[tuple[str, Path]]:
    yield "examples", ROOT / "examples"
    for folder in sorted(REFERENCE.glob("corpus/*/*/")):
        yield f"{folder.parent.name}-{folder.name}", folder
    for file in sorted(REFERENCE.glob("cases/*/*/expect.toml")):
        after = file.with_name("after")
        yield f"{file.parent.parent.name}-{file.parent.name}", after if after.exists() else file.parent


def record(target: Path, project: tuple[str, Path]) -> None:
    name, source = project
    output = target / name
    output.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, name)
        shutil.copytree(source, root, copy_function=shutil.copyfile)
        for folder, _, _ in os.walk(root):
            os.chmod(folder, 0o755)
        with contextlib.chdir(root):
            for command in ("init -q", "add -Af", "commit -qm Start"):
                _git(command)
            _run(output, "", _ON_A_PROJECT + (_ON_THE_EXAMPLES if name == "examples" else ()))
            for seed in range(EXAMPLE_EDITS if name == "examples" else 1):
                _record_change(output, root, seed, edits=seed % 3 + 1 if name == "examples" else 40)
            _run(output, "", ("baseline --now 2030-01-01",))
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(".specplumb-baseline.json", output / "baseline.json")


def _record_change(output: Path, root: Path, seed: int, edits: int) -> None:
    chance = random.Random(seed)
    files = sorted(each for each in root.rglob("*.*") if each.is_file() and ".git" not in each.parts)
    for file in chance.choices(files, k=edits):
        lines = file.read_bytes().split(b"\n")
        for _ in range(chance.randint(1, 3)):
            _edit(lines, chance)
        file.write_bytes(b"\n".join(lines))
    _git("add -Af")
    _run(output, f"edit {seed} ", (*_ON_A_CHANGE, "trace --format json"))
    _git("reset -q --hard")


def _edit(lines: list[bytes], chance: random.Random) -> None:
    """Delete, repeat or move a line, or type something between two of its words."""
    row = chance.choice([at for at, line in enumerate(lines) if line.strip()] or [0])
    kind = chance.randrange(6)
    if kind == 0:
        lines[row] = b""
    elif kind == 1:
        lines.insert(row, lines[row])
    elif kind == 2:
        lines.insert(chance.randrange(len(lines)), lines.pop(row))
    else:
        line = lines[row].decode("utf-8", "surrogateescape")
        cut = chance.choice([0, *(gap.start() for gap in re.finditer(r"\b", line))])
        lines[row] = (line[:cut] + chance.choice(_INSERTIONS) + line[cut:]).encode("utf-8", "surrogateescape")


def _run(output: Path, prefix: str, commands: tuple[str, ...]) -> None:
    for command in commands:
        result = CliRunner().invoke(main, command.split())
        said = re.sub(r"Checked [\d,]+ of [\d,]+ units\n", "", result.stderr)  # progress depends on the clock
        text = f"exit {result.exit_code}\n{said}\n{result.stdout}".replace(os.getcwd(), "ROOT")
        name = re.sub(r"\W+", "-", prefix + command.replace(_EVERYTHING, "everything"))
        (output / f"{name}.txt").write_text(text, "utf-8", "backslashreplace")


def _git(command: str) -> None:
    identity = ("-c", "user.name=Record", "-c", "user.email=record@example.invalid")
    subprocess.run(["git", *identity, *command.split()], check=True, capture_output=True)


if __name__ == "__main__":
    with ProcessPoolExecutor() as pool:
        list(pool.map(partial(record, Path(sys.argv[1]).resolve()), projects()))
