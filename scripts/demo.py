"""`make demo`: a few real commands on a scratch copy of the examples, cut to one screen."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import click

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
PROGRAM = Path(sys.executable).with_name("specplumb")
KIRO = ".kiro/specs/receipt-photos"


def show(folder: str, story: str, command: str, lines: int) -> None:
    environment = os.environ | ({"FORCE_COLOR": "1"} if sys.stdout.isatty() else {})
    done = subprocess.run(
        [PROGRAM, *command.split()], cwd=folder, env=environment, capture_output=True, text=True
    )
    if done.returncode not in (0, 1):
        sys.exit(done.stderr)
    click.echo(click.style(f"$ specplumb {command}", bold=True) + click.style(f"  # {story}", dim=True))
    click.echo("\n".join(done.stdout.splitlines()[:lines]) + "\n")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(EXAMPLES, folder, dirs_exist_ok=True)
        git = (
            "git",
            "-c",
            "user.name=Demo",
            "-c",
            "user.email=demo@example.invalid",
            "-c",
            "commit.gpgsign=false",
        )
        for arguments in ("init -q --template=", "add -A", "commit -qm Start --no-verify"):
            subprocess.run([*git, *arguments.split()], cwd=folder, check=True)

        show(folder, "a task traces what is not there", "check --select P1", 3)
        show(folder, "a task is ticked, and its file was never written", "check --select CODE1", 3)
        requirements = Path(folder, KIRO, "requirements.md")
        inserted = "3. IF a photo is blurred THEN the system SHALL ask for another\n4. WHILE"
        requirements.write_text(requirements.read_text().replace("3. WHILE", inserted))
        show(folder, "after a criterion is put in above 1.3", "check --base HEAD --select GIT3", 5)
        show(folder, "with every reference", "rename TSK-101-01 TSK-101-09", 1)
    program = os.path.relpath(PROGRAM)
    click.echo(f"The full list: {program} check examples. All the rules: {program} rules.")


if __name__ == "__main__":
    for name in [each for each in os.environ if each.startswith("GIT_")]:  # a hook may have set them
        del os.environ[name]
    main()
