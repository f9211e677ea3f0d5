from support import BIN, Project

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

    crashed = run("check", "--extend-select", "ACME2")
    assert (crashed.returncode, "ACME2 (faulty) crashed" in crashed.stderr, "ACME1" in crashed.stdout) == (
        2,
        True,
        True,
    )
