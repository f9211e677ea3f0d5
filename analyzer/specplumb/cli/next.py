import click

from specplumb.cli import options as shared
from specplumb.cli.console import show, show_lines
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import chosen, read_units
from specplumb.formats.citadel import Citadel
from specplumb.lint.source_lines import SourceLines
from specplumb.model.unit import Unit
from specplumb.plans.agenda import Agenda, agendas_of
from specplumb.project.location import Location
from specplumb.report.agenda import agenda_data, agenda_lines
from specplumb.report.json_text import as_json


@click.command("next")
@shared.paths_argument
@shared.format_option("text", "json")
@click.option("--all", "revives", is_flag=True, help="Take in archived and rejected specs.")
@shared.location_options
def command(location: Location, format_name: str, revives: bool) -> None:
    """List what can be started now, in each format's own order, or say why nothing can."""
    catalog = open_catalog(location)
    lines = SourceLines(catalog.project.source)
    agendas: list[Agenda] = []
    workspaces: list[Unit] = []
    for unit in read_units(catalog):
        agendas += chosen(catalog.project, agendas_of(unit, lines, revives), lambda each: each.path)
        if unit.format == Citadel.name and (revives or not unit.closure):
            workspaces.append(unit)
    urgent = []
    if workspaces:
        from specplumb.cli.auditing import audit  # slow to import, and no other format needs the checker

        urgent = [each for each in audit(catalog, workspaces) if each.is_urgent]
    if format_name == "json":
        show(as_json(agenda_data(agendas, urgent)))
    else:
        show_lines(agenda_lines(agendas, urgent))
