import io
import json
import os
import shlex
import sys
from typing import Any, cast

import click

from specplumb.agents.contracts import AGENTS
from specplumb.agents.feedback import feedback
from specplumb.agents.turn import Turn, read_turn
from specplumb.cli import options as shared
from specplumb.cli.console import show_lines, warn
from specplumb.cli.opening import open_catalog
from specplumb.errors import CannotCheck
from specplumb.project.location import Location
from specplumb.sources.git import find_repository


class _NeverBlocking(click.Command):
    def make_context(self, *arguments: Any, **more: Any) -> click.Context:
        """To an agent, exit 2 means that it must go on, so a misspelt hook would hold up every turn."""
        try:
            return super().make_context(*arguments, **more)
        except click.UsageError as error:
            error.show()
            raise SystemExit(1) from None


@click.command("agent-hook", cls=_NeverBlocking)
@click.argument("name", type=click.Choice(list(AGENTS)))
@shared.location_options
def command(location: Location, name: str) -> None:
    """Tell a coding agent, at the end of its turn, what its uncommitted work broke.

    Reads the agent's JSON on standard input, prints one JSON object or nothing, and exits 0.
    `specplumb init --agent NAME` registers it. --root and --config lead from the repository's top level.
    """
    agent = AGENTS[name]
    try:
        turn = read_turn(cast(io.BufferedIOBase | None, sys.stdin and sys.stdin.buffer))
        if texts := _feedback(location, turn, name):
            show_lines([json.dumps(agent.going_on("\n\n".join(texts)))])
    except Exception as error:
        cause = str(error) if isinstance(error, CannotCheck) else f"It crashed: {error!r}."
        warn("error", failure := f"specplumb could not check the specs. {cause}")
        if agent.shows_messages:  # or the failure would look like a pass
            show_lines([json.dumps({"systemMessage": failure})])


def _feedback(location: Location, turn: Turn, name: str) -> list[str]:
    """For each repository that the agent has open. It may stand anywhere in one."""
    repositories = filter(None, () if location.no_git else map(find_repository, turn.folders))
    texts = []
    for top in dict.fromkeys(each.top_level for each in repositories):
        root, config = (each and os.path.join(top, each) for each in (location.root, location.config))
        given = {"--root": root, "--config": config}
        flags = "".join(f" {flag} {shlex.quote(value)}" for flag, value in given.items() if value)
        texts.append(feedback(open_catalog(Location(root=root or top, config=config)), turn, name, flags))
    return list(filter(None, texts))
