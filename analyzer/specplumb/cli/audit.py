import os

import click

from specplumb.cli import options as shared
from specplumb.cli.auditing import audit
from specplumb.cli.console import show, show_lines, warn
from specplumb.cli.opening import open_catalog
from specplumb.cli.workspaces import new_file, read_workspaces
from specplumb.formats.citadel.workspace import Workspace
from specplumb.messages import counted
from specplumb.plans.audit import Ranked
from specplumb.project.location import Location
from specplumb.project.opening import Project
from specplumb.report.audit import audit_data, audit_files, audit_lines
from specplumb.report.json_text import as_json
from specplumb.sources.paths import join
from specplumb.sources.writing import make_files

_FOLDER = "audit-results"


@click.command("audit")
@shared.paths_argument
@shared.format_option("text", "json")
@click.option("--write", is_flag=True, help=f"Store the results in .work/{_FOLDER}/.")
@shared.location_options
def command(location: Location, format_name: str, write: bool) -> None:
    """List a Citadel workspace's findings by priority, drift from past commits included."""
    catalog = open_catalog(location)
    workspaces = read_workspaces(catalog)
    findings = audit(catalog, list(workspaces))
    if format_name == "json":
        show(as_json(audit_data(findings)))
    else:
        show_lines(audit_lines(findings))
    if write:
        _store(catalog.project, workspaces, findings)


def _store(project: Project, workspaces: list[Workspace], findings: list[Ranked]) -> None:
    contents = {
        new_file(project, join(workspace.path, f"{_FOLDER}/{name}")): as_json(data).encode()
        for workspace in workspaces
        for name, data in audit_files(
            workspace, [each for each in findings if each.finding.unit == workspace.name]
        ).items()
    }
    make_files(contents)
    folders = dict.fromkeys(os.path.relpath(os.path.dirname(path), project.root) for path in contents)
    warn("stored", f"{counted(len(contents), 'file')} in {', '.join(folders)}.")
