"""S10, FPF: were alternatives weighed?"""

from specplumb.formats.forgeplan.layers.case import TACTICAL, Case, LayerScore
from specplumb.formats.forgeplan.settings import ForgeplanSettings
from specplumb.messages import listed


def score(case: Case) -> LayerScore:
    if case.target.depth == "tactical":
        return TACTICAL
    evidence, needed = case.evidence, case.context.settings.of(ForgeplanSettings).hypotheses
    count = len({hypothesis for each in evidence.values() for hypothesis in each.hypotheses})
    holders = listed([name for name, each in evidence.items() if each.hypotheses])
    if count:
        detail = f"{count} {'hypothesis' if count == 1 else 'hypotheses'} in {holders}"
    else:
        detail = f"no hypotheses in {listed(list(evidence))}" if evidence else "no evidence"
    action = (
        f"Run `forgeplan reason {case.target.id}`, "
        f"and link evidence that weighs {needed} or more hypotheses ({detail})."
    )
    return LayerScore(2 if count >= needed else min(count, 1), detail + case.evidence_remark, action)
