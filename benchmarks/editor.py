"""Just enough of an editor to time the language server, with no library's cost in the figure."""

import json
import re
import subprocess
import time
from pathlib import Path
from typing import Any

from timing import BIN, ENVIRONMENT, Measurement


class Editor:
    def __init__(self, project: Path, path: str, marker: str) -> None:
        """Each edit rewords the file behind the first `marker`, in a way that no earlier one did."""
        self._uri = (project / path).as_uri()
        self._before, found, self._after = (project / path).read_text().partition(marker)
        assert found, f"{path} has no {marker}"
        self._before += found
        self._version = 0
        pipe = subprocess.PIPE
        self._server = subprocess.Popen([BIN / "specplumb", "lsp"], stdin=pipe, stdout=pipe, env=ENVIRONMENT)
        self._send("initialize", {"capabilities": {}, "rootUri": project.as_uri(), "processId": None}, id=1)
        self._receive()
        self._send("initialized", {})
        document = {
            "uri": self._uri,
            "languageId": "markdown",
            "version": 0,
            "text": self._before + self._after,
        }
        self._send("textDocument/didOpen", {"textDocument": document})
        self._await_diagnostics()

    def __enter__(self) -> "Editor":
        return self

    def __exit__(self, *_: object) -> None:
        with self._server:
            self._server.kill()

    def edit(self) -> Measurement:
        """From sending the text to having read its diagnostics, which come after those of other files."""
        self._version += 1
        change = {"text": f"{self._before} in round{self._version}{self._after}"}
        document = {"uri": self._uri, "version": self._version}
        start = time.perf_counter()
        self._send("textDocument/didChange", {"textDocument": document, "contentChanges": [change]})
        self._await_diagnostics()
        seconds = time.perf_counter() - start
        (kilobytes,) = re.findall(r"VmRSS:\s*([0-9]+)", Path(f"/proc/{self._server.pid}/status").read_text())
        return Measurement(seconds, int(kilobytes) / 1024)

    def _await_diagnostics(self) -> None:
        while True:
            message = self._receive()
            assert message.get("method") != "window/showMessage", message
            given = message.get("params", {})
            if (given.get("uri"), given.get("version")) == (self._uri, self._version):
                return

    def _send(self, method: str, params: object, **more: object) -> None:
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        assert self._server.stdin
        self._server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self._server.stdin.flush()

    def _receive(self) -> Any:
        assert self._server.stdout
        headers = b""
        while line := self._server.stdout.readline().strip():
            headers += line + b"\n"
        return json.loads(self._server.stdout.read(int(re.findall(rb"Length: ([0-9]+)", headers)[0])))
