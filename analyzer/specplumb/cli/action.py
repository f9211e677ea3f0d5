"""What `action.yml` runs. Inputs come as INPUT_* variables; the verdict is an output, for the last step."""

import os
import tempfile
from typing import cast

from specplumb.cli.console import show
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.cli.page import trace_page
from specplumb.cli.reading import read_with_code
from specplumb.code.reports import read_coverage
from specplumb.errors import CannotCheck
from specplumb.github.checkout import fetch_base
from specplumb.github.comments import scope_id
from specplumb.github.pull_request import PullRequest, current_pull_request, merge_queue_base
from specplumb.github.review import DEFAULT_AUTHOR, Publisher
from specplumb.lint.result import Options, Report
from specplumb.lint.run import check
from specplumb.model.levels import Level
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.project.opening import Project
from specplumb.report import render, summary
from specplumb.report.code_links import results_markdown
from specplumb.report.escaping import notice_for_markdown
from specplumb.report.github import annotation
from specplumb.sources.git import trust


def main() -> None:
    if workspace := os.environ.get("GITHUB_WORKSPACE"):
        # In a container job another user owns the checkout.
        trust(workspace)
    try:
        pull = current_pull_request()
        project, report = _check(pull)
        _publish(report)
        if junit := _lines_of("junit"):
            _publish_results(Catalog(project), junit)
    except Exception as error:
        reason = str(error) if isinstance(error, CannotCheck) else f"specplumb crashed: {error!r}."
        show(annotation("error", reason, title="specplumb could not check") + "\n")
        _append("GITHUB_STEP_SUMMARY", f"## specplumb could not check\n\n{notice_for_markdown(reason)}\n")
        _set_outputs({"exit-code": 2})
        return
    if pull and _input("review") == "true":
        failure = Publisher(project, report, pull, _input("review-author") or DEFAULT_AUTHOR).publish()
        if failure:
            show(
                annotation(
                    "warning", f"{failure} See the annotations and the job summary.", title="specplumb"
                )
                + "\n"
            )


def _check(pull: PullRequest | None) -> tuple[Project, Report]:
    fail_on = _one_of("fail-on", "error", "warning", "never")
    level = cast(Level, _one_of("level", "warning", "note", "error"))
    _one_of("review", "false", "true")
    _one_of("upload-sarif", "false", "true")
    root, base = _input("root") or None, _input("base") or None
    has_history = _one_of("history", "false", "true") == "true"
    project = open_catalog(Location(_paths(root), root)).project
    queue_base = merge_queue_base()
    if pull:
        pull.require_checkout(project.repository)
    if project.repository is None:
        if (pull or queue_base) and not base:
            project = project._replace(
                skipped=(*project.skipped, f"Old findings count too, since {project.why_no_git}.")
            )
    elif wanted := base or queue_base:
        base = fetch_base(project.repository, wanted)
    elif pull:
        base = fetch_base(project.repository, pull.base_of_checkout(project.repository))
    coverage = _lines_of("coverage")
    options = Options(
        level=level,
        fail_on=fail_on,
        base=base,
        history=has_history,
        formats=("markdown", "sarif"),
        coverage=read_coverage(coverage) if coverage else None,
    )
    return project, check(Catalog(project), options)


def _publish(report: Report) -> None:
    say_what_was_skipped(report)
    show(render("github", report))
    _append("GITHUB_STEP_SUMMARY", render("markdown", report))
    sarif_file = _saved(render("sarif", report), ".sarif")
    counts = summary.as_data(report)
    _set_outputs({name: counts[name] for name in ("errors", "warnings", "notes")})
    _set_outputs(
        {"exit-code": report.exit_code, "sarif-file": sarif_file, "category": f"specplumb-{scope_id(report)}"}
    )


def _publish_results(catalog: Catalog, junit: list[str]) -> None:
    units, code = read_with_code(catalog, junit, is_quiet=True)
    assert code
    _append("GITHUB_STEP_SUMMARY", results_markdown(list(units), code, catalog.project.prefix))
    _set_outputs({"trace-file": _saved(trace_page(catalog, units, code), ".html")})


def _saved(text: str, suffix: str) -> str:
    descriptor, path = tempfile.mkstemp(suffix, "specplumb-", os.environ.get("RUNNER_TEMP"))
    with open(descriptor, "w", encoding="utf-8") as file:
        file.write(text)
    return path


def _lines_of(name: str) -> list[str]:
    return list(filter(None, map(str.strip, _input(name).splitlines())))


def _paths(root: str | None) -> tuple[str, ...]:
    """One a line, or several if the line is no path itself; from the root, else from the workspace."""

    def located(path: str) -> str:
        return os.path.join(root, path) if root and os.path.lexists(os.path.join(root, path)) else path

    return tuple(
        located(path)
        for line in _lines_of("paths")
        for path in ([line] if os.path.lexists(located(line)) else line.split())
    )


def _input(name: str) -> str:
    return os.environ.get("INPUT_" + name.upper().replace("-", "_"), "").strip()


def _one_of(name: str, *choices: str) -> str:
    if (value := _input(name) or choices[0]) not in choices:
        raise CannotCheck(f'The input {name} is "{value}". It must be one of {", ".join(choices)}.')
    return value


def _set_outputs(outputs: dict[str, object]) -> None:
    _append("GITHUB_OUTPUT", "".join(f"{name}={value}\n" for name, value in outputs.items()))


def _append(variable: str, text: str) -> None:
    with open(os.environ.get(variable) or os.devnull, "a", encoding="utf-8", errors="replace") as file:
        file.write(text)


if __name__ == "__main__":
    main()
