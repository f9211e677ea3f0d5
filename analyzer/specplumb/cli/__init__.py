"""The command line: one module a command, imported when it is asked for."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from specplumb import __version__
from specplumb.cli.console import warn
from specplumb.errors import CannotCheck

COMMANDS = (
    "init",
    "check",
    "diff",
    "status",
    "next",
    "show",
    "trace",
    "new",
    "rename",
    "audit",
    "score",
    "methodology",
    "gherkin",
    "fitness",
    "baseline",
    "pr-review",
    "rules",
    "explain",
    "check-commit-msg",
    "agent-hook",
    "lsp",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name.replace('-', '_')}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Exit 1 means findings, so every other failure must exit 2."""
        try:
            return super().invoke(ctx)
        except (click.ClickException, click.exceptions.Exit):
            raise
        except CannotCheck as error:
            warn("error", str(error))
        except (KeyboardInterrupt, click.Abort):
            ctx.exit(130)
        except Exception as error:
            if os.environ.get("SPECPLUMB_TRACEBACK"):
                sys.excepthook(type(error), error, error.__traceback__)
            warn("error", f"specplumb crashed: {error!r}. SPECPLUMB_TRACEBACK=1 shows where.")
        raise SystemExit(2)


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(__version__, "--version", prog_name="specplumb", message="%(prog)s %(version)s")
def main() -> None:
    """Check the requirements, tasks and refactoring graphs that you keep beside your code."""
