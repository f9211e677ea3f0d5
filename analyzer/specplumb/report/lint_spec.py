"""One feature's findings in the JSON shape of `lint-spec.mjs`, for scripts written against that."""

from specplumb.errors import CannotCheck
from specplumb.formats.feature_specs.model import Feature
from specplumb.lint.result import Report
from specplumb.report.json_text import as_json


def render(report: Report) -> str:
    feature = report.only_unit
    if not isinstance(feature, Feature):
        raise CannotCheck(
            "The lint-spec format describes one feature under .specs/. Name that feature's folder."
        )
    fails: list[dict[str, str]] = []
    flags: list[dict[str, str]] = []
    for each in report.findings:
        (fails if each.level == "error" else flags).append(
            {"check": each.rule, "message": each.message, "id": each.subject}
        )
    return as_json(
        {
            "specDir": report.place.given[0] if report.place.named == (feature.path,) else feature.path,
            "center": feature.center and feature.center.value,
            "counts": {
                "elements": len(feature.table.ids()),
                "acs": len(feature.requirements),
                "tasks": len(feature.tasks),
                "edges": sum(len(task.traces) + len(task.depends) for task in feature.tasks),
                "waves": max((task.wave or 0 for task in feature.tasks), default=0),
            },
            "fails": fails,
            "flags": flags,
            "pass": not fails,
        }
    )
