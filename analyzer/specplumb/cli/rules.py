import click

from specplumb.cli import options as shared
from specplumb.cli.console import show
from specplumb.cli.opening import open_registry
from specplumb.project.location import Location
from specplumb.report.json_text import as_json
from specplumb.report.rule_pages import rule_data


@click.command("rules")
@shared.format_option("text", "json")
@shared.location_options
def command(location: Location, format_name: str) -> None:
    """List the rules with their default levels."""
    rules = open_registry(location).all()
    if format_name == "json":
        show(as_json({"version": 1, "rules": list(map(rule_data, rules))}))
        return
    width = max(len(rule.name) for rule in rules)
    for rule in rules:
        show(
            f"{click.style(f'{rule.code:<6}', bold=True)} {rule.name:<{width}} "
            f"{rule.level:<8} {rule.summary}\n"
        )
