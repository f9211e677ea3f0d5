"""`check --fix` and `check --diff`."""

from collections.abc import Callable

from specplumb.cli.console import show_patch, warn
from specplumb.lint.result import Report
from specplumb.lint.rewrites import plan, safe_fixes
from specplumb.messages import counted
from specplumb.project.opening import Project

_MOST_ROUNDS = 5


def show_diff(project: Project, report: Report) -> None:
    planned = plan(project, safe_fixes(report.findings), report.skipped)
    show_patch(b"".join(rewrite.patch() for rewrite in planned.rewrites))
    warn("diff", f"--fix would mend {counted(planned.fixes, 'finding')}.")


def apply_fixes(
    project: Project, report: Report, check_again: Callable[[], tuple[Project, Report]]
) -> Report:
    """Fix until nothing more can be, and give what remains."""
    fixed = 0
    files: set[str] = set()
    reads_index = project.view == "index"
    for _ in range(_MOST_ROUNDS):
        planned = plan(project, safe_fixes(report.findings), report.skipped)
        planned.write()
        fixed += planned.fixes
        files |= {each.path for each in planned.rewrites}
        if reads_index or not planned.rewrites:
            break
        project, report = check_again()
    if fixed:
        advice = " Stage them with `git add`; the findings below are the index's." if reads_index else ""
        warn("fixed", f"{counted(fixed, 'finding')} in {counted(len(files), 'file')}.{advice}")
    return report
