"""Options that several commands share."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import wraps
from typing import Any

import click

from specplumb.lint.result import Choice
from specplumb.project.location import Location

Command = Callable[..., None]

paths_argument = click.argument("paths", nargs=-1)


def location_options(command: Command) -> Command:
    """Hands the command one `location`, which takes in its `paths` argument if it has one."""

    @click.option("--root", metavar="DIR", help="What paths are relative to. Default: the git top level.")
    @click.option("--config", metavar="FILE", help="Instead of .specplumb.toml or pyproject.toml.")
    @click.option("--no-git", is_flag=True, help="Walk the folders, and skip the checks that need history.")
    @wraps(command)
    def wrapper(
        root: str | None, config: str | None, no_git: bool, paths: tuple[str, ...] = (), **rest: Any
    ) -> None:
        _refuse_stray_reports(paths)
        command(location=Location(paths, root, config, no_git), **rest)

    return wrapper


def rule_options(command: Command) -> Command:
    """Hands the command one `choice` of rules."""

    @click.option("--select", metavar="RULES", multiple=True, help="Only these codes, names or families.")
    @click.option("--extend-select", metavar="RULES", multiple=True, help="These too.")
    @click.option("--ignore", metavar="RULES", multiple=True, help="Not these.")
    @wraps(command)
    def wrapper(
        select: tuple[str, ...], extend_select: tuple[str, ...], ignore: tuple[str, ...], **rest: Any
    ) -> None:
        command(choice=Choice(_split(select) or None, _split(extend_select), _split(ignore)), **rest)

    return wrapper


def _refuse_stray_reports(paths: tuple[str, ...]) -> None:
    """A shell gives only the first file of `--junit *.xml` to the option."""
    given = click.get_current_context().params
    option = next((name for name in ("junit", "coverage") if given.get(name)), None)
    if option and (stray := [each for each in paths if each.endswith((".xml", ".info", ".lcov"))]):
        raise click.UsageError(f"{stray[0]} needs a --{option} of its own. Or put the wildcard in quotes.")


def code_options(command: Command) -> Command:
    """Hands the command `junit`: the reports to read, or None if the code is not wanted at all."""

    @click.option("--code", is_flag=True, help="Add the tests and other code that cite each element.")
    @click.option("--junit", metavar="FILE", multiple=True, help="Likewise, with the results in this report.")
    @wraps(command)
    def wrapper(code: bool, junit: tuple[str, ...], **rest: Any) -> None:
        command(junit=junit if code or junit else None, **rest)

    return wrapper


def _read_coverage(_context: click.Context, _parameter: click.Parameter, paths: tuple[str, ...]) -> object:
    if not paths:
        return None
    from specplumb.code.reports import read_coverage

    return read_coverage(paths)


def format_option(*names: str) -> Callable[[Command], Command]:
    return click.option(
        "--format", "format_name", type=click.Choice(names), default=names[0], help="What to print."
    )


def base_option(description: str) -> Callable[[Command], Command]:
    return click.option("--base", metavar="REV", callback=_require_revision, help=description)


def _require_revision(_context: click.Context, _parameter: click.Parameter, value: str | None) -> str | None:
    if value == "":
        raise click.UsageError("--base needs a revision, and is empty.")
    return value


def _split(values: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name for value in values for name in value.replace(",", " ").split())


def _parse_date(_context: click.Context, _parameter: click.Parameter, value: str | None) -> datetime | None:
    if value is None:
        return None
    try:
        moment = datetime.fromisoformat(value)
    except ValueError:
        raise click.BadParameter(f"{value!r} is not a date such as 2026-06-01.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


now_option = click.option(
    "--now", metavar="DATE", callback=_parse_date, help="The date for rules that depend on one."
)
history_option = click.option(
    "--history", is_flag=True, help="Take in drift, shifted references and stale deltas from past commits."
)
coverage_option = click.option(
    "--coverage",
    metavar="FILE",
    multiple=True,
    callback=_read_coverage,
    help="A Cobertura or LCOV report, for WORK12.",
)
level_option = click.option(
    "--level",
    type=click.Choice(["note", "warning", "error"]),
    default="warning",
    show_default=True,
    help="The lowest level to report.",
)
fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning", "never"]),
    default="error",
    show_default=True,
    help="The lowest level that exits 1.",
)
