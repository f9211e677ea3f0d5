"""A scratch project, and the command line run in it."""

import contextlib
import json
import os
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import pytest
from click.testing import CliRunner

from repositories import REFERENCE, copy_corpus
from specplumb.cli import main

ROOT = Path(__file__).resolve().parent.parent
EXAMPLES = ROOT / "examples"
BIN = Path(sys.executable).parent


def reference(path):
    if not (REFERENCE / path).exists():
        pytest.skip(f"needs {path} of the reference material; point SPECPLUMB_REFERENCE at it")
    return REFERENCE / path


def schema_errors(data, name):
    from jsonschema import Draft202012Validator

    schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text())
    Draft202012Validator.check_schema(schema)
    return [error.message for error in Draft202012Validator(schema).iter_errors(data)]


class Project:
    def __init__(self, path):
        self.path = path
        path.mkdir(parents=True, exist_ok=True)

    def init(self, *flags):
        self.git("init", "-q", "-b", "main", *flags)
        return self

    def write(self, name, content):
        file = self.path / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(
            content if isinstance(content, bytes) else dedent(content).removeprefix("\n").encode()
        )
        return self

    def read(self, name):
        return (self.path / name).read_bytes().decode()

    def contents(self):
        files = (each for each in self.path.rglob("*") if each.is_file() and ".git" not in each.parts)
        return {str(each.relative_to(self.path)): each.read_bytes() for each in files}

    def replace(self, name, old, new):
        text = self.read(name)
        assert old in text
        return self.write(name, text.replace(old, new, 1).encode())

    def append(self, name, text):
        return self.write(name, (self.read(name) + text).encode())

    def copy_example(self, *paths):
        for start in (EXAMPLES / path for path in paths):
            for file in [start] if start.is_file() else start.rglob("*"):
                if file.is_file():
                    self.write(file.relative_to(EXAMPLES), file.read_bytes())
        return self

    def copy_corpus(self, project):
        reference(f"corpus/{project}")
        copy_corpus(project, self.path)
        return self

    def process(self, *command, env=None, **options):
        environment = os.environ | {"PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"} | (env or {})
        return subprocess.run(
            list(map(str, command)), cwd=self.path, env=environment, capture_output=True, text=True, **options
        )

    def git(self, *arguments):
        done = self.process("git", *arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout.strip()

    def stage(self):
        self.git("add", "-A")
        return self

    def commit(self, message="Change"):
        self.stage().git("commit", "-q", "--allow-empty", "-m", message)
        return self.git("rev-parse", "HEAD")

    def clone(self, name, *flags):
        self.git("clone", "-q", *flags, f"file://{self.path}", self.path.parent / name)
        return Project(self.path.parent / name)

    def git_processes(self, *arguments):
        """How many a passing run starts."""
        trace = self.path.parent / "git-trace"
        trace.unlink(missing_ok=True)
        assert self.process("specplumb", *arguments, env={"GIT_TRACE": str(trace)}).returncode == 0
        return trace.read_text().count("built-in: git")

    def run(self, *arguments):
        with contextlib.chdir(self.path):
            return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)

    def json(self, *arguments):
        result = self.run(*arguments, "--format", "json")
        assert result.exit_code in (0, 1), result.output
        return json.loads(result.stdout)

    def findings(self, *arguments):
        return self.json("check", *arguments)["findings"]

    def found(self, *arguments):
        """Each finding as `RULE file:line:column`."""
        return [
            f"{each['rule']} {Path(each['path']).name}:{each['line']}:{each['column']}"
            for each in self.findings(*arguments)
        ]

    def subjects(self, *arguments):
        """Each finding as `RULE subject`."""
        return [f"{each['rule']} {each['subject']}" for each in self.findings(*arguments)]

    def line_of(self, name, text):
        content = self.read(name)
        return content.count("\n", 0, content.index(text)) + 1
