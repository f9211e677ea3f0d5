"""Plain git calls, for what every run needs: importing GitPython costs more than a whole small check."""

import os
import subprocess
from typing import NamedTuple

from specplumb.errors import CannotCheck

# Git sets these for its hooks. They describe one repository and mislead in any other.
_REPOSITORY_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
# A file system monitor is a command named by the repository.
_COMMAND = ("git", "-c", "core.fsmonitor=false", "--literal-pathspecs")


class Repository(NamedTuple):
    root: str
    """The folder that paths are relative to: the top level, or a folder below it."""
    top_level: str
    git_dir: str
    environment: dict[str, str]

    def start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        pipe = subprocess.PIPE
        command = [*_COMMAND, *arguments]
        return subprocess.Popen(
            command, cwd=self.root, env=self.environment, stdin=pipe, stdout=pipe, stderr=pipe
        )

    def run(self, *arguments: str) -> str:
        return finish(self.start(*arguments))

    def commit(self, revision: str) -> str | None:
        """The commit that a revision names. It never reaches git as an option."""
        if revision.startswith("-") or "\0" in revision:
            return None
        process = self.start("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")
        return process.communicate()[0].decode().strip() or None

    def is_shallow(self) -> bool:
        return self.run("rev-parse", "--is-shallow-repository").strip() == "true"

    def parents_of_next_commit(self) -> list[str]:
        """HEAD, and during a merge the commits being merged. Empty before the first commit."""
        # The pre-merge-commit hook runs before MERGE_HEAD is written.
        merged = self._state("MERGE_HEAD").split() or [
            name.removeprefix("GITHEAD_") for name in os.environ if name.startswith("GITHEAD_")
        ]
        return [commit for commit in dict.fromkeys(map(self.commit, ["HEAD", *merged])) if commit]

    def commits_being_replayed(self) -> list[str]:
        """The commits whose work the next one repeats, in a squash merge, a rebase or a cherry-pick."""
        squashed = [line[7:] for line in self._state("SQUASH_MSG").split("\n") if line.startswith("commit ")]
        is_rebasing = any(
            os.path.isdir(os.path.join(self.git_dir, name)) for name in ("rebase-merge", "rebase-apply")
        )
        picked = self._state("REBASE_HEAD" if is_rebasing else "CHERRY_PICK_HEAD").split()
        return [commit for commit in map(self.commit, squashed[:1] + picked) if commit]

    def _state(self, name: str) -> str:
        try:
            with open(os.path.join(self.git_dir, name), encoding="utf-8", errors="replace") as file:
                return file.read()
        except OSError:
            return ""

    def merge_base(self, revision: str) -> str:
        commit = self.commit(revision)
        base = commit and self.start("merge-base", "HEAD", commit).communicate()[0].decode().strip()
        if base:
            return base
        fault = f"{revision} has no merge base with HEAD" if commit else f"{revision} names no commit here"
        if self.is_shallow():
            raise CannotCheck(
                f"--base {fault}, and this is a shallow clone. Run `git fetch --unshallow`, "
                "or check out with `fetch-depth: 0`."
            )
        raise CannotCheck(f"--base {fault}. Check the name, or fetch that branch first.")


def finish(process: "subprocess.Popen[bytes]") -> str:
    """The output of a started call."""
    output, errors = process.communicate()
    if process.returncode:
        raise CannotCheck(f"git failed: {os.fsdecode(errors).strip()}")
    return os.fsdecode(output)


def find_repository(folder: str) -> Repository | None:
    """The repository that holds a folder, rooted at its top level; None if there is none, or no git."""
    environment = {name: value for name, value in os.environ.items() if name not in _REPOSITORY_VARIABLES}
    environment |= {"LC_ALL": "C", "GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}
    try:
        process = Repository(folder, folder, "", environment).start(
            "rev-parse", "--show-toplevel", "--absolute-git-dir"
        )
    except FileNotFoundError:
        return None
    output, errors = map(os.fsdecode, process.communicate())
    if "dubious ownership" in errors:
        raise CannotCheck(
            f"git does not trust the repository at {folder}, which another user owns. If you do, run "
            "`git config --global --add safe.directory` with that repository's path, or pass --no-git."
        )
    if process.returncode:
        return None
    top_level, git_dir = (os.path.realpath(line) for line in output.splitlines()[:2])
    if index := _index_in_use(top_level, git_dir):
        environment["GIT_INDEX_FILE"] = index
    return Repository(top_level, top_level, git_dir, environment)


def _index_in_use(top_level: str, git_dir: str) -> str | None:
    """The index of a commit in progress (`git commit -a` has its own), unless it is another repository's."""
    if "GIT_INDEX_FILE" not in os.environ:
        return None
    index = os.path.realpath(os.path.join(top_level, os.environ["GIT_INDEX_FILE"]))
    folder = os.path.dirname(index)
    is_foreign = folder != git_dir and os.path.exists(os.path.join(folder, "HEAD"))
    return index if os.path.exists(index) and not is_foreign else None
