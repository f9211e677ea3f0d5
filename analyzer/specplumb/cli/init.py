import os
import shlex
import sys
from collections import Counter
from functools import partial

import click

from specplumb.agents.contracts import AGENTS
from specplumb.cli import options as shared
from specplumb.cli.console import Progress, show, show_lines
from specplumb.cli.notices import say_what_was_skipped
from specplumb.cli.opening import open_catalog
from specplumb.errors import CannotCheck
from specplumb.formats import listed_formats
from specplumb.lint.baseline import entries_for, serialise
from specplumb.lint.causes import by_cause
from specplumb.lint.result import Options, Report
from specplumb.lint.run import check
from specplumb.messages import counted
from specplumb.model.finding import most_severe_first
from specplumb.onboarding import agents
from specplumb.onboarding.additions import Addition, Additions
from specplumb.onboarding.installing import install_git_hook
from specplumb.onboarding.origin import Origin, installed_origin, without_credentials
from specplumb.onboarding.setup import Setup, Wishes
from specplumb.project.config import BASELINE_NAME
from specplumb.project.location import Location
from specplumb.report.escaping import for_terminal
from specplumb.report.text import render_finding
from specplumb.sources.paths import join

_MORE = "To check pull requests or an agent's turns too, run this with --action or --agent NAME."


@click.command("init")
@click.option("--hook", is_flag=True, help="Check each commit, with pre-commit. The default off a terminal.")
@click.option("--action", is_flag=True, help="Check pull requests, with a GitHub workflow.")
@click.option(
    "--agent", "names", type=click.Choice(list(AGENTS)), multiple=True, help="Check this agent's turns."
)
@click.option("--agents-md", "guide", is_flag=True, help="Add a few lines on specplumb to AGENTS.md.")
@click.option("--no-baseline", "may_record", flag_value=False, default=True, help="Do not record old errors.")
@click.option(
    "--repo", metavar="URL", default="", help="Where to install specplumb from. Default: as this one."
)
@click.option("--rev", metavar="REV", default="", help="Its commit or tag.")
@click.option("--dry-run", is_flag=True, help="Only say what would be written.")
@shared.location_options
def command(
    location: Location,
    hook: bool,
    action: bool,
    names: tuple[str, ...],
    guide: bool,
    may_record: bool,
    repo: str,
    rev: str,
    dry_run: bool,
) -> None:
    """Set a repository up: the commit hook, a workflow, agents' hooks, and a baseline of old errors.

    On a terminal it asks, unless a flag chooses a part. Files are only added to, and only once.
    """
    catalog = open_catalog(location)
    project = catalog.project
    if project.repository is None:
        raise CannotCheck(f"Hooks and workflows need git, and {project.why_no_git}.")
    options = Options(joins_causes=False, use_cache=not dry_run)
    report = check(catalog, options, Progress(), catalog.discovery.units_of(project.source.paths))
    say_what_was_skipped(report)
    if report.crashes:
        raise CannotCheck("Nothing was written.")
    _show_survey(report)

    files = Additions(project.repository.top_level)
    may_ask = bool(sys.stdin and sys.stdin.isatty() and sys.stdout and sys.stdout.isatty())
    wishes = Wishes(hook, action, tuple(dict.fromkeys(names)), guide)
    asks = may_ask and not any(wishes)
    if not any(wishes):
        wishes = _asked(files) if asks else wishes._replace(hook=True)
    has_graphs = any(each.format == "mikado" for each in report.sites)
    setup = Setup(project, files, partial(_origin, Origin(repo, rev), may_ask), has_graphs)
    setup.plan(wishes)
    errors = [each for each in report.findings if each.level == "error"]
    baseline = join(project.prefix, BASELINE_NAME)
    if errors and may_record and not files.has(baseline):
        old = counted(len(by_cause(errors)), "old error")
        if setup.has_begun():  # so these may be new
            setup.advice.append("To keep today's errors from failing a check, run `specplumb baseline`.")
        elif not asks or click.confirm(f"Record {old} in a baseline?", True):
            purpose = "today's errors will fail no check (`specplumb check --no-baseline` lists them)"
            files.add(baseline, purpose, lambda _: serialise(entries_for(errors)).decode())
    if not dry_run:
        files.write()
    lines = [_outcome(each, dry_run) for each in files.planned]
    if setup.uses_pre_commit and not dry_run:
        lines += install_git_hook(project.repository, has_graphs)
    lines += setup.advice
    ignores = project.repository.rooted_at(files.root).ignores
    written = []
    for path in (each.path for each in files.planned if each.data):
        if ignores(path):
            lines.append(f"git ignores {path}, so only this clone will have it.")
        else:
            written.append(os.path.relpath(os.path.join(files.root, path)))
    if written and not dry_run:
        lines += ["", f"Next: git add {shlex.join(written)}"]
        lines += [] if asks or any(wishes[1:]) else [_MORE]
    show_lines(map(for_terminal, lines or ["There is nothing to set up."]))


def _outcome(addition: Addition, dry_run: bool) -> str:
    if addition.data is None:
        return f"{addition.path} is set up already."
    verbs = ("Would write", "Would add to") if dry_run else ("Wrote", "Added to")
    return f"{verbs[not addition.is_new]} {addition.path}: {addition.purpose}."


def _origin(given: Origin, may_ask: bool) -> Origin:
    """What was not given is as installed, though a commit of another repository would mean nothing."""
    known = Origin() if all(given) else installed_origin()
    url = given.url or known.url or (may_ask and click.prompt("The git URL to install specplumb from"))
    revision = given.revision or (url == known.url and known.revision)
    revision = revision or (url and may_ask and click.prompt("Its commit or tag"))
    if not (url and revision):
        raise CannotCheck(
            "Where to install specplumb from is not known. Give its git URL and a commit, with --repo and "
            "--rev. Nothing was written."
        )
    return Origin(os.path.abspath(url) if os.path.isdir(url) else without_credentials(url), revision)


def _show_survey(report: Report) -> None:
    found = Counter(each.format for each in report.sites)
    formats = [
        f"{counted(found[each.name], each.noun)} ({each.name})"
        for each in listed_formats()
        if found[each.name]
    ]
    if not formats:
        show("Found no spec yet. `specplumb new FORMAT NAME` starts one.\n\n")
        return
    levels = Counter(each.level for each in by_cause(report.findings))
    tally = " and ".join(counted(levels[each], each) for each in ("error", "warning") if levels[each])
    show(f"Found {', '.join(formats)}, with {tally or 'no findings'}.\n")
    for first in most_severe_first(report.findings)[:1]:
        show("\n" + render_finding(first, report))
    show("\n")


def _asked(files: Additions) -> Wishes:
    hook = click.confirm("Check each commit?", True)
    action = click.confirm("Check pull requests on GitHub?", files.has(".github"))
    names = tuple(
        each
        for each in agents.agents_in_use(files)
        if click.confirm(f"Tell {AGENTS[each].title} what its turn broke?", True)
    )
    has_agents = bool(names) or files.has(agents.GUIDE_PATH)
    return Wishes(
        hook,
        action,
        names,
        has_agents
        and click.confirm(f"Add the commands to {agents.GUIDE_PATH}?", files.has(agents.GUIDE_PATH)),
    )
