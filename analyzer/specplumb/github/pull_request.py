"""The pull request or merge queue entry that a workflow runs for, from GitHub's variables."""

import contextlib
import json
import os
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from specplumb.errors import CannotCheck
from specplumb.sources.git import Repository


class PullRequest(NamedTuple):
    repository: str
    number: int
    head: str
    base: str

    def base_of_checkout(self, repository: Repository) -> str:
        """The trial merge's first parent if that is checked out, else the base branch's commit."""
        parents = repository.parents_of_head()
        is_trial_merge = len(parents) == 2 and repository.head != self.head
        return parents[0] if is_trial_merge else self.base

    def require_checkout(self, repository: Repository | None) -> None:
        """A verdict on another branch would pass the pull request unseen, and delete its comments."""
        head = repository.head if repository else None
        if repository and head and self.head in (head, *repository.parents_of_head()):
            return
        # On other events, an earlier step may have put commits of its own on top.
        is_target = os.environ.get("GITHUB_EVENT_NAME") == "pull_request_target"
        if is_target or head == self.base:
            cause = "`pull_request_target` checks out the default branch" if is_target else "it is its base"
            raise CannotCheck(
                f"The checkout is not pull request {self.number}: {cause}. "
                "Run on `pull_request`, and give actions/checkout no `ref`."
            )


def current_pull_request() -> PullRequest | None:
    """None for any other event."""
    with _event("pull_request") as event:
        if event is None:
            return None
        name = os.environ["GITHUB_REPOSITORY"]
        if not re.fullmatch(r"[\w.-]+/[\w.-]+", name):
            raise ValueError("the repository's name is malformed")
        return PullRequest(
            name, int(event["number"]), _commit(event["head"]["sha"]), _commit(event["base"]["sha"])
        )


def merge_queue_base() -> str | None:
    """What the entry of a merge queue is built on; None for any other event."""
    with _event("merge_group") as event:
        return None if event is None else _commit(event["base_sha"])


def _commit(name: str) -> str:
    if not re.fullmatch("[0-9a-f]+", name):
        raise ValueError("a commit is malformed")
    return name


@contextlib.contextmanager
def _event(key: str) -> Iterator[Any]:
    path, event = os.environ.get("GITHUB_EVENT_PATH"), None
    try:
        if path:
            with open(path, encoding="utf-8") as file:
                event = json.load(file).get(key)
        yield event
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise CannotCheck(
            f"The {key.replace('_', ' ')} cannot be read from {path} and GITHUB_REPOSITORY: {error!r}."
        ) from None
