import os
from typing import Any

import click

from specplumb.cli import options as shared
from specplumb.cli.console import Progress, show
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.lint.result import Options, Report
from specplumb.lint.run import check
from specplumb.project.location import Location
from specplumb.project.opening import Project, View
from specplumb.report import FORMATS, render


def _parse_reports(
    _context: click.Context, _parameter: click.Parameter, values: tuple[str, ...]
) -> list[tuple[str, str]]:
    reports = [value.partition("=")[::2] for value in values]
    if any(name not in FORMATS or file in ("", "-") for name, file in reports):
        raise click.BadParameter(f"write FORMAT=FILE, where FORMAT is one of {', '.join(FORMATS)}.")
    return reports


@click.command("check")
@shared.paths_argument
@shared.format_option(*FORMATS)
@click.option(
    "--report",
    "reports",
    metavar="FORMAT=FILE",
    multiple=True,
    callback=_parse_reports,
    help="Also write that format to a file.",
)
@shared.level_option
@shared.fail_on_option
@click.option(
    "--show-all", "shows_all", is_flag=True, help="In text, list every finding of a rule in a file."
)
@click.option("--staged", is_flag=True, help="Read the index, and report what is new since HEAD.")
@click.option("--hook", is_flag=True, help="Like --staged for pre-commit: read tracked files from disk.")
@shared.base_option("Report what is new since the merge base with REV.")
@shared.history_option
@shared.coverage_option
@click.option("--fix", is_flag=True, help="Apply the safe fixes, and report what remains.")
@click.option("--diff", is_flag=True, help="Only show the safe fixes, as a patch.")
@shared.now_option
@click.option(
    "--no-baseline",
    "use_baseline",
    flag_value=False,
    default=True,
    help="Report the baseline's findings too.",
)
@click.option(
    "--no-cache", "use_cache", flag_value=False, default=True, help="Neither read nor write the cache."
)
@shared.rule_options
@shared.location_options
def command(
    location: Location,
    format_name: str,
    reports: list[tuple[str, str]],
    staged: bool,
    hook: bool,
    fix: bool,
    diff: bool,
    **rest: Any,
) -> None:
    """Check every spec, or those that PATHS belong to.

    Exits 0 if they pass, 1 on findings, and 2 if they could not be checked.
    """
    options = Options(**rest, formats=(format_name, *dict(reports)))
    if staged + hook + (options.base is not None) > 1:
        raise click.UsageError("Give only one of --staged, --hook and --base.")
    tip = None
    if hook and (base := os.environ.get("PRE_COMMIT_FROM_REF")):  # `pre-commit run --from-ref`, or a push
        options, tip = options._replace(base=base), os.environ.get("PRE_COMMIT_TO_REF") or "HEAD"
    view: View = "index" if staged else "tracked" if hook else "working-tree"

    def run() -> tuple[Project, Report]:
        catalog = open_catalog(location, view, tip)
        return catalog.project, check(catalog, options, Progress())

    project, report = run()
    if fix or diff:
        from specplumb.cli import fixing

        if diff:
            fixing.show_diff(project, report)
        else:
            report = fixing.apply_fixes(project, report, run)
    say_what_was_skipped(report)
    if not fix and any(each.fix and each.fix.safe for each in report.findings):
        from specplumb.cli.fix_command import fix_command

        report.fix_command = fix_command(project, options, hook, report.counts_all)
    # pre-commit shows whatever the hook prints, so that its warnings are seen.
    has_no_news = hook and format_name == "text" and not (report.findings or report.crashes)
    if not (diff or has_no_news):
        show(render(format_name, report))
    for name, file in reports:
        from specplumb.sources.writing import write_file

        write_file(file, click.unstyle(render(name, report)).encode("utf-8", "backslashreplace"))
    raise SystemExit(report.exit_code)
