"""Fetches what a shallow checkout lacks for a comparison."""

import contextlib
import os
from base64 import b64encode

from specplumb.errors import CannotCheck
from specplumb.sources.git import Repository


def with_git_setting(environment: dict[str, str], key: str, value: str) -> dict[str, str]:
    """Through the environment, so that it is neither stored nor shown among a process's arguments."""
    count = int(environment.get("GIT_CONFIG_COUNT") or 0)
    return environment | {
        "GIT_CONFIG_COUNT": str(count + 1),
        f"GIT_CONFIG_KEY_{count}": key,
        f"GIT_CONFIG_VALUE_{count}": value,
    }


def fetch_base(repository: Repository, base: str) -> str:
    """Make `base` and its merge base available, at the least cost. Gives the name to use for it."""
    head = repository.commit("HEAD") or "HEAD"
    if not _usable(repository, base) and repository.is_shallow():
        _fetch(
            repository, "--deepen=1", "origin", head
        )  # enough for a trial merge, whose first parent is the base
    if usable := _usable(repository, base):
        return usable
    if repository.is_shallow():
        _fetch(repository, "--unshallow", "origin", head)
    if (
        not _usable(repository, base)
        and not base.startswith(("-", "+"))
        and ":" not in base
        and _fetch(repository, "origin", base.removeprefix("origin/"))
    ):
        return repository.commit("FETCH_HEAD") or base
    return _usable(repository, base) or base


def _usable(repository: Repository, base: str) -> str | None:
    for name in (base, f"origin/{base}"):
        with contextlib.suppress(CannotCheck):
            repository.merge_base(name)
            return name
    return None


def _fetch(repository: Repository, *arguments: str) -> bool:
    """With the checkout's own credentials, else the token: `persist-credentials: false` leaves none."""
    attempts = [repository]
    if (token := os.environ.get("GITHUB_TOKEN")) and (server := os.environ.get("GITHUB_SERVER_URL")):
        header = "AUTHORIZATION: basic " + b64encode(f"x-access-token:{token}".encode()).decode()
        attempts.append(
            repository._replace(
                environment=with_git_setting(repository.environment, f"http.{server}/.extraheader", header)
            )
        )
    for attempt in attempts:
        with contextlib.suppress(CannotCheck):
            attempt.run("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", *arguments)
            return True
    return False
