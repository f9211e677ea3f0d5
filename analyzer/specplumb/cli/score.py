import click

from specplumb.cli import options as shared
from specplumb.cli.console import show, warn
from specplumb.cli.opening import open_catalog
from specplumb.cli.workspaces import read_workspaces
from specplumb.formats.citadel.model import Card, Score
from specplumb.formats.citadel.workspace import Workspace
from specplumb.lint.rewrites import plan
from specplumb.messages import counted
from specplumb.model.finding import Edit, filled
from specplumb.model.schedule import Schedule
from specplumb.project.location import Location
from specplumb.project.opening import Project
from specplumb.report.json_text import as_json
from specplumb.report.scores import score_data, score_text
from specplumb.sources.paths import is_within


@click.command("score")
@shared.paths_argument
@shared.format_option("text", "json")
@click.option("--write", is_flag=True, help="Store each total as the task's invest_score.")
@shared.location_options
def command(location: Location, format_name: str, write: bool) -> None:
    """Score Citadel tasks by INVEST, with the reason for each point."""
    catalog = open_catalog(location)
    project = catalog.project
    rows = [
        (workspace, card, score)
        for workspace in read_workspaces(catalog)
        for card, score in workspace.scored
        if any(is_within(card.task.span.path, path) for path in project.named or [""])
    ]
    schedules = {workspace: Schedule(workspace, revives=True) for workspace, _, _ in rows}
    shown = [(each, (card, score, schedules[each].of(card.task))) for each, card, score in rows]
    if format_name == "json":
        show(as_json({"version": 1, "tasks": [score_data(*row) for _, row in shown]}))
    else:
        texts = (score_text(*row, workspace.settings.ready_score) for workspace, row in shown)
        show("\n".join(texts) or "No task to score.\n")
    if write:
        _store(project, rows)


def _store(project: Project, rows: list[tuple[Workspace, Card, Score]]) -> None:
    edits: list[Edit] = []
    skipped: list[str] = []
    in_state = {
        (workspace, task.id): stored
        for workspace in {row[0] for row in rows}
        for task, stored in workspace.state.scores
    }
    for workspace, card, score in rows:
        if card.score_slot is None:
            reason = "it, or its schema, has no place for a number in `invest_score`"
            skipped.append(f"{card.task.span.path} was left alone: {reason}.")
        elif not workspace.can_take(card.score_slot):
            skipped.append(
                f"{card.task.span.path} was left alone: a YAML alias ties `invest_score` to another value."
            )
        else:
            edits.append(filled(card.score_slot, score.total))
        if stored := in_state.get((workspace, card.task.id)):
            edits.append(Edit(stored.span, str(score.total)))
    planned = plan(project, [(edit,) for edit in edits], skipped)
    planned.write()
    for reason in skipped:
        warn("skipped", reason)
    warn("stored", f"{counted(len(planned.rewrites), 'file')} changed.")
