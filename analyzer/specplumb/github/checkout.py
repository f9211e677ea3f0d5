"""Fetches what a shallow checkout lacks for a comparison."""

import contextlib
import os
from base64 import b64encode

from specplumb.errors import CannotCheck
from specplumb.sources.git import Repository


def fetch_base(repository: Repository, base: str) -> str:
    """Make `base` and its merge base available, at the least cost. Gives the name to use for it."""
    head = repository.head or "HEAD"
    if not _usable(repository, base) and repository.is_shallow():
        # Enough for a trial merge, whose first parent is the base.
        _fetch(repository, "--deepen=1", "origin", head)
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
    if repository.fetch(*arguments):
        return True
    token, server = os.environ.get("GITHUB_TOKEN"), os.environ.get("GITHUB_SERVER_URL")
    if not (token and server):
        return False
    header = "AUTHORIZATION: basic " + b64encode(f"x-access-token:{token}".encode()).decode()
    return repository.fetch(*arguments, setting=(f"http.{server}/.extraheader", header))
