"""Where this specplumb came from, so that hooks and workflows can install the same."""

import json
import os
import re
from importlib import metadata
from typing import NamedTuple
from urllib.parse import urlsplit
from urllib.request import url2pathname

from specplumb.errors import CannotCheck
from specplumb.sources.git import find_repository


class Origin(NamedTuple):
    url: str = ""
    revision: str = ""

    @property
    def is_local(self) -> bool:
        return self.url.startswith("file:") or not re.match(r"[^/\\]{2,}:", self.url)

    @property
    def on_github(self) -> str | None:
        """Its owner and name."""
        match = re.fullmatch(r"(?:\w+://)?(?:git@)?github\.com[:/]([\w.-]+/[\w.-]+?)(?:\.git)?/?", self.url)
        return match[1] if match else None

    @property
    def for_pip(self) -> str:
        url = re.sub(r"^([\w.-]+@[\w.-]+):", r"ssh://\1/", self.url)
        return f"git+{url if '://' in url else f'file://{url}'}@{self.revision}"


def installed_origin() -> Origin:
    """As the installer recorded it. For a clone, its remote and its HEAD. Empty where it is not known."""
    try:
        record = json.loads(metadata.distribution("specplumb").read_text("direct_url.json") or "{}")
    except (metadata.PackageNotFoundError, ValueError):
        return Origin()
    url, commit = record.get("url", ""), record.get("vcs_info", {}).get("commit_id")
    if commit:
        return Origin(without_credentials(url), commit)
    folder = url2pathname(urlsplit(url).path) if "dir_info" in record else ""
    clone = find_repository(folder) if os.path.isdir(folder) else None
    if not (clone and clone.head and os.path.samefile(clone.top_level, folder)):
        return Origin()
    return Origin(without_credentials(clone.published_at() or clone.top_level), clone.head)


def without_credentials(url: str) -> str:
    """A token that was typed for the install must not be committed."""
    return re.sub(r"(?i)^(https?://)[^/]*@", r"\1", url)


def require_usable(origin: Origin) -> None:
    """Both end up among git's arguments, and in a workflow."""
    if not origin.url.isprintable() or origin.url.startswith("-") or "${{" in origin.url:
        raise CannotCheck(f"{origin.url!r} is no git URL or path.")
    if not re.fullmatch(r"\w[\w./+-]*", origin.revision):
        raise CannotCheck(f"{origin.revision!r} is no commit or tag.")
