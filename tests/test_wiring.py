"""Adding a format or a rule, in a copy of the source: one new package or module is all that it takes."""

import json
import shutil
import sys

import pytest

from specplumb.lint.registry import Registry, registry_for
from support import ROOT, Project

FORMAT = """
from types import MappingProxyType

from specplumb.formats.base import Format


class Notes(Format):
    name = "notes"
    noun = "note"
    usual_place = "*.note.md"
    traits = ("traced", "sentences")
    levels = MappingProxyType({"P3": "warning"})

    def usual_unit(self, path):
        return path if path.endswith(".note.md") else None

    def unusual_unit(self, path):
        return None

    def recognises(self, site, source, found_by):
        return True


FORMAT = Notes()
"""
READER = r"""
import re

from specplumb.model.elements import Requirement, Task
from specplumb.model.unit import Unit
from specplumb.readers.checklists import BOX_LINE, box_of
from specplumb.readers.fields import split_fields
from specplumb.readers.ids import LeadReader, find_ids
from specplumb.readers.sections import extent_of
from specplumb.readers.sentences import parse_sentence

ID = "[NJ][0-9]+"
lead_of = LeadReader(ID, closing=r":\s*")


def read(loader):
    document = loader.markdown(loader.site.path, BOX_LINE)
    needs, jobs = [], []
    for block in document.blocks if document else ():
        box = box_of(block)
        if lead := lead_of(box.text if box else block.text):
            start = lead.id, lead.span, extent_of(document, [block]), lead.rest.lines()[0].value
            fields = split_fields(lead.rest, {"traces", "depends"})
            links = {each.key: tuple(find_ids(each.value, re.compile(ID))) for each in fields}
            if box:
                jobs.append(Task(*start, status=box.status, **links))
            else:
                needs.append(Requirement(*start, lead.rest, ears=parse_sentence(lead.rest)))
    return Unit(**loader.basics(), requirements=tuple(needs), tasks=tuple(jobs))
"""
NOTE = """
N1: When a loan ends, the shelf shall free the book.

N2: The shelf shall be fast.

- [x] J1: Free it
  Traces: N1
- [ ] J2: Show it
  Traces: N7
  Depends: J1
- [ ] J3: Ship it
  Depends: J2, J9
"""
RULE = """
from specplumb.api import Problem, rule


@rule("NEW1", "always", "warning", needs="traced")
def check(unit, context):
    yield Problem(unit.tasks[0].span, "Found.", "subject")
"""
PACKAGE = "analyzer/specplumb/formats/notes"
RULES = "rules/specplumb_rules"


@pytest.fixture
def source(tmp_path):
    copy = Project(tmp_path / "source")
    for name in ("analyzer", "rules", "schemas"):
        shutil.copytree(ROOT / name, copy.path / name, ignore=shutil.ignore_patterns("__pycache__"))
    return copy.write(f"{PACKAGE}/__init__.py", FORMAT).write(f"{PACKAGE}/reader.py", READER)


@pytest.fixture
def run(source, repo):
    repo.write("loans.note.md", NOTE)
    environment = {"PYTHONPATH": f"{source.path}/analyzer:{source.path}/rules", "SPECPLUMB_TRACEBACK": ""}
    return lambda *arguments: repo.process(sys.executable, "-m", "specplumb", *arguments, env=environment)


def found(done):
    return [
        f"{each['rule']} {each['level']} {each['line']}:{each['column']}"
        for each in json.loads(done.stdout)["findings"]
    ]


def test_a_new_format_gets_the_shared_rules_and_commands(run, repo):
    assert found(run("check", "--format", "json")) == [
        "P3 warning 3:1",
        "EARS6 warning 3:24",
        "P1 error 8:11",
        "P4 error 10:7",
        "P2 error 11:16",
    ]
    (unit,) = json.loads(run("trace", "--format", "json").stdout)["units"]
    assert [(each["id"], each["pattern"], each["tasks"]) for each in unit["requirements"]] == [
        ("N1", "event", ["J1"]),
        ("N2", "ubiquitous", []),
    ]
    assert run("next").stdout == "loans.note.md:7: J2 Show it\n"
    assert "warning for citadel, kiro, speckit, tlc, notes" in run("explain", "P3").stdout

    repo.commit()
    repo.replace("loans.note.md", "free the book", "burn the book").stage()
    assert found(run("check", "--staged", "--format", "json")) == ["GIT2 warning 1:39"]


@pytest.mark.parametrize("family", ["structure", "code_trace"])
def test_a_new_rule_runs_before_the_index_knows_it(source, run, family):
    source.write(f"{RULES}/{family}/new1_always.py", RULE).write(f"{RULES}/{family}/_helpers.py", "")
    assert found(run("check", "--select", "NEW", "--format", "json")) == ["NEW1 warning 5:7"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (
            '"traced", "sentences")\n    levels = MappingProxyType({"P3": "warning"})',
            ")",
            'lacks the trait "traced"',
        ),
        ('"sentences"', '"sentence"', 'unknown trait "sentence"'),
        ('    noun = "note"\n', "", "does not state its noun"),
        ('name = "notes"', 'name = "kiro"', 'Two formats have the name "kiro"'),
        ('"P3"', '"P33"', "names P33, which is no rule that runs on it"),
        ('"P3"', '"MIK3"', "names MIK3, which is no rule that runs on it"),
        ('"warning"', '"warn"', 'unknown level "warn"'),
        ("FORMAT = ", "NOTES = ", "must export a Format as FORMAT"),
        ("def recognises", "def recognizes", "abstract method"),
    ],
    ids=range(9),
)
def test_a_format_that_is_wired_wrongly_stops_the_check(source, run, old, new, cause):
    source.replace(f"{PACKAGE}/__init__.py", old, new)
    done = run("check")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        ("structure/helpers.py", "", "The name of a helper starts with _"),
        ("structure/new2_always.py", RULE, "be named <code>_<name>.py"),
        ("new1_always.py", RULE, "must be in a family's folder"),
        ("structure/more/new1_always.py", RULE, "where no rule is sought"),
        ("spec/p1_always.py", RULE.replace("NEW1", "P1"), "code or name is taken"),
        ("spec/new1_always.py", RULE.replace("traced", "tracing"), 'the trait "tracing"'),
        ("spec/new1_always.py", RULE.replace('needs="traced"', 'formats=("kyro",)'), 'the format "kyro"'),
        ("spec/new1_always.py", RULE.replace("warning", "warn"), 'the level "warn"'),
        ("spec/new1_always.py", RULE.replace('needs="traced"', 'stage="first"'), 'the stage "first"'),
    ],
    ids=range(9),
)
def test_a_rule_that_is_wired_wrongly_stops_the_check(source, run, path, text, cause):
    source.write(f"{RULES}/{path}", text)
    done = run("check")
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr


def test_a_reader_that_crashes_is_named_and_the_other_units_are_checked(source, run, repo):
    source.replace(f"{PACKAGE}/reader.py", "needs, jobs = [], []", "raise KeyError('oops')")
    repo.copy_example(".specs")
    done = run("check")
    assert (done.returncode, "error P1" in done.stdout) == (2, True)
    assert "The notes reader crashed on loans.note.md: KeyError('oops')" in done.stderr


def test_the_index_says_what_the_rules_do():
    assert registry_for().index() == Registry((), index={}).index()
