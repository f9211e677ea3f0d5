"""The action's own shell steps and `pr-review`, on real merge-commit checkouts, against a fake GitHub."""

import json
import re
import shutil
import sys
from types import SimpleNamespace

import pytest
import yaml

from fake_github import BOT, TOKEN, FakeGitHub
from support import BIN, ROOT, Project

FEATURE = ".specs/features/month-export"
TASKS, REQUIREMENTS = f"{FEATURE}/tasks.md", f"{FEATURE}/requirements.md"
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())


class Pull:
    """A pull request from `topic` into `main`, which has old faults."""

    def __init__(self, origin, scratch):
        self.origin, self.scratch = origin, scratch
        origin.copy_example(".specs").commit()
        origin.git("config", "uploadpack.allowAnySHA1InWant", "true")
        origin.git("checkout", "-qb", "topic")
        self.github = FakeGitHub(origin)

    def on_main(self, change):
        self.origin.commit()
        self.origin.git("checkout", "-q", "main")
        change(self.origin).commit()
        self.origin.git("checkout", "-q", "topic")

    def check_out(self, depth, event, ref):
        """As actions/checkout does it."""
        origin = self.origin
        if origin.git("status", "--porcelain"):
            origin.commit()
        tree = origin.git("merge-tree", "--write-tree", "main", "topic")
        origin.git(
            "update-ref",
            "refs/pull/7/merge",
            origin.git("commit-tree", tree, "-p", "main", "-p", "topic", "-m", "Merge"),
        )
        shutil.rmtree(self.scratch, ignore_errors=True)
        work = Project(self.scratch / "work").init()
        work.git("remote", "add", "origin", f"file://{origin.path}")
        work.git("fetch", "-q", *([f"--depth={depth}"] if depth else []), "origin", ref)
        work.git("checkout", "-q", "--detach", "FETCH_HEAD")
        pull = {
            "number": 7,
            "head": {"sha": origin.git("rev-parse", "topic")},
            "base": {"sha": origin.git("rev-parse", "main")},
        }
        payloads = {"push": {}, "merge_group": {"merge_group": {"base_sha": pull["base"]["sha"]}}}
        (self.scratch / "event.json").write_text(json.dumps(payloads.get(event, {"pull_request": pull})))
        variables = {
            "GITHUB_EVENT_NAME": event,
            "GITHUB_EVENT_PATH": self.scratch / "event.json",
            "GITHUB_REPOSITORY": "acme/tally",
            "GITHUB_SHA": origin.git("rev-parse", "refs/pull/7/merge"),
            "GITHUB_API_URL": self.github.url,
            "GITHUB_SERVER_URL": self.github.url.removesuffix("/api/v3"),
            "GITHUB_WORKSPACE": work.path,
            "GITHUB_STEP_SUMMARY": self.scratch / "summary.md",
            "RUNNER_TEMP": self.scratch,
            "no_proxy": "127.0.0.1",
        }
        return work, {name: str(value) for name, value in variables.items()}

    def run_action(self, depth=1, event="pull_request", ref="refs/pull/7/merge", install_from=None, **inputs):
        """Steps that use another action are left out, and so is the installation unless it is asked for."""
        work, variables = self.check_out(depth, event, ref)
        values = {f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()}
        values |= {
            f"inputs.{name.replace('_', '-')}": value
            for name, value in ({"token": TOKEN, "review": "true"} | inputs).items()
        }
        values |= {
            "steps.python.outputs.python-path": sys.executable,
            "steps.install.outputs.python": sys.executable,
        }

        def expand(text):
            return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: values.get(match[1], ""), text)

        log, code = "", 0
        for step in ACTION["runs"]["steps"]:
            if "run" in step and not code and (install_from or step.get("id") != "install"):
                assert "${{" not in step["run"]
                (outputs := self.scratch / "outputs").write_text("")
                environment = {name: expand(value) for name, value in step["env"].items()}
                environment |= variables | {
                    "GITHUB_OUTPUT": str(outputs),
                    "GITHUB_ACTION_PATH": str(install_from),
                }
                done = work.process("bash", "-eo", "pipefail", "-c", step["run"], env=environment)
                log, code = log + done.stdout + done.stderr, done.returncode
                values |= {
                    f"steps.{step.get('id')}.outputs.{line.partition('=')[0]}": line.partition("=")[2]
                    for line in outputs.read_text().splitlines()
                }
        summary = (self.scratch / "summary.md").read_text()
        assert TOKEN not in log + summary and "Traceback" not in log and self.github.rejected == []
        outputs = {name: expand(each["value"]) for name, each in ACTION["outputs"].items()}
        annotations = re.findall(r"(?m)^::(\w+) file=(.*?),line=(\d+),.*?title=specplumb (\w+)", log)
        return SimpleNamespace(code=code, log=log, summary=summary, outputs=outputs, annotations=annotations)


@pytest.fixture
def pull(repo, tmp_path):
    pull = Pull(repo, tmp_path / "runner")
    yield pull
    pull.github.server.shutdown()
    pull.github.server.server_close()


def break_trace(project):
    return project.replace(TASKS, "ac-export-month\n", "ac-exprot-month\n")


def test_with_no_inputs_and_its_own_installation(pull, published):
    break_trace(pull.origin).write("venv.py", "raise SystemExit('ran code of the pull request')")
    run = pull.run_action(install_from=published, review="false")
    assert (run.code, run.annotations, pull.github.writes) == (1, [("error", TASKS, "17", "P1")], [])
    assert "ac-exprot-month" in run.summary and run.outputs["errors"] == "1"
    with open(run.outputs["sarif-file"]) as file:
        assert len(json.load(file)["runs"][0]["results"]) == 4  # the old ones too


@pytest.mark.parametrize(("depth", "ref"), [(1, "refs/pull/7/merge"), (0, "refs/pull/7/merge"), (1, "topic")])
def test_a_base_that_also_edited_the_file(pull, depth, ref):
    break_trace(pull.origin)
    pull.on_main(lambda main: main.replace(TASKS, "# Tasks", "One.\n\nTwo.\n\n# Tasks"))
    assert pull.run_action(depth, ref=ref).code == 1
    (comment,) = pull.github.review_comments
    assert (comment["path"], comment["line"]) == (TASKS, 17)
    assert comment["body"].endswith("```suggestion\n> **Traces:** ac-export-month\n```")


def test_the_results_of_tests_go_to_the_summary_and_a_page(pull):
    pull.origin.write("tests/test_a.py", "def test_month(): ...  # ac-export-month\n")
    case = '<testcase classname="tests.test_a" name="test_month"><failure/></testcase>'
    pull.origin.write("out/unit/a.xml", f"<testsuite>{case}</testsuite>")
    run = pull.run_action(junit="out/**/*.xml")
    assert run.code == 0 and f"- **ac-export-month** in `{FEATURE}` failed: `test_month`" in run.summary
    with open(run.outputs["trace-file"]) as file:
        assert "test_month" in file.read()
    run = pull.run_action(junit="none/*.xml")
    assert run.code == 2 and "The JUnit report none/*.xml cannot be read" in run.log


def test_a_coverage_report_judges_the_task_that_a_pull_request_finishes(pull):
    pull.on_main(lambda main: main.copy_example(".work"))
    pull.origin.git("merge", "-q", "main")
    path = ".work/03-implementation/phase-1-import/EPIC-101/TSK-101-01.md"
    pull.origin.replace(path, "status: done", "status: done\nfiles: [tally/read.py]").write(
        "tally/read.py", ""
    )
    pull.origin.write("lcov.info", "SF:tally/read.py\nDA:1,0\n")
    assert pull.run_action(coverage="lcov.info").annotations == [("warning", path, "2", "WORK12")]


def test_a_push_checks_everything_and_a_base_can_be_named(pull):
    break_trace(pull.origin)
    assert len(pull.run_action(event="push", ref="topic").annotations) == 4
    assert len(pull.run_action(event="push", ref="topic", base="main").annotations) == 1
    assert pull.run_action(event="push", ref="topic", fail_on="never").code == 0
    assert pull.run_action(event="push", ref="topic", base="--upload-pack=false").code == 2


def test_a_merge_queue_is_judged_against_its_base(pull):
    pull.origin.write("code.py", "x")
    assert pull.run_action(event="merge_group").code == 0
    break_trace(pull.origin)
    run = pull.run_action(event="merge_group")
    assert (run.code, run.annotations, pull.github.writes) == (1, [("error", TASKS, "17", "P1")], [])


def test_a_checkout_of_the_default_branch_is_no_verdict_on_the_pull_request(pull):
    break_trace(pull.origin)
    assert pull.run_action(event="pull_request_target").code == 1
    run = pull.run_action(event="pull_request_target", ref="main")
    assert (run.code, "checks out the default branch" in run.log) == (2, True)
    work, variables = pull.check_out(0, "pull_request_target", "main")
    assert work.process("specplumb", "pr-review", env=variables | {"GITHUB_TOKEN": TOKEN}).returncode == 2
    assert (len(pull.github.review_comments), len(pull.github.writes)) == (1, 2)


def test_both_summaries_open_with_what_changed_though_nothing_is_wrong(pull):
    pull.origin.replace(TASKS, "pending", "complete")
    run = pull.run_action()
    assert run.code == 0
    for body in (run.summary, pull.github.issue_comments[0]["body"]):
        assert "- **Done** task t-export-button" in body.replace("\\", "")


def test_the_history_input(pull):
    pull.origin.replace(REQUIREMENTS, "one row", "two rows").commit()

    def run(depth, **inputs):
        return pull.run_action(depth, "push", "topic", paths=FEATURE, **inputs)

    assert run(0).annotations == []
    assert run(0, history="true").annotations == [("warning", REQUIREMENTS, "10", "GIT2")]
    assert "fetch-depth: 0" in run(1, history="true").summary


def test_a_stale_baseline_is_named_by_a_path_and_a_command_that_hold(pull):
    app = break_trace(Project(pull.origin.path / "app").copy_example(FEATURE))
    pull.origin.run("baseline", "--root", "app")
    app.copy_example(FEATURE)
    summary = pull.run_action(event="push", ref="topic", root="app").summary
    (path, command) = re.search(r"(\S+) has stale entries.*`(.*)`", summary).groups()
    assert (pull.origin.path / path.strip("`")).is_file()
    pull.origin.process("sh", "-c", command, check=True)
    assert "stale" not in pull.run_action(event="push", ref="topic", root="app").summary


@pytest.mark.parametrize("is_merged", [True, False], ids=["merged results", "detached"])
def test_the_gitlab_recipe_blames_no_one_for_the_targets_newer_faults(pull, is_merged):
    (recipe,) = re.findall(r"(?s)```yaml\n(specs:.*?)```", (ROOT / "docs/pull-requests.md").read_text())
    script = yaml.safe_load(recipe)["specs"]["script"][1:]  # the first line installs us
    pull.on_main(break_trace)

    def pipeline():
        work, _ = pull.check_out(0, "push", "refs/pull/7/merge" if is_merged else "topic")
        variables = {
            "CI_MERGE_REQUEST_DIFF_BASE_SHA": pull.origin.git("merge-base", "main", "topic"),
            "CI_MERGE_REQUEST_TARGET_BRANCH_SHA": pull.origin.git("rev-parse", "main") if is_merged else "",
        }
        return work.process("sh", "-ec", "\n".join(script), env=variables).returncode

    assert pipeline() == 0
    pull.origin.replace(TASKS, "ac-keeps-accents", "ac-gone")
    assert pipeline() == 1


def test_later_pushes_post_nothing_twice_and_clear_up(pull):
    github = pull.github
    break_trace(pull.origin).replace(TASKS, "** t-csv-writer", "** t-gone")
    pull.run_action()
    assert github.writes == ["POST pulls/7/reviews", "POST issues/7/comments"]
    trace, dependency = github.review_comments
    copied = github.add(github.review_comments, "someone", body=trace["body"], line=17)
    github.add(github.issue_comments, "other[bot]", body=github.issue_comments[0]["body"])
    reply = github.add(github.review_comments, "someone", body="Why?", in_reply_to_id=dependency["id"])

    pull.origin.replace(TASKS, "# Tasks", "Moved down.\n\n# Tasks")
    pull.run_action()
    assert len(github.writes) == 2

    pull.origin.git("checkout", "main", "--", TASKS)
    assert pull.run_action().code == 0
    assert github.writes[2:] == ["DELETE pulls/comments", "PATCH issues/comments"]
    assert github.review_comments == [dependency, copied, reply]
    assert ["passed" in each["body"] for each in github.issue_comments] == [True, False]


def test_a_deleted_criterion_is_reported_in_the_summary(pull):
    pull.origin.replace(REQUIREMENTS, "### ac-keeps-accents:", "### Accents:").replace(
        REQUIREMENTS, " (ac-keeps-accents)", ""
    )
    run = pull.run_action()
    assert (run.code, run.annotations[0]) == (1, ("error", TASKS, "9", "P1"))
    assert f"{TASKS}:9" in pull.github.issue_comments[0]["body"]


def test_moved_lines_and_a_renamed_feature_report_nothing(pull):
    pull.origin.git("mv", ".specs/features/payment-reminders", ".specs/features/dunning")
    pull.origin.replace(".specs/features/dunning/rapid-spec.md", "# Payment", "\n\n# Payment")
    run = pull.run_action()
    assert (run.code, run.annotations, pull.github.writes) == (0, [], [])


def test_many_files_and_more_findings_than_any_limit(pull):
    for number in range(120):
        pull.origin.write(f".a/{number}.txt", "x")
        pull.github.add(pull.github.issue_comments, "someone", body="Hello")
    pull.origin.append(TASKS, "".join(f"### t-{n}: x\n" for n in range(8_400)))
    run = pull.run_action()
    assert (run.code, len(pull.github.review_comments), run.outputs["errors"]) == (1, 30, "16800")
    assert len(run.summary.encode()) < 1024**2 and "more, which the job's log lists" in run.summary
    with open(run.outputs["sarif-file"]) as file:
        assert len(json.load(file)["runs"][0]["results"]) == 25_000
    pull.run_action()
    assert (len(pull.github.reviews), len(pull.github.issue_comments)) == (1, 121)


def test_a_read_only_token_changes_no_verdict(pull):
    pull.github.read_only = True
    break_trace(pull.origin)
    run = pull.run_action()
    assert (run.code, len(run.annotations), "pull-requests: write" in run.log) == (1, 1, True)
    assert pull.run_action(fail_on="never").code == 0


def test_the_summary_takes_what_the_review_could_not(pull):
    pull.github.faults = [(400, {}, False)]
    break_trace(pull.origin)
    pull.run_action()
    assert "ac-exprot-month" in pull.github.issue_comments[0]["body"]


def test_rate_limits_are_waited_out(pull):
    pull.github.faults = [(403, {"retry-after": "2"}, False), (429, {"retry-after": "1"}, False)]
    break_trace(pull.origin)
    pull.run_action()
    assert pull.github.writes == ["POST pulls/7/reviews", "POST issues/7/comments"]
    assert pull.github.times[1] - pull.github.times[0] >= 2


def test_nothing_more_is_sent_under_a_limit_that_is_too_long_to_wait_for(pull):
    pull.github.faults = [(403, {"retry-after": "3600"}, False)]
    break_trace(pull.origin)
    run = pull.run_action()
    assert (run.code, len(run.annotations), len(pull.github.times)) == (1, 1, 1)


def test_a_renamed_repository_is_followed_on_its_own_server_alone(pull):
    break_trace(pull.origin)
    other = FakeGitHub(pull.origin)
    pull.github.moved_to = f"{other.url}/repositories/1"
    assert (pull.run_action().code, other.times, pull.github.writes) == (1, [], [])
    other.server.shutdown()
    other.server.server_close()
    pull.github.moved_to = f"{pull.github.url}/repositories/1"
    pull.run_action()
    assert pull.github.writes == ["POST pulls/7/reviews", "POST issues/7/comments"]


@pytest.mark.parametrize("went_through", [True, False])
def test_a_5xx_makes_no_duplicate_and_loses_nothing(pull, went_through):
    pull.github.faults = [
        *[(502, {}, went_through), (None, {}, True)][: 1 if went_through else 2],
        (500, {}, went_through),
    ]
    break_trace(pull.origin)
    pull.run_action()
    assert pull.github.writes == ["POST pulls/7/reviews", "POST issues/7/comments"]


def test_a_root_below_the_top_level(pull):
    pull.on_main(lambda main: Project(main.path / "app").copy_example(FEATURE) and main)
    pull.origin.git("merge", "-q", "--no-edit", "main")
    break_trace(Project(pull.origin.path / "app"))
    assert pull.run_action(root="app", paths=FEATURE).annotations == [("error", f"app/{TASKS}", "17", "P1")]
    assert pull.github.review_comments[0]["path"] == f"app/{TASKS}"


def test_hostile_text_stays_text(pull):
    hostile = "::error::a ##[error]b @octocat ```c"
    pull.origin.write(
        f".specs/{hostile}\n::stop-commands::x/tasks.md", f"### t-a: A\n> **Traces:** {hostile} <img>\n"
    )
    run = pull.run_action()
    commands = [line for line in run.log.splitlines() if line.lstrip().startswith("::")]
    assert len(commands) == len(run.annotations) > 0 and "##[" not in run.log
    for body in [
        run.summary,
        *(each["body"] for each in pull.github.review_comments + pull.github.issue_comments),
    ]:
        outside_code = re.sub(r"(`+)(?!`).*?(?<!`)\1(?!`)", "", body)
        assert not re.search("@octocat|<img|`", outside_code)


def test_pr_review_on_its_own(pull):
    break_trace(pull.origin)
    work, variables = pull.check_out(2, "pull_request", "refs/pull/7/merge")
    pull.github.login = "a-person"

    def review(*flags, token=TOKEN):
        return work.process("specplumb", "pr-review", *flags, env=variables | {"GITHUB_TOKEN": token})

    assert [each["method"] for each in json.loads(review("--dry-run").stdout)["writes"]] == ["POST", "POST"]
    refused = review(token="wrong-secret")
    assert (
        refused.returncode,
        "wrong-secret" in refused.stdout + refused.stderr,
        "::error file=" in refused.stdout,
    ) == (1, False, True)
    assert (review().returncode, review().returncode, len(pull.github.writes)) == (1, 1, 2)
    assert pull.github.issue_comments[0]["user"]["login"] != BOT


def test_a_shallow_clone_gets_the_remedy(pull):
    break_trace(pull.origin)
    result = pull.check_out(1, "pull_request", "refs/pull/7/merge")[0].run("check", "--base", "HEAD^")
    assert (result.exit_code, "fetch-depth: 0" in result.stderr) == (2, True)


@pytest.mark.parametrize(
    "command",
    [
        ["zizmor", "--offline", "action.yml", ".github/workflows"],
        ["check-jsonschema", "--builtin-schema", "vendor.github-actions", "action.yml"],
        ["check-jsonschema", "--builtin-schema", "vendor.github-workflows", ".github/workflows/ci.yml"],
        ["pre-commit", "validate-manifest", ".pre-commit-hooks.yaml"],
    ],
    ids=lambda command: command[-1],
)
def test_outside_checkers(command):
    done = Project(ROOT).process(BIN / command[0], *command[1:])
    assert done.returncode == 0, done.stdout + done.stderr
