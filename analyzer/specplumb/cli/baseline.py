import os
from typing import Any

import click

from specplumb.cli import options as shared
from specplumb.cli.console import Progress, show
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.errors import CannotCheck
from specplumb.lint.baseline import entries_for, read_baseline, serialise
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.messages import counted
from specplumb.project.config import BASELINE_NAME
from specplumb.project.location import Location
from specplumb.sources.working_tree import WorkingTree
from specplumb.sources.writing import write_file


@click.command("baseline")
@shared.paths_argument
@click.option("--prune", is_flag=True, help="Only drop the entries that no longer occur; add none.")
@shared.history_option
@shared.coverage_option
@shared.now_option
@shared.rule_options
@shared.location_options
def command(location: Location, prune: bool, **rest: Any) -> None:
    """Record today's errors and warnings, so that `check` reports only new ones."""
    catalog = open_catalog(location)
    root = catalog.project.root
    earlier = {entry.id: entry for entry in read_baseline(WorkingTree(root, [BASELINE_NAME])).entries}
    report = check(catalog, Options(**rest, use_baseline=False, joins_causes=False), Progress())
    say_what_was_skipped(report)
    if report.crashes:
        raise CannotCheck(f"{BASELINE_NAME} was left as it is.")
    found = entries_for(report.findings, earlier if prune else ())
    if prune:
        found = [
            earlier[each.id]._replace(count=min(each.count, earlier[each.id].count))
            for each in found
            if each.id in earlier
        ]
    # Entries for units and rules that this run did not look at stay.
    entries = {
        each.id: each for each in [*(each for each in earlier.values() if not report.covers(each)), *found]
    }
    write_file(os.path.join(root, BASELINE_NAME), serialise(entries.values()))
    show(
        f"Recorded {counted(sum(each.count for each in entries.values()), 'finding')} in {BASELINE_NAME}. "
        "Commit it.\n"
    )
