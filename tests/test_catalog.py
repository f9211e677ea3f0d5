"""A catalog that is asked again after an edit."""

import shutil

import click
import pytest

from specplumb.errors import CannotCheck
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.project.opening import open_project
from specplumb.readers.loader import Loader
from specplumb.report import FORMATS, render

FEATURE = ".specs/features/month-export"
TASKS = f"{FEATURE}/tasks.md"
CARD = ".work/03-implementation/phase-1-import/EPIC-101/TSK-101-02.md"
DECISION = ".work/02-architecture/decisions/ADR-001-amounts-in-cents.md"
OPTIONS = Options(use_cache=False)


@pytest.fixture
def project(repo):
    repo.copy_example(".specs", ".kiro", ".work").replace(
        DECISION, "test: test_amounts_are_integers", "file: fit.py"
    )
    repo.commit()
    return repo


def opened(project):
    return open_project(Location(root=str(project.path)))


def found(catalog, sites=None):
    report = check(catalog, OPTIONS, sites=sites)
    return [
        f"{each.rule} {each.span.path.rpartition('/')[2]}:{each.span.line}:{each.span.column}"
        for each in report.findings
    ]


@pytest.fixture
def parsed(monkeypatch):
    """The paths of the files that were parsed."""
    paths, parse = [], Loader.parse
    monkeypatch.setattr(
        Loader, "parse", lambda self, text, path, *more: paths.append(path) or parse(self, text, path, *more)
    )
    return paths


def test_each_source_gives_its_own_findings(project):
    project.replace(TASKS, "ac-export-month\n", "ac-committed\n").commit()
    project.replace(TASKS, "ac-committed", "ac-staged").stage().replace(TASKS, "ac-staged", "ac-saved")
    catalog = Catalog.lasting(opened(project))
    repository = catalog.project.repository
    sides = [
        catalog.over(repository.tree("HEAD~1")),
        catalog.over(repository.tree("HEAD")),
        catalog.over(repository.index()),
        catalog,
        catalog.with_buffers({TASKS: project.read(TASKS).replace("ac-saved", "ac-typed").encode()}),
    ]
    (site,) = catalog.affected_by([TASKS])
    broken = [[link.id for link in each.unit(site).table.broken("traces")] for each in sides]
    assert broken == [[], ["ac-committed"], ["ac-staged"], ["ac-saved"], ["ac-typed"]]
    assert [found(each, [site]) for each in sides] == [[], *[["P1 tasks.md:17:15"]] * 4]
    with pytest.raises(CannotCheck, match="nowhere names no commit"):
        repository.tree("nowhere")


def test_an_edit_costs_only_what_it_touches(project, parsed):
    catalog = Catalog.lasting(opened(project))
    before = found(catalog)
    parsed.clear()
    assert (found(catalog.over(opened(project).source)), parsed) == (before, [])

    text = project.read(CARD).replace("FR-002", "FR-009")
    typed = found(catalog.with_buffers({CARD: text.encode()}))
    assert parsed == [CARD, ".work/03-implementation/PHASE-GATES.md"]
    assert before != typed == project.write(CARD, text.encode()).found("--no-cache")


def test_a_buffer_may_be_a_new_spec(project):
    path = ".kiro/specs/new/tasks.md"
    catalog = Catalog.lasting(opened(project)).with_buffers({path: b"- [ ] 1. A\n  - _Depends: 7_\n"})
    assert found(catalog, catalog.affected_by([path])) == ["P2 tasks.md:2:15"]


def test_it_knows_which_other_files_a_result_rests_on(project):
    catalog = Catalog.lasting(opened(project))
    assert "WORK4 ADR-001-amounts-in-cents.md" in " ".join(found(catalog))
    after = catalog.with_buffers({"fit.py": b"", "other.py": b""})
    assert after.affected_by(["other.py"]) == []
    sites = after.affected_by(["fit.py"])
    assert [site.path for site in sites] == [".work"]
    assert "WORK4" not in " ".join(found(after, sites))


def test_a_new_configuration_is_not_answered_from_memory(project):
    catalog = Catalog.lasting(opened(project))
    found(catalog)
    project.write(".specplumb.toml", "[thresholds]\ntraces-per-task = 1\n[citadel]\nsimple-hours = 1")
    again = opened(project)
    assert found(catalog) != found(catalog.over(again.source, again.config)) == project.found("--no-cache")


def test_a_report_is_rendered_without_its_files(project):
    report = check(Catalog(opened(project)), Options(use_cache=False, formats=FORMATS))
    expected = {
        name: project.run("check", "--format", name).stdout for name in FORMATS if name != "lint-spec"
    }
    report.fix_command = "specplumb check --fix"
    shutil.rmtree(project.path)
    assert {name: click.unstyle(render(name, report)) for name in expected} == expected
