"""Brings a pull request's comments into line with a report."""

import os
from collections.abc import Callable
from functools import cached_property
from typing import Any, TypeVar

from specplumb.errors import CannotCheck
from specplumb.github.anchors import Anchors
from specplumb.github.client import Client, GitHubError
from specplumb.github.comments import MAX_BODY, SUMMARY, Inline, Marks, inline_comment
from specplumb.github.pull_request import PullRequest
from specplumb.lint.result import Report
from specplumb.messages import counted
from specplumb.model.finding import Finding, most_severe_first
from specplumb.project.opening import Project
from specplumb.report.markdown import document

MAX_INLINE = 30
DEFAULT_AUTHOR = "github-actions[bot]"

Comment = dict[str, Any]
Result = TypeVar("Result")


class Publisher:
    def __init__(
        self,
        project: Project,
        report: Report,
        pull: PullRequest,
        author: str = DEFAULT_AUTHOR,
        dry_run: bool = False,
    ) -> None:
        self._project = project
        self._report = report
        self._pull = pull
        self._author = author
        self._dry_run = dry_run
        self._token = os.environ.get("GITHUB_TOKEN") or os.environ.get("GH_TOKEN") or ""
        self._client = Client(os.environ.get("GITHUB_API_URL") or "https://api.github.com", self._token)
        self._marks = Marks(report)
        self._repository = f"/repos/{pull.repository}"
        self._review_comments = f"{self._repository}/pulls/{pull.number}/comments"
        self._issue_comments = f"{self._repository}/issues/{pull.number}/comments"
        self.writes: list[dict[str, object]] = []
        """What was sent, or in a dry run would be."""

    def publish(self) -> str | None:
        """Gives the reason if it could not. That never changes the verdict."""
        if not (self._token or self._dry_run):
            return "The review was not posted: GITHUB_TOKEN is not set."
        # The summary is tried whatever became of the comments, or it would keep an old verdict.
        rest, failure = _attempt(self._publish_inline)
        _, summary_failure = _attempt(
            lambda: self._publish_summary(self._report.findings if rest is None else rest)
        )
        failure = failure or summary_failure
        return failure and f"The review was not posted in full. {failure}"

    def _publish_inline(self) -> list[Finding]:
        """Gives the findings that have no inline comment."""
        findings = most_severe_first(self._report.findings)
        comments = list(self._client.pages(self._review_comments))
        ours = self._ours(comments)
        files = self._client.pages(f"{self._repository}/pulls/{self._pull.number}/files") if findings else []
        anchors = Anchors(self._project, self._pull.head, files)
        posted = dict(reversed(ours))
        # The cap counts earlier runs too, or each run on the same commit would post the next batch.
        room = MAX_INLINE - sum(each.fingerprint in posted for each in findings)
        new: dict[Finding, Inline] = {}
        commented = set()
        for finding in findings:
            earlier = posted.get(finding.fingerprint)
            inline = (
                inline_comment(finding, self._report, anchors, self._marks)
                if earlier or len(new) < room
                else None
            )
            if earlier and earlier.get("line") is not None:
                commented.add(finding)
                self._update(earlier, inline)
            elif inline and not earlier:
                new[finding] = inline
        if new and self._post_review(new):
            commented.update(new)
        self._delete_stale(comments, ours)
        return [each for each in findings if each not in commented]

    def _update(self, earlier: Comment, inline: Inline | None) -> None:
        """Only where it stands on the same lines, which a suggestion in it would replace."""
        lines = earlier.get("start_line") or earlier["line"], earlier["line"]
        if inline and inline.body != earlier["body"] and lines == (inline.anchor.first, inline.anchor.last):
            self._write("PATCH", f"{self._repository}/pulls/comments/{earlier['id']}", {"body": inline.body})

    def _delete_stale(self, comments: list[Comment], ours: list[tuple[str, Comment]]) -> None:
        """A finding that --level hides, or that a crashed rule missed, is not gone."""
        current = {each.fingerprint for each in self._report.counted}
        answered = {each.get("in_reply_to_id") for each in comments}
        for name, comment in [] if self._report.crashes else ours:
            if name not in current and comment["id"] not in answered:
                self._write("DELETE", f"{self._repository}/pulls/comments/{comment['id']}")

    def _post_review(self, new: dict[Finding, Inline]) -> bool:
        review = {
            "commit_id": self._pull.head,
            "event": "COMMENT",
            "body": f"specplumb has {counted(len(new), 'comment')} on the specs.",
            "comments": [each.as_data() for each in new.values()],
        }
        try:
            self._write(
                "POST",
                f"{self._repository}/pulls/{self._pull.number}/reviews",
                review,
                self._is_there(self._review_comments, next(iter(new)).fingerprint),
            )
        except GitHubError as error:
            if error.status != 422:
                raise
            return False  # as when another push changed the diff; the summary takes them
        return True

    def _publish_summary(self, rest: list[Finding]) -> None:
        earlier = dict(reversed(self._ours(list(self._client.pages(self._issue_comments))))).get(SUMMARY)
        inline = len(self._report.findings) - len(rest)
        introduction = (
            f"{counted(inline, 'finding')} in review comments{'; the rest:' if rest else '.'}\n\n"
            if inline
            else ""
        )
        body = self._marks.mark(SUMMARY) + document(self._report, rest, MAX_BODY - 100, introduction).rstrip()
        if earlier and earlier["body"] != body:
            self._write("PATCH", f"{self._repository}/issues/comments/{earlier['id']}", {"body": body})
        elif not earlier and self._has_news():
            self._write(
                "POST", self._issue_comments, {"body": body}, self._is_there(self._issue_comments, SUMMARY)
            )

    def _has_news(self) -> bool:
        """A spec that has only moved is plain from the list of files."""
        report = self._report
        changes = (each for unit in (report.changes.units if report.changes else ()) for each in unit.changes)
        return bool(report.findings or report.crashes) or any(each.element != "spec" for each in changes)

    def _is_there(self, path: str, name: str) -> Callable[[], bool]:
        return lambda: name in dict(self._ours(list(self._client.pages(path))))

    def _write(
        self, method: str, path: str, body: object = None, went_through: Callable[[], bool] = lambda: False
    ) -> None:
        if not self._dry_run:
            self._client.write(method, path, body, went_through)
        self.writes.append({"method": method, "path": path, "body": body})

    def _ours(self, comments: list[Comment]) -> list[tuple[str, Comment]]:
        """Anyone can copy a mark, so the author must be ours too."""
        ours = []
        for comment in comments:
            name, author = (
                self._marks.name_in(comment.get("body") or ""),
                (comment.get("user") or {}).get("login"),
            )
            if (
                name
                and author
                and not comment.get("in_reply_to_id")
                and (author == self._author or author == self._token_owner)
            ):
                ours.append((name, comment))
        return ours

    @cached_property
    def _token_owner(self) -> str | None:
        """Only a personal token has one."""
        try:
            return str(self._client.get("/user")["login"])
        except GitHubError as error:
            if error.status in (401, 403, 404):
                return None
            raise


def _attempt(step: Callable[[], Result]) -> tuple[Result | None, str | None]:
    """The step's result, or why it failed."""
    try:
        return step(), None
    except GitHubError as error:
        is_refused = error.status in (403, 404)
        return (
            None,
            f"{error}" + " The token needs `pull-requests: write`, which a fork's never has." * is_refused,
        )
    except CannotCheck as error:
        return None, str(error)
    except (KeyError, TypeError, AttributeError) as error:
        return None, f"GitHub's answer has an unexpected shape ({error!r})."
