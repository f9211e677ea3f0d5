import click

from specplumb.cli import options as shared
from specplumb.cli.console import show, warn
from specplumb.cli.reading import read_workspaces
from specplumb.formats.citadel.model import CRITERIA, Card, Score, Workspace
from specplumb.lint.edits import plan
from specplumb.messages import counted, shorten
from specplumb.model.finding import Edit
from specplumb.project.location import Location
from specplumb.project.project import Project, open_project
from specplumb.report.escaping import as_json, for_terminal
from specplumb.sources.paths import is_within


@click.command("score")
@shared.paths_argument
@shared.format_option("text", "json")
@click.option("--write", is_flag=True, help="Store each total as the task's invest_score.")
@shared.location_options
def command(location: Location, format_name: str, write: bool) -> None:
    """Score Citadel tasks by INVEST, with the reason for each point."""
    project = open_project(location)
    rows = [
        (workspace, card, score)
        for workspace in read_workspaces(project)
        for card, score in workspace.scored
        if any(is_within(card.task.span.path, path) for path in project.named or [""])
    ]
    if format_name == "json":
        show(as_json({"version": 1, "tasks": [_as_data(card, score) for _, card, score in rows]}))
    else:
        show(
            "\n".join(
                _as_text(card, score, project.config.settings.citadel.ready_score) for _, card, score in rows
            )
            or "No task to score.\n"
        )
    if write:
        _store(project, rows)


def _as_data(card: Card, score: Score) -> dict[str, object]:
    by_criterion = {
        name: dict(zip(CRITERIA, values, strict=True))
        for name, values in (("scores", score.points), ("reasons", score.reasons))
    }
    return {"id": card.task.id, "path": card.task.span.path, "total": score.total, **by_criterion}


def _as_text(card: Card, score: Score, ready_score: int) -> str:
    verdict = "done" if card.task.done else "ready" if score.total >= ready_score else f"needs {ready_score}"
    total = click.style(
        f"{score.total}/12 {verdict}", fg="yellow" if verdict.startswith("needs") else "green"
    )
    lines = [
        f"{click.style(for_terminal(card.task.id), bold=True)}  {total} "
        f" {for_terminal(shorten(card.task.title))}"
    ]
    lines += [
        f"  {name:<11}  {points}  {for_terminal(reason)}"
        for name, points, reason in zip(CRITERIA, *score, strict=True)
    ]
    return "\n".join(lines) + "\n"


def _store(project: Project, rows: list[tuple[Workspace, Card, Score]]) -> None:
    edits: list[Edit] = []
    skipped: list[str] = []
    in_state = {
        (workspace, task.id): stored
        for workspace in {row[0] for row in rows}
        for task, stored in workspace.state.scores
    }
    for workspace, card, score in rows:
        if card.score_slot:
            edits.append(card.score_slot._replace(text=card.score_slot.text.format(score.total)))
        else:
            skipped.append(
                f"{card.task.span.path} was left alone: it, or its schema, "
                "has no place for a number in `invest_score`."
            )
        if stored := in_state.get((workspace, card.task.id)):
            edits.append(Edit(stored.span, str(score.total)))
    rewrites = plan(project, [(edit,) for edit in edits], skipped)
    for rewrite in rewrites:
        rewrite.write(project.root)
    for reason in skipped:
        warn("skipped", reason)
    warn("stored", f"{counted(len(rewrites), 'file')} changed.")
