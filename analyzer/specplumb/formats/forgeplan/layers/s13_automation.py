"""S13, Forgeplan: does it validate, and does its evidence hold?"""

from specplumb.formats.forgeplan.layers.case import Case, LayerScore
from specplumb.formats.forgeplan.reliability import reliability
from specplumb.messages import listed


def score(case: Case) -> LayerScore:
    target = case.target
    own, effective, weakest = reliability(case.workspace, target, case.context.now)
    detail = f"validate {target.validation}; R_eff " + (
        "unknown, since a linked file cannot be read" if effective is None else f"{effective / 10:.2f}"
    )
    if weakest:
        detail += f"; weakest link {weakest.id}" + (
            " (evidence as a dependency: Forgeplan issue 325)" if weakest.evidence else ""
        )
    detail += "".join(
        f"; {link.target.id}: body unavailable" for link in case.workspace.unread_targets(target)
    )

    steps = []
    if rules := [
        each.rule
        for each in target.violations
        if each.level == ("MUST" if target.validation == "FAIL" else "SHOULD")
    ]:
        steps.append(f"fix {listed(rules, 8)}")
    if effective is None:
        steps.append("mend the linked file that cannot be read")
    elif own == 0:
        steps.append("link evidence that supports it")
    elif effective == 0 and weakest:
        steps.append(f"support its weakest link, {weakest.id}")
    is_unsupported = own == 0 and effective is not None and target.kind in ("prd", "rfc", "adr")
    points = (
        0
        if target.validation == "FAIL" or is_unsupported
        else 2
        if target.validation == "PASS" and effective
        else 1
    )
    return LayerScore(points, detail, f"In {target.id}, {' and '.join(steps)}.")
