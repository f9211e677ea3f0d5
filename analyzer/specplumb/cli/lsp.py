import gc
import sys

import click

from specplumb.cli import options as shared
from specplumb.lint.result import Choice, Options
from specplumb.model.levels import Level
from specplumb.project.location import Location


@click.command("lsp")
@shared.level_option
@click.option(
    "--no-compare",
    "compares",
    flag_value=False,
    default=True,
    help="Leave out the rules that compare with HEAD.",
)
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)  # some clients add it
@shared.rule_options
@shared.location_options
def command(location: Location, choice: Choice, level: Level, compares: bool) -> None:
    """Run the language server, on standard input and output."""
    # Listing the commands imports this module, and must not wait for pygls.
    from specplumb.lsp.handlers import make_server
    from specplumb.lsp.workspace import Settings

    server = make_server(Settings(location, Options(choice, level, use_cache=False), compares))
    # Unlike a check, this runs for days. What is loaded by now stays, and need not be looked through.
    gc.freeze()
    gc.set_threshold(20_000, 5, 5)
    protocol, sys.stdout = sys.stdout.buffer, sys.stderr  # what a plugin prints must not enter the protocol
    server.start_io(stdout=protocol)
