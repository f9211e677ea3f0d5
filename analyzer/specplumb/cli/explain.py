import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_registry
from specplumb.errors import CannotCheck
from specplumb.project.location import Location
from specplumb.report.json_text import as_json
from specplumb.report.rule_pages import page, rule_data


@click.command("explain")
@click.argument("rule")
@shared.format_option("text", "json")
@shared.location_options
def command(location: Location, rule: str, format_name: str) -> None:
    """Explain a rule, given by its code or name."""
    registry = open_registry(location)
    codes = registry.codes(rule)
    if not codes:
        raise CannotCheck(registry.unknown(rule))
    if registry.is_family(rule):
        members = ", ".join(each.code for each in registry.all() if each.code in codes)
        raise CannotCheck(f"{rule} is a family. Name one of its rules: {members}.")
    found = registry.get(min(codes))
    show(
        as_json({"version": 1, **rule_data(found), "documentation": found.doc})
        if format_name == "json"
        else page(found)
    )
