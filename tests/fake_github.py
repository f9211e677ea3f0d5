"""A strict stand-in for GitHub's REST API, on loopback, whose diffs come from a real repository."""

import json
import re
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from itertools import count
from urllib.parse import parse_qs, urlsplit

TOKEN = "ghs_0123456789secret"
BOT = "github-actions[bot]"
PREFIX = "/api/v3"
COMMENT_KEYS = {"path", "body", "line", "side", "start_line", "start_side"}


class FakeGitHub:
    def __init__(self, origin):
        self.origin = origin
        self.review_comments, self.issue_comments, self.reviews = [], [], []
        self.writes, self.rejected, self.times = [], [], []
        self.read_only = False
        self.login = BOT
        self.moved_to = ""
        """Where a renamed repository is now. It is served at `repositories/1`."""
        self.faults = []
        """Answers for the next writes: (status, headers, whether the write takes effect first)."""
        self._ids = count(1)
        github = self

        class Handler(BaseHTTPRequestHandler):
            def handle_request(self):
                body = json.loads(self.rfile.read(int(self.headers.get("Content-Length") or 0)) or "null")
                status, data, headers = github.answer(self.command, self.path, self.headers, body)
                self.send_response(status)
                for name, value in headers.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(b"" if status == 204 else json.dumps(data).encode())

            do_GET = do_POST = do_PATCH = do_DELETE = handle_request

            def log_message(self, *arguments):
                pass

        self.server = HTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server.server_port}{PREFIX}"
        threading.Thread(target=self.server.serve_forever, args=(0.01,), daemon=True).start()

    def add(self, comments, author, **fields):
        comments.append({"id": next(self._ids), "user": {"login": author}, **fields})
        return comments[-1]

    def files(self):
        fields = iter(
            self.origin.git("diff", "-z", "--name-status", "-M", "main...topic").strip("\0").split("\0")
        )
        files = []
        for status in fields:
            names = [next(fields) for _ in range(1 + status.startswith("R"))]
            patch = self.origin.git(
                "--literal-pathspecs", "diff", "-M", "main...topic", "--", *names
            ).partition("\n@@")[2]
            files.append({"filename": names[-1]} | ({"patch": "@@" + patch} if patch else {}))
        return files

    def answer(self, method, target, headers, body):
        url = urlsplit(target)
        if headers.get("Authorization") != f"Bearer {TOKEN}":
            return 401, {"message": f"Bad credentials: {headers.get('Authorization')}"}, {}
        if url.path == f"{PREFIX}/user":
            return (
                (403, {"message": "Resource not accessible"}, {})
                if self.login == BOT
                else (200, {"login": self.login}, {})
            )
        if self.moved_to and url.path.startswith(f"{PREFIX}/repos/"):
            location = target.replace(f"{PREFIX}/repos/acme/tally", self.moved_to)
            return 301 if method == "GET" else 307, {"message": "Moved"}, {"Location": location}
        route = re.sub(f"^{PREFIX}/(repos/acme/tally|repositories/1)/", "", url.path)
        if method == "GET":
            listings = {
                "pulls/7/files": self.files,
                "pulls/7/comments": self.review_comments.copy,
                "issues/7/comments": self.issue_comments.copy,
            }
            return (
                self._page(listings[route](), route, parse_qs(url.query))
                if route in listings
                else (404, {}, {})
            )
        self.times.append(time.monotonic())
        if self.read_only:
            return 403, {"message": "Resource not accessible by integration"}, {}
        status, fault_headers, takes_effect = self.faults.pop(0) if self.faults else (None, {}, True)
        if takes_effect:
            outcome = self._write(method, route, body)
            (self.writes if outcome < 300 else self.rejected).append(
                f"{method} {re.sub(r'/[0-9]+$', '', route)}"
            )
            status = status or outcome
        return status, {}, fault_headers

    def _page(self, items, route, query):
        size, page = min(100, int(query.get("per_page", [30])[0])), int(query.get("page", [1])[0])
        following = f'<{self.url}/repos/acme/tally/{route}?per_page={size}&page={page + 1}>; rel="next"'
        return (
            200,
            items[(page - 1) * size : page * size],
            {"Link": following} if page * size < len(items) else {},
        )

    def _write(self, method, route, body):
        if method != "DELETE" and not 0 < len(body.get("body", "")) <= 65_536:
            return 422
        if (method, route) == ("POST", "issues/7/comments"):
            self.add(self.issue_comments, self.login, body=body["body"])
            return 201
        if (method, route) == ("POST", "pulls/7/reviews"):
            patches = {each["filename"]: each.get("patch", "") for each in self.files()}
            is_on_head = (
                body["commit_id"] == self.origin.git("rev-parse", "topic") and body["event"] == "COMMENT"
            )
            if not is_on_head or not all(_is_valid(each, patches) for each in body["comments"]):
                return 422
            self.reviews.append(body)
            for each in body["comments"]:
                self.add(self.review_comments, self.login, **each)
            return 200
        kind, _, number = route.partition("/comments/")
        comments = self.review_comments if kind == "pulls" else self.issue_comments
        comment = next((each for each in comments if str(each["id"]) == number), None)
        if comment is None:
            return 404
        if method == "DELETE":
            comments.remove(comment)
            return 204
        comment["body"] = body["body"]
        return 200


def _is_valid(comment, patches):
    """Both ends lie in one hunk, on the right side, and a range is longer than one line."""
    hunks, line = [], 0
    for row in patches.get(comment["path"], "").split("\n"):
        if row.startswith("@@"):
            hunks.append(set())
            line = int(re.search(r"\+(\d+)", row)[1])
        elif row.startswith(("+", " ")):
            hunks[-1].add(line)
            line += 1
    ends = {comment.get("start_line", comment["line"]), comment["line"]}
    is_well_formed = (
        set(comment) <= COMMENT_KEYS
        and comment["side"] == "RIGHT"
        and comment.get("start_line", 0) < comment["line"]
    )
    return is_well_formed and len(comment["body"]) <= 65_536 and any(ends <= hunk for hunk in hunks)
