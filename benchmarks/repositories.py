"""Repositories to time: copies of real ones, and generated ones."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[1]
REFERENCE = Path(os.environ.get("SPECPLUMB_REFERENCE", _ROOT.parent / "shared"))


class Unavailable(Exception):
    """A case needs something that this machine lacks."""


def git(folder: Path, *arguments: str, feed: bytes | None = None) -> str:
    identity = ("-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.invalid", "-c", "gc.auto=0")
    done = subprocess.run(
        ["git", *identity, *arguments], cwd=folder, input=feed, check=True, capture_output=True
    )
    return done.stdout.decode()


def commit_all(folder: Path) -> Path:
    git(folder, "init", "-q", "-b", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Add the specs")
    return folder


def copy_corpus(project: str, target: Path) -> Path:
    source = REFERENCE / "corpus" / project
    if not source.is_dir():
        raise Unavailable(f"$SPECPLUMB_REFERENCE has no corpus/{project}")
    for file in source.rglob("*"):
        if file.is_file():
            copy = target / file.relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(file, copy)
    return target


def stage_edit(folder: Path, path: str) -> None:
    """Add a line to a file, and stage it."""
    with (folder / path).open("a") as file:
        file.write("\nOne more remark.\n")
    git(folder, "add", path)


def commit_edits(project: Path, feature: str, commits: int, rewording_every: int) -> None:
    """Each commit edits the tasks, and some reword a requirement too, so that lapses come to stand."""
    requirements, tasks = (project / feature / name for name in ("requirements.md", "tasks.md"))
    lines = requirements.read_text().split("\n")
    criteria = [at for at, line in enumerate(lines) if re.match(r"[0-9]+\. WHEN|#+ ac-", line)]
    for number in range(commits):
        tasks.write_text(tasks.read_text().replace("- [ ]", "- [x]", 1) + f"\n## Remark {number}\n")
        if number % rewording_every == 0:
            lines[criteria[number * 7 % len(criteria)]] += f" in round {number}"
            requirements.write_text("\n".join(lines))
        git(project, "commit", "-qam", f"Edit {number}")


def installed(folder: Path, revision: str | None) -> str:
    """The program, in an environment of its own: from a revision of this repository, or the working tree."""
    source = folder / "source" if revision else _ROOT
    if revision:
        try:
            git(_ROOT, "clone", "-q", "--no-checkout", ".", str(source))
            git(source, "checkout", "-q", revision)
        except subprocess.CalledProcessError:
            raise Unavailable(f"this clone does not have {revision}") from None
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    subprocess.run([folder / "venv/bin/pip", "install", "-q", source], check=True, capture_output=True)
    return str(folder / "venv/bin/specplumb")
