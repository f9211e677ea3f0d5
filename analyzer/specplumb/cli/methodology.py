import os
from datetime import datetime

import click

from specplumb.cli import options as shared
from specplumb.cli.console import show, show_error
from specplumb.cli.opening import open_catalog
from specplumb.cli.reading import read_units
from specplumb.errors import CannotCheck
from specplumb.formats.forgeplan import FOLDER, Forgeplan
from specplumb.formats.forgeplan.layers.assessment import assess
from specplumb.formats.forgeplan.layers.case import Case
from specplumb.formats.forgeplan.model import REPORTABLE_KINDS, Artifact, ArtifactSet
from specplumb.lint.context import Context
from specplumb.project.catalog import Catalog
from specplumb.project.location import Location
from specplumb.report import methodology

_RENDERERS = {"text": methodology.as_text, "markdown": methodology.as_markdown, "json": methodology.as_data}


@click.command("methodology")
@click.argument("ids", nargs=-1)
@click.option(
    "--all", "everything", is_flag=True, help="Every PRD, RFC, ADR, EPIC and SPEC, after an overview."
)
@shared.format_option(*_RENDERERS)
@shared.now_option
@click.option(
    "--fail-under",
    metavar="PERCENT",
    type=click.FloatRange(0, 100),
    default=0,
    help="Exit 1 if a report scores less.",
)
@shared.location_options
def command(
    location: Location,
    ids: tuple[str, ...],
    everything: bool,
    format_name: str,
    now: datetime | None,
    fail_under: float,
) -> None:
    """Report on the layers of Forgeplan artifacts. A low score fails only with --fail-under."""
    if bool(ids) == everything:
        raise click.UsageError("Give the ids of artifacts, or --all.")
    catalog, workspace = _nearest_workspace(location)
    targets = workspace.reportable() if everything else [_target(workspace, name) for name in ids]
    context = Context(catalog, now)
    assessments = [assess(Case(workspace, target, context)) for target in targets if target]
    if assessments or everything or format_name == "json":
        show(_RENDERERS[format_name](assessments, everything))
    raise SystemExit(2 if None in targets else int(any(each.percent < fail_under for each in assessments)))


def _nearest_workspace(location: Location) -> tuple[Catalog, ArtifactSet]:
    """Upward from the starting point; failing that, the only one in the project."""
    folder = start = os.path.realpath(location.root or ".")
    while (
        not os.path.isdir(os.path.join(folder, FOLDER))
        and folder != os.path.dirname(folder)
        and not os.path.exists(os.path.join(folder, ".git"))
    ):
        folder = os.path.dirname(folder)
    if os.path.isdir(nearest := os.path.join(folder, FOLDER)):
        location = location._replace(paths=(nearest,), root=location.root and folder)
    catalog = open_catalog(location)
    project = catalog.project
    has_one = any(
        site.format == Forgeplan.name
        for path in project.named or [""]
        for site in catalog.discovery.units_of(project.source.under(path))
    )
    workspaces = (
        [each for each in read_units(catalog, Forgeplan.name) if isinstance(each, ArtifactSet)]
        if has_one
        else []
    )
    if len(workspaces) > 1:
        raise CannotCheck(
            f"There are several workspaces: {', '.join(each.path for each in workspaces)}. "
            "Choose one with --root."
        )
    if not workspaces:
        raise CannotCheck(f"No forgeplan workspace ({FOLDER}/ with artifacts) found in {start} or above it.")
    return catalog, workspaces[0]


def _target(workspace: ArtifactSet, name: str) -> Artifact | None:
    artifact = workspace.find(name)
    if artifact is None:
        show_error(f"ERROR: Artifact {name} not found in the forgeplan workspace.")
    elif artifact.kind not in REPORTABLE_KINDS:
        show_error(
            f"ERROR: Artifact {artifact.id} is of kind {artifact.kind}. "
            f"Reports cover {', '.join(REPORTABLE_KINDS)}."
        )
        return None
    return artifact
