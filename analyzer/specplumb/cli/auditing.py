"""The check behind `audit`, whose urgent findings `next` shows too."""

from specplumb.cli.notices import say_what_was_skipped
from specplumb.errors import CannotCheck
from specplumb.formats.citadel import Citadel
from specplumb.lint.result import Options
from specplumb.lint.run import check
from specplumb.model.unit import Unit
from specplumb.plans.audit import Ranked, ranked
from specplumb.project.catalog import Catalog


def audit(catalog: Catalog, workspaces: list[Unit]) -> list[Ranked]:
    sites = [catalog.discovery.site_at(Citadel(), each.path) for each in workspaces]
    report = check(catalog, Options(level="note", history=True), sites=sites)
    report.skipped = [each for each in report.skipped if each not in catalog.project.skipped]  # said already
    say_what_was_skipped(report)
    if report.crashes:
        raise CannotCheck("The audit is not complete.")
    return ranked(workspaces, report.findings)
