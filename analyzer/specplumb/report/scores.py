"""INVEST scores as text and as JSON."""

import click

from specplumb.formats.citadel.model import CRITERIA, Card, Score
from specplumb.messages import shorten
from specplumb.report.escaping import for_terminal


def score_data(card: Card, score: Score) -> dict[str, object]:
    by_criterion = {
        name: dict(zip(CRITERIA, values, strict=True))
        for name, values in (("scores", score.points), ("reasons", score.reasons))
    }
    return {"id": card.task.id, "path": card.task.span.path, "total": score.total, **by_criterion}


def score_text(card: Card, score: Score, ready_score: int) -> str:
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
