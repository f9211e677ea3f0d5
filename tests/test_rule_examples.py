"""Every rule's documentation is run: its bad example must be reported, and its good one must not."""

import re

import pytest

from specplumb.lint.registry import registry_for

RULES = registry_for().all()


def write_example(project, doc, section, path=None):
    """A fence goes to the file last named above it, and one that "is gone" is deleted.

    Gives that file, and the commit message if there is one.
    """
    body = re.search(rf"(?ms)^## {section}\n(.*?)(?=^## (?:Bad|Good)$|\Z)", doc)[1]
    for removed in re.findall(r"(?m)^`([^`\n]+)` is gone\.$", body):
        (project.path / removed).unlink(missing_ok=True)
    for label, _, content in re.findall(r"(?ms)^(?:`([^`\n]+)`:\n\n)?(`{3,})\w*\n(.*?)^\2$", body):
        path = label or path
        project.write(path, content.encode())
    return path


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.code)
def test_examples(rule, repo):
    path = None
    if "\n## Before\n" in rule.doc:
        path = write_example(repo, rule.doc, "Before")
        repo.commit()
    verdicts = []
    for section in ("Bad", "Good"):
        path = write_example(repo, rule.doc, section, path)
        repo.stage()
        if rule.stage == "message":
            verdicts.append(rule.code in repo.run("check-commit-msg", ".git/COMMIT_EDITMSG").stdout)
        else:
            choice = ("--extend-select" if rule.stage == "last" else "--select", rule.code)
            staged = ["--staged"] if rule.stage in ("change", "past") else []
            report = ["--coverage", "lcov.info"] if (repo.path / "lcov.info").exists() else []
            found = repo.findings(*choice, "--level", "note", *staged, *report)
            verdicts.append(any(each["rule"] == rule.code for each in found))
    assert verdicts == [True, False]
