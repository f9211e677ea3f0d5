"""The pull request that a workflow runs for, from GitHub's variables."""

import json
import os
import re
from typing import NamedTuple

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


def current_pull_request() -> PullRequest | None:
    """None for any other event."""
    path = os.environ.get("GITHUB_EVENT_PATH")
    if not path:
        return None
    try:
        with open(path, encoding="utf-8") as file:
            event = json.load(file).get("pull_request")
        if event is None:
            return None
        found = PullRequest(
            os.environ["GITHUB_REPOSITORY"], int(event["number"]), event["head"]["sha"], event["base"]["sha"]
        )
        if not re.fullmatch(
            r"[\w.-]+/[\w.-]+ [0-9a-f]+ [0-9a-f]+", f"{found.repository} {found.head} {found.base}"
        ):
            raise ValueError("a repository name or a commit is malformed")
    except (OSError, ValueError, KeyError, TypeError, AttributeError) as error:
        raise CannotCheck(
            f"The pull request cannot be read from {path} and GITHUB_REPOSITORY: {error!r}."
        ) from None
    return found
