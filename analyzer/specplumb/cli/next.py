import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import read_units
from specplumb.messages import shorten
from specplumb.project.location import Location
from specplumb.report.escaping import for_terminal
from specplumb.report.json_text import as_json


@click.command("next")
@shared.paths_argument
@shared.format_option("text", "json")
@shared.location_options
def command(location: Location, format_name: str) -> None:
    """List what can be started now: open tasks and Mikado leaves that wait for nothing."""
    ready = [
        (unit.path or ".", *each) for unit in read_units(open_catalog(location)) for each in unit.ready()
    ]
    if format_name == "json":
        rows = [
            {
                "id": task.id,
                "title": task.title,
                "path": task.span.path,
                "line": task.span.line,
                "unit": unit,
                "remark": remark,
            }
            for unit, task, remark in ready
        ]
        show(as_json({"version": 1, "ready": rows}))
        return
    for _, task, remark in ready:
        place = click.style(for_terminal(f"{task.span.path}:{task.span.line}:"), dim=True)
        title = for_terminal(shorten(task.title) + (f" ({remark})" if remark else ""))
        show(f"{place} {click.style(for_terminal(task.id), bold=True)} {title}\n")
    if not ready:
        show("No task that was read is ready to start.\n")
