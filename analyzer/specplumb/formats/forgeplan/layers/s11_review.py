"""S11, BMAD: was there an adversarial review?"""

from specplumb.formats.forgeplan.layers.case import TACTICAL, Case, LayerScore
from specplumb.messages import listed


def score(case: Case) -> LayerScore:
    if case.target.depth == "tactical":
        return TACTICAL
    reviews = {name: each for name, each in case.evidence.items() if each.is_review}
    if not reviews:
        detail = "no review among the evidence" if case.evidence else "no evidence"
        return LayerScore(
            0,
            detail + case.evidence_remark,
            f"Get an adversarial review of {case.target.id}, and link it as evidence.",
        )
    if complete := [
        f"{each.verdict} in {name}" for name, each in reviews.items() if each.verdict and each.has_findings
    ]:
        return LayerScore(2, f"{listed(complete)}, with findings{case.evidence_remark}")
    lacking = {
        name: " and ".join(["a verdict"] * (not each.verdict) + ["a Findings item"] * (not each.has_findings))
        for name, each in reviews.items()
    }
    detail = listed(
        [f"{name} ({reviews[name].verdict or 'review'}) lacks {what}" for name, what in lacking.items()]
    )
    first = next(iter(lacking))
    return LayerScore(
        1, detail + case.evidence_remark, f"Add {lacking[first]} to {first}, the review of {case.target.id}."
    )
