import os
import re
from datetime import date

import click

from specplumb.cli import options as shared
from specplumb.cli.console import show_lines, warn
from specplumb.cli.opening import open_catalog
from specplumb.errors import CannotCheck
from specplumb.formats import all_formats, listed_formats
from specplumb.formats.base import Start
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.project.location import Location
from specplumb.report.escaping import for_terminal
from specplumb.sources.working_tree import stays_inside
from specplumb.sources.writing import make_files

_LONGEST_NAME = 100


@click.command("new")
@click.argument(
    "format_name", type=click.Choice([each.name for each in listed_formats() if each.has_starter])
)
@click.argument("name")
@shared.location_options
def command(location: Location, format_name: str, name: str) -> None:
    """Start a spec called NAME, and list what is left to fill in.

    In OpenSpec that is a change, in Citadel a task (NAME is its title or its id), and in Mikado a graph.
    """
    words = re.findall(r"[^\s!-/:-@\[-`{-~]+", name)  # between ASCII's spaces and punctuation
    if not (words and name.isprintable()) or re.search(r"[/\\]", name) or len(name.encode()) > _LONGEST_NAME:
        raise CannotCheck(f"{name!r} cannot name a spec. Use a few words, such as month-export.")
    catalog = open_catalog(location)
    root, title = catalog.project.root, " ".join(words)
    start = Start(
        "-".join(words).lower(), title[0].upper() + title[1:], date.today(), root, catalog.project.source
    )
    files = {path: text.encode() for path, text in all_formats()[format_name].starter(start).items()}
    for path in files:
        if not stays_inside(root, path):
            raise CannotCheck(f"{path} was not written: a symbolic link leads it out of the project.")
    make_files({os.path.join(root, path): data for path, data in files.items()})

    catalog = catalog.with_buffers(files)
    report = check(catalog, Options(use_cache=False), sites=catalog.discovery.units_of(files))
    left = [each for each in report.findings if each.span.path in files]
    show_lines(for_terminal(f"Wrote {path}") for path in files)
    if not report.sites:
        warn("note", "The configuration excludes it, so it will not be checked.")
    if left:
        lines = {(*each.span[:2], each.rule): each for each in reversed(left)}
        show_lines(["", "Left to fill in:"])
        show_lines(
            for_terminal(f"  {path}:{line}: {each.rule} {each.message}")
            for (path, line, _), each in sorted(lines.items())
        )
