"""INVEST scores as text and as JSON."""

import click

from specplumb.formats.citadel.model import CRITERIA, Card, Score
from specplumb.messages import shorten
from specplumb.model.schedule import Standing
from specplumb.report.escaping import for_terminal


def score_data(card: Card, score: Score, standing: Standing) -> dict[str, object]:
    by_criterion = {
        name: dict(zip(CRITERIA, values, strict=True))
        for name, values in (("scores", score.points), ("reasons", score.reasons))
    }
    task = card.task
    return {
        "id": task.id,
        "path": task.span.path,
        "status": standing.state,
        "total": score.total,
        **by_criterion,
    }


def score_text(card: Card, score: Score, standing: Standing, ready_score: int) -> str:
    verdict = standing.state + (f" ({standing.remark})" if standing.remark else "")
    if score.total < ready_score and not card.task.is_settled:
        verdict = f"needs {ready_score}"
    colour = "green" if standing.can_start or card.task.done else "yellow"
    total = click.style(for_terminal(f"{score.total}/12 {verdict}"), fg=colour)
    lines = [
        f"{click.style(for_terminal(card.task.id), bold=True)}  {total} "
        f" {for_terminal(shorten(card.task.title))}"
    ]
    lines += [
        f"  {name:<11}  {points}  {for_terminal(reason)}"
        for name, points, reason in zip(CRITERIA, *score, strict=True)
    ]
    return "\n".join(lines) + "\n"
