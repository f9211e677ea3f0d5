"""`check --fix` and `check --diff`."""

from collections.abc import Callable

from specplumb.analysis.words import counted
from specplumb.cli.console import show, warn
from specplumb.engine.check import Report
from specplumb.engine.fixes import plan, safe_fixes
from specplumb.report.escaping import for_terminal

_MOST_ROUNDS = 5


def show_diff(report: Report) -> None:
    rewrites = plan(report.project, safe_fixes(report.findings), report.skipped)
    for line in (line for rewrite in rewrites for line in rewrite.diff()):
        content = line.rstrip("\r\n")
        # Tabs and line ends are kept, so that `git apply` takes it.
        show(
            "\n".join("\t".join(map(for_terminal, part.split("\t"))) for part in content.split("\n"))
            + line[len(content) :]
        )
    warn("diff", f"--fix would mend {counted(sum(each.fixes for each in rewrites), 'finding')}.")


def apply_fixes(report: Report, check_again: Callable[[], Report]) -> Report:
    """Fix until nothing more can be, and give what remains."""
    fixed, files = 0, set()
    reads_index = report.project.source is report.project.staged
    for _ in range(_MOST_ROUNDS):
        rewrites = plan(report.project, safe_fixes(report.findings), report.skipped)
        for rewrite in rewrites:
            rewrite.write(report.project.root)
            fixed += rewrite.fixes
            files.add(rewrite.path)
        if reads_index or not rewrites:
            break
        report = check_again()
    if fixed:
        advice = " Stage them with `git add`; the findings below are the index's." if reads_index else ""
        warn("fixed", f"{counted(fixed, 'finding')} in {counted(len(files), 'file')}.{advice}")
    return report
