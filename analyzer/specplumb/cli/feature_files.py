"""`gherkin --write`."""

import os
import re

from specplumb.cli.console import show_lines, warn
from specplumb.cli.workspaces import new_file
from specplumb.formats.citadel.model import Card
from specplumb.formats.citadel.workspace import Workspace
from specplumb.lint.rewrites import plan
from specplumb.messages import counted
from specplumb.model.finding import Edit, filled
from specplumb.project.opening import Project
from specplumb.report.escaping import for_terminal
from specplumb.report.gherkin import feature_file
from specplumb.sources.paths import join
from specplumb.sources.writing import make_files


def write_feature_files(project: Project, workspaces: list[Workspace], only: Card | None) -> None:
    """The new files and the edits of their tasks are all written, or none is."""
    drafts: dict[str, bytes] = {}
    edits: list[Edit] = []
    skipped: list[str] = []
    for workspace in workspaces:
        for card in (each for each in workspace.without_scenarios() if only in (None, each)):
            name = re.sub(r"[^\w.-]+", "-", card.task.id).lstrip(".") + ".feature"
            path = join(workspace.path, f"01-requirements/acceptance/{name}")
            if path in drafts or os.path.lexists(os.path.join(project.root, path)):
                skipped.append(f"{path} was left alone: it exists, and has no scenario of {card.task.id}.")
                continue
            drafts[path] = feature_file(card).encode()
            slot = card.scenarios_slot
            if slot and workspace.can_take(slot):
                edits.append(filled(slot, name))
            else:
                reason = (
                    "it, or its schema, has no place for `gherkin_scenarios`; the tag links it all the same"
                )
                skipped.append(f"{card.task.span.path} was left alone: {reason}.")
    planned = plan(project, [(edit,) for edit in edits], skipped)
    make_files({**{new_file(project, path): data for path, data in drafts.items()}, **planned.contents()})
    for reason in skipped:
        warn("skipped", reason)
    show_lines(map(for_terminal, drafts))
    warn(
        "stored",
        f"{counted(len(drafts), 'feature file')} written, {counted(len(planned.rewrites), 'task')} linked.",
    )
