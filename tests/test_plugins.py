import re

from specplumb import api
from support import BIN, ROOT, Project

RULES = '''
"""A task's title shouts."""
from specplumb.api import TRACED_FORMATS, Problem, rule

@rule("ACME1", "shouting-title", "error", formats=TRACED_FORMATS)
def shouting(unit, context):
    for task in unit.tasks:
        if task.title.isupper():
            yield Problem(task.span, f"{task.id} shouts.", task.id, related=[])

@rule("ACME2", "faulty", "off")
def faulty(unit, context):
    raise KeyError("oops")

@rule("ACME4", "new-spec", "off", stage="change")
def new(unit, context):
    if context.before is None:
        yield Problem(unit.tasks[0].span, "It is new.", unit.name)
'''
PACKAGING = """
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"
[project]
name = "acme-rules"
version = "1"
entry-points."specplumb.rules".acme = "acme_rules"
"""


def test_rules_from_another_installed_package(repo, tmp_path):
    package = (
        Project(tmp_path / "package")
        .write("pyproject.toml", PACKAGING)
        .write("acme_rules/__init__.py", RULES)
    )
    package.process(BIN / "pip", "install", "-q", "--no-deps", "--target", tmp_path / "site", ".", check=True)

    def run(*arguments):
        return repo.process("specplumb", *arguments, env={"PYTHONPATH": str(tmp_path / "site")})

    repo.write(".kiro/specs/a/tasks.md", "- [ ] 1. LOUD")
    assert run("check").returncode == 0  # installing is not enough
    repo.write(".specplumb.toml", 'plugins = ["acme-rules"]')
    assert "tasks.md:1:7: error ACME1 1 shouts." in run("check").stdout
    assert "A task's title shouts." in run("explain", "shouting-title").stdout

    repo.stage()
    assert "It is new." in run("check", "--select", "ACME4", "--staged").stdout
    repo.commit()
    assert "no findings" in run("check", "--select", "ACME4", "--history").stdout  # which is no change

    crashed = run("check", "--extend-select", "ACME2")
    assert (crashed.returncode, "ACME2 (faulty) crashed" in crashed.stderr, "ACME1" in crashed.stdout) == (
        2,
        True,
        True,
    )


EVERY_NAME = """
from specplumb import api
from specplumb.api import Context, Edit, Fix, Problem, Reference, Related, Requirement, Span, Task, Text, Unit


@api.rule("ACME3", "all", "off", formats=api.TRACED_FORMATS, levels={"kiro": "warning"}, stage="change")
def check(unit, context):
    assert isinstance(unit, Unit) and isinstance(context, Context)
    context.skip(f"{unit.format} {unit.path} {unit.name} {context.now.year} {context.has_file('.kiro')}.")
    need, old = unit.requirements[0], context.before.tasks[1]
    (task,) = unit.tasks_tracing(need)
    assert isinstance(need, Requirement) and isinstance(need.text, Text) and isinstance(task, Task)
    trace, after = task.traces[0], unit.tasks[2].depends[0]
    assert trace == Reference(trace.id, trace.span) and (need.scope, task.scope) == ("", "")
    word = need.text.span(0, 4)
    place = Span(word.path, word.line, word.column, word.end_line, word.end_column)
    said = need.id, need.title[:12], need.text.value[:4], task.title, old.done, task.done, after.id
    message = " ".join(map(str, said))
    related = [Related(need.span, "a"), Related(task.span, "b")]
    fix = Fix("Soften", [Edit(place, "When")], safe=True)
    yield Problem(place, message, task.id, key="k", related=related, fix=fix, level=None)
"""


def test_every_public_name_and_member(repo, tmp_path):
    site = Project(tmp_path / "site").write("acme.py", EVERY_NAME)
    site.write("acme-1.dist-info/METADATA", "Name: acme\nVersion: 1\n")
    site.write("acme-1.dist-info/entry_points.txt", "[specplumb.rules]\nacme = acme\n")
    tasks = ".kiro/specs/receipt-photos/tasks.md"
    repo.copy_example(".kiro").write(".specplumb.toml", 'plugins = ["acme"]\nselect = ["ACME"]').commit()
    repo.replace(tasks, "[x] 1.1", "[ ] 1.1").stage()
    done = repo.process(
        "specplumb", "check", "--staged", "--fix", "--now", "2031-01-01", env={"PYTHONPATH": str(site.path)}
    )
    assert (
        "15:4: warning ACME3 1.1 WHEN a photo WHEN Store a photo with its entry True False 1.1\n"
        in done.stdout
    )
    assert "kiro .kiro/specs/receipt-photos .kiro/receipt-photos 2031 True." in done.stderr
    assert "1. When a photo" in repo.read(".kiro/specs/receipt-photos/requirements.md")


def test_the_manual_names_the_whole_public_surface():
    rows = re.findall(r"(?m)^\| (`.*?) \|", (ROOT / "docs/plugins.md").read_text())
    assert sorted(re.findall(r"\w+", " ".join(rows))) == sorted(api.__all__)
    assert api.TRACED_FORMATS == ("feature-specs", "citadel", "kiro", "speckit", "openspec", "tlc")
