"""Makes git call pre-commit."""

import os
import shutil
import subprocess
import sys

from specplumb.sources.git import Repository


def install_git_hook(repository: Repository, has_graphs: bool) -> list[str]:
    """Gives what the user has to do or know; nothing if git calls it already. No hook is fetched or run."""
    stages = [
        each for each in ("pre-commit", *["commit-msg"] * has_graphs) if not _calls_it(repository, each)
    ]
    if not stages:
        return []
    folders = os.pathsep.join([*os.get_exec_path(), os.path.dirname(sys.executable)])
    program = shutil.which("pre-commit", path=folders) or shutil.which("prek", path=folders)
    if program is None:
        return ["To finish, install pre-commit and run `pre-commit install`."]
    name = os.path.basename(program)
    if "pre-commit" in stages:
        done = subprocess.run(
            [program, "install"],
            cwd=repository.top_level,
            input="",
            capture_output=True,
            text=True,
            errors="replace",
        )
        if done.returncode:
            return [
                f"`{name} install` failed, so commits are not checked yet:",
                *(done.stdout + done.stderr).splitlines(),
            ]
    said = [f"Ran `{name} install`."] * ("pre-commit" in stages)
    if has_graphs and not _calls_it(repository, "commit-msg"):
        said.append(f"To check the messages of Mikado commits too, run `{name} install -t commit-msg`.")
    return said


def _calls_it(repository: Repository, stage: str) -> bool:
    try:
        with open(repository.hook_file(stage), "rb") as script:
            return b"hook-impl" in script.read()
    except OSError:
        return False
