"""`check --fix` and `check --diff`."""

import os
import sys
from collections.abc import Callable

from specplumb.cli.console import show, warn
from specplumb.lint.edits import plan, safe_fixes
from specplumb.lint.run import Report
from specplumb.messages import counted
from specplumb.report.escaping import for_terminal

_MOST_ROUNDS = 5


def show_diff(report: Report) -> None:
    """Byte for byte, so that `git apply` takes it, unless a terminal or GitHub's runner is reading."""
    rewrites = plan(report.project, safe_fixes(report.findings), report.skipped)
    patch = b"".join(rewrite.patch() for rewrite in rewrites)
    if sys.stdout.isatty() or os.environ.get("GITHUB_ACTIONS"):
        show("".join(for_terminal(line.decode("utf-8", "replace")) + "\n" for line in patch.splitlines()))
    else:
        show(patch)
    warn("diff", f"--fix would mend {counted(sum(each.fixes for each in rewrites), 'finding')}.")


def apply_fixes(report: Report, check_again: Callable[[], Report]) -> Report:
    """Fix until nothing more can be, and give what remains."""
    fixed, files = 0, set()
    reads_index = report.project.view == "index"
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
