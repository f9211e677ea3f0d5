"""All that specplumb asks of git, behind `Repository`.

What every run needs is a plain call, since importing GitPython costs more than a whole small check.
"""

import os
import re
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from specplumb.errors import CannotCheck
from specplumb.messages import FETCH_THE_HISTORY
from specplumb.sources.git.process import RAW_DIFF, Process, Runner, finish, records, with_git_setting
from specplumb.sources.git.snapshot import Difference, IndexEntries, Objects, Snapshot, tree_entries

if TYPE_CHECKING:
    from specplumb.sources.git.history import History
    from specplumb.sources.git.log import Log
    from specplumb.sources.git.search import Search

_FACTS = ("--show-toplevel", "--absolute-git-dir", "--is-shallow-repository")
_COMMENT_MARKS = tuple("#;@!$%^&|:")
"""Those that git chooses from, if it is told to."""


class Listing(NamedTuple):
    visible: set[str]
    """Tracked and untracked."""
    ignored: list[str]
    """Folders end in a slash."""
    not_checked_out: list[str]
    """Outside a sparse checkout."""


class Repository:
    """As it was when it was opened: HEAD and the index are each read once."""

    def __init__(
        self, git: Runner, top_level: str, git_dir: str, head: str | None, is_shallow: bool | None
    ) -> None:
        self._git = git
        self._objects = Objects(git)
        self._reads_head = False
        self._index: Snapshot | None = None
        self._is_shallow = is_shallow
        self._diffs: dict[str, Process] = {}
        self.root = git.folder
        """The folder that paths are relative to: the top level, or a folder below it."""
        self.top_level = top_level
        self.git_dir = git_dir
        self.head = head
        """None before the first commit."""

    def rooted_at(self, folder: str) -> "Repository":
        return Repository(
            self._git._replace(folder=folder), self.top_level, self.git_dir, self.head, self._is_shallow
        )

    def as_of(self, commit: str) -> "Repository":
        """As it would be with a commit checked out, and nothing staged."""
        other = Repository(self._git, self.top_level, self.git_dir, commit, self._is_shallow)
        other._index, other._reads_head = other.tree(commit), True
        return other

    def listing(self) -> Listing:
        """The files of the working tree."""
        files = ("ls-files", "-z", "--others", "--exclude-standard")
        visible, ignored = (
            self._git.start(*files, "-t", "--cached"),
            self._git.start(*files, "--ignored", "--directory"),
        )
        tagged = records(finish(visible))
        self.untracked = [each[2:] for each in tagged if each[0] == "?"]
        sparse = [each[2:] for each in tagged if each[0] == "S"]
        return Listing({each[2:].rstrip("/") for each in tagged}, records(finish(ignored)), sparse)

    def index(self, foreseen: Collection[str] = ()) -> Snapshot:
        """`foreseen` are the paths that will be asked about. Most commits ask about no others."""
        if self._index is None:
            self._index = Snapshot(IndexEntries(self._git, foreseen), self._objects)
        return self._index

    def tree(self, revision: str) -> Snapshot:
        """The files of any commit."""
        commit = self.commit(revision)
        if commit is None:
            raise CannotCheck(f"{revision} names no commit here.")
        return Snapshot(tree_entries(self._git.run("ls-tree", "-r", "-z", commit)), self._objects)

    def difference(self, commit: str) -> Difference:
        """How the index differs from a commit."""
        self.prepare_difference(commit)
        return Difference(commit, self.index(), finish(self._diffs.pop(commit)))

    def prepare_difference(self, commit: str) -> None:
        """Let git work it out while we do something else."""
        command: tuple[str, ...] = ("diff-index", "--cached", "--ita-invisible-in-index", commit)
        if self._reads_head and self.head:
            command = ("diff-tree", "-r", commit, self.head)
        if commit not in self._diffs:
            self._diffs[commit] = self._git.start(*command, *RAW_DIFF, "--")

    def uncommitted(self) -> frozenset[str]:
        """What differs from HEAD on disk, untracked files included."""
        listing = self._git.run(
            "status", "--porcelain", "-z", "--no-renames", "--untracked-files=all", "--", "."
        )
        paths = (os.path.join(self.top_level, each[3:]) for each in records(listing))
        return frozenset(os.path.relpath(each, self.root).replace(os.sep, "/") for each in paths)

    @cached_property
    def untracked(self) -> list[str]:
        """The files on disk that are neither in the index nor ignored."""
        return records(self._git.run("ls-files", "-z", "--others", "--exclude-standard"))

    @cached_property
    def ignores(self) -> Callable[[str], bool]:
        from specplumb.sources.git.ignores import Ignores

        return Ignores(self._git)

    def search(self, revision: str = "HEAD") -> "Search":
        """Of the files of a commit. HEAD stands for the commit in the making."""
        from specplumb.sources.git.search import Search

        is_index = revision == "HEAD" and not (self._reads_head and self.head)
        return Search(self._git, "--cached" if is_index else self.commit(revision))

    def search_on_disk(self) -> "Search":
        """Of the tracked files."""
        from specplumb.sources.git.search import Search

        return Search(self._git, None)

    def paths_added(self, tips: Collection[str], but_not: Collection[str]) -> set[str]:
        """By the commits that the tips reach and the others do not. They lead from the top level."""
        if not tips:
            return set()
        options = ("-r", "--root", "-c", "--no-commit-id", "--name-only", "--no-renames", "--diff-filter=A")
        with self._git.start("diff-tree", "--stdin", "-z", *options) as diffs:  # it starts up meanwhile
            return set(records(finish(diffs, self._git.run("rev-list", *tips, "--not", *but_not, "--"))))

    def is_ancestor(self, commit: str, of: str) -> bool:
        return self._git.answer("merge-base", commit, of) == commit

    def log(self, tip: str, paths: Collection[str], since: str | None = None) -> "Log":
        """The commits that changed something below the paths. With `since`, those that it does not have."""
        from specplumb.sources.git.log import Log

        return Log(self._git, self._objects, tip, paths, since)

    def comment_marks(self) -> tuple[str, ...]:
        """What the lines start with that git drops from a commit's message."""
        settings = self._git.answer("config", "--get-regexp", r"^core\.comment(char|string)$") or ""
        mark = settings.rpartition("\n")[2].partition(" ")[2] or "#"
        return _COMMENT_MARKS if mark.lower() == "auto" else (mark,)

    def hook_file(self, stage: str) -> str:
        """Where git looks for a hook."""
        return os.path.join(
            self.root, self._git.run("rev-parse", "--git-path", f"hooks/{stage}").rstrip("\n")
        )

    def published_at(self) -> str | None:
        """The URL of the remote `origin`, if HEAD has been there."""
        is_there = self._git.answer("for-each-ref", "--contains", "HEAD", "refs/remotes/origin")
        return is_there and self._git.answer("config", "--get", "remote.origin.url")

    def history(self, tips: list[str]) -> "History":
        from specplumb.sources.git.history import History

        # GitPython adds to this process's environment, where another repository's hook may have set these.
        location = {"GIT_DIR": self.git_dir, "GIT_WORK_TREE": self.top_level}
        git = self._git._replace(environment=self._git.environment | location)
        return History(git, self._objects, tips, self.is_shallow)

    def fetch(self, *arguments: str, setting: tuple[str, str] | None = None) -> bool:
        """Whether it worked. `setting` is a key and a value of git's configuration, for this call alone."""
        environment = with_git_setting(self._git.environment, *setting) if setting else self._git.environment
        self._is_shallow = None
        try:
            Runner(self.root, environment).run(
                "fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *arguments
            )
        except CannotCheck:
            return False
        return True

    def commit(self, revision: str) -> str | None:
        """The commit that a revision names. It never reaches git as an option."""
        if revision == "HEAD":
            return self.head
        if revision.startswith("-") or "\0" in revision:
            return None
        return self._git.answer("rev-parse", "--verify", "--quiet", f"{revision}^{{commit}}")

    def is_shallow(self) -> bool:
        if self._is_shallow is None:
            self._is_shallow = self._git.run("rev-parse", "--is-shallow-repository").strip() == "true"
        return self._is_shallow

    def parents_of_head(self) -> list[str]:
        """The commit itself names them even in a shallow clone, which does not hold them."""
        header = self._git.run("cat-file", "commit", "HEAD").partition("\n\n")[0]
        return re.findall(r"(?m)^parent (\w+)$", header)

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
        # These are references, and in a reftable repository no files.
        picked = "REBASE_HEAD" if is_rebasing else "CHERRY_PICK_HEAD"
        return [commit for commit in map(self.commit, [*squashed[:1], picked]) if commit]

    def _state(self, name: str) -> str:
        try:
            with open(os.path.join(self.git_dir, name), encoding="utf-8", errors="replace") as file:
                return file.read()
        except OSError:
            return ""

    def merge_base(self, revision: str, given_as: str = "--base") -> str:
        commit = self.commit(revision)
        base = commit and self.head and self._git.answer("merge-base", self.head, commit)
        if base:
            return base
        fault = f"{revision} has no merge base with HEAD" if commit else f"{revision} names no commit here"
        if self.is_shallow():
            raise CannotCheck(f"{given_as} {fault}, and this is a shallow clone. {FETCH_THE_HISTORY}")
        raise CannotCheck(f"{given_as} {fault}. Check the name, or fetch that branch first.")


def find_repository(folder: str) -> Repository | None:
    """The repository that holds a folder, rooted at its top level; None if there is none, or no git."""
    git = Runner.at(folder)
    try:
        process = git.start("rev-parse", *_FACTS, "--verify", "--quiet", "HEAD^{commit}")
    except FileNotFoundError:
        return None
    output, errors = map(os.fsdecode, process.communicate())
    if "dubious ownership" in errors:
        raise CannotCheck(
            f"git does not trust the repository at {folder}, which another user owns. If you do, run "
            "`git config --global --add safe.directory` with that repository's path, or pass --no-git."
        )
    if process.returncode not in (0, 1):  # 1 says only that there is no commit yet
        return None
    lines = output.splitlines()
    top_level, git_dir = map(os.path.realpath, lines[:2])
    if index := _index_in_use(top_level, git_dir):
        git.environment["GIT_INDEX_FILE"] = index
    head = None if process.returncode else lines[-1]
    return Repository(git._replace(folder=top_level), top_level, git_dir, head, lines[2] == "true")


def _index_in_use(top_level: str, git_dir: str) -> str | None:
    """The index of a commit in progress (`git commit -a` has its own), unless it is another repository's."""
    if "GIT_INDEX_FILE" not in os.environ:
        return None
    index = os.path.realpath(os.path.join(top_level, os.environ["GIT_INDEX_FILE"]))
    folder = os.path.dirname(index)
    is_foreign = folder != git_dir and os.path.exists(os.path.join(folder, "HEAD"))
    return index if os.path.exists(index) and not is_foreign else None


def trust(folder: str) -> None:
    """For the rest of this process, use a repository that another user owns."""
    os.environ.update(with_git_setting(dict(os.environ), "safe.directory", folder))
