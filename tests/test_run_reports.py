"""JUnit and coverage reports: from real runs, in the shapes of other runners, and broken."""

import os
import re
import shutil
import sys

import pytest

from plans import KIRO, card, kiro
from support import ROOT, schema_errors

VITEST = ROOT / ".venv/vitest/node_modules"


@pytest.fixture
def project(repo):
    criteria = "".join(f"{at}. WHEN event {at} occurs THEN the desk SHALL log it\n" for at in range(1, 8))
    kiro(repo, "- [ ] 1. Log\n").write(".gitignore", "node_modules\n")
    return repo.write(KIRO + "requirements.md", f"### Requirement 1: Logs\n\n{criteria}")


def results(project, *reports):
    """By id, the result of each citing test; and how many results match none."""
    report = project.json("trace", *(f"--junit={each}" for each in reports or ["junit.xml"]))
    assert schema_errors(report, "trace") == []
    elements = (each for unit in report["units"] for each in (*unit["requirements"], *unit["tasks"]))
    cited = {each["id"]: [cite["result"] for cite in each["cited_by"]] for each in elements}
    return {name: each for name, each in cited.items() if each}, report["code"]["unmatched"]


def junit(project, *cases, suite=""):
    """Each case is its attributes, and what it holds."""
    body = "".join(f"<testcase {attributes}>{inside}</testcase>" for attributes, inside in cases)
    return project.write("junit.xml", f'<testsuite name="{suite}">{body}</testsuite>')


def run_pytest(project, *options, prefix=()):
    command = (sys.executable, *prefix, "-m", "pytest", "-p", "no:cacheprovider", *options)
    return project.process(*command, env={"PYTHONDONTWRITEBYTECODE": "1"})


@pytest.mark.parametrize("family", ["xunit1", "xunit2"])
def test_a_run_of_pytest(project, family):
    project.write(
        "tests/unit/test_desk.py",
        '''
        import pytest

        # Feature: loans, Req 1.1
        def test_log(): ...

        def test_log_twice():
            """Req 1.2"""
            assert False

        @pytest.mark.skip
        def test_later():  # Req 1.3
            ...

        # Req 1.4
        @pytest.mark.parametrize(
            "days", [1, "a.b", 0]
        )
        def test_days(days):
            assert days

        class TestRenewal:
            """Req 1.5"""

            def test_log(self):
                assert False  # Req 1.6

            def test_other(self): ...

        def test_deselected(): ...  # Req 1.7

        def test_cites_nothing(): ...
        ''',
    ).write("tests/test_more.py", "def test_log():\n    assert False\n")
    run_pytest(project, "--junitxml=junit.xml", "-o", f"junit_family={family}", "-k", "not deselected")
    expected = ["passed"], ["failed"], ["skipped"], ["failed"], ["failed"], ["failed"], [None]
    assert results(project) == ({f"1.{at}": each for at, each in enumerate(expected, 1)}, 2)
    assert (
        "7/7 (4 failed, 1 passed, 1 skipped, 1 with no result)"
        in project.run("status", "--junit=*.xml").stdout
    )
    assert "test_log_twice (failed)" in project.run("show", "1.2", "--junit", "junit.xml").stdout


FAILS = "    def test_b(self):\n        assert False\n"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f'class TestA:  # Req 1.1\n    def test_a(self):\n        s = """\ntext\n"""\n{FAILS}', ["failed"]),
        ('def test_a():\n    s = """\ndef test_b(): ...\n"""\n    assert False  # Req 1.1\n', ["failed"]),
        ("class TestA(Base):  # Req 1.1\n    def test_a(self): ...\n", ["failed"]),
        ("# Req 1.1\n# def test_a():\n#     assert False\n\ndef test_c(): ...\n", [None]),
        (
            "# Req 1.1\n\ndef test_a(): ...\ndef test_b(): 1 / 0\n\n# Others\n\ndef test_c(): ...\n",
            ["passed", "failed"],
        ),
    ],
    ids=["a string in a class", "a string in a test", "inherited", "commented out", "a banner"],
)
def test_no_failure_hides_behind_a_pass(project, text, expected):
    project.write("base.py", f"class Base:\n{FAILS}")
    project.write("test_desk.py", f"# Feature: loans\nfrom base import Base\n{text}".encode())
    run_pytest(project, "--junitxml=junit.xml")
    assert results(project)[0] == {"1.1": expected}
    assert project.json("trace", "--code")["code"]["unresolved"] == 0  # the report quotes the code


@pytest.mark.parametrize(
    ("tests", "name"),
    [
        ("it('adds', f); // Req 1.1\nit('adds', f);", "adds"),
        ("it.each([1, 2])('adds %i', f); // Req 1.1\nit('adds 2', f);", "adds 2"),
        ("it('adds ' + count, f); // Req 1.1", "adds two"),
    ],
)
def test_a_failure_counts_for_each_test_of_the_file_that_it_may_be(project, tests, name):
    project.write("a.test.js", f"{tests}\n// Feature: loans\n")
    case = f'classname="a.test.js" name="{name}"'
    assert results(junit(project, (case, "<failure/>"), (case, ""))) == ({"1.1": ["failed"]}, 0)


@pytest.mark.parametrize("classname", ["tests.test_a", "test"])
def test_a_result_is_not_taken_from_a_namesake_that_cites_nothing(project, classname):
    project.write("api/tests/test_a.py", "def test_x(): ...  # Feature: loans, Req 1.1\n")
    project.write("web/tests/test_a.py", "def test_x(): ...\n")
    junit(project, (f'classname="{classname}" name="test_x"', "<failure/>"))
    assert results(project) == ({"1.1": [None]}, 1)
    assert "to a citing test, of which 1 failed." in project.run("status", "--junit=junit.xml").stdout


def test_a_run_of_nodes_own_runner(project):
    if not shutil.which("node"):
        pytest.skip("needs node")
    head = "// Feature: loans\nimport { describe, it } from 'node:test';\n"
    tests = "describe('Desk', () => {\n  it('logs', () => { throw Error(); }); // Req 1.1\n});\n"
    done = project.write("a.test.mjs", head + tests).process("node", "--test", "--test-reporter=junit")
    assert results(project.write("junit.xml", done.stdout)) == ({"1.1": ["failed"]}, 0)


def test_a_file_that_pytest_cannot_import_has_failed(project):
    project.write("tests/test_desk.py", "import gone\n\n# Feature: loans, Req 1.1\ndef test_log(): ...\n")
    run_pytest(project, "--junitxml=junit.xml")
    assert results(project) == ({"1.1": ["failed"]}, 0)


def test_a_run_of_vitest_in_a_package(project):
    if not (shutil.which("node") and (VITEST / "vitest").is_dir()):
        pytest.skip(f"needs node, and the npm package vitest under {VITEST}, where .ci/run installs it")
    project.write(
        "web/src/desk.test.js",
        """
        // Feature: loans, Requirements 1.7
        import { describe, expect, it } from "vitest";

        describe("Desk", () => {
          it("logs (Req 1.1)", () => {});

          // Req 1.2
          it('logs > twice & "more"', () => {
            expect(1).toBe(2);
          });

          it.skip("logs later (Req 1.3)", () => {});

          // Req 1.4
          it.each([1, 2])("waits %i days", (days) => {});
        });

        /** Req 1.5 */
        describe("Shelf", () => {
          for (const name of ["a", "b"]) it(name, () => {});
          it(
            "logs (Req 1.6)",
            () => expect(1).toBe(2),
          );
        });
        """,
    ).write("web/src/other.test.js", 'import { it } from "vitest";\nit("logs (Req)", () => {});\n')
    os.symlink(VITEST, project.path / "web/node_modules")
    options = "--root=web", "--no-cache", "--reporter=junit", "--outputFile=../junit.xml"
    project.process("node", VITEST / "vitest/vitest.mjs", "run", *options)
    expected = "passed", "failed", "skipped", "passed", "failed", "failed", "failed"
    assert results(project) == ({f"1.{at}": [each] for at, each in enumerate(expected, 1)}, 1)


@pytest.mark.parametrize(
    ("path", "text", "attributes"),
    [
        (
            "src/desk.test.js",
            "describe('Desk', () => {\n  it('logs', () => {}); // Req 1.1\n});",
            'classname="Desk logs" name="Desk logs"',
        ),
        (
            "desk/log_test.go",
            "package desk\n\n// Req 1.1\nfunc TestLog(t *testing.T) {\n}",
            'classname="example.invalid/library/desk" name="TestLog/empty_shelf"',
        ),
        (
            "src/test/java/org/library/DeskTest.java",
            "class DeskTest {\n  // Req 1.1\n  @Test\n  void logs() {\n  }\n}",
            'classname="org.library.DeskTest" name="logs"',
        ),
        (
            "Tests/DeskTests.cs",
            "public class DeskTests\n{\n  // Req 1.1\n  [Fact]\n  public async Task Logs()\n  {\n  }\n}",
            'classname="Library.Unit.DeskTests" name="Logs(days: 1)"',
        ),
        (
            "spec/desk_spec.rb",
            "RSpec.describe 'Desk' do\n  # Req 1.1\n  it 'logs' do\n  end\nend",
            'classname="spec.desk_spec" name="Desk logs" file="./spec/desk_spec.rb"',
        ),
        (
            "src/desk.rs",
            "#[cfg(test)]\nmod tests {\n    // Req 1.1\n    #[test]\n    fn logs() {\n    }\n}",
            'classname="library" name="desk::tests::logs"',
        ),
    ],
)
def test_the_shapes_of_other_runners(project, path, text, attributes):
    project.write(path, f"{text}\n// Feature: loans\n")
    junit(project, (attributes, "<failure/>"), ('classname="Other" name="other"', ""))
    assert results(project) == ({"1.1": ["failed"]}, 1)


def test_a_name_that_two_files_have_is_not_guessed(project):
    for name in "ab":
        project.write(f"{name}.test.js", "it('logs', () => {}); // Feature: loans, Req 1.1\n")
    assert results(junit(project, ('classname="logs" name="logs"', ""))) == ({"1.1": [None, None]}, 1)


def test_several_reports_and_a_failure_in_any(project):
    project.write("test_a.py", "def test_a(): ...  # Feature: loans, Req 1.1\n")
    case = 'classname="test_a" name="test_a"'
    project.write("first.xml", junit(project, (case, "<error/>")).read("junit.xml"))
    assert results(junit(project, (case, ""))) == ({"1.1": ["passed"]}, 0)
    assert results(project, "first.xml", "junit.xml") == results(project, "*.xml") == ({"1.1": ["failed"]}, 0)
    unquoted = project.run("status", ".", "--junit", "junit.xml", "first.xml")
    assert unquoted.exit_code == 2 and "first.xml needs a --junit of its own" in unquoted.stderr


@pytest.mark.parametrize(
    "attributes",
    [
        'classname="Lending" name="A book is lent"',
        'classname="tests.steps.test_lending" name="test_a_book_is_lent"',
        'classname="lending.Lending" name="A book is lent -- @1.1 Shelves"',
    ],
)
def test_a_gherkin_scenario(repo, attributes):
    card(repo, "TSK-1", more="gherkin_scenarios: [A book is returned]\n")
    scenarios = (
        "  @FR-1\n  Scenario: A book is lent\n    Then ok\n\n  Scenario: A book is returned\n    Then ok\n"
    )
    repo.write(".work/01-requirements/acceptance/lending.feature", f"Feature: Lending\n\n{scenarios}")
    repo.write("tests/steps/test_lending.py", "")
    other = attributes.replace("lent", "returned")
    junit(repo, (attributes, ""), (other, "<skipped/>"))
    assert results(repo) == ({"FR-1": ["passed"], "TSK-1": ["skipped"]}, 0)


def test_nothing_of_the_repository_is_run(project):
    text = "open('ran', 'w')  # Feature: loans, Req 1.1\n"
    for name in ("conftest.py", "test_a.py", "junitparser.py", "defusedxml.py", "sitecustomize.py"):
        project.write(name, text)
    done = junit(project, ('classname="test_a" name="test_a"', "")).process(
        "specplumb", "trace", "--junit=junit.xml"
    )
    assert done.returncode == 0 and not (project.path / "ran").exists()


LAUGHS = "".join(f'<!ENTITY e{at} "{f"&e{at - 1};" * 10}">' for at in range(1, 12))
BROKEN = {
    "empty": (b"", "it is empty|it has no lines"),
    "cut off": (b"<testsuite><testcase", "it is not valid XML .*line 1"),
    "another kind": (b"<html></html>", "it starts with <html>|it has no lines"),
    "entities": (
        f'<!DOCTYPE a [<!ENTITY e0 "ha">{LAUGHS}]><a>&e11;</a>'.encode(),
        "it declares XML entities",
    ),
    "a file": (b'<!DOCTYPE a [<!ENTITY e SYSTEM "own.txt">]><a>&e;</a>', "it declares XML entities"),
    "an encoding": (b'<?xml version="1.0" encoding="none"?><a/>', "it is not valid XML"),
    "many elements": (b"<a>" * 2_000_001, "it has more than 2,000,000 elements"),
    "deep": (b"<testsuite>" * 5000 + b"</testsuite>" * 5000, "its suites are nested|it has no lines"),
}


@pytest.mark.parametrize("command", [("trace", "--junit"), ("check", "--coverage")])
class TestRefusals:
    def refusal(self, project, command):
        result = project.run(*command, "report.xml")
        assert (result.exit_code, result.stdout) == (2, "")
        return result.stderr.partition("report.xml cannot be read: ")[2]

    @pytest.mark.parametrize("kind", BROKEN)
    def test_a_broken_report(self, project, command, kind):
        content, reason = BROKEN[kind]
        assert re.match(reason, self.refusal(project.write("report.xml", content), command))

    def test_no_file_a_pipe_and_a_huge_file(self, project, command):
        path = project.path / "report.xml"
        assert self.refusal(project, command).startswith("no such file")
        os.mkfifo(path)
        assert self.refusal(project, command).startswith("it is not a regular file")
        path.unlink()
        with path.open("wb") as file:
            file.truncate(2**30)
        assert self.refusal(project, command).startswith("it is larger than 64 MiB")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_report_as_windows_saves_it(project, encoding):
    project.write("test_a.py", "def test_a(): ...  # Feature: loans, Req 1.1\n")
    text = junit(project, ('name="test_a" file="C:\\ci\\test_a.py"', "")).read("junit.xml")
    assert results(project.write("junit.xml", text.encode(encoding))) == ({"1.1": ["passed"]}, 0)


class TestCoverageGates:
    ONLY = ("--select", "WORK12", "--coverage")

    @pytest.fixture
    def project(self, repo):
        """Tests run 7 of the 10 lines of desk.py."""
        repo.write("src/desk.py", "a = 1\n" * 6 + "def unused():\n" + "    b = 1\n" * 3)
        return repo.write("test_desk.py", "from src import desk\n\ndef test_a(): ...\n")

    def task(self, project, name, tier, status="done", files="src/desk.py, test_desk.py"):
        path = card(project, name, status=status, more=f"files: [{files}]\n")
        return project.replace(path, "complexity: S", f"complexity: {tier}")

    def measure(self, project, kind, *options):
        run_pytest(project, prefix=("-m", "coverage", "run", *options))
        assert project.process(sys.executable, "-m", "coverage", kind, "-o", "report").returncode == 0

    @pytest.mark.parametrize(("kind", "options"), [("xml", ()), ("xml", ("--source=src",)), ("lcov", ())])
    def test_a_run_of_coverage_py(self, project, kind, options):
        for number, tier in enumerate(("S", "M", "C", "VC"), 1):
            self.task(project, f"TSK-{number}", tier)
        self.task(project, "TSK-5", "C", status="in progress")
        self.measure(project, kind, *options)
        assert project.found(*self.ONLY, "report") == ["WORK12 TSK-3.md:2:5", "WORK12 TSK-4.md:2:5"]
        assert project.findings(*self.ONLY, "report")[0]["message"].startswith(
            "TSK-3 is done, but tests run 70% of the lines of its files, and tier C asks for 80%."
        )
        assert project.found("--select", "WORK12") == []
        assert (
            project.write(".specplumb.toml", "[citadel]\ncomplex-coverage = 70").found(*self.ONLY, "report")
            == []
        )

    def test_a_new_report_is_not_answered_from_the_cache(self, project):
        self.task(project, "TSK-1", "M").write("a", "SF:src/desk.py\nDA:1,1\nDA:2,0\n")
        assert project.found(*self.ONLY, "a") == ["WORK12 TSK-1.md:2:5"]
        project.write("b", b"SF:src\\desk.py\r\nDA:1,0\r\nDA:2,3\r\n")
        assert project.found(*self.ONLY, "a", "--coverage", "b") == []
        assert project.write("a", "SF:src/desk.py\nDA:1,1\n").found(*self.ONLY, "a") == []

    def test_what_cannot_be_measured_is_said(self, project):
        self.task(project, "TSK-1", "M", files="src/").write("src/other.py", "").write("src/notes.md", "")
        self.task(project, "TSK-2", "M", files="README.md").write("a", "SF:src/desk.py\nDA:1,1\n")
        report = project.json("check", *self.ONLY, "a")
        assert report["findings"] == []
        assert report["skipped"][0].endswith("the coverage report does not have: src/other.py (TSK-1).")
        assert report["skipped"][1].startswith("The coverage of TSK-2 was not checked")

    def test_a_namesake_in_another_folder_lends_no_coverage(self, project):
        self.task(project, "TSK-1", "M").write("old/src/desk.py", "").write(
            "a", "SF:old/src/desk.py\nDA:1,1\n"
        )
        assert "src/desk.py (TSK-1)" in project.json("check", *self.ONLY, "a")["skipped"][0]
        project.write("a", "SF:/ci/old/src/desk.py\nDA:1,1\nSF:/ci/src/desk.py\nDA:1,0\n")
        assert project.found(*self.ONLY, "a") == ["WORK12 TSK-1.md:2:5"]

    def test_a_report_that_no_spec_has_a_use_for_is_said(self, project):
        kiro(project, "- [ ] 1. Log\n").write("a", "SF:src/desk.py\nDA:1,0\n")
        assert "The coverage report was not used" in project.json("check", "--coverage", "a")["skipped"][0]
