"""S11, BMAD: was there an adversarial review?"""

from specplumb.formats.forgeplan.layers.case import TACTICAL, Case, LayerScore
from specplumb.messages import listed

_VERDICT = "a line `**Verdict:**` (PASS, CONCERNS or BLOCKER)"
_FINDINGS = "a section `## Findings` of one item or more"


def score(case: Case) -> LayerScore:
    if case.target.depth == "tactical":
        return TACTICAL
    reviews = {name: each for name, each in case.evidence.items() if each.is_review}
    if not reviews:
        detail = "no review among the evidence" if case.evidence else "no evidence"
        review = f"record an adversarial review of {case.target.id}, with {_VERDICT} and {_FINDINGS}"
        return LayerScore(0, detail + case.evidence_remark, (case.new_evidence(review),))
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
    name, first = next(iter(reviews.items()))
    parts = [_VERDICT] * (not first.verdict) + [_FINDINGS] * (not first.has_findings)
    change = case.change_in(name, f"complete the review of {case.target.id} with {' and '.join(parts)}")
    return LayerScore(1, detail + case.evidence_remark, (change,))


def cautions(case: Case) -> tuple[str, ...]:
    """The score says that there was a review, and a reader takes that for approval."""
    verdicts = {name: each.verdict for name, each in case.evidence.items() if each.verdict}
    if set(verdicts.values()) != {"BLOCKER"}:
        return ()
    paths = listed([case.workspace.artifacts[name].span.path for name in verdicts])
    return (
        f"The only review verdict on {case.target.id} is BLOCKER, which does not lower the score. "
        f"Resolve the findings in {paths}, and link a new review.",
    )
