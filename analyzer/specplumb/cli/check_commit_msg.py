from typing import BinaryIO

import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.lint.commit_message import check_message
from specplumb.project.location import Location
from specplumb.report.text import render_findings


@click.command("check-commit-msg")
@click.argument("file", type=click.File("rb"))
@shared.location_options
def command(location: Location, file: BinaryIO) -> None:
    """Check that a commit which grows a Mikado graph says so: the commit-msg hook."""
    lines = file.read().decode("utf-8-sig", "replace").split("\n")
    report = check_message(open_catalog(location, "index"), lines)
    say_what_was_skipped(report)
    show(render_findings(report))
    raise SystemExit(report.exit_code)
