"""The little of GitHub's REST API that a review needs, with its paging, limits and failures."""

import http.client
import json
import math
import re
import time
import urllib.error
import urllib.request
from collections.abc import Callable, Iterator
from email.message import Message
from typing import Any
from urllib.parse import urljoin, urlsplit

from specplumb import __version__

_ATTEMPTS = 4
_LONGEST_WAIT = 300
_TIMEOUT = 30
_WRITE_GAP = 1.0
_REDIRECTS = (301, 302, 307, 308)
_MOST_REDIRECTS = 5


class GitHubError(Exception):
    def __init__(self, message: str, status: int = 0) -> None:
        super().__init__(message)
        self.status = status


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would carry the token to any server, and make a GET of a write."""

    def redirect_request(self, *arguments: Any, **keywords: Any) -> None:
        return None


class Client:
    def __init__(self, api_url: str, token: str) -> None:
        self._api_url = api_url.rstrip("/")
        self._token = token.strip()
        self._opener = urllib.request.build_opener(_NoRedirects)
        self._next_write = 0.0
        self._limited_until = 0.0

    def get(self, path: str) -> Any:
        return self._call("GET", self._api_url + path)[0]

    def pages(self, path: str) -> Iterator[Any]:
        url: str | None = f"{self._api_url}{path}?per_page=100"
        seen = set()
        while url and url not in seen:
            seen.add(url)
            items, headers = self._call("GET", url)
            if not isinstance(items, list):
                raise GitHubError(f"GitHub's answer to GET {path} is not a list.")
            yield from items
            following = re.search(r'<([^>]+)>;\s*rel="next"', headers.get("Link", ""))
            url = following[1] if following else None
            if url and not url.startswith(self._api_url + "/"):
                raise GitHubError(f"The next page of {path} is on another server.")

    def write(
        self, method: str, path: str, body: object = None, went_through: Callable[[], bool] = lambda: False
    ) -> None:
        """A write can succeed and still answer 5xx, so `went_through` is asked before it is sent again."""
        try:
            self._call(method, self._api_url + path, body, went_through)
        except GitHubError as error:
            if (method, error.status) != ("DELETE", 404):
                raise

    def _call(
        self, method: str, url: str, body: object = None, went_through: Callable[[], bool] = lambda: False
    ) -> tuple[Any, Message]:
        for attempt in range(1, _ATTEMPTS + 1):
            self._wait_out_limit()
            status, headers, content = self._follow(method, url, body)
            wait = _rate_limit_wait(status, headers, content, attempt)
            self._limited_until = time.monotonic() + (wait or 0)
            if 200 <= status < 300:
                try:
                    return json.loads(content or "null"), headers
                except ValueError:
                    break
            if status == 0 or status >= 500:
                time.sleep(attempt - 1 + 0.5)
                if went_through():
                    return None, headers
            elif wait is None:
                break
            elif wait > _LONGEST_WAIT or attempt == _ATTEMPTS:
                status, self._limited_until = 429, math.inf
                break
        detail = " ".join((content.replace(self._token, "***") if self._token else content).split())[:300]
        answer = f"answered {status}" if status else "did not answer"
        raise GitHubError(f"GitHub {answer} to {method} {url.removeprefix(self._api_url)}: {detail}", status)

    def _wait_out_limit(self) -> None:
        """A limit holds for every call, and GitHub may ban a client that goes on."""
        wait = self._limited_until - time.monotonic()
        if wait > _LONGEST_WAIT:
            raise GitHubError("GitHub's rate limit is used up, and lasts too long to wait for.", 429)
        time.sleep(max(0.0, wait))

    def _follow(self, method: str, url: str, body: object) -> tuple[int, Message, str]:
        """A renamed repository has a new address on the same server, where the same call is due."""
        for _ in range(_MOST_REDIRECTS):
            answer = self._send(method, url, body)
            status, headers = answer[:2]
            if status not in _REDIRECTS or not (url := self._on_our_server(url, headers.get("Location", ""))):
                break
        return answer

    def _on_our_server(self, url: str, location: str) -> str:
        """The whole address; empty if it is elsewhere."""
        try:
            target = urljoin(url, location)
            return target if location and urlsplit(target)[:2] == urlsplit(self._api_url)[:2] else ""
        except ValueError:
            return ""

    def _send(self, method: str, url: str, body: object) -> tuple[int, Message, str]:
        headers = {
            "Accept": "application/vnd.github+json",
            "Content-Type": "application/json",
            "User-Agent": f"specplumb/{__version__}",
        }
        if self._token:
            if not re.fullmatch(r"[!-~]+", self._token):
                raise GitHubError("The token holds characters that no token has.")
            headers["Authorization"] = f"Bearer {self._token}"
        if method != "GET":
            time.sleep(max(0.0, self._next_write - time.monotonic()))
            self._next_write = time.monotonic() + _WRITE_GAP
        try:
            request = urllib.request.Request(
                url, None if body is None else json.dumps(body).encode(), headers, method=method
            )
            with self._opener.open(request, timeout=_TIMEOUT) as response:
                return response.status, response.headers, response.read().decode("utf-8", "replace")
        except urllib.error.HTTPError as error:
            with error:
                return error.code, error.headers, error.read().decode("utf-8", "replace")
        except (OSError, ValueError, http.client.HTTPException) as error:
            return 0, Message(), str(error)


def _rate_limit_wait(status: int, headers: Message, content: str, attempt: int) -> float | None:
    """How long to wait, or None if this is no rate limit: a 403 may as well mean a read-only token."""
    is_refused = status in (403, 429)
    if is_refused and (seconds := headers.get("retry-after", "")).isdigit():
        return int(seconds)
    if (
        (is_refused or status < 300)  # the call that uses up the allowance still succeeds
        and headers.get("x-ratelimit-remaining") == "0"
        and (reset := headers.get("x-ratelimit-reset", "")).isdigit()
    ):
        return max(1.0, int(reset) - time.time())
    return 60.0 * attempt if status == 429 or (is_refused and "rate limit" in content.lower()) else None
